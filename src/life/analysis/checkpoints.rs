//! Copies of a few earlier grids, used to verify a repeated key and to detect a spaceship.
//!
//! The seen-board map stores only the key of each generation. When a key repeats, the earlier grid
//! is recomputed from the nearest checkpoint and compared cell for cell.

use crate::life::grid::MAX_TILE_COUNT;
use crate::life::{Grid, Rect, Universe};

/// Before this generation, replaying from generation 0 is cheaper than copying the grid.
const FIRST_CHECKPOINT_GENERATION: u64 = 128;

pub struct Checkpoints {
    /// Generation 0 and the most recent powers of two, in ascending order.
    entries: Vec<Checkpoint>,
}

pub struct Checkpoint {
    pub generation: u64,
    pub grid: Grid,
    /// The population and the bounding box, or `None` on a board.
    pub plane_summary: Option<(u64, Rect)>,
}

impl Checkpoints {
    /// `universe` must be at generation 0.
    pub fn new(universe: &Universe) -> Checkpoints {
        Checkpoints { entries: vec![Checkpoint::from_universe(universe)] }
    }

    pub(super) fn entries(&self) -> &[Checkpoint] {
        &self.entries
    }

    /// Adds a checkpoint if one is due, and drops old ones. Call it at every generation.
    pub fn record_generation(&mut self, universe: &Universe) {
        let generation = universe.generation();
        if generation >= FIRST_CHECKPOINT_GENERATION && generation.is_power_of_two() {
            // Replaying to a generation before `min_generation` is a small part of the run. The
            // largest patterns keep fewer checkpoints, to stay near 1 GiB.
            let is_large =
                universe.live_tile_count().is_some_and(|count| count > MAX_TILE_COUNT / 4);
            let min_generation = if is_large { generation / 2 } else { generation / 32 };
            self.entries
                .retain(|entry| entry.generation == 0 || entry.generation >= min_generation);
            self.entries.push(Checkpoint::from_universe(universe));
        }
    }

    /// Returns true if the grid of `earlier_generation` equals the current grid of `universe`.
    pub fn verify_repeat(&self, universe: &Universe, earlier_generation: u64) -> bool {
        if universe.is_known_repeat(universe.generation() - earlier_generation) {
            return true;
        }
        let index = self.entries.partition_point(|entry| entry.generation <= earlier_generation);
        let checkpoint = &self.entries[index - 1];
        let mut replay = Universe::new(checkpoint.grid.clone());
        for _ in checkpoint.generation..earlier_generation {
            replay.step().expect("this generation was within the limit before");
        }
        replay.grid() == universe.grid()
    }
}

impl Checkpoint {
    pub fn from_universe(universe: &Universe) -> Checkpoint {
        let grid = universe.grid().to_compacted();
        let summarise = || (universe.count_population(), grid.compute_bounding_box());
        let plane_summary = grid.board.is_none().then(summarise);
        Checkpoint { generation: universe.generation(), grid, plane_summary }
    }
}
