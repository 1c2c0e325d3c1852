//! Any bytes as a track and a log, with any keys: they are refused, or the target is at a finite place.
#![no_main]

use lobshot::web::Folder;
use serde_json::Value;

const SCENARIO: &str = "scenario.toml";

/// A fixed flight time needs no search, and this predictor asks for the track's derivatives.
const TRACKED: &str = "
    weapon = { flight_time = 1, gravity = 10 }
    target.track = 'track.csv'
    predictor.kind = 'quadratic'
    fire = { count = 3, every = 1 }
";

const LOGGED: &str = "
    weapon = { speed = 9, gravity = 10 }
    target.track = 'track.csv'
    solver = { method = 'log', log = 'log.csv', max_time = 0.1 }
";

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (track, parts) = lobshot_fuzz::divided(input);
    let mut folder = Folder::default();
    let mut scenario = TRACKED;
    let mut assignments = Vec::new();
    folder.insert("track.csv", track.into());
    for part in &parts {
        if part.heading == "log" {
            folder.insert("log.csv", part.body.into());
            scenario = LOGGED;
        } else {
            let table = if part.heading.starts_with("log.") { "solver" } else { "target" };
            assignments.push(format!("{table}.{}", part.heading));
        }
    }
    folder.insert(SCENARIO, scenario.into());
    let is_recorded = |assignment: &String| {
        assignment.starts_with("target.track.") || assignment.starts_with("solver.log.")
    };
    assignments.retain(is_recorded);
    match folder.open(SCENARIO, &assignments).and_then(|document| document.solve()) {
        Ok(results) => check_results(&results),
        Err(failure) => {
            lobshot_fuzz::check_failure(&failure);
            assert!(!failure.json().contains("the target's motion has no value"), "{failure:?}");
        }
    }
});

/// JSON has `null` for a number that is not finite.
fn check_results(json: &str) {
    let results: Value = serde_json::from_str(json).unwrap();
    for shot in results["shots"].as_array().unwrap() {
        assert!(shot["aim_point"].as_array().unwrap().iter().all(Value::is_number), "{shot}");
    }
}
