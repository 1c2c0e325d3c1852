//! Finds the cause of a predictor's misses. The model is named only once every other has been ruled out.

use super::blame::{Evidence, Finding, share_out};
use super::doubt::Excuse;
use super::fix::Fix;
use super::handicap::{Burden, Handicap};
use super::options::Causes;
use super::reruns::{Reruns, Rival};
use super::row::Score;
use super::verdict::{Suspects, Verdict};
use crate::order::Order;
use crate::solver::Role;

/// What wins back this share of the lost hits is the cure, and what wins back less than the rest is no cause.
const CURE: f64 = 0.75;

/// Ever better sensors.
const FLAWLESS: &[Fix] = &[Fix::NoNoise, Fix::NoLatency];
const KEEN: &[Fix] = &[Fix::NoNoise, Fix::NoLatency, Fix::HigherRate, Fix::LongerHistory];
const TRUE_STATE: &[Fix] = &[Fix::NoSensor];
const SENSORS: [&[Fix]; 3] = [FLAWLESS, KEEN, TRUE_STATE];

/// Fills in the cause of a row that has misses.
#[inline(never)]
pub(super) fn explain(row: &mut Score, reruns: &mut Reruns<'_>, causes: Causes) {
    if causes == Causes::WithRates {
        let sensors = [&[Fix::NoNoise], &[Fix::NoLatency], FLAWLESS];
        reruns.make(&sensors);
        [row.hit_rate_without_noise, row.hit_rate_without_latency, row.hit_rate_with_perfect_sensor] =
            sensors.map(|fixes| {
                if reruns.that_apply(fixes).is_empty() { None } else { reruns.hit_rate(fixes, row.role) }
            });
    }
    let ceiling = reruns.perfect.hit_rate(row.role);
    let mut inquiry = Inquiry { role: row.role, hit_rate: row.hit_rate, ceiling, reruns };
    let (verdict, finding) = inquiry.conclusion();
    let rival = if matches!(verdict, Verdict::Model { .. }) { inquiry.rival() } else { None };
    let burden = burden(reruns, row.role, ceiling);
    row.cause = Some(verdict.describe(row.hit_rate, burden.as_ref()));
    let is_custom = reruns.setup.predictor.is_custom;
    row.blames = share_out(row, &Evidence { verdict, finding, rival, ceiling, burden, is_custom });
}

/// The fewest handicaps that cost about as many hits as they all do, if that is more than a few of those that a
/// perfect predictor loses. `ceiling` is its hit rate.
fn burden(reruns: &mut Reruns<'_>, role: Role, ceiling: f64) -> Option<Burden> {
    let mut handicaps = Handicap::of(reruns.setup);
    if handicaps.is_empty() || ceiling == 1.0 {
        return None;
    }
    let mut without = reruns.hit_rate_without(&handicaps, role)?;
    let cost = without - ceiling;
    if cost < (1.0 - CURE) * (1.0 - ceiling) {
        return None;
    }
    for handicap in handicaps.clone() {
        let others: Vec<Handicap> = handicaps.iter().copied().filter(|&other| other != handicap).collect();
        if !others.is_empty()
            && let Some(rate) = reruns.hit_rate_without(&others, role)
            && rate - ceiling >= CURE * cost
        {
            handicaps = others;
            without = rate;
        }
    }
    Some(Burden { handicaps, with: ceiling, without, is_most: without - ceiling >= CURE * (1.0 - ceiling) })
}

fn cured(cure: Finding) -> (Verdict, Option<Finding>) {
    (Verdict::Cured { fixes: cure.fixes.clone(), rate: cure.hit_rate }, Some(cure))
}

struct Inquiry<'a, 'b> {
    role: Role,
    hit_rate: f64,
    /// The perfect predictor's hit rate.
    ceiling: f64,
    reruns: &'a mut Reruns<'b>,
}

impl Inquiry<'_, '_> {
    /// The verdict, and a finding that has only the fixes which are shown to matter.
    fn conclusion(&mut self) -> (Verdict, Option<Finding>) {
        let (verdict, finding) = self.verdict();
        let Some(finding) = finding else { return (verdict, None) };
        let finding = self.narrowed(finding);
        // Code that counts samples, or assumes their rate, is another predictor once it is given other samples, so its
        // doing better then does not show that they were too few.
        if finding.fixes.iter().any(|fix| fix.changes_sampling())
            && let Some(rival) = self.rival()
        {
            return (Verdict::Outdone(rival), None);
        }
        (verdict, Some(finding))
    }

    /// Keeps the fewest fixes that win back about as many hits as the finding's, or none if those are only a few.
    fn narrowed(&mut self, finding: Finding) -> Finding {
        let won_back = self.won_back(finding.hit_rate);
        if won_back >= CURE {
            return finding;
        }
        if won_back >= 1.0 - CURE {
            let share = CURE * won_back;
            for sensor in SENSORS {
                let fixes = self.reruns.that_apply(sensor);
                if let Some(rate) = self.rate_if_enough(&fixes, share) {
                    return Finding { excuses: finding.excuses, ..self.fewest(fixes, rate, share) };
                }
            }
        }
        Finding { fixes: Vec::new(), hit_rate: self.hit_rate, ..finding }
    }

    /// A built-in predictor that cures the misses of the user's own, from the same samples.
    fn rival(&mut self) -> Option<Rival> {
        if !self.reruns.setup.predictor.is_custom {
            return None;
        }
        self.reruns.best_rival(self.role).filter(|rival| self.won_back(rival.hit_rate) >= CURE)
    }

    /// With the run that it rests on, if it needed one.
    fn verdict(&mut self) -> (Verdict, Option<Finding>) {
        if self.ceiling - self.hit_rate <= (1.0 - CURE) * (1.0 - self.hit_rate) {
            return (Verdict::NotThePredictor { rate: self.ceiling }, None);
        }
        if let Some(cure) = self.single_cure() {
            return cured(cure);
        }
        let mut findings = Vec::new();
        let mut has_failed = false;
        for sensor in SENSORS {
            let fixes = self.reruns.that_apply(sensor);
            if fixes.is_empty() && sensor != FLAWLESS {
                continue;
            }
            if let Some(rate) = self.rate_if_enough(&fixes, CURE) {
                return cured(self.fewest(fixes, rate, CURE));
            }
            // A long history reaches before the start in many launches, which would excuse any model.
            match self.finding(&fixes, sensor != KEEN) {
                Some(finding) if self.won_back(finding.excused_rate()) >= CURE => {
                    return (Verdict::Excused(self.suspects(&finding)), Some(finding));
                }
                Some(finding) => findings.push(finding),
                None => has_failed = true,
            }
        }
        // Of equal findings `max_by` takes the last, so going backward finds the one with the fewest fixes.
        let best = findings.iter().rev().max_by(|a, b| a.excused_rate().total_cmp(&b.excused_rate()));
        let has_sensor = !self.reruns.that_apply(TRUE_STATE).is_empty();
        let verdict = match best {
            Some(best) if !has_failed && self.won_back(best.excused_rate()) >= 1.0 - CURE => {
                Verdict::PartlyModel {
                    suspects: self.suspects(best),
                    fixes: best.fixes.clone(),
                    rate: best.hit_rate,
                }
            }
            Some(best) if !has_failed => Verdict::Model { rate: has_sensor.then_some(best.hit_rate) },
            _ => Verdict::Unknown,
        };
        (verdict, best.cloned())
    }

    /// The better of no noise and no latency, if either is enough.
    fn single_cure(&mut self) -> Option<Finding> {
        let fixes = self.reruns.that_apply(FLAWLESS);
        self.reruns.make(&fixes.iter().map(std::slice::from_ref).collect::<Vec<_>>());
        let cures = fixes.into_iter().filter_map(|fix| Some((fix, self.rate_if_enough(&[fix], CURE)?)));
        let (fix, rate) = cures.max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(Finding { fixes: vec![fix], hit_rate: rate, excuses: Vec::new() })
    }

    /// Leaves out each of these fixes, which together give this `rate`, if the others win back that `share` of the lost hits.
    fn fewest(&mut self, mut fixes: Vec<Fix>, mut rate: f64, share: f64) -> Finding {
        for fix in fixes.clone() {
            let others: Vec<Fix> = fixes.iter().copied().filter(|&other| other != fix).collect();
            if let Some(rate_of_others) = self.rate_if_enough(&others, share) {
                fixes = others;
                rate = rate_of_others;
            }
        }
        Finding { fixes, hit_rate: rate, excuses: Vec::new() }
    }

    /// The hit rate with these fixes, if they win back this `share` of the lost hits.
    fn rate_if_enough(&mut self, fixes: &[Fix], share: f64) -> Option<f64> {
        self.reruns.hit_rate(fixes, self.role).filter(|&rate| self.won_back(rate) >= share)
    }

    fn finding(&mut self, fixes: &[Fix], takes_excuses: bool) -> Option<Finding> {
        let hit_rate = self.reruns.hit_rate(fixes, self.role)?;
        let to_cure = self.hit_rate + CURE * (self.ceiling - self.hit_rate) - hit_rate;
        let excuses =
            if takes_excuses { self.reruns.excuses(fixes, self.role, to_cure)? } else { Vec::new() };
        Some(Finding { fixes: fixes.into(), hit_rate, excuses })
    }

    /// The greatest excuse first. The sensor is a suspect if a better one wins back more than a few hits.
    fn suspects(&self, finding: &Finding) -> Suspects {
        let mut excuses: Vec<&Excuse> = finding.excuses.iter().collect();
        excuses.order_by(|a, b| b.share.total_cmp(&a.share));
        Suspects {
            has_sensor: self.won_back(finding.hit_rate) >= 1.0 - CURE,
            doubts: excuses.into_iter().map(|excuse| excuse.doubt).collect(),
        }
    }

    /// The share of the lost hits that a run with this hit rate wins back.
    fn won_back(&self, rate: f64) -> f64 {
        /// Rates are ratios of counts, and an exact tie must not be decided by their rounding.
        const ROUNDING: f64 = 1e-9;
        (rate - self.hit_rate) / (self.ceiling - self.hit_rate) + ROUNDING
    }
}
