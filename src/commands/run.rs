//! `life run`: steps a pattern to a verdict or a generation, saves it, and reports the result.

use std::io::{self, Write};

use super::json::write_json;
use super::report::write_report;
use super::result::RunResult;
use super::skip::{PlaneSkipper, skip_cycles};
use crate::cli::{ReportFormat, RunOptions};
use crate::error::{Error, Result, combine_results};
use crate::formats::OutputFormat;
use crate::life::{Grid, Trend, Universe};
use crate::render::Progress;
use crate::render::listing::format_board_description;
use crate::storage::backup::{self, Backups};
use crate::storage::{Destination, Series, SourceMetadata};
use crate::system::signals;
use crate::text::escape_control_characters;
use crate::{RunSummary, Simulation, StopReason, Verdict};

/// The last grid is saved even if the run failed, and is reported even if the save failed.
pub fn execute_run(out: &mut impl Write, options: &RunOptions) -> Result<()> {
    let (initial_grid, metadata) = options.initial_state.build_grid()?;
    if options.has_census
        && let Some(board) = initial_grid.get_board()
    {
        let size = board.size;
        let message =
            format!("--census requires the plane, but this run is on a {size} board; pass --plane");
        return Err(Error::Usage(message));
    }
    let mut context = RunContext::new(options, &initial_grid, metadata)?;
    signals::defer_termination();
    let header_result = context.print_header(out, &initial_grid);
    // A run that saves continues even if its output is closed.
    if context.destination.is_none() && context.series.is_none() {
        header_result?;
    }

    let mut simulation = Simulation::new(initial_grid);
    let run_result = context.run_simulation(&mut simulation);
    context.progress.clear_line();
    let save_result = context.save_result(&simulation.universe, &run_result);
    let report_result = run_result.and_then(|summary| {
        let result = RunResult::new(&simulation, summary, options);
        match options.report_format {
            ReportFormat::Json => write_json(out, &result)?,
            _ => write_report(out, &result, options, &context.printed_text)?,
        }
        result.check_census()
    });
    combine_results(report_result, save_result)
}

/// The output files and the progress line of a run.
struct RunContext<'a> {
    options: &'a RunOptions,
    destination: Option<Destination>,
    series: Option<Series>,
    progress: Progress,
    /// The lines printed so far on stdout and stderr, which share the screen with the report.
    printed_text: String,
}

impl<'a> RunContext<'a> {
    /// Makes every check on the output files that is possible before the run.
    fn new(options: &'a RunOptions, initial_grid: &Grid, metadata: SourceMetadata) -> Result<Self> {
        let saves_gen_file = options.series_prefix.is_some()
            || options
                .save_target
                .as_ref()
                .is_some_and(|target| target.format == OutputFormat::Gen);
        if saves_gen_file && initial_grid.get_board().is_none() {
            return Err(Error::Usage(
                "a .gen file requires a board, but this run is on the plane; pass --size, or save \
                 an .rle file"
                    .into(),
            ));
        }
        let mut destination = None;
        if let Some(target) = &options.save_target {
            destination = Some(Destination::new(target.clone(), metadata)?);
            if !options.is_save_forced {
                let remedy = "pass --force to replace it, or use a different --save path";
                let mut backups = Backups::new(&target.path);
                backups.check_replaceable(options.initial_state.get_file_path(), remedy)?;
                backups.check_writable()?;
            }
        }
        let series = match &options.series_prefix {
            Some(prefix) => Some(Series::new(prefix, options.uses_default_limit)?),
            None => None,
        };
        let (progress, printed_text) = (Progress::new(options.max_generations), String::new());
        Ok(RunContext { options, destination, series, progress, printed_text })
    }

    fn print_header(&mut self, out: &mut impl Write, initial_grid: &Grid) -> io::Result<()> {
        if self.options.report_format == ReportFormat::Json {
            return Ok(());
        }
        if let Some(message) = self.options.initial_state.format_seed_message() {
            self.printed_text += &(message + "\n");
        }
        self.printed_text += &(format_board_description(initial_grid) + "\n");
        out.write_all(self.printed_text.as_bytes())?;
        out.flush()
    }

    fn run_simulation(&mut self, simulation: &mut Simulation) -> Result<RunSummary> {
        let options = self.options;
        self.record_generation(&simulation.universe)?;
        let mut skipper = PlaneSkipper::default();
        let summary = simulation.run_steps(options.max_generations, |simulation| {
            self.record_generation(&simulation.universe)?;
            if !options.uses_default_limit {
                skipper.attempt_skip(simulation, options.max_generations, &mut self.progress);
            }
            if simulation.universe.get_generation() == options.max_generations {
                simulation.finalise_analysis();
            }
            Ok(find_stop_reason(simulation, options))
        })?;
        if let Some(period) = simulation.find_verdict().and_then(Verdict::find_cycle_period)
            && !options.uses_default_limit
        {
            skip_cycles(simulation, period, options.max_generations, &mut self.progress)?;
            let generation = simulation.universe.get_generation();
            if generation < options.max_generations {
                return Ok(RunSummary { step_count: generation, stop_reason: StopReason::Signal });
            }
        }
        Ok(summary)
    }

    /// Updates the progress line and the series. Call it at every generation.
    fn record_generation(&mut self, universe: &Universe) -> Result<()> {
        self.progress.record_step(universe.get_generation());
        if let Some(series) = &mut self.series {
            series.save_generation(universe.get_generation(), universe.get_grid())?;
        }
        Ok(())
    }

    /// Saves `universe` to the `--save` file, unless a signal is pending.
    fn save_result(&mut self, universe: &Universe, run_result: &Result<RunSummary>) -> Result<()> {
        let Some(mut destination) = self.destination.take() else { return Ok(()) };
        let (generation, grid) = (universe.get_generation(), universe.get_grid());
        let file_name = destination.path.display().to_string();
        if signals::is_pending() {
            self.print_diagnostic(&format!(
                "The run was interrupted, so {file_name} was not saved."
            ));
            return Ok(());
        }

        destination.metadata.comments.update_generation_comment(generation);
        if self.options.is_save_forced {
            destination.save_grid(grid)?;
        } else if let Some(backup_path) = backup::save_with_backup(&destination, grid)? {
            self.print_diagnostic(&backup::format_backup_message(&backup_path));
        }
        if run_result.is_err() {
            self.print_diagnostic(&format!("Generation {generation} was saved to {file_name}."));
        }
        Ok(())
    }

    /// Prints `message` on stderr. A failure is ignored, so that the report still follows.
    fn print_diagnostic(&mut self, message: &str) {
        let line = format!("{}\n", escape_control_characters(message));
        let _ = io::stderr().write_all(line.as_bytes());
        self.printed_text += &line;
    }
}

/// Every run stops at a cycle. This returns the other reasons to stop `life run`: a signal and,
/// without `--generations`, any verdict or steady growth.
fn find_stop_reason(simulation: &Simulation, options: &RunOptions) -> Option<StopReason> {
    if options.uses_default_limit {
        if let Some(verdict) = simulation.find_verdict() {
            return Some(StopReason::Verdict(verdict));
        }
        if simulation.get_trend().is_some_and(Trend::is_growing) {
            return Some(StopReason::Growth);
        }
    }
    signals::is_pending().then_some(StopReason::Signal)
}
