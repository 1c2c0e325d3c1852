//! The earliest intercept that the shooter expects nothing to stop.

use super::collide::{first_stop, size_of_flight};
use crate::order::Order;
use crate::scenario::World;
use crate::solver::{Aim, Choice, Failure, Role, Settings, Solver};

/// That one shot or, if there is none, why each of the roles fails. A shot that is stopped within the `radius` of
/// its target has got there.
pub(crate) fn first_clear(
    solver: &Solver<'_>,
    settings: &Settings,
    world: &World,
    radius: f64,
) -> Vec<(Role, Result<Aim, Failure>)> {
    // The optimal is most often clear, and then the rest need not be sought.
    let optimal = Settings { roles: vec![Role::Optimal], choice: Choice::Named, ..settings.clone() };
    let mut aims = Vec::new();
    for settings in [&optimal, settings] {
        aims = solver.solve(settings);
        let time = |aim: &Result<Aim, Failure>| aim.map_or(0.0, |aim| aim.flight_time);
        aims.order_by_number(|(_, aim)| time(aim));
        for (role, aim) in &mut aims {
            *aim = aim.and_then(|aim| unless_stopped(solver, aim, world, radius));
            if aim.is_ok() {
                return vec![(*role, *aim)];
            }
        }
    }
    settings.roles.iter().filter_map(|role| aims.iter().find(|(own, _)| own == role).copied()).collect()
}

fn unless_stopped(solver: &Solver<'_>, aim: Aim, world: &World, radius: f64) -> Result<Aim, Failure> {
    let flight = solver.weapon.path(aim.departure, aim.flight_time, aim.flight_time);
    let path = flight.path();
    let size = size_of_flight(path, solver.weapon.position, &aim);
    let Some(stop) = first_stop(path, world, aim.flight_time, aim.flight_time, size) else { return Ok(aim) };
    let is_at_target = path.position(stop.time).distance(solver.prediction.position(stop.time)) <= radius;
    if stop.time >= aim.flight_time || is_at_target {
        Ok(aim)
    } else {
        Err(Failure::Stopped { time: stop.time })
    }
}
