//! Plants a shot of a weapon that has the keys of real ones, alone and mixed, and demands that the solver finds it.
//!
//! `PROPTEST_CASES` runs more cases.

use glam::DVec3;
use lobshot::{Motion, Outcome, Results, Shot, Weapon};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::planted::{cube, magnitude};
use crate::real::{End, Gun, Tick, barrel_of, pitch_of};
use crate::reference::{list, vector};
use crate::{assert_close, solve};

const SPEED: f64 = 50.0;
/// What the manual promises, as a share of the flight's size.
const ACCURACY: f64 = 1e-6;
/// In radians, about the most that spin turns a shot within the horizon. No ball that is thrown or kicked turns more.
const MOST_TURN: f64 = 1.2;
/// Where the target only grazes the shots' reach, a small error in distance is a larger one in time.
const TIME_ACCURACY: f64 = 2e-4;

#[derive(Clone, Copy, Debug)]
struct Plant {
    gun: Gun,
    speed: f64,
    direction: DVec3,
    time: f64,
    /// The target's velocity, and its swerve from that, in sizes of the flight over its time.
    course: DVec3,
    swerve: DVec3,
}

/// Which of the keys a weapon has.
#[derive(Clone, Copy, Debug, Default)]
struct Keys {
    barrel: bool,
    thrust: bool,
    max_speed: bool,
    lift: bool,
    drag_in_ticks: bool,
}

fn mixed() -> impl Strategy<Value = Keys> {
    any::<[bool; 5]>().prop_map(|[barrel, thrust, max_speed, lift, drag_in_ticks]| Keys {
        barrel,
        thrust,
        max_speed,
        lift,
        drag_in_ticks,
    })
}

fn gun(keys: Keys) -> impl Strategy<Value = Gun> {
    let maybe = |size: f64| prop_oneof![Just(DVec3::ZERO), cube(size)];
    let gravity = prop_oneof![1 => Just(0.0), 5 => Just(10.0), 1 => magnitude(1.0..20.0)];
    let tick = (magnitude(10.0..100.0), 0.995..1.0, Just(["gravity", "drag", "move"]).prop_shuffle());
    let air = (0..4, magnitude(1e-4..0.02), tick);
    let thrust = (magnitude(1.0..60.0), prop_oneof![magnitude(0.1..3.0), Just(1e6)]);
    let lift = (-0.006..0.006, prop_oneof![Just(0.0), -0.004..0.004]);
    (gravity, maybe(8.0), maybe(15.0), air, magnitude(0.1..10.0), thrust, 35.0..90.0, lift).prop_map(
        move |(gravity, wind, carried, (law, drag, (rate, keep, order)), barrel, thrust, max_speed, lift)| {
            Gun {
                gravity,
                wind,
                carried,
                linear: if law == 1 && !keys.drag_in_ticks { 20.0 * drag } else { 0.0 },
                quadratic: if law == 2 || keys.drag_in_ticks { drag } else { 0.0 },
                tick: (law == 3 || keys.drag_in_ticks).then_some(Tick { rate, keep, order }),
                barrel: if keys.barrel { barrel } else { 0.0 },
                thrust: keys.thrust.then_some(thrust),
                max_speed: keys.max_speed.then_some(max_speed),
                lift: keys.lift.then_some(lift),
            }
        },
    )
}

fn plant(keys: impl Strategy<Value = Keys>) -> impl Strategy<Value = Plant> {
    let swerve = prop_oneof![Just(DVec3::ZERO), cube(0.3)];
    (keys.prop_flat_map(gun), any::<bool>(), cube(1.0), magnitude(0.3..9.0), cube(0.7), swerve).prop_map(
        |(gun, is_from_rest, direction, time, course, swerve)| {
            // A rocket that cannot lift itself has no way to be aimed.
            let can_start = gun.thrust.is_some_and(|(push, _)| push > 2.0 * gun.gravity);
            let speed = if is_from_rest && can_start { 0.0 } else { SPEED };
            let gun = gun.turning_at_most(MOST_TURN, gun.fly(DVec3::NEG_Y, speed, 2.0 * time).length);
            Plant { gun, speed, direction: direction.normalize_or(DVec3::X), time, course, swerve }
        },
    )
}

/// A shot that is on its way down.
fn lofted() -> impl Strategy<Value = Plant> {
    (plant(mixed()), 20.0..75.0_f64, 0.9..1.3).prop_map(|(plant, pitch, share)| {
        let thrust = plant.gun.thrust.map(|(push, time)| (push.min(20.0), time.min(0.5)));
        let gun = Gun {
            gravity: 10.0,
            thrust,
            max_speed: plant.gun.max_speed.map(|most| most + 40.0),
            ..plant.gun
        };
        let gun = gun.turning_at_most(MOST_TURN, 20.0 * SPEED);
        let (rise, run) = pitch.to_radians().sin_cos();
        let direction = plant.direction.with_y(0.0).normalize_or(DVec3::X) * run + DVec3::Y * rise;
        let mut time = 0.2;
        while gun.fly(direction, SPEED, time).velocity.y > 0.0 {
            time *= 1.4;
        }
        Plant {
            gun,
            speed: SPEED,
            direction,
            time: 1.5 * share * time,
            course: plant.course.with_y(0.0) / 4.0,
            swerve: DVec3::ZERO,
        }
    })
}

impl Plant {
    fn end(&self) -> End {
        self.gun.fly(self.direction, self.speed, self.time)
    }

    /// A target that meets the shot.
    fn target(&self) -> String {
        let End { position, length, .. } = self.end();
        let [velocity, swerve] = [self.course * length / self.time, self.swerve * length];
        if swerve == DVec3::ZERO {
            return format!(
                "position = {}, velocity = {}",
                list(position - velocity * self.time),
                list(velocity)
            );
        }
        let since = format!("(t - {:e})", self.time);
        let formula = |axis: usize| {
            format!(
                "{:e} + {:e}*{since} + {:e}*sin(5*{since}/{:e})",
                position[axis], velocity[axis], swerve[axis], self.time
            )
        };
        format!("formula = {:?}", [0, 1, 2].map(formula))
    }

    /// `keys` are more of the weapon's, and `solver` more of the solver's.
    fn solve(&self, keys: &str, solver: &str) -> Results {
        let wind = self.gun.wind_key().unwrap_or_default();
        let tables =
            format!("world = {{ {wind} }}\nsolver = {{ max_time = {:e}, {solver} }}", 2.0 * self.time);
        let text =
            format!("weapon = {{ {keys}, {} }}\ntarget = {{ {} }}\n{tables}", self.gun.keys(), self.target());
        let results = lobshot::Scenario::parse(&text).unwrap().solve().unwrap();
        results.shots.iter().take(3).for_each(|shot| self.assert_flies_true(shot));
        results
    }

    fn assert_flies_true(&self, shot: &Shot) {
        let end = self.gun.fly(barrel_of(shot), shot.speed, shot.flight_time);
        let error = end.position.distance(vector(&shot.aim_point));
        assert!(error <= ACCURACY * end.length, "{error:e} from {shot:?}");
        assert!((shot.apex - end.apex).abs() <= 10.0 * ACCURACY * end.length, "{end:?} is not {shot:?}");
        assert_eq!(shot.outcome, Outcome::Hit);
    }

    fn is_it(&self, shot: &Shot) -> bool {
        (shot.flight_time / self.time - 1.0).abs() <= TIME_ACCURACY
    }

    /// Only spin, a top speed or drag in ticks can excuse the solver, and then it must say so.
    #[track_caller]
    fn assert_found(&self, keys: &str) {
        let results = self.solve(keys, "shots = 'all'");
        let may_doubt = self.gun.lift.is_some()
            || self.gun.max_speed.is_some()
            || (self.gun.tick.is_some() && self.gun.quadratic > 0.0);
        assert!(may_doubt || results.warnings.is_empty(), "{keys}: {results:#?}");
        assert!(
            results.shots.iter().any(|shot| self.is_it(shot)) || is_in_doubt(&results),
            "{keys}: {results:#?}"
        );
    }

    fn speed_key(&self) -> String {
        format!("speed = {}", self.speed)
    }

    /// Demands the shot of a weapon that has its speed, of one that has its time, and of one that has its pitch.
    fn recover(&self) {
        self.assert_found(&self.speed_key());
        // A top speed makes many launches fly alike, and the solver then gives the slowest.
        let is_capped = self.gun.max_speed.is_some_and(|most| self.speed + self.gun.carried.length() > most);
        if self.speed > 0.0 && !is_capped {
            self.assert_found(&format!("flight_time = {:e}", self.time));
            if self.gun.gravity > 0.0 {
                self.assert_found(&format!("pitch = {:e}", pitch_of(self.direction)));
            }
        }
    }
}

fn is_in_doubt(results: &Results) -> bool {
    results.warnings.iter().any(|warning| warning.contains("intercepts may be missing"))
}

/// A range from `below` under an angle to `above` over it.
fn around(degrees: f64, below: f64, above: f64) -> String {
    format!("[{:e}, {:e}]", (degrees - below).max(-90.0), (degrees + above).min(90.0))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn with_a_barrel(plant in plant(Just(Keys { barrel: true, ..Keys::default() }))) {
        plant.recover();
    }

    #[test]
    fn with_thrust(plant in plant(Just(Keys { thrust: true, ..Keys::default() }))) {
        plant.recover();
    }

    #[test]
    fn with_a_top_speed(plant in plant(Just(Keys { max_speed: true, ..Keys::default() }))) {
        plant.recover();
    }

    #[test]
    fn with_spin(plant in plant(Just(Keys { lift: true, ..Keys::default() }))) {
        plant.recover();
    }

    /// From a still weapon in still air, a ball's spin gives no cause for doubt.
    #[test]
    fn with_spin_in_no_doubt(plant in plant(Just(Keys { lift: true, ..Keys::default() }))) {
        let plant = Plant { gun: Gun { carried: DVec3::ZERO, wind: DVec3::ZERO, ..plant.gun }, ..plant };
        prop_assert_eq!(plant.solve(&plant.speed_key(), "shots = 'all'").warnings, [""; 0]);
    }

    #[test]
    fn with_spin_that_loops(plant in plant(Just(Keys::default())), back in -0.008..0.008, side in -0.004..0.004) {
        let plant = Plant { gun: Gun { lift: Some((back, side)), ..plant.gun }, ..plant };
        plant.assert_found(&plant.speed_key());
    }

    #[test]
    fn with_drag_in_ticks(plant in plant(Just(Keys { drag_in_ticks: true, ..Keys::default() }))) {
        plant.recover();
    }

    #[test]
    fn with_any_mix(plant in plant(mixed())) {
        plant.recover();
    }

    #[test]
    fn by_its_apex(plant in lofted()) {
        plant.assert_found(&format!("apex = {:e}", plant.end().apex));
    }

    #[test]
    fn within_ranges_and_not_outside_them(plant in plant(mixed()), margin in magnitude(0.1..10.0)) {
        for (key, degrees) in [("pitch_range", pitch_of(plant.direction)), ("arrival_range", pitch_of(plant.end().velocity))] {
            plant.assert_found(&format!("{}, {key} = {}", plant.speed_key(), around(degrees, margin, margin)));
            let beside = if degrees < 0.0 { around(degrees, -margin, 90.0) } else { around(degrees, 90.0, -margin) };
            let results = plant.solve(&format!("{}, {key} = {beside}", plant.speed_key()), "shots = 'all'");
            prop_assert!(!results.shots.iter().any(|shot| plant.is_it(shot)));
            prop_assert!(results.unsolved.iter().any(|unsolved| unsolved.reason.contains("outside")), "{results:#?}");
        }
    }

    /// The planted shot is within the ranges, so the slowest is no faster. A little less speed then has no shot.
    #[test]
    fn the_least_speed_is_least(plant in lofted(), margins in [magnitude(0.5..90.0), magnitude(0.5..90.0)]) {
        let [pitch, arrival] = [plant.direction, plant.end().velocity].map(pitch_of);
        let ranges = format!("pitch_range = {}, arrival_range = {}", around(pitch, margins[0], margins[0]), around(arrival, margins[1], margins[1]));
        let least = plant.solve(&format!("speed = 'least', {ranges}"), "").shots.remove(0);
        prop_assert!(least.speed <= SPEED * (1.0 + ACCURACY));
        prop_assert!((least.pitch_deg - pitch).abs() <= margins[0] + 1e-3);
        prop_assert!((least.arrival_pitch_deg - arrival).abs() <= margins[1] + 1e-3);
        let slower = plant.solve(&format!("speed = {:e}, {ranges}", 0.999 * least.speed), "shots = 'all'");
        prop_assert!(slower.shots.is_empty(), "{least:#?} {slower:#?}");
    }

    /// The aim is that of the assumed weapon, and the flight is the real one's.
    #[test]
    fn under_an_assumption(plant in plant(mixed()), real in mixed().prop_flat_map(gun)) {
        let assumed = [Some(plant.speed_key()), Some(plant.gun.keys()), plant.gun.wind_key()];
        let assumed = assumed.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let solver = format!("shots = 'all', max_time = {:e}, assume = {{ {assumed} }}", 2.0 * plant.time);
        let tables = format!("world = {{ {} }}\nsolver = {{ {solver} }}", real.wind_key().unwrap_or_default());
        let results = solve(&format!("speed = 45, {}", real.keys()), &plant.target(), &tables);
        let shot = results.shots.iter().find(|shot| plant.is_it(shot)).unwrap();
        let end = real.fly(barrel_of(shot), 45.0, shot.flight_time);
        prop_assert!((shot.aim_error - end.position.distance(vector(&shot.aim_point))).abs() <= ACCURACY * end.length);
    }

    /// A weapon on a circle passes the origin at the planted velocity.
    #[test]
    fn from_a_moving_mount(plant in plant(mixed()), sway in cube(20.0)) {
        let formula = |axis: usize| format!("{:e}*sin(t) + {:e}*(1 - cos(t))", plant.gun.carried[axis], sway[axis]);
        let keys = plant.gun.keys().replace(&format!("velocity = {}", list(plant.gun.carried)), &format!("motion.formula = {:?}", [0, 1, 2].map(formula)));
        let tables = format!("world = {{ {} }}\nsolver = {{ shots = 'all', max_time = {:e} }}", plant.gun.wind_key().unwrap_or_default(), 2.0 * plant.time);
        let results = solve(&format!("{}, {keys}", plant.speed_key()), &plant.target(), &tables);
        plant.assert_flies_true(results.shots.iter().find(|shot| plant.is_it(shot)).unwrap());
    }

    /// A ridge just under the top of a shot lets it by, and one just over stops it.
    #[test]
    fn over_a_ridge_and_into_it(plant in lofted(), gap in magnitude(0.01..1.0)) {
        let [before, peak, after] = [0.5, 0.51, 0.52].map(|share| plant.gun.fly(plant.direction, SPEED, share * plant.time).position);
        prop_assume!((after.x - peak.x) * (peak.x - before.x) > 1e-3 && peak.x.abs() > 5.0);
        let aim = format!("method = 'given', pitch = {:e}, yaw = {:e}", pitch_of(plant.direction), plant.direction.z.atan2(plant.direction.x).to_degrees());
        let landing = |top: f64| {
            let ground = format!("ground = [[{:e}, -1e3], [{:e}, {top:e}], [{:e}, -1e3]]", peak.x - 1e-4, peak.x, peak.x + 1e-4);
            let world = [Some(ground), plant.gun.wind_key()].into_iter().flatten().collect::<Vec<_>>().join(", ");
            let text = format!("weapon = {{ speed = {SPEED}, {} }}\nworld = {{ {world} }}\nsolver = {{ {aim} }}", plant.gun.keys());
            lobshot::Scenario::parse(&text).unwrap().solve().unwrap().shots[0].flight_time
        };
        assert_close(landing(peak.y + gap), 0.51 * plant.time, 1e-4);
        prop_assert!(landing(peak.y - gap) > 0.52 * plant.time);
    }

    /// The library's weapon finds the same shots, and flies them as the reference does.
    #[test]
    fn from_rust(plant in plant(mixed())) {
        let end = plant.end();
        let weapon = plant.gun.fitted_to(Weapon::ballistic(plant.speed, plant.gun.gravity)).max_time(1.01 * plant.time);
        let solution = weapon.aim(&Motion::stationary(end.position.into())).unwrap();
        let aim = solution.optimal().unwrap();
        let flown = plant.gun.fly(aim.direction().into(), aim.speed(), aim.flight_time());
        prop_assert!(flown.position.distance(end.position) <= ACCURACY * flown.length);
        let halfway = plant.gun.fly(aim.direction().into(), aim.speed(), aim.flight_time() / 2.0);
        let path = weapon.fire(&aim, aim.flight_time()).unwrap();
        prop_assert!(halfway.position.distance(path.position(aim.flight_time() / 2.0).into()) <= ACCURACY * flown.length);
    }
}
