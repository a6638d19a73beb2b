//! The grid, the rule, the key of a grid, and the two ways to edit a grid.
//!
//! A grid stores its live cells in *tiles* of 64 x 64 cells. Each row of a tile is a `u64` whose
//! lowest bit is the leftmost cell. A missing tile is dead, so a grid needs no edges and empty
//! space takes no memory.
//!
//! Each directory of `life/` depends only on those that follow it: `census` counts objects,
//! `analysis` derives verdicts, `engine` steps, `grid` stores the cells, and `simd` has vectors.

mod analysis;
mod bits;
mod census;
mod engine;
mod geometry;
mod grid;
mod hash;
mod simd;

#[cfg(test)]
pub mod test_support;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use analysis::{
    Checkpoints, Decomposition, Growth, PlaneAnalyser, PlaneVerdict, RenderSource, Stabilisation,
    Trend, Velocity,
};
pub use bits::pack_eight_flags;
pub use census::{
    CensusEntry, CensusError, MAX_CLUSTER_CELLS, ObjectKind, ObjectType, compute_census,
    iter_common_names, parse_object,
};
pub use engine::{
    InterruptCheck, Skip, SkipOutcome, StepDelta, Universe, skip_from_start, skip_if_faster,
};
pub use geometry::{
    Board, MAX_BOARD_SIDE, Offset, Placement, PlacementError, Point, Rect, Size, Topology,
};
pub use grid::{LimitError, MAX_COORDINATE, MAX_SOUP_SIDE};
pub use hash::FastMap;

use grid::{Tile, locate_cell};
use simd::Vector;

/// The live cells of one generation.
#[derive(Clone)]
pub struct Grid {
    /// The size and topology, or `None` for the unbounded plane.
    board: Option<Board>,
    /// The tile at index 0 is always dead, and represents every missing tile.
    tiles: Vec<Tile>,
    /// The top left cell of each of `tiles`.
    tile_origins: Vec<Point>,
    /// The inverse of `tile_origins`, without index 0.
    tile_indices: FastMap<Point, usize>,
}

impl Grid {
    pub fn new(board: Option<Board>) -> Grid {
        Grid {
            board,
            tiles: vec![Tile::DEAD],
            tile_origins: vec![(0, 0)],
            tile_indices: FastMap::default(),
        }
    }

    pub fn board(&self) -> Option<Board> {
        self.board
    }

    pub fn is_alive(&self, cell: Point) -> bool {
        let (origin, row, column) = locate_cell(cell);
        self.get_tile(origin)[row] >> column & 1 == 1
    }
}

/// Conway's rule: returns the next generation of the row `current`, for all its cells at once.
///
/// Count the live cells of each 3 x 3 block, including the centre cell. That cell is alive in the
/// next generation if the count is 3, or if the count is 4 and the cell is alive now.
///
/// `RowSums` gives the count within each row as `ones + 2 * twos`. Summing the `ones` and the
/// `twos` of three rows with `sum_three_bits` leaves four ways to reach 3 or 4:
///
/// | ones + 2 * twos | odd | mixed | odd_twos | mixed_twos |
/// |-----------------|-----|-------|----------|------------|
/// | 3 + 2 * 0 = 3   | 1   | 0     | 0        | 0          |
/// | 1 + 2 * 1 = 3   | 1   | 1     | 1        | 1          |
/// | 2 + 2 * 1 = 4   | 0   | 1     | 1        | 1          |
/// | 0 + 2 * 2 = 4   | 0   | 0     | 0        | 1          |
///
/// They are exactly the cases in which `odd_twos` equals `mixed`, and `mixed_twos` is set unless
/// there are three ones.
///
/// `V` is a `u64` or a SIMD vector of them. `TileNeighbourhood::step_vector` calls this function
/// for each row of a tile, and no other code applies the rule.
#[inline(always)]
fn rule<V: Vector>(above: RowSums<V>, current: RowSums<V>, below: RowSums<V>) -> V {
    let (odd, mixed) = sum_three_bits(above.ones, current.ones, below.ones);
    let (odd_twos, mixed_twos) = sum_three_bits(above.twos, current.twos, below.twos);
    let three_or_four = !(odd_twos ^ mixed) & (mixed_twos ^ (odd & !mixed));
    three_or_four & (odd | current.alive)
}

/// For each cell of a row, its state and the number of live cells among itself and its left and
/// right neighbours. That number is `ones + 2 * twos`.
#[derive(Clone, Copy)]
struct RowSums<V> {
    alive: V,
    ones: V,
    twos: V,
}

/// Returns the sums for `row`. `west` and `east` are the same row of the adjacent tiles.
#[inline(always)]
fn sum_row_neighbours<V: Vector>([west, row, east]: [V; 3]) -> RowSums<V> {
    let (odd, mixed) = sum_three_bits(row << 1 | west >> 63, row, row >> 1 | east << 63);
    RowSums { alive: row, ones: odd, twos: odd ^ mixed }
}

/// Adds three bits at every bit position, and returns the sum as two flags: *odd* is set if the
/// sum is 1 or 3, and *mixed* is set if it is 1 or 2.
#[inline(always)]
fn sum_three_bits<V: Vector>(a: V, b: V, c: V) -> (V, V) {
    (a ^ b ^ c, (a ^ b) | (b ^ c))
}

/// Returns the contributions of the upper and lower half of `tile` to the *key* of its grid. Only
/// the halves in `lanes` are computed.
///
/// The key is a 64-bit hash: equal grids have equal keys, and different grids almost never do. It
/// is the wrapping sum of the contributions of all half tiles, so a step updates it only for those
/// that changed. `salt` is derived from the tile's origin. A dead half contributes 0, as a missing
/// tile does.
#[inline(always)]
fn key<V: Vector>(tile: &Tile, lanes: Range<usize>, salt: u64) -> [u64; 2] {
    let [upper, lower] = hash_halves::<V>(tile, lanes.clone());
    let [dead_upper, dead_lower] = hash_halves::<V>(&Tile::DEAD, lanes);
    [hash::fold_multiply(upper ^ dead_upper, salt), hash::fold_multiply(lower ^ dead_lower, salt)]
}

/// The NH hash: salts each row, multiplies its two 32-bit halves, and adds the products.
#[inline(always)]
fn hash_halves<V: Vector>(tile: &Tile, lanes: Range<usize>) -> [u64; 2] {
    const SALTS: Tile = Tile(hash::generate_salts());
    let mut lane_sums = [0; 8];
    for lane in lanes.step_by(V::LANE_COUNT) {
        let mut sum = V::splat(0);
        for row_in_lane in 0..8 {
            let index = 8 * row_in_lane + lane;
            let salted_rows = V::load(&tile.0[index..]) ^ V::load(&SALTS.0[index..]);
            sum = sum.wrapping_add(salted_rows.multiply_halves());
        }
        sum.store(&mut lane_sums[lane..]);
    }
    Tile::sum_halves(lane_sums)
}

impl Grid {
    /// Inverts the state of `cell`, which must be on the board if there is one.
    pub fn toggle(&mut self, cell: Point) {
        let (origin, row, column) = locate_cell(cell);
        self.get_or_insert_tile(origin)[row] ^= 1 << column;
    }

    /// Moves the cells onto `board`, or returns an error if any would lie outside it. They are
    /// translated by the offset of `placement` if its board has the same size, and are centred
    /// otherwise.
    pub fn place(self, board: Board, placement: Option<Placement>) -> Result<Grid, PlacementError> {
        let bounding_box = self.compute_bounding_box();
        let offset = match placement {
            Some(placement) if placement.board.size == board.size => placement.offset,
            _ => bounding_box.centre_offset(board.size.into()),
        };
        board.check_bounds(bounding_box.translate_by(offset))?;
        let translated = if offset == (0, 0) { self } else { self.translate_by(offset) };
        Ok(Grid { board: Some(board), ..translated })
    }
}
