//! Which parts of the page are taken, by text and by what is drawn.

use std::ops::Range;

use kurbo::{Point, Rect, Size, Vec2};

use crate::scene::Lettering;

/// Cells are this many pixels wide, or wider on a page that would need more than the most along a side.
const CELL: f64 = 3.0;
const MOST_CELLS: f64 = 600.0;
/// A line that runs far off the page is followed in no more than this many steps.
const MOST_STEPS: f64 = 2000.0;

/// Text that is moved up to a bound stops this short of it, so that rounding cannot put it outside.
pub(super) const SLACK: f64 = 0.01;

/// Text must not touch other text. It may cover a little of what is drawn, which is kept as a grid of cells.
pub(super) struct LabelSpace {
    texts: Vec<Reserved>,
    /// The space that is kept between two texts.
    clearance: Vec2,
    contents: Vec<Content>,
    cell: f64,
    columns: usize,
    rows: usize,
}

/// The strongest thing that is drawn in a cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Content {
    Nothing,
    /// A label may lie over it, but needs an outline there.
    Faint,
    Solid,
}

/// The place of a text, which the other lettering may use too.
struct Reserved {
    area: Rect,
    lettering: Lettering,
    /// The figure's times at which it is there.
    during: Range<f64>,
}

const ALWAYS: Range<f64> = 0.0..f64::INFINITY;

/// Whether two whiles have any time in common.
pub(super) fn are_at_once(one: &Range<f64>, other: &Range<f64>) -> bool {
    one.start < other.end && other.start < one.end
}

/// How much of an area has something drawn in it.
pub(super) struct Coverage {
    pub occupied: usize,
    pub faint: usize,
    pub cells: usize,
}

impl LabelSpace {
    pub fn new(page: Size, clearance: Vec2) -> Self {
        let cell = (page.max_side() / MOST_CELLS).max(CELL);
        let columns = (page.width / cell) as usize + 1;
        let rows = (page.height / cell) as usize + 1;
        Self {
            texts: Vec::new(),
            clearance,
            contents: vec![Content::Nothing; columns * rows],
            cell,
            columns,
            rows,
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
        self.is_free_during(frame, bounds, lettering, &ALWAYS)
    }

    pub fn is_free_during(
        &self,
        frame: Rect,
        bounds: Rect,
        lettering: Lettering,
        during: &Range<f64>,
    ) -> bool {
        let padded = frame.inflate(self.clearance.x, self.clearance.y);
        bounds.contains_rect(frame) && self.is_clear_of_text(padded, lettering, during)
    }

    pub fn is_clear_of_text(&self, area: Rect, lettering: Lettering, during: &Range<f64>) -> bool {
        let mut seen =
            self.texts.iter().filter(|text| [lettering, Lettering::Both].contains(&text.lettering));
        !seen.any(|text| text.area.overlaps(area) && are_at_once(&text.during, during))
    }

    /// Whether anything solid is drawn on the short way between two points.
    pub fn is_crossed(&self, from: Point, to: Point) -> bool {
        let steps = (2.0 * from.distance(to) / self.cell).ceil().clamp(1.0, MOST_STEPS);
        let mut points = (0..=steps as u32).map(|step| from.lerp(to, f64::from(step) / steps));
        points.any(|point| self.coverage(Rect::from_points(point, point)).occupied > 0)
    }

    /// Keeps labels off an area, if they can go elsewhere.
    pub fn occupy(&mut self, area: Rect) {
        self.fill(area, Content::Solid);
    }

    /// Gives any label in an area an outline.
    pub fn shade(&mut self, area: Rect) {
        self.fill(area, Content::Faint);
    }

    fn fill(&mut self, area: Rect, content: Content) {
        for cell in self.cells(area) {
            self.contents[cell] = self.contents[cell].max(content);
        }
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
            let from: Point = previous.unwrap_or(point);
            let steps = (from.distance(point) / self.cell).ceil().clamp(1.0, MOST_STEPS);
            for step in 1..=steps as u32 {
                let on_line = from.lerp(point, f64::from(step) / steps);
                if clip.is_none_or(|clip| clip.contains(on_line)) {
                    self.fill(Rect::from_points(on_line, on_line), content);
                }
            }
            previous = Some(point);
        }
    }

    pub fn coverage(&self, area: Rect) -> Coverage {
        let mut coverage = Coverage { occupied: 0, faint: 0, cells: 0 };
        for cell in self.cells(area) {
            coverage.cells += 1;
            match self.contents[cell] {
                Content::Nothing => {}
                Content::Faint => coverage.faint += 1,
                Content::Solid => coverage.occupied += 1,
            }
        }
        coverage
    }

    /// The indices of the cells that an area touches.
    fn cells(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        let span = |low: f64, high: f64, count: usize| {
            (low / self.cell) as usize..((high / self.cell + 1.0) as usize).min(count)
        };
        let across = span(area.x0, area.x1, self.columns);
        let down = span(area.y0, area.y1, self.rows);
        let columns = self.columns;
        down.flat_map(move |row| across.clone().map(move |column| row * columns + column))
    }
}
