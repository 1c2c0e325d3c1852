//! The page while it is being drawn on.

use std::time::Duration;

use kurbo::{Point, Rect, Size};

use super::context::LayoutContext;
use super::geometry::Pane;
use super::label_pass::{self, LeftOut, QueuedLabel};
use super::label_space::LabelSpace;
use super::labels::PendingLabel;
use super::spots::Spot;
use crate::figure::marks::{Depth, Label, Series, Wording};
use crate::figure::style::Face;
use crate::figure::warning::Warning;
use crate::order::Order;
use crate::scene::{LaunchSpot, Node, Shape, Text};

pub(super) struct Sheet<'a> {
    pub context: LayoutContext<'a>,
    pub space: LabelSpace,
    /// What had to be left out.
    pub warnings: Vec<Warning>,
    /// The labels that had no room, of those that are not queued.
    pub left_out: Vec<LeftOut>,
    pub launch_spots: Vec<LaunchSpot>,
    /// The plots of the world that have been painted.
    pub panes: Vec<Pane>,
    /// Where they all go, if that is held fixed.
    pub held_panes: &'a [Pane],
    nodes: Vec<Stacked>,
    labels: Vec<QueuedLabel<'a>>,
    /// How many plots are finished. A label stays with its own plot in the document, which is the order it is read in.
    plots_done: usize,
}

struct Stacked {
    node: Node,
    depth: Depth,
    /// What appears at one moment is kept together, so that an SVG can switch it all at once.
    arrival: Option<Duration>,
    plot: usize,
}

impl<'a> Sheet<'a> {
    pub fn new(context: LayoutContext<'a>, size: Size) -> Self {
        Self {
            context,
            space: LabelSpace::new(size, context.style.labels.text_clearance),
            warnings: Vec::new(),
            left_out: Vec::new(),
            launch_spots: Vec::new(),
            panes: Vec::new(),
            held_panes: &[],
            nodes: Vec::new(),
            labels: Vec::new(),
            plots_done: 0,
        }
    }

    /// Where the next plot of the world goes, if that is held fixed.
    pub fn held_pane(&self) -> Option<&'a Pane> {
        self.held_panes.get(self.panes.len())
    }

    pub fn add(&mut self, depth: Depth, node: Node) {
        self.nodes.push(Stacked::new(node, depth, self.plots_done));
    }

    /// Writes text whose place the layout has set aside.
    pub fn write(&mut self, face: Face, text: Text, at: Point, series: Series) {
        self.write_styled(face, text, at, series, |node| node);
    }

    /// The same, with a last touch to its node.
    pub fn write_styled(
        &mut self,
        face: Face,
        text: Text,
        at: Point,
        series: Series,
        touch: impl Fn(Node) -> Node,
    ) {
        self.space.reserve(face.frame(&text, at), face.lettering);
        self.add(Depth::Front, touch(face.node(text, at, series)));
    }

    /// Whether text would stay within `bounds`, and clear of other text.
    pub fn has_room(&self, face: Face, text: &Text, at: Point, bounds: Rect) -> bool {
        self.space.is_free(face.frame(text, at), bounds, face.lettering)
    }

    /// Queues a label in each lettering that has a wording for it.
    pub fn queue_label(
        &mut self,
        label: &Label,
        entry: Option<&Wording>,
        bounds: Rect,
        spots: &dyn Fn(Face) -> Vec<Spot>,
    ) {
        for &face in &self.context.style.faces {
            if !face.wordings(&label.phrasing).is_empty() {
                self.queue(PendingLabel {
                    label: label.clone(),
                    face,
                    spots: spots(face),
                    bounds,
                    entry: entry.cloned(),
                    footroom: Size::ZERO,
                });
            }
        }
    }

    /// One that has no spot is of something that cannot be seen, so nothing is lost with it.
    pub fn queue(&mut self, label: PendingLabel<'a>) {
        if !label.spots.is_empty() {
            self.labels.push(QueuedLabel { label, plot: self.plots_done });
        }
    }

    pub fn finish_plot(&mut self) {
        self.plots_done += 1;
    }

    /// Places all the labels, by priority, now that there is everything to avoid. Gives those that are missed.
    pub fn place_labels(&mut self) -> Vec<LeftOut> {
        let pass =
            label_pass::place_all(self.context.style, std::mem::take(&mut self.labels), &mut self.space);
        self.nodes
            .extend(pass.nodes.into_iter().map(|label| Stacked::new(label.node, label.depth, label.plot)));
        self.left_out.drain(..).chain(pass.left_out).collect()
    }

    /// The nodes in the order of drawing.
    pub fn into_nodes(mut self) -> Vec<Node> {
        self.nodes
            .order_by_key(|stacked| (stacked.depth, stacked.arrival, stacked.node.lettering, stacked.plot));
        let mut nodes = Vec::new();
        let mut rest = self.nodes.into_iter().map(|stacked| stacked.node).peekable();
        while let Some(first) = rest.next() {
            let mut together = vec![first];
            while let Some(next) = rest.next_if(|next| move_together(&together[0], next)) {
                together.push(next);
            }
            nodes.push(sharing_motion(together));
        }
        nodes
    }
}

/// A marker keeps its own motion, since programs read its position.
fn move_together(a: &Node, b: &Node) -> bool {
    a.moves()
        && a.position == b.position
        && a.clip == b.clip
        && a.lettering == b.lettering
        && a.marker.is_none()
        && b.marker.is_none()
}

/// One or more nodes that move together, as one node, so that a file holds their motion once.
fn sharing_motion(mut nodes: Vec<Node>) -> Node {
    if nodes.len() == 1 {
        return nodes.remove(0);
    }
    let position = nodes[0].position.clone();
    let Node { clip, lettering, .. } = nodes[0];
    let members = nodes.into_iter().map(|node| Node { clip: None, ..node.placed(Point::ZERO) });
    Node { clip, lettering, ..Node::new(Shape::Group(members.collect())).moving(position) }
}

impl Stacked {
    fn new(node: Node, depth: Depth, plot: usize) -> Self {
        let depth = if depth == Depth::Front && node.is_animated() { Depth::MovingFront } else { depth };
        let mut arrival = None;
        if matches!(depth, Depth::Details | Depth::MovingFront) && !node.moves() {
            arrival =
                node.switch().and_then(|switch| Duration::try_from_secs_f64(switch.timing.keys()[0].t).ok());
        }
        Self { node, depth, arrival, plot }
    }
}

#[cfg(test)]
mod tests {
    use kurbo::Vec2;

    use super::*;
    use crate::figure::marks::{Place, Priority};
    use crate::figure::style::Style;
    use crate::scenario::Scenario;
    use crate::words::Words;

    const SIZE: Size = Size::new(400.0, 200.0);

    /// Each text and its x, once `draw` has drawn on a sheet and the labels have been placed.
    fn placed(draw: impl Fn(&mut Sheet<'_>)) -> Vec<(String, f64)> {
        let scenario =
            Scenario::parse("weapon = { speed = 9, gravity = 0 }\ntarget.position = [1, 0]").unwrap();
        let style = &Style::new(&scenario.figure, SIZE.width);
        let words = &Words::default();
        let context = LayoutContext {
            shows_scale: false,
            style,
            words,
            shows_axes: true,
            shows_grid: true,
            is_alone: true,
            fitted_aspect: 1.0,
        };
        let mut sheet = Sheet::new(context, SIZE);
        draw(&mut sheet);
        sheet.place_labels();
        let text = |node: Node| Some((node.text()?.plain.clone(), node.position[0].at(0.0)));
        sheet.into_nodes().into_iter().filter_map(text).collect()
    }

    /// Queues a label that would like to be above x = 100, or else above x = 300.
    fn queue(sheet: &mut Sheet<'_>, text: &str, priority: Priority) {
        let above = |x: f64| Spot::new(Point::new(x, 100.0), Vec2::new(0.0, -5.0));
        let label = Label::new(Wording::plain(text), Series::Foreground, Place::Above, priority);
        sheet.queue_label(&label, None, SIZE.to_rect(), &|_| vec![above(100.0), above(300.0)]);
    }

    #[test]
    fn labels_get_their_places_by_priority_and_not_in_turn() {
        let labels = placed(|sheet| {
            queue(sheet, "detail", Priority::Detail);
            queue(sheet, "outcome", Priority::Outcome);
            queue(sheet, "name", Priority::Name);
        });
        assert_eq!(labels, [("name".into(), 100.0), ("outcome".into(), 300.0)]);
    }

    #[test]
    fn a_label_keeps_off_what_is_drawn_after_it_is_queued() {
        let labels = placed(|sheet| {
            queue(sheet, "name", Priority::Name);
            sheet.space.occupy_line([Point::new(100.0, 0.0), Point::new(100.0, 200.0)]);
        });
        assert_eq!(labels, [("name".into(), 300.0)]);
    }
}
