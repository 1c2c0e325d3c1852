//! `new --from`.

use std::fs;

use crate::sandbox::Sandbox;

/// The path of each of the gallery's scenarios below `scenarios/`, less the extension.
fn gallery() -> Vec<String> {
    let page = fs::read_to_string("docs/gallery.md").unwrap();
    let headings = page.lines().filter(|line| line.starts_with("### "));
    let paths =
        headings.map(|line| line.split_once("(../scenarios/").unwrap().1.strip_suffix(".toml)").unwrap());
    let paths: Vec<String> = paths.map(String::from).collect();
    assert!(paths.len() > 20);
    paths
}

fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap()
}

fn shipped(path: &str) -> String {
    fs::read_to_string(format!("scenarios/{path}")).unwrap()
}

#[test]
fn every_example_draws_the_gallerys_figure_by_the_command_that_it_names() {
    for path in gallery() {
        let sandbox = Sandbox::new(&[]);
        let said = sandbox.run(&format!("new post/mine --from {}", name_of(&path))).ok().stderr;
        for file in sandbox.files() {
            assert!(file.starts_with("post/") && said.replace('\\', "/").contains(&file), "{path}: {file}");
            let text = String::from_utf8_lossy(&sandbox.bytes(&file)).into_owned();
            for line in text.lines().filter(|line| !line.contains("lobshot's source")) {
                let folders = ["scenarios/", "output/", "docs/", "examples/", "tests/"];
                assert!(
                    !folders.iter().any(|folder| line.contains(folder)),
                    "{path} needs a checkout: {line}"
                );
            }
        }
        sandbox.run(said.split('`').nth(1).unwrap().strip_prefix("lobshot ").unwrap()).ok();
        assert!(sandbox.bytes("post/mine.svg") == fs::read(format!("output/{path}.svg")).unwrap(), "{path}");
    }
}

#[test]
fn help_and_completions_know_the_gallerys_names() {
    let sandbox = Sandbox::new(&[]);
    let help = sandbox.run("new --help").ok().stdout;
    let items = help.lines().filter_map(|line| line.trim().strip_prefix("- ")?.split_once(':'));
    let mut listed: Vec<&str> = items.map(|(name, _)| name).collect();
    let gallery = gallery();
    let mut names: Vec<&str> = gallery.iter().map(|path| name_of(path)).collect();
    listed.sort_unstable();
    names.sort_unstable();
    names.dedup();
    assert_eq!(listed, names);
    assert!(help.contains("How far to lead"));
    for shell in ["bash", "zsh", "fish"] {
        let script = sandbox.run(&format!("completions {shell}")).ok().stdout;
        assert!(names.iter().all(|name| script.contains(name)), "{shell}");
    }
}

#[test]
fn any_end_of_its_path_names_an_example() {
    let sandbox = Sandbox::new(&[]);
    for spelling in ["lead", "lead.toml", "scenarios/lead", "scenarios/lead.toml", "./scenarios/lead.toml"] {
        assert_eq!(sandbox.run(&format!("new - --from {spelling}")).ok().stdout, shipped("lead.toml"));
    }
    for spelling in ["zigzag", "proving-ground/zigzag", "scenarios/proving-ground/zigzag.toml"] {
        let printed = sandbox.run(&format!("new - --from {spelling}")).ok().stdout;
        assert_eq!(printed, shipped("proving-ground/zigzag.toml"));
    }
}

#[test]
fn what_is_refused_gets_a_reason_and_leaves_nothing() {
    let sandbox = Sandbox::new(&[]);
    for (arguments, reason) in [
        ("in/a --from laed", "did you mean `lead`? `lobshot new --help` lists"),
        ("in/a --from mine/lead.toml", "no example `mine/lead.toml`"),
        ("in/a --from style", "`lobshot new --help` lists"),
        ("in/a --from .", "no example"),
        ("in/a --from=", "no example"),
        ("in/a --from lead --track run.csv", "suit only its own target"),
        ("in/style --from vorhalt", "a file that the example needs"),
        ("- --from strafe", "needs strafe.csv beside it"),
    ] {
        assert_eq!(sandbox.run(&format!("new {arguments}")).ends(2, reason).stdout, "");
        assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 0, "{arguments}");
    }
}

#[test]
fn nothing_is_overwritten_and_then_nothing_is_written() {
    for (file, reason) in [("a.toml", "a.toml already exists"), ("style.toml", "differs")] {
        let sandbox = Sandbox::new(&[(file, "precious")]);
        sandbox.run("new a --from vorhalt").ends(2, reason);
        assert_eq!(sandbox.files(), [file]);
        assert_eq!(sandbox.read(file), "precious");
    }
}

#[test]
fn two_starts_share_their_companions() {
    let sandbox = Sandbox::new(&[]);
    sandbox.run("new a --from vorhalt").ends(0, "wrote style.toml");
    assert!(!sandbox.run("new b --from vorhalt").ok().stderr.contains("style.toml"));
    assert_eq!(sandbox.files(), ["a.toml", "b.toml", "deutsch.toml", "style.toml"]);
}

#[test]
fn a_scenario_that_cannot_be_created_takes_its_companions_with_it() {
    let sandbox = Sandbox::new(&[]);
    sandbox.run(&format!("new {} --from vorhalt", "long".repeat(100))).ends(2, "long");
    assert_eq!(sandbox.files(), [""; 0]);
}
