//! Text that has a place set aside for it, fitted to that place in each lettering.

use kurbo::{Point, Rect};

use super::sheet::Sheet;
use super::wrap::fitted;
use crate::figure::marks::{Font, Phrasing, Series, Timing};
use crate::figure::style::{Face, Style};
use crate::scene::Text;

/// The room for more would be wasted in the wide lettering.
const MOST_NARROW_LINES: usize = 2;

pub(super) struct Paragraph<'a> {
    font: Font,
    blocks: Vec<Block<'a>>,
}

/// The lines in one lettering.
struct Block<'a> {
    face: Face<'a>,
    lines: Vec<Text>,
}

impl<'a> Paragraph<'a> {
    /// With no phrasing, it takes no room.
    pub fn new(
        style: &Style<'a>,
        phrasing: Option<&Phrasing>,
        font: Font,
        room: f64,
        most_lines: usize,
    ) -> Self {
        let block = |&face: &Face<'a>| {
            let wordings = phrasing.map_or(&[][..], |phrasing| face.wordings(phrasing));
            let most = if face.is_narrow() { most_lines.min(MOST_NARROW_LINES) } else { most_lines };
            Block { face, lines: fitted(face, wordings, font, room, most) }
        };
        Self { font, blocks: style.faces.iter().map(block).collect() }
    }

    /// That of its taller lettering.
    pub fn height(&self) -> f64 {
        self.blocks.iter().map(|block| self.height_of(block)).fold(0.0, f64::max)
    }

    fn height_of(&self, block: &Block) -> f64 {
        block.lines.len() as f64 * block.face.pitch(self.font)
    }

    /// Each lettering is at the left of `zone`, halfway down it.
    pub fn draw(&self, sheet: &mut Sheet<'_>, zone: Rect, series: Series, timing: &Timing) {
        for block in &self.blocks {
            let top = zone.center().y - self.height_of(block) / 2.0;
            write_lines(sheet, block.face, &block.lines, Point::new(zone.x0, top), self.font, series, timing);
        }
    }

    /// Draws paragraphs one under another from the top of `zone`, each in the middle of its width.
    pub fn draw_centred(paragraphs: &[Self], sheet: &mut Sheet<'_>, zone: Rect, series: Series) {
        for lettering in 0..sheet.context.style.faces.len() {
            let mut top = zone.y0;
            for paragraph in paragraphs {
                let block = &paragraph.blocks[lettering];
                for line in block.lines.chunks(1) {
                    let corner = Point::new(zone.center().x - block.face.width(&line[0]) / 2.0, top);
                    write_lines(sheet, block.face, line, corner, paragraph.font, series, &Timing::Always);
                    top += block.face.pitch(paragraph.font);
                }
            }
        }
    }
}

/// Writes lines one under another. A detail that follows a name is quieter than the name.
pub(super) fn write_lines(
    sheet: &mut Sheet<'_>,
    face: Face,
    lines: &[Text],
    top_left: Point,
    font: Font,
    series: Series,
    timing: &Timing,
) {
    let has_name = lines.first().is_some_and(|line| !line.strong.is_empty());
    let name_ink = sheet.context.style.ink(series);
    for (row, line) in lines.iter().enumerate() {
        let series = if has_name && !line.plain.is_empty() { Series::Muted } else { series };
        let at = top_left + (0.0, (row as f64 + 0.5) * face.pitch(font));
        let text = Text { strong_ink: Some(name_ink), ..line.clone() };
        sheet.write_styled(face, text, at, series, |node| node.opacity(timing.opacity(1.0)));
    }
}
