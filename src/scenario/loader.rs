//! From a file, its variants and any overrides to a scenario.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::reader::{Findings, Table};
use super::tables::{self, Files};
use super::tree::{self, Data, Node, Origin};
use super::value::Value;
use super::{Scenario, Setup};
use crate::assets::{self, Limit};
use crate::diagnostic::{Diagnostic, Error, Source};
use crate::input;

/// The newest version of the format.
const VERSION: u64 = 1;
const MOST_VARIANTS: usize = 64;
/// Of all variants together, so that their results fit in memory.
const MOST_LAUNCHES: usize = 500_000;

/// Reads scenarios with the options that the command line has.
///
/// ```
/// let text = "weapon = { speed = 30, gravity = 9.81 }\ntarget.position = [100, 0]";
/// let scenario = lobshot::Loader::new().set("weapon.speed=35").parse(text)?;
/// assert_eq!(scenario.solve()?.shots.len(), 2);
/// # Ok::<(), lobshot::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Loader {
    assignments: Vec<String>,
    allow_exec: bool,
}

/// A scenario or its mistakes, and the other files that it names, whether or not they could be read.
pub(crate) struct Loaded {
    pub scenario: Result<Scenario, Error>,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub inputs: Vec<PathBuf>,
}

impl Loader {
    /// With no overrides, and commands not allowed.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lays `table.key=VALUE` over the file and all of its variants.
    #[must_use]
    pub fn set(mut self, assignment: &str) -> Self {
        self.assignments.push(assignment.into());
        self
    }

    /// Lets a `command` predictor run. It can do anything, so allow it only for files that you trust.
    #[must_use]
    pub fn allow_exec(self, allow_exec: bool) -> Self {
        Self { allow_exec, ..self }
    }

    /// As [`Scenario::parse`].
    ///
    /// # Errors
    ///
    /// With every mistake found in the text and the overrides.
    pub fn parse(&self, text: &str) -> Result<Scenario, Error> {
        Limit::SCENARIO.check("the text", text.len() as u64)?;
        self.read(&Source::new("scenario", input::tidy(text.into())), Path::new("scenario")).scenario
    }

    /// As [`Scenario::load`].
    ///
    /// # Errors
    ///
    /// With every mistake found in the file and the overrides, or if the file cannot be read.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Scenario, Error> {
        self.read_file(path.as_ref()).scenario
    }

    pub(crate) fn read_file(&self, path: &Path) -> Loaded {
        match assets::read_file(path, Limit::SCENARIO) {
            Ok(source) => self.read(&source, path),
            Err(error) => Loaded { scenario: Err(error.into()), inputs: Vec::new() },
        }
    }

    /// Reads `source` as if it were the file at `path`.
    pub(crate) fn read(&self, source: &Arc<Source>, path: &Path) -> Loaded {
        let mut files = Files::new(path.parent().unwrap_or(Path::new("")), self.allow_exec);
        let name = crate::text::printable(&path.file_stem().unwrap_or_default().to_string_lossy());
        Loaded { scenario: self.resolve(source, name, &mut files), inputs: files.named }
    }

    fn resolve(&self, source: &Arc<Source>, name: String, files: &mut Files) -> Result<Scenario, Error> {
        let file = tree::parse(source)?;
        let flags: Vec<Node> =
            self.assignments.iter().map(|one| tree::parse_assignment(one)).collect::<Result<_, _>>()?;
        let layered = |variant: Option<&Node>| {
            let mut root = file.clone();
            variant.into_iter().chain(&flags).for_each(|layer| root.merge(layer));
            root
        };
        let base = layered(None);
        check_version(&base)?;

        let findings = Findings::default();
        let top = Table::new(&findings, String::new(), &base.place, Some(&base));
        let variants = top.get("variant").map_or_else(Vec::new, |list| variants(&list));
        let variants =
            if variants.is_empty() { vec![None] } else { variants.into_iter().map(Some).collect() };
        let (mut setups, mut idle): (Vec<Setup>, Vec<_>) = (Vec::new(), Vec::new());
        for variant in variants {
            let root = layered(variant.as_ref().map(|(_, layer)| layer));
            let top = Table::new(&findings, String::new(), &root.place, Some(&root));
            if let Some(setup) = tables::setup(&top, files, setups.first()) {
                let changes_scene =
                    variant.iter().flat_map(|(_, layer)| layer.entries()).any(|one| one.key != "predictor");
                setups.push(Setup { variant: variant.map(|(name, _)| name), changes_scene, ..setup });
            }
            idle.push(findings.idle.take());
        }
        if let Some(list) = top.get("variant")
            && setups.iter().map(|setup| setup.fire.count).sum::<usize>() > MOST_LAUNCHES
        {
            list.refuse::<()>(
                "takes the file over the limit of 500,000 launches in all",
                "lower `fire.count`, or split the file",
            );
        }
        let figure = tables::figure::read(&top.table("figure"), &setups);
        idle.iter_mut().for_each(|keys| keys.extend(findings.idle.borrow().iter().cloned()));
        report_idle(&findings, &idle);
        let [title, description] =
            ["title", "description"].map(|key| top.get(key)?.label().filter(|text| !text.is_empty()));
        Error::unless_empty(findings.into_errors())?;
        Ok(Scenario { name, title, description, figure, setups })
    }
}

/// Comes before all else, since a later format's keys would only look like mistakes.
fn check_version(root: &Node) -> Result<(), Error> {
    let findings = Findings::default();
    if let Some(entry) = root.entries().iter().find(|entry| entry.key == "version") {
        let value = Value { findings: &findings, name: "version".into(), node: &entry.node };
        if let Some(version) = value.whole(1..=u64::MAX).filter(|&version| version > VERSION) {
            let message = format!(
                "this file is in format version {version}, and this lobshot reads up to version {VERSION}"
            );
            findings.report(entry.node.place.error(message).hint("install a newer lobshot"));
        }
    }
    Error::unless_empty(findings.into_errors())
}

/// Each variant's name, and the tables that it lays over the file.
fn variants(list: &Value<'_>) -> Vec<(String, Node)> {
    if let Some(surplus) = list.items().nth(MOST_VARIANTS) {
        surplus.refuse::<()>(&format!("is over the limit of {MOST_VARIANTS} variants"), "split the file");
        return Vec::new();
    }
    let mut variants: Vec<(String, Node)> = Vec::new();
    for item in list.items() {
        let table = item.table();
        let name = table.require("name", "\"No lead\"").and_then(|value| match value.label()? {
            name if name.is_empty() => value.refuse("is empty", "a variant's name labels its panel"),
            name if variants.iter().any(|(other, _)| *other == name) => {
                value.refuse("is already another variant's", "give each variant its own name")
            }
            name => Some(name),
        });
        let is_table = |key: &str| key != "name" && super::keys::of("variant").contains(&key);
        let tables = item.node.entries().iter().filter(|entry| is_table(&entry.key)).cloned().collect();
        variants.push((name.unwrap_or_default(), Node { data: Data::Table(tables), ..item.node.clone() }));
    }
    variants
}

/// A key that all variants share is a mistake only if it is idle in all of them.
fn report_idle(findings: &Findings, idle: &[Vec<(Origin, Diagnostic)>]) {
    let mut reported = Vec::new();
    for (origin, diagnostic) in idle.iter().flatten() {
        let everywhere =
            idle.iter().all(|keys| keys.iter().any(|(_, other)| other.place == diagnostic.place));
        if (*origin == Origin::Variant || everywhere) && !reported.contains(&&diagnostic.place) {
            reported.push(&diagnostic.place);
            findings.report(diagnostic.clone());
        }
    }
}
