//! A path given by one formula for each axis.

use std::sync::Arc;

use glam::DVec3;

use super::bend::Bend;
use super::path::{Chord, Path};
use super::ramp::Ramp;
use super::state::State;
use crate::formula::{Bounds, Formula, Jet, Number, Trend};

pub(crate) struct FormulaPath {
    /// The formulas of x and y, and of z if there is one.
    formulas: Arc<[Formula]>,
    /// The values of the formulas' variables after the first, which is the time.
    parameters: Vec<f64>,
    cost: usize,
}

impl FormulaPath {
    /// Variable 0 of the `formulas` is the time. Each further one needs a value in `parameters`.
    pub fn new(formulas: Arc<[Formula]>, parameters: Vec<f64>) -> Self {
        // Each operation counts as a whole parabola, because its bounds cost several times its value.
        let operations: usize = formulas.iter().map(Formula::size).sum();
        Self { formulas, parameters, cost: 1 + operations }
    }

    /// The value on each axis, which is 0 where there is no formula.
    fn evaluate<N: Number>(&self, time: N) -> [N; 3] {
        let variable = |index: usize| if index == 0 { time } else { N::constant(self.parameters[index - 1]) };
        std::array::from_fn(|axis| match self.formulas.get(axis) {
            Some(formula) => formula.evaluate(&variable),
            None => N::constant(0.0),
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
            position: jets.map(|jet| jet.value).into(),
            velocity: jets.map(|jet| jet.first).into(),
            acceleration: jets.map(|jet| jet.second).into(),
        }
    }

    /// Each axis is bounded alone, from the intervals that hold its value and its slope.
    ///
    /// The position has two bounds, and the smaller is taken. The path and the chord both lie in the
    /// value's interval, so they are at most its width apart, even across a jump. And the velocity stays
    /// in the slope's interval, so [`Bend::of_velocity_change`] applies with that one's width.
    fn bend(&self, chord: &Chord) -> Bend {
        let bounds = self.evaluate(Bounds::time(chord.from, chord.to));
        let chord_velocity = chord.velocity();
        let mut position_errors = DVec3::ZERO;
        let mut velocity_errors = DVec3::ZERO;
        for (axis, Bounds { value, slope }) in bounds.into_iter().enumerate() {
            let by_slope = Bend::of_velocity_change(slope.width(), chord.duration());
            position_errors[axis] = value.width().min(by_slope.position_error);
            velocity_errors[axis] = slope.farthest_from(chord_velocity[axis]);
        }
        Bend { position_error: position_errors.length(), velocity_error: velocity_errors.length() }
    }

    fn floor(&self, chord: &Chord, direction: DVec3) -> Ramp {
        let trends = self.evaluate(Trend::time(chord.from, chord.to));
        let mut floor = Ramp::level(0.0);
        for (trend, share) in trends.into_iter().zip(direction.to_array()) {
            let Trend { drift, rest } = trend.scaled(share);
            floor = floor + Ramp { start: rest.low - drift, end: rest.low + drift };
        }
        floor
    }

    fn cost(&self) -> usize {
        self.cost
    }
}
