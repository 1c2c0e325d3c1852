//! One variant's launches, played on one stage: the order of drawing, and the trails and shadows of whatever moves.

use glam::DVec3;
use kurbo::{Point, Shape as _};

use super::Stage;
use crate::figure::Context;
use crate::figure::canvas::{Canvas, Depth};
use crate::figure::clock::Clock;
use crate::figure::story::Story;
use crate::figure::trace::{Sampler, Trace};
use crate::motion::Path;
use crate::scenario::{FigureOptions, Layer};
use crate::scene::{Ink, Keyframes, Node, Shape};
use crate::simulate::Launch;

pub(in crate::figure) struct Play<'a> {
    pub options: &'a FigureOptions,
    pub stage: &'a Stage<'a>,
    pub stories: &'a [Story<'a>],
    pub story: &'a Story<'a>,
    /// Never empty.
    pub launches: &'a [Launch],
    pub clock: Clock,
    /// Whether markers carry their names. Only views that keep the scenario's own time promise that.
    is_marked: bool,
}

/// A path as it is drawn, and in 3D its shadow on the floor.
pub(super) struct Drawn {
    pub trace: Trace,
    pub shadow: Option<Trace>,
}

impl<'a> Play<'a> {
    pub fn new(
        context: Context<'a>,
        stage: &'a Stage<'a>,
        story: &'a Story<'a>,
        launches: &'a [Launch],
        is_marked: bool,
    ) -> Self {
        Self {
            options: context.options,
            stage,
            stories: context.stories,
            story,
            launches,
            clock: context.clock,
            is_marked,
        }
    }

    /// Labels come last, when there is everything to avoid. `more` adds a view's own things before them.
    pub fn draw(&self, canvas: &mut Canvas, more: impl FnOnce(&mut Canvas)) {
        self.draw_backdrop(canvas);
        let bounds = canvas.bounds;
        (canvas.clip, canvas.bounds) = (self.stage.clip, self.stage.plot.area.inflate(0.0, 2.0));
        self.draw_target(canvas);
        let shots = self.draw_shots(canvas);
        self.draw_weapon(canvas);
        self.draw_beliefs(canvas);
        let reach = self.draw_reach(canvas);
        self.draw_teaching(canvas, &shots);
        more(canvas);
        self.label_shots(canvas, &shots);
        self.label_reach(canvas, reach);
        self.label_wind(canvas);
        (canvas.clip, canvas.bounds) = (None, bounds);
    }

    pub(super) fn is_volley(&self) -> bool {
        self.launches.len() > 1
    }

    /// The figure's time, `after` seconds from a launch.
    pub(super) fn when(&self, launch: &Launch, after: f64) -> f64 {
        self.clock.at(launch.time - self.story.start + after)
    }

    /// `path` from its time 0 to `duration`, where that time 0 is the scenario's `start`.
    pub(super) fn follow(&self, sampler: Sampler, path: &dyn Path, start: f64, duration: f64) -> Drawn {
        let (fine, fitted) = if path.as_parabola().is_some() { Trace::PARABOLA } else { Trace::OTHER };
        let (samples, reached) = sampler.sample(path, 0.0, duration, fine / self.stage.scale);
        let tolerance = fitted.max((reached * self.stage.scale).min(self.stage.plot.area.size().max_side()));
        let project = |place: &dyn Fn(DVec3) -> DVec3, tolerance: f64| {
            let on_page = |&(t, point): &(f64, DVec3)| {
                (self.clock.at(start - self.story.start + t), self.stage.point(place(point)))
            };
            Trace::new(samples.iter().map(on_page).collect(), tolerance)
        };
        let shadow = self.stage.floor.map(|floor| project(&|point| floor.under(point), tolerance.max(0.2)));
        Drawn { trace: project(&|point| point, tolerance), shadow }
    }

    /// A path that is only to be drawn as a line.
    pub fn line(&self, path: &dyn Path, duration: f64) -> Trace {
        let (samples, _) = self.story.launch_sampler.sample(path, 0.0, duration, 0.1 / self.stage.scale);
        // Its times only order it, so they are shares: a slow clock must not make it seem restless.
        Trace::new(
            samples
                .into_iter()
                .map(|(t, point)| (t / duration.max(f64::MIN_POSITIVE), self.stage.point(point)))
                .collect(),
            0.2,
        )
    }

    pub(super) fn marker(&self, glyph: Node, name: &'static str, position: [Keyframes; 2]) -> Node {
        Node { marker: self.is_marked.then_some(name), ..glyph.moving(position) }
    }

    /// A line that draws itself, over a faint one that shows where it will go.
    pub(super) fn draw_trail(
        &self,
        canvas: &mut Canvas,
        trace: &Trace,
        ink: Ink,
        width: f64,
        opacity: Keyframes,
    ) {
        canvas.occupy_line(trace.points());
        if self.options.shows(Layer::Trails) && trace.is_visible() {
            if !self.is_volley() && self.clock.delay == 0.0 {
                canvas.add(Depth::Guides, Node::path(trace.path()).stroke(ink, 1.0).opacity(0.3));
            }
            canvas.add(Depth::Trails, trace.trail().stroke(ink, width).opacity(opacity));
        }
    }

    /// In 3D, the shadow and the drop line that say how far away a marker is.
    pub(super) fn draw_shadow(&self, canvas: &mut Canvas, drawn: &Drawn, ink: Ink, opacity: Keyframes) {
        let Some(shadow) = drawn.shadow.as_ref().filter(|_| self.options.shows(Layer::Shadows)) else {
            return;
        };
        canvas.occupy_line([drawn.trace.last(), shadow.last()]);
        let below = shadow.tracks();
        let drop = Node::line(drawn.trace.tracks(), below.clone()).stroke(ink, 1.0);
        let spot = Node::path(kurbo::Ellipse::new(Point::ZERO, (5.0, 2.2), 0.0).to_path(0.2))
            .fill(ink)
            .moving(below);
        canvas.add(
            Depth::Marks,
            Node::new(Shape::Group(vec![drop.opacity(0.55), spot.opacity(0.55)])).opacity(opacity),
        );
    }

    pub(super) fn draw_ground_track(&self, canvas: &mut Canvas, drawn: &Drawn, ink: Ink) {
        if let Some(shadow) =
            drawn.shadow.as_ref().filter(|shadow| self.options.shows(Layer::Shadows) && shadow.is_visible())
        {
            canvas.add(
                Depth::Guides,
                Node::path(shadow.path())
                    .dashed(ink, 1.0, [2.0, 4.0])
                    .opacity(from_time(self.clock.delay, 0.55)),
            );
        }
    }
}

/// Invisible until the figure's time `t`.
pub(in crate::figure) fn from_time(t: f64, opacity: f64) -> Keyframes {
    Keyframes::steps(0.0, [(t, opacity)])
}
