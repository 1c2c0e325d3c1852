//! Whether a close-up is needed, and how much of the world it shows.

use glam::DVec3;
use kurbo::{Point, Rect, Size, Vec2};

use super::plot::{Edge, Plot};
use super::trace::bounding_box;
use super::transform::{Projection, Transform};
use crate::figure::marks::Closeup;
use crate::figure::style::Style;

/// A close-up is at least the first of these times as large as the whole scene if it can be, and never more than
/// the second, past which a browser cannot time its markers to a pixel.
const LEAST_ZOOM: f64 = 2.5;
const MOST_ZOOM: f64 = 500.0;
/// A miss of which less than this share lies in the page would look like a hit however large it were drawn.
const LEAST_SEEN_SHARE: f64 = 0.3;

/// A close-up's plot, and the point of the world in its middle.
pub(super) struct Window {
    pub plot: Plot,
    pub centre: DVec3,
}

/// The whole scene, as its close-ups need to know it.
#[derive(Clone, Copy)]
pub(super) struct Overview {
    pub projection: Projection,
    pub scale: f64,
    pub width: f64,
}

/// Whether what it would show is too small to be seen in the whole scene.
pub(super) fn is_needed(style: &Style, closeup: &Closeup, overview: Overview) -> bool {
    let sizes = &style.panels.closeup;
    let Overview { projection, scale, width } = overview;
    if closeup.is_demanded {
        return true;
    }
    let story = held(closeup, projection, closeup.surroundings.len()).size().max_side();
    if closeup.has_belief && story * scale < sizes.small_story * width {
        return true;
    }
    let is_seen =
        miss(closeup, projection.unstretched()) >= LEAST_SEEN_SHARE * closeup.shot.distance(closeup.target);
    closeup.is_miss && is_seen && miss(closeup, projection) * scale < sizes.small_miss * width
}

/// Shows as much of the surroundings as leaves the miss plain to see. Its shapes are true, whatever the stretch.
pub(super) fn window(style: &Style, closeup: &Closeup, overview: Overview, area: Rect) -> Window {
    let sizes = &style.panels.closeup;
    let projection = overview.projection.unstretched();
    let room = Size::new(
        area.width() * (1.0 - 2.0 * sizes.padding_share.x),
        area.height() * (1.0 - 2.0 * sizes.padding_share.y),
    );
    let fitting = |held: Rect| (room.width / held.width()).min(room.height / held.height());
    let mut least = LEAST_ZOOM * overview.scale;
    let mut most = MOST_ZOOM * overview.scale;
    if closeup.is_miss {
        let filling = area.height() / miss(closeup, projection);
        most = most.min(sizes.most_miss * filling);
        least = least.max(sizes.least_miss * filling).min(most);
    }
    let mut choices = (1..=closeup.surroundings.len()).rev().map(|lists| held(closeup, projection, lists));
    let held = choices.find(|&held| fitting(held) >= least).unwrap_or_else(|| held(closeup, projection, 0));
    let scale = fitting(held).min(most);

    let offset = held.center() - projection.project(closeup.target);
    let transform = Transform {
        projection,
        anchor: held.center(),
        anchor_on_page: area.center(),
        scale: Vec2::new(scale, scale),
    };
    Window {
        plot: Plot::of_world(transform, area, Edge::Window),
        centre: closeup.target + projection.right * offset.x + projection.up * offset.y,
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
