//! Any text as a note, at any places and times: it is refused, or the SVG is well-formed and has it as text.
#![no_main]

use lobshot::Scenario;
use lobshot_fuzz::quoted;
use roxmltree::{Document, Node};

const SHOT: &str = "
    params.v = 28
    weapon = { speed = 'v', gravity = 9.81 }
    target = { position = [50, 8], velocity = [2, 0] }
";

/// Every element that these figures are made of.
const ELEMENTS: &str = "animate animateTransform circle clipPath defs desc ellipse g line path rect style svg text title tspan use";

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (text, parts) = lobshot_fuzz::divided(input);
    let text = String::from_utf8_lossy(text);
    let mut figure = "";
    let mut places = Vec::new();
    let mut keys = String::new();
    for part in &parts {
        match part.heading.split_once(' ') {
            Some(("figure", name)) => figure = figure_keys(name),
            Some(("at", place)) => places.push(value(place)),
            Some((key @ ("from" | "until"), moment)) => keys += &format!("{key} = {}\n", value(moment)),
            _ => return,
        }
    }
    match places.as_slice() {
        [] => {}
        [place] => keys += &format!("at = {place}"),
        several => keys += &format!("between = [{}]", several.join(", ")),
    }
    let scenario = format!("{SHOT}{figure}\n[[note]]\ntext = {}\n{keys}", quoted(&text));
    match Scenario::parse(&scenario).and_then(|scenario| scenario.figure()) {
        Ok(figure) => {
            let svg = figure.svg();
            let document = Document::parse(&svg).unwrap();
            document.descendants().filter(Node::is_element).for_each(check_element);
            if !figure.warnings().iter().any(|warning| warning.contains("left out")) {
                check_description(&document, &text);
            }
        }
        Err(error) => lobshot_fuzz::check(&error),
    }
});

/// What makes each kind of figure of [`SHOT`].
fn figure_keys(name: &str) -> &'static str {
    match name {
        "narrow" => "figure.width = 320",
        "3d" => "world.up = 'z'",
        "panels" => "variant = [{ name = 'A' }, { name = 'B', predictor.kind = 'hold' }]",
        "overlay" => "sweep = { key = 'params.v', values = [27, 30] }",
        "animate" => "sweep = { key = 'params.v', from = 27, to = 30, steps = 2 }",
        _ => "",
    }
}

/// A number or coordinates as they are, and anything else as a string.
fn value(text: &str) -> String {
    if text.chars().all(|c| "0123456789+-.e[], ".contains(c)) { text.into() } else { quoted(text) }
}

/// Text that had become markup would add an element or a handler, or put a shape inside a text.
fn check_element(element: Node<'_, '_>) {
    let name = element.tag_name().name();
    assert!(ELEMENTS.split(' ').any(|known| known == name), "{element:?}");
    assert!(!element.attributes().any(|attribute| attribute.name().starts_with("on")), "{element:?}");
    let is_in_text = element.ancestors().skip(1).any(|outer| outer.has_tag_name("text"));
    assert!(!is_in_text || name == "tspan" || name.starts_with("animate"), "{element:?}");
}

/// The alternative text must have all that the note says around its fields, in order.
fn check_description(document: &Document<'_>, template: &str) {
    let element = document.descendants().find(|node| node.has_tag_name("desc")).unwrap();
    let description = visible(element.text().unwrap());
    let mut rest = description.as_str();
    for stretch in between_fields(&visible(template)) {
        let Some((_, later)) = rest.split_once(&stretch) else { panic!("{description:?} lacks {stretch:?}") };
        rest = later;
    }
}

/// Without spaces, which are evened out, or the characters that are dropped because they steer or XML forbids them.
fn visible(text: &str) -> String {
    let is_dropped = |c: char| {
        c.is_control()
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    text.chars().filter(|&c| !c.is_whitespace() && !is_dropped(c)).collect()
}

/// The plain stretches of a template whose braces all have partners.
fn between_fields(template: &str) -> Vec<String> {
    let mut stretches = Vec::new();
    let mut stretch = String::new();
    let mut characters = template.chars().peekable();
    while let Some(c) = characters.next() {
        if !matches!(c, '{' | '}') || characters.next_if_eq(&c).is_some() {
            stretch.push(c);
        } else {
            characters.find(|&c| c == '}');
            stretches.push(std::mem::take(&mut stretch));
        }
    }
    stretches.push(stretch);
    stretches
}
