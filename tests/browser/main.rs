//! Tests in a real Chromium and a real Firefox, which must be on PATH as `chromium` and `firefox-esr`, or be named
//! by `CHROMIUM` and `FIREFOX`. Some need `ffmpeg` too.
//!
//! Run them with `cargo test --test browser`.

mod authoring;
mod browser;
mod chromium;
mod driver;
mod exports;
mod firefox;
mod launches;
mod lettering;
mod markers;
#[path = "../raster/picture.rs"]
mod picture;
mod player;
#[path = "../cli/sandbox.rs"]
mod sandbox;
mod sweeps;
mod watch;
