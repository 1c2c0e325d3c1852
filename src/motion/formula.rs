//! A path given by one formula for each axis.

use std::sync::Arc;

use glam::DVec3;

use super::{Bend, Chord, Path, State};
use crate::formula::{Bounds, Formula, Jet, Number};

/// Variable 0 is the time; the rest are the `parameters`.
pub(crate) struct FormulaPath {
    formulas: Arc<[Formula]>,
    parameters: Vec<f64>,
    cost: usize,
}

impl FormulaPath {
    pub fn new(formulas: Arc<[Formula]>, parameters: Vec<f64>) -> Self {
        // Most of it is for the bounds, which cost several times what a value does.
        let cost = 1 + formulas.iter().map(Formula::size).sum::<usize>();
        Self { formulas, parameters, cost }
    }

    fn evaluate<N: Number>(&self, time: N) -> [N; 3] {
        let variable =
            |index: usize| index.checked_sub(1).map_or(time, |at| N::constant(self.parameters[at]));
        std::array::from_fn(|axis| {
            self.formulas.get(axis).map_or(N::constant(0.0), |one| one.evaluate(&variable))
        })
    }
}

impl Path for FormulaPath {
    fn position(&self, t: f64) -> DVec3 {
        self.evaluate(t).into()
    }

    fn state(&self, t: f64) -> State {
        let jets = self.evaluate(Jet::time(t));
        State {
            position: jets.map(|jet| jet.0).into(),
            velocity: jets.map(|jet| jet.1).into(),
            acceleration: jets.map(|jet| jet.2).into(),
        }
    }

    fn bend(&self, chord: &Chord) -> Bend {
        let (bounds, velocity) = (self.evaluate(Bounds::time(chord.from, chord.to)), chord.velocity());
        let strays = bounds.map(|axis| axis.value.width().min(axis.slope.width() * chord.duration() / 4.0));
        let sways: [f64; 3] = std::array::from_fn(|axis| bounds[axis].slope.farthest_from(velocity[axis]));
        Bend { position_error: DVec3::from(strays).length(), velocity_error: DVec3::from(sways).length() }
    }

    fn cost(&self) -> usize {
        self.cost
    }
}
