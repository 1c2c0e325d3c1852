//! Units of time, and how headings spell them.

use super::vocabulary::WordList;

/// A unit of `factor` × 10 to the `power` seconds. The two are apart so that the power of ten can be
/// applied to a number's digits, with no rounding.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct TimeUnit {
    pub power: i32,
    pub factor: f64,
}

const SPELLINGS: [(TimeUnit, WordList); 6] = [
    (TimeUnit::SECOND, WordList("s sec secs second seconds с сек 秒")),
    (TimeUnit::MILLISECOND, WordList("ms msec msecs milli millis millisecond milliseconds мс")),
    (TimeUnit::MICROSECOND, WordList("us µs μs usec usecs micro micros microsecond microseconds мкс")),
    (TimeUnit::NANOSECOND, WordList("ns nsec nsecs nano nanos nanosec nanosecond nanoseconds")),
    (TimeUnit::MINUTE, WordList("min mins minute minutes")),
    (TimeUnit::HOUR, WordList("h hr hrs hour hours")),
];

impl TimeUnit {
    pub const SECOND: Self = Self { power: 0, factor: 1.0 };
    pub const MILLISECOND: Self = Self { power: -3, factor: 1.0 };
    pub const MICROSECOND: Self = Self { power: -6, factor: 1.0 };
    pub const NANOSECOND: Self = Self { power: -9, factor: 1.0 };
    const MINUTE: Self = Self { power: 0, factor: 60.0 };
    const HOUR: Self = Self { power: 0, factor: 3600.0 };

    /// The second and its fractions, from the largest.
    pub(super) const DECIMAL: [Self; 4] =
        [Self::SECOND, Self::MILLISECOND, Self::MICROSECOND, Self::NANOSECOND];

    /// Its shortest spelling.
    pub fn symbol(self) -> &'static str {
        let spellings = SPELLINGS.iter().find(|(unit, _)| *unit == self);
        spellings.and_then(|(_, spellings)| spellings.0.split(' ').next()).unwrap_or_default()
    }

    /// The unit that `word` spells in lower case.
    pub fn parse(word: &str) -> Option<Self> {
        let (unit, _) = SPELLINGS.iter().find(|(_, spellings)| spellings.contains(word))?;
        Some(*unit)
    }

    /// Whether it is the second, or a decimal fraction of one.
    pub fn is_decimal(self) -> bool {
        self.factor == 1.0
    }
}
