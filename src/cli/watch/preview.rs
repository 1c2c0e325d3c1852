//! Keeps the page up to date with the files, and with what its reader asks for.

use std::sync::Arc;
use std::time::SystemTime;

use super::files::WatchedFiles;
use super::redraw::Redraw;
use super::server::Server;
use super::wishes::{Asked, Wishes};
use crate::cli::arguments::Watch;
use crate::cli::player::Player;
use crate::cli::terminal;
use crate::diagnostic::Error;
use crate::render::player::Page;
use crate::scenario::Scenario;

pub(super) struct Preview<'a> {
    arguments: &'a Watch,
    server: Server,
    wishes: &'a Wishes,
    files: WatchedFiles,
    last_good: Option<Player>,
    /// Whether the terminal has been told of a drawing since the files were read.
    is_reported: bool,
}

/// Why a drawing is out of date.
#[derive(PartialEq)]
enum News {
    Save,
    Wish,
}

impl<'a> Preview<'a> {
    pub fn new(arguments: &'a Watch, server: Server, wishes: &'a Wishes) -> Self {
        let files = WatchedFiles::new(&arguments.file);
        Self { arguments, server, wishes, files, last_good: None, is_reported: false }
    }

    /// Reads the files, and draws whatever the reader asks of them, until one has been saved.
    pub fn show_until_saved(&mut self) {
        self.say_redrawing();
        let read = self.read();
        while self.show(&read) == News::Wish {
            self.say_redrawing();
        }
        self.files.wait_until_settled();
    }

    fn read(&mut self) -> Result<Arc<Scenario>, Error> {
        self.is_reported = false;
        let reading_began = SystemTime::now();
        let loaded = self.arguments.reading.loader().read_file(&self.arguments.file);
        self.files.add(loaded.inputs, reading_began);
        let scenario = loaded.scenario?;
        self.wishes.sliders.declare(&scenario);
        Ok(Arc::new(self.arguments.appearance.apply(scenario)))
    }

    /// Draws what is asked for now, and returns when that is out of date.
    fn show(&mut self, read: &Result<Arc<Scenario>, Error>) -> News {
        let wishes = self.wishes;
        let asked = wishes.now();
        let mut is_saved = false;
        // A slider that moves on does not stop the work, or nothing would be drawn until it came to rest.
        let drawn = match read.clone().and_then(|scenario| self.start(scenario, &asked)) {
            Ok(redraw) => redraw.finish_unless(|| {
                is_saved = self.files.have_changed();
                is_saved || wishes.choice.number() != asked.launch
            }),
            Err(error) => Some(Err(error)),
        };
        if let Some(drawn) = drawn {
            // A slider would fill the terminal with a line for every step.
            if !self.is_reported || asked.edits.is_empty() {
                self.report(&drawn);
            }
            self.publish(drawn);
            is_saved = self.files.wait_for_change_or(|| wishes.now() != asked);
        }
        if is_saved { News::Save } else { News::Wish }
    }

    /// The drawing shares the scenario that was read, unless it has to change it.
    fn start(&self, mut scenario: Arc<Scenario>, asked: &Asked) -> Result<Redraw, Error> {
        if !asked.edits.is_empty() {
            let moved = scenario.with_edits(&asked.edits)?;
            scenario = Arc::new(self.arguments.appearance.apply(moved));
        }
        self.wishes.choice.apply(asked.launch, &mut scenario);
        Redraw::start(scenario)
    }

    fn report(&mut self, drawn: &Result<Player, Error>) {
        self.is_reported = true;
        match drawn {
            Ok(player) => {
                terminal::warn_all(player.warnings());
                terminal::inform("drew", &self.arguments.file.to_string_lossy());
            }
            Err(error) => terminal::error(error),
        }
    }

    /// A mistake shows over the last good figure.
    fn publish(&mut self, drawn: Result<Player, Error>) {
        let mut problem = String::new();
        match drawn {
            Ok(player) => self.last_good = Some(player),
            Err(error) => problem = error.to_string(),
        }
        self.server.publish(Page { problem: &problem, ..self.page() });
    }

    fn say_redrawing(&self) {
        self.server.publish(Page { is_redrawing: true, ..self.page() });
    }

    fn page(&self) -> Page<'_> {
        self.last_good.as_ref().map(Player::page).unwrap_or_default()
    }
}
