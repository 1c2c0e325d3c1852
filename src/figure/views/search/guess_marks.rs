//! `exact` and `stepping`: a guessed time advances until the shot takes just as long.

use glam::DVec3;

use super::guesses::{ArcSearch, Guesses, MOVE};
use super::working::{Problem, Working};
use crate::figure::context::series_of;
use crate::figure::marks::{
    Axis, Chart, Curve, Depth, Fill, Font, Glyph, Label, LegendEntry, Mark, Pen, Place, Priority, Series,
    Shape, Stretch, Swatch, Timed, Timing,
};
use crate::solver::{Method, Role, Step};
use crate::words::Phrase;

/// One cubic draws a parabola exactly. Any other flight gets this many.
const PIECES_IN_AIR: usize = 4;
/// The chart's top is this many times the longest time on it.
const HEADROOM: f64 = 1.08;
/// The diagonal's label is best near its start, before the curves come close to it.
const DIAGONAL_LABEL_SHARE: f64 = 0.2;
const WORK_WARNING: &str =
    "the search view reached its limit on work, so trials that are in range may show as out of it";

pub(super) fn working(problem: Problem<'_>) -> Working {
    let guesses = Guesses::new(problem);
    Working {
        narration: narration(problem, &guesses),
        marks: world_marks(problem, &guesses),
        chart: chart(problem, &guesses),
        warning: guesses.gave_up.then(|| WORK_WARNING.into()),
    }
}

fn narration(problem: Problem<'_>, guesses: &Guesses) -> Vec<Timed<String>> {
    let mut narration = Vec::new();
    for stop in &guesses.stops {
        // Nothing is said while the guess moves, so that the numbers always match the picture.
        if !narration.is_empty() {
            narration.push(Timed::new(stop.t - MOVE, String::new()));
        }
        narration.push(Timed::new(stop.t, narrate(problem, guesses, stop.value)));
    }
    let summary = if problem.setup.solver.method == Method::Exact {
        Phrase::ExactSummary
    } else {
        Phrase::SteppingSummary
    };
    narration.push(Timed::new(guesses.end, problem.ending(problem.context.words.say(summary))));
    narration
}

fn narrate(problem: Problem<'_>, guesses: &Guesses, guess: f64) -> String {
    let words = problem.context.words;
    let guessed = words.seconds(guess);
    // A phrase about the time that one arc's shot takes, if it has a shot.
    let taking = |phrase, arc: &ArcSearch, step: Option<&Step>| {
        let time = words.seconds(step?.aim?.flight_time);
        Some(words.fill(
            phrase,
            &[("guess", &guessed), ("arc", &words.say(arc_name(problem, arc.role))), ("time", &time)],
        ))
    };
    let verdict = if problem.setup.solver.method == Method::Exact {
        Phrase::GuessIsIntercept
    } else {
        Phrase::GuessIsLate
    };
    if let Some(answer) = guesses.arcs.iter().find_map(|arc| taking(verdict, arc, arc.answer_at(guess))) {
        return answer;
    }
    let trials = guesses.arcs.iter().filter_map(|arc| taking(Phrase::ArcTakes, arc, arc.trial_at(guess)));
    match trials
        .reduce(|first, second| words.fill(Phrase::BothArcs, &[("first", &first), ("second", &second)]))
    {
        Some(trials) => words.fill(Phrase::GuessTried, &[("guess", &guessed), ("trials", &trials)]),
        None => words.fill(Phrase::GuessUnreachable, &[("guess", &guessed)]),
    }
}

fn arc_name(problem: Problem<'_>, role: Role) -> Phrase {
    if !problem.setup.weapon.has_lob() {
        Phrase::OnlyArc
    } else if role == Role::Lob {
        Phrase::HighArc
    } else {
        Phrase::LowArc
    }
}

/// The target at the guessed time, and the trial shots at it.
fn world_marks(problem: Problem<'_>, guesses: &Guesses) -> Vec<Mark> {
    let launch = problem.launch;
    let course = Stretch {
        motion: launch.prediction.clone(),
        duration: guesses.last_stop(),
        sampler: problem.context.launch_sampler(),
    };
    let mut marks = vec![Mark::line(Curve::of_path(course), Pen::Searched, Series::Target, Depth::Scenery)];
    for arc in &guesses.arcs {
        marks.extend(trial_shots(problem, guesses, arc));
    }

    let positions = |guesses: &[Timed<f64>]| -> Vec<Timed<DVec3>> {
        let positions =
            guesses.iter().map(|guess| Timed::new(guess.t, launch.predicted_position(guess.value)));
        positions.filter(|position| position.value.is_finite()).collect()
    };
    let ghost = Shape::Marker {
        along: Curve::of_frames(positions(&guesses.frames)),
        glyph: Glyph::Ghost,
        name: None,
    };
    let name = problem.context.words.say(Phrase::AtGuessedTime);
    marks.push(
        Mark::new(ghost, Series::Target, Depth::Shots)
            .timed(Timing::during(0.0, guesses.end))
            .explained(LegendEntry::new(Swatch::Glyph(Glyph::Ghost, Series::Target), name))
            .unframed(),
    );
    for stop in positions(&guesses.stops) {
        let dot = Mark::glyph(Glyph::SmallDot, stop.value, Series::Target, Depth::Details);
        marks.push(dot.timed(Timing::since(stop.t)).unframed());
    }
    marks
}

/// The trial shot that follows the guess, and a faint copy of it at each stop.
fn trial_shots(problem: Problem<'_>, guesses: &Guesses, arc: &ArcSearch) -> Vec<Mark> {
    let series = series_of(arc.role);
    let pieces = if problem.setup.weapon.flight.feels_air() { PIECES_IN_AIR } else { 1 };
    let flight = |t: f64, step: &Step| Some(Timed::new(t, problem.flight(&step.aim?)));
    let frames = arc.at_frames.iter().filter_map(|frame| flight(frame.t, &frame.value)).collect();
    let following = Mark::new(Shape::Morph { frames, pieces, pen: Pen::Medium }, series, Depth::Trails);
    let mut marks = vec![following.timed(while_in_range(guesses, arc))];
    for stop in &guesses.stops {
        if let Some(frame) = arc.trial_at(stop.value).and_then(|step| flight(stop.t, step)) {
            let left = Shape::Morph { frames: vec![frame], pieces, pen: Pen::Discarded };
            marks.push(Mark::new(left, series, Depth::Guides).timed(Timing::since(stop.t)).unframed());
        }
    }
    marks
}

/// Seen while an arc has a trial shot, until the search ends.
fn while_in_range(guesses: &Guesses, arc: &ArcSearch) -> Timing {
    let strengths =
        arc.at_frames.iter().map(|frame| Timed::new(frame.t, f64::from(frame.value.aim.is_some())));
    Timing::Steps(strengths.chain([Timed::new(guesses.end, 0.0)]).collect())
}

/// The shot's time against the guess. They agree on the diagonal.
fn chart(problem: Problem<'_>, guesses: &Guesses) -> Chart {
    let words = problem.context.words;
    let steps = guesses.arcs.iter().flat_map(|arc| arc.curve.iter().chain(&arc.answers));
    let longest =
        steps.filter_map(|step| step.aim).map(|aim| aim.flight_time).fold(guesses.horizon, f64::max);
    let x = Axis::new(0.0, guesses.horizon).with_unit(words.say(Phrase::SecondUnit));
    let y = Axis::new(0.0, HEADROOM * longest);

    let cursor = Mark::new(Shape::Cursor(guesses.frames.clone()), Series::Foreground, Depth::Details);
    let mut marks = vec![cursor.timed(Timing::during(0.0, guesses.end))];
    for arc in &guesses.arcs {
        marks.extend(arc_in_chart(problem, guesses, arc));
    }
    for stretch in guesses.arcs[0].curve.split(|step| step.aim.is_some()) {
        if let [first, .., last] = stretch {
            let corners = [Chart::point(first.guess, y.end), Chart::point(last.guess, y.start)];
            let label = Label::new(
                words.say(Phrase::OutOfRange),
                Font::Small,
                Series::Muted,
                Place::Inside,
                Priority::Detail,
            );
            let shading = Shape::Rectangle { corners, fill: Fill::Excluded };
            marks.push(Mark::new(shading, Series::Scenery, Depth::Grid).labelled(label));
        }
    }
    let diagonal = Curve::through([Chart::point(0.0, 0.0), Chart::point(guesses.horizon, guesses.horizon)]);
    let place = Place::Along(DIAGONAL_LABEL_SHARE);
    let label =
        Label::new(words.say(Phrase::DiagonalLabel), Font::Small, Series::Muted, place, Priority::Detail);
    marks.push(Mark::line(diagonal, Pen::HairlineDashed, Series::Muted, Depth::Scenery).labelled(label));
    Chart::new(x, y, marks).titled(words.say(Phrase::GuessChart))
}

/// One arc's curve, the marker that follows the guess along it, and its answers.
fn arc_in_chart(problem: Problem<'_>, guesses: &Guesses, arc: &ArcSearch) -> Vec<Mark> {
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
    marks.push(Mark::new(marker, series, Depth::Shots).timed(while_in_range(guesses, arc)));
    for answer in arc.answers.iter().filter_map(point) {
        let timing = Timing::since(guesses.reached(answer.x));
        let text = problem.context.words.seconds(answer.x);
        let label =
            Label::new(text, Font::BodyBold, series, Place::Around, Priority::Measure).timed(timing.clone());
        marks.push(Mark::glyph(Glyph::Answer, answer, series, Depth::Target).timed(timing).labelled(label));
    }
    marks
}
