//! Selects the value of a C library constant for the target. If the value is unknown, the caller
//! omits the call that needs it.

use std::ffi::c_int;

const HAS_LINUX_ABI: bool = cfg!(all(
    any(target_os = "linux", target_os = "android"),
    any(
        target_arch = "x86",
        target_arch = "x86_64",
        target_arch = "arm",
        target_arch = "aarch64",
        target_arch = "riscv64",
        target_arch = "loongarch64",
        target_arch = "s390x"
    )
));
const HAS_BSD_ABI: bool = cfg!(any(
    target_vendor = "apple",
    target_os = "freebsd",
    target_os = "netbsd",
    target_os = "openbsd",
    target_os = "dragonfly"
));

pub const fn select_constant(linux_value: c_int, bsd_value: c_int) -> Option<c_int> {
    match (HAS_LINUX_ABI, HAS_BSD_ABI) {
        (true, _) => Some(linux_value),
        (_, true) => Some(bsd_value),
        _ => None,
    }
}
