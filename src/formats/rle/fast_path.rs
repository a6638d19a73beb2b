//! Decodes the short runs that make up nearly all of a dense RLE file.
//!
//! A branch on whether the next byte is a digit or a cell state is unpredictable, so both take the
//! same path here: each byte and the two before it select a run from a table, and a digit selects
//! a run of length 0.

use crate::life::{Grid, LimitError, Point};

/// The accepted bytes. Index 0 represents all other bytes.
const ALPHABET: &[u8; 16] = b"?0123456789bo\n\r?";

/// The maximum length of a live run. A dead run may have any count of two digits.
const MAX_SHORT_RUN_LENGTH: usize = 16;

/// The length of a run, and its live cells as bits.
type Run = (u16, u16);
/// Marks input that is left to the general parser. Its length forces a flush, so that only the
/// flush has to test for it.
const FALLBACK_RUN: Run = (1 << 15, 0);

/// Returns the run that the byte `last` completes, given the two bytes before it.
const fn decode_run(first: u8, second: u8, last: u8) -> Run {
    let count = match (first, second) {
        (b'0'..=b'9', b'0'..=b'9') => 10 * (first - b'0') + second - b'0',
        (_, b'0'..=b'9') => second - b'0',
        _ => 0,
    };
    let (length, live_count) = match (count, last) {
        (0, b'1'..=b'9' | b'\n' | b'\r') | (1..=9, b'0'..=b'9') => (0, 0),
        (0, b'b') => (1, 0),
        (0, b'o') => (1, 1),
        (_, b'b') => (count, 0),
        (_, b'o') if count as usize <= MAX_SHORT_RUN_LENGTH => (count, count),
        _ => return FALLBACK_RUN,
    };
    (length as u16, ((1u32 << live_count) - 1) as u16)
}

struct Tables {
    /// The index in `ALPHABET` of each byte.
    alphabet_indices: [u8; 256],
    /// The result of `decode_run` for three alphabet indices of four bits each.
    runs: [Run; 4096],
}

static TABLES: Tables = {
    let (mut alphabet_indices, mut runs, mut index) = ([0; 256], [FALLBACK_RUN; 4096], 0);
    while index < runs.len() {
        let last = ALPHABET[index % 16];
        alphabet_indices[last as usize] = index as u8 % 16;
        runs[index] = decode_run(ALPHABET[index / 256], ALPHABET[index / 16 % 16], last);
        index += 1;
    }
    Tables { alphabet_indices, runs }
};

/// Adds the short runs at the start of `text` to `grid` at `cursor`, and advances `text` and
/// `cursor`. Returns false if there were none.
#[inline(never)]
pub fn decode_short_runs(
    text: &mut &[u8],
    grid: &mut Grid,
    cursor: &mut Point,
) -> Result<bool, LimitError> {
    // The alphabet indices of the latest bytes, four bits each.
    let mut history = 0;
    // The cells from `cursor` on that are not yet in the grid, as bits, and their number.
    let (mut pending_cells, mut pending_count) = (0, 0);
    let mut byte_count = text.len();
    for (index, &byte) in text.iter().enumerate() {
        let alphabet_index = TABLES.alphabet_indices[usize::from(byte)];
        history = (history << 4 | usize::from(alphabet_index)) % TABLES.runs.len();
        let (length, cells) = TABLES.runs[history];
        let run_offset = pending_count;
        pending_cells |= u64::from(cells) << run_offset;
        pending_count += u32::from(length);
        if pending_count >= u64::BITS {
            if length == FALLBACK_RUN.0 {
                (byte_count, pending_count) = (index, run_offset);
                break;
            }
            // Flushing whole words keeps `cursor` aligned, so that each flush touches one tile.
            grid.try_add_cells(*cursor, pending_cells)?;
            cursor.1 += i64::from(pending_count - pending_count % u64::BITS);
            pending_cells = u64::from(cells).unbounded_shr(u64::BITS - run_offset);
            pending_count %= u64::BITS;
        }
    }
    grid.try_add_cells(*cursor, pending_cells)?;
    cursor.1 += i64::from(pending_count);
    // Digits and line endings after the last complete run are left for the caller.
    let last_run_end = text[..byte_count].iter().rposition(u8::is_ascii_lowercase);
    *text = &text[last_run_end.map_or(0, |index| index + 1)..];
    Ok(last_run_end.is_some())
}
