//! The default delays, which a test of the binary could check only by timing it.

use super::*;

#[test]
fn default_delays_match_documentation() {
    let parse_frame_interval = |command_line: &str| {
        let args: Vec<_> = command_line.split(' ').map(OsString::from).collect();
        match parse_command(&args) {
            Ok(Command::Animate(options)) => options.frame_interval,
            Ok(Command::Play(options)) => options.frame_interval,
            _ => panic!("`{command_line}` has no delay"),
        }
    };
    assert_eq!(parse_frame_interval("animate"), Duration::from_millis(70));
    assert_eq!(parse_frame_interval("play a.gen"), Duration::from_secs(1));
    assert_eq!(parse_frame_interval("play a.gen --delay 3600000"), Duration::from_secs(60 * 60));
}
