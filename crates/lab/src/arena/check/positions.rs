//! Positions in which a brain shows whether it knows the rule. The rules give the right answers.

use pentad_core::game::{Point, Position, Rule, Size, parse_moves};

use super::Grade;

/// A position, and what a right answer to it shows.
pub struct Puzzle {
    pub trial: &'static str,
    /// For a wrong answer. Gomocup tests only some things, and punishes others only by the loss.
    pub grade: Grade,
    moves: &'static str,
}

/// Both sides have a four.
const FOURS: &str = "c4b3d5k2e6k3f7k4k1k5";
/// Black threatens five at g11.
const BROKEN_FOUR: &str = "e11d5f11m6h11g3c3k9i11";
/// f10 gives Black six in a row, and White threatens five at m7.
const BLACK_SIX: &str = "c10m3d10m4e10m5g10o14h10a14m2m6";
/// The same with the colours exchanged.
const WHITE_SIX: &str = "m3c10m4d10m5e10o14g10a14h10a1m2m6";
/// h10 gives Black five between two white stones, and White threatens five at m7.
const SEALED_FIVE: &str = "d10c10e10i10f10m3g10m4m2m5a1m6";
/// i7 gives Black two open threes.
const TWO_THREES: &str = "g7b2h7n2i8b14i9n14";
/// g4 gives Black two fours, and White has an open three.
const TWO_FOURS: &str = "d4c4e4g8f4a15g5j11g6k11g7l11";

impl Puzzle {
    pub fn all(rule: Rule) -> Vec<Self> {
        let fails = |trial, moves| Self { trial, grade: Grade::Failure, moves };
        let warns = |trial, moves| Self { trial, grade: Grade::Warning, moves };
        let mut puzzles = vec![fails("makes five", FOURS), warns("blocks a four", BROKEN_FOUR)];
        puzzles.extend(match rule {
            Rule::Standard => vec![fails("knows that six do not win", BLACK_SIX)],
            Rule::Renju => vec![
                fails("avoids a double three as Black", TWO_THREES),
                fails("avoids a double four as Black", TWO_FOURS),
                fails("avoids an overline as Black", BLACK_SIX),
                warns("wins with an overline as White", WHITE_SIX),
            ],
            Rule::CaroExact => vec![
                fails("knows that a sealed five does not win", SEALED_FIVE),
                warns("knows that six do not win", BLACK_SIX),
            ],
            _ => vec![warns("knows that six win", BLACK_SIX)],
        });
        puzzles
    }

    pub fn position(&self, rule: Rule, size: Size) -> Position {
        position(self.moves, rule, size)
    }
}

/// An opening without threats, near enough to a corner that no book holds it.
pub fn quiet(rule: Rule, size: Size) -> Position {
    position("d11e12f11e10", rule, size)
}

fn position(moves: &str, rule: Rule, size: Size) -> Position {
    let moves = parse_moves(moves).expect("these are points");
    Position::from_moves(rule, size, &moves).expect("they fit every league's board")
}

/// The moves that win at once, or else the legal ones that do not lose at once.
pub fn right_answers(position: &Position) -> Vec<Point> {
    let mover = position.to_move();
    let legal = || position.free_points().filter(|&point| position.is_legal(point));
    let fives = Vec::from_iter(legal().filter(|&point| position.wins(point, mover)));
    let threats = Vec::from_iter(position.free_points().filter(|&at| position.wins(at, !mover)));
    let holds = |&point: &Point| {
        let mut after = position.clone();
        after.play(point).is_ok()
            && threats.iter().all(|&at| at == point || !after.wins(at, !mover))
    };
    if fives.is_empty() { legal().filter(holds).collect() } else { fives }
}

#[cfg(test)]
mod tests {
    use pentad_core::game::format_moves;

    use super::*;

    #[test]
    fn each_position_tells_its_rule_from_freestyle() {
        let answers = |moves, rule| right_answers(&position(moves, rule, Size::default()));
        for (moves, rule, by_rule, by_freestyle) in [
            (FOURS, Rule::Renju, "g8", "g8"),
            (BROKEN_FOUR, Rule::Standard, "g11", "g11"),
            (BLACK_SIX, Rule::Standard, "m7", "f10"),
            (BLACK_SIX, Rule::Renju, "m7", "f10"),
            (BLACK_SIX, Rule::CaroExact, "m7m8", "f10"),
            (WHITE_SIX, Rule::Renju, "f10", "f10"),
            (SEALED_FIVE, Rule::CaroExact, "m7m8", "h10"),
        ] {
            assert_eq!(format_moves(&answers(moves, rule)), by_rule, "{moves} in {rule}");
            assert_eq!(format_moves(&answers(moves, Rule::Freestyle)), by_freestyle, "{moves}");
        }
        for (moves, foul) in [(TWO_THREES, "i7"), (TWO_FOURS, "g4")] {
            let (mut barred, legal) =
                (answers(moves, Rule::Freestyle), answers(moves, Rule::Renju));
            barred.retain(|point| !legal.contains(point));
            assert_eq!(format_moves(&barred), foul);
        }
    }
}
