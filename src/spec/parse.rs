//! The text of a file or of a `--set`, as a tree.

use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeInteger, DeTable, DeValue};

use super::syntax;
use super::tree::{Data, Entry, Node, Origin};
use crate::diagnostic::{Diagnostic, Error, Place, Source};

/// Keys are found by a linear search, so a table keeps no more than this. None declares as many,
/// so one that loses keys is refused anyway, for those that it keeps.
const MOST_KEYS: usize = 64;

/// The most parts of a key in `--set`. No declared key has as many, and each adds a level of recursion.
const DEEPEST_ASSIGNMENT: usize = 8;

/// Reads a whole file.
pub(super) fn document(source: &Arc<Source>) -> Result<Node, Error> {
    let (table, errors) = DeTable::parse_recoverable(&source.text);
    Error::unless_empty(syntax::explain(source, table.get_ref(), &errors))?;
    let mut builder = Builder { source, offset: 0, errors: Vec::new() };
    let data = builder.table(table.get_ref(), Origin::File);
    Error::unless_empty(builder.errors)?;
    Ok(Node { data, place: source.place(0..0), origin: Origin::File })
}

/// Reads `table.key=VALUE` as a document of that one key.
pub(super) fn assignment(text: &str) -> Result<Node, Error> {
    let source = Source::new("--set", text);
    let (path, value) = text.split_once('=').unwrap_or((text, ""));
    if value.trim().is_empty() || path.split('.').count() > DEEPEST_ASSIGNMENT {
        let error = source.place(0..text.len()).error("`--set` needs a key and a value");
        return Err(error.hint("write it like --set weapon.speed=700").into());
    }
    let offset = text.len() - value.trim_start().len();
    let mut node = assigned_value(&source, offset, value.trim())?;
    let mut end = path.len();
    for key in path.rsplit('.') {
        let place = source.place(end - key.len()..end);
        end = end.saturating_sub(key.len() + 1);
        let entry = Entry { key: key.trim().to_lowercase(), place: place.clone(), node };
        node = Node { data: Data::Table(vec![entry]), place, origin: Origin::Flag };
    }
    Ok(node)
}

/// Reads the `value` that starts at `offset` in an assignment.
fn assigned_value(source: &Arc<Source>, offset: usize, value: &str) -> Result<Node, Error> {
    let place = source.place(offset..offset + value.len());
    match DeValue::parse(value) {
        Ok(parsed) => {
            let mut builder = Builder { source, offset, errors: Vec::new() };
            let node = builder.node(&parsed, Origin::Flag);
            Error::unless_empty(builder.errors)?;
            Ok(node)
        }
        Err(error) if value.starts_with(['[', '{']) => {
            let hint =
                "write the value as in a file, and quote it for the shell: --set 'figure.hide=[\"grid\"]'";
            Err(place.error(error.message()).hint(hint).into())
        }
        // The shell has removed any quotes, so a bare word is text.
        Err(_) => Ok(Node { data: Data::Text(value.into()), place, origin: Origin::Flag }),
    }
}

/// Turns the parser's values into nodes.
struct Builder<'a> {
    source: &'a Arc<Source>,
    /// Where the parsed text starts in the source.
    offset: usize,
    errors: Vec<Diagnostic>,
}

impl Builder<'_> {
    fn node(&mut self, value: &Spanned<DeValue<'_>>, origin: Origin) -> Node {
        let data = match value.get_ref() {
            DeValue::String(text) => Data::Text(text.to_string()),
            DeValue::Integer(integer) => integer_data(integer),
            DeValue::Float(float) => Data::Real(float.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::Boolean(flag) => Data::Flag(*flag),
            DeValue::Datetime(_) => Data::Date,
            DeValue::Array(items) => Data::List(items.iter().map(|item| self.node(item, origin)).collect()),
            DeValue::Table(table) => self.table(table, origin),
        };
        Node { data, place: self.place(value), origin }
    }

    fn table(&mut self, table: &DeTable<'_>, origin: Origin) -> Data {
        let mut written: Vec<_> = table.iter().collect();
        written.sort_by_key(|(key, _)| key.span().start);
        let mut entries = Vec::new();
        for (key, value) in written {
            let place = self.place(key);
            let key = key.get_ref().to_lowercase();
            let origin = if key == "variant" { origin.max(Origin::Variant) } else { origin };
            let node = self.node(value, origin);
            self.add(&mut entries, Entry { key, place, node });
        }
        Data::Table(entries)
    }

    /// To TOML, `Weapon` and `weapon` are two tables. Here they are one, and so are `[[Variant]]` and `[[variant]]`.
    fn add(&mut self, entries: &mut Vec<Entry>, entry: Entry) {
        let Some(first) = entries.iter_mut().find(|first| first.key == entry.key) else {
            if entries.len() < MOST_KEYS {
                entries.push(entry);
            }
            return;
        };
        match (&mut first.node.data, entry.node.data) {
            (Data::Table(own), Data::Table(more)) => {
                for entry in more {
                    self.add(own, entry);
                }
            }
            (Data::List(own), Data::List(more)) if own.iter().chain(&*more).all(Node::is_table) => {
                let mut all = [&own[..], &more[..]].concat();
                all.sort_by(|a, b| a.place.order().cmp(&b.place.order()));
                *own = all.into();
            }
            _ => {
                let error = entry.place.error(format!("`{}` is given twice", entry.key));
                self.errors.push(error.hint("letter case does not matter; keep one"));
            }
        }
    }

    fn place<T>(&self, spanned: &Spanned<T>) -> Place {
        let span = spanned.span();
        self.source.place(self.offset + span.start..self.offset + span.end)
    }
}

fn integer_data(integer: &DeInteger<'_>) -> Data {
    match i128::from_str_radix(integer.as_str(), integer.radix()) {
        Ok(integer) => u64::try_from(integer).map_or(Data::Real(integer as f64), Data::Whole),
        Err(_) => Data::Real(f64::INFINITY),
    }
}
