//! The fast path for a fixed speed in a vacuum, at a target of constant acceleration.
//!
//! Let p and v be the target's position and velocity relative to the weapon, and a its acceleration less
//! gravity. The gap's offset is then p + v·t + a·t²/2, and its radius is b + speed·t, for a barrel of
//! length b. For t ≥ 0 the gap has the sign of |offset|² − radius², which is
//!
//! ```text
//! p·p − b² + 2·(p·v − b·speed)·t + (v·v + p·a − speed²)·t² + (v·a)·t³ + (a·a/4)·t⁴
//! ```
//!
//! That is monotone between its turning points, which are the roots of a cubic. So they cut time into
//! cells of at most one root each, with no halving. Squaring costs precision, so the quartic only
//! proposes times, and the gap itself has the last word.

use arrayvec::ArrayVec;
use polycool::{Cubic, Poly};

use super::problem::Problem;
use super::weapon::Weapon;
use crate::motion::State;

/// A value below this share of the terms that it sums may be a touch rather than a crossing. The margin
/// over rounding is wide, since doubt only costs a search of the gap.
pub(super) const DOUBTFUL: f64 = 1e-9;
/// The accuracy of a turning point, in typical times. The value there is off by about the square of
/// this, which is within the gap's noise.
const TURN_ACCURACY: f64 = 1e-7;
/// Halley's method cubes its error in each round, so after a step of this share of the time only
/// rounding is left.
const LAST_STEP: f64 = 1e-5;
/// A few rounds are usual. A root that has not settled after this many is left for the gap to reject.
const MOST_ROUNDS: usize = 32;

pub(super) struct Quartic {
    value: Poly<5>,
    slope: Cubic,
    /// The times when it turns, of which there are at most three, and then the horizon.
    cuts: ArrayVec<f64, 4>,
}

/// The quartic at one time.
#[derive(Clone, Copy)]
struct Point {
    t: f64,
    value: f64,
}

impl Quartic {
    /// `None` if the problem is not of this kind, or would overflow before the horizon.
    #[inline]
    pub fn new(problem: Problem<'_>, typical_time: f64) -> Option<Self> {
        let Problem { weapon, horizon, .. } = problem;
        let speed = free_fall_speed(weapon)?;
        let value = Poly::new(coefficients(weapon, speed, &problem.target.as_parabola()?));
        if !value.eval(horizon).is_finite() {
            return None;
        }
        let slope = value.deriv();
        let mut cuts = ArrayVec::new();
        for turn in slope.roots_between(0.0, horizon, TURN_ACCURACY * typical_time) {
            if turn > 0.0 && turn < horizon {
                cuts.push(turn);
            }
        }
        cuts.push(horizon);
        Some(Self { value, slope, cuts })
    }

    /// The ends of cells that start from time 0 and have at most one root each. The double root at
    /// maximum range, which a root finder would miss, is one of these times.
    pub fn cuts(&self) -> &[f64] {
        &self.cuts
    }

    /// The roots in order, which are much cheaper than a search of the gap. `None` if the sign at a cut is
    /// in doubt, since a root may then be double or at the cut.
    #[inline]
    pub fn simple_roots(&self) -> Option<ArrayVec<f64, 4>> {
        let mut roots = ArrayVec::new();
        let mut last = self.clear_of_zero(0.0)?;
        for &cut in &self.cuts {
            let next = self.clear_of_zero(cut)?;
            if last.value < 0.0 && next.value > 0.0 {
                roots.push(self.root(last, next));
            } else if last.value > 0.0 && next.value < 0.0 {
                roots.push(self.root(next, last));
            }
            last = next;
        }
        Some(roots)
    }

    /// The quartic at `t`, if its sign there is certain.
    #[inline]
    fn clear_of_zero(&self, t: f64) -> Option<Point> {
        let value = self.value.eval(t);
        let terms = Poly::new(self.value.coeffs().map(f64::abs)).eval(t);
        if value.abs() > DOUBTFUL * terms { Some(Point { t, value }) } else { None }
    }

    /// The root between two points, by Halley's method. It halves whenever a step leaves the bracket.
    fn root(&self, negative: Point, positive: Point) -> f64 {
        let [c0, c1, c2, c3, c4] = *self.value.coeffs();
        let curvature = self.slope.deriv();
        let mut inside = negative.t;
        let mut outside = positive.t;
        // The negative point is most often the bottom of a dip, so the first guess is a parabola's root.
        let width = (-2.0 * negative.value / curvature.eval(inside)).sqrt();
        let mut t = inside + width.copysign(outside - inside);
        for _ in 0..MOST_ROUNDS {
            let is_between = (t - inside) * (t - outside) < 0.0;
            if !is_between {
                t = inside.midpoint(outside);
            }
            // Each round waits for the last, so the terms are summed in pairs, which can be worked out side by side.
            let square = t * t;
            let value = (c0 + c1 * t) + (c2 + c3 * t + c4 * square) * square;
            let slope = (c1 + 2.0 * c2 * t) + (3.0 * c3 + 4.0 * c4 * t) * square;
            if value < 0.0 {
                inside = t;
            } else {
                outside = t;
            }
            let step = value * slope / (slope * slope - 0.5 * value * curvature.eval(t));
            t -= step;
            if step.abs() <= LAST_STEP * t {
                break;
            }
        }
        t
    }
}

/// The weapon's speed, if that is fixed and its shots fall freely, so that it has a quartic.
#[inline(always)]
pub(super) fn free_fall_speed(weapon: &Weapon) -> Option<f64> {
    if weapon.flight.is_free_fall() { weapon.speed() } else { None }
}

/// From the constant term up.
#[inline(always)]
pub(super) fn coefficients(weapon: &Weapon, speed: f64, target: &State) -> [f64; 5] {
    let position = target.position - weapon.position;
    let velocity = target.velocity - weapon.velocity;
    let acceleration = target.acceleration - weapon.flight.environment().gravity;
    let barrel = weapon.flight.barrel;
    [
        position.length_squared() - barrel * barrel,
        2.0 * (position.dot(velocity) - barrel * speed),
        velocity.length_squared() + position.dot(acceleration) - speed * speed,
        velocity.dot(acceleration),
        acceleration.length_squared() / 4.0,
    ]
}
