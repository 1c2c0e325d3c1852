//! A whole sweep, studied for its figure.

use super::course::{Follower, Frame};
use super::edges::{Edge, edges};
use super::line::{Best, Line};
use super::quantity::Quantity;
use super::schedule::Schedule;
use crate::diagnostic::Error;
use crate::figure::replay::Replay;
use crate::figure::swept::Swept;
use crate::figure::warning::Warning;
use crate::scenario::{Continuum, SWEEP_VIEW, Scenario, Setup, Sweep};
use crate::solver::Role;
use crate::spec::LayoutName;

/// The figure's seconds from one end of a sweep to the other.
const PASS: f64 = 4.0;
/// One that steps gives each value this long, unless a pass would then be too long.
const STEP: f64 = 0.8;
const LONGEST_STEPPED_PASS: f64 = 16.0;
/// Each value that it steps to is a frame of every path, and there would be no time to see more.
const MOST_STEPS: usize = 256;

pub(crate) struct Study<'a> {
    pub quantity: Quantity,
    /// There is at least one.
    pub variants: Vec<VariantStudy<'a>>,
    /// Only an animated sweep has one.
    pub schedule: Option<Schedule>,
    /// Whether the frames pass through every value, and do not step from point to point.
    pub is_continuous: bool,
    pub warning: Option<Warning>,
}

pub(crate) struct VariantStudy<'a> {
    /// One for each point.
    pub runs: &'a [Replay<'a>],
    /// There are none unless they are animated or plotted.
    pub frames: Vec<Frame>,
    pub edges: Vec<Edge>,
    /// One for each role that has any value.
    pub lines: Vec<Line>,
}

impl<'a> Study<'a> {
    /// `None` if the figure only draws each run by itself.
    #[inline(never)]
    pub fn new(
        scenario: &'a Scenario,
        replays: &'a [Replay<'a>],
        keys: &[Swept],
        is_wanted: &(dyn Fn() -> bool + Sync),
    ) -> Result<Option<Self>, Error> {
        let options = &scenario.figure;
        let is_animated = options.layout == LayoutName::Animate;
        let is_needed = is_animated || options.views.contains(&SWEEP_VIEW);
        let sweep = match &scenario.sweep {
            Some(sweep) if is_needed => sweep,
            _ => return Ok(None),
        };
        let has_one_launch = replays.iter().all(|replay| replay.launches().len() == 1);
        // An animation keeps to listed values, but a chart draws the curve through them.
        let has_values_between =
            if is_animated { sweep.axes[0].is_range } else { keys[0].is_to_scale && has_one_launch };
        let is_followed = keys.len() == 1 && has_values_between;
        let follower = |(variant, runs)| Follower {
            scenario,
            sweep,
            key: &keys[0],
            continuum: if is_followed { Continuum::new(scenario, variant) } else { None },
            runs,
            is_wanted,
        };
        let runs_by_variant = replays.chunks(sweep.point_count());
        let followers: Vec<Follower<'_>> = runs_by_variant.clone().enumerate().map(follower).collect();

        let mut courses = None;
        if is_followed {
            courses = followers.iter().map(Follower::follow).collect::<Result<Option<Vec<_>>, _>>()?;
        }
        let is_continuous = courses.is_some();
        let is_cut_short = courses.iter().flatten().any(|course| course.is_cut_short);
        let frames: Vec<Vec<Frame>> = match courses {
            Some(courses) => courses.into_iter().map(|course| course.frames).collect(),
            None if is_animated && sweep.point_count() > MOST_STEPS => return Err(too_many_steps(sweep)),
            None if is_animated => followers.iter().map(Follower::step).collect(),
            None => vec![Vec::new(); followers.len()],
        };

        let quantity = Quantity(options.plot);
        let mut variants = Vec::new();
        for (runs, frames) in runs_by_variant.zip(frames) {
            let between = (is_continuous && has_one_launch).then_some(&frames[..]);
            let lines = lines(sweep, runs, between, quantity)?;
            let edges = if is_continuous { edges(&frames) } else { Vec::new() };
            variants.push(VariantStudy { runs, frames, edges, lines });
        }

        let mut schedule = None;
        if is_animated {
            let poster = variants[0].poster(&keys[0]);
            if is_continuous {
                for (variant, follower) in variants.iter_mut().zip(&followers) {
                    let frames = &mut variant.frames;
                    let index = frames.partition_point(|frame| frame.share < poster);
                    match frames.get_mut(index).filter(|frame| frame.share == poster) {
                        Some(frame) => frame.is_spare = false,
                        None => {
                            frames.splice(index..index, follower.frames_at(&[poster])?.unwrap_or_default());
                        }
                    }
                }
            }
            let pass = if is_continuous { PASS } else { stepped_pass(sweep) };
            schedule = Some(Schedule::new(poster, pass / options.playback.unwrap_or(1.0), options.pause));
        }
        let warning = is_cut_short.then_some(Warning::SweepCutShort);
        Ok(Some(Self { quantity, variants, schedule, is_continuous, warning }))
    }
}

fn stepped_pass(sweep: &Sweep) -> f64 {
    (STEP * (sweep.point_count() - 1) as f64).clamp(STEP, LONGEST_STEPPED_PASS)
}

fn lines(
    sweep: &Sweep,
    runs: &[Replay<'_>],
    frames: Option<&[Frame]>,
    quantity: Quantity,
) -> Result<Vec<Line>, Error> {
    let mut lines = Vec::new();
    for role in [Role::Optimal, Role::Given, Role::Lob] {
        let line = Line::new(sweep, runs, frames, role, quantity)?;
        let between = line.curve.iter().flatten().map(|sample| sample.value);
        if line.values.iter().copied().chain(between).any(|value| value.is_some()) {
            lines.push(line);
        }
    }
    Ok(lines)
}

/// Refuses an animation of too many listed values before any is run. Whether a range steps shows only in its runs.
pub(crate) fn check_listed_steps(scenario: &Scenario) -> Result<(), Error> {
    if let Some(sweep) = &scenario.sweep
        && scenario.figure.layout == LayoutName::Animate
        && !sweep.axes[0].is_range
        && sweep.point_count() > MOST_STEPS
    {
        return Err(too_many_steps(sweep));
    }
    Ok(())
}

fn too_many_steps(sweep: &Sweep) -> Error {
    let message =
        format!("an animation that steps from value to value is over the limit of {MOST_STEPS} of them");
    sweep.place.error(message).hint("take fewer, or draw only the \"sweep\" view").into()
}

impl<'a> VariantStudy<'a> {
    /// Its setup at the first point.
    pub fn setup(&self) -> &'a Setup {
        self.runs[0].setup()
    }

    /// The share of the sweep that a still shows: the best value, or else the middle one of those with most shots.
    fn poster(&self, key: &Swept) -> f64 {
        match self.lines.first().and_then(|line| line.best) {
            Some(Best::Between { share, .. }) => share,
            Some(Best::Point { index, .. }) => key.share(index),
            None => {
                let shots = |point: &usize| self.runs[*point].played_shots().count();
                let most = (0..self.runs.len()).map(|point| shots(&point)).max();
                let fullest: Vec<usize> =
                    (0..self.runs.len()).filter(|point| Some(shots(point)) == most).collect();
                key.share(fullest[(fullest.len() - 1) / 2])
            }
        }
    }
}
