//! Mistakes in a weapon's limits, flight and mount, and how those keys go together across layers.

use lobshot::{Loader, Scenario};

use crate::{completed, gallery, refusal, shots, snapshot};

#[test]
fn each_mistake_is_explained() {
    let gun = |keys: &str| format!("[weapon]\nspeed = 600\ngravity = 400\n{keys}");
    let of_a_gun = [
        "pitch_range = 45",
        "pitch_range = [60, 10]",
        "arrival_range = [-120, 0]",
        "max_pitch = 60",
        "apex = 200",
        "barrel = -1",
        "thrust = 50",
        "thrust = { duration = 2 }",
        "acceleration = 50",
        "max_speed = 0",
        "lift = {}",
        "lift = { side = 0.001 }",
        "tick = { engine = 'unreal' }",
        "tick = { engine = 'unity', keep = 0.9 }",
        "tick = { engine = 'unity', damping = 50 }",
        "tick = { engine = 'chipmunk', damping = 0 }",
        "tick = { engine = 'minecraft', damping = 0.1 }",
        "tick = { rate = 60, damping = 0.1 }",
        "tick = { rate = 60 }\ndrag = { linear = 0.1 }",
        "position = [0, 0]\nmotion = { position = [0, 0] }",
        "motion = { velocity = [1, 0] }",
        "motion = { position = [0, 0, 0] }",
        "motion = { position = [0, 0], radius = 1 }",
        "motion = { formula = ['t', 0], speed = 1 }",
        "waypoints = [[0, 0], [9, 0]]",
        "facing = { pitch = 10 }",
        "turn_rate = 10\nfacing = { yaw = 90 }",
        "pitch_range = [0, 40]\n[solver]\nmethod = 'given'\npitch = 45",
    ];
    let others = [
        "[weapon]\nspeed = 0\ngravity = 400",
        "[weapon]\nspeed = 0\ngravity = 400\nthrust = { acceleration = 0 }",
        "[weapon]\nspeed = 'least'\ngravity = 0",
        "[weapon]\nspeed = 'least'\ngravity = 400\n[solver]\nmethod = 'iterate'",
        "[weapon]\napex = 200\ngravity = 0",
        "[weapon]\napex = 2\ngravity = 400\nposition = [0, 5]",
        "[weapon]\npitch = 50\ngravity = 400\npitch_range = [0, 40]",
        "[weapon]\nkind = 'parabola'\nspeed = 'least'",
        "[weapon]\nkind = 'parabola'\nspeed = 50\nbarrel = 2\n[solver]\nassume = 'textbook'",
        "[weapon]\nspeed = 0\ngravity = 4\nthrust = { acceleration = 50 }\n[solver]\nassume = 'textbook'",
        "[weapon]\npitch = 40\ngravity = 400\n[solver]\nassume = { speed = 600 }",
        "[weapon]\npitch = 40\ngravity = 400\n[solver]\nassume = { gravity = 0 }",
        "[solver]\nassume = 'vacuum'",
        "[solver]\nassume = true",
        "[solver]\nassume = { wind = [3, 0] }",
        "[solver]\nassume = { position = [3, 0] }",
        "[solver]\nmethod = 'given'\npitch = 45\nassume = 'textbook'",
        "[solver]\nshots = ['clear', 'lob']",
        "[world]\nground = []",
        "[world]\nground = [0, 5]",
        "[world]\nground = [[0, 0], [9, 0], [5, 3]]",
        "[world]\nground = [[-5, 0], [5, 2]]",
    ];
    let cases: Vec<String> = of_a_gun.map(gun).into_iter().chain(others.map(String::from)).collect();
    snapshot("weapon-mistakes", &gallery(&cases.iter().map(String::as_str).collect::<Vec<_>>(), refusal));
}

#[test]
fn a_flight_that_cannot_be_followed_is_an_error_that_says_why() {
    let error = |weapon: &str, solver: &str| {
        let text = completed(&format!("weapon = {{ speed = 600, gravity = 400, {weapon} }}\n{solver}"));
        Scenario::parse(&text).unwrap().solve().unwrap_err().to_string()
    };
    let endless = error("thrust.acceleration = 1, tick.rate = 1e6", "solver.assume = 'textbook'");
    assert!(endless.contains("over the limit of 500,000 ticks"), "{endless}");
    let undefined = error("motion.formula = ['sqrt(1 - t)', 0]", "fire.count = 5");
    assert!(undefined.contains("the weapon's motion has no value at t = 1"), "{undefined}");
}

#[test]
fn drag_and_ticks_combine_only_if_some_layer_has_both() {
    const TICK: &str = "tick.rate = 10";
    let with = |keys: &str, flags: &[&str]| {
        let loader = flags.iter().fold(Loader::new(), |loader, flag| loader.set(&format!("weapon.{flag}")));
        let text = completed(&format!("weapon = {{ speed = 600, gravity = 400, {keys} }}"));
        let results = shots(loader.parse(&text));
        results.split("\"warnings\"").next().unwrap().to_owned()
    };
    let both = with("tick.rate = 10, drag.quadratic = 2e-4", &[]);
    assert_eq!(with("tick.rate = 10, drag.quadratic = 1e-4", &["drag.quadratic = 2e-4"]), both);
    assert_eq!(with("tick.rate = 50, drag.quadratic = 2e-4", &[TICK]), both);
    assert_eq!(with(TICK, &["drag.quadratic = 2e-4"]), with("drag.quadratic = 2e-4", &[]));
    assert_eq!(with("drag.quadratic = 2e-4", &[TICK]), with(TICK, &[]));
    assert_eq!(
        with("tick.rate = 10, drag.quadratic = 2e-4", &["drag.linear = 0.1"]),
        with("drag.linear = 0.1", &[])
    );
    assert_ne!(with(TICK, &[]), both);

    let still = with("position = [5, 0]", &[]);
    assert_eq!(with("motion.formula = ['t', 9]", &["position = [5, 0]"]), still);
    assert_eq!(with("position = [1, 1], velocity = [9, 9]", &["motion.position = [5, 0]"]), still);
    assert_eq!(with("tick = { rate = 10, keep = 0.5 }", &["tick.engine = unity"]), with(TICK, &[]));
}

#[test]
fn a_typed_yaw_in_two_dimensions_is_exactly_in_the_plane() {
    let facing = |yaw: &str| {
        let weapon = format!("weapon = {{ speed = 50, gravity = 10, turn_rate = 10, facing.yaw = {yaw} }}");
        Scenario::parse(&format!("{weapon}\ntarget.position = [100, 0]"))
    };
    facing("180").unwrap();
    assert!(facing("180.001").unwrap_err().to_string().contains("leaves the plane"));
}
