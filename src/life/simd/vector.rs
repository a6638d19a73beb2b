//! The `Vector` and `Kernel` traits, and the scalar implementation that runs on any processor.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// A SIMD register of 64-bit *lanes*. Every operator applies to each lane separately. A shift
/// count must be less than 64.
pub trait Vector:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// 1, 2, 4 or 8.
    const LANE_COUNT: usize;

    /// Returns a vector with `word` in every lane.
    fn splat(word: u64) -> Self;

    /// Loads the first `LANE_COUNT` of `words`.
    fn load(words: &[u64]) -> Self;

    /// Overwrites the first `LANE_COUNT` of `words`.
    fn store(self, words: &mut [u64]);

    fn wrapping_add(self, other: Self) -> Self;

    /// Multiplies the upper 32 bits of each lane by its lower 32 bits.
    fn multiply_halves(self) -> Self;

    /// Begins to count the set bits of each lane. The result may have a count in each byte, so up
    /// to 31 results can be added before the more expensive `finish_count`.
    fn count_partial(self) -> Self;

    /// Converts a sum of results of `count_partial` to one count per lane.
    fn finish_count(self) -> Self;

    /// Returns the wrapping sum of the lanes.
    #[inline(always)]
    fn reduce_sum(self) -> u64 {
        let mut lanes = [0; 8];
        self.store(&mut lanes);
        let mut sum: u64 = 0;
        for &lane in &lanes[..Self::LANE_COUNT] {
            sum = sum.wrapping_add(lane);
        }
        sum
    }
}

/// A computation that is generic over the vector type. `InstructionSet::run_kernel` selects the
/// type.
///
/// The compiler may emit an instruction set's instructions only in the `#[target_feature]` function
/// that calls `run_with`. So `run_with`, and every function between it and a vector operation, must
/// be `#[inline(always)]`. Otherwise each operation becomes a call, which is many times slower, and
/// which no test detects. For the same reason such code uses named functions and `for` loops
/// instead of closures and `map`.
pub trait Kernel {
    type Output;

    fn run_with<V: Vector>(self) -> Self::Output;
}

impl Vector for u64 {
    const LANE_COUNT: usize = 1;

    #[inline(always)]
    fn splat(word: u64) -> u64 {
        word
    }

    #[inline(always)]
    fn load(words: &[u64]) -> u64 {
        words[0]
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[0] = self;
    }

    #[inline(always)]
    fn wrapping_add(self, other: u64) -> u64 {
        u64::wrapping_add(self, other)
    }

    #[inline(always)]
    fn multiply_halves(self) -> u64 {
        (self >> 32) * u64::from(self as u32)
    }

    #[inline(always)]
    fn count_partial(self) -> u64 {
        self.count_ones().into()
    }

    #[inline(always)]
    fn finish_count(self) -> u64 {
        self
    }
}
