//! What each browser's own protocol must do.

use std::time::Duration;

use serde_json::Value;

/// Long enough for a loaded machine. Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub trait Driver {
    /// Starts to go to `url`.
    fn navigate(&mut self, url: &str);

    /// The value of some JavaScript, awaited if it is a promise.
    fn eval(&mut self, script: &str) -> Value;

    fn resize(&mut self, width: u32, height: u32);

    /// A real press of a key, by its name in JavaScript.
    fn press(&mut self, key: &str, with_shift: bool);

    /// A real click.
    fn click(&mut self, x: f64, y: f64);

    /// A PNG in base 64, of the area with this left, top, width and height.
    fn screenshot(&mut self, bounds: [f64; 4]) -> String;
}
