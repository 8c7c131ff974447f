//! All that a book knows of a position and its moves, as a table or as JSON.

use std::{collections::BTreeMap, fmt};

use anyhow::Result;
use pentad_core::game::{Colour, Move, Point, Position, Rule, Size};
use pentad_core::score::rounded;
use pentad_records::{picture::Diagram, printable};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Book, Entry, Evaluation, Games, Standing};

/// A position's page. All its scores are for the side to move there.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "BookResult")]
pub struct Page {
    version: u32,
    rule: Rule,
    size: Size,
    to_move: Colour,
    /// Whether the position itself is in the book. Its moves may be, though it is not.
    pub known: bool,
    /// What is known of the position.
    #[serde(flatten)]
    pub facts: PageFacts,
    /// The most that a move without a score is worth, if the position has been searched.
    pub rest: Option<i32>,
    /// The texts on points.
    #[schemars(with = "BTreeMap<String, String>")]
    pub labels: BTreeMap<Point, String>,
    /// The known moves, best first.
    pub moves: Vec<PageMove>,
    /// The play that the book expects.
    pub best_line: Vec<Point>,
}

/// A move on a page.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "BookMove")]
pub struct PageMove {
    /// The move.
    #[serde(rename = "move")]
    pub turn: Move,
    /// Its mirror images.
    pub twins: Vec<Point>,
    /// The text on its point.
    pub label: Option<String>,
    /// What is known of it.
    #[serde(flatten)]
    pub facts: PageFacts,
}

/// What is known of a position, or of the move that leads to it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct PageFacts {
    #[serde(skip)]
    verdict: Option<Evaluation>,
    score: Option<i32>,
    win_chance: Option<f64>,
    result: Option<Fate>,
    /// The plies to that result.
    plies: Option<u32>,
    standing: Option<Standing>,
    depth: u16,
    nodes: u64,
    /// The checksum of the network that searched.
    network: Option<String>,
    /// The letter by which a person or another program claimed a result.
    mark: Option<char>,
    games: Games,
    comment: String,
}

#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Fate {
    Win,
    Draw,
    Loss,
}

impl Page {
    /// The version of a page's JSON.
    pub const VERSION: u32 = 1;

    /// Looks a position up.
    pub fn of(book: &Book, position: &Position) -> Result<Self> {
        book.look(|| {
            let entry = book.entry(position)?;
            let labels: BTreeMap<_, _> = entry.iter().flat_map(|it| it.labels.clone()).collect();
            let mut moves = Vec::new();
            for known in book.moves(position)? {
                let mut after = position.clone();
                after.make(known.turn)?;
                moves.push(PageMove {
                    turn: known.turn,
                    twins: known.twins.into_iter().skip(1).collect(),
                    label: known.turn.point().and_then(|point| labels.get(&point).cloned()),
                    facts: PageFacts::new(Some(&known.entry), known.verdict, book.games(&after)?),
                });
            }
            let verdict = entry.as_ref().and_then(|entry| entry.verdict);
            Ok(Self {
                version: Self::VERSION,
                rule: position.rule(),
                size: position.size(),
                to_move: position.to_move(),
                known: entry.is_some(),
                facts: PageFacts::new(entry.as_ref(), verdict, book.games(position)?),
                rest: entry.and_then(|entry| entry.rest).map(|rest| rest.value()),
                labels,
                moves,
                best_line: book.best_line(position)?,
            })
        })
    }

    /// The letters that stand for the first moves, in the table and on a diagram.
    pub fn marks(&self) -> impl Iterator<Item = (Point, char)> {
        self.moves.iter().filter_map(|known| known.turn.point()).zip(Diagram::letters())
    }

    fn write_moves(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = ["", "move", "score", "proof", "depth", "nodes", "games", "notes"];
        let mut rows = vec![header.map(String::from)];
        let mut marks = self.marks().map(|(_, mark)| mark.to_string());
        for PageMove { turn, label, facts: known, .. } in &self.moves {
            let count = |count: u64| if count == 0 { String::new() } else { count.to_string() };
            let notes = [known.mark.map(String::from), label.clone(), Some(known.comment.clone())];
            let notes: Vec<_> = notes.into_iter().flatten().filter(|it| !it.is_empty()).collect();
            rows.push([
                marks.next().unwrap_or_default(),
                turn.to_string(),
                known.verdict.map(|verdict| verdict.to_string()).unwrap_or_default(),
                known.proof(),
                count(known.depth.into()),
                count(known.nodes),
                known.games.to_string(),
                printable(&notes.join("; ")),
            ]);
        }
        let widths = [0, 1, 2, 3, 4, 5, 6].map(|at| rows.iter().map(|row| row[at].len()).max());
        for row in &rows {
            let pad =
                |(cell, width): (_, Option<usize>)| format!("{cell:>0$}  ", width.unwrap_or(0));
            let line: String = row.iter().zip(widths).map(pad).collect();
            writeln!(f, "{}", (line + &row[widths.len()]).trim_end())?;
        }
        Ok(())
    }
}

impl PageFacts {
    fn new(entry: Option<&Entry>, verdict: Option<Evaluation>, games: Games) -> Self {
        let effort = verdict.map(|verdict| verdict.effort).unwrap_or_default();
        let result = |verdict: Evaluation| {
            [Fate::Loss, Fate::Draw, Fate::Win][(verdict.value.signum() + 1) as usize]
        };
        Self {
            verdict,
            score: verdict.map(|verdict| verdict.score().value()),
            win_chance: verdict.map(|verdict| rounded(verdict.score().win_chance())),
            result: verdict.filter(|verdict| verdict.is_decided()).map(result),
            plies: verdict.and_then(Evaluation::plies),
            standing: verdict.map(|verdict| verdict.standing),
            depth: effort.depth,
            nodes: effort.nodes,
            network: entry.and_then(|entry| entry.network).map(|sum| format!("{sum:08x}")),
            mark: entry.and_then(|entry| entry.claim.mark()),
            games,
            comment: entry.map(|entry| entry.comment.clone()).unwrap_or_default(),
        }
    }

    fn proof(&self) -> String {
        let decided = self.verdict.filter(|verdict| verdict.is_decided());
        decided.map(|verdict| verdict.standing.to_string()).unwrap_or_default()
    }
}

impl fmt::Display for Games {
    /// As `12 (7-1-3)`, or as nothing if there are none.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { count, black, draws, white } = self;
        if *count == 0 { Ok(()) } else { write!(f, "{count} ({black}-{draws}-{white})") }
    }
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let PageFacts { verdict, games, comment, depth, nodes, .. } = &self.facts;
        match verdict {
            Some(verdict) => {
                writeln!(
                    f,
                    "Score: {verdict} ({}, depth {depth}, {nodes} nodes)",
                    verdict.standing
                )?;
            }
            None if self.known => writeln!(f, "The position has no score.")?,
            None => writeln!(f, "The position is not in the book.")?,
        }
        if games.count > 0 {
            writeln!(f, "Games: {games}")?;
        }
        comment.lines().try_for_each(|line| writeln!(f, "> {}", printable(line)))?;
        if !self.moves.is_empty() {
            writeln!(f)?;
            self.write_moves(f)?;
        }
        if let Some(rest) = self.rest.filter(|_| !verdict.is_some_and(Evaluation::wins)) {
            writeln!(f, "Other moves: {} at most", pentad_core::score::of_value(rest))?;
        }
        let is_move = |point| {
            self.moves
                .iter()
                .any(|known| known.turn == Move::Play(point) || known.twins.contains(&point))
        };
        for (point, text) in self.labels.iter().filter(|&(&point, _)| !is_move(point)) {
            writeln!(f, "Label on {point}: {}", printable(text))?;
        }
        if !self.best_line.is_empty() {
            let line: Vec<_> = self.best_line.iter().map(Point::to_string).collect();
            writeln!(f, "Best line: {}", line.join(" "))?;
        }
        Ok(())
    }
}
