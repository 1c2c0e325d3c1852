//! The page that is being served, which requests can wait on.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::cleanup::lock;
use crate::render::player::Page;

/// A request for a newer page is kept waiting for at most this long. The browser then asks again.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

#[derive(Default)]
pub(super) struct LatestPage {
    edition: Mutex<Edition>,
    replaced: Condvar,
}

impl LatestPage {
    pub fn replace(&self, page: Page<'_>) {
        let mut hasher = DefaultHasher::new();
        page.html().hash(&mut hasher);
        let name = format!("{:x}", hasher.finish());
        let html = Page { edition: Some(&name), ..page }.html();
        *lock(&self.edition) = Edition { name, html };
        self.replaced.notify_all();
    }

    pub fn html(&self) -> String {
        lock(&self.edition).html.clone()
    }

    /// The HTML of the page once its edition is not the one named, unless that takes too long.
    pub fn wait_for_other_than(&self, known_edition: &str) -> Option<String> {
        let is_known = |edition: &mut Edition| edition.name == known_edition;
        let waited = self.replaced.wait_timeout_while(lock(&self.edition), LONGEST_WAIT, is_known);
        let (edition, _) = waited.unwrap_or_else(PoisonError::into_inner);
        if edition.name == known_edition { None } else { Some(edition.html.clone()) }
    }
}

/// One version of the page.
#[derive(Default)]
struct Edition {
    /// A hash of the contents, so that a page left open catches up with a server that has been restarted.
    name: String,
    html: String,
}
