//! How each arrangement of plots is sized, and drawn in a panel.

mod arrangement;
mod chart;
mod scatters;
mod steps;
mod strips;
mod world;

use super::context::LayoutContext;
use crate::figure::marks::Plots;
pub(super) use arrangement::Arrangement;

pub(super) fn arrange<'a>(context: LayoutContext<'a>, plots: &'a Plots) -> Box<dyn Arrangement + 'a> {
    match plots {
        Plots::World { space, panels } => Box::new(world::WorldPanels::new(context, space, panels)),
        Plots::Scatters { world, scatters } => {
            let world = world.as_ref().map(|(space, panels)| world::WorldPanels::new(context, space, panels));
            Box::new(scatters::Scatters::new(context, world, scatters))
        }
        Plots::Chart(chart) => Box::new(chart::LoneChart { context, chart }),
        Plots::Strips(panels) => Box::new(strips::Strips { context, panels }),
        Plots::Narrated { space, panels } => Box::new(steps::NarratedSteps::new(context, space, panels)),
    }
}
