//! The room that text takes. The reader's font is unknown, so widths are those of DejaVu Sans,
//! which is wider than Inter and than any other common `system-ui`: text that fits here fits anywhere.
//! Only a font file of the author's own is measured.

use unicode_width::UnicodeWidthChar;

use crate::typeface::Typeface;

/// The height of a line, as a share of the font size.
pub(super) const LINE_HEIGHT: f64 = 1.2;
/// How far the baseline is below the middle of a line, likewise.
pub(super) const BASELINE_DROP: f64 = 0.35;

/// Advances of the ASCII characters from the space on, in hundredths of the font size.
const REGULAR: [u8; 95] = [
    32, 41, 46, 84, 64, 96, 78, 28, 40, 40, 50, 84, 32, 37, 32, 34, 64, 64, 64, 64, 64, 64, 64, 64, 64, 64,
    34, 34, 84, 84, 84, 54, 100, 69, 69, 70, 78, 64, 58, 78, 76, 30, 30, 66, 56, 87, 75, 79, 61, 79, 70, 64,
    62, 74, 69, 99, 69, 62, 69, 40, 34, 40, 84, 50, 50, 62, 64, 55, 64, 62, 36, 64, 64, 28, 28, 58, 28, 98,
    64, 62, 64, 64, 42, 53, 40, 64, 60, 82, 60, 60, 53, 64, 34, 64, 84,
];
const BOLD: [u8; 95] = [
    35, 46, 53, 84, 70, 101, 88, 31, 46, 46, 53, 84, 38, 42, 38, 37, 70, 70, 70, 70, 70, 70, 70, 70, 70, 70,
    40, 40, 84, 84, 84, 59, 100, 78, 77, 74, 84, 69, 69, 83, 84, 38, 38, 78, 64, 100, 84, 86, 74, 86, 78, 73,
    69, 82, 78, 111, 78, 73, 73, 46, 37, 46, 84, 50, 50, 68, 72, 60, 72, 68, 44, 72, 72, 35, 35, 67, 35, 105,
    72, 69, 72, 72, 50, 60, 48, 72, 66, 93, 65, 66, 59, 72, 37, 72, 84,
];

/// Estimated advances of all other characters, in the same unit.
const NARROW_PUNCTUATION: f64 = 38.0;
const SUPERSCRIPT: f64 = 50.0;
const FULL_WIDTH: f64 = 105.0;
const LOWER_CASE: f64 = 70.0;
const UPPER_CASE: f64 = 84.0;
const BOLD_EXTRA: f64 = 8.0;

/// The advance of the widest common fonts whose letters are all as wide.
const MONOSPACED: f64 = 61.0;

/// Measures text in one typeface.
#[derive(Clone, Copy)]
pub(super) struct Metrics<'a> {
    typeface: &'a Typeface,
    /// No estimated advance is less than this.
    least_advance: f64,
}

impl<'a> Metrics<'a> {
    pub fn of(typeface: &'a Typeface) -> Self {
        let may_be_monospaced = typeface.families().iter().any(|name| is_monospaced(name));
        Self { typeface, least_advance: if may_be_monospaced { MONOSPACED } else { 0.0 } }
    }

    pub fn width(self, text: &str, size: f64, is_bold: bool) -> f64 {
        let estimate = |character: char| advance(character, is_bold).max(self.least_advance);
        let hundredths: f64 = match self.typeface.file(is_bold) {
            Some(file) if !text.is_empty() => {
                let shares = file.advances(text, is_bold).into_iter().chain(std::iter::repeat(None));
                let measure = |(character, share): (char, Option<f64>)| {
                    share.map_or_else(|| estimate(character), |share| 100.0 * share)
                };
                text.chars().zip(shares).map(measure).sum()
            }
            _ => text.chars().map(estimate).sum(),
        };
        hundredths * size / 100.0
    }
}

fn is_monospaced(family: &str) -> bool {
    let family = family.to_ascii_lowercase();
    ["mono", "courier", "consolas", "menlo", "code"].iter().any(|word| family.contains(word))
}

fn advance(character: char, is_bold: bool) -> f64 {
    let ascii = if is_bold { &BOLD } else { &REGULAR };
    match character {
        ' '..='~' => f64::from(ascii[character as usize - ' ' as usize]),
        _ => estimated_advance(character, is_bold),
    }
}

#[cold]
fn estimated_advance(character: char, is_bold: bool) -> f64 {
    let extra = if is_bold { BOLD_EXTRA } else { 0.0 };
    match character {
        '·' | '’' => NARROW_PUNCTUATION,
        '°' | '²' => SUPERSCRIPT,
        '…' | '—' | '←'..='↙' => FULL_WIDTH,
        other => match other.width() {
            Some(2..) => FULL_WIDTH,
            Some(0) => 0.0,
            _ if other.is_lowercase() => LOWER_CASE + extra,
            _ => UPPER_CASE + extra,
        },
    }
}
