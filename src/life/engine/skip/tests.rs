//! The alternation of HashLife and stepping, under limits that small patterns reach.

use std::cell::Cell;

use super::*;
use crate::life::test_support::{TestRng, build_grid, reference};

thread_local!(static IS_INTERRUPTED: Cell<bool> = const { Cell::new(false) });

/// Skips from `grid`, and asserts that the result is what stepping gives. Returns the result, and
/// the number of calls of the progress callback whose generation is one after the previous call.
fn assert_skip_matches_stepping(
    grid: &Grid,
    target_generation: u64,
    limits: AttemptLimits,
    signal_generation: u64,
) -> (Skip, u64) {
    let (mut last_generation, mut step_count) = (0, 0);
    let on_progress = |generation| {
        assert!(generation >= last_generation, "the skip went back to {generation}");
        step_count += u64::from(generation == last_generation + 1);
        last_generation = generation;
        IS_INTERRUPTED.set(generation >= signal_generation);
    };
    IS_INTERRUPTED.set(false);
    let interrupt = InterruptCheck(|| IS_INTERRUPTED.get());
    let mut scheduler = AttemptScheduler { target_generation, interrupt, on_progress };
    let skip = scheduler.run_attempts(grid.clone(), 0, limits);
    let mut universe = Universe::new(grid.clone());
    for _ in 0..skip.generation {
        universe.step().unwrap();
    }
    assert!(skip.grid == *universe.grid());
    assert_eq!(skip.delta, universe.compute_delta());
    (skip, step_count)
}

fn generate_soup() -> Grid {
    build_grid(&reference::to_cell_set(&TestRng(38).generate_soup(100, 100, 40), (0, 0)), None)
}

#[test]
fn skip_steps_on_if_tables_always_overflow() {
    let limits = AttemptLimits { max_table_bytes: 20_000, ..make_limits(u64::MAX) };
    let (skip, step_count) = assert_skip_matches_stepping(&generate_soup(), 3000, limits, u64::MAX);
    assert_eq!((skip.generation, skip.outcome, step_count), (3000, SkipOutcome::Complete, 3000));
}

#[test]
fn skip_returns_to_hashlife_after_chaotic_phase() {
    let small_tables = AttemptLimits { max_table_bytes: 2 << 20, ..make_limits(u64::MAX) };
    for limits in [small_tables, make_limits(10_000)] {
        let (skip, step_count) =
            assert_skip_matches_stepping(&generate_soup(), 100_000, limits, u64::MAX);
        assert_eq!((skip.generation, skip.outcome), (100_000, SkipOutcome::Complete));
        assert!((1000..50_000).contains(&step_count), "{step_count}");
    }
}

#[test]
fn interrupted_skip_returns_complete_generation() {
    for limits in [make_limits(u64::MAX), make_limits(0)] {
        let (skip, _) = assert_skip_matches_stepping(&generate_soup(), 1 << 20, limits, 1000);
        assert_eq!(skip.outcome, SkipOutcome::Interrupted);
        assert!((1000..2000).contains(&skip.generation), "{}", skip.generation);
    }
}
