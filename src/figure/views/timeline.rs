//! The timeline view: the true position against time, with each launch's prediction as a whisker.

use glam::DVec3;

use super::view::{Plays, View, ViewKind};
use crate::diagnostic::Error;
use crate::figure::context::{Context, series_of};
use crate::figure::layers::entries;
use crate::figure::layers::names::{CLOCK, PREDICTION, RADIUS};
use crate::figure::marks::{
    Axis, Chart, Curve, Depth, Fill, Glyph, LegendEntry, Mark, PathPart, Pen, Plots, Sampler, Series, Shape,
    Swatch, Timed, legend_of,
};
use crate::figure::replay::Replay;
use crate::motion::{Axes, Bend, Chord, Motion, Path, State};
use crate::simulate::{Launch, Outcome};
use crate::words::Phrase;

/// An axis along which the target moves by less than this share of its greatest movement is left out.
const LEAST_MOVEMENT: f64 = 0.02;
/// The share of a strip's range that is spare at each end.
const SPARE: f64 = 0.07;

pub(super) const VIEW: ViewKind = ViewKind { name: "timeline", plays: Plays::EveryLaunch, describe };

fn describe(context: Context<'_>) -> Result<View, Error> {
    let timeline = Timeline::new(context);
    let strips = timeline.strips();
    let charts = |replay| strips.iter().map(|strip| timeline.chart(replay, strip)).collect();
    let panels: Vec<Vec<Chart>> = context.replays.iter().map(charts).collect();
    let legend = panels.iter().flatten().flat_map(|chart| legend_of(&chart.marks)).collect();
    Ok(View::new(context.words.say(Phrase::TimelineHeading), Plots::Strips(panels), legend))
}

struct Timeline<'a> {
    context: Context<'a>,
    time: Axis,
    whisker_sampler: Sampler,
    /// The series of the first shot of all, in which the legend shows a hit and a miss.
    first_series: Series,
}

/// One of the world's axes, and the range of it that all variants show.
struct Strip {
    axis: usize,
    range: Axis,
}

impl<'a> Timeline<'a> {
    fn new(context: Context<'a>) -> Self {
        let launches = context.replays.iter().flat_map(Replay::launches);
        // A blocked shot ends before its whisker does.
        let whisker_ends = launches.clone().flat_map(|launch| [launch.time, launch.time + lookahead(launch)]);
        let ends = context.replays.iter().map(|replay| replay.end(replay.launches()));
        let first_shot = launches.clone().find_map(|launch| launch.shots.first());
        Self {
            context,
            time: Axis::spanning(whisker_ends.chain(ends), 0.0)
                .with_unit(context.words.say(Phrase::SecondUnit)),
            whisker_sampler: Sampler::among(launches.count()),
            first_series: first_shot.map_or(Series::Optimal, |shot| series_of(shot.role)),
        }
    }

    /// A strip for each axis along which the target moves. There is at least one.
    fn strips(&self) -> Vec<Strip> {
        let mut truth = Vec::new();
        let mut believed = Vec::new();
        let mut radius: f64 = 0.0;
        for replay in self.context.replays {
            let target = replay.setup().target.motion().path();
            truth.extend(self.context.variant_sampler().outline(target, self.time.start, self.time.end));
            for launch in replay.launches() {
                believed.extend(self.whisker_sampler.outline(
                    launch.prediction.path(),
                    0.0,
                    lookahead(launch),
                ));
                believed.extend(launch.shots.first().map(|shot| shot.aim.point));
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
        (0..Axes::NAMES.len()).filter(moves).map(strip).collect()
    }

    fn chart(&self, replay: &Replay<'_>, strip: &Strip) -> Chart {
        let words = self.context.words;
        let among = replay.launches().len();
        let start = self.time.start;
        let truth = Curve::of_graph(PathPart {
            motion: graph(replay.setup().target.motion().starting(start), start, strip.axis),
            duration: self.time.end - start,
            sampler: self.context.variant_sampler(),
        });
        let hit_zone = Shape::Ribbon {
            curve: truth.clone(),
            half_height: replay.launches()[0].radius,
            fill: Fill::HitZone,
        };
        let entry = |swatch, phrase| LegendEntry::new(swatch, words.say(phrase));
        let mut marks = vec![
            Mark::line(truth, Pen::Medium, Series::Target, Depth::Guides)
                .explained(entry(Swatch::Line(Series::Target), Phrase::Target)),
            Mark::new(self.whiskers(replay, strip.axis), Series::Prediction, Depth::Guides)
                .in_layer(PREDICTION)
                .explained(entries::prediction(words)),
            Mark::new(hit_zone, Series::Target, Depth::Scenery)
                .in_layer(RADIUS)
                .explained(entry(Swatch::Fill(Fill::HitZone, Series::Target), Phrase::HitRadius)),
            Mark::legend_only(entry(Swatch::Glyph(Glyph::Hit { among }, self.first_series), Phrase::Hit)),
            Mark::legend_only(entry(Swatch::Glyph(Glyph::Miss { among }, self.first_series), Phrase::Miss)),
            self.cursor(replay),
        ];
        marks.extend(replay.launches().iter().map(|launch| self.outcome(replay, launch, strip.axis)));
        marks.extend(self.played_stretch(replay, &strip.range));
        let chart = Chart::new(self.time.clone(), strip.range.clone(), self.context.without_hidden(marks));
        Chart {
            baseline: strip.range.start,
            ..chart.titled(words.titled(Axes::NAMES[strip.axis], &self.context.world().unit))
        }
    }

    fn whiskers(&self, replay: &Replay<'_>, axis: usize) -> Shape {
        let whisker = |launch: &Launch| {
            let motion = graph(launch.prediction.clone(), launch.time, axis);
            Curve::of_graph(PathPart { motion, duration: lookahead(launch), sampler: self.whisker_sampler })
        };
        let fired = replay.launches().iter().filter(|launch| !launch.shots.is_empty());
        Shape::Lines { curves: fired.map(whisker).collect(), pen: Pen::Whisker }
    }

    /// What became of a launch's first shot.
    fn outcome(&self, replay: &Replay<'_>, launch: &Launch, axis: usize) -> Mark {
        let among = replay.launches().len();
        let mark = |glyph, series, after: f64, point: DVec3| {
            Mark::glyph(glyph, Chart::point(launch.time + after, point[axis]), series, Depth::Front)
        };
        let Some(shot) = launch.shots.first() else {
            let glyph = Glyph::NoShot { among };
            let entry =
                LegendEntry::new(Swatch::Glyph(glyph, Series::Muted), self.context.words.say(Phrase::NoShot));
            return mark(glyph, Series::Muted, 0.0, launch.true_position(0.0)).explained(entry);
        };
        if shot.outcome != Outcome::Hit {
            return mark(Glyph::Miss { among }, series_of(shot.role), shot.aim.flight_time, shot.aim.point);
        }
        // A shot can pass through the target on its way to a wrong aim point, so a hit is marked where it happens.
        let point = launch.path_of(replay.setup(), shot).path().position(shot.approach.time);
        mark(Glyph::Hit { among }, series_of(shot.role), shot.approach.time, point)
    }

    /// Shading over the launch that the other views play, unless they play all.
    fn played_stretch(&self, replay: &Replay<'_>, range: &Axis) -> Option<Mark> {
        if replay.played().len() == replay.launches().len() {
            return None;
        }
        let corners = [
            Chart::point(self.within(replay.start), range.end),
            Chart::point(self.within(replay.end(replay.played())), range.start),
        ];
        Some(Mark::new(Shape::Rectangle { corners, fill: Fill::Highlight }, Series::Scenery, Depth::Grid))
    }

    fn cursor(&self, replay: &Replay<'_>) -> Mark {
        let clock = self.context.clock;
        let after = |elapsed: f64| Timed::new(clock.at(elapsed), self.within(replay.start + elapsed));
        let span = clock.span.min(self.time.end - replay.start);
        Mark::new(Shape::Cursor(vec![after(0.0), after(span)]), Series::Scenery, Depth::Details)
            .in_layer(CLOCK)
    }

    fn within(&self, t: f64) -> f64 {
        t.max(self.time.start).min(self.time.end)
    }
}

/// How far a launch's whisker runs: until its first shot arrives.
fn lookahead(launch: &Launch) -> f64 {
    launch.shots.first().map_or(0.0, |shot| shot.aim.flight_time)
}

/// One coordinate of a motion against the scenario's time, where the motion's time 0 is the scenario's `start`.
fn graph(motion: Motion, start: f64, axis: usize) -> Motion {
    Motion::new(Graph { motion, start, axis })
}

struct Graph {
    motion: Motion,
    start: f64,
    axis: usize,
}

impl Path for Graph {
    fn position(&self, t: f64) -> DVec3 {
        let position = self.motion.path().position(t);
        if position.is_finite() { Chart::point(self.start + t, position[self.axis]) } else { DVec3::NAN }
    }

    fn state(&self, t: f64) -> State {
        let state = self.motion.path().state(t);
        State {
            position: self.position(t),
            velocity: Chart::point(1.0, state.velocity[self.axis]),
            acceleration: Chart::point(0.0, state.acceleration[self.axis]),
        }
    }

    /// Time runs straight, and one coordinate is never further from its chord than the whole motion is.
    fn bend(&self, chord: &Chord) -> Bend {
        let path = self.motion.path();
        path.bend(&Chord::of(path, chord.from, chord.to))
    }

    fn cost(&self) -> usize {
        self.motion.path().cost()
    }
}
