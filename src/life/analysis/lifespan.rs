//! Finds the *lifespan* of a stabilised pattern: one more than the last generation whose real grid
//! differs from the extrapolated one.
//!
//! One matching generation proves nothing about the next, because two groups can disturb each other
//! without changing the population. So every generation is compared, until the groups are too far
//! apart to interact. The real grids are known only by their keys, from the seen-board map.

use std::array;
use std::cmp::Reverse;

use super::extrapolation::Decomposition;
use crate::life::Universe;
use crate::life::engine::{InterruptCheck, compute_tile_key};
use crate::life::grid::Tile;

/// Returns the lifespan, which must be at least `min_generation`. Returns `None` if it is
/// interrupted, or if a group exceeds the tile limit.
///
/// `is_seen(key, generation)` tells whether the real grid of `generation` had `key`.
/// `is_separated(generation)` tells whether the groups never interact from `generation` on.
pub fn find_lifespan(
    decomposition: &Decomposition,
    min_generation: u64,
    is_seen: impl Fn(u64, u64) -> bool,
    is_separated: impl Fn(u64) -> bool,
    interrupt: InterruptCheck,
) -> Option<u64> {
    let mut universes = decomposition.extrapolate_separately(min_generation, interrupt)?;
    universes.sort_by_key(|universe| Reverse(universe.live_tile_count()));
    let mut lifespan = min_generation;
    for generation in min_generation..decomposition.generation {
        let key_sum = universes.iter().map(Universe::key).fold(0, u64::wrapping_add);
        let is_match = is_seen(key_sum, generation)
            || is_seen(key_sum.wrapping_add(compute_key_correction(&universes)), generation);
        if !is_match {
            lifespan = generation + 1;
        } else if is_separated(generation) {
            break;
        }
        for universe in &mut universes {
            interrupt.check_continue().ok()?;
            universe.step().ok()?;
        }
    }
    Some(lifespan)
}

/// Returns the key of the union of `universes` minus the sum of their keys. Only the tiles that
/// they share contribute. The time does not depend on the size of the first universe.
fn compute_key_correction(universes: &[Universe]) -> u64 {
    let mut correction = 0u64;
    for (index, universe) in universes.iter().enumerate().skip(1) {
        let grid = universe.grid();
        for (tile_index, (&origin, tile)) in grid.tile_origins.iter().zip(&grid.tiles).enumerate() {
            if universe.tile_population(tile_index) == Some(0) {
                continue;
            }
            let earlier_tiles =
                universes[..index].iter().map(|other| other.grid().get_tile(origin));
            let earlier_tile =
                earlier_tiles.fold(Tile::DEAD, |union, tile| merge_tiles(&union, tile));
            if earlier_tile != Tile::DEAD {
                correction = correction
                    .wrapping_add(compute_tile_key(origin, &merge_tiles(&earlier_tile, tile)))
                    .wrapping_sub(compute_tile_key(origin, &earlier_tile))
                    .wrapping_sub(compute_tile_key(origin, tile));
            }
        }
    }
    correction
}

fn merge_tiles(first: &Tile, second: &Tile) -> Tile {
    Tile(array::from_fn(|index| first.0[index] | second.0[index]))
}

#[cfg(test)]
mod tests;
