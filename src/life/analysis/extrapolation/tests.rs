//! Compares extrapolation and the lifespan with the reference implementation.

use std::cell::Cell;

use super::*;
use crate::Verdict;
use crate::life::test_support::patterns::GLIDER;
use crate::life::test_support::{CellSet, TestRng, collect_cells, reference};
use crate::life::{StepDelta, Velocity};
use crate::tests::run_to_verdict;

const GLIDER_VELOCITY: Velocity = Velocity { displacement: (1, 1), period: 4 };

/// Returns the union of `groups` at `generation`, computed with the reference implementation.
fn extrapolate_with_reference(groups: &VelocityGroups, generation: u64) -> CellSet {
    let mut union = CellSet::new();
    for &(grid, Velocity { displacement: (down, right), period }) in &groups.groups {
        let offset = generation as i64 - groups.generation as i64;
        let (count, phase) = (offset.div_euclid(period as i64), offset.rem_euclid(period as i64));
        let cells = reference::advance_generations(collect_cells(grid), phase as usize);
        union
            .extend(cells.iter().map(|(row, column)| (row + count * down, column + count * right)));
    }
    union
}

#[test]
fn lifespan_and_skip_match_reference_for_soups() {
    let (mut rng, mut stabilised_count, mut late_count) = (TestRng(42), 0, 0);
    for _ in 0..120 {
        let soup = reference::to_cell_set(&rng.generate_soup(9, 9, 45), (-4, -4));
        let simulation = run_to_verdict(&soup, 1000);
        let Some(Verdict::Stabilised(stabilisation)) = simulation.find_verdict() else { continue };
        let groups = simulation.velocity_groups().unwrap();
        let target = groups.generation as usize + 1 + rng.generate_below(100);
        let boards = std::iter::successors(Some(soup), |cells| Some(reference::step_plane(cells)));
        let boards: Vec<_> = boards.take(target + 1).collect();

        let is_mismatch = |&generation: &usize| {
            extrapolate_with_reference(&groups, generation as u64) != boards[generation]
        };
        let expected_lifespan = (0..=target).rfind(is_mismatch).map_or(0, |last| last + 1);
        assert_eq!(stabilisation.lifespan, expected_lifespan as u64);

        let skip = groups.skip_to(target as u64, InterruptCheck::NEVER).unwrap();
        let (before, after) = (&boards[target - 1], &boards[target]);
        let (born, died) = ((after - before).len() as u64, (before - after).len() as u64);
        assert_eq!((skip.generation, skip.delta), (target as u64, Some(StepDelta { born, died })));
        assert_eq!(collect_cells(&skip.grid), *after);
        stabilised_count += 1;
        late_count += usize::from(expected_lifespan > stabilisation.trend.since);
    }
    assert!(stabilised_count > 15 && late_count > 1, "{stabilised_count} and {late_count}");
}

#[test]
fn lifespan_search_takes_logarithmic_time() {
    let glider = Grid::from_rows(GLIDER);
    let groups = VelocityGroups { generation: 1_000_000, groups: vec![(&glider, GLIDER_VELOCITY)] };
    for (offset, max_test_count) in [(0, 1), (1, 2), (2, 3), (3, 5), (777, 30), (999_900, 40)] {
        let test_count = Cell::new(0);
        let is_seen = |_, generation| {
            test_count.update(|count| count + 1);
            generation >= 100 + offset
        };
        assert_eq!(groups.find_lifespan(100, is_seen), 100 + offset);
        assert!(test_count.get() <= max_test_count, "{offset}: {test_count:?}");
    }
}

#[test]
fn skip_stops_when_interrupted() {
    let glider = Grid::from_rows(GLIDER);
    let groups = VelocityGroups { generation: 0, groups: vec![(&glider, GLIDER_VELOCITY)] };
    assert!(groups.skip_to(1000, InterruptCheck(|| true)).is_none());
}
