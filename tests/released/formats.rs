//! `lobshot render`: each format, and the flags that suit it.

use crate::support::folder::{Finished, Folder};
use crate::support::svg::Svg;
use crate::support::{LEVEL, assert_near, level_flight_time};

/// Holds `a.toml`, a small figure that plays quickly.
fn folder() -> Folder {
    let figure = "figure = { width = 400, height = 300, playback = 10, pause = 0.5 }";
    Folder::with(&[("a.toml", &format!("title = 'Level ground'{LEVEL}{figure}"))])
}

fn render(flags: &str) -> Vec<u8> {
    folder().run(&format!("render a.toml -o - {flags}")).exits(0).0.stdout
}

#[test]
fn the_format_comes_from_the_flag_or_the_extension() {
    let folder = folder();
    for format in ["svg", "png", "gif", "html"] {
        folder.run(&format!("render a.toml --format {format}")).exits(0);
        folder.run(&format!("render a.toml -o b.{format}")).exits(0);
        assert_eq!(folder.bytes(&format!("a.{format}")), folder.bytes(&format!("b.{format}")));
    }
    Svg::parse(&folder.read("a.svg"));
    assert!(folder.bytes("a.png").starts_with(b"\x89PNG\r\n\x1a\n"));
    assert!(folder.bytes("a.gif").starts_with(b"GIF89a"));
    assert!(folder.read("a.html").to_lowercase().starts_with("<!doctype html"));
    assert_eq!(folder.names().len(), 9);
}

#[test]
fn a_flag_that_has_no_effect_or_no_sense_refuses() {
    let folder = folder();
    for flags in [
        "--scale 2",
        "--fps 10",
        "--format png --fps 10",
        "--format gif --at 1",
        "--format html --scale 2",
        "--format png --scale 0",
        "--format gif --fps 0",
        "--format gif --fps 51",
        "--format no-such-format",
        "--theme no-such-theme",
        "--at no-such-time",
    ] {
        folder.run(&format!("render a.toml {flags}")).refuses();
    }
    assert_eq!(folder.names(), ["a.toml"]);
}

#[test]
fn an_svg_is_self_contained_and_has_no_script_or_blank_line() {
    let text = String::from_utf8(render("")).unwrap();
    let svg = Svg::parse(&text);
    assert_eq!(svg.attribute("width"), "400");
    assert_eq!(svg.attribute("height"), "300");
    assert_eq!(svg.text_of("title"), "Level ground");
    assert!(svg.is_animated());
    assert!(text.lines().all(|line| !line.trim().is_empty()));
    for element in svg.elements() {
        assert!(!element.has_tag_name("script"));
        for link in element.attributes().filter(|attribute| attribute.name() == "href") {
            assert!(link.value().starts_with('#') || link.value().starts_with("data:"));
        }
    }
}

#[test]
fn the_player_holds_the_figure() {
    let page = String::from_utf8(render("--format html")).unwrap();
    for part in ["Level ground", "<svg", "data-marker=\"lob\"", "<script", "<table"] {
        assert!(page.contains(part), "{part}");
    }
    assert_ne!(render("--format html --theme dark"), page.as_bytes());
}

/// The width and the height in a PNG's header.
fn png_size(png: &[u8]) -> [u32; 2] {
    [16, 20].map(|offset| u32::from_be_bytes(png[offset..offset + 4].try_into().unwrap()))
}

#[test]
fn a_png_is_one_moment_at_any_scale_and_draws_auto_as_light() {
    let poster = render("--format png");
    assert_eq!(png_size(&poster), [400, 300]);
    assert_eq!(png_size(&render("--format png --scale 1.5")), [600, 450]);
    assert_ne!(render("--format png --at 0.1"), poster);
    assert_eq!(render("--format png --theme light"), poster);
    assert_ne!(render("--format png --theme dark"), poster);
}

/// What a GIF's blocks say of it.
struct Gif {
    size: [u16; 2],
    frames: usize,
    seconds: f64,
}

impl Gif {
    fn read(bytes: &[u8]) -> Self {
        const EXTENSION: u8 = 0x21;
        const GRAPHIC_CONTROL: u8 = 0xf9;
        const TRAILER: u8 = 0x3b;
        let word = |offset: usize| u16::from_le_bytes([bytes[offset], bytes[offset + 1]]);
        let palette_length = |flags: u8| if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) };

        let mut gif = Self { size: [word(6), word(8)], frames: 0, seconds: 0.0 };
        let mut offset = 13 + palette_length(bytes[10]);
        while bytes[offset] != TRAILER {
            if bytes[offset] == EXTENSION {
                if bytes[offset + 1] == GRAPHIC_CONTROL {
                    gif.seconds += f64::from(word(offset + 4)) / 100.0;
                }
                offset += 2;
            } else {
                gif.frames += 1;
                offset += 11 + palette_length(bytes[offset + 9]);
            }
            // Data follows in pieces that each start with their length, until one is empty.
            while bytes[offset] != 0 {
                offset += 1 + usize::from(bytes[offset]);
            }
            offset += 1;
        }
        gif
    }
}

#[test]
fn a_gif_is_as_long_as_the_loop_at_any_rate() {
    let usual = render("--format gif --scale 0.5");
    assert_eq!(render("--format gif --scale 0.5 --fps 25"), usual);
    let usual = Gif::read(&usual);
    let slow = Gif::read(&render("--format gif --fps 1"));
    let fast = Gif::read(&render("--format gif --scale 0.5 --fps 50"));
    assert_eq!(usual.size, [200, 150]);
    assert_eq!(slow.size, [400, 300]);
    assert!(slow.frames < usual.frames && usual.frames < fast.frames);
    for gif in [usual, slow, fast] {
        assert_near(gif.seconds, level_flight_time(75.0) / 10.0 + 0.5, 0.01);
    }
}

#[test]
fn a_gif_with_no_background_gets_a_warning() {
    let finished = folder().run("render a.toml -o - --format gif --fps 1 --set figure.background=none");
    assert_ne!(finished.exits(0).stderr(), "");
}

#[test]
fn an_mp4_takes_its_flags_and_asks_for_ffmpeg() {
    let folder = folder();
    for flags in ["-o a.mp4", "--format mp4 --fps 1", "--format mp4 --fps 240 --scale 0.5"] {
        let output = folder.command(&format!("render a.toml {flags}")).env("PATH", folder.path("")).output();
        assert!(Finished(output.unwrap()).refuses().stderr().contains("ffmpeg"), "{flags}");
    }
    assert_eq!(folder.names(), ["a.toml"]);
}
