//! Recorded tracks and logs of shots, as loggers and spreadsheets write them. What could be read two ways is refused,
//! with the keys that would settle it.

mod accuracy;
mod columns;
mod decimal_marks;
mod derivatives;
mod doubts;
mod file;
mod heading;
mod instant;
mod log;
mod mapping;
mod named;
mod number;
mod parse;
mod positions;
mod refusal;
mod remedy;
mod row;
mod sample_reader;
mod samples;
mod search;
mod splitter;
mod survey;
mod table;
mod time_unit;
mod track;
mod vocabulary;
mod words;

pub(crate) use derivatives::StateError;
pub(crate) use log::{Log, read_log};
pub(crate) use mapping::{Column, Content, Filter, Mapping, Pace, TimeSource};
pub(crate) use number::DecimalMark;
pub(crate) use positions::{guess_track, read_track};
pub(crate) use time_unit::TimeUnit;
pub(crate) use track::{Estimate, Recording};
