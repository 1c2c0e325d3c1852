//! The layers of a scenario, and the order in which they are merged.

use std::sync::Arc;

use super::bases::Bases;
use super::edit::Edit;
use super::key::Key;
use super::sites::Sites;
use super::tables::{PredictorKind, VariantSpec};
use super::tree::{Data, Entry, Node, Origin};
use super::{parse, rewrite};
use crate::diagnostic::{Diagnostic, Error, Source};

/// The tables that stand for the file as a whole, and are no part of any one variant.
const WHOLE_FILE_TABLES: [&str; 6] = ["figure", "variant", "sweep", "words", "note", "control"];

/// What the command line lays over a file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Flags {
    /// Each is `table.key=VALUE`.
    pub assignments: Vec<String>,
    /// Each is `KEY=FROM:TO:STEPS` or `KEY=a,b,c`. If there are any, they replace the file's.
    pub sweeps: Vec<String>,
    /// The table of `--track`.
    pub track: Option<String>,
    /// The kinds of predictor that `--predictors` puts in place of the file's.
    pub scored: Vec<PredictorKind>,
}

/// A file and the flags. They are parsed once, and merged once for each variant.
#[derive(Clone)]
pub(crate) struct Layers {
    /// The file itself.
    source: Arc<Source>,
    /// With its bases under it.
    file: Node,
    flags: Vec<Node>,
    /// As in [`Flags`].
    pub scored: Vec<PredictorKind>,
}

impl Layers {
    pub fn parse(source: &Arc<Source>, flags: &Flags, bases: &mut Bases<'_>) -> Result<Self, Error> {
        let own = parse::document(source, Origin::File)?;
        let assignments = flags.assignments.iter().map(|text| parse::assignment(text));
        let layers = parse::sweeps(&flags.sweeps).transpose().into_iter().chain(assignments);
        let layers = layers.chain(flags.track.as_deref().map(parse::track));
        let layers: Vec<Node> = layers.collect::<Result<_, _>>()?;
        let extends = layers.iter().rev().chain([&own]).find_map(|layer| layer.get("extends"));
        let file = bases.read(extends)?.into_iter().rfold(own, |over, mut under| {
            under.merge(&over);
            under
        });
        Ok(Self { source: Arc::clone(source), file, flags: layers, scored: flags.scored.clone() })
    }

    /// The same with each number changed in the last flag that has it, or else in the file. A vector that is not written
    /// starts as zero, with so many `dimensions`.
    pub fn edited(&self, edits: &[Edit], dimensions: usize) -> Result<Self, Diagnostic> {
        let mut edited = self.clone();
        for edit in edits {
            let flag = edited.flags.iter_mut().rfind(|flag| edit.key.find(flag).is_some());
            edit.apply(flag.unwrap_or(&mut edited.file), dimensions)?;
        }
        Ok(edited)
    }

    /// The file's text with those changes. What only a base has is written into it.
    pub fn rewritten(&self, edits: &[Edit], dimensions: usize) -> Result<String, Error> {
        rewrite::rewritten(&self.source, &self.edited(edits, dimensions)?.file, edits)
    }

    pub fn has_flags(&self) -> bool {
        !self.flags.is_empty()
    }

    /// Whether its files say anything of a weapon or a target.
    pub fn has_subject(&self) -> bool {
        ["weapon", "target", "variant"].iter().any(|table| self.file.get(table).is_some())
    }

    /// The same as [`merged`](Self::merged), with only what decides a variant's shots. A sweep copies this for
    /// each of its points.
    pub fn of_variant(&self, variant: Option<&VariantLayer>) -> Node {
        let mut tree = self.merged(variant);
        if let Data::Table(entries) = &mut tree.data {
            entries.retain(|entry| !WHOLE_FILE_TABLES.contains(&entry.key.as_str()));
        }
        tree
    }

    /// The file, with the variant laid over it, and the flags over both.
    pub fn merged(&self, variant: Option<&VariantLayer>) -> Node {
        let mut tree = self.file.clone();
        if let Some(VariantLayer(tables)) = variant {
            tree.merge(tables);
        }
        for flag in &self.flags {
            tree.merge(flag);
        }
        tree
    }
}

/// The tables that one variant lays over the file.
#[derive(Clone)]
pub(crate) struct VariantLayer(Node);

impl VariantLayer {
    /// The layer of a variant, if it is written. Its name, its colour and any unknown keys are left out.
    pub fn of(sites: &Sites<'_>, variant: &Key<VariantSpec>) -> Option<Self> {
        let node = sites.get(variant.site).node?;
        let known = sites.keys(variant.site);
        let is_table = |entry: &&Entry| {
            !matches!(entry.key.as_str(), "name" | "color") && known.contains(&entry.key.as_str())
        };
        let tables = node.entries().iter().filter(is_table).cloned().collect();
        Some(Self(Node::new(Data::Table(tables), node.place.clone(), node.origin)))
    }

    /// The names of its tables.
    pub fn tables(&self) -> impl Iterator<Item = &str> {
        self.0.entries().iter().map(|entry| entry.key.as_str())
    }
}
