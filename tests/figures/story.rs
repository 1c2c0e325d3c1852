//! What a figure shows as its clock runs.

use glam::DVec2;
use roxmltree::Document;

use crate::layout::seen_words;
use crate::{drawn, marker, moving, number, places, poster, says};

/// The target keeps level at 10 a second. A shot at 50 meets it after 1 s, since 30² + 40² = 50².
const CHASE: &str = "
weapon = { speed = 50, gravity = 0 }
target = { position = [20, 40], velocity = [10, 0] }
figure.theme = 'light'
";

#[test]
fn the_clock_counts_in_stills_and_stays_in_one_place() {
    let clock = |svg: String, reading: &str| {
        let document = Document::parse(&svg).unwrap();
        let text = document.descendants().find(|node| node.text() == Some(reading) && node.is_element());
        text.map(|text| [number(text, "x"), number(text, "y")]).expect(reading)
    };
    let place = clock(moving(&[]).still_svg(0.0), "0.00 s");
    assert_eq!(clock(moving(&[]).still_svg(0.734), "0.73 s"), place);
    assert_eq!(clock(moving(&["figure.playback=0.5"]).still_svg(3.0), "1.50 s"), place);
    for view in ["3d", "timeline", "['top', 'side']"] {
        assert_eq!(
            clock(moving(&[&format!("figure.view={view}")]).still_svg(0.2), "0.20 s"),
            place,
            "{view}"
        );
    }
}

#[test]
fn the_clock_agrees_with_a_timeline_that_is_played_whole() {
    let volley = [
        "fire.start=20.25",
        "fire.count=3",
        "fire.every=1",
        "target.position=[-180, 40]",
        "figure.playback=1",
    ];
    let at = |view: &str| drawn(CHASE, &[&volley[..], &[view]].concat()).unwrap().still_svg(1.5);
    assert!(says(&at("figure.view=timeline"), "21.75 s") && says(&at("figure.view=side"), "1.50 s"));
}

#[test]
fn an_outcome_is_not_told_before_it_happens() {
    let wall = "world.obstacle=[{ min = [300, 0], max = [320, 200] }]";
    for (keys, words) in [
        (&[][..], "hits at"),
        (&["figure.hide=labels"], "hits at"),
        (&["predictor.kind=hold"], "misses by"),
        (&[wall], "blocked"),
        (&["fire.count=3"], "3 of 3 hit"),
    ] {
        let figure = moving(keys);
        assert!(!says(&figure.still_svg(0.0), words) && says(&poster(&figure), words), "{words}");
    }
}

#[test]
fn the_barrel_points_at_its_shot() {
    let svg = drawn(CHASE, &[]).unwrap().still_svg(0.0);
    let document = Document::parse(&svg).unwrap();
    let mut lines = document.descendants().filter(|node| node.has_tag_name("line"));
    let barrel = lines.find(|line| line.attribute("stroke") == Some("#1a66d9")).unwrap();
    let direction = DVec2::new(number(barrel, "x2"), number(barrel, "y2")).normalize();
    assert!(direction.distance(DVec2::new(0.6, -0.8)) < 0.01, "{direction}");
}

#[test]
fn a_hit_leaves_a_ghost_of_the_target_where_it_was() {
    // The optimal shot hits after 1.05 s, and the target goes on until the lob does.
    let figure = moving(&["figure.theme=light"]);
    let hit = marker(&poster(&figure), "optimal");
    let rings_there = |t: f64| {
        let rings = places(&figure.still_svg(t), |node| node.attribute("stroke") == Some("#12873f"));
        rings.iter().filter(|ring| ring.distance(hit) < 0.1).count()
    };
    assert_eq!([0.5, 1.6, figure.duration()].map(rings_there), [0, 1, 1]);
}

#[test]
fn the_lead_runs_from_the_target_to_the_aim_point() {
    let leads = |assignments: &[&str]| {
        let mut words = seen_words(&poster(&drawn(CHASE, assignments).unwrap()));
        words.retain(|words| words.starts_with("lead"));
        words
    };
    assert_eq!(leads(&[]), [""; 0]);
    assert_eq!(leads(&["figure.show=lead"]), ["lead 10.0 u"]);
    assert_eq!(leads(&["figure.show=lead", "solver.lead=0.5"]), ["lead 5.00 u"]);
}

#[test]
fn an_entry_leaves_the_legend_with_the_last_of_its_marks() {
    // The turret's early shots miss, and each has its aim point while it flies. The last ones hit.
    let figure = crate::drawn(include_str!("../../scenarios/turret.toml"), &[]).unwrap();
    assert!(crate::says(&figure.still_svg(0.5), "Aim point"));
    assert!(!crate::says(&crate::poster(&figure), "Aim point"));
}

/// The weapon stands against a wall, and fires into it. The target is too fast to catch, but is not led.
const WALLED_IN: &str =
    "weapon = { speed = 30, gravity = 10 }\ntarget = { position = [50, 0], velocity = [40, 0] }
    world.obstacle = [{ min = [0, -1], max = [1, 5] }]\nsolver.lead = 0";

#[test]
fn a_shot_into_the_wall_that_it_starts_on_takes_no_time() {
    let words = seen_words(&poster(&drawn(WALLED_IN, &[]).unwrap()));
    assert!(words.contains(&"0 s".into()) && !words.iter().any(|words| words.contains("e-")), "{words:?}");
}

#[test]
fn the_search_for_such_a_shot_goes_past_the_time_that_it_was_aimed_for() {
    // The lob would fly for 5.74 s.
    let still = poster(&drawn(WALLED_IN, &["figure.view=search"]).unwrap());
    assert!(seen_words(&still).contains(&"8 s".into()), "{:?}", seen_words(&still));
    assert_eq!(crate::layout::fault(&still), None);
}

#[test]
fn a_volley_of_given_shots_into_that_wall_lasts_until_its_last_launch() {
    for pitch in [20, 53, 59, 80] {
        let given = ["solver.method=given", &format!("solver.pitch={pitch}"), "fire.count=3", "fire.every=1"];
        let words = seen_words(&poster(&drawn(WALLED_IN, &given).unwrap()));
        assert!(words.contains(&"2.00 s".into()), "{words:?}");
    }
}
