//! Looking positions up. All points are on the board of whoever asks.

use std::cmp::Reverse;

use anyhow::{Context, Result};
use pentad_core::{
    engine::Score,
    game::{Move, Point, Position},
    score::of_value,
};

use crate::{Book, Claim, Evaluation, board::fives, key::Place, node::Node};

/// What a book holds for a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The book's score for the side to move.
    pub verdict: Option<Evaluation>,
    /// The most that a move without a score is worth, if the position has been searched.
    pub rest: Option<Score>,
    /// The checksum of the network of the largest search.
    pub network: Option<u32>,
    /// What a person or another program has said.
    pub claim: Claim,
    /// What other programs are told: the claim, unless Pentad's search or proof knows better.
    pub shown: Claim,
    /// The comment, or an empty text.
    pub comment: String,
    /// The texts on points, with every mirror image.
    pub labels: Vec<(Point, String)>,
}

/// A move to another position of the book.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KnownMove {
    /// The move.
    pub turn: Move,
    /// The points that lead to the same position, the move's own first.
    pub twins: Vec<Point>,
    /// The score for the side that makes the move. An illegal move has none.
    pub verdict: Option<Evaluation>,
    /// The position after the move.
    pub entry: Entry,
}

pub(crate) fn place_of(position: &Position) -> Result<Place> {
    Place::of(position).context("a book holds no position with dead stones")
}

impl Entry {
    fn new(place: &Place, node: Node) -> Self {
        let (verdict, shown) = (node.verdict(&place.key), node.shown(&place.key));
        let rest = node.rest().filter(|_| !node.is_complete(&place.key));
        let facts = node.facts;
        let surveyed = facts.surveys.first().map(|survey| survey.network);
        let labels = facts.labels.iter().flat_map(|(spot, text)| {
            place.twins(*spot).into_iter().map(|point| (point, text.clone()))
        });
        Self {
            verdict,
            rest: rest.map(|rest| of_value(rest.into())),
            network: surveyed.or(facts.finding.map(|finding| finding.network)),
            claim: facts.claim.unwrap_or_default(),
            shown,
            // RenLib and Yixin end a comment's title with this character.
            comment: facts.comment.replace('\u{8}', "\n"),
            labels: labels.collect(),
        }
    }
}

impl Book {
    /// What the book holds for a position, however that is turned and came about.
    pub fn entry(&self, position: &Position) -> Result<Option<Entry>> {
        let Some(place) = Place::of(position) else { return Ok(None) };
        Ok(self.look(|| self.node(&place.key))?.map(|node| Entry::new(&place, node)))
    }

    /// The moves that lead to other positions of the book: the best first, then those that have no
    /// score or are barred, and a pass last. The position itself need not be in the book.
    pub fn moves(&self, position: &Position) -> Result<Vec<KnownMove>> {
        let Some(place) = Place::of(position) else { return Ok(Vec::new()) };
        self.look(|| {
            let node = self.node_or_new(&place.key)?;
            let mut links = node.links.clone();
            links.sort_by_key(|link| {
                Reverse((link.is_playable(), node.verdict_on(link).map(Evaluation::rank)))
            });
            let stones = links.iter().map(|link| (place.twins(link.spot), node.verdict_on(link)));
            let mut moves = Vec::new();
            for (twins, verdict) in stones.chain([(Vec::new(), None)]) {
                let turn = twins.first().map_or(Move::Pass, |&point| point.into());
                let mut after = position.clone();
                after.make(turn)?;
                let Some(entry) = self.entry(&after)? else { continue };
                let after_pass =
                    entry.verdict.filter(|_| turn == Move::Pass && !place.key.is_over());
                let verdict = verdict.or(after_pass.map(Evaluation::for_mover));
                moves.push(KnownMove { turn, twins, verdict, entry });
            }
            Ok(moves)
        })
    }

    /// The play that the book expects: its best moves, and then the line of the last search or proof.
    pub fn best_line(&self, position: &Position) -> Result<Vec<Point>> {
        self.look(|| {
            let mut end = position.clone();
            while let Some(place) = Place::of(&end)
                && let Some(node) = self.node(&place.key)?
            {
                if end.outcome().is_some() {
                    break;
                }
                let five = fives(&end).next();
                if let Some(five) = five {
                    end.play(five)?;
                    break;
                }
                let verdict = node.verdict(&place.key);
                let best = node.choices().first().copied();
                let is_better =
                    |best: Evaluation| verdict.is_none_or(|own| best.value >= own.value);
                let follows = verdict.is_some_and(|own| own.is_backed_up);
                let rest_of_line = match (self.shortest_win(&place, &node)?, best) {
                    (Some(win), _) => win.line,
                    (_, Some((spot, best))) if follows || is_better(best) => {
                        end.play(place.twins(spot)[0])?;
                        continue;
                    }
                    _ => {
                        let line = node.facts.finding.map(|found| found.line).unwrap_or_default();
                        let outward = place.inward().inverse();
                        line.into_iter().map(|spot| outward.apply(spot.point())).collect()
                    }
                };
                rest_of_line.into_iter().try_for_each(|point| end.play(point))?;
                break;
            }
            Ok(end.moves()[position.moves().len()..].to_vec())
        })
    }
}
