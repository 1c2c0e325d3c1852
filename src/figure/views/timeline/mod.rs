//! The timeline view: the true position against time, with each launch's prediction as a whisker.

mod marked;
mod outcomes;
mod strips;

use super::graph::graph;
use super::thinning::thinning_entry;
use super::view::{Plays, View, ViewKind};
use crate::diagnostic::Error;
use crate::figure::context::Context;
use crate::figure::layers::entries;
use crate::figure::layers::names::{CLOCK, PREDICTION, RADIUS};
use crate::figure::marks::{
    Axis, Chart, Curve, Depth, Fill, LegendEntry, Mark, PathPart, Pen, Plots, Series, Shape, Swatch, Timed,
    Timing, Wording, legend_of,
};
use crate::figure::replay::Replay;
use crate::figure::summary::{hit_count_entry, launch_name};
use crate::motion::Axes;
use crate::scenario::{LaunchChoice, TIMELINE_VIEW};
use crate::simulate::{Launch, Outcome};
use crate::words::Phrase;
use marked::{MarkedRun, Timeline, lookahead};
use outcomes::outcomes;
use strips::{Strip, strips};

/// Among more launches than this, whiskers would hide the truth, so only misses have one, and only so many of those.
const MOST_WHISKERS: usize = 60;
const MOST_IN_A_CROWD: usize = 12;

pub(super) const VIEW: ViewKind = ViewKind { name: TIMELINE_VIEW, plays: Plays::EveryLaunch, describe };

fn describe(context: Context<'_>) -> Result<View, Error> {
    let words = context.words;
    let timeline = Timeline::new(context)?;
    let strips = strips(&timeline);
    let charts = |run| strips.iter().map(|strip| chart(&timeline, run, strip)).collect();
    let panels: Vec<Vec<Chart>> = timeline.runs.iter().map(charts).collect();
    let mut legend: Vec<_> = panels.iter().flatten().flat_map(|chart| legend_of(&chart.marks)).collect();
    // An overlay of the world counts its volleys itself.
    let is_counted = context.is_overlay() && context.options.shows_world();
    let needs_count = |replay: &&Replay<'_>| !is_counted && replay.plays_all() && replay.played().len() > 1;
    for replay in context.replays.iter().filter(needs_count) {
        let count = hit_count_entry(context, replay, replay.setup().solver.roles[0]);
        let wording = match context.name(replay) {
            Some(_) => count.wording.clone(),
            None => Wording::bold(&count.wording.detail),
        };
        legend.push(LegendEntry { swatch: Swatch::None, wording, ..count });
    }
    legend.extend(thinning_entry(words, timeline.stride));
    let mut heading = Wording::bold(words.say(Phrase::TimelineHeading));
    if !context.replays.iter().all(|replay| replay.setup().is_given()) {
        heading.detail = words.say(Phrase::TimelineDetail);
    }
    Ok(View::new(heading, Plots::Strips(panels), legend))
}

#[inline(never)]
fn chart(timeline: &Timeline<'_>, run: &MarkedRun<'_>, strip: &Strip) -> Chart {
    let words = timeline.context.words;
    let replay = run.replay;
    let start = timeline.busy.low;
    let truth = Curve::of_graph(PathPart {
        motion: graph(replay.truth().starting(start), start, strip.axis),
        duration: timeline.busy.length(),
        sampler: timeline.context.variant_sampler(),
    });
    let radius = run.launches.first().copied().unwrap_or(&replay.launches()[0]).radius;
    let hit_zone = Shape::Ribbon { curve: truth.clone(), half_height: radius, fill: Fill::HitZone };
    let entry = |swatch, phrase| LegendEntry::new(swatch, words.say(phrase));
    let mut marks = Vec::new();
    // An aim that is not the solver's rests on no prediction that lobshot knows of.
    if !replay.setup().is_given() {
        marks.extend(whiskers(timeline, run, strip.axis).map(|whiskers| {
            Mark::new(whiskers, Series::Prediction, Depth::Scenery)
                .in_layer(PREDICTION)
                .explained(entries::prediction(words).essential())
        }));
    }
    marks.extend([
        Mark::line(truth, Pen::Medium, Series::Target, Depth::Guides)
            .explained(entry(Swatch::Line(Series::Target), Phrase::TruePath).essential()),
        Mark::new(hit_zone, Series::Target, Depth::Scenery)
            .in_layer(RADIUS)
            .explained(entry(Swatch::Fill(Fill::HitZone, Series::Target), Phrase::HitRadius)),
    ]);
    marks.extend(cursor(timeline, replay));
    marks.extend(outcomes(timeline, run, strip.axis));
    marks.extend(played_stretch(timeline, replay, &strip.range));
    let chart =
        Chart::new(timeline.time.clone(), strip.range.clone(), timeline.context.without_hidden(marks));
    let axis = words.titled(Axes::NAMES[strip.axis], &timeline.context.world().unit);
    Chart {
        baseline: strip.range.start,
        is_clipped: timeline.context.options.time_range.is_some(),
        ..chart.titled(Wording::plain(words.fill(Phrase::AxisOverTime, &[("axis", &axis)])))
    }
}

fn whiskers(timeline: &Timeline<'_>, run: &MarkedRun<'_>, axis: usize) -> Option<Shape> {
    let whisker = |launch: &&Launch| {
        let motion = graph(launch.prediction.clone(), launch.time, axis);
        Curve::of_graph(PathPart { motion, duration: lookahead(launch), sampler: timeline.whisker_sampler })
    };
    let mut launches = run.launches.clone();
    launches.retain(|launch| !launch.shots.is_empty());
    let mut stride = 1;
    if launches.len() > MOST_WHISKERS {
        launches.retain(|launch| launch.shots[0].outcome != Outcome::Hit);
        stride = launches.len().div_ceil(MOST_IN_A_CROWD).max(1);
    }
    let thinned = launches.iter().step_by(stride);
    (!launches.is_empty()).then(|| Shape::Lines { curves: thinned.map(whisker).collect(), pen: Pen::Whisker })
}

/// Shading over the launch that the other views play, unless they play all.
fn played_stretch(timeline: &Timeline<'_>, replay: &Replay<'_>, range: &Axis) -> Option<Mark> {
    if replay.plays_all() {
        return None;
    }
    let played = timeline.shown_part(replay.start, replay.end(replay.played()))?;
    let corners = [Chart::point(played.low, range.end), Chart::point(played.high, range.start)];
    let swatch = Swatch::Fill(Fill::Highlight, Series::Scenery);
    let shading =
        Mark::new(Shape::Rectangle { corners, fill: Fill::Highlight }, Series::Scenery, Depth::Grid);
    let words = timeline.context.words;
    // With no other view to show that launch, the shading must explain itself, and on a phone too.
    let is_alone = timeline.context.options.views.len() == 1;
    // Variants may play different launches, which their captions give.
    let name = match timeline.runs.len() {
        1 if is_alone && timeline.context.options.launch == LaunchChoice::Worst => words.say(Phrase::Worst),
        1 => launch_name(words, replay.played()[0].index),
        _ => words.say(Phrase::PlayedLaunch),
    };
    Some(shading.explained(LegendEntry { is_essential: is_alone, ..LegendEntry::new(swatch, name) }))
}

/// It is seen only while the clock is within the range that is shown.
fn cursor(timeline: &Timeline<'_>, replay: &Replay<'_>) -> Option<Mark> {
    let clock = timeline.context.clock;
    let end = replay.start + clock.span;
    let shown = timeline.shown_part(replay.start, end)?;
    let [from, to] = [shown.low, shown.high].map(|t| Timed::new(clock.at(t - replay.start), t));
    let leaves = timeline.context.options.time_range.is_some_and(|range| range.high < end);
    let timing = Timing::during(from.t, if leaves { to.t } else { f64::INFINITY });
    Some(
        Mark::new(Shape::Cursor(vec![from, to]), Series::Scenery, Depth::Details)
            .timed(timing)
            .in_layer(CLOCK),
    )
}
