//! The list of launches as HTML, with what its script needs to sort it and to play one.

use super::html::{class_of, escaped};
use crate::render::table::Table;
use crate::words::{Phrase, Words};

/// The launch's number is its table's first column.
pub(crate) struct LaunchList {
    pub table: Table,
    pub miss_column: Option<usize>,
    /// One for each of the table's rows.
    pub rows: Vec<LaunchRow>,
    /// How many rows there would be with no limit.
    pub count: usize,
}

pub(crate) struct LaunchRow {
    /// Counted from 1.
    pub number: usize,
    /// `None` if there was no shot.
    pub miss: Option<f64>,
    pub is_played: bool,
}

impl LaunchList {
    /// Only a page that `is_served` has anything that could draw another launch.
    pub(super) fn html(&self, words: &Words, is_served: bool) -> String {
        let say = |phrase| escaped(&words.say(phrase));
        let mut html = String::new();
        if is_served {
            html += &format!("<p class=\"note\">{}</p>\n", say(Phrase::ChooseLaunch));
        }
        html += &format!(
            "<div id=\"launches\" class=\"table\" tabindex=\"0\"><table aria-label=\"{}\">\n<thead><tr>",
            say(Phrase::Launches)
        );
        for (index, column) in self.table.columns.iter().enumerate() {
            let heading = escaped(&column.heading);
            let cell = match index {
                0 => format!("<button data-sort=\"order\">{heading}</button>"),
                _ if Some(index) == self.miss_column => {
                    format!("<button data-sort=\"miss\">{heading}</button>")
                }
                _ => heading,
            };
            html += &format!("<th{}>{cell}</th>", class_of(column));
        }
        html += "</tr></thead>\n<tbody>\n";
        for (order, row) in self.rows.iter().enumerate() {
            html += &self.row_html(order, row, is_served);
        }
        html += "</tbody></table></div>\n";
        if self.count > self.rows.len() {
            let fields = [("shown", self.rows.len().to_string()), ("count", self.count.to_string())];
            let note = words
                .fill(Phrase::WorstRows, &fields.each_ref().map(|(name, value)| (*name, value.as_str())));
            html += &format!("<p class=\"note\">{}</p>\n", escaped(&note));
        }
        html
    }

    fn row_html(&self, order: usize, row: &LaunchRow, is_served: bool) -> String {
        let miss = row.miss.map(|miss| format!(" data-miss=\"{miss:.6e}\"")).unwrap_or_default();
        let current = if row.is_played { " aria-current=\"true\"" } else { "" };
        let mut html = format!("<tr data-order=\"{order}\" data-launch=\"{}\"{miss}{current}>", row.number);
        for (index, column) in self.table.columns.iter().enumerate() {
            let text = escaped(&column.cells[order]);
            let cell = if index == 0 && is_served { format!("<button>{text}</button>") } else { text };
            html += &format!("<td{}>{cell}</td>", class_of(column));
        }
        html + "</tr>\n"
    }
}
