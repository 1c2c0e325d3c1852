//! Tells whether two paths lead to one file.

use std::fs;
use std::path::{Component, Path, PathBuf};

/// Linux follows this many links before it calls them a loop.
const MOST_LINKS: usize = 40;

/// Where a path leads once links are followed, whether or not anything is there yet.
pub(super) fn resolve(path: &Path) -> PathBuf {
    let mut path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    for _ in 0..MOST_LINKS {
        let Some(SplitPath { mut existing, absent }) = split_at_first_absent(&path) else { break };
        let mut parts = absent.components();
        let Some(first_absent) = parts.next() else { return existing };
        if let Ok(target) = fs::read_link(existing.join(first_absent)) {
            // It is a link to something that is not there, and writing would create that.
            existing.extend(target.components().chain(parts));
        } else if parts.any(|part| part == Component::ParentDir) {
            // A `..` may lead out of the absent folders and back to real ones, which may be links.
            push_without_following_links(&mut existing, absent);
        } else {
            existing.extend(absent.components());
            return existing;
        }
        path = existing;
    }
    path
}

struct SplitPath<'a> {
    /// The longest start of the path that exists, with its links followed.
    existing: PathBuf,
    /// The rest of the path, which may be empty.
    absent: &'a Path,
}

fn split_at_first_absent(path: &Path) -> Option<SplitPath<'_>> {
    for ancestor in path.ancestors() {
        if let Ok(existing) = ancestor.canonicalize()
            && let Ok(absent) = path.strip_prefix(ancestor)
        {
            return Some(SplitPath { existing, absent });
        }
    }
    None
}

fn push_without_following_links(path: &mut PathBuf, relative: &Path) {
    for part in relative.components() {
        if part == Component::ParentDir {
            path.pop();
        } else {
            path.push(part);
        }
    }
}

/// What all the names of one existing file have in common.
#[cfg(unix)]
#[derive(PartialEq, Eq, Hash)]
pub(super) struct FileIdentity {
    device: u64,
    inode: u64,
}

#[cfg(unix)]
impl FileIdentity {
    pub fn of(path: &Path) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(Self { device: file.dev(), inode: file.ino() })
    }
}

/// What the names of one existing file have in common, apart from its hard links.
#[cfg(not(unix))]
#[derive(PartialEq, Eq, Hash)]
pub(super) struct FileIdentity(PathBuf);

#[cfg(not(unix))]
impl FileIdentity {
    pub fn of(path: &Path) -> Option<Self> {
        path.canonicalize().ok().map(Self)
    }
}

/// The path of `file` as the scenario at `scenario` must write it. An absolute one stays as it is.
pub(super) fn from_folder_of(scenario: &Path, file: &Path) -> String {
    let folder = scenario.parent().unwrap_or(Path::new(""));
    if file.is_absolute() || folder.as_os_str().is_empty() {
        return file.display().to_string();
    }
    let [folder, file] = [folder, file].map(resolve);
    let shared = folder.iter().zip(&file).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return file.display().to_string();
    }
    let upward = folder.iter().skip(shared).map(|_| "..".into());
    let downward = file.iter().skip(shared).map(|part| part.to_string_lossy());
    upward.chain(downward).collect::<Vec<_>>().join("/")
}
