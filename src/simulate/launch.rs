//! One launch: its shots aimed, flown and judged.

use glam::{DQuat, DVec3};
use serde::Serialize;

use super::approach::{Approach, closest};
use super::arrival::Arrival;
use super::collide::{Stop, first_stop};
use super::errors::{prediction_has_no_value, target_has_no_value};
use super::solid::Obstruction;
use crate::diagnostic::Error;
use crate::motion::Motion;
use crate::random::{Stream, normal};
use crate::scenario::Setup;
use crate::solver::{Aim, Failure, Role, Solver};

/// A miss is measured until this many flight times have passed.
const OVERRUN: f64 = 1.5;
/// The default hit radius, as a share of the distance at launch.
const RADIUS_SHARE: f64 = 0.01;
/// A miss below this share of the flight's size is the solver's own error, so it hits a target of any radius.
const NEGLIGIBLE_MISS: f64 = 1e-7;
/// Each launch has 2¹² draws of spread to itself, which is more than it can have shots.
const DRAW_BITS: usize = 12;

/// One launch. Every time but `time` is counted from it.
pub(crate) struct Launch {
    pub index: usize,
    /// When it happens, on the scenario's clock.
    pub time: f64,
    /// Where the weapon is then.
    pub origin: DVec3,
    /// What its shots are judged against: the target or, with none, the place where its shot lands.
    pub truth: Motion,
    /// What they are aimed at. A given aim rests on no prediction, and then this is the truth again.
    pub prediction: Motion,
    /// A shot that comes this close is a hit.
    pub radius: f64,
    /// The shots, in order of flight time.
    pub shots: Vec<FiredShot>,
    /// The roles that were asked for and have no shot.
    pub(super) failures: Vec<FailedRole>,
    /// Whether a search was cut short by its bound on work.
    pub gave_up: bool,
    /// The work that it took, in evaluations of a parabola.
    pub(super) work: usize,
}

#[derive(Clone, Copy)]
pub(super) struct FailedRole {
    pub role: Role,
    pub failure: Failure,
}

/// A shot and what came of it. Its path would be most of its memory, so [`Launch::path_of`] flies it again.
pub(crate) struct FiredShot {
    pub role: Role,
    /// The aim as it left the barrel, so with any spread.
    pub aim: Aim,
    /// The velocity that its flight starts from. A faked arc's is the straight one, unlike its aim's.
    pub(super) launch_velocity: DVec3,
    /// For how long that flight is followed.
    pub(super) followed: f64,
    pub stop: Option<Stop>,
    pub arrival: Arrival,
    pub approach: Approach,
    /// The distance from the shot to the true target at the flight time.
    pub aim_error: f64,
    /// How far the aim point is ahead of the target, in the direction of the lead or, with no lead, of
    /// the target's real movement.
    pub lead_error: f64,
    pub outcome: Outcome,
}

/// What became of a shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// It came within the target's radius.
    Hit,
    /// The ground or an obstacle stopped it short of its aim point.
    Blocked,
    /// It flew its course without coming close enough.
    Miss,
    /// There was no target.
    Landed,
}

impl Launch {
    /// Aims at a prediction.
    pub(super) fn aimed(setup: &Setup, index: usize, prediction: Motion) -> Result<Self, Error> {
        let mut launch = Self { prediction, ..Self::unfired(setup, index)? };
        if !launch.predicted_position(0.0).length().is_finite() {
            return Err(prediction_has_no_value(setup, index, 0.0));
        }
        launch.fire(setup)?;
        Ok(launch)
    }

    /// With no shot yet, and the truth for its prediction. Until a shot has landed, the weapon's own place
    /// is all that a launch with no target has.
    pub(super) fn unfired(setup: &Setup, index: usize) -> Result<Self, Error> {
        let time = setup.fire.time(index);
        let origin = setup.weapon.after(time).position;
        let target = setup.target.as_ref();
        let truth =
            target.map_or_else(|| Motion::stationary(origin.into()), |target| target.motion().starting(time));
        let distance = truth.path().position(0.0).distance(origin);
        if !distance.is_finite() {
            return Err(target_has_no_value(setup, time));
        }
        Ok(Self {
            index,
            time,
            origin,
            prediction: truth.clone(),
            truth,
            radius: target.and_then(|target| target.radius).unwrap_or(RADIUS_SHARE * distance),
            shots: Vec::new(),
            failures: Vec::new(),
            gave_up: false,
            work: 0,
        })
    }

    /// The solver as this launch used it, with a fresh budget of work.
    pub fn solver(&self, setup: &Setup) -> Solver<'_> {
        Solver::new(setup.weapon.after(self.time), self.prediction.path(), setup.solver.max_time)
    }

    /// The path of one of its shots.
    pub fn path_of(&self, setup: &Setup, shot: &FiredShot) -> Motion {
        setup.weapon.flight.path(self.origin, shot.launch_velocity, shot.aim.flight_time, shot.followed)
    }

    /// Its shot of a role, if it has one.
    pub fn shot(&self, role: Role) -> Option<&FiredShot> {
        self.shots.iter().find(|shot| shot.role == role)
    }

    /// The level distance from the weapon to a shot's aim point.
    pub fn range(&self, shot: &FiredShot) -> f64 {
        shot.aim.axes.level(shot.aim.point - self.origin).length()
    }

    /// Where the target really is, `ahead` seconds after the launch.
    pub fn true_position(&self, ahead: f64) -> DVec3 {
        self.truth.path().position(ahead)
    }

    /// Where the target is believed to be then.
    pub fn predicted_position(&self, ahead: f64) -> DVec3 {
        self.prediction.path().position(ahead)
    }

    /// How far the prediction is from the truth then.
    pub fn prediction_error(&self, ahead: f64) -> f64 {
        self.predicted_position(ahead).distance(self.true_position(ahead))
    }

    fn fire(&mut self, setup: &Setup) -> Result<(), Error> {
        let solver = self.solver(setup);
        let aims = solver.solve(&setup.solver);
        let gave_up = solver.gave_up();
        self.work = solver.work();
        self.gave_up = gave_up;
        self.shots.reserve_exact(aims.iter().filter(|(_, aim)| aim.is_ok()).count());
        for (order, (role, aim)) in aims.into_iter().enumerate() {
            match aim {
                Ok(aim) => {
                    // A role keeps its draw whether or not the other role is fired.
                    let slot = match role {
                        Role::Optimal | Role::Given => 0,
                        Role::Lob => 1,
                        Role::Other => 2 + order,
                    };
                    let barrel = self.with_spread(setup, aim.barrel, slot);
                    let velocity =
                        if barrel == aim.barrel { aim.velocity } else { barrel + setup.weapon.velocity };
                    let shot = self.fly(setup, role, Aim { barrel, velocity, ..aim })?;
                    self.add(setup, shot);
                }
                Err(failure) => self.failures.push(FailedRole { role, failure }),
            }
        }
        self.shots.sort_by(|a, b| a.aim.flight_time.total_cmp(&b.aim.flight_time));
        Ok(())
    }

    pub(super) fn add(&mut self, setup: &Setup, shot: FiredShot) {
        self.gave_up |= !shot.approach.is_certain;
        self.work += shot.approach.work + setup.world.obstacles.len();
        self.shots.push(shot);
    }

    /// A barrel turned at random: in its plane in 2D, and about both cross axes in 3D. Each `slot` has its own draw.
    pub(super) fn with_spread(&self, setup: &Setup, barrel: DVec3, slot: usize) -> DVec3 {
        if setup.mount.spread == 0.0 {
            return barrel;
        }
        let Some(direction) = barrel.try_normalize() else { return barrel };
        let draw = (self.index << DRAW_BITS | slot) as i64;
        let angles = normal(setup.seed, Stream::Spread, draw) * setup.mount.spread.to_radians();
        if setup.world.axes.is_plane() {
            barrel.rotate_z(angles.x)
        } else {
            DQuat::from_scaled_axis(angles.reject_from_normalized(direction)) * barrel
        }
    }

    /// Whether a shot that comes this close hits. `size` is about the length of its flight.
    pub(super) fn is_hit(&self, approach: &Approach, size: f64) -> bool {
        approach.distance <= self.radius.max(NEGLIGIBLE_MISS * size)
    }

    fn fly(&self, setup: &Setup, role: Role, mut aim: Aim) -> Result<FiredShot, Error> {
        let flight_time = aim.flight_time;
        let launch_velocity = aim.velocity;
        // A faked flight ends at its aim point.
        let followed = if setup.weapon.flight.is_faked() { flight_time } else { OVERRUN * flight_time };
        let flight = setup.weapon.flight.path(self.origin, launch_velocity, flight_time, followed);
        let path = flight.path();
        if setup.weapon.flight.is_faked() {
            aim.velocity = path.state(0.0).velocity;
            aim.barrel = aim.velocity;
        }
        let aim_error = path.position(flight_time).distance(self.true_position(flight_time));
        if !aim_error.is_finite() {
            return Err(target_has_no_value(setup, self.time + flight_time));
        }

        // A steep lob's size is in its middle, and not in where it ends.
        let middle = path.position(flight_time / 2.0);
        let size = self.origin.distance(aim.point).max(self.origin.distance(middle));
        let stop = first_stop(path, &setup.world, flight_time, followed, size);
        let end = stop.map_or(followed, |stop| stop.time);
        let approach = closest(path, self.truth.path(), flight_time.min(end), end, size);
        let outcome = if self.is_hit(&approach, size) {
            Outcome::Hit
        } else if end < flight_time {
            Outcome::Blocked
        } else {
            Outcome::Miss
        };
        let lead_error = self.lead_error(&aim);
        let arrival = Arrival::of(path, setup.world.axes, flight_time);
        Ok(FiredShot {
            role,
            aim,
            launch_velocity,
            followed,
            stop,
            arrival,
            approach,
            aim_error,
            lead_error,
            outcome,
        })
    }

    pub(super) fn lead_error(&self, aim: &Aim) -> f64 {
        let target = self.true_position(aim.flight_time);
        let lead = aim.point - self.predicted_position(0.0);
        let movement = target - self.true_position(0.0);
        let ahead = lead.try_normalize().unwrap_or_else(|| movement.normalize_or_zero());
        (aim.point - target).dot(ahead)
    }
}

impl FiredShot {
    pub fn ends_in_the_ground(&self) -> bool {
        self.stop.is_some_and(|stop| stop.by == Obstruction::Ground)
    }

    /// Whether it had no target, and had not landed when it was no longer followed.
    pub fn is_still_flying(&self) -> bool {
        self.outcome == Outcome::Landed && self.stop.is_none()
    }

    /// When there is no more to see: it hits, is stopped, or has reached both its aim point and its closest
    /// approach.
    pub fn end(&self) -> f64 {
        if self.outcome == Outcome::Hit {
            return self.approach.time;
        }
        // A given shot has no aim point of its own to end at.
        let end = if self.role == Role::Given {
            self.followed
        } else {
            self.aim.flight_time.max(self.approach.time)
        };
        self.stop.map_or(end, |stop| end.min(stop.time))
    }
}
