//! The style sheet, which holds only what depends on the reader: dark colours, reduced motion and a small screen.

use kurbo::Rect;

use super::number::{number, path_data};
use crate::color::Color;
use crate::picture::Content;
use crate::scene::{Ink, Narrow, Scene, Shape};

const ALPHABET: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/// What a reader's preference or screen does to an element.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Class {
    /// It is hidden from a reader who prefers reduced motion.
    Moving,
    /// Such a reader sees it instead.
    Still,
    /// It is hidden in the narrow lettering.
    Wide,
    /// It is seen only there.
    Narrow,
    /// Its text is larger there.
    Resized,
}

impl Class {
    pub fn starts_hidden(self) -> bool {
        matches!(self, Self::Still | Self::Narrow)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Moving => "lsm",
            Self::Still => "lss",
            Self::Wide => "lsw",
            Self::Narrow => "lsn",
            Self::Resized => "lsr",
        }
    }
}

/// Collects what a figure's elements use, so that only those rules are written. Each list is in order of first use.
#[derive(Default)]
pub(super) struct StyleSheet {
    colors: Vec<ColorUse>,
    classes: Vec<Class>,
    line_widths: Vec<f64>,
    /// Whether anything must be [held](super::calm::Calm::Held) at its poster.
    pub holds_poster: bool,
}

impl StyleSheet {
    /// Gives the colour to write for an ink. The dark rules find elements by that, so where two inks are equal in
    /// light but not in dark, the later one's blue is moved imperceptibly.
    pub fn note_ink(&mut self, scene: &Scene, paint: Paint, ink: Ink) -> Color {
        let mut light = scene.palette.color(ink);
        let Some(dark) = scene.dark_palette.map(|palette| palette.color(ink)) else { return light };
        let step = if light.blue <= u8::MAX / 2 { 1 } else { -1 };
        while self.colors.iter().any(|used| used.light == light && used.dark != dark) {
            light.blue = light.blue.wrapping_add_signed(step);
        }
        note(&mut self.colors, ColorUse { paint, light, dark });
        light
    }

    /// Gives the class's name.
    pub fn note_class(&mut self, class: Class) -> &'static str {
        note(&mut self.classes, class);
        class.name()
    }

    pub fn note_line(&mut self, width: f64) {
        note(&mut self.line_widths, width);
    }

    /// The rules, for a root element whose class is `scope`. There may be none.
    pub fn css(&self, scene: &Scene, scope: &str) -> String {
        let mut css = media("prefers-color-scheme:dark", &self.dark_rules(scope));
        css += &media("prefers-reduced-motion:reduce", &self.calm_rules(scope));
        if let Some(narrow) = &scene.narrow {
            css += &media(
                &format!("max-width:{}px", number(narrow.widest, 0)),
                &self.narrow_rules(narrow, scope),
            );
        }
        css
    }

    fn class_rule(&self, scope: &str, class: Class, declaration: &str) -> String {
        if self.classes.contains(&class) {
            format!(".{scope} .{}{{{declaration}}}", class.name())
        } else {
            String::new()
        }
    }

    fn swap_rules(&self, scope: &str, hidden: Class, shown: Class) -> String {
        self.class_rule(scope, hidden, "display:none") + &self.class_rule(scope, shown, "display:inline")
    }

    /// An important declaration outranks SMIL. The poster's values are in the attributes unless they are the defaults,
    /// so the elements to hold need no classes.
    fn calm_rules(&self, scope: &str) -> String {
        let mut rules = self.swap_rules(scope, Class::Moving, Class::Still);
        if self.holds_poster {
            for (name, default) in [("opacity", 1), ("stroke-dashoffset", 0)] {
                rules += &format!(".{scope} :not([{name}]){{{name}:{default}!important}}");
            }
        }
        rules
    }

    /// Lines are picked by their width, so they need no classes.
    fn narrow_rules(&self, narrow: &Narrow, scope: &str) -> String {
        let mut rules = self.swap_rules(scope, Class::Wide, Class::Narrow);
        rules +=
            &self.class_rule(scope, Class::Resized, &format!("font-size:{}px", number(narrow.text_size, 1)));
        for &width in &self.line_widths {
            if let Some(wider) = narrow.line_width(width) {
                let selector = format!(".{scope} [stroke-width=\"{}\"]", number(width, 2));
                rules += &format!("{selector}{{stroke-width:{}}}", number(wider, 1));
            }
        }
        rules
    }

    /// Each rule picks elements by their light colour, so elements need no classes.
    fn dark_rules(&self, scope: &str) -> String {
        let rule = |ColorUse { paint, light, dark }: &ColorUse| {
            let attribute = paint.attribute();
            format!(".{scope} [{attribute}=\"{light}\"]{{{attribute}:{dark}}}")
        };
        self.colors.iter().filter(|used| used.light != used.dark).map(rule).collect()
    }
}

fn note<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

fn media(condition: &str, rules: &str) -> String {
    if rules.is_empty() { String::new() } else { format!("@media({condition}){{{rules}}}") }
}

#[derive(Clone, Copy, PartialEq)]
struct ColorUse {
    paint: Paint,
    light: Color,
    dark: Color,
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
    /// With the letter before them, these make 12 million names.
    const DIGITS: u32 = 3;
    const LETTERS: usize = 52;

    let palettes = std::iter::once(&scene.palette).chain(&scene.dark_palette);
    let inks = distinct_inks(scene);
    let colors: Vec<[u8; 4]> =
        palettes.flat_map(|palette| inks.iter().map(|&ink| palette.color(ink).to_rgba())).collect();
    let clips: Vec<Rect> = scene.nodes.iter().filter_map(|node| node.clip).map(|clip| clip.round()).collect();
    let Scene { title, description, width, height, .. } = scene;
    let mut identity = format!("{title} {description} {width} {height} {colors:?} {clips:?}");
    for node in scene.descendants() {
        if let Shape::Counter(counter) = &node.shape {
            identity.extend(counter.coarse.iter().map(|reading| &*reading.words));
        }
    }
    for art in scene.pictures() {
        match &art.content {
            Content::Drawing(outlines) => identity.extend(outlines.iter().map(path_data)),
            Content::Image(url) => identity.push_str(url),
        }
    }
    for file in [false, true].into_iter().filter_map(|is_bold| scene.typeface.file(is_bold)) {
        identity += &format!("{} {:?}", file.0.len(), scene.characters());
    }
    let hash = fnv1a(&identity) as usize;

    // A class or an id cannot start with a digit.
    let mut name = short_name(hash % LETTERS);
    let digit = |place: u32| short_name(hash / LETTERS / ALPHABET.len().pow(place) % ALPHABET.len());
    name.extend((0..DIGITS).map(digit));
    name
}

/// A number in as few of a name's characters as can hold it.
pub(super) fn short_name(number: usize) -> String {
    let mut name = if number < ALPHABET.len() { String::new() } else { short_name(number / ALPHABET.len()) };
    name.push(char::from(ALPHABET[number % ALPHABET.len()]));
    name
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
fn fnv1a(text: &str) -> u32 {
    const OFFSET_BASIS: u32 = 0x811c_9dc5;
    const PRIME: u32 = 0x0100_0193;
    text.bytes().fold(OFFSET_BASIS, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(PRIME))
}
