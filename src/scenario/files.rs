//! The files and programs that one scenario names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::assets::{self, Assets, Entry, Limit};
use crate::diagnostic::{Diagnostic, Error, Place};
use crate::formula::Param;
use crate::picture::{Art, read_image};
use crate::predict::Command;
use crate::recording::{self, Recording};
use crate::spec::{Base, SiteId, Sites};

/// Gives one scenario its files and commands from the [`Assets`]. A path starts from the folder of the file that has it.
#[derive(Clone)]
pub(crate) struct Files {
    assets: Arc<dyn Assets>,
    folder: PathBuf,
    bases: Vec<Base>,
    allow_exec: bool,
    /// Each is read once, however many variants use it.
    tracks: Vec<Track>,
    /// Likewise.
    images: Vec<Image>,
    /// Every base, track, picture and font, and every word of a command that is a file.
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

#[derive(Clone)]
struct Image {
    path: PathBuf,
    bytes: usize,
    art: Arc<Art>,
}

/// A figure holds each of its pictures whole.
const MOST_IMAGE_BYTES: usize = 8 << 20;

impl Files {
    pub fn new(assets: Arc<dyn Assets>, folder: &Path, bases: Vec<Base>, allow_exec: bool) -> Self {
        let named = bases.iter().map(|base| base.path.clone()).collect();
        Self {
            assets,
            folder: folder.into(),
            bases,
            allow_exec,
            tracks: Vec::new(),
            images: Vec::new(),
            named,
        }
    }

    /// The folder of the file that a place is in. For a flag it is the scenario's.
    fn folder_of(&self, place: &Place) -> &Path {
        let holds = |base: &&Base| base.source.as_ref().is_some_and(|source| place.is_in(source));
        self.bases.iter().find(holds).and_then(|base| base.path.parent()).unwrap_or(&self.folder)
    }

    /// The bytes at a `path` that is written at `place`.
    pub fn bytes(&mut self, path: &str, place: &Place, limit: Limit) -> Result<Vec<u8>, Diagnostic> {
        let path = self.folder_of(place).join(path);
        let bytes = assets::read_named(&*self.assets, &path, limit);
        self.named.push(path);
        bytes.map_err(|mistake| Diagnostic { place: Some(place.clone()), ..mistake })
    }

    /// The picture in the file whose `name` is written at `place`.
    pub fn image(&mut self, name: &str, place: &Place) -> Result<Arc<Art>, Diagnostic> {
        let path = self.folder_of(place).join(name);
        if let Some(image) = self.images.iter().find(|image| image.path == path) {
            return Ok(Arc::clone(&image.art));
        }
        let bytes = self.bytes(name, place, Limit::PICTURE)?;
        if self.images.iter().map(|image| image.bytes).sum::<usize>() + bytes.len() > MOST_IMAGE_BYTES {
            let message = "this takes the figure's pictures together over the limit of 8 MiB";
            return Err(place.error(message).hint("save them at a smaller size"));
        }
        let art = read_image(&path.display().to_string(), &bytes);
        let art = Arc::new(art.map_err(|mistake| Diagnostic { place: Some(place.clone()), ..mistake })?);
        self.images.push(Image { path, bytes: bytes.len(), art: Arc::clone(&art) });
        Ok(art)
    }

    /// The recording at `path`. A mistake with no place of its own points at the first `key` that named it.
    pub fn recording(&mut self, path: &str, sites: &Sites<'_>, key: SiteId) -> Result<Arc<Recording>, Error> {
        let path = self.folder_of(sites.place(key)).join(path);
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

    /// A command that runs in the folder of the file that has it at `place`.
    pub fn command(&mut self, words: Vec<String>, place: &Place, params: &[Param]) -> Command {
        let folder = self.folder_of(place).to_owned();
        for word in &words {
            let path = folder.join(word);
            if !self.named.contains(&path)
                && let Some(Entry::File { .. }) = self.assets.entry(&path)
            {
                self.named.push(path);
            }
        }
        let assets = Arc::clone(&self.assets);
        Command { words, folder, assets, is_allowed: self.allow_exec, params: params.into() }
    }

    /// The files that were named, whether or not they could be read.
    pub fn into_named(self) -> Vec<PathBuf> {
        self.named
    }

    fn read_recording(&self, path: &Path, named_at: &Place) -> Result<Arc<Recording>, Error> {
        let bytes = assets::read_named(&*self.assets, path, Limit::TRACK)
            .map_err(|mistake| Error::from(mistake).placed(Some(named_at)))?;
        let recording = recording::read(&path.display().to_string(), bytes);
        recording.map(Arc::new).map_err(|error| error.placed(Some(named_at)))
    }
}
