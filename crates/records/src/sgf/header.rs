//! What must be known before a game's first point can be read: its rule, board and way of counting.

use super::{
    syntax::{Property, Scanner, Token},
    values::{self, Frame},
};
use crate::{Reader, RecordError, error::quote};
use pentad_game::{Rule, Size};

pub(super) struct Header {
    pub rule: Rule,
    pub size: Size,
    pub frame: Frame,
}

#[derive(Default)]
struct Signs {
    rule: Option<Rule>,
    size: Option<Size>,
    has_rule_number: bool,
    names_program: bool,
    needs_go_board: bool,
    /// Whether `GM` says Go, if it is there.
    claims_go: Option<bool>,
    has_komi: bool,
    has_handicap: bool,
    first_moves: Vec<[u8; 2]>,
}

impl Header {
    pub fn read(mut scanner: Scanner, given: Reader) -> Result<Self, RecordError> {
        let mut signs = Signs { rule: given.rule, ..Signs::default() };
        while let Some(token) = scanner.token()? {
            while matches!(token, Token::Node)
                && let Some(property) = scanner.property()?
            {
                let taken = signs.take(&property, given);
                taken.map_err(|cause| scanner.error(property.offset, cause))?;
            }
            if signs.size.or(given.size).is_some() && signs.first_moves.len() == 2 {
                break;
            }
        }
        if given.rule.is_none() && signs.is_go() {
            let cause =
                "this looks like a game of Go; if it is five-in-a-row, say which rule applies";
            return Err(scanner.error(0, cause));
        }
        // Without a size, editors assume a Go board, and players the usual one.
        let go_board = Size::new(19, 19).ok().filter(|_| signs.needs_go_board);
        let own_size = signs.size.or(given.size).or(go_board).unwrap_or_default();
        // c-gomoku-cli counts from row 1, as Pentad did before it wrote `AP`.
        let counts_from_top = signs.names_program || !signs.has_rule_number;
        Ok(Self {
            rule: signs.rule.unwrap_or_default(),
            size: given.size.unwrap_or(own_size),
            frame: Frame { size: own_size, counts_from_top },
        })
    }
}

impl Signs {
    fn take(&mut self, property: &Property, given: Reader) -> Result<(), String> {
        let value = property.value.trim();
        match &*property.name {
            name @ ("B" | "W" | "AB" | "AW") => {
                let points = value.split(':').filter_map(values::indices);
                for point in points.filter(|&point| point != [19, 19]) {
                    self.needs_go_board |= point.iter().any(|&index| index >= 15);
                    if name.len() == 1 && self.first_moves.len() < 2 {
                        self.first_moves.push(point);
                    }
                }
            }
            _ if value.is_empty() || self.first_moves.len() == 2 => {}
            "GM" if !matches!(value, "1" | "4" | "5") => {
                return Err(format!("game type {} is not five-in-a-row, GM[4]", quote(value)));
            }
            "GM" => self.claims_go = Some(value == "1"),
            "HA" => self.has_handicap = value.parse::<u8>().is_ok_and(|stones| stones > 1),
            "KM" => self.has_komi |= value.parse::<f32>().is_ok_and(|komi| komi > 0.0),
            "SZ" => self.size = Some(value.replace(':', "x").parse().map_err(|e| format!("{e}"))?),
            "AP" => self.names_program = true,
            "RU" => {
                self.has_rule_number = value.parse::<u64>().is_ok();
                self.rule = Some(given.rule.map_or_else(|| values::rule(value), Ok)?);
            }
            _ => {}
        }
        Ok(())
    }

    /// Go editors call every game Go and give it a komi, but only Go has a handicap, or opens
    /// in two far corners.
    fn is_go(&self) -> bool {
        let [[x, y], [next_x, next_y]] = self.first_moves[..] else { return false };
        let is_far = x.abs_diff(next_x).max(y.abs_diff(next_y)) > 5;
        let is_in_corners = [x, y, next_x, next_y].iter().all(|at| matches!(at, 2..=4 | 14..=16));
        let looks_so = self.has_handicap || is_far && (self.has_komi || is_in_corners);
        self.claims_go.unwrap_or(self.has_komi) && looks_so && self.size != Some(Size::default())
    }
}
