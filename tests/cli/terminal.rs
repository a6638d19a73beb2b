//! Behaviour that needs a terminal.

use std::time::{Duration, Instant};

use crate::harness::{
    LONG_RUN_ARGS, TestDirectory, assert_contains_all, create_long_run_directory, wait_until,
};
use crate::pty::{
    skip_without_pty, spawn_in_pty, spawn_in_pty_with_signal_flags, spawn_shell_in_pty,
};

const END_OF_FRAME: &str = "\x1b[?25h\r\n";

/// Returns the number of lines in `frame`, and the length of the first.
fn measure_frame(frame: &str) -> (usize, usize) {
    let (_, frame) = frame.rsplit_once("\x1b[?25l").unwrap();
    (frame.lines().count(), frame.split(['\r', '\x1b']).next().unwrap().chars().count())
}

#[test]
fn terminal_input_is_not_echoed_twice() {
    skip_without_pty!();
    let directory = TestDirectory::new();
    let mut menu = spawn_in_pty(&directory, 24, 80, "");
    menu.read_until("choice> ");
    menu.send_input("5\n");
    assert_eq!(menu.read_until("empty."), "5\r\nThe board is empty.");
}

#[test]
fn ctrl_c_loses_no_edit() {
    skip_without_pty!();
    let directory = TestDirectory::new();
    let mut menu = spawn_in_pty(&directory, 24, 80, "--size 1x3 --save a.cells");
    menu.read_until("choice> ");
    menu.send_input("3\n1 2\n");
    menu.read_until("now alive.\r\ncell");
    menu.send_input("\x03");
    assert_eq!(menu.child.wait().unwrap().code(), Some(130));
    assert_eq!(directory.read_file("a.cells"), ".O.\n");
}

#[test]
fn frame_fills_terminal_and_redraws_after_resize() {
    skip_without_pty!();
    let directory = TestDirectory::new();
    let mut process =
        spawn_in_pty(&directory, 10, 70, "animate --random --size 300 --delay 3600000");
    assert_eq!(measure_frame(&process.read_until(END_OF_FRAME)), (9, 70));
    directory.run_shell("stty -F $(cat tty) rows 30").assert_success();
    assert_eq!(measure_frame(&process.read_until(END_OF_FRAME)), (29, 70));
}

#[test]
fn next_frame_uses_new_terminal_size() {
    skip_without_pty!();
    let directory = TestDirectory::new();
    // The second frame blocks on a FIFO, so the resize happens exactly between the two frames.
    directory.write_file("first", "300o300$o!");
    directory.run_shell("mkfifo second").assert_success();
    let mut process = spawn_in_pty(&directory, 40, 90, "play first second --delay 0");
    assert_eq!(measure_frame(&process.read_until(END_OF_FRAME)), (39, 90));
    directory
        .run_shell("exec 3> second; stty -F $(cat tty) rows 8 cols 60; cat first >&3")
        .assert_success();
    assert_eq!(measure_frame(&process.read_until(END_OF_FRAME)), (7, 60));
}

#[test]
fn signal_restores_cursor_before_termination() {
    skip_without_pty!();
    for (signal, number) in [("HUP", 1), ("INT", 2), ("QUIT", 3), ("TERM", 15)] {
        let directory = TestDirectory::new();
        let mut process = spawn_in_pty(&directory, 24, 80, "animate --delay 3600000");
        process.read_until(END_OF_FRAME);
        directory.run_shell(&format!("kill -{signal} $(cat pid)")).assert_success();
        assert_eq!(process.read_until("\x1b[?25h"), "\x1b[18;1H\x1b[?25h", "{signal}");
        assert_eq!(process.child.wait().unwrap().code(), Some(128 + number), "{signal}");
    }
}

#[test]
fn ctrl_z_restores_cursor_every_time() {
    skip_without_pty!();
    let directory = TestDirectory::new();
    let mut process = spawn_in_pty(&directory, 24, 80, "animate --delay 20 --generations 10000000");
    // The process group is orphaned, so the kernel does not stop the process.
    for _ in 0..2 {
        process.read_until(END_OF_FRAME);
        process.read_until(END_OF_FRAME);
        directory.run_shell("kill -TSTP $(cat pid)").assert_success();
        // No frame contains this sequence, and the read times out if it never arrives.
        process.read_until("\x1b[18;1H");
        assert_eq!(process.read_until("h"), "\x1b[?25h");
    }
}

#[test]
fn long_run_shows_progress_after_one_second() {
    skip_without_pty!();
    let (directory, start_time) = (create_long_run_directory(), Instant::now());
    let args = LONG_RUN_ARGS;
    let mut run = spawn_in_pty(&directory, 24, 80, args);
    assert_contains_all(&run.read_until("\x1b[K"), &["\rGeneration ", " of at most 10000000"]);
    assert!(start_time.elapsed() >= Duration::from_secs(1));
    assert!(run.read_until("\x1b[K").starts_with("\rGeneration "));
    directory.run_shell("kill $(cat pid)").assert_success();
}

#[test]
fn long_search_on_plane_suggests_hashlife_once() {
    skip_without_pty!();
    let directory = create_long_run_directory();
    let soup = "--random --seed 1 --size 8000 --plane";
    directory.run_life(&format!("run {soup} --generations 0 --save soup.rle")).assert_success();
    let cases = [
        ("run soup.rle --generations 10000000".into(), 1),
        ("run soup.rle --generations 10000000 --census".into(), 0),
        ("run soup.rle".into(), 0),
        (format!("run {soup} --generations 10000000"), 0),
        (LONG_RUN_ARGS.into(), 0),
    ];
    for (args, expected_count) in cases {
        let mut run = spawn_in_pty(&directory, 24, 80, &args);
        let output: String = (0..3).map(|_| run.read_until(" of at most")).collect();
        directory.run_shell("kill -KILL $(cat pid)").assert_success();
        assert_eq!(output.matches("--hashlife").count(), expected_count, "{args}: {output:?}");
    }
}

#[test]
fn background_run_shows_no_progress() {
    skip_without_pty!();
    let directory = create_long_run_directory();
    let run = format!("life {LONG_RUN_ARGS}");
    let line = format!("set -m; {run} & sleep 2; kill $!; wait; echo ended");
    let output = spawn_shell_in_pty(&directory, (24, 80), &line).read_until("ended");
    assert_contains_all(&output, &["wrap around.\r\nInterrupted after "]);
}

#[test]
fn killed_stopped_job_exits_without_output() {
    skip_without_pty!();
    let run = LONG_RUN_ARGS;
    let animate = "animate --delay 3600000";
    let cases = [
        (animate, END_OF_FRAME, "TSTP", "-tostop"),
        (animate, END_OF_FRAME, "STOP", "-tostop"),
        (animate, END_OF_FRAME, "STOP", "tostop"),
        (run, "wrap around.", "TSTP", "tostop"),
    ];
    for (args, ready_text, signal, mode) in cases {
        let directory = create_long_run_directory();
        let job = format!("sh -c \"echo \\$\\$ > job; exec env --default-signal life {args}\"");
        let kill = "read job < job; kill $job; kill -CONT $job";
        let wait = "while kill -0 $job; do sleep 0.01; done 2> /dev/null";
        let line = format!("set -m; stty {mode}; {job}; echo stopped.; {kill}; {wait}; echo ended");
        let mut shell = spawn_shell_in_pty(&directory, (24, 80), &line);
        shell.read_until(ready_text);
        directory.run_shell(&format!("kill -{signal} $(cat job)")).assert_success();
        shell.read_until("stopped.");
        let after = shell.read_until("ended");
        assert!(!after.contains('\x1b') && !after.contains("alive"), "{args}: {after:?}");
    }
}

#[test]
fn background_job_draws_no_frame() {
    skip_without_pty!();
    let line = "set -m; life animate --delay 0 & wait $!; echo ended with $?.";
    let output =
        spawn_shell_in_pty(&TestDirectory::new(), (24, 80), line).read_until("ended with 0.");
    assert!(!output.contains('\x1b'), "{output:?}");
}

#[test]
fn paused_terminal_does_not_block_termination() {
    skip_without_pty!();
    let directory = TestDirectory::new();
    let mut process = spawn_in_pty(&directory, 24, 80, "animate --delay 3600000");
    process.read_until(END_OF_FRAME);
    process.send_input("\x13");
    directory.run_shell("sleep 0.2; kill $(cat pid)").assert_success();
    wait_until(|| process.child.try_wait().unwrap().is_some());
    assert_eq!(process.child.wait().unwrap().code(), Some(128 + 15));
}

#[test]
fn interactive_load_warns_that_edits_are_unsaved() {
    skip_without_pty!();
    let directory = TestDirectory::new();
    directory.write_file("a.rle", "3o!");
    let line = "exactly 3.\r\nEdits are not saved; --save FILE keeps them.\r\nGeneration 0";
    assert_contains_all(
        &spawn_in_pty(&directory, 24, 80, "--load a.rle").read_until("choice> "),
        &[line],
    );
    for args in ["", "--pattern toad", "--load a.rle --save a.rle", "--load a.rle < /dev/null"] {
        let banner = spawn_in_pty(&directory, 24, 80, args).read_until("choice> ");
        assert!(!banner.contains("Edits are not"), "{args}");
    }
}

#[test]
fn ignored_sighup_remains_ignored_during_animation() {
    skip_without_pty!();
    let (directory, args) = (TestDirectory::new(), "animate --delay 0 --generations 10000000");
    let mut process =
        spawn_in_pty_with_signal_flags(&directory, (24, 80), "--ignore-signal=HUP", args);
    process.read_until(END_OF_FRAME);
    directory
        .run_shell("read pid < pid; for _ in $(seq 20000); do kill -HUP $pid; done; kill $pid")
        .assert_success();
    assert_eq!(process.child.wait().unwrap().code(), Some(128 + 15));
}

/// Returns the output of a run on a terminal, and of the same run through a pipe.
fn run_in_pty_and_pipe(
    row_count: usize,
    column_count: usize,
    file: &str,
    flags: &str,
) -> (String, String) {
    let directory = TestDirectory::new();
    let args = format!("run a.rle {flags}");
    directory.write_file("a.rle", file);
    let terminal_output = spawn_shell_in_pty(
        &directory,
        (row_count, column_count),
        &format!("life {args}; echo ended"),
    )
    .read_until("ended");
    (
        terminal_output.replace("\r\n", "\n").replace("ended", ""),
        directory.run_life(&args).assert_success(),
    )
}

fn count_lit_dots(text: &str) -> u32 {
    text.chars().filter(|c| !c.is_ascii()).map(|c| (c as u32 - 0x2800).count_ones()).sum()
}

#[test]
fn r_pentomino_ash_fits_screen_unscaled() {
    skip_without_pty!();
    let (terminal_output, piped) = run_in_pty_and_pipe(24, 80, "b2o$2o$bo!", "");
    assert_eq!((count_lit_dots(&terminal_output), terminal_output.lines().count()), (86, 18));
    let is_message = |line: &&str| line.starts_with(|c: char| c.is_ascii_uppercase());
    assert!(
        terminal_output.lines().filter(is_message).eq(piped.lines().filter(is_message)),
        "{terminal_output}"
    );
}

#[test]
fn listing_is_used_unless_braille_fits_better() {
    skip_without_pty!();
    // There are three lines of text, a ruler, 20 rows and the next prompt.
    for (rows, is_listed) in [(25, true), (24, false), (7, false), (6, true)] {
        let (terminal_output, piped) = run_in_pty_and_pipe(rows, 80, "76o19$o!", "--generations 0");
        assert_eq!(terminal_output == piped, is_listed, "{terminal_output}");
        assert!(terminal_output.lines().count() < rows || rows == 6, "{terminal_output}");
    }
    let (terminal_output, _) = run_in_pty_and_pipe(60, 80, "77o150$o!", "--generations 0");
    assert_eq!(count_lit_dots(&terminal_output), 78);
    let (terminal_output, piped) = run_in_pty_and_pipe(24, 80, "b2o$2o$bo!", "--quiet");
    assert_eq!(terminal_output, piped);
}

#[test]
fn distant_blocks_are_scaled_to_screen() {
    skip_without_pty!();
    let distant_blocks = "2o$2o1000000000000$1000000000000b2o$1000000000000b2o!";
    let (terminal_output, _) = run_in_pty_and_pipe(24, 80, distant_blocks, "");
    assert_eq!((count_lit_dots(&terminal_output), terminal_output.lines().count()), (2, 23));
    assert_contains_all(
        &terminal_output,
        &["Each dot is 13888888889 x 13888888889 cells, lit if any is alive.\nStill life"],
    );
}

#[test]
fn backup_message_reduces_available_height() {
    skip_without_pty!();
    let directory = TestDirectory::new();
    directory.write_file("a.rle", "x = 3, y = 1, rule = B3/S23:P4096,4096\n3o!");
    let terminal_output =
        spawn_shell_in_pty(&directory, (24, 80), "life run a.rle --save a.rle; echo ended")
            .read_until("ended");
    assert_contains_all(
        &terminal_output,
        &["a.rle~", "Showing rows 2015 to 2082, columns 1969 to 2128."],
    );
    assert_eq!((count_lit_dots(&terminal_output), terminal_output.lines().count()), (3, 24));
}

#[test]
fn viewport_finds_block_in_board_corner() {
    skip_without_pty!();
    let board = "--pattern glider --size 100";
    let line = format!("life run {board}; echo ended; life animate --delay 0 {board}; echo ended");
    let directory = TestDirectory::new();
    let mut shell = spawn_shell_in_pty(&directory, (24, 80), &line);
    let report = shell.read_until("ended");
    assert_eq!(count_lit_dots(&report), 4);
    assert_contains_all(&report, &["Showing rows 29 to 100, columns 1 to 100."]);

    let animation_output = shell.read_until("ended");
    let frames: Vec<_> = animation_output.split("\x1b[H").skip(1).collect();
    assert_eq!(frames.len(), 321);
    assert!(frames.iter().all(|frame| frame.contains(['▀', '▄', '█'])));
    assert_contains_all(frames[320], &["██\r\nGeneration 320", "columns 21 to 100."]);
}
