//! A program written against 0.1.0. It names every public item, with its type and its traits, so it
//! stops compiling if one of them changes.
#![allow(clippy::type_complexity)]

use std::{
    collections::BTreeMap,
    error::Error,
    fmt::{Debug, Display},
    hash::Hash,
    io,
    ops::{Neg, Not},
    panic::{RefUnwindSafe, UnwindSafe},
    path::Path,
    str::FromStr,
    time::Duration,
};

// By name, so that a new item cannot clash with anything here.
use pentad::{
    engine::{
        Clock, Control, Engine, Line, Network, NetworkError, Query, Report, Score, SearchError,
        Settings,
    },
    game::{
        Colour, GameError, Outcome, Point, Position, Rule, Size, Stone, format_moves, parse_moves,
    },
    opening::{Action, Choice, Opening, OpeningError, OpeningRule, Seat},
    protocol::Brain,
    records::{Format, Reader, Record, RecordError},
    solver::{
        CheckError, Defence, Flaw, Kind, Proof, ProofNode, Solution, SolveError, Solver, Task, Win,
    },
};
use serde::{Serialize, de::DeserializeOwned};

macro_rules! implement {
    ($([$($bounds:tt)*] $($name:ty),+;)*) => {$(
        const _: () = {
            const fn holds<T: $($bounds)*>() {}
            $(holds::<$name>();)+
        };
    )*};
}

pub trait Shared: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Shared for T {}

implement! {
    [Shared + Copy + Eq + Hash] Point, Size, Rule, Colour, Stone, Outcome, Score, Format, Seat, Choice, OpeningRule, Kind;
    [Shared + Copy + Eq] Clock, Flaw;
    [Shared + Copy] Reader;
    [Shared + Clone + Eq + Hash] Action;
    [Shared + Clone + Eq] Position, Query, Line, Report, Record, Opening, Solution, Win, Defence, Proof, ProofNode;
    [Shared + Clone] Control, Settings, Network, Task;
    [Shared] Engine, Solver;
    [Shared + Clone + Eq + Error] GameError, SearchError, RecordError, OpeningError, SolveError, CheckError, Flaw;
    [Send + Sync + Unpin + Error] NetworkError;
    [Send + Sync + Unpin] Brain;
    [Ord] Point, Score;
    [Default] Size, Rule, Score, Clock, Control, Query, Settings, Network, Engine, Reader, Record, Kind, Task, Solver, Proof;
    [Display] Point, Size, Rule, Colour, Score, Format, Choice, Action, OpeningRule;
    [FromStr<Err = GameError>] Point, Size, Rule;
    [FromStr<Err = RecordError>] Format;
    [FromStr<Err = OpeningError>] Action, OpeningRule;
    [Serialize + DeserializeOwned] Point, Size, Rule, Colour, Seat, OpeningRule, Proof, ProofNode;
    [Not<Output = Colour>] Colour;
    [Not<Output = Seat>] Seat;
    [Neg<Output = Score>] Score;
    [From<GameError>] OpeningError;
    [for<'a> From<&'a Position>] Record;
}

macro_rules! have_types {
    ($($item:expr => $type:ty;)*) => {$(const _: $type = $item;)*};
}

macro_rules! have_fields {
    ($($owner:ty { $($field:ident: $type:ty),* })*) => {$($(
        const _: fn(&mut $owner) -> &mut $type = |owner| &mut owner.$field;
    )*)*};
}

have_types! {
    // `game`. These calls show which functions are `const`.
    (Point::new(7, 7).unwrap().x(), Size::MIN_SIDE, Size::MAX_SIDE) => (u8, u8, u8);
    (Rule::from_number(4u64).name(), Rule::Renju.number()) => (&str, u8);
    (Rule::Renju.restricts(Colour::after(0usize)), Colour::BOTH) => (bool, [Colour; 2]);
    Rule::ALL => &[Rule];
    [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro, Rule::CaroExact] => [Rule; 5];
    constant_functions => fn(Size, Point, Score) -> (u8, u8, u8, usize, Point, bool, i32);
    Point::new => fn(u8, u8) -> Option<Point>;
    parse_moves => fn(&str) -> Result<Vec<Point>, GameError>;
    format_moves => fn(&[Point]) -> String;
    Size::new => fn(u8, u8) -> Result<Size, GameError>;
    |size| size.points().next() => fn(Size) -> Option<Point>;
    Position::new => fn(Rule, Size) -> Position;
    Position::from_moves => fn(Rule, Size, &[Point]) -> Result<Position, GameError>;
    Position::rule => fn(&Position) -> Rule;
    Position::size => fn(&Position) -> Size;
    Position::moves => fn(&Position) -> &[Point];
    Position::to_move => fn(&Position) -> Colour;
    Position::stone => fn(&Position, Point) -> Option<Stone>;
    [Position::is_free, Position::is_forbidden, Position::is_legal] => [fn(&Position, Point) -> bool; 3];
    |position| position.free_points().next() => fn(&Position) -> Option<Point>;
    Position::play => fn(&mut Position, Point) -> Result<(), GameError>;
    Position::place => fn(&mut Position, Point, Stone) -> Result<(), GameError>;
    Position::undo => fn(&mut Position) -> Option<Point>;
    Position::wins => fn(&Position, Point, Colour) -> bool;
    Position::outcome => fn(&Position) -> Option<Outcome>;
    [GameError::BadPoint, GameError::BadSize, GameError::BadRule] => [fn(String) -> GameError; 3];
    GameError::OffBoard => fn(Point, Size) -> GameError;
    GameError::Taken => fn(Point) -> GameError;
    |colour| match colour { Colour::Black | Colour::White => () } => fn(Colour);
    |stone| match stone { Stone::Live(colour) => Some(colour), Stone::Dead => None } => fn(Stone) -> Option<Colour>;
    |end| match end { Outcome::Win(colour) => Some(colour), Outcome::Draw => None } => fn(Outcome) -> Option<Colour>;

    // `engine`
    (Settings::MAX_THREADS, Settings::FULL_STRENGTH, SearchError::FullBoard) => (usize, u8, SearchError);
    Engine::new => fn(Settings) -> Engine;
    Engine::settings => fn(&Engine) -> &Settings;
    Engine::settings_mut => fn(&mut Engine) -> &mut Settings;
    Engine::clear => fn(&mut Engine);
    Engine::search => fn(&mut Engine, &Position, &Query) -> Result<Report, SearchError>;
    Engine::search_with => fn(&mut Engine, &Position, &Query, &Control, Box<dyn FnMut(&Report)>) -> Result<Report, SearchError>;
    Control::new => fn() -> Control;
    Control::stop => fn(&Control);
    Control::is_stopped => fn(&Control) -> bool;
    Control::set_clock => fn(&Control, Clock);
    Query::time => fn(Duration) -> Query;
    Query::nodes => fn(u64) -> Query;
    Query::depth => fn(u32) -> Query;
    Report::best_move => fn(&Report) -> Point;
    Report::score => fn(&Report) -> Score;
    Score::win_chance => fn(Score) -> f64;
    [Score::win_in, Score::loss_in] => [fn(Score) -> Option<u32>; 2];
    Network::load => fn(String) -> Result<Network, NetworkError>;
    Network::load => fn(&'static Path) -> Result<Network, NetworkError>;

    // `records`
    (Reader::MAX_BYTES, Reader::MAX_GAMES, Reader::MAX_NESTING) => (usize, usize, usize);
    (Format::ALL, Format::Pos.name(), [Format::Offset, Format::Psq, Format::Sgf]) => (&[Format], &str, [Format; 3]);
    Reader::new => fn() -> Reader;
    |reader, rule| reader.rule(rule).rule(None) => fn(Reader, Rule) -> Reader;
    |reader, size| reader.size(size).size(None) => fn(Reader, Size) -> Reader;
    Reader::open => fn(&Reader, String) -> Result<Vec<Record>, RecordError>;
    Reader::read => fn(&Reader, Box<dyn io::Read>, &str) -> Result<Vec<Record>, RecordError>;
    Reader::parse => fn(&Reader, &[u8]) -> Result<Vec<Record>, RecordError>;
    Record::new => fn(Rule, Size, Vec<Point>) -> Record;
    Record::position => fn(&Record) -> Result<Position, GameError>;
    Record::to_text => fn(&Record, Format) -> String;
    RecordError::line => fn(&RecordError) -> Option<usize>;

    // `opening`
    (OpeningRule::ALL, OpeningRule::Swap2.name()) => (&[OpeningRule], &str);
    [OpeningRule::Rif, OpeningRule::Soosorv8, OpeningRule::Taraguchi10] => [OpeningRule; 3];
    |seat| match seat { Seat::First | Seat::Second => () } => fn(Seat);
    [Choice::Place, Choice::Declare, Choice::Offer] => [fn(usize) -> Choice; 3];
    ([Choice::Swap, Choice::Choose], Action::Swap, OpeningError::Over) => ([Choice; 2], Action, OpeningError);
    [Action::Place, Action::Offer] => [fn(Vec<Point>) -> Action; 2];
    (Action::Declare, Action::Choose) => (fn(usize) -> Action, fn(Point) -> Action);
    Opening::new => fn(OpeningRule, Rule, Size) -> Result<Opening, OpeningError>;
    Opening::swap2_from => fn(Rule, Size, &[Point]) -> Result<Opening, OpeningError>;
    Opening::rule => fn(&Opening) -> OpeningRule;
    Opening::position => fn(&Opening) -> &Position;
    Opening::actions => fn(&Opening) -> &[Action];
    Opening::seat => fn(&Opening, Colour) -> Seat;
    Opening::colour => fn(&Opening, Seat) -> Colour;
    Opening::to_act => fn(&Opening) -> Option<Seat>;
    Opening::choices => fn(&Opening) -> Vec<Choice>;
    Opening::offers => fn(&Opening) -> &[Point];
    Opening::central_square => fn(&Opening, usize) -> Option<[Point; 2]>;
    Opening::apply => fn(&mut Opening, Action) -> Result<(), OpeningError>;
    Opening::decide => fn(&Opening, &mut Engine, &Query, &Control) -> Result<Action, OpeningError>;
    [OpeningError::BadRule, OpeningError::BadAction] => [fn(String) -> OpeningError; 2];
    [OpeningError::Repeated, OpeningError::NotOffered] => [fn(Point) -> OpeningError; 2];
    OpeningError::SmallBoard => fn(OpeningRule) -> OpeningError;
    OpeningError::BadStoneCount => fn(usize) -> OpeningError;
    OpeningError::Expected => fn(Vec<Choice>) -> OpeningError;
    OpeningError::Symmetric => fn(Point, Point) -> OpeningError;
    OpeningError::Game => fn(GameError) -> OpeningError;
    |error| match error {
        OpeningError::OutsideSquare { point, number, corners, .. } => Some((point, number, corners)),
        _ => None,
    } => fn(OpeningError) -> Option<(Point, usize, [Point; 2])>;

    // `solver`
    (Solver::DEFAULT_MEMORY, [Kind::Vcf, Kind::ShortestVcf, Kind::Vct, Kind::Deep]) => (usize, [Kind; 4]);
    Solver::new => fn(usize) -> Solver;
    |solver, network| solver.network(network).network(None) => fn(Solver, Network) -> Solver;
    Solver::nodes => fn(&Solver) -> u64;
    Solver::solve => fn(&mut Solver, &Position, &Task) -> Result<Solution, SolveError>;
    Solver::defend => fn(&mut Solver, &Position, &Task) -> Result<Defence, SolveError>;
    Task::new => fn(Kind) -> Task;
    |task, time| task.time(time).time(None) => fn(Task, Duration) -> Task;
    |task, nodes| task.nodes(nodes).nodes(None) => fn(Task, u64) -> Task;
    Task::control => fn(Task, &Control) -> Task;
    Proof::check => fn(&Proof, &Position, Option<Duration>) -> Result<(), CheckError>;
    Proof::to_sgf => fn(&Proof, &Position) -> String;
    ProofNode::new => fn(Point) -> ProofNode;
    ProofNode::answer => fn(&ProofNode, Point) -> Option<usize>;
    SolveError::GameOver => fn(Outcome) -> SolveError;
    (Flaw::NoSuchNode, Flaw::IllegalAttack) => (fn(usize) -> Flaw, fn(Point) -> Flaw);
    [Flaw::NoAnswer, Flaw::DefenderWins, Flaw::BoardFills] => [Flaw; 3];
    [CheckError::GameOver, CheckError::OutOfTime] => [CheckError; 2];
    |error| match error {
        CheckError::Refuted { line, flaw, .. } => Some((line, flaw)),
        _ => None,
    } => fn(CheckError) -> Option<(Vec<Point>, Flaw)>;
    |solution| match solution {
        Solution::Win(win) => Some(win),
        Solution::NoWin | Solution::Unknown => None,
    } => fn(Solution) -> Option<Win>;
    |defence| match defence {
        Defence::Needed { threat, stops, delays, unknown, .. } => Some([threat, stops, delays, unknown]),
        Defence::NotNeeded | Defence::Unknown => None,
    } => fn(Defence) -> Option<[Vec<Point>; 4]>;

    // `protocol`
    Brain::new => fn(Settings) -> Brain;
    Brain::rule => fn(Brain, Rule) -> Brain;
    Brain::transcript => fn(Brain, Box<dyn io::Write + Send>) -> Brain;
    |brain, input, output| brain.run(input, output) => fn(Brain, Box<dyn io::Read + Send>, &mut dyn io::Write) -> io::Result<()>;
}

have_fields! {
    Clock { turn: Option<Duration>, left: Option<Duration>, increment: Duration }
    Settings { threads: usize, table_bytes: usize, max_memory: Option<usize>, strength: u8 }
    Settings { seed: Option<u64>, network: Network }
    Query { clock: Clock, depth: Option<u32>, nodes: Option<u64>, lines: usize }
    Query { excluded: Vec<Point>, aim: Option<i32>, analysis: bool }
    Line { score: Score, moves: Vec<Point>, proved: bool }
    Report { lines: Vec<Line>, depth: u32, selective_depth: u32, nodes: u64, elapsed: Duration }
    Record { rule: Rule, size: Size, moves: Vec<Point>, outcome: Option<Outcome> }
    Record { black: Option<String>, white: Option<String>, event: Option<String> }
    Record { reason: Option<String>, comments: BTreeMap<usize, String> }
    Win { line: Vec<Point>, plies: u32, proof: Proof }
    Proof { nodes: Vec<ProofNode> }
    ProofNode { attack: Point, replies: BTreeMap<Point, usize>, otherwise: Option<usize> }
}

const fn constant_functions(
    size: Size,
    point: Point,
    score: Score,
) -> (u8, u8, u8, usize, Point, bool, i32) {
    (
        point.y(),
        size.width(),
        size.height(),
        size.area(),
        size.centre(),
        size.contains(point),
        score.value(),
    )
}

#[test]
fn values_are_written_as_they_were() -> Result<(), Box<dyn Error>> {
    let mut node = ProofNode::new("h8".parse()?);
    node.replies.insert("i9".parse()?, 1);
    let values = (
        Size::new(19, 15)?,
        Rule::CaroExact,
        Colour::White,
        Seat::First,
        OpeningRule::Soosorv8,
        node,
    );
    let json =
        r#"["19x15","caro-exact","white","first","soosorv-8",{"move":"h8","replies":{"i9":1}}]"#;
    assert_eq!(serde_json::to_string(&values)?, json);
    assert_eq!(values, serde_json::from_str(json)?);
    Ok(())
}

#[test]
fn a_win_is_found_proved_and_played() -> Result<(), Box<dyn Error>> {
    let position = Reader::new().rule(Rule::Renju).parse(b"h8g8i8a1j8a3k8a5")?[0].position()?;
    let report = Engine::default().search(&position, &Query::nodes(1000))?;
    assert_eq!((report.best_move(), report.score().value()), ("l8".parse()?, 29_999));
    let Solution::Win(win) = Solver::new(1 << 20).solve(&position, &Task::default())? else {
        return Err("no win".into());
    };
    assert_eq!((format_moves(&win.line), win.plies), ("l8".into(), 1));
    Ok(win.proof.check(&position, None)?)
}
