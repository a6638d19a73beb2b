//! The policy for replacing a `--save` file, in `life run` and in the menu.

use crate::harness::{InteractiveProcess, ProcessOutput, TestDirectory, assert_contains_all};
use crate::support::rng::TestRng;

const DIEHARD: &str = "#N Mine\n6bo$2o$bo3b3o!";

#[track_caller]
fn assert_backup_created(output: ProcessOutput, backup_name: &str) {
    let expected = format!("The old drawing is kept as {backup_name}.\n");
    assert_eq!((output.status, output.stderr), (Some(0), expected));
}

fn read_all_files(directory: &TestDirectory) -> Vec<(String, String)> {
    directory
        .list_file_names()
        .into_iter()
        .map(|name| (name.clone(), directory.read_file(&name)))
        .collect()
}

fn create_directory_with(contents: &str) -> TestDirectory {
    let directory = TestDirectory::new();
    directory.write_file("d.rle", contents);
    directory
}

#[test]
fn run_creates_backup_of_loaded_file() {
    for args in [
        "d.rle --save d.rle",
        "--load ./d.rle --save d.rle --generations 1",
        "d.rle --save d.rle --generations 0",
    ] {
        let directory = create_directory_with(DIEHARD);
        assert_backup_created(directory.run_life(&format!("run {args}")), "d.rle~");
        assert_eq!(directory.read_file("d.rle~"), DIEHARD);
        assert_ne!(directory.read_file("d.rle"), DIEHARD);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn run_creates_backup_of_redirected_stdin() {
    let directory = create_directory_with(DIEHARD);
    assert_backup_created(directory.run_shell("life run - --save d.rle < d.rle"), "d.rle~");
    assert_eq!(directory.read_file("d.rle~"), DIEHARD);
}

#[test]
#[cfg(unix)]
fn run_rejects_existing_file_that_was_not_loaded() {
    let command_lines = [
        "life run r.rle --save d.rle",
        "life run --save *.rle",
        "life run --pattern toad --save d.rle",
        "cat d.rle | life run - --save d.rle",
    ];
    for command_line in command_lines {
        let directory = create_directory_with(DIEHARD);
        directory.write_file("r.rle", "3o!");
        assert_eq!(
            directory.run_shell(command_line).assert_failure(1, &["d.rle: ", "exists", "--force"]),
            ""
        );
        assert_eq!(
            (directory.list_file_names().len(), &*directory.read_file("d.rle")),
            (2, DIEHARD)
        );
    }
}

#[test]
fn force_replaces_file_without_backup() {
    for source in ["d.rle", "--pattern toad"] {
        let directory = create_directory_with(DIEHARD);
        directory.run_life(&format!("run {source} --save d.rle --force")).assert_success();
        assert_eq!(directory.list_file_names(), ["d.rle"]);
        assert_contains_all(&directory.read_file("d.rle"), &["rule = B3/S23"]);
    }
    TestDirectory::new()
        .run_life("run --pattern toad --force")
        .assert_failure(2, &["--force", "--save"]);
}

#[test]
fn empty_file_is_replaced_without_backup() {
    for command in ["", "run --generations 0"] {
        let directory = create_directory_with("");
        directory
            .run_life(&format!("{command} --pattern blinker --size 1x3 --save d.rle"))
            .assert_success();
        let expected = "x = 3, y = 1, rule = B3/S23:P3,1\n3o!\n";
        assert_eq!(read_all_files(&directory), [("d.rle".into(), expected.into())]);
    }
}

#[test]
#[cfg(unix)]
fn run_leaves_file_untouched_if_contents_are_equal() {
    let directory = create_directory_with("x = 3, y = 1, rule = B3/S23\n3o!\n");
    let old_inode = directory.run_shell("ls -i").assert_success();
    directory.run_life("run d.rle --save d.rle").assert_success();
    assert_eq!(directory.run_shell("ls -i").assert_success(), old_inode);
}

#[test]
fn repeated_runs_create_numbered_backups() {
    let directory = create_directory_with(DIEHARD);
    let mut expected_backups = Vec::new();
    for backup_name in ["d.rle~", "d.rle.~2~", "d.rle.~3~"] {
        expected_backups.push((backup_name, directory.read_file("d.rle")));
        assert_backup_created(
            directory.run_life("run d.rle --save d.rle --generations 1"),
            backup_name,
        );
    }
    for (backup_name, contents) in expected_backups {
        assert_eq!(directory.read_file(backup_name), contents);
    }
}

#[test]
fn newest_backup_is_reused_if_contents_are_equal() {
    let cases = [(["o!", DIEHARD], "d.rle.~2~", 3), ([DIEHARD, "o!"], "d.rle.~3~", 4)];
    for ([older, newest], backup_name, file_count) in cases {
        let directory = create_directory_with(DIEHARD);
        directory.write_file("d.rle~", older);
        directory.write_file("d.rle.~2~", newest);
        assert_backup_created(directory.run_life("run d.rle --save d.rle"), backup_name);
        assert_eq!(
            (directory.list_file_names().len(), &*directory.read_file(backup_name)),
            (file_count, DIEHARD)
        );
    }
}

#[test]
fn new_backup_takes_highest_number_plus_one() {
    let cases: &[(&[&str], &str)] = &[
        (&["~", ".~3~"], ".~4~"),
        (&[".~2~"], ".~3~"),
        (&[".~1~"], ".~2~"),
        (&[".~9~", ".~10~"], ".~11~"),
        (&[".~03~", ".~x~", ".~+3~", "x.~3~", ".~99999999999999999999~"], "~"),
    ];
    for (suffixes, expected_suffix) in cases {
        for args in ["run d.rle --save d.rle", "--load d.rle --save d.rle"] {
            let directory = create_directory_with(DIEHARD);
            for suffix in *suffixes {
                directory.write_file(&format!("d.rle{suffix}"), "o!");
            }
            assert_eq!(directory.run_with_stdin(args, "5\n").status, Some(0));
            assert_eq!(directory.read_file(&format!("d.rle{expected_suffix}")), DIEHARD);
        }
    }
    let directory = create_directory_with(DIEHARD);
    directory.write_file("d.rle.~7~", DIEHARD);
    assert_backup_created(directory.run_life("run d.rle --save d.rle"), "d.rle.~7~");
}

#[test]
fn menu_preserves_backup_created_by_run() {
    let directory = create_directory_with("b2o$2o$bo!");
    assert_backup_created(directory.run_life("run d.rle --save d.rle --generations 9"), "d.rle~");
    let evolved = directory.read_file("d.rle");
    assert_contains_all(
        &directory.run_with_stdin("--load d.rle --save d.rle", "5\n").assert_success(),
        &["kept as d.rle.~2~."],
    );
    assert_eq!(
        [directory.read_file("d.rle~"), directory.read_file("d.rle.~2~")],
        ["b2o$2o$bo!", &evolved]
    );
}

#[test]
fn menu_creates_backup_before_first_lossy_write() {
    let cases = [
        ("x = 3, y = 1, rule = LifeHistory\nCDC!\n", "3\n1 1\n1 2\n", true),
        ("x = 3, y = 1, rule = LifeHistory\n3D!\n", "5\n", true),
        ("#C only a comment\nx = 0, y = 0, rule = B3/S23\n!\n", "5\n", true),
        ("x = 3, y = 1, rule = LifeHistory\nCDC!\n", "1\n3\n\n", false),
        ("x = 3, y = 1, rule = B3/S23\nobo!\n", "3\n1 1\n1 2\n", false),
        ("x = 0, y = 0, rule = B3/S23\n!\n", "5\n", false),
    ];
    for (contents, script, has_backup) in cases {
        let directory = create_directory_with(contents);
        let stdout = directory.run_with_stdin("--load d.rle --save d.rle", script).assert_success();
        assert_eq!(stdout.matches("kept as d.rle~.").count(), has_backup.into(), "{contents}");
        let expected = has_backup.then(|| ("d.rle~".to_string(), contents.to_string()));
        assert_eq!(read_all_files(&directory)[1..], *expected.as_slice());
    }
}

/// Returns up to six menu operations. Each one ends at the `choice> ` prompt.
fn generate_menu_operations(rng: &mut TestRng) -> Vec<&'static str> {
    let operations =
        ["1\n", "3\n1 1\n\n", "3\n2 2\n\n", "3\n3 3\n3 3\n\n", "4\n1\n", "4\n2\n", "5\n"];
    (0..=rng.generate_below(6)).map(|_| rng.select_one(&operations)).collect()
}

#[test]
fn piped_and_interactive_input_leave_identical_files() {
    let mut rng = TestRng(34);
    for contents in [DIEHARD, "x = 3, y = 1, rule = B3/S23\n3o!\n"].repeat(20) {
        let operations = generate_menu_operations(&mut rng);
        let (piped, interactive) =
            (create_directory_with(contents), create_directory_with(contents));
        piped.run_with_stdin("--load d.rle --save d.rle", operations.concat()).assert_success();
        let mut menu = InteractiveProcess::new(interactive.spawn_life("--load d.rle --save d.rle"));
        for operation in &operations {
            menu.read_until("choice> ");
            menu.send_input(operation);
        }
        menu.finish().assert_success();
        assert_eq!(read_all_files(&piped), read_all_files(&interactive), "{operations:?}");
    }
}

#[test]
fn original_contents_survive_any_command_sequence_without_force() {
    let originals = [DIEHARD, "x = 3, y = 1, rule = LifeHistory\nCDC!", "!mine\r\n...\r\n", "■·\n"];
    let commands = [
        "--load d.rle --save d.rle",
        "--load d.rle --size 9 --save d.rle",
        "--save d.rle",
        "run d.rle --save d.rle",
        "run d.rle --save d.rle --generations 0",
        "run d.rle --save d.rle --generations 3",
        "run d.rle~ --save d.rle",
        "run --pattern toad --save d.rle",
    ];
    let (mut rng, mut replaced_count) = (TestRng(35), 0);
    for original in originals.repeat(15) {
        let directory = create_directory_with(original);
        for _ in 0..6 {
            let script = generate_menu_operations(&mut rng).concat();
            let command = rng.select_one(&commands);
            directory.run_with_stdin(command, &script);
            let files = read_all_files(&directory);
            let has_original = files.iter().any(|(_, contents)| contents == original);
            assert!(has_original, "{command} < {script:?}: {files:?}");
        }
        replaced_count += usize::from(directory.read_file("d.rle") != original);
    }
    assert!(replaced_count > 40, "only {replaced_count} files were replaced");
}

/// Runs `life` with `args`, and runs the shell command `concurrent_command` after its checks.
#[cfg(target_os = "linux")]
fn run_with_concurrent_command(
    directory: &TestDirectory,
    args: &str,
    concurrent_command: &str,
) -> ProcessOutput {
    use std::io::{Read, Write};
    use std::os::fd::OwnedFd;
    use std::os::unix::net::UnixStream;

    // The socket is full, so the run blocks on its header: after its checks and before its steps.
    let (mut reader, mut writer) = UnixStream::pair().unwrap();
    writer.set_nonblocking(true).unwrap();
    while writer.write(&[0; 4096]).is_ok() {}
    writer.set_nonblocking(false).unwrap();
    let child = directory.build_command(args).stdout(OwnedFd::from(writer)).spawn().unwrap();
    let stat = format!("/proc/{}/stat", child.id());
    crate::harness::wait_until(|| std::fs::read_to_string(&stat).unwrap().contains("(life) S"));
    directory.run_shell(concurrent_command).assert_success();
    reader.read_to_end(&mut Vec::new()).unwrap();
    ProcessOutput::from_child(child)
}

#[test]
#[cfg(target_os = "linux")]
fn run_saves_without_backup_if_file_was_moved() {
    let directory = create_directory_with("5o!");
    run_with_concurrent_command(&directory, "run d.rle --save d.rle", "mv d.rle e.rle")
        .assert_success();
    assert_eq!(directory.list_file_names(), ["d.rle", "e.rle"]);
    // Five in a row become a traffic light.
    assert!(
        directory.run_life("run d.rle --generations 0").assert_success().contains(": 12 alive")
    );
}

#[test]
#[cfg(target_os = "linux")]
fn backup_created_during_run_is_not_replaced() {
    let directory = create_directory_with(DIEHARD);
    let concurrent_command = "mv d.rle d.rle~; printf o! > d.rle";
    let output =
        run_with_concurrent_command(&directory, "run d.rle --save d.rle", concurrent_command);
    assert_backup_created(output, "d.rle.~2~");
    assert_eq!([directory.read_file("d.rle.~2~"), directory.read_file("d.rle~")], ["o!", DIEHARD]);
}

#[test]
#[cfg(target_os = "linux")]
fn file_created_during_run_gets_backup() {
    let (directory, args) = (TestDirectory::new(), "run --pattern toad --save d.rle");
    assert_backup_created(
        run_with_concurrent_command(&directory, args, "printf o! > d.rle"),
        "d.rle~",
    );
    assert_eq!(directory.read_file("d.rle~"), "o!");
}

#[test]
#[cfg(target_os = "linux")]
fn series_does_not_replace_file_created_during_run() {
    let (directory, args) = (TestDirectory::new(), "run --pattern toad --saveprefix p");
    run_with_concurrent_command(&directory, args, "printf other > p0000.gen")
        .assert_failure(1, &["p0000.gen", "already exists"]);
    assert_eq!(read_all_files(&directory), [("p0000.gen".into(), "other".into())]);
}

#[test]
fn failed_save_creates_no_backup() {
    let directory = TestDirectory::new();
    directory.write_file("d.cells", "3o99999$99999b4o!");
    directory.run_life("run d.cells --save d.cells").assert_failure(1, &["use .rle"]);
    assert_eq!(directory.list_file_names(), ["d.cells"]);
}

#[test]
#[cfg(target_os = "linux")]
fn run_fails_early_if_backup_is_impossible() {
    // A file name has at most 255 bytes, so the `~` cannot be appended.
    let (directory, name) = (TestDirectory::new(), "d".repeat(251) + ".rle");
    directory.write_file(&name, DIEHARD);
    let output = directory.run_life(&format!("run {name} --save {name}"));
    assert_eq!(output.assert_failure(1, &["d.rle~", "cannot save"]), "");
}

#[test]
#[cfg(unix)]
fn symbolic_link_with_backup_name_is_skipped() {
    for target in ["d.rle", "other", "missing", "."] {
        for args in ["run d.rle --save d.rle", "--load d.rle --save d.rle"] {
            let directory = create_directory_with(DIEHARD);
            directory.write_file("other", "unrelated");
            directory.run_shell(&format!("ln -s {target} d.rle~")).assert_success();
            assert_eq!(directory.run_with_stdin(args, "5\n").status, Some(0));
            assert!(directory.0.join("d.rle~").is_symlink());
            assert_eq!(
                [directory.read_file("d.rle.~2~"), directory.read_file("other")],
                [DIEHARD, "unrelated"]
            );
            assert_eq!(directory.list_file_names(), ["d.rle", "d.rle.~2~", "d.rle~", "other"]);
        }
    }
}

#[test]
#[cfg(unix)]
fn save_rejects_link_to_own_backup() {
    let directory = TestDirectory::new();
    directory.write_file("d.rle~", DIEHARD);
    directory
        .run_shell("ln -s d.rle~ d.rle; life run d.rle --save d.rle")
        .assert_failure(1, &["its own backup"]);
    assert_eq!(directory.read_file("d.rle~"), DIEHARD);
}
