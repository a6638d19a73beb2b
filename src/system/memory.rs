//! Asks the kernel for huge pages.

/// Advises the kernel to back the spare capacity of `buffer` with huge pages. Filling a buffer of
/// many megabytes then takes a few page faults instead of thousands. A failure is ignored.
#[cfg(target_os = "linux")]
pub fn advise_huge_pages(buffer: &mut Vec<u8>) {
    use std::ffi::{c_int, c_void};

    unsafe extern "C" {
        fn madvise(address: *mut c_void, length: usize, advice: c_int) -> c_int;
    }

    const MADV_HUGEPAGE: c_int = 14;
    const HUGE_PAGE_BYTES: usize = 2 << 20;

    let spare = buffer.spare_capacity_mut();
    let offset = spare.as_ptr().align_offset(HUGE_PAGE_BYTES);
    if let Some(aligned) = spare.get_mut(offset..) {
        // SAFETY: the range is part of one allocation, and this advice does not change its
        // contents.
        unsafe { madvise(aligned.as_mut_ptr().cast(), aligned.len(), MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
pub fn advise_huge_pages(_: &mut Vec<u8>) {}
