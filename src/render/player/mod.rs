//! A scene as one self-contained HTML page, with controls to play it and tables to go with it.

use super::svg;
use super::table::{Alignment, Column, Table};
use crate::color::Theme;
use crate::scene::Scene;

/// Nobody reads more rows than this, and they make the page slow.
const MOST_ROWS: usize = 2000;

/// What the player shows. The page has the same slots whatever is missing, so that one can replace another.
#[derive(Default)]
pub(crate) struct Page<'a> {
    pub animation: Option<Animation<'a>>,
    /// Where the theme switch starts.
    pub theme: Theme,
    pub warnings: &'a [String],
    pub tables: &'a [Table],
    /// A message that is shown over the figure, unless it is empty.
    pub problem: &'a str,
    /// Names this version of a page that is served. Such a page keeps asking its server for a newer one.
    pub edition: Option<&'a str>,
}

impl Page<'_> {
    pub fn html(&self) -> String {
        let mut title = "lobshot";
        let mut figure = String::new();
        if let Some(animation) = self.animation {
            title = &animation.scene.title;
            figure = animation.html();
        }
        let mut edition_attribute = String::new();
        let mut reloading_script = "";
        if let Some(edition) = self.edition {
            edition_attribute = format!(" data-edition=\"{}\"", escaped(edition));
            reloading_script = include_str!("live.js");
        }
        format!(
            include_str!("page.html"),
            title = escaped(title),
            style = include_str!("player.css"),
            script = include_str!("player.js"),
            problem = escaped(self.problem),
            theme = self.theme.name(),
            edition = edition_attribute,
            figure = figure,
            results = self.results_html(),
            live = reloading_script,
        )
    }

    fn results_html(&self) -> String {
        let mut html = String::new();
        for warning in self.warnings {
            html += &format!("<p class=\"warning\">{}</p>\n", escaped(warning));
        }
        for table in self.tables.iter().filter(|table| !table.is_empty()) {
            html += &table_html(table);
        }
        html
    }
}

/// A scene, and the scenario's time that the player shows beside it.
#[derive(Clone, Copy)]
pub(crate) struct Animation<'a> {
    pub scene: &'a Scene,
    pub readout: Readout,
}

impl Animation<'_> {
    /// The SVG, inside an element whose attributes tell the page's script how to play it.
    fn html(self) -> String {
        let Scene { duration, repeat, width, height, .. } = self.scene;
        let Readout { start, delay, rate, stop } = self.readout;
        format!(
            "<div data-duration=\"{duration}\" data-repeat=\"{repeat}\" data-start=\"{start}\" \
             data-delay=\"{delay}\" data-rate=\"{rate}\" data-stop=\"{stop}\" \
             data-width=\"{width}\" data-height=\"{height}\">{}</div>",
            svg::document(self.scene),
        )
    }
}

/// How the number beside the scrubber follows the animation.
#[derive(Clone, Copy)]
pub(crate) struct Readout {
    /// The number that it shows at first.
    pub start: f64,
    /// The seconds of animation before it starts to count.
    pub delay: f64,
    /// How much it rises in each second of animation.
    pub rate: f64,
    /// The number at which it stops.
    pub stop: f64,
}

fn table_html(table: &Table) -> String {
    let row_count = table.row_count();
    let mut html = String::from("<div class=\"table\" tabindex=\"0\"><table>\n");
    html += &row_html(table, "th", |column| column.heading);
    for row in 0..row_count.min(MOST_ROWS) {
        html += &row_html(table, "td", |column| &column.cells[row]);
    }
    html += "</table></div>\n";
    if row_count > MOST_ROWS {
        html += &format!("<p class=\"note\">These are the first {MOST_ROWS} of {row_count} rows.</p>\n");
    }
    html
}

fn row_html(table: &Table, cell_tag: &str, entry: impl Fn(&Column) -> &str) -> String {
    let mut html = String::from("<tr>");
    for column in &table.columns {
        let class = match column.alignment {
            Alignment::Left => "",
            Alignment::Right => " class=\"number\"",
        };
        html += &format!("<{cell_tag}{class}>{}</{cell_tag}>", escaped(entry(column)));
    }
    html + "</tr>\n"
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
