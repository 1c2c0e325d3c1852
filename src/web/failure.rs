//! An error as data, for an editor to underline and a page to mend.

use serde::Serialize;

use crate::diagnostic::{Diagnostic, Error, MOST_REPORTED};

/// Why something could not be done.
#[derive(Debug, Serialize)]
pub struct Failure {
    /// As the command prints it.
    message: String,
    mistakes: Vec<Mistake>,
    /// The files that the scenario names, and that it was not given.
    missing: Vec<String>,
}

#[derive(Debug, Serialize)]
struct Mistake {
    message: String,
    hint: Option<String>,
    /// The name of the file that it is in.
    file: Option<String>,
    /// Where in that, as a browser counts.
    from: usize,
    to: usize,
}

impl Failure {
    pub(super) fn lacking(self, missing: Vec<String>) -> Self {
        Self { missing, ..self }
    }

    /// As the `Failure` of `web/src/failure.ts`.
    pub fn json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let mistake = |Diagnostic { message, place, hint }| {
            let span = place.as_ref().map(|place| place.utf16_span()).unwrap_or_default();
            Mistake {
                message,
                hint,
                file: place.map(|place| place.source_name().into()),
                from: span.start,
                to: span.end,
            }
        };
        let message = error.to_string();
        let mistakes = error.into_diagnostics().into_iter().take(MOST_REPORTED).map(mistake).collect();
        Self { message, mistakes, missing: Vec::new() }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Error::new(error.to_string()).into()
    }
}
