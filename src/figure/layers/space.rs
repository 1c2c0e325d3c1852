//! The space in which the layers' marks are seen.

use super::input::LayerInput;
use crate::figure::marks::{Viewpoint, WorldSpace};
use crate::scenario::{SIDE_VIEW, TOP_VIEW};

/// The camera keeps this many shots apart from each other and from the target.
const PRINCIPAL_SHOTS: usize = 3;

pub(crate) fn space(first: &LayerInput<'_>) -> WorldSpace {
    let options = first.context.options;
    let launch = &first.launches[0];
    let shots = first.shots.iter().take(launch.shots.len().min(PRINCIPAL_SHOTS));
    // The ranges are for the side and top views that the author asked for, and `y_range` is the side's if there are both.
    let has_side = options.views.contains(&SIDE_VIEW);
    let is_ranged = match first.viewpoint {
        Viewpoint::Side => has_side,
        Viewpoint::Top => options.views.contains(&TOP_VIEW),
        Viewpoint::ThreeD(_) => false,
    };
    let takes_y_range = is_ranged && (first.viewpoint.is_side() || !has_side);
    WorldSpace {
        viewpoint: first.viewpoint,
        axes: first.setup.world.axes,
        unit: first.setup.world.unit.clone(),
        origin: launch.origin,
        forward: first.forward,
        principal_curves: first
            .target
            .iter()
            .cloned()
            .chain(shots.map(|played| first.intended_curve(played)))
            .collect(),
        x_range: if is_ranged { options.x_range } else { None },
        y_range: if takes_y_range { options.y_range } else { None },
        stretch: if first.viewpoint.is_top() { None } else { options.stretch },
        is_weightless: first.is_weightless(),
        is_flipped: options.flip,
    }
}
