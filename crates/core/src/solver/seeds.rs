//! The guesses that steer the proof-number search. They change its speed, never its verdicts.
//!
//! They were fitted together by SPSA, to the time taken over wins from Pentad's own games.

/// The powers of an attack's improbability that weigh its proof and its disproof number.
pub const ATTACK_SLOPES: [f32; 2] = [0.7, -0.65];
/// The powers of a reply's improbability that weigh its disproof and its proof number.
pub const REPLY_SLOPES: [f32; 2] = [0.4, -0.35];
/// How many times its best sibling's number a child may reach before the search switches.
pub const PERSISTENCE: f32 = 1.9;
/// The logit of the attacker's value, within this bound, is the halvings of a new proof number.
pub const MAX_LEAD: f32 = 4.5;
/// The edges that a node starts with.
pub const FIRST_EDGES: usize = 11;

/// The proof number of an attack that has not been tried.
pub const FRESH_ATTACK: f32 = 6.0;
/// The share of a new reply's proof number that does not depend on its prior.
pub const REPLY_FLOOR: f32 = 0.22;
/// The proof number of a move whose threat, if it has one, escaped a quick search.
pub const HIDDEN_THREAT: f32 = 2000.0;

/// The doubt added to an attack that makes a three, or a four and more: a small toll on depth.
pub const SHARP_DOUBT: u8 = 2;
/// The doubt added to a bare four or to open twos, which seldom lead anywhere.
pub const MILD_DOUBT: u8 = 5;
/// The doubt added to an attack that makes less.
pub const FAINT_DOUBT: u8 = 11;
/// The doubt of all other attacks, beside the one that won in a twin position.
pub const TWIN_DOUBT: u8 = 13;

/// The proof and disproof numbers of a move that has just turned out to be quiet.
pub const FRESH_QUIET: [f32; 2] = [70.0, 0.4];
/// The proof and disproof numbers of the pass that answers a quiet move.
pub const FRESH_PASS: [f32; 2] = [1.2, 8.0];
/// The factor on a quiet move's proof number, for the replies that have no edge yet.
pub const QUIET_FACTOR: f32 = 25.0;
