//! What the integrator carries from step to step.

use glam::{DMat2, DVec2};

/// A shot at one time, relative to the air and in its vertical plane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Moment {
    pub t: f64,
    pub velocity: Varied,
    pub position: Varied,
}

impl Moment {
    pub fn at_launch(velocity: DVec2) -> Self {
        let velocity = Varied { value: velocity, by_x: DVec2::X, by_y: DVec2::Y };
        Self { t: 0.0, velocity, position: Varied::ZERO }
    }

    /// How the position changes with the launch velocity.
    pub fn jacobian(&self) -> DMat2 {
        DMat2::from_cols(self.position.by_x, self.position.by_y)
    }

    /// Whether the shot falls straight down at `terminal` speed, and its launch has no more effect on
    /// where it goes, both to within the share `tolerance`.
    pub fn is_sinking(&self, terminal: f64, tolerance: f64) -> bool {
        self.velocity.value.distance_squared(DVec2::NEG_Y * terminal) < (tolerance * terminal).powi(2)
            && self.velocity.by_x.x.abs() * self.t <= tolerance * self.position.by_x.x
    }
}

/// A vector, with its derivatives by the launch velocity. Newton's method aims by those.
#[derive(Clone, Copy, Debug)]
pub(super) struct Varied {
    pub value: DVec2,
    /// The derivative by the launch velocity's level component.
    pub by_x: DVec2,
    /// The derivative by its upward component.
    pub by_y: DVec2,
}

impl Varied {
    pub const ZERO: Self = Self { value: DVec2::ZERO, by_x: DVec2::ZERO, by_y: DVec2::ZERO };

    /// This, plus the time `h` times a weighted sum of `rates`.
    #[inline(always)]
    pub fn advanced<const N: usize>(mut self, h: f64, rates: [&Self; N], weights: [f64; N]) -> Self {
        for index in 0..N {
            let time = h * weights[index];
            self.value += rates[index].value * time;
            self.by_x += rates[index].by_x * time;
            self.by_y += rates[index].by_y * time;
        }
        self
    }
}
