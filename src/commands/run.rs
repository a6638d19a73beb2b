//! `life run`: steps a pattern to a verdict or a generation, saves it, and reports the result.

use std::io::{self, Write};

use super::json::write_json;
use super::report::write_report;
use super::result::{FinalState, RunResult};
use super::skip::{PlaneSkipper, skip_cycles, skip_unconditionally, summarise_skip};
use crate::cli::{ReportFormat, RunMode, RunOptions};
use crate::error::{Result, combine_results, print_diagnostic};
use crate::life::{Grid, Skip, Trend, Universe};
use crate::render::Progress;
use crate::render::listing::format_board_description;
use crate::storage::backup::{self, Backups};
use crate::storage::{Destination, Series, SeriesLimit, SourceMetadata};
use crate::system::signals;
use crate::{RunSummary, Simulation, StopReason, Verdict};

const HASHLIFE_HINT: &str = "If you need no verdict, --hashlife may reach that generation sooner.";

pub fn execute_run(out: &mut impl Write, options: &RunOptions) -> Result<()> {
    let (initial_grid, metadata) = options.initial_state.build_grid()?;
    options.check_board(initial_grid.board())?;
    let mut context = RunContext::new(options, &initial_grid, metadata)?;
    signals::defer_termination();
    let header_result = context.print_header(out, &initial_grid);
    // A run that saves continues even if its output is closed.
    if context.destination.is_none() && context.series.is_none() {
        header_result?;
    }

    if options.mode == RunMode::HashLife {
        let skip =
            skip_unconditionally(initial_grid, options.max_generations, &mut context.progress);
        return context.finish(out, FinalState::from_skip(&skip), summarise_skip(&skip), None);
    }
    let mut simulation = Simulation::new(initial_grid);
    match context.run_simulation(&mut simulation) {
        Ok(RunEnd::Skipped(skip)) => {
            let state = FinalState::from_skip(&skip);
            context.finish(out, state, summarise_skip(&skip), Some(&simulation))
        }
        Ok(RunEnd::Stepped(summary)) => {
            let state = FinalState::from_universe(simulation.universe());
            context.finish(out, state, Ok(summary), Some(&simulation))
        }
        Err(error) => {
            context.finish(out, FinalState::from_universe(simulation.universe()), Err(error), None)
        }
    }
}

/// How a simulation reached the generation to report.
enum RunEnd {
    /// It is at that generation.
    Stepped(RunSummary),
    /// It stayed at the generation from which the skip started.
    Skipped(Skip),
}

/// The output files and the progress line of a run.
struct RunContext<'a> {
    options: &'a RunOptions,
    destination: Option<Destination>,
    series: Option<Series>,
    progress: Progress,
    /// The suggestion for a slow run, until it has been printed.
    hint: Option<&'static str>,
    /// The lines printed so far on stdout and stderr, which share the screen with the report.
    printed_text: String,
}

impl<'a> RunContext<'a> {
    /// Makes every check on the output files that is possible before the run.
    fn new(options: &'a RunOptions, initial_grid: &Grid, metadata: SourceMetadata) -> Result<Self> {
        let mut destination = None;
        if let Some(target) = &options.save_target {
            let new_destination = Destination::new(target.clone(), metadata);
            new_destination.check_writable()?;
            destination = Some(new_destination);
            if !options.should_force_save {
                let remedy = "use a different --save path, or pass --force to discard its contents";
                let mut backups = Backups::new(&target.path);
                backups.check_replaceable(options.initial_state.file_path(), remedy)?;
                backups.check_writable()?;
            }
        }
        let series_limit = if options.mode == RunMode::ToVerdict {
            SeriesLimit::Default
        } else {
            SeriesLimit::Unlimited
        };
        let series = match &options.series_prefix {
            Some(prefix) => Some(Series::new(prefix, series_limit)?),
            None => None,
        };
        let warning = destination.as_ref().and_then(|file| file.format_board_warning(initial_grid));
        let printed_text = warning.as_deref().map(print_diagnostic).unwrap_or_default();
        let progress = Progress::new(options.max_generations);
        // HashLife is slower than stepping on a soup, and gives no census.
        let is_soup = options.initial_state.seed().is_some();
        let can_use_hashlife =
            initial_grid.board().is_none() && !is_soup && !options.is_census_requested;
        let hint = can_use_hashlife.then_some(HASHLIFE_HINT);
        Ok(RunContext { options, destination, series, progress, hint, printed_text })
    }

    fn print_header(&mut self, out: &mut impl Write, initial_grid: &Grid) -> io::Result<()> {
        if self.options.report_format == ReportFormat::Json {
            return Ok(());
        }
        let seed_line = self.options.initial_state.format_seed_message().map(|line| line + "\n");
        let header = seed_line.unwrap_or_default() + &format_board_description(initial_grid) + "\n";
        self.printed_text += &header;
        out.write_all(header.as_bytes())?;
        out.flush()
    }

    fn run_simulation(&mut self, simulation: &mut Simulation) -> Result<RunEnd> {
        let (mode, last_generation) = (self.options.mode, self.options.max_generations);
        self.record_generation(simulation.universe())?;
        let (mut skipper, mut skip) = (PlaneSkipper::default(), None);
        let mut summary = simulation.run_steps(last_generation, |simulation| {
            self.record_generation(simulation.universe())?;
            if simulation.generation() == last_generation {
                simulation.finalise_analysis();
            } else if mode == RunMode::ToGeneration {
                skip = skipper.attempt(simulation, last_generation, &mut self.progress);
                if skip.is_some() {
                    return Ok(Some(StopReason::GenerationLimit));
                }
                self.print_hint_if_due();
            }
            Ok(find_stop_reason(simulation, mode))
        })?;
        if let Some(skip) = skip {
            return Ok(RunEnd::Skipped(skip));
        }
        if mode == RunMode::ToGeneration && simulation.find_verdict().is_some_and(Verdict::is_cycle)
        {
            skip_cycles(simulation, last_generation, &mut self.progress)?;
            let generation = simulation.generation();
            if generation < last_generation {
                summary = RunSummary { step_count: generation, stop_reason: StopReason::Signal };
            }
        }
        Ok(RunEnd::Stepped(summary))
    }

    /// Prints `hint` once the run has become long enough to show its progress.
    fn print_hint_if_due(&mut self) {
        if self.progress.is_visible()
            && !signals::is_pending()
            && let Some(hint) = self.hint.take()
        {
            self.progress.clear();
            self.print_diagnostic(hint);
        }
    }

    /// Saves and reports `state`. It is saved even if the run failed, and is reported even if the
    /// save failed. `simulation` supplies any verdict or trend.
    fn finish(
        mut self,
        out: &mut impl Write,
        state: FinalState,
        run_result: Result<RunSummary>,
        simulation: Option<&Simulation>,
    ) -> Result<()> {
        self.progress.clear();
        let save_result = self.save_result(state, &run_result);
        let report_result = run_result.and_then(|summary| {
            let result = RunResult::new(state, summary, simulation, self.options);
            match self.options.report_format {
                ReportFormat::Json => write_json(out, &result)?,
                _ => write_report(out, &result, self.options, &self.printed_text)?,
            }
            result.check_census()
        });
        combine_results(report_result, save_result)
    }

    /// Updates the progress line and the series. Call it at every generation.
    fn record_generation(&mut self, universe: &Universe) -> Result<()> {
        self.progress.record_step(universe.generation());
        if let Some(series) = &mut self.series {
            series.save_generation(universe.generation(), universe.grid())?;
        }
        Ok(())
    }

    /// Saves `state` to the `--save` file, unless a signal is pending.
    fn save_result(&mut self, state: FinalState, run_result: &Result<RunSummary>) -> Result<()> {
        let Some(mut destination) = self.destination.take() else { return Ok(()) };
        let (generation, grid) = (state.status.generation, state.cells.grid());
        let file_name = destination.path.display().to_string();
        if signals::is_pending() {
            self.print_diagnostic(&format!(
                "The run was interrupted, so {file_name} was not saved."
            ));
            return Ok(());
        }

        destination.metadata.comments.update_generation_comment(generation);
        if self.options.should_force_save {
            destination.save_without_backup(grid)?;
        } else {
            for backup_path in backup::save_with_backup(&destination, grid)? {
                self.print_diagnostic(&backup::format_backup_message(&backup_path));
            }
        }
        if run_result.is_err() {
            self.print_diagnostic(&format!("Generation {generation} was saved to {file_name}."));
        }
        Ok(())
    }

    fn print_diagnostic(&mut self, message: &str) {
        self.printed_text += &print_diagnostic(message);
    }
}

/// Every run stops at a cycle. This returns the other reasons to stop `life run`: a signal and,
/// without `--generations`, any verdict or steady growth.
fn find_stop_reason(simulation: &Simulation, mode: RunMode) -> Option<StopReason> {
    if mode == RunMode::ToVerdict {
        if let Some(verdict) = simulation.find_verdict() {
            return Some(StopReason::Verdict(verdict));
        }
        if simulation.trend().is_some_and(Trend::is_growing) {
            return Some(StopReason::Growth);
        }
    }
    signals::is_pending().then_some(StopReason::Signal)
}
