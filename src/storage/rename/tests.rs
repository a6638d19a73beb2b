//! The portable exchange, with another process acting between its steps.

use super::*;
use crate::storage::test_support::{TestTarget, parse_displaced_path, read_files};

/// Exchanges `target` portably. Another process creates the target with each of `other_contents`
/// in turn, just before this one tries to. The last attempt writes `mine`, or fails with `failure`.
fn run_contended_exchange(
    target: &TestTarget,
    other_contents: &[&str],
    failure: Option<ErrorKind>,
) -> io::Result<Vec<PathBuf>> {
    let mut other_contents = other_contents.iter();
    run_portable_exchange(&target.path, || {
        assert!(!target.path.exists());
        match (other_contents.next(), failure) {
            (Some(contents), _) => {
                target.replace_contents(contents);
                Err(ErrorKind::AlreadyExists.into())
            }
            (None, Some(kind)) => Err(kind.into()),
            (None, None) => fs::write(&target.path, "mine"),
        }
    })
}

#[test]
fn portable_exchange_returns_every_displaced_file() {
    for old_contents in [None, Some("old")] {
        for other_contents in [&[][..], &["first"], &["first", "second"]] {
            let target = TestTarget::new(old_contents);
            let paths = run_contended_exchange(&target, other_contents, None).unwrap();
            assert_eq!(read_files(&paths), [old_contents.as_slice(), other_contents].concat());
            assert_eq!(fs::read_to_string(&target.path).unwrap(), "mine");
            assert_eq!(target.count_directory_entries(), 1 + paths.len());
        }
    }
}

#[test]
fn failed_portable_exchange_restores_old_file() {
    let target = TestTarget::new(Some("old"));
    let error = run_contended_exchange(&target, &[], Some(ErrorKind::StorageFull)).unwrap_err();
    assert_eq!(error.to_string(), ErrorKind::StorageFull.to_string());
    assert_eq!(fs::read_to_string(&target.path).unwrap(), "old");
    assert_eq!(target.count_directory_entries(), 1);
}

#[test]
fn failed_portable_exchange_restores_newest_file_and_names_older_one() {
    let target = TestTarget::new(Some("old"));
    let result = run_contended_exchange(&target, &["other"], Some(ErrorKind::StorageFull));
    let displaced_path = parse_displaced_path(&result.unwrap_err().to_string());
    assert_eq!(read_files(&[target.path.clone(), displaced_path]), ["other", "old"]);
}

#[test]
fn restoration_does_not_replace_new_target() {
    let target = TestTarget::new(Some("old"));
    let result = run_portable_exchange(&target.path, || {
        target.replace_contents("other");
        Err(ErrorKind::StorageFull.into())
    });
    let displaced_path = parse_displaced_path(&result.unwrap_err().to_string());
    assert_eq!(read_files(&[target.path.clone(), displaced_path]), ["other", "old"]);
}

#[test]
fn exchange_of_missing_source_leaves_target_unchanged() {
    let target = TestTarget::new(Some("old"));
    let result = rename_with_exchange(&target.path.with_file_name("missing"), &target.path);
    assert_eq!(result.unwrap_err().kind(), ErrorKind::NotFound);
    assert_eq!(fs::read_to_string(&target.path).unwrap(), "old");
}
