//! Feature factorisation, or weight sharing.
//!
//! Most windows are rare and most rules have few games, so while it trains, each of
//! the network's rows is a sum of parts that it shares with rows like it.

use std::collections::HashMap;

use pentad_core::{
    board::{Flank, Tables, Window},
    eval::weights::{self, HEADS, VIEWS},
    game::Colour,
};
use smallvec::SmallVec;

use super::rows::{
    CENTRE, DRAW, Dense, FIRST, HEAD_ROWS, OUTPUTS, THREATS, UPPER, VIEW_ROWS, head_start,
};

/// The heads that share a part.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Among {
    All,
    View(usize),
    /// This head of every view.
    Head(usize),
}

/// What rows can have in common. A view of `None` stands for all of them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part {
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
    Centre(Option<usize>),
    /// A row of some heads.
    Head(Among, usize),
}

impl Part {
    /// The weight decay, which is stronger for rarer parts.
    pub fn decay(self) -> f32 {
        match self {
            Self::Window(_) => 0.5,
            Self::Head(_, DRAW..) => 0.0,
            Self::Shapes { .. } | Self::Threats { view: Some(_), .. } => 0.1,
            Self::Head(Among::View(_) | Among::Head(_), _) => 0.05,
            _ => 0.02,
        }
    }

    /// The share of the learning rate. What only some heads share sees fewer games.
    pub fn pace(self) -> f32 {
        match self {
            Self::Head(Among::View(_) | Among::Head(_), ..DRAW) => 0.3,
            _ => 1.0,
        }
    }

    /// The half-width of the random values that the part starts with.
    pub fn spread(self) -> f32 {
        match self {
            Self::Shape(..) | Self::Threat(..) => 0.15,
            Self::Five(_) => 0.03,
            // The fall and rise start at zero, so that they do not disturb the first steps.
            Self::Head(Among::All, ..=OUTPUTS) => 0.13,
            _ => 0.0,
        }
    }
}

/// The parts of each of the network's rows.
pub struct Sharing {
    pub parts: Vec<Part>,
    numbers: HashMap<Part, u16>,
    /// Empty for the rows that must stay zero.
    of_row: Vec<SmallVec<[u16; 12]>>,
    /// A checkpoint of version 1 holds the parts before this one.
    pub first_new_part: usize,
    /// The parts of the draw output are those from here on.
    pub first_draw_part: usize,
}

impl Sharing {
    pub fn new() -> Self {
        let (parts, numbers, of_row) =
            (vec![], HashMap::new(), vec![SmallVec::new(); VIEWS * VIEW_ROWS]);
        let mut sharing = Self { parts, numbers, of_row, first_new_part: 0, first_draw_part: 0 };
        for view in 0..VIEWS {
            sharing.share_features(view);
            for row in first_version_rows() {
                sharing.number(Part::Head(Among::All, row));
                sharing.number(Part::Head(Among::View(view), row));
            }
        }
        sharing.first_new_part = sharing.parts.len();
        for view in 0..VIEWS {
            sharing.assign(view, CENTRE, &[None, Some(view)].map(Part::Centre));
        }
        (0..DRAW).for_each(|row| sharing.share_in_heads(row));
        sharing.first_draw_part = sharing.parts.len();
        (DRAW..HEAD_ROWS).for_each(|row| sharing.share_in_heads(row));
        sharing
    }

    fn share_features(&mut self, view: usize) {
        let (rule, colour) = weights::views()[view];
        let windows = Window::all().zip(weights::rows_of_windows());
        for (window, rows) in windows.filter(|(window, _)| window.has_stones()) {
            let row = usize::from(rows[colour as usize]);
            let shapes = Tables::of(rule).shapes_in(window);
            let shapes = [colour, !colour].map(|colour| shapes[colour as usize] as u8);
            let flanks = window.flanks().map(|flank| flank.as_seen_by(colour));
            self.assign(view, row, &window_parts(view, row, flanks, shapes));
        }
        for pair in 1..256 {
            let own = Part::Threat(Colour::Black, pair % 16);
            let opposing = Part::Threat(Colour::White, pair / 16);
            let [all, one] = [None, Some(view)].map(|view| Part::Threats { view, pair });
            self.assign(view, THREATS + pair, &[own, opposing, all, one]);
        }
    }

    fn share_in_heads(&mut self, row: usize) {
        for (view, head) in (0..VIEWS).flat_map(|view| (0..HEADS).map(move |head| (view, head))) {
            let groups = [Among::All, Among::View(view), Among::Head(head)];
            self.assign(view, head_start(head) + row, &groups.map(|among| Part::Head(among, row)));
        }
    }

    fn assign(&mut self, view: usize, row: usize, parts: &[Part]) {
        self.of_row[view * VIEW_ROWS + row] = parts.iter().map(|&part| self.number(part)).collect();
    }

    fn number(&mut self, part: Part) -> u16 {
        *self.numbers.entry(part).or_insert_with(|| {
            self.parts.push(part);
            u16::try_from(self.parts.len() - 1).expect("there are fewer parts")
        })
    }

    #[inline(always)]
    pub fn parts_of(&self, row: usize) -> impl Iterator<Item = usize> {
        self.of_row[row].iter().map(|&part| part as usize)
    }

    /// The parts that some heads share for a block of a layer: its biases, then its weights.
    fn column(&self, layer: Dense, block: usize, among: Among) -> Vec<usize> {
        layer.column(block).map(|row| self.numbers[&Part::Head(among, row)] as usize).collect()
    }

    pub fn columns(&self, layer: Dense) -> Vec<Vec<usize>> {
        let groups = (0..VIEWS).map(Among::View).chain((0..HEADS).map(Among::Head));
        let columns = |among| (0..layer.blocks).map(move |block| self.column(layer, block, among));
        groups.chain([Among::All]).flat_map(columns).collect()
    }
}

/// The rows that a head had in checkpoints of version 1, in their order there.
fn first_version_rows() -> impl Iterator<Item = usize> {
    const INPUTS: usize = 96;
    const UNITS: usize = 32;
    let column = |layer: Dense, inputs: usize, block: usize| {
        (0..inputs).map(move |input| layer.weights(input, block)).chain([layer.biases(block)])
    };
    let upper = (0..UPPER.blocks).flat_map(move |block| column(UPPER, UNITS, block));
    column(FIRST, INPUTS, 0).chain(upper).chain(OUTPUTS..DRAW)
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
