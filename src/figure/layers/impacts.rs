//! What marks the end of each shot: a hit, a block or a miss.

use super::input::{LayerInput, PlayedShot};
use super::layer::Layer;
use crate::figure::marks::{
    Depth, Font, Glyph, Label, Mark, Pen, Place, Priority, Series, Shape, Timed, Timing,
};
use crate::simulate::Outcome;
use crate::words::Phrase;

pub(super) const LAYER: Layer = Layer { name: Some("impacts"), is_default: |_| true, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let mut marks = Vec::new();
    for played in &input.shots {
        match played.shot.outcome {
            Outcome::Hit => marks.push(hit(input, played)),
            Outcome::Blocked | Outcome::Miss if !played.is_featured => {
                marks.push(cross(played, Glyph::SmallCross))
            }
            Outcome::Blocked => marks.extend(blocked(input, played)),
            Outcome::Miss => marks.extend(miss(input, played)),
        }
    }
    marks
}

fn hit(input: &LayerInput<'_>, played: &PlayedShot<'_>) -> Mark {
    let time = played.shot.approach.time;
    let from = input.when(played.launch, time);
    let until = input.settled(from);
    let pen = if played.is_featured { Pen::Ring } else { Pen::Flash };
    let burst = Shape::Burst { at: played.path.path().position(time), from, until, pen };
    let mark = Mark::new(burst, played.series, Depth::Details).unframed();
    if played.is_featured {
        return mark;
    }
    mark.timed(Timing::Fade { from, to: Timed::new(input.settled(until), 0.0) })
}

fn cross(played: &PlayedShot<'_>, glyph: Glyph) -> Mark {
    let end = played.path.path().position(played.shot.end());
    Mark::glyph(glyph, end, played.series, Depth::Details).timed(Timing::since(played.spent)).unframed()
}

/// A cross, and the rest of the way that the shot would have gone.
fn blocked(input: &LayerInput<'_>, played: &PlayedShot<'_>) -> [Mark; 2] {
    let shot = played.shot;
    let timing = Timing::since(played.spent);
    let rest = input.curve(played.path.starting(shot.end()), shot.aim.flight_time - shot.end());
    let text = input.context.words.say(Phrase::BlockedLabel);
    let label = Label::new(text, Font::BodyBold, played.series, Place::Around, Priority::Outcome)
        .timed(timing.clone());
    [
        Mark::line(rest, Pen::Unflown, played.series, Depth::Details).timed(timing).unframed(),
        cross(played, Glyph::Cross).labelled(label),
    ]
}

/// The shot and the target at their closest, and the line between them.
fn miss(input: &LayerInput<'_>, played: &PlayedShot<'_>) -> [Mark; 3] {
    let approach = played.shot.approach;
    let shot = played.path.path().position(approach.time);
    let target = played.launch.true_position(approach.time);
    let timing = Timing::since(input.when(played.launch, approach.time));
    let text =
        input.context.words.fill(Phrase::MissLabel, &[("length", &input.context.length(approach.distance))]);
    let label = Label::new(text, Font::BodyBold, played.series, Place::Distance, Priority::Outcome)
        .timed(timing.clone());
    [
        Mark::segment(shot, target, Pen::Hairline, Series::Foreground, Depth::Details).labelled(label),
        Mark::glyph(Glyph::SmallDot, shot, played.series, Depth::Details),
        Mark::glyph(Glyph::Ghost, target, Series::Target, Depth::Details),
    ]
    .map(|mark| mark.timed(timing.clone()).unframed())
}
