//! The scenario as a whole: the keys of its top level, and a setup for each variant.

use std::fmt;

use super::checker::Checker;
use super::dimensions::Dimensions;
use super::figure::{self, Catalog, FigureOptions};
use super::files::Files;
use super::findings::{Checked, Findings, IdleKey, Reported};
use super::setup::{self, Setup};
use super::target;
use super::values::{label, whole};
use super::variant::{self, Variant};
use crate::diagnostic::Error;
use crate::spec::{self, Deserialized, Key, Label, Layers, Number, PredictorKind, Sites, Spec};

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
    pub(crate) description: Option<String>,
    pub(crate) figure: FigureOptions,
    /// One for each variant, or just one. All have the same number of dimensions.
    pub(crate) setups: Vec<Setup>,
    /// The kinds of predictor that a score runs in place of the setups' own, if there are any.
    pub(crate) scored: Vec<PredictorKind>,
    /// What it says that is allowed, but may not be meant.
    pub(crate) warnings: Vec<String>,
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

/// The launches of all variants together, whose results must fit in memory.
const MOST_LAUNCHES: usize = 500_000;

const FLATTENED: &str = "in two dimensions y is height, so the \"top\" view discards it and draws all on one line; \
                         the \"side\" view shows x and y";

/// The scenario called `name`, or every mistake in its layers.
pub(crate) fn check(
    layers: &Layers,
    name: String,
    catalog: &Catalog,
    files: &mut Files,
) -> Result<Scenario, Error> {
    let tree = layers.merged(None);
    let Deserialized { top, sites } = spec::deserialize::<Spec>(&tree);
    if let Some(spec) = &top.value {
        check_version(&sites, &spec.version)?;
    }
    let mut findings = Findings::default();
    let scenario = scenario(layers, &top, &sites, name, catalog, files, &mut findings);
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

/// `top` and `sites` are those of the file and the flags, with no variant merged in.
fn scenario(
    layers: &Layers,
    top: &Key<Spec>,
    sites: &Sites<'_>,
    name: String,
    catalog: &Catalog,
    files: &mut Files,
    findings: &mut Findings,
) -> Checked<Scenario> {
    let mut checker = Checker::new(sites, None, findings);
    let spec = checker.table(top)?;
    let title = optional_text(&mut checker, &spec.title);
    let description = optional_text(&mut checker, &spec.description);
    let variants = variant::check(&mut checker, &spec.variant);

    let mut setups = Setups::default();
    if variants.is_empty() {
        setups.add(layers, None, files, findings);
    }
    for variant in &variants {
        if findings.is_full() {
            return Err(Reported);
        }
        setups.add(layers, Some(variant), files, findings);
    }
    findings.report_idle(&setups.idle);
    let launches: Vec<usize> = setups.sound().map(|setup| setup.fire.count).collect();
    if launches.iter().sum::<usize>() > MOST_LAUNCHES {
        let is = "takes the file over the limit of 500,000 launches in all";
        findings.report(sites.mistake(spec.variant.site, is, "lower `fire.count`, or split the file"));
    }

    let mut checker = Checker::new(sites, setups.dimensions.as_ref(), findings);
    let figure = figure::check(&mut checker, &spec.figure, catalog, &launches);
    let idle = checker.into_idle_keys();
    findings.report_idle(&[idle]);

    let setups: Vec<Setup> = setups.checked.into_iter().collect::<Checked<_>>()?;
    let figure = figure?;
    if figure.shows_no_height() && setups.iter().any(Setup::is_plane_with_heights) {
        findings.warn(FLATTENED.into());
    }
    let warnings = std::mem::take(&mut findings.warnings);
    Ok(Scenario {
        name,
        title: title?,
        description: description?,
        figure,
        setups,
        scored: layers.scored.clone(),
        warnings,
    })
}

/// A title or a description. An empty one counts as none.
fn optional_text(checker: &mut Checker<'_>, key: &Key<Label>) -> Checked<Option<String>> {
    Ok(checker.optional(key, label)?.filter(|text| !text.is_empty()))
}

/// The variants that have been checked, with which the next one must agree.
#[derive(Default)]
struct Setups {
    checked: Vec<Checked<Setup>>,
    /// The idle keys of each.
    idle: Vec<Vec<IdleKey>>,
    /// Those of the first target whose motion has any.
    dimensions: Option<Dimensions>,
}

impl Setups {
    /// Merges the layers for one variant, deserializes them and checks the result.
    fn add(
        &mut self,
        layers: &Layers,
        variant: Option<&Variant>,
        files: &mut Files,
        findings: &mut Findings,
    ) {
        let tree = layers.merged(variant.map(|variant| &variant.layer));
        let Deserialized { top, sites } = spec::deserialize::<Spec>(&tree);
        // Every layer is a table, so their merge is one too.
        let Some(spec) = &top.value else { return };
        if self.dimensions.is_none()
            && let Some(target) = &spec.target.value
        {
            self.dimensions = target::dimensions(&sites, target, files);
        }
        let mut checker = Checker::new(&sites, self.dimensions.as_ref(), findings);
        let first_world = self.sound().next().map(|setup| &setup.world);
        let setup = setup::check(&mut checker, spec, variant, first_world, &layers.scored, files);
        self.idle.push(checker.into_idle_keys());
        self.checked.push(setup);
    }

    /// Those that have no mistake.
    fn sound(&self) -> impl Iterator<Item = &Setup> {
        self.checked.iter().flatten()
    }
}
