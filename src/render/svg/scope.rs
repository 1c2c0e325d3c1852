//! The names that keep one figure's style and ids apart from those of others on the same page.

use super::number::path_data;
use crate::picture::Content;
use crate::scene::{Ink, Scene, Shape};

const ALPHABET: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/// A name that differs between figures whose styles or ids could clash, and is the same on every platform.
pub(super) fn scope(scene: &Scene) -> String {
    /// With the letter before them, these make 12 million names.
    const DIGITS: u32 = 3;
    const LETTERS: usize = 52;

    let mut hash = Fnv1a::default();
    hash.add_text(&scene.title);
    hash.add_text(&scene.description);
    hash.add_pixels(&[scene.width, scene.height]);
    for ink in distinct_inks(scene) {
        for palette in std::iter::once(&scene.palette).chain(&scene.dark_palette) {
            hash.add(&palette.color(ink).to_rgba());
        }
    }
    for clip in scene.nodes.iter().filter_map(|node| node.clip) {
        hash.add_pixels(&[clip.x0, clip.y0, clip.x1, clip.y1]);
    }
    for node in scene.descendants() {
        if let Shape::Counter(counter) = &node.shape {
            counter.coarse.iter().for_each(|reading| hash.add_text(&reading.words));
        }
    }
    for art in scene.pictures() {
        match &art.content {
            Content::Drawing(outlines) => {
                outlines.iter().for_each(|outline| hash.add_text(&path_data(outline)))
            }
            Content::Image(url) => hash.add_text(url),
        }
    }
    for file in [false, true].into_iter().filter_map(|is_bold| scene.typeface.file(is_bold)) {
        hash.add_text(&format!("{} {}", file.0.len(), String::from_iter(scene.characters())));
    }
    let hash = hash.0 as usize;

    // A class or an id cannot start with a digit.
    let mut name = String::new();
    push_short_name(&mut name, hash % LETTERS);
    for place in 0..DIGITS {
        push_short_name(&mut name, hash / LETTERS / ALPHABET.len().pow(place) % ALPHABET.len());
    }
    name
}

/// Adds a number in as few of a name's characters as can hold it.
pub(super) fn push_short_name(name: &mut String, number: usize) {
    if number >= ALPHABET.len() {
        push_short_name(name, number / ALPHABET.len());
    }
    name.push(char::from(ALPHABET[number % ALPHABET.len()]));
}

/// The inks that do not look just like an earlier one, and so could need a rule of their own.
fn distinct_inks(scene: &Scene) -> Vec<Ink> {
    let colors = |ink: Ink| (scene.palette.color(ink), scene.dark_palette.map(|dark| dark.color(ink)));
    let mut inks: Vec<Ink> = Vec::new();
    for ink in Ink::ALL.into_iter().chain(scene.chosen_inks()) {
        if inks.iter().all(|&earlier| colors(earlier) != colors(ink)) {
            inks.push(ink);
        }
    }
    inks
}

/// The 32-bit FNV-1a hash. The standard library's hash may change between releases, and this cannot.
struct Fnv1a(u32);

impl Default for Fnv1a {
    fn default() -> Self {
        const OFFSET_BASIS: u32 = 0x811c_9dc5;
        Self(OFFSET_BASIS)
    }
}

impl Fnv1a {
    fn add(&mut self, bytes: &[u8]) {
        const PRIME: u32 = 0x0100_0193;
        self.0 = bytes.iter().fold(self.0, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(PRIME));
    }

    /// A byte that no text has ends it, so that "1" and "23" differ from "12" and "3".
    fn add_text(&mut self, text: &str) {
        self.add(text.as_bytes());
        self.add(&[u8::MAX]);
    }

    /// They are rounded, since their last bits may differ between platforms.
    fn add_pixels(&mut self, lengths: &[f64]) {
        lengths.iter().for_each(|length| self.add(&(length.round() as i64).to_le_bytes()));
    }
}
