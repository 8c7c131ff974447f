//! The further lines of a command. They are read to their end even if the command is refused, so
//! that none is taken for a command of its own.

use std::ops::ControlFlow::{self, Break, Continue};

use anyhow::{Result, anyhow, ensure};

use super::{
    command::{Command, Search},
    database::{PanelTask, Request},
    parse::{TOO_LONG, point, split_word, stone},
};

/// The most lines between a command and its `DONE`.
const MAX_BLOCK_LINES: usize = 10_000;
const MAX_COMMENT_BYTES: usize = 64 << 10;

/// A command whose further lines are being read.
pub(super) struct Sequel {
    /// The command so far, or nothing once it is refused.
    command: Option<Command>,
    part: Part,
    block_lines: usize,
}

/// What comes next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    /// Points or stones, one a line, up to `DONE`.
    Block,
    /// One line, whatever it says.
    Path,
    /// The quote that opens a comment.
    Quote,
    /// Any text, up to a quote with no backslash before it. A block follows at once.
    Comment { is_escaped: bool },
}

impl Sequel {
    pub fn new(command: Command, part: Part) -> Self {
        Self { command: Some(command), part, block_lines: 0 }
    }

    /// Whether `END` is a command here, rather than somebody's text.
    pub fn can_end(&self) -> bool {
        matches!(self.part, Part::Block | Part::Quote)
    }

    /// Takes a line, or the start of one that is `too_long`. Breaks after the last line. Either
    /// way it gives what is due now: the whole command, or the first complaint.
    pub fn line(
        &mut self,
        line: &str,
        too_long: bool,
    ) -> ControlFlow<Option<Command>, Option<Command>> {
        let refusal = if too_long { self.refuse(TOO_LONG) } else { None };
        match self.read(line, too_long) {
            Ok(Break(())) => Break(refusal.or(self.command.take())),
            Ok(Continue(())) => Continue(refusal),
            Err(cause) => Continue(refusal.or(self.refuse(&format!("{cause:#}")))),
        }
    }

    /// Takes more of a line that is too long, which matters only if it closes a comment.
    pub fn overflow(&mut self, text: &str) {
        self.read_comment(text);
    }

    /// Drops the command, and gives the complaint unless there has been one.
    pub fn refuse(&mut self, cause: &str) -> Option<Command> {
        let ignored = if self.part == Part::Path { "" } else { "; all up to DONE is ignored" };
        self.command.take().map(|_| Command::Malformed(format!("{cause}{ignored}")))
    }

    /// The complaint that is due if the input ends here.
    pub fn finish(self) -> Option<Command> {
        let missing = match self.part {
            Part::Block | Part::Quote => "DONE",
            Part::Path => "the path",
            Part::Comment { .. } => "the comment's closing quote",
        };
        self.command.map(|_| Command::Malformed(format!("the input ended before {missing}")))
    }

    fn read(&mut self, line: &str, too_long: bool) -> Result<ControlFlow<()>> {
        match self.part {
            Part::Comment { .. } => {
                if let Some(rest) = self.read_comment(line) {
                    return self.read(rest, too_long);
                }
                if !too_long {
                    self.read_comment("\n");
                }
                let bytes = self.comment().map_or(0, |comment| comment.len());
                ensure!(bytes <= MAX_COMMENT_BYTES, "a comment has at most 64 KB");
            }
            _ if line.trim().is_empty() && !too_long => {}
            Part::Path => {
                if let Some(Command::Database(Request::File(_, path))) = &mut self.command {
                    *path = line.trim().into();
                }
                return Ok(Break(()));
            }
            Part::Quote => {
                let text = line.trim_start().strip_prefix('"');
                self.part = text.map_or(Part::Block, |_| Part::Comment { is_escaped: false });
                return self.read(text.ok_or(anyhow!("a comment needs quotes"))?, too_long);
            }
            Part::Block if split_word(line).0.eq_ignore_ascii_case("DONE") && !too_long => {
                return Ok(Break(()));
            }
            Part::Block => self.add_to_block(line.trim())?,
        }
        Ok(Continue(()))
    }

    /// Adds to the comment, and gives what follows it if it ends within `text`.
    fn read_comment<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        for (at, character) in text.char_indices() {
            let Part::Comment { is_escaped } = self.part else { break };
            self.part = Part::Comment { is_escaped: character == '\\' && !is_escaped };
            match (character, is_escaped) {
                ('"', false) => {
                    self.part = Part::Block;
                    return Some(&text[at + 1..]);
                }
                ('\\', false) => {}
                _ => self.comment().into_iter().for_each(|comment| comment.push(character)),
            }
        }
        None
    }

    fn comment(&mut self) -> Option<&mut String> {
        match &mut self.command {
            Some(Command::Database(Request::At(PanelTask::EditComment(comment), _))) => {
                Some(comment)
            }
            _ => None,
        }
    }

    fn add_to_block(&mut self, line: &str) -> Result<()> {
        let Some(command) = &mut self.command else { return Ok(()) };
        self.block_lines += 1;
        ensure!(self.block_lines <= MAX_BLOCK_LINES, "a block has at most {MAX_BLOCK_LINES} lines");
        match command {
            Command::Search(Search::Board(stones)) | Command::Arrange(stones) => {
                stones.push(stone(line)?);
            }
            Command::Search(Search::Swap2(points) | Search::Mode(_, points))
            | Command::Block(points)
            | Command::Unblock(points)
            | Command::Database(Request::At(_, points)) => points.push(point(line)?),
            _ => {} // The command is not carried out, so its lines are not needed.
        }
        Ok(())
    }
}
