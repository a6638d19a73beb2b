//! The help, and usage errors.

use crate::harness::{TestDirectory, assert_contains_all};

#[test]
fn help_and_version_are_printed() {
    let directory = TestDirectory::new();
    for args in ["-h", "--help", "help", "run --size 0 --help"] {
        assert_contains_all(
            &directory.run_life(args).assert_success(),
            &["Usage:", "--saveprefix P", "Examples:"],
        );
    }
    assert_eq!(
        directory.run_life("--version").assert_success(),
        format!("life {}\n", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn flag_value_follows_space_or_equals_sign() {
    let directory = TestDirectory::new();
    let spaced =
        directory.run_life("run --pattern toad --size 6x7 --generations 1").assert_success();
    assert_contains_all(&spaced, &["A 6 x 7 board", "Ran 1 generation."]);
    assert_eq!(
        directory.run_life("run --pattern=TOAD --size=6X7 --generations=1").assert_success(),
        spaced
    );
}

#[test]
fn usage_error_names_flag_and_expected_value() {
    let cases: &[(&str, &[&str])] = &[
        ("--colour", &["--colour", "--pattern, --random"]),
        ("--quiet", &["`life` has no flag --quiet"]),
        ("--random --saveprefix=x", &["--saveprefix", "`life run`"]),
        ("--load -", &["--load -", "standard input"]),
        ("glider.rle", &["`glider.rle`", "--load"]),
        ("run", &["--pattern", "--random", "--load"]),
        ("run --random --pattern glider", &["--pattern and --random"]),
        ("--size 0", &["--size", "1 to 4096", "`0`"]),
        ("--size 3x4097", &["--size", "1 to 4096"]),
        ("--size 3x4x5", &["--size", "ROWSxCOLS"]),
        ("--size", &["missing value for --size", "ROWSxCOLS"]),
        ("--size 4 --size 5", &["--size is given twice"]),
        ("--save --wrap", &["missing value for --save"]),
        ("--save board.txt", &["--save", ".rle, .cells or .gen", "board.txt"]),
        ("--wrap=yes", &["--wrap takes no value"]),
        ("--pattern gun", &["--pattern", "glider, blinker", "`gun`"]),
        ("--pattern pentadecathlon --size 9", &["--size", "3 x 10", "9 x 9"]),
        ("--plane", &["`life` has no flag --plane"]),
        ("run --random --plane --wrap", &["--plane", "--wrap"]),
        ("run --pattern toad --plane --size 9", &["--plane", "--size", "--random"]),
        ("run --random --plane --size 16001", &["--size", "16000"]),
        ("--random --density 101", &["--density", "0 to 100"]),
        ("--random --density 0.3", &["--density", "whole percentage"]),
        ("--random --seed -1", &["--seed", "`-1`"]),
        ("--seed 1", &["--seed requires --random"]),
        ("run --random --generations 10000001", &["--generations", "0 to 10000000"]),
        ("run --random --plane --hashlife", &["--hashlife", "pass --generations N"]),
        ("run --random --generations 9 --hashlife", &["--hashlife", "12 x 20", "pass --plane"]),
        ("run --random --plane --generations 9 --hashlife --census", &["remove --hashlife"]),
        ("animate --delay 3600001 --generations 0", &["--delay", "0 to 3600000"]),
        ("animate --delay soon", &["--delay", "milliseconds"]),
        ("animate --size 20", &["--size", "10 x 34", "20 x 20"]),
        ("play", &["pattern files"]),
        ("play a.gen --wrap", &["--wrap", "`life` or `life run` or `life animate`"]),
        ("--\x1b[2J", &["--\\u{1b}[2J"]),
    ];
    for (args, substrings) in cases {
        assert_eq!(TestDirectory::new().run_life(args).assert_failure(2, substrings), "", "{args}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn load_accepts_non_utf8_file_name() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let directory = TestDirectory::new();
    std::fs::write(directory.0.join(OsStr::from_bytes(b"caf\xe9.rle")), "3o!").unwrap();
    let child =
        directory.build_command("run").arg(OsStr::from_bytes(b"--load=caf\xe9.rle")).spawn();
    assert_contains_all(
        &crate::harness::ProcessOutput::from_child(child.unwrap()).assert_success(),
        &["a period of 2."],
    );
}

#[test]
fn largest_soup_can_be_stepped() {
    let args = "run --random --seed 1 --plane --size 16000 --generations 1 --quiet";
    assert_contains_all(
        &TestDirectory::new().run_life(args).assert_success(),
        &["Ran 1 generation."],
    );
}
