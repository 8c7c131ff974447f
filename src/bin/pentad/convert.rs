//! `pentad convert`

use std::{
    fmt::Display,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use pentad::{
    game::{Colour, Move, Outcome, Position, Rule, Size, parse_moves},
    records::{Encoding, FileFormat, Filter, Format, Library, Loss, Tree, Writer},
};
use pentad_core::files::{OutputFile, write_when_whole};
use pentad_strategy::Strategy;

use crate::{
    input::{ChoiceArgs, Chosen, STONES, note},
    options::GameOptions,
    verify::strategy::check_meant,
};

/// Convert, cut, merge and filter game files
///
/// It reads SGF, RenLib (.lib and .pos), RenjuNet (.rif), RenjuOffline, Piskvork (.psq and .rec),
/// Yixin-Board (.sav), PlayOK, China's contest records, JSON puzzle collections, offsets, typed moves,
/// tables, diagrams, and links to Gomocalc, PlayOK and renju-note, gzipped or not. It also unfolds a
/// strategy into lines.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pentad convert *.psq -o games.sgf
  pentad convert study.lib --path h8i9 -o indirect.sgf
  pentad convert freestyle-15.strategy --path h8i9 -o indirect.lib
  pentad convert a.lib b.sgf --merge -o all.lib
  pentad convert games.rif.gz --player Ada --result black --skip-bad -o ada.sgf")]
pub struct Args {
    /// Game files in any of the formats, moves such as h8i9, or - for standard input
    #[arg(value_name = "FILE")]
    #[arg(required_unless_present_any = STONES, conflicts_with_all = STONES)]
    sources: Vec<PathBuf>,
    /// The format to write [default: the one that --output ends in]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = file_format_parser())]
    #[arg(required_unless_present = "output")]
    to: Option<FileFormat>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Let the output replace a file that is being read
    #[arg(long, requires = "output")]
    overwrite_input: bool,
    /// Merge all the games into one tree, and join mirror images
    #[arg(long)]
    merge: bool,
    /// Write every line of a tree as a game of its own
    #[arg(long)]
    lines: bool,
    /// The encoding of a written lib's texts, such as gbk [default: the one they came in]
    #[arg(long, value_name = "NAME")]
    lib_encoding: Option<Encoding>,
    #[command(flatten)]
    choice: ChoiceArgs,
    #[command(flatten)]
    options: GameOptions,
    #[command(flatten)]
    filter: FilterArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
struct FilterArgs {
    /// Only the games of a player whose name has these words; give it twice for a pair
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// Only the games under this rule, such as renju, or opening rule, such as taraguchi
    #[arg(long, value_name = "RULE")]
    only_rule: Option<String>,
    /// Only the games that black or white won, or that ended in a draw
    #[arg(long, value_parser = parse_outcome)]
    result: Option<Outcome>,
    /// Only the games that open with these stones, in any order or mirror image
    #[arg(long, value_name = "MOVES")]
    opening: Option<String>,
}

impl FilterArgs {
    fn filter(&self) -> Result<Filter> {
        let any_board = Size::new(Size::MAX_SIDE, Size::MAX_SIDE)?;
        let opening =
            |moves| Position::from_moves(Rule::default(), any_board, &parse_moves(moves)?);
        let opening = self.opening.as_deref().map(opening).transpose().context("--opening")?;
        let mut filter = Filter::new().outcome(self.result).opening(opening);
        if let Some(name) = &self.only_rule {
            filter = match name.parse::<Rule>() {
                Ok(rule) => filter.rule(rule),
                Err(_) => filter.opening_rule(name),
            };
        }
        Ok(self.player.iter().fold(filter, |filter, name| filter.player(name)))
    }
}

fn parse_outcome(text: &str) -> Result<Outcome> {
    match text.parse::<Colour>() {
        Ok(colour) => Ok(Outcome::Win(colour)),
        Err(_) => {
            ensure!(text.eq_ignore_ascii_case("draw"), "write black, white or draw");
            Ok(Outcome::Draw)
        }
    }
}

/// Reads a text format's name, and lists the names in help and completions.
pub fn format_parser() -> impl TypedValueParser<Value = Format> {
    let names = Format::ALL.iter().map(|format| format.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Format>())
}

/// Like [`format_parser`], for every format that can be written.
pub fn file_format_parser() -> impl TypedValueParser<Value = FileFormat> {
    let names = FileFormat::WRITABLE.iter().map(|format| format.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<FileFormat>())
}

/// The text format that a file's name ends in, such as `.sgf`.
pub fn format_named_by(path: &Path) -> Option<Format> {
    path.extension()?.to_str()?.parse().ok()
}

const NO_FORMAT: &str = "the output's name tells no format: give --to";

/// The text format that `--to` asks for, or else the one that `--output` ends in.
pub fn format_meant(to: Option<Format>, output: Option<&Path>) -> Result<Format> {
    to.or_else(|| format_named_by(output?)).context(NO_FORMAT)
}

/// Writes trees to a file or to standard output, and says what the format dropped.
pub fn write_trees(trees: &[Tree], format: FileFormat, output: Option<&Path>) -> Result<()> {
    let output = output.map(|path| OutputFile::new(path, format.into())).transpose()?;
    let losses = deliver(output.as_ref(), |stream| {
        let mut writer = Writer::new(format, stream)?.keep_encoding(output.is_some());
        trees.iter().try_for_each(|tree| writer.write(tree))?;
        Ok(writer.finish()?)
    })?;
    note_losses(format_args!("writing {format}"), &losses);
    Ok(())
}

pub fn run(args: Args) -> Result<()> {
    let output = args.output.as_deref();
    let format = args.to.or_else(|| FileFormat::named_by(output?)).context(NO_FORMAT)?;
    let kept = if args.overwrite_input { &[] } else { &args.sources[..] };
    let output =
        output.map(|path| OutputFile::apart_from(path, format.into(), kept)).transpose()?;
    let strategy = args.strategy()?;
    let mut count = 0;
    let mut losses = deliver(output.as_ref(), |stream| {
        let writer = Writer::new(format, stream)?.library_encoding(args.lib_encoding);
        let mut writer = writer.keep_encoding(output.is_some());
        let mut write = |tree: &Tree| {
            count += 1;
            let advice = match format {
                FileFormat::Sav if count > 1 => "; --game picks one",
                _ => "",
            };
            writer.write(tree).map_err(|error| match error.kind() {
                io::ErrorKind::InvalidInput => anyhow!("game {count}: {error}{advice}"),
                _ => error.into(),
            })
        };
        let takes_trees = matches!(format, FileFormat::Sgf | FileFormat::Lib) && !args.lines;
        match &strategy {
            Some((strategy, start)) if takes_trees => write(&strategy.to_tree(start)?),
            Some((strategy, start)) => strategy.each_line(start, |game| write(&Tree::from(game))),
            None => args.each_tree(|tree| match args.lines {
                true => args.each_line(tree, &mut write),
                false => write(tree),
            }),
        }?;
        Ok(writer.finish()?)
    })?;
    // Whoever gave the rule or the size knows it.
    let GameOptions { rule, size } = args.options;
    losses.retain(|&loss| {
        !(loss == Loss::Rule && rule.is_some() || loss == Loss::Size && size.is_some())
    });
    note_losses(format_args!("writing {format}"), &losses);
    if losses.contains(&Loss::Variations) {
        note("sgf and lib keep variations, and --lines writes each as a game");
    }
    if format == FileFormat::Psq && count > 1 {
        note("Piskvork reads only a file's first game; --game picks one");
    }
    Ok(())
}

impl Args {
    /// The strategy that is to be unfolded, if one is given, and the position to start from.
    fn strategy(&self) -> Result<Option<(Strategy, Position)>> {
        let found = self.sources.iter().find_map(|path| Strategy::in_file(path).transpose());
        let Some(strategy) = found.transpose()? else { return Ok(None) };
        let FilterArgs { player, only_rule, result, opening } = &self.filter;
        let picks_games = !player.is_empty()
            || only_rule.is_some()
            || result.is_some()
            || opening.is_some()
            || self.choice.game.is_some()
            || self.choice.to_move.is_some();
        ensure!(
            self.sources.len() == 1 && !picks_games,
            "a strategy is converted on its own, and only --path picks a part of it"
        );
        check_meant(&strategy, self.options)?;
        let mut start = strategy.root().clone();
        if let Some(path) =
            self.choice.path.as_deref().filter(|it| !it.eq_ignore_ascii_case("empty"))
        {
            start = start.start().position()?;
            Move::parse_line(path)
                .and_then(|moves| moves.into_iter().try_for_each(|turn| start.make(turn)))
                .context("--path")?;
            let winner = strategy.root().to_move();
            ensure!(start.to_move() == winner, "--path must end with {winner} to move");
        }
        Ok(Some((strategy, start)))
    }

    /// Hands over each line of a tree. Reading has checked only the main one.
    fn each_line(&self, tree: &Tree, mut visit: impl FnMut(&Tree) -> Result<()>) -> Result<()> {
        for line in tree.leaves().map(|leaf| tree.branch(leaf)) {
            let Err(error) = line.position(line.end()) else {
                visit(&line)?;
                continue;
            };
            let moves = line.main_line().filter_map(|node| line.move_at(node));
            let moves: String = moves.map(|turn| turn.to_string()).collect();
            let fault = format!("the line {moves}: {error}");
            ensure!(self.choice.read.skip_bad, "{fault}\nnote: --skip-bad goes on without it");
            note(format_args!("skipped {fault}"));
        }
        Ok(())
    }

    /// Hands over the games that pass the filters, cut and merged as asked.
    fn each_tree(&self, mut visit: impl FnMut(&Tree) -> Result<()>) -> Result<()> {
        let (filter, mut library) = (self.filter.filter()?, Library::new().joining_mirror_images());
        let (mut seen, mut passed) = (0, 0);
        self.choice.each_game(
            &self.sources,
            self.options,
            |Chosen { mut tree, node, .. }| {
                seen += 1;
                if !filter.accepts(&tree) {
                    return Ok(());
                }
                passed += 1;
                if let Some(node) = node {
                    tree = tree.branch(node);
                }
                if let Some(colour) = self.choice.to_move {
                    tree.give_turn(tree.end(), colour);
                }
                if self.merge { Ok(library.add(&tree)?) } else { visit(&tree) }
            },
        )?;
        ensure!(passed > 0, "none of the {seen} games passes the filters");
        if passed < seen {
            note(format_args!("{passed} of {seen} games pass the filters"));
        }
        note_losses("merging", &library.losses());
        library.into_tree().map_or(Ok(()), |tree| visit(&tree))
    }
}

/// Nothing arrives unless all does, so that a bad file leaves no partial output.
fn deliver<T>(
    output: Option<&OutputFile>,
    write: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    match output {
        Some(output) => {
            let (value, backup) = output.write_with(write)?;
            backup.into_iter().for_each(note);
            Ok(value)
        }
        None => write_when_whole(|| Ok(io::stdout().lock()), write),
    }
}

fn note_losses(cause: impl Display, losses: &[Loss]) {
    if !losses.is_empty() {
        let names: Vec<_> = losses.iter().map(Loss::to_string).collect();
        note(format_args!("{cause} drops {}", names.join(", ")));
    }
}
