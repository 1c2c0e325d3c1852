//! Weapons with a barrel, thrust, a top speed, spin or drag in ticks, flown in many small steps, y up.

use glam::DVec3;
use lobshot::{TickStage, Weapon};

use crate::reference::list;

const STEPS: f64 = 1500.0;

#[derive(Clone, Copy, Debug)]
pub struct Tick {
    pub rate: f64,
    pub keep: f64,
    pub order: [&'static str; 3],
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Gun {
    pub gravity: f64,
    pub wind: DVec3,
    /// The weapon's own velocity.
    pub carried: DVec3,
    pub linear: f64,
    pub quadratic: f64,
    pub tick: Option<Tick>,
    pub barrel: f64,
    /// The acceleration, and how long it lasts.
    pub thrust: Option<(f64, f64)>,
    pub max_speed: Option<f64>,
    /// Back and side.
    pub lift: Option<(f64, f64)>,
}

#[derive(Clone, Copy, Debug)]
pub struct End {
    pub position: DVec3,
    pub velocity: DVec3,
    pub apex: f64,
    /// The length of the whole path.
    pub length: f64,
}

impl Gun {
    fn feels_air(&self) -> bool {
        self.linear + self.quadratic > 0.0 || self.tick.is_some() || self.lift.is_some()
    }

    /// With its spin cut back, if need be, to turn a shot by so many radians over a `length` of flight.
    pub fn turning_at_most(self, radians: f64, length: f64) -> Self {
        let scaled = |(back, side): (f64, f64)| {
            let share = (radians / (back.hypot(side) * length)).min(1.0);
            (back * share, side * share)
        };
        Self { lift: self.lift.map(scaled), ..self }
    }

    /// The keys that `[weapon]` and `solver.assume` share.
    pub fn keys(&self) -> String {
        let keys = [
            Some(format!(
                "gravity = {:e}, barrel = {:e}, velocity = {}",
                self.gravity,
                self.barrel,
                list(self.carried)
            )),
            (self.linear > 0.0).then(|| format!("drag.linear = {:e}", self.linear)),
            (self.quadratic > 0.0).then(|| format!("drag.quadratic = {:e}", self.quadratic)),
            self.tick.map(|Tick { rate, keep, order }| {
                format!("tick = {{ rate = {rate:e}, keep = {keep:e}, order = {order:?} }}")
            }),
            self.thrust
                .map(|(push, time)| format!("thrust = {{ acceleration = {push:e}, duration = {time:e} }}")),
            self.max_speed.map(|speed| format!("max_speed = {speed:e}")),
            self.lift.map(|(back, side)| format!("lift = {{ back = {back:e}, side = {side:e} }}")),
        ];
        keys.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// Its key, if shots feel it.
    pub fn wind_key(&self) -> Option<String> {
        self.feels_air().then(|| format!("wind = {}", list(self.wind)))
    }

    /// The same settings on a weapon of the library's.
    pub fn fitted_to(&self, weapon: Weapon) -> Weapon {
        let mut weapon = weapon.moving(self.carried.into()).wind(self.wind.into()).barrel(self.barrel);
        weapon = if self.linear > 0.0 {
            weapon.linear_drag(self.linear)
        } else {
            weapon.quadratic_drag(self.quadratic)
        };
        if let Some(Tick { rate, keep, order }) = self.tick {
            let stage = |name| match name {
                "gravity" => TickStage::Gravity,
                "drag" => TickStage::Drag,
                _ => TickStage::Move,
            };
            weapon = weapon.tick(rate, keep, order.map(stage));
        }
        let (push, time) = self.thrust.unwrap_or_default();
        let (back, side) = self.lift.unwrap_or_default();
        weapon.thrust(push, time).lift(back, side).max_speed(self.max_speed.unwrap_or(f64::INFINITY))
    }

    /// A shot from the origin, after `time`.
    pub fn fly(&self, direction: DVec3, speed: f64, time: f64) -> End {
        let position = direction * self.barrel;
        let mut end = End {
            position,
            velocity: direction * speed + self.carried,
            apex: position.y,
            length: self.barrel,
        };
        let (push, burn) = self.thrust.unwrap_or_default();
        match self.tick {
            Some(tick) => self.step(&mut end, direction, tick, time),
            None => {
                end.velocity = self.capped(end.velocity);
                self.integrate(&mut end, direction, push, burn.min(time));
                self.integrate(&mut end, direction, 0.0, time - burn.min(time));
            }
        }
        end
    }

    fn capped(&self, velocity: DVec3) -> DVec3 {
        velocity.clamp_length_max(self.max_speed.unwrap_or(f64::INFINITY))
    }

    /// The acceleration from all but drag.
    fn forces(&self, direction: DVec3, push: f64, velocity: DVec3) -> DVec3 {
        let (back, side) = self.lift.unwrap_or_default();
        let spin = direction.cross(DVec3::Y).normalize_or_zero() * back + DVec3::Y * side;
        let air = velocity - self.wind;
        DVec3::NEG_Y * self.gravity + direction * push + spin.cross(air) * air.length()
    }

    fn step(&self, end: &mut End, direction: DVec3, Tick { rate, keep, order }: Tick, time: f64) {
        let (push, burn) = self.thrust.unwrap_or_default();
        let mut velocity = end.velocity;
        for tick in 0..(time * rate).ceil() as u32 {
            let now = f64::from(tick) / rate;
            for stage in order {
                let air = velocity - self.wind;
                match stage {
                    "gravity" => {
                        velocity +=
                            self.forces(direction, push * ((burn - now) * rate).clamp(0.0, 1.0), velocity)
                                / rate
                    }
                    "drag" => velocity = self.wind + air * (keep - self.quadratic * air.length() / rate),
                    _ => {
                        velocity = self.capped(velocity);
                        end.velocity = velocity;
                        end.advance(velocity * (time - now).min(1.0 / rate));
                    }
                }
            }
        }
    }

    /// The classical fourth-order method. At the top speed, it drops what would add to that.
    fn integrate(&self, end: &mut End, direction: DVec3, push: f64, time: f64) {
        let h = time / STEPS;
        for _ in 0..if time > 0.0 { STEPS as u32 } else { 0 } {
            let velocity = end.velocity;
            let is_held = self.max_speed.is_some_and(|most| velocity.length() >= most * (1.0 - 1e-9));
            let acceleration = |velocity: DVec3| {
                let air = velocity - self.wind;
                let free = self.forces(direction, push, velocity)
                    - air * (self.linear + self.quadratic * air.length());
                if is_held && free.dot(velocity) > 0.0 { free.reject_from(velocity) } else { free }
            };
            let a = acceleration(velocity);
            let b = acceleration(velocity + a * (h / 2.0));
            let c = acceleration(velocity + b * (h / 2.0));
            let d = acceleration(velocity + c * h);
            end.advance((velocity + (a + b + c) * (h / 6.0)) * h);
            end.velocity = self.capped(velocity + (a + 2.0 * (b + c) + d) * (h / 6.0));
        }
    }
}

impl End {
    fn advance(&mut self, step: DVec3) {
        self.position += step;
        self.length += step.length();
        self.apex = self.apex.max(self.position.y);
    }
}

/// In degrees above level.
pub fn pitch_of(vector: DVec3) -> f64 {
    vector.normalize().y.asin().to_degrees()
}

/// The unit vector along a shot's barrel.
pub fn barrel_of(shot: &lobshot::Shot) -> DVec3 {
    let (rise, run) = shot.pitch_deg.to_radians().sin_cos();
    let (across, along) = shot.yaw_deg.to_radians().sin_cos();
    DVec3::new(run * along, rise, run * across)
}
