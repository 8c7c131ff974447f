//! Weight sharing. Most windows are rare and most rules have few games, so while it trains, each of
//! the network's rows is a sum of parts that it shares with rows like it.

use std::collections::HashMap;

use pentad_core::{
    board::{Flank, Tables, Window},
    eval::weights::{self, HALF, INPUTS, VIEWS},
    game::Colour,
};
use rand::{Rng, RngExt};

use super::arithmetic::add;
use super::rows::{self, DRAW, FIRST, HEAD, HEAD_ROWS, OUTPUTS, Row, THREATS, VIEW_ROWS, ZERO};

/// What rows can have in common. A view of `None` stands for all of them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Window(usize),
    /// Five points through the centre, as the length and number of each flank.
    Five([(usize, usize); 2]),
    /// The flanks up to the first stone that is not of one colour.
    Room(Colour, [usize; 2]),
    Shape(Colour, u8),
    Shapes {
        view: usize,
        shapes: [u8; 2],
    },
    Threat(Colour, usize),
    Threats {
        view: Option<usize>,
        pair: usize,
    },
    Head {
        view: Option<usize>,
        row: usize,
    },
}

impl Part {
    /// The rarer a part, the harder it is pulled to zero.
    fn decay(self) -> f32 {
        match self {
            Self::Window(_) => 0.5,
            Self::Head { row: DRAW.., .. } => 0.0,
            Self::Shapes { .. } | Self::Threats { view: Some(_), .. } => 0.1,
            Self::Head { view: Some(_), .. } => 0.3,
            _ => 0.02,
        }
    }

    /// The half-width of the random values that the part starts with.
    fn spread(self) -> f32 {
        match self {
            Self::Shape(..) | Self::Threat(..) => 0.15,
            Self::Five(_) => 0.03,
            Self::Head { view: None, row } if (FIRST..FIRST + INPUTS).contains(&row) => 0.15,
            // The fall and rise start at zero, so that they do not disturb the first steps.
            Self::Head { view: None, row } if row <= OUTPUTS => 0.2,
            _ => 0.0,
        }
    }
}

/// The parts of each of the network's rows.
pub struct Sharing {
    parts: Vec<Part>,
    /// Empty for the rows that must stay zero.
    of_row: Vec<Vec<u32>>,
}

impl Sharing {
    pub fn new() -> Self {
        let mut sharing = Self { parts: Vec::new(), of_row: vec![Vec::new(); VIEWS * VIEW_ROWS] };
        let mut numbers = HashMap::new();
        let mut assign = |row: usize, parts: &[Part]| {
            let number = |&part: &Part| {
                *numbers.entry(part).or_insert_with(|| {
                    sharing.parts.push(part);
                    sharing.parts.len() as u32 - 1
                })
            };
            sharing.of_row[row] = parts.iter().map(number).collect();
        };
        let rows_of_windows = weights::rows_of_windows();
        for (view, (rule, colour)) in weights::views().into_iter().enumerate() {
            let start = view * VIEW_ROWS;
            for (window, rows) in
                Window::all().zip(&rows_of_windows).filter(|(w, _)| w.has_stones())
            {
                let row = usize::from(rows[colour as usize]);
                let shapes = Tables::of(rule).shapes_in(window);
                let shapes = [colour, !colour].map(|colour| shapes[colour as usize] as u8);
                let flanks = window.flanks().map(|flank| flank.as_seen_by(colour));
                assign(start + row, &window_parts(view, row, flanks, shapes));
            }
            for pair in 1..256 {
                let own = Part::Threat(Colour::Black, pair % 16);
                let opposing = Part::Threat(Colour::White, pair / 16);
                let [all, one] = [None, Some(view)].map(|view| Part::Threats { view, pair });
                assign(start + THREATS + pair, &[own, opposing, all, one]);
            }
            (0..DRAW).for_each(|row| assign(start + HEAD + row, &head_parts(view, row)));
        }
        // These come last, so that the parts in a checkpoint of version 1 keep their places.
        for (view, row) in (0..VIEWS).flat_map(|view| (DRAW..HEAD_ROWS).map(move |row| (view, row)))
        {
            assign(view * VIEW_ROWS + HEAD + row, &head_parts(view, row));
        }
        sharing
    }

    pub fn part_count(&self) -> usize {
        self.parts.len()
    }

    /// The parts of the draw output are those from here on.
    pub fn first_draw_part(&self) -> usize {
        self.of_row[HEAD + DRAW][0] as usize
    }

    #[inline(always)]
    pub fn parts_of(&self, row: usize) -> impl Iterator<Item = usize> {
        self.of_row[row].iter().map(|&part| part as usize)
    }

    pub fn decay(&self, part: usize) -> f32 {
        self.parts[part].decay()
    }

    pub fn random_parts(&self, rng: &mut impl Rng) -> Vec<Row> {
        let random = |part: &Part| [(); HALF].map(|()| part.spread() * rng.random_range(-1.0..1.0));
        self.parts.iter().map(random).collect()
    }
}

fn head_parts(view: usize, row: usize) -> [Part; 2] {
    [None, Some(view)].map(|view| Part::Head { view, row })
}

/// `flanks` and `shapes` are as the viewer sees them, with its own stones black.
fn window_parts(view: usize, row: usize, flanks: [Flank; 2], shapes: [u8; 2]) -> Vec<Part> {
    fn unordered<T: Ord>([a, b]: [T; 2]) -> [T; 2] {
        if a <= b { [a, b] } else { [b, a] }
    }
    let five = |before: usize| {
        let after = Window::REACH - before;
        Part::Five(unordered([
            (before, flanks[0].number(before)),
            (after, flanks[1].number(after)),
        ]))
    };
    let room = |colour: Colour| {
        let usable =
            |flank: Flank| flank.points().iter().take_while(|&&p| p != Some(!colour)).count();
        Part::Room(colour, unordered(flanks.map(|flank| flank.number(usable(flank)))))
    };
    let by_colour =
        Colour::BOTH.into_iter().flat_map(|c| [room(c), Part::Shape(c, shapes[c as usize])]);
    let own = [Part::Window(row), Part::Shapes { view, shapes }];
    own.into_iter().chain((0..=Window::REACH).map(five)).chain(by_colour).collect()
}

/// The network while it trains.
pub struct Model {
    pub sharing: Sharing,
    pub parts: Vec<Row>,
    /// The rows of the network that training goes on from, to which the parts add.
    pub inherited: Option<Vec<Row>>,
    /// Whether rows are rounded as the integers will round them, so that training makes up for it.
    pub snaps: bool,
}

impl Model {
    #[inline(always)]
    pub fn fold(&self, row: usize) -> Row {
        let mut sum = self.inherited.as_ref().map_or(ZERO, |rows| rows[row]);
        self.sharing.parts_of(row).for_each(|part| add(&mut sum, &self.parts[part]));
        if self.snaps {
            rows::snap(row % VIEW_ROWS, &mut sum);
        }
        sum
    }

    pub fn fold_all(&self) -> Vec<Row> {
        (0..VIEWS * VIEW_ROWS).map(|row| self.fold(row)).collect()
    }
}
