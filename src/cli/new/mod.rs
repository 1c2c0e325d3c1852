//! `lobshot new`: a scenario to start from.

mod files;

use std::path::Path;
use std::sync::Arc;

use super::arguments::New;
use super::examples::{Example, Kit};
use super::status::Status;
use super::{paths, source, terminal};
use crate::assets::Disk;
use crate::diagnostic::{Diagnostic, Error};
use crate::motion::Axes;
use crate::starter::{self, Survey};

const TEMPLATE: &str = include_str!("template.toml");

#[inline(never)]
pub(super) fn run(New { name, from, track }: &New) -> Result<Status, Error> {
    let path = if source::is_toml(name) { name.into() } else { name.with_added_extension("toml") };
    let kit = match (from, track) {
        (None, None) => Kit { scenario: TEMPLATE.into(), ..Kit::default() },
        (None, Some(track)) => Kit { scenario: for_track(track, &path)?.into(), ..Kit::default() },
        (Some(example), None) => Example::find(example)?.kit(),
        (Some(_), Some(_)) => {
            let message = "--from and --track cannot be used together, since an example's numbers suit only its own target";
            return Err(Diagnostic::new(message)
                .hint("--track alone writes a scenario to suit the track")
                .into());
        }
    };
    if source::is_standard(name) {
        print(&kit)?;
        return Ok(Status::Done);
    }
    for companion in files::write(&kit, &path)? {
        terminal::inform("wrote", &companion.to_string_lossy());
    }
    let path = path.display();
    let permission = if kit.runs_program { " --allow-exec" } else { "" };
    let mut message = format!("{path}; draw it with `lobshot render {path}{permission}`");
    if track.is_some() {
        message += &format!(", or score it with `lobshot score {path}`");
    }
    terminal::inform("wrote", &message);
    Ok(Status::Done)
}

/// The text of a scenario at `path` that suits a track. Says what was read.
fn for_track(track: &str, path: &Path) -> Result<String, Error> {
    let survey = Survey::of(Arc::new(Disk), track)?;
    let file = Path::new(&survey.mapping.file);
    terminal::inform("read", &survey.mapping.file);
    for line in &survey.account {
        terminal::inform(" ", line);
    }
    if survey.dimensions == 3 {
        let up = Axes::NAMES[survey.axes().up_index()];
        terminal::inform(" ", &format!("up        {up}, as a guess"));
    }
    if !survey.advice.is_empty() {
        terminal::warn(&format!("it is read with `{}`; {}", survey.mapping, survey.advice));
        terminal::inform(
            "help:",
            "to read it another way, start again with --track '{ … }' and that table, changed",
        );
    }
    terminal::warn_all(&survey.warnings);
    starter::scenario(&survey, paths::from_folder_of(path, file))
}

/// Refuses a scenario that could not be drawn from its text alone.
fn print(kit: &Kit) -> Result<(), Error> {
    if kit.companions.is_empty() {
        return terminal::print(&kit.scenario);
    }
    let names: Vec<_> = kit.companions.iter().map(|companion| companion.path.to_string_lossy()).collect();
    let message = format!("this example cannot be printed, since it needs {} beside it", names.join(" and "));
    Err(Diagnostic::new(message).hint("give a name in place of `-`, and all are written").into())
}
