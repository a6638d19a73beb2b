//! Writes the result of `life run` as text.

use std::io::{self, Write};

use super::result::{Census, Conclusion, FinalState, RunEnd, RunResult, format_object_name};
use crate::cli::{DEFAULT_RUN_GENERATIONS, ReportFormat, RunMode, RunOptions};
use crate::life::{CensusEntry, Rect, RenderSource, Size};
use crate::render::braille;
use crate::render::listing::Listing;
use crate::render::screen::{count_free_lines, get_size_if_terminal};
use crate::{RunSummary, StopReason, Verdict};

/// A longer apgcode does not widen the other rows of the census.
const MAX_APGCODE_COLUMN_WIDTH: usize = 48;

/// `printed_text` is what the run has already printed, which shares the screen with the report.
pub fn write_report(
    out: &mut impl Write,
    result: &RunResult,
    options: &RunOptions,
    printed_text: &str,
) -> io::Result<()> {
    let (FinalState { cells, status }, summary) = (result.state, &result.summary);
    let mut header = format!("{summary}\n");
    if let (RunEnd::SkippedCycles(_), StopReason::Verdict(_)) = (result.end, summary.stop_reason) {
        header += &format!("Skipped ahead to generation {}.\n", status.generation);
    }
    header += &format!("{status}\n");
    let footer = format_conclusion(result, options);

    out.write_all(header.as_bytes())?;
    match &result.census {
        Census::NotRequested if options.report_format == ReportFormat::Text => {
            let ash_bounds = match result.conclusion {
                Conclusion::Verdict { verdict: Verdict::Stabilised(stabilisation), .. } => {
                    Some(stabilisation.ash_bounds)
                }
                _ => None,
            };
            let report_text = [printed_text, &header, &footer].concat();
            write_cells(out, cells, ash_bounds, &report_text)?;
        }
        Census::NotRequested | Census::TooLarge => {}
        Census::NoVerdict => {
            writeln!(out, "A census needs a verdict, and this run has none.")?;
            if would_default_run_continue(result) {
                writeln!(
                    out,
                    "A proof takes further generations; omit --generations to allow them."
                )?;
            }
        }
        Census::Interrupted => writeln!(out, "The census was interrupted.")?,
        Census::Complete(entries) => write_census(out, entries)?,
    }
    out.write_all(footer.as_bytes())
}

/// Returns true if `--generations` ended the run, and the run would have continued without it.
fn would_default_run_continue(result: &RunResult) -> bool {
    let is_growing =
        matches!(result.conclusion, Conclusion::Trend { trend, .. } if trend.is_growing());
    matches!(result.summary.stop_reason, StopReason::GenerationLimit)
        && result.state.status.generation < DEFAULT_RUN_GENERATIONS
        && !is_growing
}

/// Returns the last line of the report, or an empty string if there is nothing to say.
fn format_conclusion(result: &RunResult, options: &RunOptions) -> String {
    let generation = result.state.status.generation;
    match result.conclusion {
        Conclusion::Verdict { verdict, .. } => format!("{verdict}\n"),
        Conclusion::Trend { trend, until } if until < generation => format!(
            "So far, the population has {} from generation {} to {until}, and generation \
             {generation} fits that.\n",
            trend.format_growth(),
            trend.since
        ),
        Conclusion::Trend { trend, .. } => {
            format!("So far, the population has {}.\n", trend.format_history())
        }
        Conclusion::Unknown
            if options.mode == RunMode::ToVerdict && generation == options.max_generations =>
        {
            format!("No verdict in {generation} generations; {}.\n", RunSummary::GENERATIONS_HINT)
        }
        Conclusion::Unknown => String::new(),
    }
}

/// Writes one aligned row per entry: its count, its apgcode and its name.
fn write_census(out: &mut impl Write, entries: &[CensusEntry]) -> io::Result<()> {
    let count_width = entries.first().map_or(0, |entry| entry.count.to_string().len());
    let apgcode_lengths = entries.iter().map(|entry| entry.object_type.apgcode.len());
    let apgcode_width =
        apgcode_lengths.filter(|&length| length <= MAX_APGCODE_COLUMN_WIDTH).max().unwrap_or(0);
    for CensusEntry { object_type, count } in entries {
        let (apgcode, name) = (&object_type.apgcode, format_object_name(object_type));
        writeln!(out, "{count:count_width$}  {apgcode:apgcode_width$}  {name}")?;
    }
    Ok(())
}

/// Writes a listing, or Braille dots if a listing would not fit on the terminal together with
/// `report_text`. Cells outside `ash_bounds` may be omitted.
fn write_cells(
    out: &mut impl Write,
    source: RenderSource,
    ash_bounds: Option<Rect>,
    report_text: &str,
) -> io::Result<()> {
    let grid = source.grid();
    let mut listing = Listing::with_ash_fallback(grid, ash_bounds);
    match get_size_if_terminal() {
        Some(screen) if needs_braille(&listing, report_text, screen) => {
            let text = match grid.board() {
                Some(_) => braille::render_board(source, report_text, screen),
                None => braille::render_plane(grid, ash_bounds, report_text, screen),
            };
            out.write_all(text.as_bytes())
        }
        _ => listing.write_grid(out, grid),
    }
}

fn needs_braille(listing: &Listing, report_text: &str, screen: Size) -> bool {
    let free_line_count = count_free_lines(report_text, screen);
    let is_too_tall = listing.count_lines(screen) > free_line_count;
    !listing.fits_in_width(screen.width)
        || is_too_tall && free_line_count >= braille::MIN_LINE_COUNT
}
