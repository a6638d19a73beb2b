//! Handles the signals that terminate or stop the process.
//!
//! The process is terminated by the first SIGHUP, SIGINT, SIGQUIT or SIGTERM. Termination is
//! deferred without limit while a file is being written, and for up to `REPORT_TIMEOUT_SECONDS`
//! while `life run` prints its report. Later signals have no effect, and a signal that was ignored
//! at startup stays ignored.
//!
//! No handlers are installed outside Unix. A handler can interrupt any code, so it must not
//! allocate or lock, and must preserve `errno`.

use std::ffi::c_int;
use std::io::{Cursor, Write};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicUsize};

use super::platform::select_constant;
use super::terminal::{self, SHOW_CURSOR};

const SIGHUP: c_int = 1;
const SIGINT: c_int = 2;
const SIGQUIT: c_int = 3;
const SIGALRM: c_int = 14;
const SIGTERM: c_int = 15;
/// Sent by Ctrl-Z.
const SIGTSTP: Option<c_int> = select_constant(20, 18);
/// With `stty tostop`, stops a background process that writes to the terminal.
const SIGTTOU: Option<c_int> = select_constant(22, 22);

const REPORT_TIMEOUT_SECONDS: u32 = 1;

/// The number of the first termination signal, or 0.
static PENDING_SIGNAL: AtomicI32 = AtomicI32::new(0);
static IS_TERMINATION_DEFERRED: AtomicBool = AtomicBool::new(false);
/// The number of live `SignalGuard` values.
static GUARD_COUNT: AtomicUsize = AtomicUsize::new(0);

/// The number of lines of the frame on the screen, or 0 if there is none.
static FRAME_LINE_COUNT: AtomicUsize = AtomicUsize::new(0);
/// The SIGTSTP handler uninstalls itself to stop the process, so the next frame reinstalls it.
static IS_SIGTSTP_HANDLER_INSTALLED: AtomicBool = AtomicBool::new(false);

/// Call once, at startup.
pub fn install_handlers() {
    for signal_number in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        os::install_handler(signal_number, handle_termination_signal);
    }
    // The signal mask is inherited, and the report timeout depends on SIGALRM.
    os::unblock_signal(SIGALRM);
}

/// Defers termination until `allow_termination`, or until the report timeout after a signal.
pub fn defer_termination() {
    IS_TERMINATION_DEFERRED.store(true, SeqCst);
}

/// Ends `defer_termination`. It does not return if a signal is pending and no guard is alive.
pub fn allow_termination() {
    IS_TERMINATION_DEFERRED.store(false, SeqCst);
    terminate_if_pending();
}

pub fn is_pending() -> bool {
    PENDING_SIGNAL.load(SeqCst) != 0
}

/// Defers termination until it is dropped, with no timeout. It protects writes to files.
pub struct SignalGuard {
    /// Makes `new` the only constructor, so that every guard is counted.
    _private: (),
}

impl SignalGuard {
    pub fn new() -> SignalGuard {
        GUARD_COUNT.fetch_add(1, SeqCst);
        SignalGuard { _private: () }
    }
}

impl Drop for SignalGuard {
    fn drop(&mut self) {
        GUARD_COUNT.fetch_sub(1, SeqCst);
        terminate_if_pending();
    }
}

/// Makes a signal show the cursor below a frame of `line_count` lines. Call it before each frame on
/// a terminal. A frame ends by showing the cursor, but on Ctrl-C or Ctrl-Z the terminal discards
/// the output that it has not yet drawn.
pub fn register_frame(line_count: usize) {
    FRAME_LINE_COUNT.store(line_count, SeqCst);
    let was_installed = IS_SIGTSTP_HANDLER_INSTALLED.swap(true, SeqCst);
    if !was_installed && let Some(signal_number) = SIGTSTP {
        os::install_handler(signal_number, handle_stop_signal);
    }
}

extern "C" fn handle_termination_signal(signal_number: c_int) {
    let _errno_guard = os::ErrnoGuard::new();
    let is_first = PENDING_SIGNAL.compare_exchange(0, signal_number, SeqCst, SeqCst).is_ok();
    if is_first {
        // The alarm is set first, because `restore_cursor` blocks if terminal output is paused.
        os::set_alarm(REPORT_TIMEOUT_SECONDS, handle_timeout);
        // The alarm could not terminate a process that SIGTTOU stopped during its report.
        if let Some(signal_number) = SIGTTOU {
            os::install_handler(signal_number, handle_timeout);
        }
        restore_cursor();
        terminate_if_pending();
    }
}

extern "C" fn handle_timeout(_: c_int) {
    let _errno_guard = os::ErrnoGuard::new();
    allow_termination();
}

extern "C" fn handle_stop_signal(signal_number: c_int) {
    let _errno_guard = os::ErrnoGuard::new();
    restore_cursor();
    IS_SIGTSTP_HANDLER_INSTALLED.store(false, SeqCst);
    os::raise_with_default_action(signal_number);
}

fn terminate_if_pending() {
    if is_pending() && !IS_TERMINATION_DEFERRED.load(SeqCst) && GUARD_COUNT.load(SeqCst) == 0 {
        os::terminate_by_signal(PENDING_SIGNAL.load(SeqCst));
    }
}

/// Shows the cursor below the frame, at most once per frame. A background job does nothing, because
/// the screen belongs to another process.
fn restore_cursor() {
    let line_count = FRAME_LINE_COUNT.swap(0, SeqCst);
    if line_count > 0 && !terminal::is_background_job() {
        let mut buffer = Cursor::new([0; 40]);
        let _ = write!(buffer, "\x1b[{};1H{SHOW_CURSOR}", line_count + 1);
        os::write_to_stdout(&buffer.get_ref()[..buffer.position() as usize]);
    }
}

#[cfg(unix)]
mod os {
    use std::ffi::{c_int, c_uint, c_void};
    use std::ptr;

    use crate::system::platform::select_constant;

    /// At least as large as `sigset_t` on any system.
    type SignalSet = [u64; 16];

    unsafe extern "C" {
        fn signal(signal_number: c_int, handler: usize) -> usize;
        #[cfg_attr(target_os = "netbsd", link_name = "__sigaddset14")]
        fn sigaddset(set: *mut SignalSet, signal_number: c_int) -> c_int;
        #[cfg_attr(target_os = "netbsd", link_name = "__sigprocmask14")]
        fn sigprocmask(how: c_int, set: *const SignalSet, old_set: *mut SignalSet) -> c_int;
        fn write(fd: c_int, bytes: *const c_void, length: usize) -> isize;
        #[cfg_attr(any(target_vendor = "apple", target_os = "freebsd"), link_name = "__error")]
        #[cfg_attr(
            any(target_os = "android", target_os = "netbsd", target_os = "openbsd"),
            link_name = "__errno"
        )]
        #[cfg_attr(any(target_os = "illumos", target_os = "solaris"), link_name = "___errno")]
        safe fn __errno_location() -> *mut c_int;
        safe fn alarm(seconds: c_uint) -> c_uint;
        safe fn raise(signal_number: c_int) -> c_int;
        safe fn _exit(status: c_int) -> !;
    }

    const SIG_DFL: usize = 0;
    const SIG_IGN: usize = 1;
    const SIG_UNBLOCK: Option<c_int> = select_constant(1, 2);
    const STDOUT_FILENO: c_int = 1;

    /// Restores `errno` when dropped, because the interrupted code may be about to read it.
    pub struct ErrnoGuard(c_int);

    impl ErrnoGuard {
        pub fn new() -> ErrnoGuard {
            // SAFETY: the pointer is to the `errno` of this thread, which is always valid.
            ErrnoGuard(unsafe { *__errno_location() })
        }
    }

    impl Drop for ErrnoGuard {
        fn drop(&mut self) {
            // SAFETY: the pointer is to the `errno` of this thread, which is always valid.
            unsafe { *__errno_location() = self.0 };
        }
    }

    /// Installs `handler` for `signal_number` unless its disposition is `SIG_IGN`. `signal()` can
    /// read a disposition only by replacing it, so a signal delivered between the two calls is
    /// discarded.
    pub fn install_handler(signal_number: c_int, handler: extern "C" fn(c_int)) {
        // SAFETY: `handler` has the signature of a signal handler, and is async-signal-safe.
        unsafe {
            if signal(signal_number, SIG_IGN) != SIG_IGN {
                signal(signal_number, handler as usize);
            }
        }
    }

    pub fn set_alarm(seconds: c_uint, handler: extern "C" fn(c_int)) {
        // SAFETY: `handler` has the signature of a signal handler, and is async-signal-safe.
        unsafe { signal(super::SIGALRM, handler as usize) };
        alarm(seconds);
    }

    pub fn unblock_signal(signal_number: c_int) {
        let Some(how) = SIG_UNBLOCK else { return };
        let mut set = [0; _];
        // SAFETY: all zeros is an empty `sigset_t`, and `old_set` may be null.
        unsafe {
            sigaddset(&mut set, signal_number);
            sigprocmask(how, &set, ptr::null_mut());
        }
    }

    pub fn raise_with_default_action(signal_number: c_int) {
        // SAFETY: `SIG_DFL` is a valid disposition for any signal.
        unsafe { signal(signal_number, SIG_DFL) };
        raise(signal_number);
    }

    pub fn terminate_by_signal(signal_number: c_int) {
        raise_with_default_action(signal_number);
        // A signal is blocked while its own handler runs.
        unblock_signal(signal_number);
        // The default action does not terminate process 1, as in a container. This is the status
        // that a shell reports for a signal.
        _exit(128 + signal_number);
    }

    pub fn write_to_stdout(bytes: &[u8]) {
        // SAFETY: the pointer and the length come from one slice.
        unsafe { write(STDOUT_FILENO, bytes.as_ptr().cast(), bytes.len()) };
    }
}

#[cfg(not(unix))]
mod os {
    pub struct ErrnoGuard;

    impl ErrnoGuard {
        pub fn new() -> ErrnoGuard {
            ErrnoGuard
        }
    }

    pub fn install_handler(_: i32, _: extern "C" fn(i32)) {}
    pub fn set_alarm(_: u32, _: extern "C" fn(i32)) {}
    pub fn unblock_signal(_: i32) {}
    pub fn raise_with_default_action(_: i32) {}
    pub fn terminate_by_signal(_: i32) {}
    pub fn write_to_stdout(_: &[u8]) {}
}
