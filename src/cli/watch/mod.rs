//! `lobshot watch`: the player, kept up to date as the scenario is edited.

mod browser;
mod choice;
mod edition;
mod files;
mod redraw;
mod server;
mod sliders;

use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use super::arguments::Watch;
use super::player::Player;
use super::status::Status;
use super::{source, terminal};
use crate::diagnostic::{Diagnostic, Error};
use crate::render::player::Page;
use files::WatchedFiles;
use redraw::Redraw;
use server::{Server, Wishes};

/// Returns only if it cannot start. Otherwise it runs until it is interrupted.
pub(super) fn run(arguments: &Watch) -> Result<Status, Error> {
    let path = &arguments.file;
    if source::is_standard(path) || !path.is_file() {
        let error = Diagnostic::new(format!("cannot watch {}: there is no such file", path.display()));
        return Err(error.hint("`lobshot new NAME` writes a scenario to start from").into());
    }
    let wishes = Arc::new(Wishes::default());
    let server = Server::start(arguments.port, Arc::clone(&wishes))?;
    terminal::print(format!("{}\n", server.url))?;
    terminal::inform("watching", &format!("{}; Ctrl-C stops", path.display()));
    if !arguments.no_open {
        browser::open(&server.url);
    }

    let loader = arguments.reading.loader();
    let mut files = WatchedFiles::new(path);
    let mut last_good: Option<Player> = None;
    loop {
        server.publish(Page { is_redrawing: true, ..page_of(&last_good) });
        let reading_began = SystemTime::now();
        let loaded = loader.read_file(path);
        files.add(loaded.inputs, reading_began);
        if let Ok(scenario) = &loaded.scenario {
            wishes.sliders.declare(scenario);
        }
        let mut is_reported = false;
        // What the reader asks for is drawn without reading the files again.
        loop {
            let launch = wishes.choice.number();
            let positions = wishes.sliders.positions();
            let is_another_chosen = || wishes.choice.number() != launch;
            let scenario = loaded.scenario.as_ref().map_err(Error::clone);
            let scenario = scenario.and_then(|scenario| sliders::moved(scenario, &positions));
            let scenario =
                scenario.map(|scenario| wishes.choice.apply(launch, arguments.appearance.apply(scenario)));
            let mut is_saved = false;
            // A slider that moves on does not stop the work, or nothing would be drawn until it came to rest.
            let drawn = match scenario.and_then(Redraw::start) {
                Ok(redraw) => redraw.finish_unless(|| {
                    is_saved = files.have_changed();
                    is_saved || is_another_chosen()
                }),
                Err(error) => Some(Err(error)),
            };
            if let Some(drawn) = drawn {
                // A slider would fill the terminal with a line for every step.
                if !std::mem::replace(&mut is_reported, true) || positions.is_empty() {
                    report(path, &drawn);
                }
                let problem = drawn.as_ref().err().map(Error::to_string).unwrap_or_default();
                last_good = drawn.ok().or(last_good);
                server.publish(Page { problem: &problem, ..page_of(&last_good) });
                is_saved = files
                    .wait_for_change_or(|| is_another_chosen() || wishes.sliders.positions() != positions);
            }
            if is_saved {
                break;
            }
            server.publish(Page { is_redrawing: true, ..page_of(&last_good) });
        }
        files.wait_until_settled();
    }
}

fn report(path: &Path, drawn: &Result<Player, Error>) {
    match drawn {
        Ok(player) => {
            terminal::warn_all(player.warnings());
            terminal::inform("drew", &path.to_string_lossy());
        }
        Err(error) => terminal::error(error),
    }
}

fn page_of(player: &Option<Player>) -> Page<'_> {
    player.as_ref().map(Player::page).unwrap_or_default()
}
