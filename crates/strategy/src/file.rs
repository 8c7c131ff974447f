//! The strategy file: a magic number and a version, then a gzip stream of a [`Body`] in postcard.

use std::{
    collections::{BTreeMap, HashMap},
    fs::File,
    io::{Read, Write},
    path::Path,
    sync::Arc,
};

use anyhow::{Context, Result, ensure};
use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
use pentad_core::game::{Colour, Move, Point, Position, Rule, Setup, Size};
use pentad_records::printable;
use serde::{Deserialize, Serialize};

use crate::{
    Strategy,
    plan::{Plan, PlanStep},
};

const MAGIC: &[u8; 8] = b"PENTADST";
const VERSION: u8 = 1;
const DAMAGED: &str = "it is damaged";

/// The steps in depth-first order, as columns of like numbers, which compress far better than rows.
/// A point is written as its place among the board's points, row by row.
#[derive(Default, Serialize, Deserialize)]
struct Body {
    rule: Rule,
    size: Size,
    /// Black's, White's and the dead ones, before `moves`.
    stones: [Vec<Point>; 3],
    white_starts: bool,
    moves: Vec<Move>,
    plies: u16,
    /// For each plan: [`FOURS`], [`SEEN`], or a new step as [`NEW`], plus 1 if it is
    /// mirrored, plus twice its number of answers to listed replies.
    kinds: Vec<u16>,
    attacks: Vec<u16>,
    /// For each answer: how many replies it serves.
    counts: Vec<u16>,
    replies: Vec<u16>,
    /// For each step seen before: how many steps were finished before it.
    seen: Vec<u32>,
}

const FOURS: u16 = 0;
const SEEN: u16 = 1;
const NEW: u16 = 2;

impl Strategy {
    /// The largest file, and the most that it may unpack to.
    pub const MAX_BYTES: usize = 256 << 20;

    /// Whether a file that starts with these bytes is a strategy, of any version.
    pub fn is_strategy(start: &[u8]) -> bool {
        start.starts_with(MAGIC)
    }

    /// The strategy in a file, or none if `path` holds anything else, or nothing that can be read.
    pub fn in_file(path: &Path) -> Result<Option<Self>> {
        let (mut bytes, file) = (Vec::new(), path.is_file().then(|| File::open(path).ok()));
        let Some(file) = file.flatten() else { return Ok(None) };
        let mut read = || {
            (&file).take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
            if !Self::is_strategy(&bytes) {
                return Ok(None);
            }
            (&file).take(Self::MAX_BYTES as u64).read_to_end(&mut bytes)?;
            Self::from_bytes(&bytes).map(Some)
        };
        read().with_context(|| {
            format!("cannot read the strategy {}", printable(&path.to_string_lossy()))
        })
    }

    /// Reads a file's bytes. Nothing in it is [verified](Self::verify).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let rest = bytes.strip_prefix(MAGIC).context("it is not a Pentad strategy")?;
        let (&version, packed) = rest.split_first().context("it is cut short")?;
        ensure!(
            version == VERSION,
            "it has format version {version}, and this Pentad reads {VERSION}: use a newer Pentad"
        );
        let mut unpacked = Vec::new();
        let mut stream = GzDecoder::new(packed).take(Self::MAX_BYTES as u64 + 1);
        stream.read_to_end(&mut unpacked).context("it is damaged or cut short")?;
        ensure!(unpacked.len() <= Self::MAX_BYTES, "it is over {} MiB", Self::MAX_BYTES >> 20);
        ensure!(stream.get_ref().get_ref().is_empty(), "something follows its end");
        let (body, surplus): (Body, _) = postcard::take_from_bytes(&unpacked).context(DAMAGED)?;
        let root = body.root().context(DAMAGED)?;
        ensure!(root.outcome().is_none(), "its game is already over");
        let mut reader = Reader {
            points: body.size.points().collect(),
            columns: [&body.kinds, &body.attacks, &body.counts, &body.replies].map(|it| it.iter()),
            seen: body.seen.iter(),
            steps: Vec::new(),
        };
        let plan = reader.plan(body.size.area().div_ceil(2) as u16).context(DAMAGED)?;
        let unread = reader.columns.iter().map(ExactSizeIterator::len).sum::<usize>();
        ensure!(unread + reader.seen.len() + surplus.len() == 0, DAMAGED);
        Ok(Self { root, plan, plies: body.plies })
    }

    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Setup { rule, size, black, white, dead, to_move, .. } = self.root.start();
        let mut body = Body {
            rule,
            size,
            stones: [black, white, dead],
            white_starts: to_move == Colour::White,
            moves: self.root.history(),
            plies: self.plies,
            ..Body::default()
        };
        body.add(&self.plan, &mut HashMap::new());
        let pack = || {
            let mut stream = GzEncoder::new([&MAGIC[..], &[VERSION]].concat(), Compression::best());
            stream.write_all(&postcard::to_stdvec(&body)?)?;
            anyhow::Ok(stream.finish()?)
        };
        pack().expect("nothing fails in memory")
    }
}

impl Body {
    fn root(&self) -> Result<Position> {
        let mut setup = Setup::new(self.rule, self.size);
        [setup.black, setup.white, setup.dead] = self.stones.clone();
        setup.to_move = if self.white_starts { Colour::White } else { Colour::Black };
        let mut root = setup.position()?;
        self.moves.iter().try_for_each(|&turn| root.make(turn))?;
        Ok(root)
    }

    fn add(&mut self, plan: &Plan, numbers: &mut HashMap<Arc<PlanStep>, u32>) {
        let Plan::Step(step) = plan else { return self.kinds.push(FOURS) };
        if let Some(&number) = numbers.get(step) {
            self.kinds.push(SEEN);
            return self.seen.push(number);
        }
        let width = u16::from(self.size.width());
        let place = |point: Point| u16::from(point.y()) * width + u16::from(point.x());
        let (mut firsts, mut answers) = (HashMap::new(), BTreeMap::<_, (_, Vec<_>)>::new());
        for (reply, answer) in &step.replies {
            let first = *firsts.entry(answer).or_insert(reply);
            answers.entry(first).or_insert((answer, Vec::new())).1.push(place(*reply));
        }
        self.kinds.push(NEW + u16::from(step.is_mirrored) + 2 * answers.len() as u16);
        self.attacks.push(place(step.attack));
        self.add(&step.otherwise, numbers);
        for (answer, replies) in answers.into_values() {
            self.counts.push(replies.len() as u16);
            self.replies.extend(replies);
            self.add(answer, numbers);
        }
        numbers.insert(step.clone(), numbers.len() as u32);
    }
}

struct Reader<'a> {
    points: Vec<Point>,
    columns: [std::slice::Iter<'a, u16>; 4],
    seen: std::slice::Iter<'a, u32>,
    steps: Vec<Plan>,
}

impl Reader<'_> {
    const KINDS: usize = 0;
    const ATTACKS: usize = 1;
    const COUNTS: usize = 2;
    const REPLIES: usize = 3;

    /// No line may have more steps than the board has `room` for.
    fn plan(&mut self, room: u16) -> Option<Plan> {
        match self.number(Self::KINDS)? {
            FOURS => Some(Plan::Fours),
            SEEN => {
                let plan = self.steps.get(*self.seen.next()? as usize)?;
                (plan.height() <= room).then(|| plan.clone())
            }
            kind => self.step(kind - NEW, room.checked_sub(1)?),
        }
    }

    fn step(&mut self, kind: u16, room: u16) -> Option<Plan> {
        let (attack, otherwise) = (self.point(Self::ATTACKS)?, self.plan(room)?);
        let mut replies = BTreeMap::new();
        for _ in 0..kind / 2 {
            let count = self.number(Self::COUNTS)?;
            let served: Option<Vec<_>> = (0..count).map(|_| self.point(Self::REPLIES)).collect();
            let answer = self.plan(room)?;
            for reply in served? {
                replies.insert(reply, answer.clone()).is_none().then_some(())?;
            }
        }
        let step = PlanStep::new(attack, replies.into_iter().collect(), otherwise, kind % 2 == 1);
        self.steps.push(Plan::Step(step.clone()));
        Some(Plan::Step(step))
    }

    fn number(&mut self, column: usize) -> Option<u16> {
        self.columns[column].next().copied()
    }

    fn point(&mut self, column: usize) -> Option<Point> {
        let place = self.number(column)?;
        self.points.get(usize::from(place)).copied()
    }
}
