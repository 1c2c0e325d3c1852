//! `[params]`: names for numbers.

use super::checker::{Checker, Decision};
use super::values::number;
use crate::formula::{self, Param};
use crate::order::Order;
use crate::spec::{Key, Number, Origin, ParamsSpec};

/// Every name in every formula is looked up among them.
const MOST_PARAMS: usize = 32;

/// Gives the checker its params. Each may use those that are written before it.
pub(super) fn check(checker: &mut Checker<'_>, table: &Key<ParamsSpec>) {
    let sites = checker.sites;
    let Some(spec) = &table.value else {
        checker.report(sites.mistake(
            table.site,
            "must be a table",
            "write `[params]`, and below it `v = 15`",
        ));
        return;
    };
    let mut keys: Vec<&Key<Number>> = spec.values().collect();
    keys.order_by_key(|key| key.site);
    if let Some(surplus) = keys.get(MOST_PARAMS) {
        let mistake =
            sites.key_place(surplus.site).error(format!("[params] is over the limit of {MOST_PARAMS} names"));
        checker.report(mistake.hint("write the numbers that never change in their formulas"));
    }
    for key in keys {
        let name = sites.key(key.site);
        if name == "t" || !formula::is_free_name(name) {
            let hint = "a name starts with a letter, goes on with letters, digits and _, \
                        and is not `t`, `e`, `pi` or a function's";
            checker.report(
                sites.key_place(key.site).error(format!("a param cannot be called `{name}`")).hint(hint),
            );
            continue;
        }
        // One that is a mistake still gets a harmless value, so that its uses are not reported as well.
        let value = number(checker, key).unwrap_or(1.0);
        checker.params.push(Param { name: name.into(), value });
    }
}

/// A swept param that nothing uses would give the same result at every point, and is probably misspelt.
pub(super) fn note_unused(checker: &mut Checker<'_>, table: &Key<ParamsSpec>) {
    let decision = Decision { origin: None, because: &"on any number" };
    for (name, key) in table.value.iter().flatten() {
        if checker.sites.origin(key.site) == Some(Origin::Sweep) && !checker.used_params.contains(name) {
            checker.idle(key.site, &decision, &format!("a formula that uses it, like \"2*{name}\""));
        }
    }
}
