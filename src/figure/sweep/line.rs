//! The plotted result of one variant's shots of one role, over a sweep.

use super::course::Frame;
use super::pose::ShotPose;
use super::quantity::Quantity;
use crate::diagnostic::Error;
use crate::figure::replay::Replay;
use crate::report::Shot;
use crate::scenario::Sweep;
use crate::score::{Merit, best_of};
use crate::simulate::{Effort, Outcome, across};
use crate::solver::Role;
use crate::spec::Plotted;
use crate::statistics::percentile;

/// A range that is within this share of the range at an end of the sweep is no peak.
const FLAT: f64 = 1e-6;

pub(crate) struct Line {
    pub role: Role,
    /// At each point: the hit rate or the median over its launches. `None` if none of those has the shot.
    pub values: Vec<Option<f64>>,
    /// At each point, whether every shot that its value is of was blocked. A hit rate is not of any.
    pub are_blocked: Vec<bool>,
    /// The result between the points too, if there is one launch and the key can take every value.
    pub curve: Option<Vec<Sample>>,
    pub best: Option<Best>,
}

#[derive(Clone, Copy)]
pub(crate) struct Sample {
    /// Where the swept value is along an axis.
    pub place: f64,
    pub value: Option<f64>,
    /// Whether the value is that of a shot which never gets where it was aimed.
    pub is_blocked: bool,
}

/// The greatest hit rate, as a score finds it, or a peak of the range.
#[derive(Clone, Copy)]
pub(crate) enum Best {
    /// The index of a point.
    Point {
        index: usize,
        value: f64,
    },
    Between {
        share: f64,
        value: f64,
    },
}

impl Best {
    pub fn value(self) -> f64 {
        let (Self::Point { value, .. } | Self::Between { value, .. }) = self;
        value
    }
}

impl Line {
    /// `frames` follow the runs' only launch, if they can.
    #[inline(never)]
    pub(super) fn new(
        sweep: &Sweep,
        runs: &[Replay<'_>],
        frames: Option<&[Frame]>,
        role: Role,
        quantity: Quantity,
    ) -> Result<Self, Error> {
        let values = across(runs, Some(sweep), |run, effort| Ok(measure(run, role, quantity, effort)))?;
        let value = |frame: &Frame| quantity.of(&frame.pose.shot(role)?.result);
        let is_of_shots = !quantity.is_hit_rate();
        let are_blocked = runs.iter().map(|run| is_of_shots && is_blocked(run, role)).collect();
        let sample = |frame: &Frame| Sample {
            place: frame.place,
            value: value(frame),
            is_blocked: is_of_shots && frame.pose.shot(role).is_some_and(ShotPose::is_blocked),
        };
        let at_point = |index: usize| Some(Best::Point { index, value: values[index]? });
        let best = match (quantity.0, frames) {
            // Nobody chooses where the target is, so no place of it is the best.
            _ if sweep.axes.iter().any(|axis| axis.key.parts()[0] == "target") => None,
            (Plotted::HitRate, _) if runs.iter().any(|run| run.launches().len() > 1) => {
                best_of(runs.iter().map(|run| merit(run, role))).and_then(at_point)
            }
            (Plotted::Range, _) if role != Role::Given => None,
            (Plotted::Range, Some(frames)) => {
                let peak = peak(&frames.iter().map(value).collect::<Vec<_>>()).map(|index| &frames[index]);
                peak.and_then(|frame| Some(Best::Between { share: frame.share, value: value(frame)? }))
            }
            (Plotted::Range, None) => peak(&values).and_then(at_point),
            _ => None,
        };
        Ok(Self {
            role,
            curve: frames.map(|frames| frames.iter().map(sample).collect()),
            values,
            are_blocked,
            best,
        })
    }
}

fn measure(run: &Replay<'_>, role: Role, quantity: Quantity, effort: &Effort) -> Option<f64> {
    let fired = run.launches().iter().filter_map(|launch| Some((launch, launch.shot(role)?)));
    if quantity.is_hit_rate() {
        let setup = run.setup();
        let is_fired = run.launches().iter().any(|launch| launch.counted_shot(setup, role).is_some());
        return (is_fired && setup.solver.counted_roles().contains(&role))
            .then(|| 100.0 * run.hit_rate(role));
    }
    let numbers =
        fired.filter_map(|(launch, shot)| quantity.of(&Shot::new(run.setup(), launch, shot, effort)));
    percentile(&mut numbers.collect::<Vec<_>>(), 0.5)
}

fn is_blocked(run: &Replay<'_>, role: Role) -> bool {
    let mut shots = run.launches().iter().filter_map(|launch| launch.shot(role)).peekable();
    shots.peek().is_some() && shots.all(|shot| shot.outcome == Outcome::Blocked)
}

fn merit(run: &Replay<'_>, role: Role) -> Merit {
    let misses = run
        .launches()
        .iter()
        .filter_map(|launch| Some(launch.counted_shot(run.setup(), role)?.approach.distance));
    Merit {
        hit_rate: run.hit_rate(role),
        median_miss: percentile(&mut misses.collect::<Vec<_>>(), 0.5),
        radius: run.launches()[0].radius,
    }
}

/// The index of the greatest value, unless that is at an end, past which there may be greater ones.
fn peak(values: &[Option<f64>]) -> Option<usize> {
    let value = |index: usize| values[index].unwrap_or(0.0);
    let greatest = (0..values.len()).rev().max_by(|&a, &b| value(a).total_cmp(&value(b)))?;
    let at_an_end = value(0).max(value(values.len() - 1));
    (value(greatest) > (1.0 + FLAT) * at_an_end).then_some(greatest)
}
