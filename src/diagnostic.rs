//! A message with its place and a hint.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::text::printable;

/// More mistakes than this in one report bury the first, which is often the cause of the rest.
pub(crate) const MOST_REPORTED: usize = 20;

/// What went wrong: one or more mistakes, each with its place and a hint where there is one.
///
/// It displays as a compiler's messages do.
#[derive(Clone)]
pub struct Error(Vec<Diagnostic>);

impl Error {
    /// An error with this message, for a [`Predictor`](crate::Predictor) to return.
    pub fn new(message: impl Into<String>) -> Self {
        Diagnostic::new(message).into()
    }

    /// Succeeds if there is nothing to report.
    pub(crate) fn unless_empty(diagnostics: Vec<Diagnostic>) -> Result<(), Self> {
        if diagnostics.is_empty() { Ok(()) } else { Err(Self(diagnostics)) }
    }

    pub(crate) fn into_diagnostics(self) -> Vec<Diagnostic> {
        self.0
    }

    /// The first mistake's message, without its place or hint.
    pub(crate) fn summary(&self) -> String {
        self.0.first().map_or_else(String::new, |first| clipped(&first.message))
    }

    /// Says what was going on when each mistake happened.
    pub(crate) fn during(self, context: &str) -> Self {
        self.0.into_iter().map(|diagnostic| diagnostic.during(context)).collect()
    }

    /// Points the mistakes that have no place of their own at `place`.
    pub(crate) fn placed(mut self, place: Option<&Place>) -> Self {
        for diagnostic in self.0.iter_mut().filter(|diagnostic| diagnostic.place.is_none()) {
            diagnostic.place = place.cloned();
        }
        self
    }

    pub(crate) fn render(&self, colour: bool) -> String {
        let mut parts: Vec<String> =
            self.0.iter().take(MOST_REPORTED).map(|one| one.render(colour)).collect();
        if self.0.len() > MOST_REPORTED {
            parts.push(format!("error: only the first {MOST_REPORTED} mistakes are shown"));
        }
        parts.join("\n\n")
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl FromIterator<Diagnostic> for Error {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(diagnostics: I) -> Self {
        Self(diagnostics.into_iter().collect())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

// The same as `Display`, so that `?` in `main` and `unwrap` show the message as it was meant.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// One mistake.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Diagnostic {
    pub message: String,
    pub place: Option<Place>,
    /// What to do about it.
    pub hint: Option<String>,
}

impl Diagnostic {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), place: None, hint: None }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub fn at(self, place: &Place) -> Self {
        Self { place: Some(place.clone()), ..self }
    }

    /// Says what was going on when it happened.
    pub fn during(self, context: &str) -> Self {
        Self { message: format!("{context}: {}", self.message), ..self }
    }

    fn render(&self, colour: bool) -> String {
        let lines = |text: &str| text.lines().map(clipped).collect::<Vec<_>>().join("\n");
        let mut group = Group::with_title(Level::ERROR.primary_title(lines(&self.message)));
        if let Some(place) = &self.place {
            let Excerpt { line, text, span } = place.excerpt();
            let snippet = Snippet::source(text).line_start(line).path(printable(&place.source.name));
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(span)));
        }
        if let Some(hint) = &self.hint {
            group = group.element(Level::HELP.message(lines(hint)));
        }
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

/// A line of a message, which may quote any amount of the user's text.
fn clipped(line: &str) -> String {
    /// In bytes. It is more than any of our own sentences needs.
    const LONGEST: usize = 500;
    let end = line.floor_char_boundary(LONGEST);
    printable(&line[..end]) + if end < line.len() { "…" } else { "" }
}

/// A stretch of a source, with a stand-in for each character that would steer a terminal.
fn visible(text: &str) -> String {
    let is_safe =
        |c: char| c == '\t' || (!c.is_control() && !printable(c.encode_utf8(&mut [0; 4])).is_empty());
    text.chars().map(|c| if is_safe(c) { c } else { char::REPLACEMENT_CHARACTER }).collect()
}

/// A named text that messages can point into: a file, or a flag's value.
#[derive(Debug)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { name: name.into(), text: text.into() })
    }

    /// The place of these bytes, widened to whole characters and cut off at the end of the text.
    pub fn place(self: &Arc<Self>, span: Range<usize>) -> Place {
        let start = self.text.floor_char_boundary(span.start);
        let end = self.text.ceil_char_boundary(span.end.min(self.text.len())).max(start);
        Place { source: Arc::clone(self), span: start..end }
    }
}

/// A stretch of a source, on character boundaries.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    source: Arc<Source>,
    span: Range<usize>,
}

impl Place {
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self)
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.span.clone()]
    }

    /// In bytes of its source.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// In the units of UTF-16, by which a browser counts.
    pub fn utf16_span(&self) -> Range<usize> {
        let start = self.source.text[..self.span.start].encode_utf16().count();
        start..start + self.text().encode_utf16().count()
    }

    pub fn is_in(&self, source: &Arc<Source>) -> bool {
        Arc::ptr_eq(&self.source, source)
    }

    /// A part of this place, in bytes from its start.
    pub fn part(&self, span: Range<usize>) -> Self {
        self.source.place(self.span.start + span.start..self.span.start + span.end)
    }

    /// The place of some bytes of the `text` that is written here. With escapes in the string, those are not the
    /// source's, and it is the whole.
    pub fn within_text(&self, text: &str, span: Range<usize>) -> Self {
        match self.text().find(text) {
            Some(start) if !text.is_empty() => self.part(start + span.start..start + span.end),
            _ => self.clone(),
        }
    }

    pub fn source_name(&self) -> &str {
        &self.source.name
    }

    /// The source's name and the first byte, by which places sort into reading order.
    pub fn order(&self) -> (&str, usize) {
        (&self.source.name, self.span.start)
    }

    /// Counted from 1.
    pub fn line(&self) -> usize {
        self.source.text[..self.span.start].bytes().filter(|&byte| byte == b'\n').count() + 1
    }

    fn excerpt(&self) -> Excerpt {
        // A file may be one enormous line, of which a screenful is enough.
        const CONTEXT: usize = 4096;
        let text = self.source.text.as_str();
        let before = &text[..self.span.start];
        let start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let start = start.max(text.floor_char_boundary(self.span.start.saturating_sub(CONTEXT)));
        let rest = &text[self.span.start..];
        let rest = &rest[..rest.floor_char_boundary(CONTEXT)];
        let end = self.span.start + rest.find(['\r', '\n']).unwrap_or(rest.len());
        let line = self.line();
        let stop = self.span.end.min(end);
        let lead = visible(&text[start..self.span.start]);
        let marked = visible(&text[self.span.start..stop]);
        let trail = visible(&text[stop..end]);
        Excerpt { line, text: format!("{lead}{marked}{trail}"), span: lead.len()..lead.len() + marked.len() }
    }
}

/// The first line of a place, as a message shows it.
struct Excerpt {
    /// Counted from 1.
    line: usize,
    text: String,
    /// The part of `text` that is underlined.
    span: Range<usize>,
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source) && self.span == other.span
    }
}

/// The hint for a word that is not among `known`: the one probably meant, or else all of them.
pub(crate) fn suggest(word: &str, known: &[&str]) -> String {
    nearest(word, known)
        .map_or_else(|| format!("write {}", either(known)), |name| format!("did you mean `{name}`?"))
}

/// The one of `known` of which `word` is a misspelling.
pub(crate) fn nearest<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    /// In characters. No known word is near this long, and the distance takes time in proportion.
    const LONGEST: usize = 64;
    let word = word.chars().take(LONGEST).collect::<String>().to_lowercase();
    let (distance, name) =
        known.iter().map(|name| (strsim::damerau_levenshtein(&word, name), *name)).min()?;
    // About one letter in three may be wrong. A name of one letter would be near to any other letter.
    let tolerance = (word.chars().count().max(name.len()) + 1) / 3;
    if distance <= tolerance && name.len() > 1 { Some(name) } else { None }
}

/// "`a`, `b` or `c`".
pub(crate) fn either(names: &[&str]) -> String {
    match names {
        [] => String::new(),
        [only] => format!("`{only}`"),
        [first @ .., last] => format!("`{}` or `{last}`", first.join("`, `")),
    }
}
