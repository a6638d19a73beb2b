//! Compares the lifespan with its definition, computed with the reference implementation.

use std::cell::Cell;
use std::iter;

use super::*;
use crate::Verdict;
use crate::life::test_support::patterns::{GLIDER, HWSS, LWSS, PENTADECATHLON};
use crate::life::test_support::{CellSet, TestRng, build_grid, collect_cells, reference};
use crate::life::{Grid, Velocity};
use crate::tests::{position_for_arrival, run_to_verdict};

/// Returns the grids of generations `0..=last_generation`.
fn list_generations(start: CellSet, last_generation: u64) -> Vec<CellSet> {
    reference::iter_generations(start).take(last_generation as usize + 1).collect()
}

/// Asserts the lifespan of `start`. Returns whether each generation matches the extrapolation, from
/// the first with a periodic population on, or `None` if `start` does not stabilise in `max_steps`.
fn assert_lifespan_matches_definition(start: CellSet, max_steps: u64) -> Option<Vec<bool>> {
    let simulation = run_to_verdict(&start, max_steps);
    let Verdict::Stabilised(stabilisation) = simulation.find_verdict()? else { return None };
    let Decomposition { generation: last_generation, groups } = simulation.decompose()?;
    let mut extrapolated = vec![CellSet::new(); last_generation as usize + 1];
    for (grid, Velocity { displacement: (down, right), period }) in groups {
        let phases = list_generations(collect_cells(grid), period);
        for (offset, union) in (-(last_generation as i64)..).zip(&mut extrapolated) {
            let (count, phase) =
                (offset.div_euclid(period as i64), offset.rem_euclid(period as i64));
            let cells = phases[phase as usize].iter();
            union.extend(cells.map(|(row, column)| (row + count * down, column + count * right)));
        }
    }
    let real = list_generations(start, last_generation);
    let mut matches: Vec<_> = iter::zip(&real, &extrapolated).map(|(a, b)| a == b).collect();
    let expected = matches.iter().rposition(|is_match| !is_match).map_or(0, |last| last + 1);
    assert_eq!(stabilisation.lifespan, expected as u64, "{:?}", real[0]);
    Some(matches.split_off(stabilisation.trend.since))
}

#[test]
fn lifespan_matches_definition_for_soups() {
    let (mut rng, mut stabilised_count, mut late_count) = (TestRng(42), 0, 0);
    for _ in 0..120 {
        let soup = reference::to_cell_set(&rng.generate_soup(9, 9, 45), (-4, -4));
        let Some(matches) = assert_lifespan_matches_definition(soup, 1000) else { continue };
        stabilised_count += 1;
        late_count += usize::from(!matches[0]);
    }
    assert!(stabilised_count > 15 && late_count > 1, "{stabilised_count} and {late_count}");
}

/// A spaceship passes another object so closely that their sparks may touch.
#[test]
fn lifespan_matches_definition_for_pairs_of_objects() {
    const MWSS: &[&str] = &["...#..", ".#...#", "#.....", "#....#", "#####."];
    let objects = [(MWSS, (0, -2)), (HWSS, (0, -2)), (LWSS, (0, -2)), (PENTADECATHLON, (0, 0))];
    let (mut rng, mut stabilised_count, mut hidden_count) = (TestRng(48), 0, 0);
    for _ in 0..1500 {
        let mut start = CellSet::new();
        let distance = 3 + rng.generate_below(8) as i64;
        let corner = (rng.generate_below(64) as i64, rng.generate_below(64) as i64);
        for (choices, down, orientations) in [(3, 0, [0, 1]), (4, distance, [2, 7])] {
            let (object, orientation) =
                (rng.select_one(&objects[..choices]), rng.select_one(&orientations));
            let target = (corner.0 + down, corner.1 + rng.generate_below(4) as i64);
            let phase = rng.generate_below(15);
            start.extend(position_for_arrival(object, orientation, phase, target, 16));
        }
        let Some(matches) = assert_lifespan_matches_definition(start, 400) else { continue };
        stabilised_count += 1;
        // The population did not change, and a mismatch followed a match.
        hidden_count += usize::from(matches.windows(2).any(|pair| pair == [true, false]));
    }
    assert!(stabilised_count > 100 && hidden_count > 2, "{stabilised_count} and {hidden_count}");
}

#[test]
fn corrected_key_sum_equals_key_of_union() {
    let mut rng = TestRng(49);
    for _ in 0..20 {
        let groups: [CellSet; 4] = array::from_fn(|_| {
            let origin = (rng.generate_below(150) as i64 - 99, rng.generate_below(150) as i64 - 99);
            reference::to_cell_set(&rng.generate_soup(50, 50, 5), origin)
        });
        let build_universe = |cells: &CellSet| Universe::new(build_grid(cells, None));
        let universes = groups.each_ref().map(build_universe);
        let keys = universes.iter().map(Universe::key);
        assert_eq!(
            keys.fold(compute_key_correction(&universes), u64::wrapping_add),
            build_universe(&groups.into_iter().flatten().collect()).key()
        );
    }
}

#[test]
fn scan_stops_at_first_separated_match_or_when_interrupted() {
    let (glider, velocity) =
        (Grid::from_rows(GLIDER), Velocity { displacement: (1, 1), period: 4 });
    let groups = Decomposition { generation: 1000, groups: vec![(&glider, velocity)] };
    let last_generation = Cell::new(0);
    let is_seen = |_, generation| {
        last_generation.set(generation);
        ![107, 120].contains(&generation)
    };
    let scan = |interrupt| find_lifespan(&groups, 100, is_seen, |first| first >= 120, interrupt);
    assert_eq!((scan(InterruptCheck::NEVER), last_generation.get()), (Some(121), 121));
    assert_eq!((scan(InterruptCheck(|| true)), last_generation.get()), (None, 100));
}
