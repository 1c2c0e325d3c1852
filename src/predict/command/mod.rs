//! `command`: a predictor in any language, over JSON lines.

mod answer;
mod request;
mod times;

use std::path::PathBuf;
use std::sync::Arc;

use super::knowledge::Knowledge;
use crate::assets::{Assets, Fault, Program, Remains};
use crate::diagnostic::{Diagnostic, Error};
use crate::formula::Param;
use crate::motion::Spline;

/// A program that predicts, and what is needed to start it.
#[derive(Clone)]
pub(crate) struct Command {
    /// The program and its arguments; never empty.
    pub words: Vec<String>,
    /// The scenario's folder, in which it runs.
    pub folder: PathBuf,
    pub assets: Arc<dyn Assets>,
    /// Whether the user has let programs run. A scenario may hold one that may not, if it is not used.
    pub is_allowed: bool,
    /// The scenario's, which every request repeats.
    pub params: Vec<Param>,
}

impl Command {
    /// Python's installer for Windows makes no `python3`.
    pub const EXAMPLE: &str =
        if cfg!(windows) { r#"["python", "mine.py"]"# } else { r#"["python3", "mine.py"]"# };

    pub fn start(&self) -> Result<Session, Error> {
        if !self.is_allowed {
            return Err(Error::new("a program runs only with --allow-exec"));
        }
        let program = self.assets.start(&self.words, &self.folder).map_err(|error| {
            Diagnostic::new(format!("cannot start `{}`: {error}", self.words[0])).hint(format!(
                "a command runs with no shell, in the scenario's folder: write it like {}",
                Self::EXAMPLE
            ))
        })?;
        Ok(Session { program, params: self.params.clone(), has_answered: false })
    }
}

/// A running command. Dropping it ends the program.
pub(crate) struct Session {
    program: Box<dyn Program>,
    params: Vec<Param>,
    /// Whether the last line that it printed was meant as an answer.
    has_answered: bool,
}

impl Session {
    /// Asks about one launch, whose flights are expected to take `arrivals` seconds. A fault ends the program,
    /// and its message quotes the end of its stderr.
    pub fn predict(&mut self, knowledge: &Knowledge, arrivals: &[f64]) -> Result<Spline, Error> {
        self.ask(knowledge, arrivals).map_err(|fault| {
            let remains = self.program.finish();
            // A stale answer has another launch's count of positions, which is not the fault to name.
            let is_stale = self.has_answered && has_answers(&remains);
            error(&if is_stale { answer::surplus() } else { fault }, &remains)
        })
    }

    /// Ends the program. Only then is it certain that no answer is left over.
    pub fn finish(mut self) -> Result<(), Error> {
        let remains = self.program.finish();
        if has_answers(&remains) { Err(error(&answer::surplus(), &remains)) } else { Ok(()) }
    }

    fn ask(&mut self, knowledge: &Knowledge, arrivals: &[f64]) -> Result<Spline, Fault> {
        let times = times::times(arrivals, knowledge.horizon);
        let unasked = if std::mem::take(&mut self.has_answered) { self.program.waiting_line() } else { None };
        let line = match unasked {
            Some(line) if answer::is_answer(&line) => return Err(answer::surplus()),
            Some(line) => line,
            None => self.program.exchange(request::line(knowledge, &times, &self.params))?,
        };
        self.has_answered = answer::is_answer(&line);
        let positions = answer::positions(&line, times.len(), knowledge.axes.dimensions())?;
        Ok(Spline::through(&times, &positions))
    }
}

fn has_answers(remains: &Remains) -> bool {
    remains.lines.iter().any(|line| answer::is_answer(line))
}

fn error(fault: &Fault, remains: &Remains) -> Error {
    let tail = match remains.stderr.as_str() {
        "" => "its stderr was empty".into(),
        stderr => format!("its stderr ended:\n{stderr}"),
    };
    Diagnostic::new(format!("the command {}", fault.message)).hint(format!("{}\n{tail}", fault.hint)).into()
}
