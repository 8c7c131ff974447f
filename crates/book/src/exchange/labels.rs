//! Results as texts on the points of a library, in the form that Rapfi reads.
//!
//! A text judges the move on its point, for the side that makes it. `W9` wins and `L10` loses with
//! that turn of the game, `W*` and `L*` at some time, `D*` draws, and `v35` scores 35.
//!
//! Libraries also have `W`, `L` and `D` alone, `a` for a win, `c` for a loss, and `m35` for the
//! opponent's score. But people name variations and moves that way too.

use pentad_core::{
    game::Point,
    score::{MAX_ESTIMATE, WIN},
};

use crate::Claim;

/// The labels that are read as results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Labels {
    /// None of them.
    Plain,
    /// Those that cannot be mere names.
    #[default]
    Certain,
    /// Also letters such as `a` and `c`.
    All,
}

/// The claim on a position with so many turns that the text on its last move may make.
pub fn claim_in(text: &str, turns: usize) -> Option<Claim> {
    let (letter, rest) = text.split_at_checked(1)?;
    let number = rest.parse::<i16>().ok();
    let is_plain = rest == "*" || rest.is_empty();
    // Rapfi's export counts from the move itself, which shows where the number is too small.
    let win = number.filter(|number| (1..500).contains(number)).map(|number| {
        let plies = if number as usize >= turns { number - turns as i16 } else { number - 1 };
        WIN as i16 - plies
    });
    let score = number.map(|number| number.clamp(-MAX_ESTIMATE as i16, MAX_ESTIMATE as i16));
    let (label, value) = match letter {
        "W" => (Claim::WIN, -win.or(is_plain.then_some(0))?),
        "L" => (Claim::LOSS, win.or(is_plain.then_some(0))?),
        "D" if is_plain => (Claim::DRAW, 0),
        "a" if is_plain => (Claim::WIN, 0),
        "c" if is_plain => (Claim::LOSS, 0),
        "v" => (Claim::UNDECIDED, -score?),
        "m" => (Claim::UNDECIDED, score?),
        _ => return None,
    };
    Some(Claim::new(label, value))
}

/// Whether a text that makes a claim after so many turns may be a mere name, given all labels on
/// its board.
pub fn may_be_name<'a>(
    text: &str,
    turns: usize,
    mut labels: impl Iterator<Item = (Point, &'a str)>,
) -> bool {
    /// Black's fifth stone, before which no game ends.
    const SHORTEST_GAME: usize = 9;
    let (letter, rest) = text.split_at(1);
    if rest.is_empty() || !"WLDv".contains(letter) {
        return true;
    }
    let Some(number) = number_in(rest) else { return false };
    let is_too_soon = letter != "v" && turns + number < SHORTEST_GAME;
    is_too_soon
        || labels.any(|(point, label)| {
            let label = label.split('/').next().unwrap_or(label);
            let number_after = |letter| label.strip_prefix(letter).and_then(number_in);
            // The series `L1`, `L2`; the moves `B1`, `W2`; and points with their names, `K8`, `L8`.
            number_after(letter) == Some(1)
                || (letter == "W" && number_after("B").is_some())
                || (letter == "L" && !label.starts_with('L') && label.parse().ok() == Some(point))
        })
}

fn number_in(text: &str) -> Option<usize> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

/// The text for the last move of a position with this claim and so many turns.
pub fn text_for(claim: Claim, turns: usize) -> Option<String> {
    let verdict = claim.verdict()?;
    let end = verdict.plies().map_or("*".into(), |plies| (turns + plies as usize).to_string());
    Some(match verdict.is_decided() {
        true if verdict.loses() => format!("W{end}"),
        true if verdict.wins() => format!("L{end}"),
        true => "D*".into(),
        false if verdict.value == -1 => "v+1".into(), // `v1` would pass for a name.
        false => format!("v{}", -verdict.value),
    })
}
