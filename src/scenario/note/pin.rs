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
    /// The middle of the top of the obstacle with this index.
    Obstacle {
        variant: Option<String>,
        index: usize,
    },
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

/// The parts of `Variant/body.suffix`, as they are written.
#[derive(Clone, Copy)]
struct Name<'t> {
    variant: Option<&'t str>,
    body: &'t str,
    suffix: Option<&'t str>,
}

/// It has a number where a body has an event.
const OBSTACLE: &str = "obstacle";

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

    /// The variant that it names, if any.
    pub fn variant(&self) -> Option<&str> {
        match self {
            Self::Point(_) => None,
            Self::Obstacle { variant, .. } | Self::Named(Reference { variant, .. }) => variant.as_deref(),
        }
    }
}

impl<'t> Name<'t> {
    fn of(text: &'t str) -> Self {
        let (variant, rest) =
            text.rsplit_once('/').map_or((None, text), |(variant, rest)| (Some(variant), rest));
        let (body, suffix) = rest.split_once('.').map_or((rest, None), |(body, suffix)| (body, Some(suffix)));
        Self { variant, body, suffix }
    }

    fn is_obstacle(self) -> bool {
        self.body.trim().eq_ignore_ascii_case(OBSTACLE)
    }
}

impl Moment {
    pub fn reference(&self) -> Option<&Reference> {
        if let Self::Named(reference) = self { Some(reference) } else { None }
    }
}

#[inline(never)]
pub(super) fn pin(checker: &mut Checker<'_>, key: &Key<Vector>, setups: &[&Setup]) -> Checked<Pin> {
    match checker.sites.text(key.site).map(Name::of) {
        Some(name) if name.is_obstacle() => obstacle(checker, key.site, name, setups),
        Some(name) => reference(checker, key.site, name, setups, &[OBSTACLE]).map(Pin::Named),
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
    let reference = reference(checker, key.site, Name::of(text), setups, &[])?;
    if reference.event.is_none() {
        return checker.refuse(
            key.site,
            "names no moment",
            format!("write \"{}.end\", or seconds", text.trim()),
        );
    }
    Ok(Moment::Named(reference))
}

/// `others` are the names that the key takes besides the bodies', for a hint.
fn reference(
    checker: &mut Checker<'_>,
    site: SiteId,
    name: Name<'_>,
    setups: &[&Setup],
    others: &[&str],
) -> Checked<Reference> {
    let variant = named_variant(checker, site, name, setups);
    let body = named(checker, site, name.body, &BODIES, others)?;
    let event = name.suffix.map(|event| named(checker, site, event, &EVENTS, &[])).transpose()?;
    Ok(Reference { variant: variant?, body, event })
}

/// Obstacles count from 1, as they do in a swept key.
fn obstacle(checker: &mut Checker<'_>, site: SiteId, name: Name<'_>, setups: &[&Setup]) -> Checked<Pin> {
    let variant = named_variant(checker, site, name, setups)?;
    let own = setups.iter().filter(|setup| variant.is_none() || setup.variant == variant);
    let count = own.map(|setup| setup.world.obstacles.len()).max().unwrap_or(0);
    match name.suffix.map_or(Ok(1), |number| number.trim().parse::<usize>()) {
        // A setup that has a mistake of its own is not among these.
        Ok(number @ 1..) if number <= count || checker.has_mistakes() => {
            Ok(Pin::Obstacle { variant, index: number - 1 })
        }
        _ => {
            let hint = match count {
                0 => "add a [[world.obstacle]], or write coordinates".into(),
                1 => "write \"obstacle\" for the middle of its top, or write coordinates".into(),
                _ => format!("write \"obstacle.1\" to \"obstacle.{count}\" for the middle of its top"),
            };
            checker.refuse(site, "names no obstacle", hint)
        }
    }
}

fn named<T: Copy>(
    checker: &mut Checker<'_>,
    site: SiteId,
    word: &str,
    choices: &[(&str, T)],
    others: &[&str],
) -> Checked<T> {
    if let Some((_, choice)) = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim())) {
        return Ok(*choice);
    }
    let names: Vec<&str> = choices.iter().map(|(name, _)| *name).chain(others.iter().copied()).collect();
    checker.refuse(site, &format!("cannot have `{word:.40}`"), suggest(word, &names))
}

fn named_variant(
    checker: &mut Checker<'_>,
    site: SiteId,
    name: Name<'_>,
    setups: &[&Setup],
) -> Checked<Option<String>> {
    let Some(written) = name.variant.map(printable) else { return Ok(None) };
    let name = written.trim();
    let mut names: Vec<&str> = setups.iter().filter_map(|setup| setup.variant.as_deref()).collect();
    names.dedup();
    let exact = names.iter().find(|known| **known == name);
    if let Some(known) =
        exact.or_else(|| names.iter().find(|known| known.to_lowercase() == name.to_lowercase()))
    {
        return Ok(Some((*known).into()));
    }
    // A variant that has a mistake of its own is not among the setups.
    if checker.has_mistakes() {
        return Ok(Some(name.into()));
    }
    let hint = if names.is_empty() { "this file has no [[variant]]".into() } else { suggest(name, &names) };
    checker.refuse(site, &format!("names no variant: `{name:.40}`"), hint)
}
