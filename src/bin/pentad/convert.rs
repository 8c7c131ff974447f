//! `pentad convert`

use std::path::PathBuf;

use anyhow::{Context, Result};
use pentad::records::{Encoding, FileFormat, Writer};
use pentad_app::convert::Conversion;
use pentad_core::files::OutputFile;

use crate::{
    input::{ChoiceArgs, FilterArgs, STONES},
    options::GameOptions,
    output::{NO_FORMAT, deliver, file_format_parser},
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
#[command(mut_arg("opens_with", |stones| stones.visible_alias("opening")))]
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

pub fn run(args: Args) -> Result<()> {
    let output = args.output.as_deref();
    let format = args.to.or_else(|| FileFormat::named_by(output?)).context(NO_FORMAT)?;
    let kept = if args.overwrite_input { &[] } else { &args.sources[..] };
    let output =
        output.map(|path| OutputFile::apart_from(path, format.into(), kept)).transpose()?;
    let (input, filter) = (args.choice.input(&args.sources, args.options), args.filter.filter()?);
    let conversion = Conversion { input, filter, merges: args.merge, splits_lines: args.lines };
    deliver(output.as_ref(), |stream| {
        let writer = Writer::new(format, stream)?.library_encoding(args.lib_encoding);
        conversion.write(format, writer.keep_encoding(output.is_some()))
    })
}
