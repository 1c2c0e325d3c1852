//! Numbers as programs and spreadsheets write them, with a decimal point or a decimal comma.

use std::borrow::Cow;

/// This many bytes hold any number that `printf` writes within the limit of 1e18.
const LONGEST: usize = 128;
/// The hyphen, and the true minus sign of typeset text.
const MINUS_SIGNS: [char; 2] = ['-', '−'];
/// What may set thousands apart. The last three are no-break and thin spaces.
const THOUSANDS_SEPARATORS: [char; 8] = [',', '.', ' ', '\'', '’', '\u{a0}', '\u{202f}', '\u{2009}'];

pub(super) struct Number<'a> {
    /// The number as Rust would write it, with every digit that it was given.
    plain: Cow<'a, str>,
    pub value: f64,
    /// The decimal mark that it has, or that its separators of thousands imply.
    pub mark: Option<DecimalMark>,
    /// Whether the mark could be setting thousands apart, as in `1,250`.
    pub is_ambiguous: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum DecimalMark {
    Point,
    Comma,
}

impl DecimalMark {
    pub(super) fn symbol(self) -> char {
        match self {
            Self::Point => '.',
            Self::Comma => ',',
        }
    }

    /// Whether `text` is a number that can be read only with this mark.
    pub(super) fn is_clear_in(self, text: &str) -> bool {
        Number::parse(text).is_some_and(|number| number.mark == Some(self) && !number.is_ambiguous)
    }
}

impl<'a> Number<'a> {
    /// `None` unless `text` is a finite number.
    pub fn parse(text: &'a str) -> Option<Self> {
        if text.len() > LONGEST {
            return None;
        }
        let number = Self::parse_plain(text).or_else(|| Self::parse_localised(text))?;
        if number.value.is_finite() { Some(number) } else { None }
    }

    /// The same in a file whose decimal mark is known. Where it is ambiguous, the other mark sets thousands apart.
    pub fn with_decimal(self, mark: DecimalMark) -> Option<Self> {
        if !self.is_ambiguous || self.mark.is_none_or(|own| own == mark) {
            return Some(self);
        }
        let plain = self.plain.replace('.', "");
        Some(Self { value: plain.parse().ok()?, plain: Cow::Owned(plain), ..self })
    }

    /// Ids may have more digits than an `f64` tells apart.
    pub fn equals(&self, other: &Number<'_>) -> bool {
        self.value == other.value && self.scaled(0) == other.scaled(0)
    }

    /// The number times 10 to the `power`, with any fraction cut off, or `None` if that overflows.
    /// An `f64` would lose the last digits of a large timestamp, which are the ones that differ.
    pub fn scaled(&self, power: i32) -> Option<i128> {
        let (mantissa, exponent) = self.plain.split_once(['e', 'E']).unwrap_or((&self.plain, "0"));
        let exponent: i16 = exponent.parse().ok()?;
        let mantissa = mantissa.trim_start_matches(['-', '+']);
        let digits_before_point = mantissa.find('.').unwrap_or(mantissa.len()) as i32;

        // The result has this many digits: those that are written, and then zeros.
        let mut digits_left = (digits_before_point + i32::from(exponent) + power).max(0) as u32;
        let mut written = 0_u128;
        for digit in mantissa.bytes().filter(u8::is_ascii_digit).take(digits_left as usize) {
            written = written.checked_mul(10)?.checked_add(u128::from(digit - b'0'))?;
            digits_left -= 1;
        }
        let with_zeros = written.checked_mul(10_u128.checked_pow(digits_left)?)?;
        let size = i128::try_from(with_zeros).ok()?;
        Some(if self.value < 0.0 { -size } else { size })
    }

    /// Reads what programs write, like `-12.5` or `1.25e1`.
    fn parse_plain(text: &'a str) -> Option<Self> {
        let value = text.parse().ok()?;
        let mark = if text.contains('.') { Some(DecimalMark::Point) } else { None };
        Some(Self { plain: Cow::Borrowed(text), value, mark, is_ambiguous: is_ambiguous(text) })
    }

    /// Reads what spreadsheets write, like `12,5`, `1,234.5` or `−1 234,5`.
    fn parse_localised(text: &str) -> Option<Self> {
        let Parts { whole, fraction, mark } = Parts::of(without_sign(text))?;
        if !is_digits(whole) && !is_in_groups_of_three(whole) {
            return None;
        }
        let mut plain = String::with_capacity(text.len() + 1);
        if text.starts_with(MINUS_SIGNS) {
            plain.push('-');
        }
        plain.extend(whole.chars().filter(char::is_ascii_digit));
        plain.push('.');
        plain.push_str(fraction);
        let value = plain.parse().ok()?;
        Some(Self { plain: Cow::Owned(plain), value, mark, is_ambiguous: is_ambiguous(text) })
    }
}

/// A number without its sign, split at its decimal mark.
struct Parts<'a> {
    /// What precedes the mark, with any separators of thousands.
    whole: &'a str,
    /// What follows the mark, with any exponent.
    fraction: &'a str,
    mark: Option<DecimalMark>,
}

impl<'a> Parts<'a> {
    /// The last point or comma is the decimal mark, unless it occurs twice. Then it sets thousands
    /// apart, which implies that the file's decimal mark is the other one.
    fn of(unsigned: &'a str) -> Option<Self> {
        let Some(last) = unsigned.chars().rfind(|c| matches!(c, '.' | ',')) else {
            return Some(Self { whole: unsigned, fraction: "", mark: None });
        };
        let is_comma = last == ',';
        let (whole, fraction) = unsigned.rsplit_once(last)?;
        if whole.contains(last) {
            let implied = if is_comma { DecimalMark::Point } else { DecimalMark::Comma };
            return Some(Self { whole: unsigned, fraction: "", mark: Some(implied) });
        }
        // `2.` is a number, but `2,` is a number with a separator of cells after it.
        if is_comma && fraction.is_empty() {
            return None;
        }
        let mark = if is_comma { DecimalMark::Comma } else { DecimalMark::Point };
        Some(Self { whole, fraction, mark: Some(mark) })
    }
}

/// Whether `text` is exactly two groups, like `1,250`. With more, the separator is no decimal mark.
fn is_ambiguous(text: &str) -> bool {
    let unsigned = without_sign(text);
    unsigned.len() <= "999,999".len() && is_in_groups_of_three(unsigned)
}

/// Whether `text` is digits with one kind of separator of thousands, like `12,345,678`.
fn is_in_groups_of_three(text: &str) -> bool {
    let Some(separator) = text.chars().find(|c| !c.is_ascii_digit()) else { return false };
    if !THOUSANDS_SEPARATORS.contains(&separator) {
        return false;
    }
    let mut groups = text.split(separator);
    let first = groups.next().unwrap_or_default();
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn without_sign(text: &str) -> &str {
    text.strip_prefix(|c| c == '+' || MINUS_SIGNS.contains(&c)).unwrap_or(text)
}
