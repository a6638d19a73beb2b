//! Interrupted runs, and ignored signals.

use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::Child;

use crate::harness::{
    InteractiveProcess, LONG_RUN_ARGS, ProcessOutput, TestDirectory, assert_contains_all,
    create_long_run_directory, skip_test, wait_until,
};

fn spawn_with_signal_flags(directory: &TestDirectory, env_flags: &str, args: &str) -> Child {
    directory.spawn_shell(&format!("exec env --default-signal {env_flags} life {args}"))
}

fn send_signal(directory: &TestDirectory, signal: &str, child: &Child) {
    directory.run_shell(&format!("kill -{signal} {}", child.id())).assert_success();
}

#[test]
fn interrupted_run_reports_and_terminates_without_saving() {
    for (signal, number) in [("HUP", 1), ("INT", 2), ("TERM", 15)] {
        let directory = create_long_run_directory();
        directory.write_file("a.rle", "3o!");
        let mut run = InteractiveProcess::new(spawn_with_signal_flags(
            &directory,
            "",
            &format!("{LONG_RUN_ARGS} --save a.rle --force"),
        ));
        let header = run.read_until("wrap around.\n");
        send_signal(&directory, signal, &run.child);
        let ProcessOutput { stdout: report, stderr, .. } = run.finish();
        assert_eq!(stderr, "The run was interrupted, so a.rle was not saved.\n");
        assert_eq!(run.child.wait().unwrap().signal(), Some(number));
        assert_eq!((directory.list_file_names().len(), &*directory.read_file("a.rle")), (2, "3o!"));

        let rest = report.strip_prefix("Interrupted after ").unwrap();
        let last_generation = rest.split(' ').next().unwrap();
        let uninterrupted = directory
            .run_life(&LONG_RUN_ARGS.replace("10000000", last_generation))
            .assert_success();
        assert_eq!(format!("{header}Ran {rest}"), uninterrupted);
    }
}

#[test]
fn interrupted_series_ends_with_complete_file() {
    let directory = TestDirectory::new();
    let args = "run --random --seed 1 --size 2000 --quiet --saveprefix p";
    let mut run = InteractiveProcess::new(spawn_with_signal_flags(&directory, "", args));
    run.read_until("dead.\n");
    wait_until(|| directory.list_file_names().len() >= 2);
    send_signal(&directory, "INT", &run.child);
    let last_generation: usize = run.finish().stdout.split(' ').nth(2).unwrap().parse().unwrap();
    let series: Vec<_> = (0..=last_generation).map(|number| format!("p{number:04}.gen")).collect();
    assert_eq!(directory.list_file_names(), series);
    assert_eq!(directory.read_file(&series[last_generation]).lines().count(), 2000);
}

#[test]
fn blocked_report_is_terminated_by_first_signal() {
    let cases: [(&str, &[&str]); 3] =
        [("", &["TERM"]), ("", &["TERM", "INT", "HUP"]), ("--block-signal=ALRM", &["TERM"])];
    for (env_flags, signals) in cases {
        let directory = TestDirectory::new();
        let mut child = spawn_with_signal_flags(
            &directory,
            env_flags,
            "run --random --seed 1 --size 4096 --wrap",
        );
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        for signal in signals {
            send_signal(&directory, signal, &child);
        }
        wait_until(|| child.try_wait().unwrap().is_some());
        assert_eq!(child.wait().unwrap().signal(), Some(15));
    }
}

#[test]
fn save_in_progress_completes_despite_signals() {
    let soup = "run --random --seed 1 --size 4096 --generations 0 --quiet";
    let directory = TestDirectory::new();
    directory.run_life(&format!("{soup} --save whole.rle")).assert_success();
    let is_write_started = |name: &String| {
        name.ends_with(".tmp") && directory.0.join(name).metadata().is_ok_and(|file| file.len() > 0)
    };
    let is_saving = || directory.list_file_names().iter().any(is_write_started);
    // An attempt proves nothing if the save finishes before the process is stopped.
    for _ in 0..20 {
        directory.write_file("a.rle", "3o!");
        let mut child =
            spawn_with_signal_flags(&directory, "", &format!("{soup} --save a.rle --force"));
        wait_until(|| is_saving() || child.try_wait().unwrap().is_some());
        if child.try_wait().unwrap().is_some() {
            continue;
        }
        // The process stays stopped until the report timeout has expired.
        let pid = child.id();
        directory.run_shell(&format!("kill -INT {pid}; sleep 0.01; kill -STOP {pid}; sleep 1.1"));
        let was_stopped_during_save = is_saving();
        directory.run_shell(&format!("kill -INT {pid}; kill -CONT {pid}"));
        let status = child.wait().unwrap();
        assert_eq!(directory.list_file_names(), ["a.rle", "whole.rle"]);
        assert!(directory.read_file("a.rle") == directory.read_file("whole.rle"));
        if was_stopped_during_save {
            return assert_eq!(status.signal(), Some(2));
        }
    }
    panic!("every save finished before the process was stopped");
}

#[test]
fn process_1_exits_with_128_plus_signal() {
    let directory = create_long_run_directory();
    if directory.run_shell("unshare -rpf true").status != Some(0) {
        return skip_test("this system gives users no namespaces");
    }
    for (args, ready_text) in [(LONG_RUN_ARGS, "wrap around.\n"), ("", "choice> ")] {
        let line = format!("exec unshare -rpf --kill-child env --default-signal life {args}");
        let mut life = InteractiveProcess::new(directory.spawn_shell(&line));
        life.read_until(ready_text);
        let children = format!("/proc/{0}/task/{0}/children", life.child.id());
        directory.run_shell(&format!("kill $(cat {children})")).assert_success();
        wait_until(|| life.child.try_wait().unwrap().is_some());
        let output = life.finish();
        assert_eq!(output.status, Some(128 + 15));
        if args == LONG_RUN_ARGS {
            assert_contains_all(&output.stdout, &["Interrupted after ", "alive"]);
        }
    }
}

#[test]
fn ignored_signal_remains_ignored() {
    let directory = create_long_run_directory();
    let mut run = InteractiveProcess::new(spawn_with_signal_flags(
        &directory,
        "--ignore-signal=HUP,INT",
        LONG_RUN_ARGS,
    ));
    run.read_until("wrap around.\n");
    ["HUP", "INT", "TERM"].iter().for_each(|signal| send_signal(&directory, signal, &run.child));
    assert_eq!(run.child.wait().unwrap().signal(), Some(15));
}
