//! The HTML player.

use crate::browser::{Browser, both};
use crate::driver::Driver;
use crate::sandbox::{LEVEL, MOVING, Sandbox};

const TIME: &str = "document.querySelector('#figure svg').getCurrentTime()";

impl<D: Driver + ?Sized> Browser<D> {
    /// Opens a scenario's player, which lasts as long as the folder that is returned.
    pub fn play(&mut self, scenario: &str) -> Sandbox {
        let sandbox = Sandbox::new(&[("a.toml", scenario)]);
        sandbox.run("render a.toml -o a.html").ok();
        self.open_file(&sandbox.path("a.html"));
        sandbox
    }

    /// The figure's own time, in milliseconds.
    pub fn time(&mut self) -> i64 {
        self.eval(&format!("Math.round(1000 * {TIME})")).as_i64().unwrap()
    }

    /// How fast the figure's time runs against the browser's own clock for frames, to the nearest 0.05.
    pub fn pace(&mut self) -> f64 {
        // Firefox rounds both clocks to a millisecond, so they are compared over many frames.
        let script = format!(
            "(async () => {{
                const sample = () => new Promise(done => requestAnimationFrame(now => done([now / 1000, {TIME}])));
                await sample();
                const first = await sample();
                let last = first;
                while (last[0] < first[0] + 0.15) last = await sample();
                return (last[1] - first[1]) / (last[0] - first[0]);
            }})()"
        );
        (20.0 * self.eval(&script).as_f64().unwrap()).round() / 20.0
    }

    pub fn is_dark(&mut self, selector: &str) -> bool {
        let picture = self.screenshot(selector);
        picture.pixels[3 * picture.width + picture.width / 2][0] < 128
    }
}

#[test]
fn the_keyboard_works_every_control() {
    for mut browser in both() {
        let _sandbox = browser.play(LEVEL);
        assert_eq!(browser.pace(), 1.0);
        browser.press(" ");
        assert_eq!(browser.pace(), 0.0);
        for (key, time) in [
            ("Home", 0),
            ("ArrowLeft", 0),
            ("Shift+ArrowRight", 200),
            ("ArrowRight", 220),
            ("ArrowLeft", 200),
        ] {
            browser.press(key);
            assert_eq!(browser.time(), time, "after {key}");
        }
        assert_eq!(browser.text("#clock"), "t = 0.20 s");
        // The lob flies at 50 cos 75° across, to the target at 125.
        let across = |browser: &mut Browser, marker| {
            let [x, _, width, _] = browser.bounds(&format!("[data-marker={marker}]"));
            x + width / 2.0
        };
        let later = across(&mut browser, "lob");
        browser.press("Home");
        let (start, end) = (across(&mut browser, "lob"), across(&mut browser, "target"));
        assert!((125.0 * (later - start) / (end - start) - 10.0 * 75_f64.to_radians().cos()).abs() < 0.1);

        for (key, pace) in [("-", 0.5), ("-", 0.25), ("+", 0.5)] {
            ["Home", " ", key].into_iter().for_each(|key| browser.press(key));
            assert_eq!(browser.pace(), pace);
        }
        browser.press("End");
        assert!(browser.time() > 9659 && (across(&mut browser, "lob") - end).abs() < 0.5);

        for control in ["back", "play", "forward", "scrubber", "speed", "theme"] {
            browser.press("Tab");
            assert_eq!(browser.eval("document.activeElement.id"), control);
        }
        // On the focused button, the space bar counts once.
        browser.eval("document.getElementById('play').focus()");
        browser.press(" ");
        assert_eq!(browser.pace(), 0.5);
    }
}

#[test]
fn the_mouse_scrubs_and_the_clock_keeps_the_scenarios_time() {
    for mut browser in both() {
        let _sandbox = browser.play(&format!("{LEVEL}[fire]\nstart = 100\n[figure]\nplayback = 4"));
        browser.click("#scrubber", 0.25);
        assert_eq!(browser.pace(), 0.0);
        let time = browser.time();
        assert!((700..1100).contains(&time), "a quarter of a loop of about 3.5 s is not {time} ms");
        browser.click("#forward", 0.5);
        let time = browser.time();
        assert_eq!(browser.text("#clock"), format!("t = {:.2} s", 100.0 + 4.0 * time as f64 / 1000.0));
        browser.click("#back", 0.5);
        assert_eq!(browser.time(), time - 20);
        browser.click("#play", 0.5);
        assert_eq!(browser.pace(), 1.0);
        let results = browser.text("#results");
        assert!(results.contains("15.00°") && results.contains("75.00°"));
    }
}

#[test]
fn it_loops_unless_the_figure_does_not_repeat() {
    for mut browser in both() {
        let _sandbox = browser.play(&format!("{MOVING}figure = {{ playback = 10, pause = 0.5 }}"));
        ["End", "ArrowLeft", " "].into_iter().for_each(|key| browser.press(key));
        browser.wait_for(&format!("{TIME} < 0.5"));
        let _sandbox = browser.play(&format!("{MOVING}figure = {{ playback = 10, repeat = false }}"));
        browser.wait_for("document.getElementById('play').ariaLabel == 'Play'");
        assert!(browser.time() >= 245);
    }
}

#[test]
fn the_theme_switch_overrides_the_system_and_the_scenario() {
    let mut browser = Browser::chromium();
    browser.driver.prefer(&[("prefers-color-scheme", "dark")]);
    let _sandbox = browser.play(&format!("{MOVING}figure.theme = 'light'"));
    for dark in [false, true, true, false] {
        assert_eq!([browser.is_dark("#figure"), browser.is_dark("body")], [dark; 2]);
        browser.press("t");
    }
    browser.driver.prefer(&[("prefers-color-scheme", "light")]);
    assert!(browser.is_dark("#figure"));
    browser.press("t");
    assert!(!browser.is_dark("#figure"));
}

#[test]
fn with_reduced_motion_it_waits_at_the_poster_but_can_be_scrubbed() {
    let mut browser = Browser::chromium();
    browser.driver.prefer(&[("prefers-reduced-motion", "reduce")]);
    let _sandbox = browser.play(MOVING);
    assert!(browser.pace() == 0.0 && browser.time() > 2450);
    let poster = browser.screenshot("#figure");
    browser.press("Home");
    assert!(browser.screenshot("#figure").worst_difference(&poster) > 100);
}

#[test]
fn text_stays_text_and_nothing_is_fetched() {
    for mut browser in both() {
        let words = "</title></script><img src=x>&amp;{script}";
        let scenario =
            format!("title = '{words}'\n{LEVEL}[world]\nunit = '<b>'\n[[variant]]\nname = '{words}'");
        let sandbox = browser.play(&scenario);
        assert_eq!([browser.text("head title"), browser.text("td")], [words; 2]);
        assert_eq!(
            browser.eval(
                "document.querySelectorAll('img, b').length + performance.getEntriesByType('resource').length"
            ),
            0
        );

        let (_running, url) = sandbox.watch("a.toml");
        browser.open(&url);
        browser.wait_for("document.querySelector('td')");
        sandbox.write("a.toml", "</pre><img src=x>");
        browser.wait_for("document.getElementById('problem').textContent.includes('</pre><img src=x>')");
        assert_eq!(browser.eval("document.querySelectorAll('img, b').length"), 0);
    }
}

#[test]
fn the_keys_keep_working_after_a_click_or_a_menu() {
    for mut browser in both() {
        let _sandbox = browser.play(LEVEL);
        browser.click("#forward", 0.5);
        browser.press(" ");
        assert_eq!(browser.pace(), 1.0, "the space bar plays, and does not step again");

        browser.eval("document.getElementById('speed').focus()");
        browser.press("ArrowDown");
        assert_eq!(browser.pace(), 2.0);
        for (key, time) in [("Home", 0), ("ArrowRight", 20)] {
            browser.eval("document.getElementById('speed').focus()");
            browser.press(key);
            assert_eq!(browser.time(), time, "after {key}");
        }
        browser.eval("document.getElementById('speed').focus()");
        browser.press(" ");
        assert_eq!(browser.pace(), 2.0, "the menu has kept its choice");
    }
}

/// Each variant's shots miss by most at another launch: the first's at 1 s, and the second's at 3 s.
const TWO_WORSTS: &str = "
weapon = { speed = 60, gravity = 10 }
predictor.kind = 'hold'
solver.shots = 'optimal'
fire = { start = 1, count = 3, every = 1 }
figure = { launch = 'worst', playback = 1 }
variant = [
    { name = 'Slowing', target.formula = ['80', '30*t - 3*t^2'] },
    { name = 'Speeding', target.formula = ['80', '2*t^2'] },
]";

#[test]
fn each_variant_has_its_own_clock_when_they_play_different_launches() {
    for mut browser in both() {
        let _sandbox = browser.play(TWO_WORSTS);
        ["Home", "Shift+ArrowRight"].into_iter().for_each(|key| browser.press(key));
        assert_eq!(browser.text("#clock"), "+0.20 s");
        assert_eq!(browser.text("#clocks"), "Slowing: t = 1.20 sSpeeding: t = 3.20 s");
    }
}

#[test]
fn the_clock_counts_down_through_a_search_and_the_pause() {
    for mut browser in both() {
        let _sandbox = browser.play(&format!("{MOVING}solver.method = 'heading'\nfigure.view = 'search'"));
        // The heading method is explained for 9 s.
        for (key, reading) in
            [("Home", "fires in 9.0 s"), ("Shift+ArrowRight", "fires in 8.8 s"), ("End", "restarts in 0.0 s")]
        {
            browser.press(key);
            assert_eq!(browser.text("#clock small"), reading);
        }
        ["Shift+ArrowLeft", "Shift+ArrowLeft"].into_iter().for_each(|key| browser.press(key));
        assert_eq!(browser.text("#clock small"), "restarts in 0.4 s");
    }
}

#[test]
fn a_figure_that_stands_still_has_no_controls() {
    for mut browser in both() {
        for (view, has_controls) in [("error", false), ("side", true)] {
            let _sandbox = browser.play(&format!("{MOVING}figure.view = '{view}'"));
            assert_eq!([".controls", "#play"].map(|part| browser.bounds(part)[3] > 0.0), [has_controls; 2]);
        }
    }
}

/// What is at the middle of each control is that control, so none is covered or out of the window.
const ARE_CONTROLS_IN_VIEW: &str = "[...document.querySelectorAll('.controls :is(button, input, select, #clock)')].every(control => {
    const box = control.getBoundingClientRect();
    return [0.05, 0.5, 0.95].every(share => control.contains(document.elementFromPoint(
        control.matches('button') ? box.x + box.width / 2 : box.x + share * box.width, box.y + box.height / 2)));
})";

#[test]
fn on_a_phone_it_has_a_narrow_layout_large_controls_and_every_outcome_in_view() {
    for mut browser in both() {
        browser.resize(390, 480);
        let _sandbox = browser.play(TWO_WORSTS);
        let page_width = "document.querySelector('#figure svg').viewBox.baseVal.width";
        assert_eq!(browser.eval(page_width), 360);
        assert!(browser.bounds("#figure svg")[2] >= 345.0, "its text is hardly shrunk, even by a scroll bar");
        assert_eq!(browser.eval("document.querySelectorAll('[data-marker]').length"), 4);
        for control in ["#back", "#play", "#forward", "#scrubber", "#speed", "#theme"] {
            let [_, _, width, height] = browser.bounds(control);
            assert!(width >= 44.0 && height >= 44.0, "{control} is {width} by {height}");
        }
        assert!(browser.bounds("#figure")[3] > 480.0, "the figure is taller than the window");
        assert_eq!(browser.eval(ARE_CONTROLS_IN_VIEW), true);
        let scrolls = "[document.documentElement, ...document.querySelectorAll('.table')].some(one => one.scrollWidth > one.clientWidth)";
        assert_eq!(browser.eval(scrolls), false);
        let [left, _, width, _] = browser.bounds("td:last-child");
        assert!(browser.text("td:last-child") == "miss" && width > 0.0 && left + width < 390.0);

        // Turning the phone changes the layout, and keeps the moment and the theme.
        ["Home", "Shift+ArrowRight", "t", "t"].into_iter().for_each(|key| browser.press(key));
        browser.resize(844, 390);
        browser.wait_for(&format!("{page_width} == 800"));
        assert!(browser.time() == 200 && browser.eval(ARE_CONTROLS_IN_VIEW) == true);
        let background = "getComputedStyle(document.querySelector('#figure svg > rect')).fill";
        assert_eq!(browser.eval(background), "rgb(13, 17, 23)");
    }
}
