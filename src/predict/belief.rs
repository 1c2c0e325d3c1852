//! The choice between the truth, a predictor and a command.

use std::fmt;
use std::sync::Arc;

use super::command::Command;
use super::predictor::Predictor;

/// Where a launch's prediction comes from. Only `Perfect` is given the truth.
#[derive(Clone)]
pub(crate) enum Belief {
    Perfect,
    Predictor(Arc<dyn Predictor>),
    /// Started for each run, and asked about its launches in order.
    Command(Command),
}

impl fmt::Debug for Belief {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Perfect => "Perfect",
            Self::Predictor(_) => "Predictor",
            Self::Command(_) => "Command",
        })
    }
}
