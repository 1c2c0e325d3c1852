//! The `lobshot` command, run as a user runs it.

mod bases;
mod commands;
#[cfg(unix)]
mod faults;
mod render;
mod sandbox;
mod score;
mod sweeps;
#[cfg(unix)]
mod terminal;
mod watch;
mod words;
