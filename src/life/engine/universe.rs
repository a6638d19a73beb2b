//! Steps a grid, recomputing only the tiles that can change.
//!
//! **Dirty tracking.** A universe has two buffers of tiles, for generations `n` and `n - 1`. A step
//! writes generation `n + 1` over `n - 1`. If a region and the cells around it are the same in
//! generations `n` and `n - 2`, then the region is the same in `n + 1` as in `n - 1`, so the buffer
//! already holds the result. A step therefore compares what it writes with what it overwrites, and
//! marks as *dirty* each half tile that contains or borders on a difference. The next step
//! recomputes only those. Empty space, still lifes and oscillators of period 2 cost nothing.
//!
//! **Dense mode.** In a young soup nearly every tile is dirty, and the tracking is a quarter of the
//! cost of a step. Such a universe steps every tile without tracking, and makes an occasional
//! tracked step to check whether it is still dense.

use std::mem;

use super::node::{
    BOTH_HALVES, DIAGONAL_NEIGHBOURS, HalfMask, NeighbourMask, TileNode, find_neighbour_origin,
    get_neighbour_mask,
};
use super::totals::GenerationTotals;
use crate::life::bits::{iter_set_bits, pack_flags};
use crate::life::grid::{DifferenceKernel, MAX_TILE_COUNT, Tile};
use crate::life::simd::{InstructionSet, Kernel, Vector};
use crate::life::{Grid, LimitError, Point};

/// The number of tiles that one comparison skips if none of them is dirty.
const DIRTY_CHUNK_LENGTH: usize = 64;

/// The generations between checks for dense mode. Each power of two is also checked.
const DENSITY_CHECK_INTERVAL: u64 = 32;

/// The cost, in tile steps, of copying a tile to a new universe and linking it.
pub const TILE_LINK_COST: u64 = 32;

/// The numbers of cells that were born and that died in one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StepDelta {
    pub born: u64,
    pub died: u64,
}

impl StepDelta {
    /// Compares each tile of `before` with the tile of `after` that has the same index.
    pub(super) fn from_tiles(
        before: &[Tile],
        after: &[Tile],
        instruction_set: InstructionSet,
    ) -> StepDelta {
        let count_difference = |included, excluded| {
            instruction_set.run_kernel(DifferenceKernel { included, excluded })
        };
        StepDelta { born: count_difference(after, before), died: count_difference(before, after) }
    }
}

/// A grid, its generation number, and the state needed to step it.
pub struct Universe {
    grid: Grid,
    /// The generation number is the sum of these two.
    step_count: u64,
    skipped_count: u64,
    /// The tiles of the previous generation. This and the next three are indexed by tile index.
    previous_tiles: Vec<Tile>,
    nodes: Vec<TileNode>,
    /// The halves that the next step must recompute, padded to whole chunks.
    dirty_halves: Vec<HalfMask>,
    /// The halves that the step after it must recompute.
    next_dirty_halves: Vec<HalfMask>,
    /// Indexed by the parity of `step_count`.
    totals: [GenerationTotals; 2],
    /// The number of tiles, dead or alive, above which the grid is compacted.
    compaction_threshold: usize,
    cost: u64,
    pub(in crate::life) step_mode: StepMode,
    pub(in crate::life) instruction_set: InstructionSet,
}

#[derive(Clone, Copy, PartialEq)]
pub enum StepMode {
    /// Steps only the dirty tiles.
    Sparse,
    /// Steps every tile.
    Dense,
    /// The next generation would exceed the tile limit, so every further step fails.
    Halted,
}

/// A tile index, and the unlinked neighbours that a step made dirty.
type LinkRequest = (usize, NeighbourMask);

impl Universe {
    pub fn new(grid: Grid) -> Universe {
        let mut universe = Universe {
            grid,
            step_count: 0,
            skipped_count: 0,
            previous_tiles: Vec::new(),
            nodes: Vec::new(),
            dirty_halves: Vec::new(),
            next_dirty_halves: Vec::new(),
            totals: Default::default(),
            compaction_threshold: 0,
            cost: 0,
            step_mode: StepMode::Sparse,
            instruction_set: InstructionSet::detect_widest(),
        };
        universe.rebuild_nodes();
        universe
    }

    /// Like `new`, but the generation number starts at `generation` instead of 0.
    pub(in crate::life) fn with_generation(grid: Grid, generation: u64) -> Universe {
        Universe { skipped_count: generation, ..Universe::new(grid) }
    }

    pub fn generation(&self) -> u64 {
        self.step_count + self.skipped_count
    }

    /// Increases the generation number by `count`, without changing the grid.
    pub fn add_skipped_generations(&mut self, count: u64) {
        self.skipped_count += count;
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(in crate::life) fn into_grid(self) -> Grid {
        self.grid
    }

    pub fn key(&self) -> u64 {
        self.totals[self.parity()].key
    }

    /// Takes constant time on the plane, and counts the cells on a board.
    pub fn count_population(&self) -> u64 {
        match self.grid.board {
            Some(_) => self.grid.count_population(),
            None => self.totals[self.parity()].population,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.key() == 0 && self.grid.is_empty()
    }

    /// Returns the approximate work done so far, in tile steps. Unlike time, it is deterministic.
    pub(in crate::life) fn cost(&self) -> u64 {
        self.cost
    }

    /// Returns the number of tiles that have live cells, or `None` on a board.
    pub(in crate::life) fn live_tile_count(&self) -> Option<usize> {
        self.grid.board.is_none().then_some(self.totals[self.parity()].live_tile_count)
    }

    /// Returns the population of one tile, or `None` on a board.
    pub(in crate::life) fn tile_population(&self, tile_index: usize) -> Option<u64> {
        self.grid
            .board
            .is_none()
            .then(|| self.nodes[tile_index].populations[self.parity()].iter().sum::<u16>().into())
    }

    pub(in crate::life) fn is_dirty(&self, tile_index: usize) -> bool {
        self.dirty_halves[tile_index] != 0
    }

    /// Returns the indices of the tiles that the next step recomputes. They include every tile that
    /// differs from two generations ago.
    pub(in crate::life) fn iter_dirty_tiles(&self) -> impl Iterator<Item = usize> {
        let chunks = self.dirty_halves.as_chunks::<DIRTY_CHUNK_LENGTH>().0.iter().enumerate();
        let dirty_chunks = chunks.filter(|(_, chunk)| **chunk != [0; DIRTY_CHUNK_LENGTH]);
        dirty_chunks.flat_map(|(chunk_index, chunk)| {
            iter_dirty_offsets(*chunk).map(move |offset| chunk_index * DIRTY_CHUNK_LENGTH + offset)
        })
    }

    /// Returns true if the buffers alone prove that the grid was the same `period` steps ago.
    pub(in crate::life) fn is_known_repeat(&self, period: u64) -> bool {
        match period {
            1 => self.grid.tiles == self.previous_tiles,
            2 => self.iter_dirty_tiles().next().is_none(),
            _ => false,
        }
    }

    /// Returns the births and deaths of the last step, or `None` if there was none or it failed.
    pub fn compute_delta(&self) -> Option<StepDelta> {
        if self.step_count == 0 || self.step_mode == StepMode::Halted {
            return None;
        }
        let (before, after) = (&self.previous_tiles[1..], &self.grid.tiles[1..]);
        Some(StepDelta::from_tiles(before, after, self.instruction_set))
    }

    /// Returns the cells that the last step changed.
    pub(in crate::life) fn iter_changed_cells(&self) -> impl Iterator<Item = Point> {
        let tile_indices = 0..self.grid.tiles.len();
        let is_changed = |&index: &usize| self.grid.tiles[index] != self.previous_tiles[index];
        tile_indices.filter(is_changed).flat_map(|index| {
            let (current, previous) = (&self.grid.tiles[index].0, &self.previous_tiles[index].0);
            let changes = Tile(std::array::from_fn(|row| current[row] ^ previous[row]));
            changes.iter_cells(self.grid.tile_origins[index])
        })
    }

    /// Advances one generation. If that would exceed the tile limit, the grid stays at the current
    /// generation, so that it can still be saved and loaded, and every later call also fails.
    pub fn step(&mut self) -> Result<(), LimitError> {
        if self.step_mode == StepMode::Halted {
            return Err(LimitError::TileCount);
        }
        if self.nodes.len() > self.compaction_threshold {
            self.grid = self.grid.to_compacted();
            self.rebuild_nodes();
        }
        self.step_count += 1;
        // Skipping 512 clean tiles takes about as long as stepping one.
        self.cost += 1 + self.nodes.len() as u64 / 512;
        // Dense mode gains nothing on a few tiles.
        let has_many_tiles = self.nodes.len() > 8;
        let is_density_check = has_many_tiles
            && (self.step_count.is_power_of_two()
                || self.step_count.is_multiple_of(DENSITY_CHECK_INTERVAL));
        let is_dense_step =
            has_many_tiles && self.step_mode == StepMode::Dense && !is_density_check;
        let link_requests =
            self.instruction_set.run_kernel(StepKernel { universe: self, is_dense_step });
        mem::swap(&mut self.grid.tiles, &mut self.previous_tiles);
        mem::swap(&mut self.dirty_halves, &mut self.next_dirty_halves);
        for (tile_index, dirty_mask) in link_requests {
            self.link_neighbours(tile_index, dirty_mask);
        }
        self.grow_previous_tiles();
        if is_density_check {
            let fully_dirty = self.dirty_halves.iter().filter(|&&halves| halves == BOTH_HALVES);
            let is_dense = 4 * fully_dirty.count() > 3 * self.nodes.len();
            self.step_mode = if is_dense { StepMode::Dense } else { StepMode::Sparse };
        }
        if self.live_tile_count().is_some_and(|count| count > MAX_TILE_COUNT) {
            mem::swap(&mut self.grid.tiles, &mut self.previous_tiles);
            self.step_count -= 1;
            self.step_mode = StepMode::Halted;
            return Err(LimitError::TileCount);
        }
        Ok(())
    }

    /// Writes the next generation of the dirty halves over `previous_tiles`, clears
    /// `dirty_halves`, and fills `next_dirty_halves`.
    #[inline(always)]
    fn step_dirty_tiles<V: Vector>(&mut self) -> Vec<LinkRequest> {
        let parity = self.parity();
        let (tiles, output_tiles) = (&self.grid.tiles[..], &mut self.previous_tiles[..]);
        let nodes = &mut self.nodes[..];
        let next_dirty_halves = &mut self.next_dirty_halves[..];
        let mut totals = self.totals[parity];
        let mut link_requests = Vec::new();
        let mut stepped_count = 0;
        let is_plane = self.grid.board.is_none();
        let chunks = self.dirty_halves.as_chunks_mut().0;
        for (first_index, chunk) in (0..).step_by(DIRTY_CHUNK_LENGTH).zip(chunks) {
            if *chunk == [0; DIRTY_CHUNK_LENGTH] {
                continue;
            }
            for offset in iter_dirty_offsets(*chunk) {
                let (tile_index, halves) = (first_index + offset, mem::take(&mut chunk[offset]));
                stepped_count += 1;
                let (node, output) = (&mut nodes[tile_index], &mut output_tiles[tile_index]);
                let (changed_halves, dirty_mask) = node.step::<V>(halves, tiles, output);
                if changed_halves == 0 {
                    continue;
                }
                totals.update_tile::<V>(node, parity, output, changed_halves, is_plane);
                // The lowest bit of each pair is set if that link has a dirty half.
                let dirty_links = (dirty_mask | dirty_mask >> 1) & 0b010101_010101_010101;
                for bit in iter_set_bits(dirty_links.into()) {
                    next_dirty_halves[node.links[bit / 2] as usize] |=
                        (dirty_mask >> bit) as HalfMask & BOTH_HALVES;
                }
                if dirty_mask & node.unlinked != 0 {
                    link_requests.push((tile_index, dirty_mask));
                }
            }
        }
        // A missing link marks the dead tile, which must never be stepped.
        next_dirty_halves[0] = 0;
        self.totals[parity] = totals;
        self.cost += stepped_count;
        link_requests
    }

    /// Like `step_dirty_tiles`, but steps every tile and marks every tile as dirty.
    #[inline(always)]
    fn step_all_tiles<V: Vector>(&mut self) -> Vec<LinkRequest> {
        let parity = self.parity();
        let tiles = &self.grid.tiles[..];
        let mut totals = self.totals[parity];
        let mut link_requests = Vec::new();
        let is_plane = self.grid.board.is_none();
        for position in 1..tiles.len() {
            // Alternating the direction starts each step with the tiles that are still cached.
            let tile_index = if parity == 0 { position } else { tiles.len() - position };
            let node = &mut self.nodes[tile_index];
            let output = &mut self.previous_tiles[tile_index];
            // The first branch ignores the dirty mask, so the compiler omits its computation.
            if node.unlinked == 0 {
                node.step::<V>(BOTH_HALVES, tiles, output);
            } else {
                let missing_links = node.step::<V>(BOTH_HALVES, tiles, output).1 & node.unlinked;
                if missing_links != 0 {
                    link_requests.push((tile_index, missing_links));
                }
            }
            totals.update_tile::<V>(node, parity, output, BOTH_HALVES, is_plane);
        }
        self.totals[parity] = totals;
        self.cost += tiles.len() as u64;
        self.dirty_halves.fill(0);
        self.next_dirty_halves[1..tiles.len()].fill(BOTH_HALVES);
        link_requests
    }

    /// Rebuilds all per-tile state from `grid`, as if the previous generation were empty.
    fn rebuild_nodes(&mut self) {
        let tile_count = self.grid.tiles.len();
        self.previous_tiles = Vec::new();
        self.nodes = Vec::new();
        self.dirty_halves = Vec::new();
        self.next_dirty_halves = Vec::new();
        self.totals = Default::default();
        self.cost += TILE_LINK_COST * tile_count as u64;
        self.add_missing_nodes();
        self.instruction_set.run_kernel(TotalsKernel(self));
        for tile_index in 1..tile_count {
            let dirty_mask =
                self.nodes[tile_index].compute_initial_dirty_mask(&self.grid.tiles[tile_index]);
            self.link_neighbours(tile_index, dirty_mask);
            // This generation is not the successor of the empty buffer, so the step that
            // overwrites it cannot be skipped either.
            self.dirty_halves[tile_index] = BOTH_HALVES;
            self.next_dirty_halves[tile_index] = BOTH_HALVES;
        }
        self.grow_previous_tiles();
        // Compact when the grid has gained as many tiles as were live. The cap bounds the memory,
        // but leaves each live tile room for its four orthogonal neighbours.
        self.compaction_threshold =
            (self.nodes.len() + tile_count + 32).min(5 * MAX_TILE_COUNT + 8192);
    }

    /// Links the tile at `tile_index` to the unlinked neighbours in `dirty_mask`, inserting any
    /// that are missing, and marks them as dirty.
    fn link_neighbours(&mut self, tile_index: usize, dirty_mask: NeighbourMask) {
        let missing_links = dirty_mask & self.nodes[tile_index].unlinked;
        for link_index in (0..9).filter(|&index| missing_links & get_neighbour_mask(index) != 0) {
            self.nodes[tile_index].unlinked &= !get_neighbour_mask(link_index);
            let own_origin = self.grid.tile_origins[tile_index];
            let Some(origin) = find_neighbour_origin(own_origin, link_index, self.grid.board)
            else {
                continue;
            };
            // Only one cell of this tile touches a diagonal neighbour, and a birth needs three. So
            // on the plane a missing diagonal neighbour is not inserted, which saves memory. If
            // another tile inserts it later, the recursive call below links it to this one.
            let is_new = self.grid.board.is_none() && !self.grid.tile_indices.contains_key(&origin);
            if is_new && DIAGONAL_NEIGHBOURS & get_neighbour_mask(link_index) != 0 {
                continue;
            }
            let neighbour_index = self.grid.get_or_insert_index(origin);
            self.add_missing_nodes();
            self.nodes[tile_index].links[link_index] = neighbour_index as u32;
            let (neighbour, reverse_index) = (&mut self.nodes[neighbour_index], 8 - link_index);
            neighbour.links[reverse_index] = tile_index as u32;
            neighbour.unlinked &= !get_neighbour_mask(reverse_index);
            self.dirty_halves[neighbour_index] = BOTH_HALVES;
            if is_new {
                self.link_neighbours(neighbour_index, DIAGONAL_NEIGHBOURS);
            }
        }
    }

    /// Adds a node and dirty flags for each tile that the grid has gained.
    fn add_missing_nodes(&mut self) {
        let Grid { tile_origins, board, .. } = &self.grid;
        if self.nodes.len() < tile_origins.len() {
            let new_indices = self.nodes.len()..tile_origins.len();
            self.nodes
                .extend(new_indices.map(|index| TileNode::new(index, tile_origins[index], *board)));
            let padded_length = tile_origins.len().next_multiple_of(DIRTY_CHUNK_LENGTH);
            self.dirty_halves.resize(padded_length, 0);
            self.next_dirty_halves.resize(padded_length, 0);
        }
    }

    /// Extends `previous_tiles` to the length of the grid's tiles. Growing copies the vector, so
    /// call this once, after all insertions.
    #[inline(always)]
    fn grow_previous_tiles(&mut self) {
        let old_length = self.previous_tiles.len();
        if old_length < self.grid.tiles.len() {
            self.previous_tiles.reserve_exact(self.grid.tiles.capacity() - old_length);
            self.previous_tiles.resize(self.grid.tiles.len(), Tile::DEAD);
        }
    }

    fn parity(&self) -> usize {
        self.step_count as usize % 2
    }
}

/// Returns the offsets of the dirty tiles in `chunk`.
#[inline(always)]
fn iter_dirty_offsets(chunk: [HalfMask; DIRTY_CHUNK_LENGTH]) -> impl Iterator<Item = usize> {
    iter_set_bits(pack_flags(&chunk.map(|halves| u8::from(halves != 0))))
}

/// The vectorised part of a step.
struct StepKernel<'a> {
    universe: &'a mut Universe,
    is_dense_step: bool,
}

impl Kernel for StepKernel<'_> {
    type Output = Vec<LinkRequest>;

    #[inline(always)]
    fn run_with<V: Vector>(self) -> Self::Output {
        if self.is_dense_step {
            self.universe.step_all_tiles::<V>()
        } else {
            self.universe.step_dirty_tiles::<V>()
        }
    }
}

/// Adds every tile to the totals of the current generation.
struct TotalsKernel<'a>(&'a mut Universe);

impl Kernel for TotalsKernel<'_> {
    type Output = ();

    #[inline(always)]
    fn run_with<V: Vector>(self) {
        let parity = self.0.parity();
        let Universe { grid, nodes, totals, .. } = self.0;
        for (node, tile) in nodes.iter_mut().zip(&grid.tiles) {
            totals[parity].update_tile::<V>(node, parity, tile, BOTH_HALVES, grid.board.is_none());
        }
    }
}
