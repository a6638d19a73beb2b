//! The optional size above a plaintext grid: one number for a square, or two in either order. Two
//! may be on separate lines or be joined by `x`. They must match the rows, and declare no board.

use super::row_format::RowFormat;
use super::row_parser::ParsedRows;
use crate::formats::error::{ParseResult, format_excerpt};
use crate::formats::lexer::symbols::{self, BLANK_SYMBOL, ZERO_SYMBOL};
use crate::formats::lexer::{Line, integers};

pub struct SizeHeader<'a> {
    dimensions: Vec<i64>,
    /// Empty if the file has no size header.
    lines: Vec<Line<'a>>,
}

impl<'a> SizeHeader<'a> {
    /// Parses up to two leading `lines` that are positive integers and not rows in `format`.
    pub fn parse(lines: impl Iterator<Item = Line<'a>>, format: &RowFormat) -> Self {
        let mut header = SizeHeader { dimensions: Vec::new(), lines: Vec::new() };
        for line in lines.filter(|&line| !format.is_blank_line(line)).take(2) {
            let Some(dimensions) = integers::parse_dimensions(line.trimmed()) else { break };
            let is_row = line.number == format.line.number || can_be_binary_row(line, format);
            if is_row || dimensions.iter().any(|&dimension| dimension < 1) {
                break;
            }
            header.dimensions.extend(dimensions);
            header.lines.push(line);
        }
        header
    }

    /// Returns 0 if the file has no size header.
    pub fn last_line_number(&self) -> usize {
        self.lines.last().map_or(0, |line| line.number)
    }

    pub fn check_matches(&self, rows: &ParsedRows) -> ParseResult<()> {
        let Some(line) = self.lines.first() else { return Ok(()) };
        let height = rows.height as i64;
        for width in [rows.width as i64, rows.trimmed_width as i64] {
            let is_square = self.dimensions == [height] && height == width;
            if is_square || self.dimensions == [height, width] || self.dimensions == [width, height]
            {
                return Ok(());
            }
        }
        let excerpts: Vec<_> =
            self.lines.iter().map(|line| format_excerpt(line.trimmed())).collect();
        Err(line.make_error(format!(
            "the size {} disagrees with the rows below it, which form a {height} x {} grid; write \
             each row on one line, and give the true height and width",
            excerpts.join(" by "),
            rows.width
        )))
    }
}

/// Returns true if a `line` of digits could be a row in `format`. A size cannot start with 0 or a
/// blank field, so such a row may be shorter than the last one.
fn can_be_binary_row(line: Line, format: &RowFormat) -> bool {
    let mut buffer = Vec::new();
    let Some(row) = format.separator.split_cells(line.text, &mut buffer) else { return false };
    if !row.iter().all(|symbol| b"01 ".contains(symbol)) {
        return false;
    }
    if matches!(row[0], ZERO_SYMBOL | BLANK_SYMBOL) {
        return true;
    }
    let last_row_has_digit = format.symbols.iter().any(|symbol| b"01".contains(symbol));
    let is_last_row_dead = !format.symbols.iter().any(|&symbol| symbols::is_alive(symbol));
    (last_row_has_digit || is_last_row_dead) && row.len() >= format.symbols.len()
}
