//! What every shape is painted with.

use std::collections::HashSet;
use std::rc::Rc;

use glam::DVec3;
use kurbo::{Point, Rect};

use super::tracer::Tracer;
use crate::figure::layout::cells::Content;
use crate::figure::layout::frame::Frame;
use crate::figure::layout::plot::{Edge, Plot};
use crate::figure::layout::sheet::Sheet;
use crate::figure::layout::spots::Berth;
use crate::figure::layout::trace::Trace;
use crate::figure::marks::{Curve, Depth, Label, Mark};
use crate::figure::style::{PenStyle, Style};
use crate::ground::Ground;
use crate::scene::{Ink, Node};

/// Paints marks onto a sheet, in one plot.
pub(super) struct Painter<'a, 'page> {
    pub sheet: &'a mut Sheet<'page>,
    pub style: &'page Style<'page>,
    pub plot: &'a Plot,
    /// A chart has none.
    pub world: Option<WorldSetting<'a>>,
    tracer: Tracer<'a>,
    /// The addresses of the tracer's traces that labels keep off already.
    occupied: HashSet<usize>,
}

/// What a world view knows beyond its transform.
#[derive(Clone, Copy)]
pub(super) struct WorldSetting<'a> {
    pub frame: &'a Frame<'a>,
    /// The panel's own origin, and its ground when that is lowest.
    pub origin: DVec3,
    pub ground: Option<&'a Ground>,
}

/// Where a mark was painted, which is where its label goes.
pub(super) struct Painted {
    pub outline: Rc<Trace>,
    pub berth: Berth,
    /// The parts of it that have labels of their own.
    pub parts: Vec<(Label, Painted)>,
}

impl Painted {
    pub fn line(outline: impl Into<Rc<Trace>>) -> Self {
        Self::around(outline, 0.0)
    }

    pub fn point(point: Point, label_gap: f64) -> Self {
        Self::around(Trace::through([point]), label_gap)
    }

    pub fn around(outline: impl Into<Rc<Trace>>, label_gap: f64) -> Self {
        Self::with_berth(outline, Berth { body: Rect::ZERO, gap: label_gap })
    }

    pub fn with_berth(outline: impl Into<Rc<Trace>>, berth: Berth) -> Self {
        Self { outline: outline.into(), berth, parts: Vec::new() }
    }
}

impl<'a, 'page> Painter<'a, 'page> {
    pub fn new(sheet: &'a mut Sheet<'page>, plot: &'a Plot, world: Option<WorldSetting<'a>>) -> Self {
        let floor = world.and_then(|world| world.frame.floor);
        Self {
            style: sheet.context.style,
            sheet,
            plot,
            world,
            tracer: Tracer::new(plot, floor),
            occupied: HashSet::new(),
        }
    }

    pub fn point(&self, point: DVec3) -> Point {
        self.plot.transform.point(point)
    }

    pub fn trace(&mut self, curve: &Curve) -> Rc<Trace> {
        self.tracer.trace(curve)
    }

    pub fn ink(&self, mark: &Mark) -> Ink {
        self.style.ink(mark.series)
    }

    /// Adds a node of a mark, with the mark's depth and timing. `opacity` is its opacity when shown in full.
    pub fn add(&mut self, mark: &Mark, node: Node, opacity: f64) {
        self.add_at(mark.depth, node.opacity(mark.timing.opacity(opacity)));
    }

    /// Adds a node of a mark, outlined with a pen.
    pub fn stroke(&mut self, mark: &Mark, node: Node, pen: PenStyle) {
        self.add(mark, pen.draw(node, self.ink(mark)), pen.opacity);
    }

    /// Adds a node of a mark, filled.
    pub fn fill(&mut self, mark: &Mark, node: Node, opacity: f64) {
        self.add(mark, node.fill(self.ink(mark)), opacity);
    }

    /// Adds a node as it is, but clipped if the plot is.
    pub fn add_at(&mut self, depth: Depth, mut node: Node) {
        if let Some(clip) = self.plot.clip() {
            // A marker on the very edge of the author's range is still drawn whole.
            let is_spared = self.plot.edge == Edge::Ranged && depth >= Depth::Target;
            let overhang = if is_spared { self.style.marks.marker_overhang } else { 0.0 };
            node.clip = Some(clip.inflate(overhang, overhang));
        }
        self.sheet.add(depth, node);
    }

    /// Whether anything of a glyph at this point could be seen.
    pub fn shows(&self, point: Point) -> bool {
        let reach = self.style.marks.burst_radius;
        self.plot.clip().is_none_or(|clip| clip.inflate(reach, reach).contains(point))
    }

    /// Keeps labels off a line of a mark, if the mark is still seen in the last frame.
    pub fn occupy_line(&mut self, mark: &Mark, points: impl IntoIterator<Item = Point>) {
        self.note_line(mark, points, Content::Solid);
    }

    /// A line that does not last, or is too faint to keep labels off, still gives them an outline.
    fn note_line(&mut self, mark: &Mark, points: impl IntoIterator<Item = Point>, content: Content) {
        let content = if mark.timing.lasts() { content } else { Content::Faint };
        self.sheet.space.note_line(points, content, self.plot.clip());
    }

    /// The same for the [`trace`](Self::trace) of a curve, which a trail, its marker and its route often share.
    pub fn note_trace(&mut self, mark: &Mark, trace: &Rc<Trace>, content: Content) {
        let address = Rc::as_ptr(trace).addr();
        if self.occupied.contains(&address) {
            return;
        }
        self.note_line(mark, trace.points(), content);
        if content == Content::Solid && mark.timing.lasts() {
            self.occupied.insert(address);
        }
    }

    /// Keeps labels off a point of a mark, if the mark is still seen in the last frame.
    pub fn occupy_around(&mut self, mark: &Mark, centre: Point, radius: f64) {
        if mark.timing.lasts() && self.shows(centre) {
            self.sheet.space.occupy_around(centre, radius);
        }
    }

    /// The plot's area, with the band under it.
    pub fn area_and_band(&self) -> Rect {
        Rect { y1: self.plot.area.y1 + self.plot.band, ..self.plot.area }
    }
}
