//! `lobshot watch`: the player, kept up to date as the scenario is edited.

mod browser;
mod choice;
mod edition;
mod files;
mod preview;
mod redraw;
mod server;
mod sliders;
mod wishes;

use std::sync::Arc;

use super::arguments::Watch;
use super::status::Status;
use super::{source, terminal};
use crate::diagnostic::{Diagnostic, Error};
use preview::Preview;
use server::Server;
use wishes::Wishes;

/// Returns only if it cannot start. Otherwise it runs until it is interrupted.
#[inline(never)]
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
    let mut preview = Preview::new(arguments, server, &wishes);
    loop {
        preview.show_until_saved();
    }
}
