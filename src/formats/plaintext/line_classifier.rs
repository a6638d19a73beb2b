//! Classifies each line of a plaintext file as a row or a comment.

use super::hash_prefix::{HashLineKind, classify_hash_lines};
use crate::formats::error::{NO_CELLS_ERROR, ParseResult};
use crate::formats::lexer::symbols::make_inconsistent_row_error;
use crate::formats::lexer::{Line, iter_lines};
use crate::formats::metadata::header::{Header, parse_block_origin};

#[derive(Clone, Copy)]
pub struct LineClassifier<'a> {
    text: &'a [u8],
    title_line_number: Option<usize>,
    hash_line_kind: HashLineKind,
}

impl<'a> LineClassifier<'a> {
    pub fn new(text: &'a [u8], title_line_number: Option<usize>) -> ParseResult<Self> {
        let hash_line_kind = classify_hash_lines(text, title_line_number)?;
        Ok(LineClassifier { text, title_line_number, hash_line_kind })
    }

    fn is_comment(self, line: Line) -> bool {
        match line.trimmed() {
            [b'!', ..] => true,
            [b'#', ..] => self.hash_line_kind == HashLineKind::Comment,
            _ => Some(line.number) == self.title_line_number,
        }
    }

    /// Returns the rows, the blank lines and the `#P` lines.
    pub fn iter_content_lines(self) -> impl Iterator<Item = Line<'a>> {
        let is_block_header = |line: Line| !matches!(parse_block_origin(line.trimmed()), Ok(None));
        iter_lines(self.text).filter(move |&line| !self.is_comment(line) || is_block_header(line))
    }

    pub fn iter_rows(self) -> impl Iterator<Item = Line<'a>> {
        iter_lines(self.text).filter(move |&line| !line.is_blank() && !self.is_comment(line))
    }

    /// Returns the metadata in the comments, and the last row.
    pub fn parse_comments(self) -> ParseResult<(Header, Line<'a>)> {
        let mut header = Header::default();
        let mut last_row = None;
        for line in iter_lines(self.text).filter(|line| !line.is_blank()) {
            let locate_error = |error| line.make_error(error);
            if !self.is_comment(line) {
                last_row = Some(line);
            } else if Some(line.number) == self.title_line_number && last_row.is_some() {
                // Rows that start with `#` precede this line, so it cannot be a title.
                return Err(locate_error(make_inconsistent_row_error(line.trimmed())));
            } else if parse_block_origin(line.trimmed()).map_err(locate_error)?.is_none() {
                header.record_comment(line.trimmed()).map_err(locate_error)?;
            }
        }
        Ok((header, last_row.ok_or(NO_CELLS_ERROR)?))
    }
}
