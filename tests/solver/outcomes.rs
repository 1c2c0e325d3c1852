//! What becomes of a shot: misses, the ground, obstacles and spread.

use glam::DVec3;
use lobshot::Outcome::{self, Blocked, Hit, Miss};

use crate::reference::vector;
use crate::{assert_close, shots};

const PLAIN: &str = "speed = 30, gravity = 10";
const STRAIGHT: &str = "speed = 10, gravity = 0";
const AIRS: [&str; 4] = ["", ", drag.linear = 0.1", ", drag.quadratic = 0.004", ", tick.rate = 7"];

fn outcomes(weapon: &str, target: &str, other: &str) -> Vec<Outcome> {
    shots(weapon, target, other).iter().map(|shot| shot.outcome).collect()
}

fn obstacle(min: &str, max: &str) -> String {
    format!("world.obstacle = [{{ min = [{min}], max = [{max}] }}]")
}

#[test]
fn a_miss_is_the_closest_approach_until_half_as_long_again() {
    let unled = |velocity: &str| {
        shots(STRAIGHT, &format!("position = [100, 0], velocity = [{velocity}]"), "predictor.kind = 'hold'")
            .remove(0)
    };
    let crossing = unled("0, 5");
    assert_close(crossing.aim_error, 50.0, 1e-12);
    assert_close(crossing.miss, 100.0 * 5.0 / 10.0_f64.hypot(5.0), 1e-9);
    assert_eq!([crossing.outcome, unled("3, 0").outcome, unled("-3, 0").outcome], [Miss, Hit, Hit]);
    // After 15 s the shot is at 150, and this target is at 160.
    assert_close(unled("4, 0").miss, 10.0, 1e-9);
}

#[test]
fn a_miss_sees_a_brief_swerve() {
    let target = "formula = ['100 - 60*exp(-(t - 4)^2*1e6)', 'min(t, 1)*3']";
    assert_close(shots(STRAIGHT, target, "predictor.kind = 'hold'")[0].miss, 3.0, 1e-8);
}

#[test]
fn a_wall_of_no_thickness_blocks_the_low_shot_and_not_the_lob() {
    for air in AIRS {
        let weapon = format!("{PLAIN}{air}");
        assert_eq!(
            outcomes(&weapon, "position = [40, 0]", &obstacle("20, 0", "20, 10")),
            [Blocked, Hit],
            "{air}"
        );
        let across = obstacle("20, 0, -1", "20, 10, 1");
        let beside = obstacle("20, 0, 0.001", "20, 10, 1");
        assert_eq!(outcomes(&weapon, "position = [40, 0, 0]", &across), [Blocked, Hit], "{air}");
        assert_eq!(outcomes(&weapon, "position = [40, 0, 0]", &beside), [Hit, Hit], "{air}");
    }
}

#[test]
fn a_blocked_shot_ends_on_the_surface() {
    // The low shot at 72 leaves at a slope of 1/2, so at x = 18 it is at 6.75.
    let shot = &shots(PLAIN, "position = [72, 0]", &obstacle("18, 0", "25, 30"))[0];
    assert_close(shot.miss, 54.0_f64.hypot(6.75), 1e-10);
    let shot = &shots(STRAIGHT, "position = [1000, -10]", "world.ground = -1")[0];
    assert_close(shot.miss, 900.0_f64.hypot(9.0), 1e-10);
}

#[test]
fn the_nearest_of_several_obstacles_stops_the_shot() {
    let walls = [70, 30, 50].map(|x| format!("{{ min = [{x}, -1], max = [{x}, 1] }}")).join(", ");
    assert_close(
        shots(STRAIGHT, "position = [100, 0]", &format!("world.obstacle = [{walls}]"))[0].miss,
        70.0,
        1e-10,
    );
}

#[test]
fn leaving_a_surface_or_landing_on_it_is_not_being_blocked() {
    let worlds = ["world.ground = 0".into(), obstacle("-5, -5", "50, 0"), obstacle("-5, 0", "50, 0")];
    let walls = [obstacle("40, -5", "45, 5"), obstacle("40, -5", "40, 5"), obstacle("0, -5", "0, 5")];
    for air in AIRS {
        for world in worlds.iter().chain(&walls) {
            let weapon = format!("{PLAIN}{air}");
            assert_eq!(
                outcomes(&weapon, "position = [40, 0], radius = 1e-5", world),
                [Hit, Hit],
                "{air} {world}"
            );
            let dodging = "position = [40, 0], velocity = [9, 0]";
            assert_eq!(
                outcomes(&weapon, dodging, &format!("{world}\npredictor.kind = 'hold'")),
                [Miss, Miss]
            );
        }
    }
}

#[test]
fn skimming_is_not_being_blocked() {
    for world in ["world.ground = 0".into(), obstacle("2, -5", "8, 0"), obstacle("2, 0", "8, 0")] {
        assert_eq!(outcomes(STRAIGHT, "position = [10, 0]", &world), [Hit], "{world}");
    }
    assert_eq!(outcomes(PLAIN, "position = [0, 10]", &obstacle("0, 2", "0, 8")), [Hit, Hit]);
    // The low shot at 72 peaks at 9.
    let under = |height: &str| {
        outcomes(PLAIN, "position = [72, 0]", &obstacle(&format!("30, {height}"), "40, 12"))[0]
    };
    assert_eq!([under("9"), under("8.9999")], [Hit, Blocked]);
}

fn obstacles(boxes: &[[&str; 2]]) -> String {
    let tables: Vec<String> =
        boxes.iter().map(|[min, max]| format!("{{ min = [{min}], max = [{max}] }}")).collect();
    format!("world.obstacle = [{}]", tables.join(", "))
}

#[test]
fn solids_that_touch_are_one_solid() {
    for air in AIRS {
        let weapon = format!("{PLAIN}{air}");
        for far_side in ["22", "20"] {
            let beside = |left: &str, right: &str| {
                let left = ["20, -100, -5", &format!("{far_side}, 100, {left}")];
                let right = [&format!("20, -100, {right}"), &format!("{far_side}, 100, 5")];
                outcomes(&weapon, "position = [40, 0, 0]", &obstacles(&[left, right.map(String::as_str)]))
            };
            assert_eq!(beside("0", "0"), [Blocked, Blocked], "{air}");
            assert_eq!(beside("'0.3 - 0.1 - 0.2'", "'0.1 + 0.2 - 0.3'"), [Blocked, Blocked], "{air}");
            assert_eq!(beside("-0.001", "0.001"), [Hit, Hit], "{air}");
            assert_eq!(beside("0", "0.001"), [Hit, Hit], "{air}");
        }
    }
}

#[test]
fn a_shot_along_the_floor_is_stopped_by_a_wall_that_stands_on_it() {
    for air in AIRS {
        for wall in [["6, 0", "7, 3"], ["6, 0", "6, 3"]] {
            for world in [
                format!("world.ground = 0\n{}", obstacles(&[wall])),
                obstacles(&[["-1, -2", "12, 0"], wall]),
                obstacles(&[["-1, 0", "12, 0"], wall]),
                obstacles(&[["-1, -2", "6, 0"], ["6, -2", "12, 0"], wall]),
            ] {
                let shot = &shots(&format!("{STRAIGHT}{air}"), "position = [10, 0]", &world)[0];
                assert_eq!(shot.outcome, Blocked, "{air} {world}");
                assert_close(shot.miss, 4.0, 1e-6);
            }
        }
    }
}

#[test]
fn a_shot_cannot_squeeze_between_corners_but_can_run_along_a_crease() {
    let diagonal = |world: &[[&str; 2]]| shots(STRAIGHT, "position = [20, 20]", &obstacles(world)).remove(0);
    let above = ["0, 10", "10, 20"];
    let squeezed = diagonal(&[above, ["10, 0", "20, 10"]]);
    assert_eq!(squeezed.outcome, Blocked);
    assert_close(squeezed.miss, 10.0_f64.hypot(10.0), 1e-6);
    assert_eq!(diagonal(&[above]).outcome, Hit);

    for air in AIRS {
        let tiles = [["0, -1, -5", "4, 0, 5"], ["4, -1, -5", "12, 0, 5"], ["4, 0, 0", "8, 3, 1"]];
        assert_eq!(outcomes(&format!("{STRAIGHT}{air}"), "position = [10, 0, 0]", &obstacles(&tiles)), [Hit]);
    }
}

#[test]
fn firing_into_the_ground_is_blocked_at_once() {
    let shot = &shots(PLAIN, "position = [3, -4]", "world.ground = 0")[0];
    assert_eq!(shot.outcome, Blocked);
    assert_close(shot.miss, 5.0, 1e-9);
}

#[test]
fn a_faked_parabola_is_lifted_and_ends_at_its_aim_point() {
    let wall = obstacle("20, 0", "20, 5");
    for (lift, height) in [("", 10.0), (", height = 4", 4.0), (", curvature = 0.02", 8.0)] {
        let shot = &shots(&format!("kind = 'parabola', speed = 20{lift}"), "position = [40, 0]", &wall)[0];
        assert_close(shot.pitch_deg.to_radians().tan(), 4.0 * height / 40.0, 1e-12);
        assert_eq!(shot.outcome, if height > 5.0 { Hit } else { Blocked });
    }
    let fleeing = "position = [40, 0], velocity = [2, 0]";
    assert_close(
        shots("kind = 'parabola', speed = 20, height = 0", fleeing, "predictor.kind = 'hold'")[0].miss,
        4.0,
        1e-9,
    );
}

#[test]
fn spread_has_its_standard_deviation_about_each_cross_axis() {
    let directions = |target: &str, seed: u32| -> Vec<DVec3> {
        let shots =
            shots(&format!("{STRAIGHT}, spread = 2"), target, &format!("seed = {seed}\nfire.count = 4000"));
        shots.iter().map(|shot| vector(&shot.velocity) / 10.0).collect()
    };
    let flat = directions("position = [50, 0]", 0);
    let solid = directions("position = [50, 0, 0]", 0);
    for (directions, axis) in [(&flat, 1), (&solid, 1), (&solid, 2)] {
        let mean = |power| {
            directions.iter().map(|one| one[axis].asin().to_degrees().powi(power)).sum::<f64>() / 4000.0
        };
        assert!(mean(1).abs() < 0.1);
        assert_close(mean(2).sqrt(), 2.0, 0.04);
        assert!(directions.iter().all(|one| one.is_normalized()));
    }
    assert_eq!(flat, directions("position = [50, 0]", 0));
    assert_ne!(flat, directions("position = [50, 0]", 1));
}
