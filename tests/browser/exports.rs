//! Figures on a page, and the other formats against the browser's picture.

use std::process::Command;

use crate::browser::Browser;
use crate::picture::{Gif, Picture};
use crate::sandbox::{LEVEL, MOVING, Sandbox};

const SPATIAL: &str = r#"
weapon = { speed = 40, gravity = 9.81 }
target = { position = [60, 10, 20], orbit = { radius = 12, period = 5 } }
predictor.kind = "linear"
figure = { theme = "dark", playback = 2, height = 1000, view = ["3d", "search"] }
"#;

const SWEPT: &str = "
weapon = { speed = 30, gravity = 9.81 }
solver.method = 'given'
sweep = { key = 'solver.pitch', from = 5, to = 85 }
figure = { plot = 'range', playback = 0.8 }
";

/// A `use` is a counting number, which a raster may write to one more decimal, so its box has room for that.
const TEXT_BOXES: &str = "[...document.querySelectorAll('text, use')]
    .map(text => [text.getBoundingClientRect(), text.tagName == 'use' ? 12 : 0])
    .filter(([r]) => r.width)
    .map(([r, room]) => [r.left - room, r.top, r.right + room, r.bottom])";

#[test]
fn inline_figures_do_not_disturb_each_other() {
    let sandbox = Sandbox::new(&[("a.toml", MOVING), ("b.toml", LEVEL)]);
    let figures = [
        "a.toml --theme light --set figure.x_range=[0,500]",
        "a.toml --theme dark --set figure.x_range=[200,600] --set figure.height=300",
        "a.toml --theme auto",
        "b.toml --theme auto --set figure.background=none --set figure.colors.lob=purple",
    ];
    let figures = figures.map(|arguments| sandbox.run(&format!("render {arguments} -o -")).ok().stdout);
    let mut browser = Browser::chromium();
    browser.resize(900, 3200);
    for scheme in ["light", "dark"] {
        browser.driver.prefer(&[("prefers-color-scheme", scheme)]);
        // Each figure keeps its place on the page whether or not the others are there.
        let mut pictures = |shown: &[usize]| -> Vec<Picture> {
            let placed = |&at: &usize| {
                format!("<div id=n{at} style='position: absolute; top: {}px'>{}</div>", 800 * at, figures[at])
            };
            browser.show(&shown.iter().map(placed).collect::<String>());
            browser.freeze(1.5);
            shown.iter().map(|at| browser.screenshot(&format!("#n{at} svg"))).collect()
        };
        let together = pictures(&[0, 1, 2, 3]);
        for (at, together) in together.iter().enumerate() {
            let difference = pictures(&[at])[0].worst_difference(together);
            assert!(difference <= 2, "figure {at} on a {scheme} page differs by {difference}");
        }
        let dark: Vec<bool> =
            together[..3].iter().map(|picture| picture.pixels[20 * 800 + 790][0] < 128).collect();
        assert_eq!(dark, [false, true, scheme == "dark"]);
    }
}

#[test]
fn rasters_show_what_the_browser_does_at_the_same_moments() {
    let mut browser = Browser::chromium();
    browser.resize(900, 1400);
    // Something must move at each of these frames, and a sweep rests at its start and at its turns.
    let in_flight = [5, 20, 35, 55];
    let there_and_back = [20, 35, 150, 265];
    for (scenario, frames) in [(MOVING, in_flight), (SPATIAL, in_flight), (SWEPT, there_and_back)] {
        let sandbox = Sandbox::new(&[("a.toml", scenario)]);
        for format in ["svg", "gif", "mp4 --fps 25"] {
            sandbox.run(&format!("render a.toml --format {format}")).ok();
        }
        let gif = Gif::read(&sandbox.bytes("a.gif"));
        let [red, green, blue, _] = gif.frames[0].picture.pixels[0];
        let style = format!("svg {{ display: block; background: rgb({red} {green} {blue}) }}");
        browser.show(&format!("<style>{style}</style>{}", sandbox.read("a.svg")));
        for frame in frames.map(|index| &gif.frames[index]) {
            let t = frame.begins;
            sandbox.run(&format!("render a.toml -o a.png --at {t}")).ok();
            let select = format!("select=eq(n\\,{})", (25.0 * t).round());
            let video = tool(
                &sandbox,
                "ffmpeg",
                &["-i", "a.mp4", "-vf", &select, "-frames:v", "1", "-c:v", "png", "-f", "image2pipe", "-"],
            );
            let rasters = [
                Picture::from_png(&sandbox.bytes("a.png")).squared(),
                frame.picture.clone(),
                Picture::from_png(&video),
            ];
            let [now, late] = [t, t + 0.04].map(|t| {
                browser.freeze(t);
                browser.screenshot("svg")
            });
            let text = browser.eval(TEXT_BOXES);
            let text: Vec<[f64; 4]> = serde_json::from_value(text).unwrap();
            let [now, late] = [now, late].map(|picture| without(&picture, &text));
            for raster in rasters.iter().map(|raster| without(raster, &text)) {
                let (same, next) = (raster.worst_block(&now, 4), raster.worst_block(&late, 4));
                assert!(same < 40.0 && next > 120.0, "at {t} s: {same}, and {next} a frame later");
            }
        }
    }
}

/// Blanks the text, since a browser's font is the system's.
fn without(picture: &Picture, boxes: &[[f64; 4]]) -> Picture {
    let mut picture = picture.clone();
    for [left, top, right, bottom] in boxes {
        // Another font may be this much wider.
        let margin = 3.0 + 0.2 * (right - left);
        for y in (top - 2.0) as usize..picture.height.min(*bottom as usize + 3) {
            let row = &mut picture.pixels[y * picture.width..][..picture.width];
            row[(left - margin) as usize..picture.width.min((right + margin) as usize)].fill([0; 4]);
        }
    }
    picture
}

#[test]
fn an_mp4_is_one_that_phones_play() {
    let sandbox = Sandbox::new(&[("a.toml", &format!("{MOVING}figure = {{ width = 601, height = 401 }}"))]);
    sandbox.run("render a.toml -o a.mp4").ok();
    let probe: serde_json::Value =
        serde_json::from_slice(&tool(&sandbox, "ffprobe", &["-of", "json", "-show_streams", "a.mp4"]))
            .unwrap();
    let stream = &probe["streams"][0];
    let facts = ["codec_name", "pix_fmt", "width", "height", "r_frame_rate", "color_space"]
        .map(|key| stream[key].to_string().replace('"', ""));
    assert_eq!(facts, ["h264", "yuv420p", "602", "402", "30/1", "bt709"]);
    let tags = ["color_primaries", "color_transfer", "color_range"].map(|key| stream[key].as_str());
    assert_eq!(tags, [Some("bt709"), Some("iec61966-2-1"), Some("tv")]);
    let figure = lobshot::Scenario::load(sandbox.path("a.toml")).unwrap().figure().unwrap();
    let duration: f64 = stream["duration"].as_str().unwrap().parse().unwrap();
    assert!((duration - figure.duration()).abs() < 1.0 / 30.0);

    let video = sandbox.bytes("a.mp4");
    let place = |name: &[u8]| video.windows(4).position(|window| window == name).unwrap();
    assert!(place(b"moov") < place(b"mdat"), "the index comes first");
    sandbox.run("render a.toml -o a.mp4 --check").ok();
    assert!(sandbox.command("render a.toml -o - --format mp4").output().unwrap().stdout == video);
}

fn tool(sandbox: &Sandbox, name: &str, arguments: &[&str]) -> Vec<u8> {
    let output = Command::new(name)
        .args(["-v", "error"])
        .args(arguments)
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    assert!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}
