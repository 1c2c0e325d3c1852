//! A TOML document in which every value knows where it was written, and the merge of two such documents.

use std::sync::Arc;

use crate::diagnostic::Place;

/// The keys that name a recording, wherever they are.
pub(super) const RECORDING_KEYS: [&str; 2] = ["track", "log"];

/// A value.
#[derive(Clone)]
pub(crate) struct Node {
    pub(super) data: Data,
    pub(super) place: Place,
    /// The last layer that wrote it, or any part of it.
    pub(super) origin: Origin,
    /// The layers before that one which wrote a part of it, if it is a table.
    earlier: Vec<Origin>,
}

#[derive(Clone)]
pub(super) enum Data {
    Whole(u64),
    /// Any other number.
    Real(f64),
    /// A number that is given only to the check, so that one reading of the tree serves for many. No file has one.
    Open,
    Text(String),
    Flag(bool),
    Date,
    /// Shared, because a merge copies the tree and never changes a list.
    List(Arc<[Node]>),
    /// In the order of writing.
    Table(Vec<Entry>),
}

#[derive(Clone)]
pub(super) struct Entry {
    /// In lower case.
    pub key: String,
    /// Where the key is written.
    pub place: Place,
    pub node: Node,
}

/// The layer that wrote a value. A later layer wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Origin {
    /// A file that is extended, by its place among those in the order of merging.
    Base(usize),
    File,
    Variant,
    /// `--set`.
    Flag,
    /// One point of a sweep.
    Sweep,
}

impl Entry {
    /// Turns the bare path of a recording into a table of that `file`, so that a later layer can add keys to it.
    pub fn widen(&mut self) {
        if RECORDING_KEYS.contains(&self.key.as_str()) && self.node.text().is_some() {
            let file = Self { key: "file".into(), place: self.place.clone(), node: self.node.clone() };
            self.node.data = Data::Table(vec![file]);
        }
    }
}

impl Node {
    pub(super) fn new(data: Data, place: Place, origin: Origin) -> Self {
        Self { data, place, origin, earlier: Vec::new() }
    }

    /// Every layer that has a part in it.
    pub(super) fn origins(&self) -> impl Iterator<Item = Origin> {
        self.earlier.iter().copied().chain([self.origin])
    }

    /// Notes that one more layer writes a part of it.
    pub(super) fn add_origin(&mut self, origin: Origin) {
        if origin != self.origin {
            self.earlier.push(self.origin.min(origin));
            self.origin = self.origin.max(origin);
        }
    }

    pub(super) fn is_table(&self) -> bool {
        matches!(self.data, Data::Table(_))
    }

    /// The entries of a table. Anything else has none.
    pub(super) fn entries(&self) -> &[Entry] {
        if let Data::Table(entries) = &self.data { entries } else { &[] }
    }

    /// The value of a table's key.
    pub(super) fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|entry| entry.key == key).map(|entry| &entry.node)
    }

    /// The items of a list. Anything else is a list of itself.
    pub(super) fn items(&self) -> &[Self] {
        if let Data::List(items) = &self.data { items } else { std::slice::from_ref(self) }
    }

    pub(super) fn text(&self) -> Option<&str> {
        if let Data::Text(text) = &self.data { Some(text) } else { None }
    }

    /// Whether it is a table that has a track or a log, at any depth.
    pub(crate) fn names_recording(&self) -> bool {
        let names =
            |entry: &Entry| RECORDING_KEYS.contains(&entry.key.as_str()) || entry.node.names_recording();
        self.entries().iter().any(names)
    }

    /// How many values it holds, where a text counts as one for every few bytes. Checking takes time in proportion.
    pub(crate) fn size(&self) -> usize {
        const BYTES_IN_A_VALUE: usize = 4;
        match &self.data {
            Data::Text(text) => text.len().div_ceil(BYTES_IN_A_VALUE),
            Data::List(items) => items.iter().map(Self::size).sum(),
            Data::Table(entries) => entries.iter().map(|entry| entry.node.size()).sum(),
            Data::Whole(_) | Data::Real(_) | Data::Open | Data::Flag(_) | Data::Date => 1,
        }
    }

    /// Lays `over` on this, key by key. Anything but a table is replaced whole.
    pub(super) fn merge(&mut self, over: &Self) {
        if !self.is_table() || !over.is_table() {
            return self.clone_from(over);
        }
        // A message about a whole table points at the last file that has it.
        if over.origin <= Origin::File {
            self.place = over.place.clone();
        }
        over.origins().for_each(|origin| self.add_origin(origin));
        let Data::Table(entries) = &mut self.data else { return };
        for addition in over.entries() {
            match entries.iter_mut().find(|entry| entry.key == addition.key) {
                Some(entry) => {
                    entry.place = addition.place.clone();
                    if addition.node.is_table() {
                        entry.widen();
                    }
                    entry.node.merge(&addition.node);
                }
                None => entries.push(addition.clone()),
            }
        }
    }
}
