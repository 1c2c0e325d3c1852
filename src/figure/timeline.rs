//! The timeline view: the true position against time, with each launch's prediction as a whisker.

use kurbo::{BezPath, Point, Rect};

use super::canvas::{Canvas, Depth};
use super::chart::{Axis, Plot};
use super::lettering::SMALL;
use super::page::{Entry, Panels, Swatch};
use super::story::Story;
use super::theme::{self, PREDICTION, TARGET};
use super::trace::{Sampler, Trace};
use super::{Context, glyph};
use crate::motion::{Axes, Path};
use crate::scenario::Layer;
use crate::scene::{Ink, Keyframes, Node, Shape, Text};
use crate::simulate::{Launch, Outcome};
use crate::solver::Role;

/// An axis along which the target moves by less than this share of its greatest movement is left out.
const MOVES: f64 = 0.02;
const NAME_ROOM: f64 = 16.0;

pub(super) struct TimelineView<'a> {
    context: Context<'a>,
    whiskers: Sampler,
    time: Axis<'a>,
    /// The index and the range of each axis that is shown. Never empty.
    positions: Vec<(usize, Axis<'static>)>,
}

/// How far a launch's whisker runs: until its first shot arrives.
fn reach(launch: &Launch) -> f64 {
    launch.shots.first().map_or(0.0, |shot| shot.aim.flight_time)
}

impl<'a> TimelineView<'a> {
    pub fn new(context: Context<'a>) -> Self {
        let stories = context.stories;
        let launches = stories.iter().flat_map(|story| &story.launches);
        let whiskers = Sampler::among(launches.clone().count());
        // A blocked shot ends before its whisker does.
        let times = launches.clone().flat_map(|launch| [launch.time, launch.time + reach(launch)]);
        let times = times.chain(stories.iter().map(|story| story.end(&story.launches)));
        let time = Axis::spanning(times, 0.0, "s");
        let truth: Vec<_> = stories
            .iter()
            .flat_map(|story| {
                story.sampler.outline(story.setup.target.motion.path(), time.range.0, time.range.1)
            })
            .collect();
        let beliefs = launches
            .clone()
            .flat_map(|launch| whiskers.outline(launch.prediction.path(), 0.0, reach(launch)));
        let beliefs: Vec<_> = beliefs
            .chain(launches.clone().filter_map(|launch| Some(launch.shots.first()?.aim.point)))
            .collect();
        let radius = launches.map(|launch| launch.radius).fold(0.0, f64::max);
        let travel = truth.iter().fold(glam::DVec3::ZERO, |most, point| most.max((*point - truth[0]).abs()));
        let moving = (0..3)
            .filter(|&axis| travel[axis] > MOVES * travel.max_element() || axis == travel.max_position());
        let range = |axis: usize| {
            let band = truth.iter().flat_map(|point| [point[axis] - radius, point[axis] + radius]);
            (axis, Axis::spanning(band.chain(beliefs.iter().map(|point| point[axis])), 0.07, ""))
        };
        Self { context, whiskers, time, positions: moving.map(range).collect() }
    }

    fn draw_axis(&self, canvas: &mut Canvas, story: &Story<'_>, axis: usize, plot: &Plot<'_>) {
        let (options, clock, area) = (self.context.options, self.context.clock, plot.area);
        plot.draw_axes(canvas, options, Some(plot.y.range.0));
        let scale = area.height() / (plot.y.range.1 - plot.y.range.0);
        let curve = |sampler: Sampler, path: &dyn Path, start: f64, duration: f64| {
            let samples = sampler.sample(path, 0.0, duration, 0.1 / scale).0.into_iter();
            let points = samples.map(|(t, point)| plot.point(start + t, point[axis]));
            // Ordered by x, so that a wide plot may hold more detail.
            Trace::new(points.map(|point| (point.x / 60.0, point)).collect(), 0.2)
        };
        let (from, to) = self.time.range;
        let truth =
            curve(story.sampler, story.setup.target.motion.starting(from).path(), from, to - from).path();
        if options.shows(Layer::Radius) {
            canvas.add(
                Depth::Scenery,
                Node::path(band(&truth, story.launches[0].radius * scale)).fill(TARGET).opacity(0.16),
            );
        }
        canvas.add(Depth::Guides, Node::path(truth).stroke(TARGET, 2.0));
        let (mut whiskers, size) =
            (BezPath::new(), (area.width() / story.launches.len() as f64 / 2.5).clamp(1.5, 3.5));
        for launch in &story.launches {
            let Some(shot) = launch.shots.first() else {
                let at = plot.point(launch.time, launch.truth.path().position(0.0)[axis]);
                canvas.add(Depth::Front, no_shot(size).placed(at));
                continue;
            };
            whiskers
                .extend(curve(self.whiskers, launch.prediction.path(), launch.time, reach(launch)).path());
            // A shot can pass through the target on its way to a wrong aim point, so a hit is marked where it happens.
            let (mark, after, point) = if shot.outcome == Outcome::Hit {
                (
                    Node::circle(size).fill(theme::ink(shot.role)),
                    shot.approach.time,
                    shot.path.path().position(shot.approach.time),
                )
            } else {
                (glyph::cross(theme::ink(shot.role), size), reach(launch), shot.aim.point)
            };
            canvas.add(Depth::Front, mark.placed(plot.point(launch.time + after, point[axis])));
        }
        if options.shows(Layer::Prediction) && !whiskers.is_empty() {
            canvas.add(Depth::Guides, Node::path(whiskers).dashed(PREDICTION, 1.25, [3.0, 4.0]));
        }
        let x = |t: f64| plot.point(t.clamp(from, to), 0.0).x;
        if story.played().len() < story.launches.len() {
            let played = Rect::new(x(story.start), area.y0, x(story.end(story.played())), area.y1);
            canvas.add(Depth::Grid, Node::new(Shape::Rect(played, 0.0)).fill(Ink::Axis).opacity(0.14));
        }
        if options.shows(Layer::Clock) {
            let span = clock.span.min(to - story.start);
            let cursor = Keyframes::through(
                [(clock.at(0.0), x(story.start)), (clock.at(span), x(story.start + span))],
                0.2,
            );
            canvas.add(
                Depth::Marks,
                Node::line([cursor.clone(), area.y0.into()], [cursor, area.y1.into()]).stroke(Ink::Axis, 1.0),
            );
        }
    }
}

/// The area within `half` pixels above and below a curve.
fn band(curve: &BezPath, half: f64) -> BezPath {
    let shifted = |by: f64| kurbo::Affine::translate((0.0, by)) * curve;
    super::trace::between(&shifted(-half), &shifted(half))
}

fn no_shot(size: f64) -> Node {
    Node::circle(size).fill(Ink::Background).stroke(Ink::Muted, 1.25)
}

impl Panels for TimelineView<'_> {
    fn heading(&self) -> String {
        "Position over time, with each launch’s prediction".into()
    }

    fn height(&self, width: f64, _budget: f64) -> f64 {
        let count = self.positions.len() as f64;
        (0.27 * width).clamp(140.0, 240.0) * count.powf(0.55)
    }

    fn least_height(&self, _width: f64) -> f64 {
        62.0 * self.positions.len() as f64
    }

    /// Time needs width more than position needs height.
    fn scale(&self, panel: kurbo::Size) -> f64 {
        panel.width.min(5.0 * panel.height)
    }

    fn legend(&self) -> Vec<Entry> {
        let (options, launches) =
            (self.context.options, self.context.stories.iter().flat_map(|story| &story.launches));
        let mut firsts = launches.map(|launch| launch.shots.first());
        let ink = theme::ink(firsts.clone().flatten().next().map_or(Role::Optimal, |shot| shot.role));
        let entries = [
            (true, Entry::new(Swatch::Line(TARGET, None), "Target", "")),
            (
                options.shows(Layer::Prediction),
                Entry::new(Swatch::Line(PREDICTION, Some(glyph::DASHES)), "Prediction", ""),
            ),
            (
                options.shows(Layer::Radius),
                Entry::new(Node::circle(7.0).fill(TARGET).opacity(0.16), "Hit radius", ""),
            ),
            (true, Entry::new(Node::circle(3.5).fill(ink), "Hit", "")),
            (true, Entry::new(glyph::cross(ink, 3.5), "Miss", "")),
            (firsts.any(|shot| shot.is_none()), Entry::new(no_shot(3.5), "No shot", "")),
        ];
        entries.into_iter().filter_map(|(is_drawn, entry)| is_drawn.then_some(entry)).collect()
    }

    fn draw(&self, canvas: &mut Canvas, variant: usize, panel: Rect) {
        let (story, options) = (&self.context.stories[variant], self.context.options);
        let height = panel.height() / self.positions.len() as f64;
        let plot = |(row, (_, range)): (usize, &(usize, Axis<'static>))| {
            let top = panel.y0 + row as f64 * height;
            Plot::within(
                options,
                Rect::new(panel.x0, top + NAME_ROOM, panel.x1 - 4.0, top + height),
                self.time,
                *range,
            )
        };
        let plots: Vec<Plot<'_>> = self.positions.iter().enumerate().map(plot).collect();
        // One left edge, so that a moment lines up from plot to plot.
        let left = plots.iter().map(|plot| plot.area.x0).fold(0.0, f64::max);
        for (plot, (axis, _)) in plots.iter().zip(&self.positions) {
            let unit = &story.setup.world.unit;
            if options.shows(Layer::Axes) {
                let name = Text::plain(super::chart::titled(Axes::NAMES[*axis], unit), SMALL);
                canvas.write_if_free(name, Point::new(left, plot.area.y0 - 9.0), Ink::Muted);
            }
            self.draw_axis(canvas, story, *axis, &Plot { area: Rect { x0: left, ..plot.area }, ..*plot });
        }
    }
}
