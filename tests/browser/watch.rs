//! `lobshot watch`, as its page shows it.

use crate::browser::both;
use crate::sandbox::{LEVEL, MOVING, Sandbox, eventually};

#[test]
fn a_save_redraws_the_preview_at_the_same_moment() {
    for mut browser in both() {
        let sandbox = Sandbox::new(&[("a.toml", MOVING)]);
        let (running, url) = sandbox.watch("a.toml");
        browser.open(&url);
        browser.wait_for("document.title == 'Moving'");
        ["Home", "Shift+ArrowRight", "Shift+ArrowRight", "t", "t"]
            .into_iter()
            .for_each(|key| browser.press(key));
        let place = browser.bounds("[data-marker=lob]");

        sandbox.write_by_rename("a.toml", &MOVING.replace("Moving", "Saved"));
        browser.wait_for("document.querySelector('#figure title').textContent == 'Saved'");
        assert_eq!((browser.time(), browser.pace(), browser.bounds("[data-marker=lob]")), (400, 0.0, place));
        assert!(browser.is_dark("#figure"));

        sandbox.write("a.toml", &MOVING.replace("speed", "sped"));
        browser.wait_for("document.getElementById('problem').textContent.includes('did you mean `speed`')");
        assert_eq!((browser.text("#figure title"), browser.time()), ("Saved".into(), 400));
        let ([_, top, _, height], [_, problem, ..]) = (browser.bounds("#figure"), browser.bounds("#problem"));
        assert!((top..top + height).contains(&problem));

        sandbox.write("a.toml", LEVEL);
        browser.wait_for("document.getElementById('results').textContent.includes('75.00°')");
        assert_eq!((browser.text("#problem"), browser.time()), (String::new(), 400));

        drop(running);
        browser.wait_for("document.getElementById('problem').textContent.includes('has stopped')");
    }
}

#[test]
fn an_edit_that_changes_the_playback_keeps_the_scenarios_time() {
    for mut browser in both() {
        let sandbox = Sandbox::new(&[("a.toml", MOVING)]);
        let (_running, url) = sandbox.watch("a.toml");
        browser.open(&url);
        browser.wait_for("document.title == 'Moving'");
        ["Home", "Shift+ArrowRight", "Shift+ArrowRight"].into_iter().for_each(|key| browser.press(key));
        sandbox.write("a.toml", &format!("{}figure.playback = 0.25", MOVING.replace("Moving", "Slow")));
        browser.wait_for("document.title == 'Slow'");
        assert_eq!((browser.time(), browser.text("#clock")), (1600, "t = 0.400 s".into()));
    }
}

#[test]
fn the_last_good_figure_outlives_a_restart_on_a_broken_file() {
    for mut browser in both() {
        let sandbox = Sandbox::new(&[("a.toml", MOVING)]);
        let (running, url) = sandbox.watch("a.toml");
        browser.open(&url);
        browser.wait_for("document.title == 'Moving'");
        drop(running);
        browser.wait_for("document.getElementById('problem').textContent.includes('has stopped')");

        sandbox.write("a.toml", &MOVING.replace("speed", "sped"));
        let port = url.rsplit_once(':').unwrap().1.trim_end_matches('/');
        // A child that another test is starting may hold a copy of the old listener for a moment.
        eventually("the port is free", || std::net::TcpStream::connect(format!("127.0.0.1:{port}")).err());
        let (_running, _) = sandbox.watch(&format!("a.toml --port {port}"));
        browser.wait_for("document.getElementById('problem').textContent.includes('did you mean `speed`')");
        assert_eq!(browser.text("#figure title"), "Moving");
        assert!(browser.text("#results").contains("28.22°") && browser.bounds("#play")[3] > 0.0);
    }
}

/// The predictor answers nothing until the test lets it, so its redraw is sure to be under way at the next save.
#[cfg(unix)]
#[test]
fn a_slow_redraw_is_shown_and_a_newer_save_does_not_wait_for_it() {
    let script = "echo > asked; while [ ! -e release ]; do sleep 0.02; done; echo gave up >&2; echo > ended";
    let slow = format!("{MOVING}predictor = {{ kind = 'command', command = ['sh', 'slow.sh'] }}");
    let is_busy = "getComputedStyle(document.getElementById('busy')).visibility == 'visible'";
    for mut browser in both() {
        let sandbox = Sandbox::new(&[("a.toml", MOVING), ("slow.sh", script)]);
        let (_running, url) = sandbox.watch("a.toml --allow-exec");
        browser.open(&url);
        browser.wait_for(&format!("document.title == 'Moving' && !({is_busy})"));
        sandbox.write("a.toml", &slow);
        browser.wait_for(is_busy);
        eventually("the predictor starts", || sandbox.path("asked").exists().then_some(()));

        sandbox.write("a.toml", &MOVING.replace("Moving", "Newer"));
        browser.wait_for(&format!("document.title == 'Newer' && !({is_busy})"));
        sandbox.write("release", "");
        eventually("the predictor was still running", || sandbox.path("ended").exists().then_some(()));
        sandbox.write("a.toml", &MOVING.replace("Moving", "Newest"));
        browser.wait_for("document.title == 'Newest'");
        assert_eq!(browser.text("#problem"), "");
    }
}

#[test]
fn a_slider_is_solved_by_the_command_and_keeps_the_keyboard() {
    for mut browser in both() {
        let slider =
            "[[control]]\nkey = 'weapon.speed'\nfrom = 40\nto = 60\nstep = 5\nlabel = '<b>Powder</b>'";
        let sandbox = Sandbox::new(&[("a.toml", &format!("{LEVEL}{slider}"))]);
        let (_running, url) = sandbox.watch("a.toml");
        browser.open(&url);
        let shows =
            |pitch: &str| format!("document.getElementById('results').textContent.includes('{pitch}')");
        browser.wait_for(&shows("15.00°"));
        assert_eq!(browser.text("#sliders span"), "<b>Powder</b>");

        // Half of asin(10 × 125 / v²), for a speed of 60 and then 55.
        browser.click("#sliders input", 0.98);
        browser.wait_for(&shows("10.16°"));
        browser.press("ArrowLeft");
        browser.wait_for(&shows("12.20°"));
        assert!(browser.text("#sliders output").starts_with("55"));

        browser.click("#sliders button", 0.5);
        browser.wait_for(&shows("15.00°"));
        assert_eq!(browser.eval("document.querySelector('#sliders input').value"), "50");

        sandbox.write("a.toml", LEVEL);
        browser.wait_for("!document.querySelector('#sliders *')");
    }
}
