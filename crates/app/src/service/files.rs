//! Game files that come and go inside requests.

use std::{borrow::Cow, collections::BTreeMap, io::Cursor, iter, num::NonZero};

use base64::{Engine, prelude::BASE64_STANDARD};
use pentad_core::{
    engine::Control,
    game::{Rule, Size},
};
use pentad_records::{
    Encoding, FileFormat, Library, Reader, RecordError, Tree, Trees, Writer,
    nodes::{Assembly, Origin},
};
use pentad_results::is_results;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use super::{
    packed::PackedTree,
    tree::{FlatTree, GameDetails},
};
use crate::{Fault, fault::Blame, opening_name::spell_out, session::Listener};

pub const MAX_LISTED: usize = 10_000;
/// So many say that something is wrong as well as a million would.
const MAX_BAD_GAMES: usize = 20;
const GAMES_PER_PROGRESS: usize = 2000;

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
    /// With `merge`: a tree that comes before the games. Mirror images of its lines are joined to them.
    into: Option<PackedTree>,
    /// Give the `tree` in its packed form.
    packed: bool,
    /// Trees that take the place of the file's games with these numbers, or follow its last.
    edited: Vec<(usize, PackedTree)>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum AnyTree {
    Flat(FlatTree),
    Packed(PackedTree),
}

/// How far a file of many games has been read.
#[derive(Serialize, JsonSchema)]
pub struct ReadProgress {
    games: usize,
}

#[derive(Deserialize, JsonSchema)]
pub struct ConvertOptions {
    /// Stands in place of a file.
    tree: Option<FlatTree>,
    /// So does this.
    packed: Option<PackedTree>,
    to: Writable,
    /// The encoding to write, in place of the one that it came in. It implies `bytes`.
    to_encoding: Option<String>,
    /// Pass over a bad game with a warning.
    #[serde(default)]
    skip_bad: bool,
    /// As in `read`.
    #[serde(default)]
    edited: Vec<(usize, PackedTree)>,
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
    tree: AnyTree,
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

pub fn read(
    source: Source,
    pick: Pick,
    control: &Control,
    mut listener: Listener<ReadProgress>,
) -> Result<ReadResult, Fault> {
    let wanted = pick.game.map(NonZero::get);
    if wanted.is_some() && pick.merge {
        return Err(Fault::in_field("game", "give game or merge, not both"));
    }
    let (mut picked, mut library) = (None, Library::new());
    if let Some(base) = pick.into {
        if !pick.merge {
            return Err(Fault::in_field("into", "this needs merge"));
        }
        // The tree's own lines stay apart, even where they mirror each other.
        library.add(&base.assemble("into")?).blame("into")?;
        library = library.joining_mirror_images();
    }
    let edited = assemble_all(pick.edited)?;
    let (mut trees, field) = source.trees()?;
    let (mut games, mut count, mut bad) = (Vec::new(), 0, BadGames::default());
    for (game, tree) in with_edits(&mut trees, edited) {
        Fault::if_stopped(control)?;
        if let Some(listener) = listener.as_mut().filter(|_| game % GAMES_PER_PROGRESS == 0) {
            listener(&ReadProgress { games: game });
        }
        let tree = match tree {
            Err(error) if wanted == Some(game) => return Err(Fault::in_field(field, error)),
            Err(error) => {
                bad.note(&error);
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
    let Some(tree) = picked.or(library.into_tree()).filter(|_| count > 0) else {
        return Err(match bad.0.first() {
            Some(error) if count == 0 => Fault::in_field(field, error),
            _ => Fault::in_field("game", format_args!("the file has only {count} of them")),
        });
    };
    let warnings = texts(trees.warnings()).into_iter().chain(bad.0).chain(losses).collect();
    let tree = match pick.packed {
        true => PackedTree::of(&tree).map(AnyTree::Packed),
        false => FlatTree::of(&tree).map(AnyTree::Flat),
    };
    let (format, encoding_in_doubt) = (trees.format().name(), trees.encoding_note().is_some());
    Ok(ReadResult { format, encoding_in_doubt, count, games, tree: tree.blame(field)?, warnings })
}

pub fn convert(
    source: Source,
    options: ConvertOptions,
    control: &Control,
) -> Result<ConvertResult, Fault> {
    let ConvertOptions { tree, packed, to: Writable(format), to_encoding, skip_bad, .. } = options;
    let encoding = to_encoding.map(|name| name.parse()).transpose().blame("to_encoding")?;
    let wants_bytes = options.bytes || encoding.is_some();
    let (mut bytes, mut warnings) = (Vec::new(), Vec::new());
    let writer = Writer::new(format, &mut bytes).blame("to")?;
    let mut writer = writer.keep_encoding(wants_bytes).library_encoding(encoding);
    let mut write = |tree| match encoding {
        Some(encoding) => writer.write(&as_if_from(Origin { format, encoding }, tree)).blame("to"),
        None => writer.write(&tree).blame("to"),
    };
    let given = match (tree, packed) {
        (Some(_), Some(_)) => {
            return Err(Fault::in_field("packed", "give tree or packed, not both"));
        }
        (Some(tree), None) => Some(tree.assemble()),
        (None, packed) => packed.map(|packed| packed.assemble("packed")),
    };
    if let Some(tree) = given {
        source.refuse_beside_a_tree(!options.edited.is_empty())?;
        write(tree?)?;
    } else {
        let (edited, mut bad) = (assemble_all(options.edited)?, BadGames::default());
        let (mut trees, field) = source.trees()?;
        for (_, tree) in with_edits(&mut trees, edited) {
            Fault::if_stopped(control)?;
            match tree {
                Err(error) if skip_bad => bad.note(&error),
                tree => write(tree.blame(field)?)?,
            }
        }
        warnings = [texts(trees.warnings()), bad.0].concat();
    }
    let lost = texts(writer.finish().blame("to")?);
    let (text, base64) = match wants_bytes || format == FileFormat::Lib {
        true => (None, Some(BASE64_STANDARD.encode(bytes))),
        false => (Some(String::from_utf8(bytes).map_err(Fault::failed)?), None),
    };
    Ok(ConvertResult { text, base64, lost, warnings })
}

/// A writer keeps to the code page that a tree came in.
fn as_if_from(origin: Origin, tree: Tree) -> Tree {
    let mut assembly = Assembly::new(tree.rule(), tree.size(), tree.to_move(Tree::ROOT));
    assembly.tree = tree;
    assembly.set_origin(origin);
    assembly.tree
}

fn assemble_all(edited: Vec<(usize, PackedTree)>) -> Result<BTreeMap<usize, Tree>, Fault> {
    let trees = edited.into_iter().enumerate();
    trees
        .map(|(index, (game, tree))| Ok((game, tree.assemble(&format!("edited[{index}][1]"))?)))
        .collect()
}

/// Each game and its number.
fn with_edits(
    trees: &mut Trees,
    mut edited: BTreeMap<usize, Tree>,
) -> impl Iterator<Item = (usize, Result<Tree, RecordError>)> {
    let mut games = (1..).zip(trees.fuse());
    iter::from_fn(move || match games.next() {
        Some((game, tree)) => Some((game, edited.remove(&game).map_or(tree, Ok))),
        None => edited.pop_first().map(|(game, tree)| (game, Ok(tree))),
    })
}

/// The warnings about games that were passed over.
#[derive(Default)]
struct BadGames(Vec<String>);

impl BadGames {
    fn note(&mut self, error: &RecordError) {
        match self.0.len() {
            ..MAX_BAD_GAMES => self.0.push(error.to_string()),
            MAX_BAD_GAMES => self.0.push("further bad games are not named".into()),
            _ => {}
        }
    }
}

fn texts(items: Vec<impl ToString>) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}

fn decode(mut base64: String) -> Result<Vec<u8>, Fault> {
    base64.retain(|symbol| !symbol.is_ascii_whitespace());
    BASE64_STANDARD.decode(base64).blame("base64")
}

impl Source {
    /// The file, its name and its field, if it holds the results of a match.
    pub fn match_results(&self) -> Option<(Vec<u8>, &str, &'static str)> {
        let (bytes, field) = match (&self.text, &self.base64) {
            (Some(text), None) => (text.clone().into_bytes(), "text"),
            (None, Some(base64)) => (decode(base64.clone()).ok()?, "base64"),
            _ => return None,
        };
        is_results(&bytes).then_some((bytes, &self.name, field))
    }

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
            (None, Some(base64)) => (decode(base64)?, named, "base64"),
            _ => return Err(Fault::in_field("text", "give the file as text or else as base64")),
        };
        let reader = Reader::new().rule(self.rule).size(self.size).encoding(encoding);
        let reader = reader.encoding_option("the encoding option");
        Ok((reader.trees(Cursor::new(bytes), &self.name).blame(field)?, field))
    }

    fn refuse_beside_a_tree(&self, has_edits: bool) -> Result<(), Fault> {
        let given = [
            ("text", self.text.is_some()),
            ("base64", self.base64.is_some()),
            ("encoding", self.encoding.is_some()),
            ("rule", self.rule.is_some()),
            ("size", self.size.is_some()),
            ("edited", has_edits),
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
