//! Several processes that save to one file, and the lock that orders them.

use std::fs::File;
use std::os::unix::process::ExitStatusExt;

use crate::harness::{InteractiveProcess, ProcessOutput, TestDirectory, wait_until};

fn lock_directory(directory: &TestDirectory) -> File {
    let lock = File::open(&directory.0).unwrap();
    lock.lock().unwrap();
    lock
}

#[test]
fn simultaneous_menu_edit_is_saved_or_reported() {
    for other_path in ["m.cells", "links/m.cells"].repeat(10) {
        let directory = TestDirectory::new();
        directory.write_file("m.cells", "OOO\n");
        directory.run_shell("mkdir links; ln -s ../m.cells links").assert_success();
        let mut menus = ["m.cells", other_path].map(|path| {
            let mut menu = InteractiveProcess::new(
                directory.spawn_life(&format!("--load {path} --save {path}")),
            );
            menu.send_input("3\n");
            menu.read_until("finish)> ");
            menu
        });
        menus[0].send_input("17 17\n");
        menus[1].send_input("17 18\n");
        let [first, second] = menus.map(|mut menu| menu.finish());
        let (expected, stopped) =
            if first.status == Some(0) { ("OO\n", second) } else { ("O.O\n", first) };
        stopped.assert_failure(1, &["another process changed"]);
        assert_eq!(directory.read_file("m.cells"), expected);
    }
}

#[test]
fn simultaneous_runs_keep_every_result() {
    for _ in 0..30 {
        let directory = TestDirectory::new();
        // A run that replaces a file syncs it, which makes the race more likely.
        directory.write_file("a.cells", "");
        let children = [1, 2, 3, 4].map(|width| {
            let soup = format!("--random --density 100 --size 1x{width}");
            directory.spawn_life(&format!("run {soup} --generations 0 --save a.cells"))
        });
        let outputs = (1..).zip(children.map(ProcessOutput::from_child));
        let expected: Vec<_> = outputs
            .filter(|(_, output)| output.status == Some(0))
            .map(|(width, _)| "O".repeat(width) + "\n")
            .collect();
        let mut actual: Vec<_> =
            directory.list_file_names().iter().map(|name| directory.read_file(name)).collect();
        actual.sort();
        assert_eq!(actual, expected);
    }
}

#[test]
fn simultaneous_series_are_not_mixed() {
    for _ in 0..30 {
        let directory = TestDirectory::new();
        let children = [3, 4, 5, 6].map(|side| {
            directory.spawn_life(&format!("run --pattern blinker --size {side} --saveprefix p"))
        });
        let outputs = children.map(ProcessOutput::from_child);
        assert_eq!(outputs.iter().filter(|output| output.status == Some(0)).count(), 1);
    }
}

#[test]
fn save_proceeds_if_lock_is_never_released() {
    let directory = TestDirectory::new();
    let _lock = lock_directory(&directory);
    directory.run_life("run --pattern blinker --plane --save a.cells").assert_success();
    let mut menu = InteractiveProcess::new(directory.spawn_life("--size 1x3 --save b.cells"));
    menu.send_input("3\n");
    for _ in 0..3 {
        menu.send_input("1 2\n");
        menu.read_until(".\ncell");
    }
    menu.finish().assert_success();
    assert_eq!(directory.list_file_names(), ["a.cells", "b.cells"]);
    assert_eq!(
        [directory.read_file("a.cells"), directory.read_file("b.cells")],
        ["OOO\n", ".O.\n"]
    );
}

#[test]
fn signal_during_wait_for_lock_completes_save() {
    let directory = TestDirectory::new();
    let _lock = lock_directory(&directory);
    let args = "run --pattern blinker --plane --save a.cells --force";
    let mut child = directory.spawn_shell(&format!("exec env --default-signal life {args}"));
    let is_written =
        |name: &String| directory.0.join(name).metadata().is_ok_and(|file| file.len() > 0);
    wait_until(|| directory.list_file_names().iter().any(is_written));
    directory.run_shell(&format!("kill {}", child.id())).assert_success();
    assert_eq!(child.wait().unwrap().signal(), Some(15));
    assert_eq!(directory.list_file_names(), ["a.cells"]);
    assert_eq!(directory.read_file("a.cells"), "OOO\n");
}
