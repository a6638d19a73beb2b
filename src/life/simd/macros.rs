//! Implements `Vector` and its operators for a SIMD register of any architecture.

/// Defines a vector type from the intrinsic for each operation. `shift_count` converts a count to
/// the operand of `shl` and `shr`, and `multiply` multiplies the lower halves of the lanes.
///
/// The caller must use the type only where its instruction set is enabled.
macro_rules! define_vector {
    ($name:ident($register:ty) {
        splat: $splat:ident, load: $load:ident, store: $store:ident,
        and: $and:ident, or: $or:ident, xor: $xor:ident, shl: $shl:ident, shr: $shr:ident,
        shift_count: $shift_count:ident, add: $add:ident, multiply: $multiply:ident,
        count_partial: $count_partial:ident, finish_count: |$counts:ident| $total:expr,
    }) => {
        #[derive(Clone, Copy)]
        struct $name($register);

        impl Vector for $name {
            const LANE_COUNT: usize = size_of::<$register>() / size_of::<u64>();

            #[inline(always)]
            fn splat(word: u64) -> Self {
                // SAFETY: this type is used only where its instruction set is enabled.
                Self(unsafe { $splat(word as _) })
            }

            #[inline(always)]
            fn load(words: &[u64]) -> Self {
                // SAFETY: the instruction set is enabled, the slice has the size of the register,
                // and the load is unaligned.
                Self(unsafe { $load(words[..Self::LANE_COUNT].as_ptr().cast()) })
            }

            #[inline(always)]
            fn store(self, words: &mut [u64]) {
                // SAFETY: the instruction set is enabled, the slice has the size of the register,
                // and the store is unaligned.
                unsafe { $store(words[..Self::LANE_COUNT].as_mut_ptr().cast(), self.0) }
            }

            #[inline(always)]
            fn wrapping_add(self, other: Self) -> Self {
                // SAFETY: this type is used only where its instruction set is enabled.
                Self(unsafe { $add(self.0, other.0) })
            }

            #[inline(always)]
            fn multiply_halves(self) -> Self {
                // SAFETY: this type is used only where its instruction set is enabled.
                Self(unsafe { $multiply((self >> 32).0, self.0) })
            }

            #[inline(always)]
            #[allow(unused_unsafe, reason = "SSE2 uses a safe function here")]
            fn count_partial(self) -> Self {
                // SAFETY: this type is used only where its instruction set is enabled.
                Self(unsafe { $count_partial(self.0) })
            }

            #[inline(always)]
            #[allow(unused_unsafe, reason = "AVX-512 needs no instruction here")]
            fn finish_count(self) -> Self {
                let $counts = self.0;
                // SAFETY: this type is used only where its instruction set is enabled.
                Self(unsafe { $total })
            }
        }

        impl std::ops::Not for $name {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(u64::MAX)
            }
        }

        define_operator!($name, BitAnd<Self>, bitand, |a, b| $and(a.0, b.0));
        define_operator!($name, BitOr<Self>, bitor, |a, b| $or(a.0, b.0));
        define_operator!($name, BitXor<Self>, bitxor, |a, b| $xor(a.0, b.0));
        define_operator!($name, Shl<u32>, shl, |a, b| $shl(a.0, $shift_count(b as _)));
        define_operator!($name, Shr<u32>, shr, |a, b| $shr(a.0, $shift_count(b as _)));
    };
}

macro_rules! define_operator {
    ($name:ident, $trait:ident<$right:ty>, $method:ident, |$a:ident, $b:ident| $value:expr) => {
        impl std::ops::$trait<$right> for $name {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: $right) -> Self {
                let $a = self;
                // SAFETY: this type is used only where its instruction set is enabled.
                Self(unsafe { $value })
            }
        }
    };
}

pub(super) use {define_operator, define_vector};
