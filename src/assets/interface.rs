//! What a source of files and programs must provide.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// A source of files and programs: the disk, or a map in memory.
pub(crate) trait Assets: Send + Sync {
    /// What is at a path, if anything.
    fn entry(&self, path: &Path) -> Option<Entry>;

    /// A path that is the same for every path to one file.
    fn identity(&self, path: &Path) -> PathBuf;

    /// The bytes at a path. The caller limits how many it reads.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>>;

    /// Whether it can start any program.
    fn has_programs(&self) -> bool {
        true
    }

    /// Starts a program in `folder`. `words` are its name and its arguments, and are never empty.
    fn start(&self, words: &[String], folder: &Path) -> io::Result<Box<dyn Program>>;
}

/// What is at a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Entry {
    File {
        bytes: u64,
    },
    /// A folder, a pipe or a device.
    Other,
}

/// A running program that answers each line with a line. Dropping it ends the program.
pub(crate) trait Program: Send {
    /// Sends a line, which ends in a line feed, and waits for the answer.
    fn exchange(&mut self, request: String) -> Result<String, Fault>;

    /// A line that it has printed and that has not been read, if one has arrived.
    fn waiting_line(&mut self) -> Option<String>;

    /// Ends the program.
    fn finish(&mut self) -> Remains;
}

/// What a program leaves behind.
#[derive(Default)]
pub(crate) struct Remains {
    /// The first few lines of its stdout that were not read.
    pub lines: Vec<String>,
    /// The last lines of its stderr.
    pub stderr: String,
}

/// What a program did wrong.
pub(crate) struct Fault {
    /// The end of the sentence "the command …".
    pub message: String,
    pub hint: String,
}

impl Fault {
    pub fn new(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { message: message.into(), hint: hint.into() }
    }
}
