use std::{collections::BTreeSet, fmt};

use super::{Details, Tree, tree::Note};

/// A kind of thing that a format has no place for. It prints as a noun, such as `variations`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Loss {
    /// All lines but the main one.
    Variations,
    /// That some stones were set up: they are written as moves.
    Setup,
    /// Passes, and with them who is to move.
    Passes,
    /// Stones that cannot be placed in turns.
    Stones,
    /// Comments.
    Comments,
    /// Texts on points.
    Labels,
    /// Signs on points.
    Marks,
    /// The players' names.
    Players,
    /// The tournament or occasion.
    Event,
    /// A result that the board does not show, or the reason for one.
    Result,
    /// The rule.
    Rule,
    /// The board's size.
    Size,
    /// Values that only SGF has a place for, such as the date.
    Properties,
    /// Characters that the encoding lacks.
    Characters,
    /// The code page that the texts came in: it cannot hold them all, so the file is UTF-8.
    Encoding,
}

pub(super) type Losses = BTreeSet<Loss>;

impl Loss {
    /// What is lost with a note.
    pub(super) fn of(note: Note) -> Self {
        match note {
            Note::Stone(..) => Self::Setup,
            Note::Comment(_) => Self::Comments,
            Note::Label(..) => Self::Labels,
            Note::Mark(..) => Self::Marks,
            Note::Property(..) => Self::Properties,
        }
    }

    /// What is lost with a tree's details.
    pub(super) fn of_details(tree: &Tree) -> impl Iterator<Item = Self> + use<> {
        let Details { black, white, event, outcome, reason } = &tree.details;
        let shown = || tree.position(tree.end()).ok().and_then(|position| position.outcome());
        let kinds = [
            (Self::Players, black.is_some() || white.is_some()),
            (Self::Event, event.is_some()),
            (Self::Result, reason.is_some() || outcome.is_some() && *outcome != shown()),
        ];
        kinds.into_iter().filter_map(|(loss, is_there)| is_there.then_some(loss))
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Variations => "variations",
            Self::Setup => "the setup",
            Self::Passes => "passes",
            Self::Stones => "stones that cannot be placed in turns",
            Self::Comments => "comments",
            Self::Labels => "labels",
            Self::Marks => "marks",
            Self::Players => "the players",
            Self::Event => "the event",
            Self::Result => "the result or its reason",
            Self::Rule => "the rule",
            Self::Size => "the board's size",
            Self::Properties => "other properties",
            Self::Characters => "characters that the encoding lacks",
            Self::Encoding => "the source's encoding in favour of UTF-8",
        })
    }
}
