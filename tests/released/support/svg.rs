//! Reads a figure's SVG, and plays its SMIL by the rules of the specification.

use roxmltree::{Document, Node};

use super::vector::{Vector, vector};

pub struct Svg<'a>(Document<'a>);

impl<'a> Svg<'a> {
    pub fn parse(text: &'a str) -> Self {
        let document = Document::parse(text).unwrap();
        assert!(document.root_element().has_tag_name(("http://www.w3.org/2000/svg", "svg")));
        Self(document)
    }

    /// An attribute of the `svg` element.
    pub fn attribute(&self, name: &str) -> &str {
        self.0.root_element().attribute(name).unwrap()
    }

    /// The text of the first element of this name.
    pub fn text_of(&self, element: &str) -> &str {
        self.0.descendants().find(|node| node.has_tag_name(element)).unwrap().text().unwrap().trim()
    }

    pub fn elements(&self) -> impl Iterator<Item = Node<'_, 'a>> {
        self.0.descendants().filter(Node::is_element)
    }

    pub fn is_animated(&self) -> bool {
        self.elements().any(|node| node.tag_name().name().starts_with("animate"))
    }

    /// Where the first marker of this name is on the page after `seconds`, with y downward.
    pub fn marker(&self, name: &str, seconds: f64) -> Vector {
        let marker = self.elements().find(|node| node.attribute("data-marker") == Some(name));
        let marker = marker.unwrap_or_else(|| panic!("no marker is called {name}"));
        let centre = vector(length(marker, "cx", seconds), length(marker, "cy", seconds), 0.0);
        marker.ancestors().fold(centre, |position, node| position + translation(node, seconds))
    }
}

fn length(node: Node, attribute: &str, seconds: f64) -> f64 {
    match node.children().find(|child| child.attribute("attributeName") == Some(attribute)) {
        Some(animation) => animated_value(animation, seconds).x,
        None => node.attribute(attribute).map_or(0.0, |value| value.parse().unwrap()),
    }
}

fn translation(node: Node, seconds: f64) -> Vector {
    let mut total = vector(0.0, 0.0, 0.0);
    if let Some((_, rest)) = node.attribute("transform").unwrap_or_default().split_once("translate(") {
        total = point(rest.split(')').next().unwrap());
    }
    for animation in node.children().filter(|child| child.attribute("type") == Some("translate")) {
        let value = animated_value(animation, seconds);
        total = if animation.attribute("additive") == Some("sum") { total + value } else { value };
    }
    total
}

/// The value within the first loop. A single number is returned as x.
fn animated_value(animation: Node, seconds: f64) -> Vector {
    let list = |name: &str| animation.attribute(name).unwrap().split(';');
    let duration: f64 = animation.attribute("dur").unwrap().trim_end_matches('s').parse().unwrap();
    let values: Vec<Vector> = list("values").map(point).collect();
    let times: Vec<f64> = list("keyTimes").map(|share| duration * numbers(share)[0]).collect();
    let piece = times.iter().rposition(|&time| time <= seconds).unwrap();
    let mode = animation.attribute("calcMode");
    if piece + 1 == times.len() || mode == Some("discrete") {
        return values[piece];
    }
    let mut progress = (seconds - times[piece]) / (times[piece + 1] - times[piece]);
    if mode == Some("spline") {
        progress = eased(&numbers(list("keySplines").nth(piece).unwrap()), progress);
    }
    values[piece] + (values[piece + 1] - values[piece]) * progress
}

/// The y at this x of the cubic Bézier curve from (0, 0) to (1, 1) with the control points x1 y1 x2 y2.
fn eased(controls: &[f64], x: f64) -> f64 {
    let bezier = |first: f64, second: f64, s: f64| {
        3.0 * (1.0 - s).powi(2) * s * first + 3.0 * (1.0 - s) * s * s * second + s.powi(3)
    };
    let mut low = 0.0_f64;
    let mut high = 1.0;
    while high - low > 1e-12 {
        let middle = low.midpoint(high);
        if bezier(controls[0], controls[2], middle) < x {
            low = middle;
        } else {
            high = middle;
        }
    }
    bezier(controls[1], controls[3], low)
}

fn point(text: &str) -> Vector {
    let parts = numbers(text);
    vector(parts[0], parts.get(1).copied().unwrap_or(0.0), 0.0)
}

fn numbers(text: &str) -> Vec<f64> {
    text.split([' ', ',']).filter(|word| !word.is_empty()).map(|word| word.parse().unwrap()).collect()
}
