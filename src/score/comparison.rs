//! Each row against the one that `--against` names, launch by launch.

use std::collections::HashMap;

use super::intervals;
use super::row::Score;
use super::trial::Bench;
use crate::diagnostic::{Diagnostic, Error, suggest};
use crate::order::Order;
use crate::scenario::Setup;
use crate::simulate::of_variant;
use crate::solver::Role;

/// Two launches within this many seconds are the same, though one may be from a log.
const SAME_TIME: f64 = 1e-3;

/// The verdict when the interval of a difference holds 0.
pub(crate) const UNDECIDED: &str = "too close to tell";

/// A row, with what is needed to pair its launches with another's.
pub(super) struct Contender<'a> {
    pub row: Score,
    pub setup: &'a Setup,
    /// Whether each launch hit, seed after seed.
    pub hits: Vec<bool>,
}

/// Fills in each row's difference from its counterpart of the predictor or variant with this `name`.
pub(super) fn compare(contenders: &mut [Contender<'_>], name: &str, bench: Bench<'_>) -> Result<(), Error> {
    let mut by_point: HashMap<Option<usize>, Vec<usize>> = HashMap::new();
    for index in references(contenders, name)? {
        by_point.entry(point_of(&contenders[index].row)).or_default().push(index);
    }
    for index in 0..contenders.len() {
        let own = &contenders[index];
        // Baselines may be shared by the points of a sweep, and a given shot is compared with the optimal.
        let at_its_point =
            [point_of(&own.row), None].into_iter().filter_map(|point| by_point.get(&point)).flatten();
        let is_lob = |contender: &Contender<'_>| contender.row.role == Role::Lob;
        let counterparts = at_its_point.filter(|&&other| is_lob(&contenders[other]) == is_lob(own));
        // Its own variant's or predictor's is the fairest, and then one that was asked for.
        let remoteness = |&&other: &&usize| {
            let other = &contenders[other].row;
            [other.variant != own.row.variant, other.predictor != own.row.predictor, other.baseline]
        };
        let Some(&reference) = counterparts.min_by_key(remoteness) else { continue };
        let other = &contenders[reference];
        let in_a_seed = check_same_launches(own.setup, other.setup, bench)?;
        let difference = intervals::of_difference(&own.hits, &other.hits, in_a_seed);
        let row = &mut contenders[index].row;
        row.difference = Some(difference.mean);
        row.gained = Some(difference.gained);
        row.lost = Some(difference.lost);
        if index == reference {
            row.difference_low = Some(0.0);
            row.difference_high = Some(0.0);
            continue;
        }
        row.difference_low = Some(difference.interval.low);
        row.difference_high = Some(difference.interval.high);
        row.length_to_settle = difference.length_to_settle();
        row.verdict = Some(if difference.interval.low > 0.0 {
            "better"
        } else if difference.interval.high < 0.0 {
            "worse"
        } else {
            UNDECIDED
        });
    }
    Ok(())
}

/// The indices of the rows of the variant with this name or, if there is none, of the predictor.
fn references(contenders: &[Contender<'_>], name: &str) -> Result<Vec<usize>, Error> {
    let name_of: [fn(&Score) -> Option<&str>; 2] = [|row| row.variant.as_deref(), |row| Some(&row.predictor)];
    let mut known = Vec::new();
    for name_of in name_of {
        let has_it = |&index: &usize| {
            name_of(&contenders[index].row).is_some_and(|own| own.eq_ignore_ascii_case(name.trim()))
        };
        let found: Vec<usize> = (0..contenders.len()).filter(has_it).collect();
        if !found.is_empty() {
            return Ok(found);
        }
        known.extend(contenders.iter().filter_map(|contender| name_of(&contender.row)));
    }
    known.order_by(Ord::cmp);
    known.dedup();
    let error =
        Diagnostic::new(format!("--against names `{name}`, which is no variant or predictor that is scored"));
    Err(error.hint(format!("{}\n--predictors adds other kinds", suggest(name, &known))).into())
}

fn point_of(row: &Score) -> Option<usize> {
    row.sweep.as_ref().map(|point| point.index)
}

/// How many launches count in each.
fn check_same_launches(own: &Setup, other: &Setup, bench: Bench<'_>) -> Result<usize, Error> {
    let count = bench.counted_times(own).count();
    let mut pairs = bench.counted_times(own).zip(bench.counted_times(other));
    if count == bench.counted_times(other).count()
        && pairs.all(|(own, other)| (own - other).abs() <= SAME_TIME)
    {
        return Ok(count);
    }
    let message = format!(
        "--against compares launch with launch, but those{} are not at the times of those{}",
        of_variant(own),
        of_variant(other),
    );
    Err(Diagnostic::new(message)
        .hint("give both the same [fire], or compare the intervals of their hit rates")
        .into())
}
