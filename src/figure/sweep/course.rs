//! One launch followed through a sweep, in frames so close together that steady change between them is the truth.

use std::sync::Arc;

use glam::DVec3;

use super::gauge::Gauge;
use super::pose::Pose;
use super::quantity::Quantity;
use crate::diagnostic::Error;
use crate::figure::replay::Replay;
use crate::figure::swept::Swept;
use crate::scenario::{Continuum, Scenario, Sweep};
use crate::simulate::{Effort, across, one_launch};
use crate::spec::{LayoutName, Plotted};

/// The range is first cut into this many even parts.
const FIRST_PARTS: u32 = 32;
/// A part is halved until its middle is within this many pixels of the steady change between its ends.
const TOLERANCE: f64 = 0.15;
/// A part that is this share of the range passes in a few microseconds, so a jump or an edge ends the halving.
const LEAST_PART: f64 = 5e-7;
/// A chart that stands still needs no part to be narrower than this, which is under a pixel, except to find a value.
const LEAST_CHART_PART: f64 = 1.0 / 2048.0;
/// All variants together have no more frames than this, though each may always have the second number.
const MOST_FRAMES: usize = 4000;
const ALWAYS_ALLOWED: usize = 250;

#[derive(Clone)]
pub(crate) struct Frame {
    /// How far through the sweep it is, from 0 to 1. Two frames at one share are a jump.
    pub share: f64,
    /// Where its value is along an axis.
    pub place: f64,
    pub pose: Arc<Pose>,
    /// Whether it lies so near the steady change between its neighbours that a drawing can do without it.
    pub is_spare: bool,
}

/// One variant of a scenario with one swept key.
pub(super) struct Follower<'a> {
    pub scenario: &'a Scenario,
    pub sweep: &'a Sweep,
    pub key: &'a Swept,
    pub continuum: Option<Continuum<'a>>,
    /// Its run at each point.
    pub runs: &'a [Replay<'a>],
    pub is_wanted: &'a (dyn Fn() -> bool + Sync),
}

pub(super) struct Course {
    /// In order of their shares.
    pub frames: Vec<Frame>,
    /// Whether it reached its limit while some frames were still too far apart.
    pub is_cut_short: bool,
}

/// A frame, and whether the way from it to the next is known to be steady.
struct Checked {
    frame: Frame,
    /// Its pose as the gauge sees it.
    pixels: Vec<DVec3>,
    is_steady: bool,
}

impl Checked {
    /// Whether it can change smoothly into both, and is drawn as if halfway from one to the other.
    fn is_halfway(&self, before: &Self, after: &Self, gauge: &Gauge) -> bool {
        let is_akin = |other: &Self| self.frame.pose.is_akin(&other.frame.pose);
        let scenery = |checked: &Self| gauge.scenery_in_pixels(&checked.frame.pose);
        is_akin(before)
            && is_akin(after)
            && are_halfway(&self.pixels, &before.pixels, &after.pixels)
            && are_halfway(&scenery(self), &scenery(before), &scenery(after))
    }

    /// Whether the two are drawn alike.
    fn is_like(&self, other: &Self, gauge: &Gauge) -> bool {
        self.is_halfway(other, other, gauge)
    }
}

fn are_halfway(points: &[DVec3], before: &[DVec3], after: &[DVec3]) -> bool {
    let halfway = before.iter().zip(after).map(|(before, after)| before.midpoint(*after));
    !halfway.zip(points).any(|(halfway, point)| halfway.distance_squared(*point) > TOLERANCE * TOLERANCE)
}

impl Follower<'_> {
    /// `None` if the key cannot take every value between its own, as a whole number cannot, or if searches reach their
    /// limit on work, which every frame would take as long to do.
    #[inline(never)]
    pub fn follow(&self) -> Result<Option<Course>, Error> {
        if self.runs.iter().any(|run| run.played()[0].gave_up) {
            return Ok(None);
        }
        let Some(first) = self.frames_at(&self.first_shares())? else { return Ok(None) };
        let gauge = Gauge::new(self.scenario, &first.iter().map(|frame| &*frame.pose).collect::<Vec<_>>());
        let most = (MOST_FRAMES * self.runs.len() / self.scenario.setups.len()).max(ALWAYS_ALLOWED);
        let unchecked =
            |frame: Frame| Checked { pixels: gauge.in_pixels(&frame.pose), frame, is_steady: false };
        let mut checked: Vec<Checked> = first.into_iter().map(unchecked).collect();
        loop {
            let open = self.open_parts(&checked);
            if open.is_empty() || checked.len() + open.len() > most {
                let frames = checked.into_iter().map(|checked| checked.frame).collect();
                return Ok(Some(Course { frames, is_cut_short: !open.is_empty() }));
            }
            let middle = |&part: &usize| checked[part].frame.share.midpoint(checked[part + 1].frame.share);
            let Some(middles) = self.frames_at(&open.iter().map(middle).collect::<Vec<_>>())? else {
                return Ok(None);
            };
            for (part, frame) in open.into_iter().zip(middles).rev() {
                let mut middle = unchecked(frame);
                let [before, after] = [&checked[part], &checked[part + 1]];
                let is_steady = middle.is_halfway(before, after, &gauge);
                // The last steps toward a jump each leave a half beside it, which is too narrow to hide a turn.
                let is_closing_in = after.frame.share - before.frame.share < LEAST_CHART_PART
                    && !before.frame.pose.is_akin(&after.frame.pose);
                let [is_steady_before, is_steady_after] =
                    [before, after].map(|end| is_steady || (is_closing_in && middle.is_like(end, &gauge)));
                checked[part].is_steady = is_steady_before;
                middle.is_steady = is_steady_after;
                middle.frame.is_spare = is_steady;
                checked.insert(part + 1, middle);
            }
        }
    }

    /// Even shares, and those of the points between which a shot comes or goes, which even ones could step over.
    fn first_shares(&self) -> Vec<f64> {
        let mut shares: Vec<f64> =
            (0..=FIRST_PARTS).map(|part| f64::from(part) / f64::from(FIRST_PARTS)).collect();
        let shots = |point: usize| self.runs[point].played()[0].shots.len();
        let changes = (1..self.runs.len()).filter(|&point| shots(point) != shots(point - 1));
        let beside = changes.take(FIRST_PARTS as usize).flat_map(|point| [point - 1, point]);
        shares.extend(beside.map(|point| self.key.share(point)));
        shares.sort_unstable_by(f64::total_cmp);
        shares.dedup_by(|a, b| *a - *b < LEAST_PART);
        shares
    }

    /// The indices of the frames after which another is needed. So one is on each side of the greatest range, until
    /// that is found.
    fn open_parts(&self, checked: &[Checked]) -> Vec<usize> {
        let options = &self.scenario.figure;
        let farthest = if options.plot == Plotted::Range { farthest(checked) } else { None };
        let is_animated = options.layout == LayoutName::Animate;
        let is_open = |&part: &usize| {
            let is_by_farthest = farthest.is_some_and(|farthest| farthest == part || farthest == part + 1);
            let [before, after] = [part, part + 1].map(|index| &checked[index].frame);
            let seeks_value = is_by_farthest || before.pose.shots.len() != after.pose.shots.len();
            let least = if seeks_value || is_animated { LEAST_PART } else { LEAST_CHART_PART };
            (is_by_farthest || !checked[part].is_steady) && after.share - before.share > least
        };
        (0..checked.len() - 1).filter(is_open).collect()
    }

    /// `None` if the key cannot have the value at one of these shares, or they are too much work.
    pub fn frames_at(&self, shares: &[f64]) -> Result<Option<Vec<Frame>>, Error> {
        let Some(continuum) = &self.continuum else { return Ok(None) };
        let frame = |&share: &f64, effort: &Effort| {
            if !(self.is_wanted)() {
                return Err(Error::new("the run is no longer wanted"));
            }
            if effort.is_spent() {
                return Ok(None);
            }
            let place = self.key.place_at(share);
            let Some(setup) = continuum.setup_at(place) else { return Ok(None) };
            let index = self.runs[0].played()[0].index.min(setup.fire.count - 1);
            let pose = Pose::new(&setup, &one_launch(&setup, index, effort)?, effort);
            // Asking again makes the answer the same in whatever order the threads finish.
            Ok((!effort.is_spent()).then(|| Frame { share, place, pose: Arc::new(pose), is_spare: false }))
        };
        Ok(across(shares, Some(self.sweep), frame)?.into_iter().collect())
    }

    /// Frames that hold each of the sweep's own points, and jump halfway to the next.
    pub fn step(&self) -> Vec<Frame> {
        let mut frames = Vec::new();
        let own = |point: usize| self.key.share(point);
        for (point, run) in self.runs.iter().enumerate() {
            let pose = Arc::new(Pose::new(run.setup(), &run.played()[0], &Effort::default()));
            let from = point.checked_sub(1).map_or(0.0, |before| own(before).midpoint(own(point)));
            let to = if point + 1 < self.runs.len() { own(point).midpoint(own(point + 1)) } else { 1.0 };
            let place = self.key.places[point];
            frames.extend([from, own(point), to].map(|share| Frame {
                share,
                place,
                pose: Arc::clone(&pose),
                is_spare: false,
            }));
        }
        frames
    }
}

/// The index of the frame whose first shot has the greatest range.
fn farthest(checked: &[Checked]) -> Option<usize> {
    let range = |index: usize| {
        let first = checked[index].frame.pose.shots.first();
        first.and_then(|shot| Quantity(Plotted::Range).of(&shot.result)).unwrap_or(0.0)
    };
    (0..checked.len()).max_by(|&a, &b| range(a).total_cmp(&range(b)))
}
