//! Fires a random shot, puts a target in its way, and demands that the solver finds that shot.
//!
//! `PROPTEST_CASES` runs more cases.

use std::f64::consts::TAU;
use std::ops::Range;

use glam::DVec3;
use lobshot::{Outcome, Role};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::reference::{Air, Flight, list, vector};
use crate::{shots, solve};

const SPEED: f64 = 50.0;

/// A shot, and a target to put in its way. Its lengths are in units where the shot leaves at [`SPEED`].
#[derive(Clone, Debug)]
struct Plant {
    flight: Flight,
    /// The scenario has every length times this.
    scale: f64,
    /// Where the weapon is.
    origin: DVec3,
    /// The weapon's own velocity.
    carried: DVec3,
    /// A unit vector along the barrel.
    direction: DVec3,
    /// When the shot meets the target.
    time: f64,
    form: Form,
    /// How far the target moves in all, in sizes of the flight.
    travel: DVec3,
    /// How far it departs from a straight line, likewise.
    swerve: DVec3,
    /// The period of its motion, as a share of the flight time.
    share: f64,
    /// The scenario's `max_time`, in flight times.
    horizon: f64,
}

/// A target's form of motion.
#[derive(Clone, Copy, Debug)]
enum Form {
    Straight,
    Accelerating,
    Orbiting,
    Waypoints,
    /// A formula that waves and jumps.
    Formula,
}

const FORMS: [Form; 5] = [Form::Straight, Form::Accelerating, Form::Orbiting, Form::Waypoints, Form::Formula];

/// Numbers whose logarithms are spread evenly.
pub fn magnitude(range: Range<f64>) -> impl Strategy<Value = f64> {
    (range.start.ln()..range.end.ln()).prop_map(f64::exp)
}

pub fn cube(size: f64) -> impl Strategy<Value = DVec3> + Clone {
    [-size..size, -size..size, -size..size].prop_map(DVec3::from)
}

fn tick() -> impl Strategy<Value = Air> {
    let keep = prop_oneof![Just(1.0), magnitude(1e-7..0.05).prop_map(|loss| 1.0 - loss)];
    (magnitude(1.0..120.0), keep, Just(["gravity", "drag", "move"]).prop_shuffle())
        .prop_map(|(rate, keep, order)| Air::Tick { rate, keep, order })
}

fn plant(air: impl Strategy<Value = Air>) -> impl Strategy<Value = Plant> {
    let maybe = |size: f64| prop_oneof![Just(DVec3::ZERO), cube(size)];
    let gravity = prop_oneof![1 => Just(0.0), 3 => Just(10.0), 2 => magnitude(0.01..10.0)];
    let flight = (air, gravity, maybe(20.0)).prop_map(|(air, gravity, wind)| {
        let wind = if matches!(air, Air::Vacuum) { DVec3::ZERO } else { wind };
        Flight { air, gravity, wind }
    });
    let direction = prop_oneof![10 => cube(1.0), 1 => Just(DVec3::Y), 1 => Just(DVec3::NEG_Y)];
    let target = (0..FORMS.len(), [cube(2.0), cube(2.0)], magnitude(0.05..2.0));
    let times = (magnitude(0.05..15.0), magnitude(1.05..30.0));
    (flight, magnitude(1e-6..1e9), maybe(1e3), maybe(40.0), direction, times, target).prop_map(
        |(flight, scale, origin, carried, direction, (time, horizon), (form, [travel, swerve], share))| {
            Plant {
                flight,
                scale,
                origin,
                carried,
                direction: direction.normalize_or(DVec3::X),
                time,
                form: FORMS[form],
                travel,
                swerve,
                share,
                horizon,
            }
        },
    )
}

impl Plant {
    /// What the manual promises, as a share of the flight's size.
    fn accuracy(&self) -> f64 {
        if matches!(self.flight.air, Air::Vacuum) { 1e-9 } else { 1e-6 }
    }

    fn moved(&self, time: f64) -> DVec3 {
        self.flight.fly(self.direction * SPEED + self.carried, time)
    }

    fn size(&self) -> f64 {
        self.moved(self.time).length().max(self.moved(self.time / 2.0).length())
    }

    fn weapon(&self, fixed: &str) -> String {
        let air = match self.flight.air {
            Air::Quadratic(drag) => Air::Quadratic(drag / self.scale),
            air => air,
        };
        let flight = Flight { air, gravity: self.flight.gravity * self.scale, ..self.flight };
        let position = list(self.origin * self.scale);
        let velocity = list(self.carried * self.scale);
        format!("{fixed}, position = {position}, velocity = {velocity}, {}", flight.keys())
    }

    fn speed(&self) -> String {
        format!("speed = {:e}", SPEED * self.scale)
    }

    fn tables(&self, solver: &str) -> String {
        let wind = match self.flight.air {
            Air::Vacuum => String::new(),
            _ => format!("world.wind = {}\n", list(self.flight.wind * self.scale)),
        };
        format!("{wind}solver = {{ max_time = {:e}{solver} }}", self.horizon * self.time)
    }

    /// A target that is at `point` after the flight time.
    fn target(&self, point: DVec3) -> String {
        let point = point * self.scale;
        let time = self.time;
        let period = self.share * time;
        let travel = self.travel * self.size() * self.scale;
        let swerve = self.swerve * self.size() * self.scale;
        let arriving_at =
            |end: DVec3| format!("position = {}, velocity = {}", list(end - travel), list(travel / time));
        match self.form {
            Form::Straight => arriving_at(point),
            Form::Accelerating => {
                let acceleration = swerve * (2.0 / (time * time));
                format!("{}, acceleration = {}", arriving_at(point - swerve), list(acceleration))
            }
            Form::Orbiting => {
                let radius = swerve.length() / 4.0;
                let (sin, cos) = (TAU / self.share).sin_cos();
                let centre = arriving_at(point - DVec3::new(cos, 0.0, sin) * radius);
                format!("{centre}, orbit = {{ radius = {radius:e}, period = {period:e} }}")
            }
            Form::Waypoints => {
                // The point is halfway along the last leg.
                let points =
                    [point + travel + swerve, point + travel, point + swerve / 8.0, point - swerve / 8.0];
                let speed = (swerve.length() * 9.0 / 8.0 + travel.distance(swerve / 8.0)) / time;
                format!("waypoints = [{}], speed = {speed:e}, repeat = 'bounce'", points.map(list).join(", "))
            }
            Form::Formula => {
                let phase = format!("((t - {time:e})/{period:e})");
                let formula = |axis: usize| {
                    let centre = point[axis];
                    let wave = travel[axis] / 2.0;
                    let jump = swerve[axis] / 2.0;
                    format!("{centre:e} + {wave:e}*sin(3*{phase}) + {jump:e}*(floor({phase} + 0.5) % 2)")
                };
                format!("formula = {:?}", [0, 1, 2].map(formula))
            }
        }
    }

    /// Checks that every shot flies to its aim point, and returns their times.
    fn times(&self, fixed: &str, target: &str, solver: &str) -> Vec<f64> {
        let shots = shots(&self.weapon(fixed), target, &self.tables(solver));
        for shot in shots.iter().take(4) {
            let velocity = vector(&shot.velocity) / self.scale;
            let goal = vector(&shot.aim_point) / self.scale - self.origin;
            let error = self.flight.fly(velocity, shot.flight_time).distance(goal);
            assert!(error <= self.accuracy() * self.size().max(goal.length()), "{error:e} from {shot:?}");
            assert_eq!(shot.outcome, Outcome::Hit);
            if fixed.starts_with("speed") {
                crate::assert_close(velocity.distance(self.carried), SPEED, self.accuracy());
            }
        }
        shots.iter().map(|shot| shot.flight_time).collect()
    }

    #[track_caller]
    fn assert_among(&self, time: f64, times: &[f64]) {
        // Where the target only grazes the shots' reach, a small error in distance is a larger one in time.
        let is_found = times.iter().any(|found| (found - time).abs() <= 100.0 * self.accuracy() * time);
        assert!(is_found, "{time} is not among {times:?}");
    }

    /// Demands the shot of a weapon that has its speed, of one that has its time, and of one that has its pitch.
    /// Looking further ahead must then neither lose a shot nor move it.
    fn recover(&self) {
        let target = self.target(self.origin + self.moved(self.time));
        self.assert_among(self.time, &self.times(&self.speed(), &target, ", shots = 'all'"));
        // Once drag has made a shot forget its launch, a point on its path says little about that launch.
        let nudged = self.flight.fly(self.direction * SPEED * 1.01 + self.carried, self.time);
        if nudged.distance(self.moved(self.time)) > 1e-4 * self.size() {
            let fixed = format!("flight_time = {:e}", self.time);
            let timed = shots(&self.weapon(&fixed), &target, &self.tables(""));
            crate::assert_close(timed[0].speed, SPEED * self.scale, 100.0 * self.accuracy());
        }
        let pitch = self.direction.y.asin().to_degrees();
        if self.flight.gravity > 0.0 && pitch.abs() < 89.9 {
            self.assert_among(
                self.time,
                &self.times(&format!("pitch = {pitch:e}"), &target, ", shots = 'all'"),
            );
        }
        self.recover_close_pair();
        self.assert_longer_horizons_keep_every_shot(&self.weapon(&self.speed()), &target);
        if self.flight.gravity > 0.0 {
            let pitch = format!("pitch = {:e}", 80.0 * self.direction.y);
            self.assert_longer_horizons_keep_every_shot(&self.weapon(&pitch), &target);
        }
    }

    fn assert_longer_horizons_keep_every_shot(&self, weapon: &str, target: &str) {
        let mut earlier: Vec<f64> = Vec::new();
        for horizon in [0.3, 1.0, 3.0, 10.0].map(|share| share * self.share.sqrt()) {
            let tables = Self { horizon, ..self.clone() }.tables(", shots = 'all'");
            let times: Vec<f64> =
                shots(weapon, target, &tables).iter().map(|shot| shot.flight_time).collect();
            assert!(times.len() >= earlier.len(), "{weapon}: {times:?} lacks some of {earlier:?}");
            for (&time, &before) in times.iter().zip(&earlier) {
                crate::assert_close(time, before, self.accuracy());
            }
            assert!(times.iter().all(|&time| time <= horizon * self.time * (1.0 + 1e-9)));
            earlier = times;
        }
    }

    /// The target runs straight from this shot to a similar one a moment later.
    fn recover_close_pair(&self) {
        let later = self.time * (1.0 + 0.02 * self.share);
        let turned = (self.direction + self.travel * 0.05 * self.share).normalize();
        let first = self.moved(self.time);
        let second = self.flight.fly(turned * SPEED + self.carried, later);
        let velocity = (second - first) / (later - self.time) * self.scale;
        let start = (self.origin + first) * self.scale - velocity * self.time;
        let target = format!("position = {}, velocity = {}", list(start), list(velocity));
        let times = self.times(&self.speed(), &target, ", shots = 'all'");
        // Between the two, the target must get deeper into the shots' reach than the solver's error.
        if turned.distance_squared(self.direction) * self.share > 100.0 * self.accuracy() {
            self.assert_among(self.time, &times);
            self.assert_among(later, &times);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        // A shrunken case is a different shot, and no easier to read.
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn in_a_vacuum(plant in plant(Just(Air::Vacuum))) {
        plant.recover();
    }

    #[test]
    fn under_linear_drag(plant in plant(magnitude(1e-6..3.0).prop_map(Air::Linear))) {
        plant.recover();
    }

    #[test]
    fn under_light_quadratic_drag(plant in plant(magnitude(1e-7..0.01).prop_map(Air::Quadratic))) {
        plant.recover();
    }

    #[test]
    fn under_heavy_quadratic_drag(plant in plant(magnitude(0.01..10.0).prop_map(Air::Quadratic))) {
        plant.recover();
    }

    #[test]
    fn in_fixed_steps(plant in plant(tick())) {
        plant.recover();
    }

    #[test]
    fn on_a_faked_parabola(plant in plant(Just(Air::Vacuum))) {
        let plant = Plant { flight: Flight::still(Air::Vacuum, 0.0), carried: DVec3::ZERO, ..plant };
        let position = list(plant.origin * plant.scale);
        let weapon = format!("kind = 'parabola', {}, position = {position}", plant.speed());
        let target = plant.target(plant.origin + plant.direction * SPEED * plant.time);
        let shots = shots(&weapon, &target, &plant.tables(", shots = 'all'"));
        let shot = shots.iter().find(|shot| (shot.flight_time / plant.time - 1.0).abs() < 1e-7).unwrap();
        // A lift of a quarter of the distance adds the whole speed upward.
        let expected = (plant.direction + DVec3::Y) * SPEED;
        prop_assert!((vector(&shot.velocity) / plant.scale).distance(expected) < 1e-6 * SPEED);
        plant.assert_longer_horizons_keep_every_shot(&weapon, &target);
    }

    /// A fixed point on a steep shot's way down is met on both arcs, and that shot is the lob.
    #[test]
    fn the_lob_is_the_high_shot(drag in magnitude(1e-5..1.0), pitch in 60.0..89.0_f64, wind in cube(1.0)) {
        let flight = Flight { air: Air::Quadratic(drag), gravity: 10.0, wind: wind.with_y(0.0) * 0.05 };
        let velocity = DVec3::X.rotate_z(pitch.to_radians()) * SPEED;
        let mut time = 0.1;
        while flight.fly(velocity, time).y >= 0.0 {
            time *= 1.3;
        }
        let target = format!("position = {}", list(flight.fly(velocity, time)));
        let weapon = format!("speed = {SPEED}, {}", flight.keys());
        let results = solve(&weapon, &target, &format!("world.wind = {}", list(flight.wind)));
        let named: Vec<_> = results.shots.iter().map(|shot| (shot.role, shot.arc)).collect();
        prop_assert_eq!(named, [(Role::Optimal, "low"), (Role::Lob, "high")]);
        crate::assert_close(results.shots[1].flight_time, time, 1e-6);
    }
}
