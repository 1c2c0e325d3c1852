//! A game engine's fixed step, summed in closed form so that its cost does not depend on the rate.

use super::Response;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TickPhase {
    Gravity,
    Drag,
    Move,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tick {
    pub rate: f64,
    /// The share of the velocity that survives a tick, above 0 and at most 1.
    pub keep: f64,
    /// The velocity that a tick moves by, in shares of its starting velocity and of one tick's gravity.
    moves: (f64, f64),
    /// The share of one tick's gravity that is left when that tick ends.
    gravity_kept: f64,
}

impl Tick {
    pub fn new(rate: f64, keep: f64, order: &[TickPhase]) -> Self {
        let (mut velocity, mut moves) = ((1.0, 0.0), (1.0, 0.0));
        for stage in order {
            match stage {
                TickPhase::Gravity => velocity.1 += 1.0,
                TickPhase::Drag => velocity = (velocity.0 * keep, velocity.1 * keep),
                TickPhase::Move => moves = velocity,
            }
        }
        Self { rate, keep, moves, gravity_kept: velocity.1 }
    }

    pub(super) fn response(&self, t: f64) -> Response {
        let (step, n, loss) = (1.0 / self.rate, (t * self.rate).floor(), 1.0 - self.keep);
        // `once` sums keepⁱ over the n whole ticks, and `twice` sums those partial sums.
        let (once, twice) = if n * loss < 1e-3 {
            let term = |k: f64| (n - k) * loss / (k + 1.0);
            let twice = n * (n - 1.0) / 2.0 * (1.0 - term(2.0) * (1.0 - term(3.0) * (1.0 - term(4.0))));
            (n - loss * twice, twice)
        } else {
            let once = -(n * self.keep.ln()).exp_m1() / loss;
            (once, (n - once) / loss)
        };
        let (carried, pulled) = (self.moves.0, self.moves.0 * self.gravity_kept);
        let gain_rate = carried * (1.0 - loss * once);
        let fall_rate = (pulled * once + self.moves.1) * step;
        let into_tick = t - n * step;
        Response {
            gain: carried * once * step + gain_rate * into_tick,
            fall: (pulled * twice + self.moves.1 * n) * step * step + fall_rate * into_tick,
            gain_rate,
            fall_rate,
        }
    }
}
