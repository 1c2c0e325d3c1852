//! The edge of a weapon's range, the speed that would reach beyond it, and degenerate targets.

use glam::DVec3;
use lobshot::Role;

use crate::reference::{Air, Flight, list, vector};
use crate::{ALL, assert_close, shots, solve};

const PLAIN: &str = "speed = 30, gravity = 10";

fn speed_needed(weapon: &str, target: &str, other: &str) -> f64 {
    let results = solve(weapon, target, other);
    assert!(results.shots.is_empty());
    results.unsolved[0].speed_needed.unwrap()
}

#[test]
fn maximum_range_has_one_shot_and_a_hair_inside_it_two() {
    for scale in [1e-6, 1.0, 1e9] {
        let weapon = format!("speed = {:e}, gravity = {:e}", 30.0 * scale, 10.0 * scale);
        // A formula takes the general search, and a position the quartic.
        for form in ["position", "formula"] {
            let at =
                |share: f64| shots(&weapon, &format!("{form} = ['{:e}', '0']", 90.0 * scale * share), ALL);
            assert_eq!(
                [at(1.0 - 1e-11).len(), at(1.0).len(), at(1.0 + 1e-11).len()],
                [2, 1, 0],
                "{form} {scale}"
            );
            assert_close(at(1.0)[0].pitch_deg, 45.0, 1e-6);
            assert_eq!(at(1.0)[0].arc, "low");
            assert_close(
                at(1.0 - 1e-8)[1].pitch_deg,
                90.0 - (1.0 - 1e-8_f64).asin().to_degrees() / 2.0,
                1e-8,
            );
        }
    }
}

#[test]
fn only_at_maximum_range_are_the_arcs_said_to_merge() {
    let reason = |target: &str, other: &str| solve(PLAIN, target, other).unsolved.remove(0).reason;
    // The envelope of all shots is y = 45 − x²/180.
    for target in ["position = [90, 0]", "position = [60, 25]", "formula = ['0', '45']"] {
        assert!(reason(target, "").contains("arcs merge"), "{target}");
    }
    assert!(reason("position = [90, 0]", "solver.shots = 'lob'").contains("arcs merge"));
    assert!(reason("position = [50, 0]", "solver.max_time = 3").contains("only one intercept"));
}

#[test]
fn a_fixed_pitch_finds_its_shots_under_heavy_drag_and_wind() {
    let flight = Flight { air: Air::Quadratic(0.1), gravity: 1.6, wind: DVec3::X * 19.0 };
    let target = "position = [192.48, -41.05], velocity = [-5, 2]";
    for max_time in ["", "solver.max_time = 6", "solver.max_time = 20", "solver.max_time = 1e6"] {
        let world = format!("world.wind = [19, 0]\n{max_time}");
        let shot = &shots(&format!("pitch = -17, {}", flight.keys()), target, &world)[0];
        let meeting = DVec3::new(192.48, -41.05, 0.0) + DVec3::new(-5.0, 2.0, 0.0) * shot.flight_time;
        assert!(flight.fly(vector(&shot.velocity), shot.flight_time).distance(meeting) < 1e-4);
        assert_close(shot.flight_time, 5.187859, 1e-5);
    }
}

#[test]
fn maximum_range_is_as_sharp_in_every_air() {
    let tick = Air::Tick { rate: 20.0, keep: 0.99, order: ["move", "drag", "gravity"] };
    for air in [Air::Linear(0.4), Air::Quadratic(0.003), Air::Quadratic(0.3), tick] {
        let flight = Flight::still(air, 10.0);
        let weapon = format!("speed = 30, {}", flight.keys());
        let range = flight.range(30.0);
        let at = |share: f64| shots(&weapon, &format!("position = [{}, 0]", range * share), ALL);
        assert_eq!(
            at(1.0 - 1e-6).iter().map(|shot| shot.arc).collect::<Vec<_>>(),
            ["low", "high"],
            "{air:?}"
        );
        assert!(at(1.0 + 1e-6).is_empty() && at(1.0).len() <= 2, "{air:?}");
        let slower = format!("speed = 11, {}", flight.keys());
        assert_close(speed_needed(&slower, &format!("position = [{range}, 0]"), ""), 30.0, 1e-6);
    }
}

#[test]
fn the_speed_needed_is_the_textbook_one() {
    let expected = (10.0 * (50.0 + 130.0_f64)).sqrt();
    for other in ["", "solver.max_time = 1e18", "solver.method = 'iterate'"] {
        assert_close(speed_needed(PLAIN, "position = [120, 50]", other), expected, 1e-9);
    }
    // In two seconds a shot falls 20.
    assert_close(
        speed_needed(PLAIN, "position = [70, 0]", "solver.max_time = 2"),
        70.0_f64.hypot(20.0) / 2.0,
        1e-9,
    );
}

#[test]
fn the_speed_needed_is_in_the_deepest_of_many_dips() {
    let needs = |t: f64| (300.0 + 90.0 * (9.0 * t).cos()).hypot(5.0 * t * t) / t;
    let least = (1..400_000).map(|step| needs(4.0 + f64::from(step) * 1e-5)).fold(f64::INFINITY, f64::min);
    assert_close(speed_needed(PLAIN, "formula = ['300 + 90*cos(9*t)', '0']", ""), least, 1e-8);
}

#[test]
fn the_speed_needed_can_lie_at_a_jump() {
    let target = "formula = ['100 + 400*floor(t/2)', '0']";
    assert_close(speed_needed("speed = 30, gravity = 0", target, "solver.max_time = 9"), 50.0, 1e-8);
}

#[test]
fn a_target_at_the_muzzle_is_hit_on_the_way_down() {
    let shots = shots(PLAIN, "position = [0, 0]", ALL);
    assert_eq!(shots.iter().map(|shot| shot.role).collect::<Vec<_>>(), [Role::Optimal]);
    assert_close(shots[0].flight_time, 6.0, 1e-12);
    for other in ["", "solver.method = 'heading'"] {
        let results = solve("speed = 30, gravity = 0", "position = [0, 0]", other);
        assert!(results.shots.is_empty() && results.unsolved[0].reason.contains("at the weapon"));
    }
}

#[test]
fn a_long_chase_without_gravity_is_followed() {
    let chase = |velocity: &str| {
        shots("speed = 10, gravity = 0", &format!("position = [10, 0], velocity = {velocity}"), "")
    };
    assert_close(chase("[9.999, 0]")[0].flight_time, 1e4, 1e-8);
    assert!(chase("[10, 0]").is_empty() && chase("[0, 10]").is_empty());
}

#[test]
fn a_drop_is_no_shot_at_a_fixed_pitch() {
    for air in ["", ", drag.linear = 0.2", ", drag.quadratic = 0.01", ", tick.rate = 60"] {
        assert!(
            shots(&format!("pitch = 45, gravity = 10{air}"), "position = [0, -10]", "").is_empty(),
            "{air}"
        );
    }
}

#[test]
fn a_scene_far_from_the_origin_gives_the_same_shots() {
    for air in ["", ", drag.quadratic = 0.01"] {
        let at = |x: f64| {
            let target = format!("position = [{}, {x}], orbit = {{ radius = 4, period = 3 }}", x + 30.0);
            shots(&format!("{PLAIN}, position = [{x}, {x}]{air}"), &target, "")
        };
        let near = at(0.0);
        let far = at(1e9);
        assert_eq!([near.len(), far.len()], [2, 2]);
        for (near, far) in near.iter().zip(far) {
            assert_close(far.flight_time, near.flight_time, 1e-6);
        }
    }
}

#[test]
fn a_shot_that_sinks_for_hours_still_has_both_arcs() {
    // It falls at 1 a second, and has forgotten its launch after the first five.
    let flight = Flight::still(Air::Quadratic(10.0), 10.0);
    let shots = shots(&format!("speed = 30, {}", flight.keys()), "position = [0.2, -20000]", "");
    assert_eq!(shots.iter().map(|shot| shot.arc).collect::<Vec<_>>(), ["low", "high"]);
    for shot in shots {
        let end = flight.fly(vector(&shot.velocity), 5.0) + DVec3::NEG_Y * (shot.flight_time - 5.0);
        assert!(end.distance(DVec3::new(0.2, -20000.0, 0.0)) < 1e-6, "{end}");
    }
}

#[test]
fn a_lob_outlasts_a_slow_tick() {
    let flight = Flight::still(Air::Tick { rate: 0.01, keep: 1.0, order: ["move", "drag", "gravity"] }, 10.0);
    let lob = &shots(&format!("speed = 30, {}", flight.keys()), "position = [30, 0]", "")[1];
    assert!(flight.fly(vector(&lob.velocity), lob.flight_time).distance(DVec3::X * 30.0) < 1e-9);
}

#[test]
fn a_target_that_darts_through_a_small_reach_is_seen() {
    let flight = Flight { air: Air::Quadratic(3.0), gravity: 10.0, wind: DVec3::new(-20.0, 0.0, 0.0) };
    let weapon = format!("speed = 50, velocity = [15, 0, 0], {}", flight.keys());
    for time in [0.9, 1.3, 2.1, 2.9] {
        let point = flight.fly(DVec3::new(15.0, 50.0, 0.0), time);
        let velocity = DVec3::new(0.0, -20.0, 150.0);
        let target = format!("position = {}, velocity = {}", list(point - velocity * time), list(velocity));
        let shots = shots(&weapon, &target, &format!("world.wind = {}\n{ALL}", list(flight.wind)));
        assert!(shots.iter().any(|shot| (shot.flight_time - time).abs() < 1e-6), "{time}: {shots:?}");
    }
}
