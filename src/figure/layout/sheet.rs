//! The page while it is being drawn on.

use kurbo::{Point, Rect, Size};

use super::context::LayoutContext;
use super::label_space::LabelSpace;
use super::labels::PendingLabel;
use crate::figure::marks::{Depth, Series};
use crate::figure::warning::Warning;
use crate::scene::{Keyframes, Node, Shape, Text};

pub(super) struct Sheet<'a> {
    pub context: LayoutContext<'a>,
    pub space: LabelSpace,
    /// What had to be left out.
    pub warnings: Vec<Warning>,
    nodes: Vec<Stacked>,
    labels: Vec<QueuedLabel>,
    /// How many plots are finished. A label stays with its own plot in the document, which is the order it is read in.
    plots_done: usize,
}

struct Stacked {
    node: Node,
    depth: Depth,
    plot: usize,
}

struct QueuedLabel {
    label: PendingLabel,
    plot: usize,
}

impl<'a> Sheet<'a> {
    pub fn new(context: LayoutContext<'a>, size: Size) -> Self {
        Self {
            context,
            space: LabelSpace::new(size, context.style.labels.text_clearance),
            warnings: Vec::new(),
            nodes: Vec::new(),
            labels: Vec::new(),
            plots_done: 0,
        }
    }

    pub fn add(&mut self, depth: Depth, node: Node) {
        self.nodes.push(Stacked::new(node, depth, self.plots_done));
    }

    /// Writes text whose place the layout has set aside.
    pub fn write(&mut self, text: Text, at: Point, series: Series) {
        self.space.reserve(self.context.style.frame(&text, at));
        self.add(Depth::Front, self.context.style.text_node(text, at, series));
    }

    /// Writes text unless it would touch other text or leave `bounds`, and tells whether it did.
    pub fn write_if_free(&mut self, text: Text, at: Point, series: Series, bounds: Rect) -> bool {
        let is_free = self.space.is_free(self.context.style.frame(&text, at), bounds);
        if is_free {
            self.write(text, at, series);
        }
        is_free
    }

    pub fn queue_label(&mut self, label: PendingLabel) {
        self.labels.push(QueuedLabel { label, plot: self.plots_done });
    }

    pub fn finish_plot(&mut self) {
        self.plots_done += 1;
    }

    /// Places all the labels, by priority, now that there is everything to avoid.
    pub fn place_labels(&mut self) {
        self.labels.sort_by_key(|queued| queued.label.priority);
        for queued in self.labels.drain(..) {
            if let Some(node) = queued.label.place(self.context.style, &mut self.space) {
                self.nodes.push(Stacked::new(node, Depth::Front, queued.plot));
            }
        }
    }

    /// The nodes in the order of drawing.
    pub fn into_nodes(mut self) -> Vec<Node> {
        self.nodes.sort_by_key(|stacked| (stacked.depth, stacked.plot));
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
    let moves = a.position.iter().any(Keyframes::is_animated);
    moves && a.position == b.position && a.clip == b.clip && a.marker.is_none() && b.marker.is_none()
}

/// One or more nodes that move together, as one node, so that a file holds their motion once.
fn sharing_motion(mut nodes: Vec<Node>) -> Node {
    if nodes.len() == 1 {
        return nodes.remove(0);
    }
    let position = nodes[0].position.clone();
    let clip = nodes[0].clip;
    let members = nodes.into_iter().map(|node| Node { clip: None, ..node.placed(Point::ZERO) });
    Node { clip, ..Node::new(Shape::Group(members.collect())).moving(position) }
}

impl Stacked {
    fn new(node: Node, depth: Depth, plot: usize) -> Self {
        let depth = if depth == Depth::Front && node.is_animated() { Depth::MovingFront } else { depth };
        Self { node, depth, plot }
    }
}

#[cfg(test)]
mod tests {
    use kurbo::Vec2;

    use super::*;
    use crate::figure::layout::spots::Spot;
    use crate::figure::marks::{Font, Priority, Timing};
    use crate::figure::style::Style;
    use crate::scenario::Scenario;
    use crate::words::Words;

    const SIZE: Size = Size::new(400.0, 200.0);

    /// Each text and its x, once `draw` has drawn on a sheet and the labels have been placed.
    fn placed(draw: impl Fn(&mut Sheet<'_>)) -> Vec<(String, f64)> {
        let scenario =
            Scenario::parse("weapon = { speed = 9, gravity = 0 }\ntarget.position = [1, 0]").unwrap();
        let style = Style::new(&scenario.figure);
        let context =
            LayoutContext { style: &style, words: &Words::default(), shows_axes: true, shows_grid: true };
        let mut sheet = Sheet::new(context, SIZE);
        draw(&mut sheet);
        sheet.place_labels();
        let text = |node: Node| match node.shape {
            Shape::Text(text) => Some((text.plain, node.position[0].at(0.0))),
            _ => None,
        };
        sheet.into_nodes().into_iter().filter_map(text).collect()
    }

    /// Queues a label that would like to be above x = 100, or else above x = 300.
    fn queue(sheet: &mut Sheet<'_>, text: &str, priority: Priority) {
        let above = |x: f64| Spot { point: Point::new(x, 100.0), away: Vec2::new(0.0, -5.0) };
        sheet.queue_label(PendingLabel {
            text: sheet.context.style.line(text, Font::Body),
            series: Series::Foreground,
            timing: Timing::Always,
            priority,
            spots: vec![above(100.0), above(300.0)],
            bounds: SIZE.to_rect(),
        });
    }

    #[test]
    fn labels_get_their_places_by_priority_and_not_in_turn() {
        let labels = placed(|sheet| {
            queue(sheet, "detail", Priority::Detail);
            queue(sheet, "name", Priority::Name);
            queue(sheet, "outcome", Priority::Outcome);
        });
        assert_eq!(labels, [("outcome".into(), 100.0), ("name".into(), 300.0)]);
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
