//! `score`.

use crate::sandbox::Sandbox;

/// A straight line, which `linear` foresees exactly and `hold` misses by far.
const CRUISE: &str = r#"
weapon = { speed = 200, gravity = 0 }
target = { position = [100, 0], velocity = [0, 20], radius = 1 }
predictor.kind = "linear"
fire = { count = 20, every = 0.1 }
"#;

/// A tight circle, from which a tangent strays by more than the radius in any flight.
const CIRCLE: &str = r#"
weapon = { speed = 200, gravity = 0 }
target = { position = [200, 0], orbit = { radius = 20, period = 2 }, radius = 0.01 }
predictor.kind = "linear"
fire = { count = 20, every = 0.1 }
"#;

fn sandbox() -> Sandbox {
    Sandbox::new(&[("cruise.toml", CRUISE), ("circle.toml", CIRCLE)])
}

#[test]
fn the_table_has_each_scenario_with_its_baselines_and_causes() {
    let ran = sandbox().run("score cruise.toml circle.toml").ok();
    assert_eq!(ran.row(&["cruise", "linear"])[3..], ["100%", "84–100%", "20/20", "0", "0", "0", "0"]);
    assert_eq!(ran.row(&["circle", "(perfect)"])[3..6], ["100%", "84–100%", "20/20"]);
    let hold = ran.row(&["cruise", "(hold)"]);
    assert!(hold[3] == "0%" && hold[8].starts_with('-'), "no lead is too little: {hold:?}");
    assert!(ran.row(&["circle", "linear", "0% hit"])[3].contains("the model is wrong"));
    assert_eq!(ran.stderr, "");
}

#[test]
fn the_misses_are_counted_by_cause_with_what_to_try() {
    let lines = |arguments: &str| -> Vec<String> {
        let stdout = sandbox().run(arguments).ok().stdout;
        stdout.lines().filter_map(|line| line.trim_start().strip_prefix("- ")).map(String::from).collect()
    };
    assert!(lines("score cruise.toml").is_empty());
    assert_eq!(
        lines("score cruise.toml --set sensor.rate=30 --set sensor.history=0.01"),
        ["20 misses from the sensor's history: raise `sensor.history`"]
    );
    // The pitch that hits is asin(0.1) + atan(0.2·t), nearly. It passes 15° between the launches at 0.8 s and 0.9 s.
    let limit = "--set weapon.pitch_range=[0,15]";
    let limited = "11 misses from the limit on pitch: change `weapon.pitch_range`";
    assert_eq!(lines(&format!("score cruise.toml {limit}")), [limited]);
    let both = lines(&format!("score cruise.toml {limit} --set sensor.rate=30 --set sensor.history=0.01"));
    assert_eq!(both, [limited, "9 misses from the sensor's history: raise `sensor.history`"]);
    let circle = lines("score circle.toml");
    assert!(circle.len() == 1 && circle[0].starts_with("20 misses from the model: draw"), "{circle:?}");
}

#[test]
fn rounding_is_shown_as_zero_even_where_every_shot_hits() {
    let ran = Sandbox::new(&[]).pipe("score -", crate::sandbox::LEVEL).ok();
    assert_eq!(ran.row(&["(perfect)", "lob"])[2..], ["100%", "21–100%", "1/1", "0", "0", "0", "0"]);
}

#[test]
fn named_predictors_replace_the_scenarios_own() {
    let json = sandbox().run("score . --predictors turn,quadratic --json").ok().json();
    let names: Vec<String> = json["rows"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| format!("{} {}", row["scenario"], row["predictor"]).replace('"', ""))
        .collect();
    assert_eq!(
        names[..5],
        ["circle turn", "circle quadratic", "circle hold", "circle perfect", "cruise turn"]
    );
    assert_eq!(json["rows"][0]["hit_rate"], 1.0);
    sandbox().run("score cruise.toml --predictors kalmann").ends(2, "did you mean `kalman`");
}

#[test]
fn named_predictors_need_permission_only_if_one_is_a_program() {
    let text = CRUISE.replace(r#".kind = "linear""#, " = { kind = 'command', command = ['absent'] }");
    let sandbox = Sandbox::new(&[("a.toml", &text)]);
    assert_eq!(
        sandbox.run("score a.toml --predictors kalman --json").ok().json()["rows"][0]["hit_rate"],
        1.0
    );
    sandbox.run("score a.toml --predictors kalman,command").ends(2, "--allow-exec");
    let sandbox = Sandbox::new(&[("a.toml", CRUISE)]);
    sandbox
        .run("score a.toml --predictors command --set predictor.command=['absent']")
        .ends(2, "--allow-exec");
}

#[test]
fn a_flag_sets_up_each_named_predictor_that_has_its_key() {
    let sandbox =
        Sandbox::new(&[("a.toml", &CRUISE.replace("predictor.kind = \"linear\"", "sensor.noise = 1"))]);
    let misses = |flags: &str| -> Vec<f64> {
        let json = sandbox.run(&format!("score a.toml --json {flags}")).ok().json();
        json["rows"].as_array().unwrap().iter().map(|row| row["median_miss"].as_f64().unwrap()).collect()
    };
    let window = "--set predictor.window=0.2";
    let model = "--set predictor.model=quadratic";
    let together = misses(&format!("--predictors linear,kalman {window} {model}"));
    let linear = misses(&format!("--set predictor.kind=linear {window}"));
    assert_eq!(together[0], linear[0]);
    assert_eq!(together[1], misses(&format!("--set predictor.kind=kalman {window} {model}"))[0]);
    assert_ne!(together[0], misses("--predictors linear")[0]);
    assert_eq!(together[2..], linear[1..], "the baselines keep their defaults");
    assert_eq!(misses("--predictors formula --set predictor.formula=['x','y']")[0], linear[1]);
    sandbox
        .run(&format!("score a.toml --predictors linear {model}"))
        .ends(2, "has no effect on the \"linear\"");
    let unscored = format!("score a.toml --predictors linear --set predictor.kind=kalman {model}");
    sandbox.run(&unscored).ends(0, "warning: `predictor.model` has no effect on the \"linear\"");
}

#[test]
fn the_least_hit_rate_binds_every_row_but_the_baselines() {
    let sandbox = sandbox();
    assert_eq!(sandbox.run("score cruise.toml --min-hit-rate 1").ok().stderr, "");
    let ran =
        sandbox.run("score cruise.toml circle.toml --min-hit-rate 0.5 --json").ends(1, "circle: linear");
    assert_eq!(ran.stderr.lines().count(), 1);
    assert_eq!(ran.json()["rows"].as_array().unwrap().len(), 6);
    sandbox.run("score cruise.toml --set predictor.kind=hold --min-hit-rate 1").ends(0, "checked nothing");
    for rate in ["80", "-0.1", "nan"] {
        sandbox.run(&format!("score cruise.toml --min-hit-rate {rate}")).ends(2, "from 0 to 1");
    }
}

#[test]
fn every_bad_file_is_reported_before_any_is_scored() {
    let sandbox = Sandbox::new(&[("a.toml", "[weapon"), ("b.toml", CRUISE), ("c.toml", "[target")]);
    assert_eq!(sandbox.run("score .").ends(2, "a.toml").ends(2, "c.toml").stdout, "");
}
