//! Runs docs/tutorial.md as it is written, and the examples. Needs `sh` and `python3`.
//!
//! The page's output and figures must be what its own commands make. LOBSHOT_BLESS=1 rewrites them.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

const PAGE: &str = "docs/tutorial.md";
const LOBSHOT: &str = env!("CARGO_BIN_EXE_lobshot");

/// What is printed by a shell command that must succeed.
fn shell(command: &str, folder: &Path) -> String {
    let inherited = env::var_os("PATH").unwrap();
    let path =
        [Path::new(LOBSHOT).parent().unwrap().to_owned()].into_iter().chain(env::split_paths(&inherited));
    let mut shell = Command::new("sh");
    shell.args(["-c", command]).current_dir(folder).env("PATH", env::join_paths(path).unwrap());
    let output = shell.output().unwrap();
    assert!(
        output.status.success(),
        "{command}\n{}",
        String::from_utf8_lossy(&[output.stdout.as_slice(), &output.stderr].concat())
    );
    String::from_utf8(output.stdout).unwrap()
}

/// Whether the file held `fresh`. When blessing, it does afterwards.
fn is_fresh(path: &Path, fresh: &str) -> bool {
    if env::var_os("LOBSHOT_BLESS").is_some() {
        fs::write(path, fresh).unwrap();
    }
    fs::read_to_string(path).is_ok_and(|old| old == fresh)
}

#[test]
fn the_page_is_what_its_commands_print_and_draw() {
    let checkout = tempfile::tempdir().unwrap();
    shell(&format!("cp -r examples '{}'", checkout.path().display()), Path::new("."));
    let (page, mut folder) = (fs::read_to_string(PAGE).unwrap(), checkout.path().to_owned());
    let (mut fresh, mut in_console) = (String::new(), false);
    for line in page.lines() {
        let command = line.strip_prefix("$ ").filter(|_| in_console);
        if !in_console || command.is_some() || line == "```" {
            fresh += &format!("{line}\n");
        }
        match command.map(|command| (command, command.strip_prefix("cd "))) {
            Some((_, Some(into))) => folder.push(into),
            Some((command, None)) => fresh += &shell(&format!("{command} 2>&1"), &folder),
            None => in_console = line == "```console" || (in_console && line != "```"),
        }
    }
    assert!(is_fresh(Path::new(PAGE), &fresh), "{PAGE} is stale: set LOBSHOT_BLESS=1");

    // The prose rests on these.
    let causes: Vec<&str> = fresh.lines().filter(|line| line.contains("% hit; ")).collect();
    let bug = "a flight time of distance/speed, for a target that keeps its velocity, to 0.01°";
    let expected =
        ["the model is wrong", "100% without both noise and latency", "100% without latency", bug, bug];
    assert!(
        causes.len() == expected.len() && causes.iter().zip(expected).all(|(line, end)| line.ends_with(end)),
        "{causes:?}"
    );
    assert!(fresh.lines().any(|line| line.starts_with("after") && line.ends_with("  better")));

    for figure in page.split("](tutorial/").skip(1).map(|rest| rest.split(')').next().unwrap()) {
        let drawn = fs::read_to_string(folder.join(figure)).unwrap();
        assert!(
            is_fresh(&Path::new("docs/tutorial").join(figure), &drawn),
            "{figure} is stale: set LOBSHOT_BLESS=1"
        );
    }
}

#[test]
fn the_code_on_the_page_is_that_of_the_steps() {
    let page = fs::read_to_string(PAGE).unwrap();
    let excerpts: Vec<&str> =
        page.split("```python\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    let scripts = ["step1", "step2", "step3", "step4", "aim", "aim_fixed"];
    assert_eq!(excerpts.len(), scripts.len());
    for (script, excerpt) in scripts.into_iter().zip(excerpts) {
        assert!(
            fs::read_to_string(format!("examples/tutorial/{script}.py")).unwrap().contains(excerpt),
            "{excerpt}"
        );
    }
}

#[test]
fn the_python_example_aims_as_the_linear_predictor_does() {
    let pitches = |flags: &str| {
        let results = shell(&format!("lobshot solve examples/predictor.toml --json {flags}"), Path::new("."));
        let results: serde_json::Value = serde_json::from_str(&results).unwrap();
        results["shots"]
            .as_array()
            .unwrap()
            .iter()
            .map(|shot| shot["pitch_deg"].as_f64().unwrap())
            .collect::<Vec<_>>()
    };
    let (python, linear) = (pitches("--allow-exec"), pitches("--set predictor.kind=linear"));
    assert_eq!((python.len(), linear.len()), (40, 40));
    assert!(python.iter().zip(&linear).all(|(a, b)| (a - b).abs() < 1e-6), "{python:?}\n{linear:?}");
}
