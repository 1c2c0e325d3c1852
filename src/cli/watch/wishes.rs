//! All that a page can tell the server.

use super::choice::Choice;
use super::sliders::Sliders;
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
    pub edits: Vec<Edit>,
}

impl Wishes {
    pub fn now(&self) -> Asked {
        Asked { launch: self.choice.number(), edits: self.sliders.edits() }
    }
}
