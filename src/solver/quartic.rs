//! Constant acceleration in a vacuum, where |offset|² − radius² is a quartic in time.

use polycool::{Cubic, Poly};

use super::Weapon;
use crate::motion::Path;

/// A value below this share of the terms that it sums may be a touch rather than a crossing.
const DOUBTFUL: f64 = 1e-9;

pub(super) struct Quartic {
    value: Poly<5>,
    slope: Cubic,
    /// The times when it turns, then the horizon.
    cuts: [f64; 4],
    count: usize,
}

impl Quartic {
    /// `None` if the problem is not of this kind, or would overflow before `horizon`.
    pub fn new(weapon: &Weapon, target: &dyn Path, horizon: f64, typical_time: f64) -> Option<Self> {
        if weapon.flight.feels_air() {
            return None;
        }
        let (speed, target) = (weapon.speed()?, target.as_parabola()?);
        let position = target.position - weapon.position;
        let velocity = target.velocity - weapon.velocity;
        let acceleration = target.acceleration - weapon.flight.gravity;
        let value = Poly::new([
            position.length_squared(),
            2.0 * position.dot(velocity),
            velocity.length_squared() + position.dot(acceleration) - speed * speed,
            velocity.dot(acceleration),
            acceleration.length_squared() / 4.0,
        ]);
        if !value.eval(horizon).is_finite() {
            return None;
        }
        let (slope, mut cuts, mut count) = (value.deriv(), [horizon; 4], 1);
        let turns = slope.roots_between(0.0, horizon, 1e-7 * typical_time);
        for turn in turns.into_iter().filter(|&t| t > 0.0 && t < horizon) {
            cuts[count - 1] = turn;
            count += 1;
        }
        Some(Self { value, slope, cuts, count })
    }

    /// Times with at most one root between neighbours. The double root at maximum range, which a
    /// root finder would miss, is one of them.
    pub fn cuts(&self) -> &[f64] {
        &self.cuts[..self.count]
    }

    /// The roots in order, unless one may be double or at a cut. They are much cheaper than a search
    /// of the gap, which must confirm them because squaring costs precision.
    pub fn simple_roots(&self) -> Option<[Option<f64>; 4]> {
        let terms = Poly::new(self.value.coeffs().map(f64::abs));
        let at = |t: f64| {
            Some((t, self.value.eval(t))).filter(|(_, value)| value.abs() > DOUBTFUL * terms.eval(t))
        };
        let (mut roots, mut last) = ([None; 4], at(0.0)?);
        for (root, &cut) in roots.iter_mut().zip(self.cuts()) {
            let next = at(cut)?;
            if (last.1 < 0.0) != (next.1 < 0.0) {
                *root = Some(if last.1 < 0.0 { self.root(last, next.0) } else { self.root(next, last.0) });
            }
            last = next;
        }
        Some(roots)
    }

    /// Halley's method between a time with a negative value and one with a positive.
    fn root(&self, (mut inside, value): (f64, f64), mut outside: f64) -> f64 {
        // The first is most often the bottom of a dip, which is about a parabola.
        let curvature = self.slope.deriv();
        let width = (-2.0 * value / curvature.eval(inside)).sqrt();
        let mut t = inside + width.copysign(outside - inside);
        for _ in 0..32 {
            let is_between = (t - inside) * (t - outside) < 0.0;
            t = if is_between { t } else { inside.midpoint(outside) };
            let (value, slope) = (self.value.eval(t), self.slope.eval(t));
            (inside, outside) = if value < 0.0 { (t, outside) } else { (inside, t) };
            let step = value * slope / (slope * slope - 0.5 * value * curvature.eval(t));
            t -= step;
            if step.abs() <= 1e-5 * t {
                break;
            }
        }
        t
    }
}
