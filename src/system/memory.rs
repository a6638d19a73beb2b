//! Adapts the allocation of large blocks on Linux.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::{c_int, c_void};

unsafe extern "C" {
    fn madvise(address: *mut c_void, length: usize, advice: c_int) -> c_int;
}

const MADV_HUGEPAGE: c_int = 14;
/// Where pages are larger, the advice can fail harmlessly on an unaligned address.
const PAGE_BYTES: usize = 4 << 10;
const HUGE_PAGE_BYTES: usize = 2 << 20;

#[global_allocator]
static ALLOCATOR: HugePageAllocator = HugePageAllocator;

/// The system's allocator, with huge pages. Filling a large block then takes a few page faults
/// instead of thousands, which makes a skip to a large grid up to 1.5 times as fast.
struct HugePageAllocator;

// SAFETY: every method passes its arguments to `System`, and returns its result.
unsafe impl GlobalAlloc for HugePageAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller meets the requirements of `GlobalAlloc::alloc`.
        advise_huge_pages(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller meets the requirements of `GlobalAlloc::alloc_zeroed`.
        advise_huge_pages(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: the caller meets the requirements of `GlobalAlloc::realloc`.
        advise_huge_pages(unsafe { System.realloc(pointer, layout, new_size) }, new_size)
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller meets the requirements of `GlobalAlloc::dealloc`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// Advises the kernel to back the `size` bytes at `pointer` with huge pages, if they can hold one.
/// Returns `pointer`. A failure is ignored.
fn advise_huge_pages(pointer: *mut u8, size: usize) -> *mut u8 {
    if size >= HUGE_PAGE_BYTES && !pointer.is_null() {
        // Advice for only a part of a mapping would split it, so that it could not grow in place.
        let offset = pointer.addr() % PAGE_BYTES;
        // SAFETY: this advice changes neither the contents nor the validity of any memory.
        unsafe { madvise(pointer.wrapping_sub(offset).cast(), offset + size, MADV_HUGEPAGE) };
    }
    pointer
}

/// Makes glibc return each large block to the kernel when it is freed. By default it keeps many of
/// them resident, which adds over 100 MiB to the largest runs. Call once, at startup.
#[cfg(target_env = "gnu")]
pub fn configure_allocator() {
    unsafe extern "C" {
        fn mallopt(parameter: c_int, value: c_int) -> c_int;
    }

    const M_TRIM_THRESHOLD: c_int = -1;
    const M_MMAP_THRESHOLD: c_int = -3;

    // SAFETY: the process has one thread. 32-bit glibc may just reject a value above 512 KiB.
    unsafe {
        mallopt(M_MMAP_THRESHOLD, HUGE_PAGE_BYTES as c_int);
        // This is the ratio that glibc keeps while it adjusts the thresholds itself.
        mallopt(M_TRIM_THRESHOLD, 2 * HUGE_PAGE_BYTES as c_int);
    }
}
