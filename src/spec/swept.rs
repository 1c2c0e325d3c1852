//! The last layer: one value of a sweep, written into the tree at the sweep's key.

use serde_json::Value;

use super::dotted::DottedKey;
use super::sites::{SiteId, Sites};
use super::tree::{Data, Entry, Node, Origin};
use crate::diagnostic::{Diagnostic, Place};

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

    /// A number that is still to be given.
    pub fn open(place: &Place) -> Self {
        Self(Node::new(Data::Open, place.clone(), Origin::Sweep))
    }

    /// Lays it over a tree at `key`. A vector that is not written starts as zero, with so many `dimensions`.
    pub fn assign(&self, key: &DottedKey, tree: &mut Node, dimensions: usize) -> Result<(), Diagnostic> {
        key.assign(tree, &self.0, dimensions)
    }

    pub fn place(&self) -> &Place {
        &self.0.place
    }

    pub fn size(&self) -> usize {
        self.0.size()
    }

    pub fn names_recording(&self) -> bool {
        self.0.names_recording()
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
        Data::Open => Value::Null,
        Data::Text(text) => text.as_str().into(),
        Data::Flag(flag) => (*flag).into(),
        Data::Date => node.place.text().into(),
        Data::List(items) => items.iter().map(json).collect(),
        Data::Table(entries) => entries.iter().map(|entry| (entry.key.clone(), json(&entry.node))).collect(),
    }
}
