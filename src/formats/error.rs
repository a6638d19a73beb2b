//! The error type of the parsers, and the limits and messages that several of them share.

use std::error::Error;

pub type ParseError = Box<dyn Error>;
pub type ParseResult<T> = Result<T, ParseError>;

pub const MAX_FILE_BYTES: u64 = 64 << 20;
/// Parsing copies a header line several times, so its length is limited.
pub const MAX_HEADER_BYTES: usize = 1000;
const MAX_EXCERPT_CHARS: usize = 60;

const INVALID_ENCODING_ERROR: &str = "invalid encoding: expected plain text in UTF-8";
pub const NO_CELLS_ERROR: &str = "the file has no cells, only comments or a header";

pub fn make_file_size_error() -> ParseError {
    format!("the file exceeds the limit of {} MiB", MAX_FILE_BYTES >> 20).into()
}

/// Returns the first `MAX_EXCERPT_CHARS` characters of `text`, in backticks.
pub fn format_excerpt(text: impl AsRef<[u8]>) -> String {
    let text = String::from_utf8_lossy(text.as_ref().get(..300).unwrap_or(text.as_ref()));
    match text.char_indices().nth(MAX_EXCERPT_CHARS) {
        Some((end, _)) => format!("`{}...`", &text[..end]),
        None => format!("`{text}`"),
    }
}

/// Returns an error that names the first character of `text`, followed by `expectation`.
pub fn make_unexpected_character_error(text: &[u8], expectation: &str) -> ParseError {
    let name = match String::from_utf8_lossy(&text[..text.len().min(4)]).chars().next() {
        None | Some('\0' | '\u{fffd}') => return INVALID_ENCODING_ERROR.into(),
        Some(' ') => "space".into(),
        Some(character) if character.is_ascii_graphic() => format!("`{character}`"),
        Some(character) => format!("`{}`", character.escape_debug()),
    };
    format!("unexpected {name}; {expectation}").into()
}

pub fn make_unknown_format_error(line: &[u8]) -> ParseError {
    if str::from_utf8(line).is_err() || line.contains(&0) {
        return INVALID_ENCODING_ERROR.into();
    }
    let formats = "RLE, a plaintext grid such as .cells, .gen, Life 1.05 or Life 1.06";
    format!("unknown format: found {}; expected {formats}", format_excerpt(line)).into()
}
