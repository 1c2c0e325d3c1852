//! The looks of lines and of shading.

use crate::figure::marks::{Fill, Pen, Series};
use crate::scene::{Ink, Node, Stroke};

/// Each is the length of a dash, and of the gap after it.
pub(super) const DASHES: [f64; 2] = [5.0, 6.0];
const SHORT_DASHES: [f64; 2] = [3.0, 4.5];
const SPECKS: [f64; 2] = [2.0, 4.0];
const DOTS: [f64; 2] = [0.1, 6.0];
/// Those of overlaid runs. Their gaps stay open in the heavier lines of the narrow lettering.
const PATTERNS: [Option<[f64; 2]>; 4] = [None, Some([7.0, 7.0]), Some([0.1, 6.5]), Some([15.0, 8.0])];

#[derive(Clone, Copy)]
pub(crate) struct PenStyle {
    pub width: f64,
    pub dashes: Option<[f64; 2]>,
    pub opacity: f64,
    /// Whether it is strong enough that labels should keep off it.
    pub blocks_labels: bool,
}

pub(super) fn pen(pen: Pen) -> PenStyle {
    match pen {
        Pen::Hairline => PenStyle::solid(1.0),
        Pen::Thin => PenStyle::solid(1.5),
        Pen::Medium => PenStyle::solid(2.0),
        Pen::Bold => PenStyle::solid(2.5),
        Pen::HairlineDashed => PenStyle::dashed(1.0, DASHES),
        Pen::FineDashed => PenStyle::dashed(1.5, DASHES),
        Pen::Route => PenStyle::solid(1.5).translucent(0.22).faint(),
        Pen::Road => PenStyle::solid(16.0).translucent(0.13).faint(),
        Pen::GroundTrack => PenStyle::dashed(1.0, SPECKS).translucent(0.55).faint(),
        Pen::Unflown => PenStyle::dashed(2.0, DOTS).translucent(0.5),
        Pen::Prediction => PenStyle::dashed(2.0, DASHES),
        Pen::Whisker => PenStyle::dashed(1.5, SHORT_DASHES),
        Pen::Searched => PenStyle::solid(1.5).translucent(0.4),
        Pen::Discarded => PenStyle::solid(1.0).translucent(0.22).faint(),
        Pen::Flash => PenStyle::solid(2.5),
    }
}

pub(super) fn fill_opacity(fill: Fill) -> f64 {
    match fill {
        Fill::HitZone => 0.14,
        Fill::Highlight => 0.14,
        Fill::Excluded => 0.18,
        Fill::Spread => 0.08,
        Fill::Plane => 0.045,
        Fill::Heat(share) => 0.2 + 0.75 * share,
    }
}

impl PenStyle {
    pub(super) const fn solid(width: f64) -> Self {
        Self { width, dashes: None, opacity: 1.0, blocks_labels: true }
    }

    pub(super) const fn dashed(width: f64, dashes: [f64; 2]) -> Self {
        Self { dashes: Some(dashes), ..Self::solid(width) }
    }

    pub const fn translucent(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }

    const fn faint(self) -> Self {
        Self { blocks_labels: false, ..self }
    }

    /// With the dashes of a series, if that has its own.
    pub fn of(self, series: Series) -> Self {
        let Series::Run(look) = series else { return self };
        Self { dashes: PATTERNS[look.pattern % PATTERNS.len()].or(self.dashes), ..self }
    }

    /// A node's outline, drawn with this pen.
    pub fn draw(self, node: Node, ink: Ink) -> Node {
        Node { stroke: Some(Stroke { ink, width: self.width, dashes: self.dashes }), ..node }
            .opacity(self.opacity)
    }
}
