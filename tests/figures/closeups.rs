//! What is too small to see at the scene's own scale: the close-up, and the stretch.

use crate::{drawn, marker, number, page_size, places, poster, says, warns};

/// The shot flies level to where the target was, and arrives after 1 s. By then the target has risen by 0.5.
const NEAR_MISS: &str = "
weapon = { speed = 100, gravity = 0 }
target = { position = [100, 0], velocity = [0, 0.5], radius = 0.1 }
predictor.kind = 'hold'
figure = { theme = 'light', stretch = 1, playback = 1 }
";

/// In a vacuum this shot takes 0.375 s, and peaks at g·t²/8 = 0.17244.
const FLAT: &str = "
weapon = { speed = 800, gravity = 9.81 }
target = { position = [300, 0], radius = 0.01 }
solver.shots = 'optimal'
figure.playback = 1
";

/// The height of each target on the page at this time. The close-up is above the whole scene.
fn targets(assignments: &[&str], t: f64) -> Vec<f64> {
    let svg = drawn(NEAR_MISS, assignments).unwrap().still_svg(t);
    let is_ring = |node: &roxmltree::Node| {
        node.attribute("r") == Some("9") && node.attribute("stroke-width") == Some("2")
    };
    let mut heights: Vec<f64> = places(&svg, is_ring).iter().map(|place| place.y).collect();
    heights.sort_by(f64::total_cmp);
    heights
}

#[test]
fn a_miss_of_a_few_pixels_is_shown_close_up_on_the_same_clock() {
    let [start, middle, end] = [0.0, 0.5, 1.0].map(|t| targets(&[], t));
    assert!(start[1] - end[1] < 4.0 && start[0] - end[0] > 40.0, "{start:?} {end:?}");
    assert!((middle[0] - start[0].midpoint(end[0])).abs() < 0.2);
    let figure = drawn(NEAR_MISS, &[]).unwrap();
    assert_eq!(figure.svg().matches("data-marker").count(), 2);
    assert!(says(&poster(&figure), "misses by 0.500 u") && figure.warnings().is_empty());
}

#[test]
fn a_plain_miss_or_a_hit_has_no_close_up_unless_it_is_asked_for() {
    for key in ["target.velocity=[0, 30]", "predictor.kind=perfect"] {
        assert_eq!(targets(&[key], 0.5).len(), 1, "{key}");
        assert_eq!(targets(&[key, "figure.show=closeup"], 0.99).len(), 2, "{key}");
    }
    assert_eq!(targets(&["figure.hide=closeup"], 0.5).len(), 1);
}

#[test]
fn a_page_that_is_too_short_for_the_close_up_says_so() {
    let figure = drawn(NEAR_MISS, &["figure.height=250"]).unwrap();
    assert!(warns(&figure, "no room for the close-up") && page_size(&figure.svg()).y == 250.0);
}

#[test]
fn a_flat_shot_suggests_a_stretch_until_the_author_has_chosen() {
    assert!(warns(&drawn(FLAT, &[]).unwrap(), "`figure.stretch = \"fit\"`"));
    for choice in ["figure.stretch=1", "figure.stretch=fit", "figure.y_range=[-1, 30]"] {
        assert!(!warns(&drawn(FLAT, &[choice]).unwrap(), "stretch"), "{choice}");
    }
}

#[test]
fn a_stretched_figure_says_the_factor_that_it_is_drawn_with() {
    for stretch in ["figure.stretch=250", "figure.stretch=fit"] {
        let figure = drawn(FLAT, &[stretch]).unwrap();
        let [start, apex, end] = [0.0, 0.1875, 0.375].map(|t| marker(&figure.still_svg(t), "optimal"));
        let measured = (start.y - apex.y) / 0.17244 / ((end.x - start.x) / 300.0);
        assert!(start.y - apex.y > 90.0);
        assert!(says(&poster(&figure), &format!("heights stretched × {measured:.0}")), "{measured}");
    }
    assert!(!says(&drawn(FLAT, &["figure.stretch=1"]).unwrap().svg(), "stretched"));
}

#[test]
fn a_stretch_is_refused_where_it_would_do_nothing() {
    for (keys, words) in [
        (&["figure.stretch=2", "figure.view=top"][..], "\"side\" or \"3d\""),
        (&["figure.stretch=0"], "stretch"),
        (&["figure.stretch=tall"], "\"fit\""),
    ] {
        assert!(drawn(FLAT, keys).unwrap_err().to_string().contains(words), "{keys:?}");
    }
}

#[test]
fn a_close_up_in_3d_shows_the_whole_length_of_the_miss() {
    // The target moves almost straight away from this camera.
    let keys = [
        "target.position=[100, 0, 0]",
        "target.velocity=[0, 0, -0.5]",
        "figure.camera={ azimuth = 0, elevation = 15 }",
    ];
    let svg = poster(&drawn(NEAR_MISS, &keys).unwrap());
    let highest = |radius: &str| {
        let circles = places(&svg, |node| node.attribute("r") == Some(radius));
        circles.into_iter().min_by(|a, b| a.y.total_cmp(&b.y)).unwrap()
    };
    let document = roxmltree::Document::parse(&svg).unwrap();
    let disc = document.descendants().find(|node| node.attribute("opacity") == Some(".14")).unwrap();
    // The hit radius is a fifth of the miss, and a sphere looks the same from anywhere.
    assert!((highest("9").distance(highest("5")) / number(disc, "r") - 5.0).abs() < 0.1);
}

#[test]
fn the_close_ups_of_two_variants_show_which_misses_by_more() {
    let variants = "[[variant]]\nname = 'a'\n[[variant]]\nname = 'b'\ntarget.velocity = [0, 0.25]";
    let figure = drawn(&format!("{NEAR_MISS}{variants}"), &[]).unwrap();
    let rings = |t: f64| {
        let is_ring = |node: &roxmltree::Node| {
            node.attribute("r") == Some("9") && node.attribute("stroke-width") == Some("2")
        };
        places(&figure.still_svg(t), is_ring)
    };
    let mut rises: Vec<f64> = rings(0.5).iter().zip(rings(0.9)).map(|(from, to)| from.y - to.y).collect();
    rises.sort_by(f64::total_cmp);
    let [.., lesser, greater] = rises[..] else { panic!("{rises:?}") };
    assert!(lesser > 4.0 && (greater / lesser - 2.0).abs() < 0.02, "{rises:?}");
}

#[test]
fn a_close_up_holds_a_miss_that_it_can_hardly_magnify() {
    // The shot arrives after 1 s, when the target has risen by 16.
    let keys = ["target.velocity=[0, 16]", "figure.show=['closeup']", "figure.hide=['legend']"];
    let svg = poster(&drawn(NEAR_MISS, &keys).unwrap());
    let document = roxmltree::Document::parse(&svg).unwrap();
    let frames = document.descendants().filter(|node| node.has_tag_name("rect") && node.has_attribute("rx"));
    let frame = frames
        .filter(|node| node.has_attribute("y"))
        .min_by(|a, b| number(*a, "y").total_cmp(&number(*b, "y")))
        .unwrap();
    let window = number(frame, "y")..number(frame, "y") + number(frame, "height");
    for radius in ["9", "5"] {
        let circles = places(&svg, |node| node.attribute("r") == Some(radius));
        assert!(circles.iter().any(|place| window.contains(&place.y)), "{radius}: {circles:?} {window:?}");
    }
}
