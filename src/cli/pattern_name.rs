//! The value of `--pattern`: one of the menu's patterns, a name from the census, or an apgcode.

use std::ffi::OsStr;
use std::path::Path;

use super::initial_state::Source;
use crate::error::{Error, Result};
use crate::formats::format_excerpt;
use crate::life::{iter_common_names, parse_object};
use crate::patterns::{PATTERNS, find_pattern};

/// The menu's patterns take precedence over the objects with the same names.
pub fn parse_pattern_name(name: &OsStr) -> Result<Source> {
    if let Some(pattern) = find_pattern(name) {
        return Ok(Source::Pattern(pattern));
    }
    let name = name.to_string_lossy();
    let excerpt = format_excerpt(&*name);
    let message = match parse_object(&name) {
        Some(Ok(grid)) => return Ok(Source::Object(grid)),
        Some(Err(cause)) => format!("invalid apgcode {excerpt} for --pattern: {cause}"),
        None => {
            let object_names =
                iter_common_names().filter(|name| find_pattern(name.as_ref()).is_none());
            let names: Vec<_> =
                PATTERNS.iter().map(|pattern| pattern.name).chain(object_names).collect();
            let names = names.join(", ");
            format!("invalid value {excerpt} for --pattern; expected an apgcode or one of: {names}")
        }
    };
    Err(Error::Usage(message))
}

/// Returns an error that suggests `--pattern` if `path` does not exist and is valid for that flag.
pub fn check_not_pattern_name(path: &Path) -> Result<()> {
    if path.exists() {
        return Ok(());
    }
    let name = match parse_pattern_name(path.as_os_str()) {
        Ok(Source::Pattern(pattern)) => pattern.name.into(),
        // A space would need quotes.
        Ok(_) => path.to_string_lossy().replace(' ', "-"),
        Err(_) => return Ok(()),
    };
    let message = format!("no such file; for the built-in pattern, pass --pattern {name} instead");
    Err(Error::from_path(path, message))
}
