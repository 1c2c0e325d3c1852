//! Each shot's name and aim on its path and, in a volley, how many of its role hit.

use super::input::{LayerInput, PlayedShot};
use super::layer::Layer;
use super::names::{ANGLES, LABELS, LEGEND, TRAILS};
use crate::figure::marks::{
    Glyph, Label, LegendEntry, Mark, Phrasing, Place, Priority, Swatch, Timing, Viewpoint, Wording,
};
use crate::figure::replay::Replay;
use crate::figure::summary::{self, Angles};
use crate::simulate::Outcome;
use crate::solver::{Choice, Role};
use crate::spec::Plotted;
use crate::words::Phrase;

/// Its marks draw nothing. With the labels hidden, they are what puts the names in the legend.
pub(super) const LAYER: Layer = Layer { name: None, is_default: |_| true, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let context = input.context;
    let counted = input.setup.solver.counted_roles().iter();
    let firsts = [Role::Optimal, Role::Given, Role::Lob]
        .into_iter()
        .filter_map(|role| input.shots.iter().find(|played| played.shot.role == role));
    let mut marks: Vec<Mark> = match (input.is_volley(), context.is_overlay()) {
        (false, false) => firsts.map(|first| name(input, first)).collect(),
        (false, true) => firsts.map(|first| run_name(input, first)).collect(),
        (true, true) => counted.filter_map(|&role| run_count(input, role)).collect(),
        (true, false) if context.has_one_role() => {
            counted.filter_map(|&role| lone_count(input, role)).collect()
        }
        (true, false) => {
            let names = firsts.map(|first| name(input, first));
            names.chain(counted.filter_map(|&role| count(input, role))).collect()
        }
    };
    if !context.is_overlay() {
        marks.extend(input.labelled_others().map(|played| name(input, played)));
    }
    // A name needs a path to stand on.
    if !input.context.options.shows(LABELS, !input.context.hides(TRAILS)) {
        marks.iter_mut().for_each(|mark| mark.label = None);
    }
    marks
}

fn name(input: &LayerInput<'_>, played: &PlayedShot<'_>) -> Mark {
    let words = input.context.words;
    let name = words.say(summary::role_name(played.shot.role));
    let with_aim = |angles| Wording::new(&name, summary::aim(words, input.setup, played.shot, angles));
    let bare = Wording::bold(&name);
    let phrasing = match input.viewpoint {
        // Its aim changes with each launch.
        _ if input.is_volley() => bare.clone().into(),
        // Its arc says its angle.
        Viewpoint::Side | Viewpoint::Top if input.context.options.shows(ANGLES, false) => bare.clone().into(),
        Viewpoint::ThreeD(_) => {
            with_aim(Angles::Both).or(with_aim(Angles::Rough)).wide_only().or(bare.clone())
        }
        Viewpoint::Top => with_aim(Angles::Yaw).or(bare.clone()),
        Viewpoint::Side => with_aim(Angles::Pitch).wide_only().or(with_aim(Angles::Rough)).or(bare.clone()),
    };
    let timing = Timing::since(played.fired);
    let in_legend =
        if input.is_volley() { bare } else { input.context.of_variant(input.replay, with_aim(Angles::Both)) };
    let label = Label::new(phrasing, played.series, Place::Summit, Priority::Name).timed(timing.clone());
    let entry = LegendEntry::worded(Swatch::Glyph(Glyph::Shot, played.series), in_legend).timed(timing);
    Mark::invisible(played.curve.clone()).labelled(label).explained(entry.essential())
}

/// In an overlay the name is the run's, with what there is to compare: the outcome or, if all hit, the aim.
fn run_name(input: &LayerInput<'_>, played: &PlayedShot<'_>) -> Mark {
    let LayerInput { context, setup, .. } = *input;
    let words = context.words;
    let shot = played.shot;
    let name = context.brief_name(input.replay).unwrap_or_default();
    let all_hit =
        context.replays.iter().flat_map(Replay::played_shots).all(|shot| shot.outcome == Outcome::Hit);
    let tells_aim = all_hit && shot.role != Role::Given && context.options.plot != Plotted::Miss;
    let detail = match shot.outcome {
        Outcome::Landed => summary::range(words, setup, played.launch, shot),
        Outcome::Miss => {
            words.fill(Phrase::MissLabel, &[("length", &context.length(shot.approach.distance))])
        }
        Outcome::Blocked => words.say(Phrase::BlockedLabel),
        Outcome::Hit if !tells_aim => words.say(Phrase::HitLabel),
        Outcome::Hit if input.viewpoint.is_top() => summary::aim(words, setup, shot, Angles::Yaw),
        // A weapon that chooses its speed has that to compare too.
        Outcome::Hit if setup.weapon.speed().is_none() => summary::aim(words, setup, shot, Angles::Pitch),
        Outcome::Hit => summary::aim(words, setup, shot, Angles::Rough),
    };
    let outcome_time = match shot.outcome {
        _ if tells_aim => None,
        Outcome::Miss => Some(input.when(played.launch, shot.approach.time)),
        _ => Some(played.spent),
    };
    let full = Wording::new(&name, &detail);
    let timing = Timing::since(played.fired);
    let bare = Wording::bold(&name);
    // Nothing else tells a landing's range.
    let phrasing = match shot.outcome {
        Outcome::Landed => Phrasing::from(full.clone()).or_if_narrow(bare),
        _ => full.clone().or(bare),
    };
    let label = Label::new(phrasing, played.series, Place::Summit, Priority::Name);
    let entry = LegendEntry::worded(Swatch::Line(played.series), full).timed(timing.clone());
    Mark::invisible(played.curve.clone())
        .labelled(Label { outcome_time, ..label.timed(timing) })
        .explained(LegendEntry { outcome_time, ..entry.essential() })
}

/// Volleys in an overlay run through each other, so that no place is beside only one. The legend names and counts
/// them. If that is hidden, the last path does, which is bold.
fn run_count(input: &LayerInput<'_>, role: Role) -> Option<Mark> {
    let last = counted_shots(input, role).next_back()?;
    let count = summary::hit_count_entry(input.context, input.replay, role);
    let outcome_time = Some(count.timing.seen().start);
    let entry =
        LegendEntry { swatch: Swatch::Line(last.series), timing: Timing::Always, outcome_time, ..count };
    let mut mark = Mark::invisible(last.curve.clone());
    if input.context.hides(LEGEND) {
        let phrasing = entry.wording.clone().or(Wording::bold(&entry.wording.name));
        let label = Label::new(phrasing, last.series, Place::Summit, Priority::Name);
        mark = mark.labelled(Label { outcome_time, ..label });
    }
    Some(mark.explained(entry))
}

/// Where all shots have one role, the count matters more than the role's name. Panels that are compared say only the count.
fn lone_count(input: &LayerInput<'_>, role: Role) -> Option<Mark> {
    let entry = summary::hit_count_entry(input.context, input.replay, role);
    let count = summary::hit_count(input.context.words, input.replay, role);
    let mut shots = counted_shots(input, role);
    let (played, label) = if input.context.replays.len() > 1 {
        let last = shots.next_back()?;
        let label = Label::new(Wording::bold(count), last.series, Place::WithName, Priority::Name);
        (last, label.timed(entry.timing.clone()))
    } else {
        let first = shots.next()?;
        let name = input.context.words.say(summary::role_name(first.shot.role));
        let phrasing = Wording::new(name, &count).or(Wording::plain(count));
        let label = Label::new(phrasing, first.series, Place::Summit, Priority::Name);
        let outcome_time = Some(entry.timing.seen().start);
        (first, Label { outcome_time, ..label.timed(Timing::since(first.fired)) })
    };
    Some(Mark::invisible(played.curve.clone()).labelled(label).explained(entry))
}

/// How many of a role's shots hit, with its name or else on the path of the last.
fn count(input: &LayerInput<'_>, role: Role) -> Option<Mark> {
    let last = counted_shots(input, role).next_back()?;
    let entry = summary::hit_count_entry(input.context, input.replay, role);
    let wording = Wording::plain(summary::hit_count(input.context.words, input.replay, role));
    let label =
        Label::new(wording, last.series, Place::WithName, Priority::Outcome).timed(entry.timing.clone());
    let mark = Mark::invisible(last.curve.clone()).explained(entry);
    // Beside one role's name, a count of the clear shots of every role would mislead.
    Some(if input.setup.solver.choice == Choice::Clear { mark } else { mark.labelled(label) })
}

fn counted_shots<'i, 'a>(
    input: &'i LayerInput<'a>,
    role: Role,
) -> impl DoubleEndedIterator<Item = &'i PlayedShot<'a>> {
    input.shots.iter().filter(move |played| {
        played.launch.counted_shot(input.setup, role).is_some_and(|shot| shot.role == played.shot.role)
    })
}
