//! `[predictor]`: what the shooter believes.

use std::sync::Arc;

use super::checker::{Checker, Decision, Reader};
use super::files::Files;
use super::findings::Checked;
use super::values::{choice, each, formulas, positive, string};
use crate::diagnostic::{Diagnostic, Error, Place};
use crate::formula::Formula;
use crate::predict::{Belief, Command, FormulaPredictor, Kalman, Polynomial, Predictor, Turn};
use crate::spec::{self, KalmanModel, Key, List, Origin, PredictorKind, PredictorSpec, SiteId};

#[derive(Clone, Debug)]
pub(crate) struct NamedBelief {
    /// What figures and scores call it.
    pub name: String,
    pub belief: Belief,
    /// The highest derivative of the target's state that it may use.
    pub derivatives: usize,
    /// Whether it is a command or a Rust type. Those have no `window`, and lobshot does not know how they use their samples.
    pub is_custom: bool,
    /// Where it is written, for what goes wrong when it runs.
    pub place: Option<Place>,
}

impl NamedBelief {
    /// The name of the default kind, which is given the truth.
    pub const PERFECT: &str = "perfect";

    /// A predictor of the user's own, which may use all that it is given.
    pub fn custom(name: String, belief: Belief) -> Self {
        Self { name, belief, derivatives: 2, is_custom: true, place: None }
    }

    /// A kind with all its defaults.
    pub fn of_kind(kind: PredictorKind) -> Result<Self, Error> {
        Self::new(kind, Settings::default()).ok_or_else(|| {
            let name = spec::name_of(kind);
            let hint = format!("set it up in the scenario's [predictor], or with --set predictor.{name}=…");
            Diagnostic::new(format!("the `{name}` predictor has no defaults")).hint(hint).into()
        })
    }

    /// Every kind is built here. `None` if it lacks a setting that has no default.
    fn new(kind: PredictorKind, settings: Settings) -> Option<Self> {
        let Settings { window, model, process_noise, measurement_noise, formulas, command } = settings;
        let derivatives = match kind {
            PredictorKind::Perfect | PredictorKind::Hold => 0,
            PredictorKind::Linear => 1,
            PredictorKind::Kalman if model != Some(KalmanModel::Quadratic) => 1,
            PredictorKind::Formula => FormulaPredictor::degree(formulas.as_deref()?),
            _ => 2,
        };
        let belief = match kind {
            PredictorKind::Perfect => Belief::Perfect,
            PredictorKind::Command => Belief::Command(command?),
            PredictorKind::Hold | PredictorKind::Linear | PredictorKind::Quadratic => {
                built_in(Polynomial::new(derivatives, window))
            }
            PredictorKind::Turn => built_in(Turn::new(window)),
            PredictorKind::Formula => built_in(FormulaPredictor::new(formulas?, window)),
            PredictorKind::Kalman => {
                built_in(Kalman { degree: derivatives, process_noise, measurement_noise, window })
            }
        };
        let is_custom = kind == PredictorKind::Command;
        Some(Self { name: spec::name_of(kind).into(), belief, derivatives, is_custom, place: None })
    }
}

fn built_in(predictor: impl Predictor + 'static) -> Belief {
    Belief::Predictor(Arc::new(predictor))
}

/// The keys besides `kind`. Each is `None` if it is not written, or has no effect.
#[derive(Clone, Default)]
struct Settings {
    window: Option<f64>,
    model: Option<KalmanModel>,
    process_noise: Option<f64>,
    measurement_noise: Option<f64>,
    formulas: Option<Arc<[Formula]>>,
    command: Option<Command>,
}

impl Settings {
    /// Those of its keys that `keep` accepts.
    fn only(self, spec: &PredictorSpec, keep: impl Fn(SiteId) -> bool) -> Self {
        Self {
            window: self.window.filter(|_| keep(spec.window.site)),
            model: self.model.filter(|_| keep(spec.model.site)),
            process_noise: self.process_noise.filter(|_| keep(spec.process_noise.site)),
            measurement_noise: self.measurement_noise.filter(|_| keep(spec.measurement_noise.site)),
            formulas: self.formulas.filter(|_| keep(spec.formula.site)),
            command: self.command.filter(|_| keep(spec.command.site)),
        }
    }
}

pub(super) struct Predictors {
    /// The scenario's own.
    pub own: NamedBelief,
    /// Each of the kinds that are scored in its place, with the keys that `--set` and a sweep give.
    pub scored: Vec<NamedBelief>,
}

impl Predictors {
    /// For an aim that rests on no prediction of lobshot's. Whatever makes it may use all of the target's state.
    pub fn unused() -> Self {
        Self { own: NamedBelief::custom(NamedBelief::PERFECT.into(), Belief::Perfect), scored: Vec::new() }
    }
}

const FORMULA_EXAMPLE: &str = "[\"x + vx*t\", \"y + vy*t\"]";

pub(super) fn check(
    checker: &mut Checker<'_>,
    table: &Key<PredictorSpec>,
    has_sensor: bool,
    scored: &[PredictorKind],
    files: &mut Files,
) -> Checked<Predictors> {
    let spec = checker.table(table)?;
    let own = checker.optional(&spec.kind, choice)?.unwrap_or(PredictorKind::Perfect);
    let sites = checker.sites;
    let kinds = Kinds { own, chosen_by: sites.origin(spec.kind.site), scored, has_sensor };
    let settings = if sites.is_written(table.site) {
        settings(checker, spec, &kinds, files)?
    } else {
        Settings::default()
    };

    let build = |kind: PredictorKind, settings: Settings| {
        let written_at = match kind {
            PredictorKind::Formula => spec.formula.site,
            PredictorKind::Command => spec.command.site,
            _ => table.site,
        };
        Some(NamedBelief {
            place: Some(sites.place(written_at).clone()),
            ..NamedBelief::new(kind, settings)?
        })
    };
    let from_flags = settings.clone().only(spec, |key| sites.origin(key) >= Some(Origin::Flag));
    let scored = scored.iter().filter_map(|&kind| build(kind, from_flags.clone())).collect();
    match build(own, settings) {
        Some(own) => Ok(Predictors { own, scored }),
        None if own == PredictorKind::Formula => {
            checker.missing(&[spec.formula.site], &format!("add `formula = {FORMULA_EXAMPLE}`"))
        }
        None => checker.missing(&[spec.command.site], &format!("add `command = {}`", Command::EXAMPLE)),
    }
}

/// The kinds that the keys are read for.
struct Kinds<'a> {
    own: PredictorKind,
    /// The layer that chose it, if one did.
    chosen_by: Option<Origin>,
    /// If there are any, only they are run.
    scored: &'a [PredictorKind],
    has_sensor: bool,
}

impl Kinds<'_> {
    /// The value of a key, if it is written and a kind that it reaches `uses` it. A flag or a sweep reaches
    /// the scored kinds too. `needs` says which kinds use it.
    fn read<T, V>(
        &self,
        checker: &mut Checker<'_>,
        key: &Key<T>,
        read: impl Reader<T, V>,
        uses: &dyn Fn(PredictorKind) -> bool,
        needs: &str,
    ) -> Checked<Option<V>> {
        if self.has_effect(checker, key.site, uses, needs) { read(checker, key).map(Some) } else { Ok(None) }
    }

    /// Whether a key is to be read. One that is written to no effect is noted as idle.
    fn has_effect(
        &self,
        checker: &mut Checker<'_>,
        key: SiteId,
        uses: &dyn Fn(PredictorKind) -> bool,
        needs: &str,
    ) -> bool {
        if !checker.sites.is_written(key) {
            return false;
        }
        let is_for_scored = !self.scored.is_empty() && checker.sites.origin(key) >= Some(Origin::Flag);
        let meant = if is_for_scored { self.scored } else { std::slice::from_ref(&self.own) };
        if meant.iter().any(|&kind| uses(kind)) {
            return true;
        }
        let names: Vec<&str> = meant.iter().map(|&kind| spec::name_of(kind)).collect();
        let lack = if self.has_sensor { "" } else { " with no sensor" };
        let because = format!("on the \"{}\" predictor{lack}", names.join("\" or \""));
        if uses(self.own) {
            checker.warn(format!("`{}` has no effect {because}", checker.sites.name(key)));
            return true;
        }
        checker.idle(key, &Decision { origin: self.chosen_by, because: &because }, needs);
        false
    }
}

fn settings(
    checker: &mut Checker<'_>,
    spec: &PredictorSpec,
    kinds: &Kinds<'_>,
    files: &mut Files,
) -> Checked<Settings> {
    let fits = |kind| kinds.has_sensor && !matches!(kind, PredictorKind::Perfect | PredictorKind::Command);
    let needs = if kinds.has_sensor {
        "a kind that fits the observations, like \"linear\""
    } else {
        "a [sensor], and a kind that fits its observations, like \"linear\""
    };
    let window = kinds.read(checker, &spec.window, positive, &fits, needs);

    let is_kalman = |kind| kind == PredictorKind::Kalman;
    let model = kinds.read(checker, &spec.model, choice, &is_kalman, "`kind = \"kalman\"`");
    let filters = |kind| kinds.has_sensor && is_kalman(kind);
    let needs = "a [sensor] and `kind = \"kalman\"`";
    let process_noise = kinds.read(checker, &spec.process_noise, positive, &filters, needs);
    let measurement_noise = kinds.read(checker, &spec.measurement_noise, positive, &filters, needs);

    let is_formula = |kind| kind == PredictorKind::Formula;
    let read = formulas(&FormulaPredictor::VARIABLES, FORMULA_EXAMPLE);
    let formulas = kinds.read(checker, &spec.formula, read, &is_formula, "`kind = \"formula\"`");

    let is_command = |kind| kind == PredictorKind::Command;
    let words = kinds.read(checker, &spec.command, words, &is_command, "`kind = \"command\"`");
    let command =
        words?.map(|words| files.command(words, checker.sites.place(spec.command.site), &checker.params));
    let runs_command = kinds.scored.is_empty() || kinds.scored.contains(&PredictorKind::Command);
    if let Some(command) = &command
        && runs_command
    {
        check_allowed(checker, command, spec.command.site)?;
    }

    Ok(Settings {
        window: window?,
        model: model?,
        process_noise: process_noise?,
        measurement_noise: measurement_noise?,
        formulas: formulas?,
        command,
    })
}

/// Refuses the command that `key` has, unless programs may run.
pub(super) fn check_allowed(checker: &mut Checker<'_>, command: &Command, key: SiteId) -> Checked<()> {
    if !command.assets.has_programs() {
        let hint = "`lobshot watch --allow-exec` runs it, with the same sliders";
        return checker.refuse(key, "would run a program, which a page cannot", hint);
    }
    if command.is_allowed {
        return Ok(());
    }
    checker.refuse(
        key,
        "would run a program, which needs your permission",
        "if you trust this file, pass --allow-exec",
    )
}

/// A program and its arguments.
pub(super) fn words(checker: &mut Checker<'_>, key: &Key<List<String>>) -> Checked<Vec<String>> {
    if !checker.sites.is_list(key.site) || key.items().is_empty() {
        let hint = format!("there is no shell: write it like {}", Command::EXAMPLE);
        return checker.refuse(key.site, "must be a list of a program and its arguments", hint);
    }
    each(string)(checker, key)
}
