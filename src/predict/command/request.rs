//! What a command is asked at each launch.

use glam::DVec3;
use serde_json::{Value, json};

use crate::predict::knowledge::Knowledge;

/// How many times a request asks about.
const TIMES: u32 = 160;

/// The last time, in horizons. A miss is still measured for a while after the longest flight ends.
const LAST_TIME: f64 = 1.5;

/// The request as one line of JSON, with its line feed.
pub(super) fn line(knowledge: &Knowledge, times: &[f64]) -> String {
    let components = |vector: DVec3| knowledge.axes.components(vector);
    let observations: Vec<Value> = knowledge
        .observations
        .iter()
        .map(|observation| json!({"t": observation.t, "position": components(observation.position.into())}))
        .collect();
    let state = knowledge.state.map(|state| {
        json!({
            "position": components(state.position),
            "velocity": components(state.velocity),
            "acceleration": components(state.acceleration),
        })
    });
    let request = json!({"now": knowledge.now, "observations": observations, "state": state, "times": times});
    format!("{request}\n")
}

/// The times to ask about, from 0. They are close together up to the time of a direct shot, and
/// after it their spacing grows in proportion to the time.
pub(super) fn times(knowledge: &Knowledge) -> Vec<f64> {
    let scale = knowledge.typical_time.min(knowledge.horizon);
    let growth = (LAST_TIME * knowledge.horizon / scale).ln_1p() / f64::from(TIMES - 1);
    (0..TIMES).map(|index| scale * (growth * f64::from(index)).exp_m1()).collect()
}
