//! The key, the population and the tile count of a generation, maintained incrementally.

use std::mem;
use std::ops::Range;

use super::node::{HalfMask, LOWER_HALF, TileNode, UPPER_HALF, compute_salt};
use crate::life::grid::Tile;
use crate::life::simd::Vector;
use crate::life::{Point, key};

/// Sums over the tiles of one generation. They are updated only for the tiles that change.
#[derive(Clone, Copy, Default)]
pub struct GenerationTotals {
    pub key: u64,
    /// This and `live_tile_count` are maintained only on the plane, which needs them at every step.
    pub population: u64,
    pub live_tile_count: usize,
}

impl GenerationTotals {
    /// Replaces the contributions of `node` for `parity` with those of `halves` of `tile`.
    #[inline(always)]
    pub fn update_tile<V: Vector>(
        &mut self,
        node: &mut TileNode,
        parity: usize,
        tile: &Tile,
        halves: HalfMask,
        is_plane: bool,
    ) {
        // Each call is inlined and specialised for its lanes.
        match halves {
            UPPER_HALF if V::LANE_COUNT < 8 => {
                self.update_lanes::<V>(node, parity, tile, 0..4, is_plane)
            }
            LOWER_HALF if V::LANE_COUNT < 8 => {
                self.update_lanes::<V>(node, parity, tile, 4..8, is_plane)
            }
            _ => self.update_lanes::<V>(node, parity, tile, 0..8, is_plane),
        }
    }

    #[inline(always)]
    fn update_lanes<V: Vector>(
        &mut self,
        node: &mut TileNode,
        parity: usize,
        tile: &Tile,
        lanes: Range<usize>,
        is_plane: bool,
    ) {
        let halves = lanes.start / 4..lanes.end / 4;
        let new_keys = key::<V>(tile, lanes.clone(), node.salt);
        for half in halves.clone() {
            let old_key = mem::replace(&mut node.keys[parity][half], new_keys[half]);
            self.key = self.key.wrapping_add(new_keys[half]).wrapping_sub(old_key);
        }
        if is_plane {
            let populations = &mut node.populations[parity];
            let old_population = populations[0] + populations[1];
            let new_populations = tile.count_half_populations::<V>(lanes);
            for half in halves {
                populations[half] = new_populations[half] as u16;
            }
            let new_population = populations[0] + populations[1];
            self.population =
                self.population + u64::from(new_population) - u64::from(old_population);
            self.live_tile_count += usize::from(new_population > 0);
            self.live_tile_count -= usize::from(old_population > 0);
        }
    }
}

/// Returns the contribution of `tile` at `origin` to the key of a grid.
pub fn compute_tile_key(origin: Point, tile: &Tile) -> u64 {
    let [upper, lower] = key::<u64>(tile, 0..8, compute_salt(origin));
    upper.wrapping_add(lower)
}
