//! The style sheet, which holds only what depends on the reader: dark colours and reduced motion.

use kurbo::Rect;

use crate::scene::{Ink, Scene};

/// The class of a group that is hidden from a reader who prefers reduced motion.
pub(super) const MOVING_CLASS: &str = "lsm";
/// The class of the group that such a reader sees in its place.
pub(super) const STILL_CLASS: &str = "lss";

/// Collects what a figure's elements use, so that only those rules are written.
#[derive(Default)]
pub(super) struct StyleSheet {
    /// In order of first use.
    inks: Vec<InkUse>,
    has_motion: bool,
}

impl StyleSheet {
    pub fn note_ink(&mut self, paint: Paint, ink: Ink) {
        let ink_use = InkUse { paint, ink };
        if !self.inks.contains(&ink_use) {
            self.inks.push(ink_use);
        }
    }

    pub fn note_motion(&mut self) {
        self.has_motion = true;
    }

    /// The rules, for a root element whose class is `scope`. There may be none.
    pub fn css(&self, scene: &Scene, scope: &str) -> String {
        let mut css = String::new();
        let dark_rules = self.dark_rules(scene, scope);
        if !dark_rules.is_empty() {
            css += &format!("@media(prefers-color-scheme:dark){{{dark_rules}}}");
        }
        if self.has_motion {
            let hide_moving = format!(".{scope} .{MOVING_CLASS}{{display:none}}");
            let show_still = format!(".{scope} .{STILL_CLASS}{{display:inline}}");
            css += &format!("@media(prefers-reduced-motion:reduce){{{hide_moving}{show_still}}}");
        }
        css
    }

    /// Each rule picks elements by their light colour, so elements need no classes.
    fn dark_rules(&self, scene: &Scene, scope: &str) -> String {
        let mut rules = String::new();
        let Some(dark_palette) = &scene.dark_palette else { return rules };
        for &InkUse { paint, ink } in &self.inks {
            let attribute = paint.attribute();
            let light = scene.palette[ink];
            let dark = dark_palette[ink];
            if light != dark {
                let rule = format!(".{scope} [{attribute}=\"{light}\"]{{{attribute}:{dark}}}");
                // Two inks may have the same colours.
                if !rules.contains(&rule) {
                    rules += &rule;
                }
            }
        }
        rules
    }
}

#[derive(Clone, Copy, PartialEq)]
struct InkUse {
    paint: Paint,
    ink: Ink,
}

/// The part of a shape that an ink colours.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Paint {
    Fill,
    Stroke,
}

impl Paint {
    fn attribute(self) -> &'static str {
        match self {
            Self::Fill => "fill",
            Self::Stroke => "stroke",
        }
    }
}

/// A name that differs between figures whose styles or ids could clash, and is the same on every platform.
pub(super) fn scope(scene: &Scene) -> String {
    /// Six digits in base 36 hold nearly all of a 32-bit hash.
    const DIGITS: u32 = 6;
    const BASE: u32 = 36;

    let palettes = std::iter::once(&scene.palette).chain(&scene.dark_palette);
    let inks = distinct_inks(scene);
    let colors: Vec<[u8; 4]> =
        palettes.flat_map(|palette| inks.iter().map(|&ink| palette[ink].to_rgba())).collect();
    let clips: Vec<Rect> = scene.nodes.iter().filter_map(|node| node.clip).map(|clip| clip.round()).collect();
    let Scene { title, description, width, height, .. } = scene;
    let hash = fnv1a(&format!("{title} {description} {width} {height} {colors:?} {clips:?}"));

    // A class or an id cannot start with a digit.
    let mut name = String::from("l");
    name.extend((0..DIGITS).filter_map(|place| char::from_digit(hash / BASE.pow(place) % BASE, BASE)));
    name
}

/// The inks that do not look just like an earlier one, and so could need a rule of their own.
fn distinct_inks(scene: &Scene) -> Vec<Ink> {
    let colors = |ink: Ink| (scene.palette[ink], scene.dark_palette.map(|dark| dark[ink]));
    let mut inks: Vec<Ink> = Vec::new();
    for ink in Ink::ALL {
        if inks.iter().all(|&earlier| colors(earlier) != colors(ink)) {
            inks.push(ink);
        }
    }
    inks
}

/// The 32-bit FNV-1a hash. The standard library's hash may change between releases, and this cannot.
fn fnv1a(text: &str) -> u32 {
    const OFFSET_BASIS: u32 = 0x811c_9dc5;
    const PRIME: u32 = 0x0100_0193;
    text.bytes().fold(OFFSET_BASIS, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(PRIME))
}
