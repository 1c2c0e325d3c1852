//! `[[variant]]`: a name, and tables to lay over the file's.

use super::checker::Checker;
use super::findings::Checked;
use super::values::{color, label};
use crate::color::ColorPair;
use crate::spec::{Key, List, VariantLayer, VariantSpec};

#[derive(Clone)]
pub(super) struct Variant {
    /// The tables are checked even if the name is a mistake.
    pub name: Checked<String>,
    pub color: Option<ColorPair>,
    pub layer: VariantLayer,
}

impl Variant {
    /// Whether it changes anything but the predictor.
    pub fn changes_scene(&self) -> bool {
        self.layer.tables().any(|table| table != "predictor")
    }
}

/// Each variant is a panel, and a grid of eight by eight is more than can be read.
pub(crate) const MOST_VARIANTS: usize = 64;

/// The variants of a file. There are none if it has too many, which is reported.
pub(super) fn check(checker: &mut Checker<'_>, list: &Key<List<VariantSpec>>) -> Vec<Variant> {
    if checker.at_most(list, MOST_VARIANTS, "variants", "split the file").is_err() {
        return Vec::new();
    }
    let mut variants = Vec::new();
    for table in list.items() {
        let name = name(checker, table, &variants);
        let color = table.value.as_ref().and_then(|spec| checker.optional(&spec.color, color).ok()?);
        if let Some(layer) = VariantLayer::of(checker.sites, table) {
            variants.push(Variant { name, color, layer });
        }
    }
    variants
}

fn name(checker: &mut Checker<'_>, table: &Key<VariantSpec>, earlier: &[Variant]) -> Checked<String> {
    let key = &checker.table(table)?.name;
    let name = checker.required(key, "\"No lead\"", label)?;
    if name.is_empty() {
        return checker.refuse(key.site, "is empty", "a variant's name labels its panel");
    }
    if earlier.iter().any(|variant| variant.name.as_ref().is_ok_and(|other| *other == name)) {
        return checker.refuse(key.site, "is already another variant's", "give each variant its own name");
    }
    Ok(name)
}
