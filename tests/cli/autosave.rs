//! The menu with `--save`, which must never lose a drawing.

use std::io::Write;

use crate::harness::{InteractiveProcess, ProcessOutput, TestDirectory, assert_contains_all};

const AUTOSAVE_ARGS: &str = "--size 3 --save a.cells";
const DRAW_BLINKER: &str = "3\n2 1\n2 2\n2 3\n\n";
const BLINKER: &str = "...\nOOO\n...\n";
const EMPTY: &str = "...\n...\n...\n";

#[test]
fn banner_names_save_file() {
    let directory = TestDirectory::new();
    let line = "Every edit is saved to a\\u{1b}.rle as generation 0; steps and runs are not.\n";
    let output = directory.run_with_stdin("--save a\x1b.rle", "4\n1\n1\n").assert_success();
    assert_contains_all(&output, &[&format!("exactly 3.\n{line}\n1) step")]);
    assert_eq!(
        output.replace(line, ""),
        directory.run_with_stdin("", "4\n1\n1\n").assert_success()
    );
}

#[test]
fn menu_rejects_existing_file_that_was_not_loaded() {
    let directory = TestDirectory::new();
    directory.run_with_stdin(AUTOSAVE_ARGS, DRAW_BLINKER).ignore_board_warning().assert_success();
    directory.write_file("other.cells", BLINKER);
    for flags in ["", "--load other.cells", "--pattern glider"] {
        let output = directory.run_with_stdin(&format!("{AUTOSAVE_ARGS} {flags}"), "5\n7\n");
        assert_eq!(output.assert_failure(1, &["--load a.cells", "different --save path"]), "");
        assert_eq!(directory.read_file("a.cells"), BLINKER);
    }
}

#[test]
fn save_file_holds_generation_0() {
    let cases = [
        ("", BLINKER),
        ("1\n", BLINKER),
        ("1\n2\n9\n3\n\n4\n\n7\n", BLINKER),
        ("1\n3\n1 1\n\n1\n", "O..\nOOO\n...\n"),
        ("4\n1\n1\n", ".O.\n..O\nOOO\n"),
        ("5\n", EMPTY),
        ("3\n1 2", ".O.\nOOO\n...\n"),
    ];
    for (script, expected_contents) in cases {
        let directory = TestDirectory::new();
        directory
            .run_with_stdin(AUTOSAVE_ARGS, format!("{DRAW_BLINKER}{script}"))
            .ignore_board_warning()
            .assert_success();
        assert_eq!(directory.read_file("a.cells"), expected_contents, "{script:?}");
    }
}

#[test]
fn edit_is_saved_before_blocking_read() {
    let directory = TestDirectory::new();
    let mut menu = InteractiveProcess::new(directory.spawn_life(AUTOSAVE_ARGS));
    let steps = [
        ("", "choice> ", EMPTY),
        ("3\n1 1\n2", "alive.\ncell (row column, empty to finish)> ", "O..\n...\n...\n"),
        (" 2\n", "finish)> ", "O..\n.O.\n...\n"),
        ("\n5\n", "empty.\n", EMPTY),
        ("4\n2\n", "Placed", BLINKER),
    ];
    for (input, expected_output, expected_contents) in steps {
        menu.send_input(input);
        menu.read_until(expected_output);
        assert_eq!(directory.read_file("a.cells"), expected_contents, "after {input:?}");
    }
    menu.child.kill().unwrap();
    menu.child.wait().unwrap();
    assert_eq!(directory.list_file_names(), ["a.cells", "a.cells~"]);
    assert_eq!(directory.read_file("a.cells"), BLINKER);
}

#[test]
fn edits_are_saved_before_input_error() {
    let directory = TestDirectory::new();
    directory
        .run_with_stdin(AUTOSAVE_ARGS, format!("3\n1 2\n{}", "x".repeat(2 << 20)))
        .ignore_board_warning()
        .assert_failure(1, &["1 MiB"]);
    assert_eq!(directory.read_file("a.cells"), ".O.\n...\n...\n");
}

#[test]
fn loaded_file_is_rewritten_only_after_edit() {
    let directory = TestDirectory::new();
    let file = "#C mine\r\nx=3,y=3,rule=23/3:P3,3\r\n$ooo!";
    directory.write_file("a.rle", file);
    directory.run_with_stdin("--load ./a.rle --save a.rle", "1\n2\n5\n3\n\n7\n").assert_success();
    assert_eq!(directory.read_file("a.rle"), file);
    directory
        .run_with_stdin("--load a.rle --save b.cells", "1\n")
        .ignore_board_warning()
        .assert_success();
    assert_eq!(directory.read_file("b.cells"), format!("!mine\n{BLINKER}"));
    directory.run_with_stdin("--load a.rle --save ./a.rle", "3\n1 1\n").assert_success();
    assert_eq!(directory.read_file("a.rle"), "#C mine\nx = 3, y = 3, rule = B3/S23:P3,3\no$3o!\n");
}

#[test]
#[cfg(unix)]
fn link_counts_as_loaded_file() {
    for link in ["ln", "ln -s"] {
        let directory = TestDirectory::new();
        directory.write_file("real", BLINKER);
        directory
            .run_shell(&format!("{link} real a.cells; echo 5 | life {AUTOSAVE_ARGS} --load real"))
            .ignore_board_warning()
            .assert_success();
        assert_eq!(directory.read_file("a.cells"), EMPTY);
    }
}

#[test]
fn broken_pipe_fails_with_unread_input() {
    let directory = TestDirectory::new();
    let mut child = directory.spawn_life(AUTOSAVE_ARGS);
    drop(child.stdout.take());
    let mut stdin = child.stdin.take().unwrap();
    while stdin.write_all(b"3\n1 1\n\n").is_ok() {}
    ProcessOutput::from_child(child)
        .ignore_board_warning()
        .assert_failure(1, &["a.cells", "unfinished"]);
}

#[test]
#[cfg(unix)]
fn broken_pipe_succeeds_after_complete_input() {
    let directory = TestDirectory::new();
    directory.write_file("script", DRAW_BLINKER);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let script = std::fs::File::open(directory.0.join("script")).unwrap();
    ProcessOutput::from_child(
        directory.build_command(AUTOSAVE_ARGS).stdin(script).stdout(writer).spawn().unwrap(),
    )
    .ignore_board_warning()
    .assert_success();
    assert_eq!(directory.read_file("a.cells"), BLINKER);
}

#[test]
fn toggle_rewinds_to_initial_grid() {
    let directory = TestDirectory::new();
    let rewind_message = "choice> 3\nBack to the drawing, generation 0.\nGeneration 0: 5 alive\n";
    let output = directory
        .run_with_stdin("--size 6 --save a.cells", "4\n1\n2\n100\n3\n6 6\n\n3\n\n")
        .ignore_board_warning()
        .assert_success();
    assert_contains_all(&output, &["Still life", rewind_message, "Generation 0: 6 alive"]);
    assert_eq!(output.matches("Back to").count(), 1);
    assert_eq!(directory.read_file("a.cells"), "......\n......\n...O..\n....O.\n..OOO.\n.....O\n");

    let rewound = directory
        .run_with_stdin("--pattern glider --save b.rle", "1\n1\n3\n\n1\n")
        .assert_success();
    assert_contains_all(rewound.split_once(rewind_message).unwrap().1, &["Generation 1: 5 alive"]);
}

const BACKUP_MESSAGE: &str = "The old drawing is kept as a.cells~.\n";
const REOPEN_ARGS: &str = "--size 3 --load a.cells --save a.cells";

#[test]
fn replaced_drawing_gets_one_backup() {
    let file = "!Name: Block\r\nXX\r\nXX\r\n";
    for (script, expected_contents) in
        [("5\n", EMPTY), ("4\n2\n", BLINKER), ("5\n5\n4\n1\n4\n2\n1\n5\n", EMPTY)]
    {
        let directory = TestDirectory::new();
        directory.write_file("a.cells", file);
        assert_eq!(
            directory
                .run_with_stdin(REOPEN_ARGS, script)
                .ignore_board_warning()
                .assert_success()
                .matches(BACKUP_MESSAGE)
                .count(),
            1,
            "{script:?}"
        );
        assert_eq!(
            [directory.read_file("a.cells"), directory.read_file("a.cells~")],
            [expected_contents, file]
        );
        assert_eq!(directory.list_file_names(), ["a.cells", "a.cells~"]);
    }
}

#[test]
fn each_replaced_drawing_gets_backup_with_edits_and_comments() {
    let original = "!mine\nO\n";
    let cases: [(&str, &[&str]); 5] = [
        ("3\n1 1\n\n5\n", &[original, "!mine\nO..\n.O.\n...\n"]),
        ("5\n3\n3 3\n\n5\n", &[original, "...\n...\n..O\n"]),
        ("5\n3\n3 3\n\n5\n3\n3 3\n\n5\n", &[original, "...\n...\n..O\n"]),
        ("4\n2\n3\n2 2\n\n4\n1\n5\n", &[original, "...\nO.O\n...\n"]),
        ("5\n3\n1 1\n1 1\n\n5\n", &[original]),
    ];
    for (script, backups) in cases {
        let directory = TestDirectory::new();
        directory.write_file("a.cells", original);
        directory.run_with_stdin(REOPEN_ARGS, script).ignore_board_warning().assert_success();
        assert_eq!(
            (&*directory.read_file("a.cells"), directory.list_file_names().len()),
            (EMPTY, 1 + backups.len())
        );
        for (name, expected) in ["a.cells~", "a.cells.~2~"].iter().zip(backups) {
            assert_eq!(directory.read_file(name), *expected, "{script:?}");
        }
    }
    // A built-in pattern needs a backup only if an earlier process placed it.
    let directory = TestDirectory::new();
    directory
        .run_with_stdin(&format!("{AUTOSAVE_ARGS} --pattern glider"), "4\n2\n")
        .ignore_board_warning()
        .assert_success();
    assert_eq!(directory.list_file_names(), ["a.cells"]);
    directory.run_with_stdin(REOPEN_ARGS, "5\n").ignore_board_warning().assert_success();
    assert_eq!(directory.read_file("a.cells~"), BLINKER);
}

#[test]
fn pattern_flag_gets_backup_only_after_edit() {
    for name in ["glider", "pulsar", "xs4_33"] {
        for (script, file_count) in [("5\n", 1), ("4\n2\n", 1), ("3\n1 1\n\n5\n", 2)] {
            let directory = TestDirectory::new();
            let args = format!("--pattern {name} --save p.rle");
            directory.run_with_stdin(&args, script).assert_success();
            assert_eq!(directory.list_file_names().len(), file_count, "{name} {script:?}");
        }
    }
}

#[test]
#[cfg(unix)]
fn backup_has_mode_of_original() {
    let line =
        format!("echo O > a.cells; chmod 600 a.cells; echo 5 | life {REOPEN_ARGS}; ls -l *~");
    assert_contains_all(
        &TestDirectory::new().run_shell(&line).ignore_board_warning().assert_success(),
        &["\n-rw-------"],
    );
}

#[test]
#[cfg(target_os = "linux")]
fn drawing_is_not_replaced_if_backup_fails() {
    // A file name has at most 255 bytes, so the `~` cannot be appended.
    let (directory, name) = (TestDirectory::new(), "a".repeat(249) + ".cells");
    let output =
        directory.run_with_stdin(&format!("--size 3 --save {name}"), format!("{DRAW_BLINKER}5\n"));
    assert!(!output.ignore_board_warning().assert_failure(1, &["a.cells~"]).contains("is kept"));
    assert_eq!(directory.read_file(&name), BLINKER);
}

#[test]
fn externally_modified_file_is_not_overwritten() {
    for edit in ["3\n1 1\n", "5\n", "4\n1\n"] {
        let directory = TestDirectory::new();
        let mut menu = InteractiveProcess::new(directory.spawn_life(AUTOSAVE_ARGS));
        menu.send_input(DRAW_BLINKER);
        menu.read_until("3 alive");
        menu.read_until("choice> ");
        directory.write_file("a.cells", "OO.\nOO.\n...\n");
        menu.send_input(edit);
        menu.finish()
            .ignore_board_warning()
            .assert_failure(1, &["a.cells", "changed", "--load a.cells --save a.cells"]);
        assert_eq!(
            (directory.list_file_names().len(), &*directory.read_file("a.cells")),
            (1, "OO.\nOO.\n...\n")
        );
    }
}

#[test]
fn rewritten_or_removed_file_is_saved_normally() {
    let directory = TestDirectory::new();
    let mut menu = InteractiveProcess::new(directory.spawn_life(AUTOSAVE_ARGS));
    menu.read_until("choice> ");
    directory.write_file("a.cells", EMPTY);
    menu.send_input(DRAW_BLINKER);
    menu.read_until("choice> ");
    std::fs::remove_file(directory.0.join("a.cells")).unwrap();
    menu.send_input("5\n");
    menu.finish().ignore_board_warning().assert_success();
    assert_eq!([directory.read_file("a.cells"), directory.read_file("a.cells~")], [EMPTY, BLINKER]);
}
