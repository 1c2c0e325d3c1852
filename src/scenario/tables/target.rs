//! `[target]`: how it really moves.

use std::f64::consts::TAU;

use glam::DVec3;

use super::{Files, Recording, world};
use crate::assets::{self, Limit};
use crate::diagnostic::{Diagnostic, Error};
use crate::motion::{Axes, FormulaPath, Motion, Orbit, Path, Polyline, Repeat, State};
use crate::recording;
use crate::scenario::Target;
use crate::scenario::reader::Table;
use crate::scenario::tree::Data;
use crate::scenario::value::Value;
use crate::text::trimmed;

const FORMS: [&str; 4] = ["position", "formula", "waypoints", "track"];

/// `start` is the time of the first launch.
pub(super) fn read(table: &Table<'_>, world: &Table<'_>, start: f64, files: &mut Files) -> Option<Target> {
    let radius = table.get("radius").and_then(|value| value.positive());
    let Some((form, value)) = table.one_of(&FORMS) else {
        table.missing(&FORMS, "add `position = [450, 0]`");
        return None;
    };
    let recording = (form == "track").then(|| recorded(&value, files)).flatten();
    let recorded_until = recording.as_ref().map(|recording| recording.duration);
    let motion = match form {
        "position" => accelerating(table, &value, world),
        "formula" => formula(&value, start),
        "waypoints" => waypoints(table, &value),
        _ => recording.map(|recording| recording.motion),
    };
    table.finish(&format!("on a target that is given by `{form}`"));
    Some(Target { motion: motion?, radius, recorded_until, place: value.node.place.clone() })
}

fn accelerating(table: &Table<'_>, position: &Value<'_>, world: &Table<'_>) -> Option<Motion> {
    let position = position.vector();
    let axes = world::axes(world);
    let [velocity, acceleration] =
        ["velocity", "acceleration"].map(|key| table.get(key).and_then(|value| value.vector()));
    let gravity = table.get("gravity").and_then(|value| value.gravity()).unwrap_or(0.0);
    let orbit = table.get("orbit").map(|value| orbit(&value.table(), axes));
    let centre = Motion::new(State {
        position: position?,
        velocity: velocity.unwrap_or_default(),
        acceleration: acceleration.unwrap_or_default() - axes.up() * gravity,
    });
    let Some(orbit) = orbit else { return Some(centre) };
    orbit.map(|(start, quarter, rate)| Motion::new(Orbit::new(centre, start, quarter, rate)))
}

/// The offset from the centre at first and a quarter of a turn later, and the radians a second.
fn orbit(table: &Table<'_>, axes: Axes) -> Option<(DVec3, DVec3, f64)> {
    let radius = table.require("radius", "100").and_then(|value| value.non_negative());
    let rate = table.require("period", "3").and_then(|value| match value.number()? {
        period if period.abs() < 1e-18 => {
            value.refuse("cannot be 0", "it is the seconds for one turn; a negative one reverses it")
        }
        period => Some(TAU / period),
    });
    let (sin, cos) =
        table.get("phase").and_then(|value| value.number()).unwrap_or(0.0).to_radians().sin_cos();
    let (first, second) =
        (DVec3::X * radius?, if axes == Axes::Plane { DVec3::Y } else { axes.across() } * radius?);
    Some((first * cos + second * sin, second * cos - first * sin, rate?))
}

fn formula(value: &Value<'_>, start: f64) -> Option<Motion> {
    let path =
        FormulaPath::new(value.formulas(&["t"], "[\"650 + 100*cos(2*t)\", \"50 + 20*t\"]")?, Vec::new());
    match value.items().zip(path.position(start).to_array()).find(|(_, component)| !component.is_finite()) {
        Some((item, _)) => item.refuse(
            &format!("has no value at t = {}", trimmed(start)),
            "look for a division by zero, or the root or logarithm of a negative number",
        ),
        None => Some(Motion::new(path)),
    }
}

fn waypoints(table: &Table<'_>, value: &Value<'_>) -> Option<Motion> {
    const REPEATS: [(&str, Repeat); 3] =
        [("stop", Repeat::Stop), ("loop", Repeat::Loop), ("bounce", Repeat::Bounce)];
    let speed = table.require("speed", "100").and_then(|value| value.positive());
    let repeat = table.get("repeat").and_then(|value| value.choice(&REPEATS)).unwrap_or(Repeat::Stop);
    if !value.items().next().is_some_and(|first| matches!(first.node.data, Data::List(_))) {
        return value.refuse("must be a list of points", "write it like [[500, 0], [650, 0]]");
    }
    Some(Motion::new(Polyline::waypoints(value.each(Value::vector)?, speed?, repeat)))
}

fn recorded(value: &Value<'_>, files: &mut Files) -> Option<Recording> {
    let path = files.folder.join(value.string()?);
    if !files.tracks.iter().any(|(known, _)| *known == path) {
        files.named.push(path.clone());
        let track = read_track(value, &path, files);
        files.tracks.push((path.clone(), track));
    }
    let recording = files.tracks.iter().find(|(known, _)| *known == path)?.1.clone()?;
    value.has_dimensions(recording.dimensions).map(|()| recording)
}

fn read_track(value: &Value<'_>, path: &std::path::Path, files: &Files) -> Option<Recording> {
    let size = |path: &std::path::Path| path.metadata().map_or(0, |metadata| metadata.len());
    let earlier: u64 = files.tracks.iter().map(|(known, _)| size(known)).sum();
    if earlier > 0 && Limit::TRACK.check("", earlier + size(path)).is_err() {
        return value.refuse("takes the file's tracks together over the limit of 128 MiB", "split the file");
    }
    let report = |mut diagnostic: Diagnostic| {
        if !path.exists() {
            diagnostic =
                diagnostic.hint("the path starts from the scenario's folder, and has / between folders");
        }
        value.findings.report(diagnostic);
    };
    let bytes = assets::read_table(path, Limit::TRACK).map_err(Error::from);
    let track =
        bytes.and_then(|bytes| recording::read(&path.display().to_string(), bytes)).map_err(|error| {
            error.placed(Some(&value.node.place)).into_diagnostics().into_iter().for_each(report)
        });
    track.ok().map(|(line, dimensions)| Recording {
        duration: line.duration(),
        motion: Motion::new(line),
        dimensions,
    })
}
