//! The scenario with every key of format version 1 opens and draws, and each key of its figure takes effect.

use lobshot::{Figure, Loader};

use crate::support::assert_near;
use crate::support::svg::Svg;

const FILE: &str = "tests/inputs/version-1/every-key.toml";

#[test]
fn it_opens_as_it_stands() {
    Loader::new().allow_exec(true).load(FILE).unwrap();
}

#[test]
fn it_is_drawn_with_its_size_words_and_colours() {
    // This spares the last variant its Python program.
    let scenario = Loader::new().set("predictor.kind=linear").load(FILE).unwrap();
    let text = scenario.figure().unwrap().svg();
    let svg = Svg::parse(&text);
    assert_eq!(svg.attribute("width"), "900");
    assert_eq!(svg.attribute("height"), "1400");
    assert_eq!(svg.text_of("title"), "Every key");
    assert_eq!(svg.text_of("desc"), "Each key of format version 1, once.");
    for variant in ["As written", "Track", "Waypoints", "Pitch", "Flight time", "Curvature", "Height"] {
        assert!(text.contains(variant), "{variant}");
    }
    // The background, teal, the lob's red, rgb(40, 160, 60) and orchid.
    for colour in ["#101418", "#008080", "#d03020", "#28a03c", "#da70d6"] {
        assert!(text.contains(colour), "{colour}");
    }
    assert!(svg.is_animated());
    assert!(svg.elements().all(|element| !element.has_attribute("repeatCount")));
}

/// The figure with these overrides. It has only the first variant, which is quicker to draw.
fn figure(assignments: &[&str]) -> Figure {
    let text = std::fs::read_to_string(FILE).unwrap();
    let without_variants = text.split("[[variant]]").next().unwrap();
    let loader = assignments.iter().fold(Loader::new(), |loader, assignment| loader.set(assignment));
    loader.parse(without_variants).unwrap().figure().unwrap()
}

#[test]
fn another_value_for_any_key_gives_another_figure() {
    let as_written = figure(&[]).svg();
    for assignment in [
        "world.unit=ft",
        "figure.view=['3d']",
        "figure.view=['side', 'top', '3d']",
        "figure.camera.azimuth=60",
        "figure.camera.elevation=45",
        "figure.theme=light",
        "figure.repeat=true",
        "figure.x_range=[-50, 200]",
        "figure.y_range=[-50, 200]",
        "figure.show=[]",
        "figure.hide=['grid']",
        "figure.hide=['clock']",
    ] {
        assert!(figure(&[assignment]).svg() != as_written, "{assignment}");
    }
}

#[test]
fn it_plays_the_worst_launch_at_twice_the_speed_and_then_pauses() {
    let as_written = figure(&[]);
    let playing = as_written.duration() - 0.5;
    assert_near(figure(&["figure.pause=0", "figure.playback=1"]).duration(), 2.0 * playing, 0.005);
    // The second launch's optimal shot misses by 3.2, and the first's by 1.7.
    assert_eq!(figure(&["figure.launch=2"]).duration(), as_written.duration());
    assert_ne!(figure(&["figure.launch=1"]).duration(), as_written.duration());
}
