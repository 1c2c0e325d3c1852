//! `iterate`: each round aims where the target will be when the last round's shot would arrive.

use glam::DVec3;

use super::working::{SearchInput, Working, title};
use crate::figure::context::series_of;
use crate::figure::marks::{
    Axis, Chart, Curve, Depth, Glyph, Label, LegendEntry, Mark, Pen, Place, Priority, Series, Shape, Swatch,
    Ticks, Timed, Timing, Wording,
};
use crate::solver::{Aim, Step};
use crate::words::Phrase;

/// The figure's seconds for one round, and the share of them after which its result is shown.
const ROUND: f64 = 2.4;
const RESULT_SHARE: f64 = 0.3;
/// Of a longer run, the first few rounds are shown and then the last.
const MOST_ROUNDS: usize = 7;
/// The strength to which an earlier round's shot fades.
const FADED: f64 = 0.25;
/// The chart's top is this many times its tallest bar, which leaves room for that bar's number.
const HEADROOM: f64 = 1.35;

struct Round {
    number: usize,
    step: Step,
    /// The figure's time when it begins.
    start: f64,
    /// `None` if its aim point is out of range.
    result: Option<Arrival>,
}

/// A round's shot, and where the target is believed to be when that arrives.
struct Arrival {
    aim: Aim,
    target: DVec3,
    /// From there to the aim point.
    gap: f64,
}

pub(super) fn working(input: SearchInput<'_>) -> Working {
    let rounds = rounds(input);
    let series = series_of(input.setup.solver.roles[0]);
    let mut narration: Vec<_> =
        rounds.iter().map(|round| Timed::new(round.start, narrate(input, round))).collect();
    let summary = input.context.words.say(Phrase::RoundsSummary);
    narration.push(Timed::new(rounds.len() as f64 * ROUND, input.ending(summary)));
    Working {
        narration,
        marks: rounds.iter().flat_map(|round| world_marks(input, round, series)).collect(),
        chart: chart(input, &rounds, series),
        warning: None,
    }
}

fn rounds(input: SearchInput<'_>) -> Vec<Round> {
    let settings = &input.setup.solver;
    let mut rounds = Vec::new();
    let mut number = 0;
    // A failure is in the steps too: it is a last one with no aim.
    let _ = input.solver().steps(settings.method, settings.roles[0], |step| {
        rounds.truncate(MOST_ROUNDS - 1);
        rounds.push(Round {
            number,
            step,
            start: rounds.len() as f64 * ROUND,
            result: arrival(input, &step),
        });
        number += 1;
    });
    rounds
}

fn arrival(input: SearchInput<'_>, step: &Step) -> Option<Arrival> {
    let aim = step.aim?;
    let target = input.launch.predicted_position(aim.flight_time);
    let gap = target.distance(step.point);
    if gap.is_finite() { Some(Arrival { aim, target, gap }) } else { None }
}

fn narrate(input: SearchInput<'_>, round: &Round) -> String {
    let words = input.context.words;
    let result = match &round.result {
        Some(arrival) => words.fill(
            Phrase::RoundResult,
            &[
                ("time", &words.seconds(arrival.aim.flight_time)),
                ("length", &input.context.length(arrival.gap)),
            ],
        ),
        None => words.say(Phrase::RoundUnreachable),
    };
    words.fill(
        if round.number == 0 { Phrase::FirstRound } else { Phrase::LaterRound },
        &[
            ("number", &round.number.to_string()),
            ("guess", &words.seconds(round.step.guess)),
            ("result", &result),
        ],
    )
}

fn world_marks(input: SearchInput<'_>, round: &Round, series: Series) -> Vec<Mark> {
    let words = input.context.words;
    let aim_point = round.step.point;
    if !aim_point.is_finite() {
        return Vec::new();
    }
    // Once the rounds have converged, further numbers would only crowd the same spot.
    let number = Label::new(
        Wording::bold(round.number.to_string()),
        Series::Prediction,
        Place::AroundOnce,
        Priority::Aside,
    )
    .small();
    let mut marks = vec![
        Mark::glyph(Glyph::LargeDot, aim_point, Series::Prediction, Depth::Details)
            .timed(Timing::since(round.start))
            .labelled(number.timed(Timing::since(round.start))),
        Mark::legend_only(LegendEntry::new(
            Swatch::Glyph(Glyph::LargeDot, Series::Prediction),
            words.say(Phrase::AimPoints),
        )),
    ];
    if let Some(arrival) = &round.result {
        let end = round.start + ROUND;
        let with_result = Timing::during(round.start + RESULT_SHARE * ROUND, end);
        marks.extend([
            Mark::line(Curve::of_path(input.flight(&arrival.aim)), Pen::Thin, series, Depth::Trails)
                .timed(Timing::Steps(vec![Timed::new(round.start, 1.0), Timed::new(end, FADED)])),
            Mark::segment(aim_point, arrival.target, Pen::Thin, Series::Foreground, Depth::Details)
                .timed(with_result.clone()),
            Mark::glyph(Glyph::Ghost, arrival.target, Series::Target, Depth::Shots).timed(with_result),
        ]);
        let aim = Timed::new(round.start, arrival.aim);
        marks.extend(input.barrel(std::iter::once(aim), series, Timing::during(round.start, end)));
    }
    marks
}

/// A bar for each round's gap, at x = 1, 2 and so on.
fn chart(input: SearchInput<'_>, rounds: &[Round], series: Series) -> Chart {
    let words = input.context.words;
    let radius = input.launch.radius;
    let gaps = rounds.iter().filter_map(|round| round.result.as_ref()).map(|arrival| arrival.gap);
    let y = Axis::spanning([0.0, HEADROOM * gaps.fold(radius, f64::max)], 0.0);
    // Rounds are named under their bars, since their numbers may skip.
    let x = Axis::new(0.5, rounds.len() as f64 + 0.5).with_ticks(Ticks::None);

    let limit = Curve::through([Chart::point(x.start, radius), Chart::point(x.end, radius)]);
    let entry = LegendEntry::new(Swatch::Dashes(Series::Target), words.say(Phrase::HitRadius)).essential();
    let mut marks =
        vec![Mark::line(limit, Pen::HairlineDashed, Series::Target, Depth::Scenery).explained(entry)];
    for (index, round) in rounds.iter().enumerate() {
        let foot = Chart::point(index as f64 + 1.0, 0.0);
        let number =
            Label::new(Wording::plain(round.number.to_string()), Series::Muted, Place::Below, Priority::Axis)
                .small();
        marks.push(Mark::invisible(Curve::through([foot])).labelled(number));
        if let Some(arrival) = &round.result {
            let timing = Timing::since(round.start + RESULT_SHARE * ROUND);
            let value = Label::new(
                Wording::plain(words.rounded(arrival.gap)),
                Series::Foreground,
                Place::Above,
                Priority::Measure,
            )
            .small();
            let bar = Mark::new(Shape::Bar { top: foot.with_y(arrival.gap) }, series, Depth::Details);
            marks.push(bar.timed(timing.clone()).labelled(value.timed(timing)));
        }
    }
    let with_unit = |phrase| words.titled(&words.say(phrase), &input.setup.world.unit);
    let title = title(with_unit(Phrase::RoundsChart), with_unit(Phrase::RoundsChartBriefly));
    Chart { has_labels_in_margins: true, ..Chart::new(x, y, marks).titled(title) }
}
