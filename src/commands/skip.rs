//! Reaches the generation of `--generations N` without computing every generation before it.

use std::ops::ControlFlow;

use crate::Simulation;
use crate::error::Result;
use crate::life::{SkipOutcome, Trend, skip_to_generation};
use crate::render::Progress;
use crate::system::signals;

/// Advances a `simulation` whose grid has died or repeats with `period` to `target_generation`. It
/// stops earlier if a signal is pending.
pub fn skip_cycles(
    simulation: &mut Simulation,
    period: u64,
    target_generation: u64,
    progress: &mut Progress,
) -> Result<()> {
    let remaining_count = target_generation - simulation.universe.get_generation();
    // The last step was not part of the cycle if it killed the last cells, so make another one.
    let step_count = if period == 1 { remaining_count.min(1) } else { remaining_count % period };
    simulation.stop_analysis();
    for _ in 0..step_count {
        if signals::is_pending() {
            return Ok(());
        }
        simulation.step_once()?;
        progress.record_step(simulation.universe.get_generation());
    }
    simulation.universe.add_skipped_generations(remaining_count - step_count);
    Ok(())
}

/// The evidence that a pattern on the plane is regular enough for HashLife.
#[derive(Clone, Copy, PartialEq)]
enum SkipReason {
    Verdict,
    Growth(Trend),
}

/// Applies HashLife to a pattern on the plane, once for each verdict or growing trend.
#[derive(Default)]
pub struct PlaneSkipper {
    last_reason: Option<SkipReason>,
}

impl PlaneSkipper {
    /// Advances `simulation` towards `target_generation`, if there is a new reason to try.
    ///
    /// A trend is not a proof. If the population after the skip contradicts it, a verdict may lie
    /// in between, so the skip is discarded.
    pub fn attempt_skip(
        &mut self,
        simulation: &mut Simulation,
        target_generation: u64,
        progress: &mut Progress,
    ) {
        let reason = match (simulation.get_plane_verdict(), simulation.get_trend()) {
            (Some(_), _) => SkipReason::Verdict,
            (None, Some(trend)) if trend.is_growing() && simulation.cycle.is_none() => {
                SkipReason::Growth(trend)
            }
            _ => return,
        };
        if self.last_reason.replace(reason) == Some(reason)
            || simulation.universe.get_generation() == target_generation
        {
            return;
        }
        let on_progress = |generation| {
            progress.show_generation(generation);
            if signals::is_pending() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        // The last generation is an ordinary step, which gives the births and deaths.
        let skip = skip_to_generation(&simulation.universe, target_generation - 1, on_progress);
        let Some((mut universe, outcome)) = skip else { return };
        // After a failure, the next step of the simulation fails too, and reports the limit.
        let is_at_tile_limit = universe.step_once().is_err() || outcome == SkipOutcome::TileLimit;
        let fits_trend = || {
            outcome != SkipOutcome::Abandoned
                && simulation
                    .plane_analyser
                    .as_ref()
                    .is_some_and(|analyser| analyser.fits_trend(&universe))
        };
        if reason == SkipReason::Verdict || is_at_tile_limit || fits_trend() {
            simulation.stop_analysis();
            simulation.universe = universe;
        }
    }
}
