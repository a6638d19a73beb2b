//! A file that changes between the preparation of a save and its commit.

use super::*;
use crate::storage::test_support::{TestTarget, parse_displaced_path, read_files};

fn prepare_file(target: &TestTarget, contents: &str) -> ClosedFile {
    let mut new_file = AtomicFile::new(&target.path).unwrap();
    new_file.file.write_all(contents.as_bytes()).unwrap();
    new_file.close().unwrap()
}

#[test]
fn commit_backs_up_contents_that_were_not_examined() {
    // The contents when the save is prepared and when it is committed, and the expected backup.
    let cases = [
        (Some("old"), Some("other"), Some("other")),
        (None, Some("other"), Some("other")),
        (Some("old"), Some("old"), None),
        (Some("old"), Some(""), None),
        (Some("old"), None, None),
        (None, None, None),
    ];
    for (examined_contents, later_contents, expected_backup) in cases {
        let target = TestTarget::new(examined_contents);
        let new_file = prepare_file(&target, "mine");
        match later_contents {
            Some(contents) => target.replace_contents(contents),
            None => drop(fs::remove_file(&target.path)),
        }
        let examined_contents = examined_contents.unwrap_or_default().as_bytes();
        let paths = Backups::new(&target.path).commit_save(new_file, examined_contents).unwrap();
        assert_eq!(read_files(&paths), expected_backup.as_slice());
        assert_eq!(fs::read_to_string(&target.path).unwrap(), "mine");
        assert_eq!(target.count_directory_entries(), 1 + paths.len());
    }
}

#[test]
fn overlapping_saves_keep_every_result() {
    let target = TestTarget::new(None);
    for new_file in ["first", "second", "third"].map(|contents| prepare_file(&target, contents)) {
        Backups::new(&target.path).commit_save(new_file, b"").unwrap();
    }
    let paths = ["a.cells~", "a.cells.~2~", "a.cells"].map(|name| target.path.with_file_name(name));
    assert_eq!(read_files(&paths), ["first", "second", "third"]);
}

#[test]
fn commit_preserves_displaced_file_if_backup_fails() {
    let mut target = TestTarget::new(None);
    // A file name has at most 255 bytes, so the `~` cannot be appended.
    target.path.set_file_name("a".repeat(255));
    let new_file = prepare_file(&target, "mine");
    target.replace_contents("other");
    let result = Backups::new(&target.path).commit_save(new_file, b"");
    let Err(Error::Multiple(errors)) = result else { panic!("{result:?}") };
    let [_, Error::Failure(message)] = &*errors else { panic!("{errors:?}") };
    let paths = [target.path.clone(), parse_displaced_path(message)];
    assert_eq!(read_files(&paths), ["mine", "other"]);
}
