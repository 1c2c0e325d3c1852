//! What figures show of a weapon's limits, its mount and its assumptions, and of the ground.

use glam::DVec2;
use kurbo::{BezPath, Point, Shape};
use roxmltree::{Document, Node};

use crate::{drawn, marker, poster, says, texts};

/// Its reach on level ground is 90.
const GUN: &str = "weapon = { speed = 30, gravity = 10 }\ntarget.position = [70, 0]\nworld.ground = 0";

/// The outline of each path of a still that passes a test.
fn outlines(svg: &str, test: impl Fn(&Node) -> bool) -> Vec<BezPath> {
    let document = Document::parse(svg).unwrap();
    let paths = document.descendants().filter(|node| node.has_tag_name("path") && test(node));
    paths.map(|node| BezPath::from_svg(node.attribute("d").unwrap()).unwrap()).collect()
}

/// From the world to the page, as the first shot's start and the still target at (70, 0) give it.
fn to_page(start: &str, role: &str) -> impl Fn(f64, f64) -> Point + use<> {
    let origin = marker(start, role);
    let scale = (marker(start, "target").x - origin.x) / 70.0;
    move |x, y| Point::new(origin.x + scale * x, origin.y - scale * y)
}

#[test]
fn the_dead_zone_is_where_neither_arc_is_within_the_limits() {
    let figure = drawn(GUN, &["weapon.pitch_range=[45, 70]", "figure.show=reach"]).unwrap();
    let svg = poster(&figure);
    assert!(says(&svg, "dead zone"));
    let zones =
        outlines(&svg, |node| node.attribute("opacity").is_some_and(|opacity| opacity.ends_with(".13")));
    let on_page = to_page(&figure.still_svg(0.0), "lob");
    let mut checked = [0; 2];
    for (x, y) in (1..30).flat_map(|x| (1..15).map(move |y| (3.0 * f64::from(x), 3.0 * f64::from(y)))) {
        // The two pitches that reach a point in a vacuum.
        let root = (30_f64.powi(4) - 10.0 * (10.0 * x * x + 1800.0 * y)).sqrt();
        let pitches = [900.0 - root, 900.0 + root].map(|rise| rise.atan2(10.0 * x).to_degrees());
        let is_by_an_edge =
            pitches.iter().any(|pitch| (pitch - 45.0).abs() < 1.5 || (pitch - 70.0).abs() < 1.5);
        if root > 150.0 && !is_by_an_edge {
            let is_dead = !pitches.iter().any(|pitch| (45.0..70.0).contains(pitch));
            assert_eq!(zones.iter().any(|zone| zone.contains(on_page(x, y))), is_dead, "({x}, {y})");
            checked[usize::from(is_dead)] += 1;
        }
    }
    assert!(checked.iter().all(|&count| count > 30), "{checked:?}");
}

/// From above it is a ring: a flat shot rises through the target's height near by, and any shot falls through it far off.
#[test]
fn a_dead_zone_can_lie_between_two_parts_of_the_reach() {
    let text = "world.up = 'z'\nweapon = { speed = 30, gravity = 10, pitch_range = [25, 75] }\n\
                target.position = [70, 0, 4]\nfigure = { view = 'top', show = 'reach' }";
    let figure = drawn(text, &[]).unwrap();
    let svg = poster(&figure);
    let zones =
        outlines(&svg, |node| node.attribute("opacity").is_some_and(|opacity| opacity.ends_with(".13")));
    let on_page = to_page(&figure.still_svg(0.0), "optimal");
    // A shot at 25° passes a height of 4 at 10.0, and one at 75° comes down through it at 43.9.
    for (distance, is_dead) in
        [(4.0, false), (9.0, false), (11.0, true), (43.0, true), (45.0, false), (65.0, false)]
    {
        for bearing in [-0.02, 0.02] {
            let place = DVec2::from_angle(bearing) * distance;
            assert_eq!(zones.iter().any(|zone| zone.contains(on_page(place.x, place.y))), is_dead, "{place}");
        }
    }
}

/// Under a steady thrust a, the shots at time t make a circle of radius v·t + a·t²/2 about a dropped shot.
#[test]
fn the_reach_of_a_rocket_is_the_envelope_of_its_shots() {
    let figure =
        drawn(GUN, &["weapon.speed=24", "weapon.thrust.acceleration=3", "figure.show=reach"]).unwrap();
    let svg = poster(&figure);
    let reach =
        outlines(&svg, |node| node.attribute("opacity").is_some_and(|opacity| opacity.ends_with(".08")));
    let on_page = to_page(&figure.still_svg(0.0), "optimal");
    for x in [5.0_f64, 25.0, 50.0, 70.0] {
        let height = |t: f64| ((24.0 * t + 1.5 * t * t).powi(2) - x * x).sqrt() - 5.0 * t * t;
        let top = (1..1000).map(|step| height(f64::from(step) / 100.0)).fold(0.0, f64::max);
        let is_reached = |y: f64| reach.iter().any(|reach| reach.contains(on_page(x, y)));
        assert!(is_reached(top - 0.4) && !is_reached(top + 0.4), "{x}: {top}");
    }
}

#[test]
fn the_ground_is_drawn_where_it_stops_shots() {
    let figure = drawn(GUN, &["world.ground=[[20, 0], [40, 20], [50, 0]]"]).unwrap();
    let svg = poster(&figure);
    let on_page = to_page(&figure.still_svg(0.0), "optimal");
    let earth =
        outlines(&svg, |node| node.attribute("opacity").is_some_and(|opacity| opacity.ends_with(".16")));
    for (x, height) in [(10.0, 0.0), (30.0, 10.0), (40.0, 19.7), (45.0, 10.0)] {
        let is_earth = |y: f64| earth.iter().any(|earth| earth.contains(on_page(x, y)));
        assert!(is_earth(height - 0.5) && !is_earth(height + 0.5), "{x}");
    }
    // The slope is y = x − 20.
    let stopped = marker(&svg, "optimal");
    let foot = on_page(20.0, 0.0);
    assert!((stopped - DVec2::new(foot.x, foot.y)).element_sum().abs() < 0.3, "{stopped}");
}

#[test]
fn the_assumed_flight_ends_at_the_target_and_the_real_one_does_not() {
    let keys =
        ["weapon.drag.quadratic=0.003", "solver={assume='textbook', shots='optimal'}", "world.ground=-20"];
    let svg = poster(&drawn(GUN, &keys).unwrap());
    let target = marker(&svg, "target");
    let ends_there =
        |path: &BezPath| path.current_position().unwrap().distance((target.x, target.y).into()) < 0.2;
    assert_eq!(
        outlines(&svg, |node| node.has_attribute("stroke-dasharray"))
            .iter()
            .filter(|path| ends_there(path))
            .count(),
        1
    );
    assert!(
        says(&svg, "assumed")
            && says(&svg, "aimed by the textbook")
            && marker(&svg, "optimal").distance(target) > 20.0
    );
    assert!(!says(&poster(&drawn(GUN, &[keys[0], keys[1], "figure.hide=assumed"]).unwrap()), "assumed"));
}

#[test]
fn a_moving_weapon_has_its_triangle_of_velocities() {
    let named = |keys: &[&str]| {
        let words = texts(&poster(&drawn(GUN, keys).unwrap()));
        ["weapon", "barrel", "shot"].map(|name| words.iter().any(|text| text == name))
    };
    assert_eq!(
        named(&["figure.show=velocity", "weapon.velocity=[-3, 12]", "solver.shots=optimal"]),
        [true; 3]
    );
    assert_eq!(named(&["figure.show=velocity"]), [false; 3]);
}

#[test]
fn a_volley_of_clear_shots_is_counted_as_one() {
    let keys = [
        "solver.shots=clear",
        "fire.count=4",
        "target.velocity=[-5, 0]",
        "world.ground=[[28, 0], [30, 4.6], [32, 0]]",
    ];
    let svg = poster(&drawn(GUN, &keys).unwrap());
    assert!(says(&svg, "Optimal") && says(&svg, "Lob") && says(&svg, "4 of 4 hit"), "{:?}", texts(&svg));
}

#[test]
fn a_volley_does_not_wait_for_a_launch_that_has_no_shot() {
    // At 0 s the target is hit after about 0.7 s, and at 1 s it would need too steep a barrel.
    let keys = [
        "target={position=[20, 0], acceleration=[0, 10]}",
        "weapon.pitch_range=[0, 20]",
        "fire={count=2, every=1}",
        "figure.pause=0",
        "figure.playback=1",
    ];
    let figure = drawn(GUN, &keys).unwrap();
    assert!(says(&poster(&figure), "1 of 2 hit") && figure.duration() == 1.0, "{}", figure.duration());
}

#[test]
fn the_parameters_say_what_an_assumption_leaves_out_or_gets_wrong() {
    let assuming = |table: &str| {
        poster(
            &drawn(GUN, &["weapon.barrel=2", "weapon.velocity=[3, 4]", &format!("solver.assume={table}")])
                .unwrap(),
        )
    };
    assert!(says(&assuming("{barrel=2}"), "the aim ignores weapon"));
    assert!(says(&assuming("{barrel=1}"), "aimed for barrel 1"));
}
