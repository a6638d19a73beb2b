//! Every `sessions/*.in` must produce its `.out`, byte for byte.
//!
//! To add one, put the answers in `sessions/NAME.in` and the transcript in `sessions/NAME.out`.
//! Take the transcript from the original program or the reference implementation, not from this
//! program. A prompt with an empty answer ends in a space.

use std::fs;
use std::path::Path;

use crate::harness::TestDirectory;

/// Applies `transform_input` to each script, pipes it in, and compares stdout with the transcript.
fn assert_sessions_match(transform_input: impl Fn(String) -> String) {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("sessions")).unwrap();
    let scripts: Vec<_> = files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "in"))
        .collect();
    assert!(!scripts.is_empty(), "found no session");

    for script in scripts {
        let name = script.display();
        let expected = fs::read_to_string(script.with_extension("out"))
            .unwrap_or_else(|error| panic!("{name} has no transcript: {error}"));
        let output = TestDirectory::new()
            .run_with_stdin("", transform_input(fs::read_to_string(&script).unwrap()))
            .assert_success();
        let (mut expected, mut output) = (expected.split('\n'), output.split('\n'));
        for number in 1.. {
            match (output.next(), expected.next()) {
                (None, None) => break,
                (actual_line, expected_line) => {
                    assert_eq!(actual_line, expected_line, "{name}, line {number} of the output")
                }
            }
        }
    }
}

#[test]
fn sessions_match_transcripts() {
    assert_sessions_match(|script| script);
}

#[test]
fn sessions_match_with_crlf_bom_and_tabs() {
    assert_sessions_match(|script| {
        format!("\u{feff}{script}").replace('\n', "\r\n").replace(' ', "\t")
    });
}

#[test]
fn sessions_match_with_bare_cr_line_endings() {
    assert_sessions_match(|script| script.replace('\n', "\r"));
}
