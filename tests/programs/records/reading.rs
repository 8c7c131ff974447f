//! Files as programs write them and as people save them.

use std::io::{self, Read};

use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use pentad::game::{Colour, Outcome, Rule, format_moves};
use pentad::records::{Reader, Record};

/// The game `h8i9g10` in each format.
const CLEAN: [&str; 4] = [
    "h8i9g10\n",
    "0,0, 1,1, -1,2\n",
    "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,12\n7,10,7\n0\n",
    "(;GM[4]SZ[15]\n;B[hh];W[ig]\n;B[gf])\n",
];

fn one(bytes: impl AsRef<[u8]>) -> Record {
    let mut games = Reader::new().parse(bytes.as_ref()).unwrap();
    assert_eq!(games.len(), 1);
    games.remove(0)
}

fn moves(bytes: impl AsRef<[u8]>) -> String {
    format_moves(&one(bytes).moves)
}

#[test]
fn every_format_reads_the_same_however_it_was_saved() {
    for clean in CLEAN {
        let texts = [
            clean.to_owned(),
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', " \t\n\n"),
            clean.replace('\n', " # a note\n"),
            clean.replace(',', " ; "),
            clean.to_uppercase(),
            clean.to_lowercase(),
            clean.trim().to_owned(),
            format!("\n# (a title)\n// by me\n; today\n{clean}# the end\n\x1a"),
        ];
        for text in texts.into_iter().flat_map(|text| [format!("\u{feff}{text}"), text]) {
            let marked = || format!("\u{feff}{text}").encode_utf16().collect::<Vec<_>>();
            let utf16 = |order: fn(u16) -> [u8; 2]| marked().into_iter().flat_map(order).collect();
            for bytes in
                [text.as_bytes().to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
            {
                assert_eq!(moves(bytes), "h8i9g10", "{text:?}");
            }
        }
    }
}

#[test]
fn moves_may_be_separated_and_numbered() {
    for text in
        ["h8 i9, g10", "1. h8 2.i9 3. g10", "h8-i9-g10", "\"h8\";\"i9\";g10;;", ";h8;i9;g10"]
    {
        assert_eq!(moves(text), "h8i9g10", "{text}");
    }
}

#[test]
fn names_in_old_encodings_are_read() {
    for (encoding, name) in [
        (WINDOWS_1252, "José"),
        (WINDOWS_1252, "Jürgen Müller"),
        (WINDOWS_1250, "Jiří Dvořák"),
        (WINDOWS_1251, "Владимир Сушков"),
        (GBK, "中国五子棋冠军"),
        (SHIFT_JIS, "なかむら表"), // Its last byte is a backslash.
    ] {
        for declaration in [String::new(), format!("CA[{}]", encoding.name())] {
            let text = format!("(;{declaration}PB[{name}]PW[Bob];B[hh])");
            let game = one(encoding.encode(&text).0);
            assert_eq!((game.black.unwrap(), game.white.unwrap()), (name.into(), "Bob".into()));
        }
    }
    let psq = b"Piskvorky 15x15, 11:11, 0\n8,8,0\nRen\xe9e\nBob\n0\n";
    assert_eq!(one(psq).black.unwrap(), "Renée");
}

#[test]
fn sgf_follows_the_main_line_of_any_editor() {
    assert_eq!(moves("(;GM[1]RU[Japanese];B[hh](;W[ig](;B[gf])(;B[aa]))(;W[hh]))"), "h8i9g10");
    assert_eq!(moves("(;AddBlack[hh:hi]AW[aa];W[bb];B[];W[tt])"), "h7a15h8b14");
    assert_eq!(moves("(;SZ[20];B[tt])"), "t1");
    assert_eq!(one("(;B[ss])").size.to_string(), "19");
    let game = one("(;SZ[19:15]RU[RIF]RE[W+R]C[a\\]\\\\\\\nb(;];B[hh]C[c])");
    assert_eq!((game.rule, game.size.to_string()), (Rule::Renju, "19x15".into()));
    assert_eq!(game.outcome, Some(Outcome::Win(Colour::White)));
    assert_eq!(Vec::from_iter(game.comments), [(0, "a]\\b(;".into()), (1, "c".into())]);
}

#[test]
fn psq_trailers_give_players_rule_and_result() {
    let game = one("Piskvorky 15x15, 11:11, 1\n8,8,0\n5row.exe\nBob\n15\n");
    assert_eq!((game.black.unwrap(), game.white.unwrap()), ("Bob".into(), "5row.exe".into()));

    let judged = "Piskvorky 15x15, 11:11, 0\n8,8,0\nAda\nBob\n-1\n1,Renju\n";
    assert_eq!((one(judged).rule, one(judged).outcome), (Rule::Renju, None));
    let named = Reader::new().read(judged.as_bytes(), "0_1_2_2.psq").unwrap();
    assert_eq!(named[0].outcome, Some(Outcome::Win(Colour::White)));

    let on_a_taken_point = one("Piskvorky 15x15, 11:11, 0\n8,8,0\n8,8,0\nAda\nBob\n-1\n1,Renju\n");
    assert_eq!(format_moves(&on_a_taken_point.moves), "h8");
    assert_eq!(on_a_taken_point.outcome, Some(Outcome::Win(Colour::Black)));
}

#[test]
fn a_given_rule_and_size_beat_the_files() {
    let size = "20".parse().ok();
    for text in CLEAN {
        let games = Reader::new().rule(Rule::Caro).size(size).parse(text.as_bytes()).unwrap();
        assert_eq!((games[0].rule, Some(games[0].size)), (Rule::Caro, size));
    }
}

#[test]
fn errors_name_the_file_the_line_and_the_cause() {
    for (text, expected) in [
        ("h8\n\nh8i9h8", "f:3: move 3: h8 is already taken"),
        ("h8\r\nt20", "f:2: move 1: t20 is off the 15x15 board"),
        ("h8\nh8 8i", "f:2: \"8i\" is not a point"),
        ("h8\n#REF!,i9", "f:2: \"#REF!\" is not a point"),
        ("0,0\n1,1, 2", "f:2: the last offset lacks"),
        ("0,0, 1,x", "f:1: \"x\" is not an offset"),
        ("0,0, 300,0", "f:1: move 2: 300,0 is off"),
        ("Piskvorky 99x99, 0:0, 0", "f:1: \"99x99\" is not a board size"),
        ("Piskvorky 15x15\n8,8,0\n0,8,0\n", "f:3: \"0,8,0\" is not a move"),
        ("Piskvorky 15x15\n8,8,0\n9,x,0\n0", "f:3: \"9,x,0\" is not a move"),
        ("Piskvorky 15x15\n8,8,0\nx,8,0\n9,9,0\n0", "f:3: \"x,8,0\" is neither a move"),
        ("(;B[hh]\n;B[ii])", "f: game 1: the stones cannot be placed in turns"),
        ("(;B[hh]\n;W[hh])", "f:2: move 2: h8 is already taken"),
        ("(;\nAB[aa:ac]AW[ab])", "f:2: a14 is given twice"),
        ("(;RU[Pente])", "f:1: the rule \"Pente\" is unknown"),
        ("(;B[hh])\n(;B[hh]\n", "f:2: this game lacks its closing )"),
        ("(;B[hh])\n;W[ii])", "f:2: expected the ( that starts a game"),
        ("(;\nC[a\\])", "f:2: this [ is never closed"),
        ("PK\x03\x04\0", "f:1: binary data"),
        ("# nothing\n", "f: no game found"),
    ] {
        let error = Reader::new().read(text.as_bytes(), "f").unwrap_err().to_string();
        assert!(error.starts_with(expected), "{text:?} gave {error}");
    }
}

#[test]
fn the_stated_limits_hold() {
    let nested = |depth| "(;".repeat(depth) + &")".repeat(depth);
    assert!(Reader::new().parse(nested(Reader::MAX_NESTING).as_bytes()).is_ok());
    let too_deep = Reader::new().parse(nested(Reader::MAX_NESTING + 1).as_bytes());
    let endless = Reader::new().read(io::repeat(b' '), "endless");
    let crowded = io::Cursor::new("a1\n".repeat(Reader::MAX_GAMES)).chain(&b"a1"[..]);
    for refused in [too_deep, endless, Reader::new().read(crowded, "crowded")] {
        assert!(refused.unwrap_err().to_string().contains("over the limit"));
    }
}
