//! A serde deserializer over the merged tree, which records the site of every key that it is asked for.
//!
//! It visits every declared key, written or not. So a key that is missing has a name for its
//! message, and an empty document yields the list of all keys.
//!
//! Its generic methods are compiled once for each declared type, so they only hand a [`Cursor`] on.

use std::fmt;
use std::ops::Range;
use std::sync::LazyLock;

use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::forward_to_deserialize_any;

use super::key::{Key, LONGEST_LIST, Label};
use super::sites::{Site, SiteId, Sites};
use super::tree::{Data, Entry, Node};
use crate::diagnostic::{Place, Source};

/// A value, and the sites that its keys refer to.
pub(crate) struct Deserialized<'tree, T> {
    pub top: Key<T>,
    pub sites: Sites<'tree>,
}

/// Reads a tree as a `T`.
pub(crate) fn deserialize<T: DeserializeOwned>(tree: &Node) -> Deserialized<'_, T> {
    deserialize_at(&tree.place, Some(tree))
}

/// The sites of a `T` in which nothing is written, which are those of all that it declares.
pub(super) fn sites_of<T: DeserializeOwned>() -> Sites<'static> {
    static NOWHERE: LazyLock<Place> = LazyLock::new(|| Source::new("", "").place(0..0));
    deserialize_at::<T>(&NOWHERE, None).sites
}

/// Reads what is written at `place`, which may be nothing, as a `T`.
fn deserialize_at<'tree, T: DeserializeOwned>(
    place: &'tree Place,
    node: Option<&'tree Node>,
) -> Deserialized<'tree, T> {
    let mut sites = Sites::new(place, node);
    let value = T::deserialize(Cursor { sites: &mut sites, site: Sites::TOP }).ok();
    Deserialized { top: Key { site: Sites::TOP, value }, sites }
}

/// A value is not written, or is not of the declared type. The check words the message, if one is needed.
#[derive(Debug)]
pub(super) struct Mismatch;

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the value is not of the declared type")
    }
}

impl std::error::Error for Mismatch {}

impl de::Error for Mismatch {
    fn custom<T: fmt::Display>(_message: T) -> Self {
        Self
    }
}

/// The deserializer of the value at one site.
struct Cursor<'a, 'tree> {
    sites: &'a mut Sites<'tree>,
    site: SiteId,
}

impl<'tree> Cursor<'_, 'tree> {
    fn node(&self) -> Option<&'tree Node> {
        self.sites.get(self.site).node
    }

    /// The one of `names` that the value is, in any letter case.
    fn name_among(&self, names: &[&'static str]) -> Option<&'static str> {
        let word = self.node()?.text()?.trim();
        names.iter().copied().find(|name| name.eq_ignore_ascii_case(word))
    }

    /// Notes the keys that it may have, and fails if it is written and is no table.
    fn expect_table(&mut self, keys: &'static [&'static str]) -> Result<(), Mismatch> {
        self.sites.get_mut(self.site).keys = keys;
        if self.node().is_none_or(Node::is_table) { Ok(()) } else { Err(Mismatch) }
    }

    /// A cursor at a new site inside this one.
    fn child(&mut self, key: Option<&'tree str>, node: Option<&'tree Node>) -> Cursor<'_, 'tree> {
        let site = self.sites.add(Site { parent: Some(self.site), key, node, ..Site::default() });
        Cursor { sites: self.sites, site }
    }
}

impl<'de> de::Deserializer<'de> for Cursor<'_, '_> {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match &self.node().ok_or(Mismatch)?.data {
            Data::Whole(whole) => visitor.visit_u64(*whole),
            Data::Real(real) => visitor.visit_f64(*real),
            Data::Open => visitor.visit_unit(),
            Data::Text(text) => visitor.visit_str(text),
            Data::Flag(flag) => visitor.visit_bool(*flag),
            Data::Date | Data::List(_) | Data::Table(_) => Err(Mismatch),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match self.name_among(&["true", "false"]) {
            Some(name) => visitor.visit_bool(name == "true"),
            None => self.deserialize_any(visitor),
        }
    }

    #[inline(never)]
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        self.sites.get_mut(self.site).choices = variants;
        visitor.visit_enum(self.name_among(variants).ok_or(Mismatch)?.into_deserializer())
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        if name == Label::TYPE_NAME
            && let Some(Node { data: Data::Whole(_) | Data::Real(_) | Data::Date, place, .. }) = self.node()
        {
            return visitor.visit_newtype_struct(place.text().into_deserializer());
        }
        visitor.visit_newtype_struct(self)
    }

    #[inline(never)]
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        let is_written = self.node().is_some();
        let items = visitor.visit_seq(Items::of(self))?;
        if is_written { Ok(items) } else { Err(Mismatch) }
    }

    /// The values go in the order of declaration and without their keys, for which far less code is derived.
    #[inline(never)]
    fn deserialize_struct<V: Visitor<'de>>(
        mut self,
        _name: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        self.expect_table(keys)?;
        visitor.visit_seq(Fields { table: self, keys })
    }

    /// A table whose keys the author chooses.
    #[inline(never)]
    fn deserialize_map<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Mismatch> {
        self.expect_table(&[])?;
        visitor.visit_map(Entries { entries: self.sites.entries(self.site), table: self })
    }

    /// This is how [`Key`] asks for its site.
    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        _length: usize,
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        visitor.visit_map(SiteAndValue(self))
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        self.node().ok_or(Mismatch)?;
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct tuple identifier
    }
}

/// The values of a table's declared keys.
struct Fields<'a, 'tree> {
    table: Cursor<'a, 'tree>,
    /// Those whose values are still to be read.
    keys: &'static [&'static str],
}

impl<'tree> Fields<'_, 'tree> {
    fn advance(&mut self) -> Option<Cursor<'_, 'tree>> {
        let key = *self.keys.split_off_first()?;
        let node = self.table.node().and_then(|table| table.get(key));
        Some(self.table.child(Some(key), node))
    }
}

impl<'de> SeqAccess<'de> for Fields<'_, '_> {
    type Error = Mismatch;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Mismatch> {
        let Some(field) = self.advance() else { return Ok(None) };
        Ok(Some(seed.deserialize(field)?))
    }
}

/// The items of a list.
struct Items<'a, 'tree> {
    list: Cursor<'a, 'tree>,
    nodes: &'tree [Node],
    /// Those that are still to be read. One that has no node is not written.
    indices: Range<usize>,
}

impl<'a, 'tree> Items<'a, 'tree> {
    fn of(list: Cursor<'a, 'tree>) -> Self {
        let nodes = list.node().map_or(&[][..], Node::items);
        // With no document at all, the declared keys are being listed, and those include what an item may hold.
        let count = if list.sites.is_written(Sites::TOP) { nodes.len().min(LONGEST_LIST + 1) } else { 1 };
        Self { list, nodes, indices: 0..count }
    }

    fn advance(&mut self) -> Option<Cursor<'_, 'tree>> {
        let node = self.nodes.get(self.indices.next()?);
        Some(self.list.child(None, node))
    }
}

impl<'de> SeqAccess<'de> for Items<'_, '_> {
    type Error = Mismatch;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Mismatch> {
        let Some(item) = self.advance() else { return Ok(None) };
        Ok(Some(seed.deserialize(item)?))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.indices.len())
    }
}

/// What is written in a table that has no declared keys.
struct Entries<'a, 'tree> {
    table: Cursor<'a, 'tree>,
    /// Those whose values are still to be read.
    entries: &'tree [Entry],
}

impl<'de> MapAccess<'de> for Entries<'_, '_> {
    type Error = Mismatch;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Mismatch> {
        self.entries.first().map(|entry| seed.deserialize(entry.key.as_str().into_deserializer())).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Mismatch> {
        let entry = self.entries.split_off_first().ok_or(Mismatch)?;
        seed.deserialize(self.table.child(Some(&entry.key), Some(&entry.node)))
    }
}

/// A map from a site's index to its value, which repeats that entry as often as it is asked.
struct SiteAndValue<'a, 'tree>(Cursor<'a, 'tree>);

impl<'de> MapAccess<'de> for SiteAndValue<'_, '_> {
    type Error = Mismatch;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Mismatch> {
        seed.deserialize(self.0.site.0.into_deserializer()).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Mismatch> {
        seed.deserialize(Cursor { sites: self.0.sites, site: self.0.site })
    }
}
