//! Seeded random numbers for property tests.

use super::reference::CellMatrix;

/// A linear congruential generator with Knuth's constants. The field is its seed.
pub struct TestRng(pub u64);

impl TestRng {
    /// Returns a number in `0..limit`.
    pub fn generate_below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % limit
    }

    pub fn select_one<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.generate_below(choices.len())]
    }

    pub fn generate_soup(&mut self, height: usize, width: usize, percent: usize) -> CellMatrix {
        let mut generate_row = || (0..width).map(|_| self.generate_below(100) < percent).collect();
        (0..height).map(|_| generate_row()).collect()
    }
}
