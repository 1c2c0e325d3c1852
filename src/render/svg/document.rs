//! The `svg` element: its attributes, title, style sheet and clips, around the scene's nodes.

use super::element::{Element, parent, rect, with_text};
use super::font;
use super::number::number;
use super::usual_text::anchor_name;
use super::writer::Writer;
use crate::scene::Scene;

pub(crate) fn document(scene: &Scene) -> String {
    let mut writer = Writer::new(scene);
    let body = writer.body(&scene.nodes);
    around(scene, writer, body)
}

/// The same with the nodes in groups of these lengths, of which each has its index for an id.
#[cfg(feature = "raster")]
pub(crate) fn in_parts(scene: &Scene, lengths: &[usize]) -> String {
    let mut writer = Writer::new(scene);
    let mut rest = &scene.nodes[..];
    let mut body = Vec::new();
    for (index, &length) in lengths.iter().enumerate() {
        let mut group = parent("g", writer.body(rest.split_off(..length).unwrap_or_default()));
        group.assign("id", index.to_string());
        body.push(group);
    }
    around(scene, writer, body)
}

/// The body is written first, because it decides which styles and clips are needed.
fn around(scene: &Scene, writer: Writer<'_>, body: Vec<Element>) -> String {
    let mut root = root_element(scene);
    if let Some(usual) = writer.usual_text {
        root.assign("font-family", font::family(&scene.typeface, &writer.scope));
        root.assign("font-size", number(usual.size, 1));
        root.assign("text-anchor", anchor_name(usual.anchor));
    }
    root.append(with_text("title", &scene.title));
    root.append(with_text("desc", &scene.description));
    let css = writer.style_sheet.css(scene, &writer.scope) + &font::faces(scene, &writer.scope);
    if !css.is_empty() {
        root.assign("class", writer.scope.clone());
        root.append(with_text("style", &css));
    }
    for (index, clip) in writer.clips.iter().enumerate() {
        let mut clip_path = parent("clipPath", [rect(clip)]);
        clip_path.assign("id", writer.clip_id(index));
        root.append(clip_path);
    }
    if !(writer.definitions.is_empty() && writer.readings.definitions.is_empty()) {
        let mut definitions = parent("defs", writer.definitions);
        definitions.append_markup(writer.readings.definitions);
        root.append(definitions);
    }
    for element in body {
        root.append(element);
    }
    let mut xml = String::new();
    root.write(&mut xml);
    xml + "\n"
}

/// Whether a file that starts so was written by [`document`], of any version. It has no maker's mark, but its first
/// lines have a form that other programs' do not.
#[cfg(feature = "cli")]
pub(crate) fn is_own(start: &str) -> bool {
    let mut lines = start.lines();
    let root = lines.next().unwrap_or_default();
    root.starts_with("<svg ")
        && root.contains(r#" role="img" stroke-linecap="round" "#)
        && root.ends_with(r#" xmlns="http://www.w3.org/2000/svg">"#)
        && lines.next().is_some_and(|line| line.starts_with("<title"))
}

fn root_element(scene: &Scene) -> Element {
    let width = number(scene.width, 0);
    let height = number(scene.height, 0);
    let mut root = Element::new("svg");
    root.assign("xmlns", "http://www.w3.org/2000/svg");
    root.assign("viewBox", format!("0 0 {width} {height}"));
    root.assign("width", width);
    root.assign("height", height);
    root.assign("role", "img");
    if let Some(language) = &scene.language {
        root.assign("lang", language.clone());
        root.assign("xml:lang", language.clone());
    }
    root.assign("fill", "none");
    root.assign("stroke-linecap", "round");
    root.assign("stroke-linejoin", "round");
    root
}
