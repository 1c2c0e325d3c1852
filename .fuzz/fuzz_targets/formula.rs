//! Any text as a target's formula: it is refused, or it parses and is evaluated.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let formula = escaped(text);
    let scenario = format!("weapon = {{ speed = 9, gravity = 0 }}\ntarget.formula = [\"{formula}\", 5]");
    if let Err(error) = lobshot::Scenario::parse(&scenario) {
        lobshot_fuzz::check(&error);
    }
});

/// `text` as it is written inside a TOML string.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if c.is_control() || matches!(c, '"' | '\\') {
            escaped.push_str(&format!("\\u{:04x}", u32::from(c)));
        } else {
            escaped.push(c);
        }
    }
    escaped
}
