//! Marks as nodes of the scene, under a plot's transform.

mod closeup;
mod dead_zones;
mod envelope;
mod leaders;
mod lines;
mod marks;
mod measures;
mod moments;
mod morph;
mod note_spots;
mod notes;
mod painter;
mod pictures;
mod plots;
mod points;
mod regions;
mod riders;
mod scale_bar;
mod scenery;
mod spokes;
mod terrain;
mod tracer;

pub(super) use plots::{paint_chart, paint_scatter, paint_world, scatter_names};
