//! The files and programs that one scenario names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::mapping::WrittenMapping;
use crate::assets::{self, Assets, Entry, Limit};
use crate::diagnostic::{Diagnostic, Error, Place};
use crate::formula::Param;
use crate::picture::{Art, read_image};
use crate::predict::Command;
use crate::recording::{self, Log, Mapping, Recording};
use crate::spec::{Base, Sites};
use crate::typeface::FontFile;

/// Gives one scenario its files and commands from the [`Assets`]. A path starts from the folder of the file that has it.
#[derive(Clone)]
pub(crate) struct Files {
    assets: Arc<dyn Assets>,
    folder: PathBuf,
    bases: Vec<Base>,
    allow_exec: bool,
    /// Each is read once for each way of mapping it, however many variants use that.
    tracks: Vec<Arc<Reading<Recording>>>,
    logs: Vec<Arc<Reading<Log>>>,
    /// The sizes of all of those.
    recorded_bytes: u64,
    /// Likewise.
    images: Vec<Image>,
    /// So are fonts, which a drag would otherwise unpack for every drawing.
    fonts: Vec<(PathBuf, FontFile)>,
    /// Every base, track, picture and font, and every word of a command that is a file.
    named: Vec<PathBuf>,
}

/// A recording that has been asked for, and what came of it.
struct Reading<T> {
    path: PathBuf,
    mapping: Mapping,
    /// The track whose clock a log has.
    clock: Option<Arc<Recording>>,
    result: Result<Arc<T>, Error>,
}

#[derive(Clone)]
struct Image {
    path: PathBuf,
    bytes: usize,
    art: Arc<Art>,
}

/// A figure holds each of its pictures whole.
const MOST_IMAGE_BYTES: usize = 8 << 20;

/// Each takes some milliseconds to find its columns, however small its file is.
const MOST_READINGS: usize = 500;

impl Files {
    pub fn new(assets: Arc<dyn Assets>, folder: &Path, bases: Vec<Base>, allow_exec: bool) -> Self {
        let named = bases.iter().map(|base| base.path.clone()).collect();
        Self {
            assets,
            folder: folder.into(),
            bases,
            allow_exec,
            tracks: Vec::new(),
            logs: Vec::new(),
            recorded_bytes: 0,
            images: Vec::new(),
            fonts: Vec::new(),
            named,
        }
    }

    /// The folder of the file that a place is in. For a flag it is the scenario's.
    fn folder_of(&self, place: &Place) -> &Path {
        let holds = |base: &&Base| base.source.as_ref().is_some_and(|source| place.is_in(source));
        self.bases.iter().find(holds).and_then(|base| base.path.parent()).unwrap_or(&self.folder)
    }

    /// The bytes at a `path` that is written at `place`.
    fn bytes(&mut self, path: &str, place: &Place, limit: Limit) -> Result<Vec<u8>, Diagnostic> {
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

    /// The font in the file whose `name` is written at `place`. `None` if the file is no font.
    pub fn font(&mut self, name: &str, place: &Place) -> Result<Option<FontFile>, Diagnostic> {
        let path = self.folder_of(place).join(name);
        if let Some((_, font)) = self.fonts.iter().find(|(known, _)| *known == path) {
            return Ok(Some(font.clone()));
        }
        let font = FontFile::read(self.bytes(name, place, Limit::FONT)?);
        self.fonts.extend(font.clone().map(|font| (path, font)));
        Ok(font)
    }

    pub(super) fn recording(
        &mut self,
        written: &WrittenMapping,
        sites: &Sites<'_>,
    ) -> Result<Arc<Recording>, Error> {
        let read = |name: &str, bytes| recording::read_track(name, bytes, &written.mapping);
        self.read_once(|files| &mut files.tracks, written, None, sites, read)
    }

    /// A log that is on the clock of a `track`, if there is one.
    pub(super) fn log(
        &mut self,
        written: &WrittenMapping,
        track: Option<Arc<Recording>>,
        sites: &Sites<'_>,
    ) -> Result<Arc<Log>, Error> {
        let read = |name: &str, bytes| recording::read_log(name, bytes, &written.mapping, track.as_deref());
        self.read_once(|files| &mut files.logs, written, track.clone(), sites, read)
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

    /// What `read` makes of a file's name and bytes, unless that is among the `known`. A mistake with no place of its own
    /// points at the first key that named the file.
    fn read_once<T>(
        &mut self,
        known: fn(&mut Self) -> &mut Vec<Arc<Reading<T>>>,
        written: &WrittenMapping,
        clock: Option<Arc<Recording>>,
        sites: &Sites<'_>,
        read: impl FnOnce(&str, Vec<u8>) -> Result<T, Error>,
    ) -> Result<Arc<T>, Error> {
        let place = sites.place(written.path);
        let path = self.folder_of(place).join(&written.mapping.file);
        let is_same = |reading: &&Arc<Reading<T>>| {
            reading.mapping == written.mapping
                && reading.path == path
                && reading.clock.as_ref().map(Arc::as_ptr) == clock.as_ref().map(Arc::as_ptr)
        };
        if let Some(reading) = known(self).iter().find(is_same) {
            return reading.result.clone();
        }
        let bytes = if let Some(Entry::File { bytes }) = self.assets.entry(&path) { bytes } else { 0 };
        let is_first = self.recorded_bytes == 0;
        self.recorded_bytes = self.recorded_bytes.saturating_add(bytes);
        let result = if self.tracks.len() + self.logs.len() >= MOST_READINGS {
            let is = format!(
                "takes the file over the limit of {MOST_READINGS} ways of reading its tracks and logs"
            );
            Err(sites.mistake(written.path, &is, "take fewer steps").into())
        } else if !is_first && !Limit::TRACK.allows(self.recorded_bytes) {
            let is = "takes the file's tracks together over the limit of 128 MiB";
            Err(sites
                .mistake(written.path, is, "split the file; a track counts again for each way of reading it")
                .into())
        } else {
            let bytes = assets::read_named(&*self.assets, &path, Limit::TRACK).map_err(Error::from);
            let result = bytes.and_then(|bytes| read(&path.display().to_string(), bytes));
            result.map(Arc::new).map_err(|error| error.placed(Some(place)))
        };
        if !self.named.contains(&path) {
            self.named.push(path.clone());
        }
        if known(self).len() > MOST_READINGS {
            return result;
        }
        known(self).push(Arc::new(Reading {
            path,
            mapping: written.mapping.clone(),
            clock,
            result: result.clone(),
        }));
        result
    }
}
