//! Files in a map, and no programs.

use std::collections::HashMap;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::interface::{Assets, Entry, Program};

#[derive(Clone, Default)]
pub(crate) struct Memory(HashMap<PathBuf, Arc<[u8]>>);

impl Memory {
    pub fn insert(&mut self, path: &Path, bytes: Arc<[u8]>) {
        self.0.insert(self.identity(path), bytes);
    }
}

impl Assets for Memory {
    fn entry(&self, path: &Path) -> Option<Entry> {
        Some(Entry::File { bytes: self.0.get(&self.identity(path))?.len() as u64 })
    }

    /// With no `.`, and with `..` only at its start.
    fn identity(&self, path: &Path) -> PathBuf {
        let mut plain = PathBuf::new();
        for component in path.components().filter(|component| *component != Component::CurDir) {
            if component == Component::ParentDir && plain.file_name().is_some() {
                plain.pop();
            } else {
                plain.push(component);
            }
        }
        plain
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        let bytes =
            self.0.get(&self.identity(path)).ok_or_else(|| io::Error::other("there is no such file"))?;
        Ok(Box::new(&bytes[..]))
    }

    fn has_programs(&self) -> bool {
        false
    }

    fn start(&self, _words: &[String], _folder: &Path) -> io::Result<Box<dyn Program>> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
