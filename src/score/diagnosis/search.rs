//! The search for the fewest shortcuts that reproduce some aims.

use std::cell::Cell;

use super::shortcut::{SHORTCUTS, Shortcut};
use super::specimen::{Gap, Outlook, Specimen};
use crate::order::Order;

/// All angles here are in degrees. Aims within this of a model are that model's, but for the rounding of a log.
pub(super) const MATCH: f64 = 0.01;
/// With fewer different aims than this, one of the many pairs could come that near by chance, so a pair must come nearer.
const ENOUGH_AIMS: usize = 5;
const MATCH_OF_A_PAIR: f64 = 0.002;
/// With enough aims a model may be off by up to this, if each of its shortcuts brings it many times nearer.
const LOOSEST: f64 = 0.5;
/// That is how many times, and how many if what is left is like noise, as from rounding or a game's own estimates.
const GAIN: f64 = 20.0;
const GAIN_IN_NOISE: f64 = 5.0;
/// A wrong model is off the same way from one aim to the next. For noise, the mean cosine between the two is under this.
const MOST_ALIKE: f64 = 0.6;
/// Gaps below this are the arithmetic's, and are all equal.
const ROUNDING: f64 = 1e-6;
/// One aim in so many may be something else, as where code falls back on another rule.
pub(super) const AIMS_TO_AN_OUTLIER: usize = 10;
/// How much better an outlook must fit than the truth, in powers of ten.
const OUTLOOK_COST: f64 = 0.3;
/// Costs within this of each other are equal, and the earlier model is kept.
const TIE: f64 = 1e-3;
/// In evaluations of a parabola. It is some seconds, after which no more models are tried.
const MOST_WORK: usize = 100_000_000;

#[derive(Clone)]
pub(super) struct Model {
    pub outlook: Outlook,
    pub shortcuts: Vec<Shortcut>,
    /// The greatest gap, but for outliers.
    pub gap: f64,
}

/// How near a model comes to the aims.
struct Fit {
    /// The greatest gap, but for outliers.
    gap: f64,
    is_like_noise: bool,
}

pub(super) struct Search<'a> {
    specimens: &'a [Specimen],
    /// Those that differ from each other.
    outlooks: Vec<Outlook>,
    has_enough_aims: bool,
    work: Cell<usize>,
}

impl<'a> Search<'a> {
    pub fn new(specimens: &'a [Specimen]) -> Self {
        let differs = |pair: &&[Specimen]| !pair[0].direction.abs_diff_eq(pair[1].direction, ROUNDING);
        let has_enough_aims = specimens.windows(2).filter(differs).count() + 1 >= ENOUGH_AIMS;
        let mut outlooks: Vec<Outlook> = Vec::new();
        for outlook in Outlook::ALL {
            if outlooks
                .iter()
                .all(|&earlier| specimens.iter().any(|specimen| specimen.tells_apart(earlier, outlook)))
            {
                outlooks.push(outlook);
            }
        }
        Self { specimens, outlooks, has_enough_aims, work: Cell::new(0) }
    }

    /// The model that fits best for its size, if any fits.
    pub fn best(&self) -> Option<Model> {
        let is_open =
            |shortcut: &Shortcut| self.specimens.iter().any(|specimen| specimen.is_open_to(*shortcut));
        let open: Vec<Shortcut> = SHORTCUTS.iter().copied().filter(is_open).collect();
        let singles = open.iter().map(|&only| vec![only]);
        let pairs = open.iter().enumerate().flat_map(|(index, &first)| {
            open[index + 1..]
                .iter()
                .filter(move |second| first.goes_with(**second))
                .map(move |&second| vec![first, second])
        });
        let mut best: Option<Model> = None;
        for shortcuts in [Vec::new()].into_iter().chain(singles).chain(pairs) {
            for &outlook in &self.outlooks {
                let least_cost = self.cost(&Model { outlook, shortcuts: shortcuts.clone(), gap: 0.0 });
                if self.work.get() > MOST_WORK
                    || best.as_ref().is_some_and(|best| self.cost(best) <= least_cost)
                {
                    continue;
                }
                if let Some(model) = self.fitting(outlook, &shortcuts)
                    && best.as_ref().is_none_or(|best| self.cost(&model) < self.cost(best) - TIE)
                {
                    best = Some(model);
                }
            }
        }
        best
    }

    /// Lower is better. Among few aims, only an exact fit says more than a match does.
    fn cost(&self, model: &Model) -> f64 {
        let gap = if self.has_enough_aims || model.gap <= ROUNDING { model.gap.max(ROUNDING) } else { MATCH };
        let of_outlook = if model.outlook == Outlook::Truth { 0.0 } else { OUTLOOK_COST };
        gap.log10() + of_outlook + model.shortcuts.iter().map(|shortcut| shortcut.cost()).sum::<f64>()
    }

    fn fitting(&self, outlook: Outlook, shortcuts: &[Shortcut]) -> Option<Model> {
        let limit = match shortcuts {
            _ if self.has_enough_aims => LOOSEST,
            [] | [_] => MATCH,
            _ => MATCH_OF_A_PAIR,
        };
        let Fit { gap, is_like_noise } = self.fit(outlook, shortcuts, limit)?;
        let model = Model { outlook, shortcuts: shortcuts.into(), gap };
        let gain = if is_like_noise { GAIN_IN_NOISE } else { GAIN };
        (gap <= MATCH || self.earns_its_parts(&model, gain)).then_some(model)
    }

    /// Whether the model is far nearer than any that has only some of its shortcuts or, if it has none, than the truth.
    fn earns_its_parts(&self, model: &Model, gain: f64) -> bool {
        let is_rival = |outlook: Outlook, shortcuts: &[Shortcut]| {
            self.fit(outlook, shortcuts, gain * model.gap).is_some()
        };
        let fewer: &[&[Shortcut]] = match &model.shortcuts[..] {
            [] => return !is_rival(Outlook::Truth, &[]),
            [_] => &[&[]],
            both => &[&[], &both[..1], &both[1..]],
        };
        !fewer.iter().any(|shortcuts| self.outlooks.iter().any(|&outlook| is_rival(outlook, shortcuts)))
    }

    /// `None` if more than the outliers are further off than the `limit`.
    fn fit(&self, outlook: Outlook, shortcuts: &[Shortcut], limit: f64) -> Option<Fit> {
        let outliers = self.specimens.len() / AIMS_TO_AN_OUTLIER;
        let mut near = Vec::new();
        for (index, specimen) in self.specimens.iter().enumerate() {
            let gap = specimen.gap(outlook, shortcuts);
            self.work.set(self.work.get().saturating_add(gap.work));
            if gap.degrees <= limit {
                near.push(gap);
            } else if index + 1 - near.len() > outliers || self.work.get() > MOST_WORK {
                return None;
            }
        }
        let alikeness =
            |pair: &[Gap]| pair[0].offset.normalize_or_zero().dot(pair[1].offset.normalize_or_zero());
        let is_like_noise =
            near.windows(2).map(alikeness).sum::<f64>() < MOST_ALIKE * (near.len() as f64 - 1.0);
        near.order_by_number(|found| found.degrees);
        let gap = near.get(self.specimens.len().checked_sub(outliers + 1)?)?.degrees;
        Some(Fit { gap, is_like_noise })
    }
}
