//! What a scenario says of how to read a file. All that it leaves out is found from the file.

use std::fmt;

use glam::DVec3;

use super::heading::Quantity;
use super::number::DecimalMark;
use super::time_unit::TimeUnit;
use crate::text::quoted;

#[derive(Clone, PartialEq)]
pub(crate) struct Mapping {
    pub content: Content,
    /// The path as the scenario has it.
    pub file: String,
    pub time: Option<TimeSource>,
    pub pace: Option<Pace>,
    /// The column of each of the content's values.
    pub values: [Option<Column>; 3],
    pub filters: Vec<Filter>,
    /// The stretch that is kept, in seconds.
    pub from: Option<f64>,
    pub to: Option<f64>,
    /// For a log that has a clock of its own: the scenario's time when that reads 0.
    pub start: Option<f64>,
    /// One factor for all of the values, one for each, or none.
    pub scale: Vec<f64>,
    /// One for each value, or none.
    pub offset: Vec<f64>,
    /// Decides numbers like `1,250`.
    pub decimal: Option<DecimalMark>,
    pub skips_bad_rows: bool,
}

/// What a file has at each time.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Content {
    /// It is a track.
    Positions,
    /// It is a log of shots.
    Aims,
}

#[derive(Clone, PartialEq)]
pub(crate) enum TimeSource {
    Column(Column),
    /// The count of the rows that are kept.
    Row,
}

/// What the time counts.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pace {
    Unit(TimeUnit),
    /// Frames, so many a second.
    Rate(f64),
}

#[derive(Clone, PartialEq)]
pub(crate) enum Column {
    Named(String),
    /// Counted from 0, though a scenario counts from 1.
    At(usize),
}

/// Keeps the rows whose cell equals a value.
#[derive(Clone, PartialEq)]
pub(crate) struct Filter {
    pub column: Column,
    pub value: String,
}

impl Mapping {
    /// With no key but the file.
    pub fn plain(content: Content, file: String) -> Self {
        Self {
            content,
            file,
            time: None,
            pace: None,
            values: [None, None, None],
            filters: Vec::new(),
            from: None,
            to: None,
            start: None,
            scale: Vec::new(),
            offset: Vec::new(),
            decimal: None,
            skips_bad_rows: false,
        }
    }

    /// Every column that a key names.
    pub(super) fn columns(&self) -> impl Iterator<Item = &Column> {
        let time = if let Some(TimeSource::Column(column)) = &self.time { Some(column) } else { None };
        let filtered = self.filters.iter().map(|filter| &filter.column);
        time.into_iter().chain(self.values.iter().flatten()).chain(filtered)
    }

    /// How many numbers a row of data has at least.
    pub(super) fn least_numbers(&self) -> usize {
        self.content.least_values() + usize::from(self.time != Some(TimeSource::Row))
    }

    pub(super) fn factors(&self) -> DVec3 {
        match self.scale[..] {
            [factor] => DVec3::splat(factor),
            _ => padded(&self.scale, 1.0),
        }
    }

    pub(super) fn offsets(&self) -> DVec3 {
        padded(&self.offset, 0.0)
    }

    /// The value of the scenario's key, as TOML.
    fn value(&self) -> String {
        let mut keys = vec![format!("file = {}", quoted(&self.file))];
        keys.extend(self.time.iter().map(|time| match time {
            TimeSource::Column(column) => format!("time = {column}"),
            TimeSource::Row => "time = \"row\"".into(),
        }));
        keys.extend(self.pace.map(|pace| match pace {
            Pace::Unit(unit) => format!("time_unit = \"{}\"", unit.symbol()),
            Pace::Rate(rate) => format!("rate = {rate}"),
        }));
        keys.extend(self.value_keys());
        if !self.filters.is_empty() {
            keys.push(format!("where = {{ {} }}", joined(&self.filters)));
        }
        keys.extend(self.start.map(|start| format!("start = {start}")));
        keys.extend(self.from.map(|from| format!("from = {from}")));
        keys.extend(self.to.map(|to| format!("to = {to}")));
        for (key, numbers) in [("scale", &self.scale), ("offset", &self.offset)] {
            match numbers[..] {
                [] => {}
                [only] => keys.push(format!("{key} = {only}")),
                _ => keys.push(format!("{key} = [{}]", joined(numbers))),
            }
        }
        keys.extend(self.decimal.map(|mark| format!("decimal = \"{}\"", mark.symbol())));
        if self.skips_bad_rows {
            keys.push("skip_bad_rows = true".into());
        }
        if keys.len() == 1 { quoted(&self.file) } else { format!("{{ {} }}", keys.join(", ")) }
    }

    fn value_keys(&self) -> Vec<String> {
        match self.content {
            Content::Positions if self.values[0].is_none() => Vec::new(),
            Content::Positions => vec![format!("position = [{}]", joined(self.values.iter().flatten()))],
            Content::Aims => {
                let keys = self.content.values().into_iter().zip(&self.values);
                keys.filter_map(|(key, column)| Some(format!("{} = {}", key.symbol(), column.as_ref()?)))
                    .collect()
            }
        }
    }
}

/// The scenario's key and its value.
impl fmt::Display for Mapping {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.content.key(), self.value())
    }
}

impl Content {
    /// The key that names such a file.
    pub fn key(self) -> &'static str {
        match self {
            Self::Positions => "track",
            Self::Aims => "log",
        }
    }

    pub(super) fn values(self) -> [Quantity; 3] {
        match self {
            Self::Positions => [0, 1, 2].map(Quantity::Axis),
            Self::Aims => [Quantity::Pitch, Quantity::Yaw, Quantity::Speed],
        }
    }

    /// How many of the values, from the first on, every file has.
    pub(super) fn least_values(self) -> usize {
        match self {
            Self::Positions => 2,
            Self::Aims => 1,
        }
    }

    /// How many of them a file with no header can have. It has no more than one beyond the least.
    pub(super) fn bare_values(self) -> [usize; 2] {
        [self.least_values(), self.least_values() + 1]
    }

    /// The rows of a file with no header.
    pub(super) fn bare_rows(self) -> &'static str {
        match self {
            Self::Positions => "t,x,y or t,x,y,z",
            Self::Aims => "t,pitch or t,pitch,yaw",
        }
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(name) => f.write_str(&quoted(name)),
            Self::At(index) => write!(f, "{}", index + 1),
        }
    }
}

impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.column {
            Column::Named(name) if name.chars().all(|c| c.is_ascii_alphabetic() || c == '_') => {
                f.write_str(name)?
            }
            column => write!(f, "{column}")?,
        }
        let value = self.value.strip_suffix(".0").unwrap_or(&self.value);
        match value.parse::<i64>() {
            Ok(whole) => write!(f, " = {whole}"),
            Err(_) => write!(f, " = {}", quoted(&self.value)),
        }
    }
}

fn padded(numbers: &[f64], with: f64) -> DVec3 {
    DVec3::from_array(std::array::from_fn(|index| numbers.get(index).copied().unwrap_or(with)))
}

fn joined<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
