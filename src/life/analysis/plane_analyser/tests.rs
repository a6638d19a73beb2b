//! The cost and the schedule of attempts at a stabilisation proof.

use super::*;
use crate::life::test_support::patterns::{BLOCK, GLIDER, PENTADECATHLON};
use crate::life::test_support::{CellSet, build_grid, reference};

/// Analyses a pentadecathlon, a diagonal of `block_count` blocks, and a glider that starts
/// `glider_offset` cells along that diagonal.
fn run_analysis(
    block_count: i64,
    glider_offset: i64,
    generations: u64,
) -> (Universe, PlaneAnalyser) {
    let mut live_cells: CellSet = reference::parse_rows(PENTADECATHLON, (0, -500));
    live_cells.extend(reference::parse_rows(GLIDER, (glider_offset, glider_offset)));
    for block in 0..block_count {
        live_cells.extend(reference::parse_rows(BLOCK, (64 * block + 10, 64 * block + 42)));
    }
    let mut universe = Universe::new(build_grid(&live_cells, None));
    let mut analyser = PlaneAnalyser::new(&universe, InterruptCheck::NEVER).unwrap();
    continue_analysis(&mut universe, &mut analyser, generations);
    (universe, analyser)
}

fn continue_analysis(universe: &mut Universe, analyser: &mut PlaneAnalyser, generations: u64) {
    let checkpoints = Checkpoints::new(universe);
    while universe.generation() < generations && analyser.verdict.is_none() {
        universe.step().unwrap();
        analyser.record_generation(universe, &checkpoints, |_, _| true);
    }
}

#[test]
fn total_proof_cost_is_proportional_to_step_cost() {
    // The glider shares a component with the blocks, so that component never repeats.
    let (universe, mut analyser) = run_analysis(2000, 0, 200_000);
    analyser.finalise(&universe, |_, _| true);
    assert_eq!(analyser.verdict, None);
    let (proof_cost, step_cost) = (analyser.proof_cost, universe.cost());
    assert!(
        proof_cost > step_cost / 4 && proof_cost < step_cost + 2 * INITIAL_PROOF_BUDGET,
        "{proof_cost} compared with {step_cost}"
    );
}

#[test]
fn proof_is_retried_after_budget_increases() {
    let (mut universe, mut analyser) = run_analysis(6000, 900_000, 1000);
    analyser.finalise(&universe, |_, _| true);
    assert_eq!(analyser.verdict, None);
    assert!(
        analyser.proof_cost > INITIAL_PROOF_BUDGET + universe.cost(),
        "the proof failed without exhausting its budget"
    );
    continue_analysis(&mut universe, &mut analyser, 400_000);
    let Some(PlaneVerdict::Stabilised(stabilisation)) = analyser.verdict else {
        panic!("there is no stabilisation verdict")
    };
    assert_eq!((stabilisation.trend.since, stabilisation.trend.period), (0, 15));
}
