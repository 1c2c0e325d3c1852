//! `lobshot render`: where figures go, and what a docs build relies on.

use std::fs;
use std::time::{Duration, SystemTime};

use lobshot::Scenario;

use crate::support::folder::Folder;
use crate::support::{LEVEL, MISTAKEN, MOVING};

fn svg(text: &str) -> String {
    Scenario::parse(text).unwrap().figure().unwrap().svg()
}

#[test]
fn a_figure_goes_beside_its_scenario_or_wherever_it_is_sent() {
    let folder = Folder::with(&[("in/a.toml", MOVING), ("v1.0/notes.txt", "")]);
    let expected = svg(MOVING);
    for (flags, file) in [
        ("", "in/a.svg"),
        ("-o short.svg", "short.svg"),
        ("--output long.svg", "long.svg"),
        ("-o no-extension", "no-extension/a.svg"),
        ("-o v1.0", "v1.0/a.svg"),
        ("-o v2.0/", "v2.0/a.svg"),
    ] {
        assert_eq!(folder.run(&format!("render in/a.toml {flags}")).exits(0).stdout(), "");
        assert_eq!(folder.read(file), expected);
    }
    assert_eq!(folder.run("render in/a.toml -o -").exits(0).stdout(), expected);
    assert_eq!(folder.pipe("render -", MOVING).exits(0).stdout(), expected);
    folder.pipe("render - -o piped.svg", MOVING).exits(0);
    assert_eq!(folder.read("piped.svg"), expected);
}

#[test]
fn set_and_theme_override_the_file() {
    let folder = Folder::with(&[("a.toml", &format!("{LEVEL}figure.theme = 'dark'"))]);
    for theme in ["auto", "light", "dark"] {
        let expected = svg(&format!("{LEVEL}figure.theme = '{theme}'"));
        for flag in ["--theme ", "--set figure.theme="] {
            assert_eq!(folder.run(&format!("render a.toml -o - {flag}{theme}")).exits(0).stdout(), expected);
        }
    }
}

#[test]
fn a_folder_keeps_its_structure_and_skips_hidden_names() {
    let folder = Folder::with(&[
        ("in/a.toml", LEVEL),
        ("in/deep/b.toml", MOVING),
        ("in/.hidden.toml", MISTAKEN),
        ("in/.git/c.toml", MISTAKEN),
        ("in/notes.md", MISTAKEN),
        ("elsewhere/d.toml", MISTAKEN),
    ]);
    #[cfg(unix)]
    std::os::unix::fs::symlink("../elsewhere", folder.path("in/link")).unwrap();
    folder.run("render in -o out.v2").exits(0);
    folder.run("render in").exits(0);
    for top in ["out.v2", "in"] {
        assert_eq!(folder.read(&format!("{top}/a.svg")), svg(LEVEL));
        assert_eq!(folder.read(&format!("{top}/deep/b.svg")), svg(MOVING));
    }
}

#[test]
fn every_failure_is_reported_and_the_rest_are_still_drawn() {
    let folder =
        Folder::with(&[("a.toml", MISTAKEN), ("b.toml", LEVEL), ("c.toml", MISTAKEN), ("a.svg", "earlier")]);
    let message = folder.run("render a.toml b.toml c.toml").refuses().stderr();
    assert!(message.contains("a.toml") && message.contains("c.toml"), "{message}");
    assert_eq!(folder.names(), ["a.svg", "a.toml", "b.svg", "b.toml", "c.toml"]);
    assert_eq!(folder.read("a.svg"), "earlier");
}

#[test]
fn check_writes_nothing_and_exits_with_1_for_a_stale_or_missing_figure() {
    let folder = Folder::with(&[("in/a.toml", LEVEL)]);
    folder.run("render in -o out --check").exits(1);
    assert!(!folder.has("out"));
    folder.run("render in -o out").exits(0);
    folder.run("render in -o out --check").exits(0);

    folder.write("in/a.toml", MOVING);
    folder.run("render in -o out --check").exits(1);
    assert_eq!(folder.read("out/a.svg"), svg(LEVEL));

    folder.write("in/b.toml", MISTAKEN);
    folder.run("render in -o out --check").exits(2);
}

#[test]
fn an_output_that_is_already_right_is_not_touched() {
    let folder = Folder::with(&[("a.toml", LEVEL), ("a.svg", &svg(LEVEL))]);
    let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
    fs::File::options().write(true).open(folder.path("a.svg")).unwrap().set_modified(long_ago).unwrap();
    folder.run("render a.toml").exits(0);
    assert_eq!(folder.path("a.svg").metadata().unwrap().modified().unwrap(), long_ago);
}

#[test]
fn no_output_replaces_an_input_or_another_output() {
    let tracked = "weapon = { speed = 50, gravity = 10 }\ntarget.track = 'run.svg'";
    let track = "t,x,y\n0,125,0\n20,125,0\n";
    let folder =
        Folder::with(&[("a.toml", tracked), ("run.svg", track), ("x/b.toml", LEVEL), ("y/b.toml", MOVING)]);
    folder.run("render a.toml -o run.svg").refuses();
    folder.run("render a.toml -o a.toml --format svg").refuses();
    folder.run("render x y -o out").refuses();
    folder.run("render x y -o one.svg").refuses();
    assert_eq!(folder.read("a.toml"), tracked);
    assert_eq!(folder.read("run.svg"), track);
    assert!(!folder.has("out/b.svg") && !folder.has("one.svg"));
}

#[cfg(unix)]
#[test]
fn an_output_keeps_its_permissions_and_links_and_a_read_only_one_is_an_error() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::with(&[("a.toml", LEVEL), ("private.svg", "earlier"), ("locked.svg", "earlier")]);
    fs::set_permissions(folder.path("private.svg"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("private.svg", folder.path("link.svg")).unwrap();
    folder.run("render a.toml -o link.svg").exits(0);
    assert!(folder.path("link.svg").is_symlink());
    assert_eq!(folder.read("private.svg"), svg(LEVEL));
    assert_eq!(folder.path("private.svg").metadata().unwrap().permissions().mode() & 0o777, 0o640);

    fs::set_permissions(folder.path("locked.svg"), fs::Permissions::from_mode(0o444)).unwrap();
    folder.run("render a.toml -o locked.svg").refuses();
    assert_eq!(folder.read("locked.svg"), "earlier");
}
