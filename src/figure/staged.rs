//! A scenario that is simulated and described, and so ready for a page of any size.

use super::context::Liveness;
use super::describe::{Described, describe};
use super::layout::{Layout, NoRoom};
use super::replay::{Replay, replays};
use super::warning::Warning;
use super::{limit, style};
use crate::diagnostic::Error;
use crate::report::Results;
use crate::scenario::Scenario;
use crate::scene::Scene;

/// Markers are promised to be within this many pixels of the physics.
const PROMISED_ACCURACY: f64 = 0.3;

pub(super) struct Staged<'a> {
    scenario: &'a Scenario,
    pub replays: Vec<Replay<'a>>,
    pub described: Described,
}

impl<'a> Staged<'a> {
    /// Once `is_wanted` is false, it fails.
    pub fn new(
        scenario: &'a Scenario,
        liveness: Liveness<'_>,
        is_wanted: &(dyn Fn() -> bool + Sync),
    ) -> Result<Self, Error> {
        limit::check_planned(scenario)?;
        let replays = replays(scenario, is_wanted)?;
        limit::check_fired(&scenario.figure, &replays)?;
        let described = describe(scenario, &replays, liveness, is_wanted)?;
        Ok(Self { scenario, replays, described })
    }

    pub fn refuse(&self, NoRoom(size): NoRoom) -> Error {
        let message = format!("a figure of {} × {} px has no room for its panels", size.width, size.height);
        let hint = "raise `figure.height` or leave it out, or hide the \"title\" and \"legend\"";
        self.scenario.figure.place.error(message).hint(hint).into()
    }

    /// The results of the launches that are played, with all the warnings.
    pub fn results(&self, Layout { scene, warnings, .. }: &Layout) -> Results {
        let mut results = Results::before_any_run(self.scenario);
        for replay in &self.replays {
            results.extend(replay.results(&self.scenario.words), replay.setup());
        }
        let of_scene = simplification(scene)
            .into_iter()
            .chain(style::unseen_colors(scene))
            .chain(lacking_letters(scene));
        let of_scene: Vec<Warning> = of_scene.collect();
        for warning in self.described.warnings.iter().chain(&of_scene).chain(warnings) {
            let warning = warning.to_string();
            // Each panel may have met the same limit.
            if !results.warnings.contains(&warning) {
                results.warnings.push(warning);
            }
        }
        results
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
