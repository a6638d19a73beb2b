//! Applies the rule to the rows of one tile. `grid/tile.rs` explains lanes and storage indices.
//!
//! Every function is `#[inline(always)]`, for the reason given at `Kernel`.

use std::ops::Range;

use crate::life::grid::Tile;
use crate::life::simd::Vector;
use crate::life::{RowSums, rule, sum_row_neighbours};

/// `ROW_MASKS[n]` is a tile in which exactly the first `n` rows are alive.
static ROW_MASKS: [Tile; 65] = {
    let (mut masks, mut row) = ([Tile::DEAD; 65], 0);
    while row < 64 {
        masks[row + 1] = masks[row];
        masks[row + 1].0[Tile::transpose_index(row)] = u64::MAX;
        row += 1;
    }
    masks
};

/// The number of rows and columns of a tile that are on the board.
#[derive(Clone, Copy, PartialEq)]
pub struct TileExtent {
    pub height: u8,
    pub width: u8,
}

impl TileExtent {
    pub const FULL: TileExtent = TileExtent { height: 64, width: 64 };
}

/// The effect of the edges of the board on a tile.
#[derive(Clone, Copy)]
pub enum Boundary {
    Interior,
    /// An edge of a bounded board passes through the tile.
    Clipped(TileExtent),
    /// The tile is at an edge of a torus, and either it or its north-west neighbour is not full.
    /// The rows and columns that are off the board must be skipped to find a cell's neighbours.
    Wrapped {
        centre: TileExtent,
        north_west: TileExtent,
    },
}

/// A tile and its eight neighbours.
pub struct TileNeighbourhood<'a> {
    /// In row-major order.
    pub tiles: [&'a Tile; 9],
    pub boundary: Boundary,
}

/// The index in `TileNeighbourhood::tiles` of the west tile of each row of tiles.
const NORTH: usize = 0;
const CENTRE: usize = 3;
const SOUTH: usize = 6;

/// The same rows of a west, a centre and an east tile.
type RowTriple<V> = [V; 3];

impl TileNeighbourhood<'_> {
    /// Writes the next generation of `lanes` of the centre tile over `output`. Returns, for each
    /// lane, the columns of `output` in which a cell changed.
    #[inline(always)]
    pub fn step_lanes<V: Vector>(&self, lanes: Range<usize>, output: &mut Tile) -> [u64; 8] {
        let mut changed_columns = [0; 8];
        // Inlining the body once per half makes the lanes constants with AVX2, and with them the
        // masks that select the rows above and below.
        let middle_lane = V::LANE_COUNT.max(4);
        for lane in (lanes.start..lanes.end.min(middle_lane)).step_by(V::LANE_COUNT) {
            self.step_vector::<V>(lane, output).store(&mut changed_columns[lane..]);
        }
        for lane in (lanes.start.max(middle_lane)..lanes.end).step_by(V::LANE_COUNT) {
            self.step_vector::<V>(lane, output).store(&mut changed_columns[lane..]);
        }
        changed_columns
    }

    /// Steps the lanes of one vector, from `lane` on, and returns their changed columns.
    #[inline(always)]
    fn step_vector<V: Vector>(&self, lane: usize, output: &mut Tile) -> V {
        let mut above = self.sum_rows(self.load_rows_above(lane));
        let mut current = self.sum_rows(self.load_rows(lane));
        let mut changed_columns = V::splat(0);
        for row_in_lane in 0..8 {
            let storage_index = 8 * row_in_lane + lane;
            let below = self.sum_rows(if row_in_lane < 7 {
                self.load_rows(storage_index + 8)
            } else {
                self.load_rows_below(lane)
            });
            let cells = rule::<V>(above, current, below) & self.compute_board_mask(storage_index);
            changed_columns = changed_columns | (cells ^ V::load(&output.0[storage_index..]));
            cells.store(&mut output.0[storage_index..]);
            (above, current) = (current, below);
        }
        changed_columns
    }

    /// Loads one vector at `storage_index` from each of the west, centre and east tiles. For
    /// `Boundary::Wrapped`, rows at or past the tile's height are replaced by row 0 of the south
    /// tiles.
    #[inline(always)]
    fn load_rows<V: Vector>(&self, storage_index: usize) -> RowTriple<V> {
        let rows = [
            V::load(&self.tiles[CENTRE].0[storage_index..]),
            V::load(&self.tiles[CENTRE + 1].0[storage_index..]),
            V::load(&self.tiles[CENTRE + 2].0[storage_index..]),
        ];
        match self.boundary {
            Boundary::Wrapped { centre, .. } if centre.height < 64 => {
                let on_board_mask = load_row_mask(centre.height, storage_index);
                select_rows(on_board_mask, rows, self.splat_row(SOUTH, 0))
            }
            _ => rows,
        }
    }

    /// Loads the row above each lane from `first_lane` on. It is the last row of the previous
    /// lane, or for lane 0 the last row of the north tiles.
    #[inline(always)]
    fn load_rows_above<V: Vector>(&self, first_lane: usize) -> RowTriple<V> {
        let last_north_row = match self.boundary {
            Boundary::Wrapped { north_west, .. } => north_west.height - 1,
            _ => 63,
        };
        let top_lane_mask = load_row_mask(8, first_lane);
        let north_rows = self.splat_row(NORTH, last_north_row);
        select_rows(top_lane_mask, north_rows, self.load_rows(8 * 7 + first_lane - 1))
    }

    /// Loads the row below each lane from `first_lane` on. It is the first row of the next lane,
    /// or for lane 7 the first row of the south tiles.
    #[inline(always)]
    fn load_rows_below<V: Vector>(&self, first_lane: usize) -> RowTriple<V> {
        let bottom_lane_mask = !load_row_mask::<V>(56, first_lane);
        select_rows(bottom_lane_mask, self.splat_row(SOUTH, 0), self.load_rows(first_lane + 1))
    }

    /// Returns `row` of the three tiles that start at `west_index`, in every lane.
    #[inline(always)]
    fn splat_row<V: Vector>(&self, west_index: usize, row: u8) -> RowTriple<V> {
        let (tiles, row) = (&self.tiles[west_index..], usize::from(row));
        [V::splat(tiles[0][row]), V::splat(tiles[1][row]), V::splat(tiles[2][row])]
    }

    /// Calls `sum_row_neighbours`. For `Boundary::Wrapped`, it first shifts the west and east
    /// cells across the columns that are off the board.
    #[inline(always)]
    fn sum_rows<V: Vector>(&self, [mut west, mut row, east]: RowTriple<V>) -> RowSums<V> {
        if let Boundary::Wrapped { centre, north_west } = self.boundary {
            west = west << (64 - u32::from(north_west.width));
            row = row | east << 1 << (u32::from(centre.width) - 1);
        }
        sum_row_neighbours([west, row, east])
    }

    /// Returns the cells of the vector at `storage_index` that are on the board.
    #[inline(always)]
    fn compute_board_mask<V: Vector>(&self, storage_index: usize) -> V {
        match self.boundary {
            Boundary::Interior => V::splat(u64::MAX),
            Boundary::Clipped(extent) | Boundary::Wrapped { centre: extent, .. } => {
                let column_mask = V::splat(u64::MAX >> (64 - extent.width));
                load_row_mask::<V>(extent.height, storage_index) & column_mask
            }
        }
    }
}

/// Returns all ones in each lane of the vector at `storage_index` whose row number is less than
/// `row_count`.
#[inline(always)]
fn load_row_mask<V: Vector>(row_count: u8, storage_index: usize) -> V {
    V::load(&ROW_MASKS[usize::from(row_count)].0[storage_index..])
}

/// Returns `if_set` where `mask` is set, and `if_clear` elsewhere.
#[inline(always)]
fn select_rows<V: Vector>(mask: V, if_set: RowTriple<V>, if_clear: RowTriple<V>) -> RowTriple<V> {
    let mut selected = if_clear;
    for index in 0..3 {
        selected[index] = mask & if_set[index] | !mask & if_clear[index];
    }
    selected
}
