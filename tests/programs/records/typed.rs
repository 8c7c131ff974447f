//! What people type and paste.

use pentad::game::{Colour, Outcome, Rule, format_moves};

use super::formats::{PLAYOK, RIF};
use super::imports::{CONTEST, LINKS, OFFLINE, PUZZLES, REC};
use super::{fault, games, tree, warnings};

#[test]
fn typed_lists_are_one_game_or_many_as_their_numbers_say() {
    for text in [
        "1. h8 i9\n2. j10 g7\n3. h9",
        "1 h8\n2 i9\n3 j10\n4 g7\n5 h9\n1-0",
        "1. h8 i9 2. j10\ng7 3. h9 1/2-1/2",
        "1) H8 2) I9 3) J10 4) G7 5) H9.",
        "Cup 2026, round 3\n2026-01-02\nno;black;white\n1;h8;i9\n2;j10;g7\n3;h9;",
        "１．ｈ８，ｉ９　２．ｊ１０、ｇ７　３．ｈ９（黑胜）",
        "[h8, i9, j10, g7, h9]",
        "1. h8\n1... i9\n2. j10 2... g7\n3. h9",
        "No.\tSide\tMove\n1\tBlack\th8\n2\tWhite\ti9\n3\tB\tj10\n4\tW\tg7\n5\tB\th9",
        "黑1 h8 白2 i9 黑3 j10 白4 g7 黑5 h9 黑方胜",
        "1. h8 i9\n2. j10 g7\n---\n3. h9 Result: 1-0 (Black won on time)",
        "D4: 《h8·i9·j10·g7·h9》",
        "https://www.gomocalc.com/#/h8,i9,j10,g7,h9",
        "Game 1: h8_i9_j10_g7_h9! Black wins",
    ] {
        assert_eq!(
            (games(text), warnings(text)),
            ("h8i9j10g7h9".into(), Vec::<String>::new()),
            "{text}"
        );
    }
    for text in [
        "1. h8i9\n2. h8h9j10",
        "1. h8 i9\n\nSecond game\n1. h8 h9\n2. j10",
        "opening,moves\nD4,h8i9\nI7,h8,h9,j10",
        "id,moves,best\n1,h8i9,g7\n2,h8h9j10,g7",
        "15x15\nD4 openings\nh8i9\nh8h9j10",
        "id,moves\n1,h8i9\n2,h8h9j10",
        "black,moves,result\n\"Li, Bob\",h8i9,1-0\nAda,\"h8,h9,j10\",0-1",
    ] {
        assert_eq!(games(text), "h8i9\nh8h9j10", "{text}");
    }
    assert!(warnings("1. h8 i9\n2. j10 g7\nh9 h7")[0].contains("3: without a number"));
    assert!(warnings("https://example.org/h8i9\nh8h9")[0].contains("is passed over"));
    assert_eq!(games("1. h8 i9\nA strong reply\n2. j10"), "h8i9j10");
    assert!(warnings("h8\ni9\n")[0].contains("each line is read as a game"));
    assert!(warnings("h8i9\nlost\nh8h9")[0].contains("2: \"lost\" is passed over"));
}

#[test]
fn what_could_be_two_things_or_is_another_game_is_refused_with_its_cause() {
    for (text, cause) in [
        ("1. h8 i9\n2. j10 g7\n4. h9", "3: the number 4 does not fit after 4 moves"),
        ("1. h8 i9\n2. j10 gg7\n3. h9", "2: \"gg7\" is not a point"),
        ("xh8i9j10\nh8", "1: \"xh8i9j10\" is not a point"),
        ("h8 i9 (h9) j10", "could be a variation"),
        ("Black: h8 i9\nWhite: h9", "one side's stones"),
        ("1. e4 e5 2. Nf3 Nc6", "chess"),
        ("[GameType \"31\"]\n1. f5 d6", "another game's"),
        ("(;GM[1]SZ[19];B[pd];W[dp])", "game of Go"),
        ("{\"moves\": \"h8i9\"}", "format"),
        ("(;SZ[19]KM[6.5];B[pd];W[dp])", "game of Go"),
        ("(;GM[1]SZ[19]HA[2]AB[pd][dp];W[pp];B[qn])", "game of Go"),
        ("1. Black h8\n2. Black i9", "2: move 2 is not Black's"),
        ("gomocalc.com/#/h8i9 gomocalc.com/#/h8h9", "is not a point"),
        ("gomocalc.com/#/?pos=h8i9", "is not a point"),
        ("[Event \"x\"]\n1. h8 h9\n3. a2 a3", "3: the number 3 stands where 2 is due"),
        ("[Black \"a\"] [White \"b\"]\n1. h8 h9", "a line of its own"),
        (". . . . .\n. . . . .\n. . . . .\n. . 1 . .\n. . . . .", "4: this row has more than"),
        ("A . . . . .\nB . X . . .\nC . . . . .\nD . . . . .\nE . . . . .", "rows have letters"),
        ("X-----\n-O----\n--X---\n---O--\n----X-\n------", "could be a border"),
        (". • . . .\n. o . . .\n. . . . .\n. . . . .\n. . . . .", "draw stones as X and O"),
        ("Dear Ada", "neither moves nor a known format"),
        ("15\n15\n2\n7 7\n", "fewer moves"),
        ("X X X . .\n. . . . .\n. . . . .\n. . . . .\n. . . . .", "3 black and 0 white"),
        ("X O . . .\n. . . . .\n. . . . .\n. . . .\n. . . . .", "4: this row has 4 points"),
        ("B W . . .\n. . . . .\n. . . . .\n. . . . .\n. . . . .", "'B' at a5 is not X, O"),
        ("● ● . . .\n. . . . .\n. . . . .\n. . . . .\n. . . . .", "colours are lost"),
        ("6 X O . . .\n5 . . . . .\n4 . . . . .\n2 . . . . .\n1 . . . . .", "is one missing"),
    ] {
        assert!(fault(text).contains(cause), "{text:?} gave {}", fault(text));
    }
}

pub const DIAGRAM: &str = "    a  b  c  d  e
 5  .  .  .  .(X3)5
 4  .  A  .  .  . 4
 3  .  . X1  *  . 3
 2  .  .  .  .  . 2
 1 O2  .  .  .  . 1
    a  b  c  d  e
Black: Ada
renju, White to move
";

#[test]
fn diagrams_give_their_stones_with_or_without_coordinates() {
    let game = tree(DIAGRAM).record().unwrap();
    assert_eq!((game.rule, format_moves(&game.moves)), (Rule::Renju, "c3a1e5".into()));
    assert_eq!((game.black.unwrap(), game.size.width()), ("Ada".into(), 5));
    assert_eq!(games(DIAGRAM.repeat(2)), "c3a1e5\nc3a1e5");
    for (text, expected) in [
        ("× ○ . . .\n. . . . .\n. . . . .\n. . . . .\n. . . . .", "a5b5"),
        ("5. X O . . .\n4. . . . . .\n3. . . . . .\n2. . . . . .\n1. . . . . .", "a5b5"),
        ("> XO...\n> .....\n> .....\n> .....\n> .....\n> Next player: O", "a5 b5 pass"),
        ("XO...\n.....\n.....\n.....\n.....\nBlack moves were bad; White to move", "a5 b5 pass"),
        ("....x\n.....\n..x..\n.....\no....", "e5a1c3"),
        ("White to play\n+ + + + ●\n+ + + + +\n+ + + + +\n+ + + + +\n○ + + + +", "e5 a1 pass"),
        ("+-----+\n1|O....|\n2|.....|\n3|..X..|\n4|.....|\n5|.....|\n+-----+", "c3a1"),
        ("   f g h i j\n10 . . . . .\n 9 . . O . .\n 8 . . X . .\n 7 . . . . .", "h8h9"),
        ("X....\n.....\n.....\n.....\n.....\n\n.X...\n.....\n.....\n.....\n.....", "a5\nb5"),
    ] {
        assert_eq!(games(text), expected, "{text}");
    }
}

#[test]
fn no_part_of_a_record_goes_unread_in_silence() {
    assert!(warnings(format!("X = White, O = Black\n{DIAGRAM}"))[0].contains("is passed over"));
    assert_eq!(games("<games><game><move>h8</move><move>h9</move></game></games>"), "h8h9");
    let playok = "[Event \"x\"]\n1. h8 h9 0-1\nh7 h6";
    assert_eq!(games(playok), "h8h9");
    assert_eq!(tree(playok).details.outcome, Some(Outcome::Win(Colour::White)));
    assert!(warnings(playok)[0].contains("3: \"h7 h6\" is passed over"));
}

#[test]
fn every_text_format_reads_the_same_however_it_was_saved() {
    let sav = "15\n15\n2\n7 7\n6 7\n";
    let psq = "Piskvorky 15x15, 11:11, 0\n8,8,0\n8,9,0\n";
    let sgf = "(;GM[4]\n;B[hh];W[hg])\n";
    let ours = [sav, psq, sgf, "1. h8 i9\n2. j10\n", "0,0, 0,1\n", DIAGRAM];
    for clean in [RIF, OFFLINE, PLAYOK, REC, CONTEST, PUZZLES, LINKS].into_iter().chain(ours) {
        let shouted = match clean {
            RIF => clean.replace("h8", "H8"),
            PUZZLES => clean.replace("H8", "h8"),
            _ => clean.to_uppercase(),
        };
        let parted = match clean {
            RIF => clean.replace("h8 ", "h8;"),
            PUZZLES => clean.replace(": ", ":\t"),
            _ => clean.replace(' ', "\t"),
        };
        for text in [
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', "\n\n"),
            format!("\u{feff}{clean}"),
            format!("My games (2026)\n\n{clean}"),
            format!("```\n{clean}```\n"),
            shouted,
            parted,
        ] {
            assert_eq!(games(&text), games(clean), "{text:?}");
        }
    }
}
