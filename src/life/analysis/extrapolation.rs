//! Computes any generation of a pattern that has a verdict, from its velocity groups.
//!
//! Each group is stepped by the remainder modulo its period, and translated by the whole periods.
//! The union of the results is the real grid of every generation from the lifespan on. Before the
//! lifespan, it shows where the final objects would have been.

use super::spaceship::Velocity;
use crate::life::engine::InterruptCheck;
use crate::life::grid::MAX_TILE_COUNT;
use crate::life::{Grid, Offset, Skip, SkipOutcome, Universe};

/// A grid on the plane, split into groups that repeat independently from `generation` on.
pub struct Decomposition<'a> {
    pub generation: u64,
    /// The cells of each group at `generation`, and its velocity.
    pub groups: Vec<(&'a Grid, Velocity)>,
}

enum ExtrapolationError {
    /// The requested generation exceeds the tile limit.
    TileLimit,
    /// There was an interruption, or stepping a group exceeded the tile limit.
    Abandoned,
}

impl Decomposition<'_> {
    /// Skips to `target_generation`, which must be after `self.generation`. If that exceeds the
    /// tile limit, the skip ends at an earlier generation whose successor exceeds it.
    ///
    /// Returns `None` if it is interrupted, or if stepping reaches the limit within one period.
    pub fn skip_to(&self, target_generation: u64, interrupt: InterruptCheck) -> Option<Skip> {
        // The first iteration normally completes the skip. The others are a binary search between
        // a generation that is within the tile limit and one that is not.
        let (mut valid_generation, mut invalid_generation) = (self.generation, target_generation);
        let mut generation = target_generation - 1;
        loop {
            match self.extrapolate(generation, interrupt) {
                Ok(grid) => {
                    // An ordinary step gives the births and deaths.
                    let mut universe = Universe::with_generation(grid, generation);
                    if universe.step().is_err() {
                        return Some(Skip::from_universe(universe, SkipOutcome::TileLimit));
                    } else if universe.generation() == target_generation {
                        return Some(Skip::from_universe(universe, SkipOutcome::Complete));
                    }
                    valid_generation = generation + 1;
                }
                Err(ExtrapolationError::TileLimit) => invalid_generation = generation,
                Err(ExtrapolationError::Abandoned) => return None,
            }
            generation = valid_generation.midpoint(invalid_generation);
        }
    }

    /// Returns a universe for each group at `generation`, which may be before `self.generation`.
    /// Returns `None` if it is interrupted, or if a group exceeds the tile limit.
    pub(super) fn extrapolate_separately(
        &self,
        generation: u64,
        interrupt: InterruptCheck,
    ) -> Option<Vec<Universe>> {
        let extrapolate_group = |&group| match self.step_to_phase(group, generation, interrupt)? {
            (universe, (0, 0)) => Some(universe),
            (universe, offset) => Some(Universe::new(universe.into_grid().translate_by(offset))),
        };
        self.groups.iter().map(extrapolate_group).collect()
    }

    /// Returns the union of the groups at `generation`.
    fn extrapolate(
        &self,
        generation: u64,
        interrupt: InterruptCheck,
    ) -> Result<Grid, ExtrapolationError> {
        let mut union = Grid::new(None);
        for &group in &self.groups {
            let (universe, (down, right)) = self
                .step_to_phase(group, generation, interrupt)
                .ok_or(ExtrapolationError::Abandoned)?;
            for ((top, left), tile) in universe.grid().iter_live_tiles() {
                union.add_tile((top + down, left + right), tile);
                if union.tile_indices.len() > MAX_TILE_COUNT {
                    return Err(ExtrapolationError::TileLimit);
                }
            }
        }
        Ok(union)
    }

    /// Returns a group in the phase that it has at `generation`, and the offset to its position at
    /// that time. Returns `None` if it is interrupted or exceeds the tile limit.
    fn step_to_phase(
        &self,
        (grid, Velocity { displacement, period }): (&Grid, Velocity),
        generation: u64,
        interrupt: InterruptCheck,
    ) -> Option<(Universe, Offset)> {
        let generation_offset = generation as i64 - self.generation as i64;
        let mut universe = Universe::new(grid.to_compacted());
        for _ in 0..generation_offset.rem_euclid(period as i64) {
            interrupt.check_continue().ok()?;
            universe.step().ok()?;
        }
        let period_count = generation_offset.div_euclid(period as i64);
        Some((universe, (period_count * displacement.0, period_count * displacement.1)))
    }
}

#[cfg(test)]
mod tests;
