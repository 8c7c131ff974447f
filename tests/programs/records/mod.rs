//! Game files, diagrams, reviews and openings, through the library and the commands.

mod analysis;
mod commands;
mod convert;
mod encodings;
mod formats;
mod imports;
mod properties;
mod reading;
mod trees;
mod typed;

use pentad::game::{Move, Rule, Size, parse_moves};
use pentad::records::{FileFormat, Format, Loss, NodeId, Reader, Record, Tree, Writer};

fn record(rule: Rule, moves: &str) -> Record {
    Record::new(rule, Size::default(), parse_moves(moves).unwrap())
}

fn trees(bytes: impl AsRef<[u8]>) -> Vec<Tree> {
    Reader::new().trees(bytes.as_ref(), "f").unwrap().map(Result::unwrap).collect()
}

fn tree(bytes: impl AsRef<[u8]>) -> Tree {
    let [tree] = trees(bytes).try_into().unwrap();
    tree
}

fn node(tree: &Tree, path: &str) -> NodeId {
    tree.find(&Move::parse_line(path).unwrap()).unwrap()
}

fn fault(bytes: impl AsRef<[u8]>) -> String {
    let trees = Reader::new().trees(bytes.as_ref(), "f");
    trees.and_then(Iterator::collect::<Result<Vec<_>, _>>).unwrap_err().to_string()
}

fn warnings(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let mut trees = Reader::new().trees(bytes.as_ref(), "f").unwrap();
    trees.by_ref().for_each(drop);
    trees.warnings().iter().map(ToString::to_string).collect()
}

fn written(trees: &[Tree], format: FileFormat) -> (Vec<u8>, Vec<Loss>) {
    let mut bytes = Vec::new();
    let mut writer = Writer::new(format, &mut bytes).unwrap();
    trees.iter().for_each(|tree| writer.write(tree).unwrap());
    let losses = writer.finish().unwrap();
    (bytes, losses)
}

/// A RenLib library of these nodes.
fn lib(nodes: &[u8]) -> Vec<u8> {
    [b"\xffRenLib\xff\x03\x04", &[0xff; 10][..], nodes].concat()
}

/// The games in a file, as pos.
fn games(bytes: impl AsRef<[u8]>) -> String {
    let line = |tree: &Tree| tree.record().unwrap().to_text(Format::Pos);
    trees(bytes).iter().map(line).collect::<String>().trim_end().to_owned()
}
