//! The small symbols that stand for things, in a plot and in the legend. Each is centred on its origin.

use std::f64::consts::{FRAC_PI_4, TAU};
use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Vec2};

use super::colors::ink;
use super::marks::MARKS;
use super::pens::{self, DASHES, PenStyle};
use crate::figure::marks::{Glyph, Pen, RunLook, Series, Swatch};
use crate::picture::Art;
use crate::scene::{Ink, Node, Posed, Shape};

const SHOT_RADIUS: f64 = 5.0;
const SMALL_SHOT_RADIUS: f64 = 4.0;
const AIM_POINT_RADIUS: f64 = 9.0;
const WEAPON_RADIUS: f64 = 11.0;
/// A hit's rays run between these distances from it.
const RAYS: std::ops::Range<f64> = 13.5..18.0;
/// In the legend, no glyph is larger than this.
const SWATCH_RADIUS: f64 = 6.0;
/// A picture needs a little more to be made out: this is its longer side.
const SWATCH_PICTURE: f64 = 17.0;
/// A swatch that is a line runs between these distances from its left.
const SWATCH_LINE: std::ops::Range<f64> = 1.0..21.0;
/// The space between a swatch and its name.
const SWATCH_GAP: f64 = 7.0;
/// Glyphs in a row have this share of their spacing as their radius, within these limits.
const ROW_SHARE: f64 = 0.4;
const LEAST_ROW_RADIUS: f64 = 2.5;
/// Dots that would run together into a rope are this small instead.
const CROWDED_DOT_RADIUS: f64 = 1.5;
const GREATEST_ROW_RADIUS: f64 = 3.75;
const SCATTERED_RADIUS: f64 = 2.75;

pub(crate) struct GlyphStyle {
    pub node: Node,
    pub opacity: f64,
    /// The radius within which labels keep off it, if they do.
    pub clearance: Option<f64>,
    /// How far from its centre its own label starts.
    pub label_gap: f64,
}

impl GlyphStyle {
    fn new(node: Node) -> Self {
        Self { node, opacity: 1.0, clearance: None, label_gap: 10.0 }
    }

    fn clear_within(self, radius: f64) -> Self {
        Self { clearance: Some(radius), ..self }
    }

    fn label_at(self, label_gap: f64) -> Self {
        Self { label_gap, ..self }
    }
}

pub(super) fn in_plot(glyph: Glyph, series: Series, plot_width: f64) -> GlyphStyle {
    let ink = ink(series);
    let in_row =
        |among: usize| (ROW_SHARE * plot_width / among as f64).clamp(LEAST_ROW_RADIUS, GREATEST_ROW_RADIUS);
    let is_crowded = |among: usize| in_row(among) <= LEAST_ROW_RADIUS;
    let style = GlyphStyle::new;
    match glyph {
        Glyph::Shot => style(shot(series, SHOT_RADIUS)).clear_within(7.0),
        Glyph::SmallShot => style(shot(series, SMALL_SHOT_RADIUS)).clear_within(7.0),
        Glyph::Target => {
            style(bullseye(MARKS.target_radius, ink)).clear_within(MARKS.target_radius + 1.0).label_at(14.0)
        }
        Glyph::Ghost => GlyphStyle {
            opacity: 0.7,
            ..style(hollow(MARKS.target_radius, ink, 1.5)).clear_within(MARKS.target_radius).label_at(14.0)
        },
        Glyph::Rays => style(rays(series)).clear_within(RAYS.end - 2.0).label_at(RAYS.end + 3.0),
        Glyph::AimPoint => style(dashed_ring(AIM_POINT_RADIUS, ink)).clear_within(10.0).label_at(13.0),
        Glyph::Turret => style(dome().fill(ink)).clear_within(WEAPON_RADIUS),
        Glyph::Pod => style(Node::circle(8.0).fill(ink)).clear_within(WEAPON_RADIUS),
        Glyph::SmallDot => style(Node::circle(2.5).fill(ink)),
        Glyph::Dot => style(Node::circle(4.0).fill(ink)).clear_within(4.0).label_at(13.0),
        Glyph::LargeDot => style(Node::circle(3.5).fill(ink)).clear_within(4.0),
        Glyph::Cross => style(cross(7.0, ink)).clear_within(7.0).label_at(12.0),
        Glyph::SmallCross => GlyphStyle { opacity: 0.8, ..style(cross(3.0, ink)).clear_within(7.0) },
        Glyph::Answer => style(hollow(5.5, ink, 2.0)).clear_within(6.0).label_at(9.0),
        Glyph::ScatteredHit => style(Node::dots([Point::ZERO]).stroke(ink, 2.0 * SCATTERED_RADIUS))
            .clear_within(SCATTERED_RADIUS),
        Glyph::ScatteredMiss => GlyphStyle {
            opacity: 0.75,
            ..style(cross(SCATTERED_RADIUS, ink).stroke(ink, 1.25)).clear_within(SCATTERED_RADIUS)
        },
        Glyph::Beyond => {
            let corners = [(0.0, -4.0), (4.0, 0.0), (0.0, 4.0), (-4.0, 0.0)];
            style(Node::polygon(corners.map(Point::from)).fill(ink)).clear_within(4.0)
        }
        Glyph::Ring => style(Node::circle(6.5).stroke(ink, 1.5)).clear_within(7.0),
        Glyph::Caret => {
            style(Node::polygon([(0.0, -8.0), (6.0, 0.0), (-6.0, 0.0)].map(Point::from)).fill(ink))
        }
        Glyph::Hit { among } => {
            // As a stroke it grows on a phone, as the crosses do.
            let radius = if is_crowded(among) { CROWDED_DOT_RADIUS } else { in_row(among) };
            style(Node::dots([Point::ZERO]).stroke(ink, 2.0 * radius))
        }
        // Crosses that touch are drawn finer, or they would run together into a band.
        Glyph::Miss { among } if is_crowded(among) => style(cross(in_row(among), ink).stroke(ink, 1.0)),
        Glyph::Miss { among } => style(cross(in_row(among), ink)),
        Glyph::NoShot { among } => style(hollow(in_row(among), ink, 1.5)),
    }
}

/// A swatch that starts at `left`, and is `zoom` times its usual size.
pub(super) fn swatch(swatch: &Swatch, left: Point, zoom: f64) -> Option<Node> {
    let line =
        || Node::lines([(left + (zoom * SWATCH_LINE.start, 0.0), left + (zoom * SWATCH_LINE.end, 0.0))]);
    let symbol = match *swatch {
        Swatch::None => return None,
        Swatch::Line(series) => return Some(pens::pen(Pen::Bold).of(series).draw(line(), ink(series))),
        Swatch::Dashes(series) => return Some(PenStyle::dashed(1.5, DASHES).draw(line(), ink(series))),
        Swatch::Glyph(Glyph::Target, series) => bullseye(SWATCH_RADIUS, ink(series)),
        Swatch::Glyph(Glyph::Ghost, series) => hollow(SWATCH_RADIUS, ink(series), 1.5),
        Swatch::Glyph(Glyph::AimPoint, series) => dashed_ring(SWATCH_RADIUS, ink(series)),
        Swatch::Glyph(glyph, series) => in_plot(glyph, series, f64::INFINITY).node,
        Swatch::Fill(fill, series) => Node::circle(7.0).fill(ink(series)).opacity(pens::fill_opacity(fill)),
        Swatch::Sample(series) => Node::circle(2.0).fill(ink(series)),
        Swatch::Dots(series) => {
            Node::dots([-4.0, 1.0, 6.0].map(|x| Point::new(x, 0.0))).stroke(ink(series), 3.0)
        }
        Swatch::Arrow(series) => arrow(Point::new(-6.0, 0.0), Point::new(7.0, 0.0), Heads::One, ink(series)),
        Swatch::Picture(ref parts, series) => miniature(parts, zoom * SWATCH_PICTURE, ink(series)),
    };
    Some(enlarged(symbol, zoom).placed(left + (zoom * SWATCH_RADIUS, 0.0)))
}

/// A picture's parts, which together are `side` long and centred on the origin.
fn miniature(parts: &[Arc<Art>], side: f64, ink: Ink) -> Node {
    let bounds = parts.iter().map(|art| art.bounds).reduce(|a, b| a.union(b)).unwrap_or_default();
    let scale = side / bounds.size().max_side();
    let part = |art: &Arc<Art>| {
        let posed = Posed { art: Arc::clone(art), scale, angle: 0.0.into(), facing: 1.0.into() };
        Node::new(Shape::Picture(Box::new(posed))).placed(Point::ZERO - scale * bounds.center().to_vec2())
    };
    Node::new(Shape::Group(parts.iter().map(part).collect())).fill(ink)
}

fn enlarged(node: Node, zoom: f64) -> Node {
    let shape = match node.shape {
        Shape::Path(path) => Shape::Path(Affine::scale(zoom) * path),
        Shape::Circle(radius) => Shape::Circle((zoom * radius.at(0.0)).into()),
        Shape::Group(members) => Shape::Group(members.into_iter().map(|node| enlarged(node, zoom)).collect()),
        other => other,
    };
    Node { shape, ..node }
}

pub(super) fn swatch_width(swatch: &Swatch) -> f64 {
    match swatch {
        Swatch::None => 0.0,
        Swatch::Line(_) | Swatch::Dashes(_) => SWATCH_LINE.end + SWATCH_GAP,
        _ => 2.0 * SWATCH_RADIUS + SWATCH_GAP,
    }
}

/// Which ends of an arrow have a head.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Heads {
    One,
    Both,
}

pub(super) fn arrow(from: Point, to: Point, heads: Heads, ink: Ink) -> Node {
    const BARB_LENGTH: f64 = 7.0;
    const BARB_RADIANS: f64 = 0.45;
    /// Two heads leave a third of the arrow between them.
    const SHARE_FOR_EACH: f64 = 1.0 / 3.0;
    let share = if heads == Heads::Both { SHARE_FOR_EACH } else { 1.0 };
    let length = (share * from.distance(to)).min(BARB_LENGTH);
    let head = |tip: Point, tail: Point| {
        [-BARB_RADIANS, BARB_RADIANS]
            .map(|turn| (tip, tip + Vec2::from_angle((tail - tip).angle() + turn) * length))
    };
    let mut lines = vec![(from, to)];
    lines.extend(head(to, from));
    if heads == Heads::Both {
        lines.extend(head(from, to));
    }
    Node::lines(lines).stroke(ink, 1.5)
}

/// They keep off the level, along which a target often moves.
fn rays(series: Series) -> Node {
    let ray = |index: u32| {
        let direction = Vec2::from_angle((0.5 + f64::from(index)) * FRAC_PI_4);
        // Whole pixels are briefer to write, and keep the rays' symmetry.
        ((direction * RAYS.start).to_point().round(), (direction * RAYS.end).to_point().round())
    };
    Node::lines((0..8).map(ray)).stroke(ink(series), 1.5)
}

/// A disc, a diamond or a square. The last two are sized to look as heavy as the first.
fn shot(series: Series, radius: f64) -> Node {
    const DIAMOND: [(f64, f64); 4] = [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)];
    const SQUARE: [(f64, f64); 4] = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    let scaled = |corners: [(f64, f64); 4], size: f64| {
        Node::polygon(corners.map(|(x, y)| Point::new(x * size, y * size)))
    };
    let node = match series {
        Series::Lob | Series::Run(RunLook { is_lob: true, .. }) => scaled(DIAMOND, radius + 1.0),
        Series::Other => scaled(SQUARE, radius - 1.0),
        _ => Node::circle(radius),
    };
    node.fill(ink(series))
}

fn hollow(radius: f64, ink: Ink, width: f64) -> Node {
    Node::circle(radius).fill(Ink::Background).stroke(ink, width)
}

fn bullseye(radius: f64, ink: Ink) -> Node {
    Node::new(Shape::Group(vec![hollow(radius, ink, 2.0), Node::circle(3.0).fill(ink)]))
}

fn dashed_ring(radius: f64, ink: Ink) -> Node {
    // A whole number of dashes leaves the ring no seam.
    const DASH_COUNT: f64 = 8.0;
    const GAP: f64 = 3.5;
    let period = radius * TAU / DASH_COUNT;
    PenStyle::dashed(1.5, [period - GAP, GAP]).draw(Node::circle(radius), ink)
}

fn cross(half: f64, ink: Ink) -> Node {
    let diagonal = |y: f64| (Point::new(-half, y), Point::new(half, -y));
    Node::lines([diagonal(-half), diagonal(half)]).stroke(ink, 2.0)
}

fn dome() -> Node {
    let mut dome = BezPath::new();
    dome.move_to((-WEAPON_RADIUS, 3.0));
    dome.curve_to((-WEAPON_RADIUS, -12.0), (WEAPON_RADIUS, -12.0), (WEAPON_RADIUS, 3.0));
    Node::path(dome)
}
