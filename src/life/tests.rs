//! Compares the tiled, vectorised engine with the reference implementation.

use super::engine::StepMode;
use super::grid::TILE_SIDE;
use super::simd::InstructionSet;
use super::*;
use crate::life::test_support::{
    CellSet, TestRng, build_board, build_grid, build_grid_from_matrix, collect_cells, reference,
};
use crate::render::viewport::move_to_densest_region;

const TOPOLOGIES: [Topology; 2] = [Topology::Bounded, Topology::Torus];
const DIAGONALS: [Point; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

fn step_reference(live_cells: &CellSet, board: Option<Board>) -> CellSet {
    let Some(Board { size, topology }) = board else { return reference::step_plane(live_cells) };
    let mut cells = vec![vec![false; size.width as usize]; size.height as usize];
    live_cells.iter().for_each(|&(row, column)| cells[row as usize][column as usize] = true);
    reference::to_cell_set(&reference::step_board(&cells, topology == Topology::Torus), (0, 0))
}

/// Steps `initial_grid` with each instruction set, and once more in forced dense mode. Compares
/// every generation with the reference implementation, and returns the last grid.
fn assert_steps_match_reference(initial_grid: &Grid, generations: usize) -> Grid {
    let build_universe = |instruction_set| {
        let mut universe = Universe::new(initial_grid.clone());
        universe.instruction_set = instruction_set;
        universe
    };
    let mut universes: Vec<_> = InstructionSet::iter_supported()
        .chain([InstructionSet::detect_widest()])
        .map(build_universe)
        .collect();
    let mut live_cells = collect_cells(initial_grid);
    for generation in 1..=generations {
        let previous_cells = live_cells;
        live_cells = step_reference(&previous_cells, initial_grid.board);
        let count_difference = |a: &CellSet, b| a.difference(b).count() as u64;
        let delta = StepDelta {
            born: count_difference(&live_cells, &previous_cells),
            died: count_difference(&previous_cells, &live_cells),
        };
        let expected = Universe::new(build_grid(&live_cells, initial_grid.board));

        universes.last_mut().unwrap().step_mode = StepMode::Dense;
        for universe in &mut universes {
            universe.step().unwrap();
            let case = format!(
                "{:?}, {:?}, generation {generation}",
                initial_grid.board, universe.instruction_set
            );
            assert!(universe.grid() == expected.grid(), "{case}");
            assert_eq!(universe.key(), expected.key(), "{case}");
            assert_eq!(universe.count_population(), live_cells.len() as u64, "{case}");
            assert_eq!(universe.compute_delta(), Some(delta), "{case}");
            assert_eq!(universe.is_empty(), live_cells.is_empty(), "{case}");
        }
    }
    let last = universes[0].grid().clone();
    assert_eq!(collect_cells(&last), live_cells);
    last
}

/// Adds a glider at (`row`, `column`) that moves in direction (`down`, `right`), each 1 or -1.
fn add_glider(grid: &mut Grid, (row, column): Point, (down, right): Point) {
    for (r, c) in [(-1, 0), (0, 1), (1, -1), (1, 0), (1, 1)] {
        grid.toggle((row + r * down, column + c * right));
    }
}

/// Returns a soup of at most `max_side` per side, at a random offset near (0, 0).
fn generate_offset_soup(rng: &mut TestRng, max_side: usize, percent: usize) -> CellSet {
    let (row_count, column_count) =
        (1 + rng.generate_below(max_side), 1 + rng.generate_below(max_side));
    let origin = (rng.generate_below(200) as i64 - 150, rng.generate_below(200) as i64 - 150);
    reference::to_cell_set(&rng.generate_soup(row_count, column_count, percent), origin)
}

#[test]
fn step_matches_reference_for_sizes_near_tile_boundaries() {
    let mut rng = TestRng(1);
    let sides = [1, 2, 3, 12, 20, 32, 33, 63, 64, 65, 128, 131, 193];
    for row_count in sides {
        for column_count in sides {
            for topology in TOPOLOGIES {
                let percent = 10 + rng.generate_below(60);
                assert_steps_match_reference(
                    &build_grid_from_matrix(
                        &rng.generate_soup(row_count, column_count, percent),
                        topology,
                    ),
                    6,
                );
            }
        }
    }
}

#[test]
fn step_matches_reference_for_max_board_side() {
    let (mut rng, side) = (TestRng(2), MAX_BOARD_SIDE as usize);
    for (row_count, column_count) in [(side, 3), (3, side), (side - 1, 66)] {
        for topology in TOPOLOGIES {
            assert_steps_match_reference(
                &build_grid_from_matrix(&rng.generate_soup(row_count, column_count, 35), topology),
                4,
            );
        }
    }
}

#[test]
fn step_matches_reference_at_negative_and_distant_coordinates() {
    let mut rng = TestRng(9);
    for _ in 0..12 {
        let mut live_cells = generate_offset_soup(&mut rng, 100, 35);
        let distant_cells = generate_offset_soup(&mut rng, 20, 50);
        live_cells.extend(
            distant_cells.iter().map(|(row, column)| (row - 1_000_000_000, column + (1 << 40))),
        );
        assert_steps_match_reference(&build_grid(&live_cells, None), 40);
    }
}

#[test]
fn step_matches_reference_at_tile_and_half_tile_corners() {
    let mut rng = TestRng(10);
    for row in [0, 32].repeat(1500) {
        let origin = (row - (rng.generate_below(5) as i64), -(rng.generate_below(5) as i64));
        assert_steps_match_reference(
            &build_grid(&reference::to_cell_set(&rng.generate_soup(4, 4, 45), origin), None),
            10,
        );
    }
}

#[test]
fn glider_crosses_tile_borders_in_every_direction() {
    for (down, right) in DIAGONALS {
        for lateral_offset in -3..=3 {
            for (board, origin) in
                [(build_board(192, 192, Topology::Bounded), (64, 128)), (None, (0, -64))]
            {
                let mut grid = Grid::new(board);
                let position = (origin.0 - 5 * down, origin.1 - 5 * right + lateral_offset);
                add_glider(&mut grid, position, (down, right));
                assert_eq!(assert_steps_match_reference(&grid, 44).count_population(), 5);
            }
        }
    }
}

#[test]
fn glider_wraps_at_torus_corners() {
    for (down, right) in DIAGONALS {
        for (row_count, column_count) in [(129, 129), (150, 128), (128, 150), (192, 192)] {
            let find_edge_position = |direction, side| if direction == 1 { side - 5 } else { 4 };
            let mut grid = Grid::new(build_board(row_count, column_count, Topology::Torus));
            add_glider(
                &mut grid,
                (find_edge_position(down, row_count), find_edge_position(right, column_count)),
                (down, right),
            );
            assert_eq!(assert_steps_match_reference(&grid, 44).count_population(), 5);
        }
    }
}

#[test]
fn glider_marks_clean_tiles_dirty() {
    let mut rng = TestRng(3);
    for board in
        [build_board(200, 197, Topology::Bounded), build_board(200, 197, Topology::Torus), None]
    {
        let mut grid = Grid::new(board);
        // Blinkers on the tile borders, for the gliders to collide with.
        for offset in (5..190).step_by(9) {
            for (row, column) in [(63, offset), (offset, 127)] {
                (0..3).for_each(|i| grid.toggle((row, column + i)));
            }
        }
        for _ in 0..5 {
            let mut generate_below = |limit| rng.generate_below(limit) as i64;
            let direction = DIAGONALS[generate_below(4) as usize];
            add_glider(&mut grid, (2 + generate_below(190), 2 + generate_below(190)), direction);
            grid.toggle((generate_below(200), generate_below(197)));
            grid = assert_steps_match_reference(&grid, 250);
        }
    }
}

#[test]
fn dense_mode_extends_into_clean_halves_and_new_tiles() {
    let mut rng = TestRng(17);
    let boards =
        [build_board(256, 256, Topology::Bounded), build_board(250, 251, Topology::Torus), None];
    for board in boards {
        // Soup in the upper halves of all tiles except those of one corner. It soon fills the lower
        // halves, and the gliders move towards missing tiles.
        let mut live_cells = reference::to_cell_set(&rng.generate_soup(250, 250, 35), (0, 0));
        live_cells.retain(|&(row, column)| (3..29).contains(&(row % 64)) && row.min(column) < 170);
        let mut grid = build_grid(&live_cells, board);
        add_glider(&mut grid, (182, 186), (1, 1));
        assert_steps_match_reference(&grid, 100);

        // On the plane, a soup this small has too many clean border tiles to enter dense mode.
        if board.is_none() {
            grid = build_grid(
                &reference::to_cell_set(&rng.generate_soup(1200, 1200, 35), (0, 0)),
                None,
            );
        }
        let mut universe = Universe::new(grid);
        let mut dense_step_count = 0;
        for _ in 0..100 {
            universe.step().unwrap();
            dense_step_count += usize::from(universe.step_mode == StepMode::Dense);
        }
        assert!(dense_step_count > 50, "{board:?} is dense for {dense_step_count} steps");
        while universe.step_mode == StepMode::Dense {
            universe.step().unwrap();
            assert!(universe.generation() < 20_000, "{board:?} stays dense");
        }
    }
}

#[test]
fn tile_count_is_proportional_to_live_cells() {
    for board in [None, build_board(4000, 4001, Topology::Torus)] {
        let mut grid = build_grid(&[(40, 63), (40, 64), (40, 65)].into(), board);
        add_glider(&mut grid, (1000, 5), (1, 1));
        let mut universe = Universe::new(grid.clone());
        for _ in 0..100_000 {
            universe.step().unwrap();
            assert!(universe.grid().tiles.len() < 80);
        }
        add_glider(&mut grid, (1000, 5), (1, 1));
        add_glider(&mut grid, board.map_or((26_000, 25_005), |_| (2000, 999)), (1, 1));
        assert!(*universe.grid() == grid);
        assert_eq!(universe.key(), Universe::new(grid).key());
    }
    let mut gliders = Grid::new(None);
    DIAGONALS.into_iter().for_each(|direction| {
        add_glider(&mut gliders, (9 * direction.0, 9 * direction.1), direction)
    });
    assert_steps_match_reference(&gliders, 3000);
}

#[test]
fn place_keeps_every_cell_or_fails() {
    let mut rng = TestRng(4);
    let board = Board { size: Size { height: 70, width: 200 }, topology: Topology::Bounded };
    for _ in 0..500 {
        let (row_count, column_count) = (1 + rng.generate_below(6), 1 + rng.generate_below(150));
        let cells = rng.generate_soup(row_count, column_count, 5);
        let offset = (rng.generate_below(80) as i64 - 5, rng.generate_below(250) as i64 - 70);
        let translated = reference::to_cell_set(&cells, offset);
        let fits = translated
            .iter()
            .all(|(row, column)| (0..70).contains(row) && (0..200).contains(column));
        let pattern = build_grid(&reference::to_cell_set(&cells, (0, 0)), None);
        let placed = pattern.place(board, Some(Placement { board, offset })).ok();
        assert_eq!(placed.as_ref().map(collect_cells), fits.then_some(translated));
    }
}

#[test]
fn packed_rows_and_bounding_box_match_reference() {
    let mut rng = TestRng(5);
    for percent in [1, 50, 99].repeat(20) {
        let live_cells = generate_offset_soup(&mut rng, 140, percent);
        let grid = build_grid(&live_cells, None);
        assert_eq!(collect_cells(&grid), live_cells);
        let cell = |&(row, column): &Point| Rect::from_ranges(row..row + 1, column..column + 1);
        assert_eq!(
            grid.compute_bounding_box(),
            live_cells.iter().map(cell).fold(Rect::EMPTY, Rect::union)
        );

        let (top, left) =
            (rng.generate_below(100) as i64 - 130, rng.generate_below(100) as i64 - 130);
        let rect =
            Rect::from_ranges(top..top + 90, left..left + 1 + rng.generate_below(140) as i64);
        let (bytes, mut read) = (grid.pack_rows(rect), CellSet::new());
        for (row, bytes) in rect.rows().zip(bytes.chunks(bytes.len() / 90)) {
            let alive = (0..8 * bytes.len()).filter(|bit| bytes[bit / 8] >> (bit % 8) & 1 == 1);
            read.extend(alive.map(|bit| (row, left + bit as i64)));
        }
        let inside =
            |(row, column): &Point| rect.rows().contains(row) && rect.columns().contains(column);
        assert_eq!(read, live_cells.into_iter().filter(inside).collect());
    }
}

/// Cells in the highest bits of a 32-bit half give the hashes with the least entropy.
#[test]
fn key_depends_on_tile_origin() {
    let origins = (0..4096).map(|i| ((i / 64 - 32) * TILE_SIDE, (i % 64 - 32) * TILE_SIDE));
    let salts: Vec<_> = origins.map(|origin| engine::TileNode::new(0, origin, None).salt).collect();
    let mut keys = Vec::new();
    for row in 0..64 {
        for cells in [1 << 30, 1 << 31, 1 << 62, 1 << 63] {
            let mut tile = Tile::DEAD;
            tile[row] = cells;
            keys.extend(salts.iter().map(|&salt| key::<u64>(&tile, 0..8, salt)[row / 32]));
        }
    }
    keys.sort_unstable();
    assert!(keys.array_windows().all(|[first, next]| first != next));
}

#[test]
fn single_cell_keys_are_distinct() {
    let mut keys = std::collections::HashSet::from([Universe::new(Grid::new(None)).key()]);
    for cell in (0..130 * 130).map(|cell| (cell / 130 - 65, cell % 130 - 65)) {
        assert!(keys.insert(Universe::new(build_grid(&[cell].into(), None)).key()), "{cell:?}");
    }
}

/// Swapping the halves of a salted row gives the same product as for a dead row.
#[test]
fn grid_with_zero_key_is_not_empty() {
    let ([salt], mut grid) = (hash::generate_salts(), Grid::new(None));
    grid.add_cells((0, 0), salt ^ salt.rotate_left(32));
    let universe = Universe::new(grid);
    assert_eq!((universe.key(), universe.is_empty()), (0, false));
}

#[test]
fn fast_map_hashes_short_keys_distinctly() {
    use std::hash::BuildHasher;

    let map = FastMap::<u32, ()>::default();
    let hashes: std::collections::HashSet<_> =
        (0..1000u32).map(|key| map.hasher().hash_one(key)).collect();
    assert_eq!(hashes.len(), 1000);
}

#[test]
fn viewport_weights_dirty_cells_double() {
    let viewport = Rect::from_ranges(0..40, 0..60);
    for board in [None, build_board(900, 900, Topology::Bounded)] {
        // The glider has weight 10, which is a quarter more than two blocks, but less than three.
        for (blocks, should_move) in [(2, true), (3, false)] {
            let mut grid = Grid::new(board);
            for (row, column) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                (0..blocks).for_each(|block| grid.toggle((10 + row, 10 + 5 * block + column)));
            }
            add_glider(&mut grid, (540, 540), (1, 1));
            let mut universe = Universe::new(grid);
            (0..4).for_each(|_| universe.step().unwrap());
            let on_glider = Rect::from_ranges(521..561, 511..571);
            assert_eq!(
                move_to_densest_region(RenderSource::Running(&universe), viewport),
                if should_move { on_glider } else { viewport }
            );
            assert_eq!(
                move_to_densest_region(RenderSource::Snapshot(universe.grid()), viewport),
                viewport
            );
        }
    }
}

#[test]
fn step_keeps_failing_after_tile_limit() {
    // Every tile has a block, and a blinker at the top of the first one grows into the tile above.
    let mut grid = build_grid(&[(0, 9), (0, 10), (0, 11)].into(), None);
    for index in 0..grid::MAX_TILE_COUNT as i64 {
        grid.add_run((30, index * TILE_SIDE + 30), 2).unwrap();
        grid.add_run((31, index * TILE_SIDE + 30), 2).unwrap();
    }
    let mut universe = Universe::new(grid.clone());
    for _ in 0..2 {
        std::assert_matches!(universe.step(), Err(LimitError::TileCount));
        assert!(universe.generation() == 0 && *universe.grid() == grid);
    }
    let on_board = Universe::new(Grid::new(Some(Board::DEFAULT)));
    assert_eq!((on_board.live_tile_count(), on_board.tile_population(0)), (None, None));
}
