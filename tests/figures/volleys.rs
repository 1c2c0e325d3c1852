//! A few launches that are all played, and their counts.

use crate::layout::{ink_of, narrow, seen_words};
use crate::{drawn, markers, number, page_size, places, poster, warns};

/// Only a full lead hits, and it too misses the one shot that is in the air when the target turns.
const TURRETS: &str = "
world = { up = 'z', unit = 'tiles' }
weapon = { speed = 12, gravity = 0 }
target = { waypoints = [[-6, 8], [4, 8], [4, 3], [10, 3]], speed = 4, radius = 0.4 }
fire = { count = 6, every = 0.5 }
figure.playback = 1
variant = [
    { name = 'Easy', predictor.kind = 'hold' },
    { name = 'Normal', predictor.kind = 'linear', solver.lead = 0.5 },
    { name = 'Hard', predictor.kind = 'linear' },
]
";

fn counts(svg: &str) -> Vec<String> {
    let mut words = seen_words(svg);
    words.retain(|words| words.ends_with(" hit"));
    words.sort();
    words
}

#[test]
fn panels_of_one_role_give_their_counts_even_on_a_phone() {
    let figure = drawn(TURRETS, &[]).unwrap();
    let svg = poster(&figure);
    for shown in [&svg, &narrow(&svg)] {
        assert_eq!(counts(shown), ["0 of 6 hit", "0 of 6 hit", "5 of 6 hit"]);
    }
    assert!(
        !seen_words(&narrow(&svg)).iter().any(|words| words.contains("Optimal") || words.contains("miss"))
    );
    assert!(figure.warnings().is_empty(), "{:?}", figure.warnings());
}

#[test]
fn a_count_that_a_phone_has_no_room_for_is_named_with_the_width_that_mends_it() {
    let long = "words.hit_count='of the {count} shots, {hits} hit'";
    let figure = drawn(TURRETS, &[long]).unwrap();
    assert!(
        warns(&figure, "\"Hard of the 6 shots, 5 hit\"; `figure.width = 360`"),
        "{:?}",
        figure.warnings()
    );
    let figure = drawn(TURRETS, &[long, "figure.width=360"]).unwrap();
    assert!(counts(&poster(&figure)).len() == 3 && !warns(&figure, "shots"), "{:?}", figure.warnings());
}

#[test]
fn every_miss_ends_as_a_cross_and_leaves_no_dot() {
    let keys = [
        "variant=[]",
        "predictor.kind=hold",
        "figure.colors.optimal=#010203",
        "figure.hide=['clock', 'barrels']",
    ];
    let svg = poster(&drawn(TURRETS, &keys).unwrap());
    let has_colour = |node: &roxmltree::Node, paint| {
        node.ancestors().find_map(|node| node.attribute(paint)) == Some("#010203")
    };
    let dots = places(&svg, |node| number(*node, "r") > 0.0 && has_colour(node, "fill"));
    let crosses = places(&svg, |node| {
        node.attribute("d").is_some_and(|d| d.starts_with("M-3")) && has_colour(node, "stroke")
    });
    assert_eq!((dots.len(), crosses.len()), (0, 6));
    assert!(markers(&svg, "optimal").is_empty());
}

#[test]
fn an_overlay_names_its_volleys_in_the_legend_and_counts_them_when_they_are_over() {
    for views in ["figure.view=top", "figure.view=['timeline', 'top']"] {
        let figure = drawn(TURRETS, &["figure.layout=overlay", views]).unwrap();
        let svg = poster(&figure);
        for shown in [&svg, &narrow(&svg)] {
            assert_eq!(counts(shown), ["Easy 0 of 6 hit", "Hard 5 of 6 hit", "Normal 0 of 6 hit"]);
        }
        assert!(f64::from(ink_of(&svg, "Hard 5").top()) > 0.85 * page_size(&svg).y);
        let early = figure.still_svg(1.0);
        assert!(counts(&early).is_empty() && seen_words(&early).contains(&"Hard".into()));
    }
    let bare = poster(&drawn(TURRETS, &["figure.layout=overlay", "figure.hide=legend"]).unwrap());
    assert!(counts(&bare).contains(&"Hard 5 of 6 hit".into()), "{:?}", seen_words(&bare));
}
