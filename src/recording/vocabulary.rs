//! The words that headings are made of. To add or remove one may change what an existing file means.

pub(super) const TIMES: WordList = WordList(
    "t time times timestamp timestamps stamp ts elapsed epoch zeit temps tiempo tempo tijd czas \
     время 时间 時間 時刻 시간",
);

pub(super) const POSITIONS: WordList =
    WordList("p pos position loc location coord coords coordinate translation origin world global axis");

/// Words that add nothing, as in `time in ms`.
pub(super) const FILLERS: WordList = WordList("in of the");

pub(super) const LENGTH_UNITS: WordList =
    WordList("u m cm mm km px ft yd pixel pixels unit units meter meters metre metres feet inches");

/// Words that make a column something other than the position or the clock, as in `vel_x` and `delta_time`.
pub(super) const OTHER_QUANTITIES: WordList = WordList(
    "v vel velocity speed a acc accel acceleration d delta diff step rot rotation angle \
     angular dir direction q quat orientation gyro scale size force err error zone",
);

/// What a clock may count in place of time.
pub(super) const COUNTS: WordList = WordList("frame frames tick ticks sample samples");

/// The names of a log's columns.
pub(super) const PITCHES: WordList = WordList("pitch elevation elev");
pub(super) const YAWS: WordList = WordList("yaw azimuth");

/// Words that say nothing of whose aim it is.
pub(super) const OF_AIMS: WordList = WordList("aim angle shot muzzle barrel launch deg degree degrees");

pub(super) const RADIANS: WordList = WordList("rad rads radian radians");

/// Words that make a log's column something other than the aim.
pub(super) const NOT_AIMS: WordList = WordList("d delta diff err error rate arrival");

/// Words in lower case, with spaces between them.
#[derive(Clone, Copy)]
pub(super) struct WordList(pub &'static str);

impl WordList {
    pub fn contains(self, word: &str) -> bool {
        // Rows of data are tried as headings too, so most words are numbers, which no list has.
        !word.starts_with(|c: char| c.is_ascii_digit())
            && self.0.split_whitespace().any(|known| known == word)
    }

    /// The first of `words` that is in this list.
    pub fn first_in<'a>(self, words: &[&'a str]) -> Option<&'a str> {
        words.iter().copied().find(|word| self.contains(word))
    }
}
