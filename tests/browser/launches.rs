//! The player's list of launches, and choosing one in `watch`.

use crate::browser::both;
use crate::sandbox::Sandbox;

/// Shots that are not led miss by more as the target speeds up.
const FALLING: &str = "
weapon = { speed = 100, gravity = 0 }
target = { position = [100, 40], gravity = 4, velocity = [0, -2], radius = 3 }
predictor.kind = 'hold'
fire = { count = 30, every = 0.1 }
figure.view = ['side', 'scatter']
";

const NUMBERS: &str =
    "[...document.querySelectorAll('#launches tbody tr')].map(row => Number(row.cells[0].textContent))";

#[test]
fn the_list_has_every_launch_and_sorts_by_miss() {
    let sandbox = Sandbox::new(&[("a.toml", FALLING)]);
    sandbox.run("render a.toml -o a.html").ok();
    let rising: Vec<u32> = (1..=30).collect();
    let falling: Vec<u32> = (1..=30).rev().collect();
    for mut browser in both() {
        browser.resize(1000, 1500);
        browser.open_file(&sandbox.path("a.html"));
        assert_eq!(browser.eval(NUMBERS), serde_json::json!(rising));
        assert!(browser.text("#launches [aria-current]").starts_with("30"));
        for expected in [&falling, &rising] {
            browser.click("[data-sort=miss]", 0.5);
            assert_eq!(browser.eval(NUMBERS), serde_json::json!(expected));
        }
    }
}

#[test]
fn choosing_a_row_or_a_point_plays_that_launch() {
    let shows = |words: &str| format!("document.getElementById('figure').textContent.includes('{words}')");
    for mut browser in both() {
        let sandbox = Sandbox::new(&[("a.toml", FALLING)]);
        let (_running, url) = sandbox.watch("a.toml");
        browser.resize(1000, 1500);
        browser.open(&url);
        browser.wait_for(&shows("Launch 30 of 30"));
        browser.press("End");
        browser.click("[data-sort=miss]", 0.5);
        browser.click("[data-launch='27']", 0.5);
        browser.wait_for(&format!(
            "{} && document.getElementById('play').classList.contains('playing')",
            shows("Launch 27 of 30")
        ));
        assert_eq!(browser.eval(&format!("{NUMBERS}[0]")), 30, "the order is kept");

        // The ring in the scatter is around the played launch, so a click on it chooses that again, and goes back.
        browser.click("#figure circle[r='6.5']", 0.5);
        browser.wait_for(&shows("Launch 30 of 30"));
    }
}
