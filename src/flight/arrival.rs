//! How high a shot flies, and how it arrives.

use glam::DVec3;

use crate::geometry::Interval;
use crate::motion::Path;

/// The top of a path is timed to this share of the flight. The path is level there, so its height is far closer.
const TOP_TOLERANCE: f64 = 1e-9;

/// A shot's flight until its flight time. It is measured as the shot is flown, to spare a second flight.
#[derive(Clone)]
pub(crate) struct Arrival {
    /// Its greatest height.
    pub apex: f64,
    /// When it is that high.
    pub apex_time: f64,
    /// Its velocity in the world at the end.
    pub velocity: DVec3,
}

impl Arrival {
    /// In each of so many even `spans` of the time, the path is taken to turn down at most once.
    pub(super) fn of(path: &dyn Path, up: DVec3, end: f64, spans: u32) -> Self {
        let mut last = path.state(0.0);
        let mut arrival = Self { apex: up.dot(last.position), apex_time: 0.0, velocity: last.velocity };
        let time = |span: u32| end * (f64::from(span) / f64::from(spans));
        for span in 0..spans {
            let times = Interval { low: time(span), high: time(span + 1) };
            let next = path.state(times.high);
            arrival.pass(times.high, up.dot(next.position));
            let falls = [-up.dot(last.velocity), -up.dot(next.velocity)];
            if falls[0] < 0.0 && falls[1] > 0.0 {
                let top = if path.as_parabola().is_some() {
                    times.low + times.length() * falls[0] / (falls[0] - falls[1])
                } else {
                    times.root(|t| -up.dot(path.state(t).velocity), falls, TOP_TOLERANCE)
                };
                arrival.pass(top, up.dot(path.position(top)));
            }
            last = next;
        }
        Self { velocity: last.velocity, ..arrival }
    }

    fn pass(&mut self, time: f64, height: f64) {
        if height > self.apex {
            self.apex = height;
            self.apex_time = time;
        }
    }
}
