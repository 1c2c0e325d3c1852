//! The font of the text. An SVG that is shown as an image can fetch nothing, so it carries the author's own.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::scene::Scene;
use crate::typeface::{FontFile, Typeface, subset};

const USUAL: &str = "Inter,system-ui,sans-serif";

/// The value of `font-family`.
pub(super) fn family(typeface: &Typeface, scope: &str) -> String {
    // A keyword such as `serif` must not be quoted, and a name with a digit must be.
    let written = |name: &String| {
        let is_one_word = name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-');
        if is_one_word { name.clone() } else { format!("'{name}'") }
    };
    match typeface {
        Typeface::Usual => USUAL.into(),
        Typeface::Families(names) => {
            format!("{},{USUAL}", names.iter().map(written).collect::<Vec<_>>().join(","))
        }
        Typeface::Files { .. } => format!("{scope},{USUAL}"),
    }
}

/// The rules that hold the author's files, with only the letters that the scene has. Each file covers a range of
/// weights, or a browser would fake a bold that a raster does not have.
pub(super) fn faces(scene: &Scene, scope: &str) -> String {
    let Typeface::Files { regular, bold } = &scene.typeface else { return String::new() };
    let characters = scene.characters();
    let face = |file: &FontFile, weights: &str| {
        let data = STANDARD.encode(subset(file, &characters));
        format!(
            "@font-face{{font-family:{scope};font-weight:{weights};src:url(data:font/otf;base64,{data})}}"
        )
    };
    match bold {
        Some(bold) => face(regular, "1 500") + &face(bold, "501 1000"),
        None => face(regular, "1 1000"),
    }
}
