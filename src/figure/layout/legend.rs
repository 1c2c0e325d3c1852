//! Legend entries, flowed into rows.

use kurbo::Point;

use super::sheet::Sheet;
use super::wrap::{after_break, shorten, wrap};
use crate::figure::marks::{Depth, Font, LegendEntry, Series, Swatch};
use crate::figure::style::Style;
use crate::scene::Text;

/// An entry's detail may take this many lines below its first.
const MOST_FURTHER_LINES: usize = 4;

pub(super) struct Legend {
    width: f64,
    entries: Vec<PlacedEntry>,
    /// Where the next entry would start if it fitted there.
    end: Slot,
}

/// A row, and a distance along it.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub row: usize,
    pub x: f64,
}

struct PlacedEntry {
    swatch: Swatch,
    lines: Vec<Text>,
    slot: Slot,
}

impl Legend {
    /// Where it costs no row, the entries that only name a symbol start a row of their own.
    pub fn new(style: &Style, entries: &[LegendEntry], width: f64) -> Self {
        let first_symbol = entries.iter().position(|entry| entry.detail.is_empty());
        let packed = Self::flowed(style, entries, width, None);
        let parted = Self::flowed(style, entries, width, first_symbol);
        if parted.rows() == packed.rows() { parted } else { packed }
    }

    /// The entry with the index `starts_a_row` does, as does any that needs several lines.
    fn flowed(style: &Style, entries: &[LegendEntry], width: f64, starts_a_row: Option<usize>) -> Self {
        let mut legend = Self { width, entries: Vec::new(), end: Slot { row: 0, x: 0.0 } };
        for (index, entry) in entries.iter().enumerate() {
            let swatch_width = style.swatch_width(entry.swatch);
            let lines = lines(style, entry, width - swatch_width);
            let entry_width = swatch_width + lines.iter().map(|line| style.width(line)).fold(0.0, f64::max);
            let is_wrapped = lines.len() > 1;
            let slot =
                legend.slot_for(if is_wrapped || starts_a_row == Some(index) { width } else { entry_width });
            legend.end = Slot {
                row: slot.row + lines.len() - 1,
                x: if is_wrapped { width } else { slot.x + entry_width + style.legend.gap },
            };
            legend.entries.push(PlacedEntry { swatch: entry.swatch, lines, slot });
        }
        legend
    }

    /// Where something of this width would go next.
    pub fn slot_for(&self, width: f64) -> Slot {
        if self.end.x > 0.0 && self.end.x + width > self.width {
            Slot { row: self.end.row + 1, x: 0.0 }
        } else {
            self.end
        }
    }

    pub fn rows(&self) -> usize {
        if self.entries.is_empty() { 0 } else { self.end.row + 1 }
    }

    pub fn draw(&self, sheet: &mut Sheet<'_>, top_left: Point) {
        let style = sheet.context.style;
        for PlacedEntry { swatch, lines, slot } in &self.entries {
            let left = (top_left + (slot.x, (slot.row as f64 + 0.5) * style.legend.row)).round();
            if let Some(node) = style.swatch(*swatch, left) {
                sheet.add(Depth::Front, node);
            }
            for (index, line) in lines.iter().enumerate() {
                let series = if line.plain.is_empty() { Series::Foreground } else { Series::Muted };
                let at = left + (style.swatch_width(*swatch), index as f64 * style.legend.row);
                sheet.write(line.clone(), at, series);
            }
        }
    }
}

/// The name with as much of the detail as fits beside it, and then the rest. There is at least one line.
fn lines(style: &Style, entry: &LegendEntry, room: f64) -> Vec<Text> {
    let name_room = if entry.detail.is_empty() { room } else { room / 2.0 };
    let name = shorten(style, &entry.name, Font::BodyBold, name_room).unwrap_or_default();
    let mut beside = room;
    if !name.is_empty() {
        beside -= style.width_in(&name, Font::BodyBold) + style.width_in(" ", Font::Body);
    }
    // Allowing a second line keeps an ellipsis off the first.
    let first = wrap(style, &entry.detail, Font::Body, beside, 2).into_iter().next().unwrap_or_default();
    let rest = after_break(entry.detail.strip_prefix(&first).unwrap_or_default());
    let rest = wrap(style, rest, Font::Body, room, MOST_FURTHER_LINES);
    let mut lines = vec![Text { strong: name, ..style.line(first, Font::Body) }];
    lines.extend(rest.into_iter().map(|line| style.line(line, Font::Body)));
    lines
}
