//! Times the library from the text of `moving.toml` to its SVG, for `web/` to compare a drag with.

use std::hint::black_box;
use std::time::{Duration, Instant};

use lobshot::Scenario;

const ROUNDS: usize = 501;

fn main() -> Result<(), lobshot::Error> {
    let mut times: Vec<Duration> = Vec::new();
    for _ in 0..ROUNDS {
        let start = Instant::now();
        black_box(Scenario::parse(black_box(include_str!("../scenarios/moving.toml")))?.figure()?.svg());
        times.push(start.elapsed());
    }
    times.sort();
    println!("{:.3} ms from moving.toml to SVG, as a median", times[ROUNDS / 2].as_secs_f64() * 1e3);
    Ok(())
}
