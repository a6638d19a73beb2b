//! Integers that are delimited by spaces, tabs, commas, semicolons or quotes.

use crate::life::{MAX_COORDINATE, Point};

/// Parses a `line` that is exactly `x y`, and returns the point (`y`, `x`).
pub fn parse_point(line: &[u8]) -> Option<Point> {
    match parse_leading_point(line)? {
        (point, []) => Some(point),
        _ => None,
    }
}

/// Parses `x y` at the start of `text`, and returns the point (`y`, `x`) and the remaining text.
#[inline(always)]
pub fn parse_leading_point(text: &[u8]) -> Option<(Point, &[u8])> {
    let (column, rest) = parse_leading_integer(text)?;
    let (row, rest) = parse_leading_integer(rest)?;
    Some(((row, column), rest))
}

/// Returns the integers of a `line` that could be a size: `4`, `4 3`, `4x3` or `4 x 3`.
pub fn parse_dimensions(line: &[u8]) -> Option<Vec<i64>> {
    if let Some(index) = line.iter().position(|byte| b"xX".contains(byte)) {
        return Some(vec![parse_integer(&line[..index])?, parse_integer(&line[index + 1..])?]);
    }
    match parse_point(line) {
        Some((second, first)) => Some(vec![first, second]),
        None => Some(vec![parse_integer(line)?]),
    }
}

fn parse_integer(text: &[u8]) -> Option<i64> {
    let (value, rest) = parse_leading_integer(text)?;
    rest.is_empty().then_some(value)
}

pub fn is_delimiter(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | b'"')
}

pub fn skip_delimiters(mut text: &[u8]) -> &[u8] {
    while let [byte, rest @ ..] = text
        && is_delimiter(*byte)
    {
        text = rest;
    }
    text
}

/// Returns the first integer of `text`, and the text after the delimiters that follow it. The
/// magnitude saturates at `2 * MAX_COORDINATE`, so that the caller reports the coordinate limit.
#[inline(always)]
fn parse_leading_integer(text: &[u8]) -> Option<(i64, &[u8])> {
    let (sign, digits) = match skip_delimiters(text) {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] | digits => (1, digits),
    };
    let (mut magnitude, mut rest) = (0, digits);
    while let [digit @ b'0'..=b'9', tail @ ..] = rest {
        magnitude = (10 * magnitude + i64::from(digit - b'0')).min(2 * MAX_COORDINATE);
        rest = tail;
    }
    let next_token = skip_delimiters(rest);
    let is_delimited = next_token.len() < rest.len() || matches!(rest, [] | [b'\r' | b'\n', ..]);
    (rest.len() < digits.len() && is_delimited).then_some((sign * magnitude, next_token))
}
