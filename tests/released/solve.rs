//! `lobshot solve`, and every field of its JSON.

use serde_json::Value;

use crate::support::folder::Folder;
use crate::support::json::Fields;
use crate::support::vector::vector;
use crate::support::{EXACT, LEVEL, THREE_INTERCEPTS, assert_near, level_flight_time};

fn solve(text: &str) -> Value {
    let results = Folder::with(&[("a.toml", text)]).run("solve a.toml --json").exits(0).json();
    assert_eq!(results.count("version"), 1);
    assert!(results.list("warnings").iter().all(Value::is_string));
    results
}

#[test]
fn a_level_target_gets_the_textbook_shots() {
    let results = solve(LEVEL);
    assert!(results.list("unsolved").is_empty());
    assert_eq!(results.list("shots").len(), 2);
    let expected = [("optimal", "low", 15.0_f64), ("lob", "high", 75.0)];
    for (shot, (role, arc, pitch)) in results.list("shots").iter().zip(expected) {
        shot.assert_null("variant");
        assert_eq!(shot.number("fired_at"), 0.0);
        assert_eq!(shot.text("role"), role);
        assert_eq!(shot.text("arc"), arc);
        assert_near(shot.number("pitch_deg"), pitch, EXACT);
        assert_near(shot.number("yaw_deg"), 0.0, EXACT);
        assert_near(shot.number("speed"), 50.0, EXACT);
        // Closer than any rounding for display would leave it.
        assert_near(shot.number("flight_time"), level_flight_time(pitch), 1e-8);
        let direction = vector(pitch.to_radians().cos(), pitch.to_radians().sin(), 0.0);
        shot.vector("velocity", 2).assert_near(direction * 50.0, EXACT);
        shot.vector("aim_point", 2).assert_near(vector(125.0, 0.0, 0.0), EXACT);
        assert_near(shot.number("aim_error"), 0.0, EXACT);
        assert_near(shot.number("miss"), 0.0, EXACT);
        assert_eq!(shot.text("outcome"), "hit");
    }
}

#[test]
fn in_two_dimensions_a_shot_to_the_left_has_a_yaw_of_180() {
    let results = solve("weapon = { speed = 50, gravity = 0 }\ntarget.position = [-30, -30]");
    assert_near(results["shots"][0].number("yaw_deg"), 180.0, EXACT);
    assert_near(results["shots"][0].number("pitch_deg"), -45.0, EXACT);
}

#[test]
fn the_angles_and_speed_are_the_barrels_and_the_velocity_is_in_the_world() {
    let results = solve(
        "weapon = { speed = 50, gravity = 10, velocity = [3, 0, 4] }
        target = { position = [0, 0, -125], velocity = [3, 0, 4] }",
    );
    let shot = &results["shots"][0];
    assert_near(shot.number("pitch_deg"), 15.0, EXACT);
    assert_near(shot.number("yaw_deg"), -90.0, EXACT);
    assert_near(shot.number("speed"), 50.0, EXACT);
    let pace = vector(3.0, 0.0, 4.0);
    let barrel = vector(0.0, 15_f64.to_radians().sin(), -15_f64.to_radians().cos()) * 50.0;
    shot.vector("velocity", 3).assert_near(barrel + pace, EXACT);
    let meeting = vector(0.0, 0.0, -125.0) + pace * level_flight_time(15.0);
    shot.vector("aim_point", 3).assert_near(meeting, EXACT);
}

#[test]
fn a_miss_is_the_closest_approach_and_a_hit_is_one_within_the_radius() {
    for (radius, outcome) in [(59, "miss"), (61, "hit")] {
        let results = solve(&format!(
            "weapon = {{ speed = 40, gravity = 0 }}
            target = {{ position = [100, 0], velocity = [0, 30], radius = {radius} }}
            predictor.kind = 'hold'"
        ));
        let shot = &results["shots"][0];
        assert_near(shot.number("flight_time"), 2.5, EXACT);
        assert_near(shot.number("aim_error"), 75.0, EXACT);
        // The target moves at [−40, 30] relative to the shot, on a line that passes 100·30/50 from it.
        assert_near(shot.number("miss"), 60.0, EXACT);
        assert_eq!(shot.text("outcome"), outcome);
    }
}

#[test]
fn a_miss_is_measured_until_one_and_a_half_flight_times() {
    let results = solve(
        "weapon = { speed = 50, gravity = 0 }
        target = { position = [100, 0], velocity = [30, 0] }
        predictor.kind = 'hold'",
    );
    // After 3 s the shot is at 150, and the target at 190.
    assert_near(results["shots"][0].number("miss"), 40.0, EXACT);
}

#[test]
fn a_wall_blocks_the_low_shot_and_cuts_its_approach_short() {
    let results = solve(&format!("{LEVEL}world.obstacle = [{{ min = [60, -5], max = [65, 20] }}]"));
    assert_eq!(results["shots"][0].text("outcome"), "blocked");
    assert_eq!(results["shots"][1].text("outcome"), "hit");
    let height_at_wall = 60.0 * 15_f64.to_radians().tan() * (1.0 - 60.0 / 125.0);
    assert_near(results["shots"][0].number("miss"), height_at_wall.hypot(65.0), 1e-3);
}

#[test]
fn further_intercepts_have_the_role_other() {
    let results = solve(THREE_INTERCEPTS);
    let roles: Vec<&str> = results.list("shots").iter().map(|shot| shot.text("role")).collect();
    assert_eq!(roles, ["optimal", "other", "other"]);
    for (shot, time) in results.list("shots").iter().zip([1.0, 2.0, 3.0]) {
        assert_near(shot.number("flight_time"), time, EXACT);
    }
}

#[test]
fn shots_come_by_variant_then_launch_then_flight_time() {
    let results = solve(&format!(
        "{LEVEL}fire = {{ start = 1, count = 2, every = 0.25 }}\nvariant = [{{ name = 'z' }}, {{ name = 'a' }}]"
    ));
    let mut shots = results.list("shots").iter();
    for variant in ["z", "a"] {
        for fired_at in [1.0, 1.25] {
            for role in ["optimal", "lob"] {
                let shot = shots.next().unwrap();
                assert_eq!(shot.text("variant"), variant);
                assert_eq!(shot.number("fired_at"), fired_at);
                assert_eq!(shot.text("role"), role);
            }
        }
    }
    assert_eq!(shots.next(), None);
}

#[test]
fn a_target_out_of_range_is_unsolved_with_the_speed_that_it_needs() {
    let results =
        solve(&format!("{LEVEL}fire.start = 2\nvariant = [{{ name = 'slow', weapon.speed = 20 }}]"));
    assert!(results.list("shots").is_empty());
    let roles: Vec<&str> = results.list("unsolved").iter().map(|one| one.text("role")).collect();
    assert_eq!(roles, ["optimal", "lob"]);
    for unsolved in results.list("unsolved") {
        assert_eq!(unsolved.text("variant"), "slow");
        assert_eq!(unsolved.number("fired_at"), 2.0);
        assert_ne!(unsolved.text("reason"), "");
        // The greatest range is speed²/gravity.
        assert_near(unsolved.number("speed_needed"), 1250_f64.sqrt(), 1e-3);
    }
}

#[test]
fn a_shot_that_lacks_only_time_needs_no_speed() {
    let results = solve(&format!("{LEVEL}solver.max_time = 5"));
    assert_eq!(results.list("shots").len(), 1);
    let unsolved = &results["unsolved"][0];
    assert_eq!(unsolved.text("role"), "lob");
    unsolved.assert_null("variant");
    unsolved.assert_null("speed_needed");
}

#[test]
fn without_json_the_results_are_text_on_stdout() {
    let text = format!("{LEVEL}variant = [{{ name = 'Quick' }}, {{ name = 'Feeble', weapon.speed = 20 }}]");
    let printed = Folder::with(&[("a.toml", &text)]).run("solve a.toml").exits(0).stdout();
    assert!(printed.contains("Quick") && printed.contains("Feeble"), "{printed}");
    assert!(serde_json::from_str::<Value>(&printed).is_err());
}
