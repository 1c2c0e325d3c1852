//! Pairs of colours, fonts, the size of text, and other languages.

use base64::Engine;
use skrifa::{FontRef, MetadataProvider};

use crate::{layout, moving, poster, says, texts};

#[test]
fn a_pair_gives_each_theme_its_colour() {
    let keys = [
        "figure.colors.lob={ light = '#800000', dark = '#ffc0c0' }",
        "figure.background={ light = '#fffff0', dark = '#101000' }",
        "note=[{ text = 'Hello', color = { light = '#004000', dark = '#c0ffc0' } }]",
    ];
    let pairs = [["#800000", "#ffc0c0"], ["#fffff0", "#101000"], ["#004000", "#c0ffc0"]];
    let [auto, light, dark] = ["auto", "light", "dark"]
        .map(|theme| moving(&[&keys[..], &[&format!("figure.theme={theme}")]].concat()).svg());
    for [in_light, in_dark] in pairs {
        assert!(auto.contains(&format!("[fill=\"{in_light}\"]{{fill:{in_dark}}}")), "{in_light}");
        assert!(
            light.contains(in_light)
                && !light.contains(in_dark)
                && dark.contains(in_dark)
                && !dark.contains(in_light)
        );
    }
}

#[test]
fn a_colour_that_is_the_same_in_both_themes_is_not_taken_for_the_themes_own() {
    let svg = moving(&["note=[{ text = 'Hello', color = '#1a66d9' }]"]).svg();
    assert!(
        svg.contains("[fill=\"#1a66d9\"]{fill:#58a6ff}") && svg.contains("[fill=\"#1a66d8\"]{fill:#1a66d9}")
    );
}

#[test]
fn families_and_the_size_of_text_are_the_authors() {
    let svg = moving(&["figure.font=\"'Source Serif 4', Georgia, serif\"", "figure.text_size=21"]).svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert!(
        document
            .root_element()
            .attribute("font-family")
            .unwrap()
            .starts_with("'Source Serif 4',Georgia,serif,")
    );
    assert!(svg.contains("font-size=\"21\"") && !svg.contains("font-size=\"14\""));
}

#[test]
fn a_font_file_is_measured_and_embedded_with_only_the_letters_that_are_used() {
    let folder = tempfile::tempdir().unwrap();
    let with_font = |name: &str, bytes: &[u8]| {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        let font = format!("figure.font={:?}", folder.path().join(name));
        // An i is 0.28 of the size in DejaVu Sans, and 0.60 in DejaVu Sans Mono. At 19 px the title has 550 px.
        moving(&[&font, &format!("title={}", "iiii ".repeat(16))])
    };
    let title_lines = |svg: &str| layout::seen_words(svg).iter().filter(|line| line.contains("iiii")).count();
    let narrow = with_font("sans.ttf", dejavu::sans::regular());
    let wide = with_font("mono.ttf", dejavu::sans_mono::regular());
    assert_eq!([title_lines(&poster(&narrow)), title_lines(&poster(&wide))], [1, 2]);

    let svg = wide.svg();
    let data = svg.split_once("base64,").unwrap().1.split_once(')').unwrap().0;
    let bytes = base64::prelude::BASE64_STANDARD.decode(data).unwrap();
    let glyphs = FontRef::new(&bytes).unwrap().charmap();
    assert!(texts(&svg).concat().chars().all(|letter| glyphs.map(letter).is_some()));
    assert!(glyphs.map('Q').is_none() && bytes.len() < 20_000, "{} bytes", bytes.len());
}

#[test]
fn a_font_file_that_lacks_a_letter_is_pointed_out() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.ttf"), dejavu::sans::regular()).unwrap();
    let font = format!("figure.font={:?}", folder.path().join("a.ttf"));
    assert!(crate::warns(&moving(&[&font, "title=弾 and Ж"]), "has no \"弾\""));
    assert_eq!(moving(&[&font, "title=Ж"]).warnings(), [""; 0]);
}

#[test]
fn an_overlaid_run_does_not_take_a_colour_like_the_authors_target() {
    let overlay =
        ["solver.shots=optimal", "sweep={ key = 'weapon.speed', values = [600, 700] }", "figure.theme=light"];
    let violet = "#8250df";
    assert!(moving(&overlay).svg().contains(violet));
    assert!(!moving(&[&overlay[..], &["figure.colors.target=#8a55d0"]].concat()).svg().contains(violet));
}

#[test]
fn a_subtitle_replaces_the_parameters() {
    let svg = moving(&["subtitle=Mine", "figure.hide=title"]).svg();
    assert!(says(&svg, "Mine") && !says(&svg, "gravity"));
    assert!(!says(&moving(&["subtitle=''"]).svg(), "gravity"));
}

#[test]
fn japanese_breaks_between_letters_but_not_before_a_stop_or_within_a_number() {
    let sentence = "低い弾道は12.5秒で届きます。";
    for width in (300..420).step_by(7) {
        let note = format!("note=[{{ text = '{}' }}]", sentence.repeat(4));
        let figure = moving(&[&note, &format!("figure.width={width}"), "words.language=ja"]);
        let lines: Vec<String> = texts(&poster(&figure))
            .into_iter()
            .filter(|line| {
                !line.is_ascii() && line.chars().any(|letter| sentence.contains(letter) && !letter.is_ascii())
            })
            .collect();
        let wide: String = lines.concat().chars().take(4 * sentence.chars().count()).collect();
        assert_eq!(wide, sentence.repeat(4), "at {width} px");
        assert!(lines.len() > 1 && figure.svg().contains(" lang=\"ja\""));
        assert!(lines.iter().all(|line| !line.starts_with(['。', '2', '.', '5', '秒'])), "{lines:?}");
    }
}

#[test]
fn a_font_file_lacks_the_letters_that_it_maps_beyond_its_last_glyph() {
    let mut bytes = dejavu::sans::regular().to_vec();
    let records = FontRef::new(dejavu::sans::regular()).unwrap().table_directory.table_records();
    let counts = records.iter().find(|record| record.tag() == "maxp").unwrap().offset() as usize;
    bytes[counts + 4..counts + 6].copy_from_slice(&[0, 9]);
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.ttf"), bytes).unwrap();
    let font = format!("figure.font={:?}", folder.path().join("a.ttf"));
    let figure = moving(&[&font]);
    assert!(figure.svg().contains("@font-face") && crate::warns(&figure, "has no \""));
}
