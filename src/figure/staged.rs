//! A scenario that is simulated and described, and so ready for a page of any size.

use super::context::{Context, Liveness};
use super::describe::{Described, describe};
use super::layout::{self, Geometry, Layout, NoRoom, PageSize};
use super::replay::{Replay, replays};
use super::style::{self, Style};
use super::sweep::Study;
use super::swept::Swept;
use super::warning::Warning;
use super::{limit, playback};
use crate::diagnostic::Error;
use crate::report::{Results, add_warnings};
use crate::scenario::Scenario;
use crate::scene::Scene;

/// Markers are promised to be within this many pixels of the physics.
const PROMISED_ACCURACY: f64 = 0.3;

pub(super) struct Staged<'a> {
    scenario: &'a Scenario,
    replays: &'a [Replay<'a>],
    /// The keys that are swept.
    pub keys: Vec<Swept>,
    pub study: Option<Study<'a>>,
    pub described: Described,
}

/// A scenario's runs, unless they are more than a figure can draw. Once `is_wanted` is false, it fails.
pub(super) fn simulated<'a>(
    scenario: &'a Scenario,
    is_wanted: &(dyn Fn() -> bool + Sync),
) -> Result<Vec<Replay<'a>>, Error> {
    limit::check_planned(scenario)?;
    let replays = replays(scenario, is_wanted)?;
    limit::check_fired(&scenario.figure, &replays)?;
    Ok(replays)
}

impl<'a> Staged<'a> {
    /// Once `is_wanted` is false, it fails.
    pub fn new(
        scenario: &'a Scenario,
        replays: &'a [Replay<'a>],
        liveness: Liveness<'_>,
        is_wanted: &(dyn Fn() -> bool + Sync),
    ) -> Result<Self, Error> {
        let Scenario { figure: options, words, notes, .. } = scenario;
        let axes = scenario.sweep.iter().flat_map(|sweep| &sweep.axes);
        let keys: Vec<Swept> =
            axes.map(|axis| Swept::new(axis, words, &scenario.setups[0].world.unit)).collect();
        let study = Study::new(scenario, replays, &keys, is_wanted)?;
        let clock = playback::clock(options, replays)?;
        let context =
            Context { options, words, notes, liveness, replays, keys: &keys, study: study.as_ref(), clock };
        let described = describe(scenario, context)?;
        Ok(Self { scenario, replays, keys, study, described })
    }

    /// On a page of the size that the author asked for.
    pub fn lay_out_as_written(&self) -> Result<Layout, Error> {
        let options = &self.scenario.figure;
        self.lay_out(PageSize { width: options.width, height: options.height })
    }

    /// For a page that may be shown at any size. One that is too short for the narrow lettering is drawn without it.
    pub fn lay_out(&self, size: PageSize) -> Result<Layout, Error> {
        let style = Style::new(&self.scenario.figure, size.width);
        layout::lay_out(&self.described.page, size, &style, &self.scenario.words, None).or_else(|_| {
            let mut layout = self.lay_out_wide(size, None)?;
            layout.warnings.push(Warning::NarrowLetteringLeftOut);
            Ok(layout)
        })
    }

    /// In the wide lettering alone, which is enough for a page that is as wide as it is shown.
    pub fn lay_out_wide(&self, size: PageSize, held: Option<&Geometry>) -> Result<Layout, Error> {
        let style = Style::new(&self.scenario.figure, size.width).wide_only();
        layout::lay_out(&self.described.page, size, &style, &self.scenario.words, held)
            .map_err(|no_room| self.refuse(no_room))
    }

    fn refuse(&self, NoRoom(size): NoRoom) -> Error {
        let message = format!("a figure of {} × {} px has no room for its panels", size.width, size.height);
        let hint = "raise `figure.height` or leave it out, or hide the \"title\" and \"legend\"";
        self.scenario.figure.place.error(message).hint(hint).into()
    }

    /// The results of the launches that are played, with all the warnings.
    pub fn results(&self, layout: &Layout) -> Results {
        let mut results = Results::empty();
        for replay in self.replays {
            replay.add_results(&mut results, &self.scenario.words);
        }
        results.warnings = self.warnings(layout);
        results
    }

    /// Those of the scenario, of its runs and of the figure.
    pub fn warnings(&self, layout: &Layout) -> Vec<String> {
        let mut texts = self.scenario.warnings.clone();
        for replay in self.replays {
            add_warnings(&mut texts, replay.warnings(), replay.setup());
        }
        let scene = &layout.scene;
        let mut of_scene = Vec::from_iter(simplification(scene));
        of_scene.extend(style::unseen_colors(scene));
        of_scene.extend(lacking_letters(scene));
        for warning in self.described.warnings.iter().chain(&of_scene).chain(&layout.warnings) {
            let text = warning.to_string();
            // Each panel may have met the same limit.
            if !texts.contains(&text) {
                texts.push(text);
            }
        }
        texts
    }
}

/// Owns up to markers that are drawn less exactly than promised.
fn simplification(scene: &Scene) -> Option<Warning> {
    let markers = scene.nodes.iter().filter(|node| node.marker.is_some());
    let worst =
        markers.flat_map(|node| &node.position).map(|keyframes| keyframes.tolerance()).fold(0.0, f64::max);
    if worst > PROMISED_ACCURACY { Some(Warning::Simplified { pixels: worst }) } else { None }
}

/// A symbol from another font is hardly noticed, but a letter is.
fn lacking_letters(scene: &Scene) -> Option<Warning> {
    let font = scene.typeface.file(false)?;
    let letters: String = scene.characters().into_iter().filter(|letter| letter.is_alphanumeric()).collect();
    let advances = font.advances(&letters, false);
    let lacking: String = letters
        .chars()
        .zip(advances)
        .filter(|(_, advance)| advance.is_none())
        .map(|(letter, _)| letter)
        .collect();
    (!lacking.is_empty()).then_some(Warning::FontLacks(lacking))
}
