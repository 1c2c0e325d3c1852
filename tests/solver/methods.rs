//! The approximate methods, against the textbook angle formula, and their table in the manual.

use std::{env, fs};

use glam::DVec3;
use lobshot::Role;

use crate::reference::vector;
use crate::{assert_close, shots, solve};

const PLAIN: &str = "speed = 30, gravity = 10";
const START: DVec3 = DVec3::new(40.0, 5.0, 10.0);
const VELOCITY: DVec3 = DVec3::new(-2.0, 0.5, 3.0);
const TARGET: &str = "position = [40, 5, 10], velocity = [-2, 0.5, 3]";

/// The [`PLAIN`] weapon's time to a fixed point. `arc` is -1 for the low arc and 1 for the high.
fn time_to(point: DVec3, arc: f64) -> f64 {
    const SPEED: f64 = 30.0;
    const GRAVITY: f64 = 10.0;

    let x = point.x.hypot(point.z);
    let discriminant = SPEED.powi(4) - GRAVITY * (GRAVITY * x * x + 2.0 * point.y * SPEED * SPEED);
    let angle = (SPEED * SPEED + arc * discriminant.sqrt()).atan2(GRAVITY * x);
    x / (SPEED * angle.cos())
}

/// Checks both shots, given the time whose position each aims at.
fn check(solver: &str, guess: impl Fn(&dyn Fn(f64) -> f64) -> f64) {
    let shots = shots(PLAIN, TARGET, &format!("solver = {{ {solver} }}"));
    assert_eq!(shots.len(), 2);
    for (shot, arc) in shots.iter().zip([-1.0, 1.0]) {
        let time = |guess: f64| time_to(START + VELOCITY * guess, arc);
        let guess = guess(&time);
        assert!(vector(&shot.aim_point).distance(START + VELOCITY * guess) < 1e-9, "{solver}: {shot:?}");
        assert_close(shot.flight_time, time(guess), 1e-10);
        assert_close(shot.aim_error, VELOCITY.length() * (time(guess) - guess).abs(), 1e-6);
    }
}

#[test]
fn stepping_takes_the_first_guess_that_the_shot_beats() {
    for step in [0.01, 0.3] {
        check(&format!("method = 'stepping', step = {step}, max_time = 7"), |time| {
            (0..1000).map(|index| f64::from(index) * step).find(|&guess| time(guess) < guess).unwrap()
        });
    }
}

#[test]
fn stepping_gives_up_out_of_range_or_out_of_time() {
    let results = solve(PLAIN, "position = [100, 0], velocity = [-10, 0]", "solver.method = 'stepping'");
    assert!(results.shots.is_empty() && results.unsolved[0].reason.contains("out of range"));
    let results = solve(PLAIN, "position = [20, 0]", "solver.method = 'stepping'");
    assert_eq!(results.shots.len(), 1);
    assert_eq!(results.unsolved[0].role, Role::Lob);
}

#[test]
fn iterate_takes_its_rounds() {
    for rounds in [0, 1, 3] {
        check(&format!("method = 'iterate', iterations = {rounds}"), |time| {
            (0..rounds).fold(0.0, |guess, _| time(guess))
        });
    }
}

#[test]
fn heading_scales_the_lead() {
    check("method = 'heading'", |time| time(0.0) * (1.0 + VELOCITY.angle_between(START).cos()));
}

#[test]
fn lead_applies_a_share_of_the_exact_lead() {
    for lead in [0.0, 0.6, 1.5] {
        check(&format!("lead = {lead}"), |time| lead * (0..100).fold(0.0, |guess, _| time(guess)));
    }
}

#[test]
fn no_lead_needs_no_intercept() {
    let point = DVec3::X * 50.0;
    for method in ["exact", "iterate", "stepping", "heading"] {
        let solver = format!("solver = {{ lead = 0, method = '{method}' }}");
        let shots = shots(PLAIN, "position = [50, 0], velocity = [40, 0]", &solver);
        assert_eq!(shots.len(), 2, "{method}");
        for (shot, arc) in shots.iter().zip([-1.0, 1.0]) {
            assert_eq!(shot.aim_point, [50.0, 0.0]);
            assert_close(shot.flight_time, time_to(point, arc), 1e-10);
        }
    }
    let within = |time: f64| {
        let solver = format!("solver = {{ lead = 0, max_time = {time} }}");
        shots(PLAIN, "position = [50, 0], velocity = [40, 0]", &solver).len()
    };
    assert_eq!([within(1.0), within(2.0), within(6.0)], [0, 1, 2]);
    // On the level, a range of 160 needs a speed of √(10·160).
    let beyond = solve(PLAIN, "position = [160, 0], velocity = [40, 0]", "solver.lead = 0");
    assert_close(beyond.unsolved[0].speed_needed.unwrap(), 40.0, 1e-9);
}

/// `LOBSHOT_BLESS=1` rewrites the table.
#[test]
fn the_manual_s_table_of_misses_is_current() {
    const PAGE: &str = "docs/solver.md";
    let methods = [
        ("No lead", "method = 'iterate', iterations = 0"),
        ("`iterate`, 1 round", "method = 'iterate'"),
        ("`iterate`, 3 rounds", "method = 'iterate', iterations = 3"),
        ("`heading`", "method = 'heading'"),
        ("`stepping`", "method = 'stepping'"),
        ("`exact`, `lead = 0.5`", "lead = 0.5"),
        ("`exact`", "method = 'exact'"),
    ];
    let targets = [
        ("Crossing", "position = [50, 0, 0], velocity = [0, 0, 8]"),
        ("Fleeing", "position = [50, 0, 0], velocity = [8, 0, 0]"),
        ("Coming in", "position = [50, 0, 0], velocity = [-8, 0, 0]"),
        ("Charging", "position = [80, 0, 0], velocity = [-25, 0, 0]"),
        ("Circling", "position = [40, 0, 0], orbit = { radius = 10, period = 6 }"),
        ("From out of range", "position = [100, 0, 0], velocity = [-8, 0, 0]"),
    ];
    let headings = targets.map(|(name, _)| name).join(" | ");
    let mut table = format!("| Method | {headings} |\n|---|{}\n", "--:|".repeat(targets.len()));
    for (name, solver) in methods {
        let misses = targets.map(|(_, target)| {
            let shots = shots(PLAIN, target, &format!("solver = {{ {solver}, shots = ['optimal'] }}"));
            shots.first().map_or("no shot".into(), |shot| format!("{:.2}", shot.miss))
        });
        table += &format!("| {name} | {} |\n", misses.join(" | "));
    }
    let page = fs::read_to_string(PAGE).unwrap();
    let start = page.find("| Method |").unwrap();
    let end = start + page[start..].find("\n\n").unwrap() + 1;
    if env::var_os("LOBSHOT_BLESS").is_some() {
        fs::write(PAGE, [&page[..start], &table, &page[end..]].concat()).unwrap();
    } else {
        assert_eq!(page[start..end], table, "{PAGE} is stale: set LOBSHOT_BLESS=1");
    }
}
