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
    pub direction: Option<DVec3>,
    /// How close it comes to the target, if it is a shot at one.
    pub miss: Option<f64>,
    /// The seconds since the launch.
    pub time: f64,
    /// The height that its own is counted from, if that is not the ground's at the weapon.
    pub base: Option<f64>,
}

impl Whereabouts {
    /// A place or a time that is no body's.
    pub fn fixed(position: DVec3, time: f64) -> Self {
        Self { position, velocity: DVec3::ZERO, direction: None, miss: None, time, base: None }
    }
}

pub(super) const NO_SHOT: &str = "there is no shot";
pub(super) const NO_TARGET: &str = "there is no target";

/// Why a body is not there.
pub(super) type Absence = String;

/// The body at an event.
pub(super) fn at_event(pose: &Pose, axes: Axes, body: Body, event: Event) -> Result<Whereabouts, Absence> {
    let way = way(pose, body)?;
    let own = if let Body::Shot(_) = body { Some(shot(pose, body)?) } else { None };
    let time = match event {
        Event::Start => 0.0,
        _ if pose.span.is_none() => return Err(NO_SHOT.into()),
        Event::Apex => own.map_or_else(|| highest(&way, axes), |shot| shot.apex_time),
        Event::Aim => shot(pose, body)?.result.flight_time,
        Event::End => way.duration,
    };
    let found = at_time(pose, body, &way, time);
    Ok(match own {
        Some(shot) if event == Event::Aim => Whereabouts { position: shot.aim_point, ..found },
        _ => found,
    })
}

/// The middle of the top of the obstacle with this index. It is as high as it stands above the ground there.
pub(super) fn of_obstacle(pose: &Pose, axes: Axes, index: usize) -> Result<Whereabouts, Absence> {
    let block = *pose.obstacles.get(index).ok_or_else(|| format!("there is no obstacle {}", index + 1))?;
    let top = axes.at_height(block.min.midpoint(block.max), axes.heights(block).high);
    Ok(Whereabouts {
        base: pose.ground.as_ref().map(|ground| ground.height_at(top.x)),
        ..Whereabouts::fixed(top, 0.0)
    })
}

/// The body on its `way`, at a time since the launch.
pub(super) fn at_time(pose: &Pose, body: Body, way: &PathPart, time: f64) -> Whereabouts {
    let State { position, velocity, .. } = way.motion.path().state(time);
    let own = shot(pose, body).ok();
    let direction = if body == Body::Weapon { own.map(|shot| shot.barrel.direction) } else { Some(velocity) };
    let miss = if pose.target.is_some() { own.map(|shot| shot.result.miss) } else { None };
    Whereabouts { position, velocity, direction, miss, time, base: None }
}

/// A body's path from the launch until its own end or, if it is no shot, that of the last shot.
pub(super) fn way(pose: &Pose, body: Body) -> Result<PathPart, Absence> {
    let duration = pose.span.unwrap_or(0.0);
    match body {
        Body::Shot(_) => Ok(shot(pose, body)?.path.clone()),
        Body::Target => {
            pose.target.clone().map(|path| PathPart { duration, ..path }).ok_or_else(|| NO_TARGET.into())
        }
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
            pose.shot(role).ok_or_else(|| format!("no \"{}\" shot is fired", role.name()))
        }
        _ => pose.shots.first().ok_or_else(|| NO_SHOT.into()),
    }
}

/// The point that is in line with `to`, and differs from `from` only on the axis with this index.
pub(super) fn along_axis(mut from: DVec3, to: DVec3, axis: usize) -> DVec3 {
    from[axis] = to[axis];
    from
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
