//! Tells other programs' TOML files from scenarios.

use toml::de::{DeTable, DeValue};

use super::declared::{self, DeclaredTable};

/// Whether a text is TOML with none of a scenario's tables, and no `extends`. One with a mistake in its syntax may be a scenario.
pub(crate) fn is_foreign(text: &str) -> bool {
    let Ok(document) = DeTable::parse(text) else { return false };
    let tables = declared::tables();
    !document.get_ref().iter().any(|(name, value)| {
        let declared = tables.iter().find(|table| table.name.eq_ignore_ascii_case(name.get_ref()));
        name.get_ref().eq_ignore_ascii_case("extends")
            || declared.is_some_and(|table| could_be(table, value.get_ref()))
    })
}

/// Cargo's files have a `[target]` too, but it holds only other tables, each named for a platform.
fn could_be(table: &DeclaredTable, value: &DeValue<'_>) -> bool {
    match value {
        DeValue::Table(entries) => {
            let is_declared = |key: &str| table.keys.iter().any(|known| known.eq_ignore_ascii_case(key));
            entries.is_empty()
                || entries
                    .iter()
                    .any(|(key, value)| !value.get_ref().is_table() || is_declared(key.get_ref()))
        }
        DeValue::Array(items) => items.iter().any(|item| could_be(table, item.get_ref())),
        _ => false,
    }
}
