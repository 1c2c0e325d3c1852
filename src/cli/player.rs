//! What the HTML player shows of a scenario, for both `render` and `watch`.

use std::sync::Arc;

use super::launch_list::launch_list;
use super::shot_tables::shot_tables;
use crate::color::Theme;
use crate::diagnostic::Error;
use crate::figure::{self, PlayerFigure};
use crate::render::player::{Animation, LaunchList, Page, Readout, Start};
use crate::render::table::Table;
use crate::scenario::Scenario;
use crate::scene::Control;
use crate::words::Words;

pub(super) struct Player {
    /// It is drawn in the automatic theme, so that it carries the colours of both.
    figure: PlayerFigure,
    /// The theme that was asked for, which is where the page's switch starts.
    theme: Theme,
    tables: Vec<Table>,
    launches: Option<LaunchList>,
    controls: Vec<Control>,
    words: Words,
}

impl Player {
    /// It fails as soon as it is no longer wanted.
    pub fn new(mut scenario: Arc<Scenario>, is_wanted: &(dyn Fn() -> bool + Sync)) -> Result<Self, Error> {
        let theme = scenario.figure.theme;
        if theme != Theme::Auto {
            Arc::make_mut(&mut scenario).figure.theme = Theme::Auto;
        }
        let figure = PlayerFigure::new(&scenario, is_wanted)?;
        let launches = launch_list(&figure.listing, &scenario.words);
        let mut tables = shot_tables(&figure.results, &scenario.words);
        // The list has all of these shots already.
        if figure.listing.plays_all {
            tables.remove(0);
        }
        Ok(Self {
            figure,
            theme,
            tables,
            launches,
            controls: figure::controls(&scenario),
            words: scenario.words.clone(),
        })
    }

    pub fn warnings(&self) -> &[String] {
        &self.figure.results.warnings
    }

    pub fn page(&self) -> Page<'_> {
        let PlayerFigure { scene, phone_scene, clock, starts, slider, .. } = &self.figure;
        let starts = starts.iter().map(|start| Start { name: &start.value, time: start.t }).collect();
        let readout = Readout {
            starts,
            delay: clock.delay,
            rate: clock.playback,
            span: clock.span,
            slider: slider.as_ref(),
        };
        Page {
            animation: Some(Animation { scene, phone_scene: phone_scene.as_ref(), readout }),
            words: Some(&self.words),
            theme: self.theme,
            warnings: self.warnings(),
            tables: &self.tables,
            launches: self.launches.as_ref(),
            controls: &self.controls,
            ..Page::default()
        }
    }
}
