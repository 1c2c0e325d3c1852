//! The search view: the solver's own work on the first launch, step by step, and then its shots.
//!
//! Each method has a [`Working`] that asks the solver for its steps. None of them solves anything.

mod heading;
mod iterate;
mod sweep;

use glam::DVec3;
use kurbo::{Point, Rect, Size};

use super::Context;
use super::canvas::{Canvas, Depth};
use super::clock::Clock;
use super::lettering::{BODY, SMALL, wrap};
use super::page::{Entry, Panels};
use super::story::Story;
use super::world::{Framing, Play, Subject};
use crate::diagnostic::Error;
use crate::motion::{Axes, Motion};
use crate::scenario::{FigureOptions, Layer, View};
use crate::scene::{Ink, Keyframes, Text};
use crate::simulate::{Launch, solver};
use crate::solver::{Aim, Method, Solver};

/// In a narrower panel the chart goes under the world, and not beside it.
const SIDE_BY_SIDE: f64 = 520.0;
const LINE: f64 = 17.0;

/// One method's working, ready to be drawn.
trait Working {
    /// What is said, each from its time until the next. The last stays while the shots fly.
    fn narration(&self) -> Vec<(f64, String)>;

    /// The trial shots and points that the frame must hold.
    fn trials(&self) -> (Vec<Aim>, Vec<DVec3>);

    fn legend(&self) -> Vec<Entry>;

    fn draw_world(&self, canvas: &mut Canvas, play: &Play<'_>);

    fn chart_title(&self) -> String;

    fn draw_chart(&self, canvas: &mut Canvas, options: &FigureOptions, area: Rect);
}

/// The launch that is explained.
#[derive(Clone, Copy)]
struct Case<'a> {
    story: &'a Story<'a>,
    launch: &'a Launch,
}

impl<'a> Case<'a> {
    /// With a fresh budget of work.
    fn solver(&self) -> Solver<'a> {
        solver(self.story.setup, self.launch.time, &self.launch.prediction)
    }

    fn flight(&self, aim: &Aim) -> Motion {
        self.story.setup.weapon.flight.path(
            self.launch.origin,
            aim.velocity,
            aim.flight_time,
            aim.flight_time,
        )
    }

    /// The last thing said, when the method has no shot to fire.
    fn failure(&self) -> Option<String> {
        let unsolved = self.story.results.unsolved.first().filter(|_| self.launch.shots.is_empty())?;
        Some(format!("No shot: {}.", unsolved.reason))
    }
}

pub(super) struct SearchView<'a> {
    context: Context<'a>,
    workings: Vec<Box<dyn Working + 'a>>,
    /// Of each working. Kept, since making one runs the solver.
    narrations: Vec<Vec<(f64, String)>>,
    framing: Framing<'a>,
}

impl<'a> SearchView<'a> {
    pub fn new(mut context: Context<'a>) -> Result<Self, Error> {
        let cases: Vec<Case<'a>> =
            context.stories.iter().map(|story| Case { story, launch: &story.played()[0] }).collect();
        let working = |case: &Case<'a>| -> Box<dyn Working + 'a> {
            match case.story.setup.solver.method {
                Method::Exact | Method::Stepping { .. } => Box::new(sweep::Sweep::new(*case)),
                Method::Iterate { .. } => Box::new(iterate::Rounds::new(*case)),
                Method::Heading => Box::new(heading::Angle::new(*case)),
            }
        };
        let workings: Vec<_> = cases.iter().map(working).collect();
        let narrations: Vec<_> = workings.iter().map(|working| working.narration()).collect();
        let delay = narrations.iter().filter_map(|narration| Some(narration.last()?.0)).fold(0.0, f64::max);
        let span = cases
            .iter()
            .map(|case| case.story.end(std::slice::from_ref(case.launch)) - case.story.start)
            .fold(0.0, f64::max);
        context.clock = Clock { delay, span, ..context.clock };
        let mut subject = Subject::new(context, |story| &story.played()[..1])?;
        for (case, working) in cases.iter().zip(&workings) {
            let (aims, points) = working.trials();
            let flights = aims.iter().flat_map(|aim| {
                case.story.launch_sampler.outline(case.flight(aim).path(), 0.0, aim.flight_time)
            });
            subject.points.extend(flights.chain(points).filter(|point| point.length().is_finite()));
        }
        Ok(Self {
            context,
            workings,
            narrations,
            framing: Framing::new(context, view_for(cases[0]), &subject),
        })
    }

    /// The room for the narration, the world and the chart.
    fn parts(&self, panel: Rect) -> [Rect; 3] {
        let narration = self.narrations.iter().flatten();
        let lines = narration.map(|(_, text)| narrated(text, panel.width()).len()).max().unwrap_or(0);
        let rest = Rect { y0: panel.y0 + lines as f64 * LINE + 8.0, ..panel };
        let (world, chart) = if panel.width() >= SIDE_BY_SIDE {
            let split = (rest.x0 + 0.62 * rest.width()).round();
            (Rect { x1: split - 10.0, ..rest }, Rect { x0: split + 10.0, ..rest })
        } else {
            let split = (rest.y0 + 0.53 * rest.height()).round();
            (Rect { y1: split - 4.0, ..rest }, Rect { y0: split + 4.0, ..rest })
        };
        [Rect { y1: rest.y0, ..panel }, world, chart]
    }
}

/// From above, where a method is about lead and the target crosses; otherwise where arcs show.
fn view_for(Case { story, launch }: Case<'_>) -> View {
    let (axes, velocity) = (story.setup.world.axes, launch.prediction.path().state(0.0).velocity);
    let is_about_lead = matches!(story.setup.solver.method, Method::Iterate { .. } | Method::Heading);
    match axes {
        Axes::Plane => View::Side,
        _ if is_about_lead && axes.level(velocity).length() > axes.height(velocity).abs() => View::Top,
        _ => View::ThreeD,
    }
}

fn narrated(text: &str, width: f64) -> Vec<String> {
    wrap(text, BODY, false, width, 4)
}

/// Visible from one of the figure's times until another.
fn during(from: f64, until: f64, opacity: f64) -> Keyframes {
    Keyframes::steps(0.0, [(from, opacity), (until, 0.0)])
}

impl Panels for SearchView<'_> {
    fn heading(&self) -> String {
        "How the aim is found".into()
    }

    fn height(&self, width: f64, _budget: f64) -> f64 {
        if width >= SIDE_BY_SIDE { (0.42 * width).max(280.0) } else { 450.0 }
    }

    fn least_height(&self, width: f64) -> f64 {
        if width >= SIDE_BY_SIDE { 150.0 } else { 280.0 }
    }

    fn scale(&self, panel: Size) -> f64 {
        self.framing.scale(self.parts(panel.to_rect())[1].size())
    }

    fn delay(&self) -> f64 {
        self.context.clock.delay
    }

    fn legend(&self) -> Vec<Entry> {
        let target = Entry::new(super::glyph::target(6.0), "Target", "");
        [target].into_iter().chain(self.workings.iter().flat_map(|working| working.legend())).collect()
    }

    fn draw(&self, canvas: &mut Canvas, variant: usize, panel: Rect) {
        let (story, working, options) =
            (&self.context.stories[variant], &self.workings[variant], self.context.options);
        let ([words, world, chart], narration) = (self.parts(panel), &self.narrations[variant]);
        for (at, (from, text)) in narration.iter().enumerate() {
            let opacity = during(*from, narration.get(at + 1).map_or(f64::INFINITY, |(next, _)| *next), 1.0);
            for (row, line) in narrated(text, panel.width()).into_iter().enumerate() {
                let at = Point::new(words.x0, words.y0 + (row as f64 + 0.5) * LINE);
                canvas
                    .add(Depth::Notes, Text::plain(line, BODY).node(at, Ink::Text).opacity(opacity.clone()));
            }
        }
        canvas.bounds = world.inflate(4.0, 2.0);
        let stage = self.framing.stage(world);
        let play = Play::new(self.context, &stage, story, &story.played()[..1], false);
        play.draw(canvas, |canvas| working.draw_world(canvas, &play));

        canvas.bounds = chart.inflate(4.0, 2.0);
        if let Some(title) = wrap(&working.chart_title(), SMALL, true, chart.width(), 1)
            .pop()
            .filter(|_| options.shows(Layer::Axes))
        {
            canvas.write(Text::bold(title, SMALL), Point::new(chart.x0, chart.y0 + 7.0), Ink::Muted);
        }
        working.draw_chart(canvas, options, Rect { y0: chart.y0 + 24.0, x1: chart.x1 - 6.0, ..chart });
    }
}
