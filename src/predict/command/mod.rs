//! `command`: a predictor in any language, over JSON lines.

mod answer;
mod request;

use std::path::PathBuf;
use std::sync::Arc;

use super::knowledge::Knowledge;
use crate::assets::{Assets, Fault, Program};
use crate::diagnostic::{Diagnostic, Error};
use crate::motion::{Motion, Spline};

/// A program that predicts, and what is needed to start it.
#[derive(Clone)]
pub(crate) struct Command {
    /// The program and its arguments; never empty.
    pub words: Vec<String>,
    /// The scenario's folder, in which it runs.
    pub folder: PathBuf,
    pub assets: Arc<dyn Assets>,
}

impl Command {
    /// Python's installer for Windows makes no `python3`.
    pub const EXAMPLE: &str =
        if cfg!(windows) { r#"["python", "mine.py"]"# } else { r#"["python3", "mine.py"]"# };

    pub fn start(&self) -> Result<Session, Error> {
        let program = self.assets.start(&self.words, &self.folder).map_err(|error| {
            Diagnostic::new(format!("cannot start `{}`: {error}", self.words[0])).hint(format!(
                "a command runs with no shell, in the scenario's folder: write it like {}",
                Self::EXAMPLE
            ))
        })?;
        Ok(Session { program })
    }
}

/// A running command. Dropping it ends the program.
pub(crate) struct Session {
    program: Box<dyn Program>,
}

impl Session {
    /// Asks about one launch. A fault ends the program, and its message quotes the end of its stderr.
    pub fn predict(&mut self, knowledge: &Knowledge) -> Result<Motion, Error> {
        self.ask(knowledge).map_err(|fault| self.end_with(&fault))
    }

    fn ask(&mut self, knowledge: &Knowledge) -> Result<Motion, Fault> {
        let times = request::times(knowledge);
        let answer = self.program.exchange(request::line(knowledge, &times))?;
        let positions = answer::positions(&answer, times.len(), knowledge.axes.dimensions())?;
        Ok(Motion::new(Spline::through(&times, &positions)))
    }

    fn end_with(&mut self, fault: &Fault) -> Error {
        let stderr = self.program.finish();
        let tail = if stderr.is_empty() {
            "its stderr was empty".into()
        } else {
            format!("its stderr ended:\n{stderr}")
        };
        Diagnostic::new(format!("the command {}", fault.message))
            .hint(format!("{}\n{tail}", fault.hint))
            .into()
    }
}
