//! A weapon that is described in Rust: its settings, and the rules that they must keep.

use glam::DVec3;

use crate::diagnostic::{Diagnostic, Error};
use crate::flight::{Drag, Engine, Flight, Spin, Thrust, Tick, TickStage};
use crate::geometry::{Block, Interval};
use crate::motion::{Axes, Motion};
use crate::scenario::Quantity;
use crate::solver::{self, Fixed, Limits};

/// A weapon to aim from Rust, with no scenario file.
///
/// Lengths are in any one unit, time is in seconds, and angles are in degrees above level. Up is +y unless
/// [`z_up`](Self::z_up) or [`y_down`](Self::y_down) is used. Each setting means what the key of its name does in a
/// scenario, and one that makes no sense is reported when the weapon is aimed.
///
/// ```
/// use lobshot::{Motion, Weapon};
///
/// let cannon = Weapon::ballistic(600.0, 400.0);
/// let target = Motion::accelerating([450.0, 0.0, 0.0], [100.0, 100.0, 0.0], [0.0, -50.0, 0.0]);
/// let solution = cannon.aim(&target)?;
///
/// let optimal = solution.optimal().unwrap();
/// let lob = solution.lob().unwrap();
/// assert!((optimal.pitch_deg() - 28.218).abs() < 0.001);
/// assert!((lob.flight_time() - 2.450).abs() < 0.001);
/// # Ok::<(), lobshot::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Weapon {
    /// Its apex, if it has one, is a coordinate, since the way up may yet change. So are the heights of `ground`.
    pub(super) weapon: solver::Weapon,
    pub(super) max_time: Option<f64>,
    pub(super) ground: Vec<[f64; 2]>,
    pub(super) obstacles: Vec<Block>,
    /// The first setting that was refused. Those that are checked as they are made cost an aim nothing.
    refused: Option<Diagnostic>,
}

/// What is fixed about each shot.
impl Weapon {
    /// At the origin, in a vacuum. Shots leave at `speed`, and `gravity` (a magnitude) pulls them down.
    pub fn ballistic(speed: f64, gravity: f64) -> Self {
        Self::new(Fixed::Speed(speed), gravity)
    }

    /// The same, but it keeps its `pitch` and chooses its speed.
    pub fn fixed_pitch(pitch: f64, gravity: f64) -> Self {
        Self::new(Fixed::Pitch(pitch.to_radians()), gravity)
            .requiring(pitch.abs() < 90.0, "the pitch must be between -90 and 90")
    }

    /// The same, but each shot takes this time.
    pub fn fixed_flight_time(flight_time: f64, gravity: f64) -> Self {
        Self::new(Fixed::FlightTime(flight_time), gravity).checking(
            "the flight time",
            flight_time,
            Quantity::Positive,
        )
    }

    /// The same, but each shot peaks at this coordinate on the up axis, and arrives on the way down.
    pub fn fixed_apex(apex: f64, gravity: f64) -> Self {
        Self::new(Fixed::Apex(apex), gravity).checking("the apex", apex, Quantity::Signed)
    }

    /// The same, but it fires the slowest shot that hits within its ranges.
    pub fn least_speed(gravity: f64) -> Self {
        Self::new(Fixed::LeastSpeed, gravity)
    }

    fn new(fixed: Fixed, gravity: f64) -> Self {
        let weapon = solver::Weapon {
            position: DVec3::ZERO,
            velocity: DVec3::ZERO,
            fixed,
            limits: Limits::default(),
            flight: Flight::in_vacuum(Axes::YUp.up(), gravity),
            axes: Axes::YUp,
        };
        Self { weapon, max_time: None, ground: Vec::new(), obstacles: Vec::new(), refused: None }
    }
}

/// Where it is, and what it may do.
impl Weapon {
    /// Makes +z the way up.
    #[must_use]
    pub fn z_up(self) -> Self {
        self.with_axes(Axes::ZUp)
    }

    /// Makes −y the way up, as on a screen.
    #[must_use]
    pub fn y_down(self) -> Self {
        self.with_axes(Axes::YDown)
    }

    /// Places the weapon.
    #[must_use]
    pub fn at(mut self, position: [f64; 3]) -> Self {
        self.weapon.position = position.into();
        self
    }

    /// Gives the weapon a velocity, which its shots inherit.
    #[must_use]
    pub fn moving(mut self, velocity: [f64; 3]) -> Self {
        self.weapon.velocity = velocity.into();
        self
    }

    /// Starts each shot this far from the weapon, along the barrel.
    #[must_use]
    pub fn barrel(mut self, length: f64) -> Self {
        self.weapon.flight.barrel = length;
        self.checking("the barrel", length, Quantity::NonNegative)
    }

    /// Leaves out the shots whose barrel is not within these angles.
    #[must_use]
    pub fn pitch_range(mut self, low: f64, high: f64) -> Self {
        self.weapon.limits.pitch = Some(Interval { low, high });
        self.requiring_angles(low, high)
    }

    /// Leaves out the shots that do not arrive within these angles. Below 0 is descending.
    #[must_use]
    pub fn arrival_range(mut self, low: f64, high: f64) -> Self {
        self.weapon.limits.arrival = Some(Interval { low, high });
        self.requiring_angles(low, high)
    }

    /// Looks for no flight that is longer than this.
    #[must_use]
    pub fn max_time(mut self, seconds: f64) -> Self {
        self.max_time = Some(seconds);
        let is_enough = !matches!(self.weapon.fixed, Fixed::FlightTime(time) if seconds < time);
        self.checking("max_time", seconds, Quantity::Positive)
            .requiring(is_enough, "max_time is less than the flight time")
    }

    fn with_axes(mut self, axes: Axes) -> Self {
        self.weapon.axes = axes;
        self.weapon.flight.up = axes.up();
        self
    }
}

/// How its shots fly. Here w is their velocity relative to the air.
impl Weapon {
    /// Slows shots by `drag`·w, in place of any other drag. It cannot go with a tick, which has its own.
    #[must_use]
    pub fn linear_drag(mut self, drag: f64) -> Self {
        self.weapon.flight.drag = Drag::Linear(drag);
        self
    }

    /// Slows shots by `drag`·|w|·w, in place of any other drag.
    #[must_use]
    pub fn quadratic_drag(mut self, drag: f64) -> Self {
        self.weapon.flight.drag = Drag::Quadratic(drag);
        self
    }

    /// Sets the air's velocity, which matters only with drag or lift.
    #[must_use]
    pub fn wind(mut self, wind: [f64; 3]) -> Self {
        self.weapon.flight.wind = wind.into();
        self
    }

    /// Pushes shots along the barrel's direction for `duration`, which may be infinite. The speed may then be 0.
    #[must_use]
    pub fn thrust(mut self, acceleration: f64, duration: f64) -> Self {
        self.weapon.flight.thrust = Thrust::new(acceleration, duration);
        self.checking("thrust", acceleration, Quantity::NonNegative)
            .requiring(duration >= 0.0, "thrust must last for 0 seconds or more")
    }

    /// Holds a shot's speed in the world to this.
    #[must_use]
    pub fn max_speed(mut self, speed: f64) -> Self {
        self.weapon.flight.max_speed = speed;
        self.requiring(speed > 0.0, "max_speed must be above 0")
    }

    /// Adds the lift of backspin and of sidespin, in the unit of quadratic drag.
    #[must_use]
    pub fn lift(mut self, back: f64, side: f64) -> Self {
        self.weapon.flight.spin = Spin { back, side };
        self.checking("lift", back, Quantity::Signed).checking("lift", side, Quantity::Signed)
    }

    /// Moves shots in `rate` fixed steps a second, each of which keeps the share `keep` of w.
    #[must_use]
    pub fn tick(self, rate: f64, keep: f64, order: [TickStage; 3]) -> Self {
        self.with_tick(Tick::new(rate, keep, order))
            .requiring(Tick::is_an_order(order), "a tick must name each stage once")
    }

    /// Moves shots as an engine does. A `rate` or a `damping` of `None` is that engine's default.
    #[must_use]
    pub fn engine(self, engine: Engine, rate: Option<f64>, damping: Option<f64>) -> Self {
        let has_no_use = engine == Engine::Minecraft && damping.is_some();
        self.with_tick(engine.tick(rate, damping)).requiring(!has_no_use, "Minecraft has no damping to set")
    }

    fn with_tick(mut self, tick: Tick) -> Self {
        self.weapon.flight.tick = Some(tick);
        self.checking("the rate of ticks", tick.rate, Quantity::Positive)
            .requiring(tick.is_sound(), "a tick must keep above 0 and at most 1 of the velocity")
    }
}

/// What can stop its shots. Only [`first_clear`](Self::first_clear) looks at these.
impl Weapon {
    /// A ground of straight pieces through these `[x, height]`, in order of x. It is level beyond its ends.
    #[must_use]
    pub fn ground(mut self, corners: &[[f64; 2]]) -> Self {
        self.ground = corners.into();
        self.requiring(
            corners.as_flattened().iter().all(|number| number.is_finite()),
            "the ground must be finite",
        )
        .requiring(corners.is_sorted_by_key(|[x, _]| x), "the ground's corners must be in order of x")
    }

    /// Adds a box along the axes.
    #[must_use]
    pub fn obstacle(mut self, min: [f64; 3], max: [f64; 3]) -> Self {
        let block = Block { min: min.into(), max: max.into() };
        self.obstacles.push(block);
        let is_a_box = block.min.is_finite() && block.max.is_finite() && block.min.cmple(block.max).all();
        self.requiring(is_a_box, "an obstacle must be finite, and its max cannot be below its min")
    }
}

/// The rules of `[weapon]`, without the limits that a file has on the size of a number.
impl Weapon {
    #[inline]
    pub(super) fn check_with(&self, target: &Motion) -> Result<(), Error> {
        self.check()?;
        Ok(check_vector("the target's position", target.path().position(0.0))?)
    }

    #[inline]
    pub(super) fn check(&self) -> Result<(), Error> {
        if let Some(refused) = &self.refused {
            return Err(refused.clone().into());
        }
        let solver::Weapon { position, velocity, fixed, flight, .. } = &self.weapon;
        if let Fixed::Speed(speed) = *fixed {
            let quantity = if flight.thrust.pushes() { Quantity::NonNegative } else { Quantity::Positive };
            check_number("the weapon's speed", speed, quantity)?;
        }
        check_number("gravity", flight.gravity, Quantity::Gravity)?;
        if !flight.has_gravity()
            && let Some(why) = fixed.need_of_gravity()
        {
            return Err(Error::new(format!("this weapon needs gravity: without it, {why}")));
        }
        let (Drag::Linear(drag) | Drag::Quadratic(drag)) = flight.drag;
        check_number("drag", drag, Quantity::NonNegative)?;
        if flight.tick.is_some() && flight.drag.linear() > 0.0 {
            return Err(Error::new("linear drag cannot go with a tick, which has its own"));
        }
        check_vector("the weapon's position", *position)?;
        check_vector("the weapon's velocity", *velocity)?;
        Ok(check_vector("the wind", flight.wind)?)
    }

    fn checking(mut self, name: &str, number: f64, quantity: Quantity) -> Self {
        self.refused = self.refused.or(check_number(name, number, quantity).err());
        self
    }

    fn requiring(mut self, holds: bool, rule: &str) -> Self {
        self.refused = self.refused.or((!holds).then(|| Diagnostic::new(rule)));
        self
    }

    fn requiring_angles(self, low: f64, high: f64) -> Self {
        self.requiring(
            -90.0 <= low && low <= high && high <= 90.0,
            "a range of angles must be within -90 to 90, the lower first",
        )
    }
}

#[inline(always)]
pub(super) fn check_number(name: &str, number: f64, quantity: Quantity) -> Result<(), Diagnostic> {
    quantity.check(number).map_err(|flaw| Diagnostic::new(format!("{name} {}", flaw.is)).hint(flaw.hint))
}

#[inline]
fn check_vector(name: &str, vector: DVec3) -> Result<(), Diagnostic> {
    if vector.is_finite() { Ok(()) } else { Err(Diagnostic::new(format!("{name} must be finite"))) }
}
