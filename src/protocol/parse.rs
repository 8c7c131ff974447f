//! Turns lines into commands.

use anyhow::{Context, Result, anyhow, bail, ensure};
use pentad_core::score::MAX_ESTIMATE;

use super::{
    command::{Command, Field, Search},
    info::Info,
};
use crate::game::{Point, Size};

/// The most lines between a command and its `DONE`.
const MAX_BLOCK_LINES: usize = 10_000;
const TOO_LONG: &str = "the line is longer than 64 KB";

/// Remembers the block that is being read, if any.
#[derive(Default)]
pub(super) struct Parser {
    block: Option<Block>,
}

struct Block {
    lines: usize,
    /// The command so far, or nothing if the block is being skipped.
    command: Option<Command>,
}

impl Parser {
    /// The command that this line completes. Of a line that is `too_long`, only the start is given.
    pub fn line(&mut self, line: &str, too_long: bool) -> Option<Command> {
        let (name, rest) = split_word(line.trim_start_matches('\u{feff}'));
        let upper = name.to_ascii_uppercase();
        if name.is_empty() && !too_long {
            return None;
        }
        let command = match (upper.as_str(), &mut self.block) {
            ("END", _) if !too_long => Ok(Some(Command::End)),
            ("DONE", Some(_)) if !too_long => Ok(self.block.take()?.command),
            (_, Some(block)) => block.add(line.trim(), too_long).map(|()| None),
            ("INFO", None) if too_long => Ok(Some(Command::Info(Info::Bad(TOO_LONG.into())))),
            _ if too_long => Err(anyhow!(TOO_LONG)),
            _ => self.command(&upper, rest),
        };
        command.unwrap_or_else(|cause| Some(Command::Malformed(format!("{cause:#}"))))
    }

    /// The complaint that is due if the input ends here.
    pub fn finish(self) -> Option<Command> {
        self.block?.command.map(|_| Command::Malformed("the input ended before DONE".into()))
    }

    fn command(&mut self, name: &str, rest: &str) -> Result<Option<Command>> {
        let bare = |command| {
            ensure!(rest.is_empty(), "{name} takes no argument");
            Ok(command)
        };
        let mut open = |command| {
            let mut block = Block { lines: 0, command };
            let first = if rest.is_empty() { Ok(()) } else { block.add(rest, false) };
            self.block = Some(block);
            first.map(|()| None)
        };
        Ok(Some(match name {
            "START" => start(rest)?,
            "RECTSTART" => Command::Start(sides(rest).context("RECTSTART needs width,height")?),
            "RESTART" => bare(Command::Restart)?,
            "BEGIN" => bare(Command::Search(Search::Begin))?,
            "TURN" => Command::Search(Search::Turn(point(rest)?)),
            "TAKEBACK" => Command::Takeback(point(rest)?),
            "PLAY" => Command::Play(point(rest)?),
            "INFO" => return Ok(Info::parse(rest).map(Command::Info)),
            "ABOUT" => Command::About,
            "HELP" => Command::Help,
            "SHOW" => Command::Show,
            "STOP" | "YXSTOP" => Command::Stop,
            "YXSHOWINFO" => Command::ShowInfo,
            "YXSHOWFORBID" => Command::ShowForbidden,
            "YXHASHCLEAR" => Command::ClearTable,
            "YXBLOCKRESET" => Command::UnblockAll,
            "YXNBEST" => Command::Search(Search::Best(line_count(rest)?)),
            "YXSEARCHDEFEND" => Command::Search(Search::Best(usize::MAX)),
            "YXBALANCEONE" => Command::Search(Search::BalanceOne(aim(rest)?)),
            "YXBALANCETWO" => Command::Search(Search::BalanceTwo(aim(rest)?)),
            "BOARD" => return open(Some(Command::Search(Search::Board(Vec::new())))),
            "SWAP2BOARD" => return open(Some(Command::Search(Search::Swap2(Vec::new())))),
            "YXBOARD" => return open(Some(Command::Arrange(Vec::new()))),
            "YXBLOCK" => return open(Some(Command::Block(Vec::new()))),
            "YXBLOCKUNDO" => return open(Some(Command::Unblock(Vec::new()))),
            // Yixin-Board sends these unasked. There is no database, and no path is blocked.
            "YXQUERYDATABASEALL" | "YXQUERYDATABASEALLT" => return open(None),
            "YXBLOCKPATHRESET" => return Ok(None),
            _ => Command::Unknown(excerpt(name)),
        }))
    }
}

impl Block {
    /// Takes a line. The first fault refuses the block, and its other lines are skipped.
    fn add(&mut self, line: &str, too_long: bool) -> Result<()> {
        let Some(mut command) = self.command.take() else { return Ok(()) };
        self.lines += 1;
        let mut extend = || {
            ensure!(!too_long, TOO_LONG);
            ensure!(self.lines <= MAX_BLOCK_LINES, "a block has at most {MAX_BLOCK_LINES} lines");
            match &mut command {
                Command::Search(Search::Board(stones)) | Command::Arrange(stones) => {
                    stones.push(stone(line)?);
                }
                Command::Search(Search::Swap2(points))
                | Command::Block(points)
                | Command::Unblock(points) => points.push(point(line)?),
                _ => unreachable!("no other command opens a block"),
            }
            Ok(())
        };
        extend().map_err(|cause| anyhow!("{cause}; all up to DONE is ignored"))?;
        self.command = Some(command);
        Ok(())
    }
}

/// The first word, and the rest.
pub(super) fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// The start of some bad input: enough to recognise it, too little to flood a log.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(24).collect()
}

fn start(text: &str) -> Result<Command> {
    ensure!(!text.is_empty(), "START needs a size, such as START 15");
    match text.parse() {
        Ok(size) => Ok(Command::Start(size)),
        Err(cause) => Ok(Command::StartSides(sides(text).map_err(|_| cause)?)),
    }
}

fn sides(text: &str) -> Result<Size> {
    let pair = text.split_once(',').or_else(|| text.split_once(char::is_whitespace));
    let (width, height) = pair.context("a side is missing")?;
    Ok(format!("{width}x{height}").parse()?)
}

fn point(text: &str) -> Result<Point> {
    let bad = || anyhow!("{:?} is not a point on the board: write 7,7 or h8", excerpt(text));
    let Some((x, y)) = text.split_once(',') else { return text.trim().parse().map_err(|_| bad()) };
    let pair = || Point::new(x.trim().parse().ok()?, y.trim().parse().ok()?);
    pair().ok_or_else(bad)
}

fn stone(text: &str) -> Result<(Point, Field)> {
    let (place, field) = text.rsplit_once(',').unwrap_or_default();
    let field = match field.trim() {
        "1" => Some(Field::Own),
        "2" => Some(Field::Opponent),
        "3" => Some(Field::Dead),
        _ => None,
    };
    match (point(place), field) {
        (Ok(point), Some(field)) => Ok((point, field)),
        _ => bail!("{:?} is not a stone: write x,y on the board, then 1, 2 or 3", excerpt(text)),
    }
}

fn line_count(text: &str) -> Result<usize> {
    text.parse().ok().filter(|&count| count > 0).context("YXNBEST needs a count from 1")
}

fn aim(text: &str) -> Result<i32> {
    let aim = if text.is_empty() { Ok(0) } else { text.parse() };
    aim.ok()
        .filter(|aim| (-MAX_ESTIMATE..=MAX_ESTIMATE).contains(aim))
        .with_context(|| format!("the score to aim at lies from -{MAX_ESTIMATE} to {MAX_ESTIMATE}"))
}
