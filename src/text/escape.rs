//! Makes text from a file, a file name or the user safe to print.

use std::borrow::Cow;

/// Replaces control characters and line separators with escapes such as `\u{1b}`, so that `text`
/// can neither send a command to the terminal nor start a new line.
pub fn escape_control_characters(text: &str) -> Cow<'_, str> {
    if text.bytes().fold(true, |is_printable, byte| is_printable & matches!(byte, b' '..=b'~')) {
        return text.into();
    }
    let mut escaped = String::new();
    for character in text.chars() {
        if character.is_control() || matches!(character, '\u{2028}' | '\u{2029}') {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped.into()
}
