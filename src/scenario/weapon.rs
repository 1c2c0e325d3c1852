//! `[weapon]`: what is fixed about a shot, and how it flies.

use glam::DVec3;

use super::checker::{Checker, Decision, Winner};
use super::findings::{Checked, Reported};
use super::quantity::Quantity;
use super::values::{amount, choice, each, non_negative, number, positive, vector, within};
use crate::flight::{Flight, Lift, Tick, TickPhase};
use crate::motion::Axes;
use crate::solver::{Fixed, Weapon};
use crate::spec::{DragSpec, Key, List, Origin, TickSpec, TickStage, WeaponKind, WeaponSpec, WorldSpec};

/// A ballistic weapon in its user's terms. Both `[weapon]` and the public `Weapon` fill one in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ballistic {
    pub position: DVec3,
    pub velocity: DVec3,
    pub fixed: Fixed,
    /// A magnitude.
    pub gravity: f64,
    pub air: Air,
    pub wind: DVec3,
    pub axes: Axes,
}

/// What acts on a shot besides gravity.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Air {
    Vacuum,
    LinearDrag(f64),
    QuadraticDrag(f64),
    Tick(Tick),
}

impl Ballistic {
    /// The numbers that a speed may be, in a file and in Rust alike.
    pub const SPEED: Quantity = Quantity::Positive;
    /// The numbers that gravity may be.
    pub const GRAVITY: Quantity = Quantity::Gravity;
    /// The numbers that either kind of drag may be.
    pub const DRAG: Quantity = Quantity::NonNegative;

    /// The weapon as the solver takes it.
    #[inline]
    pub fn weapon(&self) -> Weapon {
        let mut vacuum = Flight::in_vacuum(self.axes.up() * -self.gravity);
        vacuum.wind = self.wind;
        let flight = match self.air {
            Air::Vacuum => vacuum,
            Air::LinearDrag(drag) => vacuum.with_linear_drag(drag),
            Air::QuadraticDrag(drag) => vacuum.with_quadratic_drag(drag),
            Air::Tick(tick) => vacuum.with_tick(tick),
        };
        Weapon {
            position: self.position,
            velocity: self.velocity,
            fixed: self.fixed,
            flight,
            axes: self.axes,
        }
    }
}

/// What becomes of an aim before the shot leaves. The solver knows nothing of it.
#[derive(Clone, Copy)]
pub(crate) struct Mount {
    /// The standard deviation of the barrel's direction, in degrees.
    pub spread: f64,
}

/// All that the table decides.
#[derive(Clone, Copy)]
pub(super) struct CheckedWeapon {
    pub weapon: Weapon,
    pub mount: Mount,
    /// The last layer that chose the kind, or one of several rival keys.
    pub decided_by: Option<Origin>,
}

/// What the keys that all kinds share have resolved to.
#[derive(Clone, Copy)]
struct Shared<'a> {
    world: Checked<&'a WorldSpec>,
    axes: Checked<Axes>,
    position: Checked<DVec3>,
    mount: Checked<Mount>,
}

pub(super) fn check(
    checker: &mut Checker<'_>,
    table: &Key<WeaponSpec>,
    world: Checked<&WorldSpec>,
    axes: Checked<Axes>,
) -> Checked<CheckedWeapon> {
    if !checker.sites.is_written(table.site) {
        return checker.missing(&[table.site], "add:\n[weapon]\nspeed = 600\ngravity = 400");
    }
    let spec = checker.table(table)?;
    let position = checker.optional(&spec.position, vector).map(Option::unwrap_or_default);
    let mount = mount(checker, spec);
    let shared = Shared { world, axes, position, mount };
    match checker.optional(&spec.kind, choice)? {
        Some(WeaponKind::Ballistic) | None => ballistic(checker, spec, shared),
        Some(WeaponKind::Parabola) => parabola(checker, spec, shared),
    }
}

fn mount(checker: &mut Checker<'_>, spec: &WeaponSpec) -> Checked<Mount> {
    let spread = checker.optional(&spec.spread, within(0.0..=90.0));
    Ok(Mount { spread: spread?.unwrap_or(0.0) })
}

fn ballistic(checker: &mut Checker<'_>, spec: &WeaponSpec, shared: Shared<'_>) -> Checked<CheckedWeapon> {
    let velocity = checker.optional(&spec.velocity, vector);
    let gravity = checker.required(&spec.gravity, "9.81", amount(Ballistic::GRAVITY));

    let fixed_keys = [spec.speed.site, spec.pitch.site, spec.flight_time.site];
    let fixed_key = checker.one_of(&fixed_keys);
    let fixed = match fixed_key {
        Some(key) if key.site == spec.speed.site => {
            amount(Ballistic::SPEED)(checker, &spec.speed).map(Fixed::Speed)
        }
        Some(key) if key.site == spec.pitch.site => pitch(checker, spec, gravity).map(Fixed::Pitch),
        Some(_) => positive(checker, &spec.flight_time).map(Fixed::FlightTime),
        None => checker.missing(&fixed_keys, "add `speed = 600`"),
    };

    let air_key = checker.one_of(&[spec.drag.site, spec.tick.site]);
    let air = match air_key {
        Some(key) if key.site == spec.drag.site => drag(checker, &spec.drag),
        Some(_) => tick(checker, &spec.tick).map(Air::Tick),
        None => Ok(Air::Vacuum),
    };

    let decided_by = last_layer(checker, spec, &[fixed_key, air_key]);
    let decision = Decision { origin: decided_by, because: "on a weapon of kind \"ballistic\"".into() };
    for key in [spec.curvature.site, spec.height.site] {
        checker.idle(key, &decision, "`kind = \"parabola\"`");
    }
    let wind = wind(checker, shared.world, air_key.is_some(), decided_by);

    let ballistic = Ballistic {
        position: shared.position?,
        velocity: velocity?.unwrap_or_default(),
        fixed: fixed?,
        gravity: gravity?,
        air: air?,
        wind: wind?,
        axes: shared.axes?,
    };
    Ok(CheckedWeapon { weapon: ballistic.weapon(), mount: shared.mount?, decided_by })
}

fn parabola(checker: &mut Checker<'_>, spec: &WeaponSpec, shared: Shared<'_>) -> Checked<CheckedWeapon> {
    /// The default height as a share of the distance, which is that of a real shot at 45°.
    const HEIGHT_SHARE: f64 = 0.25;
    let speed = checker.required(&spec.speed, "50", positive);

    let lift_key = checker.one_of(&[spec.curvature.site, spec.height.site]);
    let upward = |amount: Checked<f64>| Ok::<_, Reported>(shared.axes?.up() * amount?);
    let lift = match lift_key {
        Some(key) if key.site == spec.curvature.site => {
            upward(non_negative(checker, &spec.curvature)).map(Lift::Curvature)
        }
        Some(_) => upward(non_negative(checker, &spec.height)).map(Lift::Height),
        None => upward(Ok(HEIGHT_SHARE)).map(Lift::Share),
    };

    let decided_by = last_layer(checker, spec, &[lift_key]);
    let because = "on a weapon of kind \"parabola\", whose flight is faked".into();
    let decision = Decision { origin: decided_by, because };
    for key in [
        spec.gravity.site,
        spec.velocity.site,
        spec.drag.site,
        spec.tick.site,
        spec.pitch.site,
        spec.flight_time.site,
    ] {
        checker.idle(key, &decision, "`kind = \"ballistic\"`");
    }
    wind(checker, shared.world, false, decided_by)?;

    let weapon = Weapon {
        position: shared.position?,
        velocity: DVec3::ZERO,
        fixed: Fixed::Speed(speed?),
        flight: Flight::faked(lift?),
        axes: shared.axes?,
    };
    Ok(CheckedWeapon { weapon, mount: shared.mount?, decided_by })
}

/// The last layer that wrote the kind, or one of the keys that won over their rivals.
fn last_layer(checker: &Checker<'_>, spec: &WeaponSpec, winners: &[Option<Winner>]) -> Option<Origin> {
    let last_winner = winners.iter().flatten().map(|winner| winner.origin).max();
    checker.sites.origin(spec.kind.site).max(last_winner)
}

/// In radians.
fn pitch(checker: &mut Checker<'_>, spec: &WeaponSpec, gravity: Checked<f64>) -> Checked<f64> {
    let pitch = number(checker, &spec.pitch)?;
    if pitch.abs() >= 90.0 {
        return checker.refuse(spec.pitch.site, "must be between -90 and 90", "it is in degrees above level");
    }
    if gravity? == 0.0 {
        let is = "cannot be fixed without gravity: no choice of speed bends the shot onto the target";
        return checker.refuse(spec.pitch.site, is, "write `speed` or `flight_time` in its place");
    }
    Ok(pitch.to_radians())
}

fn wind(
    checker: &mut Checker<'_>,
    world: Checked<&WorldSpec>,
    feels_air: bool,
    decided_by: Option<Origin>,
) -> Checked<DVec3> {
    let decision = Decision { origin: decided_by, because: "on shots that feel no air".into() };
    let needs = "`drag` or `tick` in [weapon]";
    Ok(checker.optional_if(feels_air, &world?.wind, vector, &decision, needs)?.unwrap_or_default())
}

fn drag(checker: &mut Checker<'_>, table: &Key<DragSpec>) -> Checked<Air> {
    let spec = checker.table(table)?;
    let laws = [spec.linear.site, spec.quadratic.site];
    let coefficient = amount(Ballistic::DRAG);
    match checker.one_of(&laws) {
        Some(law) if law.site == spec.linear.site => coefficient(checker, &spec.linear).map(Air::LinearDrag),
        Some(_) => coefficient(checker, &spec.quadratic).map(Air::QuadraticDrag),
        None => checker.missing(&laws, "write `drag = { quadratic = 0.002 }`"),
    }
}

fn tick(checker: &mut Checker<'_>, table: &Key<TickSpec>) -> Checked<Tick> {
    let spec = checker.table(table)?;
    let rate = checker.required(&spec.rate, "60", positive);
    let mut keep = checker.optional(&spec.keep, positive);
    if keep.is_ok_and(|keep| keep > Some(1.0)) {
        let hint = "it is the share of the velocity that survives a tick, like 0.99";
        keep = checker.refuse(spec.keep.site, "cannot be above 1", hint);
    }
    let order = tick_order(checker, &spec.order, checker.sites.is_written(spec.keep.site));
    Ok(Tick::new(rate?, keep?.unwrap_or(1.0), &order?))
}

/// The drag stage may be left out of a tick that has no drag.
fn tick_order(
    checker: &mut Checker<'_>,
    key: &Key<List<TickStage>>,
    has_drag: bool,
) -> Checked<Vec<TickPhase>> {
    const DEFAULT: [TickStage; 3] = [TickStage::Gravity, TickStage::Drag, TickStage::Move];
    let order = checker.optional(key, each(choice))?.unwrap_or_else(|| DEFAULT.into());
    for stage in DEFAULT {
        let count = order.iter().filter(|&&other| other == stage).count();
        let is_optional = stage == TickStage::Drag && !has_drag;
        if count > 1 || (count == 0 && !is_optional) {
            let hint = "write it like [\"gravity\", \"drag\", \"move\"]";
            return checker.refuse(key.site, "must name each stage once", hint);
        }
    }
    let phase = |stage: TickStage| match stage {
        TickStage::Gravity => TickPhase::Gravity,
        TickStage::Drag => TickPhase::Drag,
        TickStage::Move => TickPhase::Move,
    };
    Ok(order.into_iter().map(phase).collect())
}
