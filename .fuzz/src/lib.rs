//! What the fuzz targets share: how an input is divided, and what is demanded of a refusal.

use lobshot::web::Failure;

/// Divides an input into parts. It is plain text, so that a seed can be read and written by hand.
const DIVIDER: &[u8] = b"\n=== ";

/// What follows a divider.
pub struct Part<'a> {
    /// The rest of the divider's line.
    pub heading: String,
    pub body: &'a [u8],
}

/// What comes before the first divider, and the parts after it.
pub fn divided(input: &[u8]) -> (&[u8], Vec<Part<'_>>) {
    let (first, mut rest) = split_once(input, DIVIDER);
    let mut parts = Vec::new();
    while !rest.is_empty() {
        let (part, later) = split_once(rest, DIVIDER);
        let (heading, body) = split_once(part, b"\n");
        parts.push(Part { heading: String::from_utf8_lossy(heading).into(), body });
        rest = later;
    }
    (first, parts)
}

/// The second half is empty if there is no `mark`.
fn split_once<'a>(bytes: &'a [u8], mark: &[u8]) -> (&'a [u8], &'a [u8]) {
    match bytes.windows(mark.len()).position(|window| window == mark) {
        Some(start) => (&bytes[..start], &bytes[start + mark.len()..]),
        None => (bytes, &[]),
    }
}

/// `text` as a TOML string.
pub fn quoted(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if c.is_control() || matches!(c, '"' | '\\') {
            escaped.push_str(&format!("\\u{:04x}", u32::from(c)));
        } else {
            escaped.push(c);
        }
    }
    format!("\"{escaped}\"")
}

/// Panics unless `error` prints as a message, with nothing in it that steers a terminal.
pub fn check(error: &lobshot::Error) {
    check_message(&error.to_string());
}

/// The same for a scenario among files in memory.
pub fn check_failure(failure: &Failure) {
    let failure: serde_json::Value = serde_json::from_str(&failure.json()).unwrap();
    check_message(failure["message"].as_str().unwrap());
}

fn check_message(message: &str) {
    assert!(message.starts_with("error"), "{message:?}");
    assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
}
