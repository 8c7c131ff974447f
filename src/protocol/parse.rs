//! Turns lines into commands.

use std::ops::ControlFlow::{Break, Continue};

use anyhow::{Context, Result, anyhow, bail, ensure};
use pentad_core::score::MAX_ESTIMATE;

use super::{
    command::{Command, Field, Search},
    database::{PanelTask, Request, Transfer},
    info::Info,
    modes::Step,
    sequel::{Part, Sequel},
};
use crate::game::{Point, Size};

pub(super) const TOO_LONG: &str = "the line is longer than 64 KB";

/// Remembers the command whose further lines are being read, if any.
#[derive(Default)]
pub(super) struct Parser {
    sequel: Option<Sequel>,
}

impl Parser {
    /// The command that this line completes. Of a line that is `too_long`, only the start is given.
    pub fn line(&mut self, line: &str, too_long: bool) -> Option<Command> {
        let text = line.trim_start_matches('\u{feff}').trim_start();
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let name = word.to_ascii_uppercase();
        if name == "END" && !too_long && self.sequel.as_ref().is_none_or(Sequel::can_end) {
            return Some(Command::End);
        }
        if self.sequel.is_some() {
            return self.go_on(line, too_long);
        }
        if let Some((sequel, first_line)) = opening_line(&name, rest) {
            self.sequel = Some(sequel);
            return self.go_on(first_line, too_long);
        }
        match (name.as_str(), too_long) {
            ("INFO", true) => Some(Command::Info(Info::Bad(TOO_LONG.into()))),
            (_, true) => Some(Command::Malformed(TOO_LONG.into())),
            _ => whole_command(&name, rest.trim())
                .unwrap_or_else(|cause| Some(Command::Malformed(format!("{cause:#}")))),
        }
    }

    /// Takes more of a line that is too long.
    pub fn overflow(&mut self, text: &str) {
        if let Some(sequel) = &mut self.sequel {
            sequel.overflow(text);
        }
    }

    /// The complaint that is due if the input ends here.
    pub fn finish(self) -> Option<Command> {
        self.sequel?.finish()
    }

    fn go_on(&mut self, line: &str, too_long: bool) -> Option<Command> {
        match self.sequel.as_mut()?.line(line, too_long) {
            Continue(complaint) => complaint,
            Break(command) => {
                self.sequel = None;
                command
            }
        }
    }
}

/// If further lines follow this command: their reader, and what of `rest` is the first of them.
fn opening_line<'a>(name: &str, rest: &'a str) -> Option<(Sequel, &'a str)> {
    let at = |task| Command::Database(Request::At(task, Vec::new()));
    if let Some(task) = PanelTask::parse(name, rest.trim()) {
        let command = task.map_or_else(|cause| Command::Malformed(cause.to_string()), at);
        return Some((Sequel::new(command, Part::Block), ""));
    }
    let has_moves = |step: &Result<Step>| step.as_ref().map_or(true, |step| step.has_moves());
    if let Some(step) = Step::parse(name, rest.trim()).filter(has_moves) {
        let command = step.map_or_else(|cause| Command::Malformed(cause.to_string()), mode);
        return Some((Sequel::new(command, Part::Block), ""));
    }
    let (command, part) = match name {
        "BOARD" => (Command::Search(Search::Board(Vec::new())), Part::Block),
        "SWAP2BOARD" => (Command::Search(Search::Swap2(Vec::new())), Part::Block),
        "YXBOARD" => (Command::Arrange(Vec::new()), Part::Block),
        "YXBLOCK" => (Command::Block(Vec::new()), Part::Block),
        "YXBLOCKUNDO" => (Command::Unblock(Vec::new()), Part::Block),
        "YXEDITTEXTDATABASE" => (at(PanelTask::EditComment(String::new())), Part::Quote),
        "YXBLOCKPATH" | "YXBLOCKPATHUNDO" => (Command::Ignored(name.into()), Part::Block),
        "YXHASHDUMP" | "YXHASHLOAD" => (Command::Ignored(name.into()), Part::Path),
        _ => (Command::Database(Request::File(Transfer::parse(name)?, String::new())), Part::Path),
    };
    Some((Sequel::new(command, part), rest))
}

/// A command of one line. A line that asks for nothing gives `None`.
fn whole_command(name: &str, rest: &str) -> Result<Option<Command>> {
    let bare = |command| {
        ensure!(rest.is_empty(), "{name} takes no argument");
        Ok(command)
    };
    Ok(Some(match name {
        "START" => start(rest)?,
        "RECTSTART" => Command::Start(sides(rest).context("RECTSTART needs width,height")?),
        "RESTART" => bare(Command::Restart)?,
        "BEGIN" => bare(Command::Search(Search::Begin))?,
        "TURN" => Command::Search(Search::Turn(point(rest)?)),
        "TAKEBACK" => Command::Takeback(point(rest)?),
        "PLAY" => Command::Play(point(rest)?),
        "INFO" => return Ok(Info::parse(rest).map(setting)),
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
        "YXSAVEDATABASE" => Command::Database(Request::Save),
        "YXDBCHECK" | "YXDBFIX" => Command::Database(Request::Check),
        "YXSHOWHASHUSAGE" | "YXFORBID" | "YXDRAW" | "YXRESIGN" | "YXPRINTFEATURE" => {
            Command::Ignored(name.into())
        }
        // Yixin-Board sends the second unasked, and no path is ever blocked.
        "" | "YXBLOCKPATHRESET" => return Ok(None),
        _ => Step::parse(name, rest).transpose()?.map_or(Command::Unknown(excerpt(name)), mode),
    }))
}

fn mode(step: Step) -> Command {
    Command::Search(Search::Mode(step, Vec::new()))
}

/// The database's settings keep their place among its requests, also in mid-search.
fn setting(info: Info) -> Command {
    match info {
        Info::UseDatabase(is_on) => Command::Database(Request::Use(is_on)),
        Info::ReadOnlyDatabase(is_on) => Command::Database(Request::ReadOnly(is_on)),
        info => Command::Info(info),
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

pub(super) fn point(text: &str) -> Result<Point> {
    let bad = || anyhow!("{:?} is not a point on the board: write 7,7 or h8", excerpt(text));
    let Some((x, y)) = text.split_once(',') else { return text.trim().parse().map_err(|_| bad()) };
    let pair = || Point::new(x.trim().parse().ok()?, y.trim().parse().ok()?);
    pair().ok_or_else(bad)
}

pub(super) fn stone(text: &str) -> Result<(Point, Field)> {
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::parse_moves;

    fn commands(text: &str) -> Vec<Command> {
        let mut parser = Parser::default();
        text.split('\n').filter_map(|line| parser.line(line, false)).collect()
    }

    fn at(task: PanelTask, moves: &str) -> Command {
        Command::Database(Request::At(task, parse_moves(moves).unwrap()))
    }

    #[test]
    fn database_commands_keep_all_that_they_say() {
        let entry = PanelTask::EditEntry { label: Some(87), value: None, depth: Some(12) };
        let text = |point, text: &str| PanelTask::EditText(point, text.into());
        let file = Command::Database(Request::File(Transfer::Merge, "my games.db".into()));
        for (lines, command) in [
            ("yxedittvddatabase 5 87 -29993 12\n7,7\n6,7\ndone", at(entry, "h8g8")),
            ("yxeditlabeldatabase 5,9 Good\ndone", at(text(Point::new(5, 9), "Good"), "")),
            ("yxeditlabeldatabase 5,9 \ndone", at(text(Point::new(5, 9), ""), "")),
            ("yxeditlabeldatabase done\n7,7\ndone", at(text(None, "done"), "h8")),
            (
                "yxdeletedatabaseall wlinstep 3\ndone",
                at(PanelTask::DeleteBelow("wlinstep 3".into()), ""),
            ),
            ("yxdbmerge\nmy games.db", file.clone()),
            ("yxdbmerge my games.db", file),
        ] {
            assert_eq!(commands(lines), [command], "{lines}");
        }
    }

    proptest! {
        #[test]
        fn any_comment_comes_through_whole(
            comment in r#"(END|done|START 5|7,7|yxstop|\n|\n|"|\\| |花){0,12}"#,
            has_moves: bool,
        ) {
            let quoted = comment.replace('\\', r"\\").replace('"', "\\\"");
            let (lines, moves) = if has_moves { ("7,7\n6,7\n", "h8g8") } else { ("", "") };
            let read = commands(&format!("yxedittextdatabase \"{quoted}\"{lines}done\nABOUT"));
            prop_assert_eq!(read, [at(PanelTask::EditComment(comment), moves), Command::About]);
        }
    }
}
