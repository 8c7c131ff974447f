//! A review as one HTML page that needs no other file.

use serde_json::{Value, json};

use pentad_records::picture::{escape, svg};

use pentad_app::{
    analysis::{Review, ReviewedMove},
    render,
};
use pentad_core::game::{Colour, Move, Point, Position};
use pentad_core::score::rounded;

/// The page: a board to step through, a graph of the win chance, and the list of moves.
pub fn review_page(review: &Review) -> String {
    let record = &review.record;
    let black = escape(record.black.as_deref().unwrap_or("Black"));
    let white = escape(record.white.as_deref().unwrap_or("White"));
    let [black_tally, white_tally] = Colour::BOTH.map(|side| render::tally(&review.tally(side)));
    // Without a `<`, no text in the data can end the element that holds it.
    let data = data(review).to_string().replace('<', "\\u003c");
    // The page is one file, so the module stands in place of the line that imports it.
    let (_import, script) = include_str!("../review/page.js").split_once('\n').unwrap_or_default();
    format!(
        include_str!("../review/page.html"),
        style = concat!(include_str!("../review/page.css"), include_str!("../page/graph.css")),
        script = [include_str!("../page/graph.js"), script].concat(),
        board = svg::board(record.size, r#"<g id="stones"></g>"#),
        state = escape(&render::state(record)),
        black = black,
        white = white,
        black_tally = black_tally,
        white_tally = white_tally,
        data = data,
    )
}

/// What `page.js` calls `Game`.
fn data(review: &Review) -> Value {
    let record = &review.record;
    let start = record.start();
    let mut steps = Vec::new();
    if let Ok(mut position) = start.position() {
        steps.push(step(review, &position, 0));
        for turn in record.history() {
            if position.make(turn).is_ok() && turn != Move::Pass {
                steps.push(step(review, &position, steps.len()));
            }
        }
    }
    json!({
        "black": start.black, "white": start.white, "steps": steps,
        "rows": record.size.height(), "cell": svg::CELL, "margin": svg::MARGIN,
    })
}

/// What `page.js` calls `Step`.
fn step(review: &Review, position: &Position, number: usize) -> Value {
    let (reviewed, next) = (review.numbered(number), review.numbered(number + 1));
    let for_black = |it: &ReviewedMove, chance| match it.colour {
        Colour::Black => chance,
        Colour::White => 1.0 - chance,
    };
    let chance = (reviewed.map(|it| for_black(it, it.played.score.win_chance())))
        .or(next.map(|it| for_black(it, it.best.score.win_chance())));
    let is_forbidden = |&point: &Point| next.is_some() && position.is_forbidden(point);
    json!({
        "move": position.last_move(),
        "isBlack": position.to_move() == Colour::White,
        "chance": chance.map(rounded),
        "verdict": reviewed.and_then(|it| it.verdict),
        "remark": reviewed.map(render::remark).unwrap_or_default(),
        "better": reviewed.and_then(ReviewedMove::better).map_or(&[][..], |better| &better.moves),
        "forbidden": position.free_points().filter(is_forbidden).collect::<Vec<_>>(),
        "comment": review.record.comments.get(&number),
    })
}
