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
    /// A recording is read once for each of these, however many setups use that.
    ways: Vec<Arc<Way>>,
    /// The sizes of their files, summed.
    recorded_bytes: u64,
    tracks: Vec<Arc<Reading<Recording>>>,
    logs: Vec<Arc<Reading<Log>>>,
    /// Pictures and fonts are kept too, since a drag would otherwise unpack them for every drawing.
    images: Vec<Image>,
    fonts: Vec<Font>,
    /// Every base, track, picture and font, and every word of a command that is a file.
    named: Vec<PathBuf>,
}

/// One way of reading a track or a log.
#[derive(PartialEq)]
struct Way {
    mapping: Mapping,
    path: PathBuf,
    /// The track whose clock a log has.
    clock: Option<WayId>,
}

/// An index into the ways of one [`Files`].
#[derive(Clone, Copy, PartialEq)]
pub(super) struct WayId(usize);

/// What came of reading a recording.
struct Reading<T> {
    way: WayId,
    result: Result<Arc<T>, Error>,
}

#[derive(Clone)]
struct Font {
    path: PathBuf,
    file: FontFile,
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
const MOST_WAYS: usize = 500;

impl Files {
    pub fn new(assets: Arc<dyn Assets>, folder: &Path, bases: Vec<Base>, allow_exec: bool) -> Self {
        let named = bases.iter().map(|base| base.path.clone()).collect();
        Self {
            assets,
            folder: folder.into(),
            bases,
            allow_exec,
            ways: Vec::new(),
            recorded_bytes: 0,
            tracks: Vec::new(),
            logs: Vec::new(),
            images: Vec::new(),
            fonts: Vec::new(),
            named,
        }
    }

    /// The same source of files, of which none has been asked for.
    pub(super) fn afresh(&self) -> Self {
        Self::new(Arc::clone(&self.assets), &self.folder, self.bases.clone(), self.allow_exec)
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
        bytes.map_err(|mistake| mistake.at(place))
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
        let art =
            Arc::new(read_image(&path.display().to_string(), &bytes).map_err(|mistake| mistake.at(place))?);
        self.images.push(Image { path, bytes: bytes.len(), art: Arc::clone(&art) });
        Ok(art)
    }

    /// The font in the file whose `name` is written at `place`. `None` if the file is no font.
    pub fn font(&mut self, name: &str, place: &Place) -> Result<Option<FontFile>, Diagnostic> {
        let path = self.folder_of(place).join(name);
        if let Some(font) = self.fonts.iter().find(|font| font.path == path) {
            return Ok(Some(font.file.clone()));
        }
        let font = FontFile::read(self.bytes(name, place, Limit::FONT)?);
        self.fonts.extend(font.clone().map(|file| Font { path, file }));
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
        let clock = track.as_ref().and_then(|track| self.way_of(track));
        self.read_once(|files| &mut files.logs, written, clock, sites, read)
    }

    /// Counts a way of reading a recording against the limits, unless it has been counted. Nothing is read.
    pub(super) fn admit(
        &mut self,
        written: &WrittenMapping,
        clock: Option<WayId>,
        sites: &Sites<'_>,
    ) -> Result<WayId, Diagnostic> {
        let path = self.folder_of(sites.place(written.path)).join(&written.mapping.file);
        let way = Way { mapping: written.mapping.clone(), path, clock };
        if let Some(index) = self.ways.iter().position(|known| **known == way) {
            return Ok(WayId(index));
        }
        if !self.named.contains(&way.path) {
            self.named.push(way.path.clone());
        }
        if self.ways.len() == MOST_WAYS {
            let is =
                format!("takes the file over the limit of {MOST_WAYS} ways of reading its tracks and logs");
            return Err(sites.mistake(written.path, &is, "take fewer steps"));
        }
        // A file that is missing, or too large by itself, is refused unread and with a message of its own.
        let bytes = match self.assets.entry(&way.path) {
            Some(Entry::File { bytes }) if Limit::TRACK.allows(bytes) => bytes,
            _ => 0,
        };
        if !Limit::TRACK.allows(self.recorded_bytes + bytes) {
            let is = "takes the file's tracks together over the limit of 128 MiB";
            let hint = "split the file; a track counts again for each way of reading it";
            return Err(sites.mistake(written.path, is, hint));
        }
        self.recorded_bytes += bytes;
        self.ways.push(Arc::new(way));
        Ok(WayId(self.ways.len() - 1))
    }

    /// The way in which a track was read.
    fn way_of(&self, track: &Arc<Recording>) -> Option<WayId> {
        let is_its =
            |reading: &Reading<Recording>| reading.result.as_ref().is_ok_and(|own| Arc::ptr_eq(own, track));
        Some(self.tracks.iter().find(|reading| is_its(reading))?.way)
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
        clock: Option<WayId>,
        sites: &Sites<'_>,
        read: impl FnOnce(&str, Vec<u8>) -> Result<T, Error>,
    ) -> Result<Arc<T>, Error> {
        let way = self.admit(written, clock, sites)?;
        if let Some(reading) = known(self).iter().find(|reading| reading.way == way) {
            return reading.result.clone();
        }
        let path = &self.ways[way.0].path;
        let bytes = assets::read_named(&*self.assets, path, Limit::TRACK).map_err(Error::from);
        let result = bytes.and_then(|bytes| read(&path.display().to_string(), bytes));
        let result = result.map(Arc::new).map_err(|error| error.placed(Some(sites.place(written.path))));
        known(self).push(Arc::new(Reading { way, result: result.clone() }));
        result
    }
}
