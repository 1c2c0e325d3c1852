//! Aiming and flight, against calculations that share no code with them.

mod bounds;
mod coordinates;
mod edges;
mod engines;
mod examples;
mod given;
mod limits;
mod methods;
mod mounts;
mod outcomes;
mod planted;
mod planted_real;
mod real;
mod reference;
mod terrain;

use lobshot::{Results, Scenario, Shot};

/// Asks for every intercept.
const ALL: &str = "solver.shots = 'all'";

/// Solves a weapon and a target, given as the insides of inline tables, with any `other` tables.
fn solve(weapon: &str, target: &str, other: &str) -> Results {
    let text = format!("weapon = {{ {weapon} }}\ntarget = {{ {target} }}\n{other}");
    let results = Scenario::parse(&text).and_then(|scenario| scenario.solve());
    let results = results.unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert!(results.warnings.is_empty(), "{:?}\n{text}", results.warnings);
    results
}

fn shots(weapon: &str, target: &str, other: &str) -> Vec<Shot> {
    solve(weapon, target, other).shots
}

#[track_caller]
fn assert_close(actual: f64, expected: f64, share: f64) {
    assert!((actual - expected).abs() <= share * expected.abs(), "{actual} is not {expected}");
}
