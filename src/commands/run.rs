//! `life run`: steps a pattern to a verdict or a generation, saves it, and reports the result.

use std::io::Write;

use super::json::write_json;
use super::report::write_report;
use super::result::{FinalState, RunResult};
use super::skip::advance_pattern;
use super::stepper::Stepper;
use crate::cli::{ReportFormat, RunMode, RunOptions};
use crate::error::{Result, combine_results, print_diagnostic};
use crate::life::Grid;
use crate::render::listing::format_board_description;
use crate::storage::backup::{self, Backups};
use crate::storage::{Destination, Series, SeriesLimit, SourceMetadata};
use crate::system::signals;

pub fn execute_run(out: &mut impl Write, options: &RunOptions) -> Result<()> {
    let (initial_grid, metadata) = options.initial_state.build_grid()?;
    options.check_board(initial_grid.board())?;
    let (destination, series) = (open_destination(options, metadata)?, open_series(options)?);
    // The lines on stdout and stderr that share the screen with the report.
    let mut printed_text = match &destination {
        Some(destination) => destination.print_board_warning(&initial_grid),
        None => String::new(),
    };

    signals::defer_termination();
    let header = format_header(options, &initial_grid);
    let header_result = out.write_all(header.as_bytes()).and_then(|()| out.flush());
    // A run that saves continues even if its output is closed.
    if destination.is_none() && series.is_none() {
        header_result?;
    }

    let mut stepper = Stepper::new(options, &initial_grid, series);
    let (run_end, run_result) = advance_pattern(initial_grid, options, &mut stepper);
    stepper.progress.clear();
    printed_text.extend([header, stepper.printed_text]);

    // The state is saved even if the run failed, and is reported even if the save failed.
    let state = run_end.compute_final_state();
    let save_result = match destination {
        Some(destination) => save_state(destination, state, options, run_result.is_err()),
        None => Ok(Vec::new()),
    };
    for message in save_result.iter().flatten() {
        printed_text += &print_diagnostic(message);
    }
    let report_result = run_result.and_then(|summary| {
        let result = RunResult::new(&run_end, state, summary, options);
        match options.report_format {
            ReportFormat::Json => write_json(out, &result)?,
            _ => write_report(out, &result, options, &printed_text)?,
        }
        result.check_census()
    });
    combine_results(report_result, save_result.map(drop))
}

/// Makes every check on the `--save` file that is possible before the run.
fn open_destination(options: &RunOptions, metadata: SourceMetadata) -> Result<Option<Destination>> {
    let Some(target) = &options.save_target else { return Ok(None) };
    let destination = Destination::new(target.clone(), metadata);
    destination.check_writable()?;
    if !options.should_force_save {
        let remedy = "use a different --save path, or pass --force to discard its contents";
        let mut backups = Backups::new(&target.path);
        backups.check_replaceable(options.initial_state.file_path(), remedy)?;
        backups.check_writable()?;
    }
    Ok(Some(destination))
}

fn open_series(options: &RunOptions) -> Result<Option<Series>> {
    let has_limit = options.mode == RunMode::ToVerdict;
    let limit = if has_limit { SeriesLimit::Default } else { SeriesLimit::Unlimited };
    options.series_prefix.as_ref().map(|prefix| Series::new(prefix, limit)).transpose()
}

fn format_header(options: &RunOptions, initial_grid: &Grid) -> String {
    if options.report_format == ReportFormat::Json {
        return String::new();
    }
    let seed_line = options.initial_state.format_seed_message().map(|line| line + "\n");
    seed_line.unwrap_or_default() + &format_board_description(initial_grid) + "\n"
}

/// Saves `state` to `destination`, unless a signal is pending. Returns the messages for stderr.
fn save_state(
    mut destination: Destination,
    state: FinalState,
    options: &RunOptions,
    has_run_failed: bool,
) -> Result<Vec<String>> {
    let (generation, grid) = (state.status.generation, state.cells.grid());
    let file_name = destination.path.display().to_string();
    if signals::is_pending() {
        return Ok(vec![format!("The run was interrupted, so {file_name} was not saved.")]);
    }
    destination.metadata.comments.update_generation_comment(generation);
    let mut messages = Vec::new();
    if options.should_force_save {
        destination.save_without_backup(grid)?;
    } else {
        let backup_paths = backup::save_with_backup(&destination, grid)?;
        messages.extend(backup_paths.iter().map(|path| backup::format_backup_message(path)));
    }
    if has_run_failed {
        messages.push(format!("Generation {generation} was saved to {file_name}."));
    }
    Ok(messages)
}
