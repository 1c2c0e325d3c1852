//! `lobshot watch`: the player, kept up to date as the scenario is edited.

mod browser;
mod choice;
mod edition;
mod files;
mod redraw;
mod server;

use std::sync::Arc;
use std::time::SystemTime;

use super::arguments::Watch;
use super::player::Player;
use super::status::Status;
use super::{source, terminal};
use crate::diagnostic::{Diagnostic, Error};
use crate::render::player::Page;
use choice::Choice;
use files::WatchedFiles;
use redraw::Redraw;
use server::Server;

/// Returns only if it cannot start. Otherwise it runs until it is interrupted.
pub(super) fn run(arguments: &Watch) -> Result<Status, Error> {
    let path = &arguments.file;
    if source::is_standard(path) || !path.is_file() {
        let error = Diagnostic::new(format!("cannot watch {}: there is no such file", path.display()));
        return Err(error.hint("`lobshot new NAME` writes a scenario to start from").into());
    }
    let choice = Arc::new(Choice::default());
    let server = Server::start(arguments.port, Arc::clone(&choice))?;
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
        let launch = choice.number();
        let is_another_chosen = || choice.number() != launch;
        let scenario =
            loaded.scenario.map(|scenario| choice.apply(launch, arguments.appearance.apply(scenario)));
        let redraw = scenario.and_then(Redraw::start);
        let drawn = match redraw {
            Ok(redraw) => redraw.finish_unless(|| files.have_changed() || is_another_chosen()),
            Err(error) => Some(Err(error)),
        };
        if let Some(drawn) = drawn {
            let mut problem = String::new();
            match drawn {
                Ok(player) => {
                    terminal::warn_all(player.warnings());
                    terminal::inform("drew", &path.to_string_lossy());
                    last_good = Some(player);
                }
                Err(error) => {
                    terminal::error(&error);
                    problem = error.to_string();
                }
            }
            server.publish(Page { problem: &problem, ..page_of(&last_good) });
            files.wait_for_change_or(is_another_chosen);
        }
        files.wait_until_settled();
    }
}

fn page_of(player: &Option<Player>) -> Page<'_> {
    player.as_ref().map(Player::page).unwrap_or_default()
}
