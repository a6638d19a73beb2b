//! Compares extrapolation with the reference implementation.

use super::*;
use crate::Verdict;
use crate::life::test_support::patterns::GLIDER;
use crate::life::test_support::{TestRng, collect_cells, reference};
use crate::life::{StepDelta, Velocity};
use crate::tests::run_to_verdict;

const GLIDER_VELOCITY: Velocity = Velocity { displacement: (1, 1), period: 4 };

#[test]
fn skip_matches_reference_for_soups() {
    let (mut rng, mut stabilised_count) = (TestRng(42), 0);
    for _ in 0..120 {
        let soup = reference::to_cell_set(&rng.generate_soup(9, 9, 45), (-4, -4));
        let simulation = run_to_verdict(&soup, 1000);
        let Some(Verdict::Stabilised(_)) = simulation.find_verdict() else { continue };
        let groups = simulation.decompose().unwrap();
        let target = groups.generation + 1 + rng.generate_below(100) as u64;
        let before = reference::advance_generations(soup, target as usize - 1);
        let after = reference::step_plane(&before);

        let skip = groups.skip_to(target, InterruptCheck::NEVER).unwrap();
        let (born, died) = ((&after - &before).len() as u64, (&before - &after).len() as u64);
        assert_eq!((skip.generation, skip.delta), (target, Some(StepDelta { born, died })));
        assert_eq!(collect_cells(&skip.grid), after);
        stabilised_count += 1;
    }
    assert!(stabilised_count > 15, "{stabilised_count}");
}

#[test]
fn skip_stops_when_interrupted() {
    let glider = Grid::from_rows(GLIDER);
    let groups = Decomposition { generation: 0, groups: vec![(&glider, GLIDER_VELOCITY)] };
    assert!(groups.skip_to(1000, InterruptCheck(|| true)).is_none());
}
