//! Kernels that count live cells.

use super::Tile;
use crate::life::Grid;
use crate::life::simd::{InstructionSet, Kernel, Vector};

impl Grid {
    pub fn count_population(&self) -> u64 {
        count_tile_population(&self.tiles[1..])
    }
}

pub fn count_tile_population(tiles: &[Tile]) -> u64 {
    InstructionSet::detect_widest().run_kernel(PopulationKernel(tiles))
}

struct PopulationKernel<'a>(&'a [Tile]);

impl Kernel for PopulationKernel<'_> {
    type Output = u64;

    #[inline(always)]
    fn run_with<V: Vector>(self) -> u64 {
        let mut population = 0;
        for tile in self.0 {
            let [upper, lower] = tile.count_half_populations::<V>(0..8);
            population += upper + lower;
        }
        population
    }
}

/// Counts the cells that are alive in `included` and dead in `excluded`. Tiles with equal
/// indices must have equal origins.
pub struct DifferenceKernel<'a> {
    pub included: &'a [Tile],
    pub excluded: &'a [Tile],
}

impl Kernel for DifferenceKernel<'_> {
    type Output = u64;

    #[inline(always)]
    fn run_with<V: Vector>(self) -> u64 {
        let mut sum = V::splat(0);
        for (included, excluded) in self.included.iter().zip(self.excluded) {
            for index in (0..64).step_by(V::LANE_COUNT) {
                let cells = V::load(&included.0[index..]) & !V::load(&excluded.0[index..]);
                sum = sum.wrapping_add(cells.count_partial().finish_count());
            }
        }
        sum.reduce_sum()
    }
}
