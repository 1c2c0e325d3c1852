//! What the HTML player shows of a scenario, for both `render` and `watch`.

use super::shot_tables::shot_tables;
use crate::color::Theme;
use crate::diagnostic::Error;
use crate::figure::Figure;
use crate::render::player::{Animation, Page, Readout};
use crate::render::table::Table;
use crate::scenario::Scenario;

pub(super) struct Player {
    /// It is drawn in the automatic theme, so that it carries the colours of both.
    figure: Figure,
    /// The theme that was asked for, which is where the page's switch starts.
    theme: Theme,
    tables: Vec<Table>,
}

impl Player {
    pub fn new(scenario: Scenario) -> Result<Self, Error> {
        let theme = scenario.figure.theme;
        let figure = scenario.with_theme(Theme::Auto).figure()?;
        let tables = shot_tables(figure.results());
        Ok(Self { figure, theme, tables })
    }

    pub fn warnings(&self) -> &[String] {
        self.figure.warnings()
    }

    pub fn page(&self) -> Page<'_> {
        let scene = &self.figure.scene;
        let clock = &self.figure.clock;
        let readout = Readout {
            start: self.figure.starts[0],
            delay: clock.delay,
            rate: clock.playback,
            stop: self.figure.starts[0] + clock.span,
        };
        Page {
            animation: Some(Animation { scene, readout }),
            theme: self.theme,
            warnings: self.warnings(),
            tables: &self.tables,
            ..Page::default()
        }
    }
}
