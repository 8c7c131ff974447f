//! The heuristic constants of the prover. They change the cost and size of a proof, not its validity.
//!
//! Scores are the engine's, in which 200 is one logit of the win chance.

/// The nodes for a win by fours, in a plan borrowed from another position, and in one made for this.
pub const FOURS: [u64; 2] = [300, 100_000];
/// The nodes of the first look for a win by threats, and of the second.
pub const THREATS: [u64; 2] = [500, 2_500];
/// The most plans of other replies that are tried for one.
pub const SIBLINGS: usize = 6;
/// A plan of up to this weight takes less time to check than the solver takes to find another.
pub const LIGHT: u32 = 12;

/// The nodes of the engine's first search for a move.
pub const SHORTEST_SEARCH: u64 = 1_000;
/// The nodes of its last, in the first round.
pub const LONGEST_SEARCH: u64 = 1_024_000;
/// The factor from one search to the next.
pub const GROWTH: u64 = 4;
/// A score that calls for no longer search.
pub const EASY: i32 = 1_400;
/// Each longer search accepts a score that is this much lower.
pub const SCORE_PER_GROWTH: i32 = 170;

/// The solver's nodes for a sketch, per node of the search that follows. They are far cheaper.
pub const SKETCH_SHARE: u64 = 12;
/// The longest search before which a sketch is tried.
pub const LAST_SKETCH: u64 = 16_000;
/// The least score at which a sketch is tried again.
pub const WORTH_A_SKETCH: i32 = 800;
/// The replies to a quiet move that a sketch meets.
pub const SKETCHED_REPLIES: usize = 5;
/// The score that a sketch counts as.
pub const SKETCH_SCORE: i32 = 1_300;

/// A guide's move is taken if it scores this much more than the attacker's last move.
pub const GUIDE_MARGIN: i32 = 100;
/// It is also taken if it scores this.
pub const GOOD_GUIDE: i32 = 1_200;

/// The least score at the root, in the first round.
pub const FIRST_BAR: i32 = 300;
/// What each move adds to the least score.
pub const BAR_RISE: i32 = 30;
/// The most that a score may fall from one move to the next.
pub const MOST_FALL: i32 = 300;
/// The moves that are tried in one position, in the first round.
pub const MOVES_TRIED: usize = 3;
