//! Behaviour of the menu that a transcript cannot show: invalid bytes, pipes and errors.

use std::io::Write;

use crate::harness::{InteractiveProcess, ProcessOutput, TestDirectory, assert_contains_all};

#[test]
fn invalid_utf8_is_invalid_answer() {
    let output = TestDirectory::new().run_with_stdin("", b"\xff1\n7\n").assert_success();
    assert_contains_all(&output, &["choice> \u{fffd}1\nPick a number from 1 to 7.\n", "Bye.\n"]);
}

#[test]
fn echoed_control_characters_are_escaped() {
    let output = TestDirectory::new().run_with_stdin("", "\x1b[2J\u{9b}\n").assert_success();
    assert_contains_all(&output, &["choice> \\u{1b}[2J\\u{9b}\nPick a number"]);
}

#[test]
fn input_line_limit_is_one_mebibyte() {
    let line = |length: usize| format!("{}7\r\n", " ".repeat(length - 1));
    assert!(
        TestDirectory::new()
            .run_with_stdin("", line(1 << 20))
            .assert_success()
            .ends_with(" 7\nBye.\n")
    );
    TestDirectory::new()
        .run_with_stdin("", line((1 << 20) + 1))
        .assert_failure(1, &["limit of 1 MiB"]);
}

#[test]
fn prompt_is_flushed_before_blocking_read() {
    let directory = TestDirectory::new();
    let mut menu = InteractiveProcess::new(directory.spawn_life(""));
    // The second answer is split across two writes.
    for (prompt, input) in [("choice> ", "4\n0"), ("pattern> ", "1\n"), ("choice> ", "7\n")] {
        menu.read_until(prompt);
        menu.send_input(input);
    }
    assert_eq!(menu.read_until("Bye.\n"), "7\nBye.\n");
}

#[test]
fn broken_pipe_ends_infinite_script_quietly() {
    let directory = TestDirectory::new();
    let mut child = directory.spawn_life("");
    drop(child.stdout.take());
    let mut stdin = child.stdin.take().unwrap();
    while stdin.write_all(b"1\n").is_ok() {}
    ProcessOutput::from_child(child).assert_success();
}

#[test]
#[cfg(target_os = "linux")]
fn read_and_write_errors_are_reported() {
    use std::fs::File;

    let directory = TestDirectory::new();
    let child =
        directory.build_command("").stdin(File::open(&directory.0).unwrap()).spawn().unwrap();
    ProcessOutput::from_child(child).assert_failure(1, &["cannot read standard input"]);
    let child =
        directory.build_command("").stdout(File::create("/dev/full").unwrap()).spawn().unwrap();
    ProcessOutput::from_child(child).assert_failure(1, &["cannot write to standard output"]);
}

#[test]
fn menu_text_reflects_board_and_initial_grid() {
    let output = TestDirectory::new()
        .run_with_stdin("--size 3x12 --wrap --pattern blinker", "3\n4 1\n")
        .assert_success();
    let start = "\
A 3 x 12 board; its edges wrap around. A live cell stays alive
with 2 or 3 live neighbours, and a dead cell comes alive with exactly 3.
Generation 0: 3 alive
    123456789012
  1 ............
  2 .....###....
  3 ............

1) step";
    assert_contains_all(
        &output,
        &[start, "Type a row from 1 to 3 and a column from 1 to 12, like 3 5."],
    );
}

#[test]
fn four_digit_numbers_require_large_board() {
    let output = TestDirectory::new()
        .run_with_stdin("--size 1000x2", "3\n1 0001\n1000 2\n\n")
        .assert_success();
    let rejection = "1 0001\nType a row from 1 to 1000 and a column from 1 to 2, like 3 2.";
    assert_contains_all(&output, &[rejection, "\n     12\n   1 ..\n", "\n1000 .#\n"]);
}

#[test]
fn oversized_pattern_is_rejected_and_prompt_repeats() {
    let output = TestDirectory::new().run_with_stdin("--size 5", "4\n5\n1\n").assert_success();
    assert_contains_all(
        &output,
        &["a 3 x 10 pattern does not fit on a 5 x 5 board.\npattern> 1\nPlaced: glider."],
    );
}
