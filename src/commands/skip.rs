//! Reaches the generation of `--generations N` without computing every generation before it.

use std::ops::ControlFlow;

use crate::error::{Error, Result};
use crate::life::{
    Grid, InterruptCheck, LimitError, Skip, SkipOutcome, Trend, skip_from_start, skip_if_faster,
};
use crate::render::Progress;
use crate::system::signals;
use crate::{RunSummary, Simulation, StopReason};

/// Advances a `simulation` whose grid has died or repeats to `target_generation`. It stops earlier
/// if a signal is pending.
///
/// This steps the simulation itself, by at most one period. Extrapolating would copy the grid
/// twice, and would step a whole period where no step is needed.
pub fn skip_cycles(
    simulation: &mut Simulation,
    target_generation: u64,
    progress: &mut Progress,
) -> Result<()> {
    loop {
        simulation.skip_whole_periods(target_generation - simulation.generation());
        if simulation.generation() == target_generation || signals::is_pending() {
            return Ok(());
        }
        simulation.step()?;
        progress.record_step(simulation.generation());
    }
}

/// Skips from `initial_grid` to `target_generation`, for `--hashlife`.
pub fn skip_unconditionally(
    initial_grid: Grid,
    target_generation: u64,
    progress: &mut Progress,
) -> Skip {
    skip_from_start(initial_grid, target_generation, |generation| {
        report_progress(progress, generation)
    })
}

/// The evidence that a pattern on the plane is regular enough to skip ahead.
#[derive(Clone, Copy, PartialEq)]
enum SkipReason {
    Verdict,
    Growth(Trend),
}

/// Skips ahead on the plane, once for each reason: by extrapolation if there is a verdict, and with
/// HashLife if there is a growing trend.
#[derive(Default)]
pub struct PlaneSkipper {
    last_reason: Option<SkipReason>,
}

impl PlaneSkipper {
    /// Returns a skip from `simulation` to a later `target_generation`, or `None` if the simulation
    /// has to step on.
    ///
    /// A trend is not a proof. If the population after the skip contradicts it, a verdict may lie
    /// in between, so the skip is discarded.
    pub fn attempt(
        &mut self,
        simulation: &Simulation,
        target_generation: u64,
        progress: &mut Progress,
    ) -> Option<Skip> {
        let reason = match (simulation.plane_verdict(), simulation.trend()) {
            (Some(_), _) => SkipReason::Verdict,
            (None, Some(trend)) if trend.is_growing() && simulation.find_verdict().is_none() => {
                SkipReason::Growth(trend)
            }
            _ => return None,
        };
        if self.last_reason.replace(reason) == Some(reason) {
            return None;
        } else if reason == SkipReason::Verdict {
            let groups = simulation.velocity_groups()?;
            return groups.skip_to(target_generation, InterruptCheck(signals::is_pending));
        }
        let on_progress = |generation| report_progress(progress, generation);
        let skip = skip_if_faster(simulation.universe(), target_generation, on_progress)?;
        let is_valid = skip.outcome == SkipOutcome::TileLimit
            || simulation.fits_trend(skip.generation, skip.grid.count_population());
        is_valid.then_some(skip)
    }
}

/// Returns the result of a run that ended with `skip`.
pub fn summarise_skip(skip: &Skip) -> Result<RunSummary> {
    let stop_reason = match skip.outcome {
        SkipOutcome::Complete => StopReason::GenerationLimit,
        SkipOutcome::Interrupted => StopReason::Signal,
        SkipOutcome::TileLimit => {
            return Err(Error::from_generation(skip.generation, LimitError::TileCount));
        }
    };
    Ok(RunSummary { step_count: skip.generation, stop_reason })
}

/// Shows `generation` on the progress line, and returns `Break` if a signal is pending.
fn report_progress(progress: &mut Progress, generation: u64) -> ControlFlow<()> {
    progress.show_generation(generation);
    if signals::is_pending() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}
