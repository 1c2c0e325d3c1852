//! A shot whose aim is given: flown until it lands, and then judged.

use std::borrow::Cow;

use glam::DVec3;

use super::approach::{Approach, closest, polished};
use super::collide::{Stop, first_stop};
use super::errors::{flight_is_too_long, target_has_no_value};
use super::launch::{FiredShot, Launch, Outcome};
use super::solid::Obstruction;
use crate::diagnostic::Error;
use crate::flight::Departure;
use crate::ground::Ground;
use crate::motion::{Motion, State};
use crate::scenario::{Setup, World};
use crate::solver::{Aim, Fixed, Role, Solver, Weapon};

/// A miss is drawn until at least this many times its flight time, so that it is seen to pass.
const PAST_A_MISS: f64 = 1.1;

/// The shot that is `intended`, from a barrel that points along the unit vector `direction`. With no target, the launch
/// learns where it lands.
pub(super) fn shot(
    setup: &Setup,
    launch: &mut Launch,
    intended: Departure,
    direction: DVec3,
) -> Result<FiredShot, Error> {
    let weapon = Weapon { fixed: Fixed::Speed(intended.speed), ..setup.weapon_at(launch.time) };
    let departure = Departure { direction, ..intended };
    let velocity = departure.velocity() + weapon.velocity;
    let world = world(setup, &weapon);
    let Course { flight, followed, stop, size } = fly(setup, &world, launch, &weapon, departure);
    let path = flight.path();
    if path.position(0.0).is_nan() {
        return Err(flight_is_too_long(setup, followed));
    }
    let end = stop.map_or(followed, |stop| stop.time);

    let approach = if setup.target.is_some() {
        let truth = launch.truth.path();
        polished(closest(path, truth, 0.0, end, size), path, truth, end)
    } else {
        Approach::direct_hit(end)
    };
    let flight_time = approach.time;
    let mut point = path.position(flight_time);
    if let Some(floor) = floor(&world)
        && stop.is_some_and(|stop| stop.by == Obstruction::Ground && stop.time == flight_time)
    {
        point = weapon.axes.at_height(point, floor);
    }
    let outcome = match &setup.target {
        None => Outcome::Landed,
        Some(_) if !launch.true_position(end).is_finite() => {
            return Err(target_has_no_value(setup, launch.time + end));
        }
        Some(_) if launch.is_hit(&approach, size) => Outcome::Hit,
        Some(_) => Outcome::Miss,
    };
    if outcome == Outcome::Landed {
        launch.truth = Motion::stationary(point.into());
        launch.prediction = launch.truth.clone();
    }

    let is_high =
        flight_time > 0.0 && Solver::new(weapon, &State::at_rest(point), None).is_high_at(flight_time);
    let aim = Aim { point, flight_time, departure, velocity, is_high, axes: weapon.axes };
    // It has no aim point to show which way it was led, so ahead is the way that the target went.
    let passed = launch.true_position(flight_time);
    let start = launch.true_position(0.0);
    let flies_on = outcome == Outcome::Miss && stop.is_none();
    Ok(FiredShot {
        role: Role::Given,
        aim,
        departure,
        intended,
        followed: if flies_on { worth_watching(&weapon, &aim, start).min(followed) } else { followed },
        stop,
        arrival: weapon.flight.arrival(&flight, flight_time),
        approach,
        aim_error: approach.distance,
        lead_error: (point - passed).dot((passed - start).normalize_or_zero()),
        outcome,
    })
}

/// A miss that nothing stops would fall far out of the picture, so it is kept for about as long as any other shot
/// at a target that starts at `target`.
fn worth_watching(weapon: &Weapon, aim: &Aim, target: DVec3) -> f64 {
    let airborne = 2.0 * weapon.axes.height(aim.velocity) / weapon.flight.gravity;
    let times = [PAST_A_MISS * aim.flight_time, airborne, weapon.typical_time(target)];
    times.into_iter().filter(|time| time.is_finite()).fold(0.0, f64::max)
}

/// A flight from its launch until it is stopped, or is no longer followed.
struct Course {
    flight: Motion,
    followed: f64,
    stop: Option<Stop>,
    /// About its length.
    size: f64,
}

fn fly(setup: &Setup, world: &World, launch: &Launch, weapon: &Weapon, departure: Departure) -> Course {
    let target = launch.true_position(0.0);
    let below = world.ground.as_ref().map(|ground| weapon.axes.at_height(target, ground.lowest()));
    let usual = below.into_iter().chain([target]).map(|point| weapon.horizon(point)).fold(0.0, f64::max);
    let longest = setup.solver.max_time.unwrap_or(usual);
    let until = |followed: f64| {
        let flight = weapon.path(departure, followed, followed);
        let path = flight.path();
        let size = launch.origin.distance(path.position(weapon.typical_time(target).min(followed)));
        let mut stop = first_stop(path, world, 0.0, followed, size);
        // A collision is found to within a skin, which a flight that only grazes the ground takes long to cross.
        if let (Some(Stop { time, by: Obstruction::Ground }), Some(floor)) = (&mut stop, floor(world)) {
            *time = last_moment(*time, |t| {
                let state = path.state(t);
                weapon.axes.height(state.position) > floor || weapon.axes.height(state.velocity) > 0.0
            });
        }
        Course { flight, followed, stop, size }
    };
    // Collisions are sought as shares of the time, so a generous `max_time` is tried only if it is needed.
    let course = until(usual.min(longest));
    if course.stop.is_none() && longest > usual { until(longest) } else { course }
}

/// The height of a level ground.
fn floor(world: &World) -> Option<f64> {
    world.ground.as_ref()?.as_level()
}

/// The last time from 0 to `end` at which something `holds` that never holds again once it has stopped.
fn last_moment(end: f64, holds: impl Fn(f64) -> bool) -> f64 {
    if holds(end) {
        return end;
    }
    let mut early = 0.0;
    let mut late = end;
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = f64::midpoint(early, late);
        if holds(middle) {
            early = middle;
        } else {
            late = middle;
        }
    }
    early
}

/// With no target and no ground, a shot that falls lands at the weapon's height.
fn world<'a>(setup: &'a Setup, weapon: &Weapon) -> Cow<'a, World> {
    if setup.target.is_none() && setup.world.ground.is_none() && weapon.flight.has_gravity() {
        Cow::Owned(World {
            ground: Some(Ground::level(weapon.axes.height(weapon.position))),
            ..setup.world.clone()
        })
    } else {
        Cow::Borrowed(&setup.world)
    }
}
