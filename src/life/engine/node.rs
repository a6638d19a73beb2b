//! The state that a universe keeps for each tile: the links to its neighbours, its boundary, and
//! its contributions to the key and the population.
//!
//! A *link index* from 0 to 8 identifies one of the 3 x 3 tiles around a tile, in row-major order.
//! Index 4 is the tile itself, and `8 - index` is the opposite direction.

use super::stencil::{Boundary, TileExtent, TileNeighbourhood};
use crate::life::bits::reduce_or;
use crate::life::grid::{TILE_SIDE, Tile};
use crate::life::hash::compute_split_mix;
use crate::life::simd::Vector;
use crate::life::{Board, Point, Topology};

/// A set of the two 32-row halves of a tile. A glider seldom occupies both, so with AVX2 a
/// methuselah runs in three quarters of the time that stepping whole tiles would take.
pub type HalfMask = u8;
pub const UPPER_HALF: HalfMask = 0b01;
pub const LOWER_HALF: HalfMask = 0b10;
pub const BOTH_HALVES: HalfMask = UPPER_HALF | LOWER_HALF;

/// A `HalfMask` for each link index, with index 0 in the lowest two bits.
pub type NeighbourMask = u32;
const ALL_NEIGHBOURS: NeighbourMask = 0b111111_111111_111111;
pub const DIAGONAL_NEIGHBOURS: NeighbourMask = 0b110011_000000_110011;

/// Returns the mask of both halves of the tile at `link_index`.
pub fn get_neighbour_mask(link_index: usize) -> NeighbourMask {
    NeighbourMask::from(BOTH_HALVES) << (2 * link_index)
}

pub struct TileNode {
    /// The tile index for each link index. Two tiles are linked when a cell on their common border
    /// is first alive. Until then the link is 0, the index of the dead tile.
    pub links: [u32; 9],
    /// The neighbours that have not been looked up yet.
    pub unlinked: NeighbourMask,
    boundary: Boundary,
    /// The salt of this tile's contribution to the key.
    pub salt: u64,
    /// The contributions to the key and the population, indexed by the parity of the step count,
    /// and then by half.
    pub keys: [[u64; 2]; 2],
    pub populations: [[u16; 2]; 2],
}

impl TileNode {
    pub fn new(tile_index: usize, origin: Point, board: Option<Board>) -> TileNode {
        TileNode {
            links: [0, 0, 0, 0, tile_index as u32, 0, 0, 0, 0],
            unlinked: ALL_NEIGHBOURS & !get_neighbour_mask(4),
            boundary: compute_boundary(origin, board),
            salt: compute_salt(origin),
            keys: [[0; 2]; 2],
            populations: [[0; 2]; 2],
        }
    }

    /// Computes the next generation of `halves` of this tile from `tiles`, and writes it over
    /// `output`. Returns the halves of `output` that changed, and the halves that contain or border
    /// on a changed cell.
    #[inline(always)]
    pub fn step<V: Vector>(
        &self,
        halves: HalfMask,
        tiles: &[Tile],
        output: &mut Tile,
    ) -> (HalfMask, NeighbourMask) {
        let get = |link_index: usize| &tiles[self.links[link_index] as usize];
        let tiles = [get(0), get(1), get(2), get(3), get(4), get(5), get(6), get(7), get(8)];
        let neighbourhood = TileNeighbourhood { tiles, boundary: self.boundary };
        let [row_0, row_31, row_32, row_63] = [output[0], output[31], output[32], output[63]];

        // A vector of eight lanes covers both halves at no extra cost.
        let halves = if V::LANE_COUNT == 8 { BOTH_HALVES } else { halves };
        // Each call is inlined and specialised for its boundary and its range of lanes.
        let changed_columns = match (self.boundary, halves) {
            (Boundary::Interior, UPPER_HALF) => neighbourhood.step_lanes::<V>(0..4, output),
            (Boundary::Interior, LOWER_HALF) => neighbourhood.step_lanes::<V>(4..8, output),
            (Boundary::Interior, _) => neighbourhood.step_lanes::<V>(0..8, output),
            (Boundary::Clipped(_), UPPER_HALF) => neighbourhood.step_lanes::<V>(0..4, output),
            (Boundary::Clipped(_), _) => neighbourhood.step_lanes::<V>(0..8, output),
            (Boundary::Wrapped { .. }, _) => neighbourhood.step_lanes::<V>(0..8, output),
        };
        let upper_columns = reduce_or(&changed_columns[..4]);
        let lower_columns = reduce_or(&changed_columns[4..]);
        let is_affected = [
            row_0 != output[0],
            (upper_columns != 0) | (row_32 != output[32]),
            (lower_columns != 0) | (row_31 != output[31]),
            row_63 != output[63],
        ];
        let changed_halves =
            HalfMask::from(upper_columns != 0) | HalfMask::from(lower_columns != 0) << 1;
        (changed_halves, self.compute_dirty_mask(upper_columns | lower_columns, is_affected))
    }

    /// Returns the halves that may contain or border on a live cell of `tile`.
    pub fn compute_initial_dirty_mask(&self, tile: &Tile) -> NeighbourMask {
        self.compute_dirty_mask(reduce_or(&tile.0), [tile[0] != 0, true, true, tile[63] != 0])
    }

    /// Returns the halves that a change in `changed_columns` makes dirty. `is_affected` has a flag
    /// for each of four rows of halves: the one above this tile, its own two, and the one below.
    #[inline(always)]
    fn compute_dirty_mask(&self, changed_columns: u64, is_affected: [bool; 4]) -> NeighbourMask {
        // The borders of a wrapped tile are not at row and column 63, so any change counts.
        if matches!(self.boundary, Boundary::Wrapped { .. }) && changed_columns != 0 {
            return ALL_NEIGHBOURS;
        }
        // A row of the mask has two bits each for the west, centre and east tiles. The
        // multiplication copies `row_mask` to each affected row and half.
        let (west, east) = (changed_columns & 1, changed_columns >> 63);
        let row_mask = (west | u64::from(changed_columns != 0) << 2 | east << 4) as NeighbourMask;
        let [above, upper, lower, below] = is_affected.map(NeighbourMask::from);
        row_mask * (above << 1 | upper << 6 | lower << 7 | below << 12)
    }
}

/// Returns the salt of the contribution of the tile at (`top`, `left`) to the key.
pub fn compute_salt((top, left): Point) -> u64 {
    compute_split_mix(compute_split_mix(1, top as u64), left as u64) | 1
}

fn compute_boundary(origin: Point, board: Option<Board>) -> Boundary {
    let Some(Board { size, topology }) = board else { return Boundary::Interior };
    let compute_extent = |(top, left): Point| TileExtent {
        height: TILE_SIDE.min(size.height - top) as u8,
        width: TILE_SIDE.min(size.width - left) as u8,
    };
    let centre = compute_extent(origin);
    if topology == Topology::Torus
        && let Some(north_west) = find_neighbour_origin(origin, 0, board).map(compute_extent)
        && (centre != TileExtent::FULL || north_west != TileExtent::FULL)
    {
        return Boundary::Wrapped { centre, north_west };
    }
    if centre == TileExtent::FULL { Boundary::Interior } else { Boundary::Clipped(centre) }
}

/// Returns the origin of the tile at `link_index` from the tile at (`top`, `left`), or `None` if
/// it is outside a bounded `board`.
pub fn find_neighbour_origin(
    (top, left): Point,
    link_index: usize,
    board: Option<Board>,
) -> Option<Point> {
    let (down, right) = (link_index as i64 / 3 - 1, link_index as i64 % 3 - 1);
    let origin = (top + down * TILE_SIDE, left + right * TILE_SIDE);
    let Some(Board { size, topology }) = board else { return Some(origin) };
    let wrap = |coordinate: i64, side: i64| {
        coordinate.rem_euclid((side + TILE_SIDE - 1) / TILE_SIDE * TILE_SIDE)
    };
    let wrapped = (wrap(origin.0, size.height), wrap(origin.1, size.width));
    (topology == Topology::Torus || wrapped == origin).then_some(wrapped)
}
