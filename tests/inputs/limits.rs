//! At each limit a scenario loads, and past it the refusal names the limit.

use lobshot::{Motion, Scenario, Weapon};

use crate::{completed, load_files, refusal, snapshot};

#[test]
fn each_limit_holds_exactly() {
    let variants =
        |count: usize| (0..count).map(|n| format!("[[variant]]\nname = {n}\n")).collect::<String>();
    let formula = |text: String| format!("target.formula = ['{text}', 0]");
    let cases: [(usize, &dyn Fn(usize) -> String); 17] = [
        ((1 << 20) - completed("").len(), &|bytes| "#".repeat(bytes)),
        (4096, &|bytes| formula(format!("{:<bytes$}", 450))),
        (64, &|depth| formula(format!("{}450{}", "(".repeat(depth), ")".repeat(depth)))),
        (64, &variants),
        (32, &|count| (0..count).map(|n| format!("params.p{n} = 1\n")).collect()),
        (10_000, &|count| format!("sweep = {{ key = 'seed', from = 1, to = {count}, steps = {count} }}")),
        (5, &|count| {
            format!(
                "fire.count = 100_000\nsweep = {{ key = 'seed', from = 1, to = {count}, steps = {count} }}"
            )
        }),
        (8, &|count| {
            let sweeps = (0..count).map(|n| format!("[[sweep]]\nkey = 'params.p{n}'\nvalues = [1]\n"));
            let sum: String = (0..count).map(|n| format!("+p{n}")).collect();
            format!("fire.start = '0{sum}'\n{}", sweeps.collect::<String>())
        }),
        (100_000, &|count| format!("fire.count = {count}")),
        (5, &|count| format!("fire.count = 100_000\n{}", variants(count))),
        (10_000, &|count| format!("target.speed = 1\ntarget.waypoints = [{}]", "[450, 0], ".repeat(count))),
        (1000, &|count| "[[world.obstacle]]\nmin = [1, 1]\nmax = [2, 2]\n".repeat(count)),
        (16, &|count| format!("world.unit = '{}'", "é".repeat(count))),
        (50_000, &|rate| format!("sensor.rate = {rate}")),
        (10_000, &|count| format!("solver.method = 'iterate'\nsolver.iterations = {count}")),
        (500_000, &|time| format!("solver = {{ method = 'stepping', step = 0.5, max_time = {time} }}")),
        (18, &|power| format!("target.position = [1e{power}, 0]\ntarget.radius = 1e-{power}")),
    ];
    let mut messages = Vec::new();
    for (limit, text) in cases {
        Scenario::parse(&completed(&text(limit))).unwrap();
        messages.push(refusal(&text(limit + 1)));
    }
    messages.extend(
        ["sensor.rate = 1000\nfire.count = 100_000", "sensor.rate = 1000\nfire.start = 1e10"].map(refusal),
    );
    snapshot("limits", &messages.join("\n\n"));
}

#[test]
fn a_weapon_from_rust_has_the_rules_of_a_file_but_not_its_limits() {
    for scale in [1e-24, 1e24] {
        let target = Motion::stationary([3.0 * scale, 4.0 * scale, 0.0]);
        let aim = Weapon::ballistic(10.0 * scale, 0.0).aim(&target).unwrap().optimal().unwrap();
        // Without gravity, five lengths at ten a second take half a second.
        assert!((aim.flight_time() - 0.5).abs() < 1e-9, "{scale}");
    }
    let from_rust = Weapon::ballistic(30.0, -9.81).aim(&Motion::stationary([5.0, 0.0, 0.0])).unwrap_err();
    for message in [from_rust.to_string(), refusal("weapon = { speed = 30, gravity = -9.81 }")] {
        assert!(message.contains("is a magnitude") && message.contains("write 9.81"), "{message}");
    }
}

#[test]
fn a_file_that_is_too_large_is_refused_unread() {
    let folder = tempfile::tempdir().unwrap();
    let sized = |name: &str, bytes: u64| {
        let path = folder.path().join(name);
        std::fs::File::create(&path).unwrap().set_len(bytes).unwrap();
        path
    };
    let message = Scenario::load(sized("large.toml", (1 << 20) + 1)).unwrap_err().to_string();
    assert!(message.contains("large.toml is over the limit of 1 MiB"), "{message}");

    let track = |path: std::path::PathBuf| format!("target.track = '{}'", path.display());
    let message = refusal(&track(sized("large.csv", (128 << 20) + 1)));
    assert!(message.contains("large.csv is over the limit of 128 MiB"), "{message}");

    let small = track("tests/inputs/version-1/every-key.csv".into());
    let full = track(sized("full.csv", 128 << 20));
    let message = refusal(&format!("{small}\n[[variant]]\nname = 'A'\n[[variant]]\nname = 'B'\n{full}"));
    assert!(message.contains("tracks together over the limit of 128 MiB"), "{message}");
}

#[test]
fn the_ways_of_reading_are_counted_before_any_file_is_read() {
    let swept = |tables: &str, steps: usize| {
        refusal(&format!("sweep = {{ key = 'params.a', from = 1, to = {steps}, steps = {steps} }}\n{tables}"))
    };
    let track = "target.track = { file = 'absent.csv', from = 'a' }";
    // A log is read again for each track whose clock it has.
    let logged = format!("{track}\nsolver = {{ method = 'log', log = 'absent.csv' }}");
    for (tables, most) in [(track, 500), (&logged, 250)] {
        let message = swept(tables, most);
        assert!(message.contains("cannot read absent.csv") && !message.contains("limit"), "{message}");
        let message = swept(tables, most + 1);
        assert!(message.contains(&format!("at params.a = {}: ", most + 1)), "{message}");
        assert!(message.contains("limit of 500 ways") && !message.contains("cannot read"), "{message}");
    }
}

#[test]
fn a_track_row_has_a_greatest_width() {
    let load = |commas: usize| {
        load_files(
            completed("target.track = 'a'").as_bytes(),
            "a",
            format!("t,x,y\n0,1,2{}", ",".repeat(commas)).as_bytes(),
        )
    };
    load(4093).unwrap();
    assert!(load(4094).unwrap_err().contains("limit of 4,096 columns"));
}

#[test]
fn deep_or_enormous_text_gets_a_short_message() {
    const MANY: usize = 100_000;
    for text in [
        format!("a = {}", "[".repeat(MANY)),
        format!("a = {}1{}", "{a=".repeat(MANY), "}".repeat(MANY)),
        format!("{}a = 1", "a.".repeat(MANY)),
        format!("[{}a]", "a.".repeat(MANY)),
        format!("{} = 1", "a".repeat(MANY)),
        format!("--set fire.count={}", "[".repeat(MANY)),
        format!("--set {}a=1", "a.".repeat(MANY)),
        format!("fire.start = '{}1'", "-".repeat(4000)),
        "=\n".repeat(MANY),
    ] {
        let message = refusal(&text);
        assert!(message.len() < 5000, "{}: {} bytes", &text[..20], message.len());
    }
}
