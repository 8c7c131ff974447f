//! Game files that come and go inside requests.

use std::{borrow::Cow, io::Cursor, num::NonZero};

use base64::{Engine, prelude::BASE64_STANDARD};
use pentad_core::{
    engine::Control,
    game::{Rule, Size},
};
use pentad_records::{Encoding, FileFormat, Library, Reader, RecordError, Tree, Trees, Writer};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use super::tree::{FlatTree, GameDetails};
use crate::{Fault, fault::Blame, opening_name::spell_out};

pub const MAX_LISTED: usize = 10_000;
/// So many say that something is wrong as well as a million would.
const MAX_BAD_GAMES: usize = 20;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Source {
    /// A file's content, as text.
    text: Option<String>,
    /// A file's content, as bytes in any encoding.
    base64: Option<String>,
    /// The encoding of `base64`, such as `gbk`: by default the one it declares, or else a guess.
    encoding: Option<String>,
    /// The file's name, for messages and for the formats that only a name tells.
    name: String,
    /// Replaces the file's own rule.
    rule: Option<Rule>,
    /// Replaces the file's own size.
    size: Option<Size>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Pick {
    /// The game to give, from 1: by default the first that can be read.
    game: Option<NonZero<usize>>,
    /// Give all games as one tree.
    merge: bool,
}

#[derive(Deserialize, JsonSchema)]
pub struct ConvertOptions {
    /// Stands in place of a file.
    tree: Option<FlatTree>,
    to: Writable,
    /// Give any format as `base64`, in the encoding that it came in.
    #[serde(default)]
    bytes: bool,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Writable(FileFormat);

impl TryFrom<String> for Writable {
    type Error = RecordError;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        name.parse().map(Self)
    }
}

impl JsonSchema for Writable {
    fn schema_name() -> Cow<'static, str> {
        "Format".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let names = Vec::from_iter(FileFormat::WRITABLE.iter().map(|format| format.name()));
        json_schema!({ "type": "string", "enum": names })
    }
}

#[derive(Serialize, JsonSchema)]
pub struct ReadResult {
    /// The format that the file turned out to have, such as `sgf`.
    format: &'static str,
    /// Whether the first warning is about the encoding, which `encoding` can change.
    encoding_in_doubt: bool,
    /// The games that could be read.
    count: usize,
    /// The first 10,000 of them.
    games: Vec<ListedGame>,
    tree: FlatTree,
    /// What was doubtful, could not be read, or was lost in merging.
    warnings: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct ListedGame {
    /// Its number in the file.
    game: usize,
    /// The length of its main line.
    moves: usize,
    #[serde(flatten)]
    details: GameDetails,
}

#[derive(Serialize, JsonSchema)]
pub struct ConvertResult {
    /// The file, unless it is a RenLib library or `bytes` was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    /// The file otherwise.
    #[serde(skip_serializing_if = "Option::is_none")]
    base64: Option<String>,
    /// What the format has no place for, such as `variations`.
    lost: Vec<String>,
    warnings: Vec<String>,
}

pub fn read(source: Source, pick: Pick, control: &Control) -> Result<ReadResult, Fault> {
    let wanted = pick.game.map(NonZero::get);
    if wanted.is_some() && pick.merge {
        return Err(Fault::in_field("game", "give game or merge, not both"));
    }
    let (mut trees, field) = source.trees()?;
    let (mut games, mut count, mut errors) = (Vec::new(), 0, Vec::new());
    let (mut picked, mut library) = (None, Library::new());
    for (game, tree) in (1..).zip(&mut trees) {
        Fault::if_stopped(control)?;
        let tree = match tree {
            Err(error) if wanted == Some(game) => return Err(Fault::in_field(field, error)),
            Err(error) => {
                errors.extend((errors.len() < MAX_BAD_GAMES).then(|| error.to_string()));
                continue;
            }
            Ok(tree) => tree,
        };
        count += 1;
        games.extend((count <= MAX_LISTED).then(|| ListedGame::of(game, &tree)));
        if pick.merge {
            library.add(&tree).blame("merge")?;
        } else if picked.is_none() && wanted.is_none_or(|wanted| wanted == game) {
            picked = Some(tree);
        }
    }
    let losses = library.losses().into_iter().map(|loss| format!("merging drops {loss}"));
    let Some(tree) = picked.or(library.into_tree()) else {
        return Err(match errors.first() {
            Some(error) if count == 0 => Fault::in_field(field, error),
            _ => Fault::in_field("game", format_args!("the file has only {count} of them")),
        });
    };
    let cut = (errors.len() == MAX_BAD_GAMES).then(|| "further bad games are not named".into());
    let warnings = texts(trees.warnings()).into_iter().chain(errors).chain(cut).chain(losses);
    let (format, tree) = (trees.format().name(), FlatTree::of(&tree).blame(field)?);
    let encoding_in_doubt = trees.encoding_note().is_some();
    Ok(ReadResult { format, encoding_in_doubt, count, games, tree, warnings: warnings.collect() })
}

pub fn convert(
    source: Source,
    ConvertOptions { tree, to: Writable(format), bytes: wants_bytes }: ConvertOptions,
    control: &Control,
) -> Result<ConvertResult, Fault> {
    let (mut bytes, mut warnings) = (Vec::new(), Vec::new());
    let mut writer = Writer::new(format, &mut bytes).blame("to")?.keep_encoding(wants_bytes);
    if let Some(tree) = tree {
        source.refuse_beside_a_tree()?;
        writer.write(&tree.assemble()?).blame("to")?;
    } else {
        let (mut trees, field) = source.trees()?;
        for tree in &mut trees {
            Fault::if_stopped(control)?;
            writer.write(&tree.blame(field)?).blame("to")?;
        }
        warnings = texts(trees.warnings());
    }
    let lost = texts(writer.finish().blame("to")?);
    let (text, base64) = match wants_bytes || format == FileFormat::Lib {
        true => (None, Some(BASE64_STANDARD.encode(bytes))),
        false => (Some(String::from_utf8(bytes).map_err(Fault::failed)?), None),
    };
    Ok(ConvertResult { text, base64, lost, warnings })
}

fn texts(items: Vec<impl ToString>) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}

impl Source {
    /// The file's games, and the field that held it.
    pub fn trees(mut self) -> Result<(Trees<'static>, &'static str), Fault> {
        let named = self.encoding.map(|name| name.parse()).transpose().blame("encoding")?;
        // In a file, an opening's name is a title. A text without a file's name may be typed.
        let typed = self.text.as_deref().filter(|_| self.name.is_empty());
        if let Some(moves) = typed.and_then(|it| spell_out(it, self.size.unwrap_or_default())) {
            (self.text, self.rule) = (Some(moves), self.rule.or(Some(Rule::Renju)));
        }
        let (bytes, encoding, field) = match (self.text, self.base64) {
            (Some(_), None) if named.is_some() => {
                return Err(Fault::in_field("encoding", "this is for base64, not for text"));
            }
            (Some(text), None) => (text.into_bytes(), Some(Encoding::UTF_8), "text"),
            (None, Some(mut base64)) => {
                base64.retain(|symbol| !symbol.is_ascii_whitespace());
                (BASE64_STANDARD.decode(base64).blame("base64")?, named, "base64")
            }
            _ => return Err(Fault::in_field("text", "give the file as text or else as base64")),
        };
        let reader = Reader::new().rule(self.rule).size(self.size).encoding(encoding);
        let reader = reader.encoding_option("the encoding option");
        Ok((reader.trees(Cursor::new(bytes), &self.name).blame(field)?, field))
    }

    fn refuse_beside_a_tree(&self) -> Result<(), Fault> {
        let given = [
            ("text", self.text.is_some()),
            ("base64", self.base64.is_some()),
            ("encoding", self.encoding.is_some()),
            ("rule", self.rule.is_some()),
            ("size", self.size.is_some()),
        ];
        match given.into_iter().find(|&(_, is_given)| is_given) {
            Some((field, _)) => Err(Fault::in_field(field, "this is for a file, not for a tree")),
            None => Ok(()),
        }
    }
}

impl ListedGame {
    fn of(game: usize, tree: &Tree) -> Self {
        let moves = tree.main_line().filter_map(|node| tree.move_at(node)).count();
        Self { game, moves, details: GameDetails::of(tree) }
    }
}
