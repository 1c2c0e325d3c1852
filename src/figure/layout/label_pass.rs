//! Places all of a page's labels, by priority, and tells which are missed.

use kurbo::{Point, Rect, Size, Vec2};

use super::label_space::{LabelSpace, SLACK};
use super::labels::{PendingLabel, Placed};
use super::spots::Spot;
use crate::figure::marks::{Depth, Place, Priority, Series, Wording};
use crate::figure::style::Style;
use crate::order::Order;
use crate::scene::{Lettering, Node};

pub(super) struct QueuedLabel<'a> {
    pub label: PendingLabel<'a>,
    /// The index of its plot on the page.
    pub plot: usize,
}

pub(super) struct Pass {
    pub nodes: Vec<LabelNode>,
    pub left_out: Vec<LeftOut>,
}

pub(super) struct LabelNode {
    pub node: Node,
    pub depth: Depth,
    /// The index of its plot.
    pub plot: usize,
}

/// What a label that found no room would have said.
pub(super) struct LeftOut {
    pub words: String,
    pub is_narrow: bool,
    /// Whether it only says what a symbol is, which the legend does as well.
    pub is_key: bool,
    /// The wording of the entry that can stand for it in the legend.
    pub entry: Option<Wording>,
}

struct Settled<'a> {
    label: PendingLabel<'a>,
    plot: usize,
    frame: Rect,
}

#[inline(never)]
pub(super) fn place_all(style: &Style, mut queue: Vec<QueuedLabel>, space: &mut LabelSpace) -> Pass {
    queue.order_by_key(|queued| queued.label.label.priority);
    // On a phone only some of a tiny panel's outcomes would fit, and panels that say different things cannot be compared.
    queue.retain(|QueuedLabel { label, .. }| {
        !(is_arrival(label) && label.face.is_narrow() && label.bounds.width() < style.labels.small_panel)
    });
    keep_room_for_outcomes(style, &mut queue);
    keep_room_for_fellows(style, &mut queue);
    note_rivals(style, &mut queue);
    let mut nodes = Vec::new();
    let mut placed: Vec<Settled> = Vec::new();
    let mut unplaced = Vec::new();
    for QueuedLabel { mut label, plot } in queue {
        // One panel is enough to name the target.
        if label.label.priority == Priority::Subject && has_twin(&label, &placed) {
            continue;
        }
        if is_arrival(&label) {
            offer_spots_by_fellow(style, &mut label, &placed);
        }
        if is_outcome(&label) {
            offer_spots_by_name(style, &mut label, plot, &placed);
        }
        let mut found = label.place(style, space);
        if found.is_none() && label.footroom != Size::ZERO {
            label.footroom = Size::ZERO;
            found = label.place(style, space);
        }
        match found {
            Some(Placed { nodes: texts, frame, is_clear }) => {
                // A hit's label appears with its rays, and so hides no marker that passes later.
                let depth = if is_clear && is_arrival(&label) { Depth::Details } else { Depth::Front };
                nodes.extend(texts.into_iter().map(|node| LabelNode { node, depth, plot }));
                placed.push(Settled { label, plot, frame });
            }
            None => unplaced.push(label),
        }
    }
    unplaced.retain(|pending| is_missed(pending, &placed));
    let left_out = |pending: PendingLabel| LeftOut {
        words: match (&pending.entry, pending.label.place) {
            // Only the entry says whose count it is.
            (Some(entry), Place::WithName) => entry.joined(),
            _ => pending.label.phrasing.fullest().joined(),
        },
        is_narrow: pending.face.is_narrow(),
        is_key: matches!(pending.label.priority, Priority::Subject | Priority::Detail),
        entry: pending.entry,
    };
    Pass { nodes, left_out: unplaced.into_iter().map(left_out).collect() }
}

/// An outcome or the target's name should be nearer to its own point than to any other hit, and a shot's name should
/// keep away from the target's start.
fn note_rivals(style: &Style, queue: &mut [QueuedLabel]) {
    let points = |is_wanted: fn(&PendingLabel) -> bool| -> Vec<Point> {
        let labels = queue.iter().map(|queued| &queued.label);
        labels.filter(|label| is_wanted(label)).map(|label| label.spots[0].point).collect()
    };
    let hits = points(is_arrival);
    // Only a target that travels has its own end as a rival.
    let starts = points(|label| matches!(label.label.place, Place::Behind) && label.spots[0].rival.is_some());
    for QueuedLabel { label, .. } in queue {
        let rivals = match label.label.place {
            Place::Arrival | Place::Behind => &hits,
            Place::Summit => &starts,
            _ => continue,
        };
        let Spot { point: own, rival, .. } = label.spots[0];
        let others = rivals.iter().copied().filter(|point| point.distance(own) > style.labels.same_point);
        let rival = others.chain(rival).min_by(|a, b| a.distance(own).total_cmp(&b.distance(own)));
        label.spots.iter_mut().for_each(|spot| spot.rival = rival);
    }
}

/// Shots that end at one point, as on a still target, have their outcomes one under the other.
fn keep_room_for_fellows(style: &Style, queue: &mut [QueuedLabel]) {
    let mut arrivals: Vec<&mut PendingLabel> =
        queue.iter_mut().map(|queued| &mut queued.label).filter(|label| is_arrival(label)).collect();
    for index in 0..arrivals.len() {
        let has_fellow = arrivals[index + 1..].iter().any(|later| are_fellows(style, arrivals[index], later));
        let first = &mut arrivals[index];
        if has_fellow && !first.is_in_small_panel(style) {
            first.footroom = Size::new(0.0, first.face.pitch(first.label.font) + stacking_gap(style));
        }
    }
}

fn are_fellows(style: &Style, a: &PendingLabel, b: &PendingLabel) -> bool {
    a.face.lettering == b.face.lettering
        && a.spots[0].point.distance(b.spots[0].point) <= style.labels.same_point
}

/// A name keeps room under it for an outcome that asks to be there. So it does in a small panel with several shots,
/// where an outcome by a hit could be read with the wrong one.
fn keep_room_for_outcomes(style: &Style, queue: &mut [QueuedLabel]) {
    let owner = |queued: &QueuedLabel| Owner::of(&queued.label, queued.plot);
    let names: Vec<Owner> = queue.iter().filter(|queued| queued.label.is_name()).map(owner).collect();
    let has_rival = |own: Owner| {
        names.iter().any(|&other| other != own && other == Owner { series: other.series, ..own })
    };
    let wants_room = |queued: &&QueuedLabel| match queued.label.label.place {
        Place::WithName => true,
        Place::Arrival => queued.label.is_in_small_panel(style) && has_rival(owner(queued)),
        _ => false,
    };
    let footroom = |queued: &QueuedLabel| {
        let PendingLabel { label, face, .. } = &queued.label;
        let briefest = face.wordings(&label.phrasing).last()?;
        let size = face.frame(&face.worded(briefest, label.font), Point::ZERO).size();
        Some((owner(queued), size + Size::new(0.0, stacking_gap(style))))
    };
    let footrooms: Vec<(Owner, Size)> = queue.iter().filter(wants_room).filter_map(footroom).collect();
    let footroom_of = |own: Owner| footrooms.iter().find(|(other, _)| *other == own).map(|(_, size)| *size);
    for queued in queue.iter_mut().filter(|queued| queued.label.is_name()) {
        queued.label.footroom = footroom_of(owner(queued)).unwrap_or(Size::ZERO);
    }

    // Such an outcome is placed right after its name, before anything else can take the room.
    queue.sort_by_cached_key(|queued| {
        let own = owner(queued);
        if queued.label.is_name() || (is_outcome(&queued.label) && footroom_of(own).is_some()) {
            (Priority::Name, names.iter().position(|&name| name == own).or(Some(names.len())))
        } else {
            (queued.label.label.priority, None)
        }
    });
}

/// Lets an outcome stand with its shot's name: only there if room was kept for it, and otherwise as a last resort.
fn offer_spots_by_name(style: &Style, outcome: &mut PendingLabel, plot: usize, placed: &[Settled]) {
    let owner = Owner::of(outcome, plot);
    let mut names = placed.iter().filter(|other| other.label.is_name());
    let Some(name) = names.find(|name| Owner::of(&name.label, name.plot) == owner) else { return };
    let [under, over] = stacked_on(style, name.frame);
    if name.label.footroom.height > 0.0 {
        outcome.spots = vec![under];
    } else {
        outcome.spots.extend([under, over].map(|spot| Spot { is_last_resort: true, ..spot }));
    }
}

fn offer_spots_by_fellow(style: &Style, outcome: &mut PendingLabel, placed: &[Settled]) {
    let is_fellow = |other: &&Settled| is_arrival(&other.label) && are_fellows(style, &other.label, outcome);
    // One that had to stand with its shot's name would lend this one that name.
    let is_by_its_hit = |fellow: &&Settled| {
        let reach = style.labels.approach;
        fellow.frame.inflate(reach, reach).contains(outcome.spots[0].point)
    };
    if let Some(fellow) = placed.iter().rfind(is_fellow).filter(is_by_its_hit) {
        outcome.spots.splice(0..0, stacked_on(style, fellow.frame));
    }
}

/// The spots under a label, and over it.
fn stacked_on(style: &Style, frame: Rect) -> [Spot; 2] {
    let gap = Vec2::new(0.0, stacking_gap(style));
    let x = frame.center().x;
    [Spot::new(Point::new(x, frame.y1), gap), Spot::new(Point::new(x, frame.y0), -gap)]
}

fn stacking_gap(style: &Style) -> f64 {
    style.labels.text_clearance.y + SLACK
}

fn is_arrival(label: &PendingLabel) -> bool {
    matches!(label.label.place, Place::Arrival)
}

fn is_outcome(label: &PendingLabel) -> bool {
    matches!(label.label.place, Place::Arrival | Place::WithName)
}

/// The shot that a label is of, in one plot and one lettering.
#[derive(Clone, Copy, PartialEq)]
struct Owner {
    plot: usize,
    lettering: Lettering,
    series: Series,
}

impl Owner {
    fn of(label: &PendingLabel, plot: usize) -> Self {
        Self { plot, lettering: label.face.lettering, series: label.label.series }
    }
}

/// The narrow lettering is meant to say less, so it misses only a name or a count. Nor is a label missed if another
/// panel has it.
fn is_missed(pending: &PendingLabel, placed: &[Settled]) -> bool {
    match pending.label.priority {
        Priority::Axis | Priority::Aside => false,
        Priority::Name => true,
        _ if matches!(pending.label.place, Place::WithName) => true,
        Priority::Measure | Priority::Outcome => !pending.face.is_narrow(),
        _ => !pending.face.is_narrow() && !has_twin(pending, placed),
    }
}

fn has_twin(pending: &PendingLabel, placed: &[Settled]) -> bool {
    placed.iter().any(|other| {
        other.label.face.lettering == pending.face.lettering
            && other.label.label.phrasing.fullest() == pending.label.phrasing.fullest()
    })
}
