//! The places where a label could go, best first.

use std::f64::consts::FRAC_PI_8;

use kurbo::{Point, Rect, Vec2};

use super::plane::{bounding_box, even_shares};
use super::trace::{ONE_PIXEL, Trace};
use crate::figure::marks::{Font, Place};
use crate::figure::style::{Face, Style};
use crate::order::Order;

/// The sides of a point in sixteenths of a turn clockwise from its right: above, beside and below, then the
/// diagonals, then those between.
const SIDES: [f64; 16] =
    [12.0, 0.0, 4.0, 8.0, 14.0, 10.0, 2.0, 6.0, 13.0, 11.0, 3.0, 5.0, 15.0, 9.0, 1.0, 7.0];
/// Along a line, spots are this share of it apart, and keep clear of its ends.
const STEP_ALONG: f64 = 0.04;
const SHARES_ALONG: std::ops::RangeInclusive<f64> = 0.04..=0.96;
/// This many steps, taken to each side in turn, reach from either end of a line to the other.
const STEPS_ALONG: i32 = 47;
/// The line's direction at a spot is measured over this share of it, to each side.
const TANGENT_SHARE: f64 = 0.01;
/// How many of the spots along a line are close to the best, and how many are around its middle.
const NEAR_SPOTS: usize = 8;
const MIDDLE_SPOTS: usize = 30;
/// An outcome that is further than this many rings from its place is better beside its path.
const NEAR_RINGS: usize = 3;
/// The way that a path sets off is taken over this share of it.
const SETTING_OFF: f64 = 0.3;
/// Within a rectangle, the shares of its height that are tried, from the top.
const INSIDE_SHARES: [f64; 4] = [0.1, 0.3, 0.5, 0.85];

/// How far a label at the end of a line may move up or down, in quarters of its size.
const END_NUDGES: [f64; 13] = [0.0, -1.0, 1.0, -2.0, 2.0, -3.0, 3.0, -5.0, 5.0, -8.0, 8.0, -11.0, 11.0];
/// A note on the whole plot tries this many places along its top, from each corner inward.
const NOTE_STEPS: u32 = 5;

/// A point, and the step from it to the nearest edge of the label.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub point: Point,
    pub away: Vec2,
    /// How much of the end of that step is past the point's own glyph. A line across it would part the two.
    pub open_way: f64,
    /// Whether fewer words in any other spot are better.
    pub is_last_resort: bool,
    /// Another point, which the label would seem to name if it were nearer to that.
    pub rival: Option<Point>,
}

impl Spot {
    pub fn new(point: Point, away: Vec2) -> Self {
        Self { point, away, open_way: 0.0, is_last_resort: false, rival: None }
    }
}

/// The room that a label leaves around its point.
#[derive(Clone, Copy)]
pub(super) struct Berth {
    /// The box that a picture takes, with the point as its origin. A glyph has none, since it is about round.
    pub body: Rect,
    /// How far from that the label starts.
    pub gap: f64,
}

impl Berth {
    /// Moves a spot out to the edge of the body. Its rival is the same body somewhere else, so that moves too.
    fn beside_body(self, spot: Spot) -> Spot {
        let half = self.body.size() / 2.0;
        if half.is_zero_area() {
            return spot;
        }
        let share = (half.width / spot.away.x.abs()).min(half.height / spot.away.y.abs());
        let to_edge = self.body.center().to_vec2() + spot.away * share;
        Spot { point: spot.point + to_edge, rival: spot.rival.map(|rival| rival + to_edge), ..spot }
    }
}

/// The spots for a label of a mark that was drawn as `outline`.
pub(super) fn spots(
    style: &Style,
    face: Face,
    place: Place,
    outline: &Trace,
    berth: Berth,
    plot: Rect,
) -> Vec<Spot> {
    let sizes = &style.labels;
    let along = |best: f64| along(style, outline, best);
    let around = |point: Point, gap: f64| around(style, face, point, gap);
    let end = outline.last();
    let gap = berth.gap;
    let beside_body = |spot: Spot| berth.beside_body(spot);
    match place {
        Place::Around => around(end, gap).map(beside_body).collect(),
        Place::AroundOnce => around(end, gap).map(beside_body).take(SIDES.len()).collect(),
        Place::Behind => {
            let heading = outline.part_way(SETTING_OFF) - outline.first();
            let mut spots: Vec<Spot> = around(outline.first(), gap).collect();
            if outline.first().distance(end) > gap {
                for spot in &mut spots {
                    spot.rival = Some(end);
                    spot.open_way = spot.away.length() - sizes.start_radius;
                }
            }
            if heading.length() > gap {
                for ring in spots.chunks_mut(SIDES.len()) {
                    ring.order_by_key(|spot| spot.away.dot(heading) > 0.0);
                }
            }
            spots.into_iter().map(beside_body).collect()
        }
        Place::Arrival => {
            let mut spots: Vec<Spot> =
                around(end, sizes.arrival_gap).take(NEAR_RINGS * SIDES.len()).collect();
            // The narrow lettering gives only the time, which beside the path would seem to be a time in mid-flight.
            if !face.is_narrow() {
                let last_stretch = sizes.arrival_gap..sizes.approach;
                spots.extend(along(1.0).filter(|spot| last_stretch.contains(&spot.point.distance(end))));
            }
            spots
        }
        Place::Above => sizes.gaps_above.map(|gap| Spot::new(end, Vec2::new(0.0, -gap))).into(),
        Place::Below => vec![Spot::new(end, Vec2::new(0.0, sizes.gap_below))],
        Place::End => {
            let nudge = face.size(Font::Body) / 4.0;
            let beside = |nudges: f64| Spot::new(end + (0.0, nudges * nudge), Vec2::new(sizes.line_gap, 0.0));
            END_NUDGES.map(beside).into()
        }
        Place::Along(best) => along(best).collect(),
        Place::Near(best) => along(best).take(NEAR_SPOTS).collect(),
        Place::Summit => along(summit(outline)).collect(),
        Place::WithName => {
            let in_corners =
                corners(style, plot).into_iter().map(|spot| Spot { is_last_resort: true, ..spot });
            along(summit(outline)).chain(in_corners).collect()
        }
        Place::Middle => along(0.5).chain(around(outline.part_way(0.5), sizes.middle_gap)).collect(),
        Place::Distance => {
            let is_long = outline.first().distance(end) > sizes.least_distance;
            let beside = along(0.5).take(if is_long { MIDDLE_SPOTS } else { 0 });
            let at_end = around(end, sizes.distance_end_gap).take(SIDES.len());
            let at_middle = around(outline.first().midpoint(end), sizes.distance_middle_gap);
            beside.chain(at_end).chain(at_middle).collect()
        }
        Place::Within => inside(style, bounding_box(outline.points()), plot)
            .into_iter()
            .filter(|spot| !spot.is_last_resort)
            .collect(),
        Place::Inside => inside(style, bounding_box(outline.points()), plot),
        Place::Corner | Place::Compass(_) => corners(style, plot),
    }
}

/// Spots for a note on the whole plot: in its upper corners, or else as near to one as there is room.
pub(super) fn corners(style: &Style, plot: Rect) -> Vec<Spot> {
    let gap = style.labels.corner_gap;
    let mut spots = Vec::new();
    for y in [plot.y0, plot.y0 + plot.height() / 4.0, plot.center().y] {
        for step in 0..NOTE_STEPS {
            let inset = plot.width() / 2.0 * f64::from(step) / f64::from(NOTE_STEPS);
            spots.push(Spot::new(Point::new(plot.x1 - inset, y), Vec2::new(-gap, gap)));
            spots.push(Spot::new(Point::new(plot.x0 + inset, y), Vec2::new(gap, gap)));
        }
    }
    spots
}

/// Rings of spots around a point, from `gap` away outward.
fn around(style: &Style, face: Face, point: Point, gap: f64) -> impl Iterator<Item = Spot> {
    let directions = SIDES.map(|side| Vec2::from_angle(side * FRAC_PI_8));
    style.labels.rings.into_iter().flat_map(move |further| {
        let further = further * face.zoom().sqrt();
        let open_way = further + style.labels.glyph_margin;
        directions.map(|direction| Spot { open_way, ..Spot::new(point, direction * (gap + further)) })
    })
}

/// Spots beside a line: from the share `best` outward, and above it before below.
fn along<'a>(style: &Style, line: &'a Trace, best: f64) -> impl Iterator<Item = Spot> + use<'a> {
    let gap = style.labels.line_gap;
    let shares = (0..STEPS_ALONG).map(move |step| {
        let side = if step % 2 == 0 { 1 } else { -1 };
        best + STEP_ALONG * f64::from((step + 1) / 2 * side)
    });
    shares.filter(|share| SHARES_ALONG.contains(share)).flat_map(move |share| {
        let tangent = line.part_way(share + TANGENT_SHARE) - line.part_way(share - TANGENT_SHARE);
        let normal = tangent.turn_90().normalize();
        let above = if normal.is_finite() { normal * -normal.y.signum() } else { Vec2::new(0.0, -1.0) };
        let point = line.part_way(share);
        [Spot::new(point, above * gap), Spot::new(point, above * -gap)]
    })
}

/// The share of a line at which it is highest, if that is well inside it, or else about its middle. It is never near the
/// end, where labels gather around the target.
fn summit(line: &Trace) -> f64 {
    const STEPS: u32 = 20;
    const WELL_INSIDE: std::ops::RangeInclusive<f64> = 0.2..=0.8;
    const LATEST: f64 = 0.55;
    const SHORT_OF_THE_MIDDLE: f64 = 0.45;
    let heights = even_shares(STEPS).map(|share| (share, line.part_way(share).y));
    let highest = heights.min_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(share, _)| share);
    highest.filter(|share| WELL_INSIDE.contains(share)).map_or(SHORT_OF_THE_MIDDLE, |share| share.min(LATEST))
}

/// Spots down the middle of a rectangle, and then beside one of its upright edges.
fn inside(style: &Style, rectangle: Rect, plot: Rect) -> Vec<Spot> {
    let down_the_middle = INSIDE_SHARES.map(|share| {
        Spot::new(
            Point::new(rectangle.center().x, rectangle.y0 + share * rectangle.height()),
            Vec2::new(0.0, 1.0),
        )
    });
    let starts_at_the_left = rectangle.x0 <= plot.x0 + ONE_PIXEL;
    let x = if starts_at_the_left { rectangle.x1 } else { rectangle.x0 };
    let edge = Trace::through([Point::new(x, rectangle.y0), Point::new(x, rectangle.y1)]);
    let beside = along(style, &edge, INSIDE_SHARES[0]).map(|spot| Spot { is_last_resort: true, ..spot });
    down_the_middle.into_iter().chain(beside).collect()
}
