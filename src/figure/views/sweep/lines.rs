//! A result against one swept value: a line for each variant and role.

use glam::DVec3;

use super::notes;
use crate::figure::context::Context;
use crate::figure::layers::names::{CLOCK, LABELS};
use crate::figure::marks::{
    Axis, Chart, Curve, Depth, Fill, Glyph, Label, LegendEntry, Mark, Pen, Place, Plots, Priority, Series,
    Shape, Swatch, Ticks, Wording, legend_of,
};
use crate::figure::round::round_up;
use crate::figure::summary::{line_name, plotted};
use crate::figure::sweep::{Line, Sample, Study, VariantStudy};
use crate::figure::views::film::Film;
use crate::figure::views::view::View;
use crate::geometry::Interval;
use crate::order::Order;
use crate::words::Phrase;

/// The share of the values' range that is spare above and below them, which holds a label at a peak.
const SPARE: f64 = 0.14;
/// Values are read off the grid, which has up to this many steps.
const MOST_GRID_STEPS: f64 = 6.5;
/// An axis of named values runs on this far past the first and the last.
const PAST_A_NAME: f64 = 0.4;
/// More points than this run together, and are left to their line.
const MOST_DOTS: usize = 50;
/// The shares of their lines at which names are best, in turn, so that they do not gather.
const NAME_SHARES: [f64; 3] = [0.75, 0.45, 0.2];

#[inline(never)]
pub(super) fn view(context: Context<'_>, study: &Study<'_>) -> View {
    let key = &context.keys[0];
    let margin = if key.is_to_scale { 0.0 } else { PAST_A_NAME };
    let x = key.axis(key.places.iter().flat_map(|place| [place - margin, place + margin]));
    let y = y_axis(context, study);
    let mut marks = without_shots(context, study, &x, &y);
    for (rank, variant) in study.variants.iter().enumerate() {
        for line in &variant.lines {
            let series =
                context.series_among(variant.setup(), line.role, (study.variants.len() > 1).then_some(rank));
            marks.extend(drawn(context, study, variant, line, series, NAME_SHARES[rank % NAME_SHARES.len()]));
            marks.extend(follower(context, study, variant, line, series));
            marks.extend(notes::best(context, study, variant, line));
        }
        // Among several launches, an edge is only that of the one that is played.
        if variant.lines.iter().any(|line| line.curve.is_some()) {
            marks.extend(variant.edges.iter().filter_map(|edge| notes::edge(context, study, variant, edge)));
        }
    }
    if let Some(schedule) = &study.schedule {
        let places = schedule.played(&study.variants[0].frames).map(|frame| frame.place).to_frames();
        marks.push(Mark::new(Shape::Cursor(places), Series::Scenery, Depth::Details).in_layer(CLOCK));
    }
    let marks = context.without_hidden(marks);
    let legend = legend_of(&marks).collect();
    let chart = Chart { baseline: y.start, ..Chart::new(x, y, marks) };
    View::new(plotted(context, study), Plots::Chart(chart), legend)
}

fn samples(context: Context<'_>, line: &Line) -> Vec<Sample> {
    let points = context.keys[0].places.iter().zip(&line.values).zip(&line.are_blocked);
    let own = points.map(|((&place, &value), &is_blocked)| Sample { place, value, is_blocked });
    line.curve.clone().unwrap_or_else(|| own.collect())
}

fn y_axis(context: Context<'_>, study: &Study<'_>) -> Axis {
    let lines = study.variants.iter().flat_map(|variant| &variant.lines);
    let values = lines.flat_map(|line| samples(context, line)).filter_map(|sample| sample.value);
    let zero = study.quantity.counts_from_zero().then_some(0.0);
    let mut axis =
        Axis::spanning(values.chain(zero).chain(study.quantity.is_hit_rate().then_some(100.0)), SPARE);
    axis.start = zero.unwrap_or(axis.start);
    axis.ticks = Ticks::Every(round_up((axis.end - axis.start) / MOST_GRID_STEPS));
    let unit = study.quantity.unit(context.words, &context.world().unit);
    if context.words.is_sign(&unit) { axis.with_unit(unit) } else { axis }
}

/// The line, dots where it is only known at its points, and its name.
fn drawn(
    context: Context<'_>,
    study: &Study<'_>,
    variant: &VariantStudy<'_>,
    line: &Line,
    series: Series,
    name_share: f64,
) -> Vec<Mark> {
    let samples = samples(context, line);
    let mut whole = stretches(&samples, &|_| true);
    let solid = stretches(&samples, &|index| !samples[index].is_blocked);
    let mut dots: Vec<DVec3> = whole.iter().filter(|stretch| stretch.len() == 1).flatten().copied().collect();
    if line.curve.is_none() && samples.len() <= MOST_DOTS {
        dots = whole.concat();
    }
    let mut marks = vec![lines(solid, Pen::Bold, series)];
    let name = line_name(context, variant, line);
    // Beside the world, the shots there name their colours.
    if study.variants.len() > 1 || (!name.is_empty() && !context.options.shows_world()) {
        let label = Label::new(Wording::bold(&name), series, Place::Along(name_share), Priority::Name);
        let entry = LegendEntry::worded(Swatch::Line(series), Wording::bold(name)).essential();
        let longest = Curve::through(whole.pop().unwrap_or_default());
        marks.push(Mark::invisible(longest).labelled(label.in_layer(LABELS)).explained(entry));
    }
    marks.extend(blocked(context, &samples, series));
    if context.is_overlay() {
        for ((run, &place), value) in variant.runs.iter().zip(&context.keys[0].places).zip(&line.values) {
            let dot = |value| {
                Mark::glyph(
                    Glyph::Shot,
                    Chart::point(place, value),
                    context.series(run, line.role),
                    Depth::Shots,
                )
            };
            marks.extend(value.map(dot));
        }
    } else {
        marks.push(Mark::new(Shape::Glyphs { at: dots, glyph: Glyph::LargeDot }, series, Depth::Guides));
    }
    marks
}

/// Dashes where the shot is blocked, which reach to the samples on each side.
fn blocked(context: Context<'_>, samples: &[Sample], series: Series) -> Option<Mark> {
    let is_near_one = |index: usize| {
        samples[index.saturating_sub(1)..samples.len().min(index + 2)].iter().any(|sample| sample.is_blocked)
    };
    let stretches = stretches(samples, &is_near_one);
    if stretches.is_empty() {
        return None;
    }
    let word = context.words.say(Phrase::BlockedLabel);
    let label = Label::detail(word.clone(), series, Place::Along(0.5)).in_layer(LABELS);
    let entry = LegendEntry::new(Swatch::Dashes(Series::Muted), word).essential();
    Some(lines(stretches, Pen::FineDashed, series).labelled(label).explained(entry))
}

/// The runs of samples that have a value and whose index `is_wanted`. The longest is last, since a label goes by that.
fn stretches(samples: &[Sample], is_wanted: &dyn Fn(usize) -> bool) -> Vec<Vec<DVec3>> {
    let mut stretches = vec![Vec::new()];
    for (index, sample) in samples.iter().enumerate() {
        match (sample.value, stretches.last_mut()) {
            (Some(value), Some(stretch)) if is_wanted(index) => {
                stretch.push(Chart::point(sample.place, value))
            }
            _ => stretches.push(Vec::new()),
        }
    }
    stretches.retain(|stretch| !stretch.is_empty());
    stretches.order_by_key(Vec::len);
    stretches
}

fn lines(stretches: Vec<Vec<DVec3>>, pen: Pen, series: Series) -> Mark {
    let curves = stretches.into_iter().map(Curve::through).collect();
    Mark::new(Shape::Lines { curves, pen }, series, Depth::Guides)
}

/// The marker that follows an animation along a line. The median of many launches is not the played one's.
fn follower(
    context: Context<'_>,
    study: &Study<'_>,
    variant: &VariantStudy<'_>,
    line: &Line,
    series: Series,
) -> Option<Mark> {
    if context.replays.iter().any(|replay| replay.launches().len() != 1) {
        return None;
    }
    let film = Film::new(study, variant)?.thinned();
    let track = film.track_frames(&|frame| {
        Some(Chart::point(frame.place, study.quantity.of(&frame.pose.shot(line.role)?.result)?))
    })?;
    Some(track.marker(Glyph::Shot, series, Depth::Shots))
}

/// Shading over the values at which no variant has a shot.
fn without_shots(context: Context<'_>, study: &Study<'_>, x: &Axis, y: &Axis) -> Vec<Mark> {
    let mut covered: Vec<Interval> = Vec::new();
    for line in study.variants.iter().flat_map(|variant| &variant.lines) {
        let mut samples = samples(context, line);
        samples.order_by_number(|sample| sample.place);
        let boundary = |index: usize| match index {
            0 => x.start,
            _ if index == samples.len() => x.end,
            _ => samples[index - 1].place.midpoint(samples[index].place),
        };
        let having = (0..samples.len()).filter(|&index| samples[index].value.is_some());
        covered.extend(having.map(|index| Interval { low: boundary(index), high: boundary(index + 1) }));
    }
    covered.order_by_number(|interval| interval.low);
    let mut marks = Vec::new();
    let mut reached = x.start;
    for Interval { low, high } in covered.into_iter().chain([Interval { low: x.end, high: x.end }]) {
        if low > reached {
            let corners = [Chart::point(reached, y.end), Chart::point(low, y.start)];
            let wording = Wording::plain(context.words.say(Phrase::NoShotLabel));
            let entry = LegendEntry::worded(Swatch::Fill(Fill::Excluded, Series::Scenery), wording.clone());
            let label =
                Label::new(wording, Series::Muted, Place::Within, Priority::Detail).small().in_layer(LABELS);
            marks.push(
                Mark::new(Shape::Rectangle { corners, fill: Fill::Excluded }, Series::Scenery, Depth::Grid)
                    .labelled(label)
                    .explained(entry),
            );
        }
        reached = reached.max(high);
    }
    marks
}
