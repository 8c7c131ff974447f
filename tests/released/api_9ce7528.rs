//! What the release at 9ce7528 added to the library, with its types and traits, and the programs
//! that its manual shows.
#![allow(clippy::type_complexity)]

use std::{
    error::Error, fmt::Display, hash::Hash, io, path::Path, str::FromStr, sync::Arc, time::Duration,
};

use pentad::{
    engine::{Engine, Query, Report},
    game::{
        Colour, GameError, Move, Outcome, Point, Position, Rule, Setup, Size, Stone, Symmetry,
        format_moves, parse_moves,
    },
    records::{
        Details, Encoding, FileFormat, Filter, Format, Library, Loss, Mark, NodeId, Reader, Record,
        RecordError, Tree, Trees, Writer,
    },
    solver::{
        CheckError, Defence, Flaw, Kind, Limit, Proof, Refutation, Solution, SolveError, Solver,
        Task, Win, Wins,
    },
};
use serde::{Serialize, de::DeserializeOwned};

use crate::api_0_1::Shared;

implement! {
    [Shared + Copy + Eq + Hash] Move, Symmetry, NodeId, Mark, FileFormat, Loss, Limit;
    [Shared + Copy + Eq] Encoding;
    [Shared + Clone + Eq + Hash] Setup;
    [Shared + Clone + Eq] Details, Wins, Refutation;
    [Shared + Clone] Tree, Filter;
    [Shared] Library;
    [Ord] Move, NodeId, Loss;
    [Default] Setup, Details, Filter, Library;
    [Display] Move, FileFormat, Loss, Limit;
    [FromStr<Err = GameError>] Move, Colour;
    [FromStr<Err = RecordError>] FileFormat, Encoding;
    [Serialize + DeserializeOwned] Move;
    [From<Point>] Move;
    [From<Format>] FileFormat;
    [for<'a> From<&'a Position>] Setup, Tree;
    [for<'a> TryFrom<&'a Record>] Tree;
    [Iterator<Item = Result<Tree, RecordError>>] Trees<'static>;
}

have_types! {
    // `game`
    Move::Pass.point() => Option<Point>;
    |turn| match turn { Move::Play(point) => Some(point), Move::Pass => None } => fn(Move) -> Option<Point>;
    Move::parse_line => fn(&str) -> Result<Vec<Move>, GameError>;
    Position::make => fn(&mut Position, Move) -> Result<(), GameError>;
    Position::pass => fn(&mut Position);
    Position::take_back => fn(&mut Position) -> Option<Move>;
    Position::last_move => fn(&Position) -> Option<Move>;
    Position::start => fn(&Position) -> Setup;
    Position::history => fn(&Position) -> Vec<Move>;
    Position::is_plain_game => fn(&Position) -> bool;
    Setup::new => fn(Rule, Size) -> Setup;
    Setup::is_initial => fn(&Setup) -> bool;
    Setup::add => fn(&mut Setup, Point, Stone);
    |setup| setup.stones().next() => fn(&Setup) -> Option<(Point, Stone)>;
    Setup::position => fn(&Setup) -> Result<Position, GameError>;
    Symmetry::identity => fn(Size) -> Symmetry;
    |size| Symmetry::all(size).next() => fn(Size) -> Option<Symmetry>;
    |position| Symmetry::keeping(position).next() => fn(&Position) -> Option<Symmetry>;
    Symmetry::canonical => fn(&Position) -> (Setup, Symmetry);
    |one, other| one.inverse().then(other) => fn(Symmetry, Symmetry) -> Symmetry;
    Symmetry::apply => fn(Symmetry, Point) -> Point;
    Symmetry::apply_to_move => fn(Symmetry, Move) -> Move;
    Symmetry::apply_to_setup => fn(Symmetry, &Setup) -> Setup;
    (GameError::GivenTwice, GameError::BadColour) => (fn(Point) -> GameError, fn(String) -> GameError);

    // `engine`
    Report::draw_chance => fn(&Report) -> Option<f64>;

    // `records`
    (Reader::MAX_NODES, Reader::MAX_DEPTH, Tree::ROOT.index()) => (usize, usize, usize);
    (FileFormat::WRITABLE, FileFormat::Lib.name()) => (&[FileFormat], &str);
    [FileFormat::Pos, FileFormat::Offset, FileFormat::Psq, FileFormat::Sgf, FileFormat::Sav] => [FileFormat; 5];
    [FileFormat::Rif, FileFormat::BinaryPos, FileFormat::PlayOk, FileFormat::Diagram] => [FileFormat; 4];
    FileFormat::named_by => fn(&Path) -> Option<FileFormat>;
    [Loss::Variations, Loss::Setup, Loss::Passes, Loss::Stones, Loss::Comments, Loss::Labels, Loss::Marks] => [Loss; 7];
    [Loss::Players, Loss::Event, Loss::Result, Loss::Rule, Loss::Size, Loss::Properties, Loss::Characters] => [Loss; 7];
    [Mark::Cross, Mark::Triangle, Mark::Circle, Mark::Square, Mark::Offered] => [Mark; 5];
    |reader, colour| reader.diagram_turn(colour).diagram_turn(None) => fn(Reader, Colour) -> Reader;
    |reader, encoding| reader.encoding(encoding).encoding(None) => fn(Reader, Encoding) -> Reader;
    Reader::trees => fn(&Reader, Box<dyn io::Read>, &str) -> Result<Trees<'static>, RecordError>;
    Reader::open_trees => fn(&Reader, String) -> Result<Trees<'static>, RecordError>;
    |trees| (trees.format(), trees.warnings()) => fn(&Trees) -> (FileFormat, Vec<RecordError>);
    RecordError::game => fn(&RecordError) -> Option<usize>;
    Writer::new => fn(FileFormat, Vec<u8>) -> io::Result<Writer<Vec<u8>>>;
    |writer, encoding| writer.library_encoding(encoding).library_encoding(None) => fn(Writer<Vec<u8>>, Encoding) -> Writer<Vec<u8>>;
    Writer::write => fn(&mut Writer<Vec<u8>>, &Tree) -> io::Result<()>;
    Writer::finish => fn(Writer<Vec<u8>>) -> io::Result<Vec<Loss>>;
    Record::start => fn(&Record) -> Setup;
    Record::history => fn(&Record) -> Vec<Move>;
    Record::push => fn(&mut Record, Move);
    Record::to_move => fn(&Record) -> Colour;
    Record::is_plain_game => fn(&Record) -> bool;
    Record::in_turns => fn(Record) -> Option<Record>;
    || Library::new().joining_mirror_images() => fn() -> Library;
    Library::add => fn(&mut Library, &Tree) -> Result<(), RecordError>;
    Library::losses => fn(&Library) -> Vec<Loss>;
    Library::into_tree => fn(Library) -> Option<Tree>;
    |name| Filter::new().player(name).opening_rule(name) => fn(&str) -> Filter;
    |filter, rule| filter.rule(rule).rule(None) => fn(Filter, Rule) -> Filter;
    |filter, outcome| filter.outcome(outcome).outcome(None) => fn(Filter, Outcome) -> Filter;
    |filter, position| filter.opening(position).opening(None) => fn(Filter, Position) -> Filter;
    Filter::accepts => fn(&Filter, &Tree) -> bool;
    Tree::new => fn(&Setup) -> Result<Tree, GameError>;
    |tree| (tree.rule(), tree.size(), tree.nodes().len()) => fn(&Tree) -> (Rule, Size, usize);
    Tree::parent => fn(&Tree, NodeId) -> Option<NodeId>;
    |tree, node| tree.children(node).chain(tree.descendants(node)).next() => fn(&Tree, NodeId) -> Option<NodeId>;
    |tree| tree.main_line().chain(tree.leaves()).next() => fn(&Tree) -> Option<NodeId>;
    Tree::move_at => fn(&Tree, NodeId) -> Option<Move>;
    Tree::to_move => fn(&Tree, NodeId) -> Colour;
    Tree::play => fn(&mut Tree, NodeId, Point) -> Result<NodeId, GameError>;
    Tree::play => fn(&mut Tree, NodeId, Move) -> Result<NodeId, GameError>;
    Tree::give_turn => fn(&mut Tree, NodeId, Colour) -> NodeId;
    Tree::end => fn(&Tree) -> NodeId;
    Tree::has_variations => fn(&Tree) -> bool;
    Tree::find => fn(&Tree, &[Move]) -> Option<NodeId>;
    Tree::position => fn(&Tree, NodeId) -> Result<Position, GameError>;
    Tree::record => fn(&Tree) -> Result<Record, GameError>;
    Tree::record_at => fn(&Tree, NodeId) -> Result<Record, GameError>;
    Tree::branch => fn(&Tree, NodeId) -> Tree;
    Tree::comment => fn(&Tree, NodeId) -> Option<String>;
    Tree::add_comment => fn(&mut Tree, NodeId, &str);
    |tree, node| tree.labels(node).next() => fn(&Tree, NodeId) -> Option<(Point, &str)>;
    Tree::add_label => fn(&mut Tree, NodeId, Point, &str);
    |tree, node| tree.marks(node).next() => fn(&Tree, NodeId) -> Option<(Point, Mark)>;
    Tree::add_mark => fn(&mut Tree, NodeId, Point, Mark);
    |tree, node| tree.properties(node).next() => fn(&Tree, NodeId) -> Option<(&str, String)>;

    // `solver`
    [Limit::Time, Limit::Nodes, Limit::Memory, Limit::Stop] => [Limit; 4];
    [Flaw::NoFour, Flaw::NoThreat] => [fn(Point) -> Flaw; 2];
    Solver::limit => fn(&Solver) -> Option<Limit>;
    Solver::solve_all => fn(&mut Solver, &Position, &Task) -> Result<Wins, SolveError>;
    Task::refutations => fn(Task, bool) -> Task;
    Proof::check_as => fn(&Proof, Kind, &Position, Option<Duration>) -> Result<(), CheckError>;
    Proof::to_tree => fn(&Proof, &Position) -> Tree;
    |defence| match defence {
        Defence::Needed { refutations, .. } => Some(refutations),
        Defence::NotNeeded | Defence::Unknown => None,
    } => fn(Defence) -> Option<Vec<Refutation>>;
}

#[cfg(feature = "programs")]
have_types! {
    [pentad::protocol::Brain::book, pentad::protocol::Brain::read_only_book] => [fn(pentad::protocol::Brain, String) -> io::Result<pentad::protocol::Brain>; 2];
}

have_fields! {
    Setup { rule: Rule, size: Size, black: Vec<Point>, white: Vec<Point>, dead: Vec<Point>, to_move: Colour }
    Query { only: Vec<Point>, distinct: bool, shortest: bool, draw_at: Option<usize> }
    Record { setup: Option<Setup>, passes: Vec<usize> }
    Tree { details: Details }
    Details { black: Option<String>, white: Option<String>, event: Option<String> }
    Details { outcome: Option<Outcome>, reason: Option<String> }
    Wins { wins: Vec<Win>, unknown: Vec<Point> }
    Refutation { mistake: Point, line: Vec<Point>, proof: Arc<Proof> }
}

#[test]
fn a_setup_is_searched_and_solved() -> Result<(), Box<dyn Error>> {
    let mut setup = Setup::new(Rule::Renju, Size::default());
    setup.black = parse_moves("g8")?;
    setup.white = parse_moves("h8 i8 j9 j10")?;
    setup.to_move = Colour::White;
    let position = setup.position()?;
    assert!(
        position.is_legal(Engine::default().search(&position, &Query::nodes(100))?.best_move())
    );

    let Solution::Win(win) = Solver::default().solve(&position, &Task::new(Kind::Vct))? else {
        return Err("the solver found no win".into());
    };
    Ok(win.proof.check_as(Kind::Vct, &position, None)?)
}

#[test]
fn a_library_becomes_sgf() -> Result<(), Box<dyn Error>> {
    let library = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/9ce7528/study.lib");
    let mut sgf = Vec::new();
    let mut writer = Writer::new(FileFormat::Sgf, &mut sgf)?;
    for tree in Reader::new().open_trees(library)? {
        writer.write(&tree?)?;
    }
    assert_eq!(writer.finish()?, []);
    assert_eq!(format_moves(&Reader::new().parse(&sgf)?[0].moves), "h8h9i9");
    Ok(())
}
