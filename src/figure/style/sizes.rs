//! The sizes of a figure's parts, in pixels unless they say otherwise. They were chosen by eye.

use kurbo::{Insets, Size, Vec2};

use super::pens::PenStyle;

/// Below this width, the margins and the title shrink.
const NARROW: f64 = 500.0;

pub(crate) struct TextSizes {
    pub title: f64,
    pub name: f64,
    pub body: f64,
    pub small: f64,
    /// From one line of body text to the next.
    pub line: f64,
    /// From the top of the page to the header.
    pub header_top: f64,
}

impl TextSizes {
    /// The sizes for text that has this much width.
    pub(super) fn for_room(room: f64) -> Self {
        let wide = Self { title: 17.0, name: 13.0, body: 12.0, small: 11.0, line: 17.0, header_top: 15.0 };
        if room < NARROW { Self { title: 15.0, header_top: 12.0, ..wide } } else { wide }
    }
}

pub(crate) struct PageSizes {
    /// A figure of one panel at this width has this height.
    pub default_size: Size,
    pub corner_radius: f64,
    /// At the left and the right.
    pub margin: f64,
    /// At a top or a bottom that has no text.
    pub bare_margin: f64,
    /// Between two lines of the title.
    pub title_leading: f64,
    /// From the top of a line of the title to its middle.
    pub title_middle: f64,
    pub subtitle_middle: f64,
    /// From the middle of the header's last line to the first view.
    pub below_header: f64,
    pub between_views: f64,
    pub above_legend: f64,
    pub below_legend: f64,
}

impl PageSizes {
    pub(super) fn for_width(width: f64) -> Self {
        let margin = if width < NARROW { 14.0 } else { 22.0 };
        Self {
            default_size: Size::new(800.0, 450.0),
            corner_radius: 8.0,
            margin,
            bare_margin: margin - 6.0,
            title_leading: 5.0,
            title_middle: 11.0,
            subtitle_middle: 9.0,
            below_header: 16.0,
            between_views: 14.0,
            above_legend: 8.0,
            below_legend: 9.0,
        }
    }
}

/// A height that follows a width, within limits.
#[derive(Clone, Copy)]
pub(crate) struct Proportion {
    pub share_of_width: f64,
    pub least: f64,
    pub most: f64,
}

impl Proportion {
    pub fn height(self, width: f64) -> f64 {
        (self.share_of_width * width).clamp(self.least, self.most)
    }
}

pub(crate) struct PanelSizes {
    pub gap: Size,
    /// Panels are put side by side only if each can be this wide.
    pub narrowest: f64,
    /// The height that one row of panels is allowed when the author gives none.
    pub row: Proportion,
    /// A shorter panel is refused, unless its kind has a limit of its own.
    pub least_height: f64,
    /// A panel asks for at least this much more than its limit.
    pub comfort: f64,
    /// The height of a line that holds a view's heading or a panel's name.
    pub name_row: f64,
    /// From the top of that line to the middle of its text.
    pub heading_middle: f64,
    pub name_middle: f64,
    /// From the top of a panel's name to its outcomes.
    pub outcomes_top: f64,
    /// How far text may hang out of a panel.
    pub overhang: Vec2,
    pub world: WorldSizes,
    pub chart: Proportion,
    /// Above a chart that has a panel to itself.
    pub above_chart: f64,
    pub strips: StripSizes,
    pub steps: StepSizes,
}

pub(crate) struct WorldSizes {
    /// Around what is drawn: room for a marker and its ring, and above for a label.
    pub padding: Insets,
    /// The same in 3D, where the floor's numbers need room too.
    pub floor_padding: Insets,
    /// A flat scene still gets this height, so that it is not a mere strip.
    pub flat: Proportion,
    /// However little room there is, a panel is tried at this height.
    pub least_budget: f64,
    /// Camera angles are compared as they would look in a plot of this size.
    pub typical: Size,
    /// Curves this far apart are as distinct as they need be.
    pub distinct: f64,
}

pub(crate) struct StripSizes {
    /// The height of one strip alone.
    pub single: Proportion,
    pub least_height: f64,
    /// Above each strip, for its title.
    pub title_room: f64,
    /// From the middle of the title down to the strip.
    pub title_rise: f64,
    pub right_margin: f64,
}

pub(crate) struct StepSizes {
    /// In a narrower panel the chart goes under the world, and not beside it.
    pub side_by_side_width: f64,
    pub beside: StepArrangement,
    pub stacked: StepArrangement,
    pub below_narration: f64,
    /// Above the chart, for its title.
    pub title_room: f64,
    pub title_middle: f64,
    pub right_margin: f64,
}

pub(crate) struct StepArrangement {
    pub height: Proportion,
    pub least_height: f64,
    /// The world's share of the width, or of the height.
    pub world_share: f64,
    /// Between the world and the chart.
    pub gap: f64,
}

pub(super) const PANELS: PanelSizes = PanelSizes {
    gap: Size::new(22.0, 12.0),
    narrowest: 225.0,
    row: Proportion { share_of_width: 0.42, least: 250.0, most: f64::INFINITY },
    least_height: 50.0,
    comfort: 40.0,
    name_row: 20.0,
    heading_middle: 8.0,
    name_middle: 9.0,
    outcomes_top: 18.0,
    overhang: Vec2::new(4.0, 2.0),
    world: WorldSizes {
        padding: Insets::new(16.0, 24.0, 18.0, 16.0),
        floor_padding: Insets::new(30.0, 22.0, 30.0, 26.0),
        flat: Proportion { share_of_width: 0.2, least: 110.0, most: 150.0 },
        least_budget: 100.0,
        typical: Size::new(680.0, 280.0),
        distinct: 40.0,
    },
    chart: Proportion { share_of_width: 0.4, least: 190.0, most: f64::INFINITY },
    above_chart: 6.0,
    strips: StripSizes {
        single: Proportion { share_of_width: 0.27, least: 140.0, most: 240.0 },
        least_height: 62.0,
        title_room: 16.0,
        title_rise: 9.0,
        right_margin: 4.0,
    },
    steps: StepSizes {
        side_by_side_width: 520.0,
        beside: StepArrangement {
            height: Proportion { share_of_width: 0.42, least: 280.0, most: f64::INFINITY },
            least_height: 150.0,
            world_share: 0.62,
            gap: 20.0,
        },
        stacked: StepArrangement {
            height: Proportion { share_of_width: 0.0, least: 450.0, most: 450.0 },
            least_height: 280.0,
            world_share: 0.53,
            gap: 8.0,
        },
        below_narration: 8.0,
        title_room: 24.0,
        title_middle: 7.0,
        right_margin: 6.0,
    },
};

pub(crate) struct LegendSizes {
    pub row: f64,
    /// Between two entries.
    pub gap: f64,
}

pub(super) const LEGEND: LegendSizes = LegendSizes { row: 19.0, gap: 20.0 };

pub(crate) struct TimeBarSizes {
    /// The length that is set aside for it, and the most that it takes.
    pub usual_length: f64,
    pub greatest_length: f64,
    /// A shorter bar is left out.
    pub least_length: f64,
    pub thickness: f64,
    /// Between the bar and its label.
    pub label_gap: f64,
    pub notch: Size,
}

pub(super) const TIME_BAR: TimeBarSizes = TimeBarSizes {
    usual_length: 64.0,
    greatest_length: 130.0,
    least_length: 20.0,
    thickness: 4.0,
    label_gap: 9.0,
    notch: Size::new(2.0, 10.0),
};

pub(crate) struct AxisSizes {
    pub line_width: f64,
    /// The least distance between ticks that is aimed for, across the page and up it.
    pub spacing: Vec2,
    /// The world's grid has cells of about this share of the plot's shorter side, within these limits.
    pub cell_share: f64,
    pub least_cell: f64,
    pub greatest_cell: f64,
    /// Under a plot, for its numbers.
    pub bottom_room: f64,
    /// From the plot to the middle of the numbers under it.
    pub bottom_offset: f64,
    /// From the plot to the end of the numbers at its left.
    pub left_offset: f64,
    /// From the edge of the panel to the widest of those numbers.
    pub left_margin: f64,
    /// The numbers at the left get at least this width.
    pub least_number_width: f64,
    pub between_numbers: f64,
    /// No more than this much of a unit's width widens the spacing of all numbers.
    pub unit_allowance: f64,
    /// A number that is moved to stay in bounds still overlaps its tick by this much.
    pub least_overlap: f64,
    /// From the plot's bottom right corner to the name of the axis across it.
    pub across_name_offset: Vec2,
    /// From its top left corner to the name of the axis up it.
    pub up_name_offset: Vec2,
    pub floor: FloorSizes,
}

pub(crate) struct FloorSizes {
    pub grid_opacity: f64,
    /// The least distance between numbers along an edge.
    pub number_spacing: f64,
    /// From an edge to its numbers.
    pub number_offset: f64,
    /// From the numbers to the axis's name, best first.
    pub name_gaps: [f64; 2],
    /// The area around a panel's origin that no text may enter.
    pub origin_area: Size,
}

pub(super) const AXES: AxisSizes = AxisSizes {
    line_width: 1.0,
    spacing: Vec2::new(60.0, 40.0),
    cell_share: 1.0 / 6.0,
    least_cell: 26.0,
    greatest_cell: 50.0,
    bottom_room: 20.0,
    bottom_offset: 12.0,
    left_offset: 6.0,
    left_margin: 1.0,
    least_number_width: 14.0,
    between_numbers: 10.0,
    unit_allowance: 16.0,
    least_overlap: 2.0,
    across_name_offset: Vec2::new(-2.0, -6.0),
    up_name_offset: Vec2::new(3.0, 7.0),
    floor: FloorSizes {
        grid_opacity: 0.3,
        number_spacing: 30.0,
        number_offset: 11.0,
        name_gaps: [4.0, 10.0],
        origin_area: Size::new(14.0, 10.0),
    },
};

pub(crate) struct LabelSizes {
    /// The space that is kept between two texts, across and up.
    pub text_clearance: Vec2,
    /// The space that a label would like between itself and a line.
    pub line_clearance: Vec2,
    /// The width of the outline that keeps a label legible where a line runs through it.
    pub halo: f64,
    /// From a line to its label.
    pub line_gap: f64,
    /// From the middle of a short line to its label.
    pub middle_gap: f64,
    /// From the end of a measured distance to its label, and from its middle.
    pub distance_end_gap: f64,
    pub distance_middle_gap: f64,
    /// A measured distance must be this long to have its label beside it.
    pub least_distance: f64,
    /// How much further out each ring of places around a point is than the first.
    pub rings: [f64; 4],
    /// From a point to a label above it, best first.
    pub gaps_above: [f64; 2],
    pub gap_below: f64,
    /// Points that are this close get one label between them.
    pub same_point: f64,
    /// From an upper corner of the plot to a label in it.
    pub corner_offset: Vec2,
    /// How far a label may hang over the side of a chart, so that a point on its edge can have one.
    pub chart_overhang: f64,
}

pub(super) const LABELS: LabelSizes = LabelSizes {
    text_clearance: Vec2::new(3.0, 1.0),
    line_clearance: Vec2::new(2.0, 1.0),
    halo: 3.0,
    line_gap: 6.0,
    middle_gap: 8.0,
    distance_end_gap: 12.0,
    distance_middle_gap: 14.0,
    least_distance: 18.0,
    rings: [0.0, 7.0, 15.0, 24.0],
    gaps_above: [3.0, 17.0],
    gap_below: 5.0,
    same_point: 9.0,
    corner_offset: Vec2::new(30.0, 6.0),
    chart_overhang: 5.0,
};

/// A length that follows the plot's shorter side, up to a limit.
#[derive(Clone, Copy)]
pub(crate) struct PlotLength {
    pub share: f64,
    pub most: f64,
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
    /// A lob's burst is smaller, so that both show where both shots hit one spot.
    pub lob_burst_radius: f64,
    pub sample: PenStyle,
    pub sample_clearance: f64,
    pub dot: PenStyle,
    /// Dots that are never further apart than this would only thicken their line.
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
    pub envelope_edge: PenStyle,
    pub scenery: ScenerySizes,
}

pub(crate) struct ScenerySizes {
    pub earth_opacity: f64,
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

const TARGET_RADIUS: f64 = 8.0;

pub(super) const MARKS: MarkSizes = MarkSizes {
    target_radius: TARGET_RADIUS,
    least_disc_radius: TARGET_RADIUS + 2.5,
    marker_overhang: TARGET_RADIUS + 1.0,
    burst_radius: 15.0,
    lob_burst_radius: 12.0,
    sample: PenStyle::solid(3.0).translucent(0.6),
    sample_clearance: 1.0,
    dot: PenStyle::solid(5.5),
    least_dot_spacing: 8.0,
    shadow_radii: Vec2::new(5.0, 2.2),
    shadow: PenStyle::solid(1.0).translucent(0.55),
    least_drop: 2.0,
    pointer_length: 24.0,
    pointer: PenStyle::solid(4.5),
    longest_vector: PlotLength { share: 0.25, most: 80.0 },
    shortest_vector: 3.0,
    angle_spacing: PlotLength { share: 0.18, most: 56.0 },
    first_angle_share: 0.85,
    least_angle_radius: 14.0,
    greatest_angle_radius: 30.0,
    bar_share: 0.3,
    greatest_bar_half_width: 22.0,
    least_bar_height: 1.0,
    envelope_opacity: 0.1,
    envelope_edge: PenStyle::dashed(1.25, [3.0, 5.0]),
    scenery: ScenerySizes {
        earth_opacity: 0.2,
        surface: PenStyle::solid(1.5),
        least_block: 2.0,
        block_opacity: 0.75,
        distant_block_opacity: 0.25,
        top_face_opacity: 0.22,
        x_face_opacity: 0.5,
        other_face_opacity: 0.36,
    },
};
