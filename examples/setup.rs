//! Searches and solves a puzzle with the library alone. To run it outside this repository, make it
//! the `main.rs` of a package that depends on `pentad` with `default-features = false`.

use std::{error::Error, time::Duration};

use pentad::{
    engine::{Engine, Query},
    game::{Colour, Rule, Setup, Size, format_moves, parse_moves},
    solver::{Kind, Solution, Solver, Task},
};

fn main() -> Result<(), Box<dyn Error>> {
    // No game reaches this: White is to move, though three stones ahead.
    let mut setup = Setup::new(Rule::Renju, Size::default());
    setup.black = parse_moves("g8")?;
    setup.white = parse_moves("h8 i8 j9 j10")?;
    setup.to_move = Colour::White;
    let position = setup.position()?;

    let report = Engine::default().search(&position, &Query::time(Duration::from_millis(100)))?;
    println!("The search plays {} and scores {}.", report.best_move(), report.score());

    let task = Task::new(Kind::Vct).time(Duration::from_secs(10));
    let Solution::Win(win) = Solver::default().solve(&position, &task)? else {
        return Err("the solver found no win".into());
    };
    win.proof.check(&position, None)?;
    println!("The solver proves a win within {} plies: {}.", win.plies, format_moves(&win.line));
    Ok(())
}
