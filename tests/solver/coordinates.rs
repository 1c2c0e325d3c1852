//! Screens with y down, and maps whose vectors leave out z.

use crate::{assert_close, shots};

#[test]
fn with_y_down_gravity_pulls_toward_greater_y_and_pitch_is_still_above_level() {
    // The range is 250 sin 2θ, so the shots leave at 15° and 75°, and rise by 125 sin²θ.
    let found = shots(
        "position = [0, 500], speed = 50, gravity = 10",
        "position = [125, 500]",
        "world = { up = '-y', ground = 500 }",
    );
    assert_eq!(found.len(), 2);
    for (shot, pitch) in found.iter().zip([15.0_f64, 75.0]) {
        let rise = pitch.to_radians().sin();
        assert_close(shot.pitch_deg, pitch, 1e-9);
        assert_close(shot.velocity[1], -50.0 * rise, 1e-9);
        assert_close(shot.apex, 500.0 - 125.0 * rise * rise, 1e-9);
        assert_eq!(shot.outcome, lobshot::Outcome::Hit);
    }
}

#[test]
fn with_y_down_a_shot_lands_on_the_ground_below_it() {
    // It falls 80 in 4 s, in two dimensions and in three.
    for position in ["[0, 20]", "[0, 20, 5]"] {
        let text = format!(
            "world = {{ up = '-y', ground = 100 }}\nweapon = {{ position = {position}, speed = 7, gravity = 10 }}\n\
             solver = {{ method = 'given', pitch = 0 }}"
        );
        let shot = &lobshot::Scenario::parse(&text).unwrap().solve().unwrap().shots[0];
        assert_close(shot.range, 28.0, 1e-9);
        assert_eq!(shot.aim_point[1], 100.0);
    }
}

#[test]
fn with_z_up_two_components_lie_at_zero() {
    let folder = tempfile::tempdir().unwrap();
    let track = folder.path().join("run.csv");
    std::fs::write(&track, "t,x,y\n0,40,0\n1,40,30\n2,40,60\n").unwrap();
    for target in [
        "position = [40, 0], velocity = [0, 30, 0]",
        "formula = [40, '30*t']",
        "waypoints = [[40, 0], [40, 90]], speed = 30",
        &format!("track = {track:?}"),
    ] {
        // The triangle has sides of 30, 40 and 50.
        let shot = &shots("speed = 50, gravity = 0", target, "world.up = 'z'")[0];
        assert_close(shot.flight_time, 1.0, 1e-8);
        assert_close(shot.yaw_deg, 0.75_f64.atan().to_degrees(), 1e-8);
        assert_eq!((shot.aim_point.len(), shot.aim_point[2]), (3, 0.0));
    }
}

#[test]
fn a_box_on_a_map_stops_a_level_shot_and_not_one_that_flies_over_it() {
    let world = "world = { up = 'z', obstacle = [{ min = [10, -5], max = [12, 5] }] }";
    for (gravity, outcome) in [(0, lobshot::Outcome::Blocked), (10, lobshot::Outcome::Hit)] {
        assert_eq!(
            shots(&format!("speed = 50, gravity = {gravity}"), "position = [40, 0]", world)[0].outcome,
            outcome
        );
    }
}
