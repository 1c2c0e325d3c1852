//! Times `Weapon::aim` beside the loop that games usually write, and prints a Markdown table.
//!
//! The two take turns in short rounds and the quickest round of each counts, so that the ratio
//! holds up on a busy machine.

use std::f64::consts::PI;
use std::hint::black_box;
use std::time::Instant;

use glam::DVec2;
use lobshot::{Aim, Motion, Weapon};

const GRAVITY: f64 = 400.0;
/// The loop's seconds between guesses, and its number of guesses: the defaults of the `stepping` method.
const STEP: f64 = 0.01;
const GUESSES: u32 = 550;

const ROUNDS: u32 = 1000;
/// The calls in a round, which make the two sides' rounds about equally long.
const EXACT_CALLS: u32 = 500;
const LOOP_CALLS: u32 = 20;

fn main() -> Result<(), lobshot::Error> {
    println!("| Both arcs in a vacuum | `Weapon::aim` | Stepping loop | Faster by | Must | Aim |");
    println!("|---|---|---|---|---|---|");
    print_row(&Case {
        name: "Accelerating target",
        speed: 600.0,
        motion: Motion::accelerating([450.0, 0.0, 0.0], [100.0, 100.0, 0.0], [0.0, -50.0, 0.0]),
        position: |t: f64| DVec2::new(450.0 + 100.0 * t, 100.0 * t - 25.0 * t * t),
        required_ratio: 10.0,
        desired_ratio: 30.0,
    })?;
    let centre = Motion::linear([650.0, 50.0, 0.0], [-30.0, 20.0, 0.0]);
    print_row(&Case {
        name: "Orbiting target",
        speed: 650.0,
        motion: centre.orbited([100.0, 0.0, 0.0], [0.0, 100.0, 0.0], PI),
        position: |t: f64| {
            let (sin, cos) = (2.0 * t).sin_cos();
            DVec2::new(650.0 - 30.0 * t + 100.0 * cos, 50.0 + 20.0 * t + 100.0 * sin)
        },
        required_ratio: 3.0,
        desired_ratio: 10.0,
    })
}

struct Case<F> {
    name: &'static str,
    speed: f64,
    /// The target, for the library.
    motion: Motion,
    /// The same target as a function of time, for the loop.
    position: F,
    /// How many times faster than the loop the library must be.
    required_ratio: f64,
    /// How many times faster it aims to be.
    desired_ratio: f64,
}

/// What both sides work out for each arc.
#[derive(Debug)]
struct Shot {
    pitch_deg: f64,
    flight_time: f64,
}

impl Shot {
    fn of(aim: Aim) -> Self {
        Self { pitch_deg: aim.pitch_deg(), flight_time: aim.flight_time() }
    }

    /// The loop aims up to a step late, so the two agree only roughly.
    fn agrees_with(&self, other: &Self) -> bool {
        (self.pitch_deg - other.pitch_deg).abs() < 0.5
            && (self.flight_time - other.flight_time).abs() < 2.0 * STEP
    }
}

fn print_row(case: &Case<impl Fn(f64) -> DVec2>) -> Result<(), lobshot::Error> {
    let weapon = Weapon::ballistic(case.speed, GRAVITY);
    let exact = || {
        let solution = black_box(&weapon).aim(black_box(&case.motion))?;
        Ok::<_, lobshot::Error>([solution.optimal().map(Shot::of), solution.lob().map(Shot::of)])
    };
    let stepped =
        || [-1.0, 1.0].map(|arc| step(black_box(case.speed), black_box(GRAVITY), arc, &case.position));
    for pair in exact()?.into_iter().zip(stepped()) {
        let agree = matches!(&pair, (Some(exact), Some(stepped)) if exact.agrees_with(stepped));
        assert!(agree, "the two must find the same shots: {pair:?}");
    }

    let mut exact_time = f64::INFINITY;
    let mut loop_time = f64::INFINITY;
    for _ in 0..ROUNDS {
        exact_time = exact_time.min(microseconds(EXACT_CALLS, exact));
        loop_time = loop_time.min(microseconds(LOOP_CALLS, stepped));
    }
    let ratio = loop_time / exact_time;
    let verdict = |bar: f64| format!("{bar}× {}", if ratio >= bar { "met" } else { "**missed**" });
    let required = verdict(case.required_ratio);
    let desired = verdict(case.desired_ratio);
    println!(
        "| {} | {exact_time:.2} µs | {loop_time:.1} µs | {ratio:.1}× | {required} | {desired} |",
        case.name
    );
    Ok(())
}

/// Raises a guessed time until the textbook angle's shot arrives sooner. `arc` is -1 for low and 1 for high.
fn step(speed: f64, gravity: f64, arc: f64, position: impl Fn(f64) -> DVec2) -> Option<Shot> {
    for index in 0..GUESSES {
        let guess = f64::from(index) * STEP;
        let DVec2 { x, y } = position(guess);
        let discriminant = speed.powi(4) - gravity * (gravity * x * x + 2.0 * y * speed * speed);
        if discriminant < 0.0 {
            return None;
        }
        let angle = (speed * speed + arc * discriminant.sqrt()).atan2(gravity * x);
        let flight_time = x / (speed * angle.cos());
        if flight_time < guess {
            return Some(Shot { pitch_deg: angle.to_degrees(), flight_time });
        }
    }
    None
}

/// The mean time of one call.
fn microseconds<T>(calls: u32, work: impl Fn() -> T) -> f64 {
    let start = Instant::now();
    for _ in 0..calls {
        black_box(work());
    }
    start.elapsed().as_secs_f64() * 1e6 / f64::from(calls)
}
