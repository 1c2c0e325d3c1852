//! What can be done with a [`Scenario`].

use std::path::Path;
use std::sync::Arc;

use super::loader::Loader;
use crate::color::Theme;
use crate::diagnostic::Error;
use crate::figure::{self, Figure};
use crate::predict::{Belief, Predictor};
use crate::report::{self, Results};
use crate::scenario::{NamedBelief, Scenario};
use crate::score::{self, ScoreOptions, Scores};
use crate::spec::Edit;
use crate::text::printable;

impl Scenario {
    /// Reads a scenario from text. Its paths start from the current folder.
    ///
    /// # Errors
    ///
    /// With every mistake found in the text. A `command` is one: it needs a [`Loader`].
    pub fn parse(text: &str) -> Result<Self, Error> {
        Loader::new().parse(text)
    }

    /// Reads a scenario file.
    ///
    /// # Errors
    ///
    /// As for [`parse`](Self::parse), or if the file cannot be read.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Loader::new().load(path)
    }

    /// Replaces the predictor, in every variant. Figures and scores call it `name`.
    #[must_use]
    pub fn with_predictor(mut self, name: &str, predictor: impl Predictor + 'static) -> Self {
        let predictor = NamedBelief::custom(printable(name), Belief::Predictor(Arc::new(predictor)));
        for setup in &mut self.setups {
            setup.predictor = predictor.clone();
        }
        self.custom_predictor = Some(predictor);
        self
    }

    /// Replaces the figure's theme.
    #[must_use]
    pub fn with_theme(mut self, theme: Theme) -> Self {
        self.figure.theme = theme;
        self
    }

    /// The same with some of its numbers changed.
    pub(crate) fn with_edits(&self, edits: &[Edit]) -> Result<Self, Error> {
        if edits.is_empty() { Ok(self.clone()) } else { self.edited(edits, &figure::catalog()) }
    }

    /// Aims, flies and scores every shot. A target that cannot be hit is a result, not an error.
    ///
    /// # Errors
    ///
    /// If the predictor fails, or a formula has no value at a time that is needed.
    pub fn solve(&self) -> Result<Results, Error> {
        report::solve(self)
    }

    /// Scores each variant's predictor, beside the `hold` and `perfect` baselines.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve), or if there is no target.
    pub fn score(&self) -> Result<Scores, Error> {
        score::score(self, &ScoreOptions::default(), &())
    }

    /// Solves the scenario and draws it.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve), or if the figure would hold too many shots or is too small for its panels.
    pub fn figure(&self) -> Result<Figure, Error> {
        figure::draw(self)
    }
}
