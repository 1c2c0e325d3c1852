//! Text is drawn in fonts that are built in, so a picture is the same on every machine: Inter, and DejaVu Sans
//! for the scripts that Inter lacks. The system's fonts are read only for a character that neither has, or for a
//! family that the author names.

use std::sync::{LazyLock, OnceLock};

use damascene_fonts_inter::INTER_VARIABLE;
use dejavu::sans::{bold, regular};
use resvg::usvg::fontdb::{Database, ID, Stretch, Style};
use resvg::usvg::{Font, FontData, FontKey, FontResolver};
use skrifa::{FontRef, MetadataProvider};

use crate::order::Order;
use crate::typeface::{BOLD_WEIGHT, Typeface};

// A system font's key is its index, so the built-in fonts take theirs from the other end.
const INTER: FontKey = FontKey(u64::MAX);
const DEJAVU_REGULAR: FontKey = FontKey(u64::MAX - 1);
const DEJAVU_BOLD: FontKey = FontKey(u64::MAX - 2);

const AUTHORS_REGULAR: FontKey = FontKey(u64::MAX - 3);
const AUTHORS_BOLD: FontKey = FontKey(u64::MAX - 4);

/// The families that browsers usually take for CSS's generic ones.
const SERIFS: [&str; 4] = ["Times New Roman", "Liberation Serif", "DejaVu Serif", "Noto Serif"];
const MONOSPACES: [&str; 4] = ["Menlo", "Consolas", "DejaVu Sans Mono", "Liberation Mono"];

static SYSTEM_FONTS: LazyLock<SystemFonts> = LazyLock::new(SystemFonts::load);

/// Gives the rasteriser its fonts.
pub(super) struct Fonts(pub Typeface);

impl Fonts {
    /// Those of the author's families that this machine has, in order.
    fn families(&self, weight: u16) -> impl Iterator<Item = FontKey> {
        self.0.families().iter().flat_map(move |name| match name.to_ascii_lowercase().as_str() {
            "inter" | "sans-serif" | "system-ui" | "ui-sans-serif" => vec![INTER],
            "serif" | "ui-serif" => SYSTEM_FONTS.named(&SERIFS, weight),
            "monospace" | "ui-monospace" => SYSTEM_FONTS.named(&MONOSPACES, weight),
            _ => SYSTEM_FONTS.named(&[name], weight),
        })
    }
}

impl FontResolver for Fonts {
    /// Inter's one file has every weight.
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(match self.0 {
            Typeface::Files { .. } if font.weight() >= BOLD_WEIGHT => AUTHORS_BOLD,
            Typeface::Files { .. } => AUTHORS_REGULAR,
            _ => self.families(font.weight()).next().unwrap_or(INTER),
        })
    }

    fn select_fallback(&self, character: char, font: &Font, tried: &[FontKey]) -> Option<FontKey> {
        // `usvg` sets the whole line in a fallback that has all of it, so that should be of the author's kind.
        let has_character = |key: &FontKey| SYSTEM_FONTS.has(*key, character);
        let before_inter = self.families(font.weight()).take_while(|&key| key != INTER);
        let authors = before_inter.filter(|key| !tried.contains(key)).find(has_character);
        if authors.is_some() {
            return authors;
        }
        if !tried.contains(&INTER) && has_glyph(INTER_VARIABLE, 0, character) {
            return Some(INTER);
        }
        let dejavu = if font.weight() >= BOLD_WEIGHT { DEJAVU_BOLD } else { DEJAVU_REGULAR };
        if !tried.contains(&dejavu) && has_glyph(regular(), 0, character) {
            return Some(dejavu);
        }
        SYSTEM_FONTS.find(character, font.weight(), tried)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        match key {
            INTER => Some(FontData::new(INTER_VARIABLE, 0)),
            DEJAVU_REGULAR => Some(FontData::new(regular(), 0)),
            DEJAVU_BOLD => Some(FontData::new(bold(), 0)),
            AUTHORS_REGULAR | AUTHORS_BOLD => {
                Some(FontData::new(self.0.file(key == AUTHORS_BOLD)?.0.clone(), 0))
            }
            FontKey(index) => SYSTEM_FONTS.read(index as usize),
        }
    }
}

/// `usvg` takes a character from another font only if both fonts make as many glyphs of the line. So where
/// one is needed, a zero-width non-joiner keeps "fi" and its like from becoming one glyph.
pub(super) fn allow_fallback(text: &mut String) {
    if !text.chars().all(|character| character.is_ascii() || has_glyph(INTER_VARIABLE, 0, character)) {
        *text = text.replace('f', "f\u{200c}");
    }
}

/// The characters in a scene's text that no font on this machine can draw.
#[cfg(feature = "cli")]
pub(crate) fn missing_characters(scene: &crate::scene::Scene) -> String {
    use unicode_width::UnicodeWidthChar;

    let is_missing = |&character: &char| {
        // Joiners and variation selectors have no glyph to miss.
        let is_visible = character.width() != Some(0);
        let is_authors = scene.typeface.file(false).is_some_and(|file| has_glyph(&file.0, 0, character));
        is_visible
            && !is_authors
            && !is_built_in(character)
            && SYSTEM_FONTS.find(character, crate::typeface::REGULAR_WEIGHT, &[]).is_none()
    };
    scene.characters().into_iter().filter(is_missing).collect()
}

/// Whether the author names families, of which this machine has none.
#[cfg(feature = "cli")]
pub(crate) fn lacks_family(typeface: &Typeface) -> bool {
    !typeface.families().is_empty() && Fonts(typeface.clone()).families(BOLD_WEIGHT).next().is_none()
}

#[cfg(feature = "cli")]
fn is_built_in(character: char) -> bool {
    has_glyph(INTER_VARIABLE, 0, character) || has_glyph(regular(), 0, character)
}

fn has_glyph(font_file: &[u8], index_in_file: u32, character: char) -> bool {
    FontRef::from_index(font_file, index_in_file).is_ok_and(|font| font.charmap().map(character).is_some())
}

struct SystemFonts {
    database: Database,
    /// Upright, proportional and sans-serif faces come first, since they match the built-in font best.
    faces: Vec<Face>,
}

impl SystemFonts {
    fn load() -> Self {
        let mut database = Database::new();
        database.load_system_fonts();
        let mut faces: Vec<_> = database.faces().collect();
        faces.order_by_key(|face| {
            let name = &face.post_script_name;
            (face.style != Style::Normal, face.monospaced, !name.contains("Sans"), name)
        });
        let faces = faces
            .iter()
            .map(|face| Face { id: face.id, weight: face.weight.0, data: OnceLock::new() })
            .collect();
        Self { database, faces }
    }

    /// The face nearest in weight that has the character, and has not been tried.
    fn find(&self, character: char, weight: u16, tried: &[FontKey]) -> Option<FontKey> {
        let mut indices: Vec<usize> = (0..self.faces.len()).collect();
        indices.order_by_key(|&index| self.faces[index].weight.abs_diff(weight));
        for index in indices {
            let key = FontKey(index as u64);
            if !tried.contains(&key) && self.covers(&self.faces[index], character) {
                return Some(key);
            }
        }
        None
    }

    /// The upright face nearest in weight, of each of these families that there is.
    fn named(&self, families: &[&str], weight: u16) -> Vec<FontKey> {
        let nearest = |family: &&str| {
            let is_of_family = |face: &Face| {
                self.database.face(face.id).is_some_and(|info| {
                    let is_plain = info.style == Style::Normal && info.stretch == Stretch::Normal;
                    is_plain && info.families.iter().any(|(name, _)| name.eq_ignore_ascii_case(family))
                })
            };
            let faces = (0..).zip(&self.faces).filter(|(_, face)| is_of_family(face));
            faces.min_by_key(|(_, face)| face.weight.abs_diff(weight)).map(|(index, _)| FontKey(index))
        };
        families.iter().filter_map(nearest).collect()
    }

    fn has(&self, FontKey(index): FontKey, character: char) -> bool {
        self.faces.get(index as usize).is_some_and(|face| self.covers(face, character))
    }

    fn covers(&self, face: &Face, character: char) -> bool {
        self.database.with_face_data(face.id, |file, index| has_glyph(file, index, character)) == Some(true)
    }

    fn read(&self, index: usize) -> Option<FontData> {
        let face = self.faces.get(index)?;
        let read =
            || self.database.with_face_data(face.id, |file, index| FontData::new(file.to_vec(), index));
        face.data.get_or_init(read).clone()
    }
}

struct Face {
    id: ID,
    /// The weight on CSS's scale, where 400 is regular.
    weight: u16,
    /// The font's file, which is read when it is first drawn with.
    data: OnceLock<Option<FontData>>,
}
