//! Random initial grids. A seed gives the same soup on every machine.

use super::TILE_SIDE;
use crate::life::hash::compute_split_mix;
use crate::life::{Grid, Size};

/// The number of random bits per cell.
const SAMPLE_BITS: u64 = 16;

impl Grid {
    /// Returns a rectangle of `size` on the plane, in which each cell is alive with a probability
    /// of `density_percent` / 100.
    pub fn generate_soup(size: Size, density_percent: u64, seed: u64) -> Grid {
        let threshold = (density_percent << SAMPLE_BITS) / 100;
        let mut grid = Grid::new(None);
        let mut stream_offset = 0;
        for row in 0..size.height {
            for column in (0..size.width).step_by(TILE_SIDE as usize) {
                let mask = u64::MAX >> (TILE_SIDE - TILE_SIDE.min(size.width - column));
                let cells = generate_random_row(threshold, seed, stream_offset);
                grid.add_cells((row, column), cells & mask);
                stream_offset += SAMPLE_BITS;
            }
        }
        grid
    }
}

/// Draws a sample for each of 64 cells, and sets the bits of those below `threshold`. It uses the
/// `SAMPLE_BITS` outputs of the generator that follow `stream_offset`.
///
/// Each random word holds one bit of all 64 samples, so they are compared in parallel. The
/// comparison starts at the lowest bit, and a higher bit overrides the result unless it is equal.
fn generate_random_row(threshold: u64, seed: u64, stream_offset: u64) -> u64 {
    if threshold == 1 << SAMPLE_BITS {
        return u64::MAX;
    }
    let mut below_mask = 0;
    for bit in 0..SAMPLE_BITS {
        let zero_mask = !compute_split_mix(seed, stream_offset + bit + 1);
        below_mask =
            if threshold >> bit & 1 == 1 { zero_mask | below_mask } else { zero_mask & below_mask };
    }
    below_mask
}
