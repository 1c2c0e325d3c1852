//! `score`'s intervals, seeds, warm-up and comparisons, and the runs that it makes to find a cause.

use serde_json::Value;

use crate::sandbox::Sandbox;

/// With this noise `linear` hits about half the time, and `hold` never does.
const NOISY: &str = "
weapon = { speed = 200, gravity = 0 }
target = { position = [100, -40], velocity = [0, 20], radius = 1 }
sensor.noise = 1
predictor.kind = 'linear'
fire = { count = 40, every = 0.1 }
";

fn rows(text: &str, flags: &str) -> Vec<Value> {
    let ran = Sandbox::new(&[("a.toml", text)]).run(&format!("score a.toml --json {flags}")).ok();
    ran.json()["rows"].as_array().unwrap().clone()
}

fn number(row: &Value, field: &str) -> f64 {
    row[field].as_f64().unwrap_or_else(|| panic!("no {field} in {row}"))
}

/// Whether each launch hits, by `solve`.
fn hits(flags: &str) -> Vec<bool> {
    let ran = Sandbox::new(&[("a.toml", NOISY)]).run(&format!("solve a.toml --json {flags}")).ok();
    ran.json()["shots"].as_array().unwrap().iter().map(|shot| shot["outcome"] == "hit").collect()
}

#[test]
fn a_rate_is_at_the_edge_of_a_test_of_each_end_of_its_interval() {
    let row = &rows(NOISY, "")[0];
    for end in ["hit_rate_low", "hit_rate_high"].map(|field| number(row, field)) {
        let deviations = (number(row, "hit_rate") - end).abs() / (end * (1.0 - end) / 40.0).sqrt();
        assert!((deviations - 1.96).abs() < 1e-3, "{row}");
    }
}

#[test]
fn seeds_pool_the_launches_that_follow_the_warm_up() {
    let counted = |seed: u32| hits(&format!("--set seed={seed}"))[15..].iter().filter(|&&hit| hit).count();
    let each = [5, 6, 7].map(counted);
    assert!(each[0] != each[1] || each[1] != each[2], "{each:?}");
    let row = &rows(NOISY, "--set seed=5 --seeds 3 --warmup 1.5")[0];
    assert_eq!((number(row, "launches"), number(row, "hits")), (75.0, each.iter().sum::<usize>() as f64));
    assert!(number(row, "worst_launch") > 15.0);

    let sandbox = Sandbox::new(&[("a.toml", NOISY)]);
    assert_eq!(
        sandbox.run("score a.toml --seeds 9 --set sensor.noise=0 --json").ends(0, "one seed is run").json()["rows"]
            [0]["launches"],
        40
    );
    sandbox.run("score a.toml --warmup 4").ends(2, "the last is at t = 3.9 s");
    sandbox.run("score a.toml --seeds 0").ends(2, "1..=1000");
    sandbox.run("score a.toml --seeds 1000 --set fire.count=600").ends(2, "limit of 500,000 launches");
}

#[test]
fn each_row_is_better_worse_or_too_close_to_tell() {
    let variants = "variant = [{ name = 'old' }, { name = 'twin', predictor.window = 0.55 }, { name = 'blind', sensor.noise = 30 }]";
    let text = format!("{variants}{NOISY}");
    let rows = rows(&text, "--against old --seeds 10 --no-cause");
    let row = |variant: Value, predictor: &str| {
        rows.iter().find(|row| row["variant"] == variant && row["predictor"] == predictor).unwrap()
    };
    let old = row("old".into(), "linear");
    assert!(old["verdict"].is_null() && old["difference"] == 0.0 && old["cause"].is_null());
    let expected = [
        (row("twin".into(), "linear"), "too close to tell"),
        (row("blind".into(), "linear"), "worse"),
        (row(Value::Null, "perfect"), "better"),
    ];
    for (row, verdict) in expected {
        assert_eq!(row["verdict"], verdict, "{row}");
        let difference = number(row, "hit_rate") - number(old, "hit_rate");
        assert!((number(row, "difference") - difference).abs() < 1e-12);
        assert!(number(row, "difference_low") < difference && difference < number(row, "difference_high"));
    }

    let sandbox = Sandbox::new(&[("a.toml", &text)]);
    assert_eq!(
        sandbox.run("score a.toml --against hold").ok().row(&["(perfect)", "points"]).last(),
        Some(&"better")
    );
    let csv = sandbox.run("score a.toml --against old --csv").ok().stdout;
    assert!(
        csv.contains("hit_rate_low,hit_rate_high,difference,difference_low,difference_high,verdict")
            && csv.contains(",better,")
    );
    sandbox.run("score a.toml --against olf").ends(2, "did you mean `old`");
    sandbox.write("b.toml", &text.replace("predictor.window = 0.55", "fire.every = 0.2"));
    sandbox.run("score b.toml --against old").ends(2, "not at the times of");
}

#[test]
fn a_sweep_is_compared_point_by_point() {
    let rows =
        rows(NOISY, "--predictors linear,quadratic --sweep sensor.noise=0,1 --against linear --no-cause");
    for row in rows.iter().filter(|row| row["predictor"] == "quadratic") {
        let linear = rows
            .iter()
            .find(|other| other["predictor"] == "linear" && other["sweep"] == row["sweep"])
            .unwrap();
        assert!(
            (number(row, "difference") - (number(row, "hit_rate") - number(linear, "hit_rate"))).abs()
                < 1e-12
        );
    }
    assert_eq!(rows.iter().filter(|row| row["predictor"] == "quadratic").count(), 2);
}

/// It notes each start, and says that the target stays where it was last seen. A `$1` is run first.
#[cfg(unix)]
const HOLD: &str = r#"
echo $$ >>starts; eval "$1"
while read -r request; do
    seen=${request%%\"params\"*}; seen=${seen##*\"position\":}; seen="${seen%%]*}]"
    times=${request##*\"times\":[}
    echo "{\"positions\": [$(echo "${times%%]*}" | sed "s/[^,][^,]*/$seen/g")]}"
done"#;

/// The target moves 0.1 during a flight, which is within its radius, and 1 during the latency, which is not.
#[cfg(unix)]
const LATE: &str = "
weapon = { speed = 1000, gravity = 0 }
target = { position = [100, 0], velocity = [0, 1], radius = 0.5 }
sensor = { noise = 0.001, latency = 1 }
predictor = { kind = 'command', command = ['sh', 'hold.sh', ''] }
fire.count = 3
";

#[cfg(unix)]
#[test]
fn a_command_is_run_again_only_where_that_can_matter() {
    let starts = |text: &str, flags: &str, says: &str| {
        let sandbox = Sandbox::new(&[("a.toml", text), ("hold.sh", HOLD)]);
        let ran = sandbox.run(&format!("score a.toml --allow-exec {flags}")).ok();
        assert!(ran.stdout.contains(says), "{}", ran.stdout);
        sandbox.read("starts").lines().count()
    };
    assert_eq!(starts(LATE, "--no-cause", "0/3"), 1);
    assert_eq!(starts(LATE, "", "100% without latency"), 3);
    assert_eq!(starts(LATE, "--json", "\"hit_rate_with_perfect_sensor\": 1.0"), 4);
    assert_eq!(starts(LATE, "--set weapon.spread=80", "with a perfect predictor"), 1);
    // Both arcs share one more run, and no launch sees the past before the waypoints start.
    let wrong =
        "weapon = { speed = 50, gravity = 10 }\ntarget = { waypoints = [[100, 0], [200, 0]], speed = 5 }
        predictor = { kind = 'command', command = ['sh', 'hold.sh', ''] }\nfire = { start = 3, count = 3 }";
    assert_eq!(starts(wrong, "", "the model is wrong"), 2);
    // The target goes straight at a steady speed, which the simplest built-in predictor foresees.
    assert_eq!(starts(wrong, "", "`linear` hits 100% with the same samples"), 2);
}

/// Each rerun waits for the other to start, so one after the other they would time out.
#[cfg(unix)]
#[test]
fn reruns_are_made_side_by_side() {
    let text = LATE.replace("''", "'while [ $(wc -l <starts) = 2 ]; do sleep 0.01; done'");
    let sandbox = Sandbox::new(&[("a.toml", &text), ("hold.sh", HOLD)]);
    let output = sandbox.command("score a.toml --allow-exec").env("RAYON_NUM_THREADS", "2").output().unwrap();
    let ran = crate::sandbox::Ran::from(output).ok();
    assert!(ran.stdout.contains("100% without latency") && ran.stderr.is_empty(), "{ran:?}");
}

#[test]
fn a_comparison_counts_the_launches_that_were_gained_and_lost() {
    let text = format!("variant = [{{ name = 'old' }}, {{ name = 'new', predictor.window = 0.4 }}]{NOISY}");
    let sandbox = Sandbox::new(&[("a.toml", &text)]);
    let solved = sandbox.run("solve a.toml --json").ok().json();
    let hits = |variant: &str| -> Vec<bool> {
        let shots = solved["shots"].as_array().unwrap().iter();
        let own = shots.filter(|shot| shot["variant"] == variant && shot["role"] == "optimal");
        own.map(|shot| shot["outcome"] == "hit").collect()
    };
    let only =
        |one, other| hits(one).into_iter().zip(hits(other)).filter(|&(one, other)| one && !other).count();
    let expected = [only("new", "old"), only("old", "new")];
    assert!(expected[0] > 0 && expected[1] > 0 && expected[0] != expected[1], "{expected:?}");

    let ran = sandbox.run("score a.toml --against old --no-cause").ok();
    let line = ran.row(&["new", "points"]);
    assert_eq!(line[3..5], expected.map(|count| count.to_string()));
    assert!(line[7] == "too close to tell" && line[8].ends_with("times as long"), "{line:?}");
    let rows = rows(&text, "--against old --no-cause");
    let new = rows.iter().find(|row| row["variant"] == "new").unwrap();
    assert!(new["gained"] == expected[0] && new["lost"] == expected[1], "{new}");
}

#[test]
fn a_longer_run_is_not_advised_for_a_baseline() {
    let sandbox = Sandbox::new(&[("a.toml", NOISY)]);
    let ran = sandbox.run("score a.toml --against linear --no-cause --set fire.count=12").ok();
    let line = ran.row(&["(perfect)", "points"]);
    assert_eq!(line.last(), Some(&"too close to tell"), "{}", ran.stdout);
}
