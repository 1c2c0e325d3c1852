//! The machine's own files and programs.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::interface::{Assets, Entry, Program};
use super::process::Process;

/// The file system, and child processes. Relative paths start from the current folder.
pub(crate) struct Disk;

impl Assets for Disk {
    fn entry(&self, path: &Path) -> Option<Entry> {
        let metadata = fs::metadata(path).ok()?;
        Some(if metadata.is_file() { Entry::File { bytes: metadata.len() } } else { Entry::Other })
    }

    fn identity(&self, path: &Path) -> PathBuf {
        fs::canonicalize(path).unwrap_or_else(|_| path.into())
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(File::open(path)?))
    }

    fn start(&self, words: &[String], folder: &Path) -> io::Result<Box<dyn Program>> {
        Ok(Box::new(Process::start(words, folder)?))
    }
}
