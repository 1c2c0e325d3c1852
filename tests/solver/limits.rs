//! Ranges of angles, a fixed apex and the least speed, against the formulas for a vacuum.

use lobshot::{Motion, Role, Weapon};

use crate::{assert_close, shots, solve};

/// The two pitches, in degrees, that reach a level target at `range`.
fn pitches(speed: f64, range: f64) -> [f64; 2] {
    let low = (10.0 * range / (speed * speed)).asin().to_degrees() / 2.0;
    [low, 90.0 - low]
}

#[test]
fn a_shot_outside_a_range_keeps_its_role_and_says_why() {
    let results = solve("speed = 30, gravity = 10, pitch_range = [45, 85]", "position = [45, 0]", "");
    assert_eq!((results.shots[0].role, results.unsolved[0].role), (Role::Lob, Role::Optimal));
    assert_close(results.shots[0].pitch_deg, pitches(30.0, 45.0)[1], 1e-9);
    assert_eq!(results.unsolved[0].reason, "it needs a pitch of 15.0°, outside 45° to 85°");
    assert_eq!(results.unsolved[0].speed_needed, None);
}

#[test]
fn the_speed_that_is_needed_is_that_within_the_limits() {
    let needed = (10.0 * 80.0 / 40_f64.to_radians().sin()).sqrt();
    for speed in [20, 30] {
        let results =
            solve(&format!("speed = {speed}, gravity = 10, pitch_range = [0, 20]"), "position = [80, 0]", "");
        assert!(results.shots.is_empty());
        assert_close(results.unsolved[0].speed_needed.unwrap(), needed, 1e-6);
    }
}

#[test]
fn every_method_keeps_to_the_limits() {
    for method in ["exact", "stepping", "iterate", "heading"] {
        let weapon = "speed = 30, gravity = 10, arrival_range = [-40, 0]";
        let results = solve(weapon, "position = [45, 0]", &format!("solver = {{ method = '{method}' }}"));
        assert_eq!(results.shots.iter().map(|shot| shot.role).collect::<Vec<_>>(), [Role::Optimal]);
    }
}

#[test]
fn the_least_speed_bisects_the_angle_to_the_vertical() {
    let shot = shots("speed = 'least', gravity = 10", "position = [30, 40]", "").remove(0);
    assert_close(shot.speed, (10.0_f64 * (40.0 + 50.0)).sqrt(), 1e-9);
    assert_close(shot.pitch_deg, (40_f64.atan2(30.0).to_degrees() + 90.0) / 2.0, 1e-4);
}

#[test]
fn an_apex_is_a_coordinate_whichever_way_is_up() {
    // It rises 20 in 2 s, and falls 5 in 1 s.
    let up = shots("apex = 25, position = [0, 5], gravity = 10", "position = [30, 20]", "").remove(0);
    let down =
        shots("apex = -25, position = [0, -5], gravity = 10", "position = [30, -20]", "world.up = '-y'")
            .remove(0);
    let in_rust = Weapon::fixed_apex(-25.0, 10.0).at([0.0, -5.0, 0.0]).y_down();
    let aim = in_rust.aim(&Motion::stationary([30.0, -20.0, 0.0])).unwrap().optimal().unwrap();
    for (time, speed) in
        [(up.flight_time, up.speed), (down.flight_time, down.speed), (aim.flight_time(), aim.speed())]
    {
        assert_close(time, 3.0, 1e-8);
        assert_close(speed, 500_f64.sqrt(), 1e-8);
    }
}

#[test]
fn nothing_comes_down_on_a_target_above_the_apex() {
    for weapon in ["gravity = 10", "kind = 'parabola', speed = 20"] {
        let weapon = format!("{weapon}, apex = 12");
        assert_close(shots(&weapon, "position = [30, 7]", "")[0].apex, 12.0, 1e-8);
        let results = solve(&weapon, "position = [30, 13]", "");
        assert_eq!(results.unsolved[0].reason, "no shot that peaks at 12 u comes down on the target");
    }
}

#[test]
fn the_library_has_the_same_conditions() {
    let target = Motion::stationary([45.0, 0.0, 0.0]);
    let aim = |weapon: Weapon| weapon.aim(&target).unwrap();
    let mortar = aim(Weapon::ballistic(30.0, 10.0).pitch_range(45.0, 85.0));
    assert!(mortar.optimal().is_none() && mortar.speed_needed().is_none());
    assert_close(mortar.lob().unwrap().pitch_deg(), 75.0, 1e-9);
    assert!(aim(Weapon::ballistic(30.0, 10.0).max_time(3.0)).lob().is_none());
    assert_close(aim(Weapon::fixed_pitch(15.0, 10.0)).optimal().unwrap().speed(), 30.0, 1e-9);
    assert_close(
        aim(Weapon::least_speed(10.0).arrival_range(-90.0, -75.0)).optimal().unwrap().speed(),
        30.0,
        1e-6,
    );
}

#[test]
fn the_library_refuses_what_a_file_may_not_say() {
    let gun = || Weapon::ballistic(30.0, 10.0);
    for (weapon, message) in [
        (Weapon::ballistic(0.0, 10.0), "speed must be above 0"),
        (Weapon::least_speed(0.0), "needs gravity"),
        (Weapon::fixed_pitch(90.0, 10.0), "between -90 and 90"),
        (Weapon::fixed_flight_time(2.0, 10.0).max_time(1.0), "less than the flight time"),
        (gun().pitch_range(50.0, 10.0), "the lower first"),
        (gun().barrel(-1.0), "cannot be negative"),
        (gun().thrust(1.0, f64::NAN), "must last"),
        (gun().lift(f64::INFINITY, 0.0), "finite"),
        (gun().max_speed(0.0), "above 0"),
        (gun().engine(lobshot::Engine::Unity, None, Some(60.0)), "must keep"),
        (gun().engine(lobshot::Engine::Unity, None, None).linear_drag(0.1), "cannot go with a tick"),
        (gun().ground(&[[1.0, 0.0], [0.0, 0.0]]), "in order of x"),
        (gun().obstacle([1.0; 3], [0.0; 3]), "below its min"),
    ] {
        let error = weapon.aim(&Motion::stationary([45.0, 0.0, 0.0])).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn the_least_speed_of_a_rocket_that_needs_none_is_zero() {
    // From rest it flies straight, with the sum of its thrust and gravity: (24, 18) and (0, −10) lead to (24, 8)·t²/2.
    let results = solve("speed = 'least', gravity = 10, thrust.acceleration = 30", "position = [48, 16]", "");
    assert_eq!(results.shots[0].speed, 0.0);
    assert_close(results.shots[0].flight_time, 2.0, 1e-6);
    assert_eq!(results.warnings, [""; 0]);
}
