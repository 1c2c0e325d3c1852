//! What marks the end of each shot, from when it happens: a hit, a block or a miss.

use super::input::{LayerInput, PlayedShot};
use super::layer::Layer;
use super::names::{IMPACTS, LABELS};
use crate::figure::marks::{
    Curve, Depth, Glyph, Label, LegendEntry, Mark, Pen, Phrasing, Place, Priority, Series, Shape, Swatch,
    Timed, Timing, Wording,
};
use crate::figure::summary;
use crate::simulate::Outcome;
use crate::words::Phrase;

pub(super) const LAYER: Layer = Layer { name: Some(IMPACTS), is_default: |_| true, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let mut marks = Vec::new();
    for played in &input.shots {
        match played.shot.outcome {
            Outcome::Hit => marks.extend(hit(input, played)),
            Outcome::Landed => marks.push(landed(input, played)),
            Outcome::Blocked | Outcome::Miss if !played.is_featured => {
                marks.push(at_end(played, Glyph::SmallCross))
            }
            Outcome::Blocked => marks.extend(blocked(input, played)),
            Outcome::Miss => marks.extend(miss(input, played)),
        }
    }
    marks
}

/// A flash. The featured launch's hits also keep rays, and a ghost of a target that goes on.
fn hit(input: &LayerInput<'_>, played: &PlayedShot<'_>) -> Vec<Mark> {
    let time = played.shot.approach.time;
    let at = played.position(time);
    let from = played.spent;
    let until = input.settled(from);
    let flash = Mark::new(Shape::Burst { at, from, until }, played.series, Depth::Details);
    let mut marks = vec![flash.timed(Timing::Fade { from, to: Timed::new(until, 0.0) }).unframed()];
    if !played.is_featured {
        return marks;
    }
    marks.push(ghost(input, played).timed(Timing::since(from)).unframed());
    let rays =
        Mark::glyph(Glyph::Rays, at, played.series, Depth::Details).timed(Timing::since(from)).unframed();
    marks.push(rays);
    // A volley's hits are counted instead.
    if !input.is_volley() {
        let path = Mark::invisible(played.curve.clone()).timed(Timing::since(from));
        let brief = Wording::plain(input.context.words.seconds(time));
        marks.push(told(input, played, path, in_full(input, played).wide_only().or(brief), Place::Arrival));
    }
    marks
}

/// The target at a shot's closest approach.
fn ghost(input: &LayerInput<'_>, played: &PlayedShot<'_>) -> Mark {
    let at = played.launch.true_position(played.shot.approach.time);
    let ends = input.target.iter().flat_map(Curve::outline).next_back().copied().unwrap_or(at);
    let velocity = || played.launch.truth.path().state(played.shot.approach.time).velocity;
    let picture = input.target_picture().map(|picture| picture.toward(velocity()));
    Mark::new(Shape::Ghost { at, ends, glyph: Glyph::Ghost }, Series::Target, Depth::Details)
        .pictured(picture)
}

fn at_end(played: &PlayedShot<'_>, glyph: Glyph) -> Mark {
    let end = played.position(played.shot.end());
    Mark::glyph(glyph, end, played.series, Depth::Details).timed(Timing::since(played.spent)).unframed()
}

/// A dot where a shot with no target comes down, and how far away that is.
fn landed(input: &LayerInput<'_>, played: &PlayedShot<'_>) -> Mark {
    let words = input.context.words;
    let range = summary::range(words, input.setup, played.launch, played.shot);
    let phrasing =
        Wording::bold(words.fill(Phrase::RangeLabel, &[("length", &range)])).or(Wording::bold(range));
    let phrasing = if played.shot.is_still_flying() { in_full(input, played).into() } else { phrasing };
    told(input, played, at_end(played, Glyph::Dot), phrasing, Place::Around)
}

/// A cross and, past an obstacle, the rest of the way that the shot would have gone.
fn blocked(input: &LayerInput<'_>, played: &PlayedShot<'_>) -> Vec<Mark> {
    let shot = played.shot;
    let mut marks = Vec::new();
    if !shot.ends_in_the_ground() {
        let rest = input.curve(played.path.starting(shot.end()), shot.aim.flight_time - shot.end());
        let rest = Mark::line(rest, Pen::Unflown, played.series, Depth::Details);
        marks.push(rest.timed(Timing::since(played.spent)).unframed());
    }
    let brief = Wording::plain(input.context.words.say(Phrase::BlockedLabel));
    let phrasing = in_full(input, played).wide_only().or(brief);
    marks.push(told(input, played, at_end(played, Glyph::Cross), phrasing, Place::Around));
    marks
}

/// The shot and the target at their closest, and the arrow between them.
fn miss(input: &LayerInput<'_>, played: &PlayedShot<'_>) -> Vec<Mark> {
    let approach = played.shot.approach;
    let shot = played.position(approach.time);
    let ends = played.position(played.shot.end());
    let target = played.launch.true_position(approach.time);
    let timing = Timing::since(input.when(played.launch, approach.time));
    let [gap, dot, ghost] = [
        Mark::new(Shape::Gap { from: shot, to: target }, Series::Foreground, Depth::Details),
        Mark::new(Shape::Ghost { at: shot, ends, glyph: Glyph::LargeDot }, played.series, Depth::Details),
        ghost(input, played),
    ]
    .map(|mark| mark.timed(timing.clone()).unframed());

    let length = input.context.length(approach.distance);
    let say = |phrase| Wording::bold(input.context.words.fill(phrase, &[("length", &length)]));
    let phrasing = say(Phrase::MissesBy).wide_only().or(say(Phrase::MissLabel));
    // A volley's dots are its hits. Its result is its count, which needs the room that a phone has.
    if input.is_volley() {
        let gap = told(input, played, gap, phrasing.wide_only(), Place::Distance);
        return vec![ghost, at_end(played, Glyph::SmallCross), gap];
    }
    vec![ghost, dot, told(input, played, gap, phrasing, Place::Distance)]
}

fn in_full(input: &LayerInput<'_>, played: &PlayedShot<'_>) -> Wording {
    Wording::plain(summary::outcome(input.context.words, input.setup, played.launch, played.shot))
}

/// A mark with its outcome as a label, or else in the legend, from when the mark is seen.
fn told(
    input: &LayerInput<'_>,
    played: &PlayedShot<'_>,
    mark: Mark,
    phrasing: Phrasing,
    place: Place,
) -> Mark {
    // In an overlay, a run's name says what became of it.
    if !played.is_labelled || input.context.is_overlay() {
        return mark;
    }
    let is_miss = played.shot.outcome == Outcome::Miss;
    let is_measure = is_miss || played.shot.outcome == Outcome::Landed;
    // A miss or a range has few places by its mark, so it chooses before the names do, but not before a volley's count.
    let priority =
        if is_measure && !(is_miss && input.is_volley()) { Priority::Measure } else { Priority::Outcome };
    // A lone miss is told in its arrow's colour. Among several, the colour says whose it is.
    let series = if is_miss && played.launch.shots.len() == 1 { mark.series } else { played.series };
    let label = Label::new(phrasing, series, place, priority).timed(mark.timing.clone());
    let wording = input.context.of_variant(input.replay, in_full(input, played));
    let entry =
        LegendEntry::worded(Swatch::Glyph(Glyph::Shot, played.series), wording).timed(mark.timing.clone());
    mark.labelled(label.in_layer(LABELS)).explained(entry)
}
