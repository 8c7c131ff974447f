//! The games that people have from sites, contests and other tools.

use pentad::game::{Colour, Outcome, Rule, Setup, format_moves};
use pentad::records::{FileFormat, Reader, Tree};

use super::{fault, games, tree, trees, warnings};

pub const OFFLINE: &str = "<database><games>
<game><id>5</id><black>Ada</black><white>Bob</white><rule>1</rule><winner>white</winner>
<board>h8 i7 g7</board></game>
<game><id>6</id><winner>unknown</winner><board/></game>
</games></database>
";

pub const REC: &str = "pbrain-ada.exe\nhomo-2\n0,19,120\n9,9,0\n1,19,80\n-1\n";

pub const CONTEST: &str = "{[C5][Team #1][二队][后手胜][2025.08.02 14:00 沈阳][Cup];\
    B(H,8);W(I,10)MARK[-1];B(A,15)}\n";

pub const PUZZLES: &str = r#"{"defaultSettings": {"title": "Drills", "side": 2},
"puzzles": [
{"mode": 0, "comment": "The cover."},
{"stones": "H8H9I8A0J8", "title": "One", "labels": ["K8,A"], "comment": "Defend."},
{"size": 6, "rule": 0, "side": 1, "blackStones": "A15F10", "whiteStones": "B14"}
]}
"#;

pub const LINKS: &str = "https://renju-note.com/#g:H8I9,b:A1,w:O15,o:i,p:G7
https://www.playok.com/p/?g=gm+h8i9j10#3
";

const BLACK_WON: Option<Outcome> = Some(Outcome::Win(Colour::Black));
const WHITE_WON: Option<Outcome> = Some(Outcome::Win(Colour::White));

fn format_of(text: &str) -> FileFormat {
    Reader::new().trees(text.as_bytes(), "").unwrap().format()
}

fn players(tree: &Tree) -> [&str; 2] {
    [&tree.details.black, &tree.details.white].map(|name| name.as_deref().unwrap_or_default())
}

/// Black's stones, White's, and who is to move.
fn stones(tree: &Tree) -> String {
    let Setup { black, white, to_move, .. } = Setup::from(&tree.position(tree.end()).unwrap());
    format!("{} {} {to_move}", format_moves(&black), format_moves(&white))
}

#[test]
fn playok_credits_the_seat_that_won_with_the_colour_that_it_took() {
    let tags = "[Black \"first\"]\n[White \"second\"]\n[BlackElo \"1\"]\n[WhiteElo \"2\"]\n";
    for (moves, is_exchanged) in [
        ("1. h8 h9 2. j10 i9 3. g7 f6", false),
        ("1. h8 h9 2. j10 white 3. -- i9 4. g7 f6", false),
        ("1. h8 h9 2. j10 black 3. i9 g7 4. f6", true),
        ("1. h8 h9\n2. j10 BLACK\n3. i9 --\n4. -- g7\n5. f6", true),
        ("1. h8 h9 2. j10 i9 3. g7 -- 4. black f6", false),
        ("1. h8 h9 2. j10 i9 3. g7 --\n4. white -- 5. f6", true),
        ("1. h8, h9, 2. j10, i9, 3. g7, —, 4. white, —, 5. f6", true),
    ] {
        for text in [format!("{tags}[Result \"1-0\"]\n{moves}"), format!("{tags}{moves} 1-0")] {
            let game = tree(&text);
            let (names, outcome, rating) = match is_exchanged {
                true => (["second", "first"], WHITE_WON, "BR[2]"),
                false => (["first", "second"], BLACK_WON, "BR[1]"),
            };
            assert_eq!((players(&game), game.details.outcome), (names, outcome), "{text}");
            assert!(game.to_sgf().contains(rating) && games(&text) == "h8h9j10i9g7f6", "{text}");
        }
    }
}

#[test]
fn links_give_their_game_and_their_sites_rule() {
    let [note, playok] = &trees(LINKS)[..] else { panic!() };
    assert_eq!((note.rule(), stones(note)), (Rule::Renju, "a1i9 h8o15 White".into()));
    assert_eq!(note.labels(note.end()).next(), Some(("g7".parse().unwrap(), "A")));
    assert_eq!((playok.rule(), format_of(LINKS)), (Rule::Standard, FileFormat::Link));
    for link in [
        "playok.com/p/?g=gm+h8i9j10",
        "See <https://PlayOK.com/p/?g=gm%2Bh8i9j10&lang=en#3>.",
        "https://www.playok.com/p/?g=gm.aDhpOWoxMA==",
        "[game](https://renju-note.com/#gid:7,g:H8I9J10,c:3)",
        "https://renju-note.com/#g%3AH8I9J10",
        "h8i9j10 # from https://renju-note.com/#g:H8",
    ] {
        assert_eq!((games(link), warnings(link)), ("h8i9j10".into(), vec![]), "{link}");
    }
    // The Base64 is `[Black "a"]`, a line break and `1. h8 h9 2. j10 black`.
    let whole = tree("playok.com/p/?g=gm.W0JsYWNrICJhIl0KMS4gaDggaDkgMi4gajEwIGJsYWNr");
    assert_eq!(players(&whole), ["", "a"]);
    assert!(warnings("renju-note.com/#g:H8I9,c:1")[0].contains("points at move 1"));
    for (link, cause) in [
        ("https://www.playok.com/p/?g=gm123456#5", "only a game's number"),
        ("https://www.playok.com/p/?g=gm.a", "damaged"),
        ("https://renju-note.com/#gid:7", "holds no stones"),
        ("h8\nhttps://renju-note.com/#g:H8H8", "2: move 2: h8 is already taken"),
        (&LINKS.replace('\n', " "), "a line of its own"),
    ] {
        assert!(fault(link).contains(cause), "{link}: {}", fault(link));
    }
}

#[test]
fn renjuoffline_games_have_their_moves_players_and_winner() {
    let [first, second] = &trees(OFFLINE)[..] else { panic!() };
    assert_eq!(games(OFFLINE), "h8i7g7\nempty");
    assert_eq!((first.rule(), players(first)), (Rule::Renju, ["Ada", "Bob"]));
    assert_eq!((first.details.outcome, second.details.outcome), (WHITE_WON, None));
    assert_eq!(format_of(OFFLINE), FileFormat::RenjuOffline);
}

#[test]
fn xml_without_a_known_game_is_an_error() {
    for xml in [
        "<?xml version='1.0'?><library><book/></library>",
        "<archive><game>h8 h9</game></archive>",
        "<games><game id='1'><record>h8 h9</record></game></games>",
        "<games><game bresult='1'><record>h8 h9</record></game></games>",
        "<games><game><move x='7' y='7'/></game></games>",
        "<games><game><board>112 113</board></game></games>",
        "<games><game/></games>",
    ] {
        assert!(fault(xml).contains("RenjuOffline"), "{xml}: {}", fault(xml));
    }
    assert_eq!(games("<games><game bresult='1'/></games>"), "empty");
}

#[test]
fn a_rec_file_counts_from_zero_on_twenty() {
    let game = tree(REC);
    assert_eq!((game.size().width(), players(&game)), (20, ["pbrain-ada.exe", ""]));
    assert_eq!(games(REC.repeat(2)), "a20j10b20\na20j10b20");
    let without_times = Reader::new().read(&b"A\nB\n0,0\n1,1\n"[..], "GAME.REC").unwrap();
    assert_eq!(format_moves(&without_times[0].moves), "a1b2");
    assert!(fault(REC.replace("9,9,0", "9,x,0")).contains("4: \"9,x,0\" is not a move"));
    assert!(fault(REC.replace("9,9,0", "x,9,0")).contains("4: \"x,9,0\" is neither a move"));
    for other in ["Moves\nno,x,y\n1,7,7\n2,8,8\n", "START 15\nBOARD\n7,7,1\nDONE\n"] {
        assert_ne!(format_of(other), FileFormat::Rec, "{other}");
    }
}

#[test]
fn a_contest_record_has_its_teams_result_and_marks() {
    let game = tree(CONTEST);
    assert_eq!((game.rule(), players(&game)), (Rule::Renju, ["Team #1", "二队"]));
    assert_eq!((game.details.outcome, games(CONTEST)), (WHITE_WON, "h8i10a15".into()));
    assert!(game.to_sgf().contains("DT[2025-08-02]") && game.to_sgf().contains("W[if]MARK[-1]"));
    assert_eq!(games(CONTEST.trim().repeat(2)), "h8i10a15\nh8i10a15");
    assert_eq!(games(CONTEST.replace(';', ";\n")), "h8i10a15");
    for (from, to, cause) in [
        ("C5", "C6", "another game's code"),
        ("W(I", "B(I", "move 2 is not Black's"),
        ("(I,10)", "(9,10)", "move 2: \"W(9,10)"),
        ("}", "", "lacks its closing }"),
    ] {
        assert!(fault(CONTEST.replace(from, to)).contains(cause), "{cause}");
    }
}

#[test]
fn a_puzzle_collection_gives_each_position_with_its_side() {
    let [first, small] = &trees(PUZZLES)[..] else { panic!() };
    assert_eq!((first.rule(), stones(first)), (Rule::Renju, "h8i8j8 h9 White".into()));
    assert!(
        ["EV[Drills]", "GN[One]", "LB[kh:A]", "C[Defend.]"]
            .iter()
            .all(|it| first.to_sgf().contains(it))
    );
    assert_eq!((small.rule(), small.size().width()), (Rule::Freestyle, 6));
    assert_eq!(stones(small), "f1a6 b5 Black");
    assert_eq!(trees(PUZZLES.replace("\"mode\": 0", "\"mode\": 0, \"stones\": \"H8\"")).len(), 3);
    for (from, to, cause) in [
        ("B14", "B9", "5: b9 is off the 6x6 board"),
        ("B14", "A15", "5: a6 is given twice"),
        ("\"rule\": 0", "\"rule\": 7", "the rule 7 is unknown"),
        ("\"size\": 6", "\"size\": \"six\"", "5: bad JSON"),
        ("\"stones\"", "\"stone\"", "4: this puzzle has no stones"),
        ("\n]}", "", "bad JSON"),
    ] {
        assert!(fault(PUZZLES.replace(from, to)).contains(cause), "{cause}");
    }
}

#[test]
fn a_table_keeps_its_other_cells_and_their_line_breaks() {
    let csv = "Black,White,Moves,Result,Note\n\
        \"Li, \"\"Bob\"\"\",Ada #2,\"h8 i9 # opening\r\nj10\",0-1,\"one\n\n# h7 h6\n\"\n\
        Cy,Di,h8h9,,\n";
    assert_eq!((games(csv), warnings(csv)), ("h8i9j10\nh8h9".into(), vec![]));
    let first = &trees(csv)[0];
    assert_eq!((players(first), first.details.outcome), (["Li, \"Bob\"", "Ada #2"], WHITE_WON));
    assert!(first.to_sgf().contains("TAG[note:one\n\n# h7 h6]"));
    assert!(fault(csv.replace("h8h9", "h8h8")).starts_with("f:7: move 2"));
    assert_eq!(games("\"My games\nh8i9\n\"h8\",\"h9\"\n"), "h8i9\nh8h9");
}

#[test]
fn a_typed_result_is_kept_unless_a_five_says_otherwise() {
    for (text, outcome) in [
        ("h8 i9 1-0", BLACK_WON),
        ("1. h8 i9\n2. j10 g7\n0-1", WHITE_WON),
        ("h8 i9 Black resigns", WHITE_WON),
        ("h8 i9 1-0 (White won)", WHITE_WON),
        ("h8 i9 1/2-1/2", Some(Outcome::Draw)),
        ("h8 i9 resigns", None),
        ("h8a1i8a2j8a3k8a4l8 0-1", BLACK_WON),
    ] {
        assert_eq!(tree(text).details.outcome, outcome, "{text}");
    }
}

#[test]
fn a_stated_result_is_read_or_kept() {
    let contest = |result| format!("{{[C5][A][B][{result}][2025年8月2日 北京][];B(H,8)}}");
    let offline = |winner| {
        format!(
            "<games><game><black>Ada</black><white>Bo</white><board>h8</board><winner>{winner}</winner></game></games>"
        )
    };
    for text in
        [contest("先手负"), offline("Bo"), "winner,black,white,moves\nBo,Ada,Bo,h8h9\n".into()]
    {
        assert_eq!(tree(&text).details.outcome, WHITE_WON, "{text}");
    }
    assert!(tree(offline("2")).to_sgf().contains("TAG[winner:2]"));
    let sgf = tree(contest("2")).to_sgf();
    assert!(
        ["TAG[result:2]", "DT[2025-8-2]", "PC[北京]"].iter().all(|it| sgf.contains(it)),
        "{sgf}"
    );
}

#[test]
fn a_bare_list_of_puzzles_gives_each_stone_its_colour() {
    let list = "[\n [\"H8,1\", \"I8,1\", \"H9,2\"],\n [\"A1,2\", \"B2,1\"]\n]";
    assert_eq!(Vec::from_iter(trees(list).iter().map(stones)), ["h8i8 h9 White", "b2 a1 Black"]);
    assert!(warnings(list)[0].contains("name no side to move"));
    assert!(fault(list.replace("B2,1", "B2,3")).contains("3: \"B2,3\" is no stone"));
    assert!(fault(list.replace("B2,1", "B2,2")).contains("say which side is to move"));
}

#[test]
fn a_book_or_a_database_is_named_as_one() {
    assert!(fault("SQLite format 3\0").contains("this is a book"));
    assert!(fault("\x04\x22\x4d\x18\0").contains("`pentad book import` reads it"));
    assert!(fault("index,key,label,value,depth,bound,text\n").contains("a .db's CSV"));
}
