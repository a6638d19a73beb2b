//! A vector of eight scalar lanes, so that the tests cover the code paths of AVX-512 on any
//! processor.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::Vector;

#[derive(Clone, Copy)]
pub struct EightLanes([u64; 8]);

impl EightLanes {
    fn combine_lanes(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|lane| operation(self.0[lane], other.0[lane])))
    }
}

impl Vector for EightLanes {
    const LANE_COUNT: usize = 8;

    fn splat(word: u64) -> Self {
        Self([word; 8])
    }

    fn load(words: &[u64]) -> Self {
        Self(*words.first_chunk().unwrap())
    }

    fn store(self, words: &mut [u64]) {
        words[..8].copy_from_slice(&self.0);
    }

    fn wrapping_add(self, other: Self) -> Self {
        self.combine_lanes(other, u64::wrapping_add)
    }

    fn multiply_halves(self) -> Self {
        Self(self.0.map(Vector::multiply_halves))
    }

    fn count_partial(self) -> Self {
        Self(self.0.map(Vector::count_partial))
    }

    fn finish_count(self) -> Self {
        self
    }
}

impl Not for EightLanes {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}

macro_rules! define_operator {
    ($trait:ident<$right:ty>, $method:ident, $convert:expr) => {
        impl $trait<$right> for EightLanes {
            type Output = Self;

            fn $method(self, right: $right) -> Self {
                self.combine_lanes($convert(right), $trait::$method)
            }
        }
    };
}

define_operator!(BitAnd<Self>, bitand, Self::from);
define_operator!(BitOr<Self>, bitor, Self::from);
define_operator!(BitXor<Self>, bitxor, Self::from);
define_operator!(Shl<u32>, shl, |count| Self::splat(u64::from(count)));
define_operator!(Shr<u32>, shr, |count| Self::splat(u64::from(count)));
