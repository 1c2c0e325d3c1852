//! The manual's pages, and as much of Markdown as they use.

use std::fs;
use std::path::PathBuf;

pub fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain(["README.md".into()])
        .collect()
}

/// The blocks of code in one language.
pub fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split(&format!("```{language}\n")).skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
}

/// The lines that are in no block of code.
pub fn prose(page: &str) -> impl Iterator<Item = &str> {
    page.split("```").step_by(2).flat_map(str::lines)
}

/// What stands under a heading of the second level.
pub fn section<'a>(page: &'a str, heading: &str) -> &'a str {
    page.split("\n## ").find(|section| section.lines().next() == Some(heading)).unwrap()
}

/// The cells of each row of the tables in a text, without their headings.
pub fn rows(text: &str) -> impl Iterator<Item = Vec<&str>> {
    let tables = text.split("\n\n").filter(|paragraph| paragraph.starts_with('|'));
    tables.flat_map(|table| table.lines().skip(2)).map(cells)
}

fn cells(row: &str) -> Vec<&str> {
    // A bar within a cell has a backslash before it, and so no space.
    row[1..].split_terminator(" |").map(str::trim).collect()
}
