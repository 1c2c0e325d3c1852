//! The views. Each describes the runs as marks, in one of the arrangements that the layout knows.

mod animated;
mod error;
mod film;
mod graph;
mod notes;
mod overlay;
mod scatter;
mod search;
mod sweep;
mod thinning;
mod timeline;
mod view;
mod world;

use crate::scenario::FigureOptions;

pub(super) use notes::Notes;
pub(super) use view::{Plays, View, ViewKind};

/// Every view.
pub(super) const VIEWS: &[ViewKind] = &[
    world::SIDE,
    world::TOP,
    world::THREE_D,
    search::VIEW,
    timeline::VIEW,
    error::VIEW,
    scatter::VIEW,
    sweep::VIEW,
];

/// The views that the author asked for, in order.
pub(super) fn chosen(options: &FigureOptions) -> impl Iterator<Item = &'static ViewKind> {
    options.views.iter().filter_map(|name| VIEWS.iter().find(|kind| kind.name == *name))
}

/// Whether any of those runs on the scenario's own time.
pub(super) fn keep_time(options: &FigureOptions) -> bool {
    chosen(options).any(|kind| kind.plays.keeps_time())
}
