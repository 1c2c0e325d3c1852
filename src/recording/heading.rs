//! What a column's heading says: `Time (s)`, `pos_x`, `timestampMs`.

use super::time_unit::TimeUnit;
use super::vocabulary::{COUNTS, FILLERS, LENGTH_UNITS, OTHER_QUANTITIES, POSITIONS, TIMES, WordList};
use super::words::words;
use crate::motion::Axes;

/// A heading of more bytes than this is prose.
const LONGEST: usize = 80;

pub(super) struct Heading {
    pub quantity: Quantity,
    /// Whose time or position it is: `enemy` in `enemy_pos_x`. It is empty for a plain name.
    pub owner: String,
    /// The unit as it is written, in lower case. It need not be one that is known.
    pub unit: Option<String>,
}

impl Heading {
    /// `None` for a column that is neither a time nor a position.
    pub fn parse(text: &str) -> Option<Self> {
        // Every cell of the first rows is tried as a heading, and most are numbers. A name has a letter.
        if text.len() > LONGEST || !text.contains(char::is_alphabetic) {
            return None;
        }
        let (before_bracket, after_bracket) = text.split_once(['(', '[']).unwrap_or((text, ""));
        let name = words(before_bracket);
        let bracketed = words(after_bracket);
        let all: Vec<&str> = name.iter().chain(&bracketed).map(String::as_str).collect();

        // A unit like `(m/s)` shows that the column is a rate.
        let is_rate = bracketed.len() > 1 && text.contains('/');
        if is_rate || OTHER_QUANTITIES.first_in(&all).is_some() {
            return None;
        }
        let axes: Vec<usize> = all.iter().filter_map(|word| axis_index(word)).collect();
        match axes[..] {
            [] => Self::of_time(&all[..name.len()], &all),
            [axis] => Some(Self::of_axis(axis, &all)),
            _ => None,
        }
    }

    fn of_axis(axis: usize, all: &[&str]) -> Self {
        let unit = LENGTH_UNITS.first_in(all);
        Self {
            quantity: Quantity::Axis(axis),
            owner: owner(all, POSITIONS, unit),
            unit: unit.map(String::from),
        }
    }

    /// `all` is the words of `name`, followed by those in brackets.
    fn of_time(name: &[&str], all: &[&str]) -> Option<Self> {
        // A count, or anything else in brackets, is kept as the unit so that it is refused by name.
        let first_bracketed = all.get(name.len()).copied();
        let known_unit = all.iter().copied().find(|word| TimeUnit::parse(word).is_some());
        let unit = known_unit.or(COUNTS.first_in(all)).or(first_bracketed);

        let owner = if TIMES.first_in(all).is_some() {
            owner(all, TIMES, unit)
        } else if let [word] = name
            && TimeUnit::parse(word).is_some_and(TimeUnit::is_decimal)
        {
            // `seconds` or `ms` alone names the time, though `h` and `min` may mean other things.
            // Having an owner makes it give way to a column that is called the time.
            word.to_string()
        } else {
            return None;
        };
        Some(Self { quantity: Quantity::Time, owner, unit: unit.map(String::from) })
    }
}

/// What a column holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quantity {
    Time,
    /// A coordinate of the position, where 0 is x.
    Axis(usize),
}

impl Quantity {
    /// The plain name for its column.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Time => "t",
            Self::Axis(axis) => Axes::NAMES[axis],
        }
    }

    /// What a message calls it.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Time => "the time",
            Self::Axis(axis) => Axes::NAMES[axis],
        }
    }
}

/// The words that are left of a heading without those that give its quantity, axis and unit.
fn owner(all: &[&str], quantity_words: WordList, unit: Option<&str>) -> String {
    let is_explained = |word: &str| {
        quantity_words.contains(word)
            || FILLERS.contains(word)
            || axis_index(word).is_some()
            || Some(word) == unit
    };
    let left: Vec<&str> = all.iter().copied().filter(|word| !is_explained(word)).collect();
    left.join(" ")
}

fn axis_index(word: &str) -> Option<usize> {
    Axes::NAMES.iter().position(|name| *name == word)
}
