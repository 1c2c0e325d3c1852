//! Every TOML example in the manual loads.
//!
//! An example with no `[weapon]` or no `[target]` gets a plain one, and a track or a log that it names is made up.

use std::fs;
use std::path::Path;

use lobshot::{Error, Loader};

use crate::markdown::{blocks, pages};

fn file_of(recording: &toml::Value) -> &str {
    recording.get("file").unwrap_or(recording).as_str().unwrap()
}

fn load(example: &str, position: &str, row: &str) -> Result<(), Error> {
    let folder = tempfile::tempdir().unwrap();
    let mut loader = Loader::new().allow_exec(true);
    let tables: toml::Table = example.parse().map_err(|error| Error::new(format!("{error}")))?;
    if tables.contains_key("dependencies") {
        // It is a part of a Cargo manifest.
        return Ok(());
    }
    if !tables.contains_key("weapon") {
        loader = loader.set("weapon = { speed = 600, gravity = 400 }");
    }
    match tables.get("target").map(|target| target.get("track")) {
        None => loader = loader.set(&format!("target.position = {position}")),
        Some(Some(track)) => {
            let file = folder.path().join(file_of(track));
            match fs::read(Path::new("examples/tutorial").join(file_of(track))) {
                Ok(shipped) => fs::write(file, shipped).unwrap(),
                // A column of ids follows the time where the example picks by one.
                Err(_) if track.get("where").is_some() => {
                    fs::write(file, row.replacen(',', ",6,", 1)).unwrap()
                }
                Err(_) => fs::write(file, row).unwrap(),
            }
        }
        Some(None) => {}
    }
    if let Some(log) = tables.get("solver").and_then(|solver| solver.get("log")) {
        fs::write(folder.path().join(file_of(log)), "0,20,0").unwrap();
    }
    fs::write(folder.path().join("example.toml"), example).unwrap();
    loader.load(folder.path().join("example.toml")).map(drop)
}

#[test]
fn every_toml_example_loads() {
    let mut count = 0;
    let mut failures = String::new();
    for path in pages() {
        for example in blocks(&fs::read_to_string(&path).unwrap(), "toml") {
            count += 1;
            if let (Err(error), Err(_)) =
                (load(example, "[450, 0]", "0,450,0"), load(example, "[450, 0, 0]", "0,450,0,0"))
            {
                failures += &format!("{}:\n{example}{error}\n\n", path.display());
            }
        }
    }
    assert!(count > 10 && failures.is_empty(), "{count} examples\n{failures}");
}
