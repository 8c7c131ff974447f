//! What Yixin-Board's database panel asks, and the answers of a brain that has no database.

use std::io::Write;

use anyhow::{Context, Result, bail};

use super::{
    output::Output,
    parse::{excerpt, point, split_word},
};
use crate::game::Point;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Request {
    /// A task at the position after these moves.
    At(PanelTask, Vec<Point>),
    /// A transfer to or from the file at this path.
    File(Transfer, String),
    /// Turns the open database on or off.
    Use(bool),
    ReadOnly(bool),
    Save,
    Check,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum PanelTask {
    /// Shows what is known of the moves from here, the position's comment, or both.
    Show {
        children: bool,
        comment: bool,
    },
    ShowEntry,
    /// Sets the parts that are given. A label is a character's code.
    EditEntry {
        label: Option<i16>,
        value: Option<i16>,
        depth: Option<i16>,
    },
    EditComment(String),
    /// Sets the text on a point, or else on the last move. An empty text erases it.
    EditText(Option<Point>, String),
    MarkBest(bool),
    DeleteEntry,
    /// Deletes the positions that follow, as far as they pass this filter.
    DeleteBelow(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Transfer {
    Open,
    Merge,
    Split,
    FromLib,
    ToLib,
    FromCsv,
    ToCsv,
    AllToCsv,
    ToPos,
}

impl PanelTask {
    /// The task of a command that moves follow, if `name` is one.
    pub fn parse(name: &str, arguments: &str) -> Option<Result<Self>> {
        Some(Ok(match name {
            "YXQUERYDATABASEALL" => Self::Show { children: true, comment: false },
            "YXQUERYDATABASETEXT" => Self::Show { children: false, comment: true },
            "YXQUERYDATABASEALLT" => Self::Show { children: true, comment: true },
            "YXQUERYDATABASEONE" => Self::ShowEntry,
            "YXEDITTVDDATABASE" => return Some(Self::edit_entry(arguments)),
            "YXEDITLABELDATABASE" => return Some(Self::edit_text(arguments)),
            "YXSETBESTMOVEDATABASE" => Self::MarkBest(true),
            "YXCLEARBESTMOVEDATABASE" => Self::MarkBest(false),
            "YXDELETEDATABASEONE" => Self::DeleteEntry,
            "YXDELETEDATABASEALL" => Self::DeleteBelow(arguments.to_ascii_lowercase()),
            _ => return None,
        }))
    }

    fn edit_entry(arguments: &str) -> Result<Self> {
        let number = |word: &str| {
            word.parse::<i16>().ok().with_context(|| format!("{:?} is no number", excerpt(word)))
        };
        let numbers = arguments.split_whitespace().map(number).collect::<Result<Vec<_>>>()?;
        let [mask, label, value, depth] = numbers[..] else {
            bail!("YXEDITTVDDATABASE needs a mask, a label, a value and a depth");
        };
        let masked = |bit: i16, part| (mask & bit != 0).then_some(part);
        let (label, value, depth) = (masked(1, label), masked(2, value), masked(4, depth));
        Ok(Self::EditEntry { label, value, depth })
    }

    fn edit_text(arguments: &str) -> Result<Self> {
        Ok(match split_word(arguments) {
            (place, text) if place.contains(',') => {
                Self::EditText(Some(point(place)?), text.into())
            }
            _ => Self::EditText(None, arguments.into()),
        })
    }
}

impl Transfer {
    /// The transfer of a command that a path follows, if `name` is one.
    pub fn parse(name: &str) -> Option<Self> {
        Some(match name {
            "YXSETDATABASE" => Self::Open,
            "YXDBMERGE" => Self::Merge,
            "YXDBSPLIT" => Self::Split,
            "YXLIBTODB" => Self::FromLib,
            "YXDBTOLIB" => Self::ToLib,
            "YXTXTTODB" => Self::FromCsv,
            "YXDBTOTXT" => Self::ToCsv,
            "YXDBTOTXTALL" => Self::AllToCsv,
            "YXDBTOPOS" => Self::ToPos,
            _ => return None,
        })
    }
}

impl Request {
    /// Shows every position as unknown, and says what was not done.
    ///
    /// `LOAD START` and `SAVE START` are never sent: they tell the GUI that a file is in use.
    pub fn answer_without_database(&self, cause: &str, output: &mut Output<impl Write>) {
        if let Self::At(task, _) = self {
            show_nothing(task, output);
        }
        let undone = match self {
            Self::At(PanelTask::Show { .. } | PanelTask::ShowEntry, _)
            | Self::Use(_)
            | Self::ReadOnly(_) => {
                return;
            }
            Self::At(PanelTask::DeleteEntry | PanelTask::DeleteBelow(_), _) => {
                "nothing was deleted".into()
            }
            Self::At(..) | Self::Save => "nothing was saved".into(),
            Self::File(
                Transfer::Open | Transfer::Merge | Transfer::FromLib | Transfer::FromCsv,
                path,
            ) => {
                format!("{path} was not read")
            }
            Self::File(_, path) => format!("{path} was not written"),
            Self::Check => "nothing was checked".into(),
        };
        output.note(format_args!("{cause}: {undone}"));
    }
}

fn show_nothing(task: &PanelTask, output: &mut Output<impl Write>) {
    if matches!(task, PanelTask::Show { children: true, .. } | PanelTask::DeleteBelow(_)) {
        output.message("DATABASE REFRESH\nDATABASE DONE");
    }
    if matches!(task, PanelTask::Show { comment: true, .. }) {
        output.message(r#"DATABASE TEXT """#);
    }
    if matches!(task, PanelTask::ShowEntry | PanelTask::EditEntry { .. }) {
        output.message("DATABASE ONE 0 0 0 0");
    }
}
