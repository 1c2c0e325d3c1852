//! A number that a reader has changed, with a slider or by dragging.

use super::dotted::DottedKey;
use super::tree::{Data, Node, Origin};
use crate::diagnostic::{Diagnostic, Error, Place, Source};

/// Unlike a flag or a sweep, it is no layer of its own: it is as if the number were changed where it is written.
#[derive(Clone)]
pub(crate) struct Edit {
    /// It starts from the top of the file, so a variant's own value is like `variant.2.target.position.x`.
    pub key: DottedKey,
    pub number: f64,
    /// Where a mistake in the number points.
    pub place: Place,
}

impl Edit {
    /// One that no file has a place for. It fails if `key` is not a key.
    pub fn new(key: &str, number: f64) -> Result<Self, Error> {
        let line = line(key, number);
        DottedKey::parse(&line, key).ok_or_else(|| line.error("this is not a key"))?;
        Ok(Self::of_known_key(key, number))
    }

    /// The same for the key of a handle or a control.
    pub fn of_known_key(key: &str, number: f64) -> Self {
        let line = line(key, number);
        let place = line.part(key.len() + " = ".len()..line.text().len());
        Self { key: DottedKey::split(&line, key), number, place }
    }

    pub(super) fn apply(&self, tree: &mut Node, dimensions: usize) -> Result<(), Diagnostic> {
        let when_new = if self.key.top() == "variant" { Origin::Variant } else { Origin::File };
        let origin = self.key.origin_in(tree).unwrap_or(when_new);
        self.key.assign(tree, &Node::new(Data::Real(self.number), self.place.clone(), origin), dimensions)
    }
}

impl PartialEq for Edit {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number && self.key == other.key
    }
}

/// An edit as a message shows it.
fn line(key: &str, number: f64) -> Place {
    let text = format!("{key} = {number}");
    Source::new("change", &text).place(0..text.len())
}
