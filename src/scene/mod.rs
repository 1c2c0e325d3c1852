//! Shapes and their tracks over time. Every output format is made from one [`Scene`], so they
//! cannot disagree. Nothing here knows any ballistics.

mod fit;
mod keyframes;
mod palette;

use kurbo::{BezPath, PathEl, Point, Rect};

pub(crate) use fit::{fit_path, smooth_path};
pub(crate) use keyframes::{Keyframe, Keyframes};
pub(crate) use palette::{Ink, Palette};

/// Lengths are pixels, with y down. Times are seconds from the start of the loop.
#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub width: f64,
    pub height: f64,
    /// Of one loop, in whole milliseconds. Its last instant is the poster frame.
    pub duration: f64,
    pub repeat: bool,
    pub title: String,
    pub description: String,
    pub palette: Palette,
    /// For readers who prefer dark, if the figure follows their preference.
    pub dark_palette: Option<Palette>,
    /// In drawing order, the background first.
    pub nodes: Vec<Node>,
}

impl Scene {
    /// A still of time `t`, without what is invisible then. Past the end, a loop starts again.
    pub fn at(&self, t: f64) -> Self {
        let t = if self.repeat && t > self.duration { t % self.duration } else { t.min(self.duration) };
        self.with_nodes(self.nodes.iter().filter_map(|node| node.at(t)).collect())
    }

    /// The same page with other things on it.
    pub fn with_nodes(&self, nodes: Vec<Node>) -> Self {
        Self { title: self.title.clone(), description: self.description.clone(), nodes, ..*self }
    }
}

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
    /// In the page's coordinates; only for nodes that are not in a group.
    pub clip: Option<Rect>,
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
    Morph(Vec<(f64, BezPath)>),
    /// By its radius.
    Circle(Keyframes),
    /// x₁, y₁, x₂, y₂.
    Line(Box<[Keyframes; 4]>),
    /// With the radius of its corners.
    Rect(Rect, f64),
    Text(Text),
    Group(Vec<Node>),
}

/// One line, with its baseline at the node's position. A stroke goes behind the letters.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Text {
    /// Comes first, in bold. If there is plain text too, this is in [`Ink::Text`].
    pub strong: String,
    pub plain: String,
    pub size: f64,
    pub anchor: Anchor,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

impl Node {
    pub fn new(shape: Shape) -> Self {
        let position = [0.0.into(), 0.0.into()];
        Self { shape, fill: None, stroke: None, opacity: 1.0.into(), position, marker: None, clip: None }
    }

    pub fn path(path: BezPath) -> Self {
        Self::new(Shape::Path(path))
    }

    /// Separate straight lines, as one path.
    pub fn lines(lines: impl IntoIterator<Item = (Point, Point)>) -> Self {
        Self::path(
            lines.into_iter().flat_map(|(from, to)| [PathEl::MoveTo(from), PathEl::LineTo(to)]).collect(),
        )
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

    pub fn dashed(self, ink: Ink, width: f64, dashes: [f64; 2]) -> Self {
        Self { stroke: Some(Stroke { ink, width, dashes: Some(dashes) }), ..self }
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

    pub fn is_animated(&self) -> bool {
        let shape = match &self.shape {
            Shape::Path(_) | Shape::Rect(..) | Shape::Text(_) => false,
            Shape::Trail { hidden: track, .. } | Shape::Circle(track) => track.is_animated(),
            Shape::Morph(frames) => frames.len() > 1,
            Shape::Line(ends) => ends.iter().any(Keyframes::is_animated),
            Shape::Group(nodes) => nodes.iter().any(Self::is_animated),
        };
        shape || self.opacity.is_animated() || self.position.iter().any(Keyframes::is_animated)
    }

    /// The node as it is at time `t`, unless it is invisible then.
    pub fn at(&self, t: f64) -> Option<Self> {
        let still = |track: &Keyframes| Keyframes::from(track.at(t));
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

pub(crate) fn morphed(frames: &[(f64, BezPath)], t: f64) -> BezPath {
    let passed = frames.partition_point(|(time, _)| *time <= t);
    let Some((from, before)) = frames.get(passed.saturating_sub(1)) else { return BezPath::new() };
    let Some((to, after)) = frames.get(passed).filter(|_| passed > 0) else { return before.clone() };
    let mix = |a: Point, b: Point| a.lerp(b, (t - from) / (to - from));
    let verbs = before.iter().zip(after.iter()).map(|pair| match pair {
        (PathEl::MoveTo(a), PathEl::MoveTo(b)) => PathEl::MoveTo(mix(a, b)),
        (PathEl::CurveTo(a, b, c), PathEl::CurveTo(d, e, f)) => {
            PathEl::CurveTo(mix(a, d), mix(b, e), mix(c, f))
        }
        (verb, _) => verb,
    });
    verbs.collect()
}
