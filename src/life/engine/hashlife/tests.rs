//! Compares HashLife with the reference implementation, and for long runs with stepping.

use super::*;
use crate::life::test_support::patterns::{GLIDER, LWSS};
use crate::life::test_support::{CellSet, TestRng, build_grid, collect_cells, reference};

const NO_LIMITS: SkipLimits =
    SkipLimits { max_cost: u64::MAX, max_table_bytes: usize::MAX, max_tile_count: usize::MAX };

fn advance_with_limits(grid: &Grid, count: u64, limits: SkipLimits) -> (Grid, u64, SkipOutcome) {
    advance_grid(
        grid,
        count,
        limits,
        InstructionSet::detect_widest(),
        |_| ControlFlow::Continue(()),
    )
}

fn step_grid(grid: &Grid, generation_count: u64) -> Grid {
    let mut universe = Universe::new(grid.clone());
    for _ in 0..generation_count {
        universe.step_once().unwrap();
    }
    universe.get_grid().clone()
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
    for count in [0, 1, 2, 15, 16, 17, 31, 32, 33, 67, 131].repeat(3) {
        let cells = generate_soups(&mut rng, 40);
        let expected = reference::advance_generations(cells.clone(), count as usize);
        for instruction_set in InstructionSet::iter_supported() {
            let on_progress = |_| ControlFlow::Continue(());
            let (grid, advanced_count, outcome) = advance_grid(
                &build_grid(&cells, None),
                count,
                NO_LIMITS,
                instruction_set,
                on_progress,
            );
            assert_eq!((advanced_count, outcome), (count, SkipOutcome::Complete));
            assert_eq!(collect_cells(&grid), expected, "{instruction_set:?}, {count} generations");
        }
    }
    assert!(advance_with_limits(&Grid::new(None), 5000, NO_LIMITS).0.is_empty());
}

#[test]
fn long_skip_matches_stepping() {
    let mut rng = TestRng(37);
    for count in [1021, 1024, 1025, 3072, 4099, 10_007] {
        let grid = build_grid(&generate_soups(&mut rng, 30), None);
        assert!(
            advance_with_limits(&grid, count, NO_LIMITS).0 == step_grid(&grid, count),
            "{count}"
        );
    }
}

#[test]
fn spaceship_reaches_expected_position() {
    for (rows, displacement) in [(GLIDER, (1, 1)), (LWSS, (0, -2))] {
        let (grid, ..) = advance_with_limits(&Grid::from_rows(rows), 4 * 2_499_999, NO_LIMITS);
        let origin = (displacement.0 * 2_499_999, displacement.1 * 2_499_999);
        assert_eq!(collect_cells(&grid), reference::parse_rows(rows, origin));
    }
}

#[test]
fn skip_matches_stepping_with_small_tables() {
    let grid = build_grid(&generate_soups(&mut TestRng(38), 60), None);
    let mut unlimited = RootedTree::from_grid(&grid, InstructionSet::detect_widest());
    assert!(unlimited.advance_root(1500, usize::MAX, &mut |_| Ok(())).is_ok());
    let max_table_bytes = unlimited.tree.measure_table_bytes() / 5;

    let (actual, _, outcome) =
        advance_with_limits(&grid, 1500, SkipLimits { max_table_bytes, ..NO_LIMITS });
    assert!(outcome == SkipOutcome::Complete && actual == step_grid(&grid, 1500), "{outcome:?}");
    let (actual, count, outcome) =
        advance_with_limits(&grid, 1500, SkipLimits { max_table_bytes: 1000, ..NO_LIMITS });
    assert!((count, outcome) == (0, SkipOutcome::Abandoned) && actual == grid);
}

#[test]
fn early_stop_returns_complete_generation() {
    let grid = build_grid(&generate_soups(&mut TestRng(39), 30), None);
    let on_progress =
        |count| if count > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let (actual, count, outcome) =
        advance_grid(&grid, 1 << 20, NO_LIMITS, InstructionSet::detect_widest(), on_progress);
    assert!(outcome == SkipOutcome::Interrupted && count > 0 && actual == step_grid(&grid, count));

    let (actual, count, outcome) =
        advance_with_limits(&grid, 1 << 20, SkipLimits { max_cost: 1000, ..NO_LIMITS });
    assert!(outcome == SkipOutcome::Abandoned && actual == step_grid(&grid, count));
}

#[test]
fn skip_stops_close_to_tile_limit() {
    // A row of cells that becomes a block-laying switch engine, which grows without bound.
    let grid = Grid::from_rows(&["########.#####...###......#######.#####"]);
    let limits = SkipLimits { max_tile_count: 100, ..NO_LIMITS };
    let (mut actual, count, outcome) = advance_with_limits(&grid, 10_000_000, limits);
    assert!(outcome == SkipOutcome::TileLimit && actual == step_grid(&grid, count));
    assert!(actual.iter_live_tiles().count() <= 100);
    let exceeds_limit = (0..2 * MIN_STRIDE).any(|_| {
        actual = step_grid(&actual, 1);
        actual.iter_live_tiles().count() > 100
    });
    assert!(exceeds_limit);
}
