//! Scenarios and tracks as people write them: the ordinary ones load, and the others are explained.

mod authoring;
mod limits;
mod live;
mod logs;
mod mappings;
mod mistakes;
mod ordinary;
mod sweeps;
mod tracks;
mod variants;
mod weapons;

use std::fmt::{Display, Write};

use lobshot::{Loader, Scenario};

/// Adds a weapon and a target below a fragment that has none, so that its lines keep their numbers.
fn completed(fragment: &str) -> String {
    let has = |table: &str| {
        let own = fragment.split("[[variant]]").next().unwrap_or_default();
        own.lines().any(|line| line.trim_start_matches('[').starts_with(table))
    };
    let weapon = if has("weapon") { "" } else { "\n[weapon]\nspeed = 600\ngravity = 400" };
    let target = if has("target") { "" } else { "\n[target]\nposition = [450, 0]" };
    format!("{fragment}{weapon}{target}\n")
}

/// Every shot, at full precision.
fn shots(scenario: Result<Scenario, impl Display>) -> String {
    let results = scenario.unwrap_or_else(|error| panic!("{error}")).solve().unwrap();
    assert!(!results.shots.is_empty());
    serde_json::to_string(&results).unwrap()
}

/// Loads a scenario file that has a track beside it.
fn load_files(scenario: &[u8], track_name: &str, track: &[u8]) -> Result<Scenario, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("scenario.toml"), scenario).unwrap();
    std::fs::write(folder.path().join(track_name), track).unwrap();
    let prefix = format!("{}{}", folder.path().display(), std::path::MAIN_SEPARATOR);
    Scenario::load(folder.path().join("scenario.toml"))
        .map_err(|error| error.to_string().replace(&prefix, ""))
}

/// The message that refuses a fragment, whose lines that start with `--set` or `--sweep` are flags.
fn refusal(case: &str) -> String {
    let (flags, lines): (Vec<&str>, Vec<&str>) = case.lines().partition(|line| line.starts_with("--s"));
    let loader = flags.iter().fold(Loader::new(), |loader, flag| match flag.strip_prefix("--set ") {
        Some(assignment) => loader.set(assignment),
        None => loader.sweep(&flag["--sweep ".len()..]),
    });
    loader.parse(&completed(&lines.join("\n"))).expect_err(case).to_string()
}

/// Each bad input, and below it the message that it gets.
fn gallery(cases: &[&str], message: impl Fn(&str) -> String) -> String {
    let mut text = String::new();
    for case in cases {
        writeln!(text, "────────\n{case}\n\n{}\n", message(case)).unwrap();
    }
    text
}

/// Compares `text` with `snapshots/NAME.snap`.
fn snapshot(name: &str, text: &str) {
    insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!(name, text);
    });
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}
