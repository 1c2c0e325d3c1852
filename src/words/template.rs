//! Text with `{fields}` in it.

use std::ops::Range;

/// A stretch of a template.
pub(crate) enum Piece<'a> {
    Text(&'a str),
    Field(Field<'a>),
    /// The byte at which a brace has no partner.
    StrayBrace(usize),
}

/// `{name}` or `{name:format}`.
pub(crate) struct Field<'a> {
    pub name: &'a str,
    pub format: Option<&'a str>,
    /// Its bytes in the template, with the braces.
    pub span: Range<usize>,
}

/// The pieces of a template, in which a doubled brace stands for one.
pub(crate) fn pieces(template: &str) -> impl Iterator<Item = Piece<'_>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = template.get(start..).filter(|rest| !rest.is_empty())?;
        let (piece, length) = first_piece(rest, start);
        start += length;
        Some(piece)
    })
}

/// The first piece of what is left from the byte `start`, and its length.
fn first_piece(rest: &str, start: usize) -> (Piece<'_>, usize) {
    let text_length = rest.bytes().position(|byte| matches!(byte, b'{' | b'}')).unwrap_or(rest.len());
    if text_length > 0 {
        return (Piece::Text(&rest[..text_length]), text_length);
    }
    if rest.starts_with("{{") || rest.starts_with("}}") {
        return (Piece::Text(&rest[..1]), 2);
    }
    let inside = rest.strip_prefix('{').and_then(|opened| Some(opened.split_once('}')?.0));
    let Some(inside) = inside.filter(|inside| !inside.contains('{')) else {
        return (Piece::StrayBrace(start), 1);
    };
    let length = inside.len() + "{}".len();
    let (name, format) = inside.split_once(':').map_or((inside, None), |(name, format)| (name, Some(format)));
    (Piece::Field(Field { name: name.trim(), format, span: start..start + length }), length)
}
