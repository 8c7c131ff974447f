mod brute_force;
mod claims;
mod exchange;
mod graph;
mod searching;
mod storage;
mod upgrade;

use pentad_core::{
    engine::{Control, Engine, Query},
    game::{Move, Position, Rule, Size},
};

use crate::{Book, Consulted, Evaluation, key::Key, node::Node};

fn on(rule: Rule, side: u8, moves: &str) -> Position {
    let mut position = Position::new(rule, Size::new(side, side).unwrap());
    Move::parse_line(moves).unwrap().into_iter().for_each(|turn| position.make(turn).unwrap());
    position
}

fn at(moves: &str) -> Position {
    on(Rule::Renju, 15, moves)
}

fn empty() -> Book {
    Book::in_memory().unwrap()
}

fn verdict(book: &Book, position: &Position) -> Evaluation {
    book.entry(position).unwrap().unwrap().verdict.unwrap()
}

fn nodes(book: &Book) -> Vec<(Key, Node)> {
    let mut nodes = Vec::new();
    let keep = |key, node| {
        nodes.push((key, node));
        Ok(())
    };
    book.scan(&[], keep).unwrap();
    nodes
}

fn analysis(nodes: u64, lines: usize) -> Query {
    let mut query = Query::nodes(nodes);
    (query.analysis, query.lines) = (true, lines);
    query
}

fn ask(book: &Book, position: &Position, query: &Query) -> Consulted {
    let answer = book.search(&mut Engine::default(), position, query, &Control::new(), |_| {});
    answer.inspect(|answer| assert!(answer.unsaved.is_none(), "{answer:?}")).unwrap()
}
