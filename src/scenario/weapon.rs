//! `[weapon]`: what is fixed about a shot, and the limits on it.

use glam::DVec3;

use super::checker::{Checker, Decision, Winner};
use super::findings::{Checked, Reported};
use super::flight::{self, Air};
use super::mount::Mount;
use super::quantity::Quantity;
use super::values::{amount, choice, each, non_negative, number, positive, within};
use crate::flight::{FakedArc, Flight};
use crate::geometry::Interval;
use crate::motion::Axes;
use crate::solver::{Fixed, Limits, Weapon};
use crate::spec::{Key, List, Number, Origin, WeaponKind, WeaponSpec, WorldSpec};
use crate::text::trimmed;

/// All that the table decides about one launch.
#[derive(Clone, Copy)]
pub(super) struct CheckedWeapon {
    /// As it is at t = 0.
    pub weapon: Weapon,
    /// The last layer that chose the kind, or one of several rival keys.
    pub decided_by: Option<Origin>,
}

/// What the weapon's keys are read against.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub world: Checked<&'a WorldSpec>,
    pub axes: Checked<Axes>,
    pub mount: Checked<&'a Mount>,
}

/// The table, which every scenario must have.
pub(super) fn table<'a>(checker: &mut Checker<'_>, table: &'a Key<WeaponSpec>) -> Checked<&'a WeaponSpec> {
    if !checker.sites.is_written(table.site) {
        return checker.missing(&[table.site], "add:\n[weapon]\nspeed = 600\ngravity = 400");
    }
    checker.table(table)
}

pub(super) fn check(
    checker: &mut Checker<'_>,
    spec: &WeaponSpec,
    around: Surroundings<'_>,
) -> Checked<CheckedWeapon> {
    match checker.optional(&spec.kind, choice)? {
        Some(WeaponKind::Ballistic) | None => ballistic(checker, spec, around),
        Some(WeaponKind::Parabola) => parabola(checker, spec, around),
    }
}

fn ballistic(
    checker: &mut Checker<'_>,
    spec: &WeaponSpec,
    around: Surroundings<'_>,
) -> Checked<CheckedWeapon> {
    let gravity = checker.required(&spec.gravity, "9.81", amount(Quantity::Gravity));
    let fixed_keys = [spec.speed.first.site, spec.pitch.site, spec.flight_time.site, spec.apex.site];
    let fixed_key = checker.one_of(&fixed_keys);
    let fixed = match fixed_key {
        Some(key) => fixed(checker, spec, key, gravity, around),
        None => checker.missing(&fixed_keys, "add `speed = 600`"),
    };
    let pitch = checker.optional(&spec.pitch_range, angles);
    let arrival = checker.optional(&spec.arrival_range, angles);
    let air = Air::of(checker, spec.flight());
    let flight = flight::check(checker, spec.flight(), air, gravity, around.axes);

    let decided_by = last_layer(checker, spec, fixed_key).max(air.decided_by);
    let decision = Decision { origin: decided_by, because: &"on a weapon of kind \"ballistic\"" };
    for key in [spec.curvature.site, spec.height.site] {
        checker.idle(key, &decision, "`kind = \"parabola\"`");
    }
    let wind = air.wind(checker, spec.flight(), &around.world?.wind, decided_by);
    if let Fixed::Pitch(angle) = fixed? {
        within_range(checker, &spec.pitch, angle.to_degrees(), pitch?)?;
    }

    let start = around.mount?.state(0.0);
    let weapon = Weapon {
        position: start.position,
        velocity: start.velocity,
        fixed: fixed?,
        limits: Limits { pitch: pitch?, arrival: arrival? },
        flight: Flight { wind: wind?, ..flight? },
        axes: around.axes?,
    };
    if weapon.is_inert() {
        let hint = "write a positive number, or give the shot a `thrust`";
        return checker.refuse(spec.speed.first.site, "must be above 0", hint);
    }
    Ok(CheckedWeapon { weapon, decided_by })
}

/// The condition that the winning `key` puts on each shot.
fn fixed(
    checker: &mut Checker<'_>,
    spec: &WeaponSpec,
    key: Winner,
    gravity: Checked<f64>,
    around: Surroundings<'_>,
) -> Checked<Fixed> {
    let fixed = if key.site == spec.pitch.site {
        Fixed::Pitch(pitch(checker, &spec.pitch)?)
    } else if key.site == spec.flight_time.site {
        Fixed::FlightTime(positive(checker, &spec.flight_time)?)
    } else if key.site == spec.apex.site {
        Fixed::Apex(apex(checker, &spec.apex, around)?)
    } else if spec.speed.second.value.is_some() {
        Fixed::LeastSpeed
    } else if checker.sites.is_written(spec.thrust.site) {
        Fixed::Speed(non_negative(checker, &spec.speed.first)?)
    } else {
        Fixed::Speed(positive(checker, &spec.speed.first)?)
    };
    match fixed.need_of_gravity() {
        Some(why) if gravity? == 0.0 => {
            let is = if fixed == Fixed::LeastSpeed { "cannot be \"least\"" } else { "cannot be fixed" };
            let hint = "write a number for `speed`, or a `flight_time`, in its place";
            checker.refuse(key.site, &format!("{is} without gravity: {why}"), hint)
        }
        _ => Ok(fixed),
    }
}

fn parabola(
    checker: &mut Checker<'_>,
    spec: &WeaponSpec,
    around: Surroundings<'_>,
) -> Checked<CheckedWeapon> {
    /// The default height as a share of the distance, which is that of a real shot at 45°.
    const HEIGHT_SHARE: f64 = 0.25;
    let speed = if spec.speed.second.value.is_some() {
        let is = "cannot be \"least\" for a \"parabola\", which hits at any speed";
        checker.refuse(spec.speed.first.site, is, "write a number")
    } else {
        checker.required(&spec.speed.first, "50", positive)
    };

    let arc_key = checker.one_of(&[spec.curvature.site, spec.height.site, spec.apex.site]);
    let up = around.axes.map(Axes::up);
    let upward = |amount: Checked<f64>| Ok::<_, Reported>(up? * amount?);
    let arc = match arc_key {
        Some(key) if key.site == spec.curvature.site => {
            upward(non_negative(checker, &spec.curvature)).map(FakedArc::Curvature)
        }
        Some(key) if key.site == spec.apex.site => {
            apex(checker, &spec.apex, around).and_then(|height| Ok(FakedArc::Apex { up: up?, height }))
        }
        Some(_) => upward(non_negative(checker, &spec.height)).map(FakedArc::Height),
        None => upward(Ok(HEIGHT_SHARE)).map(FakedArc::Share),
    };

    let decided_by = last_layer(checker, spec, arc_key);
    let because = &"on a weapon of kind \"parabola\", whose flight is faked";
    let decision = Decision { origin: decided_by, because };
    let of_the_weapon = [spec.velocity.site, spec.motion.site, spec.barrel.site];
    let of_the_aim = [spec.pitch.site, spec.flight_time.site, spec.pitch_range.site, spec.arrival_range.site];
    let forces = [
        spec.gravity.site,
        spec.drag.site,
        spec.tick.site,
        spec.thrust.site,
        spec.max_speed.site,
        spec.lift.site,
    ];
    for key in forces.into_iter().chain(of_the_weapon).chain(of_the_aim) {
        checker.idle(key, &decision, "`kind = \"ballistic\"`");
    }
    let decision = Decision { origin: decided_by, because: &"on shots that feel no air" };
    checker.idle(around.world?.wind.site, &decision, "`drag`, `tick` or `lift` in [weapon]");

    let weapon = Weapon {
        position: around.mount?.state(0.0).position,
        velocity: DVec3::ZERO,
        fixed: Fixed::Speed(speed?),
        limits: Limits::default(),
        flight: Flight { faked: Some(arc?), ..Flight::in_vacuum(up?, 0.0) },
        axes: around.axes?,
    };
    Ok(CheckedWeapon { weapon, decided_by })
}

/// The last layer that wrote the kind, or the key that won over its rivals.
fn last_layer(checker: &Checker<'_>, spec: &WeaponSpec, winner: Option<Winner>) -> Option<Origin> {
    checker.sites.origin(spec.kind.site).max(winner.map(|winner| winner.origin))
}

/// In radians.
fn pitch(checker: &mut Checker<'_>, key: &Key<Number>) -> Checked<f64> {
    let pitch = number(checker, key)?;
    if pitch.abs() >= 90.0 {
        return checker.refuse(key.site, "must be between -90 and 90", "it is in degrees above level");
    }
    Ok(pitch.to_radians())
}

/// As a height. A weapon that moves may yet get under it.
fn apex(checker: &mut Checker<'_>, key: &Key<Number>, around: Surroundings<'_>) -> Checked<f64> {
    let coordinate = number(checker, key)?;
    let axes = around.axes?;
    let height = axes.coordinate(coordinate);
    let mount = around.mount?;
    if !mount.moves() && height < axes.height(mount.state(0.0).position) {
        let hint = "it is a coordinate on the up axis, and not a distance above the weapon";
        return checker.refuse(key.site, "is below the weapon", hint);
    }
    Ok(height)
}

/// A range of angles above level, in degrees.
fn angles(checker: &mut Checker<'_>, key: &Key<List<Number>>) -> Checked<Interval> {
    if key.items().len() != 2 {
        return checker.refuse(
            key.site,
            "must be two angles",
            "write it like [-5, 60], in degrees above level",
        );
    }
    let ends = each(within(-90.0..=90.0))(checker, key)?;
    if ends[0] > ends[1] {
        let hint = format!("write [{}, {}]", trimmed(ends[1]), trimmed(ends[0]));
        return checker.refuse(key.site, "must have its lower angle first", hint);
    }
    Ok(Interval { low: ends[0], high: ends[1] })
}

/// Refuses a pitch that is written, if the barrel cannot take it.
pub(super) fn within_range(
    checker: &mut Checker<'_>,
    key: &Key<Number>,
    degrees: f64,
    range: Option<Interval>,
) -> Checked<()> {
    match range.filter(|&range| !Limits::allows(range, degrees)) {
        Some(Interval { low, high }) => {
            let hint = format!("write an angle from {} to {}", trimmed(low), trimmed(high));
            checker.refuse(key.site, "is outside `weapon.pitch_range`", hint)
        }
        None => Ok(()),
    }
}
