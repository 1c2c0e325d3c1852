//! `command`: a predictor or an aiming function in any language, over JSON lines.

mod aim;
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
use aim::{AIMS, Order};
use answer::{POSITIONS, Protocol};

pub(crate) use aim::Gun;

/// A program that predicts or aims, and what is needed to start it.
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
        Ok(Session { program, params: self.params.clone(), protocol: POSITIONS, has_answered: false })
    }
}

/// A running command. Dropping it ends the program.
pub(crate) struct Session {
    program: Box<dyn Program>,
    params: Vec<Param>,
    /// What it was last asked for.
    protocol: Protocol,
    /// Whether the last line that it printed was meant as an answer.
    has_answered: bool,
}

impl Session {
    /// Asks where the target will be, for one launch whose flights are expected to take `arrivals` seconds.
    pub fn predict(&mut self, knowledge: &Knowledge, arrivals: &[f64]) -> Result<Spline, Error> {
        let times = times::times(arrivals, knowledge.horizon);
        let request = request::for_positions(knowledge, &times, &self.params);
        let read = |line: &str| answer::positions(line, times.len(), knowledge.axes.dimensions());
        Ok(Spline::through(&times, &self.ask(POSITIONS, request, read)?))
    }

    /// Asks how to fire at one launch. `None` is not to.
    pub fn aim(&mut self, knowledge: &Knowledge, gun: &Gun) -> Result<Option<Order>, Error> {
        let request = request::for_aim(knowledge, gun, &self.params);
        self.ask(AIMS, request, |line| aim::order(line, gun, knowledge.axes))
    }

    /// Ends the program. Only then is it certain that no answer is left over.
    pub fn finish(mut self) -> Result<(), Error> {
        let remains = self.program.finish();
        if self.has_answers(&remains) { Err(error(&answer::surplus(), &remains)) } else { Ok(()) }
    }

    /// What `read` makes of the answer to a request. A fault ends the program, and its message quotes the end of its stderr.
    fn ask<T>(
        &mut self,
        protocol: Protocol,
        request: String,
        read: impl FnOnce(&str) -> Result<T, Fault>,
    ) -> Result<T, Error> {
        self.protocol = protocol;
        self.answer_to(request).and_then(|line| read(&line)).map_err(|fault| {
            let remains = self.program.finish();
            // A stale answer has another launch's count of positions, which is not the fault to name.
            let is_stale = self.has_answered && self.has_answers(&remains);
            error(&if is_stale { answer::surplus() } else { fault }, &remains)
        })
    }

    fn answer_to(&mut self, request: String) -> Result<String, Fault> {
        let unasked = if std::mem::take(&mut self.has_answered) { self.program.waiting_line() } else { None };
        let line = match unasked {
            Some(line) if (self.protocol.is_answer)(&line) => return Err(answer::surplus()),
            Some(line) => line,
            None => self.program.exchange(request)?,
        };
        self.has_answered = (self.protocol.is_answer)(&line);
        Ok(line)
    }

    fn has_answers(&self, remains: &Remains) -> bool {
        remains.lines.iter().any(|line| (self.protocol.is_answer)(line))
    }
}

fn error(fault: &Fault, remains: &Remains) -> Error {
    let tail = match remains.stderr.as_str() {
        "" => "its stderr was empty".into(),
        stderr => format!("its stderr ended:\n{stderr}"),
    };
    Diagnostic::new(format!("the command {}", fault.message)).hint(format!("{}\n{tail}", fault.hint)).into()
}
