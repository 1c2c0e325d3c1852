//! Habits from other languages and from word processors that TOML does not accept.

use std::ops::Range;

use toml::de::DeValue;

/// The cause of a syntax error.
pub(super) struct Habit {
    /// In bytes from the start of the line.
    pub span: Range<usize>,
    pub message: &'static str,
    pub hint: String,
}

/// Characters that TOML allows only in strings and comments.
struct ForeignSign {
    forms: &'static [&'static str],
    message: &'static str,
    hint: &'static str,
}

const FOREIGN_SIGNS: [ForeignSign; 5] = [
    ForeignSign {
        forms: &["“", "”", "„", "‘", "’", "«", "»"],
        message: "TOML does not accept curly quotes",
        hint: "write straight quotes: \"like this\"",
    },
    ForeignSign {
        forms: &["−", "–", "—"],
        message: "this is a typographic dash",
        hint: "write a plain minus sign: -",
    },
    ForeignSign {
        forms: &["\u{a0}", "\u{202f}", "\u{200b}", "\u{3000}", "\u{feff}"],
        message: "this is an invisible or non-breaking space",
        hint: "write an ordinary space",
    },
    ForeignSign {
        forms: &["//"],
        message: "this is not how a TOML comment starts",
        hint: "start a comment with #",
    },
    ForeignSign { forms: &["```"], message: "this is a Markdown fence, not TOML", hint: "remove the line" },
];

const QUOTES: [char; 2] = ['"', '\''];

/// The habit behind the first error of a line. `fault` is where the parser puts that error.
pub(super) fn find(line: &str, fault: Range<usize>) -> Option<Habit> {
    // The parser read as far as the fault, so no comment starts before it.
    let comment = line[fault.start..].find('#').map_or(line.len(), |at| fault.start + at);
    let code = &line[..comment];
    let Some(equals) = code.find('=') else {
        return foreign_sign(code, fault.start).or_else(|| colon(code));
    };
    let value = code[equals + 1..].trim();
    let start = code.len() - code[equals + 1..].trim_start().len();
    let habit = |Repair { message, hint }| Habit { span: start..start + value.len(), message, hint };
    // A bad escape is inside a string, where no character is stray.
    backslash(value)
        .map(habit)
        .or_else(|| foreign_sign(code, fault.start))
        .or_else(|| repair(value).map(habit))
}

/// A stray character from the fault up to the next string. On a line with no string before the
/// fault, any may be the cause.
fn foreign_sign(code: &str, fault: usize) -> Option<Habit> {
    let start = if code[..fault].contains(QUOTES) { fault } else { 0 };
    let suspect = code[start..].split(QUOTES).next()?;
    for sign in &FOREIGN_SIGNS {
        let spans = sign.forms.iter().filter_map(|form| {
            let at = start + suspect.find(form)?;
            Some(at..at + form.len())
        });
        if let Some(span) = spans.min_by_key(|span| span.start) {
            return Some(Habit { span, message: sign.message, hint: sign.hint.into() });
        }
    }
    None
}

/// `key: value`, as in YAML and JSON.
fn colon(code: &str) -> Option<Habit> {
    let (key, value) = code.split_once(':')?;
    // After an odd number of quotes, the colon is inside a string.
    if key.matches(QUOTES).count() % 2 == 1 {
        return None;
    }
    Some(Habit {
        span: key.len()..key.len() + 1,
        message: "TOML joins a key and its value with `=`",
        hint: format!("write `{} ={}`", key.trim(), value.trim_end()),
    })
}

/// What is wrong with a value, and what to write.
struct Repair {
    message: &'static str,
    hint: String,
}

impl Repair {
    fn new(message: &'static str, value: &str) -> Self {
        Self { message, hint: format!("write `{value}`") }
    }
}

/// A Windows path in double quotes.
fn backslash(value: &str) -> Option<Repair> {
    let inside = value.strip_prefix('"')?.strip_suffix('"')?;
    if !inside.contains('\\') || is_sound(value) {
        return None;
    }
    Some(Repair::new("a backslash in double quotes starts an escape", &format!("'{inside}'")))
}

#[inline(never)]
fn repair(value: &str) -> Option<Repair> {
    if is_sound(value) {
        return None;
    }
    let squared = value.replace('(', "[").replace(')', "]");
    if has_tuple(value) && (is_sound(&squared) || !value.contains(QUOTES)) {
        return Some(Repair::new("a vector takes square brackets, not round ones", &squared));
    }
    if let Some(pointed) = with_decimal_point(value) {
        return Some(Repair {
            message: "TOML does not accept a decimal comma",
            hint: format!(
                "write `{pointed}` with a decimal point; thousands take no comma, and a vector takes [ ]"
            ),
        });
    }
    if value.contains(',') && is_numeric(value) {
        return Some(Repair::new("a vector takes square brackets", &format!("[{value}]")));
    }
    let separated = value.replace(',', ".").replace(';', ",");
    if value.starts_with('[') && value.contains(';') && (is_sound(&separated) || !value.contains(QUOTES)) {
        return Some(Repair::new(SEPARATED_BY_COMMAS, &separated));
    }
    let lower_case = value.to_lowercase();
    if lower_case == "true" || lower_case == "false" {
        return Some(Repair::new("TOML writes this in lower case", &lower_case));
    }
    unquoted(value).map(|rewrite| Repair::new(rewrite.message, &rewrite.value))
}

const SEPARATED_BY_COMMAS: &str = "a vector's components are separated by commas";

/// Whether a value has a list in round brackets, as opposed to a call like `max(1, 2)`.
fn has_tuple(value: &str) -> bool {
    let Some(last_close) = value.rfind(')') else { return false };
    value[..last_close].split(')').any(|before_close| {
        let before_comma = &before_close[..before_close.rfind(',').unwrap_or(0)];
        before_comma.match_indices('(').any(|(at, _)| !before_comma[..at].ends_with(char::is_alphanumeric))
    })
}

/// The value with a point for its decimal comma, if it is one number or a table of numbers.
fn with_decimal_point(value: &str) -> Option<String> {
    let is_flat_table = value.starts_with('{') && !value.contains(['[', '(']);
    let is_one_number = is_numeric(value) && value.matches(',').count() == 1;
    if !is_flat_table && !is_one_number {
        return None;
    }
    let digit =
        value.as_bytes().windows(3).position(|run| matches!(run, [b'0'..=b'9', b',', b'0'..=b'9']))?;
    Some(format!("{}.{}", &value[..=digit], &value[digit + 2..]))
}

/// What is wrong with a value, and the value as it should be.
struct Rewrite {
    message: &'static str,
    value: String,
}

/// For a value that has no quotes.
fn unquoted(value: &str) -> Option<Rewrite> {
    if value.contains(QUOTES) || value.contains('{') || is_sound(value) {
        return None;
    }
    if value.is_empty() {
        return Some(Rewrite { message: "this key has no value", value: "key = value".into() });
    }
    if let Some(items) = value.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'))
        && !items.contains(['[', '('])
    {
        return unquoted_items(items);
    }
    if let Some(number) = finite_number(value) {
        let message = "a TOML number has a digit on each side of its point, and no leading zero";
        return Some(Rewrite { message, value: number.to_string() });
    }
    if let Some(digits) = without_unit(value) {
        return Some(Rewrite { message: "a number stands alone, with no unit", value: digits.into() });
    }
    if value.contains(['[', ']']) {
        return None;
    }
    Some(Rewrite { message: "text and formulas take quotes", value: format!("\"{value}\"") })
}

/// For what is between the brackets of a list. The message is that of its first bad item.
fn unquoted_items(items: &str) -> Option<Rewrite> {
    let spaced: Vec<&str> = items.split_whitespace().collect();
    if spaced.len() > 1 && spaced.iter().all(|item| finite_number(item).is_some()) {
        return Some(Rewrite { message: SEPARATED_BY_COMMAS, value: format!("[{}]", spaced.join(", ")) });
    }
    let mut message = None;
    let mut rewritten = Vec::new();
    for item in items.split(',').map(str::trim) {
        match unquoted(item) {
            Some(rewrite) => {
                message.get_or_insert(rewrite.message);
                rewritten.push(rewrite.value);
            }
            None => rewritten.push(item.into()),
        }
    }
    Some(Rewrite { message: message?, value: format!("[{}]", rewritten.join(", ")) })
}

/// The number of a value like `600 m/s`.
fn without_unit(value: &str) -> Option<&str> {
    let unit_start = value.find(|c: char| !c.is_ascii_digit() && !"+-.".contains(c))?;
    let (digits, unit) = value.split_at(unit_start);
    let unit = unit.trim_start();
    if unit.contains(' ') || !unit.starts_with(|c: char| c.is_alphabetic() || "°;".contains(c)) {
        return None;
    }
    finite_number(digits)?;
    Some(digits)
}

fn finite_number(text: &str) -> Option<f64> {
    text.parse::<f64>().ok().filter(|number| number.is_finite())
}

/// Whether it has only numbers, commas and spaces.
fn is_numeric(value: &str) -> bool {
    value.chars().all(|c| c.is_ascii_digit() || "+-.,eE ".contains(c))
}

fn is_sound(value: &str) -> bool {
    DeValue::parse(value).is_ok()
}
