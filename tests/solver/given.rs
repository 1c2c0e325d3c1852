//! Aims that are given, and what is measured of every flight.

use glam::DVec2;
use lobshot::{Outcome, Role, Scenario, Shot};

use crate::{assert_close, shots};

const GRAVITY: f64 = 9.81;

fn fired(pitch: f64, other: &str) -> Shot {
    let text = format!(
        "weapon.speed = 30\nweapon.gravity = {GRAVITY}\nsolver.method = 'given'\nsolver.pitch = {pitch}\n{other}"
    );
    let results = Scenario::parse(&text).unwrap().solve().unwrap();
    assert_eq!((results.shots.len(), results.shots[0].role), (1, Role::Given));
    results.shots[0].clone()
}

#[test]
fn a_throw_from_a_cliff_lands_where_the_quadratic_says() {
    for pitch in [-60.0, 0.0, 0.01, 35.0, 89.0, 90.0_f64] {
        let shot = fired(pitch, "world.ground = 2\nweapon.position = [5, 22]");
        let (up, across) = (30.0 * pitch.to_radians().sin(), 30.0 * pitch.to_radians().cos());
        let down = (up * up + 2.0 * GRAVITY * 20.0).sqrt();
        let time = (up + down) / GRAVITY;
        assert_eq!((shot.outcome, shot.miss, shot.aim_point[1]), (Outcome::Landed, 0.0, 2.0));
        assert_close(shot.flight_time, time, 1e-8);
        assert!(
            (shot.range - across * time).abs() < 1e-6 && (shot.aim_point[0] - 5.0 - shot.range).abs() < 1e-9
        );
        assert_close(shot.apex, 22.0 + up.max(0.0).powi(2) / (2.0 * GRAVITY), 1e-9);
        assert_close(shot.arrival_speed, down.hypot(across), 1e-8);
        assert_close(shot.arrival_pitch_deg, (-down).atan2(across).to_degrees(), 1e-8);
    }
}

#[test]
fn with_no_ground_it_lands_at_the_weapons_height_however_flat_it_is() {
    for pitch in [0.001, 1.0, 45.0, 80.0_f64] {
        let shot = fired(pitch, "weapon.position = [0, 7]");
        assert_close(shot.range, 900.0 * (2.0 * pitch.to_radians()).sin() / GRAVITY, 1e-6);
    }
    assert!(fired(-10.0, "").range < 1e-6, "it is below that height at once");
}

#[test]
fn in_air_it_lands_where_small_steps_do() {
    let wind = DVec2::new(-8.0, 0.0);
    let acceleration =
        |velocity: DVec2| DVec2::NEG_Y * GRAVITY - (velocity - wind) * velocity.distance(wind) * 0.006;
    let step = 1e-5;
    let (mut position, mut velocity, mut apex) = (DVec2::ZERO, DVec2::splat(30.0 / 2_f64.sqrt()), 0.0_f64);
    while position.y >= 0.0 {
        let middle = velocity + acceleration(velocity) * step / 2.0;
        position += middle * step;
        velocity += acceleration(middle) * step;
        apex = apex.max(position.y);
    }
    let shot = fired(45.0, "weapon.drag.quadratic = 0.006\nworld.wind = [-8, 0]");
    assert_close(shot.range, position.x, 1e-5);
    assert_close(shot.apex, apex, 1e-5);
    assert_close(shot.arrival_speed, velocity.length(), 1e-5);
    assert_close(shot.arrival_pitch_deg, velocity.to_angle().to_degrees(), 1e-5);
}

#[test]
fn a_yaw_turns_it_toward_the_other_level_axis_and_a_wall_ends_it() {
    let range = 900.0 / GRAVITY;
    for (up, across) in [("y", 2), ("z", 1)] {
        let shot = fired(45.0, &format!("solver.yaw = 30\nworld.up = '{up}'\nweapon.position = [0, 0, 0]"));
        assert_close(shot.aim_point[across], range / 2.0, 1e-8);
    }
    assert_close(fired(45.0, "world.obstacle = { min = [40, 0], max = [41, 99] }").range, 40.0, 1e-5);
}

#[test]
fn at_a_target_it_is_judged_at_its_closest_and_against_the_nearest_exact_shot() {
    // The exact shots at this target leave at 15° and 75°.
    let target = DVec2::new(450.0 / GRAVITY, 0.0);
    for (pitch, error) in [(15.0, 0.0), (20.0, 5.0), (71.0, -4.0_f64)] {
        let shot = fired(pitch, &format!("target.position = [{}, 0]", target.x));
        let at =
            |t: f64| DVec2::from_angle(f64::to_radians(pitch)) * 30.0 * t - DVec2::Y * GRAVITY * t * t / 2.0;
        let times = (0..800_000).map(|step| f64::from(step) * 1e-5);
        let closest =
            times.min_by(|a, b| at(*a).distance(target).total_cmp(&at(*b).distance(target))).unwrap();
        assert!(
            (shot.flight_time - closest).abs() < 1e-5
                && (shot.miss - at(closest).distance(target)).abs() < 1e-3
        );
        assert!((shot.pitch_error_deg.unwrap() - error).abs() < 1e-6);
        assert_eq!(shot.outcome, if error == 0.0 { Outcome::Hit } else { Outcome::Miss });
    }
    assert_eq!(fired(45.0, "target.position = [500, 0]").pitch_error_deg, None, "no shot is exact");
}

#[test]
fn a_shot_that_never_lands_gets_a_warning() {
    let text = "weapon = { speed = 30, gravity = 0 }\nsolver = { method = 'given', pitch = 0, max_time = 2 }";
    let results = Scenario::parse(text).unwrap().solve().unwrap();
    assert!(results.warnings[0].contains("has not landed"));
    assert_close(results.shots[0].range, 60.0, 1e-9);
}

#[test]
fn a_solved_shots_apex_is_its_end_if_it_is_still_climbing() {
    let [optimal, lob] = &shots("speed = 50, gravity = 10", "position = [30, 60]", "")[..] else { panic!() };
    assert_close(optimal.apex, 60.0, 1e-9);
    assert_close(lob.apex, lob.velocity[1].powi(2) / 20.0, 1e-9);
    // Energy is conserved.
    assert_close(lob.arrival_speed, (2500.0 - 1200.0_f64).sqrt(), 1e-9);
    assert!(optimal.arrival_pitch_deg > 0.0 && lob.arrival_pitch_deg < 0.0);
}
