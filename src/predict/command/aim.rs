//! What an aiming command answers, and what can be wrong with it.

use glam::DVec3;
use serde_json::{Map, Value};

use super::answer::{FINITE_HINT, Protocol, QUOTED};
use crate::assets::Fault;
use crate::input::LARGEST;
use crate::motion::Axes;

pub(super) const AIMS: Protocol = Protocol {
    is_answer: |line| line.trim_start_matches(['\u{feff}', ' ']).starts_with('{'),
    shape: "answer with one line: {\"pitch_deg\": 30, \"yaw_deg\": 0}, {\"velocity\": [x, y]}, or {} to hold fire; \
            print anything else to stderr",
};

/// The weapon at one launch, as a command is told of it.
pub(crate) struct Gun {
    pub position: DVec3,
    pub velocity: DVec3,
    /// `None` if it is chosen for each shot.
    pub speed: Option<f64>,
    pub gravity: f64,
}

/// How a command wants its shot to leave the barrel.
pub(crate) struct Order {
    /// A unit vector.
    pub direction: DVec3,
    pub speed: f64,
}

/// The order in an answer, or `None` to hold fire.
pub(super) fn order(line: &str, gun: &Gun, axes: Axes) -> Result<Option<Order>, Fault> {
    let wrong = |what: &str| Fault::new(format!("answered {what}: `{:.QUOTED$}`", line.trim()), AIMS.shape);
    let Value::Object(fields) = AIMS.json(line)? else { return Err(wrong("with no object")) };
    if fields.is_empty() {
        return Ok(None);
    }
    let pitch = number(&fields, "pitch_deg")?;
    let yaw = number(&fields, "yaw_deg")?;
    let speed = number(&fields, "speed")?;
    if let Some(velocity) = fields.get("velocity") {
        if pitch.or(yaw).or(speed).is_some() {
            return Err(wrong("with both a `velocity` and angles or a `speed`"));
        }
        return of_velocity(velocity, axes).map(Some);
    }
    let pitch = pitch.ok_or_else(|| wrong("with neither `pitch_deg` nor `velocity`"))?;
    let yaw = match yaw {
        Some(yaw) if axes.has_yaw(yaw) => yaw,
        Some(_) => return Err(wrong("with a yaw that is not 0 or 180, in a scenario of two dimensions")),
        None if axes.is_plane() => 0.0,
        None => return Err(wrong("with no `yaw_deg`, in a scenario of three dimensions")),
    };
    if speed.is_some_and(|speed| speed <= 0.0 && Some(speed) != gun.speed) {
        return Err(wrong("with a speed that is not above 0"));
    }
    let speed =
        speed.or(gun.speed).ok_or_else(|| wrong("with no `speed`, and the weapon has none of its own"))?;
    Ok(Some(Order { direction: axes.direction(pitch, yaw), speed }))
}

fn of_velocity(velocity: &Value, axes: Axes) -> Result<Order, Fault> {
    let dimensions = axes.dimensions();
    let wrong = |hint: String| {
        Fault::new(format!("answered `{:.QUOTED$}` for `velocity`", velocity.to_string()), hint)
    };
    let Some(components) = velocity.as_array().filter(|components| components.len() == dimensions) else {
        return Err(wrong(format!("a velocity is a list of {dimensions} numbers")));
    };
    let mut vector = DVec3::ZERO;
    for (axis, component) in components.iter().enumerate() {
        vector[axis] = finite(component, "velocity")?;
    }
    let direction =
        vector.try_normalize().ok_or_else(|| wrong("that has no direction; {} holds fire".into()))?;
    Ok(Order { direction, speed: vector.length() })
}

fn number(fields: &Map<String, Value>, name: &str) -> Result<Option<f64>, Fault> {
    fields.get(name).map(|value| finite(value, name)).transpose()
}

fn finite(value: &Value, name: &str) -> Result<f64, Fault> {
    match value.as_f64() {
        Some(number) if number.abs() <= LARGEST => Ok(number),
        Some(_) => Err(Fault::new(
            format!("answered `{value}` in `{name}`, which is over the limit of 1e18"),
            FINITE_HINT,
        )),
        // JavaScript writes NaN as null.
        None if value.is_null() => {
            Err(Fault::new(format!("answered with null (NaN or infinity) in `{name}`"), FINITE_HINT))
        }
        None => Err(Fault::new(
            format!("answered `{:.QUOTED$}` in `{name}`", value.to_string()),
            "write a number, with no quotes",
        )),
    }
}
