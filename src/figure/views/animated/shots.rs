//! The shots of an animated sweep: their paths, barrels, ends and labels.

use super::stage::{Stage, Strand};
use crate::figure::layers::entries;
use crate::figure::layers::names::{ASSUMED, BARRELS, IMPACTS, LABELS, SHADOWS, TRAILS};
use crate::figure::marks::{
    Curve, Depth, Glyph, Label, LegendEntry, Mark, PathPart, Pen, Place, Pointing, Priority, Rider, Series,
    Shape, Swatch, Timed, Wording,
};
use crate::figure::summary::{lack, role_name};
use crate::figure::sweep::{Closest, Frame, Quantity, RESULT_TEXTS, readings};
use crate::motion::Motion;
use crate::simulate::Outcome;
use crate::solver::Role;
use crate::spec::Plotted;
use crate::words::Phrase;

pub(super) fn marks(stage: &Stage<'_>) -> Vec<Mark> {
    let mut marks = Vec::new();
    for &strand in &stage.strands {
        marks.push(ghosts(stage, strand));
        marks.extend(path(stage, strand));
        marks.extend(ends(stage, strand));
        marks.extend(barrel(stage, strand));
    }
    marks.extend(lacks(stage));
    marks
}

fn ghosts(stage: &Stage<'_>, strand: Strand) -> Mark {
    let mut curves = Vec::new();
    if strand.role != Role::Other {
        for input in stage.inputs {
            let shots = input.shots.iter().filter(|played| played.shot.role == strand.role);
            curves.extend(shots.map(|played| input.curve(played.path.clone(), played.shot.end())));
        }
    }
    Mark::new(Shape::Lines { curves, pen: Pen::Route }, strand.series, Depth::Guides).in_layer(TRAILS)
}

fn path(stage: &Stage<'_>, strand: Strand) -> Vec<Mark> {
    let Some(paths) = stage.follow(strand, |shot| Some(shot.path.clone())) else { return Vec::new() };
    let mut marks = Vec::new();
    if stage.viewpoint.is_3d() {
        marks.push(paths.map(PathPart::clone).on_floor(strand.series).in_layer(SHADOWS));
    }
    if let Some(assumed) = stage.follow(strand, |shot| shot.assumed.clone()) {
        let entry = entries::assumed(stage.context.words, Series::Muted);
        marks.push(assumed.line(Pen::FineDashed, strand.series).in_layer(ASSUMED).explained(entry));
    }
    // Whole paths are all that there is to see of the shots, so no layer hides them.
    let mut line = paths.line(Pen::Bold, strand.series);
    if stage.context.hides(LABELS) {
        line = line.explained(entry(stage, strand));
    }
    marks.push(line);
    marks
}

fn entry(stage: &Stage<'_>, strand: Strand) -> LegendEntry {
    let name = Wording::bold(stage.context.words.say(role_name(strand.role)));
    LegendEntry::worded(Swatch::Line(strand.series), name).essential()
}

/// The shot where it lands or misses, a cross where it is blocked, and the gap of a miss. A hit ends in the target.
fn ends(stage: &Stage<'_>, strand: Strand) -> Vec<Mark> {
    let resting = stage.follow(strand, |shot| match shot.result.outcome {
        Outcome::Landed => Some(shot.path.at(1.0)),
        Outcome::Miss => Some(shot.closest.shot),
        Outcome::Hit if stage.context.options.pictures.shot.is_some() => Some(shot.closest.shot),
        _ => None,
    });
    let blocked = stage.follow(strand, |shot| shot.is_blocked().then(|| shot.path.at(1.0)));
    let gap = stage.follow(strand, |shot| {
        let Closest { shot: from, target: to, .. } = shot.closest;
        let motion = Motion::linear(from.into(), (to - from).into());
        (shot.result.outcome == Outcome::Miss).then_some(PathPart { motion, duration: 1.0, ..shot.path })
    });
    let marks = [
        resting.map(|at| {
            at.marker(Glyph::Shot, strand.series, Depth::Shots).pictured(stage.shot_picture(strand))
        }),
        blocked.map(|at| at.marker(Glyph::Cross, strand.series, Depth::Details).in_layer(IMPACTS)),
        gap.map(|gap| gap.line(Pen::Hairline, Series::Foreground).in_layer(IMPACTS)),
    ];
    marks.into_iter().flatten().collect()
}

fn barrel(stage: &Stage<'_>, strand: Strand) -> Option<Mark> {
    let along = stage.origins()?.curve();
    let directions = stage.follow(strand, |shot| Some(shot.barrel))?;
    let pointer = |directions: Vec<Timed<Pointing>>| Shape::Pointer { along, directions };
    let picture = stage.weapon_picture();
    let series =
        if picture.is_some() && stage.strands.len() == 1 { Series::Foreground } else { strand.series };
    Some(directions.mark(pointer, series, Depth::Front).pictured(picture).in_layer(BARRELS))
}

/// While there is no shot, a note says where the last one was.
fn lacks(stage: &Stage<'_>) -> Vec<Mark> {
    let edges = &stage.variant.edges;
    let nearest = |frame: &Frame| {
        let distance = |index: &usize| (edges[*index].share - frame.share).abs();
        (0..edges.len())
            .filter(|&index| edges[index].leaves_none)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    };
    let note = |edge: Option<usize>| {
        let is_lacking = |frame: &Frame| frame.pose.shots.is_empty() && nearest(frame) == edge;
        let timing = stage.film.track_frames(&|frame| is_lacking(frame).then_some(()))?.timing;
        let bare = || Wording::bold(stage.context.words.say(Phrase::NoShot)).into();
        let phrasing = edge.map_or_else(bare, |edge| lack(stage.context, stage.variant, &edges[edge]));
        let label = Label::new(phrasing, Series::Foreground, Place::Corner, Priority::Aside).timed(timing);
        Some(Mark::invisible(Curve::through([])).labelled(label.in_layer(LABELS)))
    };
    (0..edges.len()).map(Some).chain([None]).filter_map(note).collect()
}

/// Each shot's name, with the result that the figure follows or, while the shot is blocked, with that.
pub(super) fn riders(stage: &Stage<'_>) -> Vec<Rider> {
    let words = stage.context.words;
    let quantity = match stage.study.quantity.of_one_shot() {
        // From above there is no pitch to be seen.
        Quantity(Plotted::PitchDeg) if stage.viewpoint.is_top() => Quantity(Plotted::YawDeg),
        quantity => quantity,
    };
    let unit = quantity.unit(words, &stage.context.world().unit);
    let is_seen = quantity.0 == Plotted::PitchDeg && stage.viewpoint.is_side();
    let rider = |strand: Strand| {
        let unblocked = |pose| strand.shot_in(pose).filter(|shot| !shot.is_blocked());
        let paths = stage.film.track(|pose| Some(unblocked(pose)?.path.clone()))?;
        let numbers = stage.whole_film.track(|pose| quantity.of(&unblocked(pose)?.result));
        let shots = stage.whole_film.poses().filter_map(unblocked).count();
        // A number that comes and goes by itself would be shown where it has no value.
        let numbers = numbers.filter(|numbers| numbers.reel.values().len() == shots);
        let name = words.say(role_name(strand.role));
        let wording = match strand.role {
            _ if is_seen || numbers.is_none() => Wording::bold(name),
            Role::Given => Wording::bold(words.capitalised(&quantity.name(words))),
            _ => Wording::new(name, quantity.name(words)),
        };
        Some(Rider {
            paths: paths.reel,
            is_at_start: false,
            is_by_picture: false,
            wording,
            number: numbers.map(|numbers| {
                readings(words, &numbers.reel.to_frames(), RESULT_TEXTS, &|number| {
                    words.with_unit(number, &unit)
                })
            }),
            entry: entry(stage, strand),
            series: strand.series,
            timing: paths.timing,
        })
    };
    let mut riders = Vec::new();
    for &strand in stage.strands.iter().filter(|strand| strand.role != Role::Other) {
        riders.extend(rider(strand));
        riders.extend(blocked_rider(stage, strand));
    }
    riders
}

/// Its words are all one name, so that no lettering shortens it to that of a shot which arrives.
fn blocked_rider(stage: &Stage<'_>, strand: Strand) -> Option<Rider> {
    let words = stage.context.words;
    let paths = stage.follow(strand, |shot| shot.is_blocked().then(|| shot.path.clone()))?;
    let name = Wording::new(words.say(role_name(strand.role)), words.say(Phrase::BlockedLabel)).joined();
    let wording = Wording::bold(name);
    Some(Rider {
        paths: paths.reel,
        is_at_start: false,
        is_by_picture: false,
        entry: LegendEntry::worded(Swatch::Glyph(Glyph::Cross, strand.series), wording.clone()).essential(),
        wording,
        number: None,
        series: strand.series,
        timing: paths.timing,
    })
}
