//! Finds a label the best of its spots.

use kurbo::{Point, Rect, Vec2};

use super::label_space::{LabelSpace, SLACK};
use super::spots::Spot;
use crate::figure::marks::{Priority, Series, Timing};
use crate::figure::style::Style;
use crate::scene::{Anchor, Ink, Node, Text};

/// A label is left out rather than have something drawn in more than one of this many of its cells.
const LEAST_CELLS_PER_COVERED: usize = 6;
/// Covering one cell is as bad as being this many spots down the list.
const COST_OF_COVERING: usize = 16;
/// A label is above or below its point, and not beside it, if the sine of the way there is more than this.
const STEEP: f64 = 0.5;

/// A label that waits until everything else has been drawn.
pub(super) struct PendingLabel {
    pub text: Text,
    pub series: Series,
    pub timing: Timing,
    pub priority: Priority,
    pub spots: Vec<Spot>,
    /// Where it may go.
    pub bounds: Rect,
}

struct Candidate {
    centre: Point,
    covers_something: bool,
    cost: usize,
}

impl PendingLabel {
    /// Takes the spot that covers least. `None` if all would touch other text or hide much.
    pub fn place(self, style: &Style, space: &mut LabelSpace) -> Option<Node> {
        let text = Text { anchor: Anchor::Middle, ..self.text };
        let half_size = style.frame(&text, Point::ZERO).size().to_vec2() / 2.0;
        let centres = self.spots.iter().filter_map(|spot| centre(*spot, half_size, self.bounds));
        let mut best: Option<Candidate> = None;
        for (rank, centre) in centres.enumerate() {
            let frame = style.frame(&text, centre);
            if !space.is_free(frame, self.bounds) {
                continue;
            }
            let clearance = style.labels.line_clearance;
            let coverage = space.coverage(frame.inflate(clearance.x, clearance.y));
            let cost = coverage.occupied * COST_OF_COVERING + rank;
            let is_legible = LEAST_CELLS_PER_COVERED * coverage.occupied <= coverage.cells;
            if is_legible && best.as_ref().is_none_or(|best| cost < best.cost) {
                best = Some(Candidate { centre, covers_something: coverage.occupied > 0, cost });
            }
        }
        let best = best?;
        space.reserve(style.frame(&text, best.centre));
        let node = style.text_node(text, best.centre, self.series).opacity(self.timing.opacity(1.0));
        Some(if best.covers_something { node.stroke(Ink::Background, style.labels.halo) } else { node })
    }
}

/// The middle of a label at a spot. One that is above or below its point may slide sideways to stay in
/// bounds, as long as it is still read with that point.
fn centre(spot: Spot, half_size: Vec2, bounds: Rect) -> Option<Point> {
    let direction = spot.away.normalize();
    let to_middle = half_size.x * direction.x.abs() + half_size.y * direction.y.abs();
    let centre = spot.point + spot.away + direction * to_middle;
    let room = bounds.inflate(-half_size.x - SLACK, 0.0);
    let slid = Point::new(centre.x.max(room.x0).min(room.x1), centre.y);
    let is_above_or_below = direction.y.abs() > STEEP;
    let stays_close = (slid.x - spot.point.x).abs() <= half_size.x + spot.away.length();
    if slid == centre || (is_above_or_below && stays_close) { Some(slid) } else { None }
}
