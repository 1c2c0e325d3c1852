//! A serde deserializer over the merged tree, which records the site of every key that it is asked for.
//!
//! It visits every declared key, written or not. So a key that is missing has a name for its
//! message, and an empty document yields the list of all keys.

use std::fmt;

use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::forward_to_deserialize_any;

use super::key::{Key, LONGEST_LIST, Label};
use super::sites::{Site, SiteId, Sites};
use super::tree::{Data, Node};
use crate::diagnostic::Place;

/// A value, and the sites that its keys refer to.
pub(crate) struct Deserialized<'tree, T> {
    pub top: Key<T>,
    pub sites: Sites<'tree>,
}

/// Reads a tree as a `T`.
pub(crate) fn deserialize<T: DeserializeOwned>(tree: &Node) -> Deserialized<'_, T> {
    deserialize_at(&tree.place, Some(tree))
}

/// Reads what is written at `place`, which may be nothing, as a `T`.
pub(super) fn deserialize_at<'tree, T: DeserializeOwned>(
    place: &'tree Place,
    node: Option<&'tree Node>,
) -> Deserialized<'tree, T> {
    let mut sites = Sites::new(place, node);
    let value = T::deserialize(Cursor { sites: &mut sites, site: Sites::TOP }).ok();
    Deserialized { top: Key { site: Sites::TOP, value }, sites }
}

/// A value is not written, or is not of the declared type. The check words the message, if one is needed.
#[derive(Debug)]
struct Mismatch;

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

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        let Some(node) = self.node() else {
            // With no document at all, the declared keys are being listed, and those include what an item may hold.
            if !self.sites.is_written(Sites::TOP) {
                visitor.visit_seq(Items { list: self, nodes: std::iter::once(None) })?;
            }
            return Err(Mismatch);
        };
        visitor.visit_seq(Items { list: self, nodes: node.items().iter().take(LONGEST_LIST + 1).map(Some) })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        self.sites.get_mut(self.site).keys = fields;
        if self.node().is_some_and(|node| !node.is_table()) {
            return Err(Mismatch);
        }
        visitor.visit_map(Fields { table: self, keys: fields })
    }

    /// A table whose keys the author chooses.
    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if self.node().is_some_and(|node| !node.is_table()) {
            return Err(Mismatch);
        }
        let keys: Vec<&str> = self.sites.entries(self.site).iter().map(|entry| entry.key.as_str()).collect();
        visitor.visit_map(Fields { table: self, keys: &keys })
    }

    /// This is how [`Key`] asks for its site.
    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        _length: usize,
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        visitor.visit_seq(SiteThenValue { cursor: self, has_given_site: false })
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        self.node().ok_or(Mismatch)?;
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct tuple identifier
    }
}

/// The keys of a table.
struct Fields<'a, 'tree> {
    table: Cursor<'a, 'tree>,
    /// Those whose values are still to be read.
    keys: &'a [&'tree str],
}

impl<'de> MapAccess<'de> for Fields<'_, '_> {
    type Error = Mismatch;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Mismatch> {
        self.keys.first().map(|key| seed.deserialize(key.into_deserializer())).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Mismatch> {
        let key = *self.keys.split_off_first().ok_or(Mismatch)?;
        let node = self.table.node().and_then(|table| table.get(key));
        seed.deserialize(self.table.child(Some(key), node))
    }
}

/// The items of a list.
struct Items<'a, 'tree, I> {
    list: Cursor<'a, 'tree>,
    nodes: I,
}

impl<'de, 'tree, I: ExactSizeIterator<Item = Option<&'tree Node>>> SeqAccess<'de> for Items<'_, 'tree, I> {
    type Error = Mismatch;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Mismatch> {
        self.nodes.next().map(|node| seed.deserialize(self.list.child(None, node))).transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.nodes.len())
    }
}

/// A site's index, and then its value as many times as it is asked for.
struct SiteThenValue<'a, 'tree> {
    cursor: Cursor<'a, 'tree>,
    has_given_site: bool,
}

impl<'de> SeqAccess<'de> for SiteThenValue<'_, '_> {
    type Error = Mismatch;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Mismatch> {
        let site = self.cursor.site;
        if self.has_given_site {
            return seed.deserialize(Cursor { sites: self.cursor.sites, site }).map(Some);
        }
        self.has_given_site = true;
        seed.deserialize(site.0.into_deserializer()).map(Some)
    }
}
