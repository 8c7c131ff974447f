//! `pentad book edit` and `pentad book delete`

use anyhow::{Context, Result, ensure};
use pentad::game::{Colour, Point, Position};
use pentad_app::{book::BookFile, counted};
use pentad_book::Claim;

use crate::{input::PositionArgs, terminal::say};

/// Set a position's comment, labels or result
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pentad book edit h8h9i9 --comment \"Kagetsu\" --label i8=best --result black --book my.book
  pentad book edit h8h9i9 --comment \"\" --label i8= --result none --book my.book")]
#[command(group(clap::ArgGroup::new("change").required(true).multiple(true)))]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// The comment; an empty one erases it
    #[arg(long, value_name = "TEXT", group = "change", allow_hyphen_values = true)]
    comment: Option<String>,
    /// A text on a point, such as i8=best; an empty one erases it
    #[arg(long, value_name = "POINT=TEXT", group = "change", value_parser = parse_label)]
    label: Vec<(Point, String)>,
    /// The result to believe, or what a player must do about the last move
    #[arg(long, group = "change", ignore_case = true)]
    result: Option<Believed>,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Believed {
    /// Black wins
    Black,
    /// White wins
    White,
    Draw,
    /// The last move is not played, unless all others lose by fours
    Barred,
    /// The last move is played, unless a short search shows it to lose
    Forced,
    /// Erases the result or mark
    None,
}

/// Delete a position, and all that no other line leads to
#[derive(clap::Args)]
pub struct DeleteArgs {
    #[command(flatten)]
    position: PositionArgs,
    /// Keep the positions that follow it
    #[arg(long)]
    only: bool,
}

pub fn run(args: Args, file: &BookFile) -> Result<()> {
    let position = file.record(args.position.input())?.position()?;
    let claim = args.result.map(|result| result.claim(&position));
    file.edit(&position, args.comment.as_deref(), &args.label, claim)
}

pub fn delete(args: DeleteArgs, file: &BookFile) -> Result<()> {
    let position = file.record(args.position.input())?.position()?;
    let count = match args.only {
        true => file.book.delete(&position)?.into(),
        false => file.book.delete_branch(&position)?,
    };
    ensure!(count > 0, "the position is not in the book");
    say(format_args!("deleted {}", counted(count, "position")))
}

impl Believed {
    fn claim(self, position: &Position) -> Claim {
        let won_by = |side| if side == position.to_move() { Claim::LOSS } else { Claim::WIN };
        let label = match self {
            Self::Black => won_by(Colour::Black),
            Self::White => won_by(Colour::White),
            Self::Draw => Claim::DRAW,
            Self::Barred => Claim::BARRED,
            Self::Forced => Claim::FORCED,
            Self::None => return Claim::default(),
        };
        Claim::new(label, 0)
    }
}

fn parse_label(text: &str) -> Result<(Point, String)> {
    let (point, label) = text.split_once('=').context("write POINT=TEXT, such as i8=best")?;
    Ok((point.trim().parse()?, label.into()))
}
