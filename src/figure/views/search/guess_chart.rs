//! `exact` and `stepping`: the chart of the shot's time against the guess. The two agree on the diagonal.

use super::guesses::{ArcSearch, Guesses};
use super::working::{SearchInput, title};
use crate::figure::context::series_of;
use crate::figure::marks::{
    Axis, Chart, Curve, Depth, Fill, Glyph, Label, Mark, Pen, Place, Priority, Series, Shape, Timed, Timing,
    Wording,
};
use crate::solver::Step;
use crate::words::Phrase;

/// The chart's top is this many times the longest time on it.
const HEADROOM: f64 = 1.08;
/// The shares of the diagonal at which its label may be best.
const DIAGONAL_LABEL_SHARES: [f64; 6] = [0.15, 0.3, 0.45, 0.6, 0.75, 0.9];

pub(super) fn chart(input: SearchInput<'_>, guesses: &Guesses) -> Chart {
    let words = input.context.words;
    let steps = guesses.arcs.iter().flat_map(|arc| arc.curve.iter().chain(&arc.answers));
    let longest =
        steps.filter_map(|step| step.aim).map(|aim| aim.flight_time).fold(guesses.horizon, f64::max);
    let x = Axis::new(0.0, guesses.horizon).with_unit(words.say(Phrase::SecondUnit));
    let y = Axis::new(0.0, HEADROOM * longest);

    // The guess runs along the axis and the diagonal. A line between them would cross every label on its way.
    let following = |glyph, slope: f64| {
        let frames = guesses
            .frames
            .iter()
            .map(|guess| Timed::new(guess.t, Chart::point(guess.value, slope * guess.value)));
        let marker = Shape::Marker { along: Curve::of_frames(frames.collect()), glyph, name: None };
        Mark::new(marker, Series::Foreground, Depth::Details).timed(Timing::during(0.0, guesses.end))
    };
    let mut marks = vec![following(Glyph::Caret, 0.0), following(Glyph::LargeDot, 1.0)];
    for arc in &guesses.arcs {
        marks.extend(arc_in_chart(input, guesses, arc));
    }
    for stretch in guesses.arcs[0].curve.split(|step| step.aim.is_some()) {
        if let [first, .., last] = stretch {
            let corners = [Chart::point(first.guess, y.end), Chart::point(last.guess, y.start)];
            let wording =
                Wording::plain(words.say(Phrase::OutOfRange)).or(Wording::plain(words.say(Phrase::TooFar)));
            let label = Label::new(wording, Series::Muted, Place::Inside, Priority::Detail).small();
            let shading = Shape::Rectangle { corners, fill: Fill::Excluded };
            marks.push(Mark::new(shading, Series::Scenery, Depth::Grid).labelled(label));
        }
    }
    let diagonal = Curve::through([Chart::point(0.0, 0.0), Chart::point(guesses.horizon, guesses.horizon)]);
    let place = Place::Along(clearest_share(guesses));
    let label = Label::detail(words.say(Phrase::DiagonalLabel), Series::Muted, place).small();
    marks.push(Mark::line(diagonal, Pen::HairlineDashed, Series::Muted, Depth::Scenery).labelled(label));
    Chart::new(x, y, marks).titled(title(words.say(Phrase::GuessChart), words.say(Phrase::GuessChartBriefly)))
}

/// Where the diagonal is furthest from the curves, so that its label is not taken for theirs.
fn clearest_share(guesses: &Guesses) -> f64 {
    let clearance = |share: f64| {
        let guess = share * guesses.horizon;
        let steps = guesses.arcs.iter().filter_map(|arc| arc.curve.iter().find(|step| step.guess >= guess));
        steps.filter_map(|step| Some((step.aim?.flight_time - guess).abs())).fold(f64::INFINITY, f64::min)
    };
    DIAGONAL_LABEL_SHARES
        .into_iter()
        .max_by(|&a, &b| clearance(a).total_cmp(&clearance(b)))
        .unwrap_or_default()
}

/// One arc's curve, the marker that follows the guess along it, and its answers.
fn arc_in_chart(input: SearchInput<'_>, guesses: &Guesses, arc: &ArcSearch) -> Vec<Mark> {
    let series = series_of(arc.role);
    let point = |step: &Step| Some(Chart::point(step.guess, step.aim?.flight_time));
    let mut marks = Vec::new();
    for stretch in arc.curve.split(|step| step.aim.is_none()).filter(|stretch| stretch.len() > 1) {
        marks.push(Mark::line(
            Curve::through(stretch.iter().filter_map(point)),
            Pen::Medium,
            series,
            Depth::Guides,
        ));
    }
    let frames = arc.at_frames.iter().filter_map(|frame| Some(Timed::new(frame.t, point(&frame.value)?)));
    let marker =
        Shape::Marker { along: Curve::of_frames(frames.collect()), glyph: Glyph::SmallShot, name: None };
    marks.push(Mark::new(marker, series, Depth::Shots).timed(guesses.while_in_range(arc)));
    for answer in arc.answers.iter().filter_map(point) {
        let timing = Timing::since(guesses.reached(answer.x));
        let text = input.context.words.seconds(answer.x);
        let label =
            Label::new(Wording::bold(text), series, Place::Around, Priority::Measure).timed(timing.clone());
        marks.push(Mark::glyph(Glyph::Answer, answer, series, Depth::Target).timed(timing).labelled(label));
    }
    marks
}
