//! The views. Each describes the runs as marks, in one of the arrangements that the layout knows.

mod error;
mod search;
mod timeline;
mod view;
mod world;

pub(super) use view::{Plays, View, ViewKind};

/// Every view.
pub(super) const VIEWS: &[ViewKind] =
    &[world::SIDE, world::TOP, world::THREE_D, search::VIEW, timeline::VIEW, error::VIEW];
