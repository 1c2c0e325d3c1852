//! The text of every shipped figure as the browsers really lay it out, on a phone and at full size.

use std::path::{Path, PathBuf};

use base64::Engine;
use lobshot::Scenario;
use serde::Deserialize;

use crate::browser::{Browser, both};
use crate::sandbox::MOVING;

/// A text that can be seen, in the screen's pixels.
#[derive(Debug, Deserialize)]
struct Seen {
    words: String,
    size: f64,
    /// Left, top, right and bottom.
    bounds: [f64; 4],
}

/// A line's box is taller than its letters, so a tenth is taken off its top and its bottom.
const SEEN_TEXTS: &str = "[...document.querySelectorAll('text, use')].filter(text => {
    const isOpaque = node => !node || (getComputedStyle(node).opacity > 0 && isOpaque(node.parentElement));
    const isShown = text.getBoundingClientRect().width > 0 && !text.closest('defs');
    const isPicture = text.href && document.querySelector(text.href.animVal).tagName != 'text';
    return isShown && !isPicture && isOpaque(text);
}).map(text => {
    const box = text.getBBox(), toScreen = text.getScreenCTM();
    const corner = (x, y) => new DOMPoint(x, y).matrixTransform(toScreen);
    const from = corner(box.x, box.y + box.height / 10), to = corner(box.x + box.width, box.y + 0.9 * box.height);
    const words = (text.href ? document.querySelector(text.href.animVal) : text).textContent.trim();
    return { words, size: parseFloat(getComputedStyle(text).fontSize) * toScreen.a, bounds: [from.x, from.y, to.x, to.y] };
})";

fn seen_texts(browser: &mut Browser) -> Vec<Seen> {
    serde_json::from_value(browser.eval(SEEN_TEXTS)).unwrap()
}

/// The first text that is too small, leaves the figure or touches another.
fn fault(browser: &mut Browser) -> Option<String> {
    let texts = seen_texts(browser);
    let [x, y, width, height] = browser.bounds("svg");
    for (index, text) in texts.iter().enumerate() {
        let [left, top, right, bottom] = text.bounds;
        if text.size < 10.0 || left < x || top < y || right > x + width || bottom > y + height {
            return Some(format!("too small or outside: {text:?}"));
        }
        let touches = |other: &&Seen| {
            left < other.bounds[2]
                && other.bounds[0] < right
                && top < other.bounds[3]
                && other.bounds[1] < bottom
        };
        if let Some(other) = texts[..index].iter().find(touches) {
            return Some(format!("overlapping: {text:?} and {other:?}"));
        }
    }
    None
}

/// A page as a blog has it, in DejaVu Sans, which is the widest font that a reader is likely to get.
fn inline(svg: &str) -> String {
    let style = "figure { margin: 16px } svg { max-width: 100%; height: auto; font-family: 'DejaVu Sans' }";
    format!("<style>{style}</style><figure>{svg}</figure>")
}

fn shipped() -> Vec<PathBuf> {
    let files = walkdir::WalkDir::new("output").sort_by_file_name().into_iter().map(Result::unwrap);
    files.filter(|file| file.file_type().is_file()).map(|file| file.into_path()).collect()
}

#[test]
fn every_shipped_figure_can_be_read_on_a_phone_and_names_its_shots() {
    assert!(shipped().len() > 20);
    for mut browser in both() {
        for path in shipped() {
            let svg = std::fs::read_to_string(&path).unwrap();
            let duration = svg
                .split_once(" dur=\"")
                .map_or(0.0, |(_, rest)| rest.split_once('s').unwrap().0.parse().unwrap());
            browser.show(&inline(&svg));
            for (window, width) in [(1000, 800.0), (390, 358.0)] {
                browser.resize(window, 1200);
                assert_eq!(browser.bounds("svg")[2], width);
                for share in [0.0, 0.3, 0.6, 0.999] {
                    browser.freeze(share * duration);
                    assert_eq!(fault(&mut browser), None, "{path:?} at {share} of its loop, {width} px wide");
                }
                let texts = seen_texts(&mut browser);
                let scenario =
                    Path::new("scenarios").join(path.strip_prefix("output").unwrap()).with_extension("toml");
                let scenario = std::fs::read_to_string(scenario).unwrap();
                // An overlay names its variants in place of their roles.
                if scenario.contains("\"overlay\"") && scenario.contains("[[variant]]") {
                    for name in scenario.lines().filter_map(|line| line.strip_prefix("name = ")) {
                        let is_named =
                            texts.iter().any(|text| text.words.starts_with(name.trim_matches('"')));
                        assert!(is_named, "{path:?} does not name {name}, {width} px wide");
                    }
                    continue;
                }
                for (role, name) in [("optimal", "Optimal"), ("lob", "Lob")] {
                    // A volley has one name for all of a role's shots, and each panel has one target.
                    let count = |marker: &str| svg.matches(&format!("data-marker=\"{marker}\"")).count();
                    let named = texts.iter().filter(|text| text.words.starts_with(name)).count();
                    let is_search = path.to_string_lossy().contains("search");
                    let least = if scenario.contains("\"labels\"") || scenario.contains("deutsch") {
                        0
                    } else if is_search {
                        usize::from(svg.contains(name))
                    } else {
                        count(role).min(count("target"))
                    };
                    assert!(
                        named >= least,
                        "{path:?} has {named} of {least} names for {role}, {width} px wide"
                    );
                }
            }
        }
    }
}

#[test]
fn small_and_overlapping_text_is_caught() {
    let svg = Scenario::parse(MOVING).unwrap().figure().unwrap().svg();
    for mut browser in both() {
        browser.resize(390, 800);
        browser.show(&inline(&svg.replace("max-width:", "min-width:")));
        assert!(fault(&mut browser).unwrap().starts_with("too small"));
        browser.show(&inline(
            &svg.replace(
                "</svg>",
                "<text x='130' y='34' font-size='30' fill='red'>on the title</text></svg>",
            ),
        ));
        assert!(fault(&mut browser).unwrap().starts_with("overlapping"));
    }
}

#[test]
fn an_image_swaps_its_lettering_by_its_own_width_and_not_the_windows() {
    let figure = Scenario::parse(MOVING).unwrap().figure().unwrap();
    let svg = figure.still_svg(figure.duration());
    let (before, after) = svg.split_once("max-width:").unwrap();
    let after = after.split_once("px").unwrap().1;
    let [always, never] = ["99999", "1"].map(|widest| format!("{before}max-width:{widest}px{after}"));
    for mut browser in both() {
        for (width, same, other) in [(358, &always, &never), (800, &never, &always)] {
            let [picture, same, other] = [&svg, same, other].map(|svg| {
                let data = base64::prelude::BASE64_STANDARD.encode(svg);
                browser.show(&format!("<img width={width} src='data:image/svg+xml;base64,{data}'>"));
                browser.screenshot("img")
            });
            assert!(
                picture.worst_difference(&same) == 0 && picture.worst_difference(&other) > 100,
                "{width} px"
            );
        }
    }
}

#[test]
fn the_clock_counts_and_each_outcome_waits_for_its_moment() {
    // The shots hit after 1.0497 s and 2.4497 s.
    let moments = [
        (0.0, "0.0 s", 0),
        (0.55, "0.5 s", 0),
        (1.04, "1.0 s", 0),
        (1.06, "1.0 s", 1),
        (2.3, "2.3 s", 1),
        (3.0, "2.45 s", 2),
    ];
    for mut browser in both() {
        browser.show(&Scenario::parse(MOVING).unwrap().figure().unwrap().svg());
        let mut pictures = Vec::new();
        for (t, reading, outcomes) in moments {
            browser.freeze(t);
            let texts = seen_texts(&mut browser);
            assert!(texts.iter().any(|text| text.words == reading), "at {t} s: {texts:?}");
            assert_eq!(
                texts.iter().filter(|text| text.words.starts_with("hits at")).count(),
                outcomes,
                "at {t} s"
            );
            pictures.push(browser.screenshot("use"));
        }
        assert!(pictures[0].pixels != pictures[1].pixels, "the number that is drawn changes too");
    }
}
