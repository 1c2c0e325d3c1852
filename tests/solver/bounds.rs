//! Work that a file can inflate ends, and says so. Ordinary hard scenes never get that far.

use lobshot::{Error, Motion, Results, Scenario, Weapon};

use crate::{ALL, assert_close, shots, solve};

const PLAIN: &str = "speed = 600, gravity = 400";

fn attempt(target: &str, other: &str) -> Result<Results, Error> {
    Scenario::parse(&format!("weapon = {{ {PLAIN} }}\ntarget = {{ {target} }}\n{other}"))?.solve()
}

#[test]
fn a_wild_formula_ends_with_a_warning() {
    let results = attempt("formula = ['500 + 100*sin(1e9*t)', '0']", "").unwrap();
    assert!(results.warnings[0].contains("intercepts may be missing"));
}

#[test]
fn the_search_for_a_speed_says_when_it_ends_early() {
    let results = attempt("formula = ['5000 + 100*sin(1e9*t) - 100*sin(1e9*t)', '0']", "").unwrap();
    assert!(results.unsolved[0].speed_needed.is_none());
    assert!(results.unsolved[0].reason.contains("the speed that it needs"));
}

#[test]
fn the_search_for_a_speed_ends_when_its_horizon_overflows() {
    let fleeing = Motion::linear([10.0, 0.0, 0.0], [5.0, 0.0, 0.0]);
    let solution = Weapon::ballistic(1.0, 1e-308).aim(&fleeing).unwrap();
    assert!(solution.optimal().is_none());
    assert!(!solution.is_complete(), "{solution:?}");
}

#[test]
fn a_thousand_intercepts_end_with_a_warning() {
    let results = attempt("position = [500, 0], orbit = { radius = 100, period = 1e-4 }", ALL).unwrap();
    assert_eq!(results.shots.len(), 1000);
    assert_eq!(results.warnings.len(), 1);
}

#[test]
fn a_run_of_such_launches_is_stopped_early() {
    let refusal = |period: f64, count: u32| {
        let target = format!("position = [500, 0], orbit = {{ radius = 50, period = {period} }}");
        attempt(&target, &format!("{ALL}\nfire.count = {count}")).unwrap_err().to_string()
    };
    assert!(refusal(1e-4, 100).contains("intercepts may be missing"));
    assert!(refusal(2e-3, 100_000).contains("limit on work for one run"));
}

#[test]
fn a_huge_max_time_changes_nothing() {
    for air in ["", ", drag.linear = 0.2", ", drag.quadratic = 0.001", ", tick = { rate = 60, keep = 0.999 }"]
    {
        let times = |max_time: &str| {
            let target = "position = [300, 0], orbit = { radius = 30, period = 2 }";
            shots(&format!("{PLAIN}{air}"), target, &format!("{ALL}\nsolver.max_time = {max_time}"))
        };
        let usual = times("10");
        let huge = times("1e18");
        assert_eq!([usual.len(), huge.len()], [2, 2], "{air}");
        for (usual, huge) in usual.iter().zip(huge) {
            assert_close(huge.flight_time, usual.flight_time, 1e-7);
        }
    }
}

#[test]
fn many_iterations_end_at_the_exact_shot() {
    let weapon = format!("{PLAIN}, drag.quadratic = 0.001");
    let target = "position = [300, 0], velocity = [20, 0]";
    let iterated = shots(&weapon, target, "solver = { method = 'iterate', iterations = 10000 }");
    assert!(iterated.len() == 2 && iterated.iter().all(|shot| shot.aim_error < 1e-4));
}

#[test]
fn poles_and_overflow_hide_no_intercept() {
    for (formula, count) in [("500 + 10/(t - 1)", 4), ("300 + exp(t^2)", 2)] {
        let results =
            solve(PLAIN, &format!("formula = ['{formula}', '0']"), &format!("{ALL}\nsolver.max_time = 100"));
        assert_eq!(results.shots.len(), count, "{formula}");
    }
}

/// Without gravity these targets turn thousands of times within the default horizon. Following every turn
/// would take so many launches past the limit on work for one run.
#[test]
fn a_target_that_turns_out_of_reach_is_cheap_to_rule_out() {
    const LAUNCHES: &str = "fire = { count = 64, every = 0 }\nsolver.max_time = 1e9";
    for weave in ["'90 + 10*t', '20*sin(5*t)'", "'90 + 10*t + 20*sin(5*t)', '0'"] {
        let results = solve("speed = 5, gravity = 0", &format!("formula = [{weave}]"), LAUNCHES);
        assert_close(results.unsolved[0].speed_needed.unwrap(), 10.0, 1e-5);
    }
}

/// A shot has gone ln(1 + k·v·t)/k, so it first gets to a distance d at (e^(k·d) − 1)/(k·v).
#[test]
fn a_late_intercept_is_found_within_one_turn_of_the_first_chance() {
    for (target, nearest) in [
        ("position = [200, 0], orbit = { radius = 20, period = 3 }", 180.0),
        ("waypoints = [[175, 0], [200, 30], [210, -5]], speed = 30, repeat = 'loop'", 175.0),
        ("formula = ['0', '-200 + 20*cos(2*t)']", 180.0),
        ("position = [400, 0], orbit = { radius = 20, period = 3 }", 380.0),
    ] {
        let weapon = "speed = 30, gravity = 0, drag.quadratic = 0.05";
        let first_chance = f64::exp_m1(0.05 * nearest) / (0.05 * 30.0);
        let time = shots(weapon, target, "solver.max_time = 1e9")[0].flight_time;
        assert!(time >= first_chance * (1.0 - 1e-6), "{target}: {time}, not {first_chance}");
        assert!(time <= first_chance * (1.0 + 1e-6) + 3.5, "{target}: {time}, not {first_chance}");
    }
}
