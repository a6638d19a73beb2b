//! Saving on file systems that have ACLs, lack a feature, or fail.

use std::ffi::{CStr, CString, c_char, c_int, c_ulong};
use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Child;

use crate::harness::{InteractiveProcess, ProcessOutput, TestDirectory, skip_test};

unsafe extern "C" {
    fn prctl(option: c_int, ...) -> c_int;
    fn getxattr(path: *const c_char, name: *const c_char, value: *mut u8, capacity: usize)
    -> isize;
    fn setxattr(
        path: *const c_char,
        name: *const c_char,
        value: *const u8,
        length: usize,
        flags: c_int,
    ) -> c_int;
}

const CLOSE: u32 = 3;
const FDATASYNC: u32 = 75;
const FCHMOD: u32 = 91;
const FSETXATTR: u32 = 190;
const FREMOVEXATTR: u32 = 199;
const RENAMEAT2: u32 = 316;

const EPERM: u32 = 1;
const EIO: u32 = 5;
const EACCES: u32 = 13;
const EINVAL: u32 = 22;
const ENOTTY: u32 = 25;
const ENOSPC: u32 = 28;
const ENOSYS: u32 = 38;
const ENOTSUP: u32 = 95;

/// Replaces `a.cells` and creates a backup.
const IN_PLACE_RUN_ARGS: &str = "run a.cells --generations 1 --save a.cells";
const HORIZONTAL_BLINKER: &str = "OOO\n";
const VERTICAL_BLINKER: &str = "O\nO\nO\n";

fn run_with_syscall_error(directory: &TestDirectory, syscall: u32, errno: u32) -> ProcessOutput {
    ProcessOutput::from_child(spawn_with_syscall_error(
        directory,
        IN_PLACE_RUN_ARGS,
        syscall,
        errno,
    ))
}

/// Spawns `life` under a seccomp filter that makes `syscall` fail with `errno`.
fn spawn_with_syscall_error(
    directory: &TestDirectory,
    args: &str,
    syscall: u32,
    errno: u32,
) -> Child {
    #[repr(C)]
    struct Instruction(u16, u8, u8, u32);
    #[repr(C)]
    struct Program(u16, *const Instruction);

    let filter = move || {
        let load_syscall = Instruction(0x20, 0, 0, 0);
        let allow_other_syscalls = Instruction(0x15, 0, 3, syscall);
        let load_descriptor = Instruction(0x20, 0, 0, 16);
        // The dynamic loader needs to close descriptor 3. During a save, that is the old file.
        let allow_low_descriptors = Instruction(0x35, 0, 1, if syscall == CLOSE { 4 } else { 0 });
        let fail = Instruction(0x06, 0, 0, 0x5_0000 | errno);
        let allow = Instruction(0x06, 0, 0, 0x7fff_0000);
        let instructions = [
            load_syscall,
            allow_other_syscalls,
            load_descriptor,
            allow_low_descriptors,
            fail,
            allow,
        ];
        let (no_new_privileges, set_seccomp) = (38, 22);
        let [zero, on, as_filter]: [c_ulong; 3] = [0, 1, 2];
        // SAFETY: these are laid out as `sock_filter` and `sock_fprog`, and outlive the call.
        let status = unsafe {
            prctl(no_new_privileges, on, zero, zero, zero);
            prctl(set_seccomp, as_filter, &Program(6, instructions.as_ptr()))
        };
        if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
    };
    let mut command = directory.build_command(args);
    // SAFETY: `filter` neither allocates nor locks.
    unsafe { command.pre_exec(filter) };
    command.spawn().unwrap()
}

#[test]
fn save_succeeds_without_exchange_sync_or_chmod_support() {
    let unsupported_calls = [
        (RENAMEAT2, EINVAL),
        (RENAMEAT2, ENOSYS),
        (RENAMEAT2, EPERM),
        (FDATASYNC, ENOTSUP),
        (FDATASYNC, EINVAL),
        (FDATASYNC, ENOTTY),
        (FCHMOD, ENOTSUP),
        (FCHMOD, EPERM),
    ];
    for (syscall, errno) in unsupported_calls {
        let directory = TestDirectory::new();
        directory.write_file("a.cells", HORIZONTAL_BLINKER);
        assert_eq!(
            run_with_syscall_error(&directory, syscall, errno).status,
            Some(0),
            "{syscall} {errno}"
        );
        assert_eq!(
            [directory.read_file("a.cells"), directory.read_file("a.cells~")],
            [VERTICAL_BLINKER, HORIZONTAL_BLINKER]
        );
        assert_eq!(directory.list_file_names(), ["a.cells", "a.cells~"]);
    }
}

#[test]
fn save_fails_on_late_write_error() {
    let failures =
        [(FDATASYNC, EIO), (FDATASYNC, ENOSPC), (FDATASYNC, EACCES), (FCHMOD, EIO), (CLOSE, EIO)];
    for (syscall, errno) in failures {
        let directory = TestDirectory::new();
        directory.write_file("a.cells", HORIZONTAL_BLINKER);
        run_with_syscall_error(&directory, syscall, errno).assert_failure(1, &["cannot save"]);
        assert_eq!(
            (directory.list_file_names().len(), &*directory.read_file("a.cells")),
            (1, HORIZONTAL_BLINKER)
        );
    }
}

#[test]
fn menu_omits_backup_message_on_enospc() {
    for script in ["5\n".into(), "5\n7\n".into(), format!("5\n{}", "6\n".repeat(99))] {
        let directory = TestDirectory::new();
        directory.write_file("a.cells", HORIZONTAL_BLINKER);
        let args = "--load a.cells --size 300 --save a.cells";
        let mut menu =
            InteractiveProcess::new(spawn_with_syscall_error(&directory, args, FDATASYNC, ENOSPC));
        menu.read_until("choice> ");
        menu.send_input(&script);
        assert_eq!(menu.finish().ignore_board_warning().assert_failure(1, &["cannot save"]), "5\n");
        assert_eq!(
            (directory.list_file_names().len(), &*directory.read_file("a.cells")),
            (1, HORIZONTAL_BLINKER)
        );
    }
}

const ACCESS_ACL: &CStr = c"system.posix_acl_access";
const DEFAULT_ACL: &CStr = c"system.posix_acl_default";

/// Returns an ACL that lets the owner and user 1234 read and write, and the owning group do
/// nothing.
fn build_shared_acl() -> Vec<u8> {
    let (owner, user, group, mask, others) = (1, 2, 4, 16, 32);
    let undefined_id = u32::MAX;
    let entries: [(u16, u16, u32); 5] = [
        (owner, 6, undefined_id),
        (user, 6, 1234),
        (group, 0, undefined_id),
        (mask, 6, undefined_id),
        (others, 0, undefined_id),
    ];
    let mut acl = 2u32.to_le_bytes().to_vec();
    for (tag, permissions, id) in entries {
        acl.extend(
            [&tag.to_le_bytes()[..], &permissions.to_le_bytes(), &id.to_le_bytes()].concat(),
        );
    }
    acl
}

fn to_c_string(path: &Path) -> CString {
    CString::new(path.as_os_str().as_encoded_bytes()).unwrap()
}

/// Sets the attribute `acl_name` of `path`. Returns false if the file system has no ACLs.
#[must_use]
fn try_set_acl(path: &Path, acl_name: &CStr) -> bool {
    let acl = build_shared_acl();
    // SAFETY: the strings are NUL-terminated, and the pointer and length come from one slice.
    let status = unsafe {
        setxattr(to_c_string(path).as_ptr(), acl_name.as_ptr(), acl.as_ptr(), acl.len(), 0)
    };
    if status != 0 {
        skip_test(&format!("this file system has no ACLs: {}", io::Error::last_os_error()));
    }
    status == 0
}

fn read_acl(path: &Path) -> Option<Vec<u8>> {
    let mut acl = [0; 100];
    // SAFETY: the strings are NUL-terminated, and the pointer and length come from one array.
    let length = unsafe {
        getxattr(to_c_string(path).as_ptr(), ACCESS_ACL.as_ptr(), acl.as_mut_ptr(), acl.len())
    };
    Some(acl[..usize::try_from(length).ok()?].to_vec())
}

#[test]
fn file_and_backup_keep_acl() {
    for is_shared in [true, false] {
        let directory = TestDirectory::new();
        directory.write_file("a.cells", HORIZONTAL_BLINKER);
        let (name, acl_name) = if is_shared { ("a.cells", ACCESS_ACL) } else { (".", DEFAULT_ACL) };
        if !try_set_acl(&directory.0.join(name), acl_name) {
            return;
        }
        assert_eq!(directory.run_life(IN_PLACE_RUN_ARGS).status, Some(0));
        for name in ["a.cells", "a.cells~"] {
            assert_eq!(read_acl(&directory.0.join(name)), is_shared.then(build_shared_acl));
        }
    }
}

#[test]
fn acl_mask_does_not_become_group_permissions() {
    let directory = TestDirectory::new();
    directory.write_file("a.cells", HORIZONTAL_BLINKER);
    if !try_set_acl(&directory.0.join("a.cells"), ACCESS_ACL) {
        return;
    }
    assert_eq!(run_with_syscall_error(&directory, FSETXATTR, ENOSPC).status, Some(0));
    assert_eq!(directory.run_shell("stat -c %a a.cells").assert_success(), "600\n");
}

#[test]
fn unremovable_inherited_acl_grants_no_permissions() {
    let directory = TestDirectory::new();
    directory.write_file("a.cells", HORIZONTAL_BLINKER);
    directory.run_shell("chmod 640 a.cells").assert_success();
    if !try_set_acl(&directory.0, DEFAULT_ACL) {
        return;
    }
    assert_eq!(run_with_syscall_error(&directory, FREMOVEXATTR, EIO).status, Some(0));
    assert_eq!(directory.run_shell("stat -c %a a.cells a.cells~").assert_success(), "600\n600\n");
}
