//! Figures, judged from their SVG alone: by an XML parser, and by resvg's layout with a real font.

mod closeups;
mod composition;
mod coordinates;
mod generate;
mod hits;
mod keys;
mod labels;
mod layout;
mod live;
mod long_runs;
mod notes;
mod overlays;
#[path = "../raster/picture.rs"]
mod picture;
mod pictures;
mod properties;
mod scatter;
mod shipped;
mod smil;
mod story;
mod style;
mod sweeps;
mod volleys;
mod weapons;

use glam::DVec2;
use lobshot::{Error, Figure, Loader};
use roxmltree::{Document, Node};

const MOVING: &str = include_str!("../../scenarios/moving.toml");

/// A scenario's figure, with some keys set.
fn drawn(text: &str, assignments: &[&str]) -> Result<Figure, Error> {
    assignments.iter().fold(Loader::new(), |loader, one| loader.set(one)).parse(text)?.figure()
}

fn moving(assignments: &[&str]) -> Figure {
    drawn(MOVING, assignments).unwrap()
}

fn poster(figure: &Figure) -> String {
    figure.still_svg(figure.duration())
}

fn warns(figure: &Figure, words: &str) -> bool {
    figure.warnings().iter().any(|warning| warning.contains(words))
}

fn page_size(svg: &str) -> DVec2 {
    let document = Document::parse(svg).unwrap();
    DVec2::new(number(document.root_element(), "width"), number(document.root_element(), "height"))
}

fn number(node: Node, attribute: &str) -> f64 {
    node.attribute(attribute).map_or(0.0, |value| value.parse().unwrap())
}

/// Where a circle's centre, or another shape's origin, is on the page.
fn place(node: Node) -> DVec2 {
    let mut centre = DVec2::new(number(node, "cx"), number(node, "cy"));
    for shift in node.ancestors().filter_map(|node| node.attribute("transform")?.strip_prefix("translate(")) {
        let shift = shift.trim_end_matches(')');
        let (x, y) = shift.split_once([' ', ',']).unwrap();
        centre += DVec2::new(x.parse().unwrap(), y.parse().unwrap());
    }
    centre
}

/// The places of a still's shapes that pass a test.
fn places(svg: &str, test: impl Fn(&Node) -> bool) -> Vec<DVec2> {
    Document::parse(svg).unwrap().descendants().filter(test).map(place).collect()
}

fn markers(svg: &str, name: &str) -> Vec<DVec2> {
    places(svg, |node| node.attribute("data-marker") == Some(name))
}

fn marker(svg: &str, name: &str) -> DVec2 {
    let [only] = markers(svg, name)[..] else { panic!("there is not one marker for {name}") };
    only
}

/// What each `<text>` says.
fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let words = |text: Node| {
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
