//! A described [`Page`](super::marks::Page) as a [`Scene`](crate::scene::Scene). Panels are arranged, each
//! plot gets a transform from its marks' units to pixels, the marks are painted, and then all labels are
//! placed in one pass. Nothing here knows any ballistics.

mod axes;
mod camera;
mod cells;
mod closeup;
mod contents;
mod context;
mod floor;
mod floor_grid;
mod footnotes;
mod frame;
mod geometry;
mod grid;
mod header;
mod label_pass;
mod label_space;
mod labels;
mod legend;
mod memo;
mod page;
mod paint;
mod panels;
mod paragraph;
mod plane;
mod plot;
mod saying;
mod sheet;
mod spots;
mod ticks;
mod time_bar;
mod trace;
mod transform;
mod viewport;
mod wrap;

pub(super) use geometry::{Geometry, Pane};
pub(super) use page::{Layout, NoRoom, PageSize, lay_out};
