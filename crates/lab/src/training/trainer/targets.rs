//! Value targets along a line of play, by TD(λ).

use pentad_core::{
    game::Outcome,
    score::{self, PER_LOGIT},
};

/// λ: how much of a position's target comes from the next position's, rather than its own search.
/// Later searches see further, and unlike the game's result they add little noise.
const HINDSIGHT: f32 = 0.6;

/// What is known of a position by itself.
#[derive(Clone, Copy)]
pub enum SearchLabel {
    Score(i16),
    /// A search looks for these wins before it trusts a value. So the value need only be right
    /// where there is none, and must not be raised by the chance of one.
    WinByFours,
}

/// What the outputs should say.
#[derive(Clone, Copy)]
pub struct ValueTarget {
    pub win_chance: f32,
    /// The logit of the search's own score.
    pub searched: f32,
    /// Whether the game was drawn, if that is known and the position is one of its own.
    pub is_drawn: Option<bool>,
}

/// The target of each position of a line that has a label.
pub fn of(verdicts: &[Option<SearchLabel>], outcome: Option<Outcome>) -> Vec<Option<ValueTarget>> {
    let is_drawn = outcome.map(|outcome| outcome == Outcome::Draw);
    let mut later = (is_drawn == Some(true)).then_some(0.5);
    let backwards = verdicts.iter().rev().filter_map(|&verdict| {
        later = later.map(|chance| 1.0 - chance);
        let SearchLabel::Score(score) = verdict? else {
            later = Some(1.0);
            return Some(None);
        };
        let score = score::of_value(score.into());
        let own = score.win_chance() as f32;
        let is_decided = score.win_in().or(score.loss_in()).is_some();
        let win_chance =
            later.filter(|_| !is_decided).map_or(own, |later| own + HINDSIGHT * (later - own));
        later = Some(win_chance);
        let searched = score.value() as f32 / PER_LOGIT as f32;
        Some(Some(ValueTarget { win_chance, searched, is_drawn }))
    });
    let mut targets: Vec<_> = backwards.collect();
    targets.reverse();
    targets
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_by_fours_is_no_target_but_counts_against_the_moves_before() {
        let level = Some(SearchLabel::Score(0));
        let verdicts = [None, level, None, level, Some(SearchLabel::WinByFours), level];
        let percent = |target: ValueTarget| (100.0 * target.win_chance).round();
        let percents: Vec<_> =
            of(&verdicts, None).into_iter().map(|one| one.map(percent)).collect();
        assert_eq!(percents, [Some(32.0), Some(20.0), None, Some(50.0)]);
    }
}
