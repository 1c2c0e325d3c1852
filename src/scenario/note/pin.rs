//! What a note is tied to: a place, or a moment.

use glam::DVec3;

use crate::diagnostic::suggest;
use crate::scenario::checker::Checker;
use crate::scenario::findings::Checked;
use crate::scenario::setup::Setup;
use crate::scenario::values::{non_negative, vector};
use crate::solver::Role;
use crate::spec::{Key, Number, SiteId, Vector};
use crate::text::printable;

#[derive(Clone, Debug)]
pub(crate) enum Pin {
    Point(DVec3),
    Named(Reference),
}

#[derive(Clone, Debug)]
pub(crate) enum Moment {
    /// The scenario's seconds since the clock started.
    Seconds(f64),
    /// It has an event.
    Named(Reference),
}

/// `Variant/body.event`.
#[derive(Clone, Debug)]
pub(crate) struct Reference {
    pub variant: Option<String>,
    pub body: Body,
    /// With none, it is wherever the body is.
    pub event: Option<Event>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Body {
    Weapon,
    Target,
    /// The shot of a role, or else the first to arrive.
    Shot(Option<Role>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    Start,
    Apex,
    Aim,
    End,
}

const BODIES: [(&str, Body); 7] = [
    ("weapon", Body::Weapon),
    ("target", Body::Target),
    ("optimal", Body::Shot(Some(Role::Optimal))),
    ("lob", Body::Shot(Some(Role::Lob))),
    ("given", Body::Shot(Some(Role::Given))),
    ("other", Body::Shot(Some(Role::Other))),
    ("shot", Body::Shot(None)),
];

const EVENTS: [(&str, Event); 4] =
    [("start", Event::Start), ("apex", Event::Apex), ("aim", Event::Aim), ("end", Event::End)];

impl Pin {
    pub fn reference(&self) -> Option<&Reference> {
        if let Self::Named(reference) = self { Some(reference) } else { None }
    }
}

impl Moment {
    pub fn reference(&self) -> Option<&Reference> {
        if let Self::Named(reference) = self { Some(reference) } else { None }
    }
}

pub(super) fn pin(checker: &mut Checker<'_>, key: &Key<Vector>, setups: &[&Setup]) -> Checked<Pin> {
    match checker.sites.text(key.site) {
        Some(text) => reference(checker, key.site, text, setups).map(Pin::Named),
        None => vector(checker, key).map(Pin::Point),
    }
}

pub(super) fn moment(checker: &mut Checker<'_>, key: &Key<Number>, setups: &[&Setup]) -> Checked<Moment> {
    // No formula has a point before a letter, or is a body's name.
    let is_event = |text: &&str| {
        let last = text.rsplit_once('.').map(|(_, last)| last.trim());
        last.is_some_and(|word| word.starts_with(char::is_alphabetic))
            || BODIES.iter().any(|(name, _)| name.eq_ignore_ascii_case(text.trim()))
    };
    let Some(text) = checker.sites.text(key.site).filter(is_event) else {
        return non_negative(checker, key).map(Moment::Seconds);
    };
    let reference = reference(checker, key.site, text, setups)?;
    if reference.event.is_none() {
        return checker.refuse(
            key.site,
            "names no moment",
            format!("write \"{}.end\", or seconds", text.trim()),
        );
    }
    Ok(Moment::Named(reference))
}

fn reference(checker: &mut Checker<'_>, site: SiteId, text: &str, setups: &[&Setup]) -> Checked<Reference> {
    let (variant, rest) = text.rsplit_once('/').map_or((None, text), |(variant, rest)| (Some(variant), rest));
    let (body, event) = rest.split_once('.').map_or((rest, None), |(body, event)| (body, Some(event)));
    let variant =
        variant.map(|name| named_variant(checker, site, printable(name).trim(), setups)).transpose();
    let body = named(checker, site, body, &BODIES)?;
    let event = event.map(|event| named(checker, site, event, &EVENTS)).transpose()?;
    Ok(Reference { variant: variant?, body, event })
}

fn named<T: Copy>(checker: &mut Checker<'_>, site: SiteId, word: &str, choices: &[(&str, T)]) -> Checked<T> {
    if let Some((_, choice)) = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim())) {
        return Ok(*choice);
    }
    let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
    checker.refuse(site, &format!("cannot have `{word:.40}`"), suggest(word, &names))
}

fn named_variant(checker: &mut Checker<'_>, site: SiteId, name: &str, setups: &[&Setup]) -> Checked<String> {
    let mut names: Vec<&str> = setups.iter().filter_map(|setup| setup.variant.as_deref()).collect();
    names.dedup();
    let exact = names.iter().find(|known| **known == name);
    if let Some(known) =
        exact.or_else(|| names.iter().find(|known| known.to_lowercase() == name.to_lowercase()))
    {
        return Ok((*known).into());
    }
    // A variant that has a mistake of its own is not among the setups.
    if checker.has_mistakes() {
        return Ok(name.into());
    }
    let hint = if names.is_empty() { "this file has no [[variant]]".into() } else { suggest(name, &names) };
    checker.refuse(site, &format!("names no variant: `{name:.40}`"), hint)
}
