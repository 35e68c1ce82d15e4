//! The positions on standard input, each as soon as its line or grid is whole.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read};

use engine::notation::{Entry, PositionLines};
use engine::{Board, Explain, Message, msg};

/// Five times what a 50×50 position takes.
const MAX_LINE_BYTES: usize = 64 * 1024;

/// The number of a position's first line, and the position or what is wrong with it.
type Numbered = (u64, Result<Board, Message>);

pub struct Positions<R> {
    input: BufReader<R>,
    lines: PositionLines,
    ready: VecDeque<Numbered>,
    number: u64,
    is_in_long_line: bool,
    /// A line feed that comes next is the second half of the last line's end.
    is_after_return: bool,
    has_ended: bool,
}

impl<R: Read> Positions<R> {
    pub fn new(input: R) -> Self {
        Self {
            input: BufReader::with_capacity(MAX_LINE_BYTES, input),
            lines: PositionLines::default(),
            ready: VecDeque::new(),
            number: 0,
            is_in_long_line: false,
            is_after_return: false,
            has_ended: false,
        }
    }

    pub fn read(&mut self) -> Result<Option<Numbered>, Message> {
        while self.ready.is_empty() && !self.has_ended {
            self.read_line()
                .map_err(|cause| msg!("Cannot read standard input: {cause}", cause = cause))?;
        }
        Ok(self.ready.pop_front())
    }

    fn read_line(&mut self) -> io::Result<()> {
        // A long line is reported before its rest is skipped, because that may never end.
        while self.is_in_long_line {
            self.read_bytes_of_line()?;
        }
        let bytes = self.read_bytes_of_line()?;
        self.number += 1;
        self.has_ended = bytes.is_empty();

        if self.has_ended {
            self.ready.extend(self.lines.finish().map(numbered));
        } else if self.is_in_long_line {
            self.ready.extend(self.lines.finish().map(numbered));
            let reason = msg!("The line is longer than the limit of 64 KiB");
            self.ready.push_back((self.number, Err(reason)));
        } else {
            let entries = self.lines.push(self.number, &String::from_utf8_lossy(&bytes));
            self.ready.extend(entries.into_iter().map(numbered));
            if !self.is_input_waiting() {
                self.ready.extend(self.lines.pause().map(numbered));
            }
        }
        Ok(())
    }

    /// Reads a line with its end, which is LF, CR LF or CR. It stops just past the limit.
    fn read_bytes_of_line(&mut self) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        self.is_in_long_line = false;
        for byte in self.input.by_ref().bytes() {
            let byte = byte?;
            let ends_last_line = self.is_after_return && byte == b'\n';
            self.is_after_return = byte == b'\r';
            if ends_last_line {
                continue;
            }
            line.push(byte);
            if matches!(byte, b'\n' | b'\r') {
                break;
            }
            if line.len() > MAX_LINE_BYTES {
                self.is_in_long_line = true;
                break;
            }
        }
        Ok(line)
    }

    fn is_input_waiting(&self) -> bool {
        match self.input.buffer() {
            b"" => false,
            b"\n" => !self.is_after_return,
            _ => true,
        }
    }
}

fn numbered(entry: Entry) -> Numbered {
    (entry.line, entry.position.map_err(|error| error.message()))
}
