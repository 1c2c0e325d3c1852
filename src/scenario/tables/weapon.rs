//! `[weapon]`: what is fixed about a shot, and how it flies.

use glam::DVec3;

use crate::flight::{Flight, Lift, Tick, TickPhase};
use crate::motion::Axes;
use crate::scenario::reader::Table;
use crate::scenario::value::Value;
use crate::solver::{Fixed, Weapon};

type Reader = fn(&Table<'_>, &Table<'_>, Axes) -> Option<Weapon>;

pub(super) fn read(table: &Table<'_>, world: &Table<'_>, axes: Axes) -> Option<Weapon> {
    let position = table.get("position").and_then(|value| value.vector()).unwrap_or_default();
    let (_, read) = table.kind::<Reader>("kind", &[("ballistic", ballistic), ("parabola", parabola)]);
    Some(Weapon { position, ..read(table, world, axes)? })
}

/// The end of the sentence "this key has no effect …".
pub(super) fn describe(weapon: &Weapon) -> &'static str {
    match weapon.flight.is_faked() {
        true => "on a weapon of kind \"parabola\", whose flight is faked",
        _ => "on a weapon of kind \"ballistic\"",
    }
}

fn ballistic(table: &Table<'_>, world: &Table<'_>, axes: Axes) -> Option<Weapon> {
    let velocity = table.get("velocity").and_then(|value| value.vector()).unwrap_or_default();
    let gravity = table.require("gravity", "9.81").and_then(|value| value.gravity());
    let fixed = match table.one_of(&["speed", "pitch", "flight_time"]) {
        Some(("speed", value)) => value.positive().map(Fixed::Speed),
        Some(("pitch", value)) => pitch(&value, gravity).map(Fixed::Pitch),
        Some((_, value)) => value.positive().map(Fixed::FlightTime),
        None => {
            table.missing(&["speed", "pitch", "flight_time"], "add `speed = 600`");
            None
        }
    };
    let air = table.one_of(&["drag", "tick"]);
    let wind = air.as_ref().and_then(|_| world.get("wind")?.vector()).unwrap_or_default();
    let mut vacuum = Flight::in_vacuum(DVec3::ZERO);
    vacuum.wind = wind;
    let mut flight = match air {
        Some(("drag", value)) => drag(&value.table(), vacuum)?,
        Some((_, value)) => vacuum.with_tick(tick(&value.table())?),
        None => vacuum,
    };
    flight.gravity = axes.up() * -gravity?;
    Some(Weapon { position: DVec3::ZERO, velocity, fixed: fixed?, flight, axes })
}

fn pitch(value: &Value<'_>, gravity: Option<f64>) -> Option<f64> {
    match value.number()? {
        pitch if pitch.abs() >= 90.0 => {
            value.refuse("must be between -90 and 90", "it is in degrees above level")
        }
        _ if gravity == Some(0.0) => value.refuse(
            "cannot be fixed without gravity: no choice of speed bends the shot onto the target",
            "write `speed` or `flight_time` in its place",
        ),
        pitch => Some(pitch.to_radians()),
    }
}

fn drag(table: &Table<'_>, vacuum: Flight) -> Option<Flight> {
    let Some((kind, value)) = table.one_of(&["linear", "quadratic"]) else {
        table.missing(&["linear", "quadratic"], "write `drag = { quadratic = 0.002 }`");
        return None;
    };
    Some(match value.non_negative()? {
        drag if kind == "linear" => vacuum.with_linear_drag(drag),
        drag => vacuum.with_quadratic_drag(drag),
    })
}

fn tick(table: &Table<'_>) -> Option<Tick> {
    const STAGES: [(&str, TickPhase); 3] =
        [("gravity", TickPhase::Gravity), ("drag", TickPhase::Drag), ("move", TickPhase::Move)];
    let rate = table.require("rate", "60").and_then(|value| value.positive());
    let keep = table.get("keep").and_then(|value| match value.positive()? {
        keep if keep > 1.0 => value
            .refuse("cannot be above 1", "it is the share of the velocity that survives a tick, like 0.99"),
        keep => Some(keep),
    });
    let order = table.get("order").and_then(|value| {
        let order = value.each(|stage| stage.choice(&STAGES))?;
        let count = |stage: TickPhase| order.iter().filter(|&&other| other == stage).count();
        let is_sound = |&(_, stage): &(&str, TickPhase)| {
            count(stage) == 1 || (count(stage), stage, keep) == (0, TickPhase::Drag, None)
        };
        if !STAGES.iter().all(is_sound) {
            return value
                .refuse("must name each stage once", "write it like [\"gravity\", \"drag\", \"move\"]");
        }
        Some(order)
    });
    Some(Tick::new(rate?, keep.unwrap_or(1.0), order.as_deref().unwrap_or(&STAGES.map(|(_, stage)| stage))))
}

fn parabola(table: &Table<'_>, _world: &Table<'_>, axes: Axes) -> Option<Weapon> {
    let speed = table.require("speed", "50").and_then(|value| value.positive());
    let lift = match table.one_of(&["curvature", "height"]) {
        Some(("curvature", value)) => Lift::Curvature(axes.up() * value.non_negative()?),
        Some((_, value)) => Lift::Height(axes.up() * value.non_negative()?),
        None => Lift::Share(axes.up() / 4.0),
    };
    let flight = Flight::faked(lift);
    Some(Weapon { position: DVec3::ZERO, velocity: DVec3::ZERO, fixed: Fixed::Speed(speed?), flight, axes })
}
