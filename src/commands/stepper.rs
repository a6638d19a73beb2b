//! The loop of `life run`, with the progress line and the `--saveprefix` series.

use crate::cli::{RunMode, RunOptions};
use crate::error::{Result, print_diagnostic};
use crate::life::{Grid, Universe};
use crate::render::Progress;
use crate::storage::Series;
use crate::system::signals;
use crate::{Simulation, StopReason};

const HASHLIFE_HINT: &str = "If you need no verdict, --hashlife may reach that generation sooner.";

pub struct Stepper<'a> {
    options: &'a RunOptions,
    series: Option<Series>,
    pub progress: Progress,
    /// The suggestion for a slow run, until it has been printed.
    hint: Option<&'static str>,
    /// The line of the hint, once it has been printed.
    pub printed_text: String,
    /// The latest verdict or growth that stopped the loop.
    last_stop_reason: Option<StopReason>,
}

impl<'a> Stepper<'a> {
    pub fn new(options: &'a RunOptions, initial_grid: &Grid, series: Option<Series>) -> Self {
        // HashLife is slower than stepping on a soup, and gives no census.
        let can_use_hashlife = options.mode == RunMode::ToGeneration
            && initial_grid.board().is_none()
            && options.initial_state.seed().is_none()
            && !options.is_census_requested;
        Stepper {
            options,
            series,
            progress: Progress::new(options.max_generations),
            hint: can_use_hashlife.then_some(HASHLIFE_HINT),
            printed_text: String::new(),
            last_stop_reason: None,
        }
    }

    /// Steps `simulation` to a verdict, steady growth, a signal or the last generation. If it is
    /// called again, it does not stop for the same verdict or growth on the plane.
    pub fn step_until_stop(&mut self, simulation: &mut Simulation) -> Result<StopReason> {
        if simulation.generation() == 0 {
            self.record_generation(simulation.universe())?;
        }
        while simulation.generation() < self.options.max_generations {
            self.print_hint_if_due();
            simulation.step()?;
            self.record_generation(simulation.universe())?;
            if simulation.generation() == self.options.max_generations {
                simulation.finalise_analysis();
            }
            if let Some(stop_reason) = self.find_stop_reason(simulation)
                && self.last_stop_reason.replace(stop_reason) != Some(stop_reason)
            {
                return Ok(stop_reason);
            } else if signals::is_pending() {
                return Ok(StopReason::Signal);
            }
        }
        Ok(StopReason::GenerationLimit)
    }

    /// Returns any verdict or steady growth. At generation N of `--generations N`, only a cycle
    /// counts as a reason to stop.
    fn find_stop_reason(&self, simulation: &Simulation) -> Option<StopReason> {
        let is_requested_generation = self.options.mode == RunMode::ToGeneration
            && simulation.generation() == self.options.max_generations;
        match simulation.find_verdict() {
            Some(verdict) if verdict.is_cycle() => Some(StopReason::Verdict(verdict)),
            _ if is_requested_generation => None,
            Some(verdict) => Some(StopReason::Verdict(verdict)),
            None => simulation.trend().filter(|trend| trend.is_growing()).map(StopReason::Growth),
        }
    }

    /// Updates the progress line and the series. Call it at every generation.
    fn record_generation(&mut self, universe: &Universe) -> Result<()> {
        self.progress.record_step(universe.generation());
        let Some(series) = &mut self.series else { return Ok(()) };
        series.save_generation(universe.generation(), universe.grid())
    }

    /// Prints `hint` once the run has become long enough to show its progress.
    fn print_hint_if_due(&mut self) {
        if self.progress.is_visible()
            && !signals::is_pending()
            && let Some(hint) = self.hint.take()
        {
            self.progress.clear();
            self.printed_text = print_diagnostic(hint);
        }
    }
}
