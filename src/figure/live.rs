//! A figure that is laid out for the room that a page has for it, and that can be dragged.

use kurbo::Point;

use super::context::Liveness;
use super::dragging::{Drag, Placed};
use super::layout::{Geometry, PageSize};
use super::marks::Grip;
use super::staged::{Staged, simulated};
use crate::diagnostic::Error;
use crate::report::Results;
use crate::scenario::{LaunchChoice, Scenario};
use crate::scene::Scene;
use crate::spec::{DragName, Edit};
use crate::words::{Phrase, Words};

pub(crate) struct LiveFigure {
    pub scene: Scene,
    /// Those of the launches that are played.
    pub results: Results,
    pub handles: Vec<PageHandle>,
}

/// A handle, in the page's pixels.
pub(crate) struct PageHandle {
    pub kind: DragName,
    /// What a screen reader calls it.
    pub name: String,
    pub at: Point,
    /// Where the thing is that it moves. A velocity's arrow runs from here.
    pub base: Point,
    /// Whether it is a velocity of which the page shows nothing.
    pub is_at_rest: bool,
}

/// How a figure was fitted to its page, which is kept for as long as a drag lasts.
pub(crate) struct Fit {
    size: PageSize,
    geometry: Geometry,
    /// A slider can change which views there are by default.
    views: Vec<&'static str>,
    /// The launch that every run plays, if they play just one.
    launch: Option<usize>,
}

impl Fit {
    /// Draws a scenario on a page that is fitted to it. A `height` that has no room for it is not kept.
    pub fn new(scenario: &Scenario, width: f64, height: Option<f64>) -> Result<(Self, LiveFigure), Error> {
        let replays = simulated(scenario, &|| true)?;
        let liveness = Liveness { handles: scenario.handles(), is_held: false };
        let staged = Staged::new(scenario, &replays, liveness, &|| true)?;
        let at_height = |height: Option<f64>| {
            let size = PageSize { width, height };
            staged.lay_out_wide(size, None).map(|layout| (size, layout))
        };
        let (size, layout) = at_height(height).or_else(|_| at_height(None))?;
        let results = staged.results(&layout);
        let first = replays[0].played()[0].index;
        let launch = replays.iter().all(|replay| replay.picks(first)).then_some(first);
        let fit = Self { size, geometry: layout.geometry, views: scenario.figure.views.clone(), launch };
        let handles = fit.handles(&fit.geometry, &scenario.words);
        Ok((fit, LiveFigure { scene: layout.scene, results, handles }))
    }

    /// Draws the same scenario with other numbers, under the same axes. What runs out of them is cut off.
    pub fn redraw(&self, mut scenario: Scenario) -> Result<LiveFigure, Error> {
        if scenario.figure.views != self.views {
            return Ok(Self::new(&scenario, self.size.width, self.size.height)?.1);
        }
        // Another launch may be the worst now, and the handles would leap to it.
        if let (LaunchChoice::Worst, Some(launch)) = (scenario.figure.launch, self.launch) {
            scenario.figure.launch = LaunchChoice::One(launch);
        }
        let replays = simulated(&scenario, &|| true)?;
        let liveness = Liveness { handles: scenario.handles(), is_held: true };
        let staged = Staged::new(&scenario, &replays, liveness, &|| true)?;
        let layout = staged.lay_out_wide(self.size, Some(&self.geometry))?;
        let handles = self.handles(&layout.geometry, &scenario.words);
        Ok(LiveFigure { results: staged.results(&layout), scene: layout.scene, handles })
    }

    /// The numbers that the handle with this index gives, after a drag from where it was fitted.
    pub fn dragged(&self, handle: usize, drag: Drag) -> Vec<Edit> {
        self.placed().nth(handle).map_or_else(Vec::new, |(_, placed)| placed.dragged(drag))
    }

    /// Each handle that is in view, with the index of its pane.
    fn placed(&self) -> impl Iterator<Item = (usize, Placed<'_>)> {
        let all = self.geometry.panes.iter().enumerate().flat_map(|(number, pane)| {
            pane.grips.iter().enumerate().map(move |(index, grip)| (number, Placed { pane, grip, index }))
        });
        all.filter(|(_, placed)| placed.is_in_view())
    }

    /// The same handles, in the same order, where they are `now`.
    fn handles(&self, now: &Geometry, words: &Words) -> Vec<PageHandle> {
        let handle = |(pane, placed): (usize, Placed<'_>)| {
            let own = &placed.grip.handle;
            let is_same = |grip: &&Grip| {
                grip.handle.kind == own.kind && grip.handle.vectors[0].key == own.vectors[0].key
            };
            // The runs of an overlay may each have this handle, so the one in the same place in the list comes first.
            let grips = now.panes.get(pane).map_or(&[][..], |pane| &pane.grips);
            let grip = grips.get(placed.index).into_iter().chain(grips).find(is_same).unwrap_or(placed.grip);
            PageHandle {
                kind: own.kind,
                name: name(grip, words),
                at: placed.point(grip),
                base: placed.base(grip),
                is_at_rest: placed.is_at_rest(grip),
            }
        };
        self.placed().map(handle).collect()
    }
}

fn name(Grip { handle, .. }: &Grip, words: &Words) -> String {
    let phrase = match handle.kind {
        DragName::Target => Phrase::TargetHandle,
        DragName::Weapon => Phrase::WeaponHandle,
        DragName::Velocity => Phrase::VelocityHandle,
        DragName::Waypoints => Phrase::WaypointHandle,
        DragName::Obstacles => Phrase::ObstacleHandle,
    };
    let name = words.fill(phrase, &[("number", &(handle.index + 1).to_string())]);
    handle.variant.iter().cloned().chain([name]).collect::<Vec<_>>().join(&words.say(Phrase::Comma))
}
