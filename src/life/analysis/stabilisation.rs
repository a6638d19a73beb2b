//! Proves that a pattern has *stabilised*: it consists of groups of cells that each repeat, in
//! place or translated, and that never interact again. The R-pentomino is an example. It ends as
//! stationary *ash* and six escaping gliders, so its grid as a whole never repeats.
//!
//! 1. Split the live tiles into connected *components*. Simulate each in isolation until it
//!    repeats, which gives its velocity. The components with one velocity form a *velocity group*.
//! 2. Simulate each group in isolation until it repeats. This gives its *envelope*: a rectangle
//!    that, moving at the group's velocity, contains the group in every phase.
//! 3. Check that every two envelopes are separated by at least two dead rows or columns, on an axis
//!    along which they are not approaching each other. Then no cell has neighbours in two groups,
//!    now or later, so each group evolves for ever exactly as it did in isolation.
//!
//! Step 1 is only a heuristic for partitioning the cells. Steps 2 and 3 are the proof, and are
//! valid for any partition. No simulation is longer than a quarter of the run so far, and an
//! attempt is abandoned when it exhausts its budget.

use super::extrapolation::Decomposition;
use super::lifespan::find_lifespan;
use super::spaceship::{RecurrenceDetector, Velocity};
use super::trend::{PopulationHistory, Trend};
use crate::life::engine::{InterruptCheck, find_neighbour_origin};
use crate::life::grid::Tile;
use crate::life::{FastMap, Grid, Offset, Point, Rect, Universe};

const ZERO_VELOCITY: Velocity = Velocity { displacement: (0, 0), period: 1 };

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stabilisation {
    /// The constant or periodic trend that the population follows for ever.
    pub trend: Trend,
    /// The first generation from which the pattern consists only of its final objects. The
    /// population can follow `trend` from an earlier generation.
    pub lifespan: u64,
    /// A rectangle that contains all of the ash and no escaping spaceship. It may be empty.
    pub ash_bounds: Rect,
}

/// Tiles of a grid, with their origins.
type TileSet<'a> = Vec<(Point, &'a Tile)>;

/// The allowed and actual cost of one attempt, in the units of `Universe::cost`.
pub struct Budget {
    pub limit: u64,
    pub spent: u64,
}

impl Budget {
    pub fn is_exhausted(&self) -> bool {
        self.spent > self.limit
    }
}

/// Returns the result and the velocity groups that prove it. `is_seen(key, generation)` tells
/// whether the grid of an earlier `generation` had `key`.
///
/// Returns `None` if the proof fails, exhausts `budget` or is interrupted. It also does so for a
/// single velocity group, which is detected elsewhere as an oscillator or a spaceship.
pub fn prove_stabilisation(
    universe: &Universe,
    history: &PopulationHistory,
    is_seen: impl Fn(u64, u64) -> bool,
    budget: &mut Budget,
    interrupt: InterruptCheck,
) -> Option<(Stabilisation, Vec<VelocityGroup>)> {
    let trend = history.find_periodic_trend()?;
    let mut runner = IsolatedRunner {
        max_generations: universe.generation() / 4,
        max_population: history.compute_peak(trend.period),
        budget,
    };
    let partition = runner.group_by_velocity(universe.grid())?;
    if partition.len() < 2 {
        return None;
    }
    let mut groups = Vec::new();
    for tiles in &partition {
        groups.push(runner.simulate_in_isolation(tiles)?);
    }
    let has_one_velocity =
        groups.iter().all(|group| has_same_velocity(group.velocity, groups[0].velocity));
    if has_one_velocity || !are_groups_separated(&groups, 0) {
        return None;
    }

    // The population is a sum of periodic sequences. If it has the trend's period for as many
    // generations as the sum of their periods, it has that period for ever. So there is no need to
    // check as far as their least common multiple.
    let period_sum = groups.iter().map(|group| group.populations.len()).sum();
    let predict_population =
        |step_count| groups.iter().map(|group| group.predict_population(step_count)).sum();
    if !history.is_period_continued(trend.period, period_sum, predict_population) {
        return None;
    }
    let ash = groups.iter().find(|group| group.velocity.displacement == (0, 0));
    let ash_bounds = ash.map_or(Rect::EMPTY, |group| group.envelope);
    let generation = universe.generation();
    let is_separated = |earlier| are_groups_separated(&groups, generation - earlier);
    let decomposition = build_decomposition(&groups, generation);
    let lifespan =
        find_lifespan(&decomposition, trend.since as u64, is_seen, is_separated, interrupt)?;
    Some((Stabilisation { trend, lifespan, ash_bounds }, groups))
}

/// Returns the cells and the velocities of `groups`, which were proved at `generation`.
pub fn build_decomposition(groups: &[VelocityGroup], generation: u64) -> Decomposition<'_> {
    let groups = groups.iter().map(|group| (&group.grid, group.velocity)).collect();
    Decomposition { generation, groups }
}

/// Returns true if no two envelopes meet, from `age` generations before the proof on.
fn are_groups_separated(groups: &[VelocityGroup], age: u64) -> bool {
    for (index, first) in groups.iter().enumerate() {
        for second in &groups[..index] {
            if !first.is_separated_from(second, age) && !second.is_separated_from(first, age) {
                return false;
            }
        }
    }
    true
}

/// Limits for simulating a set of tiles in isolation.
struct IsolatedRunner<'a> {
    max_generations: u64,
    /// The peak population of the full pattern over one period. An isolated group that exceeds it
    /// is abandoned: it depends on another component, as a gun does on its eater.
    max_population: u64,
    budget: &'a mut Budget,
}

impl IsolatedRunner<'_> {
    /// Returns the tiles of each velocity group, or `None` if `grid` has only one component or the
    /// budget is exhausted.
    fn group_by_velocity<'g>(&mut self, grid: &'g Grid) -> Option<Vec<TileSet<'g>>> {
        let components = find_components(grid);
        if components.len() < 2 {
            return None;
        }
        let mut velocities = Vec::new();
        let mut ash_bounds = Rect::EMPTY;
        for component in &components {
            // A component that does not repeat in isolation may do so with the rest of the ash.
            let group = self.simulate_in_isolation(component);
            let velocity = group.map_or(ZERO_VELOCITY, |group| group.velocity);
            if self.budget.is_exhausted() {
                return None;
            }
            if velocity.displacement == (0, 0) {
                ash_bounds = ash_bounds.union(compute_bounding_box(component));
            }
            velocities.push(velocity);
        }

        let mut groups: Vec<(Velocity, TileSet)> = Vec::new();
        for (component, velocity) in components.into_iter().zip(velocities) {
            // A spaceship inside the ash may be part of an oscillator, such as a glider loop.
            let is_inside_ash = ash_bounds.contains(compute_bounding_box(&component));
            let velocity = if is_inside_ash { ZERO_VELOCITY } else { velocity };
            match groups.iter_mut().find(|(other, _)| has_same_velocity(velocity, *other)) {
                Some((_, tiles)) => tiles.extend(component),
                None => groups.push((velocity, component)),
            }
        }
        Some(groups.into_iter().map(|(_, tiles)| tiles).collect())
    }

    /// Simulates `tiles` on an otherwise empty plane, and charges the cost to the budget.
    fn simulate_in_isolation(&mut self, tiles: &TileSet) -> Option<VelocityGroup> {
        let mut universe = Universe::new(Grid::from_tiles(None, tiles));
        let group = self.run_until_periodic(&mut universe);
        self.budget.spent += universe.cost();
        group
    }

    /// Steps `universe` until its initial grid recurs, in place or translated. Returns `None` if a
    /// limit is reached first.
    fn run_until_periodic(&self, universe: &mut Universe) -> Option<VelocityGroup> {
        let mut detector = RecurrenceDetector::new(universe);
        let mut envelope = Rect::EMPTY;
        let mut populations = Vec::new();
        for _ in 0..self.max_generations {
            // A clean tile has the cells that it had two generations ago, which are included.
            for tile_index in universe.iter_dirty_tiles() {
                envelope = universe.grid().extend_bounding_box(envelope, tile_index);
            }
            populations.push(universe.count_population());

            universe.step().ok()?;
            let is_population_out_of_range =
                !(1..=self.max_population).contains(&universe.count_population());
            if is_population_out_of_range || self.budget.spent + universe.cost() > self.budget.limit
            {
                return None;
            }
            if let Some(velocity) = detector.find_velocity(universe) {
                // A rectangle that moves uniformly can be ahead of the cells by up to one
                // displacement, so it is extended backwards by that much.
                let (down, right) = velocity.displacement;
                let envelope = envelope.union(envelope.translate_by((-down, -right)));
                let grid = detector.into_initial_grid();
                return Some(VelocityGroup { grid, velocity, envelope, populations });
            }
        }
        None
    }
}

pub struct VelocityGroup {
    /// The cells at the generation of the proof.
    grid: Grid,
    velocity: Velocity,
    /// A rectangle that always contains the group if it moves uniformly at `velocity`.
    envelope: Rect,
    /// The population of each generation of one period, starting now.
    populations: Vec<u64>,
}

impl VelocityGroup {
    /// Returns true if this group was at least two cells below or to the right of `other` at `age`
    /// generations before the proof, and the distance on that axis never decreases.
    fn is_separated_from(&self, other: &VelocityGroup, age: u64) -> bool {
        let (down, right) = compute_relative_displacement(self.velocity, other.velocity);
        let period_product = i128::from(self.velocity.period * other.velocity.period);
        // `age` generations ago, the gap was smaller by `displacement * age / period_product`.
        let is_separated = |gap: i64, displacement: i64| {
            displacement >= 0
                && i128::from(gap - 2) * period_product
                    >= i128::from(displacement) * i128::from(age)
        };
        is_separated(self.envelope.top - other.envelope.rows().end, down)
            || is_separated(self.envelope.left - other.envelope.columns().end, right)
    }

    fn predict_population(&self, step_count: usize) -> u64 {
        self.populations[step_count % self.populations.len()]
    }
}

/// Returns the displacement of `first` relative to `second` over the product of their periods.
fn compute_relative_displacement(first: Velocity, second: Velocity) -> Offset {
    let subtract = |a: i64, b: i64| a * second.period as i64 - b * first.period as i64;
    (
        subtract(first.displacement.0, second.displacement.0),
        subtract(first.displacement.1, second.displacement.1),
    )
}

fn has_same_velocity(first: Velocity, second: Velocity) -> bool {
    compute_relative_displacement(first, second) == (0, 0)
}

/// Returns the sets of live tiles that are connected orthogonally or diagonally.
fn find_components(grid: &Grid) -> Vec<TileSet<'_>> {
    let mut unvisited: FastMap<Point, &Tile> = grid.iter_live_tiles().collect();
    let mut components = Vec::new();
    for origin in &grid.tile_origins {
        let Some(first_tile) = unvisited.remove_entry(origin) else { continue };
        // The component is also the queue of a breadth-first search.
        let mut component = vec![first_tile];
        let mut queue_index = 0;
        while let Some(&(origin, _)) = component.get(queue_index) {
            for neighbour in (0..9).filter_map(|index| find_neighbour_origin(origin, index, None)) {
                component.extend(unvisited.remove_entry(&neighbour));
            }
            queue_index += 1;
        }
        components.push(component);
    }
    components
}

fn compute_bounding_box(tiles: &TileSet) -> Rect {
    let tile_boxes = tiles.iter().map(|&(origin, tile)| tile.compute_bounding_box(origin));
    tile_boxes.fold(Rect::EMPTY, Rect::union)
}

#[cfg(test)]
mod tests;
