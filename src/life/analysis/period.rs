//! Simulates one period of a small periodic pattern.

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
