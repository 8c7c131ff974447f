//! What every fuzz target does with its bytes.

use pentad::game::Move;
use pentad::records::{FileFormat, Library, Reader, Tree, Writer};

/// Reads a file. Whatever it holds must merge, and be written so that it reads again.
pub fn exercise(bytes: &[u8]) {
    let Ok(trees) = Reader::new().trees(bytes, "") else { return };
    let mut library = Library::new().joining_mirror_images();
    for tree in trees.take(20).flatten() {
        tree.record().expect("a main line is checked as it is read");
        let _ = library.add(&tree);
        FileFormat::WRITABLE.iter().for_each(|&format| write_and_read(&tree, format));
    }
}

fn moves(tree: &Tree) -> Vec<Move> {
    tree.descendants(Tree::ROOT).filter_map(|node| tree.move_at(node)).collect()
}

fn write_and_read(tree: &Tree, format: FileFormat) {
    let mut bytes = Vec::new();
    let mut writer = Writer::new(format, &mut bytes).unwrap();
    // A library joins equal moves, which can bring a variation's slip into the main line.
    let may_be_refused = format == FileFormat::Lib && tree.has_variations();
    if writer.write(tree).and_then(|()| writer.finish()).is_err() {
        return;
    }
    let copy = Reader::new().size(tree.size()).trees(&bytes[..], "").unwrap().next().unwrap();
    match copy {
        Ok(copy) if format == FileFormat::Sgf => {
            assert_eq!(moves(&copy), moves(tree));
        }
        Ok(_) => {}
        Err(error) => assert!(may_be_refused, "{format}: {error}"),
    }
}
