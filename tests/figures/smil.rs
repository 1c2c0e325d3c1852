//! The rules that a browser drops an animation for breaking, and those that keep a figure safe to inline.

use roxmltree::{Document, Node};

const ELEMENTS: [&str; 18] = [
    "image",
    "svg",
    "title",
    "desc",
    "style",
    "clipPath",
    "defs",
    "use",
    "g",
    "rect",
    "path",
    "circle",
    "ellipse",
    "line",
    "text",
    "tspan",
    "animate",
    "animateTransform",
];

/// The first rule that the document breaks.
pub fn fault(svg: &str) -> Option<String> {
    let document = match Document::parse(svg) {
        Ok(document) => document,
        Err(error) => return Some(format!("not XML: {error}")),
    };
    if svg.lines().any(|line| line.trim().is_empty()) {
        return Some("a blank line".into());
    }
    let first = document.descendants().find_map(|node| node.attribute("dur"));
    let ids: Vec<&str> = document.descendants().filter_map(|node| node.attribute("id")).collect();
    document.descendants().filter(Node::is_element).find_map(|node| {
        let name = node.tag_name().name();
        let is_number = |word: &str| !word.contains("NaN") && !word.contains("inf");
        let fault = if !ELEMENTS.contains(&name) {
            Some("an unknown element")
        } else if !node.attributes().all(|attribute| {
            ["class", "id", "clip-path", "font-family"].contains(&attribute.name())
                || attribute.value().starts_with("data:image/")
                || attribute.value().starts_with('#')
                || is_number(&attribute.value().replace("indefinite", ""))
        }) {
            Some("a value that is no number")
        } else if ["r", "rx", "ry", "width", "height"]
            .iter()
            .filter_map(|size| node.attribute(*size))
            .any(|size| size.starts_with('-'))
        {
            Some("a negative size")
        } else if links(node).any(|link| !ids.contains(&link)) {
            Some("a link to nothing")
        } else if name.starts_with("animate") {
            animation_fault(node, first)
        } else {
            None
        };
        fault.map(|fault| format!("{fault}: {}", &svg[node.range()].chars().take(400).collect::<String>()))
    })
}

/// The ids that an element refers to, at any time.
fn links<'a>(node: Node<'a, '_>) -> impl Iterator<Item = &'a str> {
    let name = if node.attribute("attributeName") == Some("href") { "values" } else { "href" };
    node.attribute(name)
        .into_iter()
        .filter(|list| !list.starts_with("data:image/"))
        .flat_map(|list| list.split(';'))
        .map(|link| &link[1..])
}

fn animation_fault(node: Node, duration: Option<&str>) -> Option<&'static str> {
    let list = |name| node.attribute(name).map_or(Vec::new(), |list| list.split(';').collect());
    let times: Vec<f64> = list("keyTimes").iter().map(|time| time.parse().unwrap()).collect();
    let splines: Vec<Vec<f64>> = list("keySplines")
        .iter()
        .map(|spline| spline.split(' ').map(|part| part.parse().unwrap()).collect())
        .collect();
    let dur = node.attribute("dur").unwrap();
    let mode = node.attribute("calcMode");
    let rules = [
        (Some(dur) == duration, "a duration of its own"),
        (
            !dur.starts_with('.') && dur.split('.').nth(1).is_none_or(|rest| rest.len() <= 4),
            "not whole milliseconds",
        ),
        (
            node.attribute("repeatCount") == Some("indefinite") || node.attribute("fill") == Some("freeze"),
            "it just ends",
        ),
        (times.first() == Some(&0.0), "times that do not start at 0"),
        (
            times.last().is_some_and(|&last| last == 1.0 || (last < 1.0 && mode == Some("discrete"))),
            "times that do not end at 1",
        ),
        (times.is_sorted(), "times that decrease"),
        (times.len() == list("values").len(), "not one value for each time"),
        (
            splines.len() == if mode == Some("spline") { times.len() - 1 } else { 0 },
            "not one spline for each piece",
        ),
        (
            splines.iter().all(|one| one.len() == 4 && one.iter().all(|part| (0.0..=1.0).contains(part))),
            "a spline outside 0 to 1",
        ),
        (node.attributes().all(|attribute| !attribute.value().contains(" ;")), "a space before a semicolon"),
    ];
    rules.into_iter().find(|(holds, _)| !holds).map(|(_, fault)| fault)
}

#[test]
fn broken_animations_are_caught() {
    let good = crate::moving(&[]).svg();
    assert_eq!(fault(&good), None);
    for (from, to) in [
        ("keyTimes=\"0;", "keyTimes=\".1;"),
        ("0 0 1 1", "0 0 1 1.01"),
        ("values=\"", "values=\"NaN;"),
        (" id=\"", " id=\"other"),
        ("\n", "\n\n"),
    ] {
        assert!(fault(&good.replacen(from, to, 1)).is_some(), "{to}");
    }
}
