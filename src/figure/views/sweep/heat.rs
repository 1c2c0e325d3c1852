//! A result over two swept values: a heat map for each variant and role.

use super::notes;
use crate::figure::context::Context;
use crate::figure::marks::{
    Chart, Depth, Fill, LegendEntry, Mark, Plots, Series, Shape, Swatch, Wording, legend_of,
};
use crate::figure::round::round_up;
use crate::figure::summary::{line_name, plotted, variant_name};
use crate::figure::sweep::{Digits, Line, Study, VariantStudy};
use crate::figure::swept::Swept;
use crate::figure::views::view::View;
use crate::geometry::Interval;
use crate::solver::Choice;
use crate::words::Phrase;

/// The eye can match about this many shades with their legend.
const BANDS: f64 = 7.0;
/// A value that is on a band's edge but for rounding is on it.
const SLACK: f64 = 1e-9;

/// Even bands between round numbers, which hold all the values.
struct Bands {
    least: f64,
    width: f64,
    count: usize,
}

impl Bands {
    fn new(held: Interval) -> Self {
        let width = round_up(held.length().max(SLACK * held.high.abs()).max(f64::MIN_POSITIVE) / BANDS);
        let least = (held.low / width + SLACK).floor() * width;
        Self { least, width, count: (((held.high - least) / width - SLACK).ceil() as usize).max(1) }
    }

    fn of(&self, value: f64) -> usize {
        (((value - self.least) / self.width + SLACK) as usize).min(self.count - 1)
    }

    fn fill(&self, band: usize) -> Fill {
        Fill::Heat(if self.count > 1 { band as f64 / (self.count - 1) as f64 } else { 0.5 })
    }
}

pub(super) fn view(context: Context<'_>, study: &Study<'_>, across: &Swept, up: &Swept) -> View {
    let lines = || study.variants.iter().flat_map(|variant| &variant.lines);
    let values: Vec<f64> = lines().flat_map(|line| line.values.iter().flatten().copied()).collect();
    let bands =
        Bands::new(Interval::holding(values.iter().copied()).unwrap_or(Interval { low: 0.0, high: 1.0 }));
    let mut legend = legend(context, study, &bands, &values);
    if lines().any(|line| line.values.contains(&None)) {
        let chooses = |variant: &VariantStudy<'_>| {
            variant.setup().solver.choice == Choice::Clear && variant.lines.len() > 1
        };
        let blank =
            if study.variants.iter().any(chooses) { Phrase::BlankCellsNotChosen } else { Phrase::BlankCells };
        legend.push(LegendEntry::new(Swatch::None, context.words.say(blank)).essential());
    }

    let columns = boundaries(across);
    let rows = boundaries(up);
    let chart = |marks: Vec<Mark>| {
        let mut y = up.axis(rows.iter().copied());
        if !context.words.is_sign(&y.unit) {
            y.unit.clear();
        }
        Chart {
            baseline: y.start,
            ..Chart::new(across.axis(columns.iter().copied()), y, context.without_hidden(marks))
        }
    };
    let caption = |name: String| if name.is_empty() { None } else { Some(Wording::bold(name).into()) };
    let mut panels = Vec::new();
    let mut captions = Vec::new();
    for variant in &study.variants {
        for line in &variant.lines {
            let mut marks = cells(line, &bands, &columns, &rows);
            marks.extend(notes::best(context, study, variant, line));
            legend.extend(legend_of(&marks));
            panels.push(vec![chart(marks)]);
            captions.push(caption(line_name(context, variant, line)));
        }
        if variant.lines.is_empty() {
            panels.push(vec![chart(Vec::new())]);
            captions.push(caption(variant_name(variant)));
        }
    }
    // Without the names of its axes, a heat map says nothing.
    let heading = plotted(context, study).fullest().clone();
    View { captions: Some(captions), ..View::new(heading, Plots::Strips(panels), legend) }
}

/// The places between which each value's cells lie.
fn boundaries(key: &Swept) -> Vec<f64> {
    let places = &key.places;
    let [first, .., last] = places[..] else { return vec![places[0] - 0.5, places[0] + 0.5] };
    let between: Vec<f64> = places.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect();
    [&[2.0 * first - between[0]], &between[..], &[2.0 * last - between[between.len() - 1]]].concat()
}

/// A mark for each band, in which neighbours up a column are one cell.
fn cells(line: &Line, bands: &Bands, columns: &[f64], rows: &[f64]) -> Vec<Mark> {
    let mut by_band = vec![Vec::new(); bands.count];
    let band = |value: &Option<f64>| value.map(|value| bands.of(value));
    for (column, values) in line.values.chunks(rows.len() - 1).enumerate() {
        let mut row = 0;
        for alike in values.chunk_by(|a, b| band(a) == band(b)) {
            let corners = [
                Chart::point(columns[column], rows[row]),
                Chart::point(columns[column + 1], rows[row + alike.len()]),
            ];
            if let Some(band) = band(&alike[0]) {
                by_band[band].push(corners);
            }
            row += alike.len();
        }
    }
    let shaded = by_band.into_iter().enumerate().filter(|(_, corners)| !corners.is_empty());
    let mark = |(band, corners)| {
        Mark::new(Shape::Cells { corners, fill: bands.fill(band) }, Series::Accent, Depth::Scenery)
    };
    shaded.map(mark).collect()
}

/// An entry for each band that has any of the values: its range or, if no band has two, its value.
fn legend(context: Context<'_>, study: &Study<'_>, bands: &Bands, values: &[f64]) -> Vec<LegendEntry> {
    let words = context.words;
    let unit = study.quantity.unit(words, &context.world().unit);
    let digits = Digits::of(values.iter().copied());
    let edge = |band: usize| digits.multiple(words, bands.least + band as f64 * bands.width, bands.width);
    let held =
        |band: usize| Interval::holding(values.iter().copied().filter(|&value| bands.of(value) == band));
    let has_lone_values =
        (0..bands.count).filter_map(held).all(|held| held.length() <= SLACK * held.high.abs());
    let entry = |band: usize| {
        let least = held(band)?.low;
        let numbers = if has_lone_values {
            digits.text(words, least)
        } else {
            words.fill(Phrase::Band, &[("low", &edge(band)), ("high", &edge(band + 1))])
        };
        let swatch = Swatch::Fill(bands.fill(band), Series::Accent);
        Some(LegendEntry::new(swatch, words.with_unit(&numbers, &unit)).essential())
    };
    (0..bands.count).filter_map(entry).collect()
}
