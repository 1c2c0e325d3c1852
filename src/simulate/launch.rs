//! One launch: its shots flown and judged.

use glam::{DQuat, DVec3};
use serde::Serialize;

use super::approach::{Approach, closest};
use super::collide::{Stop, first_stop, size_of_flight};
use super::errors::{flight_is_too_long, target_has_no_value, weapon_has_no_value};
use super::solid::Obstruction;
use crate::diagnostic::Error;
use crate::flight::{Arrival, Departure};
use crate::motion::Motion;
use crate::random::{Stream, normal};
use crate::scenario::Setup;
use crate::solver::{Aim, Choice, Failure, Role, Solver};

/// A miss is measured until this many flight times have passed.
const OVERRUN: f64 = 1.5;
/// The default hit radius, as a share of the distance at launch.
const RADIUS_SHARE: f64 = 0.01;
/// A miss below this share of the flight's size is the solver's own error, so it hits a target of any radius.
const NEGLIGIBLE_MISS: f64 = 1e-7;
/// Each launch has 2¹² draws of spread to itself, which is more than it can have shots.
const DRAW_BITS: usize = 12;

/// One launch. Every time but `time` is counted from it.
#[derive(Clone)]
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
    /// Whether it came to launches that it could not find, so that intercepts may be missing.
    pub(super) is_in_doubt: bool,
    /// The work that it took, in evaluations of a parabola.
    pub(super) work: usize,
}

#[derive(Clone, Copy)]
pub(super) struct FailedRole {
    pub role: Role,
    pub failure: Failure,
}

/// A shot and what came of it. Its path would be most of its memory, so [`Launch::path_of`] flies it again.
#[derive(Clone)]
pub(crate) struct FiredShot {
    pub role: Role,
    /// The aim as it left the barrel, so with any lag of a turret and any spread.
    pub aim: Aim,
    /// What its flight starts from. A faked arc's is the straight one, unlike its aim's.
    pub(super) departure: Departure,
    /// What was meant.
    pub intended: Departure,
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
    /// With no shot yet, and the truth for its prediction. Until a shot has landed, the weapon's own place
    /// is all that a launch with no target has.
    pub(super) fn unfired(setup: &Setup, index: usize) -> Result<Self, Error> {
        let time = setup.fire.time(index);
        let weapon = setup.mount.state(time);
        let origin = weapon.position;
        if !(origin.length() + weapon.velocity.length()).is_finite() {
            return Err(weapon_has_no_value(setup, time));
        }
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
            is_in_doubt: false,
            work: 0,
        })
    }

    /// The solver as this launch used it, with a fresh budget of work.
    pub fn solver(&self, setup: &Setup) -> Solver<'_> {
        Solver::new(setup.assumed_weapon_at(self.time), self.prediction.path(), setup.solver.max_time)
    }

    /// The path of one of its shots.
    pub fn path_of(&self, setup: &Setup, shot: &FiredShot) -> Motion {
        setup.weapon_at(self.time).path(shot.departure, shot.aim.flight_time, shot.followed)
    }

    /// The path that it was aimed for, until its flight time, if the aim rests on an assumption.
    pub fn assumed_path_of(&self, setup: &Setup, shot: &FiredShot) -> Option<Motion> {
        let time = shot.aim.flight_time;
        setup.assumption.is_some().then(|| setup.assumed_weapon_at(self.time).path(shot.intended, time, time))
    }

    /// The shot that counts for one of the [`counted_roles`](crate::solver::Settings::counted_roles).
    pub fn counted_shot(&self, setup: &Setup, role: Role) -> Option<&FiredShot> {
        if setup.solver.choice == Choice::Clear && role == Role::Optimal {
            self.shots.first()
        } else {
            self.shot(role)
        }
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

    pub(super) fn add(&mut self, setup: &Setup, shot: FiredShot) {
        self.gave_up |= !shot.approach.is_certain;
        let corners = setup.world.ground.as_ref().map_or(0, |ground| ground.corners().len());
        self.work += shot.approach.work + setup.world.obstacles.len() + corners;
        self.shots.push(shot);
    }

    /// A barrel turned at random: in its plane in 2D, and about both cross axes in 3D. Each `slot` has its own draw.
    pub(super) fn with_spread(&self, setup: &Setup, barrel: DVec3, slot: usize) -> DVec3 {
        if setup.mount.spread == 0.0 {
            return barrel;
        }
        let draw = (self.index << DRAW_BITS | slot) as i64;
        let angles = normal(setup.seed, Stream::Spread, draw) * setup.mount.spread.to_radians();
        if setup.world.axes.is_plane() {
            barrel.rotate_z(angles.x)
        } else {
            DQuat::from_scaled_axis(angles.reject_from_normalized(barrel)) * barrel
        }
    }

    /// Whether a shot that comes this close hits. `size` is about the length of its flight.
    pub(super) fn is_hit(&self, approach: &Approach, size: f64) -> bool {
        approach.distance <= self.radius.max(NEGLIGIBLE_MISS * size)
    }

    /// The shot for an aim, from a barrel that points along `direction`.
    pub(super) fn fly(
        &self,
        setup: &Setup,
        role: Role,
        mut aim: Aim,
        direction: DVec3,
    ) -> Result<FiredShot, Error> {
        let weapon = setup.weapon_at(self.time);
        let flight_time = aim.flight_time;
        let intended = aim.departure;
        let own_speed = if setup.assumption.is_some() { weapon.speed() } else { None };
        let departure = Departure { direction, speed: own_speed.unwrap_or(intended.speed) };
        // A faked flight ends at its aim point.
        let followed = if weapon.flight.is_faked() { flight_time } else { OVERRUN * flight_time };
        let flight = weapon.path(departure, flight_time, followed);
        let path = flight.path();
        if path.position(0.0).is_nan() {
            return Err(flight_is_too_long(setup, followed));
        }
        aim.departure = departure;
        aim.velocity = departure.velocity() + weapon.velocity;
        if weapon.flight.is_faked() {
            aim.velocity = path.state(0.0).velocity;
            let (direction, speed) = aim.velocity.normalize_and_length();
            aim.departure = Departure { direction, speed };
        }
        let aim_error = path.position(flight_time).distance(self.true_position(flight_time));
        if !aim_error.is_finite() {
            return Err(target_has_no_value(setup, self.time + flight_time));
        }

        let size = size_of_flight(path, self.origin, &aim);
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
        let arrival = weapon.flight.arrival(&flight, flight_time);
        Ok(FiredShot {
            role,
            aim,
            departure,
            intended,
            followed,
            stop,
            arrival,
            approach,
            aim_error,
            lead_error,
            outcome,
        })
    }

    fn lead_error(&self, aim: &Aim) -> f64 {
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
