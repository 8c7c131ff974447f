//! One game and its bytes: an id, the rule, the width and the height, then cells of four bytes.
//!
//! | Cell | Bytes |
//! | --- | --- |
//! | A move | x, y, and its score |
//! | A choice for the move before | x + 128, y, and its chance in 65,535ths |
//! | The result, before the first move | 254, 254, 0 for a draw or 1 + the winner, 0 |
//! | The start of a detour | 255, 255, and its place in the game |
//!
//! Version 1 has no choices and no result.

use pentad_core::game::{Colour, Outcome, Point, Position, Rule, Size};

type Cell = [u8; 4];

const UNSCORED: i16 = i16::MIN;
const CHOICE: u8 = 128;
const RESULT: u8 = 254;
const DETOUR: u8 = 255;
const OUTCOMES: [Outcome; 3] =
    [Outcome::Draw, Outcome::Win(Colour::Black), Outcome::Win(Colour::White)];
/// The id, rule, width and height.
pub const HEADING_BYTES: usize = 11;

/// A move and its chance to be the best, which the policy learns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PolicyTarget {
    pub point: Point,
    share: u16,
}

impl PolicyTarget {
    pub fn new(point: Point, chance: f32) -> Self {
        Self { point, share: (chance * f32::from(u16::MAX)) as u16 }
    }

    pub fn chance(&self) -> f32 {
        f32::from(self.share) / f32::from(u16::MAX)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SampleMove {
    pub point: Point,
    /// The search's score for the side that made the move. Opening moves and blocks have none.
    pub score: Option<i16>,
    /// The likeliest moves. Without any, the move played counts as surely the best.
    pub choices: Vec<PolicyTarget>,
}

impl SampleMove {
    /// A move that no search chose.
    pub fn unscored(point: Point) -> Self {
        Self { point, score: None, choices: Vec::new() }
    }

    fn encode(&self) -> impl Iterator<Item = Cell> {
        let cell =
            |x: u8, point: Point, [low, high]: [u8; 2]| [x + point.x(), point.y(), low, high];
        let choices =
            self.choices.iter().map(move |one| cell(CHOICE, one.point, one.share.to_le_bytes()));
        [cell(0, self.point, self.score.unwrap_or(UNSCORED).to_le_bytes())]
            .into_iter()
            .chain(choices)
    }

    /// The moves, if they can be played one after another in `position`.
    fn decode_line(cells: &[Cell], mut position: Position) -> Option<Vec<Self>> {
        let decode = |cells: &[Cell]| {
            let (&[x, y, low, high], choices) = cells.split_first()?;
            let choice = |&[x, y, low, high]: &Cell| {
                let point = Point::new(x - CHOICE, y).filter(|&point| position.is_free(point))?;
                Some(PolicyTarget { point, share: u16::from_le_bytes([low, high]) })
            };
            let choices = choices.iter().map(choice).collect::<Option<_>>()?;
            let (point, score) = (Point::new(x, y)?, i16::from_le_bytes([low, high]));
            position.play(point).ok()?;
            Some(Self { point, score: (score != UNSCORED).then_some(score), choices })
        };
        cells.chunk_by(|_, &[x, ..]| x >= CHOICE).map(decode).collect()
    }
}

/// Other moves that could have followed the game's first `after` moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Detour {
    pub after: usize,
    pub moves: Vec<SampleMove>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SampleGame {
    /// Stands for the run's seed and the game's place in the run.
    pub id: u64,
    pub rule: Rule,
    pub size: Size,
    pub moves: Vec<SampleMove>,
    /// In the order of their places in the game.
    pub detours: Vec<Detour>,
    /// Unknown in files of version 1.
    pub outcome: Option<Outcome>,
}

impl SampleGame {
    pub fn scored_positions(&self) -> usize {
        let in_detours = self.detours.iter().flat_map(|detour| &detour.moves);
        self.moves.iter().chain(in_detours).filter(|step| step.score.is_some()).count()
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        let result = OUTCOMES.iter().position(|&outcome| Some(outcome) == self.outcome);
        let mut cells = Vec::from_iter(result.map(|result| [RESULT, RESULT, result as u8, 0]));
        cells.extend(self.moves.iter().flat_map(SampleMove::encode));
        for Detour { after, moves } in &self.detours {
            let [low, high] = (*after as u16).to_le_bytes();
            cells.push([DETOUR, DETOUR, low, high]);
            cells.extend(moves.iter().flat_map(SampleMove::encode));
        }
        let board = [self.rule.number(), self.size.width(), self.size.height()];
        [&self.id.to_le_bytes()[..], &board, cells.as_flattened()].concat()
    }

    pub(super) fn decode(payload: &[u8]) -> Option<Self> {
        let (id, rest) = payload.split_first_chunk()?;
        let (&[rule, width, height], cells) = rest.split_first_chunk()?;
        let rule = *Rule::ALL.iter().find(|known| known.number() == rule)?;
        let size = Size::new(width, height).ok()?;
        let (outcome, cells) = match cells.as_chunks().0 {
            [[RESULT, RESULT, result, _], rest @ ..] => {
                (Some(*OUTCOMES.get(usize::from(*result))?), rest)
            }
            cells => (None, cells),
        };
        let mut position = Position::new(rule, size);
        let mut lines = cells.chunk_by(|_, &[x, ..]| x != DETOUR);
        let moves = SampleMove::decode_line(lines.next().unwrap_or_default(), position.clone())?;
        let decode_detour = |line: &[Cell]| {
            let (&[.., low, high], cells) = line.split_first()?;
            let after = usize::from(u16::from_le_bytes([low, high]));
            for step in moves.get(position.moves().len()..after)? {
                position.play(step.point).ok()?;
            }
            Some(Detour { after, moves: SampleMove::decode_line(cells, position.clone())? })
        };
        let detours = lines.map(decode_detour).collect::<Option<_>>()?;
        Some(Self { id: u64::from_le_bytes(*id), rule, size, moves, detours, outcome })
    }
}
