//! The stages of the stabilisation proof that complete runs seldom exercise.

use super::*;
use crate::life::test_support::patterns::{GLIDER, LWSS, PENTADECATHLON};
use crate::life::test_support::{CellSet, build_grid, reference};

fn make_unlimited_budget() -> Budget {
    Budget { limit: u64::MAX, spent: 0 }
}

fn attempt_proof(universe: &Universe, history: &PopulationHistory) -> Option<Stabilisation> {
    let budget = &mut make_unlimited_budget();
    Some(prove_stabilisation(universe, history, |_, _| true, budget, InterruptCheck::NEVER)?.0)
}

/// Returns `rows` placed at `origin` and advanced by `step_count` generations.
fn build_pattern_at(origin: Point, rows: &[&str], step_count: usize) -> CellSet {
    reference::advance_generations(reference::parse_rows(rows, origin), step_count)
}

#[test]
fn envelope_contains_group_in_every_phase() {
    for (rows, step_count) in
        [GLIDER, LWSS].into_iter().flat_map(|rows| (0..4).map(move |n| (rows, n)))
    {
        let mut live_cells = build_pattern_at((0, 0), rows, step_count);
        let grid = build_grid(&live_cells, None);
        let mut runner = IsolatedRunner {
            max_generations: 4,
            max_population: 99,
            budget: &mut make_unlimited_budget(),
        };
        let group = runner.simulate_in_isolation(&grid.collect_sorted_tiles()).unwrap();
        let (VelocityGroup { envelope, .. }, (down, right)) = (&group, group.velocity.displacement);
        for time in 0..9 {
            // In quarters of a cell, since the period is 4.
            let contains = |span: std::ops::Range<i64>, displacement: i64, coordinate: i64| {
                (4 * span.start..=4 * (span.end - 1))
                    .contains(&(4 * coordinate - displacement * time))
            };
            for &(row, column) in &live_cells {
                assert!(
                    contains(envelope.rows(), down, row)
                        && contains(envelope.columns(), right, column)
                );
            }
            live_cells = reference::step_plane(&live_cells);
        }
    }
}

#[test]
fn proof_fails_if_history_contradicts_prediction() {
    // The population of the LWSS alternates between 9 and 12.
    let live_cells = &build_pattern_at((0, 0), LWSS, 0) | &build_pattern_at((500, 500), GLIDER, 0);
    for (odd_population, is_consistent) in [(17, true), (14, false)] {
        let mut universe = Universe::new(build_grid(&live_cells, None));
        let mut history = PopulationHistory::new(&universe);
        for population in [odd_population, 14].repeat(20) {
            universe.step().unwrap();
            history.record_population(population);
        }
        assert_eq!(attempt_proof(&universe, &history).is_some(), is_consistent);
    }
}

/// Two pentadecathlons reflect a glider back and forth, with a period of 2460 according to the
/// reference implementation. The population has half that period.
#[test]
fn glider_in_loop_is_included_in_ash() {
    let relay = [
        build_pattern_at((-7, -20), PENTADECATHLON, 2),
        build_pattern_at((0, 0), GLIDER, 0),
        build_pattern_at((297, 305), PENTADECATHLON, 2),
    ];
    let live_cells: CellSet =
        relay.into_iter().flatten().chain(build_pattern_at((900, 900), GLIDER, 0)).collect();
    let (mut universe, period) = (Universe::new(build_grid(&live_cells, None)), 2460);
    let mut history = PopulationHistory::new(&universe);
    for generation in 1..=5 * period {
        universe.step().unwrap();
        history.record_population(universe.count_population());
        if generation > 4 * period && generation % 30 == 0 {
            let proved_period =
                attempt_proof(&universe, &history).map(|stabilisation| stabilisation.trend.period);
            assert_eq!(proved_period, Some(period / 2), "generation {generation}");
        }
    }
}

/// The population of the pentadecathlon has a minimum period of 15.
#[test]
fn proof_rejects_period_shorter_than_group_cycle() {
    let mut coincidence_count = 0;
    for phase in 0..15 {
        let live_cells = &build_pattern_at((0, 0), PENTADECATHLON, phase)
            | &build_pattern_at((500, 500), GLIDER, 0);
        let predict_population = |step_count| {
            reference::advance_generations(live_cells.clone(), 75 + step_count).len() as u64
        };
        // For each shorter period, build a false history that repeats the next populations.
        for period in 1..15 {
            let mut universe = Universe::new(build_grid(&live_cells, None));
            let mut history = PopulationHistory::new(&universe);
            let cycle: Vec<_> = (1..=period).map(predict_population).collect();
            for age in (0..75).rev() {
                universe.step().unwrap();
                history.record_population(cycle[period - 1 - age % period]);
            }
            coincidence_count +=
                usize::from(predict_population(period + 1) == predict_population(1));
            assert!(attempt_proof(&universe, &history).is_none(), "{phase} {period}");
        }
    }
    assert!(coincidence_count > 0, "no false period matches beyond its first cycle");
}
