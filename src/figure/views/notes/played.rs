//! A note on a run that is played on the scenario's clock.

use super::numbers;
use super::whereabouts::{self, Absence, Whereabouts};
use crate::figure::context::Context;
use crate::figure::marks::{Annotation, Curve, PathPart, Series, Timed, Timing};
use crate::figure::replay::{Replay, featured};
use crate::figure::sweep::Pose;
use crate::scenario::note::{Body, Event, Moment, Note, Pin, Reference};
use crate::simulate::{Effort, Launch};

/// The end of a dimension that keeps in line with something that moves does so in this many steps.
const FOLLOWING_STEPS: u32 = 200;

/// A run, and the launch of it that notes speak of: the last that has a shot.
pub(super) struct Actor<'a> {
    pub replay: &'a Replay<'a>,
    pose: Pose,
}

impl<'a> Actor<'a> {
    pub fn new(replay: &'a Replay<'a>, played: &[Launch]) -> Self {
        let launch = featured(played);
        // The target is seen to move for a while even with no shot.
        let span = Some(replay.span(launch));
        Self { replay, pose: Pose { span, ..Pose::new(replay.setup(), launch, &Effort::default()) } }
    }

    /// The scenario's seconds from the clock's start to the launch.
    fn wait(&self) -> f64 {
        self.pose.time - self.replay.start
    }
}

/// One run's notes, which may speak of the others too.
#[derive(Clone, Copy)]
pub(super) struct Cast<'a> {
    pub context: Context<'a>,
    pub own: &'a Actor<'a>,
    pub all: &'a [Actor<'a>],
}

/// A body at one moment, and the figure's time from which that is known.
struct Sighting {
    place: Whereabouts,
    known_from: f64,
}

/// One of a note's places.
enum Anchor<'a> {
    Fixed(Sighting),
    Following { actor: &'a Actor<'a>, body: Body, way: PathPart },
}

impl<'a> Cast<'a> {
    pub fn annotation(self, note: &Note, series: Series) -> Result<Annotation, Absence> {
        let Self { context, own, .. } = self;
        let anchors: Vec<Anchor<'a>> =
            note.pins.iter().map(|pin| self.anchor(pin)).collect::<Result<_, _>>()?;
        let from = match &note.from {
            Some(moment) => self.when(moment)?,
            None => anchors.iter().map(|anchor| self.known_from(anchor)).fold(0.0, f64::max),
        };
        let until = note.until.as_ref().map_or(Ok(f64::INFINITY), |moment| self.when(moment))?;
        let last_frame = context.clock.end() + context.options.pause;
        if from >= until {
            return Err("it would go before it comes".into());
        }
        if from > last_frame {
            return Err("the figure is over before it comes".into());
        }
        let until = if until > last_frame { f64::INFINITY } else { until };

        let subject = if note.pins.is_empty() { self.subject_of_caption(note)? } else { None };
        let text_at = |t: f64| {
            let places: Vec<Whereabouts> =
                anchors.iter().map(|anchor| self.at(anchor, t)).chain(subject).collect();
            numbers::values(context, note, &own.pose, &places)
                .map(|values| numbers::written(context.words, note, &values))
        };
        let first_text = text_at(from)?;
        let moving_until =
            anchors.iter().map(|anchor| self.moves_until(anchor)).fold(0.0, f64::max).min(until);
        let saying = if moving_until > from {
            numbers::changing(from, moving_until, |t| text_at(t).unwrap_or_default())
        } else {
            numbers::constant(first_text)
        };
        let mut curves: Vec<Curve> = anchors.iter().map(|anchor| self.curve(anchor)).collect();
        let beyond = note.axis(context.world().axes).map(|axis| {
            let steps = if moving_until > from { FOLLOWING_STEPS } else { 0 };
            let end = |step: u32| {
                let t = from + (moving_until - from) * f64::from(step) / f64::from(FOLLOWING_STEPS);
                let [from, to] = [0, 1].map(|index| self.at(&anchors[index], t).position);
                Timed::new(t, whereabouts::along_axis(from, to, axis))
            };
            std::mem::replace(&mut curves[1], Curve::of_frames((0..=steps).map(end).collect()))
        });
        Ok(Annotation { anchors: curves, beyond, saying, series, timing: Timing::during(from, until) })
    }

    /// The run that a name is of: this one, or another variant's at the same point of any sweep.
    fn actor(self, variant: Option<&str>) -> &'a Actor<'a> {
        let point = |actor: &Actor<'_>| actor.replay.setup().point.as_ref().map(|point| point.index);
        let is_named = |actor: &&Actor<'_>| {
            variant.is_some()
                && actor.replay.setup().variant.as_deref() == variant
                && point(actor) == point(self.own)
        };
        self.all.iter().find(is_named).unwrap_or(self.own)
    }

    /// A reference's event, or else its start. That is known when it happens.
    fn event(self, reference: &Reference) -> Result<Sighting, Absence> {
        let clock = self.context.clock;
        let actor = self.actor(reference.variant.as_deref());
        let event = reference.event.unwrap_or(Event::Start);
        let place = whereabouts::at_event(&actor.pose, self.context.world().axes, reference.body, event)?;
        Ok(Sighting { place, known_from: clock.at(actor.wait() + place.time).min(clock.end()) })
    }

    fn when(self, moment: &Moment) -> Result<f64, Absence> {
        match moment {
            Moment::Seconds(seconds) => Ok(self.context.clock.at(*seconds)),
            Moment::Named(reference) => Ok(self.event(reference)?.known_from),
        }
    }

    /// A caption's numbers are of its first event, or else of its first time.
    fn subject_of_caption(self, note: &Note) -> Result<Option<Whereabouts>, Absence> {
        if let Some(reference) = note.events().next() {
            return Ok(Some(self.event(reference)?.place));
        }
        Ok(match note.from.as_ref().or(note.until.as_ref()) {
            Some(Moment::Seconds(seconds)) => Some(Whereabouts::fixed(self.own.pose.origin, *seconds)),
            _ => None,
        })
    }

    fn anchor(self, pin: &Pin) -> Result<Anchor<'a>, Absence> {
        let actor = self.actor(pin.variant());
        let always_at = |place| Anchor::Fixed(Sighting { place, known_from: 0.0 });
        let reference = match pin {
            Pin::Point(point) => return Ok(always_at(Whereabouts::fixed(*point, 0.0))),
            Pin::Obstacle { index, .. } => {
                return whereabouts::of_obstacle(&actor.pose, self.context.world().axes, *index)
                    .map(always_at);
            }
            Pin::Named(reference) => reference,
        };
        let Some(event) = reference.event else {
            return Ok(Anchor::Following {
                actor,
                body: reference.body,
                way: whereabouts::way(&actor.pose, reference.body)?,
            });
        };
        let mut sighting = self.event(reference)?;
        // An aim point is there from the launch, before any shot reaches it.
        if event == Event::Aim && matches!(reference.body, Body::Shot(_)) {
            sighting.known_from = self.context.clock.at(actor.wait());
        }
        Ok(Anchor::Fixed(sighting))
    }

    fn known_from(self, anchor: &Anchor<'_>) -> f64 {
        match anchor {
            Anchor::Fixed(sighting) => sighting.known_from,
            Anchor::Following { actor, body: Body::Shot(_), .. } => self.context.clock.at(actor.wait()),
            Anchor::Following { .. } => self.context.clock.delay,
        }
    }

    fn moves_until(self, anchor: &Anchor<'_>) -> f64 {
        match anchor {
            Anchor::Fixed(_) => 0.0,
            Anchor::Following { actor, body: Body::Shot(_), way } => {
                self.context.clock.at(actor.wait() + way.duration)
            }
            Anchor::Following { .. } => self.context.clock.end(),
        }
    }

    /// An anchor at one of the figure's times.
    fn at(self, anchor: &Anchor<'_>, t: f64) -> Whereabouts {
        match anchor {
            Anchor::Fixed(sighting) => sighting.place,
            Anchor::Following { actor, body, way } => {
                let clock = self.context.clock;
                let t = t.min(self.moves_until(anchor)).max(self.known_from(anchor));
                whereabouts::at_time(
                    &actor.pose,
                    *body,
                    way,
                    (t - clock.delay) * clock.playback - actor.wait(),
                )
            }
        }
    }

    fn curve(self, anchor: &Anchor<'_>) -> Curve {
        let clock = self.context.clock;
        match anchor {
            Anchor::Fixed(sighting) => Curve::through([sighting.place.position]),
            Anchor::Following { actor, body: Body::Shot(_), way } => {
                Curve::played(way.clone(), clock, actor.wait())
            }
            Anchor::Following { actor, way, .. } => {
                self.context.throughout(way.motion.starting(-actor.wait()))
            }
        }
    }
}
