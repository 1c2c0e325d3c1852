//! `Motion`, `Weapon`, `Solution` and `Aim`: aiming from plain Rust values.

use lobshot::{Aim, Motion, Weapon};

use crate::support::vector::{Vector, vector};
use crate::support::{EXACT, assert_near, level_flight_time};

#[test]
fn each_motion_is_where_its_formula_says() {
    let start = [1.0, 2.0, 3.0];
    let velocity = [10.0, 20.0, -30.0];
    let after_two_seconds = |motion: Motion| Vector::from(motion.position(2.0));
    after_two_seconds(Motion::stationary(start)).assert_near(vector(1.0, 2.0, 3.0), EXACT);
    after_two_seconds(Motion::linear(start, velocity)).assert_near(vector(21.0, 42.0, -57.0), EXACT);
    after_two_seconds(Motion::accelerating(start, velocity, [1.0, -2.0, 4.0]))
        .assert_near(vector(23.0, 38.0, -49.0), EXACT);
    after_two_seconds(Motion::from_fn(|t| [t, t * t, 7.0])).assert_near(vector(2.0, 4.0, 7.0), EXACT);

    let orbit = Motion::linear(start, velocity).orbited([5.0, 0.0, 0.0], [0.0, 0.0, 5.0], 8.0);
    Vector::from(orbit.position(0.0)).assert_near(vector(6.0, 2.0, 3.0), EXACT);
    after_two_seconds(orbit).assert_near(vector(21.0, 42.0, -52.0), EXACT);
}

#[test]
fn a_level_target_gets_the_textbook_angles() {
    let solution = Weapon::ballistic(50.0, 10.0).aim(&Motion::stationary([125.0, 0.0, 0.0])).unwrap();
    assert!(solution.is_complete());
    assert_eq!(solution.speed_needed(), None);
    for (aim, pitch) in [(solution.optimal().unwrap(), 15.0_f64), (solution.lob().unwrap(), 75.0)] {
        assert_near(aim.pitch_deg(), pitch, EXACT);
        assert_near(aim.yaw_deg(), 0.0, EXACT);
        assert_near(aim.flight_time(), level_flight_time(pitch), EXACT);
        let direction = vector(pitch.to_radians().cos(), pitch.to_radians().sin(), 0.0);
        Vector::from(aim.velocity()).assert_near(direction * 50.0, EXACT);
        Vector::from(aim.aim_point()).assert_near(vector(125.0, 0.0, 0.0), EXACT);
    }
}

#[test]
fn yaw_turns_from_x_toward_the_other_level_axis() {
    let y_up = Weapon::ballistic(50.0, 10.0).aim(&Motion::stationary([75.0, 0.0, 100.0]));
    let z_up = Weapon::ballistic(50.0, 10.0).z_up().aim(&Motion::stationary([75.0, 100.0, 0.0]));
    for solution in [y_up, z_up] {
        let aim = solution.unwrap().optimal().unwrap();
        assert_near(aim.pitch_deg(), 15.0, EXACT);
        assert_near(aim.yaw_deg(), 100.0_f64.atan2(75.0).to_degrees(), EXACT);
    }
}

#[test]
fn a_shot_inherits_the_velocity_of_a_weapon_that_keeps_pace_with_its_target() {
    let pace = [3.0, 0.0, -4.0];
    let weapon = Weapon::ballistic(50.0, 10.0).at([10.0, 20.0, 30.0]).moving(pace);
    let aim = weapon.aim(&Motion::linear([135.0, 20.0, 30.0], pace)).unwrap().optimal().unwrap();
    assert_near(aim.pitch_deg(), 15.0, EXACT);
    assert_near(aim.yaw_deg(), 0.0, EXACT);
    let barrel = vector(15_f64.to_radians().cos(), 15_f64.to_radians().sin(), 0.0) * 50.0;
    Vector::from(aim.velocity()).assert_near(barrel + pace.into(), EXACT);
    let meeting = vector(135.0, 20.0, 30.0) + Vector::from(pace) * level_flight_time(15.0);
    Vector::from(aim.aim_point()).assert_near(meeting, EXACT);
}

/// The shot straight down the x axis at a target 100 away, with a tailwind of 5 and no gravity.
fn downwind(weapon: Weapon) -> Aim {
    let target = Motion::from_fn(|_| [100.0, 0.0, 0.0]);
    weapon.wind([5.0, 0.0, 0.0]).aim(&target).unwrap().optimal().unwrap()
}

#[test]
fn drag_acts_on_the_velocity_relative_to_the_wind() {
    // The shot starts at 45 through the air. These are the integrals of w′ = −k·w and w′ = −k·w².
    let t = downwind(Weapon::ballistic(50.0, 0.0).linear_drag(0.2)).flight_time();
    assert_near(5.0 * t + 45.0 * (1.0 - (-0.2 * t).exp()) / 0.2, 100.0, 1e-3);
    let t = downwind(Weapon::ballistic(50.0, 0.0).quadratic_drag(0.01)).flight_time();
    assert_near(5.0 * t + (1.0 + 0.01 * 45.0 * t).ln() / 0.01, 100.0, 1e-3);
}

#[test]
fn no_drag_is_a_vacuum_in_any_wind() {
    let weapon = Weapon::ballistic(50.0, 0.0);
    for weapon in [weapon.clone(), weapon.clone().linear_drag(0.0), weapon.quadratic_drag(0.0)] {
        assert_near(downwind(weapon).flight_time(), 2.0, EXACT);
    }
}

#[test]
fn there_is_no_lob_without_gravity() {
    let solution = Weapon::ballistic(50.0, 0.0).aim(&Motion::stationary([30.0, 40.0, 0.0])).unwrap();
    assert_near(solution.optimal().unwrap().flight_time(), 1.0, EXACT);
    assert!(solution.lob().is_none());
}

#[test]
fn a_target_out_of_reach_is_a_solution_with_the_speed_that_it_needs() {
    let solution = Weapon::ballistic(20.0, 10.0).aim(&Motion::stationary([160.0, 0.0, 0.0])).unwrap();
    assert!(solution.optimal().is_none() && solution.lob().is_none());
    // The greatest range is speed²/gravity.
    assert_near(solution.speed_needed().unwrap(), 40.0, 1e-3);
}

#[test]
fn numbers_that_make_no_sense_are_errors() {
    let target = Motion::stationary([125.0, 0.0, 0.0]);
    let sound = Weapon::ballistic(50.0, 10.0);
    for weapon in [
        Weapon::ballistic(0.0, 10.0),
        Weapon::ballistic(f64::INFINITY, 10.0),
        Weapon::ballistic(50.0, -10.0),
        sound.clone().linear_drag(-0.1),
        sound.clone().quadratic_drag(-0.1),
        sound.clone().at([f64::NAN, 0.0, 0.0]),
        sound.clone().moving([0.0, f64::INFINITY, 0.0]),
        sound.clone().wind([0.0, 0.0, f64::NAN]),
    ] {
        assert_ne!(weapon.aim(&target).unwrap_err().to_string(), "");
    }
    assert!(sound.aim(&Motion::stationary([f64::NAN, 0.0, 0.0])).is_err());
}
