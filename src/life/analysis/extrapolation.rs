//! Computes any generation of a pattern that has a verdict, from its velocity groups.
//!
//! Each group is stepped by the remainder modulo its period, and translated by the whole periods.
//! The union of the results is the real grid of every generation from the lifespan on. Before the
//! lifespan, it shows where the final objects would have been.

use super::interrupt::InterruptCheck;
use super::spaceship::Velocity;
use crate::life::grid::MAX_TILE_COUNT;
use crate::life::{Grid, Skip, SkipOutcome, Universe};

/// The parts of a grid on the plane that repeat independently from `generation` on.
pub struct VelocityGroups<'a> {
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

impl VelocityGroups<'_> {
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

    /// Returns the first generation from `min_generation` on whose extrapolated grid is the real
    /// one. `is_seen(key, generation)` tells whether the real grid of `generation` had `key`.
    ///
    /// The population must be periodic from `min_generation` on. Groups that disturb each other
    /// change the population, so the generations after a match are assumed to match too.
    pub(super) fn find_lifespan(
        &self,
        min_generation: u64,
        is_seen: impl Fn(u64, u64) -> bool,
    ) -> u64 {
        let is_real = |generation| {
            let grid = self.extrapolate(generation, InterruptCheck::NEVER);
            grid.is_ok_and(|grid| is_seen(Universe::new(grid).key(), generation))
        };
        // The result is in `first..=last`, and nearly always at most `min_generation + 2`. So this
        // is an exponential search, which tests the offsets 0, 1, 2, 4 and so on before it bisects.
        let (mut first, mut last) = (min_generation, self.generation);
        while first < last {
            let stride = (first - min_generation).saturating_sub(2);
            let generation = first.midpoint(last).min(first + stride);
            if is_real(generation) {
                last = generation;
            } else {
                first = generation + 1;
            }
        }
        first
    }

    /// Returns the union of the groups at `generation`, which may be before `self.generation`.
    fn extrapolate(
        &self,
        generation: u64,
        interrupt: InterruptCheck,
    ) -> Result<Grid, ExtrapolationError> {
        let generation_offset = generation as i64 - self.generation as i64;
        let mut union = Grid::new(None);
        for &(grid, Velocity { displacement, period }) in &self.groups {
            let mut universe = Universe::new(grid.to_compacted());
            for _ in 0..generation_offset.rem_euclid(period as i64) {
                if interrupt.check_continue().is_err() || universe.step().is_err() {
                    return Err(ExtrapolationError::Abandoned);
                }
            }
            let period_count = generation_offset.div_euclid(period as i64);
            let (down, right) = (period_count * displacement.0, period_count * displacement.1);
            for ((top, left), tile) in universe.grid().iter_live_tiles() {
                union.add_tile((top + down, left + right), tile);
                if union.tile_indices.len() > MAX_TILE_COUNT {
                    return Err(ExtrapolationError::TileLimit);
                }
            }
        }
        Ok(union)
    }
}

#[cfg(test)]
mod tests;
