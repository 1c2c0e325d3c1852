//! The layers of a scenario, and the order in which they are merged.

use std::sync::Arc;

use super::key::Key;
use super::parse;
use super::sites::Sites;
use super::tables::{PredictorKind, VariantSpec};
use super::tree::{Data, Entry, Node};
use crate::diagnostic::{Error, Source};

/// A file and the `--set` flags. They are parsed once, and merged once for each variant.
pub(crate) struct Layers {
    file: Node,
    flags: Vec<Node>,
    /// The kinds of predictor that `--predictors` puts in place of the file's.
    pub scored: Vec<PredictorKind>,
}

impl Layers {
    /// Each assignment is `table.key=VALUE`.
    pub fn parse(
        source: &Arc<Source>,
        assignments: &[String],
        scored: &[PredictorKind],
    ) -> Result<Self, Error> {
        let file = parse::document(source)?;
        let flags = assignments.iter().map(|text| parse::assignment(text)).collect::<Result<_, _>>()?;
        Ok(Self { file, flags, scored: scored.into() })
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
pub(crate) struct VariantLayer(Node);

impl VariantLayer {
    /// The layer of a variant, if it is written. Its name and any unknown keys are left out.
    pub fn of(sites: &Sites<'_>, variant: &Key<VariantSpec>) -> Option<Self> {
        let node = sites.get(variant.site).node?;
        let known = sites.keys(variant.site);
        let is_table = |entry: &&Entry| entry.key != "name" && known.contains(&entry.key.as_str());
        let tables = node.entries().iter().filter(is_table).cloned().collect();
        Some(Self(Node { data: Data::Table(tables), place: node.place.clone(), origin: node.origin }))
    }

    /// The names of its tables.
    pub fn tables(&self) -> impl Iterator<Item = &str> {
        self.0.entries().iter().map(|entry| entry.key.as_str())
    }
}
