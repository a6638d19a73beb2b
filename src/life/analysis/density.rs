//! Weighted populations, from which a viewport decides where to look.
//!
//! A live cell has weight 2 in a dirty tile and weight 1 elsewhere. So a viewport prefers the front
//! of a puffer to its trail, but does not leave a field of ash for one glider.

use std::slice;

use crate::life::grid::{TILE_SIDE, count_tile_population, locate_cell};
use crate::life::{Grid, Rect, Universe};

/// The cells to render.
#[derive(Clone, Copy)]
pub enum RenderSource<'a> {
    /// A grid with no dirty tracking, in which every cell has weight 1.
    Snapshot(&'a Grid),
    Running(&'a Universe),
}

/// The live cells of the tile with the highest weighted population.
pub struct DensestRegion {
    pub bounding_box: Rect,
    /// The first live cell in row-major order, as a rectangle of 1 x 1.
    pub first_cell: Rect,
}

impl<'a> RenderSource<'a> {
    pub fn grid(self) -> &'a Grid {
        match self {
            RenderSource::Snapshot(grid) => grid,
            RenderSource::Running(universe) => universe.grid(),
        }
    }

    /// Returns `None` if no cell is alive.
    pub fn find_densest_region(self) -> Option<DensestRegion> {
        let grid = self.grid();
        let (mut densest_index, mut max_weighted_population) = (0, 0);
        for (tile_index, tile) in grid.tiles.iter().enumerate() {
            let cached_population = match self {
                RenderSource::Running(universe) => universe.tile_population(tile_index),
                RenderSource::Snapshot(_) => None,
            };
            let population =
                cached_population.unwrap_or_else(|| count_tile_population(slice::from_ref(tile)));
            let weighted_population = population * self.weight(tile_index);
            if weighted_population > max_weighted_population {
                (densest_index, max_weighted_population) = (tile_index, weighted_population);
            }
        }
        let (origin, tile) = (grid.tile_origins[densest_index], &grid.tiles[densest_index]);
        let (row, column) = tile.iter_cells(origin).next()?;
        let first_cell = Rect::from_ranges(row..row + 1, column..column + 1);
        Some(DensestRegion { bounding_box: tile.compute_bounding_box(origin), first_cell })
    }

    /// Returns the weighted population of `rect`. The time is proportional to its area, so it
    /// should be about the size of a screen.
    pub fn count_weighted_cells(self, rect: Rect) -> u64 {
        let grid = self.grid();
        let ((first_top, first_left), ..) = locate_cell((rect.top, rect.left));
        let mut weighted_population = 0;
        for top in (first_top..rect.rows().end).step_by(TILE_SIDE as usize) {
            for left in (first_left..rect.columns().end).step_by(TILE_SIDE as usize) {
                if let Some(&tile_index) = grid.tile_indices.get(&(top, left)) {
                    let clipped = grid.tiles[tile_index].clip_to_rect(rect, (top, left));
                    weighted_population +=
                        count_tile_population(&[clipped]) * self.weight(tile_index);
                }
            }
        }
        weighted_population
    }

    fn weight(self, tile_index: usize) -> u64 {
        match self {
            RenderSource::Running(universe) if universe.is_dirty(tile_index) => 2,
            _ => 1,
        }
    }
}
