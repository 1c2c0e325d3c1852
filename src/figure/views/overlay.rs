//! The panels of several runs as one, in which what they have in common is drawn once.

use super::view::View;
use crate::figure::context::Context;
use crate::figure::layers::names::LEGEND;
use crate::figure::marks::{
    LegendEntry, Mark, Plots, Series, Shape, Swatch, Wording, WorldPanel, WorldSpace,
};
use crate::figure::summary::{lack_entries, shared_launch};

/// There is a panel for each of the context's runs, and `legend` has the entries of them all.
pub(super) fn view(
    context: Context<'_>,
    heading: Wording,
    space: WorldSpace,
    panels: Vec<WorldPanel>,
    mut legend: Vec<LegendEntry>,
) -> View {
    let mut panel = WorldPanel { origin: space.origin, marks: Vec::new() };
    for mark in panels.into_iter().flat_map(|panel| panel.marks) {
        add(&mut panel.marks, mark);
    }
    // A run with no shot has no path to be named on.
    if !context.hides(LEGEND) {
        for replay in context.replays {
            for entry in lack_entries(context.words, replay) {
                let wording = context.of_variant(replay, entry.wording);
                legend.push(LegendEntry { swatch: Swatch::None, wording, ..entry });
            }
        }
    }
    let caption = shared_launch(context.words, context.replays).map(|launch| Wording::plain(launch).into());
    let plots = Plots::World { space, panels: vec![panel] };
    View { captions: Some(vec![caption]), ..View::new(heading, plots, legend) }
}

fn add(marks: &mut Vec<Mark>, mark: Mark) {
    let is_barrel = matches!(mark.shape, Shape::Pointer { .. });
    let is_of_one_run = matches!(mark.series, Series::Run(_)) && !is_barrel;
    let is_twin = |known: &&mut Mark| (is_barrel || known.series == mark.series) && known.is_like(&mark);
    match if is_of_one_run { None } else { marks.iter_mut().find(is_twin) } {
        Some(barrel) if is_barrel => barrel.series = Series::Foreground,
        Some(_) => {}
        None => marks.push(mark),
    }
}
