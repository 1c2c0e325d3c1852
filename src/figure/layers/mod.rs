//! The layers of the world views. Each is one file that turns a variant's played launches into marks.

mod aim_points;
mod angles;
mod assumed;
mod barrels;
mod burnout;
mod closeup;
mod dots;
pub(super) mod entries;
mod exact;
mod handles;
mod impacts;
mod input;
mod layer;
mod lead;
pub(super) mod names;
mod observations;
mod planes;
mod prediction;
mod props;
mod radius;
mod reach;
mod route;
mod scenery;
mod shadows;
mod shot_names;
mod shots;
mod space;
mod target;
mod trails;
mod unchanging;
mod velocity;
mod weapon;
mod wind;

pub(super) use input::{LayerInput, VISIBLE_SHARE, forward};
pub(super) use layer::Layer;
pub(super) use space::space;
pub(super) use unchanging::{unanimated, unchanging_marks};
pub(super) use weapon::weapon_glyph;

/// Every layer. Among marks of one depth this is the order of drawing, and it is the order of the legend.
pub(super) const LAYERS: &[Layer] = &[
    props::LAYER,
    scenery::LAYER,
    route::LAYER,
    target::LAYER,
    shot_names::LAYER,
    shots::LAYER,
    trails::LAYER,
    assumed::LAYER,
    exact::LAYER,
    burnout::LAYER,
    shadows::LAYER,
    planes::LAYER,
    radius::LAYER,
    impacts::LAYER,
    barrels::LAYER,
    weapon::LAYER,
    prediction::LAYER,
    aim_points::LAYER,
    observations::LAYER,
    reach::LAYER,
    dots::LAYER,
    velocity::LAYER,
    angles::LAYER,
    lead::LAYER,
    wind::LAYER,
    closeup::LAYER,
    handles::LAYER,
];
