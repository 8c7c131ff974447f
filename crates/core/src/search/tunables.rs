//! Every number that the search is tuned by.

use std::ops::RangeInclusive;

/// What a tuner needs to know about one of the [`Tunables`].
#[derive(Debug)]
pub struct Tunable {
    /// The field's name.
    pub name: &'static str,
    /// The values that make sense.
    pub range: RangeInclusive<i32>,
    /// A change that is just large enough to matter.
    pub step: i32,
    /// What it does.
    pub meaning: &'static str,
    /// Picks it out of the table.
    pub field: fn(&mut Tunables) -> &mut i32,
}

impl Tunable {
    /// The parameter with this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        Tunables::ALL.iter().find(|tunable| tunable.name == name)
    }

    /// Whether it has an effect only in games on a clock.
    pub fn needs_clock(&self) -> bool {
        self.name.starts_with("moves_to_go")
    }
}

macro_rules! tunables {
    ($($name:ident = $default:expr, $range:expr, $step:expr, $meaning:literal;)*) => {
        /// The search's parameters.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Tunables {
            $(#[doc = $meaning] pub $name: i32,)*
        }

        impl Default for Tunables {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl Tunables {
            /// A description of each field.
            pub const ALL: &[Tunable] = &[$(Tunable {
                name: stringify!($name),
                range: $range,
                step: $step,
                meaning: $meaning,
                field: |tunables| &mut tunables.$name,
            },)*];
        }
    };
}

// Depths are in 64ths of a ply, and surprises in 64ths of a nat.
//
// The margins, counts and reductions are tuned together by SPSA at 7,000 nodes a move. What each step
// is worth against a search without it, as Elo with its 95% interval, with the network of 0.1.0, at
// 7,000 nodes and under all rules unless a row says otherwise:
//
//   reverse futility            +97 [+65, +130]  360 games
//   count pruning               +67 [+37, +98]   360 games
//   history_*                   +62 [+31, +94]   360 games
//     history_reply and _sequel +30 [+14, +46]   1,200 games
//     history_kept              +17 [+1, +34]    1,200 games
//   amendment_*, refutation_*,  +26 [+12, +40]   1,400 games, 0.7 s a game, today's network; as one
//     halfway_*, *_confirmed                     change, with fours first at new nodes
//   margins by fall and rise    +49 [+28, +70]   800 games of freestyle, 5,000 nodes a move
//   surprise pruning            +40 [+10, +70]   360 games
//     surprise_by_lag           +13 [-16, +41]   360 games
//   cost_of_*, against one ply  +38 [+8, +68]    360 games
//   horizon_by_swing            +29 [0, +58]     360 games
//   reductions                  +25 [-6, +57]    360 games
//   ordered and reduced blocks  +25 [+9, +41]    1,000 games of caro, 4,000 nodes a move
//   table_slack                 +17 [-5, +38]    800 games of freestyle
//   moves_to_go_in_caro         +65 [+44, +87]   700 games of caro, 0.4 s a game on shared cores
//   correction_rate, striking_* +31 [+13, +48]   946 games outside caro, 1 s a game; as one change,
//     and first_move_*                           with no more reduction where a cutoff is expected
//   solver_percent              -5 [-36, +25]    320 games of freestyle, 0.4 s a game; it is there
//                                              to prove the wins that the engine announces
//
// Razoring, null moves and singular extensions are left out. Together they are worth -6 [-22, +10] in
// 1,000 games at 2 s a game, with today's network.
tunables! {
    // name = default, range, tuning step, meaning
    aspiration_width = 30, 5..=200, 8, "Half-width of the first window around a root move's score";
    table_slack = 40, 0..=63, 8, "Depth that an entry of the table may lack and still settle a node";

    horizon_base = 37, -64..=128, 12, "Depth at which a calm position is judged by its value";
    horizon_by_swing = 39, 0..=200, 10, "How much further 256 of fall and rise are followed";

    futility_base = -15, -300..=2000, 20, "Lead over beta that ends a node";
    futility_slope = 10, 0..=400, 10, "More lead needed for each ply of depth";
    futility_improving = 142, 0..=400, 15, "Less lead needed when the value is rising";
    futility_threatened = 49, 0..=400, 25, "More lead needed under a threat";
    futility_fall = 38, 0..=200, 10, "Percent of the fall that is needed besides";
    futility_fall_slope = 39, 0..=100, 4, "More of it for each ply of depth";
    futility_confirmed = 60, 0..=100, 15, "Percent of the depth of the table's lead that counts as searched";
    swing_limit = 425, 100..=1020, 50, "Most that a fall or rise counts as";
    unguided_reduction = 88, 0..=192, 16, "Depth lost by a node with no move from the table";

    striking_margin = 80, 0..=400, 20, "Lead over alpha by which a reduced move is striking";
    striking_extension = 48, 0..=96, 12, "Depth that a striking move gains when it is searched again";
    first_move_surprise = 50, 0..=128, 16, "Surprise at which a first move by the priors gains no depth";
    first_move_extension = 20, 0..=32, 6, "Depth that it gains for 64 less, or loses for 64 more";
    cost_of_defence = 31, 16..=96, 8, "Depth that the answer to a three costs";
    cost_of_three = 54, 16..=128, 8, "Depth that an open three costs";
    cost_of_four = 69, 16..=128, 8, "Depth that a four costs if it builds something";

    count_base = 2, 1..=400, 1, "Moves that any node searches";
    count_slope = 21, 4..=100, 5, "More moves for each ply of depth, in tenths";
    surprise_base = 155, 64..=2000, 24, "Surprise past which a move is pruned";
    surprise_slope = 32, 4..=120, 6, "More surprise allowed for each ply of depth";
    surprise_by_rise = 89, -100..=200, 20, "More surprise allowed for 256 of rise";
    surprise_by_lag = 139, 0..=300, 20, "Less surprise allowed for 256 of lag behind alpha";
    surprise_at_root = 168, 0..=600, 32, "More surprise allowed at the root";

    reduction_base = -44, -160..=96, 16, "Reduction of any move but the first";
    reduction_by_count = 10, 0..=40, 3, "Reduction by the logarithms of depth and move number";
    reduction_by_surprise = 10, 0..=60, 3, "Reduction by surprise and the logarithm of depth";
    reduction_by_fall = 64, -100..=200, 16, "Less reduction for 256 of fall";
    reduction_at_principal = 56, 0..=192, 16, "Less reduction on the principal variation";
    reduction_of_idle_fours = 111, 0..=256, 24, "More reduction for a four that builds nothing";
    reduction_of_later_blocks = 64, 0..=256, 24, "Reduction of any block of a four but the first";
    halfway_reduction = 128, 32..=1024, 32, "Least reduction that is halved before a search in full";

    history_weight = 55, 0..=256, 16, "Most surprise that a point's record of cutoffs takes away";
    history_reply = 60, 0..=300, 20, "The same for its record after the opponent's last move";
    history_sequel = 35, 0..=300, 20, "The same for its record after the side's own last move";
    history_room = 80, 0..=300, 16, "Surprise past the limit up to which a move's record is looked at";
    history_kept = 70, 0..=100, 12, "Percent of the records that the next search starts with";
    reply_weight = 45, 0..=256, 16, "Surprise that the last refutation of the same move loses";
    refutation_weight = 64, 0..=256, 16, "Surprise that a point loses by refuting another move of the node";
    amendment_rate = 15, 0..=100, 4, "Surprise that an unforeseen cutoff at two plies takes from each amendment";
    amendment_limit = 85, 1..=400, 20, "Most surprise that one amendment takes away or adds";
    amendment_unrivalled = 25, 0..=100, 12, "Percent of the lesson that a cutoff by the first ranked move teaches";
    correction_rate = 15, 0..=100, 4, "1024ths of the value's error that each ply of a search corrects";

    solver_percent = 3, 0..=100, 3, "Nodes that the solver gets for each 100 of the search";
    moves_to_go = 16, 4..=60, 2, "Outside caro, a steady move takes one part in this of the clock";
    moves_to_go_in_caro = 26, 4..=60, 2, "The same in caro and caro-exact, whose games are longer";
}
