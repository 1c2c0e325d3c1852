//! Whether a close-up is needed, and how much of the world it shows.

use glam::DVec3;
use kurbo::{Point, Rect, Size, Vec2};

use super::plane::bounding_box;
use super::plot::{Edge, Plot};
use super::transform::{Projection, Transform};
use crate::figure::marks::Closeup;
use crate::figure::style::Style;

/// A close-up is worth its room if it is this many times as large as the whole scene.
const USEFUL_ZOOM: f64 = 2.2;
/// At a hit the prediction is close to the truth, so observations are left out sooner than zoom less than this.
const ZOOM_AT_A_HIT: f64 = 4.0;
/// Past this, a browser cannot time its markers to a pixel.
const MOST_ZOOM: f64 = 500.0;
/// A miss that would be fewer pixels long than this on the panels' shared scale keeps its own.
const LEAST_COMPARED_MISS: f64 = 12.0;
/// A miss of which less than this share lies in the page would look like a hit however large it were drawn.
const LEAST_SEEN_SHARE: f64 = 0.3;

/// A close-up's plot, and the point of the world in its middle.
pub(super) struct Window {
    pub plot: Plot,
    pub centre: DVec3,
}

impl Window {
    /// Whether both ends of a close-up's miss are well inside it.
    pub fn holds(&self, style: &Style, closeup: &Closeup) -> bool {
        let margin = style.marks.burst_radius;
        let inside = self.plot.area.inflate(-margin, -margin);
        [closeup.shot, closeup.target].iter().all(|&point| inside.contains(self.plot.transform.point(point)))
    }
}

/// The whole scene, as its close-ups need to know it.
#[derive(Clone, Copy)]
pub(super) struct Overview {
    pub projection: Projection,
    pub scale: f64,
    pub width: f64,
    /// The factor on the sizes below which a detail counts as small.
    pub strictness: f64,
    /// Whether a close-up may look from another direction.
    pub may_turn: bool,
    /// The least scale of any panel's close-up of a miss.
    pub shared_scale: Option<f64>,
}

/// Whether what it would show is too small to be seen in the whole scene, and would be larger in a window of `size`.
pub(super) fn is_needed(style: &Style, closeup: &Closeup, overview: Overview, size: Size) -> bool {
    let sizes = &style.panels.closeup;
    let Overview { projection, scale, width, strictness, .. } = overview;
    let is_belief_small = || {
        let believed = held(closeup, projection, closeup.surroundings.len().saturating_sub(1));
        believed.size().max_side() * scale < strictness * sizes.small_belief * width
    };
    let is_seen = miss(closeup, own_projection(closeup, overview))
        >= LEAST_SEEN_SHARE * closeup.shot.distance(closeup.target);
    let is_small = if closeup.is_miss && is_seen {
        miss(closeup, projection) * scale < strictness * sizes.small_miss
    } else {
        closeup.has_belief && is_belief_small()
    };
    closeup.is_demanded
        || (is_small && Focus::new(style, closeup, overview, size).scale >= USEFUL_ZOOM * scale)
}

/// Shapes are true in a close-up, whatever the stretch. In 3D it turns until the miss is true to its scale bar too.
fn own_projection(closeup: &Closeup, overview: Overview) -> Projection {
    let projection = overview.projection.unstretched();
    if overview.may_turn && closeup.is_miss {
        projection.facing(closeup.shot - closeup.target)
    } else {
        projection
    }
}

pub(super) fn window(style: &Style, closeup: &Closeup, overview: Overview, area: Rect) -> Window {
    let projection = own_projection(closeup, overview);
    let mut focus = Focus::new(style, closeup, overview, area.size());
    // A miss that would have to shrink to fit leaves the frame, which shows how it compares with those that do not.
    if focus.scale < overview.scale {
        focus = Focus { centre: projection.project(closeup.target), scale: USEFUL_ZOOM * overview.scale };
    }
    let Focus { centre, mut scale } = focus;
    // On a scale of its own, a smaller miss would look as large as that in the next panel.
    if let Some(shared) = overview.shared_scale
        && closeup.is_miss
        && miss(closeup, projection) * shared >= LEAST_COMPARED_MISS
    {
        scale = scale.min(shared);
    }
    let offset = centre - projection.project(closeup.target);
    let transform = Transform {
        projection,
        anchor: centre,
        anchor_on_page: area.center(),
        scale: Vec2::new(scale, scale),
    };
    Window {
        plot: Plot::of_world(transform, area, Edge::Window),
        centre: closeup.target + projection.right * offset.x + projection.up * offset.y,
    }
}

/// The projected point that a close-up looks at, and its pixels for each unit.
struct Focus {
    centre: Point,
    scale: f64,
}

impl Focus {
    /// Holds as much of the surroundings as leaves the miss plain to see.
    fn new(style: &Style, closeup: &Closeup, overview: Overview, size: Size) -> Self {
        let sizes = &style.panels.closeup;
        let projection = own_projection(closeup, overview);
        let room = Size::new(
            size.width * (1.0 - 2.0 * sizes.padding_share.x),
            size.height * (1.0 - 2.0 * sizes.padding_share.y),
        );
        let fitting = |held: Rect| (room.width / held.width()).min(room.height / held.height());
        let mut least = overview.scale * if closeup.is_miss { USEFUL_ZOOM } else { ZOOM_AT_A_HIT };
        let mut most = MOST_ZOOM * overview.scale;
        if closeup.is_miss {
            let filling = size.height / miss(closeup, projection);
            most = most.min(sizes.most_miss * filling);
            least = least.max(sizes.least_miss * filling).min(most);
        }
        let mut choices =
            (1..=closeup.surroundings.len()).rev().map(|lists| held(closeup, projection, lists));
        let held =
            choices.find(|&held| fitting(held) >= least).unwrap_or_else(|| held(closeup, projection, 0));
        Self { centre: held.center(), scale: fitting(held).min(most) }
    }
}

fn miss(closeup: &Closeup, projection: Projection) -> f64 {
    projection.project(closeup.shot).distance(projection.project(closeup.target))
}

/// The box around the shot, the target with its radius, and the first few `lists` of the surroundings.
fn held(closeup: &Closeup, projection: Projection, lists: usize) -> Rect {
    let target = projection.project(closeup.target);
    let disc = [target - (closeup.radius, closeup.radius), target + (closeup.radius, closeup.radius)];
    let others = closeup.surroundings[..lists].iter().flatten().chain([&closeup.shot]);
    let others = others.map(|&point| projection.project(point)).filter(|point: &Point| point.is_finite());
    bounding_box(others.chain(disc))
}
