//! The timeline view: the true position against time, with each launch's prediction as a whisker.

use glam::{BVec3, DVec3};

use super::graph::graph;
use super::view::{Plays, View, ViewKind};
use crate::diagnostic::Error;
use crate::figure::context::{Context, series_of};
use crate::figure::layers::entries;
use crate::figure::layers::names::{CLOCK, PREDICTION, RADIUS};
use crate::figure::marks::{
    Axis, Chart, Curve, Depth, Fill, Glyph, LegendEntry, Mark, PathPart, Pen, Plots, Sampler, Series, Shape,
    Swatch, Timed, Timing, Wording, legend_of,
};
use crate::figure::replay::Replay;
use crate::figure::summary::hit_count_entry;
use crate::geometry::Interval;
use crate::motion::Axes;
use crate::scenario::TIMELINE_VIEW;
use crate::simulate::{Launch, Outcome};
use crate::text::trimmed;
use crate::words::Phrase;

/// An axis along which the target moves by less than this share of its greatest movement is left out.
const LEAST_MOVEMENT: f64 = 0.02;
/// An aim that is off by more than this many hit radii along an axis makes that axis worth a strip.
const TELLING_RADII: f64 = 2.0;
/// The share of a strip's range that is spare at each end.
const SPARE: f64 = 0.07;
/// All variants together mark no more launches than this, though each may always mark the second number.
const MOST_MARKED: usize = 600;
const ALWAYS_MARKED: usize = 50;
/// Among more launches than this, whiskers would hide the truth, so only so many misses have one.
const MOST_WHISKERS: usize = 60;

pub(super) const VIEW: ViewKind = ViewKind { name: TIMELINE_VIEW, plays: Plays::EveryLaunch, describe };

fn describe(context: Context<'_>) -> Result<View, Error> {
    let words = context.words;
    let timeline = Timeline::new(context)?;
    let strips = timeline.strips();
    let charts = |run| strips.iter().map(|strip| timeline.chart(run, strip)).collect();
    let panels: Vec<Vec<Chart>> = timeline.runs.iter().map(charts).collect();
    let mut legend: Vec<_> = panels.iter().flatten().flat_map(|chart| legend_of(&chart.marks)).collect();
    for replay in context.replays.iter().filter(|replay| replay.plays_all() && replay.played().len() > 1) {
        legend.push(hit_count_entry(context, replay, replay.setup().solver.roles[0]));
    }
    if timeline.stride > 1 {
        let thinned = words.fill(Phrase::Thinned, &[("stride", &timeline.stride.to_string())]);
        legend.push(LegendEntry::new(Swatch::None, thinned).essential());
    }
    let heading = Wording::new(words.say(Phrase::TimelineHeading), words.say(Phrase::TimelineDetail));
    Ok(View::new(heading, Plots::Strips(panels), legend))
}

struct Timeline<'a> {
    context: Context<'a>,
    time: Axis,
    /// The part of that in which anything happens.
    busy: Interval,
    runs: Vec<MarkedRun<'a>>,
    /// One launch in so many is marked.
    stride: usize,
    whisker_sampler: Sampler,
    /// The series of the first shot of all, in which hits are marked.
    hit_series: Series,
}

/// A variant, and those of its launches that are marked.
struct MarkedRun<'a> {
    replay: &'a Replay<'a>,
    launches: Vec<&'a Launch>,
}

/// One of the world's axes, and the range of it that all variants show.
struct Strip {
    axis: usize,
    range: Axis,
}

impl<'a> Timeline<'a> {
    fn new(context: Context<'a>) -> Result<Self, Error> {
        let launches = context.replays.iter().flat_map(Replay::launches);
        // A blocked shot ends before its whisker does.
        let whisker_ends = launches.clone().flat_map(|launch| [launch.time, launch.time + lookahead(launch)]);
        let ends = context.replays.iter().map(|replay| replay.end(replay.launches()));
        let whole = Axis::spanning(whisker_ends.chain(ends), 0.0);
        let shown = context.options.time_range.unwrap_or(Interval { low: whole.start, high: whole.end });
        let busy = Interval { low: shown.low.max(whole.start), high: shown.high.min(whole.end) };
        if busy.length() <= 0.0 {
            let hint = format!("the run lasts from {} s to {} s", trimmed(whole.start), trimmed(whole.end));
            return Err(context
                .options
                .place
                .error("`figure.time_range` is outside the run")
                .hint(hint)
                .into());
        }

        let is_shown =
            |launch: &&Launch| launch.time <= shown.high && launch.time + lookahead(launch) >= shown.low;
        let counts = context.replays.iter().map(|replay| replay.launches().iter().filter(is_shown).count());
        let most = (MOST_MARKED / context.replays.len()).max(ALWAYS_MARKED);
        let stride = counts.max().unwrap_or(0).div_ceil(most).max(1);
        let marked = |replay: &'a Replay<'a>| {
            // Counting from the launch that is played keeps that one.
            let is_marked = |launch: &&Launch| launch.index % stride == replay.played()[0].index % stride;
            MarkedRun {
                replay,
                launches: replay.launches().iter().filter(is_shown).filter(is_marked).collect(),
            }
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

    /// A strip for each axis along which the target moves or, if any aim is well off along
    /// some of those, only for them. There is at least one.
    fn strips(&self) -> Vec<Strip> {
        let mut truth = Vec::new();
        let mut believed = Vec::new();
        let mut radius: f64 = 0.0;
        let mut is_off = BVec3::FALSE;
        for run in &self.runs {
            let target = run.replay.setup().target.motion().path();
            truth.extend(self.context.variant_sampler().outline(target, self.busy.low, self.busy.high));
            for launch in &run.launches {
                believed.extend(self.whisker_sampler.outline(
                    launch.prediction.path(),
                    0.0,
                    lookahead(launch),
                ));
                if let Some(shot) = launch.shots.first() {
                    believed.push(shot.aim.point);
                    let error = shot.aim.point - launch.true_position(shot.aim.flight_time);
                    is_off |= error.abs().cmpgt(DVec3::splat(TELLING_RADII * launch.radius));
                }
                radius = radius.max(launch.radius);
            }
        }
        let movement = truth.iter().fold(DVec3::ZERO, |most, point| most.max((*point - truth[0]).abs()));
        let moves = |axis: &usize| {
            movement[*axis] > LEAST_MOVEMENT * movement.max_element() || *axis == movement.max_position()
        };
        let strip = |axis: usize| {
            let hit_zone = truth.iter().flat_map(|point| [point[axis] - radius, point[axis] + radius]);
            Strip {
                axis,
                range: Axis::spanning(hit_zone.chain(believed.iter().map(|point| point[axis])), SPARE),
            }
        };
        let mut axes: Vec<usize> = (0..Axes::NAMES.len()).filter(moves).collect();
        if axes.iter().any(|&axis| is_off.test(axis)) {
            axes.retain(|&axis| is_off.test(axis));
        }
        axes.into_iter().map(strip).collect()
    }

    fn chart(&self, run: &MarkedRun<'_>, strip: &Strip) -> Chart {
        let words = self.context.words;
        let replay = run.replay;
        let start = self.busy.low;
        let truth = Curve::of_graph(PathPart {
            motion: graph(replay.setup().target.motion().starting(start), start, strip.axis),
            duration: self.busy.length(),
            sampler: self.context.variant_sampler(),
        });
        let radius = run.launches.first().copied().unwrap_or(&replay.launches()[0]).radius;
        let hit_zone = Shape::Ribbon { curve: truth.clone(), half_height: radius, fill: Fill::HitZone };
        let entry = |swatch, phrase| LegendEntry::new(swatch, words.say(phrase));
        // The legend shows them as large as they ever are.
        let key = |glyph, series, phrase| {
            Mark::legend_only(entry(Swatch::Glyph(glyph, series), phrase).essential())
        };
        let mut marks = vec![
            key(Glyph::Hit { among: 1 }, self.hit_series, Phrase::Hit),
            key(Glyph::Miss { among: 1 }, Series::Miss, Phrase::Miss),
            Mark::line(truth, Pen::Thin, Series::Target, Depth::Guides)
                .explained(entry(Swatch::Line(Series::Target), Phrase::Target)),
            Mark::new(self.whiskers(run, strip.axis), Series::Prediction, Depth::Guides)
                .in_layer(PREDICTION)
                .explained(entries::prediction(words)),
            Mark::new(hit_zone, Series::Target, Depth::Scenery)
                .in_layer(RADIUS)
                .explained(entry(Swatch::Fill(Fill::HitZone, Series::Target), Phrase::HitRadius)),
        ];
        marks.extend(self.cursor(replay));
        marks.extend(self.outcomes(run, strip.axis));
        marks.extend(self.played_stretch(replay, &strip.range));
        let chart = Chart::new(self.time.clone(), strip.range.clone(), self.context.without_hidden(marks));
        let axis = words.titled(Axes::NAMES[strip.axis], &self.context.world().unit);
        Chart {
            baseline: strip.range.start,
            is_clipped: self.context.options.time_range.is_some(),
            ..chart.titled(Wording::plain(words.fill(Phrase::AxisOverTime, &[("axis", &axis)])))
        }
    }

    fn whiskers(&self, run: &MarkedRun<'_>, axis: usize) -> Shape {
        let whisker = |launch: &&Launch| {
            let motion = graph(launch.prediction.clone(), launch.time, axis);
            Curve::of_graph(PathPart { motion, duration: lookahead(launch), sampler: self.whisker_sampler })
        };
        let mut launches = run.launches.clone();
        launches.retain(|launch| !launch.shots.is_empty());
        if launches.len() > MOST_WHISKERS {
            launches.retain(|launch| launch.shots[0].outcome != Outcome::Hit);
        }
        let thinned = launches.iter().step_by(launches.len().div_ceil(MOST_WHISKERS).max(1));
        Shape::Lines { curves: thinned.map(whisker).collect(), pen: Pen::Whisker }
    }

    /// What became of each launch's first shot. For a launch that is played, that shows when it happens.
    fn outcomes(&self, run: &MarkedRun<'_>, axis: usize) -> Vec<Mark> {
        let replay = run.replay;
        let among = run.launches.len();
        let mut hits = Outcomes::new(Glyph::Hit { among }, self.hit_series);
        let mut misses = Outcomes::new(Glyph::Miss { among }, Series::Miss);
        let mut unfired = Outcomes::new(Glyph::NoShot { among }, Series::Muted);
        let mut marks = Vec::new();
        for launch in &run.launches {
            let (kind, after, point) = match launch.shots.first() {
                None => (&mut unfired, 0.0, launch.true_position(0.0)),
                // A shot can pass through the target on its way to a wrong aim point, so a hit is marked where it happens.
                Some(shot) if shot.outcome == Outcome::Hit => {
                    (&mut hits, shot.end(), launch.path_of(replay.setup(), shot).path().position(shot.end()))
                }
                Some(shot) => (&mut misses, shot.aim.flight_time, shot.aim.point),
            };
            let at = Chart::point(launch.time + after, point[axis]);
            if replay.plays_all() || launch.index == replay.played()[0].index {
                let elapsed = (launch.time - replay.start + after).min(self.context.clock.span);
                let mark = Mark::glyph(kind.glyph, at, kind.series, Depth::Front);
                marks.push(mark.timed(Timing::since(self.context.clock.at(elapsed))));
            } else {
                kind.points.push(at);
            }
        }
        if run.launches.iter().any(|launch| launch.shots.is_empty()) {
            let swatch = Swatch::Glyph(Glyph::NoShot { among: 1 }, Series::Muted);
            marks.push(Mark::legend_only(
                LegendEntry::new(swatch, self.context.words.say(Phrase::NoShot)).essential(),
            ));
        }
        marks.extend([unfired, misses, hits].map(Outcomes::into_mark));
        marks
    }

    /// Shading over the launch that the other views play, unless they play all.
    fn played_stretch(&self, replay: &Replay<'_>, range: &Axis) -> Option<Mark> {
        if replay.plays_all() {
            return None;
        }
        let played = self.shown_part(replay.start, replay.end(replay.played()))?;
        let corners = [Chart::point(played.low, range.end), Chart::point(played.high, range.start)];
        Some(Mark::new(Shape::Rectangle { corners, fill: Fill::Highlight }, Series::Scenery, Depth::Grid))
    }

    /// It is seen only while the clock is within the range that is shown.
    fn cursor(&self, replay: &Replay<'_>) -> Option<Mark> {
        let clock = self.context.clock;
        let end = replay.start + clock.span;
        let shown = self.shown_part(replay.start, end)?;
        let [from, to] = [shown.low, shown.high].map(|t| Timed::new(clock.at(t - replay.start), t));
        let leaves = self.context.options.time_range.is_some_and(|range| range.high < end);
        let timing = Timing::during(from.t, if leaves { to.t } else { f64::INFINITY });
        Some(
            Mark::new(Shape::Cursor(vec![from, to]), Series::Scenery, Depth::Details)
                .timed(timing)
                .in_layer(CLOCK),
        )
    }

    fn shown_part(&self, from: f64, to: f64) -> Option<Interval> {
        let part = Interval { low: from.max(self.busy.low), high: to.min(self.busy.high) };
        if part.length() >= 0.0 { Some(part) } else { None }
    }
}

/// The outcomes of one kind that are always seen, which make one mark.
struct Outcomes {
    glyph: Glyph,
    series: Series,
    points: Vec<DVec3>,
}

impl Outcomes {
    fn new(glyph: Glyph, series: Series) -> Self {
        Self { glyph, series, points: Vec::new() }
    }

    fn into_mark(self) -> Mark {
        Mark::new(Shape::Glyphs { at: self.points, glyph: self.glyph }, self.series, Depth::Front)
    }
}

/// How far a launch's whisker runs: until its first shot arrives.
fn lookahead(launch: &Launch) -> f64 {
    launch.shots.first().map_or(0.0, |shot| shot.aim.flight_time)
}
