//! Runs `life` in a temporary directory, and checks its output.

use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::support::reference::{self, CellMatrix};

pub struct TestDirectory(pub PathBuf);

impl TestDirectory {
    pub fn new() -> TestDirectory {
        static NEXT_ID: AtomicUsize = AtomicUsize::new(0);
        let name = format!("{}-{}", std::process::id(), NEXT_ID.fetch_add(1, Ordering::Relaxed));
        let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
        fs::create_dir_all(&path).unwrap();
        TestDirectory(path)
    }

    /// Returns a command for `life` with `args` split at spaces, and with every stream piped.
    pub fn build_command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_life"));
        command.args(args.split(' ').filter(|arg| !arg.is_empty())).current_dir(&self.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn spawn_life(&self, args: &str) -> Child {
        self.build_command(args).spawn().unwrap()
    }

    pub fn run_life(&self, args: &str) -> ProcessOutput {
        ProcessOutput::from_child(self.spawn_life(args))
    }

    /// Runs `command_line` in `sh`, with `life` on the `PATH`.
    #[cfg(unix)]
    pub fn run_shell(&self, command_line: &str) -> ProcessOutput {
        ProcessOutput::from_child(self.spawn_shell(command_line))
    }

    #[cfg(unix)]
    pub fn spawn_shell(&self, command_line: &str) -> Child {
        let binary_directory = std::path::Path::new(env!("CARGO_BIN_EXE_life")).parent().unwrap();
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &format!("PATH=\"$0:$PATH\"; {command_line}")])
            .arg(binary_directory)
            .current_dir(&self.0);
        shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn write_file(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.join(name), contents).unwrap();
    }

    pub fn read_file(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap()
    }

    pub fn list_file_names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn run_with_stdin(&self, args: &str, input: impl AsRef<[u8]>) -> ProcessOutput {
        let mut child = self.spawn_life(args);
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        thread::scope(|scope| {
            // The process may exit before reading all of it, so this write may fail.
            scope.spawn(move || stdin.write_all(input));
            ProcessOutput::from_child(child)
        })
    }
}

impl Drop for TestDirectory {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

/// A running process whose input and output are exchanged incrementally.
pub struct InteractiveProcess {
    pub child: Child,
    output: Receiver<u8>,
}

impl InteractiveProcess {
    pub fn new(mut child: Child) -> InteractiveProcess {
        let (sender, output) = mpsc::channel();
        let stdout = std::io::BufReader::new(child.stdout.take().unwrap());
        thread::spawn(move || {
            stdout.bytes().map_while(Result::ok).try_for_each(|b| sender.send(b))
        });
        InteractiveProcess { child, output }
    }

    pub fn send_input(&mut self, input: &str) {
        self.child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
    }

    /// Returns the output up to and including the next `text`. Panics after a timeout.
    #[track_caller]
    pub fn read_until(&mut self, text: &str) -> String {
        let (mut seen, deadline) = (Vec::new(), Instant::now() + Duration::from_secs(60));
        while !seen.ends_with(text.as_bytes()) {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(byte) => seen.push(byte),
                Err(_) => panic!("no {text:?} after:\n{}", String::from_utf8_lossy(&seen)),
            }
        }
        String::from_utf8_lossy(&seen).into()
    }

    /// Closes stdin, waits for the process, and returns its remaining output.
    pub fn finish(&mut self) -> ProcessOutput {
        drop(self.child.stdin.take());
        let stderr = std::io::read_to_string(self.child.stderr.take().unwrap()).unwrap();
        let stdout = String::from_utf8(self.output.iter().collect()).unwrap();
        ProcessOutput { status: self.child.wait().unwrap().code(), stdout, stderr }
    }
}

impl Drop for InteractiveProcess {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[derive(Debug)]
pub struct ProcessOutput {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl ProcessOutput {
    pub fn from_child(child: Child) -> ProcessOutput {
        let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        ProcessOutput { status: status.code(), stdout, stderr }
    }

    /// Removes a first line of stderr which says that the `--save` format cannot hold the board.
    pub fn ignore_board_warning(mut self) -> ProcessOutput {
        if let Some((line, rest)) = self.stderr.split_once('\n')
            && line.ends_with("; an .rle file does.")
        {
            self.stderr = rest.into();
        }
        self
    }

    /// Asserts status 0 and an empty stderr, and returns stdout.
    #[track_caller]
    pub fn assert_success(self) -> String {
        assert_eq!((self.status, self.stderr.as_str()), (Some(0), ""));
        self.stdout
    }

    /// Asserts `status` and one line on stderr that contains all `substrings`, and returns stdout.
    #[track_caller]
    pub fn assert_failure(self, status: i32, substrings: &[&str]) -> String {
        assert_eq!((self.status, self.stderr.lines().count()), (Some(status), 1), "{self:?}");
        assert_contains_all(&self.stderr, substrings);
        self.stdout
    }
}

/// Polls `is_done` until it returns true. Panics after a timeout.
#[cfg(target_os = "linux")]
#[track_caller]
pub fn wait_until(mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !is_done() {
        assert!(Instant::now() < deadline, "the condition was not met before the timeout");
        thread::sleep(Duration::from_millis(1));
    }
}

/// Reports that a test cannot run on this machine. The test runner would capture `eprintln!`.
#[cfg(target_os = "linux")]
pub fn skip_test(reason: &str) {
    let line = format!("skipped {}: {reason}\n", thread::current().name().unwrap());
    std::io::stderr().write_all(line.as_bytes()).unwrap();
}

#[track_caller]
pub fn assert_contains_all(text: &str, substrings: &[&str]) {
    for substring in substrings {
        assert!(text.contains(substring), "{substring:?} is missing from:\n{text}");
    }
}

/// Parses the last listing in the `output` of the menu or of `life run`.
pub fn parse_listing(output: &str) -> CellMatrix {
    let (_, listing) = output.rsplit_once("Generation ").unwrap();
    let rows = listing.lines().skip(2).map_while(|line| {
        let (label, cells) = line.trim_start().split_once(' ')?;
        label.parse::<usize>().ok().map(|_| cells.chars().map(|cell| cell == '#').collect())
    });
    rows.collect()
}

/// Formats each row of `cells` as a line of `dead_symbol` and `live_symbol`.
pub fn format_cells(cells: &CellMatrix, dead_symbol: char, live_symbol: char) -> String {
    let row = |row: &Vec<bool>| {
        row.iter().map(|&cell| if cell { live_symbol } else { dead_symbol }).collect::<String>()
    };
    cells.iter().map(|cells| row(cells) + "\n").collect()
}

/// Runs `life run` with `flags` on a file that has `contents`.
pub fn run_contents(contents: impl AsRef<[u8]>, flags: &str) -> ProcessOutput {
    let directory = TestDirectory::new();
    directory.write_file("pattern", contents);
    directory.run_life(&format!("run --load pattern {flags}"))
}

/// Like `run_contents`, for 0 generations.
pub fn load_contents(contents: impl AsRef<[u8]>, flags: &str) -> ProcessOutput {
    run_contents(contents, &format!("--generations 0 {flags}"))
}

/// Creates the file for `LONG_RUN_ARGS`: a row of 40 gliders on a torus whose sides are coprime.
/// It does not repeat within the limit on generations, so the run cannot skip ahead.
#[cfg(target_os = "linux")]
pub fn create_long_run_directory() -> TestDirectory {
    let directory = TestDirectory::new();
    let rows = ["bo98b", "2bo97b", "3o97b"].map(|row| row.repeat(40)).join("$");
    directory.write_file("long.rle", format!("x = 0, y = 0, rule = B3/S23:T4096,4095\n{rows}!"));
    directory
}

/// This run takes tens of seconds.
#[cfg(target_os = "linux")]
pub const LONG_RUN_ARGS: &str = "run long.rle --quiet --generations 10000000";

pub fn load_live_cells(contents: &str, flags: &str) -> Vec<(usize, usize)> {
    reference::list_live_cells(&parse_listing(&load_contents(contents, flags).assert_success()))
}
