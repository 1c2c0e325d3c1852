//! Where each key of a `Spec` is: its name, its place in a source, and its layer.

use serde::Deserialize;

use super::tree::{Data, Entry, Node, Origin};
use crate::diagnostic::{Diagnostic, Place};
use crate::order::Order;

/// The sites of all the keys of one `Spec`.
///
/// They are kept beside it because serde can carry a number into a value, but not a reference.
pub(crate) struct Sites<'tree> {
    /// The place of the document as a whole.
    top: &'tree Place,
    sites: Vec<Site<'tree>>,
}

/// An index into [`Sites`]. Those of a table with no declared keys are in the order of writing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(transparent)]
pub(crate) struct SiteId(pub(super) usize);

#[derive(Default)]
pub(super) struct Site<'tree> {
    /// The table or list that holds it.
    pub parent: Option<SiteId>,
    /// Its key in that table. The top level and the items of a list have none.
    pub key: Option<&'tree str>,
    /// Its value, if it is written.
    pub node: Option<&'tree Node>,
    /// The keys that it may have, if it is declared as a table.
    pub keys: &'static [&'static str],
    /// The names that it may be, if it is declared as an enum.
    pub choices: &'static [&'static str],
}

impl<'tree> Sites<'tree> {
    pub(super) const TOP: SiteId = SiteId(0);

    /// With the site of the top level alone. `node` is what is written there.
    pub(super) fn new(top: &'tree Place, node: Option<&'tree Node>) -> Self {
        /// About as many as a scenario has. A sweep reads one for each point, so growing to that would add up.
        const USUAL_SITES: usize = 400;
        let mut sites = Vec::with_capacity(if node.is_some() { USUAL_SITES } else { 1 });
        sites.push(Site { node, ..Site::default() });
        Self { top, sites }
    }

    pub(super) fn add(&mut self, site: Site<'tree>) -> SiteId {
        self.sites.push(site);
        SiteId(self.sites.len() - 1)
    }

    pub(super) fn get(&self, id: SiteId) -> &Site<'tree> {
        &self.sites[id.0]
    }

    pub(super) fn get_mut(&mut self, id: SiteId) -> &mut Site<'tree> {
        &mut self.sites[id.0]
    }

    /// Every site, each before those inside it.
    pub(super) fn ids(&self) -> impl Iterator<Item = SiteId> {
        (0..self.sites.len()).map(SiteId)
    }

    /// The dotted key, like `weapon.speed`. An item has its list's, and the top level's is empty.
    pub fn name(&self, id: SiteId) -> String {
        let mut keys: Vec<&str> = self.outward(id).filter_map(|site| site.key).collect();
        keys.reverse();
        keys.join(".")
    }

    /// The last part of the dotted key, like `speed`.
    pub fn key(&self, id: SiteId) -> &'tree str {
        self.outward(id).find_map(|site| site.key).unwrap_or_default()
    }

    /// The table or list that holds it. The top level holds itself.
    pub fn parent(&self, id: SiteId) -> SiteId {
        self.get(id).parent.unwrap_or(id)
    }

    /// The keys that it may have, if it is declared as a table.
    pub fn keys(&self, id: SiteId) -> &'static [&'static str] {
        self.get(id).keys
    }

    /// The names that it may be, if it is declared as an enum.
    pub fn choices(&self, id: SiteId) -> &'static [&'static str] {
        self.get(id).choices
    }

    pub fn is_written(&self, id: SiteId) -> bool {
        self.get(id).node.is_some()
    }

    /// Whether it is written with the brackets of a list.
    pub fn is_list(&self, id: SiteId) -> bool {
        self.get(id).node.is_some_and(|node| matches!(node.data, Data::List(_)))
    }

    /// Its value, if that is written as text.
    pub fn text(&self, id: SiteId) -> Option<&'tree str> {
        self.get(id).node?.text()
    }

    /// The last layer that wrote it. `None`, which orders before every layer, if none did.
    pub fn origin(&self, id: SiteId) -> Option<Origin> {
        self.get(id).node.map(|node| node.origin)
    }

    /// Whether some one layer wrote a part of each of two tables.
    pub fn share_a_layer(&self, first: SiteId, second: SiteId) -> bool {
        let origins = |id: SiteId| self.get(id).node.into_iter().flat_map(Node::origins);
        origins(first).any(|origin| origins(second).any(|other| other == origin))
    }

    /// Where its value is written, or else the nearest table around it that is written.
    pub fn place(&self, id: SiteId) -> &'tree Place {
        self.outward(id).find_map(|site| site.node).map_or(self.top, |node| &node.place)
    }

    /// Where its key is written, or else its [`place`](Self::place).
    pub fn key_place(&self, id: SiteId) -> &'tree Place {
        match self.position(id) {
            Some(position) => &self.entries(self.parent(id))[position].place,
            None => self.place(id),
        }
    }

    /// Those of these keys of one table that the last layer to write any of them wrote, in its order.
    pub fn latest(&self, keys: &[SiteId]) -> Vec<SiteId> {
        let Some(last) = keys.iter().filter_map(|&key| self.origin(key)).max() else {
            return Vec::new();
        };
        let mut latest: Vec<SiteId> =
            keys.iter().copied().filter(|&key| self.origin(key) == Some(last)).collect();
        latest.order_by_key(|&key| self.position(key));
        latest
    }

    /// Says that its value `is` wrong, as in "must be above 0".
    pub fn mistake(&self, id: SiteId, is: &str, hint: impl Into<String>) -> Diagnostic {
        self.place(id).error(format!("`{}` {is}", self.name(id))).hint(hint)
    }

    /// What is written in it, if it is a table.
    pub(super) fn entries(&self, id: SiteId) -> &'tree [Entry] {
        self.get(id).node.map_or(&[], Node::entries)
    }

    /// How many keys of its table are written before it, if it is written.
    fn position(&self, id: SiteId) -> Option<usize> {
        let key = self.get(id).key?;
        self.entries(self.parent(id)).iter().position(|entry| entry.key == key)
    }

    /// The site, then its parent, and so on to the top level.
    fn outward(&self, id: SiteId) -> impl Iterator<Item = &Site<'tree>> {
        std::iter::successors(Some(self.get(id)), |site| site.parent.map(|parent| self.get(parent)))
    }
}
