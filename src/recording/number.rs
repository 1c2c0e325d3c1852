//! Numbers as programs and spreadsheets write them, with a decimal point or a decimal comma.

use std::borrow::Cow;

/// Longer than any number that `printf` writes within the limit of 1e18.
const LONGEST: usize = 128;
const GROUPERS: [char; 8] = [',', '.', ' ', '\'', '’', '\u{a0}', '\u{202f}', '\u{2009}'];

pub(super) struct Number<'a> {
    /// As Rust would write it.
    plain: Cow<'a, str>,
    pub value: f64,
    /// The decimal mark that it has, or that its thousands imply.
    pub mark: Option<Mark>,
    /// Whether the mark could be setting thousands apart, as in `1,250`.
    pub is_doubtful: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Point,
    Comma,
}

impl<'a> Number<'a> {
    /// `None` unless it is a finite number.
    pub fn parse(text: &'a str) -> Option<Self> {
        if text.len() > LONGEST {
            return None;
        }
        let unsigned = text.strip_prefix(['-', '−', '+']).unwrap_or(text);
        let (plain, value, mark): (_, f64, _) = match text.parse() {
            Ok(value) => (Cow::Borrowed(text), value, text.contains('.').then_some(Mark::Point)),
            Err(_) => {
                let (plain, mark) = respell(unsigned, text.starts_with(['-', '−']))?;
                let value = plain.parse().ok()?;
                (Cow::Owned(plain), value, mark)
            }
        };
        let is_doubtful = unsigned.len() <= 7 && is_grouped(unsigned);
        value.is_finite().then_some(Self { plain, value, mark, is_doubtful })
    }

    /// The number times 10 to the `power`, exact but for any fraction that is left. An `f64` would
    /// lose the last digits of a large timestamp, which are the ones that differ.
    pub fn scaled(&self, power: i32) -> Option<i128> {
        let (digits, exponent) = match self.plain.split_once(['e', 'E']) {
            Some((digits, exponent)) => (digits, exponent.parse::<i16>().ok()?),
            None => (&*self.plain, 0),
        };
        let digits = digits.trim_start_matches(['-', '+']);
        let whole = digits.find('.').unwrap_or(digits.len()) as i32;
        let mut places = (whole + i32::from(exponent) + power).max(0) as u32;
        let mut sum = 0_u128;
        for digit in digits.bytes().filter(u8::is_ascii_digit).take(places as usize) {
            sum = sum.checked_mul(10)?.checked_add(u128::from(digit - b'0'))?;
            places -= 1;
        }
        let size = i128::try_from(sum.checked_mul(10_u128.checked_pow(places)?)?).ok()?;
        Some(if self.value < 0.0 { -size } else { size })
    }
}

/// Takes out the separators of thousands, and makes the decimal mark a point.
fn respell(unsigned: &str, is_negative: bool) -> Option<(String, Option<Mark>)> {
    let only = |mark: char| unsigned.rsplit_once(mark).filter(|(whole, _)| !whole.contains(mark));
    let last = unsigned.chars().rfind(|c| ['.', ','].contains(c));
    let (whole, fraction, is_comma) = match last.and_then(only) {
        Some((_, "")) if last == Some(',') => return None,
        Some((whole, fraction)) => (whole, fraction, last == Some(',')),
        None => (unsigned, "", last == Some('.')),
    };
    if !whole.bytes().all(|byte| byte.is_ascii_digit()) && !is_grouped(whole) {
        return None;
    }
    let mut plain = String::with_capacity(unsigned.len() + 2);
    plain.extend(is_negative.then_some('-'));
    plain.extend(whole.chars().filter(char::is_ascii_digit));
    plain.push('.');
    plain.push_str(fraction);
    Some((plain, last.map(|_| if is_comma { Mark::Comma } else { Mark::Point })))
}

/// Whether it is digits in groups of three, like `12,345,678`.
fn is_grouped(text: &str) -> bool {
    let Some(grouper) = text.chars().find(|c| !c.is_ascii_digit()).filter(|c| GROUPERS.contains(c)) else {
        return false;
    };
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let mut groups = text.split(grouper);
    groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'))
        && groups.all(|group| group.len() == 3 && is_digits(group))
}
