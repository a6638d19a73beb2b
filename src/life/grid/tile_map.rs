//! Lookup, insertion and compaction of the tiles of a grid.

use super::Tile;
use crate::life::{Board, Grid, Point};

impl Grid {
    pub(in crate::life) fn with_capacity(board: Option<Board>, tile_count: usize) -> Grid {
        let mut grid = Grid::new(board);
        grid.tiles.reserve_exact(tile_count);
        grid.tile_indices.reserve(tile_count);
        grid
    }

    pub(in crate::life) fn from_tiles(board: Option<Board>, tiles: &[(Point, &Tile)]) -> Grid {
        let mut grid = Grid::with_capacity(board, tiles.len());
        for &(origin, tile) in tiles {
            *grid.get_or_insert_tile(origin) = *tile;
        }
        grid
    }

    /// Returns the tile at `origin`, or the dead tile if there is none.
    pub(in crate::life) fn get_tile(&self, origin: Point) -> &Tile {
        &self.tiles[self.tile_indices.get(&origin).copied().unwrap_or(0)]
    }

    /// Returns the tile at `origin`, inserting a dead one if there is none.
    #[inline(always)]
    pub(in crate::life) fn get_or_insert_tile(&mut self, origin: Point) -> &mut Tile {
        let tile_index = self.get_or_insert_index(origin);
        &mut self.tiles[tile_index]
    }

    /// Returns the origin and contents of each tile that has a live cell.
    pub(in crate::life) fn iter_live_tiles(&self) -> impl Iterator<Item = (Point, &Tile)> {
        self.tile_origins.iter().copied().zip(&self.tiles).filter(|(_, tile)| **tile != Tile::DEAD)
    }

    pub(in crate::life) fn iter_live_cells(&self) -> impl Iterator<Item = Point> {
        self.iter_live_tiles().flat_map(|(origin, tile)| tile.iter_cells(origin))
    }

    /// Returns the live tiles in row-major order of their origins.
    pub(in crate::life) fn collect_sorted_tiles(&self) -> Vec<(Point, &Tile)> {
        let mut tiles: Vec<_> = self.iter_live_tiles().collect();
        tiles.sort_unstable_by_key(|&(origin, _)| origin);
        tiles
    }

    /// Returns a copy without dead tiles, sorted so that adjacent tiles are close in memory.
    pub(in crate::life) fn to_compacted(&self) -> Grid {
        Grid::from_tiles(self.board, &self.collect_sorted_tiles())
    }

    /// Returns the index of the tile at `origin`, inserting a dead one if there is none.
    #[inline(always)]
    pub(in crate::life) fn get_or_insert_index(&mut self, origin: Point) -> usize {
        match self.tile_indices.get(&origin) {
            Some(&tile_index) => tile_index,
            None => self.insert_tile(origin),
        }
    }

    #[cold]
    fn insert_tile(&mut self, origin: Point) -> usize {
        let tile_index = self.tiles.len();
        // An over-aligned allocation cannot grow in place, so a small one grows ninefold to
        // reduce the number of copies.
        if tile_index == self.tiles.capacity() {
            self.tiles.reserve_exact((8 * tile_index).min(tile_index / 2 + 8192));
        }
        self.tiles.push(Tile::DEAD);
        self.tile_origins.push(origin);
        self.tile_indices.insert(origin, tile_index);
        tile_index
    }
}

/// Grids are equal if they have the same board and live cells. Dead tiles are ignored.
impl PartialEq for Grid {
    fn eq(&self, other: &Grid) -> bool {
        let is_subset = |a: &Grid, b: &Grid| {
            a.iter_live_tiles().all(|(origin, tile)| tile == b.get_tile(origin))
        };
        self.board == other.board && is_subset(self, other) && is_subset(other, self)
    }
}
