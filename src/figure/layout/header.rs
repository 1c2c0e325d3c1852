//! The heading of the page, and the line under it.

use kurbo::Point;

use super::sheet::Sheet;
use super::wrap::wrap;
use crate::figure::marks::{Font, Page, Series};
use crate::figure::style::Style;
use crate::scene::Text;

const MOST_HEADING_LINES: usize = 3;
const MOST_SUBHEADING_LINES: usize = 4;

pub(super) struct Header {
    pub lines: Vec<HeaderLine>,
    /// From the top of the page to the first view.
    pub height: f64,
}

pub(super) struct HeaderLine {
    pub text: Text,
    /// The y of its middle.
    pub middle: f64,
    series: Series,
}

impl Header {
    pub fn new(style: &Style, page: &Page, width: f64) -> Self {
        let mut lines = Vec::new();
        let mut top = style.text.header_top;
        if let Some(heading) = &page.heading {
            for line in wrap(style, heading, Font::Title, width, MOST_HEADING_LINES) {
                let text = style.line(line, Font::Title);
                lines.push(HeaderLine {
                    text,
                    middle: top + style.page.title_middle,
                    series: Series::Foreground,
                });
                top += style.text.title + style.page.title_leading;
            }
        }
        if let Some(subheading) = &page.subheading {
            for line in wrap(style, subheading, Font::Body, width, MOST_SUBHEADING_LINES) {
                let text = style.line(line, Font::Body);
                lines.push(HeaderLine {
                    text,
                    middle: top + style.page.subtitle_middle,
                    series: Series::Muted,
                });
                top += style.text.line;
            }
        }
        let height =
            lines.last().map_or(style.page.bare_margin, |line| line.middle + style.page.below_header);
        Self { lines, height }
    }

    pub fn draw(&self, sheet: &mut Sheet<'_>) {
        let left = sheet.context.style.page.margin;
        for line in &self.lines {
            sheet.write(line.text.clone(), Point::new(left, line.middle), line.series);
        }
    }
}
