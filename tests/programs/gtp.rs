//! `pentad gtp` against the specification, and as Lizzie speaks to it. `tests/sabaki` has Sabaki.

use std::io::{BufRead, Write};

use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::launch::{Folder, Launch, pentad};

/// Black is to make five at J8 or D8.
const FOUR: &str =
    "play b E8; play w A1; play b F8; play w A3; play b G8; play w A5; play b H8; play w A7";

fn responses(folder: &Folder, args: &str, commands: &str) -> Vec<String> {
    let command = format!("gtp --nodes 500 {args}");
    let output = folder.pentad(&command).feed(commands.replace(';', "\n")).success();
    assert!(output.ends_with("\n\n"), "{output:?}");
    output.split_terminator("\n\n").map(|response| response.trim_end().to_owned()).collect()
}

/// After `setup`, each command gets the response beside it.
#[track_caller]
fn assert_dialogue(folder: &Folder, args: &str, setup: &str, dialogue: &[(&str, &str)]) {
    let commands: Vec<_> = dialogue.iter().map(|turn| turn.0).collect();
    let all = responses(folder, args, &format!("{setup};{}", commands.join(";")));
    let (before, after) = all.split_at(all.len() - dialogue.len());
    assert!(before.iter().all(|response| response == "="), "{before:?}");
    assert_eq!(
        Vec::from_iter(commands.into_iter().zip(after.iter().map(String::as_str))),
        dialogue
    );
}

#[test]
fn lines_are_cleaned_and_ids_come_back() {
    let input = b"\xef\xbb\xbfname\r\n\n \t\n# x\n7 \tna\x01me # \xff\n8 Name\n9\n10 komi 6.5\nquit\nname\n";
    let expected =
        "= Pentad\n\n=7 Pentad\n\n?8 unknown command\n\n?9 unknown command\n\n=10 \n\n= \n\n";
    assert_eq!(pentad("gtp").feed(input).success(), expected);
}

#[test]
fn the_required_commands_are_listed_and_known() {
    let folder = Folder::new();
    let listed = responses(&folder, "", "list_commands").remove(0);
    let required = "protocol_version name version known_command list_commands quit boardsize \
                    clear_board komi play genmove";
    for name in required.split(' ') {
        assert!(listed[2..].lines().any(|line| line == name), "{name}");
    }
    let questions: String = listed[2..].lines().map(|it| format!("known_command {it};")).collect();
    assert!(responses(&folder, "", &questions).iter().all(|answer| answer == "= true"));
}

#[test]
fn errors_have_the_standard_words_and_change_nothing() {
    let long = format!("3 play b {}", "A".repeat(100_000));
    let dialogue = [
        ("protocol_version", "= 2"),
        ("known_command fly", "= false"),
        ("boardsize 4", "? unacceptable size"),
        ("boardsize 26", "? unacceptable size"),
        ("boardsize 271", "? unacceptable size"),
        ("rectangular_boardsize 9 26", "? unacceptable size"),
        ("boardsize nine", "? syntax error"),
        ("komi", "? syntax error"),
        ("komi much", "? syntax error"),
        ("play white h8", "? illegal move"),
        ("play w Q1", "? illegal move"),
        ("play w A16", "? illegal move"),
        ("play w I5", "? syntax error"),
        ("play w A0", "? syntax error"),
        ("play red A1", "? syntax error"),
        ("play w", "? syntax error"),
        ("genmove", "? syntax error"),
        ("time_settings 1 2", "? syntax error"),
        ("time_left b NaN 0", "? syntax error"),
        ("lz-analyze w 10 avoid w", "? syntax error"),
        ("set_free_handicap A1 B1", "? board not empty"),
        ("loadsgf missing.sgf", "? cannot load file"),
        ("loadsgf -", "? cannot load file"),
        ("final_score", "? cannot score"),
        ("pentad-level rung 13", "? a rung is from 1 to 12"),
        (&long, "?3 a command is at most 65536 bytes"),
        ("undo", "="),
        ("undo", "? cannot undo"),
        ("set_free_handicap A1", "? bad vertex list"),
        ("set_free_handicap A1 a1", "? bad vertex list"),
        ("set_free_handicap A1 B1 pass", "? bad vertex list"),
    ];
    assert_dialogue(&Folder::new(), "", "play BLACK H8", &dialogue);
}

#[test]
fn columns_skip_i_and_rows_count_from_the_bottom() {
    let commands = "boardsize 10 5; play b J1; play b K5; play w pass; play w a2; showboard";
    let board = "=~
   A B C D E F G H J K
 5 . . . . . . . . . X 5
 4 . . . . . . . . . . 4
 3 . . . . . . . . . . 3
 2(O). . . . . . . . . 2
 1 . . . . . . . . X . 1
   A B C D E F G H J K";
    assert_eq!(responses(&Folder::new(), "", commands)[5], board.replace('~', " "));
}

#[test]
fn after_a_five_the_loser_resigns_and_later_stones_change_nothing() {
    let dialogue = [
        ("reg_genmove b", "= J8"),
        ("final_score", "? cannot score"),
        ("genmove b", "= J8"),
        ("final_score", "= B+1"),
        ("genmove w", "= resign"),
        ("play w K8", "="), // Too late to seal the five.
        ("genmove b", "= pass"),
        ("genmove b", "= pass"), // Out of turn, but no stone of a setup.
        ("lz-genmove_analyze w 10", "=\nplay resign"),
        ("lz-analyze 1", "="),
        ("final_score", "= B+1"),
        ("undo", "="),
        ("undo", "="),
        ("undo", "="),
        ("undo", "="),
        ("final_score", "? cannot score"),
    ];
    let setup = FOUR.replace("A7", "D8");
    assert_dialogue(&Folder::new(), "--rule caro --rung 1", &setup, &dialogue);
}

#[test]
fn stones_out_of_turn_are_a_setup_and_each_is_one_undo() {
    let dialogue = [
        ("final_score", "= W+1"),
        ("play w F1", "="),
        ("final_score", "? cannot score"),
        ("pentad-rule freestyle", "= freestyle"),
        ("final_score", "= W+1"),
        ("undo", "="),
        ("undo", "="),
        ("genmove w", "= E1"),
    ];
    let setup = "play w A1; play w B1; play w C1; play w D1; play w E1";
    assert_dialogue(&Folder::new(), "--rule standard", setup, &dialogue);
}

#[test]
fn a_forbidden_point_is_illegal_to_black_alone() {
    let dialogue = [("play b H8", "? illegal move"), ("play w H8", "=")];
    assert_dialogue(&Folder::new(), "--rule renju", "set_free_handicap G8 J8 H7 H9", &dialogue);
}

#[test]
fn a_foul_that_is_let_through_loses_until_it_is_taken_back_or_forgiven() {
    let dialogue = [
        ("final_score", "= W+1"),
        ("genmove w", "= pass"),
        ("genmove b", "= resign"),
        ("undo", "="),
        ("undo", "="),
        ("final_score", "? cannot score"),
        ("play b H8", "="),
        ("play w A3", "="),
        ("final_score", "? cannot score"),
    ];
    let setup = "set_free_handicap G8 J8 H7 H9; play w A1; play b H8";
    assert_dialogue(&Folder::new(), "--rule renju --fouls-lose", setup, &dialogue);
}

#[test]
fn a_game_on_a_clock_fills_a_small_board_and_is_a_draw() {
    let commands = format!(
        "boardsize 5; time_settings 0 1 9;{} final_score",
        "genmove b; genmove w;".repeat(13)
    );
    let all = responses(&Folder::new(), "", &format!("time_left b 0.00 0; genmove b; {commands}"));
    assert_eq!(all[all.len() - 2..], ["= pass", "= 0"]);
}

#[test]
fn a_file_loads_up_to_a_move_with_its_rule_and_board() {
    let folder = Folder::new();
    folder.write(
        "a game.sgf",
        "(;GM[4]SZ[9]RU[renju];B[ai];W[aa];B[bi];W[ba];B[ci];W[ca];B[di];W[ia];B[ei])",
    );
    let dialogue = [
        ("pentad-rule", "= renju"),
        ("final_score", "= B+1"),
        ("loadsgf a game.sgf 9", "="),
        ("reg_genmove b", "= E1"),
        ("play w K1", "? illegal move"),
        ("loadsgf a game.sgf 2", "="),
        ("undo", "="),
        ("undo", "? cannot undo"),
    ];
    assert_dialogue(&folder, "", "loadsgf a game.sgf", &dialogue);
}

#[test]
fn a_strategy_gives_the_moves_and_a_book_keeps_them() {
    let folder = Folder::new();
    let strategy = concat!(env!("CARGO_MANIFEST_DIR"), "/strategies/renju-15.strategy");
    let args = format!("--book {}", shell_words::quote(strategy));
    assert_dialogue(&folder, &args, "", &[("pentad-rule", "= renju"), ("genmove b", "= H8")]);
    responses(&folder, "--book my.book", &format!("{FOUR}; undo; undo; genmove b"));
    let page = folder.pentad("book show e8a1f8a3g8a5 --book my.book").run().success();
    assert!(page.contains("Score: +M3"), "{page}");
}

/// The value after `key` in each `info` of a line.
fn values<'a>(line: &'a str, key: &str) -> Vec<&'a str> {
    let words: Vec<_> = line.split(' ').collect();
    words.windows(2).filter(|pair| pair[0] == key).map(|pair| pair[1]).collect()
}

#[test]
fn an_analysis_streams_until_the_next_line_as_lizzie_reads_it() {
    let mut child = pentad("gtp --lines 3").start();
    let mut input = child.stdin.take().unwrap();
    let mut lines = child.output().lines().map(Result::unwrap);
    let mut ask = |commands: &str, header: &str| {
        writeln!(input, "{}", commands.replace(';', "\n")).unwrap();
        let header = lines.find(|line| line.split(' ').next() == Some(header)).unwrap();
        (header, lines.next().unwrap())
    };
    let (version, _) = ask("1 name; 2 version", "=2");
    let minor = version.split(' ').nth(1).unwrap().split('.').nth(1).unwrap();
    assert!(minor.parse::<u32>().unwrap() >= 15);

    let (_, info) =
        ask("3 boardsize 19; 4 komi 7.5; 5 play B K10; 6 play W L12; 7 lz-analyze 1", "=7");
    assert_eq!(values(&info, "order"), ["0", "1", "2"]);
    let numbers =
        |key| Vec::from_iter(values(&info, key).iter().map(|it| it.parse::<i32>().unwrap()));
    assert!(
        numbers("visits").is_sorted_by(|a, b| a >= b) && numbers("winrate")[0] > 5000,
        "{info}"
    );
    assert_eq!(values(&info, "move"), values(&info, "pv"));

    let (_, info) = ask("8 lz-analyze 1 allow b A1,K10,T19, 1 allow w B2 1 avoid b T19 1", "=8");
    assert_eq!(values(&info, "move"), ["A1"]);
    let (_, info) =
        ask(&format!("clear_board; {FOUR}; 9 kata-analyze B 1 maxmoves 1 ownership true"), "=9");
    assert_eq!(values(&info, "winrate"), ["1.0000"]);
    let (_, info) = ask("10 analyze W interval 1", "=10");
    assert_eq!(values(&info, "winrate")[0], "0");
    drop(input);
    assert_eq!(lines.last().unwrap(), "");
    assert!(child.wait().unwrap().success());
}

#[test]
fn any_words_get_one_response_for_each_command() {
    let folder = Folder::new();
    let listed = responses(&folder, "", "list_commands").remove(0);
    let names: Vec<_> = listed[2..].lines().filter(|&name| name != "quit").collect();
    let words = "b w b w A1 b2 C3 d4 E5 Z25 Z26 pass 0 1 5 25 -1 1e99 4294967295 é \u{0} , avoid allow \
                 minmoves maxmoves renju caro rung .";
    let (words, rng) = (Vec::from_iter(words.split(' ')), &mut StdRng::seed_from_u64(1));
    let mut commands = String::new();
    for id in 0..1500 {
        commands += &format!(";{id} {}", names[rng.random_range(0..names.len())]);
        for _ in 0..rng.random_range(0..4) {
            commands += &format!(" {}", words[rng.random_range(0..words.len())]);
        }
    }
    let all = responses(&folder, "--size 5", &commands);
    let ids = all.iter().map(|response| response[1..].split_whitespace().next().unwrap().parse());
    assert!(ids.eq((0..1500).map(Ok::<u32, _>)));
}
