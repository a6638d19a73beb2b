//! One pass over the rows of a plaintext file, which builds the grid and collects the statistics
//! that the reader validates afterwards.

use super::row_format::RowFormat;
use crate::formats::error::{ParseError, ParseResult};
use crate::formats::lexer::Line;
use crate::formats::lexer::symbols::{BLANK_SYMBOL, SymbolSet, ZERO_SYMBOL};
use crate::formats::metadata::header::{BlockOrigin, parse_block_origin};
use crate::life::{Grid, Point};

const BLANK_LINE_IN_BLOCK_ERROR: &str =
    "ambiguous blank line in a `#P` block: it may be a row; remove it, or write '.' on it";

pub struct ParsedRows<'a> {
    pub grid: Grid,
    /// Excludes blank fields at the end of a row.
    pub symbols: SymbolSet,
    /// The number of rows in the last block.
    pub height: usize,
    /// The length of the longest row, with and without trailing blank fields.
    pub width: usize,
    pub trimmed_width: usize,
    pub has_blank_field: bool,
    /// The first blank line between two rows.
    pub first_blank_line: Option<Line<'a>>,
    /// The first row whose length differs from that of the last row, and its length.
    pub first_ragged_row: Option<(Line<'a>, usize)>,
    /// The shortest row that could be a number because it does not start with 0, and its length.
    pub shortest_numeric_row: Option<(Line<'a>, usize)>,
}

impl<'a> ParsedRows<'a> {
    /// Parses `lines`, which are rows, blank lines and Life 1.05 block headers. `make_row_error`
    /// builds the error for a row that does not have `format`.
    pub fn parse(
        lines: impl Iterator<Item = Line<'a>>,
        format: &RowFormat,
        is_alive: impl Fn(u8) -> bool,
        make_row_error: impl Fn(Line<'a>) -> ParseError,
    ) -> ParseResult<ParsedRows<'a>> {
        let mut rows = ParsedRows {
            grid: Grid::new(None),
            symbols: SymbolSet::default(),
            height: 0,
            width: 0,
            trimmed_width: 0,
            has_blank_field: false,
            first_blank_line: None,
            first_ragged_row: None,
            shortest_numeric_row: None,
        };
        let mut block_origin: Option<Point> = None;
        // The first blank line since the previous row, and the number of them. They are dead rows
        // if another row follows.
        let mut pending_blanks: Option<(Line, usize)> = None;
        let mut buffer = Vec::new();
        for line in lines {
            let (top, left) = block_origin.unwrap_or((0, 0));
            let new_block = parse_block_origin(line.trimmed());
            if let Some(origin) = new_block.map_err(|error| line.make_error(error))? {
                block_origin = Some(match origin {
                    BlockOrigin::At(position) => position,
                    BlockOrigin::BelowPrevious => (top + rows.height as i64, left),
                });
                rows.height = 0;
                pending_blanks = None;
                continue;
            }
            if format.is_blank_line(line) {
                if rows.height > 0 {
                    let (first_blank, blank_count) = pending_blanks.unwrap_or((line, 0));
                    pending_blanks = Some((first_blank, blank_count + 1));
                }
                continue;
            }
            if let Some((first_blank, blank_count)) = pending_blanks.take() {
                if block_origin.is_some() {
                    return Err(first_blank.make_error(BLANK_LINE_IN_BLOCK_ERROR));
                }
                rows.first_blank_line = rows.first_blank_line.or(Some(first_blank));
                rows.height += blank_count;
            }
            let Some(symbols) = format.parse_row(line, &mut rows.symbols, &mut buffer) else {
                return Err(make_row_error(line));
            };
            let start = (top + rows.height as i64, left);
            rows.grid.add_row(start, symbols, &is_alive).map_err(|error| line.make_error(error))?;
            rows.record_row(line, symbols, format);
        }
        Ok(rows)
    }

    fn record_row(&mut self, line: Line<'a>, symbols: &[u8], format: &RowFormat) {
        let (length, trimmed_length) = (symbols.len(), symbols.trim_ascii_end().len());
        self.height += 1;
        self.width = self.width.max(length);
        self.trimmed_width = self.trimmed_width.max(trimmed_length);
        self.has_blank_field |= trimmed_length < length || self.symbols.contains(BLANK_SYMBOL);
        // A trailing separator on only some of the rows does not make them ragged.
        let is_ragged = length != format.symbols.len() && trimmed_length != format.trimmed_length;
        if is_ragged && self.first_ragged_row.is_none() {
            self.first_ragged_row = Some((line, length));
        }
        let is_shortest = self.shortest_numeric_row.is_none_or(|(_, shortest)| length < shortest);
        if symbols[0] != ZERO_SYMBOL && is_shortest {
            self.shortest_numeric_row = Some((line, length));
        }
    }
}
