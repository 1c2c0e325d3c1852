//! The geometry of a mark.

use std::mem::discriminant;

use glam::DVec3;

use super::curve::{Curve, PathPart};
use super::label::Label;
use super::legend::LegendEntry;
use super::look::{Fill, Glyph, Pen, Series};
use super::note::Annotation;
use super::reel::Reel;
use super::timing::{Timed, Timing};
use super::wording::{Readings, Wording};
use crate::geometry::{Block, Interval};
use crate::ground::Ground;
use crate::scenario::Handle;
use crate::solver::{Aim, Weapon};

/// In a chart, a point's x and y are the values on its axes.
pub(crate) enum Shape {
    /// Is not drawn.
    Invisible(Curve),

    // Points.
    Glyph {
        at: DVec3,
        glyph: Glyph,
    },
    /// Where a shot or the target was. It is left out if that is under its marker, which `ends` at another point.
    Ghost {
        at: DVec3,
        ends: DVec3,
        glyph: Glyph,
    },
    /// One glyph at each of many points.
    Glyphs {
        at: Vec<DVec3>,
        glyph: Glyph,
    },
    /// Is not drawn. It tells a player where each launch is marked.
    Picks(Vec<Pick>),
    /// Nor is this, which tells a live figure where it can be dragged.
    Grip(Grip),
    /// A glyph that moves along a curve, which is played or has frames. `name` is the SVG's `data-marker`.
    Marker {
        along: Curve,
        glyph: Glyph,
        name: Option<&'static str>,
    },
    /// A glyph at the start of a curve. It is left out if the curve is too short to be seen.
    Start {
        of: Curve,
        glyph: Glyph,
    },
    /// Only its mark's picture, which stands on this point or, from above, lies around it.
    Prop(DVec3),
    /// A ring that spreads from a point between two of the figure's times.
    Burst {
        at: DVec3,
        from: f64,
        until: f64,
    },
    /// Measured positions, as small dots.
    Samples(Vec<DVec3>),
    /// Dots along a path. They are left out if they would run together.
    Dots(Vec<DVec3>),
    /// A spot on the floor under a played curve, and the line down to it. With `only_if_raised`, it is left
    /// out if the curve ends on the floor.
    Shadow {
        of: Curve,
        only_if_raised: bool,
    },

    // Lines.
    /// Lines that stand still. A played curve is left out if it is too short to be seen.
    Lines {
        curves: Vec<Curve>,
        pen: Pen,
    },
    /// A played curve that draws itself.
    Trail {
        curve: Curve,
        pen: Pen,
    },
    /// A line that changes steadily from each of these to the next.
    Morph {
        paths: Reel<PathPart>,
        pen: Pen,
        /// Whether it is dropped onto the 3D view's floor.
        is_on_floor: bool,
    },
    /// An upright line across a chart, which moves steadily from each of these values of x to the next.
    Cursor(Vec<Timed<f64>>),

    // Measures, whose size on the page is the layout's choice.
    /// An arrow with two heads, which runs between two markers and stops short of each.
    Gap {
        from: DVec3,
        to: DVec3,
    },
    /// The same beside its two points, with a line out to each. Of several, each `tier` is further out.
    Dimension {
        from: DVec3,
        to: DVec3,
        tier: usize,
        /// A point on the side where it must stand, if the layout may not choose.
        toward: Option<DVec3>,
    },
    /// Arrows that share one scale.
    Vectors(Vec<Vector>),
    Angle(Angle),
    /// A stub that moves along a played curve, and turns from each of these to the next.
    Pointer {
        along: Curve,
        directions: Vec<Timed<Pointing>>,
    },

    // Regions.
    /// A disc that moves along a played curve. It is left out if a marker would cover it.
    Disc {
        along: Curve,
        radius: f64,
        /// The radius jumps to each of these or, if it `is_gradual`, changes steadily from one to the next.
        changes: Vec<Timed<f64>>,
        is_gradual: bool,
        fill: Fill,
    },
    /// The area between two curves that run the same way.
    Between {
        first: Curve,
        second: Curve,
        fill: Fill,
    },
    /// The area within `half_height` above and below a curve.
    Ribbon {
        curve: Curve,
        half_height: f64,
        fill: Fill,
    },
    Rectangle {
        corners: [DVec3; 2],
        fill: Fill,
    },
    /// Many rectangles of one shade, each by two opposite corners.
    Cells {
        corners: Vec<[DVec3; 2]>,
        fill: Fill,
    },
    /// A bar of a chart, from y = 0 up to `top`.
    Bar {
        top: DVec3,
    },
    Envelope(Envelope),
    Wavefront(Wavefront),

    // Scenery, which is framed only as far as it is near the other marks.
    /// It changes steadily from each of these to the next. There is at least one.
    Ground(Vec<Timed<Ground>>),
    /// Likewise.
    Block(Vec<Timed<Block>>),

    /// Labels that follow what moves. They are placed together, so that they keep clear of each other throughout.
    Riders(Vec<Rider>),
    /// The author's callouts and dimensions, likewise. They choose their places before any label does.
    Notes(Vec<Annotation>),

    /// Has the panel's other marks drawn again, larger.
    Closeup(Closeup),
}

impl Shape {
    /// Whether another is the same, if it is of a kind that several runs can have in common.
    pub fn is_like(&self, other: &Self) -> bool {
        discriminant(self) == discriminant(other)
            && self.defining_points().is_some_and(|own| other.defining_points() == Some(own))
    }

    fn defining_points(&self) -> Option<Vec<DVec3>> {
        let of_curve = |curve: &Curve, more: f64| [curve.outline(), &[DVec3::splat(more)]].concat();
        Some(match self {
            Self::Invisible(curve)
            | Self::Marker { along: curve, .. }
            | Self::Start { of: curve, .. }
            | Self::Shadow { of: curve, .. }
            | Self::Trail { curve, .. } => curve.outline().to_vec(),
            Self::Lines { curves, .. } => {
                curves.iter().flat_map(|curve| of_curve(curve, f64::from(curve.is_on_floor))).collect()
            }
            Self::Disc { along, radius, .. } => of_curve(along, *radius),
            Self::Pointer { along, directions } => along
                .outline()
                .iter()
                .copied()
                .chain(directions.iter().map(|pointing| pointing.value.direction))
                .collect(),
            Self::Glyph { at, .. } | Self::Ghost { at, .. } | Self::Prop(at) => vec![*at],
            Self::Grip(Grip { handle, at, .. }) => vec![*at, DVec3::splat(f64::from(handle.kind as u8))],
            Self::Samples(points) | Self::Dots(points) => points.clone(),
            Self::Envelope(envelope) => [&envelope.landmarks[..], &[envelope.centre]].concat(),
            Self::Ground(grounds) => {
                let corners = grounds.iter().flat_map(|ground| ground.value.corners());
                corners.map(|corner| DVec3::new(corner.x, corner.height, 0.0)).collect()
            }
            Self::Block(places) => {
                places.iter().flat_map(|place| [place.value.min, place.value.max]).collect()
            }
            _ => return None,
        })
    }
}

#[derive(Clone)]
pub(crate) struct Grip {
    pub handle: Handle,
    /// Where the thing is when the clock starts. A velocity's arrow starts there.
    pub at: DVec3,
    /// What it cannot be dragged below.
    pub ground: Option<Ground>,
    /// The scenario's time then.
    pub start: f64,
    /// The seconds that a launch concerns, which give a velocity's arrow its scale.
    pub span: f64,
}

pub(crate) struct Pick {
    /// The index of a launch.
    pub launch: usize,
    pub at: DVec3,
}

/// Where a shot comes closest to the target. The layout shows it only if that is too small to be seen.
pub(crate) struct Closeup {
    pub shot: DVec3,
    pub target: DVec3,
    pub radius: f64,
    pub is_miss: bool,
    /// Whether a prediction or observations are drawn, which are worth a close look even at a hit.
    pub has_belief: bool,
    /// More points to hold if there is room. Each list matters more than the next, and the last only fills spare room.
    pub surroundings: Vec<Vec<DVec3>>,
    /// Whether the author asked for it, however large it is.
    pub is_demanded: bool,
}

/// A label that follows a path as that changes.
pub(crate) struct Rider {
    /// There is at least one.
    pub paths: Reel<PathPart>,
    /// Whether it names the point where the path starts, and not the path.
    pub is_at_start: bool,
    /// Whether a picture stands there, which it must get past.
    pub is_by_picture: bool,
    pub wording: Wording,
    /// Follows the wording.
    pub number: Option<Readings>,
    /// Stands for it in the legend if it has no room.
    pub entry: LegendEntry,
    pub series: Series,
    pub timing: Timing,
}

pub(crate) struct Vector {
    pub from: DVec3,
    /// Its tail is at the head of this vector from there.
    pub after: DVec3,
    pub vector: DVec3,
    pub label: Option<Label>,
}

/// A barrel.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pointing {
    /// A unit vector.
    pub direction: DVec3,
    /// In the world. However short that is, the barrel is drawn long enough to be seen.
    pub length: f64,
}

impl Pointing {
    pub fn of(aim: &Aim, weapon: &Weapon) -> Self {
        Self { direction: aim.departure.direction, length: weapon.flight.barrel }
    }
}

/// An arc about `vertex`, from the unit vector `zero` toward the one that is a `quarter` of a turn on.
pub(crate) struct Angle {
    pub vertex: DVec3,
    pub zero: DVec3,
    pub quarter: DVec3,
    pub radians: f64,
    pub size: AngleSize,
    pub pen: Pen,
}

#[derive(Clone, Copy)]
pub(crate) enum AngleSize {
    /// The arc with this index, counted outward, of several about one vertex. It is drawn with its arms.
    Nested(usize),
    /// Reaches about as far as this point, which ends an arm that another mark draws.
    Reaching(DVec3),
}

/// A region of a plane that is known only by asking how far it goes along rays from its centre. It may have
/// no end, so the layout asks no further than the frame.
pub(crate) struct Envelope {
    pub centre: DVec3,
    /// The first ray's direction. The last one points this way too, or in 3D the opposite way.
    pub zero: DVec3,
    /// The direction a quarter of a turn on.
    pub quarter: DVec3,
    /// It hides the region, and rays end at its lowest height.
    pub ground: Option<Ground>,
    /// For the part of the region that is not allowed, if there is any to speak of.
    pub dead_zone_label: Option<Label>,
    /// Points of its edge that the frame should hold.
    pub landmarks: Vec<DVec3>,
    /// Makes the cutter for one drawing of it.
    pub cutter: Box<dyn Fn() -> Box<Cutter> + Send + Sync>,
}

/// Tells what a ray finds, until all the rays together have taken too much work.
type Cutter = dyn Fn(Ray) -> Option<Cut>;

/// The region along one ray.
pub(crate) struct Cut {
    /// The distance of its end from the centre. `None` if that is past the ray's limit.
    pub edge: Option<f64>,
    /// The stretches that are a dead zone, the nearest first, in shares of the way to that end or that limit.
    pub dead: Vec<Interval>,
}

#[derive(Clone, Copy)]
pub(crate) struct Ray {
    /// A unit vector.
    pub direction: DVec3,
    pub limit: f64,
}

/// A sphere that grows steadily from the first of its `radii` to the second, while its centre moves steadily.
pub(crate) struct Wavefront {
    pub from: Timed<DVec3>,
    pub to: Timed<DVec3>,
    pub radii: [f64; 2],
}
