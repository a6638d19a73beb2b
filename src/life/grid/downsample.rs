//! Scales down a rectangle of a grid, in time proportional to the number of live tiles.

use super::TILE_SIDE;
use crate::life::{Grid, Rect};

impl Grid {
    /// Returns a grid with one cell for each square of `scale` x `scale` cells in `rect`, starting
    /// at (0, 0). A cell is alive if any cell of its square is.
    pub fn downsample(&self, rect: Rect, scale: i64) -> Grid {
        let mut output = Grid::new(None);
        for (origin @ (top, left), tile) in self.iter_live_tiles() {
            let tile = tile.clip_to_rect(rect, origin);
            let mut start_row = 0;
            // Each iteration merges the rows of the tile that map to one output row.
            while start_row < TILE_SIDE {
                let output_row = (top + start_row - rect.top).div_euclid(scale);
                let end_row = TILE_SIDE.min(rect.top + (output_row + 1) * scale - top);
                let mut cells =
                    (start_row..end_row).fold(0u64, |cells, row| cells | tile[row as usize]);
                while let Some(column) = cells.lowest_one() {
                    let output_column = (left + i64::from(column) - rect.left) / scale;
                    output.add_cells((output_row, output_column), 1);
                    let end_column = TILE_SIDE.min(rect.left + (output_column + 1) * scale - left);
                    cells &= u64::MAX.unbounded_shl(end_column as u32);
                }
                start_row = end_row;
            }
        }
        output
    }
}
