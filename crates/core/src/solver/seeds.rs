//! The heuristic constants of df-pn. They change its speed, never its results.
//!
//! They were fitted together by SPSA, to the time taken over wins from Pentad's own games.

/// An attack's proof and disproof numbers are multiplied by 1 / policy to these powers.
pub const ATTACK_SLOPES: [f32; 2] = [0.7, -0.65];
/// A reply's disproof and proof numbers are multiplied by 1 / policy to these powers.
pub const REPLY_SLOPES: [f32; 2] = [0.4, -0.35];
/// The 1 + ε trick: a child is searched until its number is this many times its best sibling's.
pub const PERSISTENCE: f32 = 1.9;
/// A new proof number is halved for each logit of the attacker's value, up to this many.
pub const MAX_LEAD: f32 = 4.5;
/// The edges that a node starts with.
pub const FIRST_EDGES: usize = 11;

/// The proof number of an attack that has not been tried.
pub const FRESH_ATTACK: f32 = 6.0;
/// The share of a new reply's proof number that does not depend on its policy.
pub const REPLY_FLOOR: f32 = 0.22;
/// The proof number of a move whose threat, if it has one, was not found by a quick search.
pub const HIDDEN_THREAT: f32 = 2000.0;

/// The doubt added to an attack that makes a three, or a four and more. It favours short wins.
pub const SHARP_DOUBT: u8 = 2;
/// The doubt added to a bare four or to open twos, which seldom lead anywhere.
pub const MILD_DOUBT: u8 = 5;
/// The doubt added to an attack that makes less.
pub const FAINT_DOUBT: u8 = 11;
/// The doubt of all the other attacks, when one attack has won in a twin position.
pub const TWIN_DOUBT: u8 = 13;

/// The proof and disproof numbers of a move that has just turned out to be quiet.
pub const FRESH_QUIET: [f32; 2] = [70.0, 0.4];
/// The proof and disproof numbers of the pass that answers a quiet move.
pub const FRESH_PASS: [f32; 2] = [1.2, 8.0];
/// The factor on a quiet move's proof number, for the replies that have no edge yet.
pub const QUIET_FACTOR: f32 = 25.0;
