//! `Scenario`, `Loader`, `Figure` and the results. The tests of `solve` and `score` check each field's
//! value, and these tie the Rust values to that JSON.

use lobshot::{Loader, Outcome, Role, Scenario, Theme};
use serde_json::{json, to_value};

use crate::support::folder::Folder;
use crate::support::svg::Svg;
use crate::support::{EXACT, LEVEL, MISTAKEN, assert_near, level_flight_time};

fn first_pitch(scenario: Result<Scenario, lobshot::Error>) -> f64 {
    scenario.unwrap().solve().unwrap().shots[0].pitch_deg
}

#[test]
fn a_scenario_comes_from_text_or_a_file() {
    let folder = Folder::with(&[("level.toml", LEVEL), ("mistaken.toml", MISTAKEN)]);
    assert_near(first_pitch(Scenario::parse(LEVEL)), 15.0, EXACT);
    assert_near(first_pitch(Scenario::load(folder.path("level.toml"))), 15.0, EXACT);
    assert_near(first_pitch(Loader::new().parse(LEVEL)), 15.0, EXACT);
    assert_near(first_pitch(Loader::default().load(folder.path("level.toml"))), 15.0, EXACT);
    assert!(Scenario::parse(MISTAKEN).is_err());
    assert!(Scenario::load(folder.path("mistaken.toml")).is_err());
    assert!(Scenario::load(folder.path("absent.toml")).is_err());
}

#[test]
fn a_track_is_found_beside_its_file_or_from_the_current_folder_for_text() {
    let text = "weapon = { speed = 50, gravity = 10 }\ntarget.track = 'run.csv'";
    let folder = Folder::with(&[("in/a.toml", text), ("in/run.csv", "t,x,y\n0,125,0\n20,125,0\n")]);
    assert_near(first_pitch(Scenario::load(folder.path("in/a.toml"))), 15.0, EXACT);

    let text = "weapon = { flight_time = 2.25, gravity = 9.81 }
        target.track = 'tests/inputs/version-1/every-key.csv'";
    // Halfway between the rows at 1 s and 3.5 s.
    assert_eq!(Scenario::parse(text).unwrap().solve().unwrap().shots[0].aim_point, [63.25, 3.625, 0.25]);
}

#[test]
fn a_loaders_later_override_wins() {
    // At 100 u/s the range is 1000·sin 2θ.
    let loader = Loader::new().set("weapon.speed=1").set("weapon.speed=100").set("target.position=[500, 0]");
    let folder = Folder::with(&[("level.toml", LEVEL)]);
    assert_near(first_pitch(loader.parse(LEVEL)), 15.0, EXACT);
    let shots = loader.clone().load(folder.path("level.toml")).unwrap().solve().unwrap().shots;
    assert_near(shots[0].speed, 100.0, EXACT);
    assert!(loader.set("weapon.sped=1").parse(LEVEL).is_err());
}

#[test]
fn a_command_must_be_allowed() {
    let text = format!("{LEVEL}predictor = {{ kind = 'command', command = ['./absent'] }}");
    assert!(Scenario::parse(&text).is_err());
    assert!(Loader::default().parse(&text).is_err());
    assert!(Loader::new().allow_exec(true).allow_exec(false).parse(&text).is_err());
    assert!(Loader::new().allow_exec(true).parse(&text).unwrap().solve().is_err());
}

#[test]
fn results_and_scores_serialize_as_the_commands_print_them() {
    let text = format!("{LEVEL}variant = [{{ name = 'fast' }}, {{ name = 'slow', weapon.speed = 20 }}]");
    let folder = Folder::with(&[("level.toml", &text)]);
    let scenario = Scenario::load(folder.path("level.toml")).unwrap();

    let results = scenario.solve().unwrap();
    assert_eq!(results.shots[1].variant.as_deref(), Some("fast"));
    assert_eq!(results.shots[1].role, Role::Lob);
    assert_eq!(results.shots[1].outcome, Outcome::Hit);
    assert_eq!(results.unsolved[0].role, Role::Optimal);
    assert_eq!(to_value(&results).unwrap(), folder.run("solve level.toml --json").json());

    let scores = scenario.score().unwrap();
    assert!(scores.rows.iter().any(|row| row.scenario == "level" && row.hits == 1));
    assert_eq!(to_value(&scores).unwrap(), folder.run("score level.toml --json").json());
}

#[test]
fn roles_and_outcomes_serialize_as_words() {
    let roles = [Role::Optimal, Role::Lob, Role::Other];
    assert_eq!(to_value(roles).unwrap(), json!(["optimal", "lob", "other"]));
    let outcomes = [Outcome::Hit, Outcome::Blocked, Outcome::Miss];
    assert_eq!(to_value(outcomes).unwrap(), json!(["hit", "blocked", "miss"]));
}

#[test]
fn a_figure_is_what_the_command_draws() {
    let figure = Scenario::parse(LEVEL).unwrap().figure().unwrap();
    let folder = Folder::with(&[("a.toml", LEVEL)]);
    let render = |flags: &str| folder.run(&format!("render a.toml -o - {flags}")).exits(0);
    assert_eq!(figure.svg(), render("").stdout());
    assert_eq!(figure.still_svg(1.5), render("--at 1.5").stdout());
    assert_eq!(figure.png(1.5, 0.5).unwrap(), render("--format png --at 1.5 --scale 0.5").0.stdout);
    assert_eq!(figure.png(figure.duration(), 1.0).unwrap(), render("--format png").0.stdout);
    assert!(Svg::parse(&figure.svg()).is_animated());
    assert!(!Svg::parse(&figure.still_svg(1.5)).is_animated());
    assert!(figure.png(0.0, 0.0).is_err());
    assert!(figure.png(0.0, 1e6).is_err());
}

#[test]
fn a_loop_lasts_until_the_last_impact_and_then_for_the_pause() {
    let duration =
        |tables: &str| Scenario::parse(&format!("{LEVEL}{tables}")).unwrap().figure().unwrap().duration();
    let lob = level_flight_time(75.0);
    assert_near(duration(""), lob + 1.0, 0.002);
    assert_near(duration("figure = { playback = 4, pause = 0.25 }"), lob / 4.0 + 0.25, 0.002);
    assert_near(duration("fire = { start = 5, count = 2, every = 3 }"), 3.0 + lob + 1.0, 0.002);
}

#[test]
fn a_theme_replaces_the_files() {
    assert_eq!(Theme::default(), Theme::Auto);
    let scenario = |theme: &str| Scenario::parse(&format!("{LEVEL}figure.theme = '{theme}'")).unwrap();
    let svg = |scenario: Scenario| scenario.figure().unwrap().svg();
    assert_eq!(svg(scenario("dark").with_theme(Theme::Auto)), svg(scenario("auto")));
    assert_eq!(svg(scenario("dark").with_theme(Theme::Light)), svg(scenario("light")));
    assert_eq!(svg(scenario("light").with_theme(Theme::Dark)), svg(scenario("dark")));
    assert_ne!(svg(scenario("light")), svg(scenario("dark")));
    assert_ne!(svg(scenario("light")), svg(scenario("auto")));
}

#[test]
fn a_track_that_ends_too_soon_is_a_warning_everywhere() {
    let text = "weapon = { speed = 50, gravity = 10 }\ntarget.track = 'run.csv'";
    let folder = Folder::with(&[("a.toml", text), ("run.csv", "t,x,y\n0,124,0\n0.5,125,0\n")]);
    let scenario = Scenario::load(folder.path("a.toml")).unwrap();
    let solved = scenario.solve().unwrap().warnings;
    let scored = scenario.score().unwrap().warnings;
    let drawn = scenario.figure().unwrap().warnings().to_vec();
    for (command, warnings) in [("solve --json", solved), ("score --json", scored), ("render -o -", drawn)] {
        let finished = folder.run(&format!("{command} a.toml")).exits(0);
        assert!(!warnings.is_empty(), "{command}");
        for warning in &warnings {
            assert!(finished.stderr().contains(warning), "{command}: {warning}");
        }
        if command.ends_with("--json") {
            assert_eq!(finished.json()["warnings"], json!(warnings));
        }
    }
}
