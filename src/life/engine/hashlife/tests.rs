//! Compares HashLife with the reference implementation, and for long runs with stepping.

use super::*;
use crate::life::Universe;
use crate::life::test_support::patterns::{GLIDER, LWSS};
use crate::life::test_support::{CellSet, TestRng, build_grid, collect_cells, reference};

const NO_LIMITS: AttemptLimits =
    AttemptLimits { max_cost: u64::MAX, max_table_bytes: usize::MAX, max_tile_count: usize::MAX };

fn advance_with_limits(grid: &Grid, count: u64, limits: AttemptLimits) -> Attempt {
    let instruction_set = InstructionSet::detect_widest();
    advance_grid(grid.clone(), count, limits, instruction_set, InterruptCheck::NEVER, drop)
}

fn step_grid(grid: &Grid, generation_count: u64) -> Grid {
    let mut universe = Universe::new(grid.clone());
    for _ in 0..generation_count {
        universe.step().unwrap();
    }
    universe.grid().clone()
}

/// Returns two soups at random positions, which may be negative and very far apart.
fn generate_soups(rng: &mut TestRng, side: usize) -> CellSet {
    let mut cells = CellSet::new();
    for _ in 0..2 {
        let mut generate_coordinate = || {
            rng.select_one(&[0, 0, -(1 << 20), 999_999_999_999_000])
                - rng.generate_below(200) as i64
        };
        let origin = (generate_coordinate(), generate_coordinate());
        cells.extend(reference::to_cell_set(&rng.generate_soup(side, side, 40), origin));
    }
    cells
}

#[test]
fn short_skip_matches_reference_for_every_instruction_set() {
    let mut rng = TestRng(36);
    for count in [1, 2, 3, 15, 16, 17, 18, 31, 32, 33, 67, 131].repeat(3) {
        let cells = generate_soups(&mut rng, 40);
        let previous = reference::advance_generations(cells.clone(), count as usize - 1);
        let expected = reference::step_plane(&previous);
        let [born, died] =
            [&expected - &previous, &previous - &expected].map(|set| set.len() as u64);
        for instruction_set in InstructionSet::iter_supported() {
            let Attempt { grid, advanced_count, delta, .. } = advance_grid(
                build_grid(&cells, None),
                count,
                NO_LIMITS,
                instruction_set,
                InterruptCheck::NEVER,
                drop,
            );
            assert_eq!((advanced_count, delta), (count, Some(StepDelta { born, died })));
            assert_eq!(collect_cells(&grid), expected, "{instruction_set:?}, {count} generations");
        }
    }
    assert!(advance_with_limits(&Grid::new(None), 5000, NO_LIMITS).grid.is_empty());
}

#[test]
fn long_skip_matches_stepping() {
    let mut rng = TestRng(37);
    for count in [1021, 1024, 1025, 3072, 4099, 10_007] {
        let grid = build_grid(&generate_soups(&mut rng, 30), None);
        assert!(
            advance_with_limits(&grid, count, NO_LIMITS).grid == step_grid(&grid, count),
            "{count}"
        );
    }
}

#[test]
fn spaceship_reaches_expected_position() {
    for (rows, displacement) in [(GLIDER, (1, 1)), (LWSS, (0, -2))] {
        let grid = advance_with_limits(&Grid::from_rows(rows), 4 * 2_499_999, NO_LIMITS).grid;
        let origin = (displacement.0 * 2_499_999, displacement.1 * 2_499_999);
        assert_eq!(collect_cells(&grid), reference::parse_rows(rows, origin));
    }
}

#[test]
fn attempt_stops_at_complete_generation_before_limit() {
    let grid = build_grid(&generate_soups(&mut TestRng(39), 30), None);
    let max_cost = advance_with_limits(&grid, 3000, NO_LIMITS).cost;
    let all_limits = [
        AttemptLimits { max_cost, ..NO_LIMITS },
        AttemptLimits { max_table_bytes: 1000, ..NO_LIMITS },
    ];
    for (limits, expected_counts) in all_limits.into_iter().zip([2048..100_000, 0..1]) {
        let attempt = advance_with_limits(&grid, 1 << 30, limits);
        assert!(expected_counts.contains(&attempt.advanced_count) && attempt.delta.is_none());
        assert!(attempt.grid == step_grid(&grid, attempt.advanced_count));
    }
}

#[test]
fn skip_stops_close_to_tile_limit() {
    // A row of cells that becomes a block-laying switch engine, which grows without bound.
    let grid = Grid::from_rows(&["########.#####...###......#######.#####"]);
    let limits = AttemptLimits { max_tile_count: 100, ..NO_LIMITS };
    let Attempt { grid: mut actual, advanced_count, .. } =
        advance_with_limits(&grid, 10_000_000, limits);
    assert!(actual == step_grid(&grid, advanced_count));
    assert!(actual.iter_live_tiles().count() <= 100);
    let exceeds_limit = (0..2 * MIN_STRIDE).any(|_| {
        actual = step_grid(&actual, 1);
        actual.iter_live_tiles().count() > 100
    });
    assert!(exceeds_limit);
}
