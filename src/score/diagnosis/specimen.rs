//! One aim that is to be explained, and what code with some shortcuts would have made of its launch.

use glam::DVec3;

use super::shortcut::{Assumption, Kind, Lead, Shortcut};
use crate::flight::Departure;
use crate::motion::{Motion, State};
use crate::predict::{Knowledge, Polynomial};
use crate::scenario::Setup;
use crate::simulate::knowledge;
use crate::solver::{Aim, Fixed, Limits, Method, Role, Solver, Weapon};

/// In degrees. Once one way of aiming is this near, no other is tried.
const NEAR: f64 = 1e-4;
/// Unit vectors whose components differ by no more than this are the same, but for rounding.
const SAME_DIRECTION: f64 = 1e-12;

/// Where aiming code takes the target to be going. Any code has to guess at that, so this is no shortcut.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outlook {
    Truth,
    /// It keeps the velocity, or also the acceleration, that is known or fitted.
    Velocity,
    Acceleration,
    /// It goes on along the line through the last two observations.
    LastTwo,
}

impl Outlook {
    pub const ALL: [Self; 4] = [Self::Truth, Self::Velocity, Self::Acceleration, Self::LastTwo];

    /// What `explained_by` calls exact aims at such a target.
    pub fn name(self) -> &'static str {
        match self {
            Self::Truth => "exact",
            Self::Velocity | Self::LastTwo => "constant velocity",
            Self::Acceleration => "constant acceleration",
        }
    }

    /// What the target is taken to keep.
    pub fn kept(self) -> Option<&'static str> {
        match self {
            Self::Truth => None,
            Self::Velocity => Some("its velocity"),
            Self::Acceleration => Some("its acceleration"),
            Self::LastTwo => Some("the velocity between its last two observations"),
        }
    }
}

pub(super) struct Specimen {
    /// The unit vector along the barrel, before any turret or spread.
    pub direction: DVec3,
    /// With the shot's speed, and no limit on its angles.
    weapon: Weapon,
    /// The target's path by each of [`Outlook::ALL`], from the launch on.
    paths: [Motion; 4],
    last_seen: DVec3,
    /// The seconds since the newest observation.
    age: f64,
}

/// How far a model is from an aim.
pub(super) struct Gap {
    pub degrees: f64,
    /// From the aim's unit vector to the model's.
    pub offset: DVec3,
    /// What it took to find, in evaluations of a parabola.
    pub work: usize,
}

impl Gap {
    /// That of a model which gives no aim.
    const NONE: Self = Self { degrees: f64::INFINITY, offset: DVec3::ZERO, work: 0 };

    /// The smaller, with the work of both.
    fn or(self, other: Self) -> Self {
        let work = self.work + other.work;
        Self { work, ..if other.degrees < self.degrees { other } else { self } }
    }
}

impl Specimen {
    /// `None` if the target has no value at the launch.
    pub fn of(setup: &Setup, launch: usize, intended: Departure) -> Option<Self> {
        let known = knowledge(setup, launch).ok()?;
        let fitted = |degree: usize| Motion::new(Polynomial::new(degree, None).estimate(&known));
        let truth = setup.target.as_ref()?.motion().starting(known.now());
        let weapon = setup.weapon_at(known.now());
        Some(Self {
            direction: intended.direction,
            weapon: Weapon { fixed: Fixed::Speed(intended.speed), limits: Limits::default(), ..weapon },
            paths: [truth, fitted(1), fitted(2), through_last_two(&known)],
            last_seen: known.latest().position.into(),
            age: known.now() - known.latest().t,
        })
    }

    /// Whether two outlooks could give different aims at this launch.
    pub fn tells_apart(&self, first: Outlook, second: Outlook) -> bool {
        /// A share of the distance that is only the arithmetic's rounding.
        const ROUNDING: f64 = 1e-10;
        /// The paths are compared after so many straight flights: at the launch, and about when a direct shot and a
        /// lob arrive.
        const FLIGHTS: [f64; 3] = [0.0, 1.0, 5.0];
        let distance = self.last_seen.distance(self.weapon.position);
        let flight = self.weapon.typical_time(self.last_seen);
        let [one, other] = [first, second].map(|outlook| self.paths[outlook as usize].path());
        let differs = |flights: f64| {
            one.position(flights * flight).distance(other.position(flights * flight)) > ROUNDING * distance
        };
        // With no lead, only the truth is aimed at where the target is now, and not where it was last seen.
        (self.age > 0.0 && (first == Outlook::Truth) != (second == Outlook::Truth))
            || FLIGHTS.into_iter().any(differs)
    }

    /// Whether a shortcut can make any difference at this launch.
    pub fn is_open_to(&self, shortcut: Shortcut) -> bool {
        match shortcut.kind {
            Kind::Assumption(assumption) => assumption.of(self.weapon) != self.weapon,
            Kind::NoLatency => self.age > 0.0,
            Kind::Angles(angles) => {
                !angles.undone(self.direction, self.weapon.axes).abs_diff_eq(self.direction, SAME_DIRECTION)
            }
            Kind::Lead(_) | Kind::ReversedVelocity => true,
        }
    }

    /// The angle to the aim that these shortcuts give, on the nearer arc. It is infinite if they give none.
    pub fn gap(&self, outlook: Outlook, shortcuts: &[Shortcut]) -> Gap {
        let mut weapon = self.weapon;
        let mut path = self.paths[outlook as usize].clone();
        let mut meant = self.direction;
        let mut lead = None;
        for shortcut in shortcuts {
            match shortcut.kind {
                Kind::Lead(own) => lead = Some(own),
                Kind::Assumption(assumption) => weapon = assumption.of(weapon),
                Kind::NoLatency => path = path.starting(-self.age),
                Kind::ReversedVelocity => {
                    let state = path.path().state(0.0);
                    path = Motion::new(State { velocity: -state.velocity, ..state });
                }
                Kind::Angles(angles) => meant = angles.undone(meant, weapon.axes),
            }
        }
        if lead == Some(Lead::None) && outlook != Outlook::Truth {
            path = Motion::stationary(self.last_seen.into());
        }
        if weapon.is_inert() {
            return Gap::NONE;
        }
        let in_the_world = nearer_arc(weapon, &path, lead, meant);
        if in_the_world.degrees <= NEAR
            || weapon.velocity == DVec3::ZERO
            || matches!(lead, None | Some(Lead::None))
        {
            return in_the_world;
        }
        // Code for a moving weapon often guesses its lead from the target's relative velocity.
        let state = path.path().state(0.0);
        let relative = Motion::new(State { velocity: state.velocity - weapon.velocity, ..state });
        weapon.flight.wind -= weapon.velocity;
        in_the_world.or(nearer_arc(Weapon { velocity: DVec3::ZERO, ..weapon }, &relative, lead, meant))
    }
}

fn nearer_arc(weapon: Weapon, target: &Motion, lead: Option<Lead>, meant: DVec3) -> Gap {
    let solver = Solver::new(weapon, target.path(), None);
    let gap_on = |role: Role| {
        aim(&solver, lead, role).map_or(Gap::NONE, |aim| {
            let direction = aim.departure.direction;
            let degrees = direction.cross(meant).length().atan2(direction.dot(meant)).to_degrees();
            Gap { degrees, offset: direction - meant, work: 0 }
        })
    };
    let low = gap_on(Role::Optimal);
    let nearer = if low.degrees > NEAR && weapon.has_lob() { low.or(gap_on(Role::Lob)) } else { low };
    Gap { work: solver.work(), ..nearer }
}

fn aim(solver: &Solver<'_>, lead: Option<Lead>, role: Role) -> Option<Aim> {
    let weapon = solver.weapon;
    let by = |method: Method| solver.steps(method, role, |_| {}).ok();
    let after = |seconds: f64| if seconds.is_finite() { solver.trial(seconds, role).aim } else { None };
    let offset = solver.prediction.position(0.0) - weapon.position;
    match lead {
        None => by(Method::Exact),
        Some(Lead::None) => after(0.0),
        Some(Lead::StraightTime) => after(offset.length() / weapon.speed()?),
        Some(Lead::LevelTime) => after(weapon.axes.level(offset).length() / weapon.speed()?),
        Some(Lead::Steps(iterations)) => by(Method::Iterate { iterations }),
        Some(Lead::Heading) => by(Method::Heading),
        Some(Lead::StraightIntercept) => {
            let straight = Weapon {
                velocity: weapon.velocity,
                ..Assumption::NoGravity.of(Assumption::Textbook.of(weapon))
            };
            if straight.is_inert() {
                return None;
            }
            after(Solver::new(straight, solver.prediction, None).optimal_and_lob().optimal?.flight_time)
        }
    }
}

fn through_last_two(known: &Knowledge) -> Motion {
    let latest = known.latest();
    let position = DVec3::from(latest.position);
    let velocity = match known.observations() {
        [.., earlier, _] => (position - DVec3::from(earlier.position)) / (latest.t - earlier.t),
        _ => DVec3::ZERO,
    };
    Motion::linear((position + velocity * (known.now() - latest.t)).into(), velocity.into())
}
