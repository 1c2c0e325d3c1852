//! What a command answers, and what can be wrong with it.

use glam::DVec3;
use serde_json::Value;

use crate::assets::Fault;
use crate::input::LARGEST;
use crate::text::counted;

/// How many characters of a bad answer a message quotes.
pub(super) const QUOTED: usize = 80;

pub(super) const FINITE_HINT: &str = "every component must be finite; look for a division by zero";

/// One kind of answer.
#[derive(Clone, Copy)]
pub(super) struct Protocol {
    /// Whether a line is meant as an answer, and is no stray remark.
    pub is_answer: fn(&str) -> bool,
    /// The hint that says what one looks like.
    pub shape: &'static str,
}

pub(super) const POSITIONS: Protocol = Protocol {
    is_answer: |line| line.contains("\"positions\""),
    shape: "answer with one line, {\"positions\": [[x, y], …]}, and print anything else to stderr",
};

impl Protocol {
    pub fn json(self, answer: &str) -> Result<Value, Fault> {
        serde_json::from_str(answer.trim_start_matches('\u{feff}'))
            .map_err(|error| self.not_json(answer, &error))
    }

    fn not_json(self, answer: &str, error: &serde_json::Error) -> Fault {
        // Python writes NaN and Infinity into JSON, which has no such numbers.
        let lower_case = answer.to_lowercase();
        let is_infinite = lower_case.contains("nan") || lower_case.contains("inf");
        // The parser tells a number like 1e999 from other errors of syntax only in its message.
        let overflows = error.to_string().contains("range");
        if (is_infinite || overflows) && (self.is_answer)(&lower_case) {
            return Fault::new("answered with NaN or infinity", FINITE_HINT);
        }
        Fault::new(
            format!("answered with something that is not JSON: `{:.QUOTED$}`", answer.trim()),
            self.shape,
        )
    }
}

/// The fault of a command whose answers outnumber the requests.
pub(super) fn surplus() -> Fault {
    Fault::new(
        "answered one request with more than one line, so later launches would get stale answers",
        "print each answer once, and anything else to stderr",
    )
}

/// The positions in an answer, which must be `count` lists of `dimensions` numbers.
pub(super) fn positions(answer: &str, count: usize, dimensions: usize) -> Result<Vec<DVec3>, Fault> {
    let json = POSITIONS.json(answer)?;
    let Some(list) = json.get("positions").and_then(Value::as_array) else {
        let message = format!("answered with no list of `positions`: `{:.QUOTED$}`", answer.trim());
        return Err(Fault::new(message, POSITIONS.shape));
    };
    if list.len() != count {
        let given = counted(list.len(), "position", "positions");
        let message = format!("answered with the wrong count: {given} for {count} times");
        return Err(Fault::new(message, "give one position for each of the request's `times`"));
    }
    list.iter().enumerate().map(|(index, value)| position(value, index, dimensions)).collect()
}

fn position(value: &Value, index: usize, dimensions: usize) -> Result<DVec3, Fault> {
    let wrong_shape = || {
        let message = format!("answered `{:.QUOTED$}` for position {index}", value.to_string());
        Fault::new(message, format!("a position is a list of {dimensions} numbers"))
    };
    let components = value.as_array().ok_or_else(wrong_shape)?;
    if components.len() != dimensions {
        return Err(wrong_shape());
    }
    let mut position = DVec3::ZERO;
    for (axis, component) in components.iter().enumerate() {
        // JavaScript writes NaN as null.
        if component.is_null() {
            let message = format!("answered with null (NaN or infinity) in position {index}");
            return Err(Fault::new(message, FINITE_HINT));
        }
        position[axis] = component.as_f64().ok_or_else(wrong_shape)?;
    }
    if position.abs().max_element() > LARGEST {
        let message = format!("answered `{value}` for position {index}, which is over the limit of 1e18");
        let hint = "look for a division by nearly zero, or a value that grows without bound";
        return Err(Fault::new(message, hint));
    }
    Ok(position)
}
