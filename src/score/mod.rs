//! A scoreboard of predictors over many launches, with the cause of their misses.

mod board;
mod cause;
mod entries;
mod row;

#[cfg(feature = "cli")]
pub(crate) use board::Progress;
pub use board::Scores;
pub(crate) use board::score;
pub use row::Score;
