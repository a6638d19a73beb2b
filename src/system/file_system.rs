//! Closes and renames files, copies access control lists (ACLs), and recognises unsupported
//! operations.

use std::ffi::c_int;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use super::platform::select_constant;

const ENOTTY: Option<c_int> = select_constant(25, 25);

/// Maps to `Ok` each of the errors with which a file system reports an unsupported operation.
pub fn ignore_unsupported(result: io::Result<()>) -> io::Result<()> {
    let Err(error) = result else { return Ok(()) };
    match (error.kind(), error.raw_os_error()) {
        (ErrorKind::Unsupported | ErrorKind::InvalidInput, _) => Ok(()),
        (_, errno @ Some(_)) if errno == ENOTTY => Ok(()),
        _ => Err(error),
    }
}

/// Closes `file` and returns any error, which dropping it would discard. A network file system may
/// not report a failed write until then.
#[cfg(unix)]
pub fn close_file(file: File) -> io::Result<()> {
    use std::os::fd::IntoRawFd;

    unsafe extern "C" {
        fn close(fd: c_int) -> c_int;
    }

    // SAFETY: `into_raw_fd` transfers ownership of the descriptor, so it is closed only here.
    let status = unsafe { close(file.into_raw_fd()) };
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

#[cfg(not(unix))]
pub fn close_file(_: File) -> io::Result<()> {
    Ok(())
}

/// What an atomic rename does with an existing target.
#[derive(Clone, Copy)]
pub enum RenameMode {
    /// Gives it the name of the source. Fails with `NotFound` if there is none.
    Exchange,
    /// Fails with `AlreadyExists`.
    NoReplace,
}

/// Renames `source_path` to `target_path`. Not every file system supports `mode`.
#[cfg(any(all(target_os = "linux", target_env = "gnu"), target_os = "macos"))]
pub fn rename_with_mode(
    source_path: &Path,
    target_path: &Path,
    mode: RenameMode,
) -> io::Result<()> {
    use std::ffi::{CString, c_char, c_uint};

    let source = CString::new(source_path.as_os_str().as_encoded_bytes())?;
    let target = CString::new(target_path.as_os_str().as_encoded_bytes())?;
    let flags: c_uint = match mode {
        // `RENAME_EXCHANGE` on Linux, and `RENAME_SWAP` on macOS.
        RenameMode::Exchange => 2,
        // `RENAME_NOREPLACE` on Linux, and `RENAME_EXCL` on macOS.
        RenameMode::NoReplace if cfg!(target_os = "linux") => 1,
        RenameMode::NoReplace => 4,
    };
    #[cfg(target_os = "linux")]
    let status = {
        unsafe extern "C" {
            fn renameat2(
                source_directory: c_int,
                source: *const c_char,
                target_directory: c_int,
                target: *const c_char,
                flags: c_uint,
            ) -> c_int;
        }
        const AT_FDCWD: c_int = -100;
        // SAFETY: `source` and `target` are NUL-terminated.
        unsafe { renameat2(AT_FDCWD, source.as_ptr(), AT_FDCWD, target.as_ptr(), flags) }
    };
    #[cfg(target_os = "macos")]
    let status = {
        unsafe extern "C" {
            fn renamex_np(source: *const c_char, target: *const c_char, flags: c_uint) -> c_int;
        }
        // SAFETY: `source` and `target` are NUL-terminated.
        unsafe { renamex_np(source.as_ptr(), target.as_ptr(), flags) }
    };
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

#[cfg(not(any(all(target_os = "linux", target_env = "gnu"), target_os = "macos")))]
pub fn rename_with_mode(_: &Path, _: &Path, _: RenameMode) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

/// Sets the ACL of `target` to that of `source`, or removes it if `source` has none.
#[cfg(target_os = "linux")]
pub fn copy_acl(source: &File, target: &File) -> io::Result<()> {
    use std::ffi::{CStr, c_char};
    use std::os::fd::AsRawFd;

    unsafe extern "C" {
        fn fgetxattr(fd: c_int, name: *const c_char, value: *mut u8, capacity: usize) -> isize;
        fn fsetxattr(
            fd: c_int,
            name: *const c_char,
            value: *const u8,
            length: usize,
            flags: c_int,
        ) -> c_int;
        fn fremovexattr(fd: c_int, name: *const c_char) -> c_int;
    }

    const ACCESS_ACL: &CStr = c"system.posix_acl_access";
    const MAX_XATTR_BYTES: usize = 1 << 16;
    const ENODATA: c_int = 61;

    let (source_fd, target_fd, name) =
        (source.as_raw_fd(), target.as_raw_fd(), ACCESS_ACL.as_ptr());
    let mut acl = Vec::with_capacity(MAX_XATTR_BYTES);
    // SAFETY: `name` is NUL-terminated, and `acl` has a capacity of `MAX_XATTR_BYTES`.
    let length = unsafe { fgetxattr(source_fd, name, acl.as_mut_ptr(), MAX_XATTR_BYTES) };
    if length >= 0 {
        // SAFETY: `name` is NUL-terminated, and `fgetxattr` initialised `length` bytes of `acl`.
        let status = unsafe { fsetxattr(target_fd, name, acl.as_ptr(), length as usize, 0) };
        return if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) };
    }
    let error = io::Error::last_os_error();
    if error.raw_os_error() != Some(ENODATA) {
        return ignore_unsupported(Err(error));
    }
    // A new file may have inherited the default ACL of its directory.
    // SAFETY: `name` is NUL-terminated.
    let status = unsafe { fremovexattr(target_fd, name) };
    let error = io::Error::last_os_error();
    if status == 0 || error.raw_os_error() == Some(ENODATA) { Ok(()) } else { Err(error) }
}

#[cfg(all(unix, not(target_os = "linux")))]
pub fn copy_acl(_: &File, _: &File) -> io::Result<()> {
    Ok(())
}
