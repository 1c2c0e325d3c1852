//! What a figure shows, before it has a size. Places are in the units of the world or of a chart, times
//! are the figure's own seconds, and looks are names that the style resolves. Nothing here is in pixels.

mod curve;
mod label;
mod legend;
mod look;
mod mark;
mod note;
mod page;
mod pictured;
mod plots;
mod reel;
mod sampler;
mod shape;
mod timing;
mod wording;

pub(super) use curve::{Curve, PathPart, Source};
pub(super) use label::{Label, Place, Priority};
pub(super) use legend::{LegendEntry, Swatch};
pub(super) use look::{Depth, Fill, Font, Glyph, Pen, RunLook, Series, Tint};
pub(super) use mark::{Framing, Mark, legend_of};
pub(super) use note::Annotation;
pub(super) use page::{Notch, Page, Section, TimeBar};
pub(super) use pictured::{Heading, Pictured};
pub(super) use plots::{
    Axis, Chart, NarratedPanel, Plots, Scatter, Ticks, Viewpoint, WorldPanel, WorldSpace,
};
pub(super) use reel::Reel;
pub(super) use sampler::Sampler;
pub(super) use shape::{
    Angle, AngleSize, Closeup, Cut, Envelope, Grip, Pick, Pointing, Ray, Rider, Shape, Vector, Wavefront,
};
pub(super) use timing::{Timed, Timing};
pub(super) use wording::{Phrasing, Readings, Wording};
