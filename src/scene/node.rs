//! One shape of a scene, with its look and its motion.

use kurbo::{BezPath, Line, PathEl, Point, Rect};

use super::counter::Counter;
use super::keyframes::{Keyframes, Switch};
use super::lettering::Lettering;
#[cfg(feature = "raster")]
use super::lettering::Narrow;
use super::palette::Ink;
use super::posed::Posed;
use super::text::Text;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Node {
    pub shape: Shape,
    pub fill: Option<Ink>,
    pub stroke: Option<Stroke>,
    pub opacity: Keyframes,
    /// Where the shape's origin is.
    pub position: [Keyframes; 2],
    /// What it stands for, if it is an object whose position programs may want to read.
    pub marker: Option<&'static str>,
    /// The part of the page outside which it is cut off. A node in a group has none.
    pub clip: Option<Rect>,
    pub lettering: Lettering,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stroke {
    pub ink: Ink,
    pub width: f64,
    /// The lengths of a dash and of a gap.
    pub dashes: Option<[f64; 2]>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Path(BezPath),
    /// A path of which only the first part shows. `hidden` is how much of `length` does not.
    Trail {
        path: BezPath,
        length: f64,
        hidden: Keyframes,
    },
    /// A path that changes steadily from each of these to the next. All have the same verbs.
    Morph(Vec<MorphFrame>),
    /// A circle with this radius.
    Circle(Keyframes),
    /// An ellipse with these radii, across the page and up it.
    Ellipse(Box<[Keyframes; 2]>),
    /// A straight line, as the x and y of its start and then of its end.
    Line(Box<[Keyframes; 4]>),
    /// A rectangle, and the radius of its corners.
    Rect(Rect, f64),
    Text(Text),
    Counter(Counter),
    Picture(Box<Posed>),
    Group(Vec<Node>),
}

impl Shape {
    pub fn is_animated(&self) -> bool {
        match self {
            Self::Path(_) | Self::Rect(..) | Self::Text(_) => false,
            Self::Trail { hidden: length, .. } | Self::Circle(length) => length.is_animated(),
            Self::Morph(frames) => frames.len() > 1,
            Self::Picture(posed) => posed.angle.is_animated() || posed.facing.is_animated(),
            Self::Counter(counter) => counter.coarse.len() > 1,
            Self::Ellipse(radii) => radii.iter().any(Keyframes::is_animated),
            Self::Line(ends) => ends.iter().any(Keyframes::is_animated),
            Self::Group(nodes) => nodes.iter().any(Node::is_animated),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MorphFrame {
    pub t: f64,
    pub path: BezPath,
}

impl Node {
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            fill: None,
            stroke: None,
            opacity: 1.0.into(),
            position: [0.0.into(), 0.0.into()],
            marker: None,
            clip: None,
            lettering: Lettering::Both,
        }
    }

    pub fn path(path: BezPath) -> Self {
        Self::new(Shape::Path(path))
    }

    /// Separate straight lines, as one path.
    pub fn lines(lines: impl IntoIterator<Item = impl Into<Line>>) -> Self {
        let mut path = BezPath::new();
        for line in lines {
            let Line { p0, p1 } = line.into();
            path.move_to(p0);
            path.line_to(p1);
        }
        Self::path(path)
    }

    /// Round dots, as one path. A stroke's width is their diameter.
    pub fn dots(points: impl IntoIterator<Item = Point>) -> Self {
        Self::lines(points.into_iter().map(|point| (point, point)))
    }

    pub fn polygon(corners: impl IntoIterator<Item = Point>) -> Self {
        let verb = |(index, corner)| if index == 0 { PathEl::MoveTo(corner) } else { PathEl::LineTo(corner) };
        Self::path(corners.into_iter().enumerate().map(verb).chain([PathEl::ClosePath]).collect())
    }

    pub fn circle(radius: impl Into<Keyframes>) -> Self {
        Self::new(Shape::Circle(radius.into()))
    }

    pub fn line([x1, y1]: [Keyframes; 2], [x2, y2]: [Keyframes; 2]) -> Self {
        Self::new(Shape::Line(Box::new([x1, y1, x2, y2])))
    }

    pub fn fill(self, ink: Ink) -> Self {
        Self { fill: Some(ink), ..self }
    }

    pub fn stroke(self, ink: Ink, width: f64) -> Self {
        Self { stroke: Some(Stroke { ink, width, dashes: None }), ..self }
    }

    pub fn opacity(self, opacity: impl Into<Keyframes>) -> Self {
        Self { opacity: opacity.into(), ..self }
    }

    pub fn placed(self, at: Point) -> Self {
        self.moving([at.x.into(), at.y.into()])
    }

    pub fn moving(self, position: [Keyframes; 2]) -> Self {
        Self { position, ..self }
    }

    pub fn lettered(self, lettering: Lettering) -> Self {
        Self { lettering, ..self }
    }

    /// How it is written, if it is text.
    pub fn text(&self) -> Option<&Text> {
        match &self.shape {
            Shape::Text(look) | Shape::Counter(Counter { look, .. }) => Some(look),
            _ => None,
        }
    }

    pub fn uses(&self, ink: Ink) -> bool {
        self.fill == Some(ink) || self.stroke.is_some_and(|stroke| stroke.ink == ink)
    }

    /// Gives it the look that it has in the narrow lettering.
    #[cfg(feature = "raster")]
    pub(super) fn adapt_to(&mut self, narrow: &Narrow) {
        match &mut self.shape {
            Shape::Text(text) | Shape::Counter(Counter { look: text, .. }) => {
                if self.lettering == Lettering::Both {
                    text.size = narrow.text_size;
                }
                return;
            }
            Shape::Group(members) => members.iter_mut().for_each(|member| member.adapt_to(narrow)),
            _ => {}
        }
        if let Some(stroke) = &mut self.stroke {
            stroke.width = narrow.line_width(stroke.width).unwrap_or(stroke.width);
        }
    }

    pub fn is_animated(&self) -> bool {
        self.shape.is_animated() || self.opacity.is_animated() || self.moves()
    }

    pub fn moves(&self) -> bool {
        self.position.iter().any(Keyframes::is_animated)
    }

    /// Its opacity as a switch, if it is one. A marker has none, since programs read its own opacity.
    pub fn switch(&self) -> Option<Switch> {
        if self.marker.is_some() { None } else { self.opacity.as_switch() }
    }

    /// The node as it is at time `t`, unless it is invisible then.
    pub fn at(&self, t: f64) -> Option<Self> {
        let still = |keyframes: &Keyframes| Keyframes::from(keyframes.at(t));
        if self.opacity.at(t) <= 0.0 {
            return None;
        }
        let shape = match &self.shape {
            Shape::Trail { length, hidden, .. } if hidden.at(t) >= *length => return None,
            Shape::Trail { path, hidden, .. } if hidden.at(t) <= 0.0 => Shape::Path(path.clone()),
            Shape::Trail { path, length, hidden } => {
                Shape::Trail { path: path.clone(), length: *length, hidden: still(hidden) }
            }
            Shape::Morph(frames) => Shape::Path(morphed(frames, t)),
            Shape::Circle(radius) if radius.at(t) <= 0.0 => return None,
            Shape::Circle(radius) => Shape::Circle(still(radius)),
            Shape::Ellipse(radii) => Shape::Ellipse(Box::new(radii.each_ref().map(still))),
            Shape::Counter(counter) => Shape::Text(counter.at(t)),
            Shape::Picture(posed) => Shape::Picture(Box::new(Posed {
                art: posed.art.clone(),
                angle: still(&posed.angle),
                facing: still(&posed.facing),
                ..**posed
            })),
            Shape::Line(ends) => Shape::Line(Box::new(ends.each_ref().map(still))),
            Shape::Group(nodes) => Shape::Group(nodes.iter().filter_map(|node| node.at(t)).collect()),
            Shape::Path(_) | Shape::Rect(..) | Shape::Text(_) => self.shape.clone(),
        };
        Some(Self {
            shape,
            opacity: still(&self.opacity),
            position: self.position.each_ref().map(still),
            ..*self
        })
    }
}

/// A morph's path at time `t`. It holds its first frame before that begins, and its last afterwards.
pub(crate) fn morphed(frames: &[MorphFrame], t: f64) -> BezPath {
    let passed = frames.partition_point(|frame| frame.t <= t);
    let Some(before) = frames.get(passed.saturating_sub(1)) else { return BezPath::new() };
    let after = match frames.get(passed) {
        Some(after) if passed > 0 => after,
        _ => return before.path.clone(),
    };
    let mix = |from: Point, to: Point| from.lerp(to, (t - before.t) / (after.t - before.t));
    let verbs = before.path.iter().zip(after.path.iter()).map(|pair| match pair {
        (PathEl::MoveTo(from), PathEl::MoveTo(to)) => PathEl::MoveTo(mix(from, to)),
        (PathEl::LineTo(from), PathEl::LineTo(to)) => PathEl::LineTo(mix(from, to)),
        (PathEl::QuadTo(from1, from2), PathEl::QuadTo(to1, to2)) => {
            PathEl::QuadTo(mix(from1, to1), mix(from2, to2))
        }
        (PathEl::CurveTo(from1, from2, from3), PathEl::CurveTo(to1, to2, to3)) => {
            PathEl::CurveTo(mix(from1, to1), mix(from2, to2), mix(from3, to3))
        }
        (verb, _) => verb,
    });
    verbs.collect()
}
