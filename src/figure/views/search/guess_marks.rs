//! `exact` and `stepping`: a guessed time advances until the shot takes just as long.

use glam::DVec3;

use super::guess_chart::chart;
use super::guesses::{ArcSearch, Guesses, MOVE};
use super::working::{SearchInput, Working};
use crate::figure::context::series_of;
use crate::figure::marks::{Curve, Depth, Glyph, Mark, PathPart, Pen, Reel, Series, Shape, Timed, Timing};
use crate::figure::warning::Warning;
use crate::solver::{Method, Role, Step};
use crate::words::Phrase;

#[inline(never)]
pub(super) fn working(input: SearchInput<'_>) -> Working {
    let guesses = Guesses::new(input);
    Working {
        narration: narration(input, &guesses),
        marks: world_marks(input, &guesses),
        chart: chart(input, &guesses),
        warning: if guesses.gave_up { Some(Warning::TrialsCutShort) } else { None },
    }
}

fn narration(input: SearchInput<'_>, guesses: &Guesses) -> Vec<Timed<String>> {
    let mut narration = Vec::new();
    for stop in &guesses.stops {
        // No number is given while the guess moves, so that the numbers always match the picture.
        if !narration.is_empty() {
            narration.push(Timed::new(stop.t - MOVE, input.context.words.say(Phrase::NextGuess)));
        }
        narration.push(Timed::new(stop.t, narrate(input, guesses, stop.value)));
    }
    let summary = if input.setup.solver.method == Method::Exact {
        Phrase::ExactSummary
    } else {
        Phrase::SteppingSummary
    };
    narration.push(Timed::new(guesses.end, input.ending(input.context.words.say(summary))));
    narration
}

fn narrate(input: SearchInput<'_>, guesses: &Guesses, guess: f64) -> String {
    let words = input.context.words;
    let guessed = words.seconds(guess);
    // A phrase about the time that one arc's shot takes, if it has a shot.
    let taking = |phrase, arc: &ArcSearch, step: Option<&Step>| {
        let time = words.seconds(step?.aim?.flight_time);
        Some(words.fill(
            phrase,
            &[("guess", &guessed), ("arc", &words.say(arc_name(input, arc.role))), ("time", &time)],
        ))
    };
    let verdict = if input.setup.solver.method == Method::Exact {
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

fn arc_name(input: SearchInput<'_>, role: Role) -> Phrase {
    if !input.weapon().has_lob() {
        Phrase::OnlyArc
    } else if role == Role::Lob {
        Phrase::HighArc
    } else {
        Phrase::LowArc
    }
}

/// The target at the guessed time, and the trial shots at it.
fn world_marks(input: SearchInput<'_>, guesses: &Guesses) -> Vec<Mark> {
    let launch = input.launch;
    let course = PathPart {
        motion: launch.prediction.clone(),
        duration: guesses.last_stop(),
        sampler: input.context.launch_sampler(),
    };
    let mut marks = vec![Mark::line(Curve::of_path(course), Pen::Searched, Series::Target, Depth::Scenery)];
    for arc in &guesses.arcs {
        marks.extend(trial_shots(input, guesses, arc));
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
    marks.push(
        Mark::new(ghost, Series::Target, Depth::Shots).timed(Timing::during(0.0, guesses.end)).unframed(),
    );
    for stop in positions(&guesses.stops) {
        let dot = Mark::glyph(Glyph::SmallDot, stop.value, Series::Target, Depth::Details);
        marks.push(dot.timed(Timing::since(stop.t)).unframed());
    }
    marks
}

/// The trial shot that follows the guess, and a faint copy of it at each stop.
fn trial_shots(input: SearchInput<'_>, guesses: &Guesses, arc: &ArcSearch) -> Vec<Mark> {
    let series = series_of(arc.role);
    let flight = |t: f64, step: &Step| Some(Timed::new(t, input.flight(&step.aim?)));
    let frames = arc.at_frames.iter().filter_map(|frame| flight(frame.t, &frame.value)).collect();
    let following = Mark::new(
        Shape::Morph { paths: Reel::of_frames(frames), pen: Pen::Medium, is_on_floor: false },
        series,
        Depth::Trails,
    );
    let mut marks = vec![following.timed(guesses.while_in_range(arc))];
    let aims = arc.at_frames.iter().filter_map(|frame| Some(Timed::new(frame.t, frame.value.aim?)));
    marks.extend(input.barrel(aims, series, guesses.while_in_range(arc)));
    for stop in &guesses.stops {
        if let Some(frame) = arc.trial_at(stop.value).and_then(|step| flight(stop.t, step)) {
            let left =
                Shape::Morph { paths: Reel::of_frames(vec![frame]), pen: Pen::Discarded, is_on_floor: false };
            marks.push(Mark::new(left, series, Depth::Guides).timed(Timing::since(stop.t)).unframed());
        }
    }
    marks
}
