//! `[[note]]`: callouts, dimensions and captions, which must suit the figure.

mod pin;
mod text;

pub(crate) use pin::{Body, Event, Moment, Pin, Reference};
pub(crate) use text::{Measure, Part};

use super::checker::Checker;
use super::figure::FigureOptions;
use super::findings::Checked;
use super::setup::Setup;
use super::values::{color, label};
use super::views::SEARCH_VIEW;
use crate::color::ColorPair;
use crate::motion::Axes;
use crate::spec::{Key, LayoutName, List, NoteSpec};

/// Each is placed in every panel, clear of all the others.
const MOST_NOTES: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct Note {
    /// Its text as it is written, by which a warning names it.
    pub written: String,
    pub parts: Vec<Part>,
    /// None for a caption, one for a callout and two for a dimension.
    pub pins: Vec<Pin>,
    pub from: Option<Moment>,
    pub until: Option<Moment>,
    pub color: Option<ColorPair>,
}

impl Note {
    /// The events at which it comes and goes.
    pub fn events(&self) -> impl Iterator<Item = &Reference> {
        self.from.iter().chain(&self.until).filter_map(Moment::reference)
    }

    /// What its fields stand for, in order.
    pub fn measures(&self) -> impl Iterator<Item = &Measure> {
        self.parts.iter().filter_map(|part| if let Part::Number { of, .. } = part { Some(of) } else { None })
    }

    /// The index of the one axis along which a dimension measures, if its text gives a distance on that alone.
    pub fn axis(&self, axes: Axes) -> Option<usize> {
        let mut distances = self.measures().filter_map(|measure| match measure {
            Measure::Coordinate(axis) => Some(Some(*axis)),
            Measure::Height => Some(Some(axes.up_index())),
            Measure::Length | Measure::Pitch | Measure::Yaw => Some(None),
            _ => None,
        });
        let first = distances.next()?;
        if self.pins.len() == 2 && distances.all(|other| other == first) { first } else { None }
    }

    /// The one variant that it is of, if it names any: in its places or, for a caption, in its events.
    pub fn variant(&self) -> Option<&str> {
        if self.pins.is_empty() {
            self.events().find_map(|event| event.variant.as_deref())
        } else {
            self.pins.iter().find_map(Pin::variant)
        }
    }
}

/// `setups` are those that have no mistake, and there are no `options` if those have one.
pub(super) fn check(
    checker: &mut Checker<'_>,
    list: &Key<List<NoteSpec>>,
    setups: &[&Setup],
    options: Option<&FigureOptions>,
) -> Checked<Vec<Note>> {
    checker.at_most(list, MOST_NOTES, "notes", "split the figure")?;
    let notes: Vec<Checked<Note>> =
        list.items().iter().map(|table| note(checker, table, setups, options)).collect();
    notes.into_iter().collect()
}

#[inline(never)]
fn note(
    checker: &mut Checker<'_>,
    table: &Key<NoteSpec>,
    setups: &[&Setup],
    options: Option<&FigureOptions>,
) -> Checked<Note> {
    if table.value.is_none() {
        return checker.refuse(
            table.site,
            "must be a table",
            "write `[[note]]`, and below it `text = \"…\"`",
        );
    }
    let spec = checker.table(table)?;
    let pins = pins(checker, spec, setups);
    let [from, until] = [&spec.from, &spec.until].map(|key| {
        checker.optional(key, |checker: &mut Checker<'_>, key: &_| pin::moment(checker, key, setups))
    });
    let color = checker.optional(&spec.color, color);
    let written = checker.required(&spec.text, "\"peaks at {height} m\"", label)?;
    let mut note =
        Note { written, parts: Vec::new(), pins: pins?, from: from?, until: until?, color: color? };
    if let (Some(Moment::Seconds(from)), Some(Moment::Seconds(until))) = (&note.from, &note.until)
        && until <= from
    {
        return checker.refuse(spec.until.site, "is not after `from`", "the note would never be seen");
    }
    if let Some(options) = options {
        suit(checker, spec, &note, options)?;
    }
    let has_one_run = options.is_none_or(|options| options.shows_each_run() || options.shows_world());
    let parts = text::parts(checker, &spec.text, setups, |measure| objection(&note, measure, has_one_run));
    note.parts = parts?;
    Ok(note)
}

fn pins(checker: &mut Checker<'_>, spec: &NoteSpec, setups: &[&Setup]) -> Checked<Vec<Pin>> {
    let keys = match checker.one_of(&[spec.at.site, spec.between.site]) {
        None => &[],
        Some(winner) if winner.site == spec.at.site => std::slice::from_ref(&spec.at),
        Some(_) if spec.between.items().len() == 2 => spec.between.items(),
        Some(_) => {
            let hint = "write it like [\"target.start\", \"optimal.end\"]";
            return checker.refuse(spec.between.site, "must be a list of two places", hint);
        }
    };
    let pins: Vec<Checked<Pin>> = keys.iter().map(|key| pin::pin(checker, key, setups)).collect();
    pins.into_iter().collect()
}

/// Refuses what the figure's views cannot show.
fn suit(checker: &mut Checker<'_>, spec: &NoteSpec, note: &Note, options: &FigureOptions) -> Checked<()> {
    let place = if note.pins.len() == 1 { spec.at.site } else { spec.between.site };
    if !note.pins.is_empty() && !options.shows_world() && !options.views.contains(&SEARCH_VIEW) {
        let hint =
            "add \"side\", \"top\" or \"3d\" to `figure.view`, or remove it to make the note a caption";
        return checker.refuse(place, "needs a view of the world", hint);
    }
    // In an animated sweep a caption's event is only where its numbers come from.
    let names_a_subject = options.layout == LayoutName::Animate
        && note.pins.is_empty()
        && matches!(note.from, Some(Moment::Named(_)));
    let times = if names_a_subject { &[spec.until.site][..] } else { &[spec.from.site, spec.until.site] };
    let timed = times.iter().copied().find(|&key| checker.sites.is_written(key));
    if let Some(key) = timed
        && !options.shows_each_run()
    {
        let hint = "remove it, or play the shots with `figure.layout = \"overlay\"`";
        return checker.refuse(key, "needs the scenario's clock, which does not run in this sweep", hint);
    }
    let mut variants = note.pins.iter().filter_map(Pin::variant);
    if options.layout == LayoutName::Animate && variants.any(|variant| Some(variant) != note.variant()) {
        let is = "cannot join two variants in an animated sweep, where each has its own frames";
        return checker.refuse(place, is, "write `figure.layout = \"overlay\"`");
    }
    Ok(())
}

/// Why a note cannot have a field, if it cannot. The figure may not be of `one_run` at a time.
fn objection(note: &Note, measure: &Measure, has_one_run: bool) -> Option<&'static str> {
    let is_all_named = note.pins.iter().all(|pin| pin.reference().is_some());
    let subject = note.pins.last().map_or_else(|| note.events().next(), Pin::reference);
    match (measure, note.pins.len()) {
        _ if !has_one_run => {
            Some("the \"sweep\" view shows many runs at once, so a caption has no numbers there")
        }
        (Measure::Param(_), _) => None,
        (Measure::Time, 0) if note.from.is_some() || note.until.is_some() => None,
        (_, 0) if note.events().next().is_none() => Some(
            "a caption's numbers are those of its event: add one like `from = \"optimal.end\"` or `\"lob.end\"`, or a place with `at`",
        ),
        (Measure::Miss, _) if !subject.is_some_and(|subject| matches!(subject.body, Body::Shot(_))) => {
            Some("only a shot has a miss: name one like \"optimal.end\"")
        }
        (Measure::Speed, 2) => Some("a dimension has a `length`, a `height`, a `time` and a `pitch`"),
        (Measure::Time, _) | (Measure::Speed | Measure::Pitch | Measure::Yaw, 1) if !is_all_named => {
            Some("coordinates and obstacles are only places: name one like \"optimal.apex\"")
        }
        _ => None,
    }
}
