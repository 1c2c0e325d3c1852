//! The sizes of a page's parts, in pixels unless they say otherwise. They were chosen by eye.

use kurbo::{Rect, Size, Vec2};

/// Below this width, the margins and the text shrink.
pub(super) const SMALL_PAGE: f64 = 500.0;

pub(crate) struct PageSizes {
    pub corner_radius: f64,
    /// At the left and the right.
    pub margin: f64,
    /// At the bottom, and at a top that has no text.
    pub bare_margin: f64,
    /// From the top of the page to the top of the title. The narrow lettering has less.
    pub above_title: f64,
    pub above_narrow_title: f64,
    /// A title that would have less width than this beside the clock goes under it.
    pub least_title_width: f64,
    /// From the header to the first view.
    pub below_header: f64,
    /// A header that would take more than this share of a given height goes without its line of parameters.
    pub header_share: f64,
    pub between_views: f64,
    pub above_footnotes: f64,
    pub above_legend: f64,
    /// Between two entries of the legend, and between the title and the clock.
    pub word_gap: f64,
}

impl PageSizes {
    pub(super) fn for_width(width: f64) -> Self {
        let margin = if width < SMALL_PAGE { 14.0 } else { 24.0 };
        Self {
            corner_radius: 10.0,
            margin,
            bare_margin: margin - 6.0,
            above_title: margin / 2.0 + 4.0,
            above_narrow_title: 7.0,
            least_title_width: 150.0,
            below_header: 5.0,
            header_share: 0.36,
            between_views: 12.0,
            above_footnotes: 10.0,
            above_legend: 9.0,
            word_gap: 18.0,
        }
    }
}

/// A length that follows a width, within limits.
#[derive(Clone, Copy)]
pub(crate) struct Proportion {
    share_of_width: f64,
    pub least: f64,
    pub most: f64,
}

impl Proportion {
    pub fn of(self, width: f64) -> f64 {
        (self.share_of_width * width).clamp(self.least, self.most)
    }
}

pub(crate) struct PanelSizes {
    pub gap: Size,
    /// Panels are put side by side only if each can be this wide.
    pub narrowest: f64,
    /// When the author gives no height: the most for all the panels together, and for any one. However many
    /// there are, each is allowed `crowded` for its own width.
    pub all: Proportion,
    pub tallest: Proportion,
    pub crowded: Proportion,
    /// A shorter panel is refused, unless its kind has a limit of its own.
    pub least_height: f64,
    /// A panel asks for at least this much more than its limit.
    pub comfort: f64,
    /// How far text may hang out of a panel.
    pub overhang: Vec2,
    pub world: WorldSizes,
    pub closeup: CloseupSizes,
    pub chart: Proportion,
    /// Above a chart, for the half of its top number.
    pub above_chart: f64,
    /// Labels at the ends of a chart's lines take no more than this share of its width.
    pub end_label_share: f64,
    /// A scatter's plot is no taller than the first, and gives way to other views down to the second.
    pub tallest_scatter: f64,
    pub squeezed_scatter: f64,
    pub strips: StripSizes,
    pub steps: StepSizes,
}

impl PanelSizes {
    /// Where a panel's text may go.
    pub fn text_bounds(&self, panel: Rect) -> Rect {
        panel.inflate(self.overhang.x, self.overhang.y)
    }
}

pub(crate) struct WorldSizes {
    /// Around what is drawn: room for a hit and its rays, and above for a label.
    pub side_padding: Proportion,
    pub top_padding: f64,
    pub bottom_padding: f64,
    /// Around a scale bar's number, and from what is drawn to a note that stands outside it.
    pub around_scale: f64,
    pub note_padding: f64,
    /// On a side where a miss or observations crowd the edge, for their labels. Only a panel this wide can spare it.
    pub busy_padding: Proportion,
    pub least_width_for_busy: f64,
    /// From the numbers inside the plot's left edge to what is drawn.
    pub after_numbers: f64,
    /// In 3D the floor's numbers need room all round: this many times their size, but only this share of the width.
    pub floor_padding: f64,
    pub floor_padding_share: f64,
    /// Under the floor they need only this share of that.
    pub under_floor_share: f64,
    /// A plot reaches no further than this to each side of what is drawn, and is numbered no further than this.
    pub most_spare: f64,
    pub numbered_spare: f64,
    /// A flat scene still gets this height, so that it is not a mere strip.
    pub flat: Proportion,
    /// However little room there is, a panel is tried at this height.
    pub least_budget: f64,
    /// A scene that is stretched to fit gets this ratio of height to width, unless the page's height is given.
    pub fitted_aspect: f64,
    /// What the header, the margins and the axes usually take of a page.
    pub usual_surround: Size,
    /// Camera angles are compared as they would look in a plot of this size.
    pub typical: Size,
    /// Curves this far apart are as distinct as they need be.
    pub distinct: f64,
}

pub(crate) struct CloseupSizes {
    pub height: Proportion,
    /// With less height than this for them, there are none.
    pub least_height: f64,
    /// Between two of them, and from them down to the whole scene.
    pub gap: Size,
    /// Around what one holds, as shares of its size.
    pub padding_share: Vec2,
    /// A shorter miss has no room for its arrow.
    pub small_miss: f64,
    /// At a hit, the prediction and the observations are too small to see below this share of the panel's width.
    pub small_belief: f64,
    /// Where there are several panels, one close-up brings one to each, so those limits are lowered by this factor.
    pub among_panels: f64,
    /// A miss should take a share of the height between these.
    pub least_miss: f64,
    pub most_miss: f64,
    /// The least size of the box that marks one in the whole scene.
    pub least_box: Size,
    pub corner_radius: f64,
    /// Lines that join it to that box would cross the scene if they had further than this to go down.
    pub longest_join: f64,
    /// The scale bar's greatest share of the width, its place from a corner, and its ends' height.
    pub bar_share: f64,
    pub bar_inset: Vec2,
    pub bar_end: f64,
}

pub(crate) struct StripSizes {
    /// The height of one strip alone.
    pub single: Proportion,
    pub least_height: f64,
    pub right_margin: f64,
}

pub(crate) struct StepSizes {
    /// In a narrower panel the chart goes under the world, and not beside it.
    side_by_side_width: f64,
    /// In a wider one it does so if that makes the world this many times as large.
    pub worthwhile_gain: f64,
    /// With no narration it does so only if the world would be less than this share of the chart's height.
    pub least_beside: f64,
    pub beside: StepArrangement,
    pub stacked: StepArrangement,
    pub below_narration: f64,
    pub right_margin: f64,
}

impl StepSizes {
    pub fn can_be_side_by_side(&self, panel_width: f64) -> bool {
        panel_width >= self.side_by_side_width
    }

    /// The width of the world where a chart is beside it.
    pub fn world_width(&self, panel_width: f64) -> f64 {
        (self.beside.world_share * panel_width - self.beside.gap / 2.0).round()
    }
}

pub(crate) struct StepArrangement {
    /// The least that the chart would like.
    pub chart_height: f64,
    pub least_height: f64,
    /// The world's share of the width, or of the height when that is short.
    pub world_share: f64,
    /// Between the world and the chart.
    pub gap: f64,
}

pub(super) const PANELS: PanelSizes = PanelSizes {
    gap: Size::new(22.0, 12.0),
    narrowest: 225.0,
    all: Proportion { share_of_width: 1.2, least: 700.0, most: f64::INFINITY },
    tallest: Proportion { share_of_width: 0.76, least: 380.0, most: f64::INFINITY },
    crowded: Proportion { share_of_width: 0.9, least: 150.0, most: 280.0 },
    least_height: 50.0,
    comfort: 40.0,
    overhang: Vec2::new(6.0, 2.0),
    world: WorldSizes {
        side_padding: Proportion { share_of_width: 0.056, least: 20.0, most: 42.0 },
        top_padding: 30.0,
        bottom_padding: 22.0,
        around_scale: 8.0,
        note_padding: 28.0,
        busy_padding: Proportion { share_of_width: 0.14, least: 0.0, most: 160.0 },
        least_width_for_busy: 500.0,
        after_numbers: 18.0,
        floor_padding: 2.3,
        floor_padding_share: 0.11,
        under_floor_share: 0.7,
        most_spare: 130.0,
        numbered_spare: 24.0,
        flat: Proportion { share_of_width: 0.21, least: 120.0, most: 170.0 },
        least_budget: 100.0,
        fitted_aspect: 0.4,
        usual_surround: Size::new(132.0, 144.0),
        typical: Size::new(680.0, 400.0),
        distinct: 40.0,
    },
    closeup: CloseupSizes {
        height: Proportion { share_of_width: 0.36, least: 150.0, most: 420.0 },
        least_height: 80.0,
        gap: Size::new(14.0, 8.0),
        padding_share: Vec2::new(0.14, 0.17),
        small_miss: 30.0,
        small_belief: 0.25,
        among_panels: 0.5,
        least_miss: 0.17,
        most_miss: 0.42,
        least_box: Size::new(30.0, 26.0),
        corner_radius: 8.0,
        longest_join: 240.0,
        bar_share: 0.2,
        bar_inset: Vec2::new(16.0, 18.0),
        bar_end: 6.0,
    },
    chart: Proportion { share_of_width: 0.48, least: 210.0, most: f64::INFINITY },
    above_chart: 8.0,
    end_label_share: 0.33,
    tallest_scatter: 380.0,
    squeezed_scatter: 220.0,
    strips: StripSizes {
        single: Proportion { share_of_width: 0.3, least: 170.0, most: 260.0 },
        least_height: 54.0,
        right_margin: 6.0,
    },
    steps: StepSizes {
        side_by_side_width: 520.0,
        worthwhile_gain: 1.2,
        least_beside: 0.3,
        beside: StepArrangement { chart_height: 280.0, least_height: 150.0, world_share: 0.62, gap: 30.0 },
        stacked: StepArrangement { chart_height: 220.0, least_height: 280.0, world_share: 0.53, gap: 16.0 },
        below_narration: 2.0,
        right_margin: 6.0,
    },
};

pub(crate) struct TimeBarSizes {
    /// It is as long as the title leaves room for, within these limits.
    pub least_length: f64,
    pub greatest_length: f64,
    pub thickness: f64,
    /// Between the bar and its number.
    pub label_gap: f64,
    pub notch: Size,
}

pub(super) const TIME_BAR: TimeBarSizes = TimeBarSizes {
    least_length: 40.0,
    greatest_length: 130.0,
    thickness: 4.0,
    label_gap: 8.0,
    notch: Size::new(2.5, 9.0),
};

pub(crate) struct AxisSizes {
    pub line_width: f64,
    /// The least distance between ticks that is aimed for, across the page and up it.
    pub spacing: Vec2,
    pub tick_length: f64,
    /// Under a plot, the numbers get their own size and this much more, and no less than `least_bottom_room`.
    pub around_numbers: f64,
    pub least_bottom_room: f64,
    /// The strength of the band that holds them, where things stand on the axis.
    pub band_opacity: f64,
    /// From a chart to the end of the numbers at its left.
    pub left_offset: f64,
    /// From a line of the grid up to the number that stands on it.
    pub above_line: f64,
    /// The least space between two numbers, across the page and up it.
    pub between_numbers: Vec2,
    /// From a corner of the plot to the name of an axis.
    pub name_gap: f64,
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
    spacing: Vec2::new(64.0, 60.0),
    tick_length: 4.0,
    around_numbers: 9.0,
    least_bottom_room: 26.0,
    band_opacity: 0.1,
    left_offset: 7.0,
    above_line: 3.0,
    between_numbers: Vec2::new(28.0, 8.0),
    name_gap: 2.0,
    floor: FloorSizes {
        grid_opacity: 0.22,
        number_spacing: 40.0,
        number_offset: 11.0,
        name_gaps: [4.0, 10.0],
        origin_area: Size::new(14.0, 10.0),
    },
};

pub(crate) struct LabelSizes {
    /// The space that is kept between two texts, across and up.
    pub text_clearance: Vec2,
    /// The space that a label would like between its ends and a line.
    pub line_clearance: f64,
    /// Text that is nearer than this to other text may be read with it.
    pub elbow_room: f64,
    /// A shot's name would like to leave this much room around the target's start, for that one's name.
    pub target_room: f64,
    /// A glyph's label starts at least this far outside the glyph.
    pub glyph_margin: f64,
    /// Once the target has left its start, only this much of the way from there to its label is taken.
    pub start_radius: f64,
    /// A panel that is narrower than this has little room around its hits.
    pub small_panel: f64,
    /// A label that follows a path has its number only if it then takes no more than this share of the plot's width.
    pub rider_share: f64,
    /// The width of the outline that keeps a label legible where a line runs through it.
    pub halo: f64,
    /// From a line to its label.
    pub line_gap: f64,
    /// From the middle of a short line to its label.
    pub middle_gap: f64,
    /// From the end of a shot's path to its outcome, clear of a hit's rays.
    pub arrival_gap: f64,
    /// An outcome may stand beside its path up to this far from the end.
    pub approach: f64,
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
    /// From an upper corner of the plot down to a label in it.
    pub corner_gap: f64,
    /// How far a label may hang over the side of a chart, so that a point on its edge can have one.
    pub chart_overhang: f64,
}

pub(super) const LABELS: LabelSizes = LabelSizes {
    text_clearance: Vec2::new(4.0, 1.0),
    line_clearance: 2.0,
    elbow_room: 6.0,
    target_room: 40.0,
    glyph_margin: 1.5,
    start_radius: 9.0,
    small_panel: 300.0,
    rider_share: 0.55,
    halo: 3.5,
    line_gap: 7.0,
    middle_gap: 8.0,
    arrival_gap: 21.0,
    approach: 85.0,
    distance_end_gap: 14.0,
    distance_middle_gap: 14.0,
    least_distance: 18.0,
    rings: [0.0, 6.0, 13.0, 22.0],
    gaps_above: [3.0, 17.0],
    gap_below: 5.0,
    same_point: 9.0,
    corner_gap: 4.0,
    chart_overhang: 5.0,
};
