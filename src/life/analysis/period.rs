//! Simulates one period of a small pattern.

use super::interrupt::{InterruptCheck, Interrupted};
use super::spaceship::{RecurrenceDetector, Velocity};
use crate::life::{Grid, Point, Universe};

/// Steps `cells`, which must be periodic in isolation, through one period, and returns their
/// velocity. `on_step` is called after each step.
pub fn simulate_period(
    cells: &[Point],
    interrupt: InterruptCheck,
    mut on_step: impl FnMut(&Universe),
) -> Result<Velocity, Interrupted> {
    let mut grid = Grid::new(None);
    for &cell in cells {
        grid.toggle(cell);
    }
    let mut universe = Universe::new(grid);
    let mut detector = RecurrenceDetector::new(&universe);
    loop {
        interrupt.check_continue()?;
        universe.step().expect("a cluster is far smaller than the tile limit");
        on_step(&universe);
        if let Some(velocity) = detector.find_velocity(&universe) {
            return Ok(velocity);
        }
    }
}

/// Returns the velocity of `grid`, if it recurs within `max_period` generations.
pub fn find_velocity(grid: &Grid, max_period: u64) -> Option<Velocity> {
    let mut universe = Universe::new(grid.clone());
    let mut detector = RecurrenceDetector::new(&universe);
    for _ in 0..max_period {
        universe.step().ok()?;
        if let Some(velocity) = detector.find_velocity(&universe) {
            return Some(velocity);
        }
    }
    None
}
