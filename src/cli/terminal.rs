//! Results go to stdout, and everything else to stderr.

use std::io::{self, BufWriter, IsTerminal, Write};

use clap::builder::styling::{AnsiColor, Style};
use serde::Serialize;

use crate::diagnostic::Error;
use crate::render::table::Table;
use crate::text::printable;

/// This is as much as a pipe holds on Linux, so that long output takes few writes.
const STDOUT_BUFFER_BYTES: usize = 64 << 10;

pub(super) fn print(bytes: impl AsRef<[u8]>) -> Result<(), Error> {
    to_stdout(|stdout| stdout.write_all(bytes.as_ref()))
}

pub(super) fn print_json(value: &impl Serialize) -> Result<(), Error> {
    to_stdout(|stdout| {
        serde_json::to_writer_pretty(&mut *stdout, value)?;
        stdout.write_all(b"\n")
    })
}

/// Prints the tables that are not empty, with a blank line between them.
pub(super) fn print_tables(tables: &[Table]) -> Result<(), Error> {
    let texts: Vec<String> = tables.iter().filter(|table| !table.is_empty()).map(Table::to_string).collect();
    print(texts.join("\n"))
}

pub(super) fn stdout_is_terminal() -> bool {
    io::stdout().is_terminal()
}

pub(super) fn error(error: &Error) {
    to_stderr(&error.render(true));
}

pub(super) fn warn(message: &str) {
    labelled(AnsiColor::Yellow, "warning:", message);
}

pub(super) fn warn_all(messages: &[String]) {
    for message in messages {
        warn(message);
    }
}

/// Says what a check that was asked for has found wrong.
pub(super) fn failed_check(label: &str, message: &str) {
    labelled(AnsiColor::Red, label, message);
}

/// Says what has been done.
pub(super) fn inform(label: &str, message: &str) {
    labelled(AnsiColor::Green, label, message);
}

/// Prints help, the version, or a mistake in the arguments.
pub(super) fn usage(usage: &clap::Error) {
    // A mistaken argument is quoted back, and its control characters must not reach the terminal.
    let has_control_characters = std::env::args_os().any(|argument| {
        let argument = argument.to_string_lossy();
        printable(&argument) != argument
    });
    if usage.use_stderr() && has_control_characters {
        let lines: Vec<String> = usage.to_string().lines().map(printable).collect();
        to_stderr(&lines.join("\n"));
    } else {
        let _ = usage.print();
    }
}

fn labelled(color: AnsiColor, label: &str, message: &str) {
    let style = Style::new().bold().fg_color(Some(color.into()));
    to_stderr(&format!("{style}{label}{style:#} {}", printable(message)));
}

/// Writes to stdout. A reader that has stopped reading, as `head` does, is no error.
fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    let mut stdout = BufWriter::with_capacity(STDOUT_BUFFER_BYTES, io::stdout().lock());
    match write(&mut stdout).and_then(|()| stdout.flush()) {
        Ok(()) => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        Err(error) => Err(Error::new(format!("cannot write to stdout: {error}"))),
    }
}

/// Writes a line to stderr. `anstream` removes its colours unless stderr is a terminal that wants them.
fn to_stderr(text: &str) {
    // If stderr is gone, there is nowhere to say so.
    let _ = writeln!(anstream::stderr().lock(), "{text}");
}
