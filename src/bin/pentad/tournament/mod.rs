//! `pentad match`

mod args;
mod limits;
mod live;

use std::num::NonZero;

use anyhow::{Result, ensure};
pub use args::Args;
use live::Live;
use pentad_core::shard::Shard;
use pentad_lab::arena::{News, Tournament};
use pentad_records::printable;

use crate::{options::cores, report::print_standings, terminal::interruptible};

pub fn run(args: Args) -> Result<()> {
    let (plan, openings) = args.plan()?;
    let shard = args.run.shard.unwrap_or(Shard::WHOLE);
    let path = args.run.output.unwrap_or(plan.file_name(shard)?.into());
    let jobs = args.run.jobs.map_or_else(|| plan.conditions.games_at_once(cores()), NonZero::get);
    let mut tournament = Tournament::open(&path, plan, &openings, shard)?;

    let (played, planned) = tournament.progress();
    let mut live = Live::new(played, planned);
    let path = printable(&path.to_string_lossy());
    live.say(&match tournament.results().count() {
        0 => format!("Saving games in {path}"),
        games => format!("Resuming after the {games} games in {path}"),
    });
    tournament.warnings(&openings).into_iter().for_each(|warning| live.warn_once(warning));
    live.show(tournament.standings());

    let stop = interruptible()?;
    tournament.play(&openings, jobs, args.run.fresh, &stop, |news| match news {
        News::Game(standings) => live.count_game(standings),
        News::Fault(story) => live.say(&story),
        News::Warning(warning) => live.warn_once(warning),
    })?;
    drop(live);
    let printed = print_standings(tournament.standings(), args.run.json);
    ensure!(tournament.is_done(), "interrupted: the same command resumes the match");
    printed
}
