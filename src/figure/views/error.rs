//! The error view: how wrong a prediction is, against how far ahead it looks.

use super::view::{Plays, View, ViewKind};
use crate::diagnostic::Error;
use crate::figure::context::Context;
use crate::figure::layers::names::LABELS;
use crate::figure::marks::{
    Axis, Chart, Curve, Depth, Fill, Label, LegendEntry, Mark, Pen, Place, Plots, Priority, Series, Shape,
    Swatch, Wording, legend_of,
};
use crate::figure::replay::Replay;
use crate::figure::summary::hit_count;
use crate::scenario::ERROR_VIEW;
use crate::solver::Role;
use crate::statistics::percentile;
use crate::words::Phrase;

/// The chart looks this many typical flights ahead, in this many steps.
const FLIGHTS_AHEAD: f64 = 1.5;
const STEPS: u32 = 48;
/// Its top is this many times the greatest error, which counts as at least this many hit radii.
const HEADROOM: f64 = 1.08;
const LEAST_RADII: f64 = 2.0;
/// With more variants than this, their bands would hide one another.
const MOST_BANDS: usize = 3;
/// The shares of their lines at which labels are best: toward the ends where the lines are furthest apart.
const RADIUS_LABEL_SHARE: f64 = 0.85;
const FLIGHT_LABEL_SHARE: f64 = 0.05;

pub(super) const VIEW: ViewKind = ViewKind { name: ERROR_VIEW, plays: Plays::Nothing, describe };

/// The errors of all of a variant's launches, at one time ahead.
struct Errors {
    ahead: f64,
    median: f64,
    /// The 95th percentile.
    high: f64,
}

fn describe(context: Context<'_>) -> Result<View, Error> {
    let words = context.words;
    let flight_time = typical_flight_time(context.replays);
    let radii: Vec<f64> = context.replays.iter().filter_map(Replay::median_radius).collect();
    let radius = radii.iter().copied().reduce(f64::min).unwrap_or(0.0);
    let errors: Vec<Vec<Errors>> = context.replays.iter().map(|replay| errors(replay, flight_time)).collect();
    let highest = errors.iter().flatten().map(|errors| errors.high).fold(LEAST_RADII * radius, f64::max);
    let x = Axis::new(0.0, FLIGHTS_AHEAD * flight_time).with_unit(words.say(Phrase::SecondUnit));
    let y = Axis::spanning([0.0, HEADROOM * highest], 0.0);

    let mut marks = Vec::new();
    marks.extend(hit_zone(context, &x, radius, radii.iter().any(|&other| other != radius)));
    marks.push(typical_flight(context, &y, flight_time));
    for (index, errors) in errors.iter().enumerate() {
        marks.extend(variant_lines(context, index, errors));
    }
    let key = |swatch, phrase| Mark::legend_only(LegendEntry::new(swatch, words.say(phrase)).essential());
    marks.push(key(Swatch::Line(Series::Muted), Phrase::Median));
    marks.push(key(Swatch::Dashes(Series::Muted), Phrase::HighPercentile));
    let marks = context.without_hidden(marks);

    let quantity = words.titled(&words.say(Phrase::PredictionError), &context.world().unit);
    let legend = legend_of(&marks).collect();
    let chart = Chart { has_labels_in_margins: true, ..Chart::new(x, y, marks) };
    Ok(View::new(Wording::new(quantity, words.say(Phrase::ErrorDetail)), Plots::Chart(chart), legend))
}

/// The median over all launches of all variants.
fn typical_flight_time(replays: &[Replay<'_>]) -> f64 {
    let mut times = Vec::new();
    for replay in replays {
        for launch in replay.launches() {
            times.push(launch.shots.first().map_or_else(|| replay.span(launch), |shot| shot.aim.flight_time));
        }
    }
    percentile(&mut times, 0.5).unwrap_or(1.0)
}

/// They end early at a time when no launch's error has a value.
fn errors(replay: &Replay<'_>, flight_time: f64) -> Vec<Errors> {
    let at_step = |step: u32| {
        let ahead = FLIGHTS_AHEAD * flight_time * f64::from(step) / f64::from(STEPS);
        let errors = replay.launches().iter().map(|launch| launch.prediction_error(ahead));
        let mut errors: Vec<f64> = errors.filter(|error| error.is_finite()).collect();
        Some(Errors { ahead, median: percentile(&mut errors, 0.5)?, high: percentile(&mut errors, 0.95)? })
    };
    (0..=STEPS).map_while(at_step).collect()
}

/// The errors that are small enough to hit. `radius` is the smallest of the variants' if they differ.
fn hit_zone(context: Context<'_>, x: &Axis, radius: f64, radii_differ: bool) -> [Mark; 2] {
    let left = Chart::point(x.start, radius);
    let zone = Shape::Rectangle { corners: [left, Chart::point(x.end, 0.0)], fill: Fill::Highlight };
    let phrase = if radii_differ { Phrase::SmallestRadiusLabel } else { Phrase::RadiusLabel };
    let text = context.words.fill(phrase, &[("length", &context.length(radius))]);
    let label = Label::new(
        Wording::plain(text).or(Wording::plain(context.words.say(Phrase::RadiusBriefly))),
        Series::Target,
        Place::Along(RADIUS_LABEL_SHARE),
        Priority::Detail,
    )
    .small();
    let limit =
        Mark::segment(left, Chart::point(x.end, radius), Pen::Hairline, Series::Target, Depth::Scenery);
    [Mark::new(zone, Series::Target, Depth::Scenery), limit.labelled(label.in_layer(LABELS))]
}

fn typical_flight(context: Context<'_>, y: &Axis, time: f64) -> Mark {
    let text = context.words.fill(Phrase::TypicalFlightLabel, &[("time", &context.words.seconds(time))]);
    let label = Label::detail(text, Series::Muted, Place::Along(FLIGHT_LABEL_SHARE)).small();
    Mark::segment(
        Chart::point(time, y.end),
        Chart::point(time, y.start),
        Pen::Hairline,
        Series::Muted,
        Depth::Scenery,
    )
    .labelled(label.in_layer(LABELS))
}

fn variant_lines(context: Context<'_>, index: usize, errors: &[Errors]) -> Vec<Mark> {
    let replay = &context.replays[index];
    let setup = replay.setup();
    let series = match setup.color {
        Some(_) => context.series_among(setup, Role::Optimal, None),
        None => Series::Variant(index),
    };
    let name = &context.name(replay).unwrap_or_else(|| context.words.term(&setup.predictor.name).into());
    let median = Curve::through(errors.iter().map(|errors| Chart::point(errors.ahead, errors.median)));
    let high = Curve::through(errors.iter().map(|errors| Chart::point(errors.ahead, errors.high)));
    let hits = replay.hits(setup.solver.roles[0]).to_string();
    let briefly = context
        .words
        .fill(Phrase::HitShare, &[("hits", &hits), ("count", &replay.launches().len().to_string())]);
    let counted = Wording::new(name, hit_count(context.words, replay, setup.solver.roles[0]));
    let label = Label::new(
        counted.clone().wide_only().or(Wording::new(name, briefly)).or(Wording::bold(name)),
        series,
        Place::End,
        Priority::Name,
    );
    let entry = LegendEntry::worded(Swatch::Line(series), counted).essential();
    let mut marks = vec![
        Mark::line(high.clone(), Pen::FineDashed, series, Depth::Guides),
        Mark::line(median.clone(), Pen::Bold, series, Depth::Trails)
            .labelled(label.in_layer(LABELS))
            .explained(entry),
    ];
    if context.replays.len() <= MOST_BANDS {
        marks.push(Mark::new(
            Shape::Between { first: median, second: high, fill: Fill::Spread },
            series,
            Depth::Scenery,
        ));
    }
    marks
}
