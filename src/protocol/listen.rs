//! The thread that reads the input.

use std::{
    io::{self, BufRead, BufReader, Read},
    mem,
    time::{Duration, Instant},
};

use super::{command::Command, inbox::Inbox, parse::Parser, transcript::Transcript};

/// The longest line, in bytes.
const MAX_LINE: usize = 64 << 10;
/// What follows a search command with no longer a pause than this is part of a script.
const SCRIPT_PAUSE: Duration = Duration::from_millis(25);

/// Feeds the inbox until `END`, the end of the input, or the inbox closes.
pub(super) fn listen(input: impl Read, inbox: &Inbox, transcript: &Transcript) {
    let mut input = BufReader::new(Timed { input, waited: Duration::ZERO });
    let mut parser = Parser::default();
    let (mut bytes, mut bytes_of_command, mut is_in_long_line) = (Vec::new(), 0, false);
    while let Some(goes_on) = read_piece(&mut input, &mut bytes) {
        let line = String::from_utf8_lossy(&bytes);
        if mem::replace(&mut is_in_long_line, goes_on) {
            parser.overflow(&line);
            continue;
        }
        transcript.heard(&line);
        bytes_of_command += bytes.len();
        let Some(command) = parser.line(&line, bytes.len() > MAX_LINE) else { continue };
        let live = input.get_ref().waited > SCRIPT_PAUSE;
        if command.is_search() {
            input.get_mut().waited = Duration::ZERO;
        }
        let last = command == Command::End;
        if !inbox.push(command, mem::take(&mut bytes_of_command), live) || last {
            return;
        }
    }
    for command in parser.finish().into_iter().chain([Command::End]) {
        inbox.push(command, 0, false);
    }
}

/// Reads a line or a piece of a long one, and says whether it goes on. `None` ends the input.
fn read_piece(input: &mut impl BufRead, piece: &mut Vec<u8>) -> Option<bool> {
    const MAX_PIECE: usize = MAX_LINE + "\r\n".len();
    piece.clear();
    let count = input.take(MAX_PIECE as u64).read_until(b'\n', piece);
    let count = count.inspect_err(|error| log::warn!("cannot read the input: {error}")).ok()?;
    let goes_on = piece.pop_if(|byte| *byte == b'\n').is_none() && count == MAX_PIECE;
    piece.pop_if(|byte| *byte == b'\r' && !goes_on);
    (count > 0).then_some(goes_on)
}

/// Adds up the time spent waiting for input, which a full inbox does not add to.
struct Timed<R> {
    input: R,
    waited: Duration,
}

impl<R: Read> Read for Timed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let began = Instant::now();
        let result = self.input.read(buffer);
        self.waited += began.elapsed();
        result
    }
}
