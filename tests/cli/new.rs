//! `new --track`.

use crate::sandbox::{Ran, Sandbox};

/// A loop of this size and duration in 200 rows, around a far-off centre.
fn lap(header: &str, size: f64, seconds: f64, has_height: bool) -> String {
    let row = |index: u32| {
        let turn = f64::from(index) / 30.0;
        let height = if has_height { format!(",{}", size * 0.1 * (2.0 * turn).sin()) } else { String::new() };
        format!(
            "{},{},{}{height}\n",
            seconds * f64::from(index) / 199.0,
            size * (40.0 + turn.cos()),
            size * (0.6 * turn.sin() - 7.0)
        )
    };
    format!("{header}\n{}", (0..200).map(row).collect::<String>())
}

#[test]
fn the_scenario_suits_a_track_of_any_size_and_pace() {
    for (size, seconds, has_height) in
        [(0.2, 3.0, true), (30.0, 20.0, true), (500.0, 8.0, false), (2e4, 3600.0, false)]
    {
        let header = if has_height { "t_s,x,y,z" } else { "t_s,x,y" };
        let sandbox = Sandbox::new(&[("data/run.csv", &lap(header, size, seconds, has_height))]);
        sandbox.run("new figures/lap --track data/run.csv").ends(0, "rows      200");
        let scores = sandbox.run("score figures/lap.toml --json").ok().json();
        let rate = |predictor: &str| {
            let mut rows = scores["rows"].as_array().unwrap().iter();
            rows.find(|row| row["predictor"] == predictor).unwrap()["hit_rate"].as_f64().unwrap()
        };
        assert!(
            rate("perfect") == 1.0 && rate("linear") >= 0.5 && rate("hold") < rate("linear"),
            "{size}: {scores}"
        );
        assert_eq!(scores["warnings"].as_array().unwrap().len(), 0, "{scores}");
        assert!(!sandbox.run("render figures/lap.toml").ok().stderr.contains("warning"), "{size}");
    }
}

#[test]
fn it_says_what_it_read_and_what_it_guessed() {
    let sandbox = Sandbox::new(&[(
        "run \"1\".csv",
        "frame,id,x,y\n10,1,0,0\n10,2,5,5\n20,2,6,4\n30,2,8,3\n30,1,1,1\n40,2,9,1\n",
    )]);
    let new = |track: &str| Ran::from(sandbox.command("new -").args(["--track", track]).output().unwrap());
    let guessed = new("run \"1\".csv").ends(0, "check the rate and the choice of rows");
    assert!(guessed.stdout.contains(r#"track = { file = "run \"1\".csv", rate = 30, where = { id = 2 } }"#));

    let stated = new("{ file = 'run \"1\".csv', rate = 5, where = { id = 2 } }").ok();
    for line in [
        "time from `frame` at 5 a second; position from `x`, `y`",
        "rows      4",
        "duration  6.00 s",
        "0.500 rows a second",
        "x from 5 to 9, y from 1 to 5",
    ] {
        assert!(stated.stderr.contains(line) && stated.stdout.contains(line), "{line}: {stated:?}");
    }
    assert!(!stated.stderr.contains("warning"));
    sandbox.pipe("score -", &stated.stdout).ok();
}

#[test]
fn a_track_that_stands_still_is_no_error_and_one_that_cannot_be_read_leaves_no_file() {
    let sandbox = Sandbox::new(&[
        ("one.csv", "t,x,y\n0,3,4"),
        ("still.csv", "t,x,y,z\n0,3,4,5\n9,3,4,5"),
        ("prose.txt", "no numbers"),
    ]);
    for name in ["one", "still"] {
        sandbox.run(&format!("new {name} --track {name}.csv")).ok();
        sandbox.run(&format!("render {name}.toml")).ok();
    }
    sandbox.run("new prose --track prose.txt").ends(2, "no rows of numbers");
    sandbox.run("new absent --track absent.csv").ends(2, "cannot read absent.csv");
    assert!(!sandbox.path("prose.toml").exists() && !sandbox.path("absent.toml").exists());
}

#[test]
fn a_row_whose_id_has_slid_to_another_column_gets_a_warning() {
    let warnings = |rows: &str, id: &str| {
        let sandbox = Sandbox::new(&[("run.csv", rows)]);
        let track = format!("{{ file = 'run.csv', where = {{ id = {id} }} }}");
        let ran = Ran::from(sandbox.command("new - --track").arg(track).output().unwrap()).ok();
        ran.stderr.lines().filter(|line| line.starts_with("warning")).collect::<String>()
    };
    let thousands =
        "t,x,y,id\n0,980.5,4,7\n0,3,3,8\n1,990.5,4,7\n2,1,000.5,4,7\n2,1,003,3,8\n3,1,010.5,4,7\n";
    assert!(warnings(thousands, "7").contains("another column: 2 rows are left out, from line 5 on"));
    let blank = "t x y id\n0 1 4 ann\n1 2   ann\n1 2   bob\n2 3 4 ann\n";
    assert!(warnings(blank, "'ann'").contains("another column: 1 row is left out, from line 3 on"));

    // Rows of other kinds, and those that only lack a note, are no concern of the filter.
    assert_eq!(warnings("id,t,x,y\n1,0,1,4\n2,1,1,1,1,1\n3,1\n1,2,3,4\n", "1"), "");
    assert_eq!(warnings("t,id,x,y,note\n0,1,1,4,start\n1,2,1,1\n2,1,3,4\n", "1"), "");
}

#[test]
fn a_missing_cell_is_refused_however_late_its_targets_rows_start() {
    let others: String = (0..300).map(|time| format!("1 {time} 0 0 9\n")).collect();
    let sandbox =
        Sandbox::new(&[("run.txt", &format!("id t x y speed\n{others}2 0 1 4 9\n2 1   4 9\n2 2 3 4 9\n"))]);
    sandbox.run("new a --track {file='run.txt',where={id=2}}").ends(2, "this row has 4 cells, not 5");
}

#[test]
fn it_lists_the_targets_says_which_way_is_up_and_waits_out_the_sensors_history() {
    let rows =
        (0..100).map(|t| format!("{t},7,deer,{t},0,5\n{t},23,wolf,{},0,30\n", 3 * t)).collect::<String>();
    let sandbox = Sandbox::new(&[("log.csv", &format!("time_s,entity,kind,x,y,z\n{rows}"))]);
    let ran = sandbox.run("new - --track log.csv").ends(0, "23 (wolf), 7 (deer); 23 goes furthest");
    assert!(ran.stderr.contains("up        y") && ran.stdout.contains("up = \"y\""), "{ran:?}");
    let value = |key: &str| ran.stdout.lines().find_map(|line| line.strip_prefix(key)).unwrap();
    assert_eq!(value("start = "), value("history = "));
}

#[test]
fn a_check_or_a_comparison_that_settles_nothing_says_what_to_do() {
    let text = "weapon = { speed = 50, gravity = 10 }\ntarget = { position = [90, 0], velocity = [9, 0] }";
    let sandbox = Sandbox::new(&[("a.toml", text)]);
    sandbox.run("render a.toml --check").ends(1, "the same command without --check");
    sandbox.run("score a.toml --predictors linear --against hold").ends(0, "fire over a longer course");
    assert!(!sandbox.run("score a.toml --predictors linear").ok().stderr.contains("longer course"));
}

#[test]
fn a_mistake_in_a_flag_names_that_flag() {
    let sandbox = Sandbox::new(&[("run.csv", "t,x,y\n0,1,2\n1,2,3\n"), ("a.toml", crate::sandbox::LEVEL)]);
    for (arguments, words) in [
        ("new - --track {file='run.csv',wher=1}", "--track:1:17"),
        ("new - --track {file='run.csv',position=[0,1]}", "--> --track:1:"),
        ("new - --track {file='nowhere.csv'}", "--track:1:7"),
        ("new - --track {rate=25}", "--> --track:1:"),
        ("new - --track {file=", "shell: --track '{"),
        ("solve a.toml --sweep target.position=[1,", "shell: --sweep '"),
    ] {
        let stderr = sandbox.run(arguments).ends(2, words).stderr;
        assert!(!stderr.contains("--set") && !stderr.contains("target.track="), "{stderr}");
    }
}

#[test]
fn the_rows_of_one_target_are_chosen_however_the_heading_joins_its_words() {
    for heading in ["EntityId", "entityId", "ObjectID", "Entity Id", "entity_id"] {
        let rows = format!("t,{heading},x,y\n0,1,0,0\n0,2,5,5\n1,2,6,4\n2,2,8,3\n2,1,1,1\n3,2,9,1\n");
        let sandbox = Sandbox::new(&[("run.csv", &rows)]);
        sandbox.run("new mine --track run.csv").ok();
        assert!(sandbox.read("mine.toml").contains("x from 5 to 9"), "{heading}");
        sandbox.run("solve mine.toml").ok();
    }
}

#[test]
fn the_weapon_stands_beside_a_straight_track_and_not_at_its_end() {
    for (header, along) in [("t,x,y", 0), ("t,y,x", 1)] {
        let rows: String = (0..=100).map(|step| format!("{},{step},0\n", f64::from(step) / 5.0)).collect();
        let sandbox = Sandbox::new(&[("run.csv", &format!("{header}\n{rows}"))]);
        sandbox.run("new run --track run.csv").ok();
        let scenario: toml::Table = sandbox.read("run.toml").parse().unwrap();
        let coordinate = |axis: usize| scenario["weapon"]["position"][axis].as_float().unwrap();
        assert!(coordinate(along) == 50.0 && coordinate(1 - along).abs() > 20.0, "{scenario:?}");
    }
}

#[test]
fn a_choice_of_rows_that_a_flag_adds_to_says_so() {
    let sandbox = Sandbox::new(&[
        ("run.csv", "t,id,name,x,y\n0,1,imp,5,0\n0,2,orc,9,0\n9,1,imp,6,0\n9,2,orc,8,0\n"),
        (
            "a.toml",
            "weapon = { speed = 50, gravity = 10 }\ntarget.track = { file = 'run.csv', where.id = 1 }",
        ),
    ]);
    sandbox.run("solve a.toml --set target.track.where.name=orc").ends(2, "must match every key of `where`");
    sandbox.run("solve a.toml --set target.track.where.id=2").ok();
}
