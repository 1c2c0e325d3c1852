//! Paints labels that follow what moves. Each keeps the one station by its path that is clearest over the whole loop.

use std::f64::consts::FRAC_PI_4;
use std::ops::Range;

use kurbo::{Point, Rect, Size, Vec2};

use super::painter::{Painted, Painter};
use crate::figure::layout::label_pass::LeftOut;
use crate::figure::layout::labels::halo;
use crate::figure::layout::plot::Plot;
use crate::figure::layout::trace::{ONE_PIXEL, Trace};
use crate::figure::marks::{Depth, Font, PathPart, Rider, Timed};
use crate::figure::style::Face;
use crate::scene::{Anchor, Ink, Node, Shape, Text};

/// The shares of a path at which its label may ride, best first.
const SHARES: [f64; 9] = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.9, 1.0];
/// The sides of a point in eighths of a turn clockwise from its right, best first.
const SIDES: [f64; 8] = [6.0, 0.0, 7.0, 2.0, 1.0, 4.0, 5.0, 3.0];
/// A further ring clears a shot that comes in low over the point.
const RINGS: [f64; 2] = [0.0, 0.8];
/// Stations are judged at this many even moments, and wherever a label comes or goes.
const MOMENTS: u32 = 48;
/// Each path is then this many straight steps.
const PATH_STEPS: u32 = 60;
/// The path's direction is measured over this share of it, to each side.
const TANGENT_SHARE: f64 = 0.02;
/// Costs are counted in stations down the list: for a line through the label or for other text against it at every
/// moment, and for each pixel that it is pushed off its station by the edge of the plot.
const COST_OF_A_LINE: f64 = 60.0;
const COST_OF_TEXT: f64 = 600.0;
const COST_OF_A_PIXEL: f64 = 1.0;
/// The same for saying only its name, and for losing its number by that.
const COST_OF_BREVITY: f64 = 15.0;
const COST_OF_NO_NUMBER: f64 = 300.0;
/// The legend has a label's words rather than that more than one of this many of its cells hides something.
const LEAST_CELLS_PER_COVERED: usize = 4;
/// The poster counts as this many moments, since stills and readers who prefer no motion see nothing else.
const POSTER_WEIGHT: f64 = 60.0;

#[derive(Clone, Copy)]
enum Station {
    /// At a share of the path, on the side to its left (1) or its right (−1).
    Beside { share: f64, side: f64 },
    /// In a direction from its start, and so many of its own heights further than the nearest that it may be.
    Around { away: Vec2, further: f64 },
}

/// The plot at one time.
struct Moment {
    t: f64,
    /// From the moment before it to the one after, or a little more.
    around: Range<f64>,
    weight: f64,
    /// The points of every path that is then seen, and the frames of the labels that have been placed.
    lines: Vec<Point>,
    texts: Vec<Rect>,
}

/// A rider in one lettering.
struct Lettered<'a> {
    rider: &'a Rider,
    face: Face<'a>,
    font: Font,
    words: Text,
    /// The width of the words, with the space after them if a number follows.
    words_width: f64,
    has_number: bool,
    size: Size,
    /// From the path or the point to the label.
    gap: f64,
}

struct Choice<'a> {
    label: Lettered<'a>,
    station: Station,
    cost: f64,
}

pub(super) fn riders(painter: &mut Painter<'_, '_>, riders: &[Rider]) -> Option<Painted> {
    for &face in &painter.style.faces {
        let mut moments = moments(painter, riders);
        for rider in riders {
            let stationed = |is_brief: bool| {
                let label = Lettered::new(painter, rider, face, is_brief);
                let (station, cost) = label.best_station(painter, &moments)?;
                let loss = if rider.number.is_some() { COST_OF_NO_NUMBER } else { COST_OF_BREVITY };
                Some(Choice { label, station, cost: cost + loss * f64::from(is_brief) })
            };
            let choices = [false, true].into_iter().filter_map(stationed);
            let Some(Choice { label, station, .. }) = choices.min_by(|a, b| a.cost.total_cmp(&b.cost)) else {
                painter.sheet.left_out.push(left_out(rider, face));
                continue;
            };
            for moment in &mut moments {
                let Some(path) = path_at(rider, moment.t) else { continue };
                moment.texts.push(label.frame(painter.plot, station, path));
            }
            let node = label.node(painter, station);
            painter.sheet.add(Depth::Front, node);
        }
        // Riders may pass through one place at different times, but no other text may be anywhere on their ways.
        for frame in moments.into_iter().flat_map(|moment| moment.texts) {
            painter.sheet.space.reserve(frame, face.lettering);
        }
    }
    None
}

fn left_out(rider: &Rider, face: Face) -> LeftOut {
    LeftOut {
        words: rider.wording.name.clone(),
        is_narrow: face.is_narrow(),
        is_key: rider.is_at_start,
        entry: Some(rider.entry.wording.clone()),
    }
}

/// The path as it last was, if the rider is seen at this time.
fn path_at(rider: &Rider, t: f64) -> Option<&PathPart> {
    let passed = rider.frames.partition_point(|frame| frame.t <= t);
    rider
        .frames
        .get(passed.saturating_sub(1))
        .filter(|_| rider.timing.opacity(1.0).at(t) > 0.0)
        .map(|frame| &frame.value)
}

fn moments(painter: &Painter<'_, '_>, riders: &[Rider]) -> Vec<Moment> {
    let end = riders.iter().filter_map(|rider| rider.frames.last()).map(|last| last.t).fold(0.0, f64::max);
    let mut times: Vec<f64> = (0..MOMENTS).map(|step| end * f64::from(step) / f64::from(MOMENTS)).collect();
    for rider in riders {
        times.extend(rider.timing.opacity(1.0).keys().iter().map(|key| key.t).take(MOMENTS as usize));
    }
    let total = times.len() as f64 + POSTER_WEIGHT;
    let moment = |t: f64, weight: f64| {
        let mut lines = Vec::new();
        for path in riders.iter().filter_map(|rider| path_at(rider, t)) {
            lines.extend(
                (0..=PATH_STEPS).map(|step| painter.point(path.at(f64::from(step) / f64::from(PATH_STEPS)))),
            );
        }
        let step = end / f64::from(MOMENTS);
        Moment { t, around: t.min(end) - step..t + step, weight: weight / total, lines, texts: Vec::new() }
    };
    times.into_iter().map(|t| moment(t, 1.0)).chain([moment(f64::MAX, POSTER_WEIGHT)]).collect()
}

impl<'a> Lettered<'a> {
    fn new(painter: &Painter<'_, '_>, rider: &'a Rider, face: Face<'a>, is_brief: bool) -> Self {
        let sizes = &painter.style.labels;
        let room = painter.plot.area.width();
        let font = if room < sizes.small_panel { Font::Small } else { Font::Body };
        let mut words = face.worded(&rider.wording, font);
        let width = |text: &str| face.width_in(text, font);
        let number = rider.number.as_ref().map_or(0.0, |number| width(number.widest(width)));
        let with_space = face.width(&words) + width(" ");
        // A label that took most of the plot's width could not keep clear of anything.
        let has_room = !is_brief && with_space + number <= sizes.rider_share * room;
        let has_number = number > 0.0 && has_room;
        if !has_room || (face.is_narrow() && !has_number) {
            words.plain.clear();
        }
        let words_width = if has_number { with_space } else { face.width(&words) };
        let height = face.frame(&words, Point::ZERO).height();
        Self {
            rider,
            face,
            font,
            words,
            words_width,
            has_number,
            size: Size::new(words_width + if has_number { number } else { 0.0 }, height),
            gap: if rider.is_at_start { sizes.distance_end_gap } else { sizes.line_gap },
        }
    }

    /// With its cost. `None` if it would lie on other text at every station.
    fn best_station(&self, painter: &Painter<'_, '_>, moments: &[Moment]) -> Option<(Station, f64)> {
        let costs = self.stations().into_iter().enumerate();
        let costs = costs.filter_map(|(rank, station)| {
            Some((station, rank as f64 + self.cost(painter, station, moments)?))
        });
        costs.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn stations(&self) -> Vec<Station> {
        if self.rider.is_at_start {
            let ring = |further| {
                SIDES.map(|side| Station::Around { away: Vec2::from_angle(side * FRAC_PI_4), further })
            };
            return RINGS.into_iter().flat_map(ring).collect();
        }
        SHARES.into_iter().flat_map(|share| [1.0, -1.0].map(|side| Station::Beside { share, side })).collect()
    }

    /// Where it would be at a station, if the plot had no edges.
    fn free_frame(&self, plot: &Plot, station: Station, path: &PathPart) -> Rect {
        let point = |share: f64| plot.transform.point(path.at(share.clamp(0.0, 1.0)));
        let mut gap = self.gap;
        let (anchor, away) = match station {
            Station::Around { away, further } => {
                gap += further * self.size.height;
                (point(0.0), away)
            }
            Station::Beside { share, side } => {
                let tangent = point(share + TANGENT_SHARE) - point(share - TANGENT_SHARE);
                let left = -tangent.turn_90().normalize();
                (point(share), if left.is_finite() { left } else { Vec2::new(0.0, -1.0) } * side)
            }
        };
        let half = self.size.to_vec2() / 2.0;
        let reach = half.x * away.x.abs() + half.y * away.y.abs();
        // It leans toward a corner, so that a wide label does not stand far off a sloping line.
        let lean = Vec2::new(half.x * away.x, half.y * away.y);
        Rect::from_center_size(anchor + lean + away * (gap + reach - lean.dot(away)), self.size)
    }

    fn frame(&self, plot: &Plot, station: Station, path: &PathPart) -> Rect {
        let centre = self.free_frame(plot, station, path).center();
        let room = plot.area.inflate(-self.size.width / 2.0, -self.size.height / 2.0);
        let held = Point::new(centre.x.min(room.x1).max(room.x0), centre.y.min(room.y1).max(room.y0));
        Rect::from_center_size(held, self.size)
    }

    /// `None` if it ever lies on other text.
    fn cost(&self, painter: &Painter<'_, '_>, station: Station, moments: &[Moment]) -> Option<f64> {
        let clearance = painter.style.labels.line_clearance;
        let mut total = 0.0;
        for moment in moments {
            let Some(path) = path_at(self.rider, moment.t) else { continue };
            let frame = self.frame(painter.plot, station, path);
            let is_clear = painter.sheet.space.is_clear_of_text(frame, self.face.lettering, &moment.around);
            if !is_clear || moment.texts.iter().any(|text| text.overlaps(frame)) {
                return None;
            }
            let padded = frame.inflate(clearance, clearance);
            let is_crossed = moment.lines.iter().any(|&point| padded.contains(point));
            // What is drawn already is the scenery, the markers' ways, and the paths as the poster has them.
            let coverage = (moment.t == f64::MAX).then(|| painter.sheet.space.coverage(frame));
            if coverage
                .as_ref()
                .is_some_and(|coverage| LEAST_CELLS_PER_COVERED * coverage.occupied > coverage.cells)
            {
                return None;
            }
            let covers = coverage.is_some_and(|coverage| coverage.occupied > 0);
            let is_by_text = moment.texts.iter().any(|text| text.overlaps(padded));
            let pushed = frame.center().distance(self.free_frame(painter.plot, station, path).center());
            let cost = COST_OF_A_LINE * f64::from(is_crossed || covers)
                + COST_OF_TEXT * f64::from(is_by_text)
                + COST_OF_A_PIXEL * pushed;
            total += if cost.is_finite() { moment.weight * cost } else { 0.0 };
        }
        Some(total)
    }

    /// The words end where the number starts, since the reader's font may be narrower than the room that they have.
    fn node(&self, painter: &Painter<'_, '_>, station: Station) -> Node {
        let Self { rider, face, .. } = *self;
        let outlined = |node: Node| node.stroke(Ink::Background, halo(painter.style, face));
        let text = |text: Text, x: f64| outlined(face.node(text, Point::new(x, 0.0), rider.series));
        let mut members = Vec::new();
        match rider.number.as_ref().filter(|_| self.has_number) {
            None => members.push(text(Text { anchor: Anchor::Middle, ..self.words.clone() }, 0.0)),
            Some(number) => {
                let start = self.words_width - self.size.width / 2.0;
                let words = Text { anchor: Anchor::End, ..self.words.clone() };
                members.push(text(words, start - face.width_in(" ", self.font)));
                let look = face.line("", self.font);
                members
                    .push(Node { shape: Shape::Counter(number.counter(look.clone())), ..text(look, start) });
            }
        }
        let centre = |frame: &Timed<PathPart>| {
            Timed::new(frame.t, self.frame(painter.plot, station, &frame.value).center())
        };
        let way = Trace::new(rider.frames.iter().map(centre).collect(), ONE_PIXEL);
        Node::new(Shape::Group(members))
            .moving(way.keyframes())
            .opacity(rider.timing.opacity(1.0))
            .lettered(face.lettering)
    }
}
