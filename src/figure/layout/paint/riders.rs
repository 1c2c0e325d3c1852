//! Paints labels that follow what moves. Each keeps the one station by its path that is clearest over the whole loop.

use std::f64::consts::FRAC_PI_4;

use kurbo::{Point, Rect, Size, Vec2};

use super::moments::{Moment, moments};
use super::painter::{Painted, Painter};
use crate::figure::layout::label_pass::LeftOut;
use crate::figure::layout::label_space::{ALWAYS, Reserved};
use crate::figure::layout::labels::halo;
use crate::figure::layout::plane::{enters, frame_near};
use crate::figure::layout::plot::Plot;
use crate::figure::layout::trace::{ONE_PIXEL, Trace};
use crate::figure::marks::{Depth, Font, PathPart, Rider};
use crate::figure::style::Face;
use crate::scene::{Anchor, Ink, Node, Shape, Text};

/// The shares of a path at which its label may ride, best first.
const SHARES: [f64; 9] = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.9, 1.0];
/// The sides of a point in eighths of a turn clockwise from its right, best first.
const SIDES: [f64; 8] = [6.0, 0.0, 7.0, 2.0, 1.0, 4.0, 5.0, 3.0];
/// A further ring clears a shot that comes in low over the point.
const RINGS: [f64; 2] = [0.0, 0.8];
const RINGS_AROUND_A_PICTURE: [f64; 2] = [1.2, 2.4];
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

#[derive(Clone, Copy)]
enum Station {
    /// At a share of the path, on the side to its left (1) or its right (−1).
    Beside { share: f64, side: f64 },
    /// In a direction from its start, and so many of its own heights further than the nearest that it may be.
    Around { away: Vec2, further: f64 },
}

/// A rider in one lettering.
struct Lettered<'a> {
    rider: &'a Rider,
    /// Its place among the plot's riders.
    index: usize,
    face: Face<'a>,
    font: Font,
    words: Text,
    /// The width of the words, with the space after them if a number follows.
    words_width: f64,
    has_number: bool,
    size: Size,
    /// From the path or the point to the label.
    gap: f64,
    /// The other texts that it could touch.
    neighbours: Vec<Reserved>,
}

struct Choice<'l, 'a> {
    label: &'l Lettered<'a>,
    station: Station,
    cost: f64,
}

pub(super) fn riders(painter: &mut Painter<'_, '_>, riders: &[Rider]) -> Option<Painted> {
    let mut moments = moments(painter, riders);
    for &face in &painter.style.faces {
        let mut ways = Vec::new();
        for (index, rider) in riders.iter().enumerate() {
            let full = Lettered::new(painter, rider, index, face, false);
            let mut best = None;
            full.improve(&mut best, painter, &moments, 0.0);
            let loss = if rider.number.is_some() { COST_OF_NO_NUMBER } else { COST_OF_BREVITY };
            let brief = Lettered::new(painter, rider, index, face, true);
            brief.improve(&mut best, painter, &moments, loss);
            let Some(Choice { label, station, .. }) = best else {
                painter.sheet.left_out.push(left_out(rider, face));
                continue;
            };
            for moment in &mut moments {
                let Some(path) = label.path_at(moment) else { continue };
                let frame = label.frame(painter.plot, station, path);
                moment.texts.push(frame);
                add_to_ways(&mut ways, frame);
            }
            let node = label.node(painter, station);
            painter.sheet.add(Depth::Front, node);
        }
        // Riders may pass through one place at different times, but no other text may be anywhere on their ways.
        for area in ways {
            painter.sheet.space.reserve(area, face.lettering);
        }
        moments.iter_mut().for_each(|moment| moment.texts.clear());
    }
    None
}

/// Every later label is compared with each of the `ways`, so a frame joins one that it hardly adds to.
fn add_to_ways(ways: &mut Vec<Rect>, frame: Rect) {
    /// A way takes no more than this many times the room of one frame.
    const MOST_GROWTH: f64 = 1.25;
    match ways.iter_mut().rfind(|way| way.union(frame).area() <= MOST_GROWTH * frame.area()) {
        Some(way) => *way = way.union(frame),
        None => ways.push(frame),
    }
}

fn left_out(rider: &Rider, face: Face) -> LeftOut {
    LeftOut {
        words: rider.wording.name.clone(),
        is_narrow: face.is_narrow(),
        is_key: rider.is_at_start,
        entry: Some(rider.entry.wording.clone()),
    }
}

impl<'a> Lettered<'a> {
    fn new(
        painter: &Painter<'_, '_>,
        rider: &'a Rider,
        index: usize,
        face: Face<'a>,
        is_brief: bool,
    ) -> Self {
        let sizes = &painter.style.labels;
        let room = painter.plot.area.width();
        let font = if room < sizes.small_panel { Font::Small } else { Font::Body };
        let mut words = face.worded(&rider.wording, font);
        let width = |text: &str| face.width_in(text, font);
        let number = match &rider.number {
            Some(number) if !is_brief => width(number.widest(width)),
            _ => 0.0,
        };
        let with_space = face.width(&words) + width(" ");
        // A label that took most of the plot's width could not keep clear of anything.
        let has_room = !is_brief && with_space + number <= sizes.rider_share * room;
        let has_number = number > 0.0 && has_room;
        if !has_room || (face.is_narrow() && !has_number) {
            words.plain.clear();
        }
        let words_width = if has_number { with_space } else { face.width(&words) };
        let height = face.frame(&words, Point::ZERO).height();
        let size = Size::new(words_width + if has_number { number } else { 0.0 }, height);
        // A label that is larger than the plot reaches out of it.
        let reach = painter.plot.area.union(frame_near(painter.plot.area, size, Point::ZERO));
        Self {
            rider,
            index,
            face,
            font,
            words,
            words_width,
            has_number,
            size,
            neighbours: painter.sheet.space.texts_on(reach, face.lettering, &ALWAYS).cloned().collect(),
            gap: if rider.is_at_start { sizes.distance_end_gap } else { sizes.line_gap },
        }
    }

    /// Replaces `best` if a station costs less, with the `loss` of what these words do not say.
    fn improve<'l>(
        &'l self,
        best: &mut Option<Choice<'l, 'a>>,
        painter: &Painter<'_, '_>,
        moments: &[Moment],
        loss: f64,
    ) {
        for (rank, station) in self.stations().into_iter().enumerate() {
            let to_beat = best.as_ref().map_or(f64::INFINITY, |best| best.cost);
            let cost = |of_moments: f64| rank as f64 + of_moments + loss;
            if cost(0.0) >= to_beat {
                return;
            }
            // A station's cost only grows, so the station is given up as soon as it cannot be the best.
            let of_moments = moments.iter().try_fold(0.0, |sum: f64, moment| {
                let sum = sum + moment.weight * self.cost_at(painter, station, moment)?;
                (cost(sum) < to_beat).then_some(sum)
            });
            if let Some(of_moments) = of_moments {
                *best = Some(Choice { label: self, station, cost: cost(of_moments) });
            }
        }
    }

    fn path_at(&self, moment: &Moment) -> Option<&'a PathPart> {
        self.rider.paths.values().get(moment.paths[self.index]?)
    }

    fn stations(&self) -> Vec<Station> {
        if self.rider.is_at_start {
            let ring = |further| {
                SIDES.map(|side| Station::Around { away: Vec2::from_angle(side * FRAC_PI_4), further })
            };
            let rings = if self.rider.is_by_picture { RINGS_AROUND_A_PICTURE } else { RINGS };
            return rings.into_iter().flat_map(ring).collect();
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
        frame_near(plot.area, self.size, self.free_frame(plot, station, path).center())
    }

    /// `None` if it then lies on other text, or hides much of the poster.
    fn cost_at(&self, painter: &Painter<'_, '_>, station: Station, moment: &Moment) -> Option<f64> {
        let Some(path) = self.path_at(moment) else { return Some(0.0) };
        let space = &painter.sheet.space;
        let wanted = self.free_frame(painter.plot, station, path).center();
        let frame = frame_near(painter.plot.area, self.size, wanted);
        let is_touched = |text: &Reserved| moment.whiles.iter().any(|during| text.is_on(frame, during));
        if self.neighbours.iter().any(is_touched) || moment.texts.iter().any(|text| text.overlaps(frame)) {
            return None;
        }
        let clearance = painter.style.labels.line_clearance;
        let padded = frame.inflate(clearance, clearance);
        let mut is_crossed = moment.lines.iter().any(|&line| enters(line, padded));
        if moment.is_poster {
            // What is drawn already is the scenery, the markers' ways, and the paths as the poster has them.
            let coverage = space.coverage(frame);
            if LEAST_CELLS_PER_COVERED * coverage.occupied > coverage.cells {
                return None;
            }
            is_crossed |= coverage.occupied > 0;
        }
        let is_by_text = moment.texts.iter().any(|text| text.overlaps(padded));
        let cost = COST_OF_A_LINE * f64::from(is_crossed)
            + COST_OF_TEXT * f64::from(is_by_text)
            + COST_OF_A_PIXEL * frame.center().distance(wanted);
        Some(if cost.is_finite() { cost } else { 0.0 })
    }

    /// The words end where the number starts, since the reader's font may be narrower than the room that they have.
    fn node(&self, painter: &Painter<'_, '_>, station: Station) -> Node {
        let Self { rider, face, .. } = *self;
        let outlined = |node: Node| node.stroke(Ink::Background, halo(painter.style, face));
        let text = |text: Text, x: f64| outlined(face.node(text, Point::new(x, 0.0), rider.series));
        let mut members = Vec::new();
        match &rider.number {
            Some(number) if self.has_number => {
                let start = self.words_width - self.size.width / 2.0;
                let words = Text { anchor: Anchor::End, ..self.words.clone() };
                members.push(text(words, start - face.width_in(" ", self.font)));
                let look = face.line("", self.font);
                members
                    .push(Node { shape: Shape::Counter(number.counter(look.clone())), ..text(look, start) });
            }
            _ => members.push(text(Text { anchor: Anchor::Middle, ..self.words.clone() }, 0.0)),
        }
        let centres = rider.paths.map(|path| self.frame(painter.plot, station, path).center());
        let way = Trace::new(centres.to_frames(), ONE_PIXEL);
        Node::new(Shape::Group(members))
            .moving(way.keyframes())
            .opacity(rider.timing.opacity(1.0))
            .lettered(face.lettering)
    }
}
