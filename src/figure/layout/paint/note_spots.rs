//! Where a note's text may stand, and what each place costs over the whole time that it is seen.

use std::f64::consts::FRAC_PI_8;
use std::ops::Range;
use std::rc::Rc;

use kurbo::{Point, Rect, Size, Vec2};

use super::painter::Painter;
use crate::figure::layout::label_space::SLACK;
use crate::figure::layout::plane::{bounding_box, nearest_in};
use crate::figure::layout::saying::Saying;
use crate::figure::layout::trace::Trace;
use crate::figure::marks::Annotation;
use crate::scene::Anchor;

/// The ways that a leader may go, in sixteenths of a turn clockwise from the right, best first.
const SIDES: [f64; 16] =
    [14.0, 10.0, 13.0, 11.0, 15.0, 9.0, 2.0, 6.0, 12.0, 3.0, 5.0, 1.0, 7.0, 0.0, 8.0, 4.0];
/// The shares of a dimension at which its text may stand, best first.
const SHARES: [f64; 7] = [0.5, 0.35, 0.65, 0.2, 0.8, 0.0, 1.0];
/// A note that moves is judged in this many steps.
const STEPS: u32 = 32;
/// A leader that is nearer than this to upright has no level stroke, and its text is centred on it.
const UPRIGHT: f64 = 0.1;
/// Costs are counted in sides down the list: for each leader or share that is passed over, and each further line.
const COST_OF_A_LEADER: f64 = 7.0;
const COST_OF_A_SHARE: f64 = 6.0;
const COST_OF_THE_INSIDE: f64 = 10.0;
const COST_OF_A_LINE: f64 = 14.0;
/// The same for covering anything at all, for each cell that is covered, and for lying on a faint line.
const COST_OF_TOUCHING: f64 = 150.0;
const COST_OF_COVERING: f64 = 3.0;
const COST_OF_FAINT_LINES: f64 = 4.0;
/// The same for each pixel that the plot's edge pushes it, and for each probe of a leader that meets a line or text.
const COST_OF_A_PIXEL: f64 = 2.0;
const COST_OF_CROSSING: f64 = 9.0;
const COST_OF_STRIKING: f64 = 200.0;
/// A leader is probed in squares of this size, from this far out, since it starts on what it names.
const PROBE: f64 = 5.0;
const FIRST_PROBE: f64 = 12.0;

/// A note's anchors on the page.
pub(super) struct Tied<'n> {
    pub annotation: &'n Annotation,
    pub ends: Vec<Rc<Trace>>,
    pub beyond: Option<Rc<Trace>>,
    pub seen: Range<f64>,
    /// Times from the first at which it moves to the last, or only one if it does not.
    pub times: Vec<f64>,
}

/// A text's place over a while.
pub(super) struct Stay {
    pub during: Range<f64>,
    pub frame: Rect,
}

/// Where a text stands, relative to its note's anchors.
#[derive(Clone, Copy)]
pub(super) enum Station {
    /// At the end of a leader.
    Led(Vec2),
    /// By a share of an arrow that is `offset` from its ends, on its upper (1) or lower (−1) side.
    Beside { offset: f64, share: f64, side: f64 },
}

impl<'n> Tied<'n> {
    pub fn new(painter: &mut Painter<'_, '_>, annotation: &'n Annotation) -> Self {
        let ends: Vec<Rc<Trace>> = annotation.anchors.iter().map(|anchor| painter.trace(anchor)).collect();
        let moving = ends.iter().filter(|end| end.is_visible()).flat_map(|end| end.samples());
        let seen = annotation.timing.seen();
        let last = moving.clone().map(|sample| sample.t).fold(seen.start, f64::max).min(seen.end);
        let first = moving.map(|sample| sample.t).fold(last, f64::min).max(seen.start);
        let steps = if first < last { STEPS } else { 0 };
        let times =
            (0..=steps).map(|step| first + (last - first) * f64::from(step) / f64::from(STEPS)).collect();
        let beyond = annotation.beyond.as_ref().map(|curve| painter.trace(curve));
        Self { annotation, ends, beyond, seen, times }
    }

    pub fn moves(&self) -> bool {
        self.times.len() > 1
    }

    /// The time at which it comes to rest.
    pub fn rest(&self) -> f64 {
        self.times[self.times.len() - 1]
    }

    /// From just before then until it goes.
    pub fn resting(&self) -> Range<f64> {
        self.rest().next_down()..self.seen.end
    }

    /// Its first and its last anchor, which for a callout are one.
    pub fn ends_at(&self, t: f64) -> [Point; 2] {
        [0, self.ends.len() - 1].map(|index| self.ends[index].at(t))
    }

    pub fn middle_at(&self, t: f64) -> Point {
        let [from, to] = self.ends_at(t);
        from.midpoint(to)
    }

    /// The unit vector across it, which when it is at rest points up the page.
    pub fn normal_at(&self, t: f64) -> Vec2 {
        let across = |t: f64| {
            let [from, to] = self.ends_at(t);
            Some((to - from).turn_90().normalize()).filter(|normal| normal.is_finite())
        };
        let sign = across(self.rest()).map_or(1.0, |normal| -normal.y.signum());
        across(t).map_or(Vec2::new(0.0, -1.0), |normal| normal * sign)
    }
}

impl Station {
    /// Each with its cost. A dimension has the `offset` of its arrow.
    pub fn all(painter: &Painter<'_, '_>, zoom: f64, offset: Option<f64>) -> Vec<(Self, f64)> {
        let mut stations = Vec::new();
        if let Some(offset) = offset {
            let outside = if offset < 0.0 { -1.0 } else { 1.0 };
            for (rank, share) in SHARES.into_iter().enumerate() {
                let cost = COST_OF_A_SHARE * rank as f64;
                stations.push((Self::Beside { offset, share, side: outside }, cost));
                stations.push((Self::Beside { offset, share, side: -outside }, cost + COST_OF_THE_INSIDE));
            }
            return stations;
        }
        for (ring, length) in painter.style.marks.notes.leaders.into_iter().enumerate() {
            for (rank, side) in SIDES.into_iter().enumerate() {
                let leader = Vec2::from_angle(side * FRAC_PI_8) * length * zoom.sqrt();
                stations.push((Self::Led(leader), COST_OF_A_LEADER * ring as f64 + rank as f64));
            }
        }
        stations
    }

    /// The side of its text that is toward what it names.
    pub fn anchor(self) -> Anchor {
        match self {
            Self::Led(leader) if leader.normalize().x > UPRIGHT => Anchor::Start,
            Self::Led(leader) if leader.normalize().x < -UPRIGHT => Anchor::End,
            _ => Anchor::Middle,
        }
    }

    /// From the bend of its leader to the middle of a text of this size.
    pub fn past_bend(self, painter: &Painter<'_, '_>, size: Size) -> Vec2 {
        let sizes = &painter.style.marks.notes;
        let Self::Led(leader) = self else { return Vec2::ZERO };
        match self.anchor() {
            Anchor::Middle => Vec2::new(0.0, (size.height / 2.0 + sizes.gap).copysign(leader.y)),
            _ => Vec2::new((size.width / 2.0 + sizes.tail + sizes.gap).copysign(leader.x), 0.0),
        }
    }

    /// Where the middle of a text would be at a time, if the plot had no edges.
    fn free_centre(self, painter: &Painter<'_, '_>, tied: &Tied<'_>, size: Size, t: f64) -> Point {
        match self {
            Self::Led(leader) => tied.middle_at(t) + leader + self.past_bend(painter, size),
            Self::Beside { offset, share, side } => {
                let [from, to] = tied.ends_at(t);
                let normal = tied.normal_at(t);
                let reach = (size.width * normal.x.abs() + size.height * normal.y.abs()) / 2.0;
                from.lerp(to, share) + normal * (offset + side * (reach + painter.style.marks.notes.gap))
            }
        }
    }

    pub fn frame(self, painter: &Painter<'_, '_>, tied: &Tied<'_>, size: Size, t: f64) -> Rect {
        let centre = self.free_centre(painter, tied, size, t);
        let room = painter.plot.area.inflate(-size.width / 2.0 - SLACK, -size.height / 2.0 - SLACK);
        Rect::from_center_size(nearest_in(room, centre), size)
    }

    /// All that a text covers, step by step.
    pub fn stays(self, painter: &Painter<'_, '_>, tied: &Tied<'_>, size: Size) -> Vec<Stay> {
        /// Between two steps a way may bulge, and its keyframes may stray.
        const STRAYING: f64 = 2.0;
        let seen = &tied.seen;
        let frame = |t: f64| self.frame(painter, tied, size, t);
        let mut stays = vec![Stay { during: seen.start..tied.times[0], frame: frame(tied.times[0]) }];
        for pair in tied.times.windows(2) {
            let passed = [pair[0], pair[0].midpoint(pair[1]), pair[1]].map(|t| frame(t).center());
            let swept =
                bounding_box(passed).inflate(size.width / 2.0 + STRAYING, size.height / 2.0 + STRAYING);
            stays.push(Stay { during: pair[0]..pair[1], frame: swept });
        }
        stays.push(Stay { during: tied.rest()..seen.end, frame: frame(tied.rest()) });
        stays.retain(|stay| !stay.during.is_empty());
        stays
    }

    /// `None` if the text would ever lie on other text, or is larger than the plot.
    pub fn cost(self, painter: &Painter<'_, '_>, tied: &Tied<'_>, saying: &Saying<'_>) -> Option<f64> {
        let Painter { style, plot, .. } = *painter;
        let space = &painter.sheet.space;
        let lettering = saying.face.lettering;
        for Stay { during, frame } in self.stays(painter, tied, saying.size) {
            let padded = frame.inflate(style.labels.text_clearance.x, style.labels.text_clearance.y);
            if !space.is_clear_of_text(padded, lettering, &during) {
                return None;
            }
        }
        let cost_at = |t: f64| {
            let frame = self.frame(painter, tied, saying.size, t);
            let coverage = space.coverage(frame.inflate(style.labels.line_clearance, 0.0));
            let hides_anchor = tied.ends_at(t).iter().any(|&end| frame.inflate(PROBE, PROBE).contains(end));
            let pushed = frame.center() - self.free_centre(painter, tied, saying.size, t);
            let is_on_its_arrow = match self {
                Self::Beside { side, .. } => side * pushed.dot(tied.normal_at(t)) < -style.marks.notes.gap,
                Self::Led(_) => false,
            };
            COST_OF_TOUCHING
                * (f64::from(coverage.occupied > 0) + 2.0 * f64::from(hides_anchor || is_on_its_arrow))
                + COST_OF_COVERING * coverage.occupied as f64
                + COST_OF_FAINT_LINES * f64::from(coverage.has_faint)
                + COST_OF_A_PIXEL * pushed.length()
        };
        let at_rest = self.frame(painter, tied, saying.size, tied.rest());
        let mut cost = COST_OF_A_LINE * saying.line_count() as f64;
        let before_rest: f64 = tied.times[..tied.times.len() - 1].iter().map(|&t| cost_at(t)).sum();
        // The last frame is the poster, so it counts as much as all the frames together.
        let of_poster = cost_at(tied.rest());
        cost += (of_poster + (before_rest + of_poster) / tied.times.len() as f64) / 2.0;
        if let Self::Led(_) = self {
            let start = tied.middle_at(tied.rest());
            let leader = at_rest.center() - self.past_bend(painter, saying.size) - start;
            let probes = (0..).map(|step| FIRST_PROBE + PROBE * f64::from(step));
            // A leader has to start within a picture that it names.
            let mut is_leaving = true;
            for distance in
                probes.take_while(|&distance| distance < leader.length().min(plot.area.size().max_side()))
            {
                let probe = Rect::from_center_size(start + leader.normalize() * distance, (PROBE, PROBE));
                let coverage = space.coverage(probe);
                is_leaving &= 2 * coverage.occupied > coverage.cells;
                let strikes = !space.is_clear_of_text(probe, lettering, &tied.resting());
                cost += COST_OF_CROSSING * f64::from(coverage.occupied > 0 && !is_leaving)
                    + COST_OF_STRIKING * f64::from(strikes);
            }
        }
        (plot.area.contains_rect(at_rest) && cost.is_finite()).then_some(cost)
    }
}
