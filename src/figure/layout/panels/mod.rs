//! How each arrangement of plots is sized, and drawn in a panel.

mod arrangement;
mod chart;
mod steps;
mod strips;
mod world;

use super::look::Look;
use crate::figure::marks::Plots;
pub(super) use arrangement::Arrangement;

pub(super) fn arrange<'a>(look: Look<'a>, plots: &'a Plots) -> Box<dyn Arrangement + 'a> {
    match plots {
        Plots::World { space, panels } => Box::new(world::World::new(look, space, panels)),
        Plots::Chart(chart) => Box::new(chart::LoneChart { look, chart }),
        Plots::Strips(panels) => Box::new(strips::Strips { look, panels }),
        Plots::Steps { space, panels } => Box::new(steps::NarratedSteps::new(look, space, panels)),
    }
}
