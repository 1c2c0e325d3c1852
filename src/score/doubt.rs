//! Causes of misses that no run can take away, since the truth behind them is not known.
//!
//! A run can add as much again, though. If that moves a prediction about as far as it is wrong, its miss
//! shows nothing of the model.

use glam::DVec3;

use super::trial::{ShotSummary, Trial};
use crate::diagnostic::Error;
use crate::order::Order;
use crate::predict::{Sensor, Subject};
use crate::scenario::{Setup, Target};
use crate::simulate::{Forecast, Outcome, forecasts, in_parallel};
use crate::solver::Role;

/// Of more lost hits than this, an even sample is looked into.
const MOST_LOOKED_INTO: usize = 500;
/// A prediction within this share of the radius is right.
const RIGHT: f64 = 0.01;
/// A past that is as wrong the other way could put a prediction this many times as far off.
const PAST_MARGIN: f64 = 2.0;
/// A recording is shaken this many times, and its own error may be this many times their usual effect.
const SHAKES: u64 = 4;
const SHAKE_MARGIN: f64 = 4.0;

/// They are tried in this order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Doubt {
    /// The prediction was right, and the solver still did worse with it than with the truth.
    Solver,
    /// The shot arrives after the track's last row.
    End,
    /// What was seen before t = 0 is a guess.
    Past,
    /// A track's rows are noisy, or too far apart for its curves.
    Rows,
    /// A command's positions are joined by a curve of lobshot's.
    Curve,
}

impl Doubt {
    pub fn name(self) -> &'static str {
        match self {
            Self::Solver => "the solver's method or `max_time`",
            Self::End => "the track's end",
            Self::Past => "the unknown past before the start",
            Self::Rows => "noise or gaps in the track's rows",
            Self::Curve => "the curve that joins the command's positions",
        }
    }
}

#[derive(Clone)]
pub(super) struct Excuse {
    pub doubt: Doubt,
    /// The share of all launches whose miss it can account for.
    pub share: f64,
}

/// A launch that the perfect predictor hits with, and this one does not.
struct LostHit {
    launch: usize,
    /// The flight time of its shot, or of the perfect one if it has none.
    ahead: f64,
    radius: f64,
}

/// The hits of one role that a run has lost.
struct Losses {
    role: Role,
    /// Those that are looked into.
    sample: Vec<LostHit>,
    /// The share of all launches that each of those stands for.
    share_of_each: f64,
}

/// Looks into the hits that one run has lost. Its roles share the runs that this takes, and each is made only if it is needed.
pub(super) struct Inquest {
    pub setup: Setup,
    losses: Vec<Losses>,
    /// The launches of all of those, in order. Each list below has a forecast for each.
    launches: Vec<usize>,
    own: Vec<Forecast>,
    with_other_past: Option<Vec<Forecast>>,
    shaken: Vec<Vec<Forecast>>,
}

fn lost_hit((own, perfect): (Option<ShotSummary>, Option<ShotSummary>)) -> Option<LostHit> {
    let perfect = perfect.filter(|shot| shot.outcome == Outcome::Hit)?;
    if own.is_some_and(|shot| shot.outcome == Outcome::Hit) {
        return None;
    }
    Some(LostHit {
        launch: perfect.launch,
        ahead: own.unwrap_or(perfect).flight_time,
        radius: perfect.radius,
    })
}

impl Losses {
    /// Those that are looked into are of the first seed, which is the one that is run again.
    fn of(role: Role, trial: &Trial, perfect: &Trial) -> Self {
        let count = trial.shots(role).zip(perfect.shots(role)).filter_map(lost_hit).count();
        let first: Vec<LostHit> =
            trial.of_first_seed(role).zip(perfect.shots(role)).filter_map(lost_hit).collect();
        let stride = first.len().div_ceil(MOST_LOOKED_INTO).max(1);
        let sample: Vec<LostHit> = first.into_iter().step_by(stride).collect();
        Self {
            role,
            share_of_each: count as f64 / (sample.len().max(1) * trial.launch_count()) as f64,
            sample,
        }
    }
}

impl Inquest {
    /// `trial` is a run of `setup`.
    pub fn new(setup: Setup, trial: &Trial, perfect: &Trial) -> Self {
        let losses: Vec<Losses> =
            setup.solver.counted_roles().iter().map(|&role| Losses::of(role, trial, perfect)).collect();
        let mut launches: Vec<usize> =
            losses.iter().flat_map(|losses| &losses.sample).map(|hit| hit.launch).collect();
        launches.order_by(Ord::cmp);
        launches.dedup();
        Self { setup, losses, launches, own: Vec::new(), with_other_past: None, shaken: Vec::new() }
    }

    /// The doubts that can account for any of a role's lost hits. The track is shaken only if the others account for less
    /// than all of them, and for less than the share of launches that is `enough`.
    pub fn excuses(&mut self, role: Role, enough: f64) -> Result<Vec<Excuse>, Error> {
        let Some(target) = self.setup.target.clone() else { return Ok(Vec::new()) };
        let subject = &target.subject;
        let Some(lost) =
            self.losses.iter().position(|losses| losses.role == role && !losses.sample.is_empty())
        else {
            return Ok(Vec::new());
        };
        if self.own.is_empty() {
            let mut subjects = vec![subject.clone()];
            if self.sees_the_past() {
                subjects.extend(subject.with_other_past());
            }
            let mut runs = self.forecasts(&target, &subjects)?.into_iter();
            self.own = runs.next().unwrap_or_default();
            self.with_other_past = runs.next();
        }
        let excuses = self.tally(&target, &self.losses[lost]);
        let excused: f64 = excuses.iter().map(|excuse| excuse.share).sum();
        let all = self.losses[lost].share_of_each * self.losses[lost].sample.len() as f64;
        if subject.recording().is_none() || !self.shaken.is_empty() || excused >= enough.min(all) {
            return Ok(excuses);
        }
        let shaken: Vec<Subject> = (1..=SHAKES).map(|shake| subject.shaken(shake)).collect();
        self.shaken = self.forecasts(&target, &shaken)?;
        Ok(self.tally(&target, &self.losses[lost]))
    }

    /// Whether any launch is shown the time before t = 0.
    fn sees_the_past(&self) -> bool {
        let sensor = self.setup.sensor.unwrap_or(Sensor::DEFAULT);
        self.setup.fire.start < sensor.latency + sensor.history + sensor.rate.recip()
    }

    /// A run with each subject in the target's place, side by side.
    fn forecasts(&self, target: &Target, subjects: &[Subject]) -> Result<Vec<Vec<Forecast>>, Error> {
        let run = |subject: &Subject| {
            let target = Target { subject: subject.clone(), ..target.clone() };
            forecasts(&Setup { target: Some(target), ..self.setup.clone() }, &self.launches)
        };
        in_parallel(subjects, &run).into_iter().collect()
    }

    fn tally(&self, target: &Target, losses: &Losses) -> Vec<Excuse> {
        let mut excuses: Vec<Excuse> = Vec::new();
        for doubt in losses.sample.iter().filter_map(|hit| self.doubt(target, hit)) {
            match excuses.iter_mut().find(|excuse| excuse.doubt == doubt) {
                Some(excuse) => excuse.share += losses.share_of_each,
                None => excuses.push(Excuse { doubt, share: losses.share_of_each }),
            }
        }
        excuses
    }

    /// The first doubt that can account for a lost hit, by the runs that have been made.
    fn doubt(&self, target: &Target, hit: &LostHit) -> Option<Doubt> {
        let index = self.launches.binary_search(&hit.launch).ok()?;
        let recording = target.subject.recording();
        let now = self.setup.fire.time(hit.launch);
        let arrival = now + hit.ahead;
        let predicted = |run: &[Forecast]| -> DVec3 { run[index].motion.path().position(hit.ahead) };
        let shift = |run: &[Forecast]| predicted(run).distance(predicted(&self.own));
        let error = predicted(&self.own).distance(target.motion().path().position(arrival));

        let past_reach =
            self.with_other_past.as_deref().map(|run| if now < 0.0 { f64::INFINITY } else { shift(run) });
        // The true position at the arrival is a row too.
        let row_error = recording.map_or(0.0, |recording| recording.error(arrival));
        let shake_effect =
            self.shaken.iter().map(|run| shift(run)).fold(0.0, f64::hypot) / (SHAKES as f64).sqrt();
        if error <= RIGHT * hit.radius {
            Some(Doubt::Solver)
        } else if recording.is_some_and(|recording| arrival > recording.duration()) {
            Some(Doubt::End)
        } else if past_reach.is_some_and(|reach| error <= PAST_MARGIN * reach) {
            Some(Doubt::Past)
        } else if error <= SHAKE_MARGIN * shake_effect.hypot(row_error) {
            Some(Doubt::Rows)
        } else if error <= self.own[index].joining_error(hit.ahead) {
            Some(Doubt::Curve)
        } else {
            None
        }
    }
}
