//! `extends`: the files that a scenario is laid over.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::parse;
use super::tree::{Node, Origin};
use crate::assets::{self, Assets};
use crate::diagnostic::{Error, Source};

/// Every variant copies what they all say.
const MOST_BASES: usize = 16;

/// A file that is extended.
#[derive(Clone)]
pub(crate) struct Base {
    pub path: PathBuf,
    /// `None` if it could not be read.
    pub source: Option<Arc<Source>>,
}

/// Follows `extends` from file to file.
pub(crate) struct Bases<'a> {
    assets: &'a dyn Assets,
    /// The files from the scenario to the one that is being read.
    chain: Vec<PathBuf>,
    /// Each file that has been named, once.
    named: Vec<Base>,
    /// Each comes after those that it extends.
    documents: Vec<Arc<Source>>,
}

impl<'a> Bases<'a> {
    /// For the scenario at `path`.
    pub fn new(assets: &'a dyn Assets, path: &Path) -> Self {
        Self { assets, chain: vec![path.into()], named: Vec::new(), documents: Vec::new() }
    }

    pub fn into_named(self) -> Vec<Base> {
        self.named
    }

    /// The files that `extends` names and those that they extend, in the order of merging.
    pub(super) fn read(&mut self, extends: Option<&Node>) -> Result<Vec<Node>, Error> {
        self.follow(extends)?;
        let ranked = self.documents.iter().enumerate();
        ranked.map(|(rank, source)| parse::document(source, Origin::Base(rank))).collect()
    }

    fn follow(&mut self, extends: Option<&Node>) -> Result<(), Error> {
        for item in extends.map_or(&[][..], Node::items) {
            let refuse = |message: &str, hint: &str| Err(item.place.error(message).hint(hint).into());
            let Some(name) = item.text() else {
                return refuse("`extends` must name a file", "write it like `extends = \"house.toml\"`");
            };
            let folder = self.chain.last().and_then(|path| path.parent()).unwrap_or(Path::new(""));
            let path = folder.join(name);
            let is_same = |other: &Path| self.assets.identity(other) == self.assets.identity(&path);
            if let Some(first) = self.chain.iter().position(|other| is_same(other)) {
                let circle = self.chain[first..].iter().chain([&path]);
                let names: Vec<String> = circle.map(|path| path.display().to_string()).collect();
                let message = format!("`extends` makes a cycle: {}", names.join(" extends "));
                return refuse(&message, "move what they share to a file that extends none of them");
            }
            if self.named.iter().any(|base| is_same(&base.path)) {
                continue;
            }
            if self.named.len() == MOST_BASES {
                let message = format!("`extends` is over the limit of {MOST_BASES} files");
                return refuse(&message, "join some of them into one");
            }
            let source = assets::read_base(self.assets, &path);
            self.named.push(Base { path: path.clone(), source: source.clone().ok() });
            let source = source.map_err(|mistake| Error::from(mistake).placed(Some(&item.place)))?;
            self.chain.push(path);
            self.follow(parse::document(&source, Origin::File)?.get("extends"))?;
            self.chain.pop();
            self.documents.push(source);
        }
        Ok(())
    }
}
