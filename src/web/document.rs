//! A scenario that a page has opened, and the numbers that its reader has changed.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use kurbo::Vec2;
use serde_json::json;

use super::failure::Failure;
use super::frame::Frame;
use super::page::Page;
use crate::api::Loader;
use crate::assets::{Assets, Memory};
use crate::color::Theme;
use crate::diagnostic::Error;
use crate::figure::{self, Drag, Fit};
use crate::scenario::Scenario;
use crate::spec::Edit;
use crate::starter::{self, Survey};
use crate::words::Phrase;

/// The files that a scenario may name, and the scenario itself.
#[derive(Default)]
pub struct Folder(Memory);

impl Folder {
    /// Adds a file, or replaces it.
    pub fn insert(&mut self, path: &str, bytes: Vec<u8>) {
        self.0.insert(Path::new(path), bytes.into());
    }

    /// Reads the scenario at a path, with each of `assignments` as a `--set`.
    pub fn open(&self, path: &str, assignments: &[String]) -> Result<Document, Failure> {
        let loader = assignments.iter().fold(Loader::new(), |loader, assignment| loader.set(assignment));
        let loaded = loader.read_asset(Arc::new(self.0.clone()), Path::new(path));
        let missing = loaded.inputs.iter().filter(|path| self.0.entry(path).is_none());
        let missing = missing.map(|path| self.0.identity(path).display().to_string()).collect();
        let scenario = loaded.scenario.map_err(|error| Failure::from(error).lacking(missing))?;
        Ok(Document { written: scenario, edits: Vec::new(), fitted: None })
    }

    /// The text of a scenario that suits the recording at a path, as `lobshot new --track` writes it.
    pub fn starter(&self, path: &str) -> Result<String, Failure> {
        Ok(starter::scenario(&Survey::of(Arc::new(self.0.clone()), path)?, path.into())?)
    }
}

/// An open scenario. A change that fails leaves it as it was.
pub struct Document {
    written: Scenario,
    /// No two have one key.
    edits: Vec<Edit>,
    fitted: Option<Fitted>,
}

struct Fitted {
    page: Page,
    fit: Fit,
}

impl Document {
    /// What the command draws.
    pub fn svg(&self) -> Result<String, Failure> {
        Ok(self.current()?.figure()?.svg())
    }

    /// Its last instant, in the light or the dark theme unless it has one of its own.
    pub fn poster(&self, is_dark: bool) -> Result<String, Failure> {
        let mut scenario = self.current()?.into_owned();
        if scenario.figure.theme == Theme::Auto {
            scenario.figure.theme = if is_dark { Theme::Dark } else { Theme::Light };
        }
        let figure = scenario.figure()?;
        Ok(figure.still_svg(figure.duration()))
    }

    /// What `lobshot solve --json` prints.
    pub fn solve(&self) -> Result<String, Failure> {
        Ok(serde_json::to_string(&self.current()?.solve()?)?)
    }

    /// What `lobshot score --json` prints.
    pub fn score(&self) -> Result<String, Failure> {
        Ok(serde_json::to_string(&self.current()?.score()?)?)
    }

    /// The scenario's text, with the reader's changes.
    pub fn text(&self) -> Result<String, Failure> {
        Ok(self.written.rewritten(&self.edits)?)
    }

    /// What stays the same from one drawing to the next, as the `Outline` of `web/src/protocol.ts`.
    pub fn outline(&self) -> String {
        let words = &self.written.words;
        let outline = json!({
            "language": words.language,
            "width": self.written.figure.width,
            "families": self.written.figure.typeface.families(),
            "play": words.say(Phrase::Play),
            "pause": words.say(Phrase::Pause),
            "reset": words.say(Phrase::Reset),
            "help": words.say(Phrase::DragHelp),
            "nudge": words.say(Phrase::NudgeHelp),
            "unset": words.say(Phrase::DefaultValue),
        });
        outline.to_string()
    }

    /// The author's font file for text of a weight, if there is one.
    pub fn font(&self, is_bold: bool) -> Option<Vec<u8>> {
        self.written.figure.typeface.file(is_bold).map(|file| file.0.to_vec())
    }

    /// Draws the animation, fitted to a page. Later drags start from here.
    pub fn fit(&mut self, page: &str) -> Result<String, Failure> {
        let page: Page = serde_json::from_str(page)?;
        let mut scenario = self.current()?.into_owned();
        page.suit(&mut scenario.figure);
        let (fit, figure) = Fit::new(&scenario, page.width(), page.height(&scenario.figure))?;
        self.fitted = Some(Fitted { page, fit });
        Ok(serde_json::to_string(&Frame::new(figure, figure::controls(&scenario), false))?)
    }

    /// Draws a still under the fitted axes, with a handle so many pixels from where it was then.
    pub fn drag(&mut self, handle: usize, right: f64, down: f64, is_by_key: bool) -> Result<String, Failure> {
        let edits = self.fitted()?.fit.dragged(handle, Drag { pixels: Vec2::new(right, down), is_by_key });
        self.change(edits)
    }

    /// The same, with the slider of a key at a number.
    pub fn slide(&mut self, key: &str, number: f64) -> Result<String, Failure> {
        self.change(vec![Edit::new(key, number)?])
    }

    /// Forgets the reader's changes.
    pub fn reset(&mut self) {
        self.edits.clear();
    }

    /// The scenario with the edits. It is not kept, since a drag would then have to copy it for every drawing.
    fn current(&self) -> Result<Cow<'_, Scenario>, Error> {
        if self.edits.is_empty() {
            return Ok(Cow::Borrowed(&self.written));
        }
        self.written.with_edits(&self.edits).map(Cow::Owned)
    }

    fn fitted(&self) -> Result<&Fitted, Error> {
        self.fitted.as_ref().ok_or_else(|| Error::new("the figure has not been drawn yet"))
    }

    fn change(&mut self, newer: Vec<Edit>) -> Result<String, Failure> {
        let Fitted { page, fit } = self.fitted()?;
        let older = self.edits.iter().filter(|old| newer.iter().all(|new| new.key != old.key));
        let mut edits: Vec<Edit> = older.cloned().collect();
        edits.extend(newer);
        let mut scenario = self.written.with_edits(&edits)?;
        page.suit(&mut scenario.figure);
        let controls = figure::controls(&scenario);
        let frame = Frame::new(fit.redraw(scenario)?, controls, true);
        self.edits = edits;
        Ok(serde_json::to_string(&frame)?)
    }
}
