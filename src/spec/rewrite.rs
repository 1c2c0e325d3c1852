//! Writes edits into a file's text, and leaves the rest of it as it is.

use std::ops::Range;
use std::sync::Arc;

use super::dotted::DottedKey;
use super::edit::Edit;
use super::parse;
use super::tree::{Data, Node, Origin};
use crate::diagnostic::{Error, Source};
use crate::text::quoted;

/// The text of `source` with the `edits`. `edited` is the file over its bases, which has them already.
pub(super) fn rewritten(source: &Arc<Source>, edited: &Node, edits: &[Edit]) -> Result<String, Error> {
    let mut source = Arc::clone(source);
    for edit in edits {
        let own = parse::document(&source, Origin::File)?;
        let Some(Splice { span, text }) = splice(&source.text, &own, edited, &edit.key) else { continue };
        let mut whole = source.text.clone();
        whole.replace_range(span, &text);
        source = Source::new(source.name.as_str(), whole);
    }
    Ok(source.text.clone())
}

/// Text to put in the place of some bytes.
struct Splice {
    span: Range<usize>,
    text: String,
}

/// What makes the file's `own` tree have the `edited` value of a key. `None` if that is only in a flag.
fn splice(text: &str, own: &Node, edited: &Node, key: &DottedKey) -> Option<Splice> {
    let written: Vec<&Node> = key.trail(own).collect();
    let wanted: Vec<&Node> = key.trail(edited).collect();
    let last = written.last()?;
    if !last.is_table() {
        return Some(Splice { span: last.place.span(), text: inline(wanted.get(written.len() - 1)?) });
    }
    // A list is not merged, so one that is missing or is a base's is written whole.
    let end = (written.len()..wanted.len()).find(|&depth| !wanted[depth].is_table())?;
    // A table that only dotted keys or other headers imply has no place of its own to add to.
    let start = written.iter().rposition(|node| node.is_table() && node.place.text().starts_with(['[', '{']));
    let mut parts = key.parts()[start.unwrap_or(0)..end].to_vec();
    // The 1 that picks a lone table is no key.
    parts.retain(|part| *part != "1");
    let entry = format!("{} = {}", parts.join("."), inline(wanted[end]));
    Some(addition(text, written[start.unwrap_or(0)], &entry))
}

/// Makes `entry` the first of a table, which is inline, has a header, or is the top level.
fn addition(text: &str, table: &Node, entry: &str) -> Splice {
    let start = table.place.span().start;
    let at = |byte: usize, text: String| Splice { span: byte..byte, text };
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    match table.place.text().chars().next() {
        Some('{') if table.entries().is_empty() => at(start + 1, format!(" {entry} ")),
        Some('{') => at(text.len() - text[start + 1..].trim_start_matches(' ').len(), format!("{entry}, ")),
        Some(_) => {
            let header_end = text[start..].find(['\r', '\n']).map_or(text.len(), |length| start + length);
            at(header_end, format!("{line_end}{entry}"))
        }
        None => {
            let first = table.entries().first().map_or(text.len(), |entry| entry.place.span().start);
            at(text[..first].rfind('\n').map_or(0, |newline| newline + 1), format!("{entry}{line_end}"))
        }
    }
}

/// A value as TOML on one line.
fn inline(node: &Node) -> String {
    /// From here on a number without a point would be too large for one of TOML's integers.
    const LARGEST_PLAIN: f64 = 1e15;
    match &node.data {
        Data::Whole(whole) => whole.to_string(),
        Data::Real(real) if real.abs() < LARGEST_PLAIN => real.to_string(),
        Data::Real(real) => format!("{real:e}"),
        Data::Text(text) => quoted(text),
        Data::Flag(flag) => flag.to_string(),
        Data::Date | Data::Open => node.place.text().into(),
        Data::List(items) => format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", ")),
        Data::Table(entries) => {
            let entries = entries
                .iter()
                .map(|entry| format!("{} = {}", bare_or_quoted(&entry.key), inline(&entry.node)));
            format!("{{ {} }}", entries.collect::<Vec<_>>().join(", "))
        }
    }
}

fn bare_or_quoted(key: &str) -> String {
    let is_bare = !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if is_bare { key.into() } else { quoted(key) }
}
