//! A view's marks, with the space that they are in.

use glam::DVec3;

use super::curve::Curve;
use super::mark::Mark;
use super::shape::{Grip, Shape};
use super::timing::Timed;
use super::wording::Phrasing;
use crate::geometry::Interval;
use crate::ground::Ground;
use crate::motion::Axes;
use crate::scenario::{Camera, Stretch};

/// An axis spans at least this share of its values' size, so that its ticks can be told apart.
const LEAST_SPAN: f64 = 1e-6;

/// The arrangements that the layout knows. A list has one item for each variant.
pub(crate) enum Plots {
    /// The world, on one scale in every panel.
    World { space: WorldSpace, panels: Vec<WorldPanel> },
    /// One chart for all variants.
    Chart(Chart),
    /// For each variant, one or more charts that share their x axis, one above another.
    Strips(Vec<Vec<Chart>>),
    /// The world beside a chart, under any narration.
    Narrated { space: WorldSpace, panels: Vec<NarratedPanel> },
    /// A scatter for each variant, with any panel of the world beside it.
    Scatters { world: Option<(WorldSpace, Vec<WorldPanel>)>, scatters: Vec<Scatter> },
}

/// How the world is looked at. How much of it is seen follows from the marks.
pub(crate) struct WorldSpace {
    pub viewpoint: Viewpoint,
    pub axes: Axes,
    pub unit: String,
    /// The side view counts distance from `origin` along the level direction `forward`, and the 3D
    /// view tries to have that direction point right.
    pub origin: DVec3,
    pub forward: DVec3,
    /// The curves that the 3D view tries to keep apart. It also avoids seeing the first one end on.
    pub principal_curves: Vec<Curve>,
    /// What the author chose to show across the page, in place of what the marks need.
    pub x_range: Option<Interval>,
    /// The same, up the page.
    pub y_range: Option<Interval>,
    /// What the author asked of heights, in a view that shows them.
    pub stretch: Option<Stretch>,
    /// Whether there is no gravity and no ground, so that nothing stands on anything.
    pub is_weightless: bool,
    /// Whether a view from above is mirrored, top to bottom.
    pub is_flipped: bool,
}

impl WorldSpace {
    /// Whether the bottom of the page is down.
    pub fn is_upright(&self) -> bool {
        self.viewpoint.is_side() && !self.is_weightless
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Viewpoint {
    Side,
    Top,
    ThreeD(Camera),
}

pub(crate) struct WorldPanel {
    /// Where this panel's action starts. The side view cuts blocks by the plane through it.
    pub origin: DVec3,
    pub marks: Vec<Mark>,
}

pub(crate) struct NarratedPanel {
    /// What is said, each from its time until the next.
    pub narration: Vec<Timed<String>>,
    pub world: WorldPanel,
    pub chart: Chart,
}

/// A chart of lengths around a centre, which has one scale on both axes, and a bar for it in place of numbers.
pub(crate) struct Scatter {
    pub chart: Chart,
    pub unit: String,
    /// The lines under it.
    pub summary: Vec<Phrasing>,
}

pub(crate) struct Chart {
    /// Stands above it.
    pub title: Option<Phrasing>,
    pub x: Axis,
    pub y: Axis,
    /// The value of y at which a stronger line runs across.
    pub baseline: f64,
    /// Whether its labels may go in the margins that hold the axes' numbers.
    pub has_labels_in_margins: bool,
    /// Whether marks run past its axes, and are cut off there.
    pub is_clipped: bool,
    pub marks: Vec<Mark>,
}

#[derive(Clone)]
pub(crate) struct Axis {
    /// The value at the left or the bottom, which may be the greater.
    pub start: f64,
    pub end: f64,
    /// Follows the last number along the bottom, and every number up the side.
    pub unit: String,
    pub ticks: Ticks,
    /// If there are any, they are written at 0, 1, 2 and so on, in place of numbers.
    pub names: Vec<String>,
}

#[derive(Clone, Copy)]
pub(crate) enum Ticks {
    /// At a round step that suits the size.
    Fitted,
    Every(f64),
    None,
}

impl Plots {
    pub fn is_for_each_variant(&self) -> bool {
        !matches!(self, Self::Chart(_))
    }

    pub fn marks(&self) -> Vec<&Mark> {
        match self {
            Self::World { panels, .. } => panels.iter().flat_map(|panel| &panel.marks).collect(),
            Self::Scatters { world, scatters } => {
                let of_world = world.iter().flat_map(|(_, panels)| panels).flat_map(|panel| &panel.marks);
                of_world.chain(scatters.iter().flat_map(|scatter| &scatter.chart.marks)).collect()
            }
            Self::Chart(chart) => chart.marks.iter().collect(),
            Self::Strips(panels) => panels.iter().flatten().flat_map(|chart| &chart.marks).collect(),
            Self::Narrated { panels, .. } => {
                panels.iter().flat_map(|panel| panel.world.marks.iter().chain(&panel.chart.marks)).collect()
            }
        }
    }
}

impl Viewpoint {
    pub fn is_side(self) -> bool {
        matches!(self, Self::Side)
    }

    pub fn is_top(self) -> bool {
        matches!(self, Self::Top)
    }

    pub fn is_3d(self) -> bool {
        matches!(self, Self::ThreeD(_))
    }
}

impl WorldPanel {
    pub fn grips(&self) -> impl Iterator<Item = &Grip> {
        self.marks
            .iter()
            .filter_map(|mark| if let Shape::Grip(grip) = &mark.shape { Some(grip) } else { None })
    }

    /// Its ground at each of the moments that it is given for, in order.
    pub fn grounds(&self) -> impl Iterator<Item = &Ground> {
        let grounds = self
            .marks
            .iter()
            .filter_map(|mark| if let Shape::Ground(grounds) = &mark.shape { Some(grounds) } else { None });
        grounds.flatten().map(|ground| &ground.value)
    }

    /// The least and the greatest height of its ground over a stretch of x, if it has one.
    pub fn ground_over(&self, stretch: Interval) -> Option<Interval> {
        Interval::holding(self.grounds().flat_map(|ground| ground.over(stretch)).map(|corner| corner.height))
    }
}

impl Scatter {
    /// Its height over its width.
    pub fn aspect(&self) -> f64 {
        let Chart { x, y, .. } = &self.chart;
        (y.end - y.start) / (x.end - x.start)
    }
}

impl Chart {
    /// A chart with no title, and its baseline at 0.
    pub fn new(x: Axis, y: Axis, marks: Vec<Mark>) -> Self {
        Self { title: None, x, y, baseline: 0.0, has_labels_in_margins: false, is_clipped: false, marks }
    }

    pub fn titled(self, title: impl Into<Phrasing>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// The place of a pair of values, for a mark.
    pub fn point(x: f64, y: f64) -> DVec3 {
        DVec3::new(x, y, 0.0)
    }
}

impl Axis {
    pub fn new(start: f64, end: f64) -> Self {
        Self { start, end, unit: String::new(), ticks: Ticks::Fitted, names: Vec::new() }
    }

    /// From the least to the greatest of `values`, with a share of that to spare at each end.
    pub fn spanning(values: impl IntoIterator<Item = f64>, spare: f64) -> Self {
        let Interval { low, high } = Interval::holding(values).unwrap_or(Interval { low: 0.0, high: 0.0 });
        let size = high.abs().max(low.abs());
        let least_span = if size == 0.0 { 1.0 } else { LEAST_SPAN * size };
        let margin = (spare * (high - low)).max((least_span - (high - low)) / 2.0);
        Self::new(low - margin, high + margin)
    }

    pub fn with_unit(self, unit: String) -> Self {
        Self { unit, ..self }
    }

    pub fn with_ticks(self, ticks: Ticks) -> Self {
        Self { ticks, ..self }
    }

    /// How far along it a value is, from 0 at its start to 1 at its end.
    pub fn share(&self, value: f64) -> f64 {
        (value - self.start) / (self.end - self.start)
    }
}
