//! Detects the instruction sets of the processor, and runs a kernel with one of them.

use std::sync::OnceLock;

use super::vector::Kernel;
#[cfg(target_arch = "x86_64")]
use super::x86_64;

/// An instruction set that the processor supports. Only this module can construct one, and only
/// after detecting it.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet(Level);

#[derive(Clone, Copy, Debug)]
enum Level {
    #[cfg(test)]
    Emulated,
    Scalar,
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
    #[cfg(target_arch = "x86_64")]
    Sse2,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl InstructionSet {
    /// Returns the supported instruction sets, from the slowest to the fastest.
    pub fn iter_supported() -> impl Iterator<Item = InstructionSet> {
        let levels = [
            #[cfg(test)]
            (Level::Emulated, true),
            (Level::Scalar, true),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            (Level::Neon, true),
            #[cfg(target_arch = "x86_64")]
            (Level::Sse2, true),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx2, x86_64::has_avx2()),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx512, x86_64::has_avx512()),
        ];
        levels
            .into_iter()
            .filter_map(|(level, is_supported)| is_supported.then_some(InstructionSet(level)))
    }

    pub fn detect_widest() -> InstructionSet {
        static DETECTED: OnceLock<InstructionSet> = OnceLock::new();
        let detect = || Self::iter_supported().last().unwrap_or(InstructionSet(Level::Scalar));
        *DETECTED.get_or_init(detect)
    }

    #[inline(always)]
    pub fn run_kernel<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            #[cfg(test)]
            Level::Emulated => kernel.run_with::<super::emulated::EightLanes>(),
            Level::Scalar => kernel.run_with::<u64>(),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Level::Neon => super::aarch64::run_with_neon(kernel),
            #[cfg(target_arch = "x86_64")]
            Level::Sse2 => x86_64::run_with_sse2(kernel),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `has_avx2` detected every feature that the function enables.
            Level::Avx2 => unsafe { x86_64::run_with_avx2(kernel) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `has_avx512` detected every feature that the function enables.
            Level::Avx512 => unsafe { x86_64::run_with_avx512(kernel) },
        }
    }
}
