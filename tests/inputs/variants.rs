//! The merge: a variant over the file, and `--set` over both.

use lobshot::{Loader, Scenario, Shot};

use crate::{completed, shots};

/// `base` under `layer`, as a variant and as flags, must shoot as `plain` does. Only flags may warn.
fn assert_merges(base: &str, layer: &[&str], plain: &str) {
    let expected = shots(Scenario::parse(&completed(plain)));
    let variant = format!("{}[[variant]]\nname = 'A'\n{}", completed(base), layer.join("\n"));
    assert_eq!(shots(Scenario::parse(&variant)).replace("\"A\"", "null"), expected, "{variant}");
    let loader = layer.iter().fold(Loader::new(), |loader, line| loader.set(line));
    let mut flagged = loader.parse(&completed(base)).unwrap().solve().unwrap();
    flagged.warnings.clear();
    assert_eq!(serde_json::to_string(&flagged).unwrap(), expected, "{layer:?}");
}

#[test]
fn a_flag_warns_of_each_key_that_it_drops() {
    let dragged = "world.wind = [5, 0]\nweapon = { speed = 600, gravity = 400, drag.linear = 0.1 }";
    let filtered = "sensor.noise = 1\npredictor = { kind = 'kalman', measurement_noise = 2, window = 1 }";
    let variants = "variant = [{ name = 'A' }, { name = 'B', weapon.drag.linear = 0.1 }, { name = 'C' }]";
    for (base, flag, dropped) in [
        (dragged, "weapon.tick.rate = 60", &["weapon.drag"][..]),
        (dragged, "weapon.drag.quadratic = 1e-4", &["weapon.drag.linear"]),
        (dragged, "weapon.kind = 'parabola'", &["weapon.drag", "weapon.gravity", "world.wind"]),
        (dragged, "weapon.drag.linear = 0.2", &[]),
        (filtered, "predictor.kind = 'linear'", &["predictor.measurement_noise"]),
        (filtered, "predictor.kind = 'kalman'", &[]),
        (variants, "weapon.tick.rate = 60", &["weapon.drag"]),
        (variants, "weapon.flight_time = 1", &["weapon.speed"]),
        ("solver.shots = 'lob'", "weapon.pitch = 60", &["solver.shots", "weapon.speed"]),
        ("solver.shots = 'all'", "solver.method = 'iterate'", &["solver.shots"]),
        ("figure.x_range = [0, 500]", "figure.view = 'error'", &["figure.x_range"]),
        (
            "target = { position = [9, 0], gravity = 1 }",
            "target.formula = [9, 0]",
            &["target.gravity", "target.position"],
        ),
    ] {
        let scenario = Loader::new().set(flag).parse(&completed(base)).unwrap();
        let warnings = scenario.solve().unwrap().warnings;
        let mut named: Vec<&str> =
            warnings.iter().map(|warning| warning.split('`').nth(1).unwrap()).collect();
        named.sort_unstable();
        assert_eq!(named, dropped, "{flag}");
        assert_eq!(scenario.score().unwrap().warnings, warnings);
        assert!(scenario.figure().unwrap().warnings().starts_with(&warnings));
    }
}

fn of_each_shot(loader: &Loader, text: &str, value: fn(&Shot) -> f64) -> Vec<f64> {
    loader.parse(text).unwrap().solve().unwrap().shots.iter().map(value).collect()
}

#[test]
fn tables_merge_key_by_key_and_lists_are_replaced() {
    assert_merges("", &["weapon.speed = 700"], "weapon = { speed = 700, gravity = 400 }");
    assert_merges(
        "target = { position = [450, 0], orbit = { radius = 50, period = 3 } }",
        &["target.orbit = { period = 5 }", "TARGET.position = [400, 10]"],
        "target = { position = [400, 10], orbit = { radius = 50, period = 5 } }",
    );
}

#[test]
fn keys_that_a_later_layer_makes_idle_are_dropped() {
    let dragged = "world.wind = [5, 0]\nweapon = { speed = 600, gravity = 400, drag.linear = 0.1 }";
    assert_merges(dragged, &["weapon.kind = 'parabola'"], "weapon = { kind = 'parabola', speed = 600 }");
    assert_merges(
        dragged,
        &["weapon.drag.quadratic = 1e-4"],
        &dragged.replace("linear = 0.1", "quadratic = 1e-4"),
    );
    assert_merges(
        dragged,
        &["weapon.tick.rate = 60"],
        &dragged.replace("drag.linear = 0.1", "tick.rate = 60"),
    );
    assert_merges("solver.shots = 'lob'", &["weapon.pitch = 60"], "weapon = { pitch = 60, gravity = 400 }");
    assert_merges(
        "target = { position = [450, 0], velocity = [9, 9], radius = 2 }",
        &["target.formula = ['400 + t', 0]"],
        "target = { formula = ['400 + t', 0], radius = 2 }",
    );
    assert_merges(
        "sensor.noise = 1\npredictor = { kind = 'kalman', model = 'quadratic', window = 1 }",
        &["predictor.kind = 'linear'"],
        "sensor.noise = 1\npredictor = { kind = 'linear', window = 1 }",
    );
    assert_merges(
        "predictor = { kind = 'command', command = ['absent'] }",
        &["predictor.kind = 'hold'"],
        "predictor.kind = 'hold'",
    );
    assert_merges(
        "solver = { method = 'stepping', step = 0.1, max_time = 9 }",
        &["solver.method = 'heading'"],
        "solver.method = 'heading'",
    );
    assert_merges("solver.shots = 'all'", &["solver.method = 'iterate'"], "solver.method = 'iterate'");
}

#[test]
fn a_dropped_key_is_not_read() {
    assert_merges(
        "weapon = { speed = 600, gravity = 'heavy', drag = { cubic = 1 }, velocity = [1, 2, 3] }",
        &["weapon.kind = 'parabola'"],
        "weapon = { kind = 'parabola', speed = 600 }",
    );
    assert_merges("target.track = 'absent.csv'", &["target.position = [450, 0]"], "");
}

#[test]
fn a_shared_key_needs_to_matter_in_one_variant_only() {
    let text = completed("world.wind = [-50, 0]")
        + "[[variant]]\nname = 'Vacuum'\n[[variant]]\nname = 'Air'\nweapon.drag.linear = 0.1";
    let pitch = |loader: Loader| of_each_shot(&loader, &text, |shot| shot.pitch_deg);
    let windy = pitch(Loader::new());
    let calm = pitch(Loader::new().set("world.wind=[0, 0]"));
    assert!(windy[0] == calm[0] && windy[2] > calm[2]);
}

#[test]
fn a_flag_beats_a_variant_and_the_last_flag_wins() {
    let text = completed("") + "[[variant]]\nname = 'A'\nweapon.speed = 700\n[[variant]]\nname = 'B'";
    let speeds = |loader: Loader| of_each_shot(&loader, &text, |shot| shot.speed.round());
    assert_eq!(speeds(Loader::new()), [700.0, 700.0, 600.0, 600.0]);
    assert_eq!(speeds(Loader::new().set("weapon.speed=800").set("weapon.speed=30*30")), [900.0; 4]);
}

#[test]
fn variants_keep_their_order_in_any_letter_case() {
    let text = completed("") + "[[variant]]\nname = 'A'\n[[Variant]]\nname = 'B'\n[[variant]]\nname = 'C'";
    let shots = Scenario::parse(&text).unwrap().solve().unwrap().shots;
    assert_eq!(shots.into_iter().filter_map(|shot| shot.variant).collect::<String>(), "AABBCC");
}
