//! The names of renju's 26 openings.

use std::fmt;

use pentad_core::game::{Point, Position, Size, parse_moves};
use schemars::JsonSchema;
use serde::Serialize;

/// One of renju's 26 openings: three stones from the centre, in any mirror image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct OpeningName {
    /// `D1` to `D13` for the direct openings, and `I1` to `I13` for the indirect ones.
    pub code: &'static str,
    /// Such as `Kagetsu`.
    pub romaji: &'static str,
    /// Such as `花月`.
    pub kanji: &'static str,
    /// The step from the centre to the third stone.
    #[serde(skip)]
    third: (i8, i8),
}

const fn named(
    code: &'static str,
    romaji: &'static str,
    kanji: &'static str,
    third: (i8, i8),
) -> OpeningName {
    OpeningName { code, romaji, kanji, third }
}

const ALL: [OpeningName; 26] = [
    named("D1", "Kansei", "寒星", (0, 2)),
    named("D2", "Keigetsu", "渓月", (1, 2)),
    named("D3", "Sosei", "疎星", (2, 2)),
    named("D4", "Kagetsu", "花月", (1, 1)),
    named("D5", "Zangetsu", "残月", (2, 1)),
    named("D6", "Ugetsu", "雨月", (1, 0)),
    named("D7", "Kinsei", "金星", (2, 0)),
    named("D8", "Shogetsu", "松月", (0, -1)),
    named("D9", "Kyugetsu", "丘月", (1, -1)),
    named("D10", "Shingetsu", "新月", (2, -1)),
    named("D11", "Zuisei", "瑞星", (0, -2)),
    named("D12", "Sangetsu", "山月", (1, -2)),
    named("D13", "Yusei", "遊星", (2, -2)),
    named("I1", "Chosei", "長星", (2, 2)),
    named("I2", "Kyogetsu", "峡月", (2, 1)),
    named("I3", "Kosei", "恒星", (2, 0)),
    named("I4", "Suigetsu", "水月", (2, -1)),
    named("I5", "Ryusei", "流星", (2, -2)),
    named("I6", "Ungetsu", "雲月", (1, 0)),
    named("I7", "Hogetsu", "浦月", (1, -1)),
    named("I8", "Rangetsu", "嵐月", (1, -2)),
    named("I9", "Gingetsu", "銀月", (0, -1)),
    named("I10", "Myojo", "明星", (0, -2)),
    named("I11", "Shagetsu", "斜月", (-1, -1)),
    named("I12", "Meigetsu", "名月", (-1, -2)),
    named("I13", "Suisei", "彗星", (-2, -2)),
];

impl OpeningName {
    /// The opening that a game began with.
    pub fn of(game: &Position) -> Option<Self> {
        let &[first, second, third, ..] = game.moves() else { return None };
        let is_played = game.history().starts_with(&[first.into(), second.into(), third.into()]);
        if first != game.size().centre() || !is_played || !game.start().is_initial() {
            return None;
        }
        let step = |to: Point| (to.x() as i8 - first.x() as i8, to.y() as i8 - first.y() as i8);
        let images = |(x, y): (i8, i8)| {
            [(x, y), (-x, y), (x, -y), (-x, -y), (y, x), (-y, x), (y, -x), (-y, -x)]
        };
        let mut played = images(step(second)).into_iter().zip(images(step(third)));
        played.find_map(|steps| ALL.into_iter().find(|name| (name.second(), name.third) == steps))
    }

    /// The opening that a text names with its first word, and the rest of the text. `D4` is a
    /// point, so that code is typed as `4D`.
    pub(crate) fn starting(text: &str) -> Option<(Self, &str)> {
        let is_gap = |c: char| c.is_whitespace() || ",:，：".contains(c);
        let text = text.trim_start();
        let (word, rest) = text.split_once(is_gap).unwrap_or((text, ""));
        let word = plain(word);
        let is_meant = |name: &Self| {
            let (kind, number) = name.code.split_at(1);
            [name.romaji, name.kanji, &format!("{number}{kind}")].map(plain).contains(&word)
        };
        Some((ALL.into_iter().find(is_meant)?, rest))
    }

    /// The three stones, around the centre of a board.
    pub(crate) fn moves(self, size: Size) -> Vec<Point> {
        let steps = [(0, 0), self.second(), self.third].into_iter();
        steps.filter_map(|step| size.centre().step(step, 1)).collect()
    }

    fn second(self) -> (i8, i8) {
        (self.code.starts_with('I').into(), 1)
    }
}

/// A typed line with moves in place of the opening's name that it starts with, if any.
pub(crate) fn spell_out(text: &str, size: Size) -> Option<String> {
    let (name, rest) = OpeningName::starting(text).filter(|_| !text.trim().contains('\n'))?;
    // Before a whole game, the name is only a label.
    let is_label = parse_moves(rest).is_ok_and(|moves| moves.first() == Some(&size.centre()));
    (!is_label).then(|| format!("{} {rest}", crate::spaced(&name.moves(size))))
}

/// One form for `Shōgetsu` and `shougetsu`, and for the Chinese and the Japanese characters.
fn plain(name: &str) -> String {
    let japanese = |c| {
        let mut pairs = "溪疏游长峽恆云岚银殘".chars().zip("渓疎遊長峡恒雲嵐銀残".chars());
        pairs.find(|&(other, _)| other == c).map_or(c, |(_, ours)| ours)
    };
    let name: String = name.to_lowercase().chars().map(japanese).collect();
    name.replace(['ō', 'ô'], "o").replace(['ū', 'û'], "u").replace("ou", "o").replace("uu", "u")
}

impl fmt::Display for OpeningName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.romaji, self.code)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use pentad_core::game::{Rule, Symmetry};

    fn name_of(size: Size, moves: &[Point]) -> Option<OpeningName> {
        OpeningName::of(&Position::from_moves(Rule::Renju, size, moves).ok()?)
    }

    #[test]
    fn just_the_openings_that_the_rules_allow_have_a_name() {
        let (size, mut codes) = (Size::default(), BTreeSet::new());
        let centre = size.centre();
        let near = || size.points().filter(|point| (1..=3).contains(&point.steps_to(centre)));
        for (second, third) in near().flat_map(|one| near().map(move |other| (one, other))) {
            let fits = second.steps_to(centre) == 1 && third.steps_to(centre) < 3;
            let name = name_of(size, &[centre, second, third]);
            assert_eq!(name.is_some(), fits && second != third, "{second} {third}");
            codes.extend(name.map(|name| name.code));
        }
        assert_eq!(codes.len(), 26);
    }

    #[test]
    fn a_name_gives_its_opening_in_every_image() {
        for (name, size) in ALL.into_iter().zip(["15", "19", "5"].into_iter().cycle()) {
            let size: Size = size.parse().unwrap();
            for map in Symmetry::all(size) {
                let moves: Vec<_> = name.moves(size).iter().map(|&it| map.apply(it)).collect();
                assert_eq!(name_of(size, &moves), Some(name));
            }
            for word in [name.romaji, name.kanji] {
                assert_eq!(OpeningName::starting(word), Some((name, "")));
            }
        }
    }

    #[test]
    fn names_read_as_people_type_them() {
        for (text, moves) in [
            ("KAGETSU", Some("h8 h9 i9 ")),
            ("4d g7", Some("h8 h9 i9 g7")),
            ("浦月，g7", Some("h8 i9 i7 g7")),
            ("云月", Some("h8 i9 i8 ")),
            ("Myōjō", Some("h8 i9 h6 ")),
            ("kyuugetsu", Some("h8 h9 i7 ")),
            ("Kagetsu: h8 h9 i9", None),
            ("Kagetsu\nh8 h9 i9", None),
            ("D4", None),
            ("1i8", None),
        ] {
            assert_eq!(spell_out(text, Size::default()).as_deref(), moves, "{text}");
        }
    }
}
