//! `pentad match`

mod args;
mod limits;
mod live;

use std::num::NonZero;

use anyhow::{Result, ensure};
pub use args::Args;
pub use limits::parse_ms;
use live::Live;
use pentad_app::report::{Report, ReportOptions};
use pentad_core::shard::Shard;
use pentad_lab::arena::{News, Tournament};
use pentad_records::printable;

use crate::{
    options::cores,
    terminal::{interruptible, note, print, say},
};

pub fn run(args: Args) -> Result<()> {
    let (plan, openings) = args.plan()?;
    let shard = args.run.shard.unwrap_or(Shard::WHOLE);
    let path = args.run.output.unwrap_or(Tournament::file_name(&plan, shard)?.into());
    let jobs = args.run.jobs.map_or_else(|| plan.conditions.games_at_once(cores()), NonZero::get);
    let mut tournament = Tournament::open(&path, plan, &openings, shard)?;

    let (played, planned) = tournament.progress();
    let mut live = Live::new(played, planned);
    let name = printable(&path.to_string_lossy());
    live.say(&match tournament.results().count() {
        0 => format!("Saving games in {name}"),
        games => format!("Resuming after the {games} games in {name}"),
    });
    tournament.warnings(&openings).into_iter().for_each(|warning| live.warn_once(warning));
    live.show(tournament.results());

    let stop = interruptible()?;
    tournament.play(&openings, jobs, args.run.fresh, &stop, |news| match news {
        News::Game(results) => live.count_game(results),
        News::Fault(story) => live.say(&story),
        News::Warning(warning) => live.warn_once(warning),
    })?;
    drop(live);
    let (is_done, summary) = (tournament.is_done(), tournament.results().summary(None));
    drop(tournament);
    let printed = if args.run.json {
        say(serde_json::to_string(&Report::of_files(&[path], &ReportOptions::default())?)?)
    } else {
        let printed = print(summary.to_string());
        note(format_args!("to see why games were lost: pentad report {name}"));
        printed
    };
    ensure!(is_done, "interrupted: the same command resumes the match");
    printed
}
