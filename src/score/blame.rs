//! How many of a row's misses each cause accounts for, and what to try for it.

use std::cmp::Reverse;

use super::doubt::{Doubt, Excuse};
use super::fix::Fix;
use super::handicap::Burden;
use super::reruns::Rival;
use super::row::{Blame, Score};
use super::verdict::Verdict;
use crate::order::Order;
use crate::text::percent_among;

/// What a run with a better sensor showed.
#[derive(Clone)]
pub(super) struct Finding {
    pub fixes: Vec<Fix>,
    pub hit_rate: f64,
    pub excuses: Vec<Excuse>,
}

impl Finding {
    /// The hit rate if every miss that has an excuse were a hit.
    pub fn excused_rate(&self) -> f64 {
        self.hit_rate + self.excuses.iter().map(|excuse| excuse.share).sum::<f64>()
    }
}

/// All that was learned of a row's misses.
pub(super) struct Evidence {
    pub verdict: Verdict,
    /// The run that the verdict rests on, if it needed one.
    pub finding: Option<Finding>,
    /// A built-in predictor that wins back most of what the user's own model loses.
    pub rival: Option<Rival>,
    /// The perfect predictor's hit rate.
    pub ceiling: f64,
    pub burden: Option<Burden>,
    /// Whether the predictor is the user's own code, which has none of the built-in ones' keys.
    pub is_custom: bool,
}

/// Shares out a row's misses, the most first. Each cause in turn takes as many as removing it wins back, while any are left.
pub(super) fn share_out(row: &Score, evidence: &Evidence) -> Vec<Blame> {
    let mut blames = Vec::new();
    let mut left = row.launches - row.hits;
    let mut blame = |share: f64, cause: &str, advice: Option<&str>| {
        let misses = left.min((share * row.launches as f64).round() as usize);
        left -= misses;
        if misses > 0 {
            blames.push(Blame { misses, cause: cause.into(), advice: advice.map(String::from) });
        }
    };
    let mut ceiling = evidence.ceiling;
    if let Some(Burden { handicaps, with, without, .. }) = &evidence.burden {
        let names: Vec<&str> = handicaps.iter().map(|handicap| handicap.name()).collect();
        let keys: Vec<&str> = handicaps.iter().map(|handicap| handicap.key()).collect();
        blame(without - with, &listed(&names), Some(&format!("change {}", listed(&keys))));
        ceiling = *without;
    }
    let advice = "check the weapon's range and spread, the obstacles and `solver.method`";
    blame(1.0 - ceiling, "the weapon or the world", Some(advice));
    if let Some(Finding { fixes, hit_rate, excuses }) = &evidence.finding {
        let flaws: Vec<&str> = fixes.iter().map(|&fix| flaw(fix)).collect();
        let advice: Vec<&str> = fixes.iter().map(|&fix| advice_on_sensor(fix, evidence.is_custom)).collect();
        blame(hit_rate - row.hit_rate, &format!("the sensor's {}", listed(&flaws)), Some(&advice.join("; ")));
        for excuse in excuses {
            blame(excuse.share, excuse.doubt.name(), Some(advice_on_doubt(excuse.doubt)));
        }
    }
    if let Verdict::Outdone(rival) = evidence.verdict {
        let advice = row
            .worst_miss()
            .map(|launch| format!("draw its worst launch, with `--set figure.launch={launch}`"));
        blame(rival.hit_rate - row.hit_rate, "the predictor", advice.as_deref());
    }
    match evidence.verdict {
        Verdict::Model { .. } | Verdict::PartlyModel { .. } => {
            let advice = match evidence.rival {
                Some(Rival { name, hit_rate }) => format!(
                    "draw the `timeline` view; `{name}` hits {} with the same samples",
                    percent_among(hit_rate, &[row.hit_rate, hit_rate])
                ),
                None => "draw the `timeline` view, to see what it overlooks".into(),
            };
            blame(1.0, "the model", Some(&advice));
        }
        _ => blame(1.0, "no known cause", None),
    }
    blames.order_by_key(|blame| Reverse(blame.misses));
    blames
}

fn listed(names: &[&str]) -> String {
    match names {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => names.concat(),
    }
}

fn flaw(fix: Fix) -> &'static str {
    match fix {
        Fix::NoNoise => "noise",
        Fix::NoLatency => "latency",
        Fix::HigherRate => "rate",
        Fix::LongerHistory => "history",
        Fix::NoSensor => "samples",
    }
}

fn advice_on_sensor(fix: Fix, is_custom: bool) -> &'static str {
    match fix {
        Fix::NoNoise if is_custom => "fit more samples, or filter them",
        Fix::NoNoise => "lower `sensor.noise`, or sweep `predictor.window`",
        Fix::NoLatency if is_custom => "predict from the newest sample's time, or lower `sensor.latency`",
        Fix::NoLatency => "lower `sensor.latency`",
        Fix::HigherRate if is_custom => "check which samples it picks, or raise `sensor.rate`",
        Fix::HigherRate => "raise `sensor.rate`",
        Fix::LongerHistory => "raise `sensor.history`",
        Fix::NoSensor if is_custom => {
            "check how it estimates the motion from them, and that it reads their times"
        }
        Fix::NoSensor => "sweep `predictor.window`, or try another kind",
    }
}

fn advice_on_doubt(doubt: Doubt) -> &'static str {
    match doubt {
        Doubt::Solver => "change those keys, since the prediction was right",
        Doubt::End => "try fewer launches, or a longer track",
        Doubt::Past => "try a later `fire.start`",
        Doubt::Rows => "try a better recording, or a fit to more samples",
        Doubt::Curve => "try a smoother prediction, or a shorter flight",
    }
}
