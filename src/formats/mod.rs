//! Converts the bytes of a pattern file to cells, and cells to bytes. Nothing here accesses a file.
//!
//! Input that has two valid interpretations is rejected as ambiguous, never guessed.

mod comments;
mod coordinate_list;
mod detect;
mod error;
pub mod gen_file;
mod lexer;
mod metadata;
mod parsed_pattern;
pub mod plaintext;
pub mod rle;

use std::ffi::OsStr;

pub use comments::Comments;
pub use error::{MAX_FILE_BYTES, ParseResult, format_excerpt, make_file_size_error};
pub use parsed_pattern::ParsedPattern;

use detect::{InputFormat, detect_format};

/// Parses the contents of a file in any supported format.
pub fn parse_pattern(bytes: &[u8]) -> ParseResult<ParsedPattern> {
    let text = bytes.trim_prefix("\u{feff}".as_bytes());
    let (format, preamble) = detect_format(text)?;
    match format {
        InputFormat::Gen => gen_file::parse_pattern(text, preamble),
        InputFormat::Rle => rle::parse_pattern(text, preamble),
        InputFormat::CoordinateList(order) => coordinate_list::parse_pattern(text, preamble, order),
        InputFormat::Plaintext => plaintext::parse_pattern(text, preamble.title_line_number),
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum OutputFormat {
    Rle,
    Cells,
    Gen,
}

impl OutputFormat {
    /// Returns the format for the extension of `file_name`, in any letter case.
    pub fn from_file_name(file_name: &OsStr) -> Option<OutputFormat> {
        match file_name.to_string_lossy().to_ascii_lowercase().rsplit_once('.')?.1 {
            "rle" => Some(OutputFormat::Rle),
            "cells" => Some(OutputFormat::Cells),
            "gen" => Some(OutputFormat::Gen),
            _ => None,
        }
    }
}
