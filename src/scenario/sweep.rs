//! `[sweep]`: keys that take one value after another.

use std::sync::Arc;

use super::checker::{Checker, Decision};
use super::findings::{Checked, Reported};
use super::point::{Setting, SweepPoint};
use super::values::{each, label, number, string, whole};
use super::world::unit;
use crate::diagnostic::{Diagnostic, Place};
use crate::spec::{DottedKey, Key, List, Node, SweepSpec, SweptValue};
use crate::text::tidied;

/// The results of every point are held in memory.
const MOST_POINTS: usize = 10_000;
/// Each key is a column of every table.
const MOST_KEYS: usize = 8;
const DEFAULT_STEPS: u64 = 11;
/// What the top level has that is the same for every point.
const UNSWEPT: [&str; 11] = [
    "figure",
    "title",
    "subtitle",
    "description",
    "version",
    "extends",
    "words",
    "note",
    "variant",
    "sweep",
    "control",
];

/// A grid of points, which has every combination of its axes' values.
#[derive(Clone)]
pub(crate) struct Sweep {
    /// There is at least one.
    pub axes: Vec<SweepAxis>,
    /// Where it is written, for work that turns out to be too much.
    pub place: Place,
    /// Whether every one of its runs takes only microseconds.
    pub is_quick: bool,
}

/// One key and its values.
#[derive(Clone)]
pub(crate) struct SweepAxis {
    /// The dotted key, as results give it.
    pub name: Arc<str>,
    pub key: DottedKey,
    /// There is at least one.
    pub(super) values: Vec<SweptValue>,
    /// Whether they are evenly spaced between `from` and `to`.
    pub is_range: bool,
    /// What the author calls the key, and its unit.
    pub label: Option<String>,
    pub unit: Option<String>,
}

/// A point, and the value for each axis that makes it.
pub(super) struct Assignment<'a> {
    pub point: SweepPoint,
    axes: &'a [SweepAxis],
    values: Vec<SweptValue>,
}

impl Assignment<'_> {
    /// A tree with these values laid over it. A vector that is not written starts as zero, with so many `components`.
    pub fn over(&self, tree: &Node, components: usize) -> Result<Node, Diagnostic> {
        let mut tree = tree.clone();
        for (axis, value) in self.axes.iter().zip(&self.values) {
            value.assign(&axis.key, &mut tree, components)?;
        }
        Ok(tree)
    }

    /// How many components the vectors need for these keys to have an effect.
    pub fn least_components(&self) -> usize {
        let needs_depth =
            |axis: &SweepAxis| matches!(axis.key.parts()[..], [_, _, .., "z"] | ["solver", "yaw"]);
        if self.axes.iter().any(needs_depth) { 3 } else { 2 }
    }
}

impl Sweep {
    pub fn point_count(&self) -> usize {
        self.axes.iter().fold(1, |count: usize, axis| count.saturating_mul(axis.len()))
    }

    /// Whether it changes anything but the predictor.
    pub fn changes_scene(&self) -> bool {
        self.axes.iter().any(|axis| axis.key.top() != "predictor")
    }

    /// Whether it changes the key with this dotted name, or a part of it.
    pub(super) fn changes(&self, name: &str) -> bool {
        self.axes.iter().any(|axis| axis.key.overlaps(name))
    }

    /// Whether it writes a track or a log, or any of their keys.
    pub(super) fn names_recording(&self) -> bool {
        let names = |axis: &SweepAxis| {
            axis.key.names_recording() || axis.values.iter().any(SweptValue::names_recording)
        };
        self.axes.iter().any(names)
    }

    /// The point with this index.
    pub(super) fn assignment(&self, index: usize) -> Assignment<'_> {
        let mut stride = self.point_count();
        let value = |axis: &SweepAxis| {
            stride /= axis.len();
            axis.values[index / stride % axis.len()].clone()
        };
        let values: Vec<SweptValue> = self.axes.iter().map(value).collect();
        let setting = |(axis, value): (&SweepAxis, _)| axis.setting_of(value);
        let settings = self.axes.iter().zip(&values).map(setting).collect();
        Assignment { point: SweepPoint { index, settings }, axes: &self.axes, values }
    }

    /// A point of a sweep with one axis, which may lie between its own.
    pub(super) fn point_at(&self, number: f64) -> SweepPoint {
        let setting = Setting { key: Arc::clone(&self.axes[0].name), value: number.into() };
        SweepPoint { index: 0, settings: [setting].into() }
    }
}

impl SweepAxis {
    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// The key at each of its values.
    pub fn settings(&self) -> impl Iterator<Item = Setting> {
        self.values.iter().map(|value| self.setting_of(value))
    }

    fn setting_of(&self, value: &SweptValue) -> Setting {
        Setting { key: Arc::clone(&self.name), value: value.json() }
    }
}

/// `None` if there are no sweeps.
pub(super) fn check(checker: &mut Checker<'_>, list: &Key<List<SweepSpec>>) -> Checked<Option<Sweep>> {
    let Some(last) = list.items().last() else { return Ok(None) };
    checker.at_most(list, MOST_KEYS, "keys", "a param can change several keys at once")?;
    let sweep = Sweep {
        axes: each(axis)(checker, list)?,
        place: checker.sites.place(last.site).clone(),
        is_quick: false,
    };
    for (index, (axis, table)) in sweep.axes.iter().zip(list.items()).enumerate() {
        if sweep.axes[..index].iter().any(|earlier| earlier.name == axis.name) {
            let site = table.value.as_ref().map_or(table.site, |spec| spec.key.site);
            return checker.refuse(site, "is already another sweep's", "sweep each key once");
        }
    }
    if sweep.point_count() > MOST_POINTS {
        let hint = "several sweeps make a grid, so their steps multiply";
        return checker.refuse(last.site, "is over the limit of 10,000 points", hint);
    }
    Ok(Some(sweep))
}

fn axis(checker: &mut Checker<'_>, table: &Key<SweepSpec>) -> Checked<SweepAxis> {
    let spec = checker.table(table)?;
    let key = checker.required(&spec.key, "\"weapon.speed\"", key);
    let label = checker.optional(&spec.label, label);
    let unit = checker.optional(&spec.unit, unit);
    let forms = [spec.from.site, spec.values.site];
    let Some(form) = checker.one_of(&forms) else {
        return checker.missing(&forms, "add `from = 20` and `to = 30`, or `values = [15, 30, 45]`");
    };
    if form.is_contested {
        return Err(Reported);
    }
    let is_range = form.site == spec.from.site;
    let values = if is_range { range(checker, spec) } else { listed(checker, spec) };
    let key = key?;
    let name = key.name().into();
    Ok(SweepAxis { name, key, values: values?, is_range, label: label?, unit: unit? })
}

/// A key that decides the shots.
pub(super) fn key(checker: &mut Checker<'_>, key: &Key<String>) -> Checked<DottedKey> {
    let text = string(checker, key)?;
    let Some(swept) = DottedKey::parse(checker.sites.place(key.site), &text) else {
        return checker.refuse(
            key.site,
            "is not a key",
            "write it like \"weapon.speed\" or \"target.position.x\"",
        );
    };
    let top = swept.top();
    if UNSWEPT.contains(&top) {
        let is = format!("cannot name `{top}`, which is the same at every point");
        return checker.refuse(key.site, &is, "name a key that decides the shots, like \"weapon.speed\"");
    }
    Ok(swept)
}

fn range(checker: &mut Checker<'_>, spec: &SweepSpec) -> Checked<Vec<SweptValue>> {
    let from = number(checker, &spec.from);
    let to = checker.required(&spec.to, "30", number);
    let steps = checker.optional(&spec.steps, whole(2..=MOST_POINTS as u64));
    let from = from?;
    let to = to?;
    if from == to {
        return checker.refuse(spec.to.site, "is the same as `from`", "for one value, write `values = [20]`");
    }
    let last = steps?.unwrap_or(DEFAULT_STEPS) - 1;
    let value = |step: u64| {
        // A value that is a mistake is blamed on the nearer end.
        let end = if 2 * step <= last { &spec.from } else { &spec.to };
        let number = match step {
            0 => from,
            _ if step == last => to,
            _ => tidied(from + (to - from) * step as f64 / last as f64, from.abs().max(to.abs())),
        };
        SweptValue::number(number, checker.sites.place(end.site))
    };
    Ok((0..=last).map(value).collect())
}

fn listed(checker: &mut Checker<'_>, spec: &SweepSpec) -> Checked<Vec<SweptValue>> {
    let because = &"on a sweep of `values`";
    let decision = Decision { origin: checker.sites.origin(spec.values.site), because };
    for key in [spec.to.site, spec.steps.site] {
        checker.idle(key, &decision, "`from` in place of `values`");
    }
    let items = spec.values.items();
    if items.is_empty() {
        return checker.refuse(spec.values.site, "is empty", "write it like [15, 30, 45]");
    }
    Ok(items.iter().filter_map(|item| SweptValue::written(checker.sites, item.site)).collect())
}
