//! The data structure of HashLife: a hash-consed quadtree whose nodes memoise their own future.
//!
//! A node of *level* `k` is a square of `2^k` cells per side. Equal squares share one node, so a
//! repetitive pattern has few of them. No signal travels faster than one cell per generation, so a
//! node determines its central square of level `k - 1` for `2^(k - 2)` generations. That result is
//! computed once per node and generation count, from the results of smaller nodes.
//!
//! A leaf is 32 x 32 cells, so a node of level 6 is one `Tile`. Its result is computed with the
//! ordinary stencil.

use std::mem;
use std::ops::ControlFlow;

use super::id_table::IdTable;
use super::stencil::{Boundary, TileNeighbourhood};
use super::universe::StepDelta;
use crate::life::FastMap;
use crate::life::grid::Tile;
use crate::life::hash::hash_words;
use crate::life::simd::{InstructionSet, Kernel, Vector};

/// The index of a node, or of a leaf if `LEAF_FLAG` is set.
pub type NodeId = u32;
/// The square without live cells, of any level.
pub const EMPTY_NODE: NodeId = 0;
const LEAF_FLAG: NodeId = 1 << 31;

/// The level of a node whose children are leaves.
pub const TILE_LEVEL: u32 = 6;

/// The cost of a result in tile steps, excluding the results and steps that it is computed from.
const RESULT_COST: u64 = 4;

/// The north-west, north-east, south-west and south-east quarters of a node.
pub type Children = [NodeId; 4];

/// A quarter of a tile, in the tile's transposed order: row `8 * lane + i` is at `[i][lane]`.
type Leaf = [[u32; 4]; 8];
const EMPTY_LEAF: Leaf = [[0; 4]; 8];

struct Node {
    children: Children,
    /// The result for the maximum generation count of the node's level, once computed.
    full_result: Option<NodeId>,
}

pub struct Quadtree {
    nodes: Vec<Node>,
    node_ids: IdTable,
    leaves: Vec<Leaf>,
    leaf_ids: IdTable,
    /// The results for a node and a generation count below the maximum.
    partial_results: FastMap<(NodeId, u64), NodeId>,
    /// The work done so far, in the units of `Universe::cost`.
    pub cost: u64,
    instruction_set: InstructionSet,
}

impl Quadtree {
    pub fn new(instruction_set: InstructionSet) -> Quadtree {
        Quadtree {
            nodes: vec![Node { children: [EMPTY_NODE; 4], full_result: None }],
            node_ids: IdTable::new(),
            leaves: vec![EMPTY_LEAF],
            leaf_ids: IdTable::new(),
            partial_results: FastMap::default(),
            cost: 0,
            instruction_set,
        }
    }

    /// Returns an upper bound on the size of the tables, including their spare capacity.
    pub fn table_bytes(&self) -> usize {
        let node_bytes = 2 * size_of::<Node>() + IdTable::MAX_BYTES_PER_ID;
        let leaf_bytes = 2 * size_of::<Leaf>() + IdTable::MAX_BYTES_PER_ID;
        node_bytes * self.nodes.len()
            + leaf_bytes * self.leaves.len()
            + 64 * self.partial_results.len()
    }

    pub fn children(&self, node: NodeId) -> Children {
        self.nodes[node as usize].children
    }

    /// Returns the unique node with `children`.
    #[inline(always)]
    pub fn intern_node(&mut self, children: Children) -> NodeId {
        if children == [EMPTY_NODE; 4] {
            return EMPTY_NODE;
        }
        let is_match = |id| self.children(id) == children;
        self.node_ids.find(hash_words(&children), is_match).unwrap_or_else(|| {
            self.nodes.push(Node { children, full_result: None });
            self.node_ids.push(|id| hash_words(&self.nodes[id as usize].children))
        })
    }

    /// Returns the unique node of `TILE_LEVEL` with the cells of `tile`.
    pub fn intern_tile(&mut self, tile: &Tile) -> NodeId {
        let quarters = [(0, 0), (0, 32), (32, 0), (32, 32)];
        let children = quarters.map(|(top, left)| self.intern_leaf(tile, top, left));
        self.intern_node(children)
    }

    /// Returns the unique leaf with the cells of `tile` from (`top`, `left`) on. `top` must be a
    /// multiple of 8.
    #[inline(always)]
    fn intern_leaf(&mut self, tile: &Tile, top: usize, left: u32) -> NodeId {
        let leaf: Leaf = std::array::from_fn(|row_in_lane| {
            std::array::from_fn(|lane| (tile.0[8 * row_in_lane + top / 8 + lane] >> left) as u32)
        });
        if leaf == EMPTY_LEAF {
            return EMPTY_NODE;
        }
        let hash = hash_words(leaf.as_flattened());
        let id =
            self.leaf_ids.find(hash, |id| self.leaves[id as usize] == leaf).unwrap_or_else(|| {
                self.leaves.push(leaf);
                self.leaf_ids.push(|id| hash_words(self.leaves[id as usize].as_flattened()))
            });
        LEAF_FLAG | id
    }

    /// Returns the cells of a `node` of `TILE_LEVEL`.
    pub fn build_tile(&self, node: NodeId) -> Tile {
        let [north_west, north_east, south_west, south_east] =
            self.children(node).map(|leaf| &self.leaves[(leaf & !LEAF_FLAG) as usize]);
        let join = |west: u32, east: u32| u64::from(west) | u64::from(east) << 32;
        let mut tile = Tile::DEAD;
        for (index, rows) in tile.0.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            for lane in 0..4 {
                rows[lane] = join(north_west[index][lane], north_east[index][lane]);
                rows[lane + 4] = join(south_west[index][lane], south_east[index][lane]);
            }
        }
        tile
    }

    /// Returns the births and deaths from `before` to `after`, which are nodes of `level`. `deltas`
    /// memoises the results.
    pub fn compare_nodes(
        &self,
        [before, after]: [NodeId; 2],
        level: u32,
        deltas: &mut FastMap<[NodeId; 2], StepDelta>,
    ) -> StepDelta {
        let mut delta = StepDelta { born: 0, died: 0 };
        if before == after {
            return delta;
        } else if let Some(&delta) = deltas.get(&[before, after]) {
            return delta;
        }
        if level == TILE_LEVEL {
            let tiles = [before, after].map(|node| [self.build_tile(node)]);
            delta = StepDelta::from_tiles(&tiles[0], &tiles[1], self.instruction_set);
        } else {
            for (old, new) in self.children(before).into_iter().zip(self.children(after)) {
                let child_delta = self.compare_nodes([old, new], level - 1, deltas);
                delta.born += child_delta.born;
                delta.died += child_delta.died;
            }
        }
        deltas.insert([before, after], delta);
        delta
    }

    /// Returns the central square of `node`, which must be above `TILE_LEVEL`.
    pub fn intern_centre(&mut self, node: NodeId) -> NodeId {
        let children = self.children(node);
        self.intern_node(std::array::from_fn(|index| self.children(children[index])[3 - index]))
    }

    /// Returns the central square of `node` after `generation_count` generations, which must be at
    /// most `2^(level - 2)`. `check_limits` is called before each result that is not memoised, and
    /// a `Break` from it is returned at once. Unlike an `InterruptCheck`, it can read the tree.
    pub fn advance_node(
        &mut self,
        node: NodeId,
        level: u32,
        generation_count: u64,
        check_limits: &mut impl FnMut(&Quadtree) -> ControlFlow<()>,
    ) -> ControlFlow<(), NodeId> {
        if node == EMPTY_NODE {
            return ControlFlow::Continue(EMPTY_NODE);
        }
        if generation_count == 0 && level > TILE_LEVEL {
            return ControlFlow::Continue(self.intern_centre(node));
        }
        let is_full = generation_count == 1 << (level - 2);
        let memoised_result = if is_full {
            self.nodes[node as usize].full_result
        } else {
            self.partial_results.get(&(node, generation_count)).copied()
        };
        if let Some(result) = memoised_result {
            return ControlFlow::Continue(result);
        }

        check_limits(self)?;
        self.cost += RESULT_COST;
        let result = if level == TILE_LEVEL {
            self.advance_tile(node, generation_count)
        } else {
            self.advance_in_two_rounds(node, level, generation_count, check_limits)?
        };
        if is_full {
            self.nodes[node as usize].full_result = Some(result);
        } else {
            self.partial_results.insert((node, generation_count), result);
        }
        ControlFlow::Continue(result)
    }

    /// The recursive case of `advance_node`. The first round advances 3 x 3 overlapping squares of
    /// the next lower level. Their results form 2 x 2 overlapping squares for the second round.
    ///
    /// Each round looks up all its squares before it advances any, so that the cache misses
    /// overlap. A prime calculator runs a tenth faster than with a loop over the squares.
    fn advance_in_two_rounds(
        &mut self,
        node: NodeId,
        level: u32,
        generation_count: u64,
        check_limits: &mut impl FnMut(&Quadtree) -> ControlFlow<()>,
    ) -> ControlFlow<(), NodeId> {
        let children @ [north_west, north_east, south_west, south_east] = self.children(node);
        let [a, b, c, d] = children.map(|child| self.children(child));
        let north = self.intern_node([a[1], b[0], a[3], b[2]]);
        let west = self.intern_node([a[2], a[3], c[0], c[1]]);
        let centre = self.intern_node([a[3], b[2], c[1], d[0]]);
        let east = self.intern_node([b[2], b[3], d[0], d[1]]);
        let south = self.intern_node([c[1], d[0], c[3], d[2]]);
        let mut squares =
            [north_west, north, north_east, west, centre, east, south_west, south, south_east];
        let first_count = generation_count.min(1 << (level - 3));
        for square in &mut squares {
            *square = self.advance_node(*square, level - 1, first_count, check_limits)?;
        }

        let [north_west, north, north_east, west, centre, east, south_west, south, south_east] =
            squares;
        let mut quarters = [
            self.intern_node([north_west, north, west, centre]),
            self.intern_node([north, north_east, centre, east]),
            self.intern_node([west, centre, south_west, south]),
            self.intern_node([centre, east, south, south_east]),
        ];
        let second_count = generation_count - first_count;
        for quarter in &mut quarters {
            *quarter = self.advance_node(*quarter, level - 1, second_count, check_limits)?;
        }
        ControlFlow::Continue(self.intern_node(quarters))
    }

    /// The base case of `advance_node`. The tile is stepped as if its neighbours were dead. That
    /// error spreads inwards by one cell per generation, so it does not reach the central leaf.
    fn advance_tile(&mut self, node: NodeId, generation_count: u64) -> NodeId {
        let mut tile = self.build_tile(node);
        self.instruction_set.run_kernel(IsolatedTileKernel { tile: &mut tile, generation_count });
        self.cost += generation_count;
        self.intern_leaf(&tile, 16, 16)
    }
}

/// Advances a tile whose neighbours are always dead.
struct IsolatedTileKernel<'a> {
    tile: &'a mut Tile,
    generation_count: u64,
}

impl Kernel for IsolatedTileKernel<'_> {
    type Output = ();

    #[inline(always)]
    fn run_with<V: Vector>(self) {
        let mut buffers = [*self.tile, Tile::DEAD];
        let [mut current, mut next] = buffers.each_mut();
        for _ in 0..self.generation_count {
            let mut tiles = [&Tile::DEAD; 9];
            tiles[4] = current;
            TileNeighbourhood { tiles, boundary: Boundary::Interior }.step_lanes::<V>(0..8, next);
            mem::swap(&mut current, &mut next);
        }
        *self.tile = *current;
    }
}
