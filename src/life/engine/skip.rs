//! Reaches a later generation of any pattern on the plane, with HashLife where that is faster than
//! stepping.
//!
//! An *attempt* with HashLife is abandoned when its tables are full, or at a limit on its cost. The
//! skip then steps on from the last complete generation, and later makes a new attempt with empty
//! tables, because a chaotic pattern often becomes regular.
//!
//! After an attempt that was faster than stepping, the next starts almost at once. After a slower
//! one, the skip first steps for twice the cost of that attempt, and that factor doubles each time.

use std::ops::ControlFlow;

use super::hashlife::{Attempt, AttemptLimits, MIN_STRIDE, advance_grid};
use super::interrupt::InterruptCheck;
use super::universe::{StepDelta, Universe};
use crate::life::Grid;
use crate::life::grid::MAX_TILE_COUNT;
use crate::life::simd::InstructionSet;

/// This and a universe of `MAX_RETAINED_TILE_COUNT` tiles together take about 1 GiB at most.
const MAX_TABLE_BYTES: usize = 384 << 20;
/// The maximum number of tiles, dead or alive, of a universe that stays in memory during a skip.
const MAX_RETAINED_TILE_COUNT: usize = 2 * MAX_TILE_COUNT;

/// For fewer generations, HashLife finds too few repeated nodes to be faster than stepping.
const MIN_GENERATION_COUNT: u64 = 1 << 10;

/// The estimated cost of a whole skip, in tile steps, for each tile that is dirty at its start. Few
/// regular patterns cost more than the estimate.
const HASHLIFE_COST_PER_DIRTY_TILE: u64 = 7000;
/// The further cost for each tile that is live at its start.
const HASHLIFE_COST_PER_LIVE_TILE: u64 = 1000;

/// The generation at which a skip ended.
pub struct Skip {
    pub grid: Grid,
    pub generation: u64,
    /// `None` at generation 0 and at the tile limit.
    pub delta: Option<StepDelta>,
    pub outcome: SkipOutcome,
}

/// Why a skip ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SkipOutcome {
    Complete,
    /// The next generation exceeds the tile limit.
    TileLimit,
    Interrupted,
}

impl Skip {
    pub(in crate::life) fn from_universe(universe: Universe, outcome: SkipOutcome) -> Skip {
        let (generation, delta) = (universe.generation(), universe.compute_delta());
        Skip { grid: universe.into_grid(), generation, delta, outcome }
    }
}

/// Skips from `initial_grid`, which must be on the plane, to `target_generation`.
///
/// `on_progress` is called periodically with the last complete generation.
pub fn skip_from_start(
    initial_grid: Grid,
    target_generation: u64,
    interrupt: InterruptCheck,
    on_progress: impl FnMut(u64),
) -> Skip {
    let mut scheduler = AttemptScheduler { target_generation, interrupt, on_progress };
    if target_generation >= MIN_GENERATION_COUNT {
        return scheduler.run_attempts(initial_grid, 0, make_limits(u64::MAX));
    }
    let mut universe = Universe::new(initial_grid);
    let outcome = scheduler.step_universe(&mut universe, |_| true).break_value();
    Skip::from_universe(universe, outcome.expect("the condition is always true"))
}

/// Like `skip_from_start`, but from `universe`, which is not changed. Returns `None` if stepping is
/// likely to be faster, or if `universe` leaves too little memory for a skip.
pub fn skip_if_faster(
    universe: &Universe,
    target_generation: u64,
    interrupt: InterruptCheck,
    on_progress: impl FnMut(u64),
) -> Option<Skip> {
    let (grid, generation) = (universe.grid(), universe.generation());
    let live_tile_count = universe.live_tile_count().expect("the universe is on the plane");
    let stepping_cost = estimate_stepping_cost(universe, target_generation - generation);
    let hashlife_cost = HASHLIFE_COST_PER_DIRTY_TILE * universe.iter_dirty_tiles().count() as u64
        + HASHLIFE_COST_PER_LIVE_TILE * live_tile_count as u64;
    if stepping_cost < hashlife_cost || grid.tiles.len() > MAX_RETAINED_TILE_COUNT {
        return None;
    }
    let mut scheduler = AttemptScheduler { target_generation, interrupt, on_progress };
    Some(scheduler.run_attempts(grid.to_compacted(), generation, make_limits(2 * stepping_cost)))
}

fn make_limits(max_cost: u64) -> AttemptLimits {
    AttemptLimits { max_cost, max_table_bytes: MAX_TABLE_BYTES, max_tile_count: MAX_TILE_COUNT }
}

/// Returns the cost in tile steps of `generation_count` steps like the next one of `universe`.
fn estimate_stepping_cost(universe: &Universe, generation_count: u64) -> u64 {
    generation_count * (1 + universe.iter_dirty_tiles().count() as u64)
}

struct AttemptScheduler<F> {
    target_generation: u64,
    interrupt: InterruptCheck,
    on_progress: F,
}

impl<F: FnMut(u64)> AttemptScheduler<F> {
    /// Alternates between HashLife and stepping, from `grid` at `generation`, until the skip ends.
    /// `limits.max_cost` doubles after each attempt.
    fn run_attempts(
        &mut self,
        mut grid: Grid,
        mut generation: u64,
        mut limits: AttemptLimits,
    ) -> Skip {
        // The cost of the steps after a slow attempt, as a multiple of the cost of that attempt.
        let mut backoff_factor = 1;
        loop {
            let Attempt { grid: new_grid, advanced_count, delta, cost } = advance_grid(
                grid,
                self.target_generation - generation,
                limits,
                InstructionSet::detect_widest(),
                self.interrupt,
                |advanced_count| (self.on_progress)(generation + advanced_count),
            );
            generation += advanced_count;
            if generation == self.target_generation {
                return Skip { grid: new_grid, generation, delta, outcome: SkipOutcome::Complete };
            }

            let mut universe = Universe::with_generation(new_grid, generation);
            // These steps find the dirty tiles, and reach the tile limit if it is near.
            let is_probing =
                |universe: &Universe| universe.generation() < generation + 2 * MIN_STRIDE;
            let mut flow = self.step_universe(&mut universe, is_probing);
            if flow.is_continue() && cost > estimate_stepping_cost(&universe, advanced_count) {
                backoff_factor *= 2;
                let max_cost = universe.cost() + backoff_factor * cost;
                flow = self.step_universe(&mut universe, |universe| universe.cost() < max_cost);
            }
            if let ControlFlow::Break(outcome) = flow {
                return Skip::from_universe(universe, outcome);
            }
            (grid, generation) = (universe.grid().to_compacted(), universe.generation());
            limits.max_cost = limits.max_cost.saturating_mul(2);
        }
    }

    /// Steps `universe` while it satisfies `condition`. Returns `Break` if the skip ends first.
    fn step_universe(
        &mut self,
        universe: &mut Universe,
        condition: impl Fn(&Universe) -> bool,
    ) -> ControlFlow<SkipOutcome> {
        while universe.generation() < self.target_generation {
            if !condition(universe) {
                return ControlFlow::Continue(());
            } else if universe.step().is_err() {
                return ControlFlow::Break(SkipOutcome::TileLimit);
            }
            (self.on_progress)(universe.generation());
            if self.interrupt.check_continue().is_err() {
                return ControlFlow::Break(SkipOutcome::Interrupted);
            }
        }
        ControlFlow::Break(SkipOutcome::Complete)
    }
}

#[cfg(test)]
mod tests;
