//! Advances a grid on the plane by many generations at once, with Gosper's HashLife algorithm.
//!
//! The generations are covered in *strides* that double in length. That costs little more than a
//! single stride, because they share memoised results. Each stride ends at a complete generation,
//! which is the result if a limit or a signal ends the next one.

use std::ops::ControlFlow;

use super::quadtree::{Children, EMPTY_NODE, NodeId, Quadtree, TILE_LEVEL};
use super::universe::Universe;
use crate::life::grid::{MAX_TILE_COUNT, TILE_SIDE};
use crate::life::simd::InstructionSet;
use crate::life::{FastMap, Grid, Point};

/// With the universe before and after the skip, this keeps the process within 1 GiB.
const MAX_TABLE_BYTES: usize = 384 << 20;
/// A larger universe leaves too little of that memory for its successor.
const MAX_ALLOCATED_TILE_COUNT: usize = 2 * MAX_TILE_COUNT;

const INITIAL_STRIDE: u64 = 1 << 10;
/// A stride that is shorter costs more than stepping.
const MIN_STRIDE: u64 = 16;

/// The cost of a skip in tile steps, per dirty tile and per live tile. These cover nearly all
/// regular patterns. Stepping is used if it costs less.
const SKIP_COST_PER_DIRTY_TILE: u64 = 7000;
const SKIP_COST_PER_LIVE_TILE: u64 = 1000;
/// The cost between two calls of the progress callback. It takes about a millisecond.
const PROGRESS_INTERVAL: u64 = 1 << 13;

/// Why a skip ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SkipOutcome {
    Complete,
    /// Stepping the result exceeds the tile limit within `2 * MIN_STRIDE` generations.
    TileLimit,
    /// The progress callback requested it.
    Interrupted,
    /// The pattern is too irregular for the limits on cost and memory.
    Abandoned,
}

#[derive(Clone, Copy)]
struct SkipLimits {
    max_cost: u64,
    max_table_bytes: usize,
    max_tile_count: usize,
}

/// Returns a new universe at `target_generation`, or at an earlier generation if the outcome is not
/// `Complete`. Returns `None` if stepping `universe`, which must be on the plane, is likely to be
/// faster. The work is limited to twice the estimated cost of that stepping.
///
/// `on_progress` is called periodically with the last complete generation.
pub fn skip_to_generation(
    universe: &Universe,
    target_generation: u64,
    mut on_progress: impl FnMut(u64) -> ControlFlow<()>,
) -> Option<(Universe, SkipOutcome)> {
    let (grid, first_generation) = (universe.get_grid(), universe.get_generation());
    let live_tile_count = universe.get_live_tile_count().expect("the universe is on the plane");
    let generation_count = target_generation - first_generation;
    let dirty_tile_count = universe.iter_dirty_tiles().count() as u64;
    let stepping_cost = generation_count * (1 + dirty_tile_count);
    let skip_cost = SKIP_COST_PER_DIRTY_TILE * dirty_tile_count
        + SKIP_COST_PER_LIVE_TILE * live_tile_count as u64;
    if stepping_cost < skip_cost || grid.tiles.len() > MAX_ALLOCATED_TILE_COUNT {
        return None;
    }
    let limits = SkipLimits {
        max_cost: 2 * stepping_cost,
        max_table_bytes: MAX_TABLE_BYTES,
        max_tile_count: MAX_TILE_COUNT,
    };
    let on_progress = |advanced_count| on_progress(first_generation + advanced_count);
    let (grid, advanced_count, outcome) =
        advance_grid(grid, generation_count, limits, universe.instruction_set, on_progress);
    let mut universe = Universe::new(grid);
    universe.add_skipped_generations(first_generation + advanced_count);
    Some((universe, outcome))
}

/// Advances `grid` by up to `generation_count` generations. Returns the new grid, the number of
/// generations advanced, and the reason for stopping there.
fn advance_grid(
    grid: &Grid,
    generation_count: u64,
    limits: SkipLimits,
    instruction_set: InstructionSet,
    mut on_progress: impl FnMut(u64) -> ControlFlow<()>,
) -> (Grid, u64, SkipOutcome) {
    let mut pattern = RootedTree::from_grid(grid, instruction_set);
    let (mut advanced_count, mut stride, mut next_progress_cost) = (0, INITIAL_STRIDE, 0);
    // After a stride has exceeded the tile limit, the strides only shrink, as in a binary search.
    let mut is_near_tile_limit = false;
    let mut are_tables_fresh = true;
    let outcome = loop {
        let remaining_count = generation_count - advanced_count;
        if remaining_count == 0 {
            break SkipOutcome::Complete;
        } else if stride < MIN_STRIDE {
            break if is_near_tile_limit { SkipOutcome::TileLimit } else { SkipOutcome::Abandoned };
        }
        let mut check_limits = |tree: &Quadtree| {
            if tree.cost >= next_progress_cost {
                next_progress_cost = tree.cost + PROGRESS_INTERVAL;
                if on_progress(advanced_count).is_break() {
                    return Err(StrideError::Interrupted);
                }
            }
            if tree.cost > limits.max_cost {
                return Err(StrideError::CostLimit);
            } else if tree.measure_table_bytes() > limits.max_table_bytes {
                return Err(StrideError::TableLimit);
            }
            Ok(())
        };
        let count = stride.min(remaining_count);
        match pattern.advance_root(count, limits.max_tile_count, &mut check_limits) {
            Ok(()) => {
                advanced_count += count;
                stride = if is_near_tile_limit { stride / 2 } else { stride * 2 };
                are_tables_fresh = false;
            }
            Err(StrideError::TileLimit) => {
                is_near_tile_limit = true;
                stride = count.next_power_of_two() / 2;
            }
            // The binary search would lose its bound if this shortened the stride.
            Err(StrideError::TableLimit) if are_tables_fresh && is_near_tile_limit => {
                break SkipOutcome::Abandoned;
            }
            Err(StrideError::TableLimit) => {
                if are_tables_fresh {
                    stride = count.next_power_of_two() / 2;
                }
                pattern.clear_tables(instruction_set);
                are_tables_fresh = true;
            }
            Err(StrideError::CostLimit) => break SkipOutcome::Abandoned,
            Err(StrideError::Interrupted) => break SkipOutcome::Interrupted,
        }
    };
    (pattern.build_grid(), advanced_count, outcome)
}

enum StrideError {
    TileLimit,
    TableLimit,
    CostLimit,
    Interrupted,
}

/// One generation of a pattern, as a node of a quadtree.
struct RootedTree {
    tree: Quadtree,
    root: NodeId,
    /// Above `TILE_LEVEL`, so that the nodes of that level coincide with tiles.
    level: u32,
    /// The tile origin at the centre of `root`. It never moves, so nodes stay aligned.
    centre: Point,
    /// The memoised results of `count_tiles`.
    tile_counts: FastMap<NodeId, usize>,
}

impl RootedTree {
    fn from_grid(grid: &Grid, instruction_set: InstructionSet) -> RootedTree {
        let mut tree = Quadtree::new(instruction_set);
        let bounding_box = grid.compute_aligned_bounding_box();
        let (top, left) = (bounding_box.top, bounding_box.left);
        // The nodes of one level, with their row and column in units of that level's side.
        let mut nodes = Vec::new();
        for (origin, tile) in grid.iter_live_tiles() {
            let position = ((origin.0 - top) / TILE_SIDE, (origin.1 - left) / TILE_SIDE);
            nodes.push((position, tree.intern_tile(tile)));
        }
        let mut level = TILE_LEVEL;
        while level == TILE_LEVEL || 1 << level < bounding_box.size.get_longer_side() {
            let mut parents: FastMap<Point, Children> = FastMap::default();
            for ((row, column), node) in nodes.drain(..) {
                let children = parents.entry((row / 2, column / 2)).or_insert([EMPTY_NODE; 4]);
                children[(row % 2 * 2 + column % 2) as usize] = node;
            }
            for (position, children) in parents {
                nodes.push((position, tree.intern_node(children)));
            }
            level += 1;
        }
        let root = nodes.first().map_or(EMPTY_NODE, |&(_, node)| node);
        let centre = (top + (1 << (level - 1)), left + (1 << (level - 1)));
        RootedTree { tree, root, level, centre, tile_counts: FastMap::default() }
    }

    /// Frees every node and result that is not part of the current generation.
    fn clear_tables(&mut self, instruction_set: InstructionSet) {
        let (grid, cost) = (self.build_grid(), self.tree.cost);
        // Dropping the old tables first keeps them from adding to the peak memory.
        self.tree = Quadtree::new(instruction_set);
        *self = RootedTree::from_grid(&grid, instruction_set);
        self.tree.cost = cost;
    }

    /// Advances the root by `generation_count` generations, or leaves it unchanged on an error.
    fn advance_root(
        &mut self,
        generation_count: u64,
        max_tile_count: usize,
        check_limits: &mut impl FnMut(&Quadtree) -> Result<(), StrideError>,
    ) -> Result<(), StrideError> {
        // The result is the central half of the padded root. It must contain the old root and a
        // margin of `generation_count` cells, which is the furthest that the pattern can grow.
        let (mut root, mut level) = (self.root, self.level);
        while level < self.level + 2 || 1 << (level - 3) < generation_count {
            (root, level) = (self.pad_node(root), level + 1);
        }
        (root, level) =
            (self.tree.advance_node(root, level, generation_count, check_limits)?, level - 1);
        while level > TILE_LEVEL + 1 {
            let centre = self.tree.intern_centre(root);
            if self.pad_node(centre) != root {
                break;
            }
            (root, level) = (centre, level - 1);
        }
        if self.count_tiles(root, level) > max_tile_count {
            return Err(StrideError::TileLimit);
        }
        (self.root, self.level) = (root, level);
        Ok(())
    }

    /// Returns the node of the next level that has `node` at its centre and is otherwise empty.
    fn pad_node(&mut self, node: NodeId) -> NodeId {
        let quarters = self.tree.get_children(node);
        let children = std::array::from_fn(|index| {
            let mut grandchildren = [EMPTY_NODE; 4];
            grandchildren[3 - index] = quarters[index];
            self.tree.intern_node(grandchildren)
        });
        self.tree.intern_node(children)
    }

    /// Returns the number of live tiles in `node`.
    fn count_tiles(&mut self, node: NodeId, level: u32) -> usize {
        if node == EMPTY_NODE || level == TILE_LEVEL {
            return usize::from(node != EMPTY_NODE);
        }
        if let Some(&count) = self.tile_counts.get(&node) {
            return count;
        }
        let child_counts =
            self.tree.get_children(node).map(|child| self.count_tiles(child, level - 1));
        let count = child_counts.into_iter().fold(0, usize::saturating_add);
        self.tile_counts.insert(node, count);
        count
    }

    fn build_grid(&mut self) -> Grid {
        let mut grid = Grid::new(None);
        // A universe adds dead neighbours. Spare capacity for them saves a copy of every tile.
        grid.reserve_tiles(5 * self.count_tiles(self.root, self.level));
        let half_side = 1 << (self.level - 1);
        let origin = (self.centre.0 - half_side, self.centre.1 - half_side);
        self.copy_tiles(self.root, self.level, origin, &mut grid);
        grid
    }

    /// Adds the live tiles of `node`, whose top left cell is at `origin`, to `grid`.
    fn copy_tiles(&self, node: NodeId, level: u32, origin: Point, grid: &mut Grid) {
        if node == EMPTY_NODE {
            return;
        } else if level == TILE_LEVEL {
            *grid.get_tile_mut(origin) = self.tree.build_tile(node);
            return;
        }
        let child_side = 1 << (level - 1);
        for (index, child) in (0..).zip(self.tree.get_children(node)) {
            let child_origin =
                (origin.0 + index / 2 * child_side, origin.1 + index % 2 * child_side);
            self.copy_tiles(child, level - 1, child_origin, grid);
        }
    }
}

#[cfg(test)]
mod tests;
