//! Text and tables as HTML.

use crate::render::table::{Alignment, Column, Table};
use crate::words::{Phrase, Words};

/// Nobody reads more rows than this, and they make the page slow.
const MOST_ROWS: usize = 2000;

pub(super) fn table_html(table: &Table, words: &Words) -> String {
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
        let note = words
            .fill(Phrase::FirstRows, &[("shown", &MOST_ROWS.to_string()), ("count", &row_count.to_string())]);
        html += &format!("<p class=\"note\">{}</p>\n", escaped(&note));
    }
    html
}

/// `cell` is given each column, and the attribute that aligns it.
fn row_html(table: &Table, cell: impl Fn(&Column, &str) -> String) -> String {
    let mut html = String::from("<tr>");
    for column in &table.columns {
        html += &cell(column, class_of(column));
    }
    html + "</tr>\n"
}

/// The attribute that aligns a column's cells.
pub(super) fn class_of(column: &Column) -> &'static str {
    match column.alignment {
        Alignment::Left => "",
        Alignment::Right => " class=\"number\"",
    }
}

pub(super) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
