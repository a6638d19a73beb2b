//! Splits a periodic cluster into objects, each of which evolves in isolation exactly as it does
//! in the cluster.
//!
//! Live cells belong to one object if, in some phase, they are adjacent, or cause a birth together,
//! or one group prevents a birth that the other would cause in isolation. So a bi-block is two
//! blocks and a traffic light is four blinkers, but an aircraft carrier is one object.
//!
//! Each initial cell gets a label, a newborn cell inherits the label of its parents, and a
//! union-find structure merges labels. After one period, each cell is merged with the initial cell
//! at its position, which has the effect of repeating the period for ever. The work per generation
//! is proportional to the births and deaths, not to the population.

use std::collections::BTreeSet;
use std::mem;

use super::period::simulate_period;
use crate::life::engine::{InterruptCheck, Interrupted};
use crate::life::{FastMap, Offset, Point, Universe};

/// The index of an initial cell.
type Label = u32;

const NEIGHBOUR_OFFSETS: [Offset; 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// Returns the cells of each object. `cells` must be periodic in isolation.
pub fn separate_objects(
    cells: &[Point],
    interrupt: InterruptCheck,
) -> Result<Vec<Vec<Point>>, Interrupted> {
    let mut tracker = LabelTracker {
        sites: FastMap::default(),
        label_sets: UnionFind { parents: (0..cells.len() as Label).collect() },
        candidate_sites: Vec::new(),
        overpopulated_sites: BTreeSet::new(),
    };
    for (label, &cell) in (0..).zip(cells) {
        interrupt.check_continue()?;
        tracker.add_cell(cell, label);
    }
    tracker.record_overpopulated_sites();
    let velocity = simulate_period(cells, interrupt, |universe| tracker.record_step(universe))?;
    let (down, right) = velocity.displacement;
    for (label, &(row, column)) in (0..).zip(cells) {
        let final_label = tracker.get_label((row + down, column + right));
        tracker.label_sets.merge(label, final_label.expect("the cluster has recurred"));
    }
    tracker.merge_prevented_births(interrupt)?;

    let mut objects: FastMap<Label, Vec<Point>> = FastMap::default();
    for (label, &cell) in (0..).zip(cells) {
        objects.entry(tracker.label_sets.find_root(label)).or_default().push(cell);
    }
    Ok(objects.into_values().collect())
}

/// A cell that is alive or has a live neighbour.
#[derive(Default)]
struct Site {
    /// `None` if the cell is dead.
    label: Option<Label>,
    neighbour_count: u8,
}

struct LabelTracker {
    sites: FastMap<Point, Site>,
    label_sets: UnionFind,
    /// The cells that may have become overpopulated, or changed neighbours, in this generation.
    candidate_sites: Vec<Point>,
    /// The sorted neighbour labels of each dead cell that had more than three live neighbours,
    /// not all of one object.
    overpopulated_sites: BTreeSet<Vec<Label>>,
}

impl LabelTracker {
    /// Applies the births and deaths of the last step of `universe`.
    fn record_step(&mut self, universe: &Universe) {
        let (births, deaths): (Vec<_>, Vec<_>) =
            universe.iter_changed_cells().partition(|&cell| universe.grid().is_alive(cell));
        let labels: Vec<_> = births.iter().map(|&cell| self.merge_parents(cell)).collect();
        for cell in deaths {
            self.remove_cell(cell);
        }
        for (cell, label) in births.into_iter().zip(labels) {
            self.add_cell(cell, label);
        }
        self.record_overpopulated_sites();
    }

    /// Merges the labels of the live neighbours of a newborn `cell`, and returns the result.
    fn merge_parents(&mut self, cell: Point) -> Label {
        let parents = self.list_neighbour_labels(cell).into_iter().flatten();
        parents.reduce(|a, b| self.label_sets.merge(a, b)).expect("a birth has three parents")
    }

    fn add_cell(&mut self, cell: Point, label: Label) {
        self.sites.entry(cell).or_default().label = Some(label);
        for neighbour in list_neighbours(cell) {
            let site = self.sites.entry(neighbour).or_default();
            site.neighbour_count += 1;
            if let Some(neighbour_label) = site.label {
                self.label_sets.merge(label, neighbour_label);
            } else if site.neighbour_count > 3 {
                self.candidate_sites.push(neighbour);
            }
        }
    }

    fn remove_cell(&mut self, cell: Point) {
        // `cell` is not a candidate site: its neighbours were adjacent to it, so they are one
        // object.
        self.sites.entry(cell).or_default().label = None;
        for neighbour in list_neighbours(cell) {
            let site = self.sites.entry(neighbour).or_default();
            site.neighbour_count -= 1;
            if site.label.is_none() && site.neighbour_count > 3 {
                self.candidate_sites.push(neighbour);
            } else if site.label.is_none() && site.neighbour_count == 0 {
                self.sites.remove(&neighbour);
            }
        }
    }

    fn record_overpopulated_sites(&mut self) {
        while let Some(cell) = self.candidate_sites.pop() {
            let labels = self.list_neighbour_labels(cell);
            let roots = labels.map(|label| Some(self.label_sets.find_root(label?)));
            let mut live_roots = roots.into_iter().flatten();
            let first_root = live_roots.next();
            if live_roots.any(|root| Some(root) != first_root) {
                let mut roots: Vec<_> = roots.into_iter().flatten().collect();
                roots.sort_unstable();
                self.overpopulated_sites.insert(roots);
            }
        }
    }

    /// Merges the objects around each overpopulated site at which one object has exactly three
    /// cells. A merge can give another object three cells at a site, so this repeats until there is
    /// none. Each round selects its sites before it merges, so their order has no effect.
    fn merge_prevented_births(&mut self, interrupt: InterruptCheck) -> Result<(), Interrupted> {
        let mut sites: Vec<_> = mem::take(&mut self.overpopulated_sites).into_iter().collect();
        loop {
            interrupt.check_continue()?;
            for label in sites.iter_mut().flatten() {
                *label = self.label_sets.find_root(*label);
            }
            let has_three_equal = |roots: &mut Vec<Label>| {
                roots.iter().any(|root| roots.iter().filter(|&other| other == root).count() == 3)
            };
            let prevented_births: Vec<_> = sites.extract_if(.., has_three_equal).collect();
            if prevented_births.is_empty() {
                return Ok(());
            }
            for roots in prevented_births {
                for &root in &roots {
                    self.label_sets.merge(roots[0], root);
                }
            }
        }
    }

    fn get_label(&self, cell: Point) -> Option<Label> {
        self.sites.get(&cell)?.label
    }

    fn list_neighbour_labels(&self, cell: Point) -> [Option<Label>; 8] {
        list_neighbours(cell).map(|neighbour| self.get_label(neighbour))
    }
}

fn list_neighbours((row, column): Point) -> [Point; 8] {
    NEIGHBOUR_OFFSETS.map(|(down, right)| (row + down, column + right))
}

struct UnionFind {
    /// A root is its own parent.
    parents: Vec<Label>,
}

impl UnionFind {
    /// Returns the representative of the set of `label`, and halves the path to it.
    fn find_root(&mut self, mut label: Label) -> Label {
        while self.parents[label as usize] != label {
            let grandparent = self.parents[self.parents[label as usize] as usize];
            self.parents[label as usize] = grandparent;
            label = grandparent;
        }
        label
    }

    /// Returns the representative of the merged set.
    fn merge(&mut self, first: Label, second: Label) -> Label {
        let (first_root, second_root) = (self.find_root(first), self.find_root(second));
        let root = first_root.min(second_root);
        self.parents[first_root.max(second_root) as usize] = root;
        root
    }
}
