//! The command line. This is the only module that prints, and it is no part of the library's interface.

mod arguments;
mod csv;
mod examples;
mod format;
mod interrupt;
mod launch_list;
mod new;
mod output;
mod paths;
mod player;
mod progress;
mod render;
mod schema;
mod score;
mod score_tables;
mod shot_tables;
mod solve;
mod source;
mod status;
mod sweep_columns;
mod terminal;
mod watch;
mod words;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use clap_complete::Shell;

use crate::diagnostic::Error;
use arguments::Command;
use status::Status;

/// Runs the command line.
pub fn main() -> ExitCode {
    let status = match Command::try_parse() {
        Ok(command) => run(command).unwrap_or_else(|error| {
            terminal::error(&error);
            Status::Failed
        }),
        Err(usage) => {
            terminal::usage(&usage);
            // Help and the version also arrive as errors, but go to stdout.
            if usage.use_stderr() { Status::Failed } else { Status::Done }
        }
    };
    ExitCode::from(status as u8)
}

#[inline(never)]
fn run(command: Command) -> Result<Status, Error> {
    interrupt::install_handler();
    match command {
        Command::Render(arguments) => render::run(&arguments),
        Command::Watch(arguments) => watch::run(&arguments),
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Score(arguments) => score::run(&arguments),
        Command::New(arguments) => new::run(&arguments),
        Command::Schema => schema::run(),
        Command::Words => words::run(),
        Command::Completions { shell } => print_completions(shell),
    }
}

fn print_completions(shell: Shell) -> Result<Status, Error> {
    // The generator panics if it cannot write, so it writes to memory first.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "lobshot", &mut script);
    terminal::print(script)?;
    Ok(Status::Done)
}
