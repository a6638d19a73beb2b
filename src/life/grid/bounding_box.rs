//! The smallest rectangle that contains the live cells of a grid.

use super::{TILE_SIDE, locate_cell};
use crate::life::{Grid, Rect, Size};

impl Grid {
    pub fn compute_bounding_box(&self) -> Rect {
        let mut bounding_box = Rect::EMPTY;
        for tile_index in self.iter_indices_sampled_first() {
            bounding_box = self.extend_bounding_box(bounding_box, tile_index);
        }
        bounding_box
    }

    /// Returns the whole board, or the bounding box on the plane.
    pub fn compute_display_rect(&self) -> Rect {
        match self.board {
            Some(board) => board.size.into(),
            None => self.compute_bounding_box(),
        }
    }

    /// Returns the bounding box, extended up and left to a tile origin.
    pub fn compute_aligned_bounding_box(&self) -> Rect {
        let bounding_box = self.compute_bounding_box();
        let ((top, left), ..) = locate_cell((bounding_box.top, bounding_box.left));
        Rect::from_ranges(top..bounding_box.rows().end, left..bounding_box.columns().end)
    }

    /// Returns the bounding box of the live cells that lie in `rect`.
    pub fn compute_bounding_box_within(&self, rect: Rect) -> Rect {
        let mut bounding_box = Rect::EMPTY;
        for (origin, tile) in self.iter_live_tiles() {
            let tile_box = tile.clip_to_rect(rect, origin).compute_bounding_box(origin);
            bounding_box = bounding_box.union(tile_box);
        }
        bounding_box
    }

    /// Returns `rect` extended to contain the live cells of the tile at `tile_index`.
    #[inline(always)]
    pub(in crate::life) fn extend_bounding_box(&self, rect: Rect, tile_index: usize) -> Rect {
        let origin = self.tile_origins[tile_index];
        let tile_rect = Rect::from(Size { height: TILE_SIDE, width: TILE_SIDE });
        if rect.contains(tile_rect.translate_by(origin)) {
            return rect;
        }
        rect.union(self.tiles[tile_index].compute_bounding_box(origin))
    }

    /// Returns a sample of the tile indices, followed by all of them. The sample finds most of a
    /// bounding box, so that `extend_bounding_box` can skip the tiles inside it.
    pub(in crate::life) fn iter_indices_sampled_first(&self) -> impl Iterator<Item = usize> {
        let tile_indices = 1..self.tiles.len();
        tile_indices.clone().step_by(37).chain(tile_indices)
    }
}
