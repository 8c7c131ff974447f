//! What a search is asked, and what it answers.

use std::time::Duration;

use crate::{game::Point, limits::Clock, score::Score};

/// The limits of a search, and what to look for. The default looks for the best move until it
/// is stopped or the game is decided.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Query {
    /// The time for the move.
    pub clock: Clock,
    /// The last iteration to search.
    pub depth: Option<u32>,
    /// The most nodes to search, on each thread.
    pub nodes: Option<u64>,
    /// How many of the best moves get a score and a line of their own.
    pub lines: usize,
    /// Moves that must not be played, unless no other is left.
    pub excluded: Vec<Point>,
    /// Unless it is empty, all other moves count as excluded.
    pub only: Vec<Point>,
    /// Searches only one of the moves that are mirror images in this position.
    pub distinct: bool,
    /// Spends what is left of the limits on making a proved win shorter. With a time for the turn
    /// a search always does, and with a time for the game it spends a small share.
    pub shortest: bool,
    /// Looks for the moves whose score is nearest to this, rather than highest.
    pub aim: Option<i32>,
    /// Searches for a score even when the move is forced, and uses the whole turn.
    pub analysis: bool,
    /// The number of stones at which the game is drawn, unless the last of them wins. It has no
    /// effect once the board holds that many.
    pub draw_at: Option<usize>,
}

impl Default for Query {
    fn default() -> Self {
        Self {
            clock: Clock::default(),
            depth: None,
            nodes: None,
            lines: 1,
            excluded: Vec::new(),
            only: Vec::new(),
            distinct: false,
            shortest: false,
            aim: None,
            analysis: false,
            draw_at: None,
        }
    }
}

impl Query {
    /// A search that takes at most this long.
    pub fn time(turn: Duration) -> Self {
        Self { clock: Clock { turn: Some(turn), ..Clock::default() }, ..Self::default() }
    }

    /// A search of at most this many nodes.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A search to this depth.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }
}

/// A move, its score, and the play that is expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The score for the side to move.
    pub score: Score,
    /// The move and its continuation; never empty.
    pub moves: Vec<Point>,
    /// Whether the score is a win that the exact solver proved, not one that search believes.
    pub proved: bool,
}

impl Line {
    /// A line of at least one move that a book or a strategy knows.
    #[doc(hidden)]
    pub fn known(score: Score, moves: Vec<Point>, proved: bool) -> Self {
        Self { score, moves, proved }
    }
}

/// What a search has found so far.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The best moves, best first; never empty.
    pub lines: Vec<Line>,
    /// The last iteration searched.
    pub depth: u32,
    /// The longest principal line looked at, in plies, or `depth` if that is more.
    pub selective_depth: u32,
    /// The nodes searched, on all threads.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    /// The best line's, in thousandths.
    pub(crate) drawishness: Option<u16>,
}

impl Report {
    /// A report of at least one line that needed no search.
    #[doc(hidden)]
    pub fn known(lines: Vec<Line>, depth: u32, elapsed: Duration) -> Self {
        Self { lines, depth, selective_depth: depth, nodes: 0, elapsed, drawishness: None }
    }

    /// The move to play.
    pub fn best_move(&self) -> Point {
        self.lines[0].moves[0]
    }

    /// The score of the move to play.
    pub fn score(&self) -> Score {
        self.lines[0].score
    }

    /// The chance, from 0 to 1, that the move to play leads to a draw. Half of it is part of
    /// [`Score::win_chance`]. `None` if the network has not learnt draws, as none of version 1 has.
    pub fn draw_chance(&self) -> Option<f64> {
        let expected = self.score().win_chance();
        Some(2.0 * expected.min(1.0 - expected) * f64::from(self.drawishness?) / 1000.0)
    }
}
