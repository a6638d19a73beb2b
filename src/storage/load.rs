//! Loads a pattern from a file or from standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::error::{Error, Result};
use crate::formats::{self, MAX_FILE_BYTES, ParseResult, ParsedPattern};

/// The path that represents standard input.
pub const STDIN_PATH: &str = "-";

pub fn load_pattern(path: &Path) -> Result<ParsedPattern> {
    let pattern = read_bytes(path).and_then(|bytes| formats::parse_pattern(&bytes));
    pattern.map_err(|error| Error::from_path(get_display_path(path), error))
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == STDIN_PATH
}

/// Returns the name of `path` for use in messages.
pub fn get_display_path(path: &Path) -> &Path {
    if is_stdin(path) { Path::new("standard input") } else { path }
}

fn read_bytes(path: &Path) -> ParseResult<Vec<u8>> {
    let reader: Box<dyn Read> =
        if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let expected_length = path.metadata().map_or(0, |metadata| metadata.len().min(MAX_FILE_BYTES));
    let mut bytes = Vec::with_capacity(expected_length as usize + 1);
    if reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err(formats::make_file_size_error());
    }
    Ok(bytes)
}
