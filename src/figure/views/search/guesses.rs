//! `exact` and `stepping`: the guessed times that the view goes through, and the solver's trials at them.

use super::working::SearchInput;
use crate::figure::marks::{Timed, Timing};
use crate::figure::round::round_up;
use crate::order::Order;
use crate::solver::{Choice, Method, Role, Settings, Solver, Step};

/// The figure's seconds to move to the next guess, to read a guess, and to read an answer.
pub(super) const MOVE: f64 = 0.5;
const READ_GUESS: f64 = 0.9;
const READ_ANSWER: f64 = 1.8;
/// A move has enough frames that what follows the guess moves smoothly.
const FRAMES_IN_A_MOVE: u32 = 5;
/// The chart's curve has this many even steps, and this many halvings toward each edge of the weapon's range.
const CURVE_STEPS: u32 = 80;
const EDGE_HALVINGS: usize = 10;
const MOST_ANSWERS_ON_AN_ARC: usize = 3;
/// The chart runs on this many times as far as the last answer or, with none, as a shot would fly.
const PAST_THE_ANSWER: f64 = 1.15;
const PAST_THE_FLIGHT: f64 = 1.5;
/// Besides the answers, it rests at up to this many even steps.
const EVEN_STEPS: u32 = 7;
/// An even guess that is within this share of a step from an answer would only repeat it.
const CLOSE_TO_AN_ANSWER: f64 = 0.3;

pub(super) struct Guesses {
    pub arcs: Vec<ArcSearch>,
    /// The guesses at which it rests, by the figure's time when it arrives at them. The first is 0.
    pub stops: Vec<Timed<f64>>,
    /// The guess at each frame of the animation.
    pub frames: Vec<Timed<f64>>,
    /// The figure's time when it has been through them all.
    pub end: f64,
    /// The greatest guess on the chart.
    pub horizon: f64,
    /// Whether the trials, which share one bound on work, reached it.
    pub gave_up: bool,
}

/// The search along one arc.
pub(super) struct ArcSearch {
    pub role: Role,
    /// The steps at which the method settles.
    pub answers: Vec<Step>,
    /// The last guess that the method makes, if it makes guesses in order.
    last_guess: Option<f64>,
    /// Trials over the whole chart, in order.
    pub curve: Vec<Step>,
    /// The trial at each frame. Past the last guess it has no aim.
    pub at_frames: Vec<Timed<Step>>,
}

impl Guesses {
    pub fn new(input: SearchInput<'_>) -> Self {
        let settings = &input.setup.solver;
        let has_both_arcs = settings.method == Method::Exact && input.weapon().has_lob();
        let roles = if has_both_arcs { &[Role::Optimal, Role::Lob][..] } else { &settings.roles };
        let mut arcs: Vec<ArcSearch> = roles.iter().map(|&role| ArcSearch::settled(input, role)).collect();

        let decisive: Vec<f64> = arcs.iter().flat_map(ArcSearch::decisive_guesses).collect();
        let latest = decisive.iter().copied().fold(0.0, f64::max);
        let horizon = if latest > 0.0 {
            PAST_THE_ANSWER * latest
        } else {
            // A shot that is blocked at once flies for no time, but was aimed to.
            let aimed = input.launch.shots.iter().map(|shot| shot.aim.flight_time);
            PAST_THE_FLIGHT * aimed.fold(input.replay.span(input.launch), f64::max)
        };
        let last = if decisive.is_empty() { horizon } else { latest };

        let mut stops = Vec::new();
        let mut end = -MOVE;
        for guess in resting_guesses(settings.method, &decisive, horizon, last) {
            stops.push(Timed::new(end + MOVE, guess));
            end += MOVE + if guess == 0.0 || decisive.contains(&guess) { READ_ANSWER } else { READ_GUESS };
        }
        let frames = frames(&stops);

        let solver = input.solver();
        for arc in &mut arcs {
            arc.curve = curve(&solver, arc.role, horizon);
        }
        for arc in &mut arcs {
            arc.at_frames =
                frames.iter().map(|frame| Timed::new(frame.t, arc.trial(&solver, frame.value))).collect();
        }
        Self { arcs, stops, frames, end, horizon, gave_up: solver.gave_up() }
    }

    /// The figure's time when a guess is reached.
    pub fn reached(&self, guess: f64) -> f64 {
        self.stops.iter().find(|stop| stop.value >= guess).map_or(self.end, |stop| stop.t)
    }

    /// The timing of what is seen while an arc has a trial shot, until the search ends.
    pub fn while_in_range(&self, arc: &ArcSearch) -> Timing {
        let strengths =
            arc.at_frames.iter().map(|frame| Timed::new(frame.t, f64::from(frame.value.aim.is_some())));
        Timing::Steps(strengths.chain([Timed::new(self.end, 0.0)]).collect())
    }

    pub fn last_stop(&self) -> f64 {
        self.stops.last().map_or(0.0, |stop| stop.value)
    }
}

impl ArcSearch {
    /// Runs the method along one arc, to find where it settles.
    fn settled(input: SearchInput<'_>, role: Role) -> Self {
        let settings = &input.setup.solver;
        let solver = input.solver();
        let mut arc =
            Self { role, answers: Vec::new(), last_guess: None, curve: Vec::new(), at_frames: Vec::new() };
        if settings.method == Method::Exact {
            // Any `lead` is applied to the answer afterwards, so it is no part of the search.
            let choice = if settings.choice == Choice::Clear { Choice::Named } else { settings.choice };
            let found = solver.solve(&Settings { lead: 1.0, choice, ..settings.clone() });
            let aims = found.into_iter().filter_map(|(_, aim)| aim.ok());
            let on_arc = aims.filter(|aim| !solver.weapon.has_lob() || aim.is_high == (role == Role::Lob));
            let steps = on_arc.map(|aim| Step { guess: aim.flight_time, point: aim.point, aim: Some(aim) });
            arc.answers = steps.take(MOST_ANSWERS_ON_AN_ARC).collect();
            return arc;
        }
        let mut last = None;
        if solver.steps(settings.method, role, |step| last = Some(step)).is_ok() {
            arc.answers.extend(last);
        }
        arc.last_guess = Some(last.map_or(0.0, |step| step.guess));
        arc
    }

    /// The guesses at which it settles or gives up.
    fn decisive_guesses(&self) -> impl Iterator<Item = f64> {
        self.answers.iter().map(|step| step.guess).chain(self.last_guess)
    }

    fn trial(&self, solver: &Solver<'_>, guess: f64) -> Step {
        let step = solver.trial(guess, self.role);
        if self.last_guess.is_some_and(|last| guess > last) { Step { aim: None, ..step } } else { step }
    }

    pub fn answer_at(&self, guess: f64) -> Option<&Step> {
        self.answers.iter().find(|step| step.guess == guess)
    }

    /// The trial at a guess where the view rests.
    pub fn trial_at(&self, guess: f64) -> Option<&Step> {
        self.at_frames.iter().map(|frame| &frame.value).find(|step| step.guess == guess)
    }
}

/// The decisive guesses, and round ones from 0 to `last`, in order. For `stepping` they are guesses that it makes.
fn resting_guesses(method: Method, decisive: &[f64], horizon: f64, last: f64) -> Vec<f64> {
    let mut stride = round_up(horizon / f64::from(EVEN_STEPS));
    if let Method::Stepping { step } = method {
        stride = (stride / step).round().max(1.0) * step;
    }
    let mut guesses = decisive.to_vec();
    for index in 0..=EVEN_STEPS {
        let guess = f64::from(index) * stride;
        let is_apart = decisive.iter().all(|answer| (answer - guess).abs() > CLOSE_TO_AN_ANSWER * stride);
        if guess <= last && (guess == 0.0 || is_apart) {
            guesses.push(guess);
        }
    }
    guesses.sort_unstable_by(f64::total_cmp);
    guesses.dedup();
    guesses
}

fn frames(stops: &[Timed<f64>]) -> Vec<Timed<f64>> {
    let mut frames: Vec<Timed<f64>> = stops.first().copied().into_iter().collect();
    for (from, to) in stops.iter().zip(stops.iter().skip(1)) {
        for frame in 0..FRAMES_IN_A_MOVE {
            let share = f64::from(frame) / f64::from(FRAMES_IN_A_MOVE);
            frames
                .push(Timed::new(to.t - MOVE * (1.0 - share), from.value + share * (to.value - from.value)));
        }
        frames.push(*to);
    }
    frames
}

/// Trials at even guesses, and closer together toward where the target leaves the weapon's range.
fn curve(solver: &Solver<'_>, role: Role, horizon: f64) -> Vec<Step> {
    let guesses = (0..=CURVE_STEPS).map(|step| horizon * f64::from(step) / f64::from(CURVE_STEPS));
    let even: Vec<Step> = guesses.map(|guess| solver.trial(guess, role)).collect();
    let mut steps = even.clone();
    for pair in even.windows(2).filter(|pair| pair[0].aim.is_some() != pair[1].aim.is_some()) {
        let mut before = pair[0];
        let mut after = pair[1];
        for _ in 0..EDGE_HALVINGS {
            let middle = solver.trial(before.guess.midpoint(after.guess), role);
            steps.push(middle);
            if middle.aim.is_some() == before.aim.is_some() {
                before = middle;
            } else {
                after = middle;
            }
        }
    }
    steps.order_by_number(|step| step.guess);
    steps
}
