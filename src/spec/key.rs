//! The types that the keys of the format are declared with.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::sites::SiteId;

/// A key of a table, or an item of a list, whether or not it is written.
///
/// Deserializing it never fails. A value of the wrong type is a mistake only if the check reads
/// it, because a key that a later layer makes idle is dropped unread.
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
#[derive(Deserialize)]
#[serde(untagged)]
pub(crate) enum Number {
    /// Kept apart from other numbers, so that a large seed keeps every digit.
    Whole(u64),
    Real(f64),
    Formula(String),
    /// One that a sweep gives to each check.
    Open,
}

/// Text for people to read. A number or a date needs no quotes, and is kept as it was written.
#[derive(Deserialize)]
pub(crate) struct Label(pub String);

impl Label {
    /// The name by which the derived code asks a deserializer for this type.
    pub(super) const TYPE_NAME: &str = "Label";
}

// Serde has no way to ask where a value is. So both types below ask for a tuple struct, which our
// deserializer answers with a map from the site to the value, whose one entry can be read again.

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Key<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple_struct("Key", 2, KeyVisitor(PhantomData))
    }
}

impl<'de, A: Deserialize<'de>, B: Deserialize<'de>> Deserialize<'de> for Either<A, B> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple_struct("Either", 2, EitherVisitor(PhantomData))
    }
}

struct KeyVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for KeyVisitor<T> {
    type Value = Key<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a site and a value")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        read_key(&mut map)
    }
}

struct EitherVisitor<A, B>(PhantomData<(A, B)>);

impl<'de, A: Deserialize<'de>, B: Deserialize<'de>> Visitor<'de> for EitherVisitor<A, B> {
    type Value = Either<A, B>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a site and a value, twice")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        Ok(Either { first: read_key(&mut map)?, second: read_key(&mut map)? })
    }
}

fn read_key<'de, M: MapAccess<'de>, T: Deserialize<'de>>(map: &mut M) -> Result<Key<T>, M::Error> {
    Ok(Key { site: read_site(map)?, value: map.next_value().ok() })
}

fn read_site<'de, M: MapAccess<'de>>(map: &mut M) -> Result<SiteId, M::Error> {
    map.next_key()?.ok_or_else(|| M::Error::missing_field("site"))
}
