//! What the checks of all tables share: keys that are optional, required, rivals or idle.

use std::fmt::Display;

use super::dimensions::Dimensions;
use super::findings::{Checked, Findings, IdleKey, Reported};
use crate::diagnostic::{Diagnostic, Error, either};
use crate::formula::Param;
use crate::spec::{self, Key, List, Origin, SiteId, Sites};
use crate::text::grouped;

/// Reads the keys of one `Spec`, and reports their mistakes.
pub(super) struct Checker<'a> {
    pub sites: &'a Sites<'a>,
    /// `None` if what decides them is itself a mistake.
    pub dimensions: Option<&'a Dimensions>,
    /// The params that have been read so far.
    pub params: Vec<Param>,
    /// The names of those that a formula has used.
    pub used_params: Vec<String>,
    /// The value of a [`Number::Open`](crate::spec::Number::Open).
    pub open_number: Option<f64>,
    findings: &'a mut Findings,
    idle: Vec<IdleKey>,
}

/// A function that checks a written key and gives its value, like `values::positive`.
pub(super) trait Reader<T, V>: Fn(&mut Checker<'_>, &Key<T>) -> Checked<V> {}

impl<T, V, F: Fn(&mut Checker<'_>, &Key<T>) -> Checked<V>> Reader<T, V> for F {}

/// The choice of a kind, a method, a form or views, which leaves some keys with no effect.
pub(super) struct Decision<'a> {
    /// The last layer that took part in it, or `None` for a default.
    pub origin: Option<Origin>,
    /// The end of the sentence "this key has no effect …". It is seldom needed, and is written only then.
    pub because: &'a dyn Display,
}

/// The one of several rival keys that counts.
#[derive(Clone, Copy)]
pub(super) struct Winner {
    pub site: SiteId,
    pub origin: Origin,
    /// Whether its own layer has a rival too, which has been reported.
    pub is_contested: bool,
}

impl<'a> Checker<'a> {
    pub fn new(sites: &'a Sites<'a>, dimensions: Option<&'a Dimensions>, findings: &'a mut Findings) -> Self {
        Self {
            sites,
            dimensions,
            params: Vec::new(),
            used_params: Vec::new(),
            open_number: None,
            findings,
            idle: Vec::new(),
        }
    }

    /// The keys of a table, of which none is written if the table is not. Reports its unknown keys.
    pub fn table<'spec, T>(&mut self, table: &'spec Key<T>) -> Checked<&'spec T> {
        let keys = table.value.as_ref().ok_or_else(|| self.report_no_table(table.site))?;
        self.report_unknown_keys(table.site);
        Ok(keys)
    }

    fn report_no_table(&mut self, table: SiteId) -> Reported {
        let name = self.sites.name(table);
        let example = self.sites.keys(table).first().unwrap_or(&"key");
        let hint = match name.rsplit_once('.') {
            Some((_, key)) => format!("write it like `{key} = {{ {example} = … }}`"),
            None => format!("write `[{name}]` once, and below it keys like `{example} = …`"),
        };
        self.report(self.sites.mistake(table, "must be a table", hint))
    }

    fn report_unknown_keys(&mut self, table: SiteId) {
        if !self.is_full() {
            for mistake in spec::unknown_keys(self.sites, table) {
                self.report(mistake);
            }
        }
    }

    /// Refuses a list of more than `most` of these `things`, and points at the first that is too many.
    pub fn at_most<T>(&mut self, list: &Key<List<T>>, most: usize, things: &str, hint: &str) -> Checked<()> {
        let Some(surplus) = list.items().get(most) else { return Ok(()) };
        self.refuse(surplus.site, &format!("is over the limit of {} {things}", grouped(most as u64)), hint)
    }

    /// The value of a key, or `None` if it is not written.
    pub fn optional<T, V>(&mut self, key: &Key<T>, read: impl Reader<T, V>) -> Checked<Option<V>> {
        if self.sites.is_written(key.site) { read(self, key).map(Some) } else { Ok(None) }
    }

    /// The value of a key that must be written. `example` is a value for it.
    pub fn required<T, V>(&mut self, key: &Key<T>, example: &str, read: impl Reader<T, V>) -> Checked<V> {
        self.require(key.site, example)?;
        read(self, key)
    }

    fn require(&mut self, key: SiteId, example: &str) -> Checked<()> {
        if self.sites.is_written(key) {
            return Ok(());
        }
        self.missing(&[key], &format!("add `{} = {example}`", self.sites.key(key)))
    }

    /// Reports that none of these keys of one table is written, unless the table's unknown keys,
    /// which have been reported, include a misspelling of one.
    pub fn missing<V>(&mut self, keys: &[SiteId], hint: &str) -> Checked<V> {
        Err(self.report_missing(keys, hint))
    }

    fn report_missing(&mut self, keys: &[SiteId], hint: &str) -> Reported {
        if keys.iter().any(|&key| spec::is_misspelt(self.sites, key)) {
            return Reported;
        }
        let first = keys[0];
        let message = match self.sites.name(self.sites.parent(first)).as_str() {
            "" => format!("the scenario has no [{}] table", self.sites.key(first)),
            table => format!("[{table}] needs {}", self.list_of(keys)),
        };
        // Others may share a base, so it is seldom the place for the key.
        let is_in_base = matches!(self.sites.origin(self.sites.parent(first)), Some(Origin::Base(_)));
        let elsewhere =
            if is_in_base { "\nthis file is a base, so that can go in the one that extends it" } else { "" };
        self.report(self.sites.place(first).error(message).hint(format!("{hint}{elsewhere}")))
    }

    /// The one of these rival keys that counts. Those of earlier layers are dropped.
    pub fn one_of(&mut self, rivals: &[SiteId]) -> Option<Winner> {
        let mut written = rivals.iter().filter_map(|&site| Some((site, self.sites.origin(site)?)));
        let (site, origin) = written.next()?;
        if written.next().is_none() {
            return Some(Winner { site, origin, is_contested: false });
        }
        let contenders = self.sites.latest(rivals);
        let (&site, others) = contenders.split_first()?;
        for &other in others {
            let table = self.sites.name(self.sites.parent(site));
            let message = format!(
                "[{table}] cannot have both `{}` and `{}`",
                self.sites.key(site),
                self.sites.key(other)
            );
            let hint = format!("keep just one of {}", self.list_of(rivals));
            self.report(self.sites.key_place(other).error(message).hint(hint));
        }
        let origin = self.sites.origin(site)?;
        let winner = Winner { site, origin, is_contested: !others.is_empty() };
        self.drop_rivals(rivals, winner);
        Some(winner)
    }

    /// The same for one key that is the rival of several `others`, which can go together.
    pub fn one_or_others(&mut self, one: SiteId, others: &[SiteId]) -> Option<Winner> {
        let winner = match self.sites.latest(others).first() {
            Some(&other) => self.one_of(&[other, one])?,
            None => self.one_of(&[one])?,
        };
        if winner.site == one {
            self.drop_rivals(others, winner);
        }
        Some(winner)
    }

    fn drop_rivals(&mut self, rivals: &[SiteId], winner: Winner) {
        for &rival in rivals {
            if rival != winner.site && self.sites.is_written(rival) {
                let which = format!("cannot go with `{}`", self.sites.name(winner.site));
                self.drop_key(rival, Some(winner.origin), &which);
            }
        }
    }

    /// Notes that a key has no effect after `decision`, and what it `needs` in order to have one.
    /// A key from an earlier layer than the decision is dropped, and is no mistake. Nor is one from a base, which
    /// other files may have a use for.
    pub fn idle(&mut self, key: SiteId, decision: &Decision<'_>, needs: &str) {
        let Some(origin) = self.sites.origin(key) else { return };
        if Some(origin) < decision.origin || !self.is_own(key) {
            return self.drop_key(key, decision.origin, &format!("has no effect {}", decision.because));
        }
        let message = format!("`{}` has no effect {}", self.sites.name(key), decision.because);
        let hint = format!("it needs {needs}; otherwise remove it");
        self.idle.push(IdleKey { origin, mistake: self.sites.key_place(key).error(message).hint(hint) });
    }

    /// Notes that the layer `by` drops a key, if an earlier layer wrote it. A variant is there to differ from
    /// the file, but what a flag drops is easily overlooked.
    pub fn drop_key(&mut self, key: SiteId, by: Option<Origin>, which: &str) {
        if by == Some(Origin::Flag) && self.sites.origin(key).is_some_and(|origin| origin < Origin::Flag) {
            let name = self.sites.name(key);
            self.warn(format!("--set drops the file's `{name}`, which {which}"));
        }
    }

    /// An [`optional`](Self::optional) key if it has an effect, and otherwise an [`idle`](Self::idle) one.
    pub fn optional_if<T, V>(
        &mut self,
        has_effect: bool,
        key: &Key<T>,
        read: impl Reader<T, V>,
        decision: &Decision<'_>,
        needs: &str,
    ) -> Checked<Option<V>> {
        if has_effect {
            return self.optional(key, read);
        }
        self.idle(key.site, decision, needs);
        Ok(None)
    }

    /// Whether a key is written, and not only in a file that the scenario extends.
    pub fn is_own(&self, key: SiteId) -> bool {
        self.sites.origin(key) >= Some(Origin::File)
    }

    /// Whether the scenario is in two dimensions. The target's check reports why that is not known.
    pub fn is_plane(&self) -> Checked<bool> {
        Ok(self.dimensions.ok_or(Reported)?.count == 2)
    }

    /// Reports that a value `is` wrong, as in "must be above 0".
    pub fn refuse<V>(&mut self, value: SiteId, is: &str, hint: impl Into<String>) -> Checked<V> {
        Err(self.report(self.sites.mistake(value, is, hint)))
    }

    pub fn report(&mut self, mistake: Diagnostic) -> Reported {
        self.findings.report(mistake)
    }

    /// Reports the mistakes of a file that the scenario names.
    pub fn report_all(&mut self, error: Error) -> Reported {
        for mistake in error.into_diagnostics() {
            self.report(mistake);
        }
        Reported
    }

    pub fn warn(&mut self, warning: String) {
        self.findings.warn(warning);
    }

    /// Whether there is more to report than will be shown, so that reading on is wasted.
    pub fn is_full(&self) -> bool {
        self.findings.is_full()
    }

    pub fn has_mistakes(&self) -> bool {
        !self.findings.mistakes.is_empty()
    }

    /// The idle keys. Whether they are mistakes depends on the other variants.
    pub fn into_idle_keys(self) -> Vec<IdleKey> {
        self.idle
    }

    /// "`a`, `b` or `c`".
    fn list_of(&self, keys: &[SiteId]) -> String {
        let names: Vec<&str> = keys.iter().map(|&key| self.sites.key(key)).collect();
        either(&names)
    }
}
