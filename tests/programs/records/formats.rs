//! Each format's own rules, with files as their programs write them.

use pentad::game::{Colour, Outcome, Rule, Setup, format_moves, parse_moves};
use pentad::records::{FileFormat, Loss, Mark, Reader, Tree};

use super::{fault, games, lib, node, tree, trees, warnings, written};

pub const RIF: &str = r#"<?xml version="1.0"?>
<database>
<rules><rule id="1" name="Taraguchi-10" category="1"/><rule id="2" name="Swap2" category="2"/></rules>
<players><player id="1" name="Ada" surname="Müller"/><player id="2" name="Bob" surname="Li"/></players>
<tournaments><tournament id="1" name="Cup &amp; Plate" start="2020-01-02" rule="1"/></tournaments>
<games>
<game id="7" tournament="1" black="1" white="2" bresult="0.5" alt="g7,g9">
<move>h8 h9 j10 i9 i8</move><info>a &lt; b</info></game>
<game id="8" rule="2" black="2" white="1" bresult="0"><move/></game>
</games>
</database>
"#;

pub const PLAYOK: &str = r#"[Event "?"]
[Black "ada"]
[White "bob"]
[Result "0-1"]
[GameType "61,15"]

1. h8 h9 2. j10 white 3. -- i9
4. i8 0-1
"#;

#[test]
fn sgf_rows_count_from_the_top_unless_a_rule_number_stands_without_a_program() {
    for (header, expected) in [
        ("", "h9a15"),
        ("RU[Renju]", "h9a15"),
        ("RU[4]AP[Any]", "h9a15"),
        ("RU[4]", "h7a1"),
        ("SZ[19:9]", "h3a9"),
    ] {
        assert_eq!(games(format!("(;{header};B[hg];W[aa])")), expected, "{header}");
    }
    assert_eq!(games("(;AB[hg]RU[0]SZ[15];W[aa])"), "h7a1");
}

#[test]
fn sgf_setups_give_any_stones_and_either_side() {
    for (sgf, black, white, to_move) in [
        ("(;PL[W]AB[hh]AW[aa])", "h8", "a15", Colour::White),
        ("(;SZ[15];AB[hh:jh]AW[aa])", "h8i8j8", "a15", Colour::Black),
        ("(;AB[hh][ih]AW[aa])", "h8i8", "a15", Colour::White),
        ("(;W[hh];B[hg];W[ih])", "h9", "h8i8", Colour::Black),
        ("(;B[hh];B[ih])", "h8i8", "", Colour::White),
        ("(;B[hh];W[hg];AE[hh]AB[hg]AW[aa]PL[W])", "h9", "a15", Colour::White),
        ("(;B[hh];W[hg]PL[W])", "h8", "h9", Colour::White),
        ("(;B[hh]PL[W];PL[W]W[hg])", "h8", "h9", Colour::Black),
        ("(;AB[hh][ih];AE[ih]PL[B])", "h8", "", Colour::Black),
    ] {
        for tree in [tree(sgf), tree(tree(sgf).to_sgf())] {
            let setup = Setup::from(&tree.position(tree.end()).unwrap());
            let stones = [&setup.black, &setup.white].map(|points| format_moves(points));
            assert_eq!((stones, setup.to_move), ([black.into(), white.into()], to_move), "{sgf}");
        }
    }
    let puzzle = Reader::new().parse(b"(;PL[W]AB[hh]AW[aa])").unwrap().remove(0);
    assert_eq!(puzzle.moves, parse_moves("h8a15").unwrap());
    assert_eq!(puzzle.position().unwrap().to_move(), Colour::White);
}

#[test]
fn sgf_keeps_what_it_does_not_know_and_reads_the_renju_sites() {
    let sgf =
        r"(;RU[Soosõrv-8]RE[B+Draw]XY[a\:b][c\]];B[hh]5A[gg]TR[aa:ab]LB[ii:x:y];C[alone]N[n])";
    let expected = r"RU[Soosõrv-8]RE[0]XY[a\:b][c\]]
;B[hh]LB[ii:x:y]OFFER[gg]TR[ab][aa];C[alone]N[n])";
    assert!(tree(sgf).to_sgf().trim_end().ends_with(expected), "{}", tree(sgf).to_sgf());
    for name in ["RIF", "Classic", "Swap-5 free", "soosyrv 8", "SOOSORV", "Taraguchi-10", "山口"]
    {
        assert_eq!(tree(format!("(;RU[{name}])")).rule(), Rule::Renju, "{name}");
    }
}

#[test]
fn sgf_is_written_with_only_the_names_that_other_parsers_take() {
    let sgf = tree("(;T1[a];B[hh]5A[gg];W[hg]5A[?])").to_sgf();
    assert!(sgf.ends_with("TONE[a]\n;B[hh]OFFER[gg];W[hg]FIVEA[?])\n"), "{sgf}");
    let copy = tree(sgf);
    assert_eq!(copy.marks(node(&copy, "h8")).next(), Some(("g9".parse().unwrap(), Mark::Offered)));
}

#[test]
fn an_empty_first_variation_ends_the_main_line() {
    let sgf = "(;B[hh];W[hg](;)(;B[ii]))";
    assert_eq!([games(sgf), games(tree(sgf).to_sgf())], ["h8h9"; 2]);
    assert_eq!(games("(;B[hh](;;W[hg])(;W[ii]))"), "h8h9");
}

#[test]
fn a_slip_in_a_variation_does_not_lock_a_library_away() {
    let sgf = "(;SZ[15];B[hh](;W[hg])(;W[hh])(;W[pp]))";
    let library = tree(sgf);
    assert!(library.position(node(&library, "h8h8")).is_err());
    assert!(library.position(node(&library, "h8 pass")).is_ok());
    assert!(warnings(sgf)[0].contains("\"pp\" is off the 15x15 board"));
}

#[test]
fn a_renlib_library_is_read_whole_and_written_back_byte_for_byte() {
    let nodes: [&[u8]; 6] = [
        b"\x00\x08Root\0\0",
        b"\x78\x14",
        b"\x68\x89\x00\x01Title\x08one\r\ntwo\0\0W5\0\0",
        b"\x00\x00\x01\x40",
        b"\x69\xc0",
        b"\xef\x43\x00\x01z\0",
    ];
    let bytes = lib(&nodes.concat());
    let library = tree(&bytes);
    let [centre, direct] = ["h8", "h8h9"].map(|path| node(&library, path));
    assert_eq!((library.rule(), games(&bytes)), (Rule::Renju, "h8 h9 pass a15".into()));
    assert_eq!(library.comment(direct).unwrap(), "one\ntwo");
    assert_eq!(library.properties(direct).next().unwrap(), ("N", "Title".into()));
    let labels: Vec<_> = library.labels(centre).map(|(at, text)| format!("{at} {text}")).collect();
    assert_eq!(labels, ["h9 W5", "o1 z"]);
    assert_eq!(library.marks(centre).next(), Some(("h8".parse().unwrap(), Mark::Cross)));
    assert_eq!(written(&[tree(library.to_sgf())], FileFormat::Lib), (bytes, vec![]));
}

#[test]
fn renlib_texts_may_be_old_or_in_a_code_page() {
    let comment = |bytes: &[u8], reader: Reader| {
        let library = reader.trees(bytes, "old.lib").unwrap().next().unwrap().unwrap();
        library.comment(library.end()).unwrap()
    };
    assert_eq!(comment(b"\x78\x60s} b\xe1\0", Reader::new()), "så ba");
    let text = encoding_rs::GBK.encode("黑棋必胜，白棋无法防守").0;
    let bytes = lib(&[b"\x78\x48", &*text, b"\0\0"].concat());
    assert_eq!(comment(&bytes, Reader::new()), "黑棋必胜，白棋无法防守");
    let cyrillic = Reader::new().encoding("windows-1251".parse().ok());
    assert_eq!(comment(&lib(b"\x78\x48\xe4\0"), cyrillic), "д");
}

#[test]
fn a_damaged_library_is_named_and_what_precedes_the_damage_follows() {
    for (nodes, cause) in [
        (&b"\x78\x00\x68\xc0"[..], "byte 24: the library is cut short"),
        (b"\x78\x00\x68\x00\x69\x48tex", "cut short"),
        (b"\x78\x00\x68\x00\xf1\x40", "byte 24: 0xf1 is not a point"),
    ] {
        let bytes = lib(nodes);
        let mut trees = Reader::new().trees(&bytes[..], "").unwrap();
        assert!(trees.next().unwrap().unwrap_err().to_string().contains(cause), "{cause}");
        assert_eq!(format_moves(&trees.next().unwrap().unwrap().record().unwrap().moves), "h8h9");
    }
    assert!(fault(b"\xffRenLib\xff\x04\x00").contains("version 4.0"));
}

#[test]
fn renjunet_games_get_their_players_rule_and_offers() {
    let [first, second] = &trees(RIF)[..] else { panic!() };
    let record = first.record().unwrap();
    assert_eq!((record.rule, record.outcome), (Rule::Renju, Some(Outcome::Draw)));
    let texts = [record.black, record.white, record.event, first.comment(Tree::ROOT)];
    assert_eq!(texts.map(Option::unwrap), ["Ada Müller", "Bob Li", "Cup & Plate", "a < b"]);
    assert!(
        first.to_sgf().contains("RU[Taraguchi-10]") && first.to_sgf().contains("OFFER[gi][gg]")
    );
    let won = Some(Outcome::Win(Colour::White));
    assert_eq!((second.rule(), second.details.outcome), (Rule::Standard, won));
    assert!(fault(RIF.replace("i9 i8", "h8")).contains("h8 is already taken (id \"7\")"));
    assert!(fault(&RIF[..RIF.len() - 22]).contains("cut short"));
    let latin = RIF.replace("?>", " encoding='ISO-8859-1'?>");
    let latin = encoding_rs::WINDOWS_1252.encode(&latin).0;
    assert_eq!(trees(latin)[0].details.black.as_deref(), Some("Ada Müller"));
}

#[test]
fn single_games_of_other_programs_are_read() {
    // The last is `h8h9j10` in a stored block of gzip.
    let gzipped =
        b"\x1f\x8b\x08\0\0\0\0\0\0\x03\x01\x07\0\xf8\xffh8h9j10\x73\xaa\xb9\x4c\x07\0\0\0";
    let link = b"Look: https://www.gomocalc.com/#/h8h9j10?from=chat";
    for bytes in [&b"\x03\x70\x61\x54"[..], b"15\n15\n3\n7 7\n6 7\n5 9\n", link, gzipped] {
        assert_eq!(games(bytes), "h8h9j10");
    }
    assert_eq!(games("9\n19\n1\n0 18\n"), "s9");
    assert_eq!(games("\nh8i9j7k6l5"), "h8i9j7k6l5", "its first byte counts the others");
    let game = tree(PLAYOK).record().unwrap();
    assert_eq!((game.rule, game.outcome), (Rule::Standard, Some(Outcome::Win(Colour::White))));
    assert_eq!((game.black.unwrap(), games(PLAYOK.repeat(2)).lines().count()), ("ada".into(), 2));
}

#[test]
fn the_board_decides_a_psq_game() {
    // White makes an overline, play goes on, and Black makes five.
    let moves = parse_moves("n14b1h8b2i8b3j8b5n12b6l14b4k8e1l8").unwrap();
    let lines: String =
        moves.iter().map(|at| format!("{},{},0\n", at.x() + 1, at.y() + 1)).collect();
    for trailer in ["", "A,,\nB,,\n-1,,\n2,Standard\n"] {
        let psq = format!("Piskvorky 15x15, 11:11, 0\n{lines}{trailer}");
        let game = Reader::new().read(psq.as_bytes(), "0_2.PSQ").unwrap().remove(0);
        assert_eq!((game.rule, game.outcome), (Rule::Standard, Some(Outcome::Win(Colour::Black))));
    }
    let psq = b"Piskvorky 15x15, 11:11, 0\n8,8,0\n\"A\",,\nB;;\n-1\n1,Renju\n";
    let game = Reader::new().read(&psq[..], "0_2.PSQ").unwrap().remove(0);
    assert_eq!(game.outcome, Some(Outcome::Win(Colour::White)));
    assert_eq!([game.black.unwrap(), game.white.unwrap()], ["A", "B"]);
}

#[test]
fn text_that_changes_far_into_a_file_is_still_read_right() {
    // Past the first chunk, with a line break and a name astride or beyond its end.
    let filler = "(;B[hh])\r\n".repeat(30_000);
    let bytes = [filler.as_bytes(), b"(;PB[J\xfcrgen M\xfcller])\r\n(;B[hh];W[hh])"].concat();
    let mut trees = Reader::new().trees(&bytes[..], "").unwrap().skip(30_000);
    assert_eq!(trees.next().unwrap().unwrap().details.black.unwrap(), "Jürgen Müller");
    assert_eq!(trees.next().unwrap().unwrap_err().line(), Some(30_002));
}

#[test]
fn each_format_says_what_it_drops() {
    use Loss::*;
    let study = "(;PB[Ada]DT[1];B[hh]C[c]LB[aa:a]TR[bb](;W[hg];B[];W[ig])(;W[ig]))";
    let puzzle = "(;RU[renju]AB[hh][ih][jh]PL[B])";
    let of_one_line = [Variations, Comments, Labels, Marks];
    for (sgf, format, text, losses) in [
        (
            study,
            FileFormat::Pos,
            "h8 h9 pass i9\n",
            [&of_one_line[..], &[Players, Properties]].concat(),
        ),
        (
            study,
            FileFormat::Offset,
            "0,0, 0,1\n",
            [&of_one_line[..], &[Passes, Stones, Players, Properties]].concat(),
        ),
        (puzzle, FileFormat::Pos, "h8 pass i8 pass j8 pass\n", vec![Setup, Rule]),
        (puzzle, FileFormat::Sav, "15\n15\n0\n", vec![Setup, Stones, Rule]),
        ("(;B[hh];W[hg])", FileFormat::Sav, "15\n15\n2\n7 7\n6 7\n", vec![]),
    ] {
        let mut losses = losses;
        losses.sort();
        assert_eq!(written(&[tree(sgf)], format), (text.into(), losses), "{format}");
    }
    assert_eq!(written(&[tree(study)], FileFormat::Lib).1, [Marks, Players, Rule, Properties]);
    let (bytes, losses) = written(&[tree(puzzle)], FileFormat::Lib);
    assert_eq!((games(bytes), losses), ("h8 pass i8 pass j8 pass".into(), vec![Setup]));
}

#[test]
fn endless_lines_and_entries_are_refused() {
    let passes = format!("(;{})", ";B[];W[]".repeat(Reader::MAX_DEPTH));
    let entry = format!("<database><game><move>{}", " ".repeat(2 << 20));
    let deep = format!("<database>{}", "<a>".repeat(200));
    for bytes in
        [passes.into(), lib(&[0; 5000]), "pass ".repeat(3000).into(), entry.into(), deep.into()]
    {
        assert!(fault(&bytes).contains("over the limit"), "{}", fault(&bytes));
    }
}
