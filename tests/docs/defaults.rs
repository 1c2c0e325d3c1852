//! The defaults that the manual states are those that run: writing one changes neither the results nor the figure.

use std::collections::BTreeMap;
use std::fs;

use lobshot::web::Folder;
use serde::Deserialize;

use crate::markdown::{rows, section};

const STILL: &str = "weapon.speed = 30\nweapon.gravity = 10\ntarget.position = [45, 5]";

#[derive(Deserialize)]
struct Scenes {
    scene: Vec<Scene>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Scene {
    text: String,
    files: BTreeMap<String, String>,
    /// For each key whose default matters here, a value that is not the default.
    others: BTreeMap<String, String>,
}

/// All that a user can see of a scenario.
#[derive(PartialEq)]
struct Outputs {
    results: String,
    svg: String,
    live_figure: String,
}

impl Scene {
    fn of(text: &str) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// `None` if it is refused with these assignments.
    fn outputs(&self, assignments: &[String]) -> Option<Outputs> {
        const PAGE: &str = r##"{ "width": 800, "dark": false, "background": "#fff", "font": "serif" }"##;
        let mut folder = Folder::default();
        folder.insert("scene.toml", self.text.clone().into());
        for (name, text) in &self.files {
            folder.insert(name, text.clone().into());
        }
        let mut document = folder.open("scene.toml", assignments).ok()?;
        Some(Outputs {
            results: document.solve().unwrap(),
            svg: document.svg().unwrap(),
            live_figure: document.fit(PAGE).unwrap(),
        })
    }

    /// What is wrong with the claim that `key` is `stated` by default. The `other` value proves that a wrong
    /// claim would show.
    fn fault(&self, key: &str, stated: &str, other: &str) -> Option<String> {
        let unwritten = self.outputs(&[]);
        let changed = self.outputs(&[format!("{key}={other}")]);
        if changed.is_none() || changed == unwritten {
            return Some(format!("`{key} = {other}` is refused, or does not show in its scene"));
        }
        let written = self.outputs(&[format!("{key}={stated}")]);
        (written != unwritten).then(|| format!("the default of `{key}` is not {stated}"))
    }
}

/// The value that a cell states, if it states just one.
fn literal(cell: &str) -> Option<&str> {
    if matches!(cell, "the origin" | "at rest" | "still air") {
        return Some("[0, 0]");
    }
    if cell.parse::<f64>().is_ok() {
        return Some(cell);
    }
    let code = cell.strip_prefix('`')?.strip_suffix('`')?;
    (!code.contains('`')).then_some(code)
}

/// Each dotted key of the reference whose default is one value, with that value.
fn stated_defaults() -> BTreeMap<String, String> {
    let page = fs::read_to_string("docs/scenario.md").unwrap();
    let mut defaults = BTreeMap::new();
    for section in page.split("\n## ") {
        let prefix = match section.lines().next().unwrap() {
            "Top level" => String::new(),
            heading if heading.starts_with("`[") => format!("{}.", heading.trim_matches(['`', '[', ']'])),
            _ => continue,
        };
        for cells in rows(section) {
            if let [key, default, _meaning] = cells[..]
                && let Some(value) = literal(default)
            {
                defaults.insert(format!("{prefix}{}", key.trim_matches('`')), value.to_owned());
            }
        }
    }
    defaults
}

#[test]
fn the_references_defaults_are_those_that_run() {
    let mut defaults = stated_defaults();
    // It has no other value.
    let version = defaults.remove("version").unwrap();
    assert!(Scene::of(STILL).outputs(&[format!("version={version}")]).is_some());

    let scenes: Scenes = toml::from_str(include_str!("defaults.toml")).unwrap();
    let mut faults = Vec::new();
    for scene in &scenes.scene {
        for (key, other) in &scene.others {
            match defaults.remove(key) {
                Some(stated) => faults.extend(scene.fault(key, &stated, other)),
                None => faults.push(format!("the reference states no one default for `{key}`")),
            }
        }
    }
    faults.extend(defaults.keys().map(|key| format!("`{key}` has no scene in defaults.toml")));
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_wrong_default_is_found() {
    let scene = Scene::of(STILL);
    assert_eq!(scene.fault("figure.pause", "3", "2").unwrap(), "the default of `figure.pause` is not 3");
    // One launch is the same at any interval.
    assert!(scene.fault("fire.every", "3", "2").unwrap().contains("does not show"));
}

#[test]
fn the_default_titles_are_those_that_are_drawn() {
    let page = fs::read_to_string("docs/scenario.md").unwrap();
    let row = rows(section(&page, "Top level")).find(|cells| cells[0] == "`title`").unwrap();
    let stated: Vec<&str> = row[1].split('"').skip(1).step_by(2).collect();
    let moving = format!("{STILL}\ntarget.velocity = [1, 0]");
    let untargeted = "weapon = { speed = 30, gravity = 10 }\nsolver = { method = 'given', pitch = 30 }";
    let texts = [&moving, STILL, untargeted];
    assert_eq!(stated.len(), texts.len());
    for (text, title) in texts.into_iter().zip(stated) {
        assert_eq!(Scene::of(text).fault("title", &format!("{title:?}"), "Another"), None);
    }
}

#[test]
fn the_predictors_default_windows_are_those_that_run() {
    let page = fs::read_to_string("docs/predictors.md").unwrap();
    let mut checked = 0;
    for cells in rows(section(&page, "Built-in predictors")) {
        let Some(window) = literal(cells[3]) else { continue };
        let kind = cells[0].trim_matches('`');
        let scene = Scene::of(&format!(
            "{STILL}\ntarget.orbit = {{ radius = 2, period = 5 }}\nsensor.noise = 0.01\npredictor.kind = {kind}"
        ));
        assert_eq!(scene.fault("predictor.window", window, "0.3"), None, "{kind}");
        checked += 1;
    }
    assert_eq!(checked, 3);
}

#[test]
fn the_engines_default_rates_and_dampings_are_those_that_run() {
    let page = fs::read_to_string("docs/engines.md").unwrap();
    let mut checked = 0;
    for cells in rows(section(&page, "Engines by name")) {
        let engine = cells[0].trim_matches('`');
        let scene = Scene::of(&format!("{STILL}\nweapon.tick.engine = {engine}\nsolver.shots = 'optimal'"));
        assert_eq!(scene.fault("weapon.tick.rate", cells[1], "30"), None, "{engine}");
        if let Some(damping) = literal(cells[4]) {
            assert_eq!(scene.fault("weapon.tick.damping", damping, "0.02"), None, "{engine}");
            checked += 1;
        }
    }
    assert_eq!(checked, 8);
}
