//! One drawing of a live figure, as the `Frame` of `web/src/protocol.ts`.

use serde::Serialize;

use crate::figure::{LiveFigure, PageHandle};
use crate::render;
use crate::report::Results;
use crate::scene::{Control, Ink, Node, Scene};
use crate::spec::{DragName, name_of};
use crate::typeface::Typeface;

#[derive(Serialize)]
pub(super) struct Frame {
    svg: String,
    width: f64,
    height: f64,
    /// Zero for a still.
    duration: f64,
    repeat: bool,
    handles: Vec<Handle>,
    controls: Vec<Control>,
    results: Results,
}

#[derive(Serialize)]
struct Handle {
    kind: &'static str,
    name: String,
    color: String,
    at: [f64; 2],
    base: [f64; 2],
    is_at_rest: bool,
}

impl Frame {
    /// A still is of the last instant, which has every path and label.
    pub fn new(
        LiveFigure { scene, results, handles }: LiveFigure,
        controls: Vec<Control>,
        is_still: bool,
    ) -> Self {
        let handle = |PageHandle { kind, name, at, base, is_at_rest }| {
            let ink =
                if matches!(kind, DragName::Weapon | DragName::Obstacles) { Ink::Text } else { Ink::Target };
            let color = scene.palette.color(ink).to_string();
            Handle { kind: name_of(kind), name, color, at: [at.x, at.y], base: [base.x, base.y], is_at_rest }
        };
        let handles = handles.into_iter().map(handle).collect();
        let scene = if is_still { scene.at(scene.duration) } else { scene };
        // The page gives it its font, since one that is inside a shadow tree is ignored.
        let scene = Scene { typeface: Typeface::Usual, ..scene };
        Self {
            svg: render::svg::document(&scene),
            width: scene.width,
            height: scene.height,
            duration: if scene.nodes.iter().any(Node::is_animated) { scene.duration } else { 0.0 },
            repeat: scene.repeat,
            handles,
            controls,
            results,
        }
    }
}
