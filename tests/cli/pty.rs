//! Runs `life` in a pseudoterminal, which util-linux's `script` provides.

use crate::harness::{InteractiveProcess, TestDirectory};

/// Returns from a test if `script` is not available.
macro_rules! skip_without_pty {
    () => {
        if TestDirectory::new().run_shell("script -qec true /dev/null").status != Some(0) {
            return crate::harness::skip_test("util-linux's `script` is not available");
        }
    };
}
pub(crate) use skip_without_pty;

/// Runs `life` in a pseudoterminal. The file `tty` receives its name, and `pid` the process ID.
pub fn spawn_in_pty(
    directory: &TestDirectory,
    row_count: usize,
    column_count: usize,
    args: &str,
) -> InteractiveProcess {
    spawn_in_pty_with_signal_flags(directory, (row_count, column_count), "", args)
}

pub fn spawn_in_pty_with_signal_flags(
    directory: &TestDirectory,
    (row_count, column_count): (usize, usize),
    flag: &str,
    args: &str,
) -> InteractiveProcess {
    spawn_shell_in_pty(
        directory,
        (row_count, column_count),
        &format!("exec env --default-signal {flag} life {args}"),
    )
}

pub fn spawn_shell_in_pty(
    directory: &TestDirectory,
    (row_count, column_count): (usize, usize),
    line: &str,
) -> InteractiveProcess {
    let setup =
        format!("tty > tty; echo $$ > pid; stty rows {row_count} cols {column_count}; ulimit -c 0");
    InteractiveProcess::new(
        directory.spawn_shell(&format!("SHELL=sh exec script -qec '{setup}; {line}' /dev/null")),
    )
}
