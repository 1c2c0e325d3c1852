//! The scatter view, and the shot that would have hit.

use glam::DVec2;
use lobshot::Scenario;

use crate::{drawn, marker, place, places, poster, says, texts};

/// A straight shot at 100 along x, at a target that crosses at 10 and is not led. It passes 100·10/√(100² + 10²) behind.
const UNLED: &str = "
weapon = { speed = 100, gravity = 0 }
target = { position = [100, 0], velocity = [0, 10], radius = 4 }
predictor.kind = 'hold'
fire = { count = 2, every = 0 }
figure = { view = 'scatter', launch = 1 }
";

/// Where the played launch is drawn, in hit radii from the target, with y up.
fn played_point(text: &str, assignments: &[&str]) -> (DVec2, String) {
    let svg = poster(&drawn(text, assignments).unwrap());
    let document = roxmltree::Document::parse(&svg).unwrap();
    let circles = document.descendants().filter(|node| node.has_tag_name("circle"));
    let zone = circles.max_by(|a, b| crate::number(*a, "r").total_cmp(&crate::number(*b, "r"))).unwrap();
    let ring = places(&svg, |node| node.attribute("r") == Some("6.5"))[0];
    ((ring - place(zone)) * DVec2::new(1.0, -1.0) / crate::number(zone, "r"), svg)
}

#[test]
fn a_point_is_as_far_from_the_centre_as_its_shot_missed_and_on_that_side() {
    let miss = 1000.0 / 100_f64.hypot(10.0) / 4.0;
    // The shot is then at (99.01, 0) and the target at (100, 9.90), going up the page, so the shot is a little to its left.
    let expected = DVec2::new(-10.0, 1.0).normalize() * miss;
    let (point, svg) = played_point(UNLED, &[]);
    assert!(point.distance(expected) < 0.02, "{point}");
    assert!(
        says(&svg, "0 of 2 hit") && says(&svg, "bias 9.95 u") && says(&svg, "spread 0 u"),
        "{:?}",
        texts(&svg)
    );
    assert!(says(&svg, "left") && says(&svg, "behind"));

    for velocity in ["[0, 0, 10]", "[0, 0, -10]"] {
        let level = [
            "target.position=[100, 0, 0]",
            &format!("target.velocity={velocity}"),
            "weapon.gravity=1e-6",
            "solver.shots=optimal",
        ];
        let (point, svg) = played_point(UNLED, &level);
        assert!(point.distance(DVec2::new(-miss, 0.0)) < 0.02 && says(&svg, "high"), "{point}");
    }
}

#[test]
fn a_still_target_has_high_and_right_as_the_shooter_sees_them() {
    let text = "weapon = { speed = 1000, gravity = 1e-6 }\ntarget = { position = [100, 0, 0], radius = 1 }
        solver = { method = 'given', pitch = 1, yaw = 0.5 }\nfire.count = 2\nfigure = { view = 'scatter', launch = 1 }";
    let expected = DVec2::new(0.5_f64.to_radians().sin(), 1_f64.to_radians().sin()) * 100.0;
    let (point, svg) = played_point(text, &[]);
    assert!(point.distance(expected) < 0.02 && says(&svg, "right"), "{point}");
    // With z up, a yaw toward +y is to the left.
    assert!(played_point(text, &["world.up=z"]).0.distance(expected * DVec2::new(-1.0, 1.0)) < 0.02);
}

#[test]
fn a_tangent_passes_outside_the_turn_either_way_round() {
    for period in ["8", "-8"] {
        let circling = [
            "target.velocity=[0, 0]",
            &format!("target.orbit={{ radius = 20, period = {period}, phase = 90 }}"),
            "predictor.kind=linear",
        ];
        let (point, svg) = played_point(UNLED, &circling);
        assert!(point.y > 0.5 && says(&svg, "outside the turn"), "{point}");
    }
}

#[test]
fn a_logged_miss_is_drawn_beside_the_shot_that_would_have_hit() {
    let folder = tempfile::tempdir().unwrap();
    let figure = |pitch: f64| {
        let text = "weapon = { speed = 50, gravity = 10 }\ntarget.position = [125, 0]\nsolver = { method = 'log', log = 'shots.csv' }";
        std::fs::write(folder.path().join("shots.csv"), format!("0,{pitch}")).unwrap();
        std::fs::write(folder.path().join("a.toml"), text).unwrap();
        poster(&Scenario::load(folder.path().join("a.toml")).unwrap().figure().unwrap())
    };
    // The range is 250 sin 2θ, so 15° and 75° hit.
    assert!(
        says(&figure(25.0), "would have hit, at 15.0°") && says(&figure(60.0), "would have hit, at 75.0°")
    );
    let hit = figure(15.0);
    assert!(!says(&hit, "would have hit") && marker(&hit, "given").distance(marker(&hit, "target")) < 0.5);
}

#[test]
fn a_miss_is_the_cross_that_the_timelines_legend_shows() {
    // The colour of each path that is only slanting strokes, in pairs.
    let crosses = |view: &str| {
        let svg = poster(&drawn(UNLED, &[&format!("figure.view={view}")]).unwrap());
        let document = roxmltree::Document::parse(&svg).unwrap();
        let is_crosses = |path: &str| {
            let verbs: String = path.chars().filter(char::is_ascii_alphabetic).collect();
            verbs.to_uppercase().replace("MLML", "").is_empty()
        };
        let paths = document.descendants().filter(|node| node.attribute("d").is_some_and(is_crosses));
        paths
            .filter_map(|path| path.ancestors().find_map(|node| node.attribute("stroke")).map(String::from))
            .collect::<Vec<_>>()
    };
    let scattered = crosses("scatter");
    assert!(scattered.len() == 1 && crosses("timeline").contains(&scattered[0]), "{scattered:?}");
}

#[test]
fn a_miss_that_is_off_the_scale_has_the_colour_of_a_miss() {
    // The target stands for the first 19 shots, and is far away when the last arrives.
    let leaving = [
        "target={ formula = ['100', '500 * max(0, t - 19.5)'], radius = 4 }",
        "fire={ count = 20, every = 1 }",
    ];
    let svg = poster(&drawn(UNLED, &[leaving[0], leaving[1], "figure.colors.optimal=#0000ff"]).unwrap());
    assert!(says(&svg, "19 of 20 hit") && says(&svg, "Off the scale"), "{:?}", texts(&svg));
    let document = roxmltree::Document::parse(&svg).unwrap();
    let paths = document.descendants().filter(|node| node.has_tag_name("path"));
    let fills: Vec<&str> =
        paths.filter_map(|path| path.ancestors().find_map(|node| node.attribute("fill"))).collect();
    // Diamonds are the only paths that are filled.
    assert!(
        fills.iter().any(|&fill| fill != "none")
            && !fills.iter().any(|fill| ["#00f", "#0000ff"].contains(fill)),
        "{fills:?}"
    );
}
