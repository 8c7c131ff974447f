//! Every number that the search is tuned by.

use std::ops::RangeInclusive;

use crate::game::Rule;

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
    /// What is added to it under the rules that gain by another value.
    pub offsets: &'static [(Rule, i32)],
    /// Picks it out of the table.
    pub field: fn(&mut Tunables) -> &mut i32,
}

impl Tunable {
    /// The parameter with this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        Tunables::ALL.iter().find(|tunable| tunable.name == name)
    }

    /// The nearest value in its range.
    pub fn clamp(&self, value: i32) -> i32 {
        value.clamp(*self.range.start(), *self.range.end())
    }

    /// Whether it has an effect only in games on a clock.
    pub fn needs_clock(&self) -> bool {
        ["moves_to_go", "clock"].iter().any(|prefix| self.name.starts_with(prefix))
    }

    /// Whether it has an effect only once a game is as good as decided, and so adjudicated.
    pub fn needs_playing_out(&self) -> bool {
        self.name.starts_with("hunt")
    }
}

impl Tunables {
    /// The parameters that have other values than in `base`, each with its own.
    pub fn changes_from(mut self, mut base: Self) -> impl Iterator<Item = (&'static Tunable, i32)> {
        Self::ALL.iter().filter_map(move |tunable| {
            let value = *(tunable.field)(&mut self);
            (value != *(tunable.field)(&mut base)).then_some((tunable, value))
        })
    }

    /// The values with a rule's offsets added, unless they include offsets already.
    pub fn under(mut self, rule: Rule) -> Self {
        if !std::mem::replace(&mut self.includes_offsets, true) {
            for tunable in Self::ALL {
                if let Some((_, offset)) = tunable.offsets.iter().find(|(only, _)| *only == rule) {
                    let value = (tunable.field)(&mut self);
                    *value = tunable.clamp(*value + offset);
                }
            }
        }
        self
    }
}

macro_rules! tunables {
    ($($name:ident = $default:expr, $range:expr, $step:expr, $meaning:literal
        $(, $rule:ident $offset:literal)*;)*) => {
        /// The search's parameters.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Tunables {
            $(#[doc = $meaning] pub $name: i32,)*
            /// Whether the values are one rule's already.
            pub includes_offsets: bool,
        }

        impl Default for Tunables {
            fn default() -> Self {
                Self { $($name: $default,)* includes_offsets: false }
            }
        }

        impl Tunables {
            /// A description of each field.
            pub const ALL: &[Tunable] = &[$(Tunable {
                name: stringify!($name),
                range: $range,
                step: $step,
                meaning: $meaning,
                offsets: &[$((Rule::$rule, $offset)),*],
                field: |tunables| &mut tunables.$name,
            },)*];
        }
    };
}

// Depths are in 64ths of a ply, and surprises in 64ths of a nat. A value's *fall* and *rise* are how
// far the network expects a search to lower and raise it. `pentad tune --screen` measures what a row
// is worth.
tunables! {
    // name = default, range, tuning step, meaning, and offsets by rule
    aspiration_width = 24, 5..=200, 8, "Half-width of the aspiration window around a level score";
    aspiration_by_score = 80, 0..=300, 30, "How much wider it is around a score of 1,000";
    aspiration_reduction = 48, 0..=128, 16, "Depth lost each time that a root move fails high";
    table_slack = 40, 0..=63, 8, "Depth that an entry of the table may lack and still settle a node";
    fail_high_doubt = 64, 0..=256, 24, "Depth at which half of a node's lead over beta is returned";

    horizon_base = 37, -64..=128, 12, "Depth at which a calm position is judged by its value";
    horizon_by_swing = 39, 0..=200, 10, "How much further 256 of fall and rise are followed";
    horizon_threatened = 32, 0..=128, 16, "How much further a position under a threat is followed";

    futility_base = -15, -300..=2000, 20, "Reverse futility pruning: the lead over beta that ends a node",
        CaroExact -10;
    futility_slope = 10, 0..=400, 10, "More lead needed for each ply of depth";
    futility_improving = 142, 0..=400, 15, "Less lead needed when the value is rising",
        CaroExact -17;
    futility_threatened = 49, 0..=400, 25, "More lead needed under a threat",
        CaroExact 91;
    futility_by_correction = 60, 0..=200, 20, "Percent of the value's correction that is needed besides";
    futility_fall = 38, 0..=200, 10, "Percent of the fall that is needed besides";
    futility_fall_slope = 39, 0..=100, 4, "More of it for each ply of depth";
    futility_confirmed = 60, 0..=100, 15, "Percent of the depth of the table's lead that counts as searched";
    swing_limit = 500, 100..=1020, 50, "Most that a fall or rise counts as";
    iir = 88, 0..=192, 16, "Internal iterative reduction: depth lost by a node with no move from the table";
    iir_at_all_nodes = 64, 0..=192, 16, "The same for a new node that is expected to fail low";

    striking_margin = 80, 0..=400, 20, "Lead over alpha by which a reduced move earns an extension";
    striking_extension = 24, 0..=96, 12, "Depth that such a move gains when it is searched again";
    table_move_extension = 16, 0..=24, 6, "Depth that the table's move gains";
    table_move_failed = 40, 0..=128, 16, "Depth that it loses if the node last failed low";
    first_move_surprise = 50, 0..=128, 16, "Surprise at which the policy's first move gains no depth";
    first_move_extension = 20, 0..=32, 6, "Depth that it gains for 64 less, or loses for 64 more";
    cost_of_defence = 34, 16..=96, 8, "Depth that the answer to a three costs";
    cost_of_three = 54, 16..=128, 8, "Depth that an open three costs";
    cost_of_four = 69, 16..=128, 8, "Depth that a four costs if it builds something";

    count_base = 2, 1..=400, 1, "Late move pruning: the moves that any node searches";
    count_slope = 21, 4..=100, 5, "More moves for each ply of depth, in tenths",
        CaroExact -5;
    count_at_principal = 4, 0..=40, 2, "More moves on the principal variation";
    surprise_base = 155, 64..=2000, 24, "Policy pruning: the surprise past which a move is left out";
    surprise_slope = 35, 4..=120, 6, "More surprise allowed for each ply of depth",
        CaroExact 7;
    surprise_by_rise = 89, -100..=200, 20, "More surprise allowed for 256 of rise";
    surprise_by_lag = 125, 0..=300, 20, "Less surprise allowed for 256 of lag behind alpha";
    surprise_threatened = 32, 0..=128, 16, "Less surprise allowed under a threat";
    surprise_at_root = 168, 0..=600, 32, "More surprise allowed at the root";

    reduction_base = -44, -160..=96, 16, "Late move reductions: the depth lost by any move but the first";
    reduction_by_count = 12, 0..=40, 3, "Reduction by the logarithms of depth and move number";
    reduction_by_surprise = 10, 0..=60, 3, "Reduction by surprise and the logarithm of depth";
    reduction_by_fall = 64, -100..=200, 16, "Less reduction for 256 of fall";
    reduction_at_principal = 56, 0..=192, 16, "Less reduction on the principal variation";
    reduction_of_idle_fours = 111, 0..=256, 24, "More reduction for a four that builds nothing";
    reduction_of_later_blocks = 64, 0..=256, 24, "Reduction of any block of a four but the first";
    halfway_reduction = 128, 32..=1024, 32, "Least reduction that is halved before a search in full";

    history_weight = 55, 0..=256, 16, "History heuristic: the most surprise that a point's cutoffs take away";
    history_reply = 60, 0..=300, 20, "Continuation history: the same for its cutoffs after the opponent's last move";
    history_sequel = 35, 0..=300, 20, "The same for its cutoffs after the side's own last move";
    history_room = 80, 0..=300, 16, "Surprise past the limit up to which a move's history is looked at";
    history_kept = 88, 0..=100, 12, "Percent of the histories that the next search starts with";
    reply_weight = 45, 0..=256, 16, "Countermove: the surprise lost by the last refutation of the same move";
    refutation_weight = 64, 0..=256, 16, "Surprise that a point loses by refuting another move of the node";
    amendment_rate = 12, 0..=100, 4, "Policy correction: how fast unexpected cutoffs change the priors";
    amendment_limit = 85, 1..=400, 20, "Most surprise that one of its tables takes away or adds";
    amendment_unrivalled = 25, 0..=100, 12, "Percent of that rate for a cutoff by the first move that is tried";
    correction_rate = 13, 0..=100, 4, "Correction history: 1024ths of the value's error learnt for each ply of depth";

    hunt_from = 1000, 400..=6000, 150, "Score from which a forced win is hunted for";
    hunt_percent = 800, 0..=2000, 100, "Nodes that the hunt gets for each 100 of the iterations";
    hunt_reduction = 14, 0..=60, 4, "More reduction by surprise where only a forced win counts";
    solver_percent = 3, 0..=100, 3, "Nodes that the solver gets for each 100 of the search";
    moves_to_go = 16, 4..=60, 2, "A usual move takes one part in this of the clock",
        Caro 10, CaroExact 4;
    clock_by_rivalry = 140, 0..=220, 25, "How much more time a move gets where its rivals take the nodes";
    clock_by_drop = 200, 0..=400, 40, "Percent more time for a drop of 100 in the score";
    clock_by_changes = 50, 0..=200, 25, "Percent more time for a change of the best move";
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_offset_holds_under_its_rule_alone_and_within_the_range() {
        let moves_to_go = |value, rule| {
            Tunables { moves_to_go: value, ..Tunables::default() }.under(rule).moves_to_go
        };
        let rules = [Rule::Freestyle, Rule::Caro, Rule::CaroExact];
        assert_eq!(rules.map(|rule| moves_to_go(20, rule)), [20, 30, 24]);
        let most = *Tunable::named("moves_to_go").unwrap().range.end();
        assert_eq!(moves_to_go(most, Rule::Caro), most);
    }

    #[test]
    fn offsets_are_added_once() {
        let once = Tunables::default().under(Rule::CaroExact);
        assert_eq!(once.under(Rule::CaroExact), once);
    }
}
