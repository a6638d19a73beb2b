//! Simulates one period of a small pattern.

use crate::life::analysis::{RecurrenceDetector, Velocity};
use crate::life::engine::{InterruptCheck, Interrupted};
use crate::life::{Grid, Point, Universe};

/// Steps `cells`, which must be periodic in isolation, through one period, and returns their
/// velocity. `on_step` is called after each step.
pub fn simulate_period(
    cells: &[Point],
    interrupt: InterruptCheck,
    on_step: impl FnMut(&Universe),
) -> Result<Velocity, Interrupted> {
    let mut grid = Grid::new(None);
    for &cell in cells {
        grid.toggle(cell);
    }
    let velocity = find_velocity(grid, u64::MAX, interrupt, on_step)?;
    Ok(velocity.expect("a cluster is periodic, and far smaller than the tile limit"))
}

/// Steps `grid` until it recurs, and returns its velocity. Returns `None` after `max_period`
/// generations, or at the tile limit. `on_step` is called after each step.
pub fn find_velocity(
    grid: Grid,
    max_period: u64,
    interrupt: InterruptCheck,
    mut on_step: impl FnMut(&Universe),
) -> Result<Option<Velocity>, Interrupted> {
    let mut universe = Universe::new(grid);
    let mut detector = RecurrenceDetector::new(&universe);
    for _ in 0..max_period {
        interrupt.check_continue()?;
        let Ok(()) = universe.step() else { break };
        on_step(&universe);
        if let Some(velocity) = detector.find_velocity(&universe) {
            return Ok(Some(velocity));
        }
    }
    Ok(None)
}
