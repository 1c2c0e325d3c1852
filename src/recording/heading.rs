//! What a column's heading says: `Time (s)`, `pos_x`, `timestampMs`.

/// A heading longer than this is prose.
const LONGEST: usize = 80;

const TIMES: &str = "t time times timestamp timestamps stamp ts elapsed epoch zeit temps tiempo tempo tijd czas \
                     время 时间 時間 時刻 시간";
const POSITIONS: &str =
    "p pos position loc location coord coords coordinate translation origin world global axis";
/// Words that add nothing, as in `time in ms`.
const FILLERS: &str = "in of the";
const LENGTHS: &str = "u m cm mm km px ft yd pixel pixels unit units meter meters metre metres feet inches";
/// Words that make it some other quantity than the position or the clock.
const OTHERS: &str = "v vel velocity speed a acc accel acceleration d delta diff step rot rotation angle \
                      angular dir direction q quat orientation gyro scale size force err error zone";
/// Clocks that do not count time.
const COUNTS: &str = "frame frames tick ticks sample samples";

const UNITS: [(&str, TimeUnit); 6] = [
    ("s sec secs second seconds с сек 秒", TimeUnit::SECOND),
    ("ms msec msecs milli millis millisecond milliseconds мс", TimeUnit { power: -3, factor: 1.0 }),
    ("us µs μs usec usecs micro micros microsecond microseconds мкс", TimeUnit { power: -6, factor: 1.0 }),
    ("ns nsec nsecs nano nanos nanosec nanosecond nanoseconds", TimeUnit { power: -9, factor: 1.0 }),
    ("min mins minute minutes", TimeUnit { power: 0, factor: 60.0 }),
    ("h hr hrs hour hours", TimeUnit { power: 0, factor: 3600.0 }),
];

/// `factor` × 10 to the `power` seconds.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct TimeUnit {
    pub power: i32,
    pub factor: f64,
}

impl TimeUnit {
    pub const SECOND: Self = Self { power: 0, factor: 1.0 };

    pub fn parse(word: &str) -> Option<Self> {
        UNITS.iter().find(|(names, _)| has(names, word)).map(|(_, unit)| *unit)
    }
}

pub(super) struct Heading {
    pub quantity: Quantity,
    /// Whose it is: `enemy` in `enemy_pos_x`. Empty for a plain name.
    pub owner: String,
    /// As written, in lower case.
    pub unit: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quantity {
    Time,
    Axis(usize),
}

impl Heading {
    /// `None` for a column that is neither a time nor a position.
    pub fn parse(text: &str) -> Option<Self> {
        if text.len() > LONGEST {
            return None;
        }
        let (name, bracketed) = text.split_once(['(', '[']).unwrap_or((text, ""));
        let (name, bracketed) = (words(name), words(bracketed));
        let all = || name.iter().chain(&bracketed).map(String::as_str);
        if all().any(|word| has(OTHERS, word)) || bracketed.len() > 1 && text.contains('/') {
            return None;
        }
        let axis = |word: &str| ["x", "y", "z"].iter().position(|axis| *axis == word);
        let is_time_unit = |word: &str| TimeUnit::parse(word).is_some();
        let (quantity, own_words, unit) = match all().filter_map(axis).collect::<Vec<_>>()[..] {
            [axis] => (Quantity::Axis(axis), POSITIONS, all().find(|word| has(LENGTHS, word))),
            // A unit alone, like `seconds` or `ms`, names the time; `h` and `min` need not.
            [] if all().any(|word| has(TIMES, word))
                || matches!(&name[..], [word] if TimeUnit::parse(word).is_some_and(|unit| unit.factor == 1.0)) =>
            {
                let unit =
                    all().find(|word| is_time_unit(word)).or_else(|| all().find(|word| has(COUNTS, word)));
                (Quantity::Time, TIMES, unit.or(bracketed.first().map(String::as_str)))
            }
            _ => return None,
        };
        let is_owner = |word: &&str| {
            !has(own_words, word) && !has(FILLERS, word) && axis(word).is_none() && Some(*word) != unit
        };
        let owner = all().filter(is_owner).collect::<Vec<_>>().join(" ");
        // `seconds` alone gives way to a column that is called the time.
        let owner = if quantity == Quantity::Time && !all().any(|word| has(TIMES, word)) {
            name.concat()
        } else {
            owner
        };
        Some(Self { quantity, owner, unit: unit.map(String::from) })
    }
}

/// The words of a name in lower case, split at punctuation, at capitals, and in `posx` and `timems`.
pub(super) fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut previous) = (String::new(), ' ');
    for c in name.chars() {
        // The capital in `mS` starts no word.
        let is_unit = c == 'S' && spaced.rsplit(' ').next().is_some_and(|word| has("m u µ μ n", word));
        if (c.is_uppercase() && previous.is_lowercase() && !is_unit)
            || c.is_numeric() != previous.is_numeric()
        {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
        previous = c;
    }
    let unglue = |word: &str| {
        let is_axis = |part: &str| has("x y z", part);
        let fits = |(a, b): &(&str, &str)| {
            (has(POSITIONS, a) && is_axis(b) && word != "px")
                || (is_axis(a) && has(POSITIONS, b) && b.len() > 1)
                || (has(TIMES, a) && a.len() > 1 && !has(TIMES, word) && TimeUnit::parse(b).is_some())
        };
        match word.char_indices().map(|(at, _)| word.split_at(at)).find(fits) {
            Some((a, b)) => vec![a.to_owned(), b.to_owned()],
            None => vec![word.to_owned()],
        }
    };
    match spaced.to_lowercase().trim() {
        // Alone it is a position, and after a name it is pixels.
        "px" if name.trim().len() == 2 => vec!["x".into()],
        lower => lower.split_whitespace().flat_map(unglue).collect(),
    }
}

fn has(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}
