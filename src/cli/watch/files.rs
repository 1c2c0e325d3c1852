//! Notices when a file is saved. A handful of paths is cheap to poll, and polling by name works however
//! an editor saves, and on file systems that send no events.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::cli::paths::FileIdentity;

/// A save is noticed after about two of these, which is too soon to feel like a wait.
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(25);

/// A file stays watched once it has been named, since it may be missing only for the moment.
pub(super) struct WatchedFiles {
    /// Each file's version at the last poll, or `None` if it was missing or its version is unknown.
    versions: HashMap<PathBuf, Option<Version>>,
}

impl WatchedFiles {
    pub fn new(scenario: &Path) -> Self {
        Self { versions: HashMap::from([(scenario.into(), Version::of(scenario))]) }
    }

    /// Adds files that have just been read. One that was saved after the reading began counts as changed,
    /// since what was read may be out of date.
    pub fn add(&mut self, paths: Vec<PathBuf>, reading_began: SystemTime) {
        let predates_reading = |version: &Version| version.modified.is_some_and(|time| time < reading_began);
        for path in paths {
            self.versions.entry(path).or_insert_with_key(|path| Version::of(path).filter(predates_reading));
        }
    }

    /// Says whether it was a change that ended the wait.
    pub fn wait_for_change_or(&mut self, has_other_news: impl Fn() -> bool) -> bool {
        while !self.have_changed() {
            if has_other_news() {
                return false;
            }
            std::thread::sleep(POLL_INTERVAL);
        }
        true
    }

    /// Returns when nothing changes any more, since a save may take several steps.
    pub fn wait_until_settled(&mut self) {
        while self.changes_within_interval() {}
    }

    fn changes_within_interval(&mut self) -> bool {
        std::thread::sleep(POLL_INTERVAL);
        self.have_changed()
    }

    /// Whether any differs from when that was last asked.
    pub fn have_changed(&mut self) -> bool {
        let mut has_changed = false;
        for (path, known) in &mut self.versions {
            let current = Version::of(path);
            if current != *known {
                *known = current;
                has_changed = true;
            }
        }
        has_changed
    }
}

/// What differs once a file has been written or replaced.
#[derive(PartialEq)]
struct Version {
    modified: Option<SystemTime>,
    length: u64,
    identity: Option<FileIdentity>,
}

impl Version {
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self {
            modified: metadata.modified().ok(),
            length: metadata.len(),
            identity: FileIdentity::of(path),
        })
    }
}
