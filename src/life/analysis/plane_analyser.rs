//! Schedules the analyses that only the plane needs, where a grid may never repeat in place: the
//! spaceship detector, the stabilisation proof and the search for a trend.

use super::Checkpoints;
use super::extrapolation::Decomposition;
use super::spaceship::{SpaceshipDetector, Velocity};
use super::stabilisation::{
    Budget, Stabilisation, VelocityGroup, build_decomposition, prove_stabilisation,
};
use super::trend::{PopulationHistory, Trend};
use crate::life::Universe;
use crate::life::engine::{InterruptCheck, TILE_LINK_COST};

/// The budget for proofs at generation 0, in tile steps. Spending it takes a few milliseconds.
const INITIAL_PROOF_BUDGET: u64 = 1 << 17;

/// The verdicts that are possible only on the plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlaneVerdict {
    Spaceship(Velocity),
    Stabilised(Stabilisation),
}

pub struct PlaneAnalyser {
    detector: SpaceshipDetector,
    history: PopulationHistory,
    verdict: Option<PlaneVerdict>,
    /// Empty unless the verdict is `Stabilised`.
    velocity_groups: Vec<VelocityGroup>,
    /// The generation of the latest attempt at a stabilisation proof.
    last_attempt_generation: u64,
    /// The total cost of all attempts, in tile steps.
    proof_cost: u64,
    /// The budget that must be available before the next attempt.
    min_budget: u64,
    interrupt: InterruptCheck,
}

impl PlaneAnalyser {
    /// Returns `None` if `universe`, which must be at generation 0, has a board.
    pub fn new(universe: &Universe, interrupt: InterruptCheck) -> Option<PlaneAnalyser> {
        universe.grid().board().is_none().then(|| PlaneAnalyser {
            detector: SpaceshipDetector::new(),
            history: PopulationHistory::new(universe),
            verdict: None,
            velocity_groups: Vec::new(),
            last_attempt_generation: 0,
            proof_cost: 0,
            min_budget: 0,
            interrupt,
        })
    }

    pub fn verdict(&self) -> Option<PlaneVerdict> {
        self.verdict
    }

    /// Returns the cells and the velocity of each group of a stabilised pattern.
    pub fn decompose(&self) -> Decomposition<'_> {
        build_decomposition(&self.velocity_groups, self.last_attempt_generation)
    }

    /// Returns the trend that the population currently follows. It is observed, not proved.
    pub fn trend(&self) -> Option<Trend> {
        self.history.trend
    }

    /// Returns true if there is a trend, and it predicts `population` for a later `generation`.
    pub fn fits_trend(&self, generation: u64, population: u64) -> bool {
        self.history.predict_population(generation) == Some(population.into())
    }

    /// Call this after every step, until there is a verdict. `is_seen(key, generation)` tells
    /// whether the grid of an earlier `generation` had `key`.
    pub fn record_generation(
        &mut self,
        universe: &Universe,
        checkpoints: &Checkpoints,
        is_seen: impl Fn(u64, u64) -> bool,
    ) {
        let generation = universe.generation();
        self.history.record_population(universe.count_population());
        let velocity = self.detector.find_velocity(universe, checkpoints.entries());
        self.verdict = velocity.map(PlaneVerdict::Spaceship);
        // Four checks per doubling of the generation keep their cost proportional to the run.
        let check_interval = 1 << generation.ilog2().saturating_sub(2);
        if generation.is_multiple_of(check_interval) {
            if self.should_attempt_proof(universe) {
                self.attempt_proof(universe, is_seen);
            }
            self.history.update_trend();
        }
    }

    /// Attempts a proof and searches for a trend regardless of the schedule, at the end of a run.
    pub fn finalise(&mut self, universe: &Universe, is_seen: impl Fn(u64, u64) -> bool) {
        self.attempt_proof(universe, is_seen);
        if self.verdict.is_none() {
            self.history.update_trend();
        }
    }

    /// Returns true if `generation * dirty_tile_count` is at least the proof's setup cost,
    /// `TILE_LINK_COST * live_tile_count`, and the available budget is at least `min_budget`.
    /// A proof copies clean tiles too, so where most are clean it costs far more than a step.
    fn should_attempt_proof(&self, universe: &Universe) -> bool {
        let step_cost = universe.generation() * universe.iter_dirty_tiles().count() as u64;
        let live_tile_count = universe.live_tile_count().expect("the universe is on the plane");
        step_cost >= TILE_LINK_COST * live_tile_count as u64
            && self.available_budget(universe) >= self.min_budget
    }

    /// All attempts together may cost as much as the steps have, plus `INITIAL_PROOF_BUDGET`.
    fn available_budget(&self, universe: &Universe) -> u64 {
        (INITIAL_PROOF_BUDGET + universe.cost()).saturating_sub(self.proof_cost)
    }

    fn attempt_proof(&mut self, universe: &Universe, is_seen: impl Fn(u64, u64) -> bool) {
        if self.verdict.is_some() || self.last_attempt_generation == universe.generation() {
            return;
        }
        self.last_attempt_generation = universe.generation();
        let mut budget = Budget { limit: self.available_budget(universe), spent: 0 };
        if let Some((stabilisation, groups)) =
            prove_stabilisation(universe, &self.history, is_seen, &mut budget, self.interrupt)
        {
            self.verdict = Some(PlaneVerdict::Stabilised(stabilisation));
            self.velocity_groups = groups;
        }
        self.proof_cost += budget.spent;
        // An attempt that exhausted its budget would do so again, unless the budget is larger.
        if budget.is_exhausted() {
            self.min_budget = 2 * budget.limit;
        }
    }
}

#[cfg(test)]
mod tests;
