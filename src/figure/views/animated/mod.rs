//! The world in an animated sweep: a panel for each variant, in which whole paths move with the swept value.

mod shots;
mod stage;
mod surroundings;
mod target;

use super::film::Film;
use super::notes::Notes;
use super::view::View;
use crate::diagnostic::Error;
use crate::figure::context::Context;
use crate::figure::layers::names::LABELS;
use crate::figure::layers::{LayerInput, forward, space, unchanging_marks};
use crate::figure::marks::{
    Depth, Mark, Phrasing, Plots, Series, Shape, Viewpoint, Wording, WorldPanel, legend_of,
};
use crate::figure::replay::Replay;
use crate::figure::summary::{barren_entry, best_entry, edge_entry, shared_launch, variant_name};
use crate::figure::sweep::{Study, VariantStudy};
use stage::{Stage, strands};

/// So many of the sweep's own points stay as faint paths, which show the whole sweep in a still.
const MOST_GHOSTS: usize = 11;

#[inline(never)]
pub(super) fn view(
    context: Context<'_>,
    study: &Study<'_>,
    viewpoint: Viewpoint,
    heading: Wording,
) -> Result<View, Error> {
    let samples: Vec<Vec<&Replay<'_>>> = study.variants.iter().map(sampled_runs).collect();
    let forward = forward(context, samples.iter().flatten().flat_map(|run| run.played()));
    let notes = Notes::new(context, Replay::played);
    let mut world = None;
    let mut panels = Vec::new();
    let mut legend = Vec::new();
    let mut warnings = Vec::new();
    for (variant, runs) in study.variants.iter().zip(samples) {
        let Some(whole_film) = Film::new(study, variant) else { continue };
        let film = whole_film.thinned();
        let inputs =
            runs.into_iter().map(|run| LayerInput::new(context, run, run.played(), viewpoint, forward));
        let inputs = inputs.collect::<Result<Vec<_>, _>>()?;
        let strands = strands(context, variant, &film);
        let has_moving_target = target::moves(&film);
        let stage = Stage {
            context,
            study,
            variant,
            film,
            whole_film,
            inputs: &inputs,
            viewpoint,
            strands,
            has_moving_target,
        };
        let mut marks = surroundings::marks(&stage);
        marks.extend(unchanging_marks(&inputs, &mut warnings));
        marks.extend(target::marks(&stage));
        marks.extend(shots::marks(&stage));
        marks.extend(notes.mark(panels.len()));
        let riders = shots::riders(&stage).into_iter().chain(target::rider(&stage)).collect();
        marks.push(Mark::new(Shape::Riders(riders), Series::Foreground, Depth::Front).in_layer(LABELS));
        let marks = context.without_hidden(marks);
        legend.extend(legend_of(&marks));
        legend.extend(variant.edges.iter().map(|edge| edge_entry(context, variant, edge)));
        legend.extend(variant.lines.iter().filter_map(|line| best_entry(context, study, variant, line)));
        legend.extend(barren_entry(context, variant));
        // The camera is chosen for the middle of the sweep.
        world.get_or_insert_with(|| space(&inputs[inputs.len() / 2]));
        panels.push(WorldPanel { origin: inputs[0].launches[0].origin, marks });
    }
    let space = world.ok_or_else(|| Error::new("there is no sweep to animate"))?;
    let captions = study.variants.iter().map(|variant| caption(context, variant)).collect();
    Ok(View {
        captions: Some(captions),
        warnings,
        ..View::new(heading, Plots::World { space, panels }, legend)
    })
}

/// Runs at even steps through the sweep, with both ends.
fn sampled_runs<'a>(variant: &VariantStudy<'a>) -> Vec<&'a Replay<'a>> {
    let last = variant.runs.len() - 1;
    let steps = last.min(MOST_GHOSTS - 1);
    (0..=steps).map(|step| &variant.runs[step * last / steps.max(1)]).collect()
}

fn caption(context: Context<'_>, variant: &VariantStudy<'_>) -> Option<Phrasing> {
    let wording =
        Wording::new(variant_name(variant), shared_launch(context.words, variant.runs).unwrap_or_default());
    (wording != Wording::default()).then(|| wording.into())
}
