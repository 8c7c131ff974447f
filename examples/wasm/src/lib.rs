//! Pentad as a WebAssembly module that answers a line of text. `run.sh` builds it, and `main.mjs`
//! calls it.

use std::{sync::Mutex, time::Duration};

use anyhow::{Result, bail};
use pentad::{
    engine::{Control, Engine, Query},
    game::{Position, Rule, Size, format_moves, parse_moves},
    opening::Opening,
    solver::{Kind, Solution, Solver, Task},
};
use pentad_core::bench;

static REQUEST: Mutex<Vec<u8>> = Mutex::new(Vec::new());

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn reply(text: *const u8, length: usize);
}

/// Where the host is to write its next request.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    let mut request = REQUEST.lock().expect("a panic ends the module");
    request.resize(length, 0);
    request.as_mut_ptr()
}

/// Answers that request through `reply`.
#[unsafe(no_mangle)]
pub extern "C" fn ask() {
    let request = REQUEST.lock().expect("a panic ends the module");
    let text = answer(&String::from_utf8_lossy(&request))
        .unwrap_or_else(|cause| format!("error: {cause}"));
    reply(text.as_ptr(), text.len());
}

fn answer(request: &str) -> Result<String> {
    let time = |milliseconds: &str| milliseconds.parse().map(Duration::from_millis);
    Ok(match request.split(' ').collect::<Vec<_>>()[..] {
        ["move", milliseconds, rule, moves] => {
            let query = Query::time(time(milliseconds)?);
            Engine::default().search(&position(rule, moves)?, &query)?.best_move().to_string()
        }
        ["solve", milliseconds, rule, moves] => {
            solve(&position(rule, moves)?, time(milliseconds)?)?
        }
        ["swap2", milliseconds, stones] => {
            let opening =
                Opening::swap2_from(Rule::Standard, Size::default(), &parse_moves(stones)?)?;
            let query = Query::time(time(milliseconds)?);
            opening.decide(&mut Engine::default(), &query, &Control::new())?.to_string()
        }
        // These two hold this build to the native one. An application needs neither.
        ["kernels"] => bench::check_kernels()?.join(", "),
        ["bench", depth] => {
            let engine = &mut Engine::default();
            serde_json::to_string(&bench::run(
                engine,
                Rule::ALL,
                Size::default(),
                depth.parse()?,
                || {},
            )?)?
        }
        _ => bail!("{request:?} is no request"),
    })
}

fn solve(position: &Position, time: Duration) -> Result<String> {
    let solution = Solver::new(32 << 20).solve(position, &Task::new(Kind::Vct).time(time))?;
    let Solution::Win(win) = solution else { return Ok("no win found".into()) };
    win.proof.check(position, Some(time))?;
    Ok(format_moves(&win.line))
}

fn position(rule: &str, moves: &str) -> Result<Position> {
    Ok(Position::from_moves(rule.parse()?, Size::default(), &parse_moves(moves)?)?)
}
