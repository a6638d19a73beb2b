//! Takes a run to the generation that it reports. With `--generations N`, it chooses how to get
//! there without computing every generation before N.

use super::result::RunEnd;
use super::stepper::Stepper;
use crate::cli::{RunMode, RunOptions};
use crate::error::{Error, Result};
use crate::life::{Grid, LimitError, Skip, SkipOutcome, skip_from_start, skip_if_faster};
use crate::render::Progress;
use crate::system::signals;
use crate::{RunSummary, SIGNAL_CHECK, Simulation, StopReason};

/// Returns the last generation that was reached, and the summary or the error that ended the run.
pub fn advance_pattern(
    initial_grid: Grid,
    options: &RunOptions,
    stepper: &mut Stepper,
) -> (RunEnd, Result<RunSummary>) {
    let target_generation = options.max_generations;
    if options.mode == RunMode::HashLife {
        let on_progress = |generation| stepper.progress.show_generation(generation);
        let skip = skip_from_start(initial_grid, target_generation, SIGNAL_CHECK, on_progress);
        let summary = summarise_skip(&skip);
        return (RunEnd::SkippedWithoutAnalysis(skip), summary);
    }
    let mut simulation = Simulation::new(initial_grid);
    loop {
        let stop_reason = match stepper.step_until_stop(&mut simulation) {
            Ok(stop_reason) => stop_reason,
            Err(error) => return (RunEnd::Stepped(simulation), Err(error)),
        };
        let summary = RunSummary { generation_count: simulation.generation(), stop_reason };
        if options.mode == RunMode::ToVerdict || simulation.generation() == target_generation {
            return (RunEnd::Stepped(simulation), Ok(summary));
        }
        let progress = &mut stepper.progress;
        let skip = match stop_reason {
            StopReason::Verdict(verdict) if verdict.is_cycle() => {
                let summary = skip_cycles(&mut simulation, target_generation, summary, progress);
                return (RunEnd::SkippedCycles(simulation), summary);
            }
            StopReason::Verdict(_) => simulation
                .decompose()
                .and_then(|parts| parts.skip_to(target_generation, SIGNAL_CHECK)),
            StopReason::Growth(_) => skip_with_trend(&simulation, target_generation, progress),
            StopReason::GenerationLimit | StopReason::Signal => {
                return (RunEnd::Stepped(simulation), Ok(summary));
            }
        };
        if let Some(skip) = skip {
            let summary = summarise_skip(&skip);
            return (RunEnd::Skipped(simulation, skip), summary);
        }
    }
}

/// Advances a `simulation` whose grid has died or repeats to `target_generation`. Returns
/// `cycle_summary`, or the summary of an interruption if a signal stops it earlier.
///
/// This steps the simulation itself, by at most one period. Extrapolating would copy the grid
/// twice, and would step a whole period where no step is needed.
fn skip_cycles(
    simulation: &mut Simulation,
    target_generation: u64,
    cycle_summary: RunSummary,
    progress: &mut Progress,
) -> Result<RunSummary> {
    loop {
        simulation.skip_whole_periods(target_generation - simulation.generation());
        let generation_count = simulation.generation();
        if generation_count == target_generation {
            return Ok(cycle_summary);
        } else if signals::is_pending() {
            return Ok(RunSummary { generation_count, stop_reason: StopReason::Signal });
        }
        simulation.step()?;
        progress.record_step(simulation.generation());
    }
}

/// Skips with HashLife from a `simulation` that grows steadily. Returns `None` if stepping is
/// faster, or if the result contradicts the trend: a verdict may then lie in between.
fn skip_with_trend(
    simulation: &Simulation,
    target_generation: u64,
    progress: &mut Progress,
) -> Option<Skip> {
    let on_progress = |generation| progress.show_generation(generation);
    let skip = skip_if_faster(simulation.universe(), target_generation, SIGNAL_CHECK, on_progress)?;
    let is_valid = skip.outcome == SkipOutcome::TileLimit
        || simulation.fits_trend(skip.generation, skip.grid.count_population());
    is_valid.then_some(skip)
}

fn summarise_skip(skip: &Skip) -> Result<RunSummary> {
    let stop_reason = match skip.outcome {
        SkipOutcome::Complete => StopReason::GenerationLimit,
        SkipOutcome::Interrupted => StopReason::Signal,
        SkipOutcome::TileLimit => {
            return Err(Error::from_generation(skip.generation, LimitError::TileCount));
        }
    };
    Ok(RunSummary { generation_count: skip.generation, stop_reason })
}
