//! What every fuzz target demands of a refusal.

/// Panics unless `error` prints as a message, with nothing in it that steers a terminal.
pub fn check(error: &lobshot::Error) {
    let message = error.to_string();
    assert!(message.starts_with("error"), "{message:?}");
    assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
}
