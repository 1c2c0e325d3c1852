//! One version of the page that is served.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::render::player::Page;

pub(super) struct Edition {
    /// A hash of the contents, so that a page left open catches up with a server that has been restarted.
    pub name: String,
    pub html: String,
}

impl Edition {
    pub fn of(page: Page<'_>) -> Self {
        let mut hasher = DefaultHasher::new();
        page.html().hash(&mut hasher);
        let name = format!("{:x}", hasher.finish());
        let html = Page { edition: Some(&name), ..page }.html();
        Self { name, html }
    }
}
