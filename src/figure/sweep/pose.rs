//! One launch at one swept value, as an animation draws it.

use std::sync::Arc;

use glam::DVec3;

use crate::figure::marks::{PathPart, Pointing, Sampler};
use crate::formula::Param;
use crate::geometry::Block;
use crate::ground::Ground;
use crate::motion::Motion;
use crate::predict::Belief;
use crate::report::Shot;
use crate::scenario::Setup;
use crate::simulate::{Effort, FiredShot, Launch, Outcome};
use crate::solver::Role;

/// With `shots = "all"` there may be a thousand intercepts between the first and the last.
const MOST_OTHERS: usize = 3;
/// Two poses' paths are compared at this many even steps.
const PATH_STEPS: u32 = 6;
/// Every frame has its own paths, so each gets a small share of the work of sampling.
const PATHS: usize = 1000;

pub(crate) struct Pose {
    /// When the launch is, on the scenario's clock, and where.
    pub time: f64,
    pub origin: DVec3,
    pub weapon_velocity: DVec3,
    pub params: Arc<[Param]>,
    pub shots: Vec<ShotPose>,
    /// The seconds from the launch until the last shot is over, if there is any.
    pub span: Option<f64>,
    /// The target's path from the launch until the last shot has come closest.
    pub target: Option<PathPart>,
    /// The path that is aimed at, unless that is the truth.
    pub prediction: Option<PathPart>,
    pub radius: f64,
    pub ground: Option<Ground>,
    pub obstacles: Vec<Block>,
}

pub(crate) struct ShotPose {
    pub path: PathPart,
    /// The path that it was aimed for, if that is another.
    pub assumed: Option<PathPart>,
    pub barrel: Pointing,
    pub aim_point: DVec3,
    pub closest: Closest,
    /// The seconds from the launch until it is highest.
    pub apex_time: f64,
    pub result: Shot,
}

impl ShotPose {
    pub fn is_blocked(&self) -> bool {
        self.result.outcome == Outcome::Blocked
    }
}

/// Where a shot and the target are at their closest.
#[derive(Clone, Copy)]
pub(crate) struct Closest {
    /// The seconds since the launch.
    pub time: f64,
    pub shot: DVec3,
    pub target: DVec3,
}

impl Pose {
    pub fn new(setup: &Setup, launch: &Launch, effort: &Effort) -> Self {
        let part =
            |motion: Motion, duration: f64| PathPart { motion, duration, sampler: Sampler::among(PATHS) };
        let pose = |shot: &FiredShot| {
            let path = launch.path_of(setup, shot);
            let time = shot.approach.time;
            ShotPose {
                closest: Closest {
                    time,
                    shot: path.path().position(time),
                    target: launch.true_position(time),
                },
                apex_time: shot.arrival.apex_time.min(shot.end()),
                path: part(path, shot.end()),
                assumed: launch
                    .assumed_path_of(setup, shot)
                    .map(|assumed| part(assumed, shot.aim.flight_time)),
                barrel: Pointing::of(&shot.aim, &setup.weapon),
                aim_point: shot.aim.point,
                result: Shot::new(setup, launch, shot, effort),
            }
        };
        let mut shots: Vec<&FiredShot> =
            launch.shots.iter().filter(|shot| shot.role != Role::Other).collect();
        shots.extend(launch.shots.iter().filter(|shot| shot.role == Role::Other).take(MOST_OTHERS));
        let last = |time: fn(&FiredShot) -> f64| shots.iter().map(|shot| time(shot)).fold(0.0, f64::max);
        let is_predicted = !matches!(setup.predictor.belief, Belief::Perfect) && !shots.is_empty();
        Self {
            time: launch.time,
            origin: launch.origin,
            weapon_velocity: setup.mount.state(launch.time).velocity,
            params: Arc::clone(&setup.params),
            span: launch.shots.iter().map(FiredShot::end).reduce(f64::max),
            shots: shots.iter().map(|shot| pose(shot)).collect(),
            target: setup
                .target
                .is_some()
                .then(|| part(launch.truth.clone(), last(|shot| shot.approach.time))),
            prediction: is_predicted
                .then(|| part(launch.prediction.clone(), last(|shot| shot.aim.flight_time))),
            radius: launch.radius,
            ground: setup.world.ground.clone(),
            obstacles: setup.world.obstacles.clone(),
        }
    }

    /// Its shots of a role. Only other intercepts can be several.
    pub fn shots_of(&self, role: Role) -> impl Iterator<Item = &ShotPose> {
        self.shots.iter().filter(move |shot| shot.result.role == role)
    }

    pub fn shot(&self, role: Role) -> Option<&ShotPose> {
        self.shots_of(role).next()
    }

    /// Whether another has the same shots with the same outcomes, so that one can change smoothly into the other.
    pub(super) fn is_akin(&self, other: &Self) -> bool {
        let kind = |shot: &ShotPose| (shot.result.role, shot.result.outcome);
        self.shots.iter().map(kind).eq(other.shots.iter().map(kind))
    }

    /// The points that decide how it is drawn. Poses that are akin have them in the same order.
    pub(super) fn points(&self) -> Vec<DVec3> {
        /// Enough for two shots and their target, so that the list seldom grows.
        const USUAL_POINTS: usize = 32;
        let mut points = Vec::with_capacity(USUAL_POINTS);
        points.push(self.origin);
        let shots = self.shots.iter().flat_map(|shot| [&shot.path].into_iter().chain(&shot.assumed));
        for path in shots.chain(&self.target).chain(&self.prediction) {
            points.extend((0..=PATH_STEPS).map(|step| path.at(f64::from(step) / f64::from(PATH_STEPS))));
        }
        points.extend(self.shots.iter().flat_map(|shot| [shot.closest.shot, shot.closest.target]));
        points
    }

    /// More such points, which the frame need not hold.
    pub(super) fn scenery(&self) -> Vec<DVec3> {
        let mut points = vec![DVec3::splat(self.radius)];
        for corner in self.ground.iter().flat_map(Ground::corners) {
            points.extend([corner.x, corner.height].map(DVec3::splat));
        }
        for block in &self.obstacles {
            points.extend([block.min, block.max]);
        }
        points
    }
}
