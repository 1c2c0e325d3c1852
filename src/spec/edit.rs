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
    /// One that no file has a place for.
    pub fn new(key: &str, number: f64) -> Result<Self, Error> {
        let text = format!("{key} = {number}");
        let place = Source::new("change", &text).place(0..text.len());
        let parsed = DottedKey::written_at(&place, key).ok_or_else(|| place.error("this is not a key"))?;
        Ok(Self { key: parsed, number, place: place.part(key.len() + " = ".len()..text.len()) })
    }

    pub(super) fn apply(&self, tree: &mut Node, dimensions: usize) -> Result<(), Diagnostic> {
        let when_new = if self.key.parts()[0] == "variant" { Origin::Variant } else { Origin::File };
        let origin = self.key.origin_in(tree).unwrap_or(when_new);
        self.key.assign(tree, &Node::new(Data::Real(self.number), self.place.clone(), origin), dimensions)
    }
}
