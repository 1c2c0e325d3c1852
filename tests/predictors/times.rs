//! The times that a command is asked about, and the curve that joins its answer.

use std::fs;

use lobshot::{Loader, Scores};
use serde_json::Value;

use crate::oracle;

struct Asked {
    scores: Scores,
    /// The times of the first request.
    times: Vec<f64>,
}

/// Scores a command that knows the target's formulas.
fn ask(formulas: [&str; 2], tables: &str) -> Asked {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("exact.sh"), oracle::script(formulas)).unwrap();
    let text = format!(
        "target.formula = {formulas:?}\n{tables}\n\
         predictor = {{ kind = 'command', command = ['sh', '-c', 'tee -a requests | sh exact.sh'] }}"
    );
    fs::write(folder.path().join("case.toml"), text).unwrap();
    let scores =
        Loader::new().allow_exec(true).load(folder.path().join("case.toml")).unwrap().score().unwrap();
    let requests = fs::read_to_string(folder.path().join("requests")).unwrap();
    let first: Value = serde_json::from_str(requests.lines().next().unwrap()).unwrap();
    Asked { scores, times: serde_json::from_value(first["times"].clone()).unwrap() }
}

#[test]
fn an_exact_command_hits_with_a_lob_of_thirty_seconds() {
    let tables = "weapon = { speed = 150, gravity = 9.81 }\nfire.count = 10\ntarget.radius = 0.05";
    let scores = ask(["90 + 20*cos(2*t)", "25 + 20*sin(2*t)"], tables).scores;
    assert_eq!([scores.rows[0].hit_rate, scores.rows[1].hit_rate], [1.0, 1.0]);
}

#[test]
fn a_short_flight_is_asked_about_mostly_while_it_lasts() {
    // The shot takes half a second, and the solver would look for one of up to 3·(2·40/10 + 20/40) = 25.5 s.
    let Asked { scores, times } =
        ask(["20", "t"], "weapon = { speed = 40, gravity = 10 }\nsolver.shots = 'optimal'");
    assert!(scores.warnings.is_empty());
    assert!(times.len() < 100 && times.is_sorted_by(|a, b| a < b));
    assert!(times.iter().filter(|&&time| time > 1.0).count() < 15);
    assert!(times[0] == 0.0 && times[times.len() - 1] > 25.5);
}

#[test]
fn a_path_too_lively_for_the_times_is_reported_and_not_blamed_on_the_model() {
    let tables = "weapon = { speed = 150, gravity = 9.81 }\nfire.count = 10\nsolver.shots = 'lob'\ntarget.radius = 0.1";
    let scores = ask(["90 + 5*sin(40*t)", "0"], tables).scores;
    assert!(matches!(&scores.warnings[..], [only] if only.contains("the curve that joins its positions")));
    let cause = scores.rows[0].cause.as_deref().unwrap();
    assert!(
        cause.ends_with("the misses can come from the curve that joins the command's positions"),
        "{cause}"
    );
}
