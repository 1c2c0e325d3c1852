//! A ground that is not level, and the first shot that clears it.

use lobshot::{Motion, Outcome, Role, Scenario, Weapon};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{assert_close, shots, solve};

/// Its shots at a level target 45 away leave at 15° and 75°, and peak halfway at 3.01 and 41.99.
const GUN: &str = "speed = 30, gravity = 10";
const TARGET: &str = "position = [45, 0]";

fn hill(height: f64) -> String {
    format!("world.ground = [[20, 0], [22.5, {height}], [25, 0]]\nsolver.shots = 'clear'")
}

#[test]
fn the_clear_shot_is_the_earliest_that_gets_over() {
    for (height, role) in [(3.0, Role::Optimal), (3.1, Role::Lob), (41.9, Role::Lob)] {
        let results = solve(GUN, TARGET, &hill(height));
        assert_eq!(
            results.shots.iter().map(|shot| (shot.role, shot.outcome)).collect::<Vec<_>>(),
            [(role, Outcome::Hit)]
        );
        assert!(results.unsolved.is_empty());

        let weapon = Weapon::ballistic(30.0, 10.0).ground(&[[20.0, 0.0], [22.5, height], [25.0, 0.0]]);
        let aim = weapon.first_clear(&Motion::stationary([45.0, 0.0, 0.0])).unwrap().unwrap();
        assert_close(aim.pitch_deg(), if role == Role::Lob { 75.0 } else { 15.0 }, 1e-9);
    }
}

#[test]
fn with_no_clear_shot_each_role_says_why() {
    let results = solve(&format!("{GUN}, pitch_range = [0, 60]"), TARGET, &hill(1000.0));
    let reasons: Vec<&str> = results.unsolved.iter().map(|unsolved| unsolved.reason.as_str()).collect();
    assert_eq!(reasons, ["it would be stopped at 0.690 s", "it needs a pitch of 75.0°, outside 0° to 60°"]);
}

#[test]
fn a_clear_shot_is_judged_by_what_the_shooter_assumes() {
    let tables = format!("{}\nsolver.assume = 'textbook'", hill(2.9));
    let shot = shots(&format!("{GUN}, drag.quadratic = 0.02"), TARGET, &tables).remove(0);
    assert_eq!((shot.role, shot.outcome), (Role::Optimal, Outcome::Blocked));
}

#[test]
fn leaving_a_slope_or_landing_on_one_is_not_being_blocked() {
    for (ground, target) in [
        ("[[-10, 5], [10, -5], [40, -5], [50, 5]]", TARGET),
        ("[[0, 0], [0, -20], [45, -20], [45, 9]]", TARGET),
        ("[[0, 0], [0, -20], [45, -20], [45, 0]]", TARGET),
    ] {
        let fired = shots(GUN, &format!("{target}, radius = 1e-9"), &format!("world.ground = {ground}"));
        assert_eq!(fired.iter().map(|shot| shot.outcome).collect::<Vec<_>>(), [Outcome::Hit; 2], "{ground}");
    }
}

#[test]
fn a_cliff_with_no_thickness_stops_a_shot() {
    let fired = shots(GUN, TARGET, "world.ground = [[20, 0], [20, 9], [20, 0]]");
    assert_eq!(fired.iter().map(|shot| shot.outcome).collect::<Vec<_>>(), [Outcome::Blocked, Outcome::Hit]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// The reference solves a quadratic for each piece.
    #[test]
    fn a_shot_lands_where_its_parabola_first_meets_the_ground(
        heights in prop::collection::vec(-30.0..25.0_f64, 1..40),
        pitch in -20.0..85.0_f64,
        yaw in -70.0..70.0_f64,
        up in prop::sample::select(vec!["y", "-y", "z"]),
    ) {
        let mut corners = vec![[0.0, -1.0]];
        corners.extend(heights.iter().enumerate().map(|(index, &height)| [4.0 * (index + 1) as f64, height]));
        let sign = if up == "-y" { -1.0 } else { 1.0 };
        let written: Vec<[f64; 2]> = corners.iter().map(|&[x, height]| [x, sign * height]).collect();
        let text = format!(
            "weapon = {{ {GUN} }}\nworld = {{ up = '{up}', ground = {written:?} }}\nsolver = {{ method = 'given', pitch = {pitch}, yaw = {yaw} }}"
        );
        let shot = Scenario::parse(&text).unwrap().solve().unwrap().shots.remove(0);

        let along = 30.0 * pitch.to_radians().cos() * yaw.to_radians().cos();
        let rise = 30.0 * pitch.to_radians().sin();
        corners.push([1e9, heights[heights.len() - 1]]);
        let landing = corners.windows(2).find_map(|piece| {
            let [[x0, h0], [x1, h1]] = [piece[0], piece[1]];
            let slope = (h1 - h0) / (x1 - x0);
            let closing = rise - slope * along;
            let time = (closing + (closing * closing - 20.0 * (h0 - slope * x0)).sqrt()) / 10.0;
            (x0..=x1).contains(&(along * time)).then_some(time)
        });
        assert_close(shot.flight_time, landing.unwrap(), 1e-7);
    }
}
