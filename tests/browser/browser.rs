//! One page in a headless browser, whichever that is.

use std::path::Path;
use std::time::{Duration, Instant};

use base64::Engine;
use serde_json::Value;
use tempfile::TempDir;

use crate::chromium::Chromium;
use crate::driver::{Driver, PATIENCE};
use crate::firefox::Firefox;
use crate::picture::Picture;

pub struct Browser<D: ?Sized = dyn Driver> {
    pages: TempDir,
    shown: usize,
    pub driver: D,
}

impl Browser<Chromium> {
    pub fn chromium() -> Self {
        Browser::on(Chromium::start())
    }
}

/// Chromium and then Firefox, each started when its turn comes.
pub fn both() -> impl Iterator<Item = Box<Browser>> {
    let starts: [fn() -> Box<Browser>; 2] =
        [|| Box::new(Browser::on(Chromium::start())), || Box::new(Browser::on(Firefox::start()))];
    starts.into_iter().map(|start| start())
}

impl<D: Driver> Browser<D> {
    fn on(driver: D) -> Self {
        // The test's output is shown if it fails, and then says which browser it failed in.
        println!("in {}", std::any::type_name::<D>());
        let mut browser = Self { pages: TempDir::new().unwrap(), shown: 0, driver };
        browser.resize(1000, 900);
        browser
    }
}

impl<D: Driver + ?Sized> Browser<D> {
    /// Shows a page made of this HTML.
    pub fn show(&mut self, html: &str) {
        self.shown += 1;
        let path = self.pages.path().join(format!("{}.html", self.shown));
        std::fs::write(&path, format!("<!doctype html><meta charset=utf-8><body style=margin:0>{html}"))
            .unwrap();
        self.open_file(&path);
    }

    pub fn open_file(&mut self, path: &Path) {
        self.open(&format!("file://{}", path.display()));
    }

    /// Goes to `url`, and waits until it has loaded.
    pub fn open(&mut self, url: &str) {
        self.eval("window.left = true");
        self.driver.navigate(url);
        self.wait_for("!window.left && document.readyState == 'complete'");
    }

    /// The value of some JavaScript, awaited if it is a promise.
    pub fn eval(&mut self, script: &str) -> Value {
        self.driver.eval(script)
    }

    pub fn wait_for(&mut self, condition: &str) {
        let deadline = Instant::now() + PATIENCE;
        while self.eval(&format!("Boolean({condition})")) != true {
            assert!(Instant::now() < deadline, "this never came true: {condition}");
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        self.driver.resize(width, height);
        self.wait_for(&format!("innerWidth == {width}"));
    }

    /// A key by its name in JavaScript, which may start with "Shift+".
    pub fn press(&mut self, key: &str) {
        match key.strip_prefix("Shift+") {
            Some(key) => self.driver.press(key, true),
            None => self.driver.press(key, false),
        }
    }

    /// Clicks an element, this share of the way across it.
    pub fn click(&mut self, selector: &str, across: f64) {
        let [x, y, width, height] = self.bounds(selector);
        self.driver.click(x + across * width, y + height / 2.0);
    }

    pub fn screenshot(&mut self, selector: &str) -> Picture {
        let bounds = self.bounds(selector);
        Picture::from_png(&base64::prelude::BASE64_STANDARD.decode(self.driver.screenshot(bounds)).unwrap())
    }

    /// Left, top, width and height.
    pub fn bounds(&mut self, selector: &str) -> [f64; 4] {
        let script = format!(
            "(r => [r.x, r.y, r.width, r.height])(document.querySelector({selector:?}).getBoundingClientRect())"
        );
        serde_json::from_value(self.eval(&script)).unwrap()
    }

    pub fn text(&mut self, selector: &str) -> String {
        self.eval(&format!("document.querySelector({selector:?}).textContent")).as_str().unwrap().into()
    }

    /// Stops every inline figure at this time.
    pub fn freeze(&mut self, seconds: f64) {
        self.eval(&format!("document.querySelectorAll('svg').forEach(svg => {{ svg.pauseAnimations(); svg.setCurrentTime({seconds}) }})"));
    }
}
