//! A model is never blamed on motion that it models exactly, and a wrong one still is.
//! `LOBSHOT_SEEDS=first..last` tries other scenes.

use std::fmt::Write;
use std::fs;
use std::ops::Range;
use std::path::Path;

use lobshot::{Loader, Score};
use rayon::prelude::*;

use crate::dice::Dice;
use crate::oracle;

#[derive(Clone, Copy, PartialEq)]
enum Course {
    Still,
    Straight,
    Parabola,
    Circle,
    Weave,
}

/// Each predictor, with the courses that it models exactly.
const EXACT: [(&str, &[Course]); 8] = [
    ("kind = 'hold'", &[Course::Still]),
    ("kind = 'linear'", &[Course::Straight]),
    ("kind = 'kalman'", &[Course::Straight]),
    ("kind = 'quadratic'", &[Course::Straight, Course::Parabola]),
    ("kind = 'kalman', model = 'quadratic'", &[Course::Straight, Course::Parabola]),
    ("kind = 'turn'", &[Course::Straight, Course::Circle]),
    ("kind = 'formula', formula = ['x + vx*t + ax*t^2/2', 'y + vy*t + ay*t^2/2']", &[Course::Parabola]),
    ("kind = 'command', command = ['sh', 'exact.sh']", &[Course::Parabola, Course::Circle, Course::Weave]),
];

const WEAPONS: [&str; 10] = [
    "speed = 60, gravity = 0",
    "speed = 40, gravity = 10",
    "speed = 150, gravity = 9.81",
    "speed = 60, gravity = 10, spread = 0.2",
    "speed = 60, gravity = 10, velocity = [2, 0], drag.linear = 0.1",
    "speed = 70, gravity = 10, drag.quadratic = 0.003",
    "speed = 50, gravity = 20, tick = { rate = 20, keep = 0.99 }",
    "pitch = 50, gravity = 10",
    "flight_time = 1.5, gravity = 10",
    "kind = 'parabola', speed = 45",
];

/// x(t) = x + vx·t + ax·t²/2 + rx·cos(wx·t), and y likewise with a sine.
struct Motion {
    start: [f64; 2],
    velocity: [f64; 2],
    acceleration: [f64; 2],
    swing: f64,
    rates: [f64; 2],
}

impl Motion {
    fn of(course: Course, dice: &mut Dice) -> Self {
        let mut vector =
            |has: bool, size: f64| [0; 2].map(|_| if has { dice.between(-size, size) } else { 0.0 });
        let offset = vector(true, 15.0);
        let velocity = vector(!matches!(course, Course::Still | Course::Circle), 4.0);
        let acceleration = vector(course == Course::Parabola, 1.0);
        let rate = dice.between(0.7, 3.0);
        Self {
            start: [60.0 + offset[0], offset[1]],
            velocity,
            acceleration,
            swing: if matches!(course, Course::Circle | Course::Weave) {
                dice.between(4.0, 15.0)
            } else {
                0.0
            },
            rates: [rate, if course == Course::Weave { dice.between(1.0, 12.0) } else { rate }],
        }
    }

    fn at(&self, t: f64) -> [f64; 2] {
        let swings = [(self.rates[0] * t).cos(), (self.rates[1] * t).sin()];
        [0, 1].map(|axis| {
            let drift = self.velocity[axis] * t + self.acceleration[axis] * t * t / 2.0;
            self.start[axis] + drift + self.swing * swings[axis]
        })
    }

    /// Lobshot and awk both read these.
    fn formulas(&self) -> [String; 2] {
        [0, 1].map(|axis| {
            let drift = format!("({})*t + ({})*t*t/2", self.velocity[axis], self.acceleration[axis]);
            let swing = format!("{}*{}({}*t)", self.swing, ["cos", "sin"][axis], self.rates[axis]);
            format!("{} + {drift} + {swing}", self.start[axis])
        })
    }
}

struct Recorder {
    rate: f64,
    seconds: f64,
    noise: f64,
    /// Each row is up to this share of an interval late.
    jitter: f64,
    decimals: usize,
    /// The chance that a row repeats the position before it.
    stutter: f64,
    /// No row is logged between these times.
    gap: Range<f64>,
}

impl Recorder {
    fn record(&self, motion: &Motion, dice: &mut Dice) -> String {
        let mut text = "t,x,y\n".to_owned();
        let mut position = motion.at(0.0);
        for row in 0..=(self.rate * self.seconds) as u32 {
            let late = if row == 0 { 0.0 } else { dice.between(0.0, self.jitter) };
            let t = (f64::from(row) + late) / self.rate;
            if dice.between(0.0, 1.0) >= self.stutter {
                position = motion.at(t).map(|value| value + self.noise * dice.normal());
            }
            let [x, y] = position;
            if !self.gap.contains(&t) {
                writeln!(text, "{t:.4},{x:.0$},{y:.0$}", self.decimals).unwrap();
            }
        }
        text
    }
}

/// The keys of `[target]` for a motion in any form that can give it.
fn target(course: Course, motion: &Motion, dice: &mut Dice, folder: &Path) -> String {
    match dice.pick(&["formula", "track", "track", "waypoints"]) {
        "track" => {
            let rate = dice.pick(&[2.0, 5.0, 10.0, 30.0, 60.0, 120.0]);
            let gap_start = dice.between(0.5, 3.0);
            let recorder = Recorder {
                rate,
                seconds: dice.pick(&[4.0_f64, 12.0, 45.0]).max(16.0 / rate),
                noise: dice.pick(&[0.0, 0.0, 0.002, 0.03, 0.4]),
                jitter: dice.pick(&[0.0, 0.0, 0.4]),
                decimals: dice.pick(&[2, 4, 9]),
                // Half a second in one place is a real stop, which none of these models has.
                stutter: dice.pick(&[0.0, 0.0, 0.0, if rate > 2.0 { 0.05 } else { 0.0 }]),
                gap: gap_start..gap_start + dice.pick(&[0.0, 0.0, 0.0, 0.8]),
            };
            fs::write(folder.join("run.csv"), recorder.record(motion, dice)).unwrap();
            "track = 'run.csv'".into()
        }
        "waypoints" if course == Course::Straight => {
            let speed = motion.velocity[0].hypot(motion.velocity[1]);
            format!("waypoints = {:?}, speed = {speed}", [motion.at(0.0), motion.at(1e4)])
        }
        _ => format!("formula = {:?}", motion.formulas()),
    }
}

fn sensor(dice: &mut Dice) -> String {
    if dice.pick(&[true, false, false]) {
        return String::new();
    }
    format!(
        "sensor = {{ rate = {}, history = {}, noise = {}, latency = {} }}",
        dice.pick(&[0.3, 1.0, 4.0, 30.0, 30.0, 100.0]),
        dice.pick(&[0.0, 0.05, 0.5, 2.0, 2.0, 5.0]),
        dice.pick(&[0.0, 0.0, 0.01, 1.0]),
        dice.pick(&[0.0, 0.0, 0.1, 1.0]),
    )
}

/// The scenario's text, and its predictor's rows.
fn score(text: String, folder: &Path) -> (String, Vec<Score>) {
    fs::write(folder.join("case.toml"), &text).unwrap();
    let scores = Loader::new().allow_exec(true).load(folder.join("case.toml")).and_then(|case| case.score());
    let rows = scores.unwrap_or_else(|error| panic!("{error}\n{text}")).rows;
    (text, rows.into_iter().filter(|row| !row.baseline).collect())
}

fn seeds(default: &str) -> Range<u64> {
    let seeds = std::env::var("LOBSHOT_SEEDS").unwrap_or(default.into());
    let (first, last) = seeds.split_once("..").unwrap();
    first.parse().unwrap()..last.parse().unwrap()
}

#[test]
fn an_exact_model_is_never_blamed() {
    let scene = |seed: u64| {
        let mut dice = Dice::new(seed);
        let folder = tempfile::tempdir().unwrap();
        let (predictor, courses) = EXACT[seed as usize % EXACT.len()];
        let course = dice.pick(courses);
        let motion = Motion::of(course, &mut dice);
        fs::write(
            folder.path().join("exact.sh"),
            oracle::script(motion.formulas().each_ref().map(String::as_str)),
        )
        .unwrap();
        // In a variant, `hold` is no baseline and so has a cause.
        let text = format!(
            "seed = {seed}\nweapon = {{ {} }}\ntarget = {{ radius = {}, {} }}\n{}\n\
             fire = {{ start = {}, count = {}, every = {} }}\n\
             [[variant]]\nname = 'Exact'\npredictor = {{ {predictor} }}",
            dice.pick(&WEAPONS),
            dice.pick(&[0.05, 0.3, 1.0]),
            target(course, &motion, &mut dice, folder.path()),
            sensor(&mut dice),
            dice.pick(&[0.0, 0.0, 0.13, 2.5]),
            dice.pick(&[1, 3, 8]),
            dice.pick(&[0.07, 0.3]),
        );
        score(text, folder.path())
    };
    let scenes: Vec<(String, Vec<Score>)> = seeds("0..240").into_par_iter().map(scene).collect();
    let mut faults = Vec::new();
    let mut explained = 0;
    for (text, rows) in &scenes {
        for cause in rows.iter().filter_map(|row| row.cause.as_ref()) {
            explained += usize::from(!cause.contains("perfect predictor"));
            if cause.contains("model") || cause.contains("not known") {
                faults.push(format!("{cause}\n{text}\n"));
            }
        }
    }
    assert!(faults.is_empty(), "{} are blamed:\n{}", faults.len(), faults.join("\n"));
    assert!(explained > scenes.len() / 4, "only {explained} rows have misses to explain");
}

/// A tangent leaves each of these circles by 0.9 or more in a second, and a parabola by 0.2 or more.
#[test]
fn a_wrong_model_is_blamed_through_any_fair_sensor_or_track() {
    let fault = |seed: u64| {
        let mut dice = Dice::new(seed);
        let folder = tempfile::tempdir().unwrap();
        let motion = Motion::of(Course::Circle, &mut dice);
        let recorder = Recorder {
            rate: dice.pick(&[30.0, 60.0]),
            seconds: 12.0,
            noise: dice.pick(&[0.0, 0.002, 0.01]),
            jitter: dice.pick(&[0.0, 0.4]),
            decimals: 4,
            stutter: 0.0,
            gap: 0.0..0.0,
        };
        fs::write(folder.path().join("run.csv"), recorder.record(&motion, &mut dice)).unwrap();
        let formula = format!("formula = {:?}", motion.formulas());
        let text = format!(
            "weapon = {{ flight_time = 2, gravity = 10 }}\ntarget = {{ radius = 0.1, {} }}\n{}\n\
             fire = {{ count = 12, every = 0.4 }}\npredictor.kind = '{}'",
            dice.pick(&[&formula, "track = 'run.csv'"]),
            dice.pick(&["", "sensor = {}", "sensor = { rate = 5, noise = 0.1, latency = 0.1 }"]),
            dice.pick(&["linear", "kalman", "quadratic"]),
        );
        let (text, rows) = score(text, folder.path());
        let cause = rows[0].cause.clone().unwrap_or_default();
        (!cause.contains("model")).then(|| format!("{cause}\n{text}\n"))
    };
    let faults: Vec<String> = seeds("0..40").into_par_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{} are not blamed:\n{}", faults.len(), faults.join("\n"));
}
