//! One encoding for a file, in reading and in writing.

use encoding_rs::{BIG5, GBK, SHIFT_JIS, UTF_8, WINDOWS_1251};
use pentad::records::{FileFormat, Library, Loss, Reader, Tree, Writer};

use super::{fault, games, lib, tree, trees, warnings, written};

const COMMENT: &str = "黑棋必胜，白棋无法防守";

fn commented_lib(text: &[u8]) -> Vec<u8> {
    let mut bytes = lib(&[b"\x00\x48", text, b"\0"].concat());
    bytes.resize(bytes.len().next_multiple_of(2), 0);
    bytes
}

fn saved(trees: &[Tree], format: FileFormat) -> (Vec<u8>, Vec<Loss>) {
    let mut bytes = Vec::new();
    let mut writer = Writer::new(format, &mut bytes).unwrap().keep_encoding(true);
    trees.iter().for_each(|tree| writer.write(tree).unwrap());
    let losses = writer.finish().unwrap();
    (bytes, losses)
}

#[test]
fn a_guess_is_always_named_and_a_named_encoding_is_obeyed() {
    // The first is also valid UTF-8, and the last ends in the byte of a backslash.
    let texts =
        [(GBK, "唯一"), (BIG5, "必勝"), (WINDOWS_1251, "да"), (UTF_8, "é"), (SHIFT_JIS, "性能")];
    for (encoding, text) in texts {
        let sgf = format!("(;C[{text}];B[hh];W[ii])");
        for bytes in [encoding.encode(&sgf).0.into_owned(), commented_lib(&encoding.encode(text).0)]
        {
            let notes = warnings(&bytes);
            assert!(notes.len() == 1 && notes[0].contains("is a guess"), "{text}: {notes:?}");
            assert!(notes[0].ends_with("--encoding chooses another"));
            let reader = Reader::new().encoding(encoding.name().parse().ok());
            let mut named = reader.trees(&bytes[..], "").unwrap();
            assert_eq!(named.next().unwrap().unwrap().comment(Tree::ROOT).unwrap(), text);
            assert_eq!(named.warnings(), []);
        }
    }
}

#[test]
fn text_that_needs_no_guess_gets_no_note() {
    for text in ["(;C[plain])", "(;CA[UTF-8]C[é])", "\u{feff}(;CA[GBK]C[é])", "Партии\nh8i9"]
    {
        assert_eq!(warnings(text), [""; 0], "{text}");
    }
    assert_eq!(warnings(super::imports::PUZZLES.replace("One", "一")), [""; 0]);
    assert_eq!(warnings(commented_lib(b"plain")), [""; 0]);
}

#[test]
fn a_declared_encoding_holds_for_the_whole_file() {
    let bytes = GBK.encode("(;CA[gb2312]C[唯一];B[hh])").0;
    assert_eq!(tree(&bytes).comment(Tree::ROOT).unwrap(), "唯一");
    assert!(warnings(&bytes)[0].contains("GBK, as it declares, though it may be UTF-8"));
    assert!(warnings(b"(;CA[UTF-8]C[caf\xe9])")[0].contains("UTF-8, which some text does not fit"));
    let joined = "(;CA[latin1];B[hh])\n(;CA[UTF-8]C[é])";
    assert!(warnings(joined).last().unwrap().starts_with("f:2: this game declares UTF-8"));
    assert_eq!(tree("(;C[not CA[big5\\] é])").comment(Tree::ROOT).unwrap(), "not CA[big5] é");
}

#[test]
fn no_text_swallows_the_moves_after_it() {
    // A character cut in half, a second byte that is a backslash, and one that was escaped.
    for (declared, text) in [
        ("CA[GBK]", &b"\xba\xda\xca"[..]),
        ("CA[windows-1252]", b"\x94\\"),
        ("", b"\x90\xab\x94\\"),
        ("CA[Shift_JIS]", b"\x94\\\\"),
    ] {
        let start = format!("(;{declared};B[hh]C[");
        let bytes = [start.as_bytes(), text, b"];W[ii]C[", text, b"])"].concat();
        assert_eq!(games(bytes), "h8i7", "{declared} {text:?}");
    }
    // The same where the first chunk ends, before each of the three bytes.
    for shift in 0..3 {
        let mut bytes = b"(;CA[windows-1252];B[hh]C[\xe9".to_vec();
        bytes.resize((320 << 10) - 256 - shift, b' ');
        bytes.extend(b"\x94\\];W[ii]C[".iter().chain(&[b' '; 300]).chain(b"])"));
        assert_eq!(games(bytes), "h8i7", "{shift}");
    }
    // These end in the byte of a bracket, and are whole.
    let text = "也;因[黑]，設(包)";
    let bytes = BIG5.encode(&format!("(;CA[Big5]C[{}])", text.replace(']', "\\]"))).0.into_owned();
    assert_eq!(tree(bytes).comment(Tree::ROOT).unwrap(), text);
}

#[test]
fn an_error_names_a_doubtful_encoding() {
    assert!(fault(b"(;CA[UTF-8];B[hh]C[\x94\\])").contains("--encoding chooses another"));
}

#[test]
fn a_character_astride_two_chunks_does_not_mislead_the_guess() {
    let start = format!("(;{}C[", " ".repeat((256 << 10) - 5));
    let bytes = GBK.encode(&format!("{start}{COMMENT}])")).0.into_owned();
    assert_eq!(tree(bytes).comment(Tree::ROOT).unwrap(), COMMENT);
}

#[test]
fn a_library_stays_in_its_encoding_while_that_holds_every_text() {
    for encoding in [GBK, UTF_8] {
        let bytes = commented_lib(&encoding.encode(COMMENT).0);
        let branch = tree(&bytes).branch(Tree::ROOT);
        assert_eq!(written(&[branch], FileFormat::Lib), (bytes, vec![]));
    }
    let mut library = Library::new();
    library.add(&tree("(;RU[renju]C[좋은 수])")).unwrap();
    library.add(&tree(commented_lib(&GBK.encode(COMMENT).0))).unwrap();
    let (bytes, losses) = written(&[library.into_tree().unwrap()], FileFormat::Lib);
    assert_eq!(losses, [Loss::Encoding]);
    assert_eq!(tree(bytes).comment(Tree::ROOT).unwrap(), format!("좋은 수\n{COMMENT}"));
}

#[test]
fn sgf_and_psq_stay_in_their_encoding_where_every_parser_can_follow() {
    let sgf = tree(format!("(;C[{COMMENT}];B[hh])")).to_sgf();
    let in_gbk = GBK.encode(&sgf.replace("UTF-8", "GBK").repeat(2)).0.into_owned();
    assert_eq!(saved(&trees(&in_gbk), FileFormat::Sgf), (in_gbk.clone(), vec![]));
    assert_eq!(written(&trees(&in_gbk), FileFormat::Sgf).0, sgf.repeat(2).as_bytes());

    // GBK lacks the first, and ends the second in the byte of a bracket.
    for other in ["좋은 수", "乚"] {
        let mut all = trees(&in_gbk);
        all.push(tree(format!("(;C[{other}])")));
        let in_utf8 = all.iter().map(Tree::to_sgf).collect::<String>().into_bytes();
        assert_eq!(saved(&all, FileFormat::Sgf), (in_utf8, vec![Loss::Encoding]));
    }

    let psq =
        "Piskvorky 15x15, 0:0, 0\r\n8,8,0\r\nВладимир\r\nИрина\r\n-1\r\n-1,rule=freestyle\r\n";
    let psq = WINDOWS_1251.encode(psq).0.into_owned();
    assert_eq!(saved(&trees(&psq), FileFormat::Psq), (psq.clone(), vec![]));
    let as_sgf = String::from_utf8(saved(&trees(&psq), FileFormat::Sgf).0).unwrap();
    assert!(as_sgf.contains("PB[Владимир]") && games(as_sgf) == "h8");
}
