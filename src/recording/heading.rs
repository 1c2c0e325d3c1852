//! What a column's heading says: `Time (s)`, `pos_x`, `timestampMs`.

use super::time_unit::TimeUnit;
use super::vocabulary::{
    COUNTS, FILLERS, LENGTH_UNITS, NOT_AIMS, OF_AIMS, OTHER_QUANTITIES, PITCHES, POSITIONS, RADIANS, TIMES,
    WordList, YAWS,
};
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

    /// The same, but `tx` is a translation's x, and a column is no position if its unit is no length.
    pub fn parse_widely(text: &str) -> Option<Self> {
        let (name, unit) = text.split_once(['(', '[']).unwrap_or((text, ""));
        let translation =
            name.trim().strip_prefix(['t', 'T']).and_then(|axis| axis_index(&axis.to_lowercase()));
        let heading = match translation {
            Some(axis) => Self::parse(&format!("translation {} ({unit}", Axes::NAMES[axis]))?,
            None => Self::parse(text)?,
        };
        let is_of_position = |word: &String| LENGTH_UNITS.contains(word) || axis_index(word).is_some();
        let is_no_length = heading.quantity != Quantity::Time && !words(unit).iter().all(is_of_position);
        if is_no_length { None } else { Some(heading) }
    }

    /// `None` for a column of a log that is neither a time nor a part of an aim.
    pub fn parse_of_log(text: &str) -> Option<Self> {
        if text.len() > LONGEST {
            return None;
        }
        let words = words(text);
        let all: Vec<&str> = words.iter().map(String::as_str).collect();
        let named = [(Quantity::Pitch, PITCHES), (Quantity::Yaw, YAWS), (Quantity::Speed, WordList("speed"))];
        let Some((quantity, names)) = named.into_iter().find(|(_, names)| names.first_in(&all).is_some())
        else {
            return Self::parse(text).filter(|heading| heading.quantity == Quantity::Time);
        };
        if NOT_AIMS.first_in(&all).is_some() {
            return None;
        }
        let is_unit = |word: &str| RADIANS.contains(word) || LENGTH_UNITS.contains(word) || word == "s";
        let own: Vec<&str> =
            all.iter().copied().filter(|word| !OF_AIMS.contains(word) && !is_unit(word)).collect();
        Some(Self {
            quantity,
            owner: owner(&own, names, None),
            unit: RADIANS.first_in(&all).map(String::from),
        })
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
    Pitch,
    Yaw,
    Speed,
}

impl Quantity {
    /// The plain name for its column.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Time => "t",
            Self::Axis(axis) => Axes::NAMES[axis],
            Self::Pitch => "pitch",
            Self::Yaw => "yaw",
            Self::Speed => "speed",
        }
    }

    /// The key that names its column.
    pub fn key(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Axis(_) => "position",
            other => other.symbol(),
        }
    }

    /// What a message calls it.
    pub fn in_words(self) -> &'static str {
        if self == Self::Time { "the time" } else { self.symbol() }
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
