//! Why a predictor misses, and that in words.

use super::doubt::Doubt;
use super::fix::Fix;
use super::handicap::Burden;
use super::reruns::Rival;
use crate::text::percent_among;

/// Each rate is the hit rate of the run that shows it.
pub(super) enum Verdict {
    /// Even a perfect predictor hits little more often.
    NotThePredictor { rate: f64 },
    /// These fixes to the sensor win back most of the lost hits.
    Cured { fixes: Vec<Fix>, rate: f64 },
    /// A built-in predictor wins back most of them from the same samples.
    Outdone(Rival),
    /// These can account for most of them.
    Excused(Suspects),
    /// These can account for some, in a run with these fixes, and nothing for the rest.
    PartlyModel { suspects: Suspects, fixes: Vec<Fix>, rate: f64 },
    /// Nothing can account for more than a few. With no sensor, there is no better run to give a rate.
    Model { rate: Option<f64> },
    /// A run that could have shown another cause failed.
    Unknown,
}

/// What, other than the model, has a part in the misses.
pub(super) struct Suspects {
    pub has_sensor: bool,
    pub doubts: Vec<Doubt>,
}

impl Verdict {
    /// The sentence for a predictor with this `hit_rate`, and for what holds back even a perfect one.
    pub fn describe(&self, hit_rate: f64, burden: Option<&Burden>) -> String {
        let mut rates = vec![hit_rate];
        rates.extend(self.rate());
        rates.extend(burden.into_iter().flat_map(|burden| [burden.with, burden.without]));
        let percent = |rate: f64| percent_among(rate, &rates);
        let mut evidence = Vec::new();
        if burden.is_none() || !matches!(self, Self::NotThePredictor { .. }) {
            evidence.push(self.evidence(hit_rate, &percent));
        }
        if let Some(Burden { handicaps, with, without, is_most }) = burden {
            let names = handicaps.iter().map(|handicap| handicap.name()).collect::<Vec<_>>().join(" and ");
            let rates = if *with == hit_rate {
                percent(*without)
            } else {
                format!("{} with a perfect predictor, and then {}", percent(*with), percent(*without))
            };
            let share = if *is_most && evidence.is_empty() { "the cause" } else { "part of the cause" };
            evidence.push(format!("{rates} without {names}: that is {share}"));
        }
        format!("{} hit; {}", percent(hit_rate), evidence.join("; "))
    }

    /// The hit rate that its evidence quotes.
    fn rate(&self) -> Option<f64> {
        match self {
            Self::NotThePredictor { rate } | Self::Cured { rate, .. } => Some(*rate),
            Self::Outdone(rival) => Some(rival.hit_rate),
            Self::PartlyModel { suspects, rate, .. } if suspects.doubts.is_empty() => Some(*rate),
            Self::Model { rate } => *rate,
            Self::PartlyModel { .. } | Self::Excused(_) | Self::Unknown => None,
        }
    }

    fn evidence(&self, hit_rate: f64, percent: &dyn Fn(f64) -> String) -> String {
        match self {
            Self::NotThePredictor { rate } => format!(
                "only {} with a perfect predictor: the cause is range, obstacles, spread or the method",
                percent(*rate)
            ),
            Self::Cured { fixes, rate } => format!("{} {}", percent(*rate), describe_fixes(fixes)),
            Self::Outdone(Rival { name, hit_rate }) => format!(
                "{} with `{name}` and the same samples: the fault is in the predictor",
                percent(*hit_rate)
            ),
            Self::Excused(suspects) => format!("the misses can come from {}", suspects.describe()),
            Self::PartlyModel { suspects, fixes, rate } if suspects.doubts.is_empty() => {
                let run = if fixes.contains(&Fix::NoSensor) { "the true state" } else { "a perfect sensor" };
                format!("{} with {run}: part is the sensor, and the rest is the model", percent(*rate))
            }
            Self::PartlyModel { suspects, .. } => {
                format!("part can come from {}, and the rest is the model", suspects.describe())
            }
            Self::Model { rate: None } => "there is no sensor to blame: the model is wrong".into(),
            Self::Model { rate: Some(rate) } => {
                let comparison = if *rate < hit_rate { "only" } else { "still" };
                format!("{comparison} {} with a perfect sensor: the model is wrong", percent(*rate))
            }
            Self::Unknown => "the cause is not known, since a run to find it failed".into(),
        }
    }
}

impl Suspects {
    fn describe(&self) -> String {
        let doubts = self.doubts.iter().map(|doubt| doubt.name());
        let sensor = self.has_sensor.then_some("the sensor");
        sensor.into_iter().chain(doubts).collect::<Vec<_>>().join(" and ")
    }
}

fn describe_fixes(fixes: &[Fix]) -> String {
    if fixes == [Fix::NoNoise, Fix::NoLatency] {
        return "without both noise and latency".into();
    }
    let phrases = fixes.iter().map(|fix| match fix {
        Fix::NoNoise => "without noise",
        Fix::NoLatency => "without latency",
        Fix::HigherRate => "with a higher sensor rate",
        Fix::LongerHistory => "with a longer sensor history",
        Fix::NoSensor => "with the true state in place of the sensor",
    });
    phrases.collect::<Vec<_>>().join(" and ")
}
