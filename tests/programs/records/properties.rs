//! Random games, whole and damaged.

use pentad::game::{Colour, Outcome, Rule, Size};
use pentad::records::{FileFormat, Format, Reader, Record};
use pentad_records::printable;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::RngSeed;

use super::formats::{PLAYOK, RIF};
use super::imports::{CONTEST, LINKS, OFFLINE, PUZZLES, REC};
use super::typed::DIAGRAM;
use super::{tree, written};

/// Pieces that mean something to some parser.
const SYNTAX: &[&str] = &[
    "(",
    ")",
    "[",
    "]",
    "\\",
    ";",
    ",",
    ":",
    "#",
    "//",
    "\n",
    "\r",
    "\0",
    "-",
    "0",
    "255",
    "é",
    "<",
    "99999999999999999999",
    "AB[aa:zz]",
    "SZ[5]",
    "CA[gbk]",
    "B[]",
    "Piskvorky ",
    "empty",
    "\x1b",
];

fn any_text() -> impl Strategy<Value = String> {
    let piece = prop_oneof![select(SYNTAX).prop_map(String::from), "[a-z ]", "\\PC"];
    let text = prop::collection::vec(piece, 1..6).prop_map(|pieces| pieces.concat());
    text.prop_filter("a blank text is no text", |text| !printable(text).trim().is_empty())
}

prop_compose! {
    fn any_game()(size in (5..=26u8, 5..=26u8).prop_map(|(w, h)| Size::new(w, h).unwrap()))(
        size in Just(size),
        rule in select(Rule::ALL),
        moves in subsequence(size.points().collect::<Vec<_>>(), 0..=25).prop_shuffle(),
        outcome in select(&[Outcome::Draw, Outcome::Win(Colour::Black), Outcome::Win(Colour::White)][..]),
        texts in prop::array::uniform5(prop::option::of(any_text())),
    ) -> Record {
        let mut game = Record::new(rule, size, moves);
        let comment;
        [game.black, game.white, game.event, game.reason, comment] = texts;
        game.comments.extend(comment.map(|text| (game.moves.len() / 2, printable(&text))));
        game.outcome = Some(outcome);
        game
    }
}

#[derive(Clone, Debug)]
enum Damage {
    Insert(&'static str),
    Replace(u8),
    Remove(usize),
    Cut,
}

fn any_damage() -> impl Strategy<Value = (Index, Damage)> {
    let damage = prop_oneof![
        4 => select(SYNTAX).prop_map(Damage::Insert),
        3 => any::<u8>().prop_map(Damage::Replace),
        3 => (1..9usize).prop_map(Damage::Remove),
        1 => Just(Damage::Cut),
    ];
    (any::<Index>(), damage)
}

fn harm(bytes: &mut Vec<u8>, (place, damage): (Index, Damage)) {
    let at = place.index(bytes.len() + 1);
    let (removed, inserted) = match damage {
        Damage::Insert(text) => (0, text.as_bytes().to_vec()),
        Damage::Replace(byte) => (1, vec![byte]),
        Damage::Remove(count) => (count, Vec::new()),
        Damage::Cut => (bytes.len(), Vec::new()),
    };
    bytes.splice(at..bytes.len().min(at + removed), inserted);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_round_trip_keeps_all_that_the_format_holds(game in any_game()) {
        let tamed = |text: &Option<String>| text.as_deref().map(printable);
        for &format in Format::ALL {
            let has_header = matches!(format, Format::Psq | Format::Sgf);
            let reader = Reader::new().size((!has_header).then_some(game.size));
            let copies = reader.parse(game.to_text(format).repeat(2).as_bytes()).unwrap();
            let [first, copy] = &copies[..] else { panic!("{copies:?}") };
            prop_assert_eq!(first, copy);
            prop_assert_eq!(&copy.moves, &game.moves);
            if has_header {
                prop_assert_eq!((copy.rule, copy.size, copy.outcome), (game.rule, game.size, game.outcome));
                prop_assert_eq!((&copy.black, &copy.white), (&tamed(&game.black), &tamed(&game.white)));
            }
            if format == Format::Sgf {
                prop_assert_eq!((&copy.event, &copy.reason), (&tamed(&game.event), &tamed(&game.reason)));
                prop_assert_eq!(&copy.comments, &game.comments);
            }
        }
    }

    #[test]
    fn a_damaged_file_gives_sound_games_or_a_clean_error(
        game in any_game(),
        damages in prop::collection::vec(any_damage(), 1..10),
    ) {
        for &format in Format::ALL {
            let mut bytes = game.to_text(format).repeat(2).into_bytes();
            for damage in damages.iter().cloned() {
                harm(&mut bytes, damage);
                match Reader::new().size(game.size).parse(&bytes) {
                    Ok(games) => prop_assert!(games.iter().all(|game| game.position().is_ok())),
                    Err(error) => {
                        let message = error.to_string();
                        let is_placed = error.line().is_some() || message.starts_with("game ");
                        prop_assert!(is_placed || message == "no game found", "{message}");
                        prop_assert!(message.len() < 500 && !message.contains(char::is_control));
                    }
                }
            }
        }
    }

    #[test]
    fn no_damage_to_another_programs_file_gives_an_unsound_game(
        damages in prop::collection::vec(any_damage(), 1..20),
    ) {
        let study = "(;C[a];B[hh]LB[hg:b][aa:c](;W[hg]N[d]C[e];B[];W[ig]MA[ig])(;W[ig]))";
        let library = written(&[tree(study)], FileFormat::Lib).0;
        let others = ["\x03paT", "15\n15\n2\n7 7\n6 7\n", RIF, PLAYOK, DIAGRAM, study];
        let imports = [OFFLINE, REC, CONTEST, PUZZLES, LINKS, "black,moves\n\"a\nb\",h8i9\n"];
        for mut bytes in others.into_iter().chain(imports).map(Vec::from).chain([library]) {
            for damage in damages.iter().cloned() {
                harm(&mut bytes, damage);
                let trees = Reader::new().trees(&bytes[..], "").into_iter().flatten();
                prop_assert!(trees.flatten().all(|tree| tree.record().is_ok()));
            }
        }
    }
}
