//! The names of the views and the layers, against which a scenario is checked.

use super::layers::{LAYERS, names, unanimated};
use super::views::VIEWS;
use crate::scenario::Catalog;

pub(crate) fn catalog() -> Catalog {
    let mut layers = names::OF_THE_PAGE.to_vec();
    for name in LAYERS.iter().filter_map(|layer| layer.name) {
        if !layers.contains(&name) {
            layers.push(name);
        }
    }
    Catalog { views: VIEWS.iter().map(|kind| kind.name).collect(), layers, unanimated_layers: unanimated() }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The names in the first cells of the tables under a heading of the manual's page on figures.
    fn documented(heading: &str) -> Vec<&'static str> {
        let mut sections = include_str!("../../docs/figures.md").split("\n## ");
        let section = sections.find(|section| section.starts_with(heading)).unwrap();
        let table = section
            .lines()
            .skip_while(|line| !line.starts_with('|'))
            .take_while(|line| line.starts_with('|'));
        let mut names: Vec<_> =
            table.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2)).collect();
        names.sort();
        names
    }

    #[test]
    fn the_manual_has_every_view_and_layer_and_no_other() {
        let mut catalog = catalog();
        catalog.views.sort();
        catalog.layers.sort();
        assert_eq!(documented("Views"), catalog.views);
        assert_eq!(documented("Layers"), catalog.layers);
    }
}
