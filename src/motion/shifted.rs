//! Another path, on a clock that starts later.

use std::sync::Arc;

use glam::DVec3;

use super::bend::Bend;
use super::path::{Chord, Path};
use super::ramp::Ramp;
use super::state::State;

pub(super) struct Shifted {
    pub path: Arc<dyn Path>,
    /// The time on the clock of `path` that is time 0 on this one.
    pub start: f64,
}

impl Shifted {
    /// A change of clock moves no point, so only the chord's times differ on the other one.
    fn on_other_clock(&self, chord: &Chord) -> Chord {
        Chord { from: self.start + chord.from, to: self.start + chord.to, ..*chord }
    }
}

impl Path for Shifted {
    fn position(&self, t: f64) -> DVec3 {
        self.path.position(self.start + t)
    }

    fn state(&self, t: f64) -> State {
        self.path.state(self.start + t)
    }

    fn bend(&self, chord: &Chord) -> Bend {
        let shifted = self.on_other_clock(chord);
        // A late start can round both ends of a very short chord to one time, in which nothing moves.
        if shifted.duration() > 0.0 { self.path.bend(&shifted) } else { Bend::default() }
    }

    fn floor(&self, chord: &Chord, direction: DVec3) -> Ramp {
        self.path.floor(&self.on_other_clock(chord), direction)
    }

    fn cost(&self) -> usize {
        self.path.cost()
    }
}
