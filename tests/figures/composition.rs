//! How the page fits the action, and where things are said.

use glam::DVec2;

use crate::layout::{narrow, seen_words};
use crate::{MOVING, drawn, marker, markers, moving, page_size, poster, says, warns};

const VARIANTS: &str = "variant=[{ name = 'A' }, { name = 'B' }, { name = 'C' }]";

#[test]
fn a_given_size_is_honoured() {
    for size in [[500, 600], [1200, 300], [358, 358]] {
        let figure = moving(&[&format!("figure.width={}", size[0]), &format!("figure.height={}", size[1])]);
        assert_eq!(page_size(&figure.svg()), DVec2::from(size.map(f64::from)));
    }
    assert!(drawn(MOVING, &["figure.height=90"]).unwrap_err().to_string().contains("no room"));
}

#[test]
fn the_default_height_follows_the_scene() {
    // A shot at this pitch to a target on the level peaks at a quarter of tan(pitch) times its range.
    let [low, high] = [45.0_f64, 60.0].map(|pitch| {
        let text = format!("weapon = {{ pitch = {pitch}, gravity = 10 }}\ntarget.position = [100, 0]");
        let figure = drawn(&text, &[]).unwrap();
        let start = figure.still_svg(0.0);
        let range = marker(&start, "target").x - marker(&start, "optimal").x;
        assert!(range > 0.8 * 800.0, "the action fills the width");
        page_size(&start).y - range * pitch.to_radians().tan() / 4.0
    });
    assert!((low - high).abs() < 2.0 && low < 150.0, "around the arcs there are {low} and {high} px");
}

#[test]
fn nothing_is_numbered_far_from_the_action() {
    let text = "weapon = { speed = 12, gravity = 9.81 }\ntarget.position = [5, 0]";
    let words = seen_words(&poster(&drawn(text, &[]).unwrap()));
    let numbers: Vec<f64> = words
        .iter()
        .filter_map(|words| words.trim_end_matches(" u").replace('−', "-").parse().ok())
        .collect();
    // The lob peaks at 7.1.
    assert!(numbers.len() > 5 && numbers.iter().all(|number| (0.0..=8.0).contains(number)), "{numbers:?}");
}

#[test]
fn three_variants_leave_no_empty_cell() {
    for speed in [560, 600, 900] {
        let figure = moving(&[VARIANTS, &format!("weapon.speed={speed}")]);
        let [a, b, c] = markers(&poster(&figure), "target")[..] else { panic!() };
        assert!((a.x == b.x && b.x == c.x) || (a.y == b.y && b.y == c.y), "{a} {b} {c}");
    }
}

#[test]
fn the_legend_holds_only_what_no_label_says() {
    let count = |assignments: &[&str]| {
        let words = seen_words(&poster(&moving(assignments)));
        words.iter().filter(|words| words.starts_with("Optimal")).count()
    };
    assert_eq!(moving(&[]).svg(), moving(&["figure.hide=legend"]).svg());
    assert_eq!([count(&[]), count(&["figure.hide=labels"])], [1, 1]);
    assert_eq!(count(&["figure.hide=['labels', 'legend']"]), 0);
}

#[test]
fn a_label_that_has_no_room_gets_a_warning_and_its_words_go_to_the_legend() {
    let figure = moving(&["figure.width=160", "figure.show=['lead', 'angles', 'dots', 'velocity']"]);
    assert!(warns(&figure, "there is no room for the label"), "{:?}", figure.warnings());
    let poster = poster(&figure);
    assert!(["Optimal", "Lob", "1.05 s", "2.45 s"].iter().all(|words| says(&poster, words)));
}

#[test]
fn a_phone_gets_fewer_words_over_the_same_markers() {
    let figure = moving(&[]);
    assert_eq!(figure.svg().matches("data-marker").count(), 3);
    let wide = seen_words(&poster(&figure));
    let narrow = seen_words(&narrow(&poster(&figure)));
    assert!(narrow.len() < wide.len() && narrow.iter().any(|words| words == "Lob 61.8°"), "{narrow:?}");
    assert!(!moving(&["figure.width=400"]).svg().contains("max-width"), "a small page needs only one");
}

#[test]
fn the_plainest_scenes_say_everything_on_their_paths() {
    for speed in [36, 40, 50, 65] {
        for target in ["[125, 0]", "[60, 25]", "[110, -20]", "[-90, 0]", "[80, 0]\ntarget.velocity = [3, 1]"]
        {
            let text = format!("weapon = {{ speed = {speed}, gravity = 10 }}\ntarget.position = {target}");
            let figure = drawn(&text, &[]).unwrap();
            assert!(!warns(&figure, "no room"), "{:?}\n{text}", figure.warnings());
        }
    }
}

#[test]
fn a_short_page_gives_up_its_parameters_and_says_so() {
    let figure = moving(&["figure.width=320", "figure.height=180"]);
    assert!(warns(&figure, "speed 600") && !says(&figure.svg(), "speed 600"));
}
