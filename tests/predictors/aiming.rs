//! Commands that aim: what they are asked, what they may answer, and how far off that is.

use std::fs;

use lobshot::{Loader, Outcome, Results, Role, Scenario};
use serde_json::{Value, json};
use tempfile::TempDir;

/// The range is 250 sin 2θ, so 15° and 75° hit.
const LEVEL: &str = "weapon.speed = 50\nweapon.gravity = 10\ntarget.position = [125, 0]\n";

/// A command that notes each request, and gives these answers in turn.
fn answering(tables: &str, answers: &[&str]) -> (Scenario, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let script: String = answers
        .iter()
        .map(|answer| format!("read -r request; echo \"$request\" >>asked; echo '{answer}'\n"))
        .collect();
    let text = format!(
        "solver = {{ method = 'command', command = ['sh', 'aim.sh'] }}\nfire.count = {}\n{tables}",
        answers.len()
    );
    fs::write(folder.path().join("aim.sh"), script).unwrap();
    fs::write(folder.path().join("case.toml"), text).unwrap();
    (Loader::new().allow_exec(true).load(folder.path().join("case.toml")).unwrap(), folder)
}

fn solved(tables: &str, answers: &[&str]) -> Results {
    answering(tables, answers).0.solve().unwrap()
}

#[test]
fn the_request_has_the_weapon_in_place_of_times() {
    let tables = format!(
        "{LEVEL}weapon.position = [1, 2]\nweapon.velocity = [4, 0]\ntarget.velocity = [0, 2]\nparams.k = 3"
    );
    let (scenario, folder) = answering(&tables, &["{}", "{}"]);
    scenario.solve().unwrap();
    let asked = fs::read_to_string(folder.path().join("asked")).unwrap();
    let mut second: Value = serde_json::from_str(asked.lines().nth(1).unwrap()).unwrap();
    assert_eq!(second["observations"].take().as_array().unwrap().len(), 61);
    let expected = json!({
        "now": 0.5, "observations": null, "params": {"k": 3.0},
        "state": {"position": [125.0, 1.0], "velocity": [0.0, 2.0], "acceleration": [0.0, 0.0]},
        "weapon": {"position": [3.0, 2.0], "velocity": [4.0, 0.0], "speed": 50.0, "gravity": 10.0},
    });
    assert_eq!(second, expected);
}

#[test]
fn each_kind_of_answer_is_flown_and_measured_against_the_nearest_exact_shot() {
    let answers = [
        r#"{"pitch_deg": 15, "yaw_deg": 0}"#,
        r#"{"pitch_deg": 72, "note": "a lob"}"#,
        r#"{"velocity": [25, 25]}"#,
        r#"{"pitch_deg": 165}"#,
        r#"{"pitch_deg": 30, "speed": 100}"#,
        "{}",
    ];
    let results = solved(LEVEL, &answers);
    assert!(results.shots.iter().all(|shot| shot.role == Role::Given));
    let hits: Vec<bool> = results.shots.iter().map(|shot| shot.outcome == Outcome::Hit).collect();
    assert_eq!(hits, [true, false, true, false, false]);
    // At a speed of 100 the range is 1000 sin 2θ.
    let errors = [
        [0.0, 0.0],
        [-3.0, 0.0],
        [0.0, 0.0],
        [-60.0, 180.0],
        [30.0 - 0.125_f64.asin().to_degrees() / 2.0, 0.0],
    ];
    for (shot, [pitch, yaw]) in results.shots.iter().zip(errors) {
        let is_right =
            (shot.pitch_error_deg.unwrap() - pitch).abs() < 1e-3 && shot.yaw_error_deg.unwrap().abs() == yaw;
        assert!(is_right, "{shot:?}");
    }
    assert_eq!(
        (results.unsolved[0].fired_at, results.unsolved[0].reason.as_str()),
        (2.5, "the command held its fire")
    );
}

#[test]
fn the_weapons_limits_apply_after_the_answer() {
    let answers = [r#"{"pitch_deg": 10}"#, r#"{"pitch_deg": 40}"#, r#"{"pitch_deg": 70}"#];
    let results = solved(&format!("{LEVEL}weapon.turn_rate = 20\nweapon.pitch_range = [0, 60]"), &answers);
    assert!((results.shots[1].pitch_deg - 20.0).abs() < 1e-9);
    assert!(results.shots.len() == 2 && results.unsolved[0].reason.contains("70"), "{:?}", results.unsolved);
}

#[test]
fn a_bug_is_named_through_spread_and_through_a_late_sensor() {
    // The sensor is a second late, so it sees the target 125 away when it is at 135.
    let tables =
        format!("{LEVEL}weapon.spread = 2\ntarget.velocity = [10, 0]\nsensor.latency = 1\nfire.start = 1");
    let scores = answering(&tables, &[r#"{"pitch_deg": 75}"#]).0.score().unwrap();
    assert_eq!(
        (scores.rows[0].predictor.as_str(), scores.rows[0].explained_by.as_deref()),
        ("command", Some("no lead"))
    );
}

#[test]
fn right_aims_that_miss_point_at_the_weapon() {
    let scores =
        answering(&format!("{LEVEL}weapon.spread = 20"), &[r#"{"pitch_deg": 15}"#, "{}"]).0.score().unwrap();
    let cause = scores.rows[0].cause.as_deref().unwrap();
    assert!(
        cause.ends_with(
            "exact shot, to 0.01°; the misses can come from the weapon's spread and the launches with no shot"
        ),
        "{cause}"
    );
}

#[test]
fn a_bad_answer_is_an_error_that_says_what_is_wrong() {
    let space = LEVEL.replace("[125, 0]", "[125, 0, 0]");
    let choosing = LEVEL.replace("speed = 50", "flight_time = 2");
    let cases = [
        (LEVEL, "15", "with no object"),
        (LEVEL, "aiming now", "not JSON"),
        (LEVEL, r#"{"pitch": 15}"#, "neither `pitch_deg` nor `velocity`"),
        (LEVEL, r#"{"pitch_deg": NaN}"#, "NaN or infinity"),
        (LEVEL, r#"{"pitch_deg": null}"#, "NaN or infinity"),
        (LEVEL, r#"{"pitch_deg": "15"}"#, "no quotes"),
        (LEVEL, r#"{"pitch_deg": 15, "yaw_deg": 20}"#, "two dimensions"),
        (LEVEL, r#"{"pitch_deg": 15, "speed": -1}"#, "not above 0"),
        (LEVEL, r#"{"pitch_deg": 15, "velocity": [1, 1]}"#, "with both"),
        (LEVEL, r#"{"velocity": [1, 1, 1]}"#, "a list of 2 numbers"),
        (LEVEL, r#"{"velocity": [0, 0]}"#, "no direction"),
        (LEVEL, r#"{"velocity": [1e30, 0]}"#, "limit of 1e18"),
        (&space, r#"{"pitch_deg": 15}"#, "no `yaw_deg`"),
        (&choosing, r#"{"pitch_deg": 15}"#, "no `speed`"),
    ];
    for (tables, answer, says) in cases {
        let message = answering(tables, &["{}", answer]).0.solve().unwrap_err().to_string();
        assert!(
            [says, "launch 2 (t = 0.5 s)", "case.toml:1:"].iter().all(|part| message.contains(part)),
            "{answer}: {message}"
        );
    }
    assert!(answering(LEVEL, &["{}\n{}"]).0.solve().unwrap_err().to_string().contains("more than one line"));
    let unallowed = Scenario::parse(&format!("{LEVEL}solver = {{ method = 'command', command = ['sh'] }}"));
    assert!(unallowed.unwrap_err().to_string().contains("--allow-exec"));
}
