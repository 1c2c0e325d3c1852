//! The style sheet, which holds only what depends on the reader: dark colours, reduced motion and a small screen.

use super::number::number;
use crate::color::Color;
use crate::scene::{Ink, Narrow, Scene};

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
