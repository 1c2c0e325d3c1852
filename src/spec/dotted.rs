//! A key like `target.position.x`, which leads to one value of a tree.

use std::sync::Arc;

use super::key::Number;
use super::parse::DEEPEST_ASSIGNMENT;
use super::tree::{Data, Entry, Node, Origin, RECORDING_KEYS};
use crate::diagnostic::{Diagnostic, Place};

const COMPONENTS: [&str; 3] = ["x", "y", "z"];

/// A dotted key. A part may also pick from a list: a component by its axis, or an item by its number from 1.
#[derive(Clone)]
pub(crate) struct DottedKey(Vec<Part>);

#[derive(Clone)]
struct Part {
    /// In lower case.
    name: String,
    place: Place,
}

impl DottedKey {
    /// The key that is `written` as `text`. `None` if a part is empty, or there are too many.
    pub fn parse(written: &Place, text: &str) -> Option<Self> {
        let is_key = text.split('.').count() <= DEEPEST_ASSIGNMENT
            && text.split('.').all(|name| !name.trim().is_empty());
        is_key.then(|| Self::split(written, text))
    }

    /// The same for a `text` that is known to be a key.
    pub(super) fn split(written: &Place, text: &str) -> Self {
        let mut parts = Vec::new();
        let mut offset = 0;
        for name in text.split('.') {
            let place = written.within_text(text, offset..offset + name.len());
            parts.push(Part { name: name.trim().to_lowercase(), place });
            offset += name.len() + 1;
        }
        Self(parts)
    }

    pub fn parts(&self) -> Vec<&str> {
        self.0.iter().map(|part| part.name.as_str()).collect()
    }

    /// Its first part, which is a key of the top level.
    pub fn top(&self) -> &str {
        &self.0[0].name
    }

    /// Whether it leads to a track or a log, or into one.
    pub fn names_recording(&self) -> bool {
        self.0.iter().any(|part| RECORDING_KEYS.contains(&part.name.as_str()))
    }

    /// Whether a `--set` in this tree writes the key.
    pub fn is_set_by_flag(&self, tree: &Node) -> bool {
        let node = self.0.iter().try_fold(tree, |node, part| node.get(&part.name));
        node.is_some_and(|node| node.origin == Origin::Flag && !node.is_table())
    }

    /// As results give it.
    pub fn name(&self) -> String {
        self.parts().join(".")
    }

    /// Whether it is the key with this name, or a part of that, or holds it.
    pub fn overlaps(&self, name: &str) -> bool {
        self.0.iter().zip(name.split('.')).all(|(own, other)| own.name == other)
    }

    /// Whether its last part picks a component of a vector.
    pub fn is_component(&self) -> bool {
        self.0.len() > 2 && self.0.last().is_some_and(|part| part.component().is_some())
    }

    /// The layer that wrote it in this tree, if any did.
    pub fn origin_in(&self, tree: &Node) -> Option<Origin> {
        self.find(tree).map(|node| node.origin)
    }

    /// Its value in this tree, if that is a number or could be a formula.
    pub fn number_in(&self, tree: &Node) -> Option<Number> {
        match &self.find(tree)?.data {
            Data::Whole(whole) => Some(Number::Whole(*whole)),
            Data::Real(real) => Some(Number::Real(*real)),
            Data::Text(text) => Some(Number::Formula(text.clone())),
            _ => None,
        }
    }

    pub(super) fn find<'a>(&self, tree: &'a Node) -> Option<&'a Node> {
        self.trail(tree).nth(self.0.len())
    }

    /// The tree, and then what each part picks, for as long as that is written.
    pub(super) fn trail<'a>(&self, tree: &'a Node) -> impl Iterator<Item = &'a Node> {
        let mut parts = self.0.iter();
        std::iter::successors(Some(tree), move |node| parts.next()?.pick(node))
    }

    /// Lays a value over a tree, in the value's layer. A vector that is not written starts as zero, with so many `dimensions`.
    pub(super) fn assign(&self, tree: &mut Node, value: &Node, dimensions: usize) -> Result<(), Diagnostic> {
        let mut node = tree;
        for (depth, part) in self.0.iter().enumerate() {
            node.add_origin(value.origin);
            // A key of the top level is a table, so `params.x` is no component.
            let is_vector = depth > 0 && self.0.get(depth + 1).is_some_and(|next| next.component().is_some());
            if depth + 1 < self.0.len() {
                part.widen_in(node);
            }
            node = part
                .within(node, Blank { components: is_vector.then_some(dimensions), origin: value.origin })?;
        }
        node.merge(value);
        Ok(())
    }
}

/// Two keys are the same wherever they are written.
impl PartialEq for DottedKey {
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().map(|part| &part.name).eq(other.0.iter().map(|part| &part.name))
    }
}

/// What is added for a key that is missing.
#[derive(Clone, Copy)]
struct Blank {
    /// Without any it is a table.
    components: Option<usize>,
    origin: Origin,
}

impl Part {
    fn component(&self) -> Option<usize> {
        COMPONENTS.iter().position(|name| *name == self.name)
    }

    fn number(&self) -> Option<usize> {
        self.name.parse().ok()
    }

    /// Its place in a list, counted from 0.
    fn index(&self) -> Option<usize> {
        self.component().or_else(|| self.number()?.checked_sub(1))
    }

    fn pick<'a>(&self, node: &'a Node) -> Option<&'a Node> {
        match (&node.data, self.index()) {
            (Data::Table(_), _) if self.number() == Some(1) => Some(node),
            (Data::List(items), Some(index)) => items.get(index),
            (Data::List(items), None) if items.len() == 1 => self.pick(&items[0]),
            _ => node.get(&self.name),
        }
    }

    /// The same, to be written to. A key that is missing is added.
    fn within<'a>(&self, node: &'a mut Node, blank: Blank) -> Result<&'a mut Node, Diagnostic> {
        // As everywhere, a lone table and a list of just that table are the same.
        if node.is_table() && self.number() == Some(1) {
            return Ok(node);
        }
        match &mut node.data {
            Data::Table(entries) => {
                let index = entries.iter().position(|entry| entry.key == self.name).unwrap_or(entries.len());
                if index == entries.len() {
                    entries.push(self.blank_entry(blank));
                }
                Ok(&mut entries[index].node)
            }
            Data::List(items) => {
                let count = items.len();
                match (self.index(), Arc::make_mut(items)) {
                    (Some(index), items) if index < count => Ok(&mut items[index]),
                    (None, [only]) => self.within(only, blank),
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

    fn blank_entry(&self, Blank { components, origin }: Blank) -> Entry {
        let node = |data| Node::new(data, self.place.clone(), origin);
        let zeros = |count| Data::List(vec![node(Data::Whole(0)); count].into());
        let data = components.map_or(Data::Table(Vec::new()), zeros);
        Entry { key: self.name.clone(), place: self.place.clone(), node: node(data) }
    }

    fn absent(&self, hint: &str) -> Diagnostic {
        self.place.error(format!("there is no `{}` here to change", self.name)).hint(hint)
    }
}
