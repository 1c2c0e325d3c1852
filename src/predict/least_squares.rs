//! The polynomial that best fits a run of observations.

use glam::DVec3;

use super::observation::Observation;
use crate::motion::{Path, State};

/// The state at time `at` of the least-squares polynomial through one or more evenly spaced observations.
/// Its `degree` is at most 2, and is lowered if there are too few observations for it.
///
/// With t counted from their middle, 1, t and t² − mean(t²) are orthogonal over the observations. So
/// each coefficient is one projection, and there are no equations to solve.
pub(super) fn fit_polynomial(observations: &[Observation], degree: usize, at: f64) -> State {
    let degree = degree.min(observations.len() - 1);
    let first = observations[0];
    let last = observations[observations.len() - 1];
    let middle = first.t.midpoint(last.t);
    // Positions are taken from the newest, so that a scene far from the origin keeps its digits.
    let origin = DVec3::from(last.position);
    let coefficient = |basis: &dyn Fn(f64) -> f64| {
        let mut sum = DVec3::ZERO;
        let mut norm = 0.0;
        for observation in observations {
            let weight = basis(observation.t - middle);
            sum += (DVec3::from(observation.position) - origin) * weight;
            norm += weight * weight;
        }
        sum / norm
    };
    let squares = observations.iter().map(|observation| (observation.t - middle).powi(2));
    let mean_square = squares.sum::<f64>() / observations.len() as f64;

    let constant = coefficient(&|_| 1.0);
    let linear = if degree >= 1 { coefficient(&|t| t) } else { DVec3::ZERO };
    let quadratic = if degree >= 2 { coefficient(&|t| t * t - mean_square) } else { DVec3::ZERO };
    let at_middle = State {
        position: origin + constant - quadratic * mean_square,
        velocity: linear,
        acceleration: 2.0 * quadratic,
    };
    at_middle.state(at - middle)
}
