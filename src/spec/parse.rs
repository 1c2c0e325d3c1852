//! The text of a file or of a flag, as a tree.

use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeInteger, DeTable, DeValue};

use super::syntax;
use super::tree::{Data, Entry, Node, Origin};
use crate::diagnostic::{Diagnostic, Error, Place, Source};
use crate::order::Order;

/// Keys are found by a linear search, so a table keeps no more than this. None may have as many,
/// so one that loses keys is refused anyway, for those that it keeps.
const MOST_KEYS: usize = 512;

/// The most parts of a key in `--set` or a sweep. No declared key has as many, and each adds a level of recursion.
pub(super) const DEEPEST_ASSIGNMENT: usize = 8;

/// Reads a whole file.
pub(super) fn document(source: &Arc<Source>, origin: Origin) -> Result<Node, Error> {
    let (table, errors) = DeTable::parse_recoverable(&source.text);
    Error::unless_empty(syntax::explain(source, table.get_ref(), &errors))?;
    let mut builder = Builder { source, offset: 0, errors: Vec::new() };
    let data = builder.table(table.get_ref(), origin);
    Error::unless_empty(builder.errors)?;
    Ok(Node::new(data, source.place(0..0), origin))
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
    let mut node = assigned_value(&source, offset, value.trim(), "'figure.hide=[\"grid\"]'")?;
    let mut end = path.len();
    for key in path.rsplit('.') {
        let place = source.place(end - key.len()..end);
        end = end.saturating_sub(key.len() + 1);
        let entry = Entry { key: key.trim().to_lowercase(), place: place.clone(), node };
        node = Node::new(Data::Table(vec![entry]), place, Origin::Flag);
    }
    Ok(node)
}

/// Reads the table that `--track` gives, as a document of `target.track`.
pub(super) fn track(text: &str) -> Result<Node, Error> {
    let source = Source::new("--track", text.trim());
    let track = assigned_value(&source, 0, text.trim(), "'{ file = \"run.csv\", rate = 25 }'")?;
    let place = track.place.clone();
    Ok(flag_table(vec![("target", flag_table(vec![("track", track)], &place))], &place))
}

/// Reads the `--sweep` flags as a document of their `[[sweep]]` tables, if there are any.
pub(super) fn sweeps(texts: &[String]) -> Result<Option<Node>, Error> {
    let tables: Arc<[Node]> = texts.iter().map(|text| sweep(text)).collect::<Result<_, _>>()?;
    let Some(place) = tables.last().map(|table| table.place.clone()) else { return Ok(None) };
    let list = flag_node(Data::List(tables), &place);
    Ok(Some(flag_table(vec![("sweep", list)], &place)))
}

/// Reads `KEY=FROM:TO:STEPS`, in which the steps are optional, or `KEY=a,b,c`.
fn sweep(text: &str) -> Result<Node, Error> {
    const RANGE_KEYS: [&str; 3] = ["from", "to", "steps"];

    let source = Source::new("--sweep", text);
    let whole = source.place(0..text.len());
    let refuse = |message: &str| {
        let hint = "write it like --sweep weapon.speed=20:30:11, or --sweep solver.pitch=15,30,45";
        Err(whole.error(message).hint(hint).into())
    };
    let (key, written) = text.split_once('=').unwrap_or((text, ""));
    let listed = split_outside_brackets(written, ',');
    let ranged = split_outside_brackets(written, ':');
    let is_range = listed.len() == 1 && ranged.len() > 1;
    let mut values = Vec::new();
    let mut offset = text.len() - written.len();
    for part in if is_range { ranged } else { listed } {
        if part.trim().is_empty() {
            return refuse("`--sweep` needs a key and its values");
        }
        let start = offset + part.len() - part.trim_start().len();
        values.push(assigned_value(&source, start, part.trim(), "'target.position=[50, 0],[60, 5]'")?);
        offset += part.len() + 1;
    }

    let mut entries = vec![("key", flag_node(Data::Text(key.into()), &source.place(0..key.len())))];
    if !is_range {
        entries.push(("values", flag_node(Data::List(values.into()), &whole)));
    } else if values.len() <= RANGE_KEYS.len() {
        entries.extend(RANGE_KEYS.into_iter().zip(values));
    } else {
        return refuse("a range has at most three parts");
    }
    Ok(flag_table(entries, &whole))
}

/// Splits at each `separator` that is in no bracket and no string, so that a value can be a vector or a call.
fn split_outside_brackets(text: &str, separator: char) -> Vec<&str> {
    let mut depth = 0;
    let mut quote = None;
    let separates = |character: char| {
        match character {
            _ if quote == Some(character) => quote = None,
            _ if quote.is_some() => {}
            '"' | '\'' => quote = Some(character),
            '[' | '{' | '(' => depth += 1,
            ']' | '}' | ')' => depth -= 1,
            _ => return character == separator && depth == 0,
        }
        false
    };
    text.split(separates).collect()
}

fn flag_node(data: Data, place: &Place) -> Node {
    Node::new(data, place.clone(), Origin::Flag)
}

fn flag_table(entries: Vec<(&str, Node)>, place: &Place) -> Node {
    let entry = |(key, node): (&str, Node)| Entry { key: key.into(), place: node.place.clone(), node };
    flag_node(Data::Table(entries.into_iter().map(entry).collect()), place)
}

/// Reads the `value` that starts at `offset` in a flag's text. The `example` of that flag has brackets.
fn assigned_value(source: &Arc<Source>, offset: usize, value: &str, example: &str) -> Result<Node, Error> {
    let place = source.place(offset..offset + value.len());
    match DeValue::parse(value) {
        Ok(parsed) => {
            let mut builder = Builder { source, offset, errors: Vec::new() };
            let node = builder.node(&parsed, Origin::Flag);
            Error::unless_empty(builder.errors)?;
            Ok(node)
        }
        Err(error) if value.starts_with(['[', '{']) => {
            let hint = format!(
                "write the value as in a file, and quote it for the shell: {} {example}",
                source.name
            );
            Err(place.error(error.message()).hint(hint).into())
        }
        // The shell has removed any quotes, so a bare word is text.
        Err(_) => Ok(Node::new(Data::Text(value.into()), place, Origin::Flag)),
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
        Node::new(data, self.place(value), origin)
    }

    fn table(&mut self, table: &DeTable<'_>, origin: Origin) -> Data {
        let mut written: Vec<_> = table.iter().collect();
        written.order_by_key(|(key, _)| key.span().start);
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
                all.order_by(|a, b| a.place.order().cmp(&b.place.order()));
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
