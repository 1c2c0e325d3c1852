//! One coordinate of a motion against time, as a path in a chart.

use glam::DVec3;

use crate::figure::marks::Chart;
use crate::motion::{Bend, Chord, Motion, Path, State};

/// The motion's time 0 is the scenario's `start`.
pub(super) fn graph(motion: Motion, start: f64, axis: usize) -> Motion {
    Motion::new(Graph { motion, start, axis })
}

struct Graph {
    motion: Motion,
    start: f64,
    axis: usize,
}

impl Path for Graph {
    fn position(&self, t: f64) -> DVec3 {
        let position = self.motion.path().position(t);
        if position.is_finite() { Chart::point(self.start + t, position[self.axis]) } else { DVec3::NAN }
    }

    fn state(&self, t: f64) -> State {
        let state = self.motion.path().state(t);
        State {
            position: self.position(t),
            velocity: Chart::point(1.0, state.velocity[self.axis]),
            acceleration: Chart::point(0.0, state.acceleration[self.axis]),
        }
    }

    /// Time runs straight, and one coordinate is never further from its chord than the whole motion is.
    fn bend(&self, chord: &Chord) -> Bend {
        let path = self.motion.path();
        path.bend(&Chord::of(path, chord.from, chord.to))
    }

    fn cost(&self) -> usize {
        self.motion.path().cost()
    }
}
