//! The time and the memory that large game files take, and how both grow with the file.
//!
//! `cargo bench --bench records` prints a table, and fails if a figure is over its bound.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    env, io,
    process::ExitCode,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::Instant,
};

use pentad::{
    game::{Point, Position, Rule, Setup, Size},
    records::{FileFormat, Reader, Tree, Writer},
};

const MEGABYTE: f64 = 1e6;
/// What ten times the input may cost in time.
const MAX_GROWTH: f64 = 12.0;

static HEAP: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(HEAP.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        // SAFETY: the caller's promises are the ones that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HEAP.fetch_sub(layout.size(), Relaxed);
        // SAFETY: `block` came from `System`, with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

struct Case {
    name: &'static str,
    count: usize,
    make: fn(usize) -> Vec<u8>,
    work: fn(&[u8]),
    max_seconds: f64,
    max_megabytes: f64,
}

fn main() -> ExitCode {
    if !env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS; // `cargo test --all-targets` runs benchmarks too.
    }
    let games = |name, make| Case {
        name,
        count: 200_000,
        make,
        work: convert,
        max_seconds: f64::INFINITY,
        max_megabytes: 100.0,
    };
    let nodes = |name, make| Case {
        name,
        count: 1_000_000,
        make,
        work: open,
        max_seconds: 2.0,
        max_megabytes: 200.0,
    };
    let cases = [
        games("convert SGF games", |count| collection(count, FileFormat::Sgf)),
        games("convert RenjuNet games", database),
        nodes("open RenLib nodes", |count| file([library(count)], FileFormat::Lib)),
        nodes("open SGF nodes", |count| file([library(count)], FileFormat::Sgf)),
    ];
    println!("{:24}{:>9}{:>9}{:>9}{:>9}", "", "count", "seconds", "heap MB", "growth");
    let failures = cases.iter().filter(|case| !case.holds()).count();
    if failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

impl Case {
    fn holds(&self) -> bool {
        let (tenth, whole) = ((self.make)(self.count / 10), (self.make)(self.count));
        let held = HEAP.load(Relaxed);
        PEAK.store(held, Relaxed);
        // Ten runs of a tenth last as long as one of the whole, so other load weighs on both alike.
        let rounds = [(); 3].map(|()| [self.time(&tenth, 10), self.time(&whole, 1)]);
        let [short, seconds] =
            [0, 1].map(|at| rounds.map(|it| it[at]).into_iter().fold(f64::MAX, f64::min));
        let (megabytes, growth) = ((PEAK.load(Relaxed) - held) as f64 / MEGABYTE, seconds / short);
        let holds =
            seconds <= self.max_seconds && megabytes <= self.max_megabytes && growth <= MAX_GROWTH;
        let verdict = if holds { "" } else { "  over its bound" };
        println!(
            "{:24}{:9}{seconds:9.2}{megabytes:9.1}{growth:9.1}{verdict}",
            self.name, self.count
        );
        holds
    }

    fn time(&self, bytes: &[u8], runs: u32) -> f64 {
        let start = Instant::now();
        (0..runs).for_each(|_| (self.work)(bytes));
        (start.elapsed() / runs).as_secs_f64()
    }
}

fn convert(bytes: &[u8]) {
    let mut writer = Writer::new(FileFormat::Sgf, io::sink()).unwrap();
    Reader::new().trees(bytes, "").unwrap().for_each(|tree| writer.write(&tree.unwrap()).unwrap());
    writer.finish().unwrap();
}

fn open(bytes: &[u8]) {
    assert!(Reader::new().trees(bytes, "").unwrap().next().unwrap().unwrap().has_variations());
}

/// Points that differ for any 225 plies, since 38 and 225 share no factor.
fn point(seed: usize, ply: usize) -> Point {
    let cell = (seed + 38 * ply) % 225;
    Point::new((cell % 15) as u8, (cell / 15) as u8).unwrap()
}

fn moves(seed: usize) -> Vec<Point> {
    (0..40).map(|ply| point(seed, ply)).collect()
}

fn collection(count: usize, format: FileFormat) -> Vec<u8> {
    let game = |seed| Position::from_moves(Rule::Renju, Size::default(), &moves(seed)).unwrap();
    let games = file((0..100).map(|seed| Tree::from(&game(seed))), format);
    games.repeat(count / 100)
}

fn database(count: usize) -> Vec<u8> {
    let game = |seed| {
        let moves: Vec<_> = moves(seed).iter().map(Point::to_string).collect();
        format!("<game id=\"{seed}\" bresult=\"1\"><move>{}</move></game>\n", moves.join(" "))
    };
    let games = (0..100).map(game).collect::<String>().repeat(count / 100);
    format!("<database><games>\n{games}</games></database>\n").into_bytes()
}

/// A tree in which every node has three children, and every move a label.
fn library(count: usize) -> Tree {
    let mut tree = Tree::new(&Setup::new(Rule::Renju, Size::default())).unwrap();
    let mut nodes = vec![(Tree::ROOT, 0)];
    for index in 0..count {
        let (parent, depth) = nodes[index / 3];
        let point = point(0, 3 * depth + index % 3);
        tree.add_label(parent, point, "W12");
        nodes.push((tree.play(parent, point).unwrap(), depth + 1));
    }
    tree
}

fn file(trees: impl IntoIterator<Item = Tree>, format: FileFormat) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = Writer::new(format, &mut bytes).unwrap();
    trees.into_iter().for_each(|tree| writer.write(&tree).unwrap());
    writer.finish().unwrap();
    bytes
}
