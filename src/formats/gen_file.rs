//! The `.gen` format: a whole bounded board, with one line of `·` and `■` for each row.

use std::io::{self, Write};

use super::ParsedPattern;
use super::error::{ParseResult, make_unexpected_character_error};
use super::lexer::{parse_incrementally, take_line};
use super::metadata::{Preamble, header};
use crate::life::{Board, Grid, Placement, Size, Topology, pack_eight_flags};
use crate::text::GlyphTable;

const DEAD_GLYPH: &str = "·";
const LIVE_GLYPH: &str = "■";

pub(super) fn is_row_start(line: &[u8]) -> bool {
    line.starts_with(DEAD_GLYPH.as_bytes()) || line.starts_with(LIVE_GLYPH.as_bytes())
}

pub(super) fn parse_pattern(text: &[u8], preamble: Preamble) -> ParseResult<ParsedPattern> {
    let mut header = preamble.parse_header(text)?;
    let mut grid = Grid::new(None);
    let mut size = Size { height: 0, width: 0 };
    let mut has_blank_line = false;
    let mut buffer = Vec::new();
    parse_incrementally(text, preamble.line_count, |rest| {
        let line = take_line(rest).trim_ascii();
        if header::is_comment_or_blank(line) {
            has_blank_line |= line.is_empty();
            return header.record_comment(line);
        }
        let states = decode_row(line, &mut buffer)?;
        let (width, first_width) = (states.len() as i64, size.width);
        if has_blank_line {
            return Err("a blank line precedes this row; expected consecutive .gen rows".into());
        } else if size.height > 0 && width != first_width {
            let message = format!("this row has {width} cells, but the first has {first_width}");
            return Err(message.into());
        }
        grid.add_row((size.height, 0), states, |state| state == 1)?;
        size = Size { height: size.height + 1, width };
        Ok(())
    })?;
    let board = Board { size, topology: Topology::Bounded };
    let placement = Some(Placement { board, offset: (0, 0) });
    Ok(ParsedPattern { placement, ..header.into_pattern(grid)? })
}

/// The prefixes of a glyph at which a block of eight bytes can start. In UTF-8, `·` is C2 B7 and
/// `■` is E2 96 A0.
const GLYPH_PREFIXES: [&[u8]; 4] = [b"", b"\xc2", b"\xe2", b"\xe2\x96"];

/// Eight valid bytes of a row.
#[derive(Clone, Copy)]
struct Block {
    bytes: [u8; 8],
    /// 0 or 1 for each glyph that ends in the block.
    states: [u8; 4],
    cell_count: u8,
    /// The index in `GLYPH_PREFIXES` of the incomplete glyph at the end.
    next_prefix: u8,
}

/// The only valid block for each index in `GLYPH_PREFIXES` and each value of `gather_state_bits`.
static BLOCKS: [[Block; 256]; 4] = {
    let mut blocks =
        [[Block { bytes: [0; 8], states: [0; 4], cell_count: 0, next_prefix: 0 }; 256]; 4];
    let mut index = 0;
    while index < 4 * 256 {
        let (mut prefix, state_bits) = (index / 256, index % 256);
        let (block, mut offset) = (&mut blocks[prefix][state_bits], 0);
        while offset < 8 {
            (block.bytes[offset], prefix) = match (prefix, state_bits >> offset & 1) {
                (0, 0) => (0xc2, 1),
                (0, _) => (0xe2, 2),
                (1, _) => (0xb7, 0),
                (2, _) => (0x96, 3),
                _ => (0xa0, 0),
            };
            if prefix == 0 {
                block.states[block.cell_count as usize] = (block.bytes[offset] == 0xa0) as u8;
                block.cell_count += 1;
            }
            offset += 1;
        }
        block.next_prefix = prefix as u8;
        index += 1;
    }
    blocks
};

/// Collects bit 5 of each of `bytes`. In the first byte of a glyph, that bit is its state.
fn gather_state_bits(bytes: [u8; 8]) -> usize {
    pack_eight_flags(u64::from_le_bytes(bytes) >> 5 & 0x0101_0101_0101_0101) as usize
}

/// Returns 0 or 1 for each glyph of `line`, stored in `buffer`. A branch on each glyph would be
/// unpredictable, so all but the last few are decoded and validated a `Block` at a time.
fn decode_row<'a>(line: &[u8], buffer: &'a mut Vec<u8>) -> ParseResult<&'a [u8]> {
    buffer.resize(line.len(), 0);
    let (states, mut cell_count, mut byte_count, mut prefix) = (&mut buffer[..], 0, 0, 0);
    for &bytes in line.as_chunks().0 {
        let block = &BLOCKS[prefix % 4][gather_state_bits(bytes)];
        if block.bytes != bytes {
            break;
        }
        states[cell_count..][..4].copy_from_slice(&block.states);
        cell_count += usize::from(block.cell_count);
        (byte_count, prefix) = (byte_count + 8, block.next_prefix.into());
    }
    let mut line = &line[byte_count - GLYPH_PREFIXES[prefix].len()..];
    while !line.is_empty() {
        let is_alive = line.starts_with(LIVE_GLYPH.as_bytes());
        let glyph = if is_alive { LIVE_GLYPH } else { DEAD_GLYPH };
        line = line.strip_prefix(glyph.as_bytes()).ok_or_else(|| {
            make_unexpected_character_error(line, "expected only · and ■ in a .gen row")
        })?;
        states[cell_count] = is_alive.into();
        cell_count += 1;
    }
    Ok(&states[..cell_count])
}

pub fn write_pattern(out: &mut impl Write, grid: &Grid) -> io::Result<()> {
    let mut glyphs = GlyphTable::<{ 8 * LIVE_GLYPH.len() }>::new(DEAD_GLYPH, LIVE_GLYPH);
    glyphs.write_rows(out, grid, grid.compute_display_rect(), &[], "\n")
}

/// Returns the number of bytes that `write_pattern` writes for `grid`.
pub fn compute_file_length(grid: &Grid) -> u64 {
    let Size { height, width } = grid.compute_display_rect().size;
    let empty_length = height * (width * DEAD_GLYPH.len() as i64 + 1);
    empty_length as u64 + grid.count_population() * (LIVE_GLYPH.len() - DEAD_GLYPH.len()) as u64
}
