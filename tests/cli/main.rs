//! The `lobshot` command, run as a user runs it.

mod bases;
mod commands;
mod evidence;
mod examples;
#[cfg(unix)]
mod faults;
mod new;
mod render;
mod sandbox;
mod schema;
mod score;
mod sweeps;
#[cfg(unix)]
mod terminal;
mod watch;
mod words;
