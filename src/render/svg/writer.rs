//! A scene's nodes as elements.

use std::borrow::Cow;

use kurbo::Rect;

use super::animate::Animator;
use super::calm::Calm;
use super::element::{Attribute, Element, holder, parent, path, rect, with_text};
use super::inherit::{Styled, with_shared_styles};
use super::number::number;
use super::picture;
use super::readings::ReadingTexts;
use super::scope::scope;
use super::style::{Class, Paint, StyleSheet};
use super::usual_text::{UsualText, anchor_name};
use crate::picture::Art;
use crate::scene::{Ink, Keyframes, Lettering, Node, Scene, Shape, Switch, Text, morphed};
use crate::typeface::BOLD_WEIGHT;

/// The gap after a trail's one dash is twice its length and this many pixels, so that rounding never
/// lets a second dash show.
const TRAIL_GAP_MARGIN: f64 = 9.0;

/// Writes nodes, and notes what they need from the rest of the document.
pub(super) struct Writer<'a> {
    scene: &'a Scene,
    animator: Animator,
    /// Keeps this figure's style and ids apart from those of others on the same page.
    pub scope: String,
    pub style_sheet: StyleSheet,
    /// Each distinct clip that has been used.
    pub clips: Vec<Rect>,
    /// The pictures, which are shown by reference.
    pub definitions: Vec<Element>,
    pictures: Vec<&'a Art>,
    pub readings: ReadingTexts,
    /// What the root hands down to all text, if there is any.
    pub usual_text: Option<UsualText>,
}

impl<'a> Writer<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let scope = scope(scene);
        let pictures = scene.pictures();
        let define = |(index, art): (usize, &&Art)| picture::definition(art, &picture_id(&scope, index));
        Self {
            definitions: pictures.iter().enumerate().map(define).collect(),
            pictures,
            scene,
            animator: Animator::new(scene.duration, scene.repeat),
            scope,
            style_sheet: StyleSheet::default(),
            clips: Vec::new(),
            readings: ReadingTexts::default(),
            usual_text: UsualText::of(scene),
        }
    }

    /// The elements for some of the scene's own nodes.
    pub fn body(&mut self, nodes: &[Node]) -> Vec<Element> {
        let end = self.scene.duration;
        let is_swapped = |node: &Node| Calm::of(node, end) == Calm::Swapped;
        let mut body = Vec::new();
        for run in nodes.chunk_by(|a, b| is_swapped(a) == is_swapped(b)) {
            let members = self.switched_elements(run);
            if is_swapped(&run[0]) {
                body.push(self.classed(Class::Moving, members));
                body.extend(self.still_copy(run));
            } else {
                body.extend(members);
            }
        }
        if nodes.iter().any(|node| Calm::of(node, end) == Calm::Held) {
            self.style_sheet.holds_poster = true;
        }
        body
    }

    /// The id of the clip at this index in [`clips`](Self::clips).
    pub fn clip_id(&self, index: usize) -> String {
        format!("{}-{index}", self.scope)
    }

    /// A hidden copy of moving nodes at the poster frame. It has no markers, so that each appears once.
    fn still_copy(&mut self, nodes: &[Node]) -> Option<Element> {
        let stills: Vec<Node> = nodes
            .iter()
            .filter_map(|node| node.at(self.scene.duration))
            .map(|node| Node { marker: None, ..node })
            .collect();
        if stills.is_empty() {
            return None;
        }
        let members = self.lettered_elements(&stills);
        Some(self.classed(Class::Still, members))
    }

    fn classed(&mut self, class: Class, members: Vec<Element>) -> Element {
        let mut element = holder(members, "class");
        element.assign("class", self.style_sheet.note_class(class));
        if class.starts_hidden() {
            element.assign("display", "none");
        }
        element
    }

    /// The nodes' elements, where neighbours that come and go together are in a group that has the one animation.
    fn switched_elements(&mut self, nodes: &[Node]) -> Vec<Element> {
        let switches: Vec<Option<Switch>> = nodes.iter().map(Node::switch).collect();
        let mut elements = Vec::new();
        let mut rest = nodes;
        for run in switches.chunk_by(|a, b| timing_of(a) == timing_of(b)) {
            let (members, after) = rest.split_at(run.len());
            rest = after;
            let Some(timing) = timing_of(&run[0]) else {
                elements.extend(self.lettered_elements(members));
                continue;
            };
            let switched_on = |(node, switch): (&Node, &Switch)| node.clone().opacity(switch.opacity);
            let members: Vec<Node> = members.iter().zip(run.iter().flatten()).map(switched_on).collect();
            let mut element = holder(self.lettered_elements(&members), "opacity");
            self.animator.set_unless_default(&mut element, "opacity", timing, 1.0);
            elements.push(element);
        }
        elements
    }

    /// The nodes' elements, where neighbours that are only in one lettering are in a group that shows them in it.
    fn lettered_elements(&mut self, nodes: &[Node]) -> Vec<Element> {
        let mut elements = Vec::new();
        for run in nodes.chunk_by(|a, b| a.lettering == b.lettering) {
            let members = self.clipped_elements(run);
            match run[0].lettering {
                Lettering::Wide if self.scene.narrow.is_some() => {
                    elements.push(self.classed(Class::Wide, members));
                }
                Lettering::Narrow => elements.push(self.classed(Class::Narrow, members)),
                Lettering::Both | Lettering::Wide => elements.extend(members),
            }
        }
        elements
    }

    /// The nodes' elements, where neighbours that have the same clip are in a group that applies it.
    fn clipped_elements(&mut self, nodes: &[Node]) -> Vec<Element> {
        let mut elements = Vec::new();
        for run in nodes.chunk_by(|a, b| a.clip == b.clip) {
            let children = self.styled_elements(run);
            if let Some(clip) = run[0].clip {
                let index = self.clip_index(clip);
                let mut group = parent("g", children);
                group.assign("clip-path", format!("url(#{})", self.clip_id(index)));
                elements.push(group);
            } else {
                elements.extend(children);
            }
        }
        elements
    }

    fn clip_index(&mut self, clip: Rect) -> usize {
        if let Some(index) = self.clips.iter().position(|known| *known == clip) {
            return index;
        }
        self.clips.push(clip);
        self.clips.len() - 1
    }

    fn styled_elements(&mut self, nodes: &[Node]) -> Vec<Element> {
        let mut members = Vec::new();
        for node in nodes {
            let mut style = self.inheritable_attributes(node);
            let mut element = self.element(node);
            // A marker never shares, so that a program that finds it can also read its colour.
            if node.marker.is_some() {
                style.drain(..).for_each(|attribute| element.assign(attribute.name, attribute.value));
            }
            members.push(Styled { element, style });
        }
        with_shared_styles(members)
    }

    /// The attributes that a group could hand down to the node, where they are not the defaults.
    fn inheritable_attributes(&mut self, node: &Node) -> Vec<Attribute> {
        let mut attributes = Vec::new();
        let mut set =
            |name: &'static str, value: Cow<'static, str>| attributes.push(Attribute { name, value });
        if let Some(ink) = node.fill {
            set("fill", self.color(Paint::Fill, ink));
        }
        if let Some(stroke) = node.stroke {
            set("stroke", self.color(Paint::Stroke, stroke.ink));
            if stroke.width != 1.0 {
                set("stroke-width", number(stroke.width, 2).into());
            }
            if let Some([dash, gap]) = stroke.dashes
                && !matches!(node.shape, Shape::Trail { .. })
            {
                set("stroke-dasharray", format!("{} {}", number(dash, 1), number(gap, 1)).into());
            }
            if node.text().is_none() && node.lettering != Lettering::Wide {
                self.style_sheet.note_line(stroke.width);
            }
        }
        if let Some((text, usual)) = node.text().zip(self.usual_text) {
            if node.lettering == Lettering::Both && self.scene.narrow.is_some() {
                set("class", self.style_sheet.note_class(Class::Resized).into());
            }
            if node.stroke.is_some() {
                set("paint-order", "stroke".into());
            }
            if text.size != usual.size {
                set("font-size", number(text.size, 1).into());
            }
            if !text.strong.is_empty() && text.plain.is_empty() {
                set("font-weight", BOLD_WEIGHT.to_string().into());
            }
            if text.anchor != usual.anchor {
                set("text-anchor", anchor_name(text.anchor).into());
            }
        }
        attributes
    }

    /// The node's element, with all but its inheritable attributes.
    fn element(&mut self, node: &Node) -> Element {
        let mut element = self.shape(node);
        let [x, y] = &node.position;
        match node.shape {
            Shape::Circle(_) | Shape::Ellipse(_) => {
                self.animator.set_unless_default(&mut element, "cx", x, 0.0);
                self.animator.set_unless_default(&mut element, "cy", y, 0.0);
            }
            Shape::Text(_) | Shape::Counter(_) => {
                self.animator.set_unless_default(&mut element, "x", x, 0.0);
                self.animator.set_unless_default(&mut element, "y", y, 0.0);
            }
            _ => self.animator.translate(&mut element, x, y),
        }
        self.animator.set_unless_default(&mut element, "opacity", &node.opacity, 1.0);
        if let Some(marker) = node.marker {
            element.assign("data-marker", marker);
        }
        element
    }

    #[inline(never)]
    fn shape(&mut self, node: &Node) -> Element {
        match &node.shape {
            Shape::Path(outline) => path(outline),
            Shape::Trail { path: outline, length, hidden } => {
                let mut element = path(outline);
                element.assign(
                    "stroke-dasharray",
                    trail_dashes(*length, node.stroke.and_then(|stroke| stroke.dashes)),
                );
                self.animator.set_unless_default(&mut element, "stroke-dashoffset", hidden, 0.0);
                element
            }
            Shape::Morph(frames) => {
                let mut element = path(&morphed(frames, self.scene.duration));
                if frames.len() > 1 {
                    element.append(self.animator.morph(frames));
                }
                element
            }
            Shape::Circle(radius) => {
                let mut element = Element::new("circle");
                self.animator.set(&mut element, "r", radius);
                element
            }
            Shape::Ellipse(radii) => {
                let mut element = Element::new("ellipse");
                self.animator.set(&mut element, "rx", &radii[0]);
                self.animator.set(&mut element, "ry", &radii[1]);
                element
            }
            Shape::Line(coordinates) => {
                let mut element = Element::new("line");
                for (name, coordinate) in ["x1", "y1", "x2", "y2"].into_iter().zip(coordinates.iter()) {
                    self.animator.set_unless_default(&mut element, name, coordinate, 0.0);
                }
                element
            }
            Shape::Rect(area, corner_radius) => {
                let mut element = rect(area);
                if *corner_radius > 0.0 {
                    element.assign("rx", number(*corner_radius, 1));
                }
                element
            }
            Shape::Text(text) => self.text(text),
            Shape::Counter(counter) => self.readings.reference(counter, &self.animator, &self.scope),
            Shape::Picture(posed) => {
                let index = self.pictures.iter().position(|known| known.is(&posed.art)).unwrap_or_default();
                picture::reference(&self.animator, posed, &picture_id(&self.scope, index))
            }
            Shape::Group(nodes) => parent("g", self.clipped_elements(nodes)),
        }
    }

    fn text(&mut self, text: &Text) -> Element {
        if text.strong.is_empty() || text.plain.is_empty() {
            return with_text("text", &format!("{}{}", text.strong, text.plain));
        }
        let mut strong = with_text("tspan", &text.strong);
        if let Some(ink) = text.strong_ink {
            strong.assign("fill", self.color(Paint::Fill, ink));
        }
        strong.assign("font-weight", BOLD_WEIGHT.to_string());
        let mut element = parent("text", [strong]);
        element.append_text(&format!(" {}", text.plain));
        element
    }

    /// The ink's colour as an attribute's value. The style sheet is told, so that it can give it a dark one.
    fn color(&mut self, paint: Paint, ink: Ink) -> Cow<'static, str> {
        self.style_sheet.note_ink(self.scene, paint, ink).to_string().into()
    }
}

fn timing_of(switch: &Option<Switch>) -> Option<&Keyframes> {
    switch.as_ref().map(|switch| &switch.timing)
}

fn picture_id(scope: &str, index: usize) -> String {
    format!("{scope}_{index}")
}

/// One dash as long as a trail, or else as many of its stroke's `dashes` as that holds, and then a gap that hides the
/// rest. They are given in real length, because still renderers ignore `pathLength`.
fn trail_dashes(length: f64, dashes: Option<[f64; 2]>) -> String {
    /// A trail that would need more runs far off the page, and is drawn solid.
    const MOST_DASHES: f64 = 1000.0;
    let last_gap = number(2.0 * length + TRAIL_GAP_MARGIN, 0);
    let Some([dash, gap]) = dashes.filter(|[dash, gap]| length < MOST_DASHES * (dash + gap)) else {
        return format!("{} {last_gap}", number(length, 0));
    };
    let whole = (length / (dash + gap)).floor();
    let last_dash = (length - whole * (dash + gap)).min(dash);
    let one = format!("{} {} ", number(dash, 1), number(gap, 1));
    format!("{}{} {last_gap}", one.repeat(whole as usize), number(last_dash, 1))
}
