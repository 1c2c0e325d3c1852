//! Any text as a target's formula: it is refused, or it parses and is evaluated.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let formula = lobshot_fuzz::quoted(text);
    let scenario = format!("weapon = {{ speed = 9, gravity = 0 }}\ntarget.formula = [{formula}, 5]");
    if let Err(error) = lobshot::Scenario::parse(&scenario) {
        lobshot_fuzz::check(&error);
    }
});
