//! The engines that are known by name, against where the engines themselves put a shot.

use lobshot::{Engine, Motion, Weapon};

use crate::{assert_close, shots};

/// An engine's name, its damping, the gravity, a time, where the shot was then, and the pitch that it had left at.
type Run = (&'static str, Engine, f64, f64, f64, [f64; 2], f64);

/// Each engine was run with a shot that left at 50.
const FLOWN: [Run; 8] = [
    ("unity", Engine::Unity, 0.1, 9.81, 175.0 / 50.0, [30.489883, 90.419243], 78.06902155),
    ("jolt", Engine::Jolt, 0.1, 9.81, 210.0 / 60.0, [30.482376, 90.487999], 78.0743303),
    ("rapier", Engine::Rapier, 0.1, 9.81, 210.0 / 60.0, [30.464115, 90.900818], 78.10505532),
    ("box2d", Engine::Box2d, 0.1, 9.81, 210.0 / 60.0, [30.467752, 90.522984], 78.08347275),
    ("godot", Engine::Godot, 0.1, 9.8, 210.0 / 60.0, [30.493701, 90.451135], 78.06983273),
    (
        "matter",
        Engine::Matter,
        0.0016666666666666668,
        10.0,
        206.0 / 60.0,
        [30.359062, 88.931641],
        77.92778478,
    ),
    (
        "chipmunk",
        Engine::Chipmunk,
        0.9048374180359595,
        9.81,
        210.0 / 60.0,
        [30.415524, 91.163092],
        78.12263611,
    ),
    ("bullet", Engine::Bullet, 0.1, 9.81, 832.0 / 240.0, [30.683922, 89.441558], 77.79785392),
];

#[test]
fn aiming_at_where_an_engine_put_a_shot_gives_that_shot() {
    for (name, engine, damping, gravity, time, [x, y], pitch) in FLOWN {
        let weapon = format!(
            "flight_time = {time}, gravity = {gravity}, tick = {{ engine = '{name}', damping = {damping} }}"
        );
        let shot = shots(&weapon, &format!("position = [{x}, {y}]"), "").remove(0);
        let in_rust = Weapon::fixed_flight_time(time, gravity).engine(engine, None, Some(damping));
        let aim = in_rust.aim(&Motion::stationary([x, y, 0.0])).unwrap().optimal().unwrap();
        // A top speed that is never reached makes the flight be stepped, and not summed.
        let stepped =
            shots(&format!("{weapon}, max_speed = 1000"), &format!("position = [{x}, {y}]"), "").remove(0);
        for found in
            [[shot.speed, shot.pitch_deg], [aim.speed(), aim.pitch_deg()], [stepped.speed, stepped.pitch_deg]]
        {
            // Most of these engines compute in single precision.
            assert_close(found[0], 50.0, 1e-5);
            assert_close(found[1], pitch, 1e-5);
        }
    }
}

#[test]
fn an_engine_alone_has_its_own_defaults() {
    for (engine, tick) in [
        ("'unity'", "rate = 50"),
        ("'unity', rate = 30", "rate = 30"),
        ("'godot'", "rate = 60, keep = '1 - 0.1/60', order = ['drag', 'gravity', 'move']"),
        ("'jolt'", "rate = 60, keep = '1 - 0.05/60'"),
        ("'box2d'", "rate = 60"),
        ("'matter'", "rate = 60, keep = 0.99, order = ['drag', 'gravity', 'move']"),
        ("'chipmunk'", "rate = 60, order = ['move', 'gravity']"),
        ("'bullet'", "rate = 240"),
        ("'rapier'", "rate = 240"),
        ("'minecraft'", "rate = 20, keep = 0.99, order = ['move', 'drag', 'gravity']"),
    ] {
        let pitch = |tick: &str| {
            shots(&format!("flight_time = 2, gravity = 10, tick = {{ {tick} }}"), "position = [30, 2]", "")[0]
                .pitch_deg
        };
        assert_close(pitch(&format!("engine = {engine}")), pitch(tick), 1e-12);
    }
}
