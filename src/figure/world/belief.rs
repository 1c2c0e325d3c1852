//! What the shooter saw and believed, where that differs from the truth.

use glam::DVec3;

use super::play::{Play, from_time};
use super::shots::Leading;
use crate::figure::canvas::{Canvas, Depth, around};
use crate::figure::lettering::SMALL;
use crate::figure::page::{Entry, Swatch};
use crate::figure::story::Story;
use crate::figure::theme::PREDICTION;
use crate::figure::{Context, glyph, words};
use crate::scenario::{FigureOptions, Layer};
use crate::scene::{Ink, Keyframes, Node, Text};
use crate::simulate::{FiredShot, Launch, Outcome};

/// A difference below this share of the distance to the target is less than a pixel or two.
const VISIBLE: f64 = 2e-3;
/// For one launch, and for all of a volley's together.
const MOST_OBSERVATIONS: (usize, usize) = (120, 1500);

/// How far ahead the prediction mattered.
pub(super) fn lookahead(story: &Story<'_>, launch: &Launch) -> f64 {
    launch.shots.last().map_or_else(|| story.span(launch), |shot| shot.aim.flight_time)
}

fn is_visible(launch: &Launch, difference: f64) -> bool {
    difference > VISIBLE * launch.origin.distance(launch.truth.path().position(0.0))
}

pub(super) fn shows_prediction(options: &FigureOptions, story: &Story<'_>, launch: &Launch) -> bool {
    let mut times = (0..=16).map(|step| lookahead(story, launch) * f64::from(step) / 16.0);
    let moves = times.clone().any(|t| {
        is_visible(
            launch,
            launch.prediction.path().position(t).distance(launch.prediction.path().position(0.0)),
        )
    });
    options.shows(Layer::Prediction) && moves && times.any(|t| is_visible(launch, launch.prediction_error(t)))
}

fn shows_aim(options: &FigureOptions, launch: &Launch, shot: &FiredShot) -> bool {
    let error = shot.aim.point.distance(launch.truth.path().position(shot.aim.flight_time));
    options.shows(Layer::Prediction) && (shot.outcome == Outcome::Miss || is_visible(launch, error))
}

/// What the sensor had delivered by a launch, thinned to what can be seen.
pub(super) fn observations(options: &FigureOptions, story: &Story<'_>, launch: &Launch) -> Vec<DVec3> {
    let setup = story.setup;
    let sensor = setup.sensor.filter(|_| options.shows(Layer::Observations));
    let seen = sensor.map_or_else(Vec::new, |sensor| {
        sensor.observe(setup.target.motion.path(), setup.world.axes, launch.time)
    });
    let most = (MOST_OBSERVATIONS.1 / story.played().len()).clamp(1, MOST_OBSERVATIONS.0);
    seen.iter().rev().step_by(seen.len().div_ceil(most).max(1)).map(|one| one.position.into()).collect()
}

pub(super) fn legend(Context { options, stories, .. }: Context<'_>) -> Vec<Entry> {
    let mut launches =
        stories.iter().flat_map(|story| story.played().iter().map(move |launch| (story, launch)));
    let aimed =
        launches.clone().any(|(_, launch)| launch.shots.iter().any(|shot| shows_aim(options, launch, shot)));
    let observed =
        options.shows(Layer::Observations) && stories.iter().any(|story| story.setup.sensor.is_some());
    let predicted = launches.any(|(story, launch)| shows_prediction(options, story, launch));
    let entries = [
        (true, Entry::new(glyph::target(6.0), "Target", "")),
        (predicted, Entry::new(Swatch::Line(PREDICTION, Some(glyph::DASHES)), "Prediction", "")),
        (aimed, Entry::new(glyph::aim_point(6.0), "Aim point", "")),
        (observed, Entry::new(Node::circle(2.0).fill(Ink::Muted), "Observations", "")),
    ];
    entries.into_iter().filter_map(|(is_drawn, entry)| is_drawn.then_some(entry)).collect()
}

impl Play<'_> {
    /// In a volley, each launch's belief stands until the next replaces it. The last that had a shot stays.
    pub(super) fn draw_beliefs(&self, canvas: &mut Canvas) {
        let last = self.launches.iter().rposition(|launch| !launch.shots.is_empty());
        let launches = last.map_or(self.launches, |last| &self.launches[..=last]);
        for (at, launch) in launches.iter().enumerate() {
            let (fired, next) = (self.when(launch, 0.0), launches.get(at + 1));
            let until = |t: Option<f64>, opacity: f64| {
                Keyframes::steps(0.0, [(fired, opacity), (t.unwrap_or(f64::INFINITY), 0.0)])
            };
            let replaced = next.map(|next| self.when(next, 0.0));
            let mut add =
                |node: Node| canvas.add(if node.is_animated() { Depth::Trails } else { Depth::Guides }, node);
            let seen: Vec<_> = observations(self.options, self.story, launch)
                .into_iter()
                .map(|point| self.stage.point(point))
                .collect();
            if !seen.is_empty() {
                add(glyph::dots(seen.iter().copied(), Ink::Muted, 3.0).opacity(until(replaced, 0.6)));
            }
            let line = shows_prediction(self.options, self.story, launch)
                .then(|| self.line(launch.prediction.path(), lookahead(self.story, launch)));
            if let Some(line) = &line {
                add(Node::path(line.path())
                    .dashed(PREDICTION, 1.75, glyph::DASHES)
                    .opacity(until(replaced, 1.0)));
            }
            let aimed = launch.shots.iter().filter(|shot| shows_aim(self.options, launch, shot));
            for shot in aimed.clone() {
                let arrived = next.map(|_| self.when(launch, shot.end()));
                add(glyph::aim_point(9.0)
                    .opacity(until(arrived, 1.0))
                    .placed(self.stage.point(shot.aim.point)));
            }
            if next.is_none() {
                seen.into_iter().for_each(|point| canvas.occupy_around(point, 1.0));
                line.iter().for_each(|line| canvas.occupy_line(line.points()));
                aimed.for_each(|shot| canvas.occupy_around(self.stage.point(shot.aim.point), 10.0));
            }
        }
    }

    /// Says beside the aim point of a miss how wrong the lead was, unless the miss itself says so.
    pub(super) fn label_leads(&self, canvas: &mut Canvas, shots: &[Leading<'_>]) {
        for Leading { launch, shot, .. } in shots.iter().filter(|_| self.options.shows(Layer::Labels)) {
            let is_news =
                shows_aim(self.options, launch, shot) && shot.lead_error.abs() > 1.5 * shot.approach.distance;
            if let Some(how) = words::lead(shot).filter(|_| is_news) {
                let text = format!("led {} {how}", words::length(self.story.setup, shot.lead_error.abs()));
                let opacity = from_time(self.when(launch, shot.end()), 1.0);
                canvas.label(
                    Text::plain(text, SMALL),
                    PREDICTION,
                    opacity,
                    around(self.stage.point(shot.aim.point), 13.0),
                );
            }
        }
    }
}
