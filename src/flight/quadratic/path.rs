//! The path of a shot that is fired under quadratic drag.

use glam::{DVec2, DVec3};

use super::air::{Air, FINE_TOLERANCE};
use super::plane::Plane;
use crate::flight::environment::Environment;
use crate::motion::{Knot, Spline, State};

/// A sum of steps that is within this share of the whole time has only been rounded.
const TIME_ROUNDING: f64 = 1e-12;

/// A smooth curve through the integrator's steps, from the `launch` to the time `until`.
pub(in crate::flight) fn path(environment: Environment, drag: f64, launch: State, until: f64) -> Spline {
    let Environment { gravity, wind } = environment;
    let air = Air { drag, gravity: gravity.length() };
    let (plane, start) = Plane::holding(launch.velocity - wind, gravity);
    let knot = |t: f64, position: DVec2, velocity: DVec2| {
        let state = State {
            position: launch.position + wind * t + plane.to_world(position),
            velocity: wind + plane.to_world(velocity),
            acceleration: plane.to_world(air.acceleration(velocity)),
        };
        Knot { time: t, state }
    };
    let mut knots = vec![knot(0.0, DVec2::ZERO, start)];
    air.fly(start, until, FINE_TOLERANCE, |now| {
        knots.push(knot(now.t, now.position.value, now.velocity.value));
    });
    // Steps that end before `until` leave the shot sinking steadily, so the last knot carries it straight on.
    if let Some(last) = knots.last_mut()
        && last.time < until * (1.0 - TIME_ROUNDING)
    {
        last.state.acceleration = DVec3::ZERO;
    }
    Spline::new(knots)
}
