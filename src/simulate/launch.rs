//! One launch: its shots aimed, flown and judged.

use std::sync::Arc;

use glam::{DQuat, DVec3};

use super::approach::{Approach, closest};
use super::collide::{Obstruction, first_stop};
use super::effort::Effort;
use super::{Outcome, blame_predictor, name_launch, no_value, solver};
use crate::diagnostic::Error;
use crate::motion::{Axes, Motion};
use crate::random::{Stream, normal};
use crate::scenario::Setup;
use crate::solver::{Aim, Failure, Role};

/// A miss is measured until this many flight times have passed.
const OVERRUN: f64 = 1.5;
/// The default hit radius, as a share of the distance at launch.
const RADIUS_SHARE: f64 = 0.01;

/// All times but `time` are counted from the launch.
pub(crate) struct Launch {
    pub index: usize,
    pub time: f64,
    pub origin: DVec3,
    pub truth: Motion,
    pub prediction: Motion,
    pub radius: f64,
    /// In order of flight time.
    pub shots: Vec<FiredShot>,
    pub failures: Vec<(Role, Failure)>,
    pub gave_up: bool,
    pub(super) effort: Arc<Effort>,
}

pub(crate) struct FiredShot {
    pub role: Role,
    /// With any spread in its barrel and velocity.
    pub aim: Aim,
    pub path: Motion,
    pub stop: Option<(f64, Obstruction)>,
    pub approach: Approach,
    pub aim_error: f64,
    /// How far the aim point is ahead of the target, in the direction of the lead or, with no lead, of
    /// the target's real movement.
    pub lead_error: f64,
    pub outcome: Outcome,
}

impl FiredShot {
    /// When there is no more to see: it has reached both its aim point and its closest approach.
    pub fn end(&self) -> f64 {
        self.aim.flight_time.max(self.approach.time).min(self.stop.map_or(f64::INFINITY, |(time, _)| time))
    }
}

impl Launch {
    pub(super) fn new(
        setup: &Setup,
        index: usize,
        prediction: Motion,
        effort: Arc<Effort>,
    ) -> Result<Self, Error> {
        let time = setup.fire.time(index);
        let (origin, truth) = (setup.weapon.after(time).position, setup.target.motion.starting(time));
        let distance = truth.path().position(0.0).distance(origin);
        if !distance.is_finite() {
            return Err(no_value(setup, time));
        }
        if !prediction.path().position(0.0).length().is_finite() {
            let error = Error::new("the prediction has no value at t = 0").during(&name_launch(setup, index));
            return Err(blame_predictor(setup, error));
        }
        let solver = solver(setup, time, &prediction);
        let (aims, gave_up, mut work) = (solver.solve(&setup.solver), solver.gave_up(), solver.work());
        let radius = setup.target.radius.unwrap_or(RADIUS_SHARE * distance);
        let mut launch = Self {
            index,
            time,
            origin,
            truth,
            prediction,
            radius,
            shots: Vec::new(),
            failures: Vec::new(),
            gave_up,
            effort,
        };
        for (order, (role, aim)) in aims.into_iter().enumerate() {
            match aim {
                Ok(aim) => {
                    // A role keeps its scatter whether or not the other role is fired.
                    let slot = if role == Role::Other { order + 2 } else { role as usize };
                    let shot = launch.fly(setup, role, scattered(setup, aim, (index << 12 | slot) as i64))?;
                    launch.gave_up |= !shot.approach.is_certain;
                    work += shot.approach.work + setup.world.obstacles.len();
                    launch.shots.push(shot);
                }
                Err(failure) => launch.failures.push((role, failure)),
            }
        }
        launch.shots.sort_by(|a, b| a.aim.flight_time.total_cmp(&b.aim.flight_time));
        launch.effort.add(work, launch.shots.len(), launch.gave_up);
        Ok(launch)
    }

    /// With its shots' results, but each path replaced by a stand-in that takes no memory.
    pub fn without_flights(mut self) -> Self {
        self.shots.iter_mut().for_each(|shot| shot.path = self.truth.clone());
        self.shots.shrink_to_fit();
        self
    }

    /// Flies the shots again, to the same results.
    pub fn restore_flights(&mut self, setup: &Setup) -> Result<(), Error> {
        self.shots = Self::new(setup, self.index, self.prediction.clone(), Arc::default())?.shots;
        Ok(())
    }

    /// How far the prediction is from the truth, `ahead` seconds after the launch.
    pub fn prediction_error(&self, ahead: f64) -> f64 {
        self.prediction.path().position(ahead).distance(self.truth.path().position(ahead))
    }

    fn fly(&self, setup: &Setup, role: Role, mut aim: Aim) -> Result<FiredShot, Error> {
        let (flight, truth, arrival) = (&setup.weapon.flight, self.truth.path(), aim.flight_time);
        let is_faked = flight.is_faked();
        let until = if is_faked { arrival } else { OVERRUN * arrival };
        let path = flight.path(self.origin, aim.velocity, arrival, until);
        if is_faked {
            aim.velocity = path.path().state(0.0).velocity;
            aim.barrel = aim.velocity;
        }
        let target = truth.position(arrival);
        let aim_error = path.path().position(arrival).distance(target);
        if !aim_error.is_finite() {
            return Err(no_value(setup, self.time + arrival));
        }
        let size =
            self.origin.distance(aim.point).max(self.origin.distance(path.path().position(arrival / 2.0)));
        let stop = first_stop(path.path(), &setup.world, [arrival, until], size);
        let end = stop.map_or(until, |(time, _)| time);
        let approach = closest(path.path(), truth, arrival.min(end), end, size);
        let outcome = if approach.distance <= self.radius.max(1e-7 * size) {
            Outcome::Hit
        } else if end < arrival {
            Outcome::Blocked
        } else {
            Outcome::Miss
        };
        let going = (aim.point - self.prediction.path().position(0.0)).try_normalize();
        let going = going.unwrap_or_else(|| (target - truth.position(0.0)).normalize_or_zero());
        Ok(FiredShot {
            role,
            aim,
            path,
            stop,
            approach,
            aim_error,
            lead_error: (aim.point - target).dot(going),
            outcome,
        })
    }
}

/// The aim with its barrel turned at random: in its plane in 2D, and about both cross axes in 3D.
fn scattered(setup: &Setup, aim: Aim, draw: i64) -> Aim {
    let Some(direction) = aim.barrel.try_normalize().filter(|_| setup.spread > 0.0) else { return aim };
    let angles = normal(setup.seed, Stream::Spread, draw) * setup.spread.to_radians();
    let barrel = if setup.world.axes == Axes::Plane {
        aim.barrel.rotate_z(angles.x)
    } else {
        DQuat::from_scaled_axis(angles.reject_from_normalized(direction)) * aim.barrel
    };
    Aim { barrel, velocity: barrel + setup.weapon.velocity, ..aim }
}
