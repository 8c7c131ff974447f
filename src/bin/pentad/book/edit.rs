//! `pentad book edit` and `pentad book delete`

use std::{
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use pentad::game::{Colour, Point, Position};
use pentad_book::{Book, Claim, Standing};

use super::{default_to_book, open_to_change, positions};
use crate::input::{PositionArgs, note};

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
    result: Option<Judgement>,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Judgement {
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

pub fn run(mut args: Args, path: &Path) -> Result<()> {
    default_to_book(&mut args.position, path)?;
    let position = args.position.record()?.position()?;
    let verdict = Book::add_to(path, |book| {
        book.write(|| {
            book.add_line(&position)?;
            args.comment.iter().try_for_each(|comment| book.set_comment(&position, comment))?;
            args.label.iter().try_for_each(|(at, text)| book.set_label(&position, *at, text))?;
            args.result.iter().try_for_each(|it| book.set_claim(&position, it.claim(&position)))?;
            Ok(book.entry(&position)?.and_then(|entry| entry.verdict))
        })
    })?;
    let claimed = args.result.and_then(|result| result.claim(&position).verdict());
    if let Some((verdict, claimed)) = verdict.zip(claimed)
        && (verdict.wins(), verdict.loses()) != (claimed.wins(), claimed.loses())
    {
        let ground = match verdict.standing {
            Standing::Proved if verdict.plies().is_none_or(|plies| plies > 1) => "a proof",
            Standing::Proved => "the board",
            _ if verdict.wins() => "a winning move",
            _ => "a search",
        };
        note(format_args!(
            "{ground} overrules this result: {} scores {verdict}",
            position.to_move()
        ));
    }
    Ok(())
}

pub fn delete(mut args: DeleteArgs, path: &Path) -> Result<()> {
    let book = open_to_change(path)?;
    default_to_book(&mut args.position, path)?;
    let position = args.position.record()?.position()?;
    let count = match args.only {
        true => book.delete(&position)?.into(),
        false => book.delete_branch(&position)?,
    };
    ensure!(count > 0, "the position is not in the book");
    Ok(writeln!(io::stdout(), "deleted {}", positions(count))?)
}

impl Judgement {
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
