//! Advances a grid on the plane by many generations at once, with Gosper's HashLife algorithm.
//!
//! The generations are covered in *strides* that double in length. That costs little more than a
//! single stride, because they share memoised results. Each stride ends at a complete generation,
//! which is the result if a limit or a signal ends the next one.

use std::ops::ControlFlow;

use super::interrupt::InterruptCheck;
use super::quadtree::Quadtree;
use super::rooted_tree::{RootedTree, StrideError};
use super::universe::StepDelta;
use crate::life::Grid;
use crate::life::simd::InstructionSet;

const INITIAL_STRIDE: u64 = 1 << 10;
/// A stride that is shorter costs more than stepping.
pub const MIN_STRIDE: u64 = 16;

/// The cost between two calls of the progress callback. It takes about a millisecond.
const PROGRESS_INTERVAL: u64 = 1 << 13;

#[derive(Clone, Copy)]
pub struct AttemptLimits {
    /// In tile steps.
    pub max_cost: u64,
    pub max_table_bytes: usize,
    pub max_tile_count: usize,
}

/// The last complete generation that `advance_grid` reached.
pub struct Attempt {
    pub grid: Grid,
    pub advanced_count: u64,
    /// The births and deaths of the last generation, if it is the requested one.
    pub delta: Option<StepDelta>,
    /// The work done, in tile steps.
    pub cost: u64,
}

/// Advances `grid` by `generation_count` generations, or by fewer if it reaches one of `limits` or
/// is interrupted. `on_progress` is called periodically with the number advanced so far.
///
/// If it stops because of the tile limit, stepping the result exceeds that limit within
/// `2 * MIN_STRIDE` generations.
pub fn advance_grid(
    grid: Grid,
    generation_count: u64,
    limits: AttemptLimits,
    instruction_set: InstructionSet,
    interrupt: InterruptCheck,
    mut on_progress: impl FnMut(u64),
) -> Attempt {
    let mut pattern = RootedTree::from_grid(grid, instruction_set);
    let (mut advanced_count, mut stride, mut next_progress_cost) = (0, INITIAL_STRIDE, 0);
    // After a stride has exceeded the tile limit, the strides only shrink, as in a binary search.
    let mut is_near_tile_limit = false;
    while advanced_count < generation_count && stride >= MIN_STRIDE {
        let mut check_limits = |tree: &Quadtree| {
            if tree.cost >= next_progress_cost {
                next_progress_cost = tree.cost + PROGRESS_INTERVAL;
                on_progress(advanced_count);
                if interrupt.check_continue().is_err() {
                    return ControlFlow::Break(());
                }
            }
            if tree.cost > limits.max_cost || tree.table_bytes() > limits.max_table_bytes {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        };
        // The last generation is a stride of its own, which gives its births and deaths.
        let count = (generation_count - advanced_count - 1).clamp(1, stride);
        match pattern.advance(count, limits.max_tile_count, &mut check_limits) {
            Ok(()) => {
                advanced_count += count;
                stride = if is_near_tile_limit { stride / 2 } else { stride * 2 };
            }
            Err(StrideError::TileLimit) => {
                is_near_tile_limit = true;
                stride = count.next_power_of_two() / 2;
            }
            Err(StrideError::Abandoned) => break,
        }
    }
    let delta = (advanced_count == generation_count).then(|| pattern.compute_delta());
    Attempt { grid: pattern.build_grid(), advanced_count, delta, cost: pattern.cost() }
}

#[cfg(test)]
mod tests;
