//! Breaks text into lines.

use unicode_linebreak::linebreaks;
use unicode_width::UnicodeWidthChar;

use crate::figure::marks::{Font, Wording};
use crate::figure::style::Face;
use crate::order::Order;
use crate::scene::Text;
use crate::words::SEPARATOR;

const ELLIPSIS: &str = "…";
/// Text that was measured to fit still fits when its widths are summed in another order.
const SLACK: f64 = 1e-6;

/// The first wording that fits whole on `most` lines that are no wider than `room`, or else the last, cut short.
pub(super) fn fitted(face: Face, wordings: &[Wording], font: Font, room: f64, most: usize) -> Vec<Text> {
    let Some((last, fuller)) = wordings.split_last() else { return Vec::new() };
    let mut whole = fuller.iter().map(|wording| lines(face, wording, font, room, most + 1));
    whole.find(|lines| lines.len() <= most).unwrap_or_else(|| lines(face, last, font, room, most))
}

/// The name, with as much of the detail as fits beside it, and then the rest.
fn lines(face: Face, Wording { name, detail }: &Wording, font: Font, room: f64, most: usize) -> Vec<Text> {
    let bold = |text: &str| face.bold_width_in(text, font);
    let plain = |text: &str| face.width_in(text, font);
    let mut lines: Vec<Wording> = wrap(name, &bold, room, most).into_iter().map(Wording::bold).collect();
    let mut rest = detail.as_str();
    let spare_lines = most - lines.len();
    if let Some(last) = lines.last_mut() {
        let beside = room - bold(&last.name) - plain(" ");
        let first_word = &rest[..breaks(rest).next().unwrap_or(rest.len())];
        if plain(first_word) + plain(ELLIPSIS) <= beside {
            last.detail = wrap(rest, &plain, beside, spare_lines + 1).into_iter().next().unwrap_or_default();
            rest = after_break(rest.strip_prefix(&last.detail).unwrap_or_default());
        }
    }
    if spare_lines > 0 {
        lines.extend(wrap(rest, &plain, room, spare_lines).into_iter().map(Wording::plain));
    }
    lines.iter().map(|line| face.worded(line, font)).collect()
}

/// At most `most` lines that are no wider than `room`. The last ends with an ellipsis if it must.
fn wrap(text: &str, width_of: &dyn Fn(&str) -> f64, room: f64, most: usize) -> Vec<String> {
    let mut rest = text.trim();
    // Most text fits, and measuring it whole is far quicker than a character at a time.
    if !rest.is_empty() && width_of(rest) <= room {
        return vec![rest.into()];
    }
    let mut lines = Vec::new();
    while !rest.is_empty() {
        let end = fitting_bytes(rest, width_of, room);
        if end == rest.len() {
            lines.push(rest.into());
            break;
        }
        if lines.len() + 1 >= most {
            let end = fitting_bytes(rest, width_of, room - width_of(ELLIPSIS));
            lines.push(format!("{}{ELLIPSIS}", rest[..end].trim_end()));
            break;
        }
        // The first character that does not fit may itself be the space to break at.
        let head = &rest[..rest.ceil_char_boundary(end + 1)];
        let cut = match best_break(head) {
            Some(at) if at > 0 => at,
            _ => end.max(rest.ceil_char_boundary(1)),
        };
        lines.push(rest[..cut].trim_end().into());
        rest = after_break(&rest[cut..]);
    }
    lines
}

/// A line breaks at a [`SEPARATOR`] if it has one, or else after a clause in its second half. Failing those it breaks at
/// any other place where it may, but does not part a number from its unit if it can help it.
fn best_break(line: &str) -> Option<usize> {
    const CLAUSE_ENDS: [char; 6] = [',', ':', '.', '、', '。', '：'];
    let places: Vec<usize> = breaks(line).collect();
    let latest_first = || places.iter().rev().copied();
    line.rfind(SEPARATOR.trim_end())
        .or_else(|| latest_first().find(|&at| 2 * at > line.len() && line[..at].ends_with(CLAUSE_ENDS)))
        .or_else(|| latest_first().find(|&at| !line[..at].ends_with(char::is_numeric)))
        .or_else(|| latest_first().next())
}

/// The parts of a text that should each stay on one line: its words, and each number with its unit. A script that has no
/// spaces has none, since it can be broken anywhere.
pub(super) fn unbroken(text: &str) -> impl Iterator<Item = &str> {
    let mut previous = ' ';
    text.split(move |letter: char| {
        let follows_a_number = std::mem::replace(&mut previous, letter).is_numeric();
        (letter == ' ' && !follows_a_number) || is_wide(letter)
    })
}

/// Where a line may end: at a space or, in the scripts that have no spaces, wherever Unicode allows.
fn breaks(text: &str) -> impl Iterator<Item = usize> {
    let is_unspaced = |&at: &usize| {
        let (before, after) = text.split_at(at);
        !after.is_empty()
            && !before.ends_with(' ')
            && (before.ends_with(is_wide) || after.starts_with(is_wide))
    };
    let mut places: Vec<usize> = text.match_indices(' ').map(|(at, _)| at).collect();
    if text.contains(is_wide) {
        places.extend(linebreaks(text).map(|(at, _)| at).filter(is_unspaced));
        places.order_by(Ord::cmp);
    }
    places.into_iter()
}

fn is_wide(character: char) -> bool {
    character.width() == Some(2)
}

/// Text that follows a line break, without the space or separator that the break replaces.
fn after_break(text: &str) -> &str {
    text.trim_start_matches(|character| SEPARATOR.contains(character))
}

/// The length of the longest start of `text` that fits.
fn fitting_bytes(text: &str, width_of: &dyn Fn(&str) -> f64, room: f64) -> usize {
    let mut used = 0.0;
    for (at, character) in text.char_indices() {
        used += width_of(&text[at..at + character.len_utf8()]);
        if used > room + SLACK {
            return at;
        }
    }
    text.len()
}
