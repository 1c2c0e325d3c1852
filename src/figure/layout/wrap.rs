//! Breaks text into lines.

use crate::figure::marks::Font;
use crate::figure::style::Style;
use crate::words::SEPARATOR;

const ELLIPSIS: &str = "…";
/// Text that was measured to fit still fits when its widths are summed in another order.
const SLACK: f64 = 1e-6;

/// At most `most` lines that are no wider than `room`. The last ends with an ellipsis if it must.
/// A line breaks at a [`SEPARATOR`] if it has one, else at a space, else anywhere.
pub(super) fn wrap(style: &Style, text: &str, font: Font, room: f64, most: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut rest = text.trim();
    while !rest.is_empty() {
        let end = fitting_bytes(style, rest, font, room);
        if end == rest.len() {
            lines.push(rest.into());
            break;
        }
        if lines.len() + 1 >= most {
            let end = fitting_bytes(style, rest, font, room - style.width_in(ELLIPSIS, font));
            lines.push(format!("{}{ELLIPSIS}", rest[..end].trim_end()));
            break;
        }
        // The first character that does not fit may itself be the space to break at.
        let head = &rest[..rest.ceil_char_boundary(end + 1)];
        let cut = match head.rfind(SEPARATOR.trim_end()).or_else(|| head.rfind(' ')) {
            Some(at) if at > 0 => at,
            _ => end.max(rest.ceil_char_boundary(1)),
        };
        lines.push(rest[..cut].trim_end().into());
        rest = after_break(&rest[cut..]);
    }
    lines
}

/// The text on one line, cut short if it must be. `None` if there is no text.
pub(super) fn shorten(style: &Style, text: &str, font: Font, room: f64) -> Option<String> {
    wrap(style, text, font, room, 1).pop()
}

/// Text that follows a line break, without the space or separator that the break replaces.
pub(super) fn after_break(text: &str) -> &str {
    text.trim_start_matches(|character| SEPARATOR.contains(character))
}

/// The length of the longest start of `text` that fits.
fn fitting_bytes(style: &Style, text: &str, font: Font, room: f64) -> usize {
    let mut used = 0.0;
    for (at, character) in text.char_indices() {
        used += style.width_in(&text[at..at + character.len_utf8()], font);
        if used > room + SLACK {
            return at;
        }
    }
    text.len()
}
