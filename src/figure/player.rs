//! A figure with all that the command's HTML player shows around it.
#![cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command has a player"))]

use super::clock::Clock;
use super::context::Liveness;
use super::layout::PageSize;
use super::listing::{Listing, listing};
use super::marks::Timed;
use super::replay::Replay;
use super::slider::slider;
use super::staged::{Staged, simulated};
use super::swept::run_name;
use crate::diagnostic::Error;
use crate::report::Results;
use crate::scenario::Scenario;
use crate::scene::{Scene, Slider};

/// The page that the player shows on a phone, which leaves it about this width.
const PHONE_PAGE: PageSize = PageSize { width: 360.0, height: None };

pub(crate) struct PlayerFigure {
    pub scene: Scene,
    /// The same on a page as narrow as a phone, if the scene is wider.
    pub phone_scene: Option<Scene>,
    pub clock: Clock,
    /// The name of each run that is played, by the scenario's time when the clock starts.
    pub starts: Vec<Timed<String>>,
    /// What takes the clock's place in an animated sweep.
    pub slider: Option<Slider>,
    pub listing: Listing,
    /// The results of the launches that are played, and all the warnings.
    pub results: Results,
}

impl PlayerFigure {
    /// `is_wanted` is asked now and then. Once it is false, the work stops with an error.
    pub fn new(scenario: &Scenario, is_wanted: &(dyn Fn() -> bool + Sync)) -> Result<Self, Error> {
        let Scenario { figure: options, words, .. } = scenario;
        let replays = simulated(scenario, is_wanted)?;
        let staged = Staged::new(scenario, &replays, Liveness::default(), is_wanted)?;
        let layout = staged.lay_out_as_written()?;
        let phone_layout =
            if options.width > PHONE_PAGE.width { staged.lay_out(PHONE_PAGE).ok() } else { None };
        let played = if options.shows_each_run() { &replays[..] } else { &replays[..1] };
        let start = |replay: &Replay<'_>| {
            Timed::new(replay.start, run_name(replay.setup(), &staged.keys, words, false).unwrap_or_default())
        };
        Ok(Self {
            results: staged.results(&layout),
            scene: layout.scene,
            phone_scene: phone_layout.map(|layout| layout.scene),
            clock: staged.described.clock,
            starts: played.iter().map(start).collect(),
            slider: staged.study.as_ref().and_then(|study| slider(words, &staged.keys[0], study)),
            listing: listing(&replays),
        })
    }
}
