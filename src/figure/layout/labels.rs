//! Finds a label the best of its spots, and the fullest of its wordings that has room there.

use kurbo::{Point, Rect, Vec2};

use super::label_space::{LabelSpace, SLACK};
use super::spots::Spot;
use crate::figure::marks::{Label, Priority, Wording};
use crate::figure::style::{Face, Style};
use crate::scene::{Anchor, Ink, Node, Text};

/// A label is left out rather than have something drawn in more than one of this many of its cells.
const LEAST_CELLS_PER_COVERED: usize = 7;
/// Covering one cell is as bad as being this many spots down the list.
const COST_OF_COVERING: usize = 16;
/// A label is above or below its point, and not beside it, if the sine of the way there is more than this.
const STEEP: f64 = 0.5;

/// A label in one lettering, which waits until everything else has been drawn.
pub(super) struct PendingLabel {
    pub label: Label,
    pub face: Face,
    pub spots: Vec<Spot>,
    /// Where it may go.
    pub bounds: Rect,
    /// The wording of its mark's entry in the legend, which is needed only if it finds no room.
    pub entry: Option<Wording>,
}

struct Candidate {
    text: Text,
    centre: Point,
    covered: usize,
    cost: usize,
}

impl PendingLabel {
    /// Takes the fullest wording that covers nothing, or else the one that covers least. `None` if all would
    /// touch other text or hide much.
    pub fn place(&self, style: &Style, space: &mut LabelSpace) -> Option<Node> {
        let mut best: Option<Candidate> = None;
        for wording in self.face.wordings(&self.label.phrasing) {
            let Some(candidate) = self.best_spot(style, space, wording) else { continue };
            if best.as_ref().is_none_or(|best| candidate.covered < best.covered) {
                best = Some(candidate);
            }
            if best.as_ref().is_some_and(|best| best.covered == 0) {
                break;
            }
        }
        let best = best?;
        if self.label.priority == Priority::Aside && best.covered > 0 {
            return None;
        }
        space.reserve(self.face.frame(&best.text, best.centre), self.face.lettering);
        let node = self.face.node(best.text, best.centre, self.label.series);
        // The outline keeps it legible where the grid, or something that passes, runs behind it.
        Some(node.stroke(Ink::Background, halo(style, self.face)).opacity(self.label.timing.opacity(1.0)))
    }

    fn best_spot(&self, style: &Style, space: &LabelSpace, wording: &Wording) -> Option<Candidate> {
        let text = Text { anchor: Anchor::Middle, ..self.face.worded(wording, self.label.font) };
        let size = self.face.frame(&text, Point::ZERO).size();
        let centres = self.spots.iter().filter_map(|spot| centre(*spot, size.to_vec2() / 2.0, self.bounds));
        let mut best: Option<Candidate> = None;
        for (rank, centre) in centres.enumerate() {
            let frame = Rect::from_center_size(centre, size);
            if !space.is_free(frame, self.bounds, self.face.lettering) {
                continue;
            }
            let clearance = style.labels.line_clearance;
            let coverage = space.coverage(frame.inflate(clearance.x, clearance.y));
            let covered = coverage.occupied;
            let cost = covered * COST_OF_COVERING + rank;
            let is_legible = LEAST_CELLS_PER_COVERED * covered <= coverage.cells;
            if covered == 0 {
                return Some(Candidate { text, centre, covered, cost });
            }
            if is_legible && best.as_ref().is_none_or(|best| cost < best.cost) {
                best = Some(Candidate { text: text.clone(), centre, covered, cost });
            }
        }
        best
    }
}

/// The width of the outline around text in a plot.
pub(super) fn halo(style: &Style, face: Face) -> f64 {
    (2.0 * style.labels.halo * face.zoom()).round() / 2.0
}

/// The middle of a label at a spot. It turns a side to its point, or a corner if it stands at a slant. One that is
/// above or below may slide sideways to stay in bounds, as long as it is still read with that point.
fn centre(spot: Spot, half_size: Vec2, bounds: Rect) -> Option<Point> {
    let direction = spot.away.normalize();
    let toward_corner = |component: f64| (component / STEEP).clamp(-1.0, 1.0);
    let offset =
        Vec2::new(half_size.x * toward_corner(direction.x), half_size.y * toward_corner(direction.y));
    // Nothing of it may be on the near side of the spot, where the line that it names runs.
    let reach = half_size.x * direction.x.abs() + half_size.y * direction.y.abs();
    let centre = spot.point + spot.away + offset + direction * (reach - offset.dot(direction));

    let room = bounds.inflate(-half_size.x - SLACK, 0.0);
    let slid = Point::new(centre.x.max(room.x0).min(room.x1), centre.y);
    let is_above_or_below = direction.y.abs() > STEEP;
    let stays_close = (slid.x - spot.point.x).abs() <= half_size.x + spot.away.length();
    if slid == centre || (is_above_or_below && stays_close) { Some(slid) } else { None }
}
