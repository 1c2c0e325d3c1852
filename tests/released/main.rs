//! What the first release promised: its Rust interface, commands, JSON, predictor protocol and SVG markers.
//!
//! **These tests are edited only to correct a result that was wrong, in a commit that says so.** Any other
//! failure here means that a change has broken something that users rely on. Tests of later features go
//! elsewhere.
//!
//! So that the rule can be kept, they leave room for what a release may change: further JSON fields, rows
//! and warnings, the wording of messages and tables, the look and default size of a figure, and the count
//! and spacing of a request's `times`. They share no code with other tests, and read no file of the
//! project but those in `tests/inputs/version-1`, which are never edited.

// A lint that a later Clippy adds must not force an edit.
#![allow(clippy::all)]

mod aiming;
mod commands;
#[cfg(unix)]
mod every_key;
mod every_key_figure;
mod formats;
mod markers;
mod predictor;
#[cfg(unix)]
mod protocol;
mod render;
mod scenario;
mod score;
mod signatures;
mod solve;
mod support;
mod watch;
