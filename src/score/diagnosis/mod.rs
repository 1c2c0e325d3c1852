//! Names the known shortcuts that reproduce aims which are not the solver's.

mod search;
mod shortcut;
mod specimen;

use super::row::Score;
use super::trial::{ShotSummary, Trial};
use crate::scenario::Setup;
use crate::simulate::in_parallel;
use crate::text::{percent, trimmed};
use search::{AIMS_TO_AN_OUTLIER, MATCH, Model, Search};
use shortcut::{Kind, Lead};
use specimen::{Outlook, Specimen};

/// Models are sought on an even sample of this many aims, and the best is then held to a larger one.
const AIMS_SEARCHED: usize = 20;
const AIMS_CHECKED: usize = 500;
/// An aim that is further from the model than this many times the others are is an outlier.
const OUTLYING: f64 = 3.0;

pub(super) struct Diagnosis {
    /// The names of the shortcuts.
    pub name: String,
    /// The same for people, with how well they fit.
    sentence: String,
    outlook: Outlook,
    has_shortcuts: bool,
}

impl Diagnosis {
    /// The cause of the misses in a `row` of `setup`. Aims that take no shortcut are not that, so then it lists what can be.
    pub fn cause(&self, row: &Score, setup: &Setup) -> String {
        let mut cause = format!("{} hit; {}", percent(row.hit_rate), self.sentence);
        let suspects = [
            (self.outlook != Outlook::Truth, "the target's changes of course"),
            (setup.sensor.is_some_and(|sensor| sensor.noise > 0.0), "the sensor's noise"),
            (setup.mount.spread > 0.0, "the weapon's spread"),
            (setup.mount.turret.is_some(), "the turn rate"),
            (!setup.world.obstacles.is_empty() || setup.world.ground.is_some(), "obstacles or the ground"),
            (row.unsolved > 0, "the launches with no shot"),
        ];
        let suspects: Vec<&str> =
            suspects.into_iter().filter(|(is_suspect, _)| *is_suspect).map(|(_, name)| name).collect();
        if !self.has_shortcuts && !suspects.is_empty() {
            cause += &format!("; the misses can come from {}", suspects.join(" and "));
        }
        cause
    }
}

/// `None` if nothing that is known fits the aims of `trial`, which is a run of `setup`.
pub(super) fn diagnose(setup: &Setup, trial: &Trial) -> Option<Diagnosis> {
    let shots: Vec<ShotSummary> = trial.of_first_seed(setup.solver.roles[0]).flatten().collect();
    let sample = |most: usize| -> Vec<Specimen> {
        let count = shots.len().min(most);
        let picked: Vec<&ShotSummary> = (0..count).map(|order| &shots[order * shots.len() / count]).collect();
        let specimens = in_parallel(&picked, &|shot| Specimen::of(setup, shot.launch, shot.intended));
        specimens.into_iter().flatten().collect()
    };
    let model = Search::new(&sample(AIMS_SEARCHED)).best()?;

    let checked = sample(AIMS_CHECKED);
    let mut near = in_parallel(&checked, &|specimen| specimen.gap(model.outlook, &model.shortcuts).degrees);
    near.retain(|&gap| gap <= MATCH.max(OUTLYING * model.gap));
    // The larger sample may have a few more outliers by chance.
    if (checked.len() - near.len()) * AIMS_TO_AN_OUTLIER > 2 * checked.len() {
        return None;
    }
    let share = match near.len() as f64 / checked.len() as f64 {
        1.0 => String::new(),
        share => format!("{} of ", percent(share)),
    };
    let within = trimmed(rounded_up(near.into_iter().fold(MATCH, f64::max)));
    Some(Diagnosis {
        name: name(&model),
        outlook: model.outlook,
        has_shortcuts: !model.shortcuts.is_empty(),
        sentence: format!("{share}your aims match {}, to {within}°", wording(&model)),
    })
}

fn name(model: &Model) -> String {
    let names: Vec<&str> = model.shortcuts.iter().map(|shortcut| shortcut.name).collect();
    if names.is_empty() { model.outlook.name().into() } else { names.join(" and ") }
}

fn wording(model: &Model) -> String {
    let wordings: Vec<&str> = model.shortcuts.iter().map(|shortcut| shortcut.wording).collect();
    let method = if wordings.is_empty() { "the exact shot".into() } else { wordings.join(", and ") };
    let leads = model.shortcuts.iter().all(|shortcut| shortcut.kind != Kind::Lead(Lead::None));
    match model.outlook.kept() {
        Some(kept) if leads => format!("{method}, for a target that keeps {kept}"),
        _ => method,
    }
}

/// To one significant digit.
fn rounded_up(value: f64) -> f64 {
    /// A value that is round must not be raised by the arithmetic's error.
    const SLACK: f64 = 1e-9;
    let digit = 10_f64.powf((value.log10() + SLACK).floor());
    (value / digit - SLACK).ceil() * digit
}
