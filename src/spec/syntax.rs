//! TOML's syntax errors, in terms of what caused them.
//!
//! The parser says where an error is. Its cause is found from the text there, and by asking the
//! parser whether a part of that text is sound, never from the wording of the parser's message.

use std::ops::Range;
use std::sync::Arc;

use toml::de::{DeTable, DeValue};

use super::habits;
use crate::diagnostic::{Diagnostic, MOST_REPORTED, Source};
use crate::order::Order;

/// One message for each line with an error, since further errors there only echo the first.
/// `recovered` is as much of the document as the parser could read.
pub(super) fn explain(
    source: &Arc<Source>,
    recovered: &DeTable<'_>,
    errors: &[toml::de::Error],
) -> Vec<Diagnostic> {
    let text = source.text.as_str();
    let mut errors: Vec<&toml::de::Error> = errors.iter().collect();
    errors.order_by_key(|error| error.span().map_or(0, |span| span.start));
    let mut diagnostics = Vec::new();
    let mut next_line = 0;
    for error in errors {
        let span = error.span().unwrap_or(0..0);
        if span.start < next_line || diagnostics.len() > MOST_REPORTED {
            continue;
        }
        let start = text.floor_char_boundary(span.start);
        let line = line_around(text, start);
        next_line = line.end + 1;
        let end = text.ceil_char_boundary(span.end.clamp(start, line.end));
        let fault = start - line.start..end - line.start;
        let place = source.place(span);

        if let Some(bracket) = unclosed_above(text, line.clone()) {
            let error = source.place(bracket..bracket + 1).error("this bracket is not closed");
            diagnostics.push(error.hint("close it before the next key"));
            // Every line below it looks wrong too.
            break;
        }
        if is_given_twice(recovered, text, line.clone(), start..end) {
            let error = place.error(format!("`{}` is given twice", place.text()));
            diagnostics.push(error.hint("keep one; a table's keys all go under one heading"));
        } else if let Some(habit) = habits::find(&text[line.clone()], fault) {
            diagnostics.push(source.place(line).part(habit.span).error(habit.message).hint(habit.hint));
        } else {
            diagnostics.push(place.error(error.message()));
        }
    }
    diagnostics
}

/// The line that holds the byte `at`, without its line feed.
fn line_around(text: &str, at: usize) -> Range<usize> {
    let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let end = text[at..].find('\n').map_or(text.len(), |newline| at + newline);
    start..end
}

/// Whether the `fault` on a `line` of the text is a key that the document already has.
fn is_given_twice(recovered: &DeTable<'_>, text: &str, line: Range<usize>, fault: Range<usize>) -> bool {
    let written = &text[fault.clone()];
    let own = text[line.clone()].trim();
    if own.starts_with('[') && is_sound(own) {
        // Of two equal headings the parser keeps the later, so the key may be anywhere.
        return has_key_before(recovered, written, text.len());
    }
    let stands_as_key = text[fault.end..line.end].trim_start().starts_with(['=', '.']);
    stands_as_key && has_key_before(recovered, written, fault.start)
}

/// Whether a table, or one inside it, has a key that is `written` so and starts before the byte `at`.
fn has_key_before(table: &DeTable<'_>, written: &str, at: usize) -> bool {
    let name = written.trim_matches(['"', '\'']);
    table.iter().any(|(key, value)| {
        let values = match value.get_ref() {
            DeValue::Array(items) => &items[..],
            _ => std::slice::from_ref(value),
        };
        let mut tables = values.iter().filter_map(|value| value.get_ref().as_table());
        (key.get_ref() == name && key.span().start < at)
            || tables.any(|table| has_key_before(table, written, at))
    })
}

/// Where the line above opens a bracket that it should have closed. It should if this `line` is a
/// sound key or heading by itself, and that one is sound once it is closed.
fn unclosed_above(text: &str, line: Range<usize>) -> Option<usize> {
    /// The values of the format nest no deeper than two levels on one line.
    const CLOSINGS: [&str; 5] = ["]", "}", "]]", "]}", "}}"];
    let own = text[line.clone()].trim();
    if own.is_empty() || own.starts_with('#') || !is_sound(own) {
        return None;
    }
    let above = line_around(text, text[..line.start].trim_end().len());
    let written = text[above.clone()].trim_end();
    if !CLOSINGS.iter().any(|closing| is_sound(&format!("{written}\n{closing}"))) {
        return None;
    }
    Some(above.start + written.find(['[', '{'])?)
}

fn is_sound(document: &str) -> bool {
    DeTable::parse(document.trim_end()).is_ok()
}
