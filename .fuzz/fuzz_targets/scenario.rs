//! Any text as a scenario. What follows a zero byte is given to `--set`.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    // A track's path must not lead out of the current folder.
    if text.to_lowercase().contains("track") && text.contains(['/', '\\']) {
        return;
    }
    let mut parts = text.split('\0');
    let file = parts.next().unwrap_or_default();
    let mut loader = lobshot::Loader::new();
    for assignment in parts {
        loader = loader.set(assignment);
    }
    if let Err(error) = loader.parse(file) {
        lobshot_fuzz::check(&error);
    }
});
