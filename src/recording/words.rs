//! A heading to its words, whatever its style: `pos_x`, `posX`, `Pos. X` or `posx`.

use super::row::Row;
use super::time_unit::TimeUnit;
use super::vocabulary::{POSITIONS, TIMES, WordList};
use crate::motion::Axes;

/// The words of `name`, in lower case.
pub(super) fn words(name: &str) -> Vec<String> {
    // Alone, `px` is the position's x. With anything else it is the unit, pixels.
    if matches!(name.trim(), "px" | "Px" | "PX") {
        return vec!["x".into()];
    }
    let mut words = Vec::new();
    for word in with_spaces_between_words(name).to_lowercase().split_whitespace() {
        match split_compound(word) {
            Some((first, second)) => words.extend([first.to_owned(), second.to_owned()]),
            None => words.push(word.to_owned()),
        }
    }
    words
}

/// The column that a scenario calls `name`. Failing an exact match, letter case, punctuation and a unit in brackets do not matter.
pub(super) fn find_name(names: &Row<'_>, name: &str) -> Option<usize> {
    /// In bytes. Longer cells are not worth splitting into words.
    const LONGEST: usize = 200;
    let find = |matches: &dyn Fn(&str) -> bool| names.cells.iter().position(|cell| matches(cell.text));
    let with_words_joined_by = |gap: &str| {
        let wanted = words(name).join(gap);
        let has_name =
            |text: &str| !wanted.is_empty() && text.len() <= LONGEST && words(text).join(gap) == wanted;
        find(&|text| text.contains(char::is_alphabetic) && has_name(text))
            .or_else(|| find(&|text| text.split_once(['(', '[']).is_some_and(|(bare, _)| has_name(bare))))
    };
    // A key of `where` is in lower case, as all keys are, so `EntityId` has lost what parts its words.
    find(&|text| text == name).or_else(|| [" ", ""].into_iter().find_map(with_words_joined_by))
}

/// Turns punctuation into spaces, and adds a space before a capital and around digits.
fn with_spaces_between_words(name: &str) -> String {
    /// The capital of `mS` follows one of these, and starts no word.
    const PREFIXES_OF_SECOND: WordList = WordList("m u µ μ n");

    let mut spaced = String::new();
    let mut previous = ' ';
    for c in name.chars() {
        let ends_unit =
            c == 'S' && spaced.rsplit(' ').next().is_some_and(|word| PREFIXES_OF_SECOND.contains(word));
        let is_inner_capital = c.is_uppercase() && previous.is_lowercase() && !ends_unit;
        if is_inner_capital || c.is_numeric() != previous.is_numeric() {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
        previous = c;
    }
    spaced
}

/// The two halves of a word like `posx`, `xpos` or `timems`.
fn split_compound(word: &str) -> Option<(&str, &str)> {
    // These are words in their own right: a number is one, `px` is pixels, and `times` is not the time in seconds.
    if word == "px" || word.starts_with(|c: char| c.is_ascii_digit()) || TIMES.contains(word) {
        return None;
    }
    for (at, _) in word.char_indices() {
        let (first, second) = word.split_at(at);
        let is_position_then_axis = POSITIONS.contains(first) && Axes::NAMES.contains(&second);
        // One letter is too little to go on here: `xp` is no position, and `th` is not hours.
        let is_axis_then_position =
            Axes::NAMES.contains(&first) && POSITIONS.contains(second) && second.len() > 1;
        let is_time_then_unit = TIMES.contains(first) && first.len() > 1 && TimeUnit::parse(second).is_some();
        if is_position_then_axis || is_axis_then_position || is_time_then_unit {
            return Some((first, second));
        }
    }
    None
}
