//! Flights as a game would compute them: small fixed steps in the world's three dimensions, y up.

use glam::DVec3;

#[derive(Clone, Copy, Debug)]
pub enum Air {
    Vacuum,
    Linear(f64),
    Quadratic(f64),
    Tick { rate: f64, keep: f64, order: [&'static str; 3] },
}

#[derive(Clone, Copy, Debug)]
pub struct Flight {
    pub air: Air,
    pub gravity: f64,
    pub wind: DVec3,
}

impl Flight {
    pub fn still(air: Air, gravity: f64) -> Self {
        Self { air, gravity, wind: DVec3::ZERO }
    }

    /// Its keys in `[weapon]`.
    pub fn keys(&self) -> String {
        let air = match self.air {
            Air::Vacuum => String::new(),
            Air::Linear(drag) => format!(", drag.linear = {drag:e}"),
            Air::Quadratic(drag) => format!(", drag.quadratic = {drag:e}"),
            Air::Tick { rate, keep, order } => {
                format!(", tick = {{ rate = {rate:e}, keep = {keep:e}, order = {order:?} }}")
            }
        };
        format!("gravity = {:e}{air}", self.gravity)
    }

    /// How far a shot launched at `velocity` has moved after `time`.
    pub fn fly(&self, velocity: DVec3, time: f64) -> DVec3 {
        match self.air {
            Air::Tick { rate, keep, order } => self.fly_by_ticks(velocity, time, rate, keep, order),
            Air::Vacuum | Air::Linear(_) | Air::Quadratic(_) => self.fly_by_runge_kutta(velocity, time),
        }
    }

    /// The farthest that a shot from the origin comes down to its own level, in still air.
    pub fn range(&self, speed: f64) -> f64 {
        // The best pitch, in radians, is closed in on from both sides.
        let mut low = 0.1;
        let mut high = 0.9;
        for _ in 0..30 {
            let lower = low + 0.45 * (high - low);
            let higher = low + 0.55 * (high - low);
            if self.range_at(speed, lower) < self.range_at(speed, higher) {
                low = lower;
            } else {
                high = higher;
            }
        }
        self.range_at(speed, low)
    }

    /// Where a shot comes down to its own level, by halving between a time above it and a time below.
    fn range_at(&self, speed: f64, pitch: f64) -> f64 {
        let velocity = DVec3::new(pitch.cos(), pitch.sin(), 0.0) * speed;
        let mut above = 0.0;
        let mut below = 3.0 * speed / self.gravity;
        for _ in 0..36 {
            let time = f64::midpoint(above, below);
            if self.fly(velocity, time).y > 0.0 {
                above = time;
            } else {
                below = time;
            }
        }
        self.fly(velocity, above).x
    }

    fn fly_by_ticks(&self, mut velocity: DVec3, time: f64, rate: f64, keep: f64, order: [&str; 3]) -> DVec3 {
        let mut position = DVec3::ZERO;
        let mut left = time;
        while left > 0.0 {
            for phase in order {
                match phase {
                    "gravity" => velocity += DVec3::NEG_Y * self.gravity / rate,
                    "drag" => velocity = self.wind + (velocity - self.wind) * keep,
                    _ => position += velocity * left.min(1.0 / rate),
                }
            }
            left -= 1.0 / rate;
        }
        position
    }

    /// The classical fourth-order method, in steps that are short beside the time over which drag acts.
    fn fly_by_runge_kutta(&self, mut velocity: DVec3, time: f64) -> DVec3 {
        let slowing = |velocity: DVec3| match self.air {
            Air::Linear(drag) => drag,
            Air::Quadratic(drag) => drag * velocity.distance(self.wind),
            _ => 0.0,
        };
        let acceleration =
            |velocity: DVec3| DVec3::NEG_Y * self.gravity - (velocity - self.wind) * slowing(velocity);
        // At the top of a steep shot there is no drag, but there soon will be.
        let settling = if let Air::Quadratic(drag) = self.air { (drag * self.gravity).sqrt() } else { 0.0 };
        let mut position = DVec3::ZERO;
        let mut left = time;
        while left > 0.0 {
            let a = acceleration(velocity);
            // A shot that is sinking steadily can take much longer steps.
            let share = if a.length() < 1e-5 * self.gravity { 0.4 } else { 0.02 };
            let h = left.min(time / 100.0).min(share / (slowing(velocity) + settling));
            let b = acceleration(velocity + a * (h / 2.0));
            let c = acceleration(velocity + b * (h / 2.0));
            let d = acceleration(velocity + c * h);
            position += (velocity + (a + b + c) * (h / 6.0)) * h;
            velocity += (a + 2.0 * (b + c) + d) * (h / 6.0);
            left -= h;
        }
        position
    }
}

/// Two or three components as a vector.
pub fn vector(components: &[f64]) -> DVec3 {
    DVec3::new(components[0], components[1], components.get(2).copied().unwrap_or(0.0))
}

/// A vector as TOML.
pub fn list(vector: DVec3) -> String {
    format!("[{:e}, {:e}, {:e}]", vector.x, vector.y, vector.z)
}
