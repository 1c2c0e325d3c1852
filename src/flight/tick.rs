//! A game engine's fixed step, summed in closed form so that its cost does not depend on the rate.

use serde::Deserialize;

use super::response::Response;

/// Below this product of the ticks and the share that each loses, the sums are taken as series. Here a
/// series is off by 3e-15 of its value, and the closed form loses up to 8e-13 of it to cancellation.
const SERIES_LIMIT: f64 = 1e-3;

/// The rule by which an engine advances a shot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tick {
    /// Ticks a second.
    pub rate: f64,
    /// The share of the velocity that survives a tick, above 0 and at most 1.
    pub keep: f64,
    /// The engine whose rule it is, if it was chosen by name.
    pub engine: Option<&'static str>,
    order: [TickStage; 3],
    /// How many times a tick goes through its order. It has drag only the last time.
    substeps: u8,
    /// The mean velocity at which a tick moves the shot.
    moving: Shares,
    /// The share of one tick's gravity that is left when that tick ends.
    gravity_kept: f64,
}

/// One of the things that a tick does. Engines differ in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TickStage {
    /// Adds gravity·dt to the velocity.
    Gravity,
    /// Scales the velocity relative to the air by `keep`.
    Drag,
    /// Adds velocity·dt to the position.
    Move,
}

/// A velocity partway through a tick, by what it is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Shares {
    /// The share of the velocity with which the tick began.
    start: f64,
    /// The share of gravity·dt.
    gravity: f64,
}

/// The two sums over n whole ticks.
struct Sums {
    /// S(n), the sum of keepⁱ for i below n.
    once: f64,
    /// The sum of S(i) for i below n.
    twice: f64,
}

impl Tick {
    pub const USUAL_ORDER: [TickStage; 3] = [TickStage::Gravity, TickStage::Drag, TickStage::Move];

    /// Whether it names each stage once, as a tick's must.
    pub fn is_an_order(order: [TickStage; 3]) -> bool {
        Self::USUAL_ORDER.iter().all(|stage| order.contains(stage))
    }

    pub fn new(rate: f64, keep: f64, order: [TickStage; 3]) -> Self {
        Self::with_substeps(rate, keep, order, 1)
    }

    /// Whether it neither stops a shot dead nor speeds it up.
    pub fn is_sound(&self) -> bool {
        self.keep > 0.0 && self.keep <= 1.0
    }

    /// The same rule with nothing lost.
    pub fn without_drag(self) -> Self {
        Self { engine: self.engine, ..Self::with_substeps(self.rate, 1.0, self.order, self.substeps) }
    }

    pub(super) fn with_substeps(rate: f64, keep: f64, order: [TickStage; 3], substeps: u8) -> Self {
        let moving = Shares { start: 0.0, gravity: 0.0 };
        let mut tick = Self { rate, keep, engine: None, order, substeps, moving, gravity_kept: 0.0 };
        let part = tick.substep_share();
        let mut velocity = Shares { start: 1.0, gravity: 0.0 };
        for stage in tick.stages() {
            match stage {
                TickStage::Gravity => velocity.gravity += part,
                TickStage::Drag => {
                    velocity.start *= keep;
                    velocity.gravity *= keep;
                }
                TickStage::Move => {
                    tick.moving.start += part * velocity.start;
                    tick.moving.gravity += part * velocity.gravity;
                }
            }
        }
        tick.gravity_kept = velocity.gravity;
        tick
    }

    /// All that one tick does, in order.
    pub(super) fn stages(self) -> impl Iterator<Item = TickStage> {
        let early = self.order.into_iter().filter(|&stage| stage != TickStage::Drag);
        std::iter::repeat_n(early, usize::from(self.substeps) - 1).flatten().chain(self.order)
    }

    /// The share of the tick for which each of its stages adds gravity, or moves.
    pub(super) fn substep_share(&self) -> f64 {
        1.0 / f64::from(self.substeps)
    }

    /// The response after the whole ticks that fit in `t`, and a straight part of the next.
    ///
    /// Let wᵢ be the velocity relative to the air as tick i begins, q be `gravity_kept`, and a and b be
    /// the shares in `moving`. Whatever the order of its stages, a tick does this:
    ///
    /// ```text
    /// wᵢ₊₁ = keep·wᵢ + q·g·dt          and moves the shot by (a·wᵢ + b·g·dt)·dt
    /// ```
    ///
    /// So wₙ = keepⁿ·w₀ + q·S(n)·g·dt, where S(n) is the sum of keepⁱ for i below n, and
    /// keepⁿ = 1 − (1 − keep)·S(n). Tick n moves at a·wₙ + b·g·dt, which gives the two rates. The n
    /// moves before it add up to
    ///
    /// ```text
    /// a·S(n)·dt·w₀ + (a·q·ΣS(i) + b·n)·dt²·g
    /// ```
    pub(super) fn response(&self, t: f64) -> Response {
        let dt = 1.0 / self.rate;
        let ticks = (t * self.rate).floor();
        let into_tick = t - ticks * dt;
        let loss = 1.0 - self.keep;
        let Sums { once, twice } = self.sums(ticks);
        let earlier_gravity = self.moving.start * self.gravity_kept;
        let gain_rate = self.moving.start * (1.0 - loss * once);
        let fall_rate = (earlier_gravity * once + self.moving.gravity) * dt;
        Response {
            gain: self.moving.start * once * dt + gain_rate * into_tick,
            fall: (earlier_gravity * twice + self.moving.gravity * ticks) * dt * dt + fall_rate * into_tick,
            gain_rate,
            fall_rate,
        }
    }

    /// The speed at which a shot ends up sinking. Three of the six orders sink faster, by 1/`keep`.
    pub(super) fn least_terminal_speed(&self, gravity: f64) -> f64 {
        gravity * self.keep / (self.rate * (1.0 - self.keep))
    }

    /// With loss = 1 − keep, the geometric series gives once = (1 − keepⁿ)/loss and twice = (n − once)/loss.
    ///
    /// Both are 0/0 without drag. So under slight drag keepⁿ is expanded by the binomial theorem, which
    /// gives twice = C(n, 2) − C(n, 3)·loss + C(n, 4)·loss² − C(n, 5)·loss³ + ….
    fn sums(&self, n: f64) -> Sums {
        let loss = 1.0 - self.keep;
        if n * loss < SERIES_LIMIT {
            // This is the size of the term in C(n, k + 1), over that of the term in C(n, k).
            let ratio = |k: f64| (n - k) * loss / (k + 1.0);
            let twice = n * (n - 1.0) / 2.0 * (1.0 - ratio(2.0) * (1.0 - ratio(3.0) * (1.0 - ratio(4.0))));
            return Sums { once: n - loss * twice, twice };
        }
        let once = -(n * self.keep.ln()).exp_m1() / loss;
        Sums { once, twice: (n - once) / loss }
    }
}
