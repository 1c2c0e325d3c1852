//! `hold`, `linear` and `quadratic`: constant position, velocity or acceleration.

use super::knowledge::Knowledge;
use super::least_squares::fit_polynomial;
use super::predictor::Predictor;
use crate::diagnostic::Error;
use crate::motion::{Motion, State};

/// Each further derivative magnifies noise, so by default it is fitted over this many seconds more.
const WINDOW_PER_DEGREE: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Polynomial {
    /// 0 for constant position, 1 for constant velocity, 2 for constant acceleration.
    degree: usize,
    /// The seconds of observations that are fitted.
    window: f64,
}

impl Polynomial {
    pub fn new(degree: usize, window: Option<f64>) -> Self {
        Self { degree, window: window.unwrap_or(WINDOW_PER_DEGREE * degree as f64) }
    }

    /// The state at the launch, known or fitted.
    pub fn estimate(&self, knowledge: &Knowledge) -> State {
        if let Some(state) = knowledge.state {
            return state.truncated(self.degree);
        }
        let observations = knowledge.recent(self.window, self.degree + 1);
        fit_polynomial(observations, self.degree, knowledge.now)
    }
}

impl Predictor for Polynomial {
    fn predict(&self, knowledge: &Knowledge) -> Result<Motion, Error> {
        Ok(Motion::new(self.estimate(knowledge)))
    }
}
