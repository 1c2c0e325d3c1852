//! Pictures, notes, fonts and words, as the browsers show them.

use crate::browser::{Browser, both};
use crate::picture::Picture;
use crate::sandbox::{LEVEL, Sandbox};

/// A font whose outlines are PostScript's, from Debian's `fonts-freefont-otf`.
const POSTSCRIPT_FONT: &str = "/usr/share/fonts/opentype/freefont/FreeSerif.otf";

const SCENE: &str = "
weapon = { speed = 30, gravity = 10, position = [0, 2] }
target = { waypoints = [[40, 1], [50, 1]], speed = 5, repeat = 'bounce' }
world.ground = 0
note = [{ at = 'lob', text = 'in flight' }, { between = ['target.start', 'optimal.end'], text = 'lead {length}' }, { text = 'A caption', from = 1 }]
[figure]
theme = 'light'
hide = ['clock', 'axes']
pictures = { weapon = 'archer', shot = 'arrow', target = 'flag.svg' }
prop = [{ picture = 'tile.png', at = [20, 0], size = 6 }]
";

#[test]
fn rasters_match_the_browser_in_pictures_notes_and_the_authors_font() {
    let flag = "<svg xmlns='http://www.w3.org/2000/svg' width='20' height='30'><path d='M0 0L20 10L0 30' fill='purple'/></svg>";
    let sandbox = Sandbox::new(&[("a.toml", SCENE), ("flag.svg", flag), ("plain.toml", LEVEL)]);
    sandbox.run("render plain.toml -o tile.png --theme dark --scale 0.1").ok();
    std::fs::write(sandbox.path("serif.ttf"), dejavu::serif::regular()).unwrap();
    for mut browser in both() {
        for font in ["serif.ttf", POSTSCRIPT_FONT] {
            let render =
                |flags: &str| sandbox.run(&format!("render a.toml --set figure.font={font} {flags}")).ok();
            browser.show(&format!("<style>svg {{ display: block }}</style>{}", render("-o -").stdout));
            assert_eq!(
                browser.eval(
                    "Promise.all([...document.fonts].map(face => face.load())).then(faces => faces.length)"
                ),
                1
            );
            for t in [0.5, 2.5, 4.5] {
                render(&format!("-o a.png --at {t}"));
                let raster = Picture::from_png(&sandbox.bytes("a.png")).squared();
                let [same, next] = [t, t + 0.1].map(|t| {
                    browser.freeze(t);
                    raster.worst_block(&browser.screenshot("svg"), 8)
                });
                println!("{font} at {t} s: {same}, and {next} a little later");
                assert!(same < 45.0 && next > 60.0);
            }
        }
    }
}

#[test]
fn a_script_in_a_picture_does_not_run() {
    let picture = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1' onload='top.ran = true'><script>top.ran = true</script></svg>";
    let sandbox = Sandbox::new(&[
        ("a.toml", &format!("figure.pictures.target = 'a.svg'\n{LEVEL}")),
        ("a.svg", picture),
    ]);
    let figure = sandbox.run("render a.toml -o -").ok().stdout;
    for mut browser in both() {
        browser.show(&figure);
        assert_eq!(browser.eval("Boolean(window.ran)"), false);
        browser.show(picture);
        assert_eq!(browser.eval("Boolean(window.ran)"), true);
    }
}

#[test]
fn the_player_speaks_the_authors_words() {
    let words = "[words]\nlanguage = 'de'\ndecimal = ','\nplay = 'Abspielen'\npause = 'Anhalten'\nsecond_unit = 'Sek.'\n\
                 time_reading = 'nach {time}'\nrestarts_in = '<i>neu in {time}'";
    let mut browser = Browser::chromium();
    let _sandbox = browser.play(&format!("{LEVEL}{words}"));
    let button = |browser: &mut Browser| {
        browser.eval("[play.ariaLabel, getComputedStyle(play.querySelector('.to-play')).display]").to_string()
    };
    assert_eq!(button(&mut browser), r#"["Anhalten","none"]"#);
    browser.press("End");
    assert_eq!(button(&mut browser), r#"["Abspielen","inline"]"#);
    assert_eq!(browser.text("#clock"), "nach 9,66 Sek.<i>neu in 0,0 Sek.");
    assert_eq!(browser.eval("document.documentElement.lang"), "de");
}

/// It needs no browser, but it does need the fonts that these tests have.
#[test]
fn a_raster_takes_a_missing_character_from_the_authors_next_family() {
    // Inter and FreeSerif have the circled digit, and DejaVu Sans Mono does not.
    let scene = format!("subtitle = 'Shot ①'\n{LEVEL}[figure]\nhide = ['title', 'clock']");
    let sandbox = Sandbox::new(&[
        ("a.toml", &format!("{scene}\nfont = 'DejaVu Sans Mono, FreeSerif'")),
        ("b.toml", &format!("{scene}\nfont = 'FreeSerif'")),
    ]);
    let [listed, alone] = ["a", "b"].map(|name| {
        sandbox.run(&format!("render {name}.toml --format png --scale 1")).ok();
        let picture = Picture::from_png(&sandbox.bytes(&format!("{name}.png")));
        picture.pixels.chunks(picture.width).take(30).flat_map(|row| row[..200].to_vec()).collect::<Vec<_>>()
    });
    assert!(listed == alone);
}
