//! Legend entries, flowed into rows in each lettering.

use kurbo::{Point, Rect};

use super::label_pass::LeftOut;
use super::labels::name_of;
use super::paragraph::write_lines;
use super::sheet::Sheet;
use super::wrap::fitted;
use crate::figure::marks::{Depth, Font, LegendEntry, Series};
use crate::figure::style::{Face, Style};
use crate::scene::Text;

const FONT: Font = Font::Note;
const MOST_LINES: usize = 5;
/// The narrow lettering leaves out the entries after this many rows, which would take the room of the plots.
const MOST_NARROW_ROWS: usize = 4;

pub(super) struct Legend<'a> {
    flows: Vec<Flow<'a>>,
}

/// The entries in one lettering.
struct Flow<'a> {
    face: Face<'a>,
    entries: Vec<PlacedEntry<'a>>,
    rows: usize,
    /// The outcomes that its rows have no room for.
    left_out: Vec<&'a LegendEntry>,
}

struct PlacedEntry<'a> {
    entry: &'a LegendEntry,
    lines: Vec<Text>,
    row: usize,
    x: f64,
}

impl<'a> Legend<'a> {
    pub fn new(style: &Style<'a>, entries: &[&'a LegendEntry], width: f64) -> Self {
        Self { flows: style.faces.iter().map(|&face| Flow::new(style, face, entries, width)).collect() }
    }

    /// That of its taller lettering.
    pub fn height(&self) -> f64 {
        self.flows.iter().map(Flow::height).fold(0.0, f64::max)
    }

    /// Each lettering is halfway down `zone`.
    pub fn draw(&self, sheet: &mut Sheet<'_>, zone: Rect) {
        let style = sheet.context.style;
        for flow in &self.flows {
            let face = flow.face;
            let pitch = face.pitch(FONT);
            let top = zone.center().y - flow.height() / 2.0;
            for PlacedEntry { entry, lines, row, x } in &flow.entries {
                let corner = Point::new(zone.x0 + x, top + *row as f64 * pitch).round();
                if let Some(node) = style.swatch(&entry.swatch, (corner + (0.0, pitch / 2.0)).round(), face) {
                    let opacity = entry.timing.opacity(node.opacity.at(0.0));
                    sheet.add(Depth::Front, node.opacity(opacity));
                }
                let series = if entry.wording.name.is_empty() { Series::Muted } else { Series::Foreground };
                let start = corner + (style.swatch_width(&entry.swatch, face), 0.0);
                let Some(t) = entry.outcome_time else {
                    write_lines(sheet, face, lines, start, FONT, series, &entry.timing);
                    continue;
                };
                let [before, after] = entry.timing.split_at(t);
                let names: Vec<Text> = lines.iter().filter_map(name_of).collect();
                write_lines(sheet, face, &names, start, FONT, series, &before);
                write_lines(sheet, face, lines, start, FONT, series, &after);
            }
            sheet.left_out.extend(flow.left_out.iter().map(|entry| LeftOut {
                words: entry.wording.joined(),
                is_narrow: true,
                is_key: false,
                entry: None,
            }));
        }
    }
}

impl<'a> Flow<'a> {
    /// An entry that needs several lines has its rows to itself.
    fn new(style: &Style, face: Face<'a>, entries: &[&'a LegendEntry], width: f64) -> Self {
        let mut flow = Self { face, entries: Vec::new(), rows: 0, left_out: Vec::new() };
        let mut x = f64::INFINITY;
        for &entry in entries.iter().filter(|entry| entry.is_essential || !face.is_narrow()) {
            let swatch_width = style.swatch_width(&entry.swatch, face);
            let lines =
                fitted(face, std::slice::from_ref(&entry.wording), FONT, width - swatch_width, MOST_LINES);
            let entry_width = match &lines[..] {
                [] => continue,
                [line] => swatch_width + face.width(line),
                _ => width,
            };
            if x + entry_width > width {
                if face.is_narrow() && flow.rows >= MOST_NARROW_ROWS {
                    flow.left_out.extend(entry.outcome_time.map(|_| entry));
                    x = f64::INFINITY;
                    continue;
                }
                flow.rows += 1;
                x = 0.0;
            }
            let row = flow.rows - 1;
            flow.rows += lines.len() - 1;
            flow.entries.push(PlacedEntry { entry, lines, row, x });
            x += entry_width + style.page.word_gap * face.zoom();
        }
        flow
    }

    fn height(&self) -> f64 {
        self.rows as f64 * self.face.pitch(FONT)
    }
}
