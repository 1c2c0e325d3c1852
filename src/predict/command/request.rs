//! What a command is asked at each launch.

use glam::DVec3;
use serde_json::{Value, json};

use super::aim::Gun;
use crate::formula::Param;
use crate::predict::knowledge::Knowledge;
use crate::predict::observation::Observation;

pub(super) fn for_positions(knowledge: &Knowledge, times: &[f64], params: &[Param]) -> String {
    line(knowledge, params, "times", times.into())
}

pub(super) fn for_aim(knowledge: &Knowledge, gun: &Gun, params: &[Param]) -> String {
    let weapon = json!({
        "position": knowledge.axes.components(gun.position),
        "velocity": knowledge.axes.components(gun.velocity),
        "speed": gun.speed,
        "gravity": gun.gravity,
    });
    line(knowledge, params, "weapon", weapon)
}

/// What is known, and one more field, as one line of JSON with its line feed.
fn line(knowledge: &Knowledge, params: &[Param], field: &str, value: Value) -> String {
    let components = |vector: DVec3| knowledge.axes.components(vector);
    let observation = |seen: &Observation| {
        let mut fields = json!({"t": seen.t, "position": components(seen.position.into())});
        if seen.extrapolated {
            fields["extrapolated"] = true.into();
        }
        fields
    };
    let observations: Vec<Value> = knowledge.observations.iter().map(observation).collect();
    let state = knowledge.state.map(|state| {
        json!({
            "position": components(state.position),
            "velocity": components(state.velocity),
            "acceleration": components(state.acceleration),
        })
    });
    let params: Value = params.iter().map(|param| (param.name.clone(), param.value)).collect();
    let request = json!({
        "now": knowledge.now,
        "observations": observations,
        "params": params,
        "state": state,
        field: value,
    });
    format!("{request}\n")
}
