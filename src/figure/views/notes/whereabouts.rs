//! Where and when the things that notes name are, in one launch.

use glam::DVec3;

use crate::figure::marks::{PathPart, Sampler};
use crate::figure::sweep::{Pose, ShotPose};
use crate::motion::{Axes, Motion, State};
use crate::scenario::note::{Body, Event};

/// The highest point of a target's way is sought among this many even steps, and then as finely again around the best.
const APEX_STEPS: u32 = 256;

/// A body at one moment.
#[derive(Clone, Copy)]
pub(super) struct Whereabouts {
    pub position: DVec3,
    pub velocity: DVec3,
    /// The way that it points: along its velocity or, for the weapon, its barrel.
    pub direction: DVec3,
    /// The seconds since the launch.
    pub time: f64,
}

/// Why a body is not there.
pub(super) type Absence = String;

/// The body at an event.
pub(super) fn at_event(pose: &Pose, axes: Axes, body: Body, event: Event) -> Result<Whereabouts, Absence> {
    let way = way(pose, body)?;
    let own = if let Body::Shot(_) = body { Some(shot(pose, body)?) } else { None };
    let time = match event {
        Event::Start => 0.0,
        Event::Apex => own.map_or_else(|| highest(&way, axes), |shot| shot.apex_time),
        Event::Aim => shot(pose, body)?.result.flight_time,
        Event::End => way.duration,
    };
    let found = at_time(pose, body, &way, time);
    Ok(Whereabouts {
        position: own.filter(|_| event == Event::Aim).map_or(found.position, |shot| shot.aim_point),
        ..found
    })
}

/// The body on its `way`, at a time since the launch.
pub(super) fn at_time(pose: &Pose, body: Body, way: &PathPart, time: f64) -> Whereabouts {
    let State { position, velocity, .. } = way.motion.path().state(time);
    let barrel = pose.shots.first().filter(|_| body == Body::Weapon).map(|shot| shot.barrel);
    Whereabouts { position, velocity, direction: barrel.unwrap_or(velocity), time }
}

/// A body's path from the launch until its own end or, if it is no shot, that of the last shot.
pub(super) fn way(pose: &Pose, body: Body) -> Result<PathPart, Absence> {
    let duration = pose.shots.iter().map(|shot| shot.path.duration).fold(0.0, f64::max);
    match body {
        Body::Shot(_) => Ok(shot(pose, body)?.path.clone()),
        Body::Target => pose
            .target
            .clone()
            .map(|path| PathPart { duration, ..path })
            .ok_or_else(|| "there is no target".into()),
        Body::Weapon => {
            let motion = Motion::linear(pose.origin.into(), pose.weapon_velocity.into());
            Ok(PathPart { motion, duration, sampler: Sampler::among(1) })
        }
    }
}

/// The shot that a body is, or else the first to arrive.
fn shot(pose: &Pose, body: Body) -> Result<&ShotPose, Absence> {
    match body {
        Body::Shot(Some(role)) => {
            pose.shot(role).ok_or_else(|| format!("there is no \"{}\" shot", role.name()))
        }
        _ => pose.shots.first().ok_or_else(|| "there is no shot".into()),
    }
}

/// The earliest time at which a path is highest.
fn highest(way: &PathPart, axes: Axes) -> f64 {
    let best_within = |from: f64, to: f64| {
        let shares =
            (0..=APEX_STEPS).rev().map(|step| from + (to - from) * f64::from(step) / f64::from(APEX_STEPS));
        shares.max_by(|a, b| axes.height(way.at(*a)).total_cmp(&axes.height(way.at(*b)))).unwrap_or(from)
    };
    let rough = best_within(0.0, 1.0);
    let step = f64::from(APEX_STEPS).recip();
    way.duration * best_within((rough - step).max(0.0), (rough + step).min(1.0))
}
