//! The names by which marks ask for a look. The style says what each one is in pixels and colours.

use super::timing::Timing;
use crate::color::ColorPair;

/// What a mark stands for, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Series {
    Optimal,
    Lob,
    /// Any other intercept.
    Other,
    Target,
    Prediction,
    /// The variant with this index, where variants share a plot.
    Variant(usize),
    /// The shots of one run, where the role's own look would not tell it from other runs.
    Run(RunLook),
    /// Something of the author's own, in the colour that it was given.
    Chosen(ColorPair),
    /// A miss among many launches, whatever its role.
    Miss,
    /// A quantity that is being explained.
    Accent,
    /// What stands for nothing in particular, as strong as text.
    Foreground,
    /// The same, but quieter.
    Muted,
    /// The ground, obstacles, axes and shading.
    Scenery,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RunLook {
    pub tint: Tint,
    pub is_lob: bool,
    /// The index of its dashes, for readers who cannot tell the colours apart. With 0 its line is solid.
    pub pattern: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tint {
    OfRole,
    /// The one with this index, of those that the style has for runs.
    Cycled(usize),
    Chosen(ColorPair),
}

/// The order of drawing, from the back. What moves is kept together, since an SVG wraps each run of it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    Grid,
    Scenery,
    Guides,
    /// A ground that is not level, which hides what goes on under it.
    Terrain,
    Trails,
    Details,
    Target,
    Shots,
    /// What would be in front, but moves.
    MovingFront,
    Front,
}

impl Depth {
    /// The depth of a guide that may come and go. If it does, it joins the trails, which move too.
    pub fn guide(timing: &Timing) -> Self {
        if timing.is_animated() { Self::Trails } else { Self::Guides }
    }
}

/// A kind of line.
#[derive(Clone, Copy)]
pub(crate) enum Pen {
    Hairline,
    Thin,
    Medium,
    Bold,
    HairlineDashed,
    FineDashed,
    /// The faint line that shows where a trail will go.
    Route,
    /// The broad, pale band along which a target travels.
    Road,
    /// A path's shadow on the floor.
    GroundTrack,
    /// The part of a path that is never flown.
    Unflown,
    Prediction,
    /// A prediction among many.
    Whisker,
    /// A path along which a search makes its guesses.
    Searched,
    /// A trial that a search has left behind.
    Discarded,
    /// The ring that spreads from a hit.
    Flash,
}

/// A kind of shading.
#[derive(Clone, Copy)]
pub(crate) enum Fill {
    /// Where a shot counts as a hit.
    HitZone,
    /// A stretch of a chart that is pointed out.
    Highlight,
    /// A stretch of a chart that has no values.
    Excluded,
    /// The spread between two percentiles.
    Spread,
    /// A surface that is seen through.
    Plane,
    /// The cells of a heat map, with this share of the strongest shade.
    Heat(f64),
}

/// A small symbol, whose size does not depend on the scale.
#[derive(Clone, Copy)]
pub(crate) enum Glyph {
    /// Each series of shots has a shape of its own, for readers who cannot tell the colours apart.
    Shot,
    SmallShot,
    Target,
    /// Where the target was, or would be.
    Ghost,
    /// The lines that spread from a hit.
    Rays,
    AimPoint,
    /// A weapon that stands on the ground, seen from beside it.
    Turret,
    /// Any other weapon.
    Pod,
    SmallDot,
    Dot,
    LargeDot,
    Cross,
    SmallCross,
    /// A hollow ring on a chart's curve.
    Answer,
    /// A hit and a miss in a cloud of them.
    ScatteredHit,
    ScatteredMiss,
    /// One that is too far away to be drawn in its place.
    Beyond,
    /// Singles one of those out.
    Ring,
    /// Points up at a value on a chart's x axis.
    Caret,
    /// A hit, a miss and a launch with no shot, each one of `among` that are in a row across a chart.
    Hit {
        among: usize,
    },
    Miss {
        among: usize,
    },
    NoShot {
        among: usize,
    },
}

#[derive(Clone, Copy)]
pub(crate) enum Font {
    Title,
    Body,
    /// For the line under the title, and the legend.
    Note,
    Small,
}
