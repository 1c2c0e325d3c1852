//! The lists of tables, keys and terms, which are derived from their declarations.

use super::deserializer::sites_of;
use super::tables::Spec;
use crate::order::Order;

/// A table of the format.
pub(super) struct DeclaredTable {
    /// Dotted, and empty for the top level.
    pub name: String,
    pub keys: &'static [&'static str],
}

/// Every table, in the order of declaration.
pub(super) fn tables() -> Vec<DeclaredTable> {
    let sites = sites_of::<Spec>();
    let tables = sites.ids().filter(|&site| !sites.keys(site).is_empty());
    tables.map(|site| DeclaredTable { name: sites.name(site), keys: sites.keys(site) }).collect()
}

/// The keys and the choices that decide where shots go, which a figure may have to name. Each comes once, in order.
pub(crate) fn terms() -> Vec<&'static str> {
    const TABLES: [&str; 8] = ["seed", "world", "weapon", "target", "sensor", "predictor", "solver", "fire"];
    let sites = sites_of::<Spec>();
    let mut terms = TABLES.to_vec();
    for site in sites.ids().filter(|&site| TABLES.iter().any(|table| sites.name(site).starts_with(table))) {
        terms.extend(sites.keys(site).iter().chain(sites.choices(site)));
    }
    // These are the names of axes.
    terms.retain(|term| term.trim_start_matches('-').len() > 1);
    terms.order_by(Ord::cmp);
    terms.dedup();
    terms
}

#[cfg(test)]
mod tests {
    use super::*;

    const REFERENCE: &str = include_str!("../../docs/scenario.md");

    /// The section of the reference for a table of the top level.
    fn section(table: &str) -> &'static str {
        let heading = match table {
            "" => "Top level".into(),
            "variant" | "note" | "control" => format!("`[[{table}]]`"),
            table => format!("`[{table}]`"),
        };
        let section = REFERENCE.split("\n## ").find(|section| section.starts_with(&heading));
        section.unwrap_or_else(|| panic!("no section {heading}"))
    }

    /// The keys that have a row in the section's tables of keys.
    fn rows(section: &str) -> Vec<&str> {
        let cells = section.lines().filter_map(|line| line.strip_prefix("| `")?.split_once("` |"));
        cells.map(|(key, _)| key).filter(|key| !key.starts_with('"')).collect()
    }

    #[test]
    fn the_reference_has_a_row_for_every_key_and_no_other() {
        let mut tables = tables();
        // The reference says once that any colour may be a pair, and that any picture may have a size.
        tables.retain(|table| table.keys != ["light", "dark"] && table.keys != ["picture", "size"]);
        // These two have the keys of other tables, whose rows they refer to.
        tables.retain(|table| {
            !["weapon.motion", "solver.assume"].iter().any(|name| table.name.starts_with(name))
        });
        let has_section =
            |key: &str| matches!(key, "params" | "words") || tables.iter().any(|table| table.name == key);
        for top in tables.iter().filter(|table| !table.name.contains('.')) {
            let mut declared: Vec<String> = top.keys.iter().map(|key| key.to_string()).collect();
            if matches!(top.name.as_str(), "" | "variant") {
                declared.retain(|key| !has_section(key));
            }
            for table in &tables {
                if let Some(inner) = table.name.strip_prefix(&format!("{}.", top.name)) {
                    declared.extend(table.keys.iter().map(|key| format!("{inner}.{key}")));
                }
            }
            let mut documented = rows(section(&top.name));
            declared.sort();
            documented.sort();
            assert_eq!(documented, declared, "the rows and the keys of [{}]", top.name);
        }
    }

    #[test]
    fn the_reference_has_every_choice() {
        let sites = sites_of::<Spec>();
        let mut checked = Vec::new();
        for site in sites.ids() {
            let name = sites.name(site);
            let table = name.split_once('.').map_or("", |(table, _)| table);
            if name.starts_with("weapon.motion.") || name.starts_with("solver.assume.tick.") {
                continue;
            }
            for choice in sites.choices(site) {
                assert!(section(table).contains(&format!("\"{choice}\"")), "no \"{choice}\" for `{name}`");
                checked.push(*choice);
            }
        }
        for choice in ["parabola", "move", "dark", "worst", "kalman"] {
            assert!(checked.contains(&choice), "\"{choice}\" was not derived");
        }
    }
}
