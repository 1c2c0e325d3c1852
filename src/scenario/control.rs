//! `[[control]]`: a slider for one number.

use std::borrow::Cow;

use super::checker::Checker;
use super::files::Files;
use super::findings::{Checked, Findings};
use super::recipe::{Common, MOST_CHECKED_VALUES, Recipe, SetupCheck};
use super::sweep::{self, Sweep};
use super::values::{constant, each, label, number, positive};
use super::world::unit;
use crate::diagnostic::{Error, Place};
use crate::spec::{ControlSpec, DottedKey, Edit, Key, Layers, List, Node, Origin};
use crate::text::{power_below, tidied, trimmed};

/// More sliders than this would push the figure off a phone's screen.
const MOST_CONTROLS: usize = 12;
/// By default a slider's step is the power of ten that gives it at least this many.
const LEAST_STEPS: f64 = 50.0;
/// A control is tried at both of its ends, and one step in.
const TRIALS: usize = 3;

#[derive(Clone)]
pub(crate) struct Control {
    pub key: DottedKey,
    pub from: f64,
    pub to: f64,
    pub step: f64,
    /// `None` if the file leaves the key to its default, or gives it a name.
    pub value: Option<f64>,
    /// What the author calls the key, and its unit.
    pub label: Option<String>,
    pub unit: Option<String>,
    places: Places,
}

/// Where its numbers are written.
#[derive(Clone)]
struct Places {
    from: Place,
    to: Place,
    step: Option<Place>,
}

/// What a control changes.
#[derive(Clone, Copy)]
pub(super) struct Controlled<'a> {
    /// The file and the flags, with no variant merged in.
    pub tree: &'a Node,
    pub recipes: &'a [Recipe],
    pub sweep: Option<&'a Sweep>,
    pub sweep_origin: Option<Origin>,
}

pub(super) fn check(
    checker: &mut Checker<'_>,
    list: &Key<List<ControlSpec>>,
    controlled: Controlled<'_>,
) -> Checked<Vec<Control>> {
    checker.at_most(list, MOST_CONTROLS, "sliders", "a param can change several keys at once")?;
    let values = || controlled.recipes.iter().map(|recipe| recipe.tree.size()).sum::<usize>();
    if !list.items().is_empty() && values() * TRIALS * list.items().len() > MOST_CHECKED_VALUES {
        let is = "is over the limit of 5,000,000 for the values in this file × 3 × its sliders";
        return checker.refuse(list.site, is, "move a long path to a track file");
    }
    let read = |checker: &mut Checker<'_>, table: &Key<ControlSpec>| control(checker, table, controlled);
    let mut controls: Vec<Control> = Vec::new();
    for (control, table) in each(read)(checker, list)?.into_iter().zip(list.items()) {
        let site = table.value.as_ref().map_or(table.site, |spec| spec.key.site);
        if controls.iter().any(|earlier| earlier.key == control.key) {
            return checker.refuse(site, "is already another control's", "give each key one slider");
        }
        let is_swept = controlled.sweep.is_some_and(|sweep| sweep.changes(&control.key.name()));
        // A sweep on the command line is there to explore, and takes the slider's place.
        if is_swept && controlled.sweep_origin != Some(Origin::Flag) {
            return checker.refuse(
                site,
                "is swept, so a slider would have no effect",
                "remove one of the two",
            );
        }
        if !is_swept {
            controls.push(control);
        }
    }
    Ok(controls)
}

fn control(
    checker: &mut Checker<'_>,
    table: &Key<ControlSpec>,
    controlled: Controlled<'_>,
) -> Checked<Control> {
    let spec = checker.table(table)?;
    let key = checker.required(&spec.key, "\"weapon.speed\"", sweep::key);
    let from = checker.required(&spec.from, "20", number);
    let to = checker.required(&spec.to, "40", number);
    let step = checker.optional(&spec.step, positive);
    let label = checker.optional(&spec.label, label);
    let unit = checker.optional(&spec.unit, unit);
    let key = key?;
    let from = from?;
    let to = to?;
    let step = step?;
    if to <= from {
        return checker.refuse(spec.to.site, "must be above `from`", "a slider grows to the right");
    }
    if step.is_some_and(|step| step > tidied(to - from, to.abs().max(from.abs()))) {
        return checker.refuse(
            spec.step.site,
            "is more than the way from `from` to `to`",
            "lower it, or leave it out",
        );
    }
    if controlled.recipes.iter().all(|recipe| key.origin_in(&recipe.tree) == Some(Origin::Variant)) {
        let hint =
            "a slider changes the file's own value, which a variant overrides: use a param in their formulas";
        return checker.refuse(
            spec.key.site,
            "is set by every variant, so a slider would have no effect",
            hint,
        );
    }
    let value = match key.number_in(controlled.tree) {
        Some(number) => constant(&number, &checker.params),
        None if key.top() == "params" => {
            return checker.refuse(spec.key.site, "names no param", "give it a value in [params]");
        }
        None => key.is_component().then_some(0.0),
    };
    let place = |key: &Key<_>| checker.sites.place(key.site).clone();
    Ok(Control {
        key,
        from,
        to,
        step: step.unwrap_or_else(|| power_below((to - from) / LEAST_STEPS)),
        value,
        label: label?,
        unit: unit?,
        places: Places {
            from: place(&spec.from),
            to: place(&spec.to),
            step: step.map(|_| place(&spec.step)),
        },
    })
}

/// A sound scenario, in which controls are tried.
pub(super) struct Trial<'a> {
    pub layers: &'a Layers,
    pub recipes: &'a [Recipe],
    pub sweep: Option<&'a Sweep>,
    pub common: &'a Common,
    pub files: &'a Files,
}

impl Trial<'_> {
    /// Fails if the key cannot have the slider's values. One that takes only whole numbers gets a step of 1.
    pub fn prove(&self, control: &mut Control) -> Result<(), Error> {
        let Places { from, to, step } = &control.places;
        self.try_at(control, control.from, from)?;
        self.try_at(control, control.to, to)?;
        let second = (control.from + control.step).min(control.to);
        match self.try_at(control, second, step.as_ref().unwrap_or(from)) {
            Err(_) if step.is_none() && control.from.fract() == 0.0 && control.step < 1.0 => {
                control.step = 1.0
            }
            tried => tried?,
        }
        Ok(())
    }

    fn try_at(&self, control: &Control, number: f64, place: &Place) -> Result<(), Error> {
        let edit = Edit { key: control.key.clone(), number, place: place.clone() };
        let layers = self.layers.edited(&[edit], self.common.components())?;
        let mut files = self.files.clone();
        let mut check = SetupCheck::new(&mut files, Cow::Borrowed(self.common));
        let mut findings = Findings::default();
        for recipe in self.recipes {
            // Its mistakes are among the findings.
            let _ = check.first(&recipe.over(&layers), self.sweep, &mut findings);
        }
        findings.report_idle(check.idle);
        let context = format!("with the slider of `{}` at {}", control.key.name(), trimmed(number));
        findings.conclude(Ok(())).map_err(|error| error.during(&context))
    }
}
