//! Figures, judged from their SVG alone: by an XML parser, and by resvg's layout with a real font.

mod generate;
mod hits;
mod keys;
mod layout;
mod properties;
mod shipped;
mod smil;

use lobshot::{Figure, Loader};

const MOVING: &str = include_str!("../../scenarios/moving.toml");

/// The moving-target scenario, with some keys set.
fn moving(assignments: &[&str]) -> Figure {
    assignments
        .iter()
        .fold(Loader::new(), |loader, one| loader.set(one))
        .parse(MOVING)
        .unwrap()
        .figure()
        .unwrap()
}

/// What each `<text>` says.
fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let words = |text: roxmltree::Node| {
        text.descendants().filter(|node| node.is_text()).filter_map(|node| node.text()).collect::<String>()
    };
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .map(|text| words(text).trim().to_owned())
        .collect()
}

fn says(svg: &str, words: &str) -> bool {
    texts(svg).iter().any(|text| text.contains(words))
}
