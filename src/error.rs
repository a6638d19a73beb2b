//! The errors that end a command, their exit statuses, and other messages on stderr.

use std::fmt::Display;
use std::io::{self, ErrorKind::BrokenPipe, Write};
use std::path::Path;

use crate::text::escape_control_characters;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub enum Error {
    /// The menu has reached the end of standard input. Status 0.
    EndOfInput,
    /// A write to standard output failed. Status 0 for a broken pipe, and 1 otherwise.
    Output(io::Error),
    /// A file or the input failed, or a limit was exceeded. Status 1.
    Failure(String),
    /// The command line is invalid. Status 2.
    Usage(String),
    /// Two errors, in the order of their messages. The status is the higher of the two.
    Multiple(Box<[Error; 2]>),
}

/// Returns the errors of both results, so that neither hides the other.
pub fn combine_results(first: Result<()>, second: Result<()>) -> Result<()> {
    match (first, second) {
        (Err(first), Err(second)) => Err(Error::Multiple(Box::new([first, second]))),
        (first, second) => first.and(second),
    }
}

/// Prints `message` on stderr, and returns the line that it printed. A failure is ignored, because
/// there is nowhere to report it.
pub fn print_diagnostic(message: &str) -> String {
    let line = format!("{}\n", escape_control_characters(message));
    let _ = io::stderr().write_all(line.as_bytes());
    line
}

impl Error {
    /// Returns a `Failure` whose `message` is prefixed with `path`.
    pub fn from_path(path: &Path, message: impl Display) -> Error {
        Error::Failure(format!("{}: {message}", path.display()))
    }

    /// Returns a `Failure` for a `cause` that prevents the step after `generation`.
    pub fn from_generation(generation: u64, cause: impl Display) -> Error {
        Error::Failure(format!("after generation {generation}: {cause}"))
    }

    /// Prints the message to stderr, unless the exit status is 0. Returns the exit status.
    pub fn report_to_stderr(self) -> u8 {
        let (status, message) = match self {
            Error::EndOfInput => return 0,
            Error::Output(error) if error.kind() == BrokenPipe => return 0,
            Error::Output(error) => (1, format!("cannot write to standard output: {error}")),
            Error::Failure(message) => (1, message),
            Error::Usage(message) => (2, message),
            Error::Multiple(errors) => {
                let [first, second] = *errors;
                return first.report_to_stderr().max(second.report_to_stderr());
            }
        };
        print_diagnostic(&format!("life: {message}"));
        status
    }
}

/// A bare `?` on an `io::Error` is reserved for writes to standard output. Other I/O errors are
/// converted explicitly, with the name of their file.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        Error::Output(error)
    }
}
