//! The timeline view: the true position against time, with each launch's prediction as a whisker.

use glam::DVec3;

use super::graph::graph;
use super::view::{Plays, View, ViewKind};
use crate::diagnostic::Error;
use crate::figure::context::{Context, series_of};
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
use crate::simulate::{FiredShot, Launch, Outcome};
use crate::text::trimmed;
use crate::words::Phrase;

/// An axis along which the target moves by less than this share of its greatest movement is left out.
const LEAST_MOVEMENT: f64 = 0.02;
/// Errors along an axis explain little if they are under this share of those along another.
const TELLING_SHARE: f64 = 0.4;
/// The share of a strip's range that is spare at each end.
const SPARE: f64 = 0.07;
/// All variants together mark no more launches than this, though each may always mark the second number.
const MOST_MARKED: usize = 600;
const ALWAYS_MARKED: usize = 50;
/// Among more launches than this, whiskers would hide the truth, so only so many misses have one.
const MOST_WHISKERS: usize = 60;

/// Its multiples' fractions are spread evenly, and never repeat.
const GOLDEN_SECTION: f64 = 0.618_033_988_749_895;
/// A target that is never further than this share of its movement from one line moves along that line.
const STRAIGHT: f64 = 0.01;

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

impl MarkedRun<'_> {
    /// Where a shot is some time after its launch. Spread takes it away from its aim point.
    fn position(&self, launch: &Launch, shot: &FiredShot, after: f64) -> DVec3 {
        launch.path_of(self.replay.setup(), shot).path().position(after)
    }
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
            let place = &context.options.time_range_place;
            return Err(place.error("`figure.time_range` is outside the run").hint(hint).into());
        }

        let is_shown =
            |launch: &&Launch| launch.time <= shown.high && launch.time + lookahead(launch) >= shown.low;
        let counts = context.replays.iter().map(|replay| replay.launches().iter().filter(is_shown).count());
        let most = (MOST_MARKED / context.replays.len()).max(ALWAYS_MARKED);
        let stride = counts.max().unwrap_or(0).div_ceil(most).max(1);
        let marked = |replay: &'a Replay<'a>| {
            let shown: Vec<&Launch> = replay.launches().iter().filter(is_shown).collect();
            let pick = |(index, group): (usize, &[&'a Launch])| {
                let played = group.iter().find(|launch| launch.index == replay.played()[0].index);
                // A fixed stride could keep step with the target, and mark nothing but misses.
                let share = (index as f64 * GOLDEN_SECTION).fract();
                *played.unwrap_or(&group[(share * group.len() as f64) as usize])
            };
            MarkedRun { replay, launches: shown.chunks(stride).enumerate().map(pick).collect() }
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

    /// A strip for each axis along which shots miss or, if none does, along which the target moves. For a target that
    /// keeps to one line all would look alike, so then there is one. There is never none.
    fn strips(&self) -> Vec<Strip> {
        let mut truth = Vec::new();
        let mut believed = Vec::new();
        let mut radius: f64 = 0.0;
        let mut worst_error = DVec3::ZERO;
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
                    let arrival = run.position(launch, shot, shot.aim.flight_time);
                    believed.push(arrival);
                    let error = arrival - launch.true_position(shot.aim.flight_time);
                    worst_error = worst_error.max(error.abs());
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
        let is_off =
            |&axis: &usize| worst_error[axis] > radius.max(TELLING_SHARE * worst_error.max_element());
        let mut axes: Vec<usize> = (0..Axes::NAMES.len()).filter(is_off).collect();
        if axes.is_empty() {
            axes.extend((0..Axes::NAMES.len()).filter(moves));
        }
        if axes.iter().all(moves) && is_straight(&truth) {
            axes.sort_by(|&a, &b| movement[b].total_cmp(&movement[a]));
            axes.truncate(1);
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
        let mut marks = vec![
            Mark::new(self.whiskers(run, strip.axis), Series::Prediction, Depth::Scenery)
                .in_layer(PREDICTION)
                .explained(entry(Swatch::Dashes(Series::Prediction), Phrase::Predicted).essential()),
            Mark::line(truth, Pen::Medium, Series::Target, Depth::Guides)
                .explained(entry(Swatch::Line(Series::Target), Phrase::TruePath).essential()),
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
        let mut hits = Outcomes::new(|among| Glyph::Hit { among }, self.hit_series, Phrase::Hit);
        let mut misses = Outcomes::new(|among| Glyph::Miss { among }, Series::Miss, Phrase::Miss);
        let mut unfired = Outcomes::new(|among| Glyph::NoShot { among }, Series::Muted, Phrase::NoShot);
        let mut marks = Vec::new();
        for launch in &run.launches {
            let (kind, after, point) = match launch.shots.first() {
                None => (&mut unfired, 0.0, launch.true_position(0.0)),
                // A shot can pass through the target on its way to a wrong aim point, so a hit is marked where it happens.
                Some(shot) if shot.outcome == Outcome::Hit => {
                    (&mut hits, shot.end(), run.position(launch, shot, shot.end()))
                }
                Some(shot) => {
                    (&mut misses, shot.aim.flight_time, run.position(launch, shot, shot.aim.flight_time))
                }
            };
            kind.occurs = true;
            let at = Chart::point(launch.time + after, point[axis]);
            if replay.plays_all() || launch.index == replay.played()[0].index {
                let elapsed = (launch.time - replay.start + after).min(self.context.clock.span);
                let mark = Mark::glyph((kind.glyph)(among), at, kind.series, Depth::Front);
                marks.push(mark.timed(Timing::since(self.context.clock.at(elapsed))));
            } else {
                kind.points.push(at);
            }
        }
        for kind in [hits, misses, unfired].into_iter().filter(|kind| kind.occurs) {
            // The legend shows it as large as it ever is.
            let swatch = Swatch::Glyph((kind.glyph)(1), kind.series);
            let entry = LegendEntry::new(swatch, self.context.words.say(kind.name)).essential();
            let always_seen = Shape::Glyphs { at: kind.points, glyph: (kind.glyph)(among) };
            marks.push(Mark::new(always_seen, kind.series, Depth::Front).explained(entry));
        }
        marks
    }

    /// Shading over the launch that the other views play, unless they play all.
    fn played_stretch(&self, replay: &Replay<'_>, range: &Axis) -> Option<Mark> {
        if replay.plays_all() {
            return None;
        }
        let played = self.shown_part(replay.start, replay.end(replay.played()))?;
        let corners = [Chart::point(played.low, range.end), Chart::point(played.high, range.start)];
        let swatch = Swatch::Fill(Fill::Highlight, Series::Scenery);
        let shading =
            Mark::new(Shape::Rectangle { corners, fill: Fill::Highlight }, Series::Scenery, Depth::Grid);
        Some(shading.explained(LegendEntry::new(swatch, self.context.words.say(Phrase::Played))))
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

/// The outcomes of one kind.
struct Outcomes {
    /// Its glyph among so many launches.
    glyph: fn(usize) -> Glyph,
    series: Series,
    name: Phrase,
    occurs: bool,
    /// Those that are always seen, which make one mark.
    points: Vec<DVec3>,
}

impl Outcomes {
    fn new(glyph: fn(usize) -> Glyph, series: Series, name: Phrase) -> Self {
        Self { glyph, series, name, occurs: false, points: Vec::new() }
    }
}

fn is_straight(points: &[DVec3]) -> bool {
    let offsets = || points.iter().map(|&point| point - points[0]);
    let longest = offsets().max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
    offsets().all(|offset| offset.cross(longest).length() <= STRAIGHT * longest.length_squared())
}

/// How far a launch's whisker runs: until its first shot arrives.
fn lookahead(launch: &Launch) -> f64 {
    launch.shots.first().map_or(0.0, |shot| shot.aim.flight_time)
}
