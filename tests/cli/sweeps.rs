//! Sweeps from the command line: tables, CSV, and any number of cores.

use crate::sandbox::{LEVEL, Ran, Sandbox};

const NOISY: &str = "weapon = { speed = 80, gravity = 10, spread = 0.2 }\ntarget = { position = [40, 5], velocity = [0, 4] }
sensor.noise = 0.1\npredictor.kind = 'linear'\nsolver.shots = 'optimal'\nfire = { count = 20, every = 0.1 }\n";

/// Each row by its headings.
fn rows(ran: &Ran) -> Vec<std::collections::HashMap<String, String>> {
    csv::Reader::from_reader(ran.stdout.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn a_lookup_table_has_a_row_for_every_cell() {
    let sandbox = Sandbox::new(&[("a.toml", LEVEL)]);
    let grid = "--sweep target.position.x=100:300:3 --sweep target.position.y=0,-200";
    let rows = rows(&sandbox.run(&format!("solve a.toml --csv {grid}")).ok());
    let cells = [100.0, 200.0, 300.0].into_iter().flat_map(|x| [0.0, -200.0].map(|y: f64| (x, y)));
    assert_eq!(rows.len(), 12);
    for (pair, (x, y)) in rows.chunks(2).zip(cells) {
        let root = (50_f64.powi(4) - 10.0 * (10.0 * x * x + 2.0 * y * 2500.0)).sqrt();
        for (row, (role, sign)) in pair.iter().zip([("optimal", -1.0), ("lob", 1.0)]) {
            let number = |heading: &str| row[heading].parse::<f64>().unwrap();
            assert_eq!(
                (number("target.position.x"), number("target.position.y"), &*row["role"]),
                (x, y, role)
            );
            if root.is_nan() {
                assert_eq!([&row["outcome"], &row["pitch_deg"]], ["unsolved", ""]);
            } else {
                assert!(
                    (number("pitch_deg") - (2500.0 + sign * root).atan2(10.0 * x).to_degrees()).abs() < 1e-7
                );
            }
        }
    }
}

#[test]
fn text_in_a_cell_is_never_a_formula() {
    let names = ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "a, \"b\""];
    let variants: String = names.iter().map(|name| format!("[[variant]]\nname = '{name}'\n")).collect();
    let sandbox = Sandbox::new(&[("=a.toml", &format!("{LEVEL}{variants}"))]);
    for command in ["solve", "score"] {
        let rows =
            rows(&sandbox.run(&format!("{command} =a.toml --csv --sweep target.position.y='-1*2',-3")).ok());
        for name in names {
            assert!(rows.iter().any(|row| row["variant"].ends_with(name.trim())), "{name}");
        }
        assert!(rows.iter().any(|row| row["target.position.y"] == "-3"), "a number stays a number");
        for cell in rows.iter().flat_map(|row| row.values()).filter(|cell| cell.parse::<f64>().is_err()) {
            assert!(!cell.trim().starts_with(['=', '+', '-', '@']), "{cell}");
        }
    }
}

#[test]
fn score_marks_the_point_that_hits_most_and_then_misses_least() {
    // The target is wide enough for three of these leads to hit, and only the whole lead is exact.
    let text = "weapon = { speed = 100, gravity = 0 }\ntarget = { position = [100, 0], velocity = [0, 10], radius = 1.5 }";
    let sandbox = Sandbox::new(&[("a.toml", text)]);
    let command = "score a.toml --sweep solver.lead=0.5,0.9,1,1.1";
    let scores = sandbox.run(&format!("{command} --json")).ok().json();
    let own = scores["rows"].as_array().unwrap().iter().filter(|row| row["predictor"] == "perfect");
    let marks: Vec<_> = own.map(|row| (row["hits"].as_u64().unwrap(), row["best"] == true)).collect();
    assert_eq!(marks, [(0, false), (1, false), (1, true), (1, false)]);
    assert_eq!(sandbox.run(command).ok().row(&["← best"])[0], "1");
}

#[test]
fn every_command_gives_the_same_bytes_on_any_number_of_cores() {
    let sandbox = Sandbox::new(&[("a.toml", NOISY)]);
    for command in ["solve a.toml --json", "score a.toml --json", "render a.toml -o - --set figure.plot=miss"]
    {
        let with = |cores: &str| {
            let mut command = sandbox.command(&format!("{command} --sweep sensor.noise=0.01:0.2:9"));
            Ran::from(command.env("RAYON_NUM_THREADS", cores).output().unwrap()).ok().stdout
        };
        assert!(with("1") == with("7"), "{command}");
    }
}

#[cfg(unix)]
#[test]
fn a_command_is_sent_the_params_of_its_point() {
    let script = "read request\necho \"$request\" > request.json\nexit 1\n";
    let text = format!(
        "params = {{ Gain = 2, other = 3 }}\npredictor = {{ kind = 'command', command = ['sh', 'p.sh'] }}\n{LEVEL}"
    );
    let sandbox = Sandbox::new(&[("a.toml", &text), ("p.sh", script)]);
    sandbox.run("solve a.toml --allow-exec --sweep params.gain=0.25").ends(2, "params.gain = 0.25");
    let request: serde_json::Value = serde_json::from_str(&sandbox.read("request.json")).unwrap();
    assert_eq!(request["params"], serde_json::json!({ "gain": 0.25, "other": 3.0 }));
}
