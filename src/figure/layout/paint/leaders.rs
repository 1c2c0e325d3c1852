//! The leaders of the notes that have their places, which later notes keep off.

use std::ops::Range;

use kurbo::{Line, Point, Rect};

use crate::figure::layout::label_space::are_at_once;
use crate::figure::layout::plane::{enters, side};
use crate::scene::Lettering;

/// Costs are on the scale of a station's. Text that parts a leader from its own text is worse than text on any other
/// line, since that leader then seems to be its own.
const COST_OF_PARTING: f64 = 600.0;
/// A leader that passes another's start seems to end there, which is worse than that they cross.
const COST_OF_PASSING: f64 = 200.0;
const COST_OF_CROSSING: f64 = 60.0;
/// Text keeps this many pixels from a leader.
const CLEARANCE: f64 = 4.0;
/// Leaders that start within this many pixels name one place, so one may pass the other's start.
const ONE_PLACE: f64 = 24.0;

/// A leader at rest.
pub(super) struct Leader {
    pub line: Line,
    pub lettering: Lettering,
    pub during: Range<f64>,
}

impl Leader {
    /// The start of a callout's leader, which is known before any note has its place.
    pub fn start(start: Point, during: Range<f64>) -> Self {
        Self { line: Line::new(start, start), lettering: Lettering::Both, during }
    }

    pub fn is_seen_with(&self, lettering: Lettering, during: &Range<f64>) -> bool {
        self.lettering.includes(lettering) && are_at_once(&self.during, during)
    }

    /// What it adds to the cost of another note, whose text is in `frame`.
    pub fn cost_of_meeting(&self, frame: Rect, leader: Option<Line>) -> f64 {
        let start = Rect::from_center_size(self.line.p0, (2.0 * CLEARANCE, 2.0 * CLEARANCE));
        let passes = |other: Line| other.p0.distance(self.line.p0) > ONE_PLACE && enters(other, start);
        let crosses = |other: Line| parts(self.line, other) && parts(other, self.line);
        COST_OF_PARTING * f64::from(enters(self.line, frame.inflate(CLEARANCE, CLEARANCE)))
            + COST_OF_PASSING * f64::from(leader.is_some_and(passes))
            + COST_OF_CROSSING * f64::from(leader.is_some_and(crosses))
    }
}

/// Whether the ends of `other` are on opposite sides of a line. Two that start at one point do not part each other.
fn parts(line: Line, other: Line) -> bool {
    side(line, other.p0) * side(line, other.p1) < 0.0
}
