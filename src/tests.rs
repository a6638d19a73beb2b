//! Compares the verdicts and the seen-board map with the reference implementation.

use super::*;
use crate::life::test_support::{
    CellSet, TestRng, build_grid, build_grid_from_matrix, patterns, reference,
};
use life::Topology;

/// Compares the first repeat of seeded soups with the reference, using only the `key_mask` bits of
/// each key.
fn assert_first_repeats_match_reference(key_mask: u64, size_range: usize, board_count: usize) {
    let mut rng = TestRng(key_mask);
    for board in 0..board_count {
        let (row_count, column_count) =
            (3 + rng.generate_below(size_range), 3 + rng.generate_below(size_range));
        let cells = rng.generate_soup(row_count, column_count, 35);
        let topology = [Topology::Bounded, Topology::Torus][board % 2];
        let expected = reference::find_first_repeat(&cells, topology == Topology::Torus);

        let mut simulation = Simulation::new(build_grid_from_matrix(&cells, topology));
        simulation.seen_boards = [(simulation.universe.key() & key_mask, 0)].into_iter().collect();
        while simulation.cycle.is_none() && simulation.universe.generation() < expected.0 {
            simulation.step_with_key(|universe| universe.key() & key_mask).unwrap();
        }
        let actual = simulation.cycle.map(|Cycle { start, period }| (start + period, start));
        assert_eq!(actual, Some(expected), "board {board}");
    }
}

#[test]
fn first_repeat_matches_reference() {
    assert_first_repeats_match_reference(u64::MAX, 30, 100);
}

#[test]
fn verdict_is_unchanged_with_four_bit_keys() {
    assert_first_repeats_match_reference(0xf << 60, 12, 100);
}

#[test]
fn verdict_is_unchanged_with_constant_key() {
    assert_first_repeats_match_reference(0, 6, 50);
}

#[test]
fn seen_board_lookup_follows_probed_keys() {
    let mut simulation = build_simulation(patterns::PENTADECATHLON);
    for _ in 0..3 {
        simulation.step_with_key(|_| u64::MAX).unwrap();
    }
    let is_seen = |generation| contains_entry(&simulation.seen_boards, u64::MAX, generation);
    assert_eq!([0, 1, 2, 3, 4].map(is_seen), [false, true, true, true, false]);
}

fn build_simulation(rows: &[&str]) -> Simulation {
    Simulation::new(Grid::from_rows(rows))
}

#[test]
fn seen_board_map_stops_growing_after_verdict() {
    let (mut blinker, mut glider) =
        (build_simulation(patterns::BLINKER), build_simulation(patterns::GLIDER));
    (0..1001).for_each(|_| blinker.step().and(glider.step()).unwrap());
    assert_eq!(
        blinker.find_verdict(),
        Some(Verdict::Oscillator { generation: 1001, first_occurrence: 1, period: 2 })
    );
    assert_eq!((blinker.seen_boards.len(), glider.seen_boards.len()), (2, 5));
}

#[test]
fn velocity_text_matches_expected_wording() {
    let make_verdict =
        |displacement, period| Verdict::Spaceship(Velocity { displacement, period }).to_string();
    assert_eq!(make_verdict((-3, 0), 7), "It moves: 3 up every 7 generations, a speed of 3c/7.");
    assert_eq!(
        make_verdict((-2, -1), 6),
        "It moves: 2 up and 1 left every 6 generations, a speed of (2,1)c/6."
    );
    let speeds = [
        ((8, -8), 96, "c/12"),
        ((0, 4), 14, "2c/7"),
        ((2, 4), 12, "(2,1)c/6"),
        ((2, 2), 9, "2c/9"),
    ];
    for (displacement, period, expected) in speeds {
        assert_eq!(Velocity { displacement, period }.format_speed(), expected);
    }
}

#[test]
fn trend_text_matches_expected_wording() {
    let cases = [
        (
            58,
            Growth::Linear { min_increase: 9, max_increase: 12 },
            "grown by 9 to 12 every 58 generations",
        ),
        (1, Growth::Linear { min_increase: 2, max_increase: 2 }, "grown by 2 every generation"),
        (960, Growth::Quadratic, "grown quadratically"),
    ];
    for (period, growth, expected) in cases {
        let trend = Trend { since: 7, period, growth };
        assert_eq!(trend.format_history(), format!("{expected} since generation 7"));
        assert!(trend.is_growing());
    }
}

/// The rows of a pattern, and its displacement in four generations.
type TestPattern = (&'static [&'static str], Point);

const TEST_GLIDER: TestPattern = (patterns::GLIDER, (1, 1));
const TEST_LWSS: TestPattern = (patterns::LWSS, (0, -2));
const TEST_HWSS: TestPattern = (patterns::HWSS, (0, -2));
const TEST_BLOCK: TestPattern = (patterns::BLOCK, (0, 0));
const TEST_BLINKER: TestPattern = (patterns::BLINKER, (0, 0));
const TEST_PENTADECATHLON: TestPattern = (patterns::PENTADECATHLON, (0, 0));
const TEST_PATTERNS: [TestPattern; 6] =
    [TEST_GLIDER, TEST_LWSS, TEST_HWSS, TEST_BLOCK, TEST_BLINKER, TEST_PENTADECATHLON];

/// Returns a pattern in `orientation` (0 to 7), advanced by `step_count` generations, and
/// positioned to reach `target` after `period_count` periods of four generations.
pub fn position_for_arrival(
    (rows, displacement): TestPattern,
    orientation: usize,
    step_count: usize,
    target: Point,
    period_count: i64,
) -> CellSet {
    let orient = |(row, column): Point| {
        let (row, column) = if orientation & 4 == 0 { (row, column) } else { (column, row) };
        (row * [1, -1][orientation & 1], column * [1, -1][orientation >> 1 & 1])
    };
    let cells = reference::advance_generations(reference::parse_rows(rows, (0, 0)), step_count);
    let rewind = |&(row, column): &Point| {
        orient((row - period_count * displacement.0, column - period_count * displacement.1))
    };
    cells.iter().map(rewind).map(|(row, column)| (target.0 + row, target.1 + column)).collect()
}

pub fn run_to_verdict(start: &CellSet, max_steps: u64) -> Simulation {
    let mut simulation = Simulation::new(build_grid(start, None));
    while simulation.generation() < max_steps && simulation.find_verdict().is_none() {
        simulation.step().unwrap();
    }
    simulation
}

/// Runs to a verdict, and checks it against the reference implementation until long after
/// `collision_generation`.
fn assert_verdict_matches_reference(start: &CellSet, collision_generation: usize) -> Verdict {
    let simulation = run_to_verdict(start, 20_000);
    let (verdict, generation) =
        (simulation.find_verdict().expect("a verdict"), simulation.universe.generation() as usize);
    let boards = reference::iter_generations(start.clone());
    let boards: Vec<_> = boards.take(generation.max(collision_generation) + 300).collect();
    let case = format!("{verdict} at {generation}: {start:?}");
    let translate = |cells: &CellSet, (down, right): Point| -> CellSet {
        cells.iter().map(|(row, column)| (row + down, column + right)).collect()
    };
    match verdict {
        Verdict::Stabilised(Stabilisation {
            trend: Trend { since, period, .. },
            ash_bounds,
            ..
        }) => {
            let is_periodic = |since: usize, period: usize| {
                boards[since..]
                    .windows(period + 1)
                    .all(|window| window[0].len() == window[period].len())
            };
            assert!(
                is_periodic(since, period) && (since == 0 || !is_periodic(since - 1, period)),
                "{case}"
            );
            assert!((1..period).all(|shorter| !is_periodic(generation, shorter)), "{case}");
            // Every period here divides 60, and the ash never interacts with anything again.
            let is_inside_ash = |(row, column): &&Point| {
                ash_bounds.rows().contains(row) && ash_bounds.columns().contains(column)
            };
            for window in boards[generation..].windows(61) {
                assert!(
                    window[0]
                        .iter()
                        .filter(is_inside_ash)
                        .eq(window[60].iter().filter(is_inside_ash)),
                    "{case}"
                );
            }
            assert!(generation <= since * 3 / 2 + 2000, "{case}");
        }
        Verdict::Spaceship(Velocity { displacement, period }) => {
            assert_eq!(
                translate(&boards[generation], displacement),
                boards[generation + period as usize],
                "{case}"
            );
        }
        _ => assert_eq!(
            boards[generation],
            boards[generation + verdict.cycle_period().unwrap() as usize],
            "{case}"
        ),
    }
    verdict
}

#[test]
fn verdict_matches_reference_after_distant_collision() {
    let (mut rng, mut collision_count, mut miss_count) = (TestRng(14), 0, 0);
    for _ in 0..60 {
        let (mut start, period_count) = (CellSet::new(), 140 + rng.generate_below(60) as i64);
        // Two spaceships and any third pattern, which all arrive within a few cells of one point.
        for (kind_count, period_count) in
            [(3, period_count), (3, period_count + 20), (6, period_count)]
        {
            let target = (rng.generate_below(25) as i64, rng.generate_below(25) as i64);
            start.extend(position_for_arrival(
                TEST_PATTERNS[rng.generate_below(kind_count)],
                rng.generate_below(8),
                rng.generate_below(15),
                target,
                period_count,
            ));
        }
        match assert_verdict_matches_reference(&start, 4 * period_count as usize + 200) {
            Verdict::Stabilised(Stabilisation { trend: Trend { since: 0, .. }, .. }) => {
                miss_count += 1
            }
            _ => collision_count += 1,
        }
    }
    assert!(
        collision_count > 10 && miss_count > 10,
        "{collision_count} collisions and {miss_count} misses"
    );
}

/// Two gliders collide far from a block and, in some cases, an LWSS.
#[test]
fn verdict_matches_reference_after_collision_outside_ash() {
    let mut rng = TestRng(25);
    for _ in 0..24 {
        let period_count = 200 + rng.generate_below(100) as i64;
        let (first, other) = [(0, 2), (0, 1), (3, 1), (3, 2)][rng.generate_below(4)];
        let mut start =
            position_for_arrival(TEST_GLIDER, first, rng.generate_below(4), (0, 0), period_count);
        start.extend(position_for_arrival(
            TEST_GLIDER,
            other,
            rng.generate_below(4),
            (rng.generate_below(3) as i64, 0),
            period_count,
        ));
        for (pattern, distance) in
            [(TEST_BLOCK, 1000), (TEST_LWSS, 2500)].into_iter().take(1 + rng.generate_below(2))
        {
            let position = [(-distance, 0), (distance, 0), (0, -distance), (0, distance)]
                [rng.generate_below(4)];
            start.extend(position_for_arrival(pattern, rng.generate_below(8), 0, position, 0));
        }
        let verdict = assert_verdict_matches_reference(&start, 4 * period_count as usize + 200);
        assert!(!verdict.to_string().ends_with("since generation 0."), "no collision: {start:?}");
    }
}

#[test]
fn verdict_matches_reference_after_near_miss() {
    for (orientation, other) in
        [(0, TEST_BLOCK), (6, TEST_BLOCK), (1, TEST_PENTADECATHLON), (4, TEST_LWSS)]
    {
        for lateral_offset in -9..=9 {
            let (target, other_orientation) = if orientation & 4 == 0 {
                ((lateral_offset, 0), 0)
            } else {
                ((0, lateral_offset), 6)
            };
            let mut start = position_for_arrival(TEST_LWSS, orientation, 0, target, 110);
            start.extend(position_for_arrival(other, other_orientation, 0, (0, 0), 110));
            assert_verdict_matches_reference(&start, 500);
        }
    }
}

/// These two have periods 12 and 16, and their bounding boxes vary by several cells.
const TEST_SCHICK_ENGINE: TestPattern = (
    &[
        ".#..#...............",
        "#...................",
        "#...#...............",
        "####.........##.....",
        "......###.....##....",
        "......##.##......###",
        "......###.....##....",
        "####.........##.....",
        "#...#...............",
        "#...................",
        ".#..#...............",
    ],
    (0, -2),
);
const TEST_COE_SHIP: TestPattern = (
    &[
        "######....",
        "#.....##..",
        "#.....#.##",
        ".#...#....",
        "...#......",
        "..##......",
        ".####.....",
        "##.##.....",
        ".##.......",
    ],
    (0, -2),
);

#[test]
fn spaceship_group_is_detected_with_smallest_period() {
    let (mut rng, mut max_period) = (TestRng(15), 0);
    for _ in 0..100 {
        let velocity_groups =
            [&[TEST_GLIDER][..], &[TEST_LWSS, TEST_HWSS], &[TEST_SCHICK_ENGINE, TEST_COE_SHIP]];
        let (orientation, spaceships, mut start) =
            (rng.generate_below(8), velocity_groups[rng.generate_below(3)], CellSet::new());
        for i in 0..1 + rng.generate_below(3) as i64 {
            let target = (90 * i + rng.generate_below(20) as i64, rng.generate_below(300) as i64);
            start.extend(position_for_arrival(
                rng.select_one(spaceships),
                orientation,
                16 + rng.generate_below(16),
                target,
                0,
            ));
        }
        let normalise = |cells: &CellSet| -> Vec<Point> {
            let first = cells.first().unwrap();
            cells.iter().map(|(row, column)| (row - first.0, column - first.1)).collect()
        };
        let (mut evolved, mut period) = (reference::step_plane(&start), 1);
        while normalise(&evolved) != normalise(&start) {
            (evolved, period) = (reference::step_plane(&evolved), period + 1);
            assert!(period < 100, "{start:?} is not a spaceship");
        }
        let (from, to) = (start.first().unwrap(), evolved.first().unwrap());
        let expected =
            Verdict::Spaceship(Velocity { displacement: (to.0 - from.0, to.1 - from.1), period });
        let simulation = run_to_verdict(&start, 20_000);
        assert_eq!(
            (simulation.find_verdict(), simulation.universe.generation()),
            (Some(expected), period),
            "{start:?}"
        );

        // With an extra cell that dies, generation 0 never recurs, but a later checkpoint does.
        start.insert((-99, -99));
        assert_eq!(run_to_verdict(&start, 20_000).find_verdict(), Some(expected), "{start:?}");
        max_period = max_period.max(period);
    }
    assert_eq!(max_period, 48);
}
