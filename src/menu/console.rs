//! Prints prompts, and reads answers from a terminal or a script.

use std::io::{self, BufRead, BufReader, IsTerminal, StdinLock, Write};
use std::time::{Duration, Instant};

use crate::error::{Error, Result};
use crate::system::terminal;
use crate::text::escape_control_characters;

const MAX_LINE_BYTES: usize = 1 << 20;

/// The approximate interval between flushes while a script supplies input without blocking.
const FLUSH_INTERVAL: Duration = Duration::from_millis(250);

pub struct Console<W> {
    pub out: W,
    input: BufReader<StdinLock<'static>>,
    /// Stdin is not a terminal, so each answer must be echoed.
    pub is_scripted: bool,
    last_flush: Instant,
    /// The latest input line, including the CR or LF that ended it.
    line: Vec<u8>,
    /// The decoded form of `line`.
    answer: String,
}

impl<W: Write> Console<W> {
    pub fn new(out: W) -> Console<W> {
        let input = BufReader::new(io::stdin().lock());
        let is_scripted = !input.get_ref().is_terminal();
        Console {
            out,
            input,
            is_scripted,
            last_flush: Instant::now(),
            line: Vec::new(),
            answer: String::new(),
        }
    }

    /// Prints `prompt`, and returns the next line without surrounding spaces. Before a read that
    /// would block, and once per `FLUSH_INTERVAL`, it calls `before_flush` and flushes the output.
    pub fn prompt_line(
        &mut self,
        prompt: &str,
        before_flush: impl FnMut() -> Result<()>,
    ) -> Result<&str> {
        self.out.write_all(prompt.as_bytes())?;
        self.read_line(before_flush)?;
        let line = self.line.trim_suffix(b"\n").trim_suffix(b"\r");
        if line.len() > MAX_LINE_BYTES {
            let limit_mib = MAX_LINE_BYTES >> 20;
            let message = format!("a line of standard input exceeds the limit of {limit_mib} MiB");
            return Err(Error::Failure(message));
        }

        self.answer.clear();
        let replace_tab = |character| if character == '\t' { ' ' } else { character };
        self.answer.extend(String::from_utf8_lossy(line).chars().map(replace_tab));
        let answer = self.answer.trim_start_matches('\u{feff}');
        if self.is_scripted {
            self.out.write_all(escape_control_characters(answer).as_bytes())?;
        }
        if self.is_scripted || !self.has_line_ending() {
            self.out.write_all(b"\n")?;
        }
        if answer.is_empty() && !self.has_line_ending() {
            return Err(Error::EndOfInput);
        }
        Ok(answer.trim_matches(' '))
    }

    /// Returns true if stdin is a script that is known to have been read to its end, or a terminal.
    /// It does not block.
    pub fn poll_end_of_input(&mut self) -> bool {
        if !self.is_scripted {
            return true;
        }
        if self.line.ends_with(b"\r") && self.input.buffer().starts_with(b"\n") {
            self.input.consume(1);
        }
        !self.would_block() && self.input.fill_buf().is_ok_and(|buffer| buffer.is_empty())
    }

    /// Reads into `line`, stopping early at the end of input or after `MAX_LINE_BYTES`.
    fn read_line(&mut self, mut before_flush: impl FnMut() -> Result<()>) -> Result<()> {
        // Waiting to see whether an LF follows a CR would block, so it is skipped here instead.
        let mut follows_cr = self.line.ends_with(b"\r");
        self.line.clear();
        while !self.has_line_ending() && self.line.len() <= MAX_LINE_BYTES {
            if self.should_flush() {
                before_flush()?;
                self.out.flush()?;
                self.last_flush = Instant::now();
            }
            let map_error = |error| Error::Failure(format!("cannot read standard input: {error}"));
            let buffer = self.input.fill_buf().map_err(map_error)?;
            if buffer.is_empty() {
                break;
            }
            let start = usize::from(follows_cr && buffer[0] == b'\n');
            let line_ending = buffer[start..].iter().position(|byte| b"\r\n".contains(byte));
            let end = line_ending.map_or(buffer.len(), |index| start + index + 1);
            self.line.extend_from_slice(&buffer[start..end]);
            self.input.consume(end);
            follows_cr = false;
        }
        Ok(())
    }

    fn has_line_ending(&self) -> bool {
        matches!(self.line.last(), Some(b'\r' | b'\n'))
    }

    fn should_flush(&self) -> bool {
        self.would_block()
            || self.input.buffer().is_empty() && self.last_flush.elapsed() > FLUSH_INTERVAL
    }

    /// A read from a terminal is always assumed to block.
    fn would_block(&self) -> bool {
        self.input.buffer().is_empty() && !(self.is_scripted && terminal::is_input_ready())
    }
}
