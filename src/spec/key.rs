//! The types that the keys of the format are declared with.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::sites::SiteId;

/// A key of a table, or an item of a list, whether or not it is written.
///
/// Deserializing it never fails. A value of the wrong type is a mistake only if the check reads
/// it, because a key that a later layer makes idle is dropped unread.
#[derive(Debug)]
pub(crate) struct Key<T> {
    /// What it is called, and where and in which layer it is written.
    pub site: SiteId,
    /// `None` if it is not written, or is not a `T`. A table that is not written has a value, in
    /// which no key is written.
    pub value: Option<T>,
}

impl<T> Key<List<T>> {
    /// The items of a list. One that is not written has none.
    pub fn items(&self) -> &[Key<T>] {
        self.value.as_deref().unwrap_or_default()
    }
}

/// A key that takes two shapes, read as each of them.
#[derive(Debug)]
pub(crate) struct Either<A, B> {
    pub first: Key<A>,
    pub second: Key<B>,
}

/// A list. A value without brackets is a list of itself, so `view = "top"` means `["top"]`.
pub(crate) type List<T> = Vec<Key<T>>;

/// Every variant reads a list afresh, so its length is limited. A longer list is deserialized only
/// as far as its first surplus item, at which the check points.
pub(crate) const LONGEST_LIST: usize = 10_000;

/// One number for each axis.
pub(crate) type Vector = List<Number>;

/// A number, or a formula that the check evaluates.
#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub(crate) enum Number {
    /// Kept apart from other numbers, so that a large seed keeps every digit.
    Whole(u64),
    Real(f64),
    Formula(String),
}

/// Text for people to read. A number or a date needs no quotes, and is kept as it was written.
#[derive(Debug, Deserialize)]
pub(crate) struct Label(pub String);

impl Label {
    /// The name by which the derived code asks a deserializer for this type.
    pub(super) const TYPE_NAME: &str = "Label";
}

// Serde has no way to ask where a value is. So both types below ask for a tuple struct, which our
// deserializer answers with the site, and then with the value as many times as it is asked.

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Key<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple_struct("Key", 2, KeyVisitor(PhantomData))
    }
}

impl<'de, A: Deserialize<'de>, B: Deserialize<'de>> Deserialize<'de> for Either<A, B> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple_struct("Either", 3, EitherVisitor(PhantomData))
    }
}

struct KeyVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for KeyVisitor<T> {
    type Value = Key<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a site and a value")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut parts: S) -> Result<Self::Value, S::Error> {
        let site = next_site(&mut parts)?;
        Ok(next_key(&mut parts, site))
    }
}

struct EitherVisitor<A, B>(PhantomData<(A, B)>);

impl<'de, A: Deserialize<'de>, B: Deserialize<'de>> Visitor<'de> for EitherVisitor<A, B> {
    type Value = Either<A, B>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a site and its value twice")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut parts: S) -> Result<Self::Value, S::Error> {
        let site = next_site(&mut parts)?;
        Ok(Either { first: next_key(&mut parts, site), second: next_key(&mut parts, site) })
    }
}

fn next_site<'de, S: SeqAccess<'de>>(parts: &mut S) -> Result<SiteId, S::Error> {
    parts.next_element()?.ok_or_else(|| S::Error::missing_field("site"))
}

fn next_key<'de, S: SeqAccess<'de>, T: Deserialize<'de>>(parts: &mut S, site: SiteId) -> Key<T> {
    Key { site, value: parts.next_element().ok().flatten() }
}
