//! Detects a grid that is a translated copy of an earlier one.
//!
//! The period found is the smallest. Detection may be late, because the grid is compared only with
//! checkpoints.

use super::checkpoints::Checkpoint;
use crate::life::{Grid, Offset, Point, Rect, Size, Universe};

/// A pattern is translated by `displacement` every `period` generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Velocity {
    pub displacement: Offset,
    pub period: u64,
}

/// Detects the first recurrence of one grid, in place or translated.
pub struct RecurrenceDetector {
    initial_key: u64,
    checkpoints: [Checkpoint; 1],
    spaceship_detector: SpaceshipDetector,
}

impl RecurrenceDetector {
    /// `universe` must be at generation 0, on the plane.
    pub fn new(universe: &Universe) -> RecurrenceDetector {
        RecurrenceDetector {
            initial_key: universe.key(),
            checkpoints: [Checkpoint::from_universe(universe)],
            spaceship_detector: SpaceshipDetector::new(),
        }
    }

    /// Returns the velocity if `universe` has the initial grid again. Call it after every step.
    pub fn find_velocity(&mut self, universe: &Universe) -> Option<Velocity> {
        if universe.key() == self.initial_key && *universe.grid() == self.checkpoints[0].grid {
            return Some(Velocity { displacement: (0, 0), period: universe.generation() });
        }
        self.spaceship_detector.find_velocity(universe, &self.checkpoints)
    }

    pub fn into_initial_grid(self) -> Grid {
        let [checkpoint] = self.checkpoints;
        checkpoint.grid
    }
}

/// Compares a universe with checkpoints. The two bounding boxes determine the displacement.
///
/// The population may equal that of a checkpoint indefinitely, as in a field of blocks between two
/// gliders. The fields let most generations of such a pattern be rejected in constant time, using
/// only an *inner box*: a part of the bounding box that is cheap to compute.
pub struct SpaceshipDetector {
    /// The origins of the tiles that last determined the top, left, bottom and right of the
    /// bounding box.
    extremal_tiles: [Point; 4],
    /// An upper bound on the size of the bounding box, which grows by at most one cell per side in
    /// a step.
    max_size: Size,
    /// The checkpoint cell that last disproved a translation. It is likely to do so again.
    last_mismatch: Point,
}

impl SpaceshipDetector {
    pub fn new() -> SpaceshipDetector {
        // Any size is possible until the bounding box has been computed.
        let max_size = Size { height: i64::MAX / 2, width: i64::MAX / 2 };
        SpaceshipDetector { extremal_tiles: [(0, 0); 4], max_size, last_mismatch: (0, 0) }
    }

    /// Returns the velocity if the grid is a translated copy of one of `checkpoints`. Call it at
    /// every generation, so that the first result has the smallest period.
    pub fn find_velocity(
        &mut self,
        universe: &Universe,
        checkpoints: &[Checkpoint],
    ) -> Option<Velocity> {
        let grid = universe.grid();
        let population = universe.count_population();
        self.max_size = Size { height: self.max_size.height + 2, width: self.max_size.width + 2 };
        let mut cached_inner_box = None;
        for checkpoint in checkpoints {
            let Some((old_population, old_box)) = checkpoint.plane_summary else { continue };
            if old_population != population {
                continue;
            }
            let mut inner_box = cached_inner_box.unwrap_or_else(|| self.compute_inner_box(grid));
            // Cells that have just moved out of an extremal tile are in a dirty tile. So the dirty
            // tiles are tried first, and all tiles only if that is not enough.
            if self.needs_larger_box(inner_box, old_box) {
                inner_box = self.extend_inner_box(grid, inner_box, universe.iter_dirty_tiles());
            }
            if self.needs_larger_box(inner_box, old_box) {
                inner_box =
                    self.extend_inner_box(grid, inner_box, grid.iter_indices_sampled_first());
                self.max_size = inner_box.size;
            }
            cached_inner_box = Some(inner_box);
            if self.can_match_size(inner_box, old_box)
                && let Some(displacement) =
                    self.find_displacement(&checkpoint.grid, old_box, grid, inner_box)
            {
                let period = universe.generation() - checkpoint.generation;
                return Some(Velocity { displacement, period });
            }
        }
        None
    }

    /// Returns true if a bounding box that contains `inner_box` could have the size of `old_box`.
    fn can_match_size(&self, inner_box: Rect, old_box: Rect) -> bool {
        inner_box.size.fits_in(old_box.size) && old_box.size.fits_in(self.max_size)
    }

    /// Returns true if a match is possible, and `inner_box` leaves too many offsets to test.
    fn needs_larger_box(&self, inner_box: Rect, old_box: Rect) -> bool {
        self.can_match_size(inner_box, old_box) && !has_few_candidate_offsets(inner_box, old_box)
    }

    /// Tests each non-zero offset at which `old_box` would contain `inner_box`.
    fn find_displacement(
        &mut self,
        old_grid: &Grid,
        old_box: Rect,
        grid: &Grid,
        inner_box: Rect,
    ) -> Option<Offset> {
        let slack = compute_slack(inner_box, old_box);
        for up in 0..=slack.height {
            for left in 0..=slack.width {
                let offset =
                    (inner_box.top - old_box.top - up, inner_box.left - old_box.left - left);
                if offset == (0, 0) {
                    continue;
                }
                match self.find_mismatch(old_grid, offset, grid) {
                    Some(cell) => self.last_mismatch = cell,
                    None => return Some(offset),
                }
            }
        }
        None
    }

    /// Returns the bounding box of the cells in `extremal_tiles`.
    fn compute_inner_box(&self, grid: &Grid) -> Rect {
        let mut inner_box = Rect::EMPTY;
        for (side, origin) in self.extremal_tiles.iter().enumerate() {
            if !self.extremal_tiles[..side].contains(origin) {
                inner_box = inner_box.union(grid.get_tile(*origin).compute_bounding_box(*origin));
            }
        }
        inner_box
    }

    /// Extends `inner_box` to contain the cells of `tile_indices`, and updates `extremal_tiles`.
    fn extend_inner_box(
        &mut self,
        grid: &Grid,
        mut inner_box: Rect,
        tile_indices: impl Iterator<Item = usize>,
    ) -> Rect {
        let get_sides = |rect: Rect| [rect.top, rect.left, rect.rows().end, rect.columns().end];
        for tile_index in tile_indices {
            let extended_box = grid.extend_bounding_box(inner_box, tile_index);
            for (side, origin) in self.extremal_tiles.iter_mut().enumerate() {
                if get_sides(extended_box)[side] != get_sides(inner_box)[side] {
                    *origin = grid.tile_origins[tile_index];
                }
            }
            inner_box = extended_box;
        }
        inner_box
    }

    /// Returns a live cell of `old_grid` that is dead in `grid` after a translation by `offset`.
    /// If there is none and the populations are equal, `grid` is a translated copy.
    fn find_mismatch(&self, old_grid: &Grid, offset: Offset, grid: &Grid) -> Option<Point> {
        let is_missing = |(row, column): Point| !grid.is_alive((row + offset.0, column + offset.1));
        if is_missing(self.last_mismatch) && old_grid.is_alive(self.last_mismatch) {
            return Some(self.last_mismatch);
        }
        old_grid.iter_live_cells().find(|&cell| is_missing(cell))
    }
}

/// Returns the size of `old_box` minus the size of `inner_box`.
fn compute_slack(inner_box: Rect, old_box: Rect) -> Size {
    Size {
        height: old_box.size.height - inner_box.size.height,
        width: old_box.size.width - inner_box.size.width,
    }
}

/// Returns true if testing every candidate offset is cheaper than computing the bounding box.
fn has_few_candidate_offsets(inner_box: Rect, old_box: Rect) -> bool {
    let slack = compute_slack(inner_box, old_box);
    !inner_box.is_empty() && slack.height + slack.width <= 6
}
