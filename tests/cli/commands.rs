//! `solve`, `new`, `completions` and help.

use unicode_width::UnicodeWidthStr;

use crate::sandbox::{LEVEL, Ran, Sandbox};

#[test]
fn solve_prints_the_textbook_angles() {
    let ran = Sandbox::new(&[("a.toml", LEVEL)]).run("solve a.toml").ok();
    assert_eq!(ran.row(&["optimal"]), ["optimal", "low", "15.00°", "50", "2.59 s", "[125, 0]", "0", "hit"]);
    assert_eq!(ran.row(&["lob"]), ["lob", "high", "75.00°", "50", "9.66 s", "[125, 0]", "0", "hit"]);
    assert_eq!(ran.stderr, "");
}

#[test]
fn columns_line_up_in_any_script() {
    let text = format!("{LEVEL}[[variant]]\nname = '弾道'\n[[variant]]\nname = 'Ünïcode name'\n");
    let ran = Sandbox::new(&[]).pipe("solve -", &text).ok();
    let last_column: Vec<usize> =
        ran.stdout.lines().map(|line| line.rsplit_once(' ').unwrap().0.width()).collect();
    assert_eq!(last_column, [last_column[0]; 5]);
}

#[test]
fn a_target_out_of_range_is_a_result_with_a_reason() {
    // The least speed for a range of 125 is √(10 × 125) = 35.355.
    let sandbox = Sandbox::new(&[("a.toml", LEVEL)]);
    assert!(sandbox.run("solve a.toml --set weapon.speed=20").ok().row(&["optimal"])[1].contains("35.36"));
    let json = sandbox.run("solve a.toml --set weapon.speed=20 --json").ok().json();
    assert!((json["unsolved"][0]["speed_needed"].as_f64().unwrap() - 1250_f64.sqrt()).abs() < 1e-6);
}

#[test]
fn overrides_add_up_and_json_has_full_precision() {
    let ran =
        Sandbox::new(&[]).pipe("solve - --json --set weapon.speed=100 --set target.position=[500,0]", LEVEL);
    let time = ran.ok().json()["shots"][0]["flight_time"].as_f64().unwrap();
    assert!((time - 20.0 * 15_f64.to_radians().sin()).abs() < 1e-9);
}

#[test]
fn mistakes_go_to_stderr_with_their_place() {
    let sandbox = Sandbox::new(&[("a.toml", &LEVEL.replace("speed", "sped"))]);
    for command in ["solve", "score", "render"] {
        assert_eq!(sandbox.run(&format!("{command} a.toml")).ends(2, "a.toml:2:1").stdout, "");
        sandbox.run(&format!("{command} absent.toml")).ends(2, "absent.toml");
    }
    sandbox.pipe("solve -", "[weapon").ends(2, "stdin:1:");
    sandbox.run("solve").ends(2, "Usage");
}

#[cfg(unix)]
#[test]
fn a_command_runs_only_when_allowed() {
    let text = format!("{LEVEL}[predictor]\nkind = 'command'\ncommand = ['sh', '-c', 'touch ran']");
    let sandbox = Sandbox::new(&[("a.toml", &text)]);
    for command in ["solve", "score", "render"] {
        sandbox.run(&format!("{command} a.toml")).ends(2, "--allow-exec");
    }
    assert_eq!(sandbox.files(), ["a.toml"]);
    sandbox.run("solve a.toml --allow-exec").ends(2, "exited");
    assert_eq!(sandbox.files(), ["a.toml", "ran"]);
}

#[test]
fn a_new_scenario_draws_and_is_never_overwritten() {
    let sandbox = Sandbox::new(&[("mine.toml", "precious")]);
    sandbox.run("new first").ok();
    sandbox.run("render first.toml").ok();
    assert!(sandbox.read("first.svg").contains("data-marker=\"lob\""));
    sandbox.run("new mine").ends(2, "already exists");
    sandbox.run("new mine.toml").ends(2, "already exists");
    assert_eq!(sandbox.read("mine.toml"), "precious");
    sandbox.run("new deep/v1.2").ok();
    assert_eq!(sandbox.read("deep/v1.2.toml"), sandbox.run("new -").ok().stdout);
}

#[test]
fn every_setting_that_a_new_scenario_suggests_works() {
    let sandbox = Sandbox::new(&[]);
    let template = sandbox.run("new -").ok().stdout;
    let is_setting = |line: &&str| line.starts_with('[') || line.contains(" = ");
    let lines: Vec<&str> =
        template.lines().map(|line| line.strip_prefix("# ").filter(is_setting).unwrap_or(line)).collect();
    assert!(lines.contains(&"[sensor]"));
    assert_eq!(sandbox.pipe("solve - --json", &lines.join("\n")).ok().json()["shots"][0]["role"], "optimal");
    sandbox.pipe("render -", &lines.join("\n")).ok();
}

#[test]
fn every_command_has_examples_and_completions() {
    let sandbox = Sandbox::new(&[]);
    for command in ["", "render", "solve", "score", "watch", "new", "completions"] {
        let help = sandbox.run(&format!("{command} --help")).ok().stdout;
        assert!(help.split_once("Example").unwrap().1.contains(&format!("lobshot {command}")));
    }
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(sandbox.run(&format!("completions {shell}")).ok().stdout.contains("min-hit-rate"));
    }
}

#[test]
fn the_manual_has_every_flag_and_json_field() {
    let manual = include_str!("../../docs/cli.md");
    let sandbox = Sandbox::new(&[(
        "a.toml",
        &format!("{LEVEL}[[variant]]\nname='a'\n[[variant]]\nname='b'\nweapon.speed=1"),
    )]);
    for command in ["render", "solve", "score", "watch"] {
        let help = sandbox.run(&format!("{command} --help")).ok().stdout;
        for flag in help.split([' ', '\n', ',']).filter(|word| word.starts_with("--")) {
            assert!(manual.contains(flag), "docs/cli.md lacks {flag}");
        }
    }
    let solved = sandbox.run("solve a.toml --json").json();
    let scored = sandbox.run("score a.toml --json").json();
    for object in [&solved, &solved["shots"][0], &solved["unsolved"][0], &scored, &scored["rows"][0]] {
        for field in object.as_object().unwrap().keys() {
            assert!(manual.contains(&format!("`{field}`")), "docs/cli.md lacks `{field}`");
        }
    }
}

#[test]
fn the_manuals_examples_show_what_the_commands_print() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/cli.md");
    let manual = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let mut current = manual.clone();
    let examples: Vec<&str> =
        manual.split("```").filter_map(|block| block.strip_prefix("console\n$ lobshot ")).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let arguments = example.lines().next().unwrap();
        let output = Sandbox::new(&[]).command(arguments).current_dir(env!("CARGO_MANIFEST_DIR")).output();
        current =
            current.replace(example, &format!("{arguments}\n{}", Ran::from(output.unwrap()).ok().stdout));
    }
    if std::env::var_os("LOBSHOT_BLESS").is_some() {
        std::fs::write(path, &current).unwrap();
    } else {
        assert!(current == manual, "docs/cli.md is stale; run this test with LOBSHOT_BLESS=1");
    }
}
