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
    let own = context.keys[0].places.iter().zip(&line.values).map(|(&place, &value)| Sample { place, value });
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
    let point = |sample: &Sample| Some(Chart::point(sample.place, sample.value?));
    let samples = samples(context, line);
    let stretches = samples.split(|sample| sample.value.is_none());
    let mut stretches: Vec<Vec<DVec3>> =
        stretches.map(|stretch| stretch.iter().filter_map(point).collect()).collect();
    // The name goes by the last.
    stretches.order_by_key(Vec::len);
    let mut dots: Vec<DVec3> =
        stretches.iter().filter(|stretch| stretch.len() == 1).flatten().copied().collect();
    if line.curve.is_none() && samples.len() <= MOST_DOTS {
        dots = stretches.concat();
    }
    let curves = stretches.into_iter().filter(|stretch| !stretch.is_empty()).map(Curve::through).collect();
    let mut mark = Mark::new(Shape::Lines { curves, pen: Pen::Bold }, series, Depth::Guides);
    let name = line_name(context, variant, line);
    // Beside the world, the shots there name their colours.
    if study.variants.len() > 1 || (!name.is_empty() && !context.options.shows_world()) {
        let label = Label::new(Wording::bold(&name), series, Place::Along(name_share), Priority::Name);
        let entry = LegendEntry::worded(Swatch::Line(series), Wording::bold(name)).essential();
        mark = mark.labelled(label.in_layer(LABELS)).explained(entry);
    }
    let mut marks = vec![mark];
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
