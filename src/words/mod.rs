//! Everything that a figure says: its phrases, and the way it writes numbers.

mod around;
mod phrases;
mod template;

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

pub(crate) use around::Around;
pub(crate) use phrases::Phrase;
#[cfg(feature = "cli")]
pub(crate) use phrases::SECTIONS;
pub(crate) use template::{Field, Piece, pieces};

use crate::text;

/// Separates the parts of a line of parameters or outcomes. Lines are broken here by preference.
pub(crate) const SEPARATOR: &str = " · ";

/// A figure's language. No text reaches a figure but through this, or from its author.
#[derive(Clone)]
pub(crate) struct Words {
    /// The template of each [`Phrase`], in the order of their declaration.
    templates: Arc<[Cow<'static, str>]>,
    /// What the author calls the keys and kinds of a scenario, by their own names.
    pub terms: HashMap<&'static str, String>,
    pub decimal: char,
    /// A language tag, if the author gave one.
    pub language: Option<String>,
}

impl Default for Words {
    fn default() -> Self {
        let templates = Phrase::ALL.iter().map(|phrase| phrase.english().into()).collect();
        Self { templates, terms: HashMap::new(), decimal: '.', language: None }
    }
}

impl Words {
    /// What stands before a key or a kind in the name of its term.
    pub const TERM_PREFIX: &str = "term_";

    pub fn replace(&mut self, phrase: Phrase, template: String) {
        Arc::make_mut(&mut self.templates)[phrase as usize] = template.into();
    }

    /// A phrase with its fields still to be filled.
    pub fn template(&self, phrase: Phrase) -> &str {
        &self.templates[phrase as usize]
    }

    /// What a key or a kind is called. Any other word stays as it is.
    pub fn term<'a>(&'a self, word: &'a str) -> &'a str {
        self.terms.get(word).map_or(word, String::as_str)
    }

    /// A number with the decimal mark in place of its point.
    pub fn marked(&self, number: String) -> String {
        if self.decimal == '.' { number } else { number.replace('.', self.decimal.encode_utf8(&mut [0; 4])) }
    }

    /// A phrase that has no fields.
    pub fn say(&self, phrase: Phrase) -> String {
        self.fill(phrase, &[])
    }

    /// A phrase with each `{name}` replaced by the field of that name. Braces in a field stay as they are.
    pub fn fill(&self, phrase: Phrase, fields: &[(&str, &str)]) -> String {
        let mut filled = String::with_capacity(self.template(phrase).len());
        for piece in pieces(self.template(phrase)) {
            filled.push_str(match piece {
                Piece::Text(text) => text,
                Piece::Field(Field { name, .. }) => {
                    let field = fields.iter().find(|(known, _)| *known == name);
                    debug_assert!(field.is_some(), "{phrase:?} is given no `{name}`");
                    field.map_or(name, |(_, value)| value)
                }
                Piece::StrayBrace(_) => "",
            });
        }
        filled
    }

    /// The phrase for `one` thing or for `many`, with its `{count}`.
    pub fn counted(&self, count: usize, one: Phrase, many: Phrase) -> String {
        self.fill(if count == 1 { one } else { many }, &[("count", &count.to_string())])
    }

    /// A measured quantity, to three significant digits.
    pub fn rounded(&self, value: f64) -> String {
        self.marked(text::rounded(value))
    }

    /// A quantity that the author chose, without zeros that would claim precision.
    pub fn trimmed(&self, value: f64) -> String {
        self.marked(text::trimmed(value))
    }

    /// The same where it stands alone, with a typographic minus sign.
    pub fn signed(&self, value: f64) -> String {
        with_minus_sign(self.trimmed(value))
    }

    /// A lower limit, rounded up so that the written number is itself enough.
    pub fn at_least(&self, value: f64) -> String {
        self.marked(text::at_least(value))
    }

    /// A number with exactly this many decimals.
    pub fn fixed(&self, value: f64, decimals: usize) -> String {
        with_minus_sign(self.marked(text::with_decimals(value, decimals)))
    }

    /// A number times a power of ten, with exactly this many decimals.
    pub fn scientific(&self, value: f64, decimals: usize) -> String {
        with_minus_sign(self.marked(format!("{value:.decimals$e}")))
    }

    /// An angle within a sentence.
    pub fn degrees(&self, angle: f64, decimals: usize) -> String {
        self.marked(text::fixed(angle, decimals)) + &self.say(Phrase::DegreeUnit)
    }

    /// An angle that stands alone, with a typographic minus sign.
    pub fn angle(&self, angle: f64, decimals: usize) -> String {
        with_minus_sign(self.degrees(angle, decimals))
    }

    /// A share as a whole percentage.
    pub fn percent(&self, share: f64) -> String {
        text::percent(share).replace('%', &self.say(Phrase::PercentUnit))
    }

    /// A measured time, with its unit.
    pub fn seconds(&self, time: f64) -> String {
        self.with_unit(&self.marked(text::duration(time)), &self.say(Phrase::SecondUnit))
    }

    /// A measured length, with its unit.
    pub fn length(&self, length: f64, unit: &str) -> String {
        self.with_unit(&self.rounded(length), unit)
    }

    /// A number followed by its unit, as in "5 m" and "5°".
    pub fn with_unit(&self, number: &str, unit: &str) -> String {
        if unit.is_empty() || self.is_sign(unit) {
            format!("{number}{unit}")
        } else {
            self.fill(Phrase::WithUnit, &[("number", number), ("unit", unit)])
        }
    }

    /// Whether a unit is written right against its number.
    pub fn is_sign(&self, unit: &str) -> bool {
        [Phrase::DegreeUnit, Phrase::PercentUnit].iter().any(|&sign| unit == self.template(sign))
    }

    /// Words as they start a heading.
    pub fn capitalised(&self, text: &str) -> String {
        let mut letters = text.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }

    /// A name followed by an arrow, as in "wind →".
    pub fn pointing(&self, name: &str, arrow: &str) -> String {
        self.fill(Phrase::Pointing, &[("name", name), ("arrow", arrow)])
    }

    /// The name of a quantity followed by its unit, as in "x (m)".
    pub fn titled(&self, name: &str, unit: &str) -> String {
        if unit.is_empty() { name.into() } else { format!("{name} ({unit})") }
    }
}

/// A number that stands alone, with a typographic minus sign.
pub(crate) fn with_minus_sign(number: String) -> String {
    match number.strip_prefix('-') {
        Some(digits) => format!("−{digits}"),
        None => number,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn braces_in_a_field_stay_text() {
        let filled = Words::default().fill(Phrase::Gravity, &[("gravity", "{unit}"), ("unit", "{gravity}")]);
        assert_eq!(filled, "gravity {unit} {gravity}/s²");
    }
}
