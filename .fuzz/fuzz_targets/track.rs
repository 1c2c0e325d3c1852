//! Any bytes as a track: they are refused, or the target is at a finite place.
#![no_main]

use std::sync::LazyLock;

use lobshot::{Error, Knowledge, Motion, Predictor, Scenario};
use tempfile::NamedTempFile;

/// The track's file, which each run overwrites.
static FILE: LazyLock<NamedTempFile> = LazyLock::new(|| NamedTempFile::new().unwrap());

/// Looks at the track, and ends the run before any solving.
struct Inspector;

impl Predictor for Inspector {
    fn predict(&self, knowledge: &Knowledge) -> Result<Motion, Error> {
        // The sensor looks at 0, 1 and 2 s, and keeps only finite positions.
        assert_eq!(knowledge.observations().len(), 3, "a position is not finite");
        Err(Error::new("inspected"))
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    std::fs::write(FILE.path(), bytes).unwrap();
    let text = format!(
        "weapon = {{ speed = 9, gravity = 0 }}\nsensor.rate = 1\nfire.start = 2\ntarget.track = '{}'",
        FILE.path().display()
    );
    match Scenario::parse(&text) {
        Ok(scenario) => {
            let error = scenario.with_predictor("inspector", Inspector).solve().unwrap_err();
            assert!(error.to_string().contains("inspected"), "{error}");
        }
        Err(error) => lobshot_fuzz::check(&error),
    }
});
