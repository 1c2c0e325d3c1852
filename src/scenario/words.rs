//! `[words]`: the author's phrases, decimal mark and language.

use std::sync::LazyLock;

use super::checker::Checker;
use super::findings::{Checked, Reported};
use super::values::{label, template};
use crate::diagnostic::{either, nearest};
use crate::spec::{self, Key, Label, WordsSpec};
use crate::words::{Field, Phrase, Piece, Words, pieces};

/// Phrases fill one another's fields, so each repeat could double what is said.
const MOST_REPEATS: usize = 2;

pub(super) fn check(checker: &mut Checker<'_>, table: &Key<WordsSpec>) -> Checked<Words> {
    let Some(spec) = &table.value else {
        return checker.refuse(table.site, "must be a table", "`lobshot words` prints one to start from");
    };
    let mut words = Words::default();
    let mut checked = Ok(());
    for (name, key) in spec {
        checked = checked.and(entry(checker, &VOCABULARY, name, key, &mut words));
    }
    checked.map(|()| words)
}

/// What can be replaced.
struct Vocabulary {
    /// The key of each of [`Phrase::ALL`].
    phrases: Vec<String>,
    terms: Vec<&'static str>,
}

/// It is built once, since a drag checks the file again for every drawing.
static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| Vocabulary {
    phrases: Phrase::ALL.iter().map(|phrase| phrase.key()).collect(),
    terms: spec::terms(),
});

#[inline(never)]
fn entry(
    checker: &mut Checker<'_>,
    vocabulary: &Vocabulary,
    name: &str,
    key: &Key<Label>,
    words: &mut Words,
) -> Checked<()> {
    let term = name
        .strip_prefix(Words::TERM_PREFIX)
        .and_then(|word| vocabulary.terms.iter().find(|term| **term == word));
    if let Some(index) = vocabulary.phrases.iter().position(|known| known == name) {
        let phrase = Phrase::ALL[index];
        words.replace(phrase, replacement(checker, key, phrase.english())?);
    } else if let Some(term) = term {
        words.terms.insert(term, replacement(checker, key, term)?);
    } else if name == "decimal" {
        words.decimal = decimal(checker, key)?;
    } else if name == "language" {
        words.language = Some(language(checker, key)?);
    } else {
        return Err(unknown(checker, vocabulary, name, key));
    }
    Ok(())
}

fn unknown(checker: &mut Checker<'_>, vocabulary: &Vocabulary, name: &str, key: &Key<Label>) -> Reported {
    let terms: Vec<String> =
        vocabulary.terms.iter().map(|term| format!("{}{term}", Words::TERM_PREFIX)).collect();
    let known: Vec<&str> =
        vocabulary.phrases.iter().chain(&terms).map(String::as_str).chain(["decimal", "language"]).collect();
    let hint = match nearest(name, &known) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => "`lobshot words` prints every phrase with its name".into(),
    };
    checker.report(
        checker.sites.key_place(key.site).error(format!("unknown phrase `{name}` in [words]")).hint(hint),
    )
}

/// A template that has no field but those of the `english` one.
fn replacement(checker: &mut Checker<'_>, key: &Key<Label>, english: &str) -> Checked<String> {
    let text = template(checker, key)?;
    let known: Vec<&str> = fields(english).map(|field| field.name).collect();
    for field in fields(&text) {
        let written = &text[field.span.clone()];
        if !known.contains(&field.name) || field.format.is_some() {
            let hint = match &known[..] {
                [] => format!("it has no fields: in English it is \"{english}\""),
                known => format!("its fields are {}, as in \"{english}\"", either(known)),
            };
            return checker.refuse(key.site, &format!("has no field {written}"), hint);
        }
        if fields(&text).filter(|other| other.name == field.name).count() > MOST_REPEATS {
            return checker.refuse(
                key.site,
                &format!("has {written} more than twice"),
                "say it once or twice",
            );
        }
    }
    Ok(text)
}

fn fields(template: &str) -> impl Iterator<Item = Field<'_>> {
    pieces(template).filter_map(|piece| if let Piece::Field(field) = piece { Some(field) } else { None })
}

fn decimal(checker: &mut Checker<'_>, key: &Key<Label>) -> Checked<char> {
    match label(checker, key)?.parse::<char>() {
        Ok(mark) if !mark.is_alphanumeric() => Ok(mark),
        _ => checker.refuse(key.site, "must be one mark", "write \",\" or \".\""),
    }
}

/// A tag in the form of BCP 47. Whether its parts are registered is not checked.
fn language(checker: &mut Checker<'_>, key: &Key<Label>) -> Checked<String> {
    const LONGEST_PART: usize = 8;
    const LONGEST_TAG: usize = 64;
    let tag = label(checker, key)?.replace('_', "-");
    let is_part = |part: &str| {
        (1..=LONGEST_PART).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    if tag.len() <= LONGEST_TAG && tag.split('-').all(is_part) {
        return Ok(tag);
    }
    checker.refuse(key.site, "is not a language tag", "write it like \"de\", \"ja\" or \"pt-BR\"")
}
