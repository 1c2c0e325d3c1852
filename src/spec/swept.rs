//! The last layer: one value of a sweep, written into the tree at the sweep's key.

use std::sync::Arc;

use serde_json::Value;

use super::parse::DEEPEST_ASSIGNMENT;
use super::sites::{SiteId, Sites};
use super::tree::{Data, Entry, Node, Origin};
use crate::diagnostic::{Diagnostic, Place};

const COMPONENTS: [&str; 3] = ["x", "y", "z"];

/// A dotted key. A part may also pick from a list: a component by its axis, or an item by its number from 1.
#[derive(Clone)]
pub(crate) struct SweptKey(Vec<Part>);

#[derive(Clone)]
struct Part {
    /// In lower case.
    name: String,
    place: Place,
}

impl SweptKey {
    /// `None` if a part of the `text` at `site` is empty, or there are too many.
    pub fn parse(sites: &Sites<'_>, site: SiteId, text: &str) -> Option<Self> {
        let written = sites.place(site);
        // With escapes in the string, its bytes are not the file's, and every part points at the whole.
        let text_start = written.text().find(text);
        let mut parts = Vec::new();
        let mut offset = 0;
        for name in text.split('.') {
            if name.trim().is_empty() || parts.len() == DEEPEST_ASSIGNMENT {
                return None;
            }
            let place = text_start.map(|start| written.part(start + offset..start + offset + name.len()));
            parts.push(Part {
                name: name.trim().to_lowercase(),
                place: place.unwrap_or_else(|| written.clone()),
            });
            offset += name.len() + 1;
        }
        Some(Self(parts))
    }

    pub fn parts(&self) -> Vec<&str> {
        self.0.iter().map(|part| part.name.as_str()).collect()
    }

    /// Whether a `--set` in this tree writes the key.
    pub fn is_set_by_flag(&self, tree: &Node) -> bool {
        let node = self.0.iter().try_fold(tree, |node, part| node.get(&part.name));
        node.is_some_and(|node| node.origin == Origin::Flag && !node.is_table())
    }

    /// Lays a value over a tree. A vector that is not written starts as zero, with so many `dimensions`.
    pub fn assign(&self, tree: &mut Node, value: &SweptValue, dimensions: usize) -> Result<(), Diagnostic> {
        let mut node = tree;
        for (depth, part) in self.0.iter().enumerate() {
            node.add_origin(Origin::Sweep);
            // A key of the top level is a table, so `params.x` is no component.
            let is_vector = depth > 0 && self.0.get(depth + 1).is_some_and(|next| next.component().is_some());
            if depth + 1 < self.0.len() {
                part.widen_in(node);
            }
            node = part.within(node, if is_vector { Some(dimensions) } else { None })?;
        }
        node.merge(&value.0);
        Ok(())
    }
}

impl Part {
    fn component(&self) -> Option<usize> {
        COMPONENTS.iter().position(|name| *name == self.name)
    }

    fn number(&self) -> Option<usize> {
        self.name.parse().ok()
    }

    /// What it picks from `node`. A key that is missing is added, as a vector if that has `components`.
    fn within<'a>(&self, node: &'a mut Node, components: Option<usize>) -> Result<&'a mut Node, Diagnostic> {
        // As everywhere, a lone table and a list of just that table are the same.
        if node.is_table() && self.number() == Some(1) {
            return Ok(node);
        }
        match &mut node.data {
            Data::Table(entries) => {
                let index = entries.iter().position(|entry| entry.key == self.name).unwrap_or(entries.len());
                if index == entries.len() {
                    entries.push(self.blank_entry(components));
                }
                Ok(&mut entries[index].node)
            }
            Data::List(items) => {
                let count = items.len();
                let index = self.component().or_else(|| self.number()?.checked_sub(1));
                match (index, Arc::make_mut(items)) {
                    (Some(index), items) if index < count => Ok(&mut items[index]),
                    (None, [only]) => self.within(only, components),
                    _ => Err(self.absent(&format!(
                        "this list has {count}: pick a component by x, y or z, or an item by its number from 1"
                    ))),
                }
            }
            _ => Err(self.absent("what comes before it has no parts")),
        }
    }

    fn widen_in(&self, table: &mut Node) {
        if let Data::Table(entries) = &mut table.data {
            entries.iter_mut().filter(|entry| entry.key == self.name).for_each(Entry::widen);
        }
    }

    fn blank_entry(&self, components: Option<usize>) -> Entry {
        let node = |data| Node::new(data, self.place.clone(), Origin::Sweep);
        let zeros = |count| Data::List(vec![node(Data::Whole(0)); count].into());
        let data = components.map_or(Data::Table(Vec::new()), zeros);
        Entry { key: self.name.clone(), place: self.place.clone(), node: node(data) }
    }

    fn absent(&self, hint: &str) -> Diagnostic {
        self.place.error(format!("there is no `{}` here to sweep", self.name)).hint(hint)
    }
}

/// One value of a sweep, of any type.
#[derive(Clone)]
pub(crate) struct SweptValue(Node);

impl SweptValue {
    /// What is written at `site`, if anything is.
    pub fn written(sites: &Sites<'_>, site: SiteId) -> Option<Self> {
        sites.get(site).node.map(|node| Self(as_swept(node)))
    }

    /// A mistake in it will point at `place`.
    pub fn number(number: f64, place: &Place) -> Self {
        Self(Node::new(Data::Real(number), place.clone(), Origin::Sweep))
    }

    pub fn place(&self) -> &Place {
        &self.0.place
    }

    pub fn size(&self) -> usize {
        self.0.size()
    }

    pub fn json(&self) -> Value {
        json(&self.0)
    }
}

fn as_swept(node: &Node) -> Node {
    let data = match &node.data {
        Data::List(items) => Data::List(items.iter().map(as_swept).collect()),
        Data::Table(entries) => {
            let entry = |entry: &Entry| Entry {
                key: entry.key.clone(),
                place: entry.place.clone(),
                node: as_swept(&entry.node),
            };
            Data::Table(entries.iter().map(entry).collect())
        }
        other => other.clone(),
    };
    Node::new(data, node.place.clone(), Origin::Sweep)
}

fn json(node: &Node) -> Value {
    match &node.data {
        Data::Whole(whole) => (*whole).into(),
        Data::Real(real) => (*real).into(),
        Data::Text(text) => text.as_str().into(),
        Data::Flag(flag) => (*flag).into(),
        Data::Date => node.place.text().into(),
        Data::List(items) => items.iter().map(json).collect(),
        Data::Table(entries) => entries.iter().map(|entry| (entry.key.clone(), json(&entry.node))).collect(),
    }
}
