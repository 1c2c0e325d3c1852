//! One row of the scoreboard, and the statistics in it.

use serde::Serialize;

use super::intervals;
use super::trial::{ShotSummary, Trial};
use crate::scenario::{Setup, SweepPoint};
use crate::simulate::Outcome;
use crate::solver::Role;
use crate::statistics::percentile;

/// How one predictor's shots of one role fared. A statistic is `None` if no launch had a shot.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// The scenario file's name, without its folder or extension.
    pub scenario: String,
    /// The variant's name. `None` also for baselines that variants share.
    pub variant: Option<String>,
    /// The swept values. `None` also for baselines that the points of a sweep share.
    pub sweep: Option<SweepPoint>,
    /// Whether this point of a sweep is the best for its variant, predictor and role.
    pub best: bool,
    /// The predictor's kind or name. For aims that are not the solver's, it is the method.
    pub predictor: String,
    /// The optimal, the lob, or the given shot.
    pub role: Role,
    /// Whether this is a `hold` or `perfect` row that is there for comparison.
    pub baseline: bool,
    /// How many launches count, of all seeds.
    pub launches: usize,
    /// How many of them hit.
    pub hits: usize,
    /// How many had no shot. They lower the hit rate, and are in no other statistic.
    pub unsolved: usize,
    /// How many were stopped by the ground or an obstacle.
    pub blocked: usize,
    /// Hits over launches, from 0 to 1.
    pub hit_rate: f64,
    /// The ends of its 95% Wilson interval.
    pub hit_rate_low: f64,
    /// See `hit_rate_low`.
    pub hit_rate_high: f64,
    /// The hit rate less that of the row that it is compared with, if there is one.
    pub(crate) difference: Option<f64>,
    /// The ends of that difference's 95% interval.
    pub(crate) difference_low: Option<f64>,
    /// See `difference_low`.
    pub(crate) difference_high: Option<f64>,
    /// `"better"` or `"worse"` if that interval is clear of 0, or else `"too close to tell"`.
    pub(crate) verdict: Option<&'static str>,
    /// How many launches hit where that row's did not.
    pub(crate) gained: Option<usize>,
    /// How many did not hit where that row's did.
    pub(crate) lost: Option<usize>,
    /// How many times as long a course would most likely settle a verdict that is open.
    #[serde(skip)]
    pub(crate) length_to_settle: Option<f64>,
    /// The median of the closest approach.
    pub median_miss: Option<f64>,
    /// Its 95th percentile.
    pub p95_miss: Option<f64>,
    /// The mean of how far the aim point was ahead of the target: above 0 is too much lead.
    pub mean_lead_error: Option<f64>,
    /// The mean distance from the prediction to the truth when the shot arrives.
    pub mean_prediction_error: Option<f64>,
    /// The launch with the greatest miss, counted from 1.
    pub worst_launch: Option<usize>,
    /// The hit rate with the sensor's noise off, if there are misses to explain and noise to turn off.
    pub hit_rate_without_noise: Option<f64>,
    /// The same for its latency.
    pub hit_rate_without_latency: Option<f64>,
    /// The same for both.
    pub hit_rate_with_perfect_sensor: Option<f64>,
    /// The cause of the misses, for people to read; its wording may change.
    pub cause: Option<String>,
    /// The misses by their cause, the most first.
    #[serde(skip)]
    pub(crate) blames: Vec<Blame>,
    /// For aims that are not the solver's: the known shortcuts that reproduce them, joined by " and ", if any do.
    pub explained_by: Option<String>,
}

/// The misses that one cause accounts for.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command's tables show it"))]
pub(crate) struct Blame {
    pub misses: usize,
    pub cause: String,
    pub advice: Option<String>,
}

impl Score {
    /// The launch that missed by most, unless every shot that was fired hit.
    pub(crate) fn worst_miss(&self) -> Option<usize> {
        if self.hits + self.unsolved < self.launches { self.worst_launch } else { None }
    }

    /// The row for a trial's shots of one role. It has no cause yet.
    #[inline(never)]
    pub(super) fn new(scenario: &str, setup: &Setup, role: Role, baseline: bool, trial: &Trial) -> Self {
        let shots: Vec<ShotSummary> = trial.shots(role).flatten().collect();
        let count = |outcome: Outcome| shots.iter().filter(|shot| shot.outcome == outcome).count();
        let mean = |of: fn(&ShotSummary) -> f64| {
            if shots.is_empty() { None } else { Some(shots.iter().map(of).sum::<f64>() / shots.len() as f64) }
        };
        let mut misses: Vec<f64> = shots.iter().map(|shot| shot.miss).collect();
        // Of equal misses `max_by` takes the last, so going backward finds the earliest.
        let worst = shots.iter().rev().max_by(|a, b| a.miss.total_cmp(&b.miss));
        let launches = trial.launch_count();
        let hits = count(Outcome::Hit);
        let interval = intervals::of_hit_rate(hits, launches);
        let predictor = setup.given.as_ref().map_or(setup.predictor.name.as_str(), |given| given.name());
        Self {
            scenario: scenario.into(),
            variant: setup.variant.clone(),
            sweep: setup.point.clone(),
            best: false,
            predictor: predictor.into(),
            role,
            baseline,
            launches,
            hits,
            unsolved: launches - shots.len(),
            blocked: count(Outcome::Blocked),
            hit_rate: trial.hit_rate(role),
            hit_rate_low: interval.low,
            hit_rate_high: interval.high,
            difference: None,
            difference_low: None,
            difference_high: None,
            verdict: None,
            gained: None,
            lost: None,
            length_to_settle: None,
            median_miss: percentile(&mut misses, 0.5),
            p95_miss: percentile(&mut misses, 0.95),
            mean_lead_error: mean(|shot| shot.lead_error),
            mean_prediction_error: if setup.is_given() { None } else { mean(|shot| shot.prediction_error) },
            worst_launch: worst.map(|shot| shot.launch + 1),
            hit_rate_without_noise: None,
            hit_rate_without_latency: None,
            hit_rate_with_perfect_sensor: None,
            cause: None,
            blames: Vec::new(),
            explained_by: None,
        }
    }
}
