//! The side, top and 3D views: the scenario played in space, as the marks of every layer. They differ
//! only in their viewpoint, and all use one scale on every axis, so angles are true.

use super::notes::Notes;
use super::view::{Plays, View, ViewKind};
use super::{animated, overlay};
use crate::diagnostic::Error;
use crate::figure::context::Context;
use crate::figure::layers::{LAYERS, LayerInput, forward, space};
use crate::figure::marks::{LegendEntry, Plots, Viewpoint, Wording, WorldPanel, WorldSpace, legend_of};
use crate::figure::replay::{LaunchPicker, Replay};
use crate::scenario::{SIDE_VIEW, THREE_D_VIEW, TOP_VIEW};
use crate::words::Phrase;

pub(super) const SIDE: ViewKind = ViewKind {
    name: SIDE_VIEW,
    plays: Plays::PlayedLaunches,
    describe: |context| describe(context, Viewpoint::Side, Phrase::SideHeading),
};

pub(super) const TOP: ViewKind = ViewKind {
    name: TOP_VIEW,
    plays: Plays::PlayedLaunches,
    describe: |context| describe(context, Viewpoint::Top, Phrase::TopHeading),
};

pub(super) const THREE_D: ViewKind = ViewKind {
    name: THREE_D_VIEW,
    plays: Plays::PlayedLaunches,
    describe: |context| describe(context, Viewpoint::ThreeD(context.options.camera), Phrase::ThreeDHeading),
};

fn describe(context: Context<'_>, viewpoint: Viewpoint, heading: Phrase) -> Result<View, Error> {
    let heading = Wording::bold(context.words.say(heading));
    if let Some(study) = context.animation() {
        return animated::view(context, study, viewpoint, heading);
    }
    let inputs = inputs(context, viewpoint, Replay::played)?;
    let Layered { space, mut panels, legend } = layered(&inputs);
    let notes = Notes::new(context, Replay::played);
    if context.is_overlay() {
        // They come last, so that they know all that is drawn.
        if let Some(last) = panels.last_mut() {
            last.marks.extend(notes.joint_mark(context));
        }
        return Ok(overlay::view(context, heading, space, panels, legend));
    }
    for (run, panel) in panels.iter_mut().enumerate() {
        panel.marks.extend(notes.mark(run));
    }
    Ok(View::new(heading, Plots::World { space, panels }, legend))
}

/// What the layers are given for each variant, of which `launches` picks those to play.
pub(super) fn inputs<'a>(
    context: Context<'a>,
    viewpoint: Viewpoint,
    launches: LaunchPicker<'a>,
) -> Result<Vec<LayerInput<'a>>, Error> {
    let forward = forward(context, context.replays.iter().flat_map(launches));
    context
        .replays
        .iter()
        .map(|replay| LayerInput::new(context, replay, launches(replay), viewpoint, forward))
        .collect()
}

/// The marks of every layer that is shown.
pub(super) struct Layered {
    pub space: WorldSpace,
    pub panels: Vec<WorldPanel>,
    pub legend: Vec<LegendEntry>,
}

/// There is a panel for each input, and at least one.
pub(super) fn layered(inputs: &[LayerInput<'_>]) -> Layered {
    let empty = |input: &LayerInput<'_>| WorldPanel { origin: input.launches[0].origin, marks: Vec::new() };
    let mut panels: Vec<WorldPanel> = inputs.iter().map(empty).collect();
    let mut legend = Vec::new();
    // Going layer by layer keeps the legend in one order, whichever variants have which marks.
    for layer in LAYERS {
        for (input, panel) in inputs.iter().zip(&mut panels) {
            let marks = layer.shown_marks(input);
            legend.extend(legend_of(&marks));
            panel.marks.extend(marks);
        }
    }
    Layered { space: space(&inputs[0]), panels, legend }
}
