//! Decodes Braille characters, with the standard numbering of the dots.

use super::reference::CellSet;

/// The row and column of dots 1 to 8.
const DOT_OFFSETS: [(i64, i64); 8] =
    [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1), (3, 0), (3, 1)];

/// Returns the lit dots of `line`, whose top left dot is at (`top`, `left`).
pub fn parse_dots(line: &str, (top, left): (i64, i64)) -> CellSet {
    let mut cells = CellSet::new();
    for (column, character) in (left..).step_by(2).zip(line.chars()) {
        for (bit, (down, right)) in DOT_OFFSETS.into_iter().enumerate() {
            if (character as u32 - 0x2800) >> bit & 1 == 1 {
                cells.insert((top + down, column + right));
            }
        }
    }
    cells
}
