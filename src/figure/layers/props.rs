//! The author's scenery.

use glam::DVec3;

use super::input::LayerInput;
use super::layer::Layer;
use crate::figure::marks::{Depth, Heading, Mark, Pictured, Series, Shape};
use crate::scenario::Prop;

pub(super) const LAYER: Layer = Layer { name: None, is_default: |_| true, marks };

fn marks(input: &LayerInput<'_>) -> Vec<Mark> {
    let mark = |Prop { picture, at, color }: &Prop| {
        let pictured = Pictured {
            picture: picture.clone(),
            footing: *at,
            heading: Heading::Along(DVec3::ZERO),
            is_aimed: false,
        };
        Mark::new(Shape::Prop(*at), color.map_or(Series::Scenery, Series::Chosen), Depth::Scenery)
            .pictured(Some(pictured))
    };
    input.context.options.pictures.props.iter().map(mark).collect()
}
