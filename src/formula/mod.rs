//! Text to function: formulas with the usual rules of mathematics.
//!
//! The parser is our own because the expression crates read `-t^2` as positive, and because the
//! solver needs derivatives and bounds as well as values.

mod bounds;
mod interval;
mod jet;
mod number;
mod parse;
#[cfg(test)]
mod tests;
mod tree;
mod trend;

pub(crate) use bounds::Bounds;
pub(crate) use jet::Jet;
pub(crate) use number::Number;
pub(crate) use parse::{Mistake, Param, is_free_name, mentions, parse};
pub(crate) use tree::Formula;
pub(crate) use trend::Trend;
