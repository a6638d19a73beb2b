//! Checks the separation into objects against the reference implementation.

use super::*;
use crate::life::test_support::{CellSet, TestRng, collect_cells, reference};
use crate::tests::run_to_verdict;

#[test]
fn objects_partition_soup_and_are_periodic_in_isolation() {
    let (mut rng, mut split_cluster_count) = (TestRng(37), 0);
    for _ in 0..40 {
        let soup = reference::to_cell_set(&rng.generate_soup(40, 40, 40), (-20, -20));
        let simulation = run_to_verdict(&soup, 100_000);

        let mut object_cells = Vec::new();
        for (grid, velocity) in simulation.decompose().unwrap().groups {
            let mut clusters = Vec::new();
            visit_clusters(grid, velocity, InterruptCheck::NEVER, |cells| clusters.push(cells))
                .unwrap();
            let mut objects: Vec<CellSet> = Vec::new();
            for cluster in clusters {
                let cluster_objects = separate_objects(&cluster, InterruptCheck::NEVER).unwrap();
                split_cluster_count += usize::from(cluster_objects.len() > 1);
                objects.extend(cluster_objects.into_iter().map(CellSet::from_iter));
            }
            object_cells.extend(objects.iter().flatten().copied());
            assert_objects_evolve_independently(&objects, velocity);
        }
        object_cells.sort_unstable();
        assert!(object_cells.into_iter().eq(collect_cells(simulation.universe.grid())));
    }
    assert!(split_cluster_count > 20, "only {split_cluster_count} clusters had several objects");
}

/// Asserts that in every phase the union of `objects` evolves as they do in isolation, and that
/// each recurs with `velocity`.
fn assert_objects_evolve_independently(objects: &[CellSet], velocity: Velocity) {
    let merge_objects =
        |objects: &[CellSet]| -> CellSet { objects.iter().flatten().copied().collect() };
    let mut phases = objects.to_vec();
    for _ in 0..velocity.period {
        let expected = reference::step_plane(&merge_objects(&phases));
        phases = phases.iter().map(reference::step_plane).collect();
        assert_eq!(merge_objects(&phases), expected);
    }
    let (down, right) = velocity.displacement;
    for (object, last_phase) in objects.iter().zip(phases) {
        assert!(object.iter().map(|(row, column)| (row + down, column + right)).eq(last_phase));
    }
}

#[test]
fn census_stops_when_interrupted() {
    let block = Grid::from_rows(&["##", "##"]);
    let groups = [(&block, Velocity { displacement: (0, 0), period: 1 })];
    assert_eq!(
        compute_census(&groups, InterruptCheck(|| true)).err(),
        Some(CensusError::Interrupted)
    );
}
