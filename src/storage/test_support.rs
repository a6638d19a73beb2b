//! A temporary directory for the tests of this module.

use std::path::PathBuf;
use std::{env, fs};

use crate::system::random::generate_seed;

/// A path in a new directory, which is removed on drop.
pub struct TestTarget {
    pub path: PathBuf,
}

impl TestTarget {
    /// Creates the file too, if there are `contents`.
    pub fn new(contents: Option<&str>) -> TestTarget {
        let directory = env::temp_dir().join(format!("life-test-{}", generate_seed()));
        fs::create_dir(&directory).unwrap();
        let target = TestTarget { path: directory.join("a.cells") };
        if let Some(contents) = contents {
            target.replace_contents(contents);
        }
        target
    }

    /// Renames a new file over the target, as an editor does.
    pub fn replace_contents(&self, contents: &str) {
        let new_path = self.path.with_file_name("new");
        fs::write(&new_path, contents).unwrap();
        fs::rename(new_path, &self.path).unwrap();
    }

    pub fn count_directory_entries(&self) -> usize {
        fs::read_dir(self.path.parent().unwrap()).unwrap().count()
    }
}

impl Drop for TestTarget {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(self.path.parent().unwrap());
    }
}

pub fn read_files(paths: &[PathBuf]) -> Vec<String> {
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

/// Returns the path at the end of an error `message` that names a displaced file.
pub fn parse_displaced_path(message: &str) -> PathBuf {
    message.split_once("the displaced file is kept as ").unwrap().1.into()
}
