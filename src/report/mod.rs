//! Runs as `lobshot solve` reports them: the public results, with reasons and warnings put into words.

mod results;
mod wording;

pub(crate) use results::solve;
pub use results::{Results, Shot, Unsolved};
pub(crate) use wording::{add_warnings, reason_text, warning_texts};
