//! Runs that share a plot, and shots with no target.

use roxmltree::Document;

use crate::{MOVING, drawn, layout, markers, moving, poster, says, texts};

const AIR: &str = include_str!("../../scenarios/air.toml");
const FAN: &str = include_str!("../../scenarios/fan.toml");

/// The colour and the dashes of each shot's path in a poster.
fn looks(svg: &str) -> Vec<[Option<String>; 2]> {
    let document = Document::parse(svg).unwrap();
    let inherited = |node: roxmltree::Node, name| {
        node.ancestors().find_map(|node| node.attribute(name)).map(String::from)
    };
    let is_trail = |node: &roxmltree::Node| {
        inherited(*node, "stroke-width").as_deref() == Some("2.5")
            && node.attribute("d").is_some_and(|d| d.contains(['Q', 'C']))
    };
    document
        .descendants()
        .filter(is_trail)
        .map(|node| ["stroke", "stroke-dasharray"].map(|name| inherited(node, name)))
        .collect()
}

#[test]
fn each_landing_is_marked_at_its_range_and_labelled_with_it() {
    let svg = poster(&drawn(FAN, &[]).unwrap());
    let landings = markers(&svg, "given");
    let ranges = [15.0, 30.0, 45.0, 60.0, 75.0_f64]
        .map(|pitch| (pitch, 900.0 * (2.0 * pitch.to_radians()).sin() / 9.81));
    let scale = (landings[2].x - landings[0].x) / (ranges[2].1 - ranges[0].1);
    for (landing, (pitch, range)) in landings.iter().zip(ranges) {
        assert!((landing.x - landings[0].x - scale * (range - ranges[0].1)).abs() < 0.1);
        assert!(says(&svg, &format!("{pitch}° {range:.1} m")), "{:?}", texts(&svg));
    }
    assert!(markers(&svg, "target").is_empty());
    let alone = poster(&drawn(AIR, &["variant=[]", "figure.layout=panels"]).unwrap());
    assert!(says(&alone, &format!("{:.0} m", 1600.0 / 9.81)));
}

#[test]
fn runs_differ_in_colour_and_in_dashes_and_are_named_on_a_phone() {
    let svg = poster(&drawn(AIR, &[]).unwrap());
    let [first, second, third] = &looks(&svg)[..] else { panic!("{:?}", looks(&svg)) };
    for (a, b) in [(first, second), (second, third), (first, third)] {
        assert!(a[0] != b[0] && a[1] != b[1]);
    }
    let seen = layout::seen_words(&layout::narrow(&svg)).join(" ");
    assert!(["Vacuum", "Still air", "Headwind"].iter().all(|name| seen.contains(name)), "{seen}");
}

#[test]
fn what_runs_share_is_drawn_once_and_what_they_do_not_is_drawn_for_each() {
    let targets = |sweep: &str| markers(&poster(&moving(&[sweep])), "target").len();
    assert_eq!(targets("sweep={ key = 'weapon.speed', values = [600, 700, 800] }"), 1);
    assert_eq!(targets("sweep={ key = 'target.position.x', values = [300, 400, 450] }"), 3);
    let panels = moving(&["sweep={ key = 'weapon.speed', values = [600, 700] }", "figure.layout=panels"]);
    assert!(markers(&poster(&panels), "target").len() == 2 && says(&poster(&panels), "speed 700 u/s"));
}

#[test]
fn a_run_with_no_shot_is_in_the_legend() {
    let svg = poster(&moving(&["sweep={ key = 'weapon.speed', values = [600, 100] }"]));
    assert!(says(&svg, "speed 100 u/s No shot"), "{:?}", texts(&svg));
}

#[test]
fn a_variants_colour_is_used_in_every_layout_and_one_that_cannot_be_seen_gets_a_warning() {
    let text = format!(
        "{MOVING}\n[[variant]]\nname = 'A'\ncolor = '#808040'\n[[variant]]\nname = 'B'\ncolor = 'white'"
    );
    let sweep = "sweep={ key = 'weapon.speed', from = 600, to = 700, steps = 2 }";
    for layout in ["panels", "overlay", "animate"] {
        let figure = drawn(&text, &[sweep, &format!("figure.layout={layout}")]).unwrap();
        assert!(looks(&poster(&figure)).iter().any(|[ink, _]| ink.as_deref() == Some("#808040")), "{layout}");
        assert!(crate::warns(&figure, "can hardly be seen"), "{layout}");
    }
}

#[test]
fn too_many_runs_are_refused_with_their_limit() {
    let with = |steps: usize| {
        let sweep = format!("sweep={{ key = 'solver.pitch', from = 10, to = 80, steps = {steps} }}");
        drawn(AIR, &["variant=[]", &sweep])
    };
    with(64).unwrap();
    assert!(with(65).unwrap_err().to_string().contains("limit of 64"));
}

#[test]
fn a_callout_whose_number_differs_between_runs_names_its_run() {
    // Straight at a target 60 away, the flights take 3 s and 2 s.
    let text = "weapon.gravity = 0\ntarget.position = [48, 36]\nfigure.layout = 'overlay'
        variant = [{ name = 'slow', weapon.speed = 20 }, { name = 'fast', weapon.speed = 30 }]
        note = [{ at = 'optimal.end', text = 'after {time:.1} s' }]";
    let svg = crate::poster(&crate::drawn(text, &[]).unwrap());
    assert!(crate::says(&svg, "slow: after 3.0 s") && crate::says(&svg, "fast: after 2.0 s"));
}

#[test]
fn a_runs_outcome_joins_its_name_when_it_happens() {
    // The unled shot passes 9.95 behind after 0.99 s, and the led one hits after 1.005 s.
    let text = "weapon = { speed = 100, gravity = 0 }\nfigure = { layout = 'overlay', playback = 1 }
        target = { position = [100, 0], velocity = [0, 10], radius = 1 }
        variant = [{ name = 'Unled', predictor.kind = 'hold' }, { name = 'Led' }]";
    for hidden in ["figure.hide=[]", "figure.hide=labels"] {
        let figure = drawn(text, &[hidden]).unwrap();
        let said = |t: f64| {
            let mut words = layout::seen_words(&figure.still_svg(t));
            words.retain(|words| words.starts_with("Unled") || words.starts_with("Led"));
            words.sort();
            words
        };
        assert_eq!(said(0.9), ["Led", "Unled"]);
        assert_eq!(said(1.1), ["Led hits", "Unled miss 9.95 u"]);
    }
}
