//! The files and programs that one scenario names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::assets::{self, Assets, Entry, Limit};
use crate::diagnostic::{Error, Place};
use crate::formula::Param;
use crate::predict::Command;
use crate::recording::{self, Recording};
use crate::spec::{SiteId, Sites};

/// Gives one scenario its recordings and commands, from its own folder in the [`Assets`].
#[derive(Clone)]
pub(crate) struct Files {
    assets: Arc<dyn Assets>,
    folder: PathBuf,
    allow_exec: bool,
    /// Each is read once, however many variants use it.
    tracks: Vec<Track>,
    /// Every track, and every word of a command that is a file.
    named: Vec<PathBuf>,
}

/// A file that has been asked for, and what came of it.
#[derive(Clone)]
struct Track {
    path: PathBuf,
    /// 0 if there is no such file.
    bytes: u64,
    recording: Result<Arc<Recording>, Error>,
}

impl Files {
    pub fn new(assets: Arc<dyn Assets>, folder: &Path, allow_exec: bool) -> Self {
        Self { assets, folder: folder.into(), allow_exec, tracks: Vec::new(), named: Vec::new() }
    }

    /// The recording at `path`. A mistake with no place of its own points at the first `key` that named it.
    pub fn recording(&mut self, path: &str, sites: &Sites<'_>, key: SiteId) -> Result<Arc<Recording>, Error> {
        let path = self.folder.join(path);
        if let Some(track) = self.tracks.iter().find(|track| track.path == path) {
            return track.recording.clone();
        }
        let bytes = if let Some(Entry::File { bytes }) = self.assets.entry(&path) { bytes } else { 0 };
        let earlier_bytes = self.tracks.iter().fold(0, |sum: u64, track| sum.saturating_add(track.bytes));
        let recording = if earlier_bytes > 0 && !Limit::TRACK.allows(earlier_bytes.saturating_add(bytes)) {
            let is = "takes the file's tracks together over the limit of 128 MiB";
            Err(sites.mistake(key, is, "split the file").into())
        } else {
            self.read_recording(&path, sites.place(key))
        };
        self.named.push(path.clone());
        self.tracks.push(Track { path, bytes, recording: recording.clone() });
        recording
    }

    /// A command that runs in the scenario's folder.
    pub fn command(&mut self, words: Vec<String>, params: &[Param]) -> Command {
        for word in &words {
            let path = self.folder.join(word);
            if !self.named.contains(&path)
                && let Some(Entry::File { .. }) = self.assets.entry(&path)
            {
                self.named.push(path);
            }
        }
        let assets = Arc::clone(&self.assets);
        Command {
            words,
            folder: self.folder.clone(),
            assets,
            is_allowed: self.allow_exec,
            params: params.into(),
        }
    }

    /// The files that were named, whether or not they could be read.
    pub fn into_named(self) -> Vec<PathBuf> {
        self.named
    }

    fn read_recording(&self, path: &Path, named_at: &Place) -> Result<Arc<Recording>, Error> {
        let bytes = assets::read_track(&*self.assets, path).map_err(|mut mistake| {
            if self.assets.entry(path).is_none() {
                mistake =
                    mistake.hint("the path starts from the scenario's folder, and has / between folders");
            }
            Error::from(mistake).placed(Some(named_at))
        })?;
        let recording = recording::read(&path.display().to_string(), bytes);
        recording.map(Arc::new).map_err(|error| error.placed(Some(named_at)))
    }
}
