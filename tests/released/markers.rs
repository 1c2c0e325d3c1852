//! Each `data-marker` is at its object's position, and SVG time is the time since the first launch
//! played, divided by `playback`.

use lobshot::{Figure, Scenario};

use crate::support::svg::Svg;
use crate::support::vector::{Vector, vector};
use crate::support::{THREE_INTERCEPTS, level_flight_time};

/// The promised 0.1 px, for the marker that is checked and for the two that give the scale.
const TOLERANCE: f64 = 0.3;

/// The weapon and the target keep pace, so the shots leave at 15° and 75° at any launch.
const CONVOY: &str = "
weapon = { speed = 50, gravity = 10, velocity = [4, 0] }
target = { position = [125, 0], velocity = [4, 0], radius = 0.001 }
";

fn figure(text: &str) -> Figure {
    Scenario::parse(text).unwrap().figure().unwrap()
}

/// Where a marker of [`CONVOY`] is, from the point of launch, `t` seconds after it.
fn physics(marker: &str, t: f64) -> Vector {
    let pitch: f64 = match marker {
        "optimal" => 15.0,
        "lob" => 75.0,
        _ => return vector(125.0 + 4.0 * t, 0.0, 0.0),
    };
    let velocity = vector(4.0 + 50.0 * pitch.to_radians().cos(), 50.0 * pitch.to_radians().sin(), 0.0);
    velocity * t + vector(0.0, -5.0 * t * t, 0.0)
}

/// Checks the animation and its stills, through the flights of a launch at the start of the animation.
fn assert_follows_physics(tables: &str, playback: f64) {
    let figure = figure(&format!("{CONVOY}{tables}"));
    let text = figure.svg();
    let animation = Svg::parse(&text);
    let origin = animation.marker("optimal", 0.0);
    let scale = (animation.marker("target", 0.0).x - origin.x) / 125.0;
    assert!(scale > 0.5, "the scene is too small on the page to be measured");

    for (marker, pitch) in [("optimal", 15.0), ("lob", 75.0), ("target", 75.0)] {
        for tenths in 1..10 {
            let t = level_flight_time(pitch) * f64::from(tenths) / 10.0;
            let world = physics(marker, t);
            let expected = origin + vector(world.x, -world.y, 0.0) * scale;
            animation.marker(marker, t / playback).assert_near(expected, TOLERANCE);
            Svg::parse(&figure.still_svg(t / playback)).marker(marker, 0.0).assert_near(expected, TOLERANCE);
        }
    }
}

#[test]
fn flights_of_a_few_seconds_play_in_real_time() {
    assert_follows_physics("", 1.0);
}

#[test]
fn playback_divides_the_time() {
    assert_follows_physics("figure.playback = 2.5", 2.5);
}

#[test]
fn time_starts_at_the_first_launch_that_is_played() {
    assert_follows_physics("fire.start = 3", 1.0);
    assert_follows_physics("fire = { count = 3, every = 2 }\nfigure.launch = 3", 1.0);
}

#[test]
fn every_world_view_has_markers() {
    let scene =
        "weapon = { speed = 50, gravity = 10 }\ntarget = { position = [90, 0, 40], velocity = [0, 0, 5] }";
    for view in ["side", "top", "3d"] {
        let text = figure(&format!("{scene}\nfigure.view = '{view}'")).svg();
        let svg = Svg::parse(&text);
        let start = svg.marker("optimal", 0.0);
        svg.marker("lob", 0.0).assert_near(start, TOLERANCE);
        assert!((svg.marker("target", 0.0) - start).length() > 10.0, "{view}");
    }
}

#[test]
fn further_intercepts_are_marked_other() {
    assert!(figure(THREE_INTERCEPTS).svg().contains("data-marker=\"other\""));
}
