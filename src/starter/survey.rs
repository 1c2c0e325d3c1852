//! A track that is to be shot at: how it is read, and its size and pace.

use std::path::Path;
use std::sync::Arc;

use glam::DVec3;

use crate::api::Loader;
use crate::assets::{self, Assets, Limit};
use crate::diagnostic::Error;
use crate::motion::Axes;
use crate::recording::{self, Mapping, Pace, Recording};
use crate::scenario::Scenario;
use crate::statistics::percentile;
use crate::text::{grouped, rounded, seconds, trimmed};

/// The target's speed is measured over this many even stretches, and the fastest few are taken for glitches.
const STRETCHES: usize = 100;
const USUAL_SHARE: f64 = 0.95;

pub(crate) struct Survey {
    assets: Arc<dyn Assets>,
    /// Its path starts from the current folder.
    pub mapping: Mapping,
    pub dimensions: usize,
    pub duration: f64,
    /// The usual seconds between its rows, if it has several.
    pub interval: Option<f64>,
    /// The corners of the box that holds it.
    pub low: DVec3,
    pub high: DVec3,
    pub top_speed: f64,
    /// What was read, in a few lines.
    pub account: Vec<String>,
    /// What was guessed at, as advice. It may be empty.
    pub advice: String,
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "a page has them from the scenario"))]
    pub warnings: Vec<String>,
}

impl Survey {
    /// `track` is a path, whose keys are guessed if it needs any, or a table of keys.
    pub fn of(assets: Arc<dyn Assets>, track: &str) -> Result<Self, Error> {
        if !track.trim_start().starts_with('{') {
            let bytes = assets::read_named(&*assets, Path::new(track), Limit::TRACK)
                .map_err(|mistake| mistake.hint("give the path of a table of t, x, y and perhaps z"))?;
            let guessed = recording::guess_track(track, bytes)?;
            let mut survey = Self::of_recording(assets, &guessed.recording, guessed.advice);
            survey.account.extend(guessed.targets.map(|targets| format!("targets   {targets}")));
            return Ok(survey);
        }
        let loader = Loader::new().tracking(track);
        let scenario =
            loader.parse_among(Arc::clone(&assets), "world.up = 'z'\nweapon = { speed = 1, gravity = 0 }")?;
        let target = scenario.setups.first().and_then(|setup| setup.target.as_ref());
        let recording = target.and_then(|target| target.subject.recording());
        let recording = recording.ok_or_else(|| Error::new("--track names no track"))?;
        Ok(Self::of_recording(assets, recording, String::new()))
    }

    /// Most things move further along the ground than up and down. Two columns are taken for a map.
    pub fn axes(&self) -> Axes {
        let extent = self.high - self.low;
        if self.dimensions == 3 && extent.z >= extent.y { Axes::YUp } else { Axes::ZUp }
    }

    /// Reads a scenario that names this track.
    pub(super) fn parse(&self, text: &str) -> Result<Scenario, Error> {
        Loader::new().parse_among(Arc::clone(&self.assets), text)
    }

    fn of_recording(assets: Arc<dyn Assets>, recording: &Recording, advice: String) -> Self {
        let points = recording.points();
        let low = points.iter().copied().fold(DVec3::INFINITY, DVec3::min);
        let high = points.iter().copied().fold(DVec3::NEG_INFINITY, DVec3::max);
        let duration = recording.duration();
        let step = duration / STRETCHES as f64;
        let motion = recording.motion();
        let at = |stretch: usize| motion.path().position(stretch as f64 * step);
        let speeds = (0..STRETCHES).map(|stretch| at(stretch).distance(at(stretch + 1)) / step);
        let mut speeds: Vec<f64> = speeds.filter(|speed| speed.is_finite()).collect();
        let provenance = &recording.provenance;
        Self {
            assets,
            mapping: provenance.mapping.clone(),
            dimensions: recording.dimensions,
            duration,
            interval: provenance.interval,
            low,
            high,
            top_speed: percentile(&mut speeds, USUAL_SHARE).unwrap_or(0.0),
            account: account(recording, low, high),
            advice,
            warnings: provenance.warnings.clone(),
        }
    }
}

fn account(recording: &Recording, low: DVec3, high: DVec3) -> Vec<String> {
    let provenance = &recording.provenance;
    let unit = match provenance.pace {
        Some(Pace::Unit(unit)) => format!(" in {}", unit.symbol()),
        Some(Pace::Rate(rate)) => format!(" at {} a second", trimmed(rate)),
        None => String::new(),
    };
    let rate = provenance
        .interval
        .map_or_else(|| "none".into(), |interval| format!("{} rows a second", rounded(interval.recip())));
    let extent =
        |axis: usize| format!("{} from {} to {}", Axes::NAMES[axis], trimmed(low[axis]), trimmed(high[axis]));
    vec![
        format!(
            "columns   time from {}{unit}; position from {}",
            provenance.time_column,
            provenance.axis_columns.join(", ")
        ),
        format!("rows      {}", grouped(recording.points().len() as u64)),
        format!("duration  {}", seconds(recording.duration())),
        format!("rate      {rate}"),
        format!("extent    {}", (0..recording.dimensions).map(extent).collect::<Vec<_>>().join(", ")),
    ]
}
