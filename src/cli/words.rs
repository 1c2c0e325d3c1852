//! `lobshot words`: the table of phrases, as TOML to translate.

use serde_json::Value;

use super::status::Status;
use super::terminal;
use crate::diagnostic::Error;
use crate::spec;
use crate::words::{SECTIONS, Words};

const HEADER: &str = "\
# Every phrase of a figure and its player. Keep the lines that you change.
# A phrase may move its {fields} or leave them out.
[words]
language = \"en\"
decimal = \".\"
";

pub(super) fn run() -> Result<Status, Error> {
    // A string in JSON is one in TOML too.
    let line = |key: &str, text: &str| format!("{key} = {}\n", Value::from(text));
    let mut table = String::from(HEADER);
    for (heading, phrases) in SECTIONS {
        table += &format!("\n# {heading}\n");
        table.extend(phrases.iter().map(|phrase| line(&phrase.key(), phrase.english())));
    }
    table += "\n# A scenario's own keys and kinds, where a figure names a swept key or a predictor.\n";
    for term in spec::terms() {
        table += &line(&format!("{}{term}", Words::TERM_PREFIX), &term.replace('_', " "));
    }
    terminal::print(table)?;
    Ok(Status::Done)
}
