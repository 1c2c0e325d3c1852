//! Marks as nodes of the scene, under a plot's transform.

mod closeup;
mod envelope;
mod lines;
mod marks;
mod measures;
mod morph;
mod painter;
mod plots;
mod points;
mod regions;
mod riders;
mod scenery;
mod tracer;

pub(super) use plots::{paint_chart, paint_world};
