//! The separator and indentation that all rows of a file must share. They are taken from the last
//! row, because a size or a title may precede the first.

use crate::formats::lexer::symbols::{self, BLANK_SYMBOL, Separator, SymbolSet};
use crate::formats::lexer::{Line, integers};

pub struct RowFormat<'a> {
    /// The row that the format was taken from.
    pub line: Line<'a>,
    pub separator: Separator,
    pub symbols: Vec<u8>,
    /// The length of `symbols` without trailing blank fields.
    pub trimmed_length: usize,
}

impl<'a> RowFormat<'a> {
    /// Returns `None` if `line` is not a row, or could be a pair of a coordinate list.
    pub fn from_line(line: Line<'a>) -> Option<RowFormat<'a>> {
        let (separator, symbols) = symbols::parse_row(line.text)?;
        // With a blank field, as in `,1,1`, two numbers are cells.
        if symbols.len() <= 2 && integers::parse_point(line.trimmed()).is_some() {
            return None;
        }
        let trimmed_length = symbols.trim_ascii_end().len();
        Some(RowFormat { line, separator, symbols, trimmed_length })
    }

    /// If the separator is a tab, a line of tabs is a row of blank fields, not a blank line.
    pub fn is_blank_line(&self, line: Line) -> bool {
        let has_fields = || self.separator == Separator::Field(b'\t') && line.text.contains(&b'\t');
        line.is_blank() && !has_fields()
    }

    /// Returns the symbols of `line` if it has this format, and inserts them in `seen_symbols`.
    /// They may be stored in `buffer`.
    pub fn parse_row<'s>(
        &self,
        line: Line<'s>,
        seen_symbols: &mut SymbolSet,
        buffer: &'s mut Vec<u8>,
    ) -> Option<&'s [u8]> {
        let symbols = self.separator.split_cells(line.text, buffer)?;
        let is_valid = seen_symbols.insert_all(symbols.trim_ascii_end());
        let has_inner_space =
            self.separator == Separator::None && seen_symbols.contains(BLANK_SYMBOL);
        (is_valid && !has_inner_space && self.has_same_indent(line)).then_some(symbols)
    }

    pub fn has_same_format(&self, other: &RowFormat) -> bool {
        self.separator == other.separator && self.has_same_indent(other.line)
    }

    /// Indentation matters only without a separator, where it could represent dead cells.
    fn has_same_indent(&self, line: Line) -> bool {
        self.separator != Separator::None || line.indent() == self.line.indent()
    }
}
