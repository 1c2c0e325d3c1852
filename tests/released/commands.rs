//! What the commands share, and `new`, `completions`, help and the version.

use crate::support::folder::Folder;
use crate::support::json::Fields;
use crate::support::{EXACT, LEVEL, MISTAKEN, assert_near};

#[test]
fn help_lists_every_command_and_flag() {
    let folder = Folder::with(&[]);
    for (command, words) in [
        ("", "new render watch solve score completions --version"),
        ("new", "--help"),
        ("render", "--output --format --theme --at --scale --fps --check --set --allow-exec"),
        ("watch", "--no-open --port --theme --set --allow-exec"),
        ("solve", "--json --set --allow-exec"),
        ("score", "--predictors --min-hit-rate --json --set --allow-exec"),
        ("completions", "--help"),
    ] {
        for flag in ["--help", "-h"] {
            let help = folder.run(&format!("{command} {flag}")).exits(0).stdout();
            for word in words.split(' ') {
                assert!(help.contains(word), "`{command} {flag}` lacks {word}");
            }
        }
    }
}

#[test]
fn the_version_is_the_crates() {
    for flag in ["--version", "-V"] {
        assert!(Folder::with(&[]).run(flag).exits(0).stdout().contains(env!("CARGO_PKG_VERSION")));
    }
}

#[test]
fn each_shell_has_completions() {
    let folder = Folder::with(&[]);
    let mut scripts = Vec::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = folder.run(&format!("completions {shell}")).exits(0).stdout();
        assert!(script.contains("lobshot") && !scripts.contains(&script), "{shell}");
        scripts.push(script);
    }
    folder.run("completions no-such-shell").refuses();
}

#[test]
fn new_writes_a_scenario_that_draws_and_never_overwrites() {
    let folder = Folder::with(&[("mine.toml", "precious")]);
    folder.run("new first").exits(0);
    folder.run("new second.toml").exits(0);
    folder.run("new mine").refuses();
    let printed = folder.run("new -").exits(0).stdout();
    assert_eq!(folder.names(), ["first.toml", "mine.toml", "second.toml"]);
    assert_eq!(folder.read("mine.toml"), "precious");
    folder.run("render first.toml").exits(0);
    assert!(!folder.pipe("solve - --json", &printed).exits(0).json().list("shots").is_empty());
}

#[test]
fn bad_input_exits_with_2_and_is_explained_on_stderr_without_colour() {
    let folder = Folder::with(&[("mistaken.toml", MISTAKEN), ("level.toml", LEVEL)]);
    for command in ["solve", "solve --json", "score", "score --json", "render", "render -o -"] {
        for file in ["mistaken.toml", "absent.toml"] {
            let message = folder.run(&format!("{command} {file}")).refuses().stderr();
            assert!(message.contains(file) && !message.contains('\x1b'), "{message}");
        }
        folder.run(command).refuses();
        folder.run(&format!("{command} level.toml --no-such-flag")).refuses();
        folder.run(&format!("{command} level.toml --set weapon.sped=50")).refuses();
    }
    folder.run("no-such-command").refuses();
    assert_eq!(folder.names(), ["level.toml", "mistaken.toml"]);
}

#[test]
fn set_takes_toml_or_a_bare_word_and_changes_every_variant() {
    let text = "
        weapon = { speed = 5, gravity = 10 }
        target = { position = [1, 0], velocity = [3, 0] }
        variant = [{ name = 'a' }, { name = 'b', weapon.speed = 7 }]";
    let flags = "--set weapon.speed=1 --set weapon.speed=50 --set target.position=[125,0] \
        --set predictor.kind=hold --set=solver.shots=\"optimal\"";
    let results = Folder::with(&[]).pipe(&format!("solve - --json {flags}"), text).exits(0).json();
    assert_eq!(results.list("shots").len(), 2);
    for shot in results.list("shots") {
        assert_near(shot.number("pitch_deg"), 15.0, EXACT);
    }
}

#[test]
fn paths_in_a_scenario_from_stdin_start_from_the_current_folder() {
    let folder = Folder::with(&[("data/run.csv", "t,x,y\n0,125,0\n20,125,0\n")]);
    let text = "weapon = { speed = 50, gravity = 10 }\ntarget.track = 'data/run.csv'";
    let results = folder.pipe("solve - --json", text).exits(0).json();
    assert_near(results["shots"][0].number("pitch_deg"), 15.0, EXACT);
    assert!(!folder.pipe("score - --json", text).exits(0).json().list("rows").is_empty());
    assert!(folder.pipe("render -", text).exits(0).stdout().contains("<svg"));
}

#[test]
fn a_reader_that_has_closed_the_pipe_is_no_error() {
    let folder = Folder::with(&[("a.toml", LEVEL)]);
    for arguments in
        ["render a.toml -o -", "solve a.toml", "score a.toml --json", "new -", "completions bash"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let finished = folder.command(arguments).stdout(writer).output().unwrap();
        assert_eq!(finished.status.code(), Some(0), "{arguments}");
    }
}
