//! The name, author and other comments of a pattern, which are carried from a loaded file to a
//! saved one.
//!
//! They need not be UTF-8. On writing, tabs become spaces, control characters are escaped, and
//! lines are wrapped at `MAX_LINE_BYTES`.

use std::io::{self, Write};

use crate::text::escape_control_characters;

/// Golly would read the end of a much longer line as cells.
const MAX_LINE_BYTES: usize = 1000;

/// The tag of each kind of comment, in RLE and in `.cells`.
const NAME_TAGS: (&str, &str) = ("#N", "!Name:");
const AUTHOR_TAGS: (&str, &str) = ("#O", "!Author:");
const COMMENT_TAG: &str = "#C";

/// The text before and after the number in the comment that is added to an evolved pattern.
const GENERATION_AFFIXES: (&str, &str) = ("Generation ", " of the pattern described above.");

/// One line per comment: its RLE tag, a space, its unescaped text, and `\n`.
#[derive(Default)]
pub struct Comments(Vec<u8>);

impl Comments {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Appends a comment or title `line` from a file in any format.
    pub fn add_line(&mut self, line: &[u8]) {
        let (tag, text) = split_tag(line);
        // A bare `#N` is not a name. In Life 1.05 it selects the normal rule.
        if tag == COMMENT_TAG || !text.is_empty() {
            for bytes in [tag.as_bytes(), b" ", text, b"\n"] {
                self.0.extend(bytes);
            }
        }
    }

    /// Appends a comment that the cells are `step_count` generations later than the pattern that
    /// the other comments describe, if there are any. An existing such comment is incremented.
    pub fn update_generation_comment(&mut self, step_count: u64) {
        let Some((_, last_comment)) = self.iter_entries().next_back() else { return };
        if step_count == 0 {
            return;
        }
        let mut generation = step_count;
        if let Some(previous_generation) = parse_generation_comment(last_comment) {
            generation = generation.saturating_add(previous_generation);
            self.remove_last();
        }
        let (prefix, suffix) = GENERATION_AFFIXES;
        self.add_line(format!("{prefix}{generation}{suffix}").as_bytes());
    }

    fn remove_last(&mut self) {
        let previous_newline = self.0.trim_suffix(b"\n").iter().rposition(|&byte| byte == b'\n');
        self.0.truncate(previous_newline.map_or(0, |index| index + 1));
    }

    /// Returns the text of each comment other than the name and the author.
    pub fn iter_untagged(&self) -> impl Iterator<Item = &[u8]> {
        self.iter_entries().filter(|(tag, _)| *tag == COMMENT_TAG.as_bytes()).map(|(_, text)| text)
    }

    pub fn write_rle(&self, out: &mut impl Write) -> io::Result<()> {
        self.write_lines(out, |tag, _| [tag, b" "])
    }

    /// A line that satisfies `needs_label` is written after `!Comment:`, so that a reader does not
    /// interpret it.
    pub fn write_cells(
        &self,
        out: &mut impl Write,
        needs_label: impl Fn(&[u8]) -> bool,
    ) -> io::Result<()> {
        self.write_lines(out, |tag, text| {
            match [NAME_TAGS, AUTHOR_TAGS].iter().find(|(rle_tag, _)| rle_tag.as_bytes() == tag) {
                Some((_, cells_tag)) => [cells_tag.as_bytes(), b" "],
                None if needs_label(text) => [b"!Comment:", b" "],
                None => [b"!", b""],
            }
        })
    }

    /// `get_prefix` maps the RLE tag and the text of a line to its tag and separator in the output.
    fn write_lines(
        &self,
        out: &mut impl Write,
        get_prefix: impl for<'a> Fn(&'a [u8], &[u8]) -> [&'a [u8]; 2],
    ) -> io::Result<()> {
        for (rle_tag, comment) in self.iter_entries() {
            for text in WrappedLines::new(comment) {
                let [tag, separator] = get_prefix(rle_tag, &text);
                out.write_all([tag, separator, &text].concat().trim_ascii_end())?;
                out.write_all(b"\n")?;
            }
        }
        Ok(())
    }

    /// Returns the RLE tag and the text of each comment.
    fn iter_entries(&self) -> impl DoubleEndedIterator<Item = (&[u8], &[u8])> {
        let tag_length = COMMENT_TAG.len();
        let lines = self.0.split_inclusive(|&byte| byte == b'\n');
        lines.map(move |line| (&line[..tag_length], &line[tag_length + 1..line.len() - 1]))
    }
}

/// Returns the RLE tag for a comment `line`, and its text without the original tag.
fn split_tag(line: &[u8]) -> (&str, &[u8]) {
    for (rle_tag, cells_tag) in [NAME_TAGS, AUTHOR_TAGS] {
        if let Some(text) = strip_tag(line, rle_tag).or(line.strip_prefix(cells_tag.as_bytes())) {
            return (rle_tag, text.trim_ascii_start());
        }
    }
    for tag in ["#C", "#c", "#D", "#"] {
        if let Some(text) = strip_tag(line, tag) {
            return (COMMENT_TAG, text);
        }
    }
    match line {
        [b'#' | b'!', text @ ..] => (COMMENT_TAG, text),
        title => (COMMENT_TAG, title),
    }
}

/// Returns the rest of `line` if its first word is `tag`.
pub fn strip_tag<'a>(line: &'a [u8], tag: &str) -> Option<&'a [u8]> {
    match line.strip_prefix(tag.as_bytes())? {
        [b' ' | b'\t', text @ ..] | text @ [] => Some(text),
        _ => None,
    }
}

fn parse_generation_comment(comment: &[u8]) -> Option<u64> {
    let (prefix, suffix) = GENERATION_AFFIXES;
    str::from_utf8(comment).ok()?.strip_circumfix(prefix, suffix)?.parse().ok()
}

/// The escaped and wrapped lines of one comment. There is at least one. Escaping can multiply the
/// length several times, so it is done incrementally to bound memory.
struct WrappedLines<'a> {
    unread: &'a [u8],
    escaped: Vec<u8>,
    is_finished: bool,
}

impl WrappedLines<'_> {
    fn new(comment: &[u8]) -> WrappedLines<'_> {
        WrappedLines { unread: comment, escaped: Vec::new(), is_finished: false }
    }
}

impl Iterator for WrappedLines<'_> {
    type Item = Vec<u8>;

    fn next(&mut self) -> Option<Vec<u8>> {
        if self.is_finished {
            return None;
        }
        while self.escaped.len() <= 2 * MAX_LINE_BYTES && !self.unread.is_empty() {
            let (chunk, rest) = self.unread.split_at(find_wrap_index(self.unread));
            escape_bytes(chunk, &mut self.escaped);
            self.unread = rest;
        }
        let line = self.escaped.drain(..find_wrap_index(&self.escaped)).collect();
        self.is_finished = self.escaped.is_empty();
        Some(line)
    }
}

/// Returns the first character boundary at or after `MAX_LINE_BYTES`, or the length of `text`.
fn find_wrap_index(text: &[u8]) -> usize {
    let is_boundary = |&index: &usize| text[index] >> 6 != 0b10;
    let boundary = (MAX_LINE_BYTES..text.len()).take(4).find(is_boundary);
    boundary.unwrap_or(text.len().min(MAX_LINE_BYTES + 4))
}

/// Appends `text` to `output` with control characters escaped. Other invalid UTF-8 is preserved.
fn escape_bytes(text: &[u8], output: &mut Vec<u8>) {
    for chunk in text.utf8_chunks() {
        output.extend(escape_control_characters(&chunk.valid().replace('\t', " ")).bytes());
        for &byte in chunk.invalid() {
            match byte {
                // On a terminal that is not in UTF-8 mode, these start a control sequence.
                0x90 | 0x9b | 0x9d => output.extend(format!("\\u{{{byte:x}}}").bytes()),
                _ => output.push(byte),
            }
        }
    }
}
