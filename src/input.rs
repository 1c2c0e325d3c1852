//! Bytes to text. Every scenario and track that is read passes through here.

use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::diagnostic::{Diagnostic, Source};

/// Numbers are kept within this, so that their fourth powers do not overflow.
pub(crate) const LARGEST: f64 = 1e18;

/// The text of a scenario. Its words are drawn, so a legacy encoding is refused and not guessed at.
pub(crate) fn scenario_text(name: &str, bytes: Vec<u8>) -> Result<Arc<Source>, Diagnostic> {
    decode(name, bytes, UTF_8)
}

/// The text of a track, which spreadsheets on Windows save as Windows-1252. Its odd bytes cannot
/// simply be dropped: they may be the `µ` of `µs`, or the no-break space in a number.
pub(crate) fn table_text(name: &str, bytes: Vec<u8>) -> Result<Arc<Source>, Diagnostic> {
    decode(name, bytes, WINDOWS_1252)
}

/// `fallback` is the encoding of bytes that are neither UTF-8 nor UTF-16.
fn decode(name: &str, bytes: Vec<u8>, fallback: &'static Encoding) -> Result<Arc<Source>, Diagnostic> {
    // A byte-order mark overrides the encoding on which `decode` is called.
    let (text, _, is_malformed) = guess_encoding_for_compatibility(&bytes, fallback).decode(&bytes);
    let mut text = text.into_owned();
    // A track may be 128 MiB, so neither its bytes nor the decoder's spare room is kept.
    drop(bytes);
    text.shrink_to_fit();
    let source = Source::new(name, normalize_marks_and_line_ends(text));
    if is_malformed && let Some(at) = source.text.find(char::REPLACEMENT_CHARACTER) {
        let place = source.place(at..at + 1);
        return Err(place.error("this is not UTF-8 or UTF-16 text").hint("save the file as UTF-8"));
    }
    Ok(source)
}

/// The encoding of a file with no byte-order mark. Version 1 of the format reads these files, so
/// the guesses must stay as they are, and no more are to be added.
fn guess_encoding_for_compatibility(bytes: &[u8], fallback: &'static Encoding) -> &'static Encoding {
    // In UTF-16, one of the two bytes of a Latin character is zero.
    if matches!(bytes, [1..=255, 0, ..]) {
        UTF_16LE
    } else if matches!(bytes, [0, 1..=255, ..]) {
        UTF_16BE
    } else if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        fallback
    }
}

/// Removes what version 1 of the format allows and a parser would not: further byte-order marks,
/// the end-of-file mark of DOS, and lines that end in CR alone or in CR CR LF.
pub(crate) fn normalize_marks_and_line_ends(mut text: String) -> String {
    const END_OF_FILE_MARK: char = '\u{1a}';
    const BYTE_ORDER_MARK: char = '\u{feff}';

    let end = text.trim_end_matches(END_OF_FILE_MARK).len();
    text.truncate(end);
    let start = text.len() - text.trim_start_matches(BYTE_ORDER_MARK).len();
    text.drain(..start);
    if !text.contains('\n') {
        text.replace('\r', "\n")
    } else if text.contains("\r\r\n") {
        text.replace("\r\r\n", "\n")
    } else {
        text
    }
}
