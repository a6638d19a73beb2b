//! The comments and the optional title that precede the cell data in any format.

use super::header::{Header, is_comment_or_blank};
use crate::formats::error::ParseResult;
use crate::formats::lexer::{Line, iter_lines};

#[derive(Clone, Copy)]
pub struct Preamble {
    pub title_line_number: Option<usize>,
    /// The number of lines before the cell data or its RLE header.
    pub line_count: usize,
}

impl Preamble {
    pub const EMPTY: Preamble = Preamble { title_line_number: None, line_count: 0 };

    pub fn iter_lines(self, text: &[u8]) -> impl Iterator<Item = Line<'_>> {
        iter_lines(text).take(self.line_count)
    }

    /// Returns the lines after the preamble that are neither comments nor blank.
    pub fn iter_data_lines(self, text: &[u8]) -> impl Iterator<Item = Line<'_>> {
        let lines = iter_lines(text).skip(self.line_count);
        lines.filter(|line| !is_comment_or_blank(line.trimmed()))
    }

    pub fn parse_header(self, text: &[u8]) -> ParseResult<Header> {
        let mut header = Header::default();
        for line in self.iter_lines(text) {
            header.record_comment(line.trimmed()).map_err(|error| line.make_error(error))?;
        }
        Ok(header)
    }
}
