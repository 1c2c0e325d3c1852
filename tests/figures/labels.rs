//! What labels keep away from, besides paths and each other.

use glam::DVec2;
use resvg::usvg::Rect;
use roxmltree::Document;

use crate::layout::ink_of;
use crate::{drawn, number, places, poster};

fn distance(ink: Rect, point: DVec2) -> f64 {
    let low = DVec2::new(ink.left().into(), ink.top().into());
    let high = DVec2::new(ink.right().into(), ink.bottom().into());
    point.distance(point.clamp(low, high))
}

/// The numbers in the first path of a still whose data passes a test.
fn path_numbers(svg: &str, test: impl Fn(&str) -> bool) -> Vec<f64> {
    let document = Document::parse(svg).unwrap();
    let data = document.descendants().filter_map(|node| node.attribute("d")).find(|data| test(data)).unwrap();
    let spaced = data.replace('-', " -").replace(char::is_alphabetic, " ");
    spaced.split_whitespace().map(|number| number.parse().unwrap()).collect()
}

#[test]
fn the_targets_name_is_nearer_to_its_start_than_to_the_oldest_observation() {
    let text = "weapon = { speed = 40, gravity = 9.81, position = [0, 2, 0] }
        target = { position = [30, 0.5, -30], orbit = { radius = 12, period = 12, phase = 30 }, radius = 1 }
        sensor = { rate = 29, history = 2.5 }\npredictor.kind = 'turn'\nsolver.shots = 'optimal'\nfigure.width = 400";
    let svg = poster(&drawn(text, &[]).unwrap());
    let start = places(&svg, |node| node.attribute("r") == Some("4"))[0];
    let ink = ink_of(&svg, "Target");
    // The observations come down the page to the start.
    assert!(f64::from(ink.bottom()) > start.y && distance(ink, start) < 25.0, "{ink:?} for {start}");
}

#[test]
fn no_label_touches_a_scale_bar() {
    let text = "weapon = { speed = 40, gravity = 9.81 }\npredictor.kind = 'hold'\nsolver.shots = 'optimal'
        target = { position = [50, 20], orbit = { radius = 6, period = 12, phase = 15 }, radius = 0.2 }
        figure = { width = 420, show = 'closeup' }";
    let svg = poster(&drawn(text, &[]).unwrap());
    let bar = path_numbers(&svg, |data| data.contains('h') && data.ends_with("v6"));
    assert!(distance(ink_of(&svg, "Target"), DVec2::new(bar[0], bar[1])) > 7.0);
}

#[test]
fn the_winds_label_keeps_off_the_lines_to_a_closeup() {
    let text = "world = { ground = 0, wind = [0, 0, 8] }\nsolver = { shots = 'optimal', assume = 'textbook' }
        weapon = { speed = 400, gravity = 9.81, position = [0, 1.5, 0], drag.quadratic = 0.001 }
        target = { position = [300, 1.5, 0], velocity = [0, 0, 2], radius = 0.3 }\nfigure.width = 720";
    let svg = poster(&drawn(text, &[]).unwrap());
    let ink = ink_of(&svg, "wind");
    let joins = path_numbers(&svg, |data| data.matches('M').count() == 2 && data.matches('l').count() == 2);
    for join in joins.chunks(4) {
        let point =
            |step: u32| DVec2::from_slice(join) + DVec2::from_slice(&join[2..]) * f64::from(step) / 200.0;
        assert!((0..=200).all(|step| distance(ink, point(step)) > 0.0), "{ink:?} is on {join:?}");
    }
}

#[test]
fn a_label_that_a_cursor_rests_behind_has_a_wider_outline_than_one_that_it_passes() {
    let svg = poster(&drawn(include_str!("../../scenarios/merging.toml"), &[]).unwrap());
    let document = Document::parse(&svg).unwrap();
    let outline = |words: &str| {
        let text =
            document.descendants().find(|node| node.text().is_some_and(|text| text.starts_with(words)));
        let outlined = text.unwrap().ancestors().find(|node| node.has_attribute("stroke-width"));
        number(outlined.unwrap(), "stroke-width")
    };
    assert!(outline("merge at") > 1.5 * outline("no shot"));
}
