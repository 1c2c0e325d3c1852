//! What carries the weapon, and what becomes of an aim before the shot leaves. The solver knows nothing of it.

use glam::DVec3;

use super::checker::{Checker, Decision};
use super::files::Files;
use super::findings::Checked;
use super::fire::Fire;
use super::target;
use super::values::{number, positive, vector, within};
use crate::diagnostic::Place;
use crate::motion::{Axes, Motion, State};
use crate::spec::{FacingSpec, Key, Number, WeaponKind, WeaponSpec};

#[derive(Clone)]
pub(crate) struct Mount {
    pub motion: Motion,
    /// Where that is written, if it is a formula that could turn out to have no value.
    pub place: Option<Place>,
    pub turret: Option<Turret>,
    /// The standard deviation of the barrel's direction, in degrees.
    pub spread: f64,
}

/// A barrel that takes time to turn.
#[derive(Clone, Copy)]
pub(crate) struct Turret {
    /// In degrees a second.
    pub rate: f64,
    /// The unit vector along it at t = 0. With none, it starts on its first aim.
    pub facing: Option<DVec3>,
}

impl Mount {
    pub fn state(&self, t: f64) -> State {
        self.motion.path().state(t)
    }

    /// Its velocity, if that never changes.
    pub fn steady_velocity(&self) -> Option<DVec3> {
        let parabola = self.motion.path().as_parabola()?;
        (parabola.acceleration == DVec3::ZERO).then_some(parabola.velocity)
    }

    pub fn moves(&self) -> bool {
        self.steady_velocity() != Some(DVec3::ZERO)
    }
}

pub(super) fn check(
    checker: &mut Checker<'_>,
    spec: &WeaponSpec,
    axes: Checked<Axes>,
    fire: Checked<&Fire>,
    files: &mut Files,
) -> Checked<Mount> {
    let mut place = None;
    let motion = if follows_motion(checker, spec) {
        checker.table(&spec.motion).and_then(|motion| {
            let decision = Decision { origin: None, because: &"on a weapon" };
            checker.idle(motion.radius.site, &decision, "to be in [target]");
            let course = target::course(checker, motion, axes, fire, files)?;
            place = Some(course.place.clone());
            Ok(course.motion().clone())
        })
    } else {
        steady(checker, spec)
    };
    let spread = checker.optional(&spec.spread, within(0.0..=90.0));
    let turret = turret(checker, spec, axes);
    Ok(Mount { motion: motion?, place, turret: turret?, spread: spread?.unwrap_or(0.0) })
}

/// Whether `motion` counts, in place of `position` and `velocity`.
pub(super) fn follows_motion(checker: &mut Checker<'_>, spec: &WeaponSpec) -> bool {
    let rivals = [spec.position.site, spec.velocity.site];
    can_move(spec)
        && checker.one_or_others(spec.motion.site, &rivals).is_some_and(|key| key.site == spec.motion.site)
}

/// The weapon's own check says why a faked flight cannot have a velocity.
fn can_move(spec: &WeaponSpec) -> bool {
    spec.kind.value != Some(WeaponKind::Parabola)
}

fn steady(checker: &mut Checker<'_>, spec: &WeaponSpec) -> Checked<Motion> {
    let position = checker.optional(&spec.position, vector);
    let velocity = if can_move(spec) { checker.optional(&spec.velocity, vector) } else { Ok(None) };
    let start = State::at_rest(position?.unwrap_or_default());
    Ok(Motion::new(State { velocity: velocity?.unwrap_or_default(), ..start }))
}

fn turret(checker: &mut Checker<'_>, spec: &WeaponSpec, axes: Checked<Axes>) -> Checked<Option<Turret>> {
    let rate = checker.optional(&spec.turn_rate, positive);
    let is_slow = checker.sites.is_written(spec.turn_rate.site);
    let decision = Decision { origin: None, because: &"on a barrel that turns at once" };
    let read = |checker: &mut Checker<'_>, table: &Key<FacingSpec>| facing(checker, table, axes);
    let facing = checker.optional_if(is_slow, &spec.facing, read, &decision, "a `turn_rate`")?;
    Ok(rate?.map(|rate| Turret { rate, facing }))
}

fn facing(checker: &mut Checker<'_>, table: &Key<FacingSpec>, axes: Checked<Axes>) -> Checked<DVec3> {
    let spec = checker.table(table)?;
    let pitch = checker.optional(&spec.pitch, within(-90.0..=90.0));
    let yaw = yaw(checker, &spec.yaw, axes);
    Ok(axes?.direction(pitch?.unwrap_or(0.0), yaw?))
}

/// A barrel's yaw in degrees, which is 0 if it is not written.
pub(super) fn yaw(checker: &mut Checker<'_>, key: &Key<Number>, axes: Checked<Axes>) -> Checked<f64> {
    let yaw = checker.optional(key, number)?.unwrap_or(0.0);
    // A yaw that is typed has no rounding to allow for, as a computed one has.
    if axes?.is_plane() && yaw % 180.0 != 0.0 {
        let hint = "write 0 or 180, or give vectors three components";
        return checker.refuse(key.site, "leaves the plane of a scenario in two dimensions", hint);
    }
    Ok(yaw)
}
