//! Reads and writes the cells of a grid as rows and runs, so that callers need not know about
//! tiles. Also defines the limits on the size of a pattern.

use std::fmt;
use std::ops::Range;

use super::{TILE_SIDE, Tile, locate_cell};
use crate::life::bits::{iter_set_bits, pack_flags, take_lowest_bit};
use crate::life::{Grid, Offset, Point, Rect};

/// The maximum number of tiles that have live cells.
pub const MAX_TILE_COUNT: usize = 1 << 16;

/// The maximum magnitude of a row or column. Sums of such numbers cannot overflow an `i64`.
pub const MAX_COORDINATE: i64 = 1_000_000_000_000_000;

/// The maximum side of a soup on the plane. It leaves tiles for the soup to grow into.
pub const MAX_SOUP_SIDE: i64 = 16_000;

#[derive(Debug)]
pub enum LimitError {
    TileCount,
    Coordinate,
}

impl std::error::Error for LimitError {}

impl fmt::Display for LimitError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the pattern exceeds the limit of ")?;
        match self {
            LimitError::TileCount => {
                write!(f, "{MAX_TILE_COUNT} occupied tiles of {TILE_SIDE} x {TILE_SIDE} cells")
            }
            LimitError::Coordinate => write!(f, "{MAX_COORDINATE} cells from its origin"),
        }
    }
}

impl Grid {
    /// Returns a grid on the plane with a live cell for each `#` in `rows`.
    pub fn from_rows(rows: &[&str]) -> Grid {
        let mut grid = Grid::new(None);
        for (row, text) in (0..).zip(rows) {
            for (column, _) in text.match_indices('#') {
                grid.toggle((row, column as i64));
            }
        }
        grid
    }

    /// Adds a live cell for each of `symbols` that satisfies `is_alive`. The first symbol is the
    /// cell at `start`, and the others follow it in the same row.
    pub fn add_row(
        &mut self,
        start: Point,
        symbols: &[u8],
        is_alive: impl Fn(u8) -> bool,
    ) -> Result<(), LimitError> {
        let (chunks, remainder) = symbols.as_chunks::<64>();
        let (row, mut column) = start;
        for chunk in chunks {
            let cells = pack_flags(&chunk.map(|symbol| is_alive(symbol).into()));
            self.try_add_cells((row, column), cells)?;
            column += 64;
        }
        let cells =
            remainder.iter().rfold(0, |cells, &symbol| cells << 1 | u64::from(is_alive(symbol)));
        self.try_add_cells((row, column), cells)
    }

    /// Adds `length` consecutive live cells to a row, starting at (`row`, `column`).
    #[inline(always)]
    pub fn add_run(&mut self, (row, column): Point, length: i64) -> Result<(), LimitError> {
        let mut added_count = 0;
        while added_count < length {
            let count = TILE_SIDE.min(length - added_count);
            self.try_add_cells((row, column + added_count), u64::MAX >> (TILE_SIDE - count))?;
            added_count += count;
        }
        Ok(())
    }

    /// Adds a live cell for each set bit of `cells`, with bit 0 at (`row`, `column`). Returns an
    /// error if the grid exceeds a limit.
    #[inline(always)]
    pub fn try_add_cells(&mut self, (row, column): Point, cells: u64) -> Result<(), LimitError> {
        if row.abs().max(column.abs()) > MAX_COORDINATE {
            return Err(LimitError::Coordinate);
        }
        self.add_cells((row, column), cells);
        if self.tile_indices.len() > MAX_TILE_COUNT { Err(LimitError::TileCount) } else { Ok(()) }
    }

    /// Like `try_add_cells`, without the limits. The cells may span two tiles.
    #[inline(always)]
    pub(in crate::life) fn add_cells(&mut self, start: Point, cells: u64) {
        let ((top, left), row, column) = locate_cell(start);
        let shifted = u128::from(cells) << column;
        let halves = [(left, shifted as u64), (left + TILE_SIDE, (shifted >> TILE_SIDE) as u64)];
        for (left, cells) in halves {
            if cells != 0 {
                self.get_or_insert_tile((top, left))[row] |= cells;
            }
        }
    }

    /// Returns a translated copy of the cells, on the plane.
    pub(in crate::life) fn translate_by(&self, (down, right): Offset) -> Grid {
        let mut translated = Grid::new(None);
        for ((top, left), tile) in self.iter_live_tiles() {
            translated.add_tile((top + down, left + right), tile);
        }
        translated
    }

    /// Adds the live cells of `tile` with its top left corner at (`top`, `left`), which need not be
    /// a tile origin.
    pub(in crate::life) fn add_tile(&mut self, (top, left): Point, tile: &Tile) {
        for row in (0..TILE_SIDE).filter(|&row| tile[row as usize] != 0) {
            self.add_cells((top + row, left), tile[row as usize]);
        }
    }

    /// Returns true if the cells would be within the tile limit after a translation by `offset`,
    /// which can split each tile into four.
    pub fn can_translate_by(&self, offset: Offset) -> bool {
        4 * self.tile_indices.len() <= MAX_TILE_COUNT
            || self.translate_by(offset).tile_indices.len() <= MAX_TILE_COUNT
    }

    pub fn is_empty(&self) -> bool {
        self.iter_live_tiles().next().is_none()
    }

    /// Returns the rows of `rect` with eight cells per byte, the leftmost in the lowest bit. All
    /// rows are padded with dead cells to the same number of bytes.
    pub fn pack_rows(&self, rect: Rect) -> Vec<u8> {
        let (height, width) = (rect.size.height as usize, rect.size.width as usize);
        let words_per_row = width.div_ceil(64);
        let mut words = vec![[0; 8]; height * words_per_row];
        let mut packed_row_count = 0;
        // Each iteration packs a band of rows that lie in the same tiles. Each word combines the
        // cells of two adjacent tiles.
        while packed_row_count < height {
            let band_start = (rect.top + packed_row_count as i64, rect.left);
            let ((top, left), first_row, column) = locate_cell(band_start);
            let band = first_row..64.min(first_row + height - packed_row_count);
            for (word_index, left) in (0..words_per_row).zip((left..).step_by(64)) {
                let west = self.get_tile((top, left));
                let east = self.get_tile((top, left + TILE_SIDE));
                let mask = u64::MAX >> (64 * word_index + 64).saturating_sub(width);
                for (output_row, row) in (packed_row_count..).zip(band.clone()) {
                    let cells = west[row] >> column | east[row] << 1 << (63 - column);
                    words[output_row * words_per_row + word_index] = (cells & mask).to_le_bytes();
                }
            }
            packed_row_count += band.len();
        }
        words.into_flattened()
    }

    /// Calls `visit` with the row and columns of each maximal run of live cells, in row-major
    /// order. Stops at the first error.
    pub fn try_for_each_run<E>(
        &self,
        mut visit: impl FnMut(i64, Range<i64>) -> Result<(), E>,
    ) -> Result<(), E> {
        for band in self.collect_sorted_tiles().chunk_by(|(a, _), (b, _)| a.0 == b.0) {
            let ((top, _), _) = band[0];
            for row in 0..TILE_SIDE {
                // The first column of a run that continues from the previous tile.
                let mut open_run_start = None;
                for (index, &((_, left), tile)) in band.iter().enumerate() {
                    let cells = tile[row as usize];
                    let east = match band.get(index + 1) {
                        Some(((_, next_left), next)) if *next_left == left + TILE_SIDE => {
                            next[row as usize]
                        }
                        _ => 0,
                    };
                    // A run starts at a live cell whose left neighbour is dead, and ends at one
                    // whose right neighbour is dead.
                    let mut starts = cells & !(cells << 1 | u64::from(open_run_start.is_some()));
                    for last in iter_set_bits(cells & !(cells >> 1 | east << 63)) {
                        let start = match open_run_start.take() {
                            Some(start) => start,
                            None => left + take_lowest_bit(&mut starts) as i64,
                        };
                        visit(top + row, start..left + last as i64 + 1)?;
                    }
                    if starts != 0 {
                        open_run_start = Some(left + take_lowest_bit(&mut starts) as i64);
                    }
                }
            }
        }
        Ok(())
    }
}
