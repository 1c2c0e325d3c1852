//! `lobshot score`, and every field of its JSON.

use serde_json::Value;

use crate::support::folder::Folder;
use crate::support::json::Fields;
use crate::support::{EXACT, LEVEL, MISTAKEN, assert_near};

/// A target that crosses the line of fire, and a formula that does not lead it. With 21 launches the
/// median and the 95th percentile each fall on one launch, however percentiles are interpolated.
const CROSSING: &str = "
weapon = { speed = 100, gravity = 0 }
target = { position = [100, 0], velocity = [0, 20], radius = 21 }
predictor = { kind = 'formula', formula = ['x', 'y'] }
fire = { count = 21, every = 0.25 }
";

const RERUNS: [&str; 3] =
    ["hit_rate_without_noise", "hit_rate_without_latency", "hit_rate_with_perfect_sensor"];

fn score(text: &str, flags: &str) -> Value {
    let folder = Folder::with(&[("in/course.toml", text)]);
    let scores = folder.run(&format!("score in/course.toml --json {flags}")).exits(0).json();
    assert_eq!(scores.count("version"), 1);
    assert!(scores.list("warnings").iter().all(Value::is_string));
    scores
}

#[track_caller]
fn row<'a>(scores: &'a Value, predictor: &str, role: &str) -> &'a Value {
    let found = scores.list("rows").iter().find(|row| row["predictor"] == predictor && row["role"] == role);
    found.unwrap_or_else(|| panic!("no row for {predictor} and {role} in {scores}"))
}

/// How a shot in [`CROSSING`] fares when it is aimed at where the target is.
struct Unled {
    flight_time: f64,
    miss: f64,
}

fn unled(launch: u32) -> Unled {
    let height = 20.0 * 0.25 * f64::from(launch);
    let distance = height.hypot(100.0);
    // Relative to the shot the target moves in a line, which passes |position × velocity|/speed from it.
    let relative_speed = (100.0 * 100.0 / distance).hypot(20.0 - 100.0 * height / distance);
    Unled { flight_time: distance / 100.0, miss: 100.0 * 20.0 / relative_speed }
}

#[test]
fn the_statistics_are_those_of_the_shots() {
    // Each launch misses by more than the one before.
    let shots: Vec<Unled> = (0..21).map(unled).collect();
    let hits = shots.iter().filter(|shot| shot.miss <= 21.0).count() as u64;
    assert!(hits > 0 && hits < 21 && shots.is_sorted_by(|a, b| a.miss < b.miss));
    let mean_lag = shots.iter().map(|shot| 20.0 * shot.flight_time).sum::<f64>() / 21.0;

    let scores = score(CROSSING, "");
    for (predictor, baseline) in [("formula", false), ("hold", true)] {
        let row = row(&scores, predictor, "optimal");
        assert_eq!(row.text("scenario"), "course");
        row.assert_null("variant");
        assert_eq!(row["baseline"], baseline);
        assert_eq!(row.count("launches"), 21);
        assert_eq!(row.count("hits"), hits);
        assert_eq!(row.count("unsolved"), 0);
        assert_eq!(row.count("blocked"), 0);
        assert_near(row.number("hit_rate"), hits as f64 / 21.0, 1e-12);
        assert_near(row.number("median_miss"), shots[10].miss, EXACT);
        assert_near(row.number("p95_miss"), shots[19].miss, EXACT);
        assert_near(row.number("mean_lead_error"), -mean_lag, EXACT);
        assert_near(row.number("mean_prediction_error"), mean_lag, EXACT);
        assert_eq!(row.count("worst_launch"), 21);
        for rerun in RERUNS {
            row.assert_null(rerun);
        }
    }
    assert_ne!(row(&scores, "formula", "optimal").text("cause"), "");
    row(&scores, "hold", "optimal").assert_null("cause");
}

#[test]
fn a_predictor_that_always_hits_has_nothing_to_explain() {
    let scores = score(CROSSING, "--predictors linear --set sensor.latency=0.1 --set fire.start=3");
    for (predictor, baseline) in [("linear", false), ("perfect", true)] {
        let row = row(&scores, predictor, "optimal");
        assert_eq!(row["baseline"], baseline);
        assert_eq!(row.number("hit_rate"), 1.0);
        for statistic in ["median_miss", "p95_miss", "mean_lead_error", "mean_prediction_error"] {
            assert_near(row.number(statistic), 0.0, EXACT);
        }
        for rerun in RERUNS {
            row.assert_null(rerun);
        }
        row.assert_null("cause");
    }
}

/// The row of a formula that aims at the last sample. The target moves 0.1 during a flight, which is
/// within its radius, and 1 during a second of latency, which is not.
fn row_with_sensor(sensor: &str) -> Value {
    let text = format!(
        "weapon = {{ speed = 1000, gravity = 0 }}
        target = {{ position = [100, 0], velocity = [0, 1], radius = 0.5 }}
        predictor = {{ kind = 'formula', formula = ['x', 'y'] }}
        fire = {{ start = 4, count = 20 }}
        sensor = {{ {sensor} }}"
    );
    row(&score(&text, ""), "formula", "optimal").clone()
}

#[test]
fn misses_are_run_again_without_noise_without_latency_and_without_both() {
    let noisy = row_with_sensor("noise = 20");
    assert!(noisy.number("hit_rate") < 0.5);
    assert_eq!(noisy.number("hit_rate_without_noise"), 1.0);
    noisy.assert_null("hit_rate_without_latency");
    assert_eq!(noisy.number("hit_rate_with_perfect_sensor"), 1.0);

    let late = row_with_sensor("latency = 1");
    assert_eq!(late.number("hit_rate"), 0.0);
    late.assert_null("hit_rate_without_noise");
    assert_eq!(late.number("hit_rate_without_latency"), 1.0);
    assert_eq!(late.number("hit_rate_with_perfect_sensor"), 1.0);

    let both = row_with_sensor("noise = 20, latency = 1");
    assert_eq!(both.number("hit_rate_without_noise"), 0.0);
    assert_eq!(both.number("hit_rate_without_latency"), noisy.number("hit_rate"));
    assert_eq!(both.number("hit_rate_with_perfect_sensor"), 1.0);
}

#[test]
fn each_role_has_a_row_and_blocked_shots_are_counted() {
    let wall = "world.obstacle = [{ min = [60, -5], max = [65, 20] }]";
    let scores = score(&format!("{LEVEL}{wall}\nfire.count = 3"), "--predictors linear");
    assert_eq!(row(&scores, "linear", "optimal").count("blocked"), 3);
    assert_eq!(row(&scores, "linear", "optimal").count("hits"), 0);
    assert_eq!(row(&scores, "linear", "lob").count("blocked"), 0);
    assert_eq!(row(&scores, "linear", "lob").count("hits"), 3);
}

#[test]
fn launches_with_no_shot_lower_the_hit_rate_and_are_in_no_statistic() {
    // The weapon reaches 250, and backs away until the target is 125, 225, 325 and 425 off.
    let text = "weapon = { speed = 50, gravity = 10, velocity = [-1, 0] }
        target.position = [125, 0]
        fire = { count = 4, every = 100 }";
    let scores = score(text, "");
    let some = row(&scores, "perfect", "optimal");
    assert_eq!(some.count("unsolved"), 2);
    assert_eq!(some.number("hit_rate"), 0.5);
    assert_near(some.number("p95_miss"), 0.0, EXACT);

    let scores = score(text, "--set weapon.speed=5");
    let none = row(&scores, "perfect", "optimal");
    assert_eq!(none.count("unsolved"), 4);
    assert_eq!(none.number("hit_rate"), 0.0);
    for statistic in ["median_miss", "p95_miss", "mean_lead_error", "mean_prediction_error", "worst_launch"] {
        none.assert_null(statistic);
    }
}

#[test]
fn variants_that_differ_only_in_their_predictor_share_baselines() {
    let variants = "variant = [{ name = 'a' }, { name = 'b', predictor.kind = 'linear' }]";
    let scores = score(&format!("{CROSSING}{variants}"), "");
    assert_eq!(row(&scores, "formula", "optimal").text("variant"), "a");
    assert_eq!(row(&scores, "linear", "optimal").text("variant"), "b");
    row(&scores, "hold", "optimal").assert_null("variant");

    let scores = score(&format!("{CROSSING}variant = [{{ name = 'c', weapon.speed = 90 }}]"), "");
    assert_eq!(row(&scores, "hold", "optimal").text("variant"), "c");
}

#[test]
fn named_predictors_replace_the_scenarios_own_and_keep_its_settings() {
    let scores = score(CROSSING, "--predictors linear,quadratic,turn,kalman");
    assert!(scores.list("rows").iter().all(|row| row["predictor"] != "formula"));
    for kind in ["linear", "quadratic", "turn", "kalman"] {
        assert_eq!(row(&scores, kind, "optimal").number("hit_rate"), 1.0);
    }
    let scores = score(CROSSING, "--predictors linear,formula");
    assert_near(row(&scores, "formula", "optimal").number("median_miss"), unled(10).miss, EXACT);
    Folder::with(&[("a.toml", CROSSING)]).run("score a.toml --predictors no-such-kind").refuses();
}

#[test]
fn a_folder_stands_for_its_scenarios_in_order_of_name() {
    let folder = Folder::with(&[
        ("first.toml", LEVEL),
        ("in/c.toml", LEVEL),
        ("in/a.toml", LEVEL),
        ("in/b/deep.toml", LEVEL),
        ("in/.hidden.toml", MISTAKEN),
    ]);
    let scores = folder.run("score first.toml in --json").exits(0).json();
    let mut names: Vec<&str> = scores.list("rows").iter().map(|row| row.text("scenario")).collect();
    names.dedup();
    assert_eq!(names, ["first", "a", "deep", "c"]);
}

#[test]
fn the_least_hit_rate_binds_every_row_but_the_baselines() {
    let folder = Folder::with(&[("a.toml", CROSSING), ("mistaken.toml", MISTAKEN)]);
    folder.run("score a.toml --predictors linear --min-hit-rate 1").exits(0);
    folder.run("score a.toml --min-hit-rate 0.1").exits(0);
    let failed = folder.run("score a.toml --min-hit-rate 0.9 --json").exits(1);
    assert!(!failed.json().list("rows").is_empty());
    assert_ne!(folder.run("score a.toml --predictors hold --min-hit-rate 1").exits(0).stderr(), "");
    folder.run("score a.toml mistaken.toml --min-hit-rate 0.9").exits(2);
    folder.run("score a.toml --min-hit-rate 80").refuses();
}

#[test]
fn without_json_the_scores_are_text_on_stdout() {
    let printed = Folder::with(&[("a.toml", CROSSING)]).run("score a.toml").exits(0).stdout();
    assert!(printed.contains("formula"), "{printed}");
    assert!(serde_json::from_str::<Value>(&printed).is_err());
}
