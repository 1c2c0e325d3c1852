//! A scene as one self-contained HTML page, with controls to play it and tables to go with it.

use serde::Serialize;

use super::svg;
use super::table::{Alignment, Column, Table};
use crate::color::Theme;
use crate::scene::Slider;
use crate::scene::{Node, Scene};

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
    /// Whether a newer page is being drawn.
    pub is_redrawing: bool,
    /// Names this version of a page that is served. Such a page keeps asking its server for a newer one.
    pub edition: Option<&'a str>,
}

impl Page<'_> {
    pub fn html(&self) -> String {
        let mut title = "lobshot";
        let mut figure = String::new();
        if let Some(animation) = &self.animation {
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
            state = self.state(),
            results = self.results_html(),
            live = reloading_script,
        )
    }

    /// The classes by which the page's style hides the controls, or says that it is busy.
    fn state(&self) -> String {
        let is_still = !self
            .animation
            .as_ref()
            .is_some_and(|animation| animation.scene.nodes.iter().any(Node::is_animated));
        let classes = [(is_still, "still"), (self.is_redrawing, "redrawing")];
        let classes: Vec<&str> =
            classes.into_iter().filter(|(holds, _)| *holds).map(|(_, class)| class).collect();
        classes.join(" ")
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
pub(crate) struct Animation<'a> {
    pub scene: &'a Scene,
    /// The same on a narrow page, which takes its place on a phone.
    pub phone_scene: Option<&'a Scene>,
    pub readout: Readout<'a>,
}

impl Animation<'_> {
    /// The SVG, inside an element that tells the page's script how to play it. The phone's waits in a template,
    /// so that the page has only one of each marker.
    fn html(&self) -> String {
        let Scene { duration, repeat, width, height, .. } = self.scene;
        let Readout { starts, delay, rate, span, slider } = &self.readout;
        let timing = serde_json::json!({
            "duration": duration, "repeat": repeat, "width": width, "height": height,
            "starts": starts, "delay": delay, "rate": rate, "span": span,
            "slider": slider,
        });
        let phone = self.phone_scene.map(|scene| format!("<template>{}</template>", svg::document(scene)));
        format!(
            "<div data-timing=\"{}\">{}{}</div>",
            escaped(&timing.to_string()),
            svg::document(self.scene),
            phone.unwrap_or_default(),
        )
    }
}

/// How the number beside the scrubber follows the animation.
pub(crate) struct Readout<'a> {
    /// One for each variant.
    pub starts: Vec<Start<'a>>,
    /// The seconds of animation before it starts to count.
    pub delay: f64,
    /// How much it rises in each second of animation.
    pub rate: f64,
    /// How much it rises in all.
    pub span: f64,
    /// If there is one, the scrubber sets its value in place of the time.
    pub slider: Option<&'a Slider>,
}

/// The number that a variant shows at first.
#[derive(Serialize)]
pub(crate) struct Start<'a> {
    pub name: &'a str,
    pub time: f64,
}

fn table_html(table: &Table) -> String {
    let row_count = table.row_count();
    let mut html = String::from("<div class=\"table\" tabindex=\"0\"><table>\n");
    html += &row_html(table, |column, class| format!("<th{class}>{}</th>", escaped(&column.heading)));
    for row in 0..row_count.min(MOST_ROWS) {
        // On a phone a row is a card, in which each cell stands under its own heading.
        html += &row_html(table, |column, class| {
            format!(
                "<td{class} data-heading=\"{}\">{}</td>",
                escaped(&column.heading),
                escaped(&column.cells[row])
            )
        });
    }
    html += "</table></div>\n";
    if row_count > MOST_ROWS {
        html += &format!("<p class=\"note\">These are the first {MOST_ROWS} of {row_count} rows.</p>\n");
    }
    html
}

/// `cell` is given each column, and the attribute that aligns it.
fn row_html(table: &Table, cell: impl Fn(&Column, &str) -> String) -> String {
    let mut html = String::from("<tr>");
    for column in &table.columns {
        let class = match column.alignment {
            Alignment::Left => "",
            Alignment::Right => " class=\"number\"",
        };
        html += &cell(column, class);
    }
    html + "</tr>\n"
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
