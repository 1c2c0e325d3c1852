//! A first scenario for a recording.

mod suited;
mod survey;

pub(crate) use suited::scenario;
pub(crate) use survey::Survey;
