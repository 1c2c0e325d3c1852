//! Everything that a figure says: its phrases, and the way it writes numbers.

mod phrases;

pub(crate) use phrases::Phrase;

use crate::text;

/// Separates the parts of a line of parameters or outcomes. Lines are broken here by preference.
pub(crate) const SEPARATOR: &str = " · ";

/// A figure's language. No text reaches a figure but through this, or from its author.
pub(crate) struct Words {
    /// The template of each [`Phrase`], in the order of their declaration.
    templates: &'static [&'static str],
}

impl Default for Words {
    fn default() -> Self {
        Self { templates: phrases::ENGLISH }
    }
}

impl Words {
    /// A phrase that has no fields.
    pub fn say(&self, phrase: Phrase) -> String {
        self.fill(phrase, &[])
    }

    /// A phrase with each `{name}` replaced by the field of that name. Braces in a field stay as they are.
    pub fn fill(&self, phrase: Phrase, fields: &[(&str, &str)]) -> String {
        let mut filled = String::new();
        let mut rest = self.templates[phrase as usize];
        while let Some((before, opened)) = rest.split_once('{')
            && let Some((name, after)) = opened.split_once('}')
        {
            let field = fields.iter().find(|(known, _)| *known == name);
            debug_assert!(field.is_some(), "{phrase:?} is given no `{name}`");
            filled.push_str(before);
            filled.push_str(field.map_or(name, |(_, value)| value));
            rest = after;
        }
        filled + rest
    }

    /// The phrase for `one` thing or for `many`, with its `{count}`.
    pub fn counted(&self, count: usize, one: Phrase, many: Phrase) -> String {
        self.fill(if count == 1 { one } else { many }, &[("count", &count.to_string())])
    }

    /// A measured quantity, to three significant digits.
    pub fn rounded(&self, value: f64) -> String {
        text::rounded(value)
    }

    /// A quantity that the author chose, without zeros that would claim precision.
    pub fn trimmed(&self, value: f64) -> String {
        text::trimmed(value)
    }

    /// The same where it stands alone, with a typographic minus sign.
    pub fn signed(&self, value: f64) -> String {
        with_minus_sign(self.trimmed(value))
    }

    /// A lower limit, rounded up so that the written number is itself enough.
    pub fn at_least(&self, value: f64) -> String {
        text::at_least(value)
    }

    /// A number with exactly this many decimals.
    pub fn fixed(&self, value: f64, decimals: usize) -> String {
        with_minus_sign(format!("{value:.decimals$}"))
    }

    /// A number times a power of ten, with exactly this many decimals.
    pub fn scientific(&self, value: f64, decimals: usize) -> String {
        with_minus_sign(format!("{value:.decimals$e}"))
    }

    /// An angle within a sentence.
    pub fn degrees(&self, angle: f64, decimals: usize) -> String {
        text::degrees(angle, decimals)
    }

    /// An angle that stands alone, with a typographic minus sign.
    pub fn angle(&self, angle: f64, decimals: usize) -> String {
        with_minus_sign(self.degrees(angle, decimals))
    }

    /// A share as a whole percentage.
    pub fn percent(&self, share: f64) -> String {
        text::percent(share)
    }

    /// A measured time, with its unit.
    pub fn seconds(&self, time: f64) -> String {
        self.with_unit(&text::duration(time), &self.say(Phrase::SecondUnit))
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
            format!("{number} {unit}")
        }
    }

    /// Whether a unit is written right against its number.
    pub fn is_sign(&self, unit: &str) -> bool {
        [Phrase::DegreeUnit, Phrase::PercentUnit].iter().any(|&sign| unit == self.say(sign))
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

fn with_minus_sign(number: String) -> String {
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
