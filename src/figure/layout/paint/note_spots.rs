//! Where a note's text may stand, and what each place costs over the whole time that it is seen.

use std::f64::consts::FRAC_PI_8;
use std::ops::Range;
use std::rc::Rc;

use kurbo::{Line, Point, Rect, Size, Vec2};

use super::leaders::Leader;
use super::painter::Painter;
use crate::figure::layout::label_space::SLACK;
use crate::figure::layout::plane::{bounding_box, frame_near};
use crate::figure::layout::saying::Saying;
use crate::figure::layout::trace::Trace;
use crate::figure::marks::Annotation;
use crate::scene::{Anchor, Lettering};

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
const COST_OF_COVERING: f64 = 8.0;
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
    /// At even times from the first at which it moves to the last, or at only one if it does not. Every station is
    /// judged at these, so they are found once.
    pub steps: Vec<Stance>,
    /// Halfway between each two of those.
    halfway: Vec<Stance>,
    /// 1 or −1: the side of it that is up the page when it is at rest.
    upper_side: f64,
}

/// Those anchors at one time.
#[derive(Clone, Copy)]
pub(super) struct Stance {
    pub t: f64,
    /// The first and the last, which for a callout are one.
    pub ends: [Point; 2],
    /// The unit vector across them, which at rest points up the page.
    pub normal: Vec2,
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
    #[inline(never)]
    pub fn new(painter: &mut Painter<'_, '_>, annotation: &'n Annotation) -> Self {
        let ends: Vec<Rc<Trace>> = annotation.anchors.iter().map(|anchor| painter.trace(anchor)).collect();
        let moving = ends.iter().filter(|end| end.is_visible()).flat_map(|end| end.samples());
        let seen = annotation.timing.seen();
        let last = moving.clone().map(|sample| sample.t).fold(seen.start, f64::max).min(seen.end);
        let first = moving.map(|sample| sample.t).fold(last, f64::min).max(seen.start);
        let steps = if first < last { STEPS } else { 0 };
        let beyond = annotation.beyond.as_ref().map(|curve| painter.trace(curve));
        let mut tied =
            Self { annotation, ends, beyond, seen, steps: Vec::new(), halfway: Vec::new(), upper_side: 1.0 };
        tied.upper_side = -tied.at(last).normal.y.signum();
        let time = |step: u32| first + (last - first) * f64::from(step) / f64::from(STEPS);
        tied.steps = (0..=steps).map(|step| tied.at(time(step))).collect();
        tied.halfway = (0..steps).map(|step| tied.at(time(step).midpoint(time(step + 1)))).collect();
        tied
    }

    pub fn is_callout(&self) -> bool {
        self.ends.len() == 1
    }

    pub fn moves(&self) -> bool {
        self.steps.len() > 1
    }

    /// Where and when it comes to rest.
    pub fn rest(&self) -> Stance {
        self.steps[self.steps.len() - 1]
    }

    /// From just before then until it goes.
    pub fn resting(&self) -> Range<f64> {
        self.rest().t.next_down()..self.seen.end
    }

    pub fn at(&self, t: f64) -> Stance {
        let [from, to] = [0, self.ends.len() - 1].map(|index| self.ends[index].at(t));
        let across = (to - from).turn_90().normalize();
        let normal = if across.is_finite() { across * self.upper_side } else { Vec2::new(0.0, -1.0) };
        Stance { t, ends: [from, to], normal }
    }
}

impl Stance {
    pub fn middle(self) -> Point {
        self.ends[0].midpoint(self.ends[1])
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

    /// Where the middle of a text would be, if the plot had no edges.
    fn free_centre(self, painter: &Painter<'_, '_>, size: Size, stance: Stance) -> Point {
        match self {
            Self::Led(leader) => stance.middle() + leader + self.past_bend(painter, size),
            Self::Beside { offset, share, side } => {
                let Stance { ends: [from, to], normal, .. } = stance;
                let reach = (size.width * normal.x.abs() + size.height * normal.y.abs()) / 2.0;
                from.lerp(to, share) + normal * (offset + side * (reach + painter.style.marks.notes.gap))
            }
        }
    }

    pub fn frame(self, painter: &Painter<'_, '_>, size: Size, stance: Stance) -> Rect {
        frame_near(room(painter), size, self.free_centre(painter, size, stance))
    }

    /// From what it names to the bend, if it has a leader.
    pub fn leader(self, painter: &Painter<'_, '_>, size: Size, stance: Stance) -> Option<Line> {
        let Self::Led(_) = self else { return None };
        let bend = self.frame(painter, size, stance).center() - self.past_bend(painter, size);
        Some(Line::new(stance.middle(), bend))
    }

    /// All that a text covers, step by step.
    pub fn stays(self, painter: &Painter<'_, '_>, tied: &Tied<'_>, size: Size) -> impl Iterator<Item = Stay> {
        /// Between two steps a way may bulge, and its keyframes may stray.
        const STRAYING: f64 = 2.0;
        let frame = move |stance: Stance| self.frame(painter, size, stance);
        let on_the_way = tied.steps.windows(2).zip(&tied.halfway).map(move |(pair, &halfway)| {
            let passed = [pair[0], halfway, pair[1]].map(|stance| frame(stance).center());
            let swept =
                bounding_box(passed).inflate(size.width / 2.0 + STRAYING, size.height / 2.0 + STRAYING);
            Stay { during: pair[0].t..pair[1].t, frame: swept }
        });
        let before = Stay { during: tied.seen.start..tied.steps[0].t, frame: frame(tied.steps[0]) };
        let after = Stay { during: tied.rest().t..tied.seen.end, frame: frame(tied.rest()) };
        [after, before].into_iter().chain(on_the_way).filter(|stay| !stay.during.is_empty())
    }

    /// `None` if the text would ever lie on other text, is larger than the plot, or costs no less than `to_beat`.
    pub fn cost(
        self,
        painter: &Painter<'_, '_>,
        tied: &Tied<'_>,
        saying: &Saying<'_>,
        leaders: &[Leader],
        to_beat: f64,
    ) -> Option<f64> {
        let lettering = saying.face.lettering;
        let at_rest = self.frame(painter, saying.size, tied.rest());
        if !painter.plot.area.contains_rect(at_rest) {
            return None;
        }
        // The cost only grows, so the station is given up as soon as it cannot be the best.
        let mut cost = 0.0;
        let mut add = |more: f64| {
            cost += more;
            (cost < to_beat).then_some(())
        };
        // The last frame is the poster, so it counts as much as all the frames together.
        let of_poster = self.cost_at(painter, saying.size, tied.rest());
        let weight = 0.5 / tied.steps.len() as f64;
        add(COST_OF_A_LINE * saying.line_count() as f64 + (0.5 + weight) * of_poster)?;
        let clearance = painter.style.labels.text_clearance;
        let is_clear = |Stay { during, frame }: Stay| {
            painter.sheet.space.is_clear_of_text(frame.inflate(clearance.x, clearance.y), lettering, &during)
        };
        if !self.stays(painter, tied, saying.size).all(is_clear) {
            return None;
        }
        let own = self.leader(painter, saying.size, tied.rest());
        for other in leaders.iter().filter(|other| other.is_seen_with(lettering, &tied.resting())) {
            add(other.cost_of_meeting(at_rest, own))?;
        }
        if let Some(own) = own {
            add(cost_of_leader(painter, own, lettering, &tied.resting()))?;
        }
        for &stance in &tied.steps[..tied.steps.len() - 1] {
            add(weight * self.cost_at(painter, saying.size, stance))?;
        }
        Some(cost)
    }

    /// That of what the text covers at one time, and of how far the plot's edge pushes it.
    fn cost_at(self, painter: &Painter<'_, '_>, size: Size, stance: Stance) -> f64 {
        let style = painter.style;
        let wanted = self.free_centre(painter, size, stance);
        let frame = frame_near(room(painter), size, wanted);
        let coverage = painter.sheet.space.coverage(frame.inflate(style.labels.line_clearance, 0.0));
        let hides_anchor = stance.ends.iter().any(|&end| frame.inflate(PROBE, PROBE).contains(end));
        let pushed = frame.center() - wanted;
        let is_on_its_arrow = match self {
            Self::Beside { side, .. } => side * pushed.dot(stance.normal) < -style.marks.notes.gap,
            Self::Led(_) => false,
        };
        COST_OF_TOUCHING
            * (f64::from(coverage.occupied > 0) + 2.0 * f64::from(hides_anchor || is_on_its_arrow))
            + COST_OF_COVERING * coverage.occupied as f64
            + COST_OF_FAINT_LINES * f64::from(coverage.has_faint)
            + COST_OF_A_PIXEL * pushed.length()
    }
}

/// Where a note's text may be.
fn room(painter: &Painter<'_, '_>) -> Rect {
    painter.plot.area.inflate(-SLACK, -SLACK)
}

/// That of the lines and the text that a leader passes through.
fn cost_of_leader(painter: &Painter<'_, '_>, leader: Line, lettering: Lettering, during: &Range<f64>) -> f64 {
    let space = &painter.sheet.space;
    let way = leader.p1 - leader.p0;
    let length = way.length().min(painter.plot.area.size().max_side());
    let direction = way.normalize();
    let distances = (0..).map(|step| FIRST_PROBE + PROBE * f64::from(step));
    let around = Rect::from_points(leader.p0, leader.p1).inflate(PROBE, PROBE);
    let texts: Vec<Rect> = space.texts_on(around, lettering, during).map(|text| text.area).collect();
    // A leader that bends on another line seems to end there.
    let at_elbow = space.coverage(Rect::from_center_size(leader.p1, (2.0 * PROBE, 2.0 * PROBE)));
    let mut cost = COST_OF_TOUCHING * f64::from(at_elbow.occupied > 0);
    // A leader has to start within a picture that it names.
    let mut is_leaving = true;
    for distance in distances.take_while(|&distance| distance < length) {
        let probe = Rect::from_center_size(leader.p0 + direction * distance, (PROBE, PROBE));
        let coverage = space.coverage(probe);
        is_leaving &= 2 * coverage.occupied > coverage.cells;
        let strikes = texts.iter().any(|text| text.overlaps(probe));
        cost += COST_OF_CROSSING * f64::from(coverage.occupied > 0 && !is_leaving)
            + COST_OF_STRIKING * f64::from(strikes);
    }
    cost
}
