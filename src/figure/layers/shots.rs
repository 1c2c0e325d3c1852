//! The shots' markers.

use super::input::LayerInput;
use super::layer::Layer;
use crate::figure::marks::{Curve, Depth, Glyph, Heading, Mark, Pictured, Shape, Timing};
use crate::simulate::Outcome;

pub(super) const LAYER: Layer = Layer { name: None, is_default: |_| true, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let glyph = if input.is_volley() { Glyph::SmallShot } else { Glyph::Shot };
    let mut marks = Vec::new();
    for played in &input.shots {
        let shot = played.shot;
        // In a volley a marker at rest reads as a hit, so even the last miss gives way to its cross.
        let stays = match shot.outcome {
            Outcome::Hit => true,
            Outcome::Landed => played.is_featured,
            Outcome::Miss | Outcome::Blocked => !input.is_volley(),
        };
        let until = if stays { f64::INFINITY } else { input.settled(played.spent) };
        let marker = Shape::Marker { along: played.curve.clone(), glyph, name: Some(shot.role.name()) };
        let heading = Heading::Along(shot.aim.velocity);
        let picture =
            Pictured::new(&input.context.options.pictures.shot, &played.curve, shot.aim.axes, heading);
        let timing = Timing::during(played.fired, until);
        marks.push(Mark::new(marker, played.series, Depth::Shots).timed(timing).pictured(picture));

        // The frame holds what was meant too, even if an obstacle or the spread kept the shot from it.
        marks.push(Mark::invisible(input.intended_curve(played)));
        marks.push(Mark::invisible(Curve::through([shot.aim.point])));
    }
    marks
}
