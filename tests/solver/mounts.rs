//! Weapons that move, and barrels that take time to turn.

use glam::DVec3;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::planted::cube;
use crate::real::{barrel_of, pitch_of};
use crate::reference::{list, vector};
use crate::{assert_close, shots};

#[test]
fn a_shot_leaves_from_where_the_weapon_has_got_to_with_its_velocity_then() {
    let weapon = "speed = 30, gravity = 0, motion = { waypoints = [[0, 0], [0, 8], [8, 8]], speed = 4 }";
    let fired = shots(weapon, "position = [50, 8]", "fire = { start = 1, count = 3, every = 2 }");
    let carried = fired.iter().map(|shot| vector(&shot.velocity) - barrel_of(shot) * 30.0);
    for (carried, expected) in carried.zip([DVec3::Y * 4.0, DVec3::X * 4.0, DVec3::ZERO]) {
        assert!(carried.distance(expected) < 1e-9, "{carried}");
    }
    assert_close(fired[1].flight_time, 46.0 / 34.0, 1e-9);
    assert_close(fired[2].flight_time, 42.0 / 30.0, 1e-9);
}

#[test]
fn the_textbook_ignores_the_weapons_velocity_unless_it_is_told_the_truth() {
    let weapon = "speed = 30, gravity = 0, motion = { position = [0, 0], acceleration = [0, 2] }";
    let error = |assume: &str| {
        shots(weapon, "position = [60, 1]", &format!("fire.start = 1\nsolver.assume = {assume}"))[0].aim_error
    };
    assert_close(error("'textbook'"), 2.0 * 2.0, 1e-9);
    assert!(error("{ velocity = 'truth' }") < 1e-9 && error("'truth'") < 1e-9);
}

#[test]
fn each_role_has_a_barrel_of_its_own() {
    let weapon = "speed = 30, gravity = 10, turn_rate = 10, facing = { pitch = 40 }";
    let fired = shots(weapon, "position = [45, 0]", "fire = { start = 1, count = 4, every = 1 }");
    for (shot, pitch) in fired.iter().zip([30.0, 50.0, 20.0, 60.0, 15.0, 70.0, 15.0, 75.0]) {
        assert_close(shot.pitch_deg, pitch, 1e-9);
    }
    assert_eq!(fired.len(), 8);
}

#[test]
fn a_barrel_that_faces_away_turns_over_the_top() {
    let weapon = "speed = 30, gravity = 0, turn_rate = 60, facing = { yaw = 180 }";
    let shot = shots(weapon, "position = [45, 0]", "fire.start = 1").remove(0);
    assert_close(shot.pitch_deg, 60.0, 1e-9);
    assert_close(shot.yaw_deg.abs(), 180.0, 1e-9);
}

#[test]
fn a_barrel_never_fires_outside_its_range() {
    let pitches = |facing: &str| {
        let weapon =
            format!("speed = 30, gravity = 0, turn_rate = 40, pitch_range = [5, 35], facing = {facing}");
        let fired = shots(&weapon, "position = [30, 10, 0]", "fire = { start = 0.25, count = 3, every = 1 }");
        fired.iter().map(|shot| shot.pitch_deg).collect::<Vec<_>>()
    };
    // Its way from behind passes 70° and 110°, and from too high it starts at the limit.
    for (facing, expected) in
        [("{ pitch = 20, yaw = 180 }", [30.0, 35.0, 35.0]), ("{ pitch = 80 }", [25.0, 18.435, 18.435])]
    {
        let fired = pitches(facing);
        assert_eq!(fired.len(), expected.len());
        fired.into_iter().zip(expected).for_each(|(got, expected)| assert_close(got, expected, 1e-4));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// There are enough launches to cross from one batch to the next.
    #[test]
    fn a_turret_goes_straight_for_each_aim_as_far_as_it_can(facing in cube(1.0), place in cube(50.0), rate in 1.0..60.0_f64) {
        let target = format!("position = {}, orbit = {{ radius = 20, period = 9 }}", list(place));
        let fire = "fire = { start = 0.25, count = 40, every = 0.25 }";
        let gun = "speed = 200, gravity = 10, drag.linear = 0.1";
        let tables = format!("{fire}\nsolver.shots = 'optimal'");
        let aims = shots(gun, &target, &tables);
        let start = format!("pitch = {}, yaw = {}", pitch_of(facing), facing.z.atan2(facing.x).to_degrees());
        let fired = shots(&format!("{gun}, turn_rate = {rate}, facing = {{ {start} }}"), &target, &tables);
        prop_assert_eq!(fired.len(), 40);
        let angle = |a: DVec3, b: DVec3| a.cross(b).length().atan2(a.dot(b)).to_degrees();
        let mut before = facing.normalize();
        for (aim, shot) in aims.iter().zip(&fired) {
            let [wanted, got] = [aim, shot].map(barrel_of);
            let turn = angle(before, wanted).min(rate / 4.0);
            prop_assert!((angle(before, got) - turn).abs() < 1e-6 && (angle(got, wanted) - (angle(before, wanted) - turn)).abs() < 1e-6);
            prop_assert_eq!(shot.flight_time, aim.flight_time);
            before = got;
        }
    }
}
