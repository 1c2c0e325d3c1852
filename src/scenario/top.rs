//! The scenario as a whole: the keys of its top level, and a setup for each variant.

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, OnceLock};

use super::checker::Checker;
use super::control::{self, Control, Controlled, Trial};
use super::figure::{self, FigureOptions};
use super::files::Files;
use super::findings::{Checked, Findings, IdleTally, Reported};
use super::handle::{self, Handle};
use super::note::{self, Note};
use super::predictor::NamedBelief;
use super::recipe::{Common, Recipe, SetupCheck};
use super::setup::Setup;
use super::sweep::{self, Sweep};
use super::totals::{Totals, check_sweep};
use super::values::{label, whole};
use super::views::{Catalog, Subject};
use super::{params, readings, variant, words};
use crate::diagnostic::Error;
use crate::spec::{
    self, Deserialized, Edit, FigureSpec, Key, Label, Layers, Node, Number, Origin, PredictorKind, Sites,
    Spec,
};
use crate::words::Words;

/// A weapon, a target, a predictor and how to draw them: the contents of a scenario file.
///
/// ```
/// let scenario = lobshot::Scenario::parse(r#"
///     title = "Hitting a moving target"
///     weapon = { speed = 600, gravity = 400 }
///     target = { position = [450, 0], velocity = [100, 100] }
/// "#)?;
/// let svg = scenario.figure()?.svg();
/// assert!(svg.contains("<title>Hitting a moving target</title>"));
/// # Ok::<(), lobshot::Error>(())
/// ```
// Its methods join later stages, so they are in `api`.
#[derive(Clone)]
pub struct Scenario {
    /// The file's name without its folder or extension.
    pub(crate) name: String,
    pub(crate) title: Option<String>,
    /// An empty one leaves the line under the title out.
    pub(crate) subtitle: Option<String>,
    pub(crate) description: Option<String>,
    pub(crate) words: Words,
    pub(crate) notes: Vec<Note>,
    pub(crate) figure: FigureOptions,
    /// One for each variant at each point of the sweep, in that order. All have the same number of dimensions.
    pub(crate) setups: Vec<Setup>,
    pub(crate) sweep: Option<Sweep>,
    pub(crate) controls: Vec<Control>,
    /// A predictor from Rust, which has replaced the setups' own.
    pub(crate) custom_predictor: Option<NamedBelief>,
    pub(super) sources: Arc<Sources>,
    /// The kinds of predictor that a score runs in place of the setups' own, if there are any.
    pub(crate) scored: Vec<PredictorKind>,
    /// What it says that is allowed, but may not be meant.
    pub(crate) warnings: Vec<String>,
}

/// What the setups were made from, so that more can be.
pub(super) struct Sources {
    layers: Layers,
    /// One for each variant, or just one.
    pub recipes: Vec<Recipe>,
    pub common: Common,
    pub files: Files,
    /// They are found when they are first needed, since most figures are not live.
    handles: OnceLock<Vec<Handle>>,
}

impl Scenario {
    /// What a reader can drag, in every variant.
    pub(crate) fn handles(&self) -> &[Handle] {
        let Sources { recipes, handles, .. } = &*self.sources;
        handles.get_or_init(|| handle::handles(&self.figure.drag, recipes, &self.setups, self.sweep.as_ref()))
    }

    /// The scenario that its file would be with these numbers. A track is read again only if they change how it is read.
    pub(crate) fn edited(&self, edits: &[Edit], catalog: &Catalog) -> Result<Self, Error> {
        let Sources { layers, common, files, .. } = &*self.sources;
        let layers = layers.edited(edits, common.components())?;
        let mut edited = check_layers(layers, self.name.clone(), catalog, &mut files.clone())?;
        // The sliders stay as they were proved, whatever else has moved since.
        for (control, proved) in edited.controls.iter_mut().zip(&self.controls) {
            control.step = proved.step;
        }
        Ok(edited)
    }

    /// The text of that file.
    pub(crate) fn rewritten(&self, edits: &[Edit]) -> Result<String, Error> {
        self.sources.layers.rewritten(edits, self.sources.common.components())
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scenario")
            .field("name", &self.name)
            .field("title", &self.title)
            .finish_non_exhaustive()
    }
}

/// The newest version of the format.
const VERSION: u64 = 1;

const FLATTENED: &str = "in two dimensions y is height, so the \"top\" view discards it and draws all on one line; \
                         the \"side\" view shows x and y";

/// The scenario called `name`, or every mistake in its layers.
pub(crate) fn check(
    layers: Layers,
    name: String,
    catalog: &Catalog,
    files: &mut Files,
) -> Result<Scenario, Error> {
    let mut scenario = check_layers(layers, name, catalog, files)?;
    let Sources { layers, recipes, common, files, .. } = &*scenario.sources;
    let trial = Trial { layers, recipes, sweep: scenario.sweep.as_ref(), common, files };
    let failures = scenario.controls.iter_mut().filter_map(|control| trial.prove(control).err());
    Error::unless_empty(failures.flat_map(Error::into_diagnostics).collect())?;
    Ok(scenario)
}

/// The same, without trying its controls.
fn check_layers(
    layers: Layers,
    name: String,
    catalog: &Catalog,
    files: &mut Files,
) -> Result<Scenario, Error> {
    let tree = layers.merged(None);
    let read = spec::deserialize::<Spec>(&tree);
    if let Some(spec) = &read.top.value {
        check_version(&read.sites, &spec.version)?;
    }
    let mut findings = Findings::default();
    let scenario = scenario(layers, &tree, &read, name, catalog, files, &mut findings);
    findings.conclude(scenario)
}

/// The version is reported alone, since the keys of a later format would only look like mistakes.
fn check_version(sites: &Sites<'_>, key: &Key<Number>) -> Result<(), Error> {
    let mut findings = Findings::default();
    let version = Checker::new(sites, None, &mut findings).optional(key, whole(1..=u64::MAX));
    let version = findings.conclude(version)?.unwrap_or(VERSION);
    if version <= VERSION {
        return Ok(());
    }
    let message =
        format!("this file is in format version {version}, and this lobshot reads up to version {VERSION}");
    Err(sites.place(key.site).error(message).hint("install a newer lobshot").into())
}

/// `tree` is the file and the flags, with no variant merged in, and `top` is that as it is read.
#[inline(never)]
fn scenario(
    layers: Layers,
    tree: &Node,
    Deserialized { top, sites }: &Deserialized<'_, Spec>,
    name: String,
    catalog: &Catalog,
    files: &mut Files,
    findings: &mut Findings,
) -> Checked<Scenario> {
    let mut checker = Checker::new(sites, None, findings);
    let spec = checker.table(top)?;
    params::check(&mut checker, &spec.params);
    let title = optional_text(&mut checker, &spec.title);
    let description = optional_text(&mut checker, &spec.description);
    let subtitle = checker.optional(&spec.subtitle, label);
    let words = words::check(&mut checker, &spec.words);
    let variants = variant::check(&mut checker, &spec.variant);
    let mut recipes: Vec<Recipe> =
        variants.into_iter().map(|variant| Recipe::new(&layers, Some(variant))).collect();
    if recipes.is_empty() {
        recipes.push(Recipe::new(&layers, None));
    }
    let sweep = sweep::check(&mut checker, &spec.sweep);
    let sweep =
        sweep.and_then(|sweep| sweep.map(|sweep| check_sweep(&mut checker, sweep, &recipes)).transpose());
    let params = std::mem::take(&mut checker.params);
    let mut own_idle = checker.into_idle_keys();
    // A sweep may supply keys that are required, so without it the other tables cannot be judged.
    let sweep = sweep?;
    readings::count(&recipes, sweep.as_ref(), files).map_err(|mistake| findings.report(mistake))?;

    let mut check = SetupCheck::new(files, Cow::default());
    let mut totals = Totals::new(sites, if sweep.is_some() { spec.sweep.site } else { spec.variant.site });
    let mut setups = Vec::new();
    for recipe in &recipes {
        if findings.is_full() {
            return Err(Reported);
        }
        let of_variant = check.all(recipe, sweep.as_ref(), findings);
        totals.add(&of_variant, findings)?;
        setups.extend(of_variant);
    }
    let SetupCheck { files, common, idle } = check;
    findings.report_idle(idle);
    let sound: Vec<&Setup> = setups.iter().flatten().collect();

    let mut checker = Checker::new(sites, common.dimensions.as_ref(), findings);
    checker.params = params;
    let sweep_origin = sites.origin(spec.sweep.site);
    let subject = Subject { setups: &sound, sweep: sweep.as_ref(), sweep_origin };
    let controlled = Controlled { tree, recipes: &recipes, sweep: sweep.as_ref(), sweep_origin };
    let controls = control::check(&mut checker, &spec.control, controlled);
    let figure = figure::check(&mut checker, &spec.figure, catalog, subject, files);
    let notes = note::check(&mut checker, &spec.note, &sound, figure.as_ref().ok());
    own_idle.extend(checker.into_idle_keys());
    let mut idle = IdleTally::default();
    idle.add(own_idle);
    findings.report_idle(idle);

    let setups: Vec<Setup> = setups.into_iter().collect::<Checked<_>>()?;
    let sweep = sweep.map(|sweep| Sweep { is_quick: setups.iter().all(Setup::is_quick), ..sweep });
    let figure = figure?;
    if figure.shows_no_height() && setups.iter().any(Setup::is_plane_with_heights) {
        findings.warn(FLATTENED.into());
    }
    let handles = OnceLock::new();
    // Flags explore a file, and may take away what it has to drag.
    if let Some(FigureSpec { drag, .. }) = &spec.figure.value
        && !drag.items().is_empty()
        && !figure.drag.is_empty()
        && (!layers.has_flags() || sites.origin(drag.site) == Some(Origin::Flag))
    {
        let found = handles.get_or_init(|| handle::handles(&figure.drag, &recipes, &setups, sweep.as_ref()));
        handle::check_named(&mut Checker::new(sites, None, findings), drag, found);
    }
    let warnings = std::mem::take(&mut findings.warnings);
    Ok(Scenario {
        name,
        title: title?,
        subtitle: subtitle?,
        description: description?,
        words: words?,
        notes: notes?,
        figure,
        setups,
        sweep,
        custom_predictor: None,
        controls: controls?,
        scored: layers.scored.clone(),
        sources: Arc::new(Sources {
            layers,
            recipes,
            common: common.into_owned(),
            files: files.clone(),
            handles,
        }),
        warnings,
    })
}

/// A title or a description. An empty one counts as none.
fn optional_text(checker: &mut Checker<'_>, key: &Key<Label>) -> Checked<Option<String>> {
    Ok(checker.optional(key, label)?.filter(|text| !text.is_empty()))
}
