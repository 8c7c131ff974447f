//! `pentad convert`, and the ways in which every command takes a position.

use std::fs;

use crate::launch::{Folder, Launch};

const STUDY: &str = "(;GM[4];B[hh]C[centre](;W[hg];B[ig])(;W[ig](;B[gg])(;B[ii])))";
const GAMES: &str = "(;PB[Ada Byron]PW[Bob]RU[Taraguchi-10]RE[B+];B[hh];W[hg];B[ig])
(;PB[Bob]PW[Cy]RU[Standard]RE[0];B[hh];W[hh])
(;PB[Cy]PW[Ada Byron]RU[Standard]RE[W+];B[hh];W[gi])
";

struct Desk(Folder);

impl Desk {
    fn new() -> Self {
        let folder = Folder::new();
        folder.write("study.sgf", STUDY);
        folder.write("games.sgf", GAMES);
        Self(folder)
    }

    /// Whether it succeeded, its output and its errors. Standard input is the study.
    fn run(&self, line: &str) -> (bool, String, String) {
        let study = fs::File::open(self.0.path("study.sgf")).unwrap();
        self.0.pentad(line).stdin(study).run().parts()
    }

    fn output(&self, line: &str) -> String {
        self.0.pentad(line).feed(STUDY).success()
    }

    fn refusal(&self, line: &str) -> String {
        let (succeeded, output, errors) = self.run(line);
        assert!(!succeeded && output.is_empty(), "{line}: {output}");
        errors
    }
}

#[test]
fn a_library_is_cut_listed_and_merged() {
    let desk = Desk::new();
    desk.output("convert study.sgf -o study.LIB");
    assert_eq!(desk.output("convert study.LIB --lines --to pos"), "h8h9i9\nh8i9g9\nh8i9i7\n");
    assert_eq!(desk.output("convert study.LIB --path h8i9 --lines --to pos"), "h8i9g9\nh8i9i7\n");
    let merged = desk.output("convert study.sgf h8h7i7a1 --merge --lines --to pos");
    assert_eq!(merged, "h8h9i9a15\nh8i9g9\n", "i7 is g9's image, and h7 is h9's");
    assert!(desk.output("show study.LIB --path h8i9").contains("renju, Black to move"));
    assert!(desk.refusal("show study.sgf --path h8a1").contains("no a1 after h8, only h9 i9"));
}

#[test]
fn a_conversion_says_what_it_drops_and_is_otherwise_silent() {
    let desk = Desk::new();
    assert!(desk.run("convert study.sgf --to pos").2.contains("pos drops variations, comments"));
    assert_eq!(desk.run("convert study.sgf --to sgf").2, "");
    assert_eq!(desk.run("convert h8i9 --size 20 --rule caro --to offset").2, "");
}

#[test]
fn a_bad_game_is_named_and_can_be_skipped() {
    let desk = Desk::new();
    let named = "games.sgf:2: move 2: h8 is already taken (game 2)";
    assert!(desk.refusal("convert games.sgf --to pos").contains(named));
    let (_, output, errors) = desk.run("convert games.sgf --to pos --skip-bad");
    assert!(output == "h8h9i9\nh8g7\n" && errors.contains(named), "{output}{errors}");
    assert_eq!(desk.output("convert games.sgf --to pos --game 3"), "h8g7\n");
}

#[test]
fn filters_pick_games() {
    let desk = Desk::new();
    for (filter, expected) in [
        ("--player byron,ada", "h8h9i9\nh8g7\n"),
        ("--player ada --player cy", "h8g7\n"),
        ("--only-rule standard", "h8g7\n"),
        ("--only-rule taraguchi", "h8h9i9\n"),
        ("--result black", "h8h9i9\n"),
        ("--opening h8i9", "h8g7\n"),
        ("--opening g9g8h8", "h8h9i9\n"),
    ] {
        let line = format!("convert games.sgf --skip-bad --to pos {filter}");
        assert_eq!(desk.output(&line), expected, "{filter}");
    }
    assert!(desk.refusal("convert study.sgf --to pos --result draw").contains("none of the 1"));
}

#[test]
fn stones_and_diagrams_are_positions() {
    let desk = Desk::new();
    let setup = "--black h8,i9,j10 --white h9 --to-move white";
    assert!(
        desk.output(&format!("convert {setup} --to sgf")).contains("AB[hh][ig][jf]AW[hg]PL[W]")
    );
    for position in [setup, "h8h9 --to-move white", "h8pass --size 9 --rule caro", "empty"] {
        let diagram = desk.output(&format!("show {position}"));
        desk.0.write("diagram.txt", &diagram);
        let copy = desk.output("show diagram.txt --no-numbers").replace(['(', ')'], " ");
        let original = desk.output(&format!("show {position} --no-numbers"));
        assert_eq!(copy, original.replace(['(', ')'], " "), "{position}");
    }
    for (line, cause) in [
        ("show --black h8,i9", "--to-move"),
        ("show --black h8 --white h8", "h8 is given twice"),
        ("show --black p3", "p3 is off the 15x15 board"),
        ("show h8 --black i9", "cannot be used with"),
        ("show study.sgf --encoding klingon", "not an encoding"),
        ("convert h8 i9 --to sav", "only one game"),
        ("convert h8 --size 20 --to lib", "only boards of 15"),
    ] {
        assert!(desk.refusal(line).contains(cause), "{line}: {}", desk.refusal(line));
    }
}

#[test]
fn no_command_writes_over_its_input_however_it_is_spelt() {
    let desk = Desk::new();
    let path = |name| desk.0.path(name);
    fs::create_dir(path("folder")).unwrap();
    fs::hard_link(path("study.sgf"), path("twin.sgf")).unwrap();
    for command in ["convert {} -o", "solve {} -o", "show {} -o", "analyze {} --nodes 9 --html"] {
        for (input, output) in
            [("study.sgf", "folder/../study.sgf"), ("twin.sgf", "study.sgf"), ("-", "study.sgf")]
        {
            let line = format!("{} {output}", command.replace("{}", input));
            assert!(desk.refusal(&line).contains("is being read"), "{line}");
        }
    }
    assert_eq!(fs::read_to_string(path("study.sgf")).unwrap(), STUDY);
    desk.output("convert study.sgf --to pos -o study.sgf --overwrite-input");
    assert_eq!(fs::read_to_string(path("study.sgf")).unwrap(), "h8h9i9\n");
}

#[test]
fn a_bad_line_of_a_tree_is_named_and_can_be_skipped() {
    let desk = Desk::new();
    desk.0.write("slip.sgf", "(;B[hh](;W[hg])(;W[ig];B[hh])(;W[gg]))");
    let command = "convert slip.sgf --lines --to pos";
    assert!(desk.refusal(command).contains("the line h8i9h8: h8 is already taken"));
    let (succeeded, lines, notes) = desk.run(&format!("{command} --skip-bad"));
    assert!(succeeded && notes.contains("skipped the line h8i9h8"), "{notes}");
    assert_eq!(lines, "h8h9\nh8g9\n");
}

#[test]
fn files_that_share_a_guessed_encoding_share_one_note_and_keep_it() {
    let desk = Desk::new();
    let comment = encoding_rs::GBK.encode("黑棋必胜，白棋无法防守").0;
    let bytes = super::lib(&[b"\x00\x48", &*comment, b"\0\0"].concat());
    for name in ["a.lib", "b.lib", "c.lib", "d.lib"] {
        desk.0.write(name, &bytes);
    }
    let notes = desk.run("convert a.lib b.lib c.lib d.lib -o all.lib").2;
    let doubt = "read as GBK, which is a guess: --encoding chooses another";
    assert_eq!(notes, format!("note: a.lib and 3 more files: {doubt}\n"));
    assert_eq!(fs::read(desk.0.path("all.lib")).unwrap(), bytes);
    assert!(desk.output("convert a.lib --to sgf").contains("C[黑棋必胜"));
}

#[test]
fn merging_turns_no_line_whose_comments_name_points() {
    let desk = Desk::new();
    for (comment, lines) in [("Strong.", "h8h9i9\n"), ("Then j6.", "h8h9i9\nh8h7i7\n")] {
        let sgf = format!("(;B[hh];W[hi];B[ii]C[{comment}])");
        desk.0.write("other.sgf", sgf);
        assert_eq!(desk.output("convert h8h9i9 other.sgf --merge --lines --to pos"), lines);
    }
}

#[test]
fn a_setup_with_a_five_of_each_colour_is_no_position() {
    let desk = Desk::new();
    let diagram = "XXXXX\nOOOOO\n.....\n.....\n.....\n";
    desk.0.write("fives.txt", diagram);
    desk.0.write("fives.sgf", "(;AB[aa:ea]AW[ac:ec])");
    for position in ["--black a1,b1,c1,d1,e1 --white a3,b3,c3,d3,e3", "fives.txt", "fives.sgf"] {
        assert!(desk.refusal(&format!("show {position}")).contains("both Black and White have"));
    }
    let kept = desk.output("convert fives.sgf --to sgf");
    assert!(kept.contains("AW[ac]") && !kept.contains("RE["), "{kept}");
}

#[test]
fn what_solve_draws_reads_as_the_position_that_it_solved() {
    let desk = Desk::new();
    for (position, question) in [
        ("h8a1i8a15j8o1 --rule renju", "--vcf"),
        ("--black a1 --white h8,i8,j8 --to-move white --rule standard", "--vcf --all"),
        ("--black h8,i8,j8 --white a1,a2,a3,o1 --to-move white", "--vcf"),
        (
            "--black h8,i8,j8,a5 --white a1,a2,b2,c3,d4 --to-move white --rule caro",
            "--vcf --defend",
        ),
        (
            "--black h8,i8,j8,e1 --white a1,b1,o3,o4,o5,o15,n15,m15 --to-move black",
            "--vcf --defend",
        ),
        ("--black h8,i8,j8 --white o15,n15,m15 --to-move white", "--vcf --defend"),
        ("h8i9 --size 9", "--vcf"),
    ] {
        let drawn = desk.output(&format!("solve {position} {question}"));
        desk.0.write("solved.txt", &drawn);
        let (_, copy, notes) = desk.run("show solved.txt --no-numbers");
        let original = desk.output(&format!("show {position} --no-numbers"));
        let [copy, original] = [copy, original].map(|text| text.replace(['(', ')'], " "));
        assert_eq!((copy, &*notes), (original, ""), "{drawn}");
    }
}
