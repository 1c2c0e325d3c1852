//! The top of the page: the title and the line under it at the left, and the clock at the right.

use kurbo::Point;

use super::paragraph::write_lines;
use super::sheet::Sheet;
use super::time_bar::ClockPlace;
use super::wrap::fitted;
use crate::figure::marks::{Font, Page, Series, Timing, Wording};
use crate::figure::style::{Face, Style};
use crate::scene::{Anchor, Text};

const MOST_TITLE_LINES: usize = 3;
const MOST_NARROW_TITLE_LINES: usize = 2;
const MOST_SUBHEADING_LINES: usize = 4;
/// From the top of a line of text to its baseline, as a share of its size.
const ASCENT: f64 = 0.95;

pub(super) struct Header<'a> {
    blocks: Vec<Block<'a>>,
    clock: Option<ClockPlace<'a>>,
    /// From the top of the page to the first view.
    pub height: f64,
}

/// Lines of one font in one lettering, from the page's left margin or up to its right one.
struct Block<'a> {
    face: Face<'a>,
    font: Font,
    series: Series,
    lines: Vec<Text>,
    corner: Point,
}

impl Block<'_> {
    fn bottom(&self) -> f64 {
        self.corner.y + self.lines.len() as f64 * self.face.pitch(self.font)
    }
}

impl<'a> Header<'a> {
    pub fn new(style: &Style<'a>, page: &'a Page, subheading: Option<&str>, page_width: f64) -> Self {
        Self::in_lines(style, page, subheading, page_width, MOST_SUBHEADING_LINES)
    }

    /// A header of this height, whose second row says as much as fits.
    pub fn held(style: &Style<'a>, page: &'a Page, page_width: f64, height: f64) -> Self {
        let in_lines = |lines| Self::in_lines(style, page, page.subheading.as_deref(), page_width, lines);
        let fitting = (1..=MOST_SUBHEADING_LINES).rev().map(in_lines).find(|header| header.height <= height);
        Self { height, ..fitting.unwrap_or_else(|| Self::new(style, page, None, page_width)) }
    }

    fn in_lines(
        style: &Style<'a>,
        page: &'a Page,
        subheading: Option<&str>,
        page_width: f64,
        lines: usize,
    ) -> Self {
        let sizes = &style.page;
        let room = page_width - 2.0 * sizes.margin;
        // The title and the clock stand on one line, which is the same in both letterings.
        let above = |face: Face| if face.is_narrow() { sizes.above_narrow_title } else { sizes.above_title };
        let baseline = style.most(|face| above(face) + ASCENT * face.size(Font::Title)).round();
        let title = page.heading.as_deref().unwrap_or_default();
        let beside_title = room - style.wide().bold_width_in(title, Font::Title) - sizes.word_gap;
        let right_end = Point::new(page_width - sizes.margin, baseline);
        let clock = page.time_bar.as_ref().map(|bar| ClockPlace::new(style, bar, right_end, beside_title));

        let mut header = Self { blocks: Vec::new(), clock, height: sizes.bare_margin };
        for &face in &style.faces {
            header.add_title(style, face, title, baseline, room);
            if !face.is_narrow() {
                header.add_second_row(style, page, subheading, room, lines);
            }
        }
        let clock_bottom = style.most(|face| header.clock.as_ref().map_or(0.0, |clock| clock.frame(face).y1));
        let bottom = header.blocks.iter().map(Block::bottom).fold(clock_bottom, f64::max);
        header.height = header.height.max((bottom + sizes.below_header).ceil());
        header
    }

    /// The narrow lettering has little height, so a title that needs two lines there is no larger than other text.
    fn add_title(&mut self, style: &Style, face: Face<'a>, title: &str, baseline: f64, mut room: f64) {
        let title_width = face.bold_width_in(title, Font::Title);
        let mut top = None;
        if let Some(clock) = &self.clock {
            let frame = clock.frame(face);
            let beside = room - frame.width() - style.page.word_gap;
            let lines_in =
                |room| fitted(face, &[Wording::bold(title)], Font::Title, room, MOST_TITLE_LINES + 1).len();
            let is_cut = !face.is_narrow()
                && title_width > beside
                && lines_in(beside) > MOST_TITLE_LINES
                && lines_in(room) <= MOST_TITLE_LINES;
            if !is_cut && beside >= style.page.least_title_width.min(title_width) {
                room = beside;
            } else {
                top = Some(frame.y1 + style.page.below_header);
            }
        }
        let is_shrunk = face.is_narrow() && title_width > room;
        let font = if is_shrunk { Font::Body } else { Font::Title };
        let most = if face.is_narrow() { MOST_NARROW_TITLE_LINES } else { MOST_TITLE_LINES };
        let lines = fitted(face, &[Wording::bold(title)], font, room, most);
        let top = top.unwrap_or(face.middle_on(baseline, font) - face.pitch(font) / 2.0);
        if !lines.is_empty() {
            let corner = Point::new(style.page.margin, top);
            self.blocks.push(Block { face, font, series: Series::Foreground, lines, corner });
        }
    }

    /// The line of parameters, and under the clock its pace.
    fn add_second_row(
        &mut self,
        style: &Style<'a>,
        page: &Page,
        subheading: Option<&str>,
        mut room: f64,
        most: usize,
    ) {
        let face = style.wide();
        let under_clock = self.clock.as_ref().map_or(style.page.above_title, |clock| clock.frame(face).y1);
        let top = self.blocks.iter().map(Block::bottom).fold(under_clock, f64::max);
        let mut add = |lines: Vec<Text>, x: f64| {
            self.blocks.push(Block {
                face,
                font: Font::Note,
                series: Series::Muted,
                lines,
                corner: Point::new(x, top),
            });
        };
        if let Some(pace) = page.time_bar.as_ref().and_then(|bar| bar.pace.as_ref()) {
            let lines = fitted(face, &[Wording::plain(pace)], Font::Note, room / 2.0, most);
            let width = lines.iter().map(|line| face.width(line)).fold(0.0, f64::max);
            let lines = lines.into_iter().map(|line| Text { anchor: Anchor::End, ..line });
            add(lines.collect(), style.page.margin + room);
            room -= width + style.page.word_gap;
        }
        if let Some(subheading) = subheading {
            let lines = fitted(face, &[Wording::plain(subheading)], Font::Note, room, most);
            add(lines, style.page.margin);
        }
    }

    pub fn draw(&self, sheet: &mut Sheet<'_>) {
        for Block { face, font, series, lines, corner } in &self.blocks {
            write_lines(sheet, *face, lines, *corner, *font, *series, &Timing::Always);
        }
        if let Some(clock) = &self.clock {
            clock.draw(sheet);
        }
    }
}
