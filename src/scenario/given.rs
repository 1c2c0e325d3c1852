//! The part of `[solver]` for aims that are not the solver's: written, asked of a program, or logged.

use std::sync::Arc;

use glam::DVec3;

use super::checker::Checker;
use super::files::Files;
use super::findings::{Checked, Reported};
use super::fire::MOST_LAUNCHES;
use super::values::within;
use super::weapon::within_range;
use super::{mapping, mount, predictor, target};
use crate::diagnostic::Place;
use crate::predict::Command;
use crate::recording::Log;
use crate::solver::Weapon;
use crate::spec::{self, MethodName, SolverSpec, Spec};
use crate::text::{grouped, trimmed};

#[derive(Clone)]
pub(crate) enum GivenAim {
    /// The unit vector along the barrel at every launch.
    Fixed(DVec3),
    /// It is asked at each launch. `place` is where it is written.
    Command { command: Command, place: Place },
    /// It has a shot for each launch.
    Log(Arc<Log>),
}

impl GivenAim {
    /// The name of its method.
    pub fn name(&self) -> &'static str {
        spec::name_of(match self {
            Self::Fixed(_) => MethodName::Given,
            Self::Command { .. } => MethodName::Command,
            Self::Log(_) => MethodName::Log,
        })
    }
}

/// The solver's keys, if its method is a log.
pub(super) fn replaying(spec: &Spec) -> Option<&SolverSpec> {
    spec.solver.value.as_ref().filter(|solver| solver.method.value == Some(MethodName::Log))
}

/// The log of a scenario whose method is that. It is read before the rest, since it has the times of the launches.
pub(super) fn log(checker: &mut Checker<'_>, spec: &Spec, files: &mut Files) -> Checked<Option<Arc<Log>>> {
    let Some(solver) = replaying(spec) else { return Ok(None) };
    let key = solver.log.first.site;
    if !checker.sites.is_written(key) {
        return checker.missing(&[key], "add `log = \"shots.csv\"`, a table of t, pitch and yaw");
    }
    let written = mapping::of_log(checker, &solver.log);
    let movers = [Some(&spec.target), spec.weapon.value.as_ref().map(|weapon| &weapon.motion)];
    let mut movers = movers.into_iter().flatten().filter_map(|table| table.value.as_ref());
    let tracked = movers.find(|mover| mover.is_track(checker.sites));
    let track = tracked.map(|mover| target::recording(checker, mover, files)).transpose()?;
    let log = files.log(&written?, track, checker.sites).map_err(|error| checker.report_all(error))?;
    log.warnings.iter().for_each(|warning| checker.warn(warning.clone()));
    if log.shots.len() as u64 > MOST_LAUNCHES {
        let is = format!("is over the limit of {} shots", grouped(MOST_LAUNCHES));
        return checker.refuse(key, &is, "keep a stretch of it, with the keys `from` and `to`");
    }
    Ok(Some(log))
}

/// `None` for a method that solves for the aim.
pub(super) fn check(
    checker: &mut Checker<'_>,
    spec: &SolverSpec,
    weapon: Checked<Weapon>,
    log: Checked<Option<Arc<Log>>>,
    files: &mut Files,
) -> Checked<Option<GivenAim>> {
    let Some(name) = spec.given_method() else { return Ok(None) };
    if weapon.is_ok_and(|weapon| weapon.flight.is_faked()) {
        let is = format!(
            "cannot be \"{}\" for a \"parabola\", whose arc is drawn to an aim point",
            spec::name_of(name)
        );
        return checker.refuse(spec.method.site, &is, "use a ballistic weapon");
    }
    let given = match log? {
        Some(log) => logged(checker, spec, weapon?, log)?,
        None if name == MethodName::Command => command(checker, spec, files)?,
        None => fixed(checker, spec, weapon)?,
    };
    Ok(Some(given))
}

fn fixed(checker: &mut Checker<'_>, spec: &SolverSpec, weapon: Checked<Weapon>) -> Checked<GivenAim> {
    let pitch = checker.required(&spec.pitch, "45", within(-90.0..=90.0));
    let yaw = mount::yaw(checker, &spec.yaw, weapon.map(|weapon| weapon.axes));
    let Weapon { axes, limits, .. } = weapon?;
    within_range(checker, &spec.pitch, pitch?, limits.pitch)?;
    Ok(GivenAim::Fixed(axes.direction(pitch?, yaw?)))
}

fn command(checker: &mut Checker<'_>, spec: &SolverSpec, files: &mut Files) -> Checked<GivenAim> {
    let words = checker.required(&spec.command, Command::EXAMPLE, predictor::words)?;
    let place = checker.sites.place(spec.command.site).clone();
    let command = files.command(words, &place, &checker.params);
    predictor::check_allowed(checker, &command, spec.command.site)?;
    Ok(GivenAim::Command { command, place })
}

/// Holds a log to the weapon that is to fire its shots.
fn logged(checker: &mut Checker<'_>, spec: &SolverSpec, weapon: Weapon, log: Arc<Log>) -> Checked<GivenAim> {
    let key = spec.log.first.site;
    let first = log.shots.first().ok_or(Reported)?;
    if first.speed.is_none() && weapon.speed().is_none() {
        let hint = "give the weapon a `speed`, or name the log's column with the key `speed`";
        return checker.refuse(key, "has no speed, and this weapon chooses one for each shot", hint);
    }
    if !log.has_yaw && !weapon.axes.is_plane() {
        let hint = "call its column `yaw`, or name it with the key `yaw`";
        return checker.refuse(key, "has no yaw, which a scenario in three dimensions needs", hint);
    }
    for shot in &log.shots {
        let at = || trimmed(shot.time);
        if !weapon.axes.has_yaw(shot.yaw) {
            let is = format!(
                "has a yaw of {} at t = {}, which leaves the plane of a scenario in two dimensions",
                trimmed(shot.yaw),
                at()
            );
            return checker.refuse(key, &is, "for a game that is seen from above, set `world.up = \"z\"`");
        }
        if shot.speed.is_some_and(|speed| speed < 0.0 || (speed == 0.0 && !weapon.flight.thrust.pushes())) {
            return checker.refuse(
                key,
                &format!("has a speed that is not above 0 at t = {}", at()),
                "remove that row",
            );
        }
    }
    Ok(GivenAim::Log(log))
}
