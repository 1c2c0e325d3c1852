//! Some still nodes as pixels, kept without the empty space between them.

use kurbo::{BezPath, ParamCurve, ParamCurveArclen, PathEl, Rect};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use super::fonts::{self, Fonts};
use super::grid::Grid;
use super::pixel::{Pixel, TRANSPARENT, composite};
use crate::diagnostic::Error;
use crate::render::svg;
use crate::scene::{Node, Scene, Shape};

/// A frame's pixels are taken in blocks of this many, in order. Testing a block at once is several times quicker
/// than testing its pixels, and keeps few empty ones.
pub(super) const BLOCK: usize = 8;

#[derive(Default)]
pub(super) struct Sprite {
    /// The blocks of a frame that are not empty, in order.
    blocks: Vec<Block>,
}

struct Block {
    index: usize,
    pixels: [Pixel; BLOCK],
}

impl Sprite {
    /// Rasterises nodes that share one clip. They are drawn from their own SVG, so a raster cannot differ
    /// from the figure's SVG.
    pub fn new(scene: &Scene, nodes: &[Node], grid: Grid) -> Result<Self, Error> {
        let mut sprite = Self::default();
        let Some(&Node { clip, .. }) = nodes.first() else { return Ok(sprite) };
        let tree = svg_tree(scene, nodes)?;
        let Some(area) = visible_area(&tree, clip, grid) else { return Ok(sprite) };
        let Some(mut pixmap) = Pixmap::new(area.width() as u32, area.height() as u32) else {
            return Ok(sprite);
        };
        let scale = grid.scale as f32;
        let transform = Transform::from_row(scale, 0.0, 0.0, scale, -area.x0 as f32, -area.y0 as f32);
        resvg::render(&tree, transform, &mut pixmap.as_mut());

        let (pixels, _) = pixmap.data().as_chunks();
        for (y, row) in (area.y0 as usize..).zip(pixels.chunks(area.width() as usize)) {
            sprite.add_row(y * grid.width + area.x0 as usize, row);
        }
        Ok(sprite)
    }

    /// Keeps the parts of a row that are not empty. Its first pixel is at `row_start` in a frame.
    fn add_row(&mut self, row_start: usize, row: &[Pixel]) {
        let (head, rest) = row.split_at((row_start.next_multiple_of(BLOCK) - row_start).min(row.len()));
        let (whole, tail) = rest.as_chunks::<BLOCK>();
        self.add_part(row_start, head);
        for (index, &pixels) in (row_start.div_ceil(BLOCK)..).zip(whole) {
            if pixels != [TRANSPARENT; BLOCK] {
                self.blocks.push(Block { index, pixels });
            }
        }
        self.add_part(row_start + row.len() - tail.len(), tail);
    }

    /// Keeps part of one block, whose other pixels may be in the row before or the next.
    fn add_part(&mut self, start: usize, part: &[Pixel]) {
        if part.iter().all(|&pixel| pixel == TRANSPARENT) {
            return;
        }
        let index = start / BLOCK;
        let begun = self.blocks.pop_if(|last| last.index == index);
        let mut block = begun.unwrap_or(Block { index, pixels: [TRANSPARENT; BLOCK] });
        block.pixels[start % BLOCK..][..part.len()].copy_from_slice(part);
        self.blocks.push(block);
    }

    /// Paints the sprite over a frame on the grid that it was made for.
    pub fn draw(&self, frame: &mut [Pixel]) {
        self.draw_where(frame, |_| true);
    }

    /// The same, in only the blocks whose indices are wanted.
    pub fn draw_where(&self, frame: &mut [Pixel], is_wanted: impl Fn(usize) -> bool) {
        for block in self.blocks.iter().filter(|block| is_wanted(block.index)) {
            for (under, &over) in frame[block.index * BLOCK..].iter_mut().zip(&block.pixels) {
                composite(under, over);
            }
        }
    }

    /// Tells `note` the index of each block in which two sprites differ.
    #[cfg(feature = "cli")]
    pub fn for_each_difference(&self, other: &Self, mut note: impl FnMut(usize)) {
        let mut others = other.blocks.iter().peekable();
        for block in &self.blocks {
            while let Some(missing) = others.next_if(|other| other.index < block.index) {
                note(missing.index);
            }
            let same_place = others.next_if(|other| other.index == block.index);
            if same_place.is_none_or(|other| other.pixels != block.pixels) {
                note(block.index);
            }
        }
        others.for_each(|missing| note(missing.index));
    }
}

fn svg_tree(scene: &Scene, nodes: &[Node]) -> Result<usvg::Tree, Error> {
    let mut part = scene.with_nodes(nodes.iter().map(prepared_for_rasterising).collect());
    part.dark_palette = None;
    // The rasteriser is handed the author's font, and has no use for a copy in the SVG.
    let fonts = Fonts(std::mem::take(&mut part.typeface));
    let mut resolvers = usvg::Resolvers { font: &fonts, ..Default::default() };
    // A browser gives a picture no other file.
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    usvg::Tree::from_str(&svg::document(&part), &usvg::Options::default(), &resolvers)
        .map_err(|error| Error::new(format!("cannot rasterise the figure: {error}")))
}

/// The whole pixels of the grid that the tree may touch within the clip, unless it draws nothing.
fn visible_area(tree: &usvg::Tree, clip: Option<Rect>, grid: Grid) -> Option<Rect> {
    let bounds = tree.root().abs_layer_bounding_box()?;
    let bounds =
        Rect::new(bounds.left().into(), bounds.top().into(), bounds.right().into(), bounds.bottom().into());
    // Anti-aliasing reaches up to a pixel beyond a shape.
    let mut area = bounds.scale_from_origin(grid.scale).inflate(1.0, 1.0).expand();
    if let Some(clip) = clip {
        area = area.intersect(clip.scale_from_origin(grid.scale).round());
    }
    Some(area.intersect(Rect::new(0.0, 0.0, grid.width as f64, grid.height as f64)))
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
