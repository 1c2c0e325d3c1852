//! Still nodes as the rasteriser has read them. They are read from their own SVG, so a raster cannot differ from the
//! figure's SVG.

use std::slice::Chunks;

use kurbo::{BezPath, ParamCurve, ParamCurveArclen, PathEl, Rect};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use super::fonts::{self, Fonts};
use super::grid::Grid;
use super::sprite::Sprite;
use crate::diagnostic::Error;
use crate::picture::{Art, Content};
use crate::render::svg;
use crate::scene::{Node, Scene, Shape};

/// Parts are read this many together, since setting up a font takes far longer than using it.
const MOST_READ_AT_ONCE: usize = 256;
/// The rasteriser holds a copy of an image for each use, so no more parts are read than could hold this many bytes.
const MEMORY_FOR_IMAGES: usize = 4 << 20;

/// Makes a sprite of each part in turn. The nodes of a part share one clip.
pub(super) struct Drawing<'a> {
    scene: &'a Scene,
    grid: Grid,
    unread: Chunks<'a, &'a [Node]>,
    read: std::vec::IntoIter<Part>,
    tree: Option<usvg::Tree>,
}

struct Part {
    /// Its place among the children of the tree's root, unless it draws nothing.
    child: Option<usize>,
    clip: Option<Rect>,
}

impl<'a> Drawing<'a> {
    pub fn new(scene: &'a Scene, parts: &'a [&'a [Node]], grid: Grid) -> Self {
        let bytes = |art: &Art| if let Content::Image(url) = &art.content { url.len() } else { 0 };
        let largest = scene.pictures().into_iter().map(bytes).fold(1, usize::max);
        let at_once = (MEMORY_FOR_IMAGES / largest).clamp(1, MOST_READ_AT_ONCE);
        Self { scene, grid, unread: parts.chunks(at_once), read: Vec::new().into_iter(), tree: None }
    }

    pub fn next_sprite(&mut self) -> Result<Sprite, Error> {
        if self.read.len() == 0
            && let Some(parts) = self.unread.next()
        {
            self.read(parts)?;
        }
        Ok(self.read.next().and_then(|part| self.rasterised(&part)).unwrap_or_default())
    }

    fn read(&mut self, parts: &[&[Node]]) -> Result<(), Error> {
        let nodes = parts.iter().copied().flatten().map(prepared_for_rasterising);
        let mut whole = self.scene.with_nodes(nodes.collect());
        whole.dark_palette = None;
        // The rasteriser is handed the author's font, and has no use for a copy in the SVG.
        let fonts = Fonts(std::mem::take(&mut whole.typeface));
        let mut resolvers = usvg::Resolvers { font: &fonts, ..Default::default() };
        // A browser gives a picture no other file.
        resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
        let lengths: Vec<usize> = parts.iter().map(|nodes| nodes.len()).collect();
        let tree =
            usvg::Tree::from_str(&svg::in_parts(&whole, &lengths), &usvg::Options::default(), &resolvers)
                .map_err(|error| Error::new(format!("cannot rasterise the figure: {error}")))?;

        let part = |nodes: &&[Node]| Part { child: None, clip: nodes.first().and_then(|node| node.clip) };
        let mut parts: Vec<Part> = parts.iter().map(part).collect();
        for (index, child) in tree.root().children().iter().enumerate() {
            if let Some(part) = child.id().parse().ok().and_then(|id: usize| parts.get_mut(id)) {
                part.child = Some(index);
            }
        }
        self.read = parts.into_iter();
        self.tree = Some(tree);
        Ok(())
    }

    fn rasterised(&self, part: &Part) -> Option<Sprite> {
        let grid = self.grid;
        let node = &self.tree.as_ref()?.root().children()[part.child?];
        let bounds = node.abs_layer_bounding_box()?;
        let edges = [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()].map(f64::from);
        let area = visible_area(Rect::new(edges[0], edges[1], edges[2], edges[3]), part.clip, grid);
        let mut pixmap = Pixmap::new(area.width() as u32, area.height() as u32)?;
        // The rasteriser moves the node's corner to the origin, which these offsets undo.
        let scale = grid.scale as f32;
        let x = scale * bounds.left() - area.x0 as f32;
        let y = scale * bounds.top() - area.y0 as f32;
        resvg::render_node(node, Transform::from_row(scale, 0.0, 0.0, scale, x, y), &mut pixmap.as_mut())?;
        Some(Sprite::new(pixmap.data().as_chunks().0, area, grid))
    }
}

/// The whole pixels of the grid that something with these bounds may touch within the clip.
fn visible_area(bounds: Rect, clip: Option<Rect>, grid: Grid) -> Rect {
    // Anti-aliasing reaches up to a pixel beyond a shape.
    let mut area = bounds.scale_from_origin(grid.scale).inflate(1.0, 1.0).expand();
    if let Some(clip) = clip {
        area = area.intersect(clip.scale_from_origin(grid.scale).round());
    }
    area.intersect(Rect::new(0.0, 0.0, grid.width as f64, grid.height as f64))
}

fn prepared_for_rasterising(node: &Node) -> Node {
    // A clip is a rectangle, which is far quicker to apply as the sprite's edge than as a mask.
    let mut node = Node { clip: None, ..node.clone() };
    match &mut node.shape {
        Shape::Trail { path, length, hidden } => *path = in_short_pieces(path, *length - hidden.at(0.0)),
        Shape::Text(text) => {
            fonts::allow_fallback(&mut text.strong);
            fonts::allow_fallback(&mut text.plain);
        }
        Shape::Group(members) => *members = members.iter().map(prepared_for_rasterising).collect(),
        _ => {}
    }
    node
}

/// A curve that is cut at a new place in each frame is anti-aliased differently all along its length, so it
/// shimmers, and a GIF must store it again. Of many short pieces, only the last is cut. The pieces
/// that are wholly beyond the length that is `shown` are left out, which keeps the sprite small.
fn in_short_pieces(path: &BezPath, shown: f64) -> BezPath {
    /// No more than this many pixels of a trail are then drawn differently from one frame to the next.
    const PIECE_LENGTH: f64 = 16.0;
    /// This bounds the work for a segment that runs far off the page.
    const MOST_PIECES_PER_SEGMENT: f64 = 128.0;
    /// A length only sets the number of pieces, so it may be this many pixels off.
    const LENGTH_ACCURACY: f64 = 1.0;

    let mut pieces = BezPath::new();
    let mut previous_end = None;
    // The sum of the pieces' chords, which is never more than their length.
    let mut passed = 0.0;
    for segment in path.segments() {
        if previous_end != Some(segment.start()) {
            pieces.push(PathEl::MoveTo(segment.start()));
        }
        let count =
            (segment.arclen(LENGTH_ACCURACY) / PIECE_LENGTH).ceil().clamp(1.0, MOST_PIECES_PER_SEGMENT);
        for index in 0..count as u32 {
            let piece = segment.subsegment(f64::from(index) / count..f64::from(index + 1) / count);
            pieces.push(piece.as_path_el());
            passed += piece.start().distance(piece.end());
            if passed > shown + PIECE_LENGTH {
                return pieces;
            }
        }
        previous_end = Some(segment.end());
    }
    pieces
}
