//! The result of `life run`, which `report.rs` writes as text and `json.rs` as JSON.

use std::borrow::Cow;

use crate::cli::{RunOptions, Source};
use crate::error::{Error, Result};
use crate::life::{
    CensusEntry, CensusError, InterruptCheck, MAX_CLUSTER_CELLS, ObjectKind, ObjectType, Trend,
    Universe, compute_census,
};
use crate::system::signals;
use crate::{RunSummary, Simulation, StopReason, Verdict};

pub struct RunResult<'a> {
    /// The reported generation.
    pub universe: &'a Universe,
    pub summary: RunSummary,
    pub conclusion: Conclusion,
    /// The seed of `--random`.
    pub seed: Option<u64>,
    pub census: Census,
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

pub enum Census {
    NotRequested,
    NoVerdict,
    Interrupted,
    /// A cluster exceeds `MAX_CLUSTER_CELLS`.
    TooLarge,
    Complete(Vec<CensusEntry>),
}

impl<'a> RunResult<'a> {
    /// Also computes the census, if `options` requests one.
    pub fn new(simulation: &'a Simulation, summary: RunSummary, options: &RunOptions) -> Self {
        let universe = &simulation.universe;
        let conclusion = match (simulation.find_verdict(), simulation.get_trend()) {
            (Some(verdict), _) => {
                let lifespan = match verdict {
                    Verdict::Spaceship(_) => None,
                    Verdict::Stabilised(stabilisation) => Some(stabilisation.trend.since as u64),
                    // A pattern that dies stops the run before its cycle is detected.
                    _ => Some(
                        simulation
                            .cycle
                            .map_or(simulation.get_last_analysed_generation(), |cycle| cycle.start),
                    ),
                };
                Conclusion::Verdict { verdict, lifespan }
            }
            (None, Some(trend)) => {
                Conclusion::Trend { trend, until: simulation.get_last_analysed_generation() }
            }
            (None, None) => Conclusion::Unknown,
        };
        let seed = match options.initial_state.source {
            Some(Source::Random { seed, .. }) => Some(seed),
            _ => None,
        };
        let census = if options.has_census { run_census(simulation) } else { Census::NotRequested };
        RunResult { universe, summary, conclusion, seed, census }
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

fn run_census(simulation: &Simulation) -> Census {
    let Some(groups) = simulation.list_velocity_groups() else { return Census::NoVerdict };
    match compute_census(&groups, InterruptCheck(signals::is_pending)) {
        Ok(entries) => Census::Complete(entries),
        Err(CensusError::Interrupted) => Census::Interrupted,
        Err(CensusError::ClusterLimit) => Census::TooLarge,
    }
}

/// Returns the common name of `object_type`, or else a description of it.
pub fn format_object_name(object_type: &ObjectType) -> Cow<'static, str> {
    if let Some(name) = object_type.find_common_name() {
        return name.into();
    }
    Cow::Owned(match object_type.kind {
        ObjectKind::StillLife { population } => format!("still life, {population} cells"),
        ObjectKind::Oscillator { period } => format!("oscillator, period {period}"),
        ObjectKind::Spaceship(velocity) => format!("spaceship, {}", velocity.format_speed()),
    })
}
