//! Queries the size and the foreground job of the terminal, and polls standard input.

pub use os::{is_background_job, is_in_foreground, is_input_ready};

pub const SHOW_CURSOR: &str = "\x1b[?25h";

pub struct TerminalSize {
    pub row_count: u16,
    pub column_count: u16,
}

/// Returns the size of the terminal on stdout, or 80 x 24 if it is unknown.
pub fn get_size() -> TerminalSize {
    match os::read_window_size() {
        [row_count @ (1..), column_count @ (1..), ..] => TerminalSize { row_count, column_count },
        _ => TerminalSize { row_count: 24, column_count: 80 },
    }
}

#[cfg(unix)]
mod os {
    use std::ffi::{c_int, c_short, c_ulong};

    use crate::system::platform::select_constant;

    /// `struct pollfd`.
    #[repr(C)]
    struct PollFd {
        fd: c_int,
        events: c_short,
        revents: c_short,
    }

    /// `nfds_t`.
    type PollFdCount = cfg_select! {
        any(target_os = "linux", target_os = "illumos", target_os = "solaris") => { c_ulong }
        _ => { std::ffi::c_uint }
    };

    unsafe extern "C" {
        fn ioctl(fd: c_int, request: c_ulong, ...) -> c_int;
        fn poll(fds: *mut PollFd, fd_count: PollFdCount, timeout_ms: c_int) -> c_int;
        safe fn getpgrp() -> c_int;
        safe fn tcgetpgrp(fd: c_int) -> c_int;
    }

    const STDIN_FILENO: c_int = 0;
    const STDOUT_FILENO: c_int = 1;
    const STDERR_FILENO: c_int = 2;
    const POLLIN: c_short = 1;
    const TIOCGWINSZ: Option<c_int> = select_constant(0x5413, 0x4008_7468);

    /// Returns the `struct winsize` of stdout, which starts with the rows and the columns, or zeros
    /// on failure.
    pub fn read_window_size() -> [u16; 4] {
        let mut window_size = [0u16; 4];
        if let Some(request) = TIOCGWINSZ {
            // SAFETY: the request writes a `struct winsize`, which is four `u16` values, or fails.
            unsafe { ioctl(STDOUT_FILENO, request as c_ulong, window_size.as_mut_ptr()) };
        }
        window_size
    }

    /// Returns true if a read from stdin would return data or end of file without blocking.
    pub fn is_input_ready() -> bool {
        let mut poll_fd = PollFd { fd: STDIN_FILENO, events: POLLIN, revents: 0 };
        // SAFETY: the pointer is to exactly one `struct pollfd`.
        unsafe { poll(&mut poll_fd, 1, 0) > 0 }
    }

    /// Returns true if this process is in the foreground job of the terminal on stderr.
    pub fn is_in_foreground() -> bool {
        tcgetpgrp(STDERR_FILENO) == getpgrp()
    }

    /// Returns true if another job is in the foreground of the terminal on stdout. If that is not
    /// the controlling terminal, its foreground job is unknown, and this returns false.
    pub fn is_background_job() -> bool {
        let foreground_group = tcgetpgrp(STDOUT_FILENO);
        foreground_group > 0 && foreground_group != getpgrp()
    }
}

#[cfg(not(unix))]
mod os {
    pub fn read_window_size() -> [u16; 4] {
        [0; 4]
    }

    pub fn is_input_ready() -> bool {
        false
    }

    pub fn is_in_foreground() -> bool {
        true
    }

    pub fn is_background_job() -> bool {
        false
    }
}
