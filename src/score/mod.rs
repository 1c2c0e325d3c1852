//! A scoreboard of predictors over many launches, with the cause of their misses.

mod best;
mod blame;
mod board;
mod cause;
mod comparison;
mod diagnosis;
mod doubt;
mod entries;
mod fix;
mod handicap;
mod intervals;
mod options;
mod progress;
mod reruns;
mod row;
mod trial;
mod verdict;

pub(crate) use best::{Merit, best_of};
pub use board::Scores;
pub(crate) use board::score;
#[cfg(feature = "cli")]
pub(crate) use comparison::UNDECIDED;
#[cfg(feature = "cli")]
pub(crate) use options::Causes;
pub(crate) use options::ScoreOptions;
#[cfg(feature = "cli")]
pub(crate) use progress::Progress;
#[cfg(feature = "cli")]
pub(crate) use row::Blame;
pub use row::Score;
