//! A whole pattern as a node of a quadtree: its conversion from and to a grid, and its strides.

use std::ops::ControlFlow;

use super::quadtree::{Children, EMPTY_NODE, NodeId, Quadtree, TILE_LEVEL};
use super::universe::StepDelta;
use crate::life::grid::TILE_SIDE;
use crate::life::simd::InstructionSet;
use crate::life::{FastMap, Grid, Point};

pub enum StrideError {
    TileLimit,
    /// `check_limits` returned `Break`.
    Abandoned,
}

/// A node above `TILE_LEVEL`, so that the nodes of that level coincide with tiles.
#[derive(Clone, Copy)]
struct Root {
    node: NodeId,
    level: u32,
}

/// One generation of a pattern, as a node of a quadtree.
pub struct RootedTree {
    tree: Quadtree,
    root: Root,
    /// The root before the latest stride.
    previous_root: Root,
    /// The tile origin at the centre of every root. It never moves, so nodes stay aligned.
    centre: Point,
    /// The memoised results of `count_tiles`.
    tile_counts: FastMap<NodeId, usize>,
}

impl RootedTree {
    pub fn from_grid(grid: Grid, instruction_set: InstructionSet) -> RootedTree {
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
        while level == TILE_LEVEL || 1 << level < bounding_box.size.longer_side() {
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
        let root = Root { node: nodes.first().map_or(EMPTY_NODE, |&(_, node)| node), level };
        let centre = (top + (1 << (level - 1)), left + (1 << (level - 1)));
        RootedTree { tree, root, previous_root: root, centre, tile_counts: FastMap::default() }
    }

    /// Returns the work done so far, in tile steps.
    pub fn cost(&self) -> u64 {
        self.tree.cost
    }

    /// Advances by a stride of `generation_count` generations, or stays unchanged on an error.
    pub fn advance(
        &mut self,
        generation_count: u64,
        max_tile_count: usize,
        check_limits: &mut impl FnMut(&Quadtree) -> ControlFlow<()>,
    ) -> Result<(), StrideError> {
        // The result is the central half of the padded root. It must contain the old root and a
        // margin of `generation_count` cells, which is the furthest that the pattern can grow.
        let level = (self.root.level + 2).max(generation_count.next_power_of_two().ilog2() + 3);
        let padded_node = self.pad_to_level(self.root, level);
        let result = self.tree.advance_node(padded_node, level, generation_count, check_limits);
        let node = result.continue_value().ok_or(StrideError::Abandoned)?;
        let root = self.trim_root(Root { node, level: level - 1 });
        if self.count_tiles(root.node, root.level) > max_tile_count {
            return Err(StrideError::TileLimit);
        }
        (self.previous_root, self.root) = (self.root, root);
        Ok(())
    }

    /// Returns the numbers of cells that the latest stride made alive and made dead.
    pub fn compute_delta(&mut self) -> StepDelta {
        let level = self.previous_root.level.max(self.root.level);
        let nodes = [self.previous_root, self.root].map(|root| self.pad_to_level(root, level));
        self.tree.compare_nodes(nodes, level, &mut FastMap::default())
    }

    /// Returns the node of `level` that has `root` at its centre and is otherwise empty.
    fn pad_to_level(&mut self, root: Root, level: u32) -> NodeId {
        let mut node = root.node;
        for _ in root.level..level {
            let quarters = self.tree.children(node);
            let children = std::array::from_fn(|index| {
                let mut grandchildren = [EMPTY_NODE; 4];
                grandchildren[3 - index] = quarters[index];
                self.tree.intern_node(grandchildren)
            });
            node = self.tree.intern_node(children);
        }
        node
    }

    /// Returns the smallest root that has the same centre and the same live cells as `root`.
    fn trim_root(&mut self, mut root: Root) -> Root {
        while root.level > TILE_LEVEL + 1 {
            let centre = Root { node: self.tree.intern_centre(root.node), level: root.level - 1 };
            if self.pad_to_level(centre, root.level) != root.node {
                break;
            }
            root = centre;
        }
        root
    }

    /// Returns the number of live tiles in `node`.
    fn count_tiles(&mut self, node: NodeId, level: u32) -> usize {
        if node == EMPTY_NODE || level == TILE_LEVEL {
            return usize::from(node != EMPTY_NODE);
        }
        if let Some(&count) = self.tile_counts.get(&node) {
            return count;
        }
        let child_counts = self.tree.children(node).map(|child| self.count_tiles(child, level - 1));
        let count = child_counts.into_iter().fold(0, usize::saturating_add);
        self.tile_counts.insert(node, count);
        count
    }

    pub fn build_grid(&mut self) -> Grid {
        let Root { node, level } = self.root;
        let mut grid = Grid::with_capacity(None, self.count_tiles(node, level));
        let half_side = 1 << (level - 1);
        let origin = (self.centre.0 - half_side, self.centre.1 - half_side);
        self.copy_tiles(node, level, origin, &mut grid);
        grid
    }

    /// Adds the live tiles of `node`, whose top left cell is at `origin`, to `grid`.
    fn copy_tiles(&self, node: NodeId, level: u32, origin: Point, grid: &mut Grid) {
        if node == EMPTY_NODE {
            return;
        } else if level == TILE_LEVEL {
            *grid.get_or_insert_tile(origin) = self.tree.build_tile(node);
            return;
        }
        let child_side = 1 << (level - 1);
        for (index, child) in (0..).zip(self.tree.children(node)) {
            let child_origin =
                (origin.0 + index / 2 * child_side, origin.1 + index % 2 * child_side);
            self.copy_tiles(child, level - 1, child_origin, grid);
        }
    }
}
