//! Causes of misses that no run can take away, since the truth behind them is not known.
//!
//! A run can add as much again, though. If that moves a prediction about as far as it is wrong, its miss
//! shows nothing of the model.

use glam::DVec3;

use super::trial::{ShotSummary, Trial};
use crate::diagnostic::Error;
use crate::predict::Subject;
use crate::scenario::{Setup, Target};
use crate::simulate::{Forecast, Outcome, forecasts};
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

/// The doubts that can account for any of the hits that `trial`, a run of `setup`, has lost.
pub(super) fn excuses(
    setup: &Setup,
    trial: &Trial,
    perfect: &Trial,
    role: Role,
) -> Result<Vec<Excuse>, Error> {
    let all_lost: Vec<LostHit> = trial.shots(role).zip(perfect.shots(role)).filter_map(lost_hit).collect();
    let lost: Vec<&LostHit> =
        all_lost.iter().step_by(all_lost.len().div_ceil(MOST_LOOKED_INTO).max(1)).collect();
    if lost.is_empty() {
        return Ok(Vec::new());
    }
    let share_of_each = all_lost.len() as f64 / (lost.len() * setup.fire.count) as f64;
    let mut excuses: Vec<Excuse> = Vec::new();
    for doubt in doubts(setup, &lost)?.into_iter().flatten() {
        match excuses.iter_mut().find(|excuse| excuse.doubt == doubt) {
            Some(excuse) => excuse.share += share_of_each,
            None => excuses.push(Excuse { doubt, share: share_of_each }),
        }
    }
    Ok(excuses)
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

/// For each lost hit, the first doubt that can account for it.
fn doubts(setup: &Setup, lost: &[&LostHit]) -> Result<Vec<Option<Doubt>>, Error> {
    let Some(target) = &setup.target else { return Ok(Vec::new()) };
    let launches: Vec<usize> = lost.iter().map(|hit| hit.launch).collect();
    let forecasts_of = |subject: Subject| {
        forecasts(&Setup { target: Some(Target { subject, ..target.clone() }), ..setup.clone() }, &launches)
    };
    let subject = &target.subject;
    let own = forecasts(setup, &launches)?;
    let with_other_past = subject.with_other_past().map(forecasts_of).transpose()?;
    let shakes = if subject.recording().is_some() { SHAKES } else { 0 };
    let shaken: Vec<Vec<Forecast>> =
        (1..=shakes).map(|shake| forecasts_of(subject.shaken(shake))).collect::<Result<_, _>>()?;

    let doubt = |(index, hit): (usize, &&LostHit)| {
        let now = setup.fire.time(hit.launch);
        let arrival = now + hit.ahead;
        let predicted = |run: &[Forecast]| -> DVec3 { run[index].motion.path().position(hit.ahead) };
        let shift = |run: &[Forecast]| predicted(run).distance(predicted(&own));
        let error = predicted(&own).distance(target.motion().path().position(arrival));

        let past_reach =
            with_other_past.as_deref().map(|run| if now < 0.0 { f64::INFINITY } else { shift(run) });
        // The true position at the arrival is a row too.
        let row_error = subject.recording().map_or(0.0, |recording| recording.error(arrival));
        let shake_effect = shaken.iter().map(|run| shift(run)).fold(0.0, f64::hypot) / (SHAKES as f64).sqrt();
        if error <= RIGHT * hit.radius {
            Some(Doubt::Solver)
        } else if subject.recording().is_some_and(|recording| arrival > recording.duration()) {
            Some(Doubt::End)
        } else if past_reach.is_some_and(|reach| error <= PAST_MARGIN * reach) {
            Some(Doubt::Past)
        } else if error <= SHAKE_MARGIN * shake_effect.hypot(row_error) {
            Some(Doubt::Rows)
        } else if error <= own[index].joining_error(hit.ahead) {
            Some(Doubt::Curve)
        } else {
            None
        }
    };
    Ok(lost.iter().enumerate().map(doubt).collect())
}
