//! Finds a label the best of its spots, and the fullest of its wordings that has room there.

use kurbo::{Point, Rect, Size, Vec2};

use super::cells::Coverage;
use super::label_space::{LabelSpace, SLACK};
use super::plane::nearest_in;
use super::spots::Spot;
use crate::figure::marks::{Label, Place, Priority, Timing, Wording};
use crate::figure::style::{Face, Style};
use crate::scene::{Anchor, Ink, Node, Text};

/// A label is left out rather than have something drawn in more than one of this many of its cells.
const LEAST_CELLS_PER_COVERED: usize = 7;
/// Costs are counted in spots down the list: for each wording that is passed over, for covering anything at all,
/// and for each cell that is covered.
const COST_OF_BREVITY: usize = 44;
const COST_OF_TOUCHING: usize = 300;
const COST_OF_COVERING: usize = 16;
/// The same for lying on a faint line, for being so near other text as to be read with it, and for being parted
/// from its point by a line.
const COST_OF_FAINT_LINES: usize = 7;
const COST_OF_NEIGHBOURS: usize = 10;
const COST_OF_PARTING: usize = 40;
/// The same for being nearer to another thing than to its own, and for a spot that is a last resort.
const COST_OF_AMBIGUITY: usize = 60;
const COST_OF_LAST_RESORT: usize = 80;
const COST_OF_A_PIXEL_AWAY: f64 = 0.4;
/// The share of a line's height that is empty above its letters, and below them.
const EMPTY_SHARE: f64 = 0.08;
/// A label is above or below its point, and not beside it, if the sine of the way there is more than this.
const STEEP: f64 = 0.5;
/// An upright line that touches a word reads as a letter's stem, so the outline there is this many times as wide.
const OUTLINE_ON_A_CURSOR: f64 = 2.0;

/// A label in one lettering, which waits until everything else has been drawn.
pub(super) struct PendingLabel<'a> {
    pub label: Label,
    pub face: Face<'a>,
    pub spots: Vec<Spot>,
    /// Where it may go.
    pub bounds: Rect,
    /// The wording of its mark's entry in the legend, which is needed only if it finds no room.
    pub entry: Option<Wording>,
    /// The room that it keeps free under itself, for a label that is to be read with it.
    pub footroom: Size,
}

pub(super) struct Placed {
    /// Its text and, if that ends in an outcome, the name that stands there until then.
    pub nodes: Vec<Node>,
    pub frame: Rect,
    /// Whether it keeps off all that is solid in the last frame.
    pub is_clear: bool,
}

struct Candidate {
    text: Text,
    centre: Point,
    /// The point that it is beside.
    point: Point,
    coverage: Coverage,
    cost: usize,
}

impl PendingLabel<'_> {
    /// Takes the spot and the wording that cost least. `None` if all would touch other text or hide much.
    pub fn place(&self, style: &Style, space: &mut LabelSpace) -> Option<Placed> {
        let mut best: Option<Candidate> = None;
        for (index, wording) in self.wordings(style).iter().enumerate() {
            self.improve(&mut best, style, space, wording, index * COST_OF_BREVITY);
        }
        let Candidate { text, centre, point, coverage, .. } = best?;
        let frame = self.face.frame(&text, centre);
        space.reserve(frame, self.face.lettering);
        let is_on_a_line = coverage.occupied > 0 || coverage.has_faint;
        let is_on_a_cursor = space.cursors.iter().any(|cursor| cursor.overlaps(frame));
        let outline = halo(style, self.face) * if is_on_a_cursor { OUTLINE_ON_A_CURSOR } else { 1.0 };
        let node = |text: Text, at: Point, timing: &Timing| {
            let node = self.face.node(text, at, self.label.series).opacity(timing.opacity(1.0));
            if is_on_a_line { node.stroke(Ink::Background, outline) } else { node }
        };
        let mut nodes = Vec::new();
        let mut timing = self.label.timing.clone();
        if let Some(t) = self.label.outcome_time.filter(|_| !text.plain.is_empty()) {
            let [before, after] = timing.split_at(t);
            timing = after;
            nodes.extend(name_of(&text).map(|name| {
                // It takes the part of the room that is nearest to its point.
                let spare = (frame.width() - self.face.width(&name)) / 2.0;
                let shift = (point.x - centre.x).max(-spare).min(spare);
                node(name, centre + (shift, 0.0), &before)
            }));
        }
        nodes.push(node(text, centre, &timing));
        Some(Placed { nodes, frame, is_clear: coverage.occupied == 0 })
    }

    /// Whether it is a shot's name.
    pub fn is_name(&self) -> bool {
        matches!(self.label.place, Place::Summit)
    }

    /// Whether its panel has little room around its paths, in its lettering.
    pub fn is_in_small_panel(&self, style: &Style) -> bool {
        self.bounds.width() < style.labels.small_panel * self.face.zoom()
    }

    /// Small panels are compared with each other, so their names all say the same, and little.
    fn wordings(&self, style: &Style) -> &[Wording] {
        let wordings = self.face.wordings(&self.label.phrasing);
        let most = if self.face.is_narrow() { 1 } else { 2 };
        if self.is_name() && self.is_in_small_panel(style) {
            &wordings[wordings.len().saturating_sub(most)..]
        } else {
            wordings
        }
    }

    /// Replaces `best` if a wording that itself costs `least_cost` has a spot that costs less.
    fn improve(
        &self,
        best: &mut Option<Candidate>,
        style: &Style,
        space: &LabelSpace,
        wording: &Wording,
        least_cost: usize,
    ) {
        let text = Text { anchor: Anchor::Middle, ..self.face.worded(wording, self.label.font) };
        let own = self.face.frame(&text, Point::ZERO).size();
        let size = Size::new(own.width.max(self.footroom.width), own.height + self.footroom.height);
        let clearance = style.labels.line_clearance;
        let seen = self.label.timing.seen();
        let is_on_a_path = !matches!(self.label.place, Place::Distance);
        let elbow_room = style.labels.elbow_room * self.face.zoom();
        let reach = space.padded(self.bounds).inflate(elbow_room, elbow_room);
        let others: Vec<Rect> =
            space.texts_on(reach, self.face.lettering, &seen).map(|text| text.area).collect();
        let is_clear = |area: Rect| !others.iter().any(|other| other.overlaps(area));
        // A spot's cost only grows, so the spot is given up as soon as it cannot be the best.
        for (mut cost, &spot) in (least_cost..).zip(&self.spots) {
            let to_beat = best.as_ref().map_or(usize::MAX, |best| best.cost);
            if cost >= to_beat {
                return;
            }
            let Some(centre) = centre(spot, size.to_vec2() / 2.0, self.bounds) else { continue };
            let frame = Rect::from_center_size(centre, size);
            cost += usize::from(self.is_ambiguous(style, space, spot, frame)) * COST_OF_AMBIGUITY
                + usize::from(spot.is_last_resort) * COST_OF_LAST_RESORT
                + if is_on_a_path { cost_of_slope(spot, size) } else { 0 };
            if cost >= to_beat || !self.bounds.contains_rect(frame) || !is_clear(space.padded(frame)) {
                continue;
            }

            // Letters do not fill the top and the bottom of their line.
            let coverage = space.coverage(frame.inflate(clearance, -EMPTY_SHARE * size.height));
            cost += usize::from(coverage.occupied > 0) * COST_OF_TOUCHING
                + coverage.occupied * COST_OF_COVERING
                + usize::from(coverage.has_faint) * COST_OF_FAINT_LINES;
            if cost >= to_beat || !self.may_cover(&coverage) {
                continue;
            }

            let is_parted = is_parted(spot, space);
            // The narrow lettering would rather say less than seem to name something else. A still target has no rival,
            // and only its own rays part it from its name.
            let is_at_risk = self.label.priority > Priority::Subject || spot.rival.is_some();
            if is_parted && self.face.is_narrow() && is_at_risk {
                continue;
            }
            let has_neighbour = !is_clear(frame.inflate(elbow_room, elbow_room));
            cost +=
                usize::from(has_neighbour) * COST_OF_NEIGHBOURS + usize::from(is_parted) * COST_OF_PARTING;
            if cost < to_beat {
                let centre = centre - (0.0, self.footroom.height / 2.0);
                *best = Some(Candidate { text: text.clone(), centre, point: spot.point, coverage, cost });
            }
        }
    }

    fn is_ambiguous(&self, style: &Style, space: &LabelSpace, spot: Spot, frame: Rect) -> bool {
        let distance = |point: Point| point.distance(nearest_in(frame, point));
        let margin = if self.is_name() { style.labels.target_room } else { style.marks.target_radius };
        let is_nearer = |rival: Point| distance(rival) - margin < distance(spot.point);
        let is_a_start = matches!(self.label.place, Place::Behind) && spot.rival.is_some();
        let mut false_starts =
            space.false_starts.iter().filter(|point| point.distance(spot.point) > style.labels.same_point);
        spot.rival.is_some_and(is_nearer) || (is_a_start && false_starts.any(|&point| is_nearer(point)))
    }

    /// What the figure can do without, or the legend can say as well, is left out rather than have a line through it.
    fn may_cover(&self, coverage: &Coverage) -> bool {
        let is_needed = match self.label.priority {
            _ if self.footroom != Size::ZERO => false,
            Priority::Axis | Priority::Measure | Priority::Name => true,
            Priority::Outcome => !self.face.is_narrow(),
            Priority::Subject | Priority::Detail => !self.face.is_narrow() && self.entry.is_none(),
            Priority::Aside => false,
        };
        coverage.occupied == 0 || (is_needed && LEAST_CELLS_PER_COVERED * coverage.occupied <= coverage.cells)
    }
}

/// The bold part of a text, if it has one.
pub(super) fn name_of(text: &Text) -> Option<Text> {
    (!text.strong.is_empty()).then(|| Text { plain: String::new(), ..text.clone() })
}

/// A long label touches a sloping line with one corner, and its other end is far from the line.
fn cost_of_slope(spot: Spot, size: Size) -> usize {
    let direction = spot.away.normalize();
    let is_on_a_slope = spot.open_way == 0.0 && direction.y.abs() > STEEP;
    if is_on_a_slope { (COST_OF_A_PIXEL_AWAY * size.width * direction.x.abs()) as usize } else { 0 }
}

fn is_parted(spot: Spot, space: &LabelSpace) -> bool {
    let edge = spot.point + spot.away;
    spot.open_way > 0.0 && space.is_crossed(edge - spot.away.normalize() * spot.open_way, edge)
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
