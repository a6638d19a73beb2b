//! The menu's `--save` file, which holds the initial grid, and the backups of that file.
//!
//! An edit only marks the file as dirty. The menu calls `save_if_dirty` before it waits for
//! input, so a long script costs a few writes instead of one per edit. Backups are created at the
//! edit that needs them, so the resulting files do not depend on when the input arrives.

use std::fs;
use std::path::PathBuf;

use crate::cli::{InitialState, Source};
use crate::error::{Error, Result, print_diagnostic};
use crate::formats::Comments;
use crate::life::Grid;
use crate::storage::backup::{self, Backups};
use crate::storage::{Destination, SaveTarget, SourceMetadata};
use crate::text::escape_control_characters;

pub struct Autosave {
    destination: Destination,
    backups: Backups,
    /// The contents of the file when it was last read or written.
    last_file_contents: Vec<u8>,
    save_state: SaveState,
    provenance: Provenance,
    /// The contents and path of the latest backup since the last `save_if_dirty`. A script that
    /// replaces the same grid repeatedly then makes no system call per replacement.
    latest_backup: Option<(Vec<u8>, PathBuf)>,
}

#[derive(Clone, Copy, PartialEq)]
enum SaveState {
    /// The file holds the initial grid.
    Saved,
    /// The initial grid has edits that are not in the file.
    Dirty,
    /// A save failed and the error was returned. It is not retried.
    Failed,
}

/// Where the initial grid came from, which determines whether it needs a backup.
#[derive(Clone, Copy, PartialEq)]
enum Provenance {
    /// An unedited pattern of `--pattern` or choice 4, or a cleared board.
    BuiltIn,
    /// The unedited contents of the `--save` file, which this process has not written.
    LoadedFile,
    /// A toggled grid, a soup, or the contents of another file.
    User,
}

impl Autosave {
    /// Opens the `--save` file, and writes `grid` to it unless `grid` was loaded from it. Returns
    /// an error if the file has other contents.
    pub fn new(
        target: SaveTarget,
        initial_state: &InitialState,
        grid: &Grid,
        metadata: SourceMetadata,
    ) -> Result<Autosave> {
        let destination = Destination::new(target, metadata);
        destination.check_writable()?;
        let path = &destination.path;
        let backups = Backups::new(path);
        let name = path.display();
        let remedy = format!(
            "use a different --save path, or edit it with `life --load {name} --save {name}`"
        );
        backups.check_replaceable(initial_state.file_path(), &remedy)?;
        let last_file_contents = fs::read(path).unwrap_or_default();
        let (save_state, provenance) = match initial_state.source {
            _ if !last_file_contents.is_empty() => (SaveState::Saved, Provenance::LoadedFile),
            Some(Source::Pattern(_) | Source::Object(_)) => (SaveState::Dirty, Provenance::BuiltIn),
            _ => (SaveState::Dirty, Provenance::User),
        };
        let mut autosave = Autosave {
            last_file_contents,
            destination,
            backups,
            save_state,
            provenance,
            latest_backup: None,
        };
        autosave.save_if_dirty(grid)?;
        Ok(autosave)
    }

    pub fn destination(&self) -> &Destination {
        &self.destination
    }

    pub fn format_banner(&self) -> String {
        let name = self.destination.path.to_string_lossy();
        format!(
            "Every edit is saved to {} as generation 0; steps and runs are not.",
            escape_control_characters(&name)
        )
    }

    /// Marks the file as dirty before a cell of `grid` is toggled. Returns the path of the
    /// backup, if one was needed.
    pub fn prepare_toggle(&mut self, grid: &Grid) -> Result<Option<PathBuf>> {
        let needs_backup = self.would_lose_loaded_contents(grid);
        let backup_path = if needs_backup { Some(self.create_backup(grid)?) } else { None };
        self.save_state = SaveState::Dirty;
        self.provenance = Provenance::User;
        Ok(backup_path)
    }

    /// Marks the file as dirty and drops its comments before `grid` is replaced by a built-in
    /// pattern or an empty board. Returns the path of the backup, if one was needed.
    pub fn prepare_replacement(&mut self, grid: &Grid) -> Result<Option<PathBuf>> {
        let is_blank = grid.is_empty() && self.destination.metadata.comments.is_empty();
        let needs_backup = self.provenance != Provenance::BuiltIn && !is_blank
            || self.would_lose_loaded_contents(grid);
        let backup_path = if needs_backup { Some(self.create_backup(grid)?) } else { None };
        self.destination.metadata.comments = Comments::default();
        self.save_state = SaveState::Dirty;
        self.provenance = Provenance::BuiltIn;
        Ok(backup_path)
    }

    /// Returns true if `grid` is unedited and saving it would not reproduce the loaded file.
    fn would_lose_loaded_contents(&self, grid: &Grid) -> bool {
        let is_reproduced = |contents: Vec<u8>| contents == self.last_file_contents;
        self.provenance == Provenance::LoadedFile
            && !self.destination.encode(grid).is_ok_and(is_reproduced)
    }

    /// Backs up what the file would hold if `grid` had been saved after every edit.
    fn create_backup(&mut self, grid: &Grid) -> Result<PathBuf> {
        let contents = match self.save_state {
            SaveState::Saved => self.last_file_contents.clone(),
            SaveState::Dirty | SaveState::Failed => self.destination.encode(grid)?,
        };
        if let Some((latest_contents, path)) = &self.latest_backup
            && *latest_contents == contents
        {
            return Ok(path.clone());
        }
        if let Err(error) = self.check_unchanged() {
            self.save_state = SaveState::Failed;
            return Err(error);
        }
        let path = self.backups.store(&contents)?;
        self.latest_backup = Some((contents, path.clone()));
        Ok(path)
    }

    /// Writes `grid` to the file if it has unsaved edits.
    pub fn save_if_dirty(&mut self, grid: &Grid) -> Result<()> {
        // The user may remove a backup while the menu waits for input.
        self.latest_backup = None;
        self.backups = Backups::new(&self.destination.path);
        if self.save_state != SaveState::Dirty {
            return Ok(());
        }
        // An early return leaves this state.
        self.save_state = SaveState::Failed;
        let new_file = self.destination.prepare_save(grid)?;
        let new_contents = fs::read(new_file.temporary_path()).unwrap_or_default();
        self.check_unchanged()?;
        for backup_path in self.backups.commit_save(new_file, &self.last_file_contents)? {
            // Stdout is in the middle of a prompt.
            print_diagnostic(&backup::format_backup_message(&backup_path));
        }
        self.last_file_contents = new_contents;
        self.save_state = SaveState::Saved;
        Ok(())
    }

    /// Returns an error if another process has changed the file. A removed file is not an error,
    /// because writing it again loses nothing.
    fn check_unchanged(&self) -> Result<()> {
        let path = &self.destination.path;
        if !path.exists() || backup::has_same_contents(path, &self.last_file_contents) {
            return Ok(());
        }
        let name = path.display();
        let message = format!(
            "another process changed the --save file, so the last edit was not saved; \
             reopen it with --load {name} --save {name}"
        );
        Err(Error::from_path(path, message))
    }

    /// Maps `Error::Output` to `Error::Failure` if `has_unread_input()` is true, so that a broken
    /// pipe that leaves edits unapplied exits with status 1 instead of 0. Returns any other
    /// `result` unchanged.
    pub fn map_output_error(
        &self,
        result: Result<()>,
        has_unread_input: impl FnOnce() -> bool,
    ) -> Result<()> {
        match result {
            Err(Error::Output(error)) if has_unread_input() => Err(Error::from_path(
                &self.destination.path,
                format!("the drawing is unfinished; cannot write to standard output: {error}"),
            )),
            result => result,
        }
    }
}
