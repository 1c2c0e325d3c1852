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

/// The lines that count the misses from each cause.
fn blames(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let stdout = sandbox.run(arguments).ok().stdout;
    stdout.lines().filter_map(|line| line.trim_start().strip_prefix("- ")).map(String::from).collect()
}

#[test]
fn the_misses_are_counted_by_cause_with_what_to_try() {
    let lines = |arguments: &str| blames(&sandbox(), arguments);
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
fn only_the_flaws_of_a_sensor_that_matter_are_blamed() {
    // The target's speed along y is 20 until t = 10, and from then on it swings too fast for any tangent. With
    // one sample kept, `linear` does not lead, so a longer history wins back the launches that are over by then.
    let text = "weapon = { speed = 2000, gravity = 0 }\nsensor = { history = 0, latency = 0.001 }
        target = { formula = ['1000', '20*t + 50*max(0, t - 10)*sin(9*t)'], radius = 0.1 }\npredictor.kind = 'linear'";
    let sandbox = Sandbox::new(&[("a.toml", &format!("{text}\nfire.count = 10"))]);
    let half = blames(&sandbox, "score a.toml --set fire.start=5.2 --set fire.every=1");
    assert_eq!(half.len(), 2);
    assert_eq!(half[0], "5 misses from the sensor's history: raise `sensor.history`");
    let few = blames(&sandbox, "score a.toml --set fire.start=9.2 --set fire.every=1");
    assert!(few.len() == 1 && few[0].starts_with("10 misses from the model"), "{few:?}");
}

/// It takes its last two samples to be 1/30 s apart, and knows of any swing along x that its argument gives.
#[cfg(unix)]
const ASSUMES_A_RATE: &str = r#"while read -r request; do echo "$request" | awk -v swing="$1" '{
    sub(/"state":[{][^}]*/, "")
    n = split($0, seen, /"position":/); split(seen[n - 1], old, /[]:,}]/); split(seen[n], new, /[]:,}]/)
    match($0, /"now":[^,]*/); now = substr($0, RSTART + 6, RLENGTH - 6)
    match($0, /"times":[^]]*/); count = split(substr($0, RSTART + 9, RLENGTH - 9), times, ",")
    for (i = 1; i <= count; i++) {
        t = now + times[i]
        list = list (i > 1 ? "," : "") "[" 100 + swing * sin(9 * t) "," new[2] + 30 * (new[2] - old[2]) * (t - new[5]) "]"
    }
    print "{\"positions\": [" list "]}"
}'; done"#;

#[cfg(unix)]
#[test]
fn a_command_that_assumes_a_rate_is_pointed_to_and_not_told_of_keys_that_it_lacks() {
    let lines = |swing: u32| {
        let text = format!(
            "weapon = {{ speed = 200, gravity = 0 }}\nsensor.rate = 20\nfire = {{ count = 4, every = 1 }}
            target = {{ formula = ['100 + {swing}*sin(9*t)', '20*t + 50'], radius = 0.2 }}
            predictor = {{ kind = 'command', command = ['sh', 'mine.sh', '{swing}'] }}"
        );
        blames(&Sandbox::new(&[("a.toml", &text), ("mine.sh", ASSUMES_A_RATE)]), "score a.toml --allow-exec")
    };
    // It leads by half as much again as it should, so the longest flight, which is the last, misses by most.
    assert_eq!(
        lines(0),
        ["4 misses from the predictor: draw its worst launch, with `--set figure.launch=4`"]
    );
    // No built-in predictor foresees the swing.
    let advice = "check how it estimates the motion from them, and that it reads their times";
    assert_eq!(lines(9), [format!("4 misses from the sensor's samples: {advice}")]);
}

#[test]
fn rates_that_differ_never_read_the_same() {
    // The target comes into the range of pitches at t = 1.5, after 2 of the 300 launches.
    let text =
        "weapon = { speed = 1e6, gravity = 0, pitch_range = [0, 90] }\nfire = { count = 300, every = 1 }
        target = { position = [100, -1.5], velocity = [0, 1], radius = 0.1 }\npredictor.kind = 'linear'";
    let sandbox = Sandbox::new(&[("a.toml", text)]);
    sandbox
        .run("score a.toml --min-hit-rate 0.994")
        .ends(1, "298 of 300 optimal shots (99.3%), which is below 99.4%");
    // This stops only the last shot, which passes y = 294.5 at x = 99. That leaves 297 hits, or 299 with no limit.
    let wall = "--set world.obstacle.min=[99,294.4] --set world.obstacle.max=[99.1,294.9]";
    let stdout = sandbox.run(&format!("score a.toml {wall}")).ok().stdout;
    assert!(stdout.contains("99.0% hit; 99.7% without the limit on pitch"), "{stdout}");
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
