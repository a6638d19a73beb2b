//! The result of `life run`, which `report.rs` writes as text and `json.rs` as JSON.

use std::borrow::Cow;

use crate::cli::RunOptions;
use crate::error::{Error, Result};
use crate::life::{
    CensusEntry, CensusError, MAX_CLUSTER_CELLS, ObjectKind, ObjectType, RenderSource, Skip, Trend,
    compute_census,
};
use crate::render::listing::Status;
use crate::{RunSummary, SIGNAL_CHECK, Simulation, StopReason, Verdict};

pub struct RunResult<'a> {
    pub end: &'a RunEnd,
    pub state: FinalState<'a>,
    pub summary: RunSummary,
    pub conclusion: Conclusion,
    /// The seed of `--random`.
    pub seed: Option<u64>,
    pub census: Census,
}

/// The generation that a run reports and saves.
#[derive(Clone, Copy)]
pub struct FinalState<'a> {
    pub cells: RenderSource<'a>,
    pub status: Status,
}

/// How a run reached the generation that it reports.
pub enum RunEnd {
    Stepped(Simulation),
    /// The simulation stopped at a cycle, and was then advanced by whole periods.
    SkippedCycles(Simulation),
    /// The simulation is still at the generation from which the skip started.
    Skipped(Simulation, Skip),
    /// `--hashlife`.
    SkippedWithoutAnalysis(Skip),
}

impl RunEnd {
    pub fn compute_final_state(&self) -> FinalState<'_> {
        match self {
            RunEnd::Stepped(simulation) | RunEnd::SkippedCycles(simulation) => {
                let universe = simulation.universe();
                let status = Status::from_universe(universe, universe.compute_delta());
                FinalState { cells: RenderSource::Running(universe), status }
            }
            RunEnd::Skipped(_, skip) | RunEnd::SkippedWithoutAnalysis(skip) => {
                let Skip { ref grid, generation, delta, .. } = *skip;
                let status = Status { generation, population: grid.count_population(), delta };
                FinalState { cells: RenderSource::Snapshot(grid), status }
            }
        }
    }
}

pub enum Conclusion {
    Verdict {
        verdict: Verdict,
        /// The first generation from which the verdict holds, or `None` for a spaceship.
        lifespan: Option<u64>,
    },
    Trend {
        trend: Trend,
        /// The last generation of the population history. If it is before the reported generation,
        /// the generations in between were skipped, and the reported one fits the trend.
        until: u64,
    },
    Unknown,
}

impl Conclusion {
    fn from_simulation(simulation: &Simulation) -> Conclusion {
        match (simulation.find_verdict(), simulation.trend()) {
            (Some(verdict), _) => {
                Conclusion::Verdict { verdict, lifespan: simulation.find_lifespan() }
            }
            (None, Some(trend)) => Conclusion::Trend { trend, until: simulation.generation() },
            (None, None) => Conclusion::Unknown,
        }
    }
}

pub enum Census {
    NotRequested,
    NoVerdict,
    Interrupted,
    /// A cluster exceeds `MAX_CLUSTER_CELLS`.
    TooLarge,
    Complete(Vec<CensusEntry>),
}

impl<'a> RunResult<'a> {
    /// `state` is the final state of `end`. This also computes any census that `options` requests.
    pub fn new(
        end: &'a RunEnd,
        state: FinalState<'a>,
        summary: RunSummary,
        options: &RunOptions,
    ) -> Self {
        let (conclusion, census) = match end {
            RunEnd::Stepped(simulation)
            | RunEnd::SkippedCycles(simulation)
            | RunEnd::Skipped(simulation, _) => {
                (Conclusion::from_simulation(simulation), run_census(simulation, options))
            }
            RunEnd::SkippedWithoutAnalysis(_) => (Conclusion::Unknown, Census::NotRequested),
        };
        RunResult { end, state, summary, conclusion, seed: options.initial_state.seed(), census }
    }

    pub fn is_interrupted(&self) -> bool {
        matches!(self.summary.stop_reason, StopReason::Signal)
            || matches!(self.census, Census::Interrupted)
    }

    /// Returns an error if the census exceeded its limit.
    pub fn check_census(&self) -> Result<()> {
        match self.census {
            Census::TooLarge => Err(Error::Failure(format!(
                "--census: a cluster of nearby objects exceeds the limit of \
                 {MAX_CLUSTER_CELLS} cells"
            ))),
            _ => Ok(()),
        }
    }
}

fn run_census(simulation: &Simulation, options: &RunOptions) -> Census {
    if !options.is_census_requested {
        return Census::NotRequested;
    }
    let Some(decomposition) = simulation.decompose() else { return Census::NoVerdict };
    match compute_census(&decomposition.groups, SIGNAL_CHECK) {
        Ok(entries) => Census::Complete(entries),
        Err(CensusError::Interrupted) => Census::Interrupted,
        Err(CensusError::ClusterLimit) => Census::TooLarge,
    }
}

/// Returns the common name of `object_type`, or else a description of it.
pub fn format_object_name(object_type: &ObjectType) -> Cow<'static, str> {
    if let Some(name) = object_type.common_name() {
        return name.into();
    }
    Cow::Owned(match object_type.kind {
        ObjectKind::StillLife { population } => format!("still life, {population} cells"),
        ObjectKind::Oscillator { period } => format!("oscillator, period {period}"),
        ObjectKind::Spaceship(velocity) => format!("spaceship, {}", velocity.format_speed()),
    })
}
