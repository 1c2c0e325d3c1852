//! All that a page can tell the server.

use super::choice::Choice;
use super::sliders::{Position, Sliders};
use crate::diagnostic::Error;
use crate::spec::Edit;

#[derive(Default)]
pub(super) struct Wishes {
    pub choice: Choice,
    pub sliders: Sliders,
}

/// The wishes at one moment.
#[derive(PartialEq)]
pub(super) struct Asked {
    pub launch: usize,
    pub positions: Vec<Position>,
}

impl Wishes {
    pub fn now(&self) -> Asked {
        Asked { launch: self.choice.number(), positions: self.sliders.positions() }
    }
}

impl Asked {
    pub fn edits(&self) -> Result<Vec<Edit>, Error> {
        let mut edits = Vec::new();
        for Position { key, number } in &self.positions {
            edits.push(Edit::new(key, *number)?);
        }
        Ok(edits)
    }
}
