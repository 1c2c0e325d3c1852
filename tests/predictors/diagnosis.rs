//! Bugs that are planted in aiming code are named, and other faults are not. The code here shares nothing with lobshot's.

use std::fmt::Write;

use glam::DVec3;
use lobshot::{Scenario, Score};

use crate::dice::Dice;

/// A still or moving weapon, and a target that keeps its velocity.
#[derive(Clone, Copy)]
struct Game {
    speed: f64,
    gravity: f64,
    drag: f64,
    carrier: DVec3,
    position: DVec3,
    velocity: DVec3,
}

/// The pitch and the yaw in radians, and the flight time.
#[derive(Clone, Copy)]
struct Aim {
    pitch: f64,
    yaw: f64,
    time: f64,
}

impl Game {
    fn random(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let mut vector = |low: [f64; 3], high: [f64; 3]| {
            DVec3::from_array([0, 1, 2].map(|axis| dice.between(low[axis], high[axis])))
        };
        Self {
            position: vector([50.0, 0.0, -40.0], [70.0, 15.0, -20.0]),
            velocity: vector([-3.0, -1.0, 7.0], [3.0, 1.0, 12.0]),
            carrier: vector([1.0, 0.0, 2.0], [3.0, 0.0, 4.0]),
            speed: dice.between(55.0, 70.0),
            gravity: dice.between(8.0, 12.0),
            drag: dice.between(0.05, 0.15),
        }
    }

    fn plain(self) -> Self {
        Self { drag: 0.0, carrier: DVec3::ZERO, ..self }
    }

    /// The same as it is at a time, seen from the weapon.
    fn at(self, t: f64) -> Self {
        Self { position: self.position + (self.velocity - self.carrier) * t, ..self }
    }

    /// The earliest shot that is at `point(t)` at its time t, by a scan and bisection on the closed form of linear drag.
    fn meeting(self, point: impl Fn(f64) -> DVec3) -> Aim {
        let needed = |t: f64| {
            let k = self.drag;
            let coast = if k == 0.0 { t } else { (1.0 - (-k * t).exp()) / k };
            let fall = if k == 0.0 { t * t / 2.0 } else { (t - coast) / k };
            (point(t) + DVec3::Y * self.gravity * fall) / coast - self.carrier
        };
        let mut late =
            (1..).map(|step| 0.05 * f64::from(step)).find(|&t| needed(t).length() < self.speed).unwrap();
        let mut early = late - 0.05;
        for _ in 0..60 {
            let middle = (early + late) / 2.0;
            if needed(middle).length() < self.speed { late = middle } else { early = middle }
        }
        let velocity = needed(late);
        Aim {
            pitch: velocity.y.atan2(velocity.x.hypot(velocity.z)),
            yaw: velocity.z.atan2(velocity.x),
            time: late,
        }
    }

    fn exact(self) -> Aim {
        self.meeting(|t| self.position + self.velocity * t)
    }

    fn led_by(self, seconds: f64) -> Aim {
        self.meeting(|_| self.position + self.velocity * seconds)
    }

    fn straight_line(self) -> Aim {
        self.led_by(self.position.length() / self.speed)
    }
}

/// The row for a log of so many launches, whose angles have so many decimals.
fn scored(game: Game, launches: u32, decimals: usize, code: impl Fn(Game) -> Aim) -> Score {
    let folder = tempfile::tempdir().unwrap();
    let mut log = String::from("t,pitch,yaw\n");
    for t in (0..launches).map(|launch| 0.2 * f64::from(launch)) {
        let Aim { pitch, yaw, .. } = code(game.at(t));
        writeln!(log, "{t},{:.decimals$},{:.decimals$}", pitch.to_degrees(), yaw.to_degrees()).unwrap();
    }
    let Game { speed, gravity, drag, carrier, position, velocity } = game;
    let text = format!(
        "weapon = {{ speed = {speed}, gravity = {gravity}, drag.linear = {drag}, velocity = {carrier} }}
        target = {{ position = {position}, velocity = {velocity}, radius = 0.1 }}
        solver = {{ method = 'log', log = 'shots.csv' }}"
    );
    std::fs::write(folder.path().join("shots.csv"), log).unwrap();
    std::fs::write(folder.path().join("game.toml"), text).unwrap();
    Scenario::load(folder.path().join("game.toml")).unwrap().score().unwrap().rows.remove(0)
}

type Code = fn(Game) -> Aim;

const IN_A_VACUUM: [(&str, Code); 14] = [
    ("exact", Game::exact),
    ("no lead", |game| game.led_by(0.0)),
    ("straight-line time", Game::straight_line),
    ("one step", |game| game.led_by(game.led_by(0.0).time)),
    ("level time", |game| game.led_by(game.position.with_y(0.0).length() / game.speed)),
    ("no gravity", |game| Game { gravity: 0.0, ..game }.exact()),
    ("double gravity", |game| Game { gravity: 2.0 * game.gravity, ..game }.exact()),
    ("reversed velocity", |game| Game { velocity: -game.velocity, ..game }.exact()),
    ("flipped pitch", |game| Aim { pitch: -game.exact().pitch, ..game.exact() }),
    ("swapped axes", |game| Aim { yaw: 90_f64.to_radians() - game.exact().yaw, ..game.exact() }),
    ("radians", |game| Aim {
        pitch: game.exact().pitch.to_radians(),
        yaw: game.exact().yaw.to_radians(),
        time: 0.0,
    }),
    ("no lead and no gravity", |game| Game { gravity: 0.0, ..game }.led_by(0.0)),
    ("straight-line time and half gravity", |game| {
        Game { gravity: game.gravity / 2.0, ..game }.straight_line()
    }),
    ("straight-line time and flipped yaw", |game| Aim {
        yaw: -game.straight_line().yaw,
        ..game.straight_line()
    }),
];

const ON_A_CARRIER_IN_AIR: [(&str, Code); 7] = [
    ("exact", Game::exact),
    ("no drag", |game| Game { drag: 0.0, ..game }.exact()),
    ("no weapon velocity", |game| Game { carrier: DVec3::ZERO, ..game }.exact()),
    ("no drag and no weapon velocity", |game| game.plain().exact()),
    ("straight-line time and no drag", |game| Game { drag: 0.0, ..game }.straight_line()),
    ("straight-line time and no drag", |game| {
        Game { velocity: game.velocity - game.carrier, ..game.plain() }.straight_line()
    }),
    ("straight-line time and textbook", |game| game.plain().straight_line()),
];

#[test]
fn a_planted_bug_is_named() {
    for seed in 0..6 {
        let game = Game::random(seed);
        for (game, bugs) in [(game.plain(), &IN_A_VACUUM[..]), (game, &ON_A_CARRIER_IN_AIR[..])] {
            for (name, code) in bugs {
                let row = scored(game, if seed == 0 { 1 } else { 24 }, 9, code);
                assert_eq!(row.explained_by.as_deref(), Some(*name), "seed {seed}");
                assert!(row.cause.is_none_or(|cause| cause.ends_with("to 0.01°")), "{name}");
            }
        }
    }
}

#[test]
fn so_it_is_from_a_log_that_is_rounded() {
    for seed in 0..6 {
        let game = Game::random(seed).plain();
        let row = scored(game, 30, 1, |game| game.led_by(0.0));
        assert_eq!(row.explained_by.as_deref(), Some("no lead"));
        let cause = row.cause.unwrap();
        assert!(["0.06°", "0.07°", "0.08°"].iter().any(|within| cause.ends_with(within)), "{cause}");
        assert_eq!(scored(game, 30, 2, Game::exact).explained_by.as_deref(), Some("exact"));
    }
}

#[test]
fn other_faults_get_no_name() {
    for seed in 0..12 {
        let mut dice = Dice::new(1000 + seed);
        let game = if seed % 2 == 0 { Game::random(seed) } else { Game::random(seed).plain() };
        let offset = dice.between(0.3, 3.0).to_radians();
        let factor = dice.between(0.3, 0.75);
        let faults: [&dyn Fn(Game) -> Aim; 5] = [
            &|game| Aim { pitch: game.exact().pitch + offset, ..game.exact() },
            &|game| Aim { yaw: game.straight_line().yaw - offset, ..game.straight_line() },
            &|game| game.led_by(factor * game.exact().time),
            &|game| Game { speed: game.speed * (1.0 + factor), ..game }.exact(),
            &|game| Aim {
                pitch: game.exact().pitch + offset * (40.0 * game.position.z).sin(),
                ..game.exact()
            },
        ];
        for (index, fault) in faults.into_iter().enumerate() {
            let row = scored(game, if seed < 4 { 1 } else { 24 }, 9, fault);
            assert_eq!((row.explained_by, row.cause), (None, None), "seed {seed}, fault {index}");
        }
    }
}

#[test]
fn too_little_lead_is_below_zero_and_too_much_above() {
    let game = Game::random(2).plain();
    let lag = |share: f64| {
        scored(game, 5, 9, |game| game.led_by(share * game.exact().time)).mean_lead_error.unwrap()
    };
    let whole_lead = game.velocity.length() * game.exact().time;
    assert!(
        (-1.1..-0.7).contains(&(lag(0.0) / whole_lead)) && (0.35..0.55).contains(&(lag(1.5) / whole_lead))
    );
}

#[test]
fn a_few_other_aims_are_owned_up_to() {
    let game = Game::random(1).plain();
    let is_odd = |now: Game| now.position.distance(game.at(1.0).position) < 0.01;
    let row = scored(game, 20, 9, |now| if is_odd(now) { now.exact() } else { now.led_by(0.0) });
    assert_eq!(row.cause.unwrap(), "5% hit; 95% of your aims match aiming with no lead, to 0.01°");
}

/// The game works out the target's velocity from its last two frames, which it sees with a little noise.
#[test]
fn so_it_is_where_the_game_has_noisy_estimates_of_its_own() {
    for seed in 0..6 {
        let dice = std::cell::RefCell::new(Dice::new(seed));
        let estimated = |game: Game| {
            let error = DVec3::from_array([(); 3].map(|()| 0.02 * dice.borrow_mut().normal()));
            Game { velocity: game.velocity + error, gravity: game.gravity / 2.0, ..game }.exact()
        };
        let row = scored(Game::random(seed).plain(), 30, 2, estimated);
        assert_eq!(row.explained_by.as_deref(), Some("half gravity"), "seed {seed}");
    }
}
