//! The stretch of time that a timeline shows, and the launches that it marks.

use glam::DVec3;

use crate::diagnostic::Error;
use crate::figure::context::{Context, series_of};
use crate::figure::marks::{Axis, Sampler, Series};
use crate::figure::replay::Replay;
use crate::figure::views::thinning::{stride, thinned};
use crate::geometry::Interval;
use crate::simulate::{FiredShot, Launch, Outcome};
use crate::text::trimmed;
use crate::words::Phrase;

pub(super) struct Timeline<'a> {
    pub context: Context<'a>,
    pub time: Axis,
    /// The part of that in which anything happens.
    pub busy: Interval,
    pub runs: Vec<MarkedRun<'a>>,
    /// One launch in so many is marked.
    pub stride: usize,
    pub whisker_sampler: Sampler,
    /// The series of the first shot of all, in which hits are marked.
    pub hit_series: Series,
}

/// A variant, and those of its launches that are marked.
pub(super) struct MarkedRun<'a> {
    pub replay: &'a Replay<'a>,
    pub launches: Vec<&'a Launch>,
}

impl MarkedRun<'_> {
    /// Where a shot is some time after its launch. Spread takes it away from its aim point.
    pub fn position(&self, launch: &Launch, shot: &FiredShot, after: f64) -> DVec3 {
        launch.path_of(self.replay.setup(), shot).path().position(after)
    }
}

/// The seconds after its launch when a shot should arrive, or is stopped short of that.
pub(super) fn arrival(shot: &FiredShot) -> f64 {
    if shot.outcome == Outcome::Blocked { shot.end() } else { shot.aim.flight_time }
}

impl<'a> Timeline<'a> {
    pub fn new(context: Context<'a>) -> Result<Self, Error> {
        let launches = context.replays.iter().flat_map(Replay::launches);
        // A blocked shot ends before its whisker does.
        let whisker_ends = launches.clone().flat_map(|launch| [launch.time, launch.time + lookahead(launch)]);
        let ends = context.replays.iter().map(|replay| replay.end(replay.launches()));
        let whole = Axis::spanning(whisker_ends.chain(ends), 0.0);
        let whole = Interval { low: whole.start, high: whole.end };
        let shown = context.options.time_range.unwrap_or(whole);
        let busy = shown.overlap(whole);
        if busy.length() <= 0.0 {
            let hint = format!("the run lasts from {} s to {} s", trimmed(whole.low), trimmed(whole.high));
            let place = &context.options.time_range_place;
            return Err(place.error("`figure.time_range` is outside the run").hint(hint).into());
        }

        let is_shown =
            |launch: &&Launch| launch.time <= shown.high && launch.time + lookahead(launch) >= shown.low;
        let counts = context.replays.iter().map(|replay| replay.launches().iter().filter(is_shown).count());
        let stride = stride(&counts.collect::<Vec<_>>());
        let marked = |replay: &'a Replay<'a>| {
            let shown: Vec<&Launch> = replay.launches().iter().filter(is_shown).collect();
            let is_played = |launch: &&Launch| launch.index == replay.played()[0].index;
            MarkedRun { replay, launches: thinned(&shown, stride, is_played).into_iter().copied().collect() }
        };
        let runs: Vec<MarkedRun<'a>> = context.replays.iter().map(marked).collect();
        let first_shot = launches.clone().find_map(|launch| launch.shots.first());
        Ok(Self {
            context,
            time: Axis::new(shown.low, shown.high).with_unit(context.words.say(Phrase::SecondUnit)),
            busy,
            whisker_sampler: Sampler::among(runs.iter().map(|run| run.launches.len()).sum()),
            runs,
            stride,
            hit_series: first_shot.map_or(Series::Optimal, |shot| series_of(shot.role)),
        })
    }

    /// The part of a stretch of time that is shown.
    pub fn shown_part(&self, from: f64, to: f64) -> Option<Interval> {
        let part = Interval { low: from, high: to }.overlap(self.busy);
        if part.length() >= 0.0 { Some(part) } else { None }
    }
}

/// How far a launch's whisker runs: until its first shot arrives.
pub(super) fn lookahead(launch: &Launch) -> f64 {
    launch.shots.first().map_or(0.0, |shot| shot.aim.flight_time)
}
