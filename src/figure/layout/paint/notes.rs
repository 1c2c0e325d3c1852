//! Paints the author's callouts and dimensions. They take their places before any label does, and keep them clear.

use kurbo::{Point, Rect, Size, Vec2};

use super::leaders::Leader;
use super::morph;
use super::note_spots::{Stance, Station, Stay, Tied};
use super::painter::{Painted, Painter};
use crate::figure::layout::cells::Content;
use crate::figure::layout::labels::halo;
use crate::figure::layout::plane::even_shares;
use crate::figure::layout::saying::Saying;
use crate::figure::layout::trace::{ONE_PIXEL, Trace};
use crate::figure::layout::wrap::unbroken;
use crate::figure::marks::{Annotation, Depth, Font, Pen, Source, Timed};
use crate::figure::style::{Face, Heads};
use crate::figure::warning::Warning;
use crate::order::Order;
use crate::scene::{Anchor, Ink, Node, Shape};

/// What moves with a note is followed through no more than about this many of its anchors' samples.
const MOST_SAMPLES: usize = 400;
/// An arrow looks for what is in its way in squares of this size, at this many steps along it.
const PROBE: Size = Size::new(9.0, 9.0);
const PROBES: u32 = 16;
/// Costs are on the scale of a station's: for each offset that is passed over, each probe that meets something, and
/// a text that has no room.
const COST_OF_AN_OFFSET: f64 = 8.0;
const COST_OF_MEETING: f64 = 12.0;
const COST_OF_NO_ROOM: f64 = 1000.0;
/// Labels are kept out from under an arrow by lines at these shares of its offset.
const INSIDE_SHARES: [f64; 2] = [0.4, 0.7];
/// A line has room for this many times its longest word, whose number may grow.
const WORD_ROOM: f64 = 1.3;

struct Choice<'s, 'a> {
    saying: &'s Saying<'a>,
    station: Station,
    cost: f64,
}

#[inline(never)]
pub(super) fn notes(painter: &mut Painter<'_, '_>, annotations: &[Annotation]) -> Option<Painted> {
    let style = painter.style;
    let mut tied: Vec<Tied<'_>> =
        annotations.iter().map(|annotation| Tied::new(painter, annotation)).collect();
    // A dimension has fewer places to choose from, and what moves needs the most room.
    tied.order_by_key(|tied| (tied.is_callout(), !tied.moves()));
    let callouts = tied.iter().filter(|tied| tied.is_callout());
    let mut leaders: Vec<Leader> =
        callouts.map(|tied| Leader::start(tied.rest().middle(), tied.resting())).collect();
    for tied in &tied {
        if !tied.steps.iter().any(|stance| stance.ends.iter().all(|&end| painter.shows(end))) {
            leave_out(painter, tied, "it is outside the figure's range");
            continue;
        }
        let sayings: Vec<Vec<Saying<'_>>> =
            style.faces.iter().map(|&face| sayings(painter, tied, face)).collect();
        let offset = best_offset(painter, tied, &sayings, &leaders);
        match offset {
            Some(offset) => draw_arrow(painter, tied, offset),
            None => draw_dot(painter, tied),
        }
        for (face, sayings) in style.faces.iter().zip(&sayings) {
            // A dimension whose text has no room beside it has a leader instead.
            let beside = offset.and_then(|offset| best(painter, tied, sayings, &leaders, Some(offset)));
            match beside.or_else(|| best(painter, tied, sayings, &leaders, None)) {
                Some(Choice { saying, station, .. }) => {
                    draw_text(painter, tied, saying, station);
                    reserve(painter, tied, saying, station);
                    if let Some(line) = station.leader(painter, saying.size, tied.rest()) {
                        leaders.push(Leader { line, lettering: face.lettering, during: tied.resting() });
                    }
                }
                None if face.is_narrow() => {
                    painter.sheet.warnings.push(Warning::NoteLeftOutOnPhones(tied.annotation.text().into()));
                }
                None => {
                    leave_out(painter, tied, "there is no room for it; make the figure larger, or say less")
                }
            }
        }
    }
    // Cells are of both letterings, so until now one's leaders would have been in the way of the other's notes.
    for Leader { line, .. } in leaders {
        painter.sheet.space.occupy_line([line.p0, line.p1]);
    }
    None
}

/// Other text keeps further off its ends than usual, or it would read as more of the author's sentence.
fn reserve(painter: &mut Painter<'_, '_>, tied: &Tied<'_>, saying: &Saying<'_>, station: Station) {
    let margin = painter.style.labels.elbow_room * saying.face.zoom();
    let stays: Vec<Stay> = station.stays(painter, tied, saying.size).collect();
    for Stay { during, frame } in stays {
        painter.sheet.space.reserve_during(frame.inflate(margin, 0.0), saying.face.lettering, during);
    }
}

/// The ways in which its text can be broken into lines, best first.
#[inline(never)]
fn sayings<'a>(painter: &Painter<'_, '_>, tied: &Tied<'_>, face: Face<'a>) -> Vec<Saying<'a>> {
    let text = tied.annotation.text();
    let longest_word = unbroken(text).map(|word| face.width_in(word, Font::Body)).fold(0.0, f64::max);
    let mut sayings: Vec<Saying<'a>> = Vec::new();
    let sizes = &painter.style.marks.notes;
    for share in sizes.widths.into_iter().chain(tied.is_callout().then_some(sizes.column_width)) {
        let room = (share * painter.plot.area.width())
            .max(WORD_ROOM * longest_word)
            .min(painter.plot.area.width() - ONE_PIXEL);
        // A text that changes has hundreds of readings to break, and one line that fits would come out the same.
        if !sayings.iter().any(|known| known.line_count() == 1 && known.size.width <= room) {
            sayings.push(Saying::new(face, &tied.annotation.saying, room));
        }
    }
    sayings.dedup_by_key(|saying| saying.size);
    sayings
}

fn leave_out(painter: &mut Painter<'_, '_>, tied: &Tied<'_>, because: &str) {
    let text = tied.annotation.text().into();
    painter.sheet.warnings.push(Warning::NoteLeftOut { text, run: None, because: because.into() });
}

fn best<'s, 'a>(
    painter: &Painter<'_, '_>,
    tied: &Tied<'_>,
    sayings: &'s [Saying<'a>],
    leaders: &[Leader],
    offset: Option<f64>,
) -> Option<Choice<'s, 'a>> {
    let mut best: Option<Choice<'s, 'a>> = None;
    for saying in sayings {
        for (station, least) in Station::all(painter, saying.face.zoom(), offset) {
            let to_beat = best.as_ref().map_or(f64::INFINITY, |best| best.cost);
            if least < to_beat
                && let Some(cost) = station.cost(painter, tied, saying, leaders, to_beat - least)
            {
                best = Some(Choice { saying, station, cost: least + cost });
            }
        }
    }
    best
}

/// How far from its ends a dimension's arrow stands, up the page or down. `None` if it is too short for an arrow.
fn best_offset(
    painter: &Painter<'_, '_>,
    tied: &Tied<'_>,
    sayings: &[Vec<Saying<'_>>],
    leaders: &[Leader],
) -> Option<f64> {
    let sizes = &painter.style.marks;
    let is_long = |stance: &Stance| stance.ends[0].distance(stance.ends[1]) >= sizes.least_arrow;
    if !tied.steps.iter().any(is_long) {
        return None;
    }
    // An arrow that stood beside two things in flight would swing round them as they pass.
    if tied.annotation.anchors.iter().any(|anchor| matches!(anchor.source(), Source::Played { .. }))
        && tied.moves()
    {
        return Some(0.0);
    }
    let [from, to] = tied.rest().ends;
    let cost = |offset: f64| {
        let shift = tied.rest().normal * offset;
        let probes = even_shares(PROBES).map(|share| from.lerp(to, share) + shift);
        let meeting = |point: Point| {
            let probe = Rect::from_center_size(point, PROBE);
            let space = &painter.sheet.space;
            let is_on_text = painter
                .style
                .faces
                .iter()
                .any(|face| !space.is_clear_of_text(probe, face.lettering, &tied.resting()));
            let is_lost = is_on_text || !painter.plot.area.contains(point);
            if is_lost {
                COST_OF_NO_ROOM
            } else {
                COST_OF_MEETING * f64::from(space.coverage(probe).occupied > 0)
            }
        };
        let of_text = |sayings: &Vec<Saying<'_>>| {
            best(painter, tied, sayings, leaders, Some(offset)).map_or(COST_OF_NO_ROOM, |choice| choice.cost)
        };
        probes.map(meeting).sum::<f64>() + sayings.iter().map(of_text).sum::<f64>() / sayings.len() as f64
    };
    let offsets = sizes.notes.offsets.into_iter().flat_map(|offset| [-offset, offset]).chain([0.0]);
    let costs = offsets
        .enumerate()
        .map(|(rank, offset)| (offset, COST_OF_AN_OFFSET * (rank / 2) as f64 + cost(offset)));
    costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(offset, _)| offset)
}

/// The times through which what moves with a note is followed.
fn fine_times(tied: &Tied<'_>) -> Vec<f64> {
    let mut times: Vec<f64> = tied.steps.iter().map(|stance| stance.t).collect();
    for samples in tied.ends.iter().map(|end| end.samples()) {
        let thinned = samples.iter().step_by(samples.len().div_ceil(MOST_SAMPLES)).map(|sample| sample.t);
        times.extend(thinned.filter(|t| (tied.steps[0].t..tied.rest().t).contains(t)));
    }
    times.sort_unstable_by(f64::total_cmp);
    times.dedup();
    times
}

/// Adds a part of a note, which comes and goes with it.
fn add(painter: &mut Painter<'_, '_>, tied: &Tied<'_>, node: Node) {
    painter.add_at(Depth::Details, node.opacity(tied.annotation.timing.opacity(1.0)));
}

/// A marker shows where it is by itself.
fn draw_dot(painter: &mut Painter<'_, '_>, tied: &Tied<'_>) {
    if let ([anchor], [end]) = (&tied.annotation.anchors[..], &tied.ends[..])
        && !matches!(anchor.source(), Source::Played { .. })
    {
        let dot = Node::circle(painter.style.marks.notes.dot_radius)
            .fill(painter.style.ink(tied.annotation.series));
        add(painter, tied, dot.moving(end.keyframes()));
    }
}

fn draw_arrow(painter: &mut Painter<'_, '_>, tied: &Tied<'_>, offset: f64) {
    let style = painter.style;
    let series = tied.annotation.series;
    let corners = |t: f64| {
        let Stance { ends: [from, to], normal, .. } = tied.at(t);
        let shift = normal * offset;
        vec![from, from + shift, to + shift, tied.beyond.as_ref().map_or(to, |beyond| beyond.at(t))]
    };
    let frames: Vec<Timed<Vec<Point>>> =
        fine_times(tied).into_iter().map(|t| Timed::new(t, corners(t))).collect();
    if offset != 0.0 || tied.beyond.is_some() {
        let extensions = morph::through(&frames, &|at| Node::lines([(at[0], at[1]), (at[3], at[2])]).shape);
        add(painter, tied, style.pen(Pen::Hairline).draw(extensions, Ink::Axis));
    }
    let arrow = |at: &[Point]| style.arrow(at[1], at[2], Heads::Both, series);
    let shape = morph::through(&frames, &|at| arrow(at).shape).shape;
    add(painter, tied, Node { shape, ..arrow(&corners(tied.rest().t)) });
    for stance in &tied.steps {
        painter.sheet.space.note_line(corners(stance.t), Content::Faint, painter.plot.clip());
    }
    let at_rest = corners(tied.rest().t);
    // Text right by a head would seem to be pointed at.
    for &head in &at_rest[1..3] {
        painter.sheet.space.occupy_around(head, style.labels.line_gap);
    }
    // So would text between the arrow and what it measures seem to be its own.
    let [from, to] = tied.rest().ends;
    for share in INSIDE_SHARES {
        painter.sheet.space.occupy_line([from.lerp(at_rest[1], share), to.lerp(at_rest[2], share)]);
    }
    painter.sheet.space.occupy_line(at_rest);
}

fn draw_text(painter: &mut Painter<'_, '_>, tied: &Tied<'_>, saying: &Saying<'_>, station: Station) {
    let style = painter.style;
    let Annotation { series, timing, .. } = tied.annotation;
    let lettering = saying.face.lettering;
    let times = fine_times(tied);
    let way = |point_at: &dyn Fn(f64) -> Point| {
        Trace::new(times.iter().map(|&t| Timed::new(t, point_at(t))).collect(), ONE_PIXEL)
    };
    let past_bend = station.past_bend(painter, saying.size);
    let bends = way(&|t| (station.frame(painter, saying.size, tied.at(t)).center() - past_bend).round());

    let pen = style.pen(Pen::Hairline);
    let outlined = |node: Node| node.stroke(Ink::Background, halo(style, saying.face));
    let around_bend = Rect::from_center_size(past_bend.to_point(), saying.size);
    let mut members: Vec<Node> =
        saying.nodes(around_bend, station.anchor(), *series).into_iter().map(outlined).collect();
    if let Station::Led(_) = station {
        if station.anchor() != Anchor::Middle {
            let tail = Vec2::new(style.marks.notes.tail.copysign(past_bend.x), 0.0);
            members.push(pen.draw(Node::lines([(Point::ZERO, tail.to_point())]), style.ink(*series)));
        }
        let start = if let [only] = &tied.ends[..] {
            only.keyframes()
        } else {
            way(&|t| tied.at(t).middle()).keyframes()
        };
        let leader = pen.draw(Node::line(start, bends.keyframes()), style.ink(*series));
        add(painter, tied, leader.lettered(lettering));
        for &t in &times {
            painter.sheet.space.note_line([tied.at(t).middle(), bends.at(t)], Content::Faint, None);
        }
    }
    let text = Node::new(Shape::Group(members)).moving(bends.keyframes());
    painter.sheet.add(Depth::Front, text.opacity(timing.opacity(1.0)).lettered(lettering));
}
