//! Parses RLE.
//!
//! `.` is also dead, and `A`, `x`, `y` and `z` are also alive. In a two-state file without `A`, the
//! letters may be upper case, but `B` is dead only if no other symbol is.
//!
//! The header and the `!` are optional, but a file with no `!` and fewer rows than its header
//! declares is rejected as truncated. Several lines with no `$` are also rejected, unless the
//! header is wide enough for them as one row.

use super::fast_path::decode_short_runs;
use crate::formats::ParsedPattern;
use crate::formats::error::{MAX_HEADER_BYTES, ParseResult, make_unexpected_character_error};
use crate::formats::lexer::{count_prefix_bytes, parse_incrementally, take_line};
use crate::formats::metadata::Preamble;
use crate::formats::metadata::header::{self, Header, RLE_ALPHABET};
use crate::formats::metadata::rulestring::RuleVariant;
use crate::life::{Grid, LimitError, MAX_COORDINATE, Point, Size};

const RLE_SYMBOL_REMEDY: &str = "use `b` for dead cells and `o` for live cells";

/// Returns true if `line`, up to any `!`, could be RLE data.
pub fn can_be_rle_data(line: &[u8]) -> bool {
    let data = &line[..count_prefix_bytes(line, |byte| byte != b'!').min(MAX_HEADER_BYTES)];
    let first_word = data.split(|&byte| byte == b' ').next().unwrap_or_default();
    let has_only_numbers = line.iter().all(|byte| b"0123456789. \t".contains(byte));
    let is_valid = |byte: &u8| RLE_ALPHABET.contains(byte) || b" \t".contains(byte);
    first_word.contains(&b'$') || !has_only_numbers && data.iter().all(is_valid)
}

pub fn parse_pattern(text: &[u8], preamble: Preamble) -> ParseResult<ParsedPattern> {
    let mut parser = RleParser {
        header: preamble.parse_header(text)?,
        grid: Grid::new(None),
        cursor: (0, 0),
        run_count: 0,
        state: ParserState::BeforeData,
        is_single_line: true,
        first_upper_case_letter: None,
        first_dead_symbol: None,
    };
    parse_incrementally(text, preamble.line_count, |rest| match parser.state {
        ParserState::InDataLine => parser.parse_runs(rest),
        _ => parser.parse_line_start(rest),
    })?;
    parser.validate_end()?;
    parser.header.into_pattern(parser.grid)
}

struct RleParser {
    header: Header,
    grid: Grid,
    /// The position of the next cell.
    cursor: Point,
    /// The digits of the current run count so far, or 0. Some writers break a line inside a count.
    run_count: i64,
    state: ParserState,
    /// Whether all the data is on one line.
    is_single_line: bool,
    /// The first upper-case cell state, if the rule has two states. A file with `A` may be
    /// multi-state, where `B` and `O` are other states, so it must have no other such letter.
    first_upper_case_letter: Option<u8>,
    /// The first of `b`, `.` and, if the rule has two states, `B`.
    first_dead_symbol: Option<u8>,
}

#[derive(Clone, Copy, PartialEq)]
enum ParserState {
    BeforeData,
    InDataLine,
    BetweenDataLines,
    AfterData,
}

impl RleParser {
    /// Consumes the first line of `text`, or the part of it that precedes any data.
    fn parse_line_start(&mut self, text: &mut &[u8]) -> ParseResult<()> {
        let original_text = *text;
        let line = take_line(text).trim_ascii();
        let data_offset = match (self.state, line) {
            (_, []) => None,
            (ParserState::AfterData, _) => {
                self.header.comments.add_line(line);
                None
            }
            (_, [b'#', ..]) => {
                self.header.record_comment(line)?;
                None
            }
            (ParserState::BeforeData, _) if header::is_rle_header(line) => {
                self.header.record_rle_header(line)?
            }
            _ => Some(0),
        };
        if let Some(offset) = data_offset {
            if self.state == ParserState::BeforeData {
                self.is_single_line =
                    line.contains(&b'!') || header::is_comment_or_blank(text.trim_ascii_start());
            }
            *text = &original_text.trim_ascii_start()[offset..];
            self.state = ParserState::InDataLine;
        }
        Ok(())
    }

    /// Consumes a sequence of short runs from `text`, or else one byte.
    fn parse_runs(&mut self, text: &mut &[u8]) -> ParseResult<()> {
        let original_text = *text;
        if self.run_count == 0 && decode_short_runs(text, &mut self.grid, &mut self.cursor)? {
            let decoded = &original_text[..original_text.len() - text.len()];
            return if decoded.contains(&b'b') { self.record_dead_symbol(b'b') } else { Ok(()) };
        }
        let count = std::mem::take(&mut self.run_count);
        let (row, column) = self.cursor;
        *text = &original_text[1..];
        match self.convert_to_two_state(original_text[0], text)? {
            b'0' if count == 0 => return Err("invalid run count: it starts with `0`".into()),
            digit @ b'0'..=b'9' => self.run_count = count * 10 + i64::from(digit - b'0'),
            b'b' | b'.' => self.cursor.1 += count.max(1),
            b'o' | b'x' | b'y' | b'z' => {
                self.grid.add_run(self.cursor, count.max(1))?;
                self.cursor.1 += count.max(1);
            }
            b'$' => self.cursor = (row + count.max(1), 0),
            b'!' => self.state = ParserState::AfterData,
            b' ' | b'\t' if count == 0 => {}
            _ if is_at_line_end(original_text) => {
                self.state = ParserState::BetweenDataLines;
                self.run_count = count;
            }
            _ => {
                let expectation = "expected a run count, `b`, `o`, `$` or `!` in RLE data";
                return Err(make_unexpected_character_error(original_text, expectation));
            }
        }
        if self.run_count.max(row).max(column) > MAX_COORDINATE {
            return Err(LimitError::Coordinate.into());
        }
        Ok(())
    }

    /// Returns `b` or `o` for an upper-case or multi-state letter, and any other `byte` unchanged.
    /// In LifeHistory and LifeSuper, `A` is state 1, `X` is 24 and `pA` is 25, and the odd states
    /// are alive. The second byte of `pA` is consumed from `rest`.
    fn convert_to_two_state(&mut self, byte: u8, rest: &mut &[u8]) -> ParseResult<u8> {
        Ok(match (byte, self.header.rule.variant) {
            (b'F', RuleVariant::History | RuleVariant::Super) => {
                return Err("unsupported cell state `F`: it does not follow Conway's rule".into());
            }
            (b'A'..=b'E', RuleVariant::History) | (b'A'..=b'X', RuleVariant::Super) => {
                let state = byte - b'A' + 1;
                if state % 2 == 1 { b'o' } else { b'b' }
            }
            (b'b' | b'.', _) => {
                self.record_dead_symbol(byte)?;
                byte
            }
            (b'A' | b'B' | b'O' | b'X'..=b'Z', RuleVariant::TwoState) => {
                let first = *self.first_upper_case_letter.get_or_insert(byte);
                if (first == b'A') != (byte == b'A') {
                    let (first, second) = (char::from(first), char::from(byte));
                    let message = format!(
                        "found the cell states `{first}` and `{second}`, but no multi-state rule; \
                         {RLE_SYMBOL_REMEDY}"
                    );
                    return Err(message.into());
                }
                if byte == b'B' {
                    self.record_dead_symbol(byte)?;
                    b'b'
                } else {
                    b'o'
                }
            }
            (b'p', RuleVariant::Super) if rest.starts_with(b"A") => {
                *rest = &rest[1..];
                b'o'
            }
            _ => byte,
        })
    }

    /// Returns an error if `symbol` is `B` and an earlier dead symbol was not, or the reverse. `B`
    /// may then be a live state.
    fn record_dead_symbol(&mut self, symbol: u8) -> ParseResult<()> {
        match (*self.first_dead_symbol.get_or_insert(symbol), symbol) {
            (b'B', other @ (b'b' | b'.')) | (other @ (b'b' | b'.'), b'B') => {
                let other = char::from(other);
                let cause = format!("ambiguous cell state `B`: `{other}` is already dead");
                Err(format!("{cause}, so `B` may be alive; {RLE_SYMBOL_REMEDY}").into())
            }
            _ => Ok(()),
        }
    }

    /// Returns an error if the data is truncated, or if its lines could be the rows of a grid.
    fn validate_end(&self) -> ParseResult<()> {
        let (row, column) = self.cursor;
        let row_count = if column > 0 { row + 1 } else { row };
        let fits_in_one_row =
            self.header.size.is_some_and(|size| size.height == 1 || column <= size.width);
        let message = if let Some(Size { height, .. }) = self.header.size
            && self.state != ParserState::AfterData
            && row_count < height
        {
            format!("truncated RLE data: found {row_count} of its {height} rows, and no `!`")
        } else if self.run_count > 0 {
            format!("truncated RLE data: the last run count, {}, has no cell state", self.run_count)
        } else if row == 0 && !self.is_single_line && !fits_in_one_row {
            "ambiguous RLE data: its lines look like rows; expected `$` after each row".into()
        } else {
            return Ok(());
        };
        Err(message.into())
    }
}

fn is_at_line_end(mut text: &[u8]) -> bool {
    take_line(&mut text).trim_ascii().is_empty()
}
