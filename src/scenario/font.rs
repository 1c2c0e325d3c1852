//! `figure.font`: CSS families, or font files.

use std::path::Path;

use super::checker::Checker;
use super::files::Files;
use super::findings::Checked;
use super::values::{each, string};
use crate::spec::{Key, List};
use crate::typeface::{FontFile, Typeface};

const EXTENSIONS: [&str; 5] = ["ttf", "otf", "ttc", "woff", "woff2"];
/// In characters, for all the families together.
const LONGEST_LIST: usize = 400;

pub(super) fn check(
    checker: &mut Checker<'_>,
    key: &Key<List<String>>,
    files: &mut Files,
) -> Checked<Typeface> {
    let Some(items) = checker.optional(key, each(string))? else { return Ok(Typeface::Usual) };
    if !items.iter().any(|item| is_file(item)) {
        return families(checker, key, &items.join(","));
    }
    let (regular, bold) = match key.items() {
        [regular] => (regular, None),
        [regular, bold] if items.iter().all(|item| is_file(item)) => (regular, Some(bold)),
        _ => {
            let hint = "write one file, or a regular and a bold one like [\"Lato.ttf\", \"Lato-Bold.ttf\"]";
            return checker.refuse(key.site, "has more than its font files", hint);
        }
    };
    let regular = file(checker, regular, files);
    let bold = bold.map(|bold| file(checker, bold, files)).transpose();
    Ok(Typeface::Files { regular: regular?, bold: bold? })
}

fn is_file(name: &str) -> bool {
    let extension = Path::new(name).extension().unwrap_or_default();
    name.contains('/') || EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

fn file(checker: &mut Checker<'_>, key: &Key<String>, files: &mut Files) -> Checked<FontFile> {
    let name = string(checker, key)?;
    match files.font(&name, checker.sites.place(key.site)).map_err(|mistake| checker.report(mistake))? {
        Some(font) => Ok(font),
        None => {
            checker.refuse(key.site, "names a file that is no font", "use a TTF, OTF, WOFF or WOFF2 file")
        }
    }
}

/// The names go into a style, so they are held to what a family's name needs.
fn families(checker: &mut Checker<'_>, key: &Key<List<String>>, list: &str) -> Checked<Typeface> {
    let names: Vec<String> =
        list.split(',').map(|name| name.trim().trim_matches(['"', '\'']).trim().into()).collect();
    let is_name = |name: &String| {
        !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || " -_.+".contains(letter))
    };
    if list.chars().count() > LONGEST_LIST || !names.iter().all(is_name) {
        let hint = "write it like \"Georgia, serif\", or name a font file like \"Lato.ttf\"";
        return checker.refuse(key.site, "is not a list of font families", hint);
    }
    Ok(Typeface::Families(names.into()))
}
