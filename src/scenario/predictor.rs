//! `[predictor]`: what the shooter believes.

use std::sync::Arc;

use super::checker::{Checker, Decision};
use super::files::Files;
use super::findings::Checked;
use super::values::{choice, each, formulas, positive, string};
use crate::diagnostic::{Diagnostic, Error, Place, suggest};
use crate::formula::Formula;
use crate::predict::{Belief, Command, FormulaPredictor, Kalman, Polynomial, Predictor, Turn};
use crate::spec::{self, KalmanModel, Key, List, PredictorKind, PredictorSpec};

#[derive(Clone, Debug)]
pub(crate) struct NamedBelief {
    /// What figures and scores call it.
    pub name: String,
    pub belief: Belief,
    /// Where it is written, for what goes wrong when it runs.
    pub place: Option<Place>,
}

impl NamedBelief {
    /// The name of the default kind, which is given the truth.
    pub const PERFECT: &str = "perfect";

    /// A kind with all its defaults.
    pub fn of_kind(name: &str) -> Result<Self, Error> {
        let Some(kind) = spec::choice_named(name) else {
            let hint = suggest(name, spec::choice_names::<PredictorKind>());
            return Err(Diagnostic::new(format!("unknown predictor `{name}`")).hint(hint).into());
        };
        let name = spec::name_of(kind);
        let Some(belief) = belief(kind, Settings::default()) else {
            let mistake = Diagnostic::new(format!("the `{name}` predictor has no defaults"));
            return Err(mistake.hint("set it up in the scenario's [predictor]").into());
        };
        Ok(Self { name: name.into(), belief, place: None })
    }
}

/// The keys besides `kind`. Each is `None` if it is not written, or has no effect on that kind.
#[derive(Default)]
struct Settings {
    window: Option<f64>,
    model: Option<KalmanModel>,
    process_noise: Option<f64>,
    formulas: Option<Arc<[Formula]>>,
    command: Option<Command>,
}

/// Every kind is built here. `None` if it lacks a setting that has no default.
fn belief(kind: PredictorKind, settings: Settings) -> Option<Belief> {
    let Settings { window, model, process_noise, formulas, command } = settings;
    let predictor: Arc<dyn Predictor> = match kind {
        PredictorKind::Perfect => return Some(Belief::Perfect),
        PredictorKind::Command => return command.map(Belief::Command),
        PredictorKind::Hold => Arc::new(Polynomial::new(0, window)),
        PredictorKind::Linear => Arc::new(Polynomial::new(1, window)),
        PredictorKind::Quadratic => Arc::new(Polynomial::new(2, window)),
        PredictorKind::Turn => Arc::new(Turn::new(window)),
        PredictorKind::Formula => Arc::new(FormulaPredictor::new(formulas?, window)),
        PredictorKind::Kalman => {
            let degree = match model {
                Some(KalmanModel::Linear) | None => 1,
                Some(KalmanModel::Quadratic) => 2,
            };
            Arc::new(Kalman { degree, process_noise, window })
        }
    };
    Some(Belief::Predictor(predictor))
}

const FORMULA_EXAMPLE: &str = "[\"x + vx*t\", \"y + vy*t\"]";

pub(super) fn check(
    checker: &mut Checker<'_>,
    table: &Key<PredictorSpec>,
    has_sensor: bool,
    files: &mut Files,
) -> Checked<NamedBelief> {
    let spec = checker.table(table)?;
    let kind = checker.optional(&spec.kind, choice)?.unwrap_or(PredictorKind::Perfect);
    let name = spec::name_of(kind);
    let because = format!("on the \"{name}\" predictor{}", if has_sensor { "" } else { " with no sensor" });
    let decision = Decision { origin: checker.sites.origin(spec.kind.site), because };

    let is_fitted = has_sensor && !matches!(kind, PredictorKind::Perfect | PredictorKind::Command);
    let needs = "a [sensor], and a kind that fits its observations, like \"linear\"";
    let window = checker.optional_if(is_fitted, &spec.window, positive, &decision, needs);

    let is_kalman = kind == PredictorKind::Kalman;
    let model = checker.optional_if(is_kalman, &spec.model, choice, &decision, "`kind = \"kalman\"`");
    let needs = "a [sensor] and `kind = \"kalman\"`";
    let process_noise =
        checker.optional_if(is_kalman && has_sensor, &spec.process_noise, positive, &decision, needs);

    let is_formula = kind == PredictorKind::Formula;
    let read = formulas(&FormulaPredictor::VARIABLES, FORMULA_EXAMPLE);
    let formulas = checker.optional_if(is_formula, &spec.formula, read, &decision, "`kind = \"formula\"`");

    let is_command = kind == PredictorKind::Command;
    let words = checker.optional_if(is_command, &spec.command, words, &decision, "`kind = \"command\"`");
    let command = match words? {
        Some(words) => Some(permitted(checker, &spec.command, words, files)?),
        None => None,
    };

    let settings = Settings {
        window: window?,
        model: model?,
        process_noise: process_noise?,
        formulas: formulas?,
        command,
    };
    let Some(belief) = belief(kind, settings) else {
        return if is_formula {
            checker.missing(&[spec.formula.site], &format!("add `formula = {FORMULA_EXAMPLE}`"))
        } else {
            checker.missing(&[spec.command.site], &format!("add `command = {}`", Command::EXAMPLE))
        };
    };
    let written_at = match kind {
        PredictorKind::Formula => spec.formula.site,
        PredictorKind::Command => spec.command.site,
        _ => table.site,
    };
    Ok(NamedBelief { name: name.into(), belief, place: Some(checker.sites.place(written_at).clone()) })
}

/// A program and its arguments.
fn words(checker: &mut Checker<'_>, key: &Key<List<String>>) -> Checked<Vec<String>> {
    if !checker.sites.is_list(key.site) || key.items().is_empty() {
        let hint = format!("there is no shell: write it like {}", Command::EXAMPLE);
        return checker.refuse(key.site, "must be a list of a program and its arguments", hint);
    }
    each(string)(checker, key)
}

fn permitted(
    checker: &mut Checker<'_>,
    key: &Key<List<String>>,
    words: Vec<String>,
    files: &mut Files,
) -> Checked<Command> {
    let Some(command) = files.command(words) else {
        let is = "would run a program, which needs your permission";
        return checker.refuse(key.site, is, "if you trust this file, pass --allow-exec");
    };
    Ok(command)
}
