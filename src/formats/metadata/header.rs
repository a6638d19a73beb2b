//! Collects the metadata of a file in any format: comments, the rule, the board, and the position
//! of the cells on the board.
//!
//! A rule suffix `:Pw,h` (bounded) or `:Tw,h` (torus) declares a board, on which the cells are
//! placed as in Golly. The size `0,0` declares none. Other fields of an RLE header are ignored, as
//! in Golly.

use super::rulestring::{self, Rule};
use crate::formats::ParsedPattern;
use crate::formats::comments::{Comments, strip_tag};
use crate::formats::error::{MAX_HEADER_BYTES, ParseResult, format_excerpt};
use crate::formats::lexer::integers::{parse_leading_point, parse_point};
use crate::formats::lexer::{count_prefix_bytes, has_prefix, normalise_token};
use crate::life::{Grid, Offset, Placement, Point, Size};

/// The bytes of RLE data for a two-state rule or LifeHistory, other than the final `!`.
pub const RLE_ALPHABET: &[u8] = b"0123456789bo.$ABCDEFOxyzXYZ";

#[derive(Default)]
pub struct Header {
    /// From `x = 3, y = 1`. It may be wrong, so it never limits the cells.
    pub size: Option<Size>,
    pub rule: Rule,
    pub comments: Comments,
    /// From `#CXRLE Pos=x,y`: the offset of the top left cell from the centre of the board.
    position: Option<Offset>,
    /// Golly ignores `#CXRLE` after any other `#` line or the RLE header.
    is_cxrle_ignored: bool,
    is_life_105: bool,
}

pub fn is_comment_or_blank(line: &[u8]) -> bool {
    matches!(line, [] | [b'#' | b'!', ..])
}

/// The position of a Life 1.05 block.
pub enum BlockOrigin {
    /// From `#P x y`.
    At(Point),
    /// From a bare `#P`: as in Golly, the rows continue below the previous block.
    BelowPrevious,
}

/// Returns the origin if `line` starts a Life 1.05 block. Words may follow the coordinates, but
/// words without coordinates make the line a comment.
pub fn parse_block_origin(line: &[u8]) -> ParseResult<Option<BlockOrigin>> {
    let Some(arguments) = line.strip_prefix(b"#P") else { return Ok(None) };
    if let Some((position, _)) = parse_leading_point(arguments) {
        return Ok(Some(BlockOrigin::At(position)));
    }
    match strip_tag(line, "#P") {
        Some([]) => Ok(Some(BlockOrigin::BelowPrevious)),
        Some(arguments) if !arguments.iter().any(u8::is_ascii_alphabetic) => {
            let excerpt = format_excerpt(line);
            Err(format!("invalid block header {excerpt}; expected `#P X Y` with integers").into())
        }
        _ => Ok(None),
    }
}

/// Returns true if `line` starts with `x =`.
pub fn is_rle_header(line: &[u8]) -> bool {
    has_prefix(line, "x") && line[1..].trim_ascii_start().starts_with(b"=")
}

impl Header {
    /// Records a comment or title `line`. A tagged line that gives the rule or a position is
    /// interpreted instead of being kept.
    pub fn record_comment(&mut self, line: &[u8]) -> ParseResult<()> {
        let decode_start = || String::from_utf8_lossy(&line[..line.len().min(MAX_HEADER_BYTES)]);
        let is_position_tag = |tag| {
            strip_tag(line, tag).is_some_and(|rest| rest.is_empty() || parse_point(rest).is_some())
        };
        let is_cxrle = line.starts_with(b"#CXRLE");
        self.is_cxrle_ignored |= !is_cxrle && line.starts_with(b"#");
        self.is_life_105 |= has_prefix(line, "#Life 1.05");

        if is_cxrle {
            if !self.is_cxrle_ignored
                && let Some((_, value)) = decode_start().split_once("Pos")
            {
                self.position = Some(parse_cxrle_position(value)?);
            }
        } else if ["#P", "#R", "#r"].into_iter().any(is_position_tag) {
            // The position of a pattern on the plane does not affect its evolution.
        } else if has_prefix(line, "#r")
            && let Some(rule) = rulestring::find_tagged_rule(&decode_start(), self.is_life_105)
        {
            self.rule.apply_rulestring(&rule)?;
        } else if !line.is_empty() && !has_prefix(line, "#Life 1.0") {
            self.comments.add_line(line);
        }
        Ok(())
    }

    /// Parses a `line` such as `x = 3, y = 1, rule = B3/S23`. Returns the offset of any RLE data on
    /// the same line.
    pub fn record_rle_header(&mut self, line: &[u8]) -> ParseResult<Option<usize>> {
        let (line, comment) = split_trailing_comment(line);
        let data_offset = find_data_offset(&line[..line.len().min(MAX_HEADER_BYTES)]);
        if data_offset.is_none() && line.len() > MAX_HEADER_BYTES {
            let message = format!("the RLE header exceeds the limit of {MAX_HEADER_BYTES} bytes");
            return Err(message.into());
        }
        if data_offset.is_none() && !comment.is_empty() {
            self.comments.add_line(comment);
        }
        let text = String::from_utf8_lossy(&line[..data_offset.unwrap_or(line.len())]);
        let make_error = || {
            format!(
                "invalid RLE header {}; expected `x = WIDTH, y = HEIGHT[, rule = RULE]` with \
                 non-negative integer sizes",
                format_excerpt(&*text)
            )
        };
        let fields = split_fields(&text);
        let width = parse_side(fields.first(), "x").ok_or_else(make_error)?;
        let height = parse_side(fields.get(1), "y").ok_or_else(make_error)?;
        self.size = Some(Size { height, width });
        self.is_cxrle_ignored = true;
        // After a field with a free-text value, only `$` or `!` distinguishes data from words.
        let is_data_ambiguous = data_offset.is_some() && !line.iter().any(|b| b"$!".contains(b));
        for (key, value) in &fields[2..] {
            if key == "r" || key.starts_with("rul") {
                // If free text follows the rule, what looks like data may be more of that text.
                let rule = match data_offset {
                    Some(_) => value,
                    None => rulestring::strip_trailing_text(value),
                };
                self.rule.apply_rulestring(rule)?;
            } else if is_data_ambiguous || normalise_token(value).contains("rule") {
                return Err(make_error().into());
            }
        }
        Ok(data_offset)
    }

    /// Combines the metadata with the cells in `grid`. Returns an error if only an ordinary comment
    /// declares the rule, and that rule is not Conway's.
    pub fn into_pattern(self, grid: Grid) -> ParseResult<ParsedPattern> {
        if !self.rule.is_declared
            && let Some(rule) =
                self.comments.iter_untagged().find_map(rulestring::find_unsupported_rule)
        {
            let message = format!(
                "a comment declares the rule {}, which is not Conway's Life, B3/S23; to run the \
                 pattern as Life, remove that comment",
                format_excerpt(rule)
            );
            return Err(message.into());
        }
        let placement = self
            .rule
            .board
            .map(|board| Placement { board, offset: self.compute_offset(board.size) });
        Ok(ParsedPattern { grid, placement, comments: self.comments })
    }

    /// Returns the offset at which Golly puts the cells on a board of `board_size`.
    fn compute_offset(&self, board_size: Size) -> Offset {
        let (centre_row, centre_column) = (board_size.height / 2, board_size.width / 2);
        match (self.position, self.size) {
            (Some((down, right)), _) => (centre_row + down, centre_column + right),
            (None, Some(size)) if size.height > 0 && size.width > 0 && size.fits_in(board_size) => {
                (centre_row - size.height / 2, centre_column - size.width / 2)
            }
            (None, Some(_)) => (0, 0),
            (None, None) => (centre_row, centre_column),
        }
    }
}

/// Splits a header `line` before a `#` that starts a word. A `#` that is followed by another
/// field, and not preceded by the rule, is part of a value such as `name = Gun #5`.
fn split_trailing_comment(line: &[u8]) -> (&[u8], &[u8]) {
    let mut pairs = line[..line.len().min(MAX_HEADER_BYTES)].array_windows();
    let Some(index) = pairs.position(|pair| matches!(pair, [b' ' | b'\t' | b',', b'#'])) else {
        return (line, &[]);
    };
    let (header, comment) = line.split_at(index + 1);
    let has_rule = header.windows(4).any(|word| word.eq_ignore_ascii_case(b"rule"));
    if has_rule || !comment.contains(&b'=') { (header, comment) } else { (line, &[]) }
}

/// Parses the `text` that follows `Pos` in a line such as `#CXRLE Pos=-3,5 Gen=9`.
fn parse_cxrle_position(text: &str) -> ParseResult<Offset> {
    let value = text.trim_start_matches([' ', '=']);
    let coordinates = value.split(char::is_alphabetic).next().unwrap_or_default();
    parse_point(coordinates.as_bytes()).ok_or_else(|| {
        let excerpt = format_excerpt(format!("Pos{text}"));
        format!("invalid position {excerpt}; expected `Pos=X,Y` with integers").into()
    })
}

/// Returns the non-negative integer value of `field`, if its key is `expected_key`.
fn parse_side(field: Option<&(String, &str)>, expected_key: &str) -> Option<i64> {
    let (key, value) = field?;
    let side = normalise_token(value).trim_end_matches(',').parse().ok()?;
    (key == expected_key && side >= 0).then_some(side)
}

/// Returns the offset of the first word after `y =` that is RLE data and neither a key nor a value.
fn find_data_offset(line: &[u8]) -> Option<usize> {
    let mut equals_offsets = (0..line.len()).filter(|&offset| line[offset] == b'=');
    let height_offset = equals_offsets.nth(1)? + 1;
    (height_offset..line.len()).find(|&offset| {
        let (before, rest) = line.split_at(offset);
        let is_word_start = matches!(before.last(), Some(b' ' | b'\t' | b','));
        let is_value = before.trim_ascii_end().ends_with(b"=");
        is_word_start && !is_value && is_data_start(rest)
    })
}

fn is_data_start(text: &[u8]) -> bool {
    let (word, rest) = text.split_at(count_prefix_bytes(text, |byte| RLE_ALPHABET.contains(&byte)));
    if rest.starts_with(b"!") {
        return true;
    }
    let is_key = rest.trim_ascii_start().starts_with(b"=");
    let is_whole_word = rest.first().is_none_or(u8::is_ascii_whitespace);
    // A word that ends in a digit could be a number, unless it contains a `$`.
    let has_cells = word.contains(&b'$') || word.last().is_some_and(|last| !last.is_ascii_digit());
    has_cells && is_whole_word && !is_key
}

/// Returns the lower-case key and the value of each `key = value` in `header`. Commas are optional,
/// so the last word between two `=` is the next key, and the rest is the value.
fn split_fields(header: &str) -> Vec<(String, &str)> {
    let segments: Vec<_> = header.split('=').map(str::trim_end).collect();
    let mut fields = Vec::new();
    for index in 1..segments.len() {
        let (_, key) = split_trailing_key(segments[index - 1]);
        let is_last = index + 1 == segments.len();
        let value = if is_last { segments[index] } else { split_trailing_key(segments[index]).0 };
        fields.push((key.to_ascii_lowercase(), value));
    }
    fields
}

/// Splits `segment` into a value and a key. A key cannot start with a digit, so `3y` is both.
fn split_trailing_key(segment: &str) -> (&str, &str) {
    let word_start =
        segment.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_').len();
    let key = segment[word_start..].trim_start_matches(|c: char| c.is_ascii_digit());
    segment.split_at(segment.len() - key.len())
}
