//! `formula`: the user's own equations, of time and the known or fitted state.

use std::sync::Arc;

use super::knowledge::Knowledge;
use super::polynomial::Polynomial;
use super::predictor::Predictor;
use crate::diagnostic::Error;
use crate::formula::Formula;
use crate::motion::{FormulaPath, Motion, State};

pub(crate) struct FormulaPredictor {
    /// One for each axis.
    formulas: Arc<[Formula]>,
    /// This estimates the state that the formulas read.
    estimator: Polynomial,
}

impl FormulaPredictor {
    /// The time, and then three components for each derivative in turn.
    pub const VARIABLES: [&str; 10] = ["t", "x", "y", "z", "vx", "vy", "vz", "ax", "ay", "az"];

    /// Fits only the derivatives that the formulas use, so `x + vx*t` is the `linear` predictor.
    pub fn new(formulas: Arc<[Formula]>, window: Option<f64>) -> Self {
        Self { estimator: Polynomial::new(Self::degree(&formulas), window), formulas }
    }

    /// The highest derivative that they use.
    pub fn degree(formulas: &[Formula]) -> usize {
        let last_variable = formulas.iter().filter_map(Formula::last_variable).max().unwrap_or(0);
        last_variable.saturating_sub(1) / 3
    }
}

impl Predictor for FormulaPredictor {
    fn predict(&self, knowledge: &Knowledge) -> Result<Motion, Error> {
        let State { position, velocity, acceleration } = self.estimator.estimate(knowledge);
        let parameters = [position.to_array(), velocity.to_array(), acceleration.to_array()].concat();
        Ok(Motion::new(FormulaPath::new(Arc::clone(&self.formulas), parameters)))
    }
}
