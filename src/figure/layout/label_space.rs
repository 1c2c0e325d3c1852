//! Which parts of the page are taken, by text and by what is drawn.

use std::ops::Range;

use kurbo::{Point, Rect, Size, Vec2};

use super::cells::{Cells, Content, Coverage};
use super::plane::even_shares;
use crate::scene::Lettering;

/// A line that runs far off the page is followed in no more than this many steps.
const MOST_STEPS: f64 = 2000.0;

/// Text that is moved up to a bound stops this short of it, so that rounding cannot put it outside.
pub(super) const SLACK: f64 = 0.01;

/// Text must not touch other text. It may cover a little of what is drawn, which is kept as a grid of cells.
pub(super) struct LabelSpace {
    texts: Vec<Reserved>,
    /// The space that is kept between two texts.
    clearance: Vec2,
    cells: Cells,
    /// The points that could be taken for the target's start: the oldest of each row of observations.
    pub false_starts: Vec<Point>,
    /// Where charts' cursors come to rest.
    pub cursors: Vec<Rect>,
}

/// The place of a text, which the other lettering may use too.
#[derive(Clone)]
pub(super) struct Reserved {
    pub area: Rect,
    lettering: Lettering,
    /// The figure's times at which it is there.
    during: Range<f64>,
}

impl Reserved {
    /// Whether it touches an area during a while.
    pub fn is_on(&self, area: Rect, during: &Range<f64>) -> bool {
        self.area.overlaps(area) && are_at_once(&self.during, during)
    }
}

pub(super) const ALWAYS: Range<f64> = 0.0..f64::INFINITY;

/// Whether two whiles have any time in common.
pub(super) fn are_at_once(one: &Range<f64>, other: &Range<f64>) -> bool {
    one.start < other.end && other.start < one.end
}

impl LabelSpace {
    pub fn new(page: Size, clearance: Vec2) -> Self {
        Self {
            texts: Vec::new(),
            clearance,
            cells: Cells::new(page),
            false_starts: Vec::new(),
            cursors: Vec::new(),
        }
    }

    /// Keeps off an area all text that may be left out.
    pub fn reserve(&mut self, area: Rect, lettering: Lettering) {
        self.reserve_during(area, lettering, ALWAYS);
    }

    /// The same for a while only.
    pub fn reserve_during(&mut self, area: Rect, lettering: Lettering, during: Range<f64>) {
        self.texts.push(Reserved { area, lettering, during });
    }

    /// Whether text in `frame` would be within `bounds` and clear of other text.
    pub fn is_free(&self, frame: Rect, bounds: Rect, lettering: Lettering) -> bool {
        bounds.contains_rect(frame) && self.is_clear_of_text(self.padded(frame), lettering, &ALWAYS)
    }

    /// The area that other text must keep out of, around text in `frame`.
    pub fn padded(&self, frame: Rect) -> Rect {
        frame.inflate(self.clearance.x, self.clearance.y)
    }

    pub fn is_clear_of_text(&self, area: Rect, lettering: Lettering, during: &Range<f64>) -> bool {
        self.texts_on(area, lettering, during).next().is_none()
    }

    /// The texts that touch an area during a while.
    pub fn texts_on(
        &self,
        area: Rect,
        lettering: Lettering,
        during: &Range<f64>,
    ) -> impl Iterator<Item = &Reserved> {
        self.texts.iter().filter(move |text| text.is_on(area, during) && text.lettering.includes(lettering))
    }

    /// Whether anything solid is drawn on the short way between two points.
    pub fn is_crossed(&self, from: Point, to: Point) -> bool {
        let mut points =
            even_shares(self.steps_over(2.0 * from.distance(to))).map(|share| from.lerp(to, share));
        points.any(|point| self.coverage(Rect::from_points(point, point)).occupied > 0)
    }

    /// Keeps labels off an area, if they can go elsewhere.
    pub fn occupy(&mut self, area: Rect) {
        self.cells.fill(area, Content::Solid);
    }

    /// Gives any label in an area an outline.
    pub fn shade(&mut self, area: Rect) {
        self.cells.fill(area, Content::Faint);
    }

    pub fn occupy_around(&mut self, centre: Point, radius: f64) {
        self.occupy(Rect::from_center_size(centre, (2.0 * radius, 2.0 * radius)));
    }

    pub fn occupy_line(&mut self, points: impl IntoIterator<Item = Point>) {
        self.note_line(points, Content::Solid, None);
    }

    /// Notes the part of a line that a clip leaves.
    pub fn note_line(
        &mut self,
        points: impl IntoIterator<Item = Point>,
        content: Content,
        clip: Option<Rect>,
    ) {
        let mut previous = None;
        for point in points {
            self.note_way(previous.unwrap_or(point), point, content, clip);
            previous = Some(point);
        }
    }

    /// Notes a straight line, but for its start.
    fn note_way(&mut self, from: Point, to: Point, content: Content, clip: Option<Rect>) {
        /// Labels only ask whether any faint cell is under them, and are far wider and higher than this many.
        const CELLS_TO_A_FAINT_STEP: f64 = 2.0;
        let cells_to_a_step = if content == Content::Faint { CELLS_TO_A_FAINT_STEP } else { 1.0 };
        let steps = self.steps_over(from.distance(to) / cells_to_a_step);
        let stride = (to - from) / f64::from(steps);
        for steps_left in 0..steps {
            let point = to - stride * f64::from(steps_left);
            if clip.is_none_or(|clip| clip.contains(point)) {
                self.cells.fill_at(point, content);
            }
        }
    }

    /// How many steps of no more than a cell this many pixels take.
    fn steps_over(&self, pixels: f64) -> u32 {
        // Most of a curve's samples are this close together.
        if pixels <= self.cells.side {
            1
        } else {
            (pixels / self.cells.side).ceil().clamp(1.0, MOST_STEPS) as u32
        }
    }

    pub fn coverage(&self, area: Rect) -> Coverage {
        self.cells.coverage(area)
    }
}
