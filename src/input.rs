//! Bytes to text, however an editor saved them. All reading of scenarios and tracks passes through here.

use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::diagnostic::{Diagnostic, Source};

/// Numbers are kept within this, so that their fourth powers do not overflow.
pub(crate) const LARGEST: f64 = 1e18;

pub(crate) fn scenario_text(name: &str, bytes: Vec<u8>) -> Result<Arc<Source>, Diagnostic> {
    decode(name, bytes, None)
}

/// For a file of which only the numbers matter, so that a legacy encoding can do no harm.
pub(crate) fn table_text(name: &str, bytes: Vec<u8>) -> Result<Arc<Source>, Diagnostic> {
    decode(name, bytes, Some(WINDOWS_1252))
}

/// `fallback` is for what is neither UTF-8 nor UTF-16.
fn decode(
    name: &str,
    bytes: Vec<u8>,
    fallback: Option<&'static Encoding>,
) -> Result<Arc<Source>, Diagnostic> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        let error = Diagnostic::new(format!("{name} is a workbook or an archive, not text"));
        return Err(error.hint("save it as plain text: CSV for a track, TOML for a scenario"));
    }
    // Without a byte-order mark, UTF-16 shows in the zero half of its first character.
    let (encoding, mark) = Encoding::for_bom(&bytes).unwrap_or(match bytes[..] {
        [1..=255, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, ..] => (UTF_16BE, 0),
        _ => (fallback.filter(|_| str::from_utf8(&bytes).is_err()).unwrap_or(UTF_8), 0),
    });
    let (text, malformed) = encoding.decode_without_bom_handling(&bytes[mark..]);
    let mut text = text.into_owned();
    drop(bytes);
    text.shrink_to_fit();
    let source = Source::new(name, tidy(text));
    match source.text.find(char::REPLACEMENT_CHARACTER).filter(|_| malformed) {
        Some(at) => Err(source
            .place(at..at + 1)
            .error("this is not UTF-8 or UTF-16 text")
            .hint("save the file as UTF-8")),
        None => Ok(source),
    }
}

/// Takes off what old and stacked tools leave: a second byte-order mark, an end-of-file mark, and
/// carriage returns that end lines alone or in pairs.
pub(crate) fn tidy(mut text: String) -> String {
    text.truncate(text.trim_end_matches('\u{1a}').len());
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    if !text.contains('\n') {
        text = text.replace('\r', "\n");
    } else if text.contains("\r\r\n") {
        text = text.replace("\r\r\n", "\n");
    }
    text
}
