//! A list of live cells, with one pair of coordinates per line, in any order.
//!
//! Both axis orders are in use, so the file must declare one. `#Life 1.06` means `x y`, and a
//! heading such as `x,y` or `row,col` names the axes. A comment does not count as a heading.

use super::ParsedPattern;
use super::error::{NO_CELLS_ERROR, ParseResult, format_excerpt};
use super::lexer::{Line, has_prefix, integers, parse_incrementally, symbols, take_line};
use super::metadata::Preamble;
use super::metadata::header::{self, Header};
use crate::life::Grid;

const LIFE_106_HEADER: &str = "#Life 1.06";
const COLUMN_NAMES: [&str; 4] = ["x", "c", "col", "column"];
const ROW_NAMES: [&str; 3] = ["y", "r", "row"];

/// The remedy for pairs that have no heading.
pub const HEADING_REMEDY: &str =
    "add the heading `x,y` or `row,col`, and remove any size or count line";

#[derive(Clone, Copy, PartialEq)]
pub enum AxisOrder {
    ColumnFirst,
    RowFirst,
}

/// Returns the order that `preamble_lines` or `first_data_line` declares, if any.
pub fn find_axis_order<'a>(
    preamble_lines: impl Iterator<Item = Line<'a>>,
    first_data_line: Line,
) -> ParseResult<Option<AxisOrder>> {
    match (parse_heading(first_data_line.text), has_life_106_header(preamble_lines)) {
        (Some(AxisOrder::RowFirst), true) => Err(first_data_line.make_error(format!(
            "conflicting axis orders: this heading has the row first, but `{LIFE_106_HEADER}` \
             means `x y`; remove one of them"
        ))),
        (None, true) => Ok(Some(AxisOrder::ColumnFirst)),
        (order, _) => Ok(order),
    }
}

pub fn has_life_106_header<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> bool {
    lines.any(|line| has_prefix(line.trimmed(), LIFE_106_HEADER))
}

/// Returns the order if `line` consists of one name for each axis.
pub fn parse_heading(line: &[u8]) -> Option<AxisOrder> {
    let mut words =
        line.split(|&byte| integers::is_delimiter(byte)).filter(|word| !word.is_empty());
    let (Some(first), Some(second), None) = (words.next(), words.next(), words.next()) else {
        return None;
    };
    let is_one_of = |word: &[u8], names: &[&str]| {
        names.iter().any(|name| word.eq_ignore_ascii_case(name.as_bytes()))
    };
    if is_one_of(first, &COLUMN_NAMES) && is_one_of(second, &ROW_NAMES) {
        Some(AxisOrder::ColumnFirst)
    } else if is_one_of(first, &ROW_NAMES) && is_one_of(second, &COLUMN_NAMES) {
        Some(AxisOrder::RowFirst)
    } else {
        None
    }
}

pub fn parse_pattern(
    text: &[u8],
    mut preamble: Preamble,
    order: AxisOrder,
) -> ParseResult<ParsedPattern> {
    // A heading is kept as a comment, like a title.
    if let Some(first_line) = preamble.iter_data_lines(text).next()
        && parse_heading(first_line.text).is_some()
    {
        preamble.line_count += 1;
    }
    for line in preamble.iter_lines(text) {
        validate_comment(line.trimmed()).map_err(|error| line.make_error(error))?;
    }
    let mut header = preamble.parse_header(text)?;
    let mut grid = Grid::new(None);
    parse_incrementally(text, preamble.line_count, |rest| {
        // Finding the end of the line first would take as long as parsing the pair.
        if let Some(((y, x), end @ ([] | [b'\r' | b'\n', ..]))) =
            integers::parse_leading_point(rest)
        {
            *rest = end.trim_prefix(b"\r").trim_prefix(b"\n");
            let cell = if order == AxisOrder::RowFirst { (x, y) } else { (y, x) };
            return Ok(grid.add_run(cell, 1)?);
        }
        parse_non_pair_line(take_line(rest).trim_ascii(), &mut header, order)
    })?;
    if grid.is_empty() {
        return Err(NO_CELLS_ERROR.into());
    }
    header.into_pattern(grid)
}

/// Accepts `line` only if it is a comment or blank.
fn parse_non_pair_line(line: &[u8], header: &mut Header, order: AxisOrder) -> ParseResult<()> {
    // A spreadsheet writes separators in an empty row, and quotes around some comments.
    let comment = integers::skip_delimiters(line);
    if !header::is_comment_or_blank(comment) {
        let axes = if order == AxisOrder::RowFirst { "row column" } else { "x y" };
        let excerpt = format_excerpt(line);
        return Err(format!("invalid cell {excerpt}; expected two integers, `{axes}`").into());
    }
    validate_comment(comment)?;
    header.record_comment(comment)
}

/// Rejects a `line` that looks like a comment, but that would drop or misplace cells if ignored.
fn validate_comment(line: &[u8]) -> ParseResult<()> {
    let cause = if header::parse_block_origin(line)?.is_some() {
        "a coordinate list cannot have `#P` blocks"
    } else if symbols::has_spreadsheet_error(line) {
        "it starts with a spreadsheet error value; expected two integers"
    } else {
        return Ok(());
    };
    Err(format!("invalid line {}: {cause}", format_excerpt(line)).into())
}
