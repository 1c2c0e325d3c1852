//! `[target]`: how it really moves.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::DVec3;

use super::checker::{Checker, Decision};
use super::files::Files;
use super::findings::{Checked, Reported};
use super::fire::Fire;
use super::mapping;
use super::quantity::Quantity;
use super::values::{
    SMALLEST, amount, check_dimensions, choice, each, formulas, non_negative, number, positive, vector,
};
use crate::diagnostic::Place;
use crate::motion::{Axes, FormulaPath, Motion, Orbit, Path, Polyline, Repeat, State};
use crate::predict::Subject;
use crate::recording::Recording;
use crate::spec::{AfterLastWaypoint, Key, Number, OrbitSpec, SiteId, TargetSpec, Vector};
use crate::text::trimmed;

#[derive(Clone)]
pub(crate) struct Target {
    /// `None` is a share of the distance at each launch.
    pub radius: Option<f64>,
    /// Its motion, and how the shooter can look at that.
    pub subject: Subject,
    /// The seconds that it takes to pass all of its waypoints, if it has any.
    pub route_time: Option<f64>,
    /// Where its motion is written, for a formula that turns out to have no value.
    pub place: Place,
}

impl Target {
    /// How it really moves.
    pub fn motion(&self) -> &Motion {
        self.subject.motion()
    }
}

pub(super) fn check(
    checker: &mut Checker<'_>,
    table: &Key<TargetSpec>,
    axes: Checked<Axes>,
    fire: Checked<&Fire>,
    files: &mut Files,
) -> Checked<Target> {
    if !checker.sites.is_written(table.site) {
        let hint = "add:\n[target]\nposition = [450, 0]\nor, to fire at nothing, `method = \"given\"` and a `pitch` in [solver]";
        return checker.missing(&[table.site], hint);
    }
    let spec = checker.table(table)?;
    let radius = checker.optional(&spec.radius, positive);
    let course = course(checker, spec, axes, fire, files);
    Ok(Target { radius: radius?, ..course? })
}

/// All but the radius, which is what a weapon's motion has too.
pub(super) fn course(
    checker: &mut Checker<'_>,
    spec: &TargetSpec,
    axes: Checked<Axes>,
    fire: Checked<&Fire>,
    files: &mut Files,
) -> Checked<Target> {
    let Some(form) = checker.one_of(&spec.forms()) else {
        return checker.missing(&spec.forms(), "add `position = [450, 0]`");
    };
    // Until the author chooses one form, no key can be called missing or idle.
    if form.is_contested {
        return Err(Reported);
    }
    note_idle_keys(checker, spec, form.site);
    let mut route_time = None;
    let subject = if form.site == spec.position.site {
        Subject::endless(accelerating(checker, spec, axes)?)
    } else if form.site == spec.formula.site {
        Subject::endless(formula(checker, &spec.formula, fire)?)
    } else if form.site == spec.waypoints.site {
        let route = waypoints(checker, spec)?;
        route_time = Some(route.duration());
        Subject::waiting(Motion::new(route))
    } else {
        Subject::recorded(recording(checker, spec, files)?)
    };
    let place = checker.sites.place(form.site).clone();
    Ok(Target { radius: None, subject, route_time, place })
}

/// Notes the keys that belong to other forms of motion than this one.
fn note_idle_keys(checker: &mut Checker<'_>, spec: &TargetSpec, form: SiteId) {
    let table = checker.sites.key(checker.sites.parent(form));
    let key = checker.sites.key(form);
    let because = &format_args!("on a {table} that is given by `{key}`");
    let decision = Decision { origin: checker.sites.origin(form), because };
    if form != spec.position.site {
        let needs = format!("a {table} given by `position`");
        for key in [spec.velocity.site, spec.acceleration.site, spec.gravity.site, spec.orbit.site] {
            checker.idle(key, &decision, &needs);
        }
    }
    if form != spec.waypoints.site {
        checker.idle(spec.speed.site, &decision, "`waypoints` (with `position`, write a `velocity`)");
        checker.idle(spec.repeat.site, &decision, "`waypoints`");
    }
}

fn accelerating(checker: &mut Checker<'_>, spec: &TargetSpec, axes: Checked<Axes>) -> Checked<Motion> {
    let position = vector(checker, &spec.position);
    let velocity = checker.optional(&spec.velocity, vector);
    let acceleration = checker.optional(&spec.acceleration, vector);
    let gravity = checker.optional(&spec.gravity, amount(Quantity::Gravity));
    let circle = checker.optional(&spec.orbit, circle);
    let axes = axes?;
    let centre = Motion::new(State {
        position: position?,
        velocity: velocity?.unwrap_or_default(),
        acceleration: acceleration?.unwrap_or_default() - axes.up() * gravity?.unwrap_or(0.0),
    });
    Ok(match circle? {
        Some(circle) => circle.around(centre, axes),
        None => centre,
    })
}

/// An orbit without its centre.
struct Circle {
    radius: f64,
    /// Seconds for one turn, which may be negative.
    period: f64,
    /// In radians from +x.
    phase: f64,
}

impl Circle {
    /// In three dimensions the circle is level.
    fn around(&self, centre: Motion, axes: Axes) -> Motion {
        let across = if axes.is_plane() { DVec3::Y } else { axes.across() };
        let first_axis = DVec3::X * self.radius;
        let second_axis = across * self.radius;
        let (sin, cos) = self.phase.sin_cos();
        let at_start = first_axis * cos + second_axis * sin;
        let after_quarter_turn = second_axis * cos - first_axis * sin;
        Motion::new(Orbit::new(centre, at_start, after_quarter_turn, TAU / self.period))
    }
}

fn circle(checker: &mut Checker<'_>, table: &Key<OrbitSpec>) -> Checked<Circle> {
    let spec = checker.table(table)?;
    let radius = checker.required(&spec.radius, "100", non_negative);
    let period = checker.required(&spec.period, "3", period);
    let phase = checker.optional(&spec.phase, number);
    Ok(Circle { radius: radius?, period: period?, phase: phase?.unwrap_or(0.0).to_radians() })
}

fn period(checker: &mut Checker<'_>, key: &Key<Number>) -> Checked<f64> {
    let period = number(checker, key)?;
    if period.abs() < SMALLEST {
        let hint = "it is the seconds for one turn; a negative one reverses it";
        return checker.refuse(key.site, "cannot be 0", hint);
    }
    Ok(period)
}

/// It must have a value at the first launch.
fn formula(checker: &mut Checker<'_>, key: &Key<Vector>, fire: Checked<&Fire>) -> Checked<Motion> {
    let formulas = formulas(&["t"], "[\"650 + 100*cos(2*t)\", \"50 + 20*t\"]")(checker, key)?;
    let path = FormulaPath::new(formulas, Vec::new());
    let start = fire?.start;
    for (item, component) in key.items().iter().zip(path.position(start).to_array()) {
        if !component.is_finite() {
            let hint = "look for a division by zero, or the root or logarithm of a negative number";
            return checker.refuse(item.site, &format!("has no value at t = {}", trimmed(start)), hint);
        }
    }
    Ok(Motion::new(path))
}

fn waypoints(checker: &mut Checker<'_>, spec: &TargetSpec) -> Checked<Polyline> {
    let speed = checker.required(&spec.speed, "100", positive);
    let repeat = checker.optional(&spec.repeat, choice);
    if !spec.waypoints.items().first().is_some_and(|first| checker.sites.is_list(first.site)) {
        let hint = "write it like [[500, 0], [650, 0]]";
        return checker.refuse(spec.waypoints.site, "must be a list of points", hint);
    }
    let points = each(vector)(checker, &spec.waypoints)?;
    let repeat = match repeat? {
        Some(AfterLastWaypoint::Stop) | None => Repeat::Stop,
        Some(AfterLastWaypoint::Loop) => Repeat::Loop,
        Some(AfterLastWaypoint::Bounce) => Repeat::Bounce,
    };
    Ok(Polyline::waypoints(points, speed?, repeat))
}

/// The track of a motion that has one.
pub(super) fn recording(
    checker: &mut Checker<'_>,
    spec: &TargetSpec,
    files: &mut Files,
) -> Checked<Arc<Recording>> {
    let written = mapping::of_track(checker, &spec.track)?;
    let recording = files.recording(&written, checker.sites).map_err(|error| checker.report_all(error))?;
    recording.provenance.warnings.iter().for_each(|warning| checker.warn(warning.clone()));
    check_dimensions(checker, spec.track.first.site, recording.dimensions)?;
    Ok(recording)
}
