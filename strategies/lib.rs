//! The files of this folder, for the programs that embed them.

use pentad_game::Rule;

/// For each rule, the file of a strategy by which Black wins from the empty 15×15 board.
pub static ALL: [(Rule, &[u8]); 3] = [
    (Rule::Freestyle, include_bytes!("freestyle-15.strategy")),
    (Rule::Standard, include_bytes!("standard-15.strategy")),
    (Rule::Renju, include_bytes!("renju-15.strategy")),
];
