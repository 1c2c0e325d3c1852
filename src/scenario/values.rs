//! Readers of one written value: a number, a vector, a name or a list.

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::DVec3;

use super::checker::{Checker, Reader};
use super::dimensions::Dimensions;
use super::findings::{Checked, Reported};
use super::quantity::Quantity;
use crate::color::{Color, ColorPair};
use crate::diagnostic::suggest;
use crate::formula::{self, Formula, Mistake, Param};
use crate::input::LARGEST;
use crate::spec::{ColorKey, Key, LONGEST_LIST, Label, List, Number, SiteId, Vector};
use crate::text::{counted, grouped, printable, trimmed};
use crate::words::{Piece, pieces};

/// Amounts are kept above this, so that their fourth powers do not vanish.
pub(super) const SMALLEST: f64 = 1e-18;

/// Any finite number within the format's limit.
pub(super) fn number(checker: &mut Checker<'_>, key: &Key<Number>) -> Checked<f64> {
    let Some(written) = &key.value else {
        let hint = "write it like 9.81, or as a formula in quotes like \"2*pi\"";
        return checker.refuse(key.site, "must be a number", hint);
    };
    let number = evaluated(written, checker.open_number, |text| parse_formula(checker, key.site, text, &[]))?;
    Quantity::Signed.check(number).or_else(|flaw| checker.refuse(key.site, flaw.is, flaw.hint))?;
    if number.abs() > LARGEST {
        return checker.refuse(key.site, "is over the limit of 1e18", "use a larger unit");
    }
    Ok(number)
}

/// A number's value without any report. `None` if it is a formula that has none.
pub(super) fn constant(number: &Number, params: &[Param]) -> Option<f64> {
    evaluated(number, None, |text| formula::parse(text, &[], params)).ok().filter(|value| value.is_finite())
}

/// A number's value, where `parse` reads a formula that has no variables.
fn evaluated<E>(
    number: &Number,
    open: Option<f64>,
    parse: impl FnOnce(&str) -> Result<Formula, E>,
) -> Result<f64, E> {
    Ok(match number {
        Number::Whole(whole) => *whole as f64,
        Number::Real(real) => *real,
        Number::Open => open.unwrap_or(f64::NAN),
        Number::Formula(text) => parse(text)?.evaluate(&|_| f64::NAN),
    })
}

pub(super) fn positive(checker: &mut Checker<'_>, key: &Key<Number>) -> Checked<f64> {
    amount(Quantity::Positive)(checker, key)
}

pub(super) fn non_negative(checker: &mut Checker<'_>, key: &Key<Number>) -> Checked<f64> {
    amount(Quantity::NonNegative)(checker, key)
}

/// A quantity that has no sign, and so has a least size too.
pub(super) fn amount(quantity: Quantity) -> impl Reader<Number, f64> {
    move |checker: &mut Checker<'_>, key: &Key<Number>| {
        if matches!(quantity, Quantity::Gravity) && checker.sites.is_list(key.site) {
            let hint = "it always pulls down: write it like 9.81";
            return checker.refuse(key.site, "is a magnitude, not a vector", hint);
        }
        let amount = number(checker, key)?;
        quantity.check(amount).or_else(|flaw| checker.refuse(key.site, flaw.is, flaw.hint))?;
        if amount > 0.0 && amount < SMALLEST {
            return checker.refuse(key.site, "is under the limit of 1e-18", "use a smaller unit");
        }
        // Adding zero turns -0 into 0.
        Ok(amount + 0.0)
    }
}

pub(super) fn within(range: RangeInclusive<f64>) -> impl Reader<Number, f64> {
    move |checker: &mut Checker<'_>, key: &Key<Number>| {
        let number = number(checker, key)?;
        if range.contains(&number) {
            return Ok(number);
        }
        let limits = format!("{} to {}", trimmed(*range.start()), trimmed(*range.end()));
        let hint = format!("write a number from {limits}");
        checker.refuse(key.site, &format!("is outside its limits of {limits}"), hint)
    }
}

pub(super) fn whole(range: RangeInclusive<u64>) -> impl Reader<Number, u64> {
    move |checker: &mut Checker<'_>, key: &Key<Number>| {
        let integer = integer(checker, key)?;
        let low = *range.start();
        let high = *range.end();
        if integer < i128::from(low) {
            let hint = format!("write a whole number from {low}");
            return checker.refuse(key.site, &format!("must be at least {low}"), hint);
        }
        if integer > i128::from(high) {
            let hint = format!("write at most {high}");
            return checker.refuse(key.site, &format!("is over the limit of {}", grouped(high)), hint);
        }
        Ok(integer as u64)
    }
}

fn integer(checker: &mut Checker<'_>, key: &Key<Number>) -> Checked<i128> {
    if let Some(Number::Whole(whole)) = key.value {
        return Ok(whole.into());
    }
    let number = number(checker, key)?;
    if number.fract() != 0.0 {
        return checker.refuse(key.site, "must be a whole number", format!("write {}", number.round()));
    }
    Ok(number as i128)
}

pub(super) fn flag(checker: &mut Checker<'_>, key: &Key<bool>) -> Checked<bool> {
    match key.value {
        Some(flag) => Ok(flag),
        None => checker.refuse(key.site, "must be true or false", "write `true` or `false`"),
    }
}

/// Text exactly as it is written.
pub(super) fn string(checker: &mut Checker<'_>, key: &Key<String>) -> Checked<String> {
    match &key.value {
        Some(text) => Ok(text.clone()),
        None => not_text(checker, key.site),
    }
}

/// Text for people to read, on one line.
pub(super) fn label(checker: &mut Checker<'_>, key: &Key<Label>) -> Checked<String> {
    match &key.value {
        Some(Label(text)) => Ok(printable(text).trim().into()),
        None => not_text(checker, key.site),
    }
}

/// Text with `{fields}`, on one line. Its spaces at either end are kept.
pub(super) fn template(checker: &mut Checker<'_>, key: &Key<Label>) -> Checked<String> {
    /// In characters. A number that changes repeats its whole text.
    const LONGEST: usize = 400;
    let Some(Label(text)) = &key.value else { return not_text(checker, key.site) };
    let text = printable(text);
    if text.chars().count() > LONGEST {
        return checker.refuse(key.site, &format!("is over the limit of {LONGEST} characters"), "say less");
    }
    let stray =
        pieces(&text).find_map(|piece| if let Piece::StrayBrace(at) = piece { Some(at) } else { None });
    let Some(at) = stray else { return Ok(text) };
    let mistake =
        checker.sites.place(key.site).within_text(&text, at..at + 1).error("this brace has no partner");
    Err(checker.report(mistake.hint("a field is written like {time}, and a brace of its own like {{ or }}")))
}

fn not_text(checker: &mut Checker<'_>, value: SiteId) -> Checked<String> {
    checker.refuse(value, "must be text", "put it in quotes")
}

/// One colour for both themes, or one for each.
pub(super) fn color(checker: &mut Checker<'_>, key: &ColorKey) -> Checked<ColorPair> {
    if key.value.is_none() {
        let only = Key { site: key.site, value: checker.sites.text(key.site).map(String::from) };
        return css_color(checker, &only).map(|color| ColorPair { light: color, dark: color });
    }
    let spec = checker.table(key)?;
    let light = checker.required(&spec.light, "\"#1a66d9\"", css_color);
    let dark = checker.required(&spec.dark, "\"#58a6ff\"", css_color);
    Ok(ColorPair { light: light?, dark: dark? })
}

/// A CSS colour, or "none".
fn css_color(checker: &mut Checker<'_>, key: &Key<String>) -> Checked<Color> {
    match Color::parse(&string(checker, key)?) {
        Some(color) => Ok(color),
        None => {
            checker.refuse(key.site, "is not a colour", "write it like \"#1a66d9\", \"teal\" or \"none\"")
        }
    }
}

/// One of an enum's choices.
pub(super) fn choice<T: Copy>(checker: &mut Checker<'_>, key: &Key<T>) -> Checked<T> {
    key.value.ok_or_else(|| not_among(checker, key.site, checker.sites.choices(key.site)))
}

/// One of `names`, in any letter case.
pub(super) fn name_among(names: &[&'static str]) -> impl Reader<String, &'static str> {
    move |checker: &mut Checker<'_>, key: &Key<String>| {
        let word = key.value.as_deref().unwrap_or_default().trim();
        let name = names.iter().copied().find(|name| name.eq_ignore_ascii_case(word));
        name.ok_or_else(|| not_among(checker, key.site, names))
    }
}

fn not_among(checker: &mut Checker<'_>, value: SiteId, names: &[&str]) -> Reported {
    let text = checker.sites.text(value);
    let is =
        text.map_or_else(|| "must be a name in quotes".into(), |text| format!("cannot be \"{text:.40}\""));
    let hint = suggest(text.unwrap_or_default(), names).replace('`', "\"");
    checker.report(checker.sites.mistake(value, &is, hint))
}

/// A list. Every item is read, so that every bad one is reported.
pub(super) fn each<T, V>(read: impl Reader<T, V>) -> impl Reader<List<T>, Vec<V>> {
    move |checker: &mut Checker<'_>, list: &Key<List<T>>| {
        checker.at_most(list, LONGEST_LIST, "items", "a long path fits in a track file")?;
        let mut values = Vec::with_capacity(list.items().len());
        for item in list.items() {
            if checker.is_full() {
                break;
            }
            if let Ok(value) = read(checker, item) {
                values.push(value);
            }
        }
        if values.len() == list.items().len() { Ok(values) } else { Err(Reported) }
    }
}

/// A position, a velocity or an acceleration. In two dimensions its z is 0.
pub(super) fn vector(checker: &mut Checker<'_>, key: &Key<Vector>) -> Checked<DVec3> {
    check_components(checker, key, "[450, 0] or [450, 0, 20]")?;
    let numbers = each(number)(checker, key)?;
    Ok(DVec3::new(numbers[0], numbers[1], numbers.get(2).copied().unwrap_or(0.0)))
}

/// One formula of `variables` for each axis. `example` is such a list.
pub(super) fn formulas(variables: &[&str], example: &str) -> impl Reader<Vector, Arc<[Formula]>> {
    let formula = move |checker: &mut Checker<'_>, key: &Key<Number>| match &key.value {
        Some(Number::Formula(text)) => parse_formula(checker, key.site, text, variables),
        _ => number(checker, key).map(Formula::Constant),
    };
    move |checker: &mut Checker<'_>, key: &Key<Vector>| {
        check_components(checker, key, example)?;
        each(formula)(checker, key).map(Arc::from)
    }
}

fn check_components(checker: &mut Checker<'_>, key: &Key<Vector>, example: &str) -> Checked<()> {
    let count = key.items().len();
    if Dimensions::is_possible(count) {
        return check_dimensions(checker, key.site, count);
    }
    // Decimal commas double the number of components.
    if count == 4 || count == 6 {
        let hint = format!("write it like {example}; the decimal mark is a point");
        return checker.refuse(key.site, "must have 2 or 3 components", hint);
    }
    checker.refuse(key.site, "must be a list of 2 or 3 components", format!("write it like {example}"))
}

/// Holds a value that has `count` components to the file's number of dimensions.
pub(super) fn check_dimensions(checker: &mut Checker<'_>, value: SiteId, count: usize) -> Checked<()> {
    let Some(dimensions) = checker.dimensions else { return Ok(()) };
    if dimensions.allow(count) {
        return Ok(());
    }
    let is_same_key = dimensions.key == checker.sites.name(value);
    let other = if is_same_key { "an earlier one".into() } else { format!("`{}`", dimensions.key) };
    let is =
        format!("has {}, but {other} has {}", counted(count, "component", "components"), dimensions.count);
    let hint = "give every vector two components, or every vector three, unless `world.up` is \"z\"; \
                the decimal mark is a point";
    checker.refuse(value, &is, hint)
}

fn parse_formula(
    checker: &mut Checker<'_>,
    value: SiteId,
    text: &str,
    variables: &[&str],
) -> Checked<Formula> {
    for Param { name, .. } in &checker.params {
        if !checker.used_params.contains(name) && formula::mentions(text, name) {
            checker.used_params.push(name.clone());
        }
    }
    let Mistake { span, message, hint } = match formula::parse(text, variables, &checker.params) {
        Ok(formula) => return Ok(formula),
        Err(mistake) => mistake,
    };
    let place = checker.sites.place(value).within_text(text, span);
    // Whoever wrote `"600 m/s"` did not mean a formula.
    let message = if variables.is_empty() {
        format!("`{}` is not a number: {message}", checker.sites.name(value))
    } else {
        message
    };
    Err(checker.report(place.error(message).hint(hint)))
}
