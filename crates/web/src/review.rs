//! A review as one HTML page that needs no other file.

use serde_json::{Value, json};

use pentad_records::picture::{escape, svg};

use pentad_app::{
    analysis::{Phase, ReasonKind, Review, ReviewedMove, Standing},
    counted, render,
};
use pentad_core::game::{Colour, Move, Point, Position};
use pentad_core::score::rounded;

/// The page: a board to step through, a graph of the win chance, and the list of moves. It links
/// back to any `index`, which is a relative path.
pub fn review_page(review: &Review, index: Option<&str>) -> String {
    let record = &review.record;
    let [black, white] = Colour::BOTH.map(|side| escape(&review.player(side)));
    let back = index.map(|path| format!(r#" · <a href="{}">All games</a>"#, href(path)));
    let findings = render::findings(review).join(" ");
    let [black_tally, white_tally] = Colour::BOTH.map(|side| render::tally(&review.tally(side)));
    // Without a `<`, no text in the data can end the element that holds it.
    let data = data(review).to_string().replace('<', "\\u003c");
    // The page is one file, so the module stands in place of the line that imports it.
    let (_import, script) = include_str!("../review/page.js").split_once('\n').unwrap_or_default();
    format!(
        include_str!("../review/page.html"),
        style = concat!(
            include_str!("../review/theme.css"),
            include_str!("../review/page.css"),
            include_str!("../page/graph.css")
        ),
        script = [include_str!("../page/graph.js"), script].concat(),
        board = svg::board(record.size, r#"<g id="stones"></g>"#),
        state = escape(&render::state(record)),
        back = back.unwrap_or_default(),
        findings = escape(&findings),
        black = black,
        white = white,
        black_tally = black_tally,
        white_tally = white_tally,
        data = data,
    )
}

/// A relative path as a link's address.
pub(crate) fn href(path: &str) -> String {
    let spelt = |byte: u8| match byte {
        b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'-' | b'.' | b'/' => {
            char::from(byte).to_string()
        }
        _ => format!("%{byte:02X}"),
    };
    path.bytes().map(spelt).collect()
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
        "decidedAt": review.deciding_move().map(|it| it.number),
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
        "figures": reviewed.and_then(figures).unwrap_or_default(),
        "row": reviewed.and_then(unblocked_row).unwrap_or_default(),
        "better": reviewed.map_or(&[][..], |it| &it.better),
        "forbidden": position.free_points().filter(is_forbidden).collect::<Vec<_>>(),
        "comment": review.record.comments.get(&number),
    })
}

/// `Rank 3, gave away 12 points.` A lost position has no good move, and so no ranks worth telling.
fn figures(reviewed: &ReviewedMove) -> Option<String> {
    let ReviewedMove { rank, given_away, forced, standing, phase, .. } = *reviewed;
    let more = if rank == ReviewedMove::LAST_RANK { " or worse" } else { "" };
    let figures = match (100.0 * given_away).round() as u64 {
        _ if rank == 1 => "The best move.".into(),
        0 => format!("Rank {rank}{more}."),
        points => format!("Rank {rank}{more}, gave away {}.", counted(points, "point")),
    };
    (phase == Phase::Play && !forced && standing != Standing::Lost).then_some(figures)
}

fn unblocked_row(reviewed: &ReviewedMove) -> Option<&[Point]> {
    let reason = reviewed.reason.as_ref()?;
    let is_row = matches!(reason.kind, ReasonKind::UnblockedFour | ReasonKind::UnblockedThree);
    is_row.then_some(&reason.points)
}
