//! The search view: the solver's own work on the first launch, step by step, and then its shots.
//!
//! Each method has a [`Working`] that asks the solver for its steps. None of them solves anything.

mod guess_chart;
mod guess_marks;
mod guesses;
mod heading;
mod iterate;
mod working;

use super::notes::Notes;
use super::view::{Plays, View, ViewKind};
use super::world::{self, Layered};
use crate::diagnostic::Error;
use crate::figure::clock::Clock;
use crate::figure::context::Context;
use crate::figure::marks::{Chart, Mark, NarratedPanel, Plots, Shape, Viewpoint, Wording, legend_of};
use crate::figure::replay::Replay;
use crate::scenario::SEARCH_VIEW;
use crate::solver::Method;
use crate::words::Phrase;
use working::{SearchInput, Working};

pub(super) const VIEW: ViewKind = ViewKind { name: SEARCH_VIEW, plays: Plays::FirstLaunch, describe };

fn describe(context: Context<'_>) -> Result<View, Error> {
    let workings: Vec<Working> =
        context.replays.iter().map(|replay| working(SearchInput::new(context, replay))).collect();

    // The shots are fired once every variant has had its say.
    let delay =
        workings.iter().filter_map(|working| working.narration.last()).map(|last| last.t).fold(0.0, f64::max);
    let spans = context.replays.iter().map(|replay| replay.end(replay.first_played()) - replay.start);
    let clock = Clock { delay, span: spans.fold(0.0, f64::max), ..context.clock };
    let inputs = world::inputs(Context { clock, ..context }, viewpoint(context), Replay::first_played)?;
    let Layered { space, panels: worlds, mut legend } = world::layered(&inputs);

    let notes = Notes::new(Context { clock, ..context }, Replay::first_played);
    let mut warnings = Vec::new();
    let mut panels = Vec::new();
    for ((mut world, working), input) in worlds.into_iter().zip(workings).zip(&inputs) {
        for mark in &mut world.marks {
            // A marker's name promises the scenario's own time, which this view does not keep.
            if let Shape::Marker { name, .. } = &mut mark.shape {
                *name = None;
            }
        }
        let mut marks = context.without_hidden(working.marks);
        for barrel in marks.iter_mut().filter(|mark| matches!(mark.shape, Shape::Pointer { .. })) {
            barrel.picture = input.weapon_picture();
        }
        let chart = Chart { marks: context.without_hidden(working.chart.marks), ..working.chart };
        legend.extend(legend_of(&marks).chain(legend_of(&chart.marks)));
        warnings.extend(working.warning);
        // A wall that only a trial comes near is no part of the answer.
        world.marks.extend(marks.into_iter().map(Mark::incidental));
        world.marks.extend(notes.mark(panels.len()));
        panels.push(NarratedPanel { narration: working.narration, world, chart });
    }
    let view = View::new(
        Wording::bold(context.words.say(Phrase::SearchHeading)),
        Plots::Narrated { space, panels },
        legend,
    );
    Ok(View { delay, warnings, ..view })
}

#[inline(never)]
fn working(input: SearchInput<'_>) -> Working {
    match input.setup.solver.method {
        // The check refuses this view of a given aim.
        Method::Exact | Method::Stepping { .. } | Method::Given => guess_marks::working(input),
        Method::Iterate { .. } => iterate::working(input),
        Method::Heading => heading::working(input),
    }
}

/// From above, where a method is about lead and the target crosses; otherwise where arcs show.
fn viewpoint(context: Context<'_>) -> Viewpoint {
    let first = &context.replays[0];
    let axes = context.world().axes;
    let velocity = first.played()[0].prediction.path().state(0.0).velocity;
    let is_about_lead = matches!(first.setup().solver.method, Method::Iterate { .. } | Method::Heading);
    let crosses = axes.level(velocity).length() > axes.height(velocity).abs();
    if axes.is_plane() {
        Viewpoint::Side
    } else if first.setup().is_level() || (is_about_lead && crosses) {
        Viewpoint::Top
    } else {
        Viewpoint::ThreeD(context.options.camera)
    }
}
