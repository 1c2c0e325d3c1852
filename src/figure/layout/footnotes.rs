//! The author's captions, centred under a panel or the whole figure. Those that are never seen together share a row.

use kurbo::{Point, Rect};

use super::label_space::are_at_once;
use super::saying::Saying;
use super::sheet::Sheet;
use crate::figure::marks::{Annotation, Depth};
use crate::figure::style::Style;
use crate::scene::Anchor;

pub(super) struct Footnotes<'a> {
    /// For each lettering, its rows from the top.
    letterings: Vec<Vec<Row<'a>>>,
    gap: f64,
}

struct Row<'a> {
    captions: Vec<(&'a Annotation, Saying<'a>)>,
}

impl Row<'_> {
    fn height(&self) -> f64 {
        self.captions.iter().map(|(_, saying)| saying.size.height).fold(0.0, f64::max)
    }

    fn is_free_for(&self, caption: &Annotation) -> bool {
        self.captions.iter().all(|(other, _)| !are_at_once(&other.timing.seen(), &caption.timing.seen()))
    }
}

impl<'a> Footnotes<'a> {
    pub fn new(style: &Style<'a>, captions: &'a [Annotation], room: f64) -> Self {
        let mut letterings = Vec::new();
        for &face in &style.faces {
            let mut rows: Vec<Row<'a>> = Vec::new();
            for caption in captions {
                let said = (caption, Saying::new(face, &caption.saying, room));
                match rows.iter_mut().find(|row| row.is_free_for(caption)) {
                    Some(row) => row.captions.push(said),
                    None => rows.push(Row { captions: vec![said] }),
                }
            }
            letterings.push(rows);
        }
        Self { letterings, gap: if captions.is_empty() { 0.0 } else { style.page.above_footnotes } }
    }

    /// That of its taller lettering, with the gap above it.
    pub fn height(&self) -> f64 {
        self.gap + self.letterings.iter().map(|rows| rows.iter().map(Row::height).sum()).fold(0.0, f64::max)
    }

    /// They start at the top of `zone`, by what they speak of.
    pub fn draw(&self, sheet: &mut Sheet<'_>, zone: Rect) {
        for rows in &self.letterings {
            let mut top = zone.y0 + self.gap;
            for row in rows {
                for (caption, saying) in &row.captions {
                    let centre = Point::new(zone.center().x, top + saying.size.height / 2.0);
                    let frame = Rect::from_center_size(centre, saying.size);
                    sheet.space.reserve(frame, saying.face.lettering);
                    for node in saying.nodes(frame, Anchor::Middle, caption.series) {
                        sheet.add(Depth::Front, node.opacity(caption.timing.opacity(1.0)));
                    }
                }
                top += row.height();
            }
        }
    }
}
