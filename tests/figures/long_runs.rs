//! More launches than a reader can follow.

use crate::layout::seen_words;
use crate::{drawn, markers, poster, says, texts};

/// The target stands still but for a dash upward from 10 s to 11 s, which is fastest at 10.5 s. Shots take 0.2 s and
/// are not led. So the one of 10.4 s, which is the 105th, misses by most, and the 11 from 9.9 s to 10.9 s miss at all.
const DASH: &str = "
weapon = { speed = 500, gravity = 0 }
target = { formula = ['100', '-2*cos(pi*clamp(t - 10, 0, 1))'], radius = 0.05 }
predictor.kind = 'hold'
fire = { count = 300, every = 0.1 }
figure.stretch = 1
";

#[test]
fn a_long_run_plays_its_worst_launch_beside_the_timeline() {
    let figure = drawn(DASH, &[]).unwrap();
    let svg = figure.svg();
    assert!(says(&svg, "Launch 105 of 300, the worst") && says(&svg, "289 of 300 hit"));
    assert!(says(&svg, "over time") && markers(&svg, "optimal").len() == 1 && figure.duration() < 6.0);
}

#[test]
fn a_summary_stays_small_however_long_the_run() {
    for count in [500, 5000] {
        let svg = drawn(DASH, &[&format!("fire.count={count}")]).unwrap().svg();
        assert!(svg.len() < 60_000, "{} bytes for {count}", svg.len());
        assert!(says(&svg, &format!("{} of {count} hit", count - 11)));
        assert_eq!(says(&svg, "1 launch in 9 is marked"), count == 5000);
    }
}

#[test]
fn a_short_run_is_played_whole_and_so_is_a_long_one_if_that_is_asked_for() {
    let played = |keys: &[&str]| markers(&drawn(DASH, keys).unwrap().svg(), "optimal").len();
    assert_eq!([played(&["fire.count=24"]), played(&["fire.count=25"])], [24, 1]);
    assert_eq!(played(&["figure.launch=all"]), 300);
    assert!(!says(&drawn(DASH, &["figure.view=side"]).unwrap().svg(), "over time"));
}

#[test]
fn a_time_range_zooms_the_timeline() {
    let words = seen_words(&poster(&drawn(DASH, &["figure.time_range=[9, 12]"]).unwrap()));
    let has = |tick: &str| words.iter().any(|words| words.trim_end_matches(" s") == tick);
    assert!(has("9.5") && has("11.5") && !has("25"), "{words:?}");
    for (keys, words) in [
        (&["figure.time_range=[40, 50]"][..], "outside the run"),
        (&["figure.time_range=[9, 12]", "figure.view=side"], "\"timeline\""),
        (&["figure.time_range=[12, 9]"], "a low number and a higher one"),
    ] {
        assert!(drawn(DASH, keys).unwrap_err().to_string().contains(words), "{keys:?}");
    }
}

#[test]
fn a_thinned_timeline_does_not_keep_step_with_the_target() {
    // The target stands for three launches in four and dashes during the fourth, so a stride of 8 would see one kind.
    let dashes =
        "target.formula=['100', 'abs(clamp(t % 0.8, 0.33, 0.37) + clamp(t % 0.8, 0.73, 0.77) - 1.1)*25']";
    let svg = drawn(DASH, &[dashes, "weapon.speed=1000", "fire.count=4800"]).unwrap().svg();
    assert!(says(&svg, "1 launch in 8") && says(&svg, "3600 of 4800 hit"));
    assert!(texts(&svg).contains(&"Hit".into()) && texts(&svg).contains(&"Miss".into()));
}

#[test]
fn an_exact_hit_is_not_called_the_worst() {
    let svg = drawn(DASH, &["predictor.kind=perfect"]).unwrap().svg();
    assert!(says(&svg, "300 of 300 hit") && !says(&svg, "worst") && !texts(&svg).contains(&"Miss".into()));
}

#[test]
fn the_timeline_shows_the_axis_along_which_spread_misses() {
    let svg = drawn(DASH, &["target.formula=['100', '0']", "weapon.spread=0.5"]).unwrap().svg();
    assert!(says(&svg, "y (u) over time") && !says(&svg, "x (u) over time"));
}

#[test]
fn the_legend_has_the_prediction_once_for_the_world_and_the_timeline() {
    let text =
        "weapon = { speed = 25, gravity = 0 }\ntarget = { formula = ['6*sin(1.5*t)', '15'], radius = 0.5 }
        predictor.kind = 'linear'\nfire = { count = 40, every = 0.2 }";
    for keys in [&[][..], &["figure.hide=labels"], &["figure.launch=3", "figure.view=['side', 'timeline']"]] {
        let svg = poster(&drawn(text, keys).unwrap());
        for shown in [crate::layout::narrow(&svg), svg] {
            assert_eq!(
                seen_words(&shown).iter().filter(|words| words.starts_with("Predict")).count(),
                1,
                "{keys:?}"
            );
        }
    }
}
