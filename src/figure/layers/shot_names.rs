//! Each shot's name and aim on its path and, in a volley, how many of its role hit.

use super::input::{LayerInput, PlayedShot};
use super::layer::Layer;
use super::names::{ANGLES, LABELS, TRAILS};
use crate::figure::marks::{
    Glyph, Label, LegendEntry, Mark, Phrasing, Place, Priority, Swatch, Timing, Viewpoint, Wording,
};
use crate::figure::summary::{self, Angles};
use crate::simulate::Outcome;
use crate::solver::{Choice, Role};
use crate::spec::Plotted;
use crate::words::Phrase;

/// Its marks draw nothing. With the labels hidden, they are what puts the names in the legend.
pub(super) const LAYER: Layer = Layer { name: None, is_default: |_| true, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let mut marks = Vec::new();
    for role in [Role::Optimal, Role::Given, Role::Lob] {
        let Some(first) = input.shots.iter().find(|played| played.shot.role == role) else { continue };
        marks.push(if input.context.is_overlay() { run_name(input, first) } else { name(input, first) });
    }
    if input.is_volley() {
        marks.extend(input.setup.solver.counted_roles().iter().filter_map(|&role| count(input, role)));
    }
    if !input.context.is_overlay() {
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

/// In an overlay the name is the run's, with what there is to compare: the range, the miss or else the aim.
fn run_name(input: &LayerInput<'_>, played: &PlayedShot<'_>) -> Mark {
    let LayerInput { context, setup, .. } = *input;
    let words = context.words;
    let shot = played.shot;
    let name = context.brief_name(input.replay).unwrap_or_default();
    let detail = match shot.outcome {
        _ if input.is_volley() => String::new(),
        Outcome::Landed => summary::range(words, setup, played.launch, shot),
        Outcome::Miss => {
            words.fill(Phrase::MissLabel, &[("length", &context.length(shot.approach.distance))])
        }
        Outcome::Blocked => words.say(Phrase::BlockedLabel),
        Outcome::Hit if shot.role == Role::Given || context.options.plot == Plotted::Miss => {
            words.say(Phrase::HitLabel)
        }
        Outcome::Hit if input.viewpoint.is_top() => summary::aim(words, setup, shot, Angles::Yaw),
        // A weapon that chooses its speed has that to compare too.
        Outcome::Hit if setup.weapon.speed().is_none() => summary::aim(words, setup, shot, Angles::Pitch),
        Outcome::Hit => summary::aim(words, setup, shot, Angles::Rough),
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
    Mark::invisible(played.curve.clone()).labelled(label.timed(timing)).explained(entry.essential())
}

/// How many of a role's shots hit, on the path of the last.
fn count(input: &LayerInput<'_>, role: Role) -> Option<Mark> {
    let last = input.shots.iter().rfind(|played| {
        played.launch.counted_shot(input.setup, role).is_some_and(|shot| shot.role == played.shot.role)
    })?;
    let entry = summary::hit_count_entry(input.context, input.replay, role);
    let wording = Wording::plain(summary::hit_count(input.context.words, input.replay, role));
    let label =
        Label::new(wording, last.series, Place::WithName, Priority::Outcome).timed(entry.timing.clone());
    let mark = Mark::invisible(last.curve.clone());
    // Beside one role's name, a count of the clear shots of every role would mislead.
    if input.setup.solver.choice == Choice::Clear {
        Some(mark.explained(entry.essential()))
    } else {
        Some(mark.labelled(label).explained(entry))
    }
}
