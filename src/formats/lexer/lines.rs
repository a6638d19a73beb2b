//! Lines and prefixes of a byte string.

use std::fmt::Display;

use crate::formats::error::{ParseError, ParseResult};

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Counts from 1.
    pub number: usize,
    /// Excludes the line ending.
    pub text: &'a [u8],
}

impl<'a> Line<'a> {
    pub fn trimmed(self) -> &'a [u8] {
        self.text.trim_ascii()
    }

    pub fn is_blank(self) -> bool {
        self.trimmed().is_empty()
    }

    /// Returns the number of leading white space bytes.
    pub fn indent(self) -> usize {
        self.text.len() - self.text.trim_ascii_start().len()
    }

    /// Prefixes `message` with the line number.
    pub fn make_error(self, message: impl Display) -> ParseError {
        format!("line {}: {message}", self.number).into()
    }
}

pub fn iter_lines(mut text: &[u8]) -> impl Iterator<Item = Line<'_>> {
    let mut number = 0;
    std::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        number += 1;
        Some(Line { number, text: take_line(&mut text) })
    })
}

/// Skips `skipped_line_count` lines, and then calls `parse_next` until it has consumed the rest of
/// `text`. An error is prefixed with the number of the line on which that call started.
pub fn parse_incrementally(
    text: &[u8],
    skipped_line_count: usize,
    mut parse_next: impl FnMut(&mut &[u8]) -> ParseResult<()>,
) -> ParseResult<()> {
    let mut rest = text;
    for _ in 0..skipped_line_count {
        take_line(&mut rest);
    }
    while !rest.is_empty() {
        let offset = text.len() - rest.len();
        if let Err(error) = parse_next(&mut rest) {
            let line = iter_lines(&text[..=offset]).last().expect("the slice is not empty");
            return Err(line.make_error(error));
        }
    }
    Ok(())
}

/// Removes the first line from `text`, and returns it without its ending. The ending is LF, CRLF,
/// CR, or the CR CR LF of a file that was converted twice.
pub fn take_line<'a>(text: &mut &'a [u8]) -> &'a [u8] {
    let length = count_prefix_bytes(text, |byte| (byte != b'\n') & (byte != b'\r'));
    let (line, rest) = text.split_at(length);
    *text = match rest {
        [b'\r', b'\r', b'\n', next @ ..] | [b'\r', b'\n', next @ ..] => next,
        [_, next @ ..] | next @ [] => next,
    };
    line
}

/// Returns the number of leading bytes of `text` that satisfy `predicate`. It tests 16 bytes
/// without branching, which the compiler vectorises.
pub fn count_prefix_bytes(text: &[u8], predicate: impl Fn(u8) -> bool) -> usize {
    let is_match = |chunk: &&[u8; 16]| chunk.iter().fold(true, |all, &byte| all & predicate(byte));
    let count = 16 * text.as_chunks().0.iter().take_while(is_match).count();
    count + text[count..].iter().take_while(|&&byte| predicate(byte)).count()
}

/// Returns true if `line` starts with `prefix`, ignoring ASCII case.
pub fn has_prefix(line: &[u8], prefix: &str) -> bool {
    line.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix.as_bytes()))
}

/// Returns `text` in lower case and without white space.
pub fn normalise_token(text: &str) -> String {
    text.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_lowercase()).collect()
}
