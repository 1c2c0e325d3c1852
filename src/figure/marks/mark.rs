//! One thing that a view shows.

use std::sync::Arc;

use glam::DVec3;

use super::curve::Curve;
use super::label::Label;
use super::legend::LegendEntry;
use super::look::{Depth, Glyph, Pen, Series};
use super::pictured::Pictured;
use super::shape::{Rider, Shape};
use super::timing::Timing;

/// A shape, what it stands for, and when it is seen. The frame, the legend and the labels all follow from marks.
pub(crate) struct Mark {
    pub shape: Shape,
    pub series: Series,
    pub depth: Depth,
    pub timing: Timing,
    /// The layer that hides it, if any does.
    pub layer: Option<&'static str>,
    pub label: Option<Label>,
    pub legend: Option<LegendEntry>,
    pub framing: Framing,
    /// What is drawn in place of its glyph, but for in a close-up.
    pub picture: Option<Pictured>,
}

/// How a mark widens a world view's frame.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Framing {
    /// The frame holds it, and any scenery that is near it.
    Action,
    /// The frame holds it, but no scenery for its sake.
    Incidental,
    None,
}

impl Mark {
    /// A mark that is always seen and is framed, with no label and no legend entry.
    pub fn new(shape: Shape, series: Series, depth: Depth) -> Self {
        Self {
            shape,
            series,
            depth,
            timing: Timing::Always,
            layer: None,
            label: None,
            legend: None,
            framing: Framing::Action,
            picture: None,
        }
    }

    /// A glyph that stands still.
    pub fn glyph(glyph: Glyph, at: DVec3, series: Series, depth: Depth) -> Self {
        Self::new(Shape::Glyph { at, glyph }, series, depth)
    }

    pub fn line(curve: Curve, pen: Pen, series: Series, depth: Depth) -> Self {
        Self::new(Shape::Lines { curves: vec![curve], pen }, series, depth)
    }

    /// A straight line.
    pub fn segment(from: DVec3, to: DVec3, pen: Pen, series: Series, depth: Depth) -> Self {
        Self::line(Curve::through([from, to]), pen, series, depth)
    }

    /// Draws nothing, but keeps `curve` in the frame, and can carry a label along it.
    pub fn invisible(curve: Curve) -> Self {
        Self::new(Shape::Invisible(curve), Series::Foreground, Depth::Front)
    }

    /// Draws nothing, but explains a symbol whether or not this figure happens to use it.
    pub fn legend_only(entry: LegendEntry) -> Self {
        Self::invisible(Curve::through([])).explained(entry)
    }

    pub fn timed(self, timing: Timing) -> Self {
        Self { timing, ..self }
    }

    pub fn in_layer(self, layer: &'static str) -> Self {
        Self { layer: Some(layer), ..self }
    }

    pub fn labelled(self, label: Label) -> Self {
        Self { label: Some(label), ..self }
    }

    pub fn explained(self, entry: LegendEntry) -> Self {
        Self { legend: Some(entry), ..self }
    }

    pub fn pictured(self, picture: Option<Pictured>) -> Self {
        Self { picture, ..self }
    }

    /// Its entry goes when it does, so that the poster's legend has nothing that the poster lacks.
    fn timed_entry(&self) -> Option<LegendEntry> {
        let entry = self.legend.clone()?;
        if self.timing.lasts() {
            return Some(entry);
        }
        let seen = self.timing.seen();
        Some(entry.timed(Timing::during(seen.start, seen.end)))
    }

    pub fn riders(&self) -> &[Rider] {
        if let Shape::Riders(riders) = &self.shape { riders } else { &[] }
    }

    /// Whether another has the same shape in the same place, and says the same.
    pub fn is_like(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|mark| mark.label.as_ref().map(|label| label.phrasing.fullest()));
        let [own_art, other_art] =
            [self, other].map(|mark| mark.picture.as_ref().map(|pictured| &pictured.picture.body));
        self.shape.is_like(&other.shape)
            && own == others
            && own_art.map(Arc::as_ptr) == other_art.map(Arc::as_ptr)
    }

    /// Leaves it out of the framing, for what lies on a path that is framed already.
    pub fn unframed(self) -> Self {
        Self { framing: Framing::None, ..self }
    }

    /// Keeps it from drawing scenery into the frame.
    pub fn incidental(self) -> Self {
        if self.framing == Framing::Action { Self { framing: Framing::Incidental, ..self } } else { self }
    }
}

/// The legend entries of some marks, in order and with any repeats.
pub(crate) fn legend_of(marks: &[Mark]) -> impl Iterator<Item = LegendEntry> {
    marks.iter().flat_map(|mark| {
        mark.timed_entry().into_iter().chain(mark.riders().iter().map(|rider| rider.entry.clone()))
    })
}
