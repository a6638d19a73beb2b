//! A tile of 64 x 64 cells, and the order in which its rows are stored.
//!
//! The rule combines each row with the rows above and below it. If the rows were stored in order,
//! those would be in adjacent lanes of one vector, and would have to be shuffled. So the 64 rows
//! are stored as a transposed 8 x 8 matrix, with row `8 * lane + i` at *storage index*
//! `8 * i + lane`:
//!
//! ```text
//!                   lane 0  1   2   3   4   5   6   7
//! storage index  0..8    0  8  16  24  32  40  48  56
//!                8..16   1  9  17  25  33  41  49  57
//!                ...
//!               56..64   7 15  23  31  39  47  55  63
//! ```
//!
//! Each lane is a strip of eight consecutive rows. One vector holds the same row of several
//! strips, and the rows above and below are in the same lanes of the previous and next line.
//! Lanes 0 to 3 are the upper half of the tile, and lanes 4 to 7 the lower half.

use std::ops::{Index, IndexMut, Range};

use crate::life::bits::{iter_set_bits, reduce_or};
use crate::life::simd::Vector;
use crate::life::{Point, Rect};

pub const TILE_SIDE: i64 = 64;

/// `tile[row]` indexes by row, and `tile.0[index]` by storage index.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(64))]
pub struct Tile(pub [u64; 64]);

impl Tile {
    pub const DEAD: Tile = Tile([0; 64]);

    /// Converts a row to its storage index, or a storage index to its row.
    pub const fn transpose_index(index: usize) -> usize {
        index % 8 * 8 + index / 8
    }

    /// Returns the wrapping sums of `lane_values` over the upper and the lower half.
    #[inline(always)]
    pub fn sum_halves(lane_values: [u64; 8]) -> [u64; 2] {
        let [a, b, c, d, e, f, g, h] = lane_values;
        [
            a.wrapping_add(c).wrapping_add(b.wrapping_add(d)),
            e.wrapping_add(g).wrapping_add(f.wrapping_add(h)),
        ]
    }

    /// Returns the populations of the upper and the lower half, counting only `lanes`.
    #[inline(always)]
    pub fn count_half_populations<V: Vector>(&self, lanes: Range<usize>) -> [u64; 2] {
        let mut lane_sums = [0; 8];
        for lane in lanes.step_by(V::LANE_COUNT) {
            let mut counts = V::splat(0);
            for row_in_lane in 0..8 {
                counts =
                    counts.wrapping_add(V::load(&self.0[8 * row_in_lane + lane..]).count_partial());
            }
            counts.finish_count().store(&mut lane_sums[lane..]);
        }
        Tile::sum_halves(lane_sums)
    }

    /// Returns the live cells of the tile at (`top`, `left`), in row-major order.
    pub fn iter_cells(self, (top, left): Point) -> impl Iterator<Item = Point> {
        (0..TILE_SIDE).flat_map(move |row| {
            iter_set_bits(self[row as usize]).map(move |column| (top + row, left + column as i64))
        })
    }

    /// Returns a copy of the tile at `origin` in which the cells outside `rect` are dead.
    pub fn clip_to_rect(&self, rect: Rect, origin: Point) -> Tile {
        let local_rect = rect.translate_by((-origin.0, -origin.1));
        let mask_from = |column: i64| u64::MAX.unbounded_shl(column.clamp(0, TILE_SIDE) as u32);
        let column_mask = mask_from(local_rect.left) & !mask_from(local_rect.columns().end);
        let mut clipped = Tile::DEAD;
        for row in local_rect.top.max(0)..local_rect.rows().end.min(TILE_SIDE) {
            clipped[row as usize] = self[row as usize] & column_mask;
        }
        clipped
    }

    /// Returns the bounding box of the live cells of the tile at `origin`.
    pub fn compute_bounding_box(&self, origin: Point) -> Rect {
        let mut lane_unions = [0; 8];
        for rows in self.0.as_chunks::<8>().0 {
            for lane in 0..8 {
                lane_unions[lane] |= rows[lane];
            }
        }
        let is_live_lane = |lane: &usize| lane_unions[*lane] != 0;
        let Some(top_lane) = (0..8).find(is_live_lane) else { return Rect::EMPTY };
        let bottom_lane = (0..8).rfind(is_live_lane).unwrap_or(top_lane);
        let is_live_row = |lane: usize, index: &usize| self.0[8 * index + lane] != 0;
        let top = 8 * top_lane + (0..8).find(|index| is_live_row(top_lane, index)).unwrap_or(0);
        let bottom =
            8 * bottom_lane + (0..8).rfind(|index| is_live_row(bottom_lane, index)).unwrap_or(0);
        let live_columns = reduce_or(&lane_unions);
        let columns = live_columns.trailing_zeros().into()..live_columns.bit_width().into();
        Rect::from_ranges(top as i64..bottom as i64 + 1, columns).translate_by(origin)
    }
}

impl Index<usize> for Tile {
    type Output = u64;

    fn index(&self, row: usize) -> &u64 {
        &self.0[Tile::transpose_index(row)]
    }
}

impl IndexMut<usize> for Tile {
    fn index_mut(&mut self, row: usize) -> &mut u64 {
        &mut self.0[Tile::transpose_index(row)]
    }
}

/// Returns the origin of the tile that contains a cell, and the cell's row and column in it.
pub fn locate_cell((row, column): Point) -> (Point, usize, u32) {
    let (down, right) = (row.rem_euclid(TILE_SIDE), column.rem_euclid(TILE_SIDE));
    ((row - down, column - right), down as usize, right as u32)
}
