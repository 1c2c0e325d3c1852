//! The sizes of marks, in pixels unless they say otherwise. They were chosen by eye.

use kurbo::{Size, Vec2};

use super::pens::PenStyle;

/// A length that follows the plot's shorter side, up to a limit.
#[derive(Clone, Copy)]
pub(crate) struct PlotLength {
    share: f64,
    most: f64,
}

impl PlotLength {
    pub fn within(self, plot: Size) -> f64 {
        (self.share * plot.min_side()).min(self.most)
    }
}

pub(crate) struct MarkSizes {
    pub target_radius: f64,
    /// A disc that is no larger than this would be lost behind the target's marker.
    pub least_disc_radius: f64,
    /// A marker on the very edge of a clipped plot may stand this far outside it.
    pub marker_overhang: f64,
    pub burst_radius: f64,
    /// That of the ring which a page draws around a handle.
    pub handle_radius: f64,
    /// A gap's arrow stops this far short of its shot and of its target. It has no heads if it is then shorter than this.
    pub gap_insets: [f64; 2],
    pub least_arrow: f64,
    /// How far it stands from a path that it would lie on.
    pub gap_offset: f64,
    /// A ghost that is nearer than this to its marker would only blur that.
    pub least_ghost_distance: f64,
    /// From the points that a dimension measures to its arrow.
    pub dimension_offset: f64,
    pub sample: PenStyle,
    pub dot: PenStyle,
    /// Dots that are closer than this run together.
    pub least_dot_spacing: f64,
    pub shadow_radii: Vec2,
    pub shadow: PenStyle,
    /// What is no higher than this rests on the floor.
    pub least_drop: f64,
    pub pointer_length: f64,
    pub pointer: PenStyle,
    pub longest_vector: PlotLength,
    pub shortest_vector: f64,
    /// Between nested angles, so that each one's label has room before the next.
    pub angle_spacing: PlotLength,
    /// The innermost one's radius, as a share of that.
    pub first_angle_share: f64,
    /// The limits on the radius of an angle that reaches toward a point.
    pub least_angle_radius: f64,
    pub greatest_angle_radius: f64,
    /// A bar's half width is this share of the spacing of bars, up to a limit.
    pub bar_share: f64,
    pub greatest_bar_half_width: f64,
    pub least_bar_height: f64,
    pub envelope_opacity: f64,
    pub dead_zone_opacity: f64,
    pub envelope_edge: PenStyle,
    pub scenery: ScenerySizes,
    pub pictures: PictureSizes,
    pub notes: NoteSizes,
}

pub(crate) struct PictureSizes {
    /// In a plot that is narrower than this, a picture with no size shrinks, down to a share of itself.
    full_width: f64,
    least_zoom: f64,
    /// One with a size is still this large, or it could not be seen.
    pub least: f64,
    /// One with no size grows or shrinks within these factors, if its feet then just reach the ground.
    pub fitting: std::ops::RangeInclusive<f64>,
    /// No more than this share of one is to either side of its position, or below it.
    pub share_beside: f64,
    pub ghost_opacity: f64,
    /// The dot at its exact position, which programs read.
    pub marker_radius: f64,
    /// It turns round once it has gone back this far, so that noise does not make it flicker.
    pub turning_back: f64,
    /// Labels keep off one that is no larger than this. A larger one is a backdrop, unless it could hide them.
    pub largest_obstacle: f64,
}

impl PictureSizes {
    pub fn zoom(&self, plot_width: f64) -> f64 {
        (plot_width / self.full_width).clamp(self.least_zoom, 1.0)
    }
}

pub(crate) struct NoteSizes {
    pub dot_radius: f64,
    /// The lengths of a callout's leader, best first, and of the level stroke that ends it.
    pub leaders: [f64; 8],
    pub tail: f64,
    /// From that stroke, or from a dimension's arrow, to the text.
    pub gap: f64,
    /// How far a dimension's arrow may stand from what it measures, best first.
    pub offsets: [f64; 5],
    /// The shares of the plot's width at which its text may be broken, best first.
    pub widths: [f64; 3],
    /// One more for a callout, so that several on one place can stand in a column beside it.
    pub column_width: f64,
}

pub(crate) struct ScenerySizes {
    pub earth_opacity: f64,
    /// Of each band of height from above, and of the lines across a ground in 3D.
    pub band_opacity: f64,
    pub section_opacity: f64,
    pub surface: PenStyle,
    /// However thin a block is, it must be seen to stop a shot.
    pub least_block: f64,
    pub block_opacity: f64,
    /// For a block that the side view's plane does not cut.
    pub distant_block_opacity: f64,
    /// In 3D, faces are translucent so that no shot is lost behind them. Each is named by the axis that it faces.
    pub top_face_opacity: f64,
    pub x_face_opacity: f64,
    pub other_face_opacity: f64,
}

const TARGET_RADIUS: f64 = 9.0;

pub(super) const MARKS: MarkSizes = MarkSizes {
    target_radius: TARGET_RADIUS,
    least_disc_radius: TARGET_RADIUS + 2.5,
    marker_overhang: TARGET_RADIUS + 1.0,
    burst_radius: 22.0,
    handle_radius: 13.0,
    gap_insets: [7.0, TARGET_RADIUS + 3.0],
    least_arrow: 11.0,
    gap_offset: 17.0,
    least_ghost_distance: 1.5 * TARGET_RADIUS,
    dimension_offset: 27.0,
    sample: PenStyle::solid(3.6).translucent(0.6),
    dot: PenStyle::solid(6.5),
    least_dot_spacing: 8.0,
    shadow_radii: Vec2::new(5.0, 2.2),
    shadow: PenStyle::solid(1.0).translucent(0.55),
    least_drop: 2.0,
    pointer_length: 22.0,
    pointer: PenStyle::solid(6.0),
    longest_vector: PlotLength { share: 0.36, most: 130.0 },
    shortest_vector: 3.0,
    angle_spacing: PlotLength { share: 0.27, most: 104.0 },
    first_angle_share: 0.7,
    least_angle_radius: 14.0,
    greatest_angle_radius: 44.0,
    bar_share: 0.3,
    greatest_bar_half_width: 22.0,
    least_bar_height: 1.0,
    envelope_opacity: 0.08,
    dead_zone_opacity: 0.13,
    envelope_edge: PenStyle::dashed(1.5, [3.0, 6.0]).translucent(0.7),
    pictures: PictureSizes {
        full_width: 520.0,
        least_zoom: 0.7,
        least: 8.0,
        fitting: 0.6..=1.6,
        share_beside: 0.75,
        ghost_opacity: 0.3,
        marker_radius: 1.0,
        turning_back: 4.0,
        largest_obstacle: 130.0,
    },
    notes: NoteSizes {
        dot_radius: 3.0,
        leaders: [26.0, 42.0, 16.0, 66.0, 100.0, 140.0, 190.0, 250.0],
        tail: 9.0,
        gap: 4.0,
        offsets: [16.0, 28.0, 42.0, 58.0, 76.0],
        widths: [0.45, 0.26, 0.9],
        column_width: 0.14,
    },
    scenery: ScenerySizes {
        earth_opacity: 0.16,
        band_opacity: 0.07,
        section_opacity: 0.6,
        surface: PenStyle::solid(1.5),
        least_block: 2.0,
        block_opacity: 0.75,
        distant_block_opacity: 0.25,
        top_face_opacity: 0.22,
        x_face_opacity: 0.5,
        other_face_opacity: 0.36,
    },
};
