//! Any bytes as a scenario, with its flags and the files that it names: it loads, or it is refused.
#![no_main]

use std::sync::LazyLock;

use lobshot::Loader;
use lobshot::web::Folder;
use tempfile::TempDir;

const SCENARIO: &str = "scenario.toml";

/// What `--sweep` is tried on.
const SWEPT: &str = "
    params.v = 30
    weapon = { speed = 'v', gravity = 10 }
    target.position = [50, 8]
    world.obstacle = [{ min = [20, 0], max = [22, 5] }]
";

static EMPTY_FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (scenario, parts) = lobshot_fuzz::divided(input);
    let mut folder = Folder::default();
    let mut assignments = Vec::new();
    let mut sweeps = Vec::new();
    folder.insert(SCENARIO, scenario.into());
    for part in &parts {
        match part.heading.split_once(' ') {
            Some(("--set", assignment)) => assignments.push(assignment.into()),
            Some(("--sweep", sweep)) => sweeps.push(sweep),
            _ => folder.insert(&part.heading, part.body.into()),
        }
    }
    if let Err(failure) = folder.open(SCENARIO, &assignments) {
        lobshot_fuzz::check_failure(&failure);
    }
    load_swept(&sweeps);
});

/// Only a `Loader` takes `--sweep`, and it reads the disk. So it runs in an empty folder, and is given no slash
/// or escape by which a path could lead out.
fn load_swept(sweeps: &[&str]) {
    if sweeps.is_empty() || sweeps.iter().any(|sweep| sweep.contains(['/', '\\'])) {
        return;
    }
    // The fuzzer's own paths start from the current folder, so that is put back before anything can fail a check.
    let home = std::env::current_dir().unwrap();
    std::env::set_current_dir(EMPTY_FOLDER.path()).unwrap();
    let loaded = sweeps.iter().fold(Loader::new(), |loader, sweep| loader.sweep(sweep)).parse(SWEPT);
    std::env::set_current_dir(home).unwrap();
    if let Err(error) = loaded {
        lobshot_fuzz::check(&error);
    }
}
