//! PNG and GIF. MP4 needs ffmpeg, so it is checked with the browser tests.

mod picture;
#[path = "../cli/sandbox.rs"]
mod sandbox;

use picture::{Gif, Picture};
use sandbox::{MOVING, Sandbox};

const PAINTED: &str = r##"
[figure]
background = "#fdf6e3"
colors = { optimal = "#0033ff", lob = "#ff2200", target = "#00aa44" }
"##;

/// Several panels that are cut off at their edges, with many shots and labels that come and go.
const BUSY: &str = r#"
weapon = { speed = 40, gravity = 9.81 }
target = { position = [60, 10], orbit = { radius = 9, period = 3 } }
sensor.noise = 0.4
fire = { count = 3, every = 0.6 }
solver.shots = ["optimal"]
figure = { theme = "dark", x_range = [10, 66], pause = 0.3 }
variant = [{ name = "Linear", predictor.kind = "linear" }, { name = "Turn", predictor.kind = "turn" }]
"#;

fn render(scenario: &str, extension: &str, flags: &str) -> Vec<u8> {
    let sandbox = Sandbox::new(&[("a.toml", scenario)]);
    sandbox.run(&format!("render a.toml --format {extension} {flags}")).ok();
    sandbox.bytes(&format!("a.{extension}"))
}

fn png(scenario: &str, flags: &str) -> Picture {
    Picture::from_png(&render(scenario, "png", flags))
}

/// The seconds that the SVG says its loop takes.
fn loop_seconds(scenario: &str) -> f64 {
    let svg = String::from_utf8(render(scenario, "svg", "")).unwrap();
    svg.split_once(" dur=\"").unwrap().1.split_once(['s', '"']).unwrap().0.parse().unwrap()
}

#[test]
fn a_png_is_the_poster_frame_at_the_size_asked_for() {
    let poster = png(MOVING, "");
    assert_eq!(poster.worst_difference(&png(MOVING, &format!("--at {}", loop_seconds(MOVING)))), 0);
    assert!(poster.worst_difference(&png(MOVING, "--at 0.5")) > 100);
    let large = png(MOVING, "--scale 2.5 --set figure.height=450");
    assert_eq!((poster.width, large.width, large.height), (800, 2000, 1125));
    let library = lobshot::Scenario::parse(MOVING).unwrap().figure().unwrap();
    assert_eq!(library.png(0.5, 2.0).unwrap(), render(MOVING, "png", "--at 0.5 --scale 2"));
    assert!([0.0, -1.0, f64::NAN, 1e9].iter().all(|&scale| library.png(0.0, scale).is_err()));
}

#[test]
fn a_png_is_what_its_svg_looks_like() {
    use resvg::{tiny_skia, usvg};
    // Without text, the whole SVG can be drawn in one go, with its clips as masks and with no fonts.
    let flags = "--at 1.3 --set figure.hide=['title','parameters','legend','clock','axes','scale','labels','closeup']";
    let scenario = BUSY.split_once("variant").unwrap().0;
    let svg = String::from_utf8(render(scenario, "svg", flags)).unwrap();
    assert!(svg.contains("clip-path") && !svg.contains("<text"));
    let ours = png(scenario, flags);
    let mut whole = tiny_skia::Pixmap::new(ours.width as u32, ours.height as u32).unwrap();
    let tree = usvg::Tree::from_str(&svg, &Default::default(), &Default::default()).unwrap();
    resvg::render(&tree, Default::default(), &mut whole.as_mut());
    let whole = Picture { pixels: whole.data().as_chunks().0.to_vec(), ..ours };
    assert!(ours.worst_block(&whole, 4) < 16.0, "{}", ours.worst_block(&whole, 4));
}

#[test]
fn a_transparent_background_stays_so_in_a_png_and_is_filled_in_a_gif() {
    let scenario = format!("{MOVING}{}", PAINTED.replace("#fdf6e3", "none"));
    let picture = png(&scenario, "");
    assert_eq!(picture.pixels[0][3], 0);
    // An edge keeps its colour and loses only opacity, so it has no dark fringe on a light page.
    let edges = picture
        .pixels
        .iter()
        .filter(|pixel| (60..200).contains(&pixel[3]) && pixel[0] > 2 * pixel[1].min(120));
    assert!(edges.filter(|pixel| pixel[0] >= 250).count() > 100);

    let sandbox = Sandbox::new(&[("a.toml", &scenario)]);
    for (theme, matte) in [("light", [255; 4]), ("dark", [0, 0, 0, 255])] {
        sandbox
            .run(&format!("render a.toml -o a.gif --fps 2 --theme {theme}"))
            .ends(0, "cannot be translucent");
        assert_eq!(Gif::read(&sandbox.bytes("a.gif")).frames[0].picture.pixels[0], matte);
    }
}

#[test]
fn text_needs_no_font_from_the_system() {
    let scenario = MOVING.replace("Moving", "Λοβ Навес");
    let sandbox = Sandbox::new(&[("a.toml", &scenario), ("fonts.conf", "<fontconfig></fontconfig>")]);
    let ran =
        sandbox.command("render a.toml -o a.png").env("FONTCONFIG_FILE", sandbox.path("fonts.conf")).output();
    assert_eq!(sandbox::Ran::from(ran.unwrap()).ok().stderr, "wrote a.png\n");
    assert_eq!(sandbox.bytes("a.png"), render(&scenario, "png", ""));
    // Were the letters boxes, any others would look the same.
    assert!(png(&scenario, "").worst_difference(&png(&MOVING.replace("Moving", "Σοβ Навес"), "")) > 100);
    // No font has a character that Unicode has not assigned.
    sandbox.run("render a.toml -o a.png --set title='\u{e0fff}\u{378}'").ends(0, "no font on this machine");
}

#[test]
fn a_gif_lasts_as_long_as_the_loop_at_any_rate() {
    let hundredths = (100.0 * loop_seconds(MOVING)).round() as u32;
    for fps in [1.0, 12.5, 30.0, 49.0, 50.0] {
        let gif = Gif::read(&render(MOVING, "gif", &format!("--fps {fps} --scale 0.25")));
        assert_eq!(gif.frames.iter().map(|frame| frame.delay).sum::<u32>(), hundredths);
        assert!(gif.repeats && gif.frames.iter().all(|frame| frame.delay >= 2));
        assert!((f64::from(gif.frames[0].delay) - 100.0 / fps).abs() <= 0.5);
    }
}

#[test]
fn a_gif_that_does_not_repeat_comes_to_rest_on_the_poster() {
    let flags = "--set figure.repeat=false --set figure.pause=0 --scale 0.5";
    let gif = Gif::read(&render(MOVING, "gif", &format!("{flags} --fps 3")));
    assert!(!gif.repeats);
    assert!(gif.frames.last().unwrap().picture.worst_difference(&png(MOVING, flags).squared()) <= 16);
}

#[test]
fn a_gifs_first_frame_is_the_poster_since_sites_show_it_as_the_thumbnail() {
    let gif = Gif::read(&render(MOVING, "gif", "--fps 5"));
    let poster = png(MOVING, "").squared();
    assert!(gif.frames[0].picture.worst_difference(&poster) <= 16);
    assert!(gif.frames[1].picture.worst_difference(&poster) > 100);
}

/// The width of the ink in the upper left, which is the title.
fn title_width(picture: &Picture) -> f64 {
    let rows = || picture.pixels.chunks(picture.width).take(picture.height / 10);
    let has_ink = |&x: &usize| rows().any(|row| row[x][0] < 140 && row[x][3] == 255);
    let columns: Vec<usize> = (0..picture.width / 2).filter(has_ink).collect();
    (1 + columns[columns.len() - 1] - columns[0]) as f64
}

#[test]
fn text_is_in_inter_and_a_small_picture_has_the_phones_lettering() {
    let keys = format!("--set title={} --set figure.hide=parameters", "I".repeat(20));
    // The title is 19 px, and 28 on a phone. A semibold I advances by 0.37 em in DejaVu Sans, and by
    // 0.25 to 0.28 in Inter, which is tighter at large sizes.
    for (scale, size) in [(2.0, 19.0), (0.7, 19.0), (0.45, 28.0)] {
        let width = title_width(&png(MOVING, &format!("--scale {scale} {keys}"))) / scale;
        assert!((0.24..0.29).contains(&(width / (19.5 * size))), "{width} at {scale}");
    }
}

#[test]
fn every_part_of_a_gif_has_the_colours_of_the_still_of_that_moment() {
    for scenario in [&format!("{MOVING}{PAINTED}"), BUSY] {
        let gif = Gif::read(&render(scenario, "gif", ""));
        // Frames are encoded in runs of 24, so these include both sides of a join.
        for frame in [1, 7, 23, 24, 25, 49].map(|index| &gif.frames[index]) {
            let still = png(scenario, &format!("--at {}", frame.begins));
            // The palette may be 16 off, and where the edges of several sprites meet, each is rounded by itself.
            assert!(frame.picture.worst_difference(&still.squared()) <= 20, "at {} s", frame.begins);
        }
    }
    let gif = Gif::read(&render(&format!("{MOVING}{PAINTED}"), "gif", ""));
    for flat in [[0xfd, 0xf6, 0xe3, 255], [0, 0x33, 0xff, 255], [0xff, 0x22, 0, 255], [0, 0xaa, 0x44, 255]] {
        assert!(gif.frames[20].picture.pixels.contains(&flat), "{flat:?} is not exact");
    }
}

#[test]
fn a_gif_stores_only_what_changed_and_is_the_same_on_any_number_of_cores() {
    let sandbox = Sandbox::new(&[("a.toml", MOVING)]);
    let gif_on = |cores: &str| {
        sandbox
            .command("render a.toml -o - --format gif")
            .env("RAYON_NUM_THREADS", cores)
            .output()
            .unwrap()
            .stdout
    };
    let bytes = gif_on("1");
    assert!(bytes == gif_on("3") && bytes.len() < 150_000);
    let gif = Gif::read(&bytes);
    let area = gif.frames[0].picture.pixels.len();
    assert_eq!(gif.frames[0].stored, area);
    assert!(gif.frames[1..].iter().all(|frame| (1..area / 20).contains(&frame.stored)));
}

#[test]
fn rasters_past_a_limit_are_refused() {
    let sandbox = Sandbox::new(&[("a.toml", MOVING)]);
    for format in ["png", "gif", "mp4"] {
        sandbox.run(&format!("render a.toml --format {format} --scale 5.13")).ends(2, "limit of 4,096 px");
    }
    for format in ["gif", "mp4"] {
        sandbox
            .run(&format!("render a.toml --format {format} --set figure.playback=0.01"))
            .ends(2, "limit of 3,600");
    }
    sandbox.run("render a.toml --format gif --fps 60").ends(2, "50 frames a second");
    assert_eq!(sandbox.files(), ["a.toml"]);
}
