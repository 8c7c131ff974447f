//! Games of the engine against itself, for the network to learn from.

use std::path::Path;

use anyhow::Result;
use pentad_core::{
    board::{Board, scramble},
    engine::{Control, Engine, Network, Settings},
    eval::{Trainable, weights::MAX_ROOM},
    game::Outcome,
    parallel,
    search::appraise::Notes,
    shard::Shard,
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    League,
    samples::{Detour, SampleGame, SampleMove, SampleWriter},
    walk::{Walk, is_won},
};

/// Starts up to this far from level are played: leads must be learnt too.
const BALANCE: i32 = 300;
/// The moves that one appraiser plays.
const STRETCH: usize = 8;
/// Detours leave from positions up to this far from level. The rest are as good as decided.
const DETOUR_BALANCE: u16 = 500;
/// Most games take no detours past this many stones, since those teach little for their cost.
const USUAL_DETOURS_END: usize = 90;
/// A game is drawn at this many stones, as Gomocup's renju is.
const MAX_STONES: usize = MAX_ROOM;

/// A run of self-play. Each of its games depends only on these settings and on its number.
#[derive(Clone, Debug)]
pub struct SelfPlay {
    pub network: Network,
    pub league: League,
    pub seed: u64,
    pub games: u64,
    pub nodes: u64,
    pub shard: Shard,
}

impl SelfPlay {
    /// Plays the games that `file` lacks. `begin` learns how many those are, and `progress` sees each.
    /// Returns how many were there already.
    pub fn run(
        &self,
        file: &Path,
        jobs: usize,
        begin: impl FnOnce(u64),
        progress: impl FnMut(&SampleGame),
    ) -> Result<usize> {
        self.run_until(&Control::new(), file, jobs, begin, progress)
    }

    /// Like [`run`](Self::run), but ends after the games in flight once `control` is stopped.
    pub fn run_until(
        &self,
        control: &Control,
        file: &Path,
        jobs: usize,
        begin: impl FnOnce(u64),
        mut progress: impl FnMut(&SampleGame),
    ) -> Result<usize> {
        let (mut writer, saved) = SampleWriter::open(file)?;
        let run = self.identity();
        let numbers = (0..self.games).filter(|&number| self.shard.owns(number));
        let ids = numbers.map(|number| scramble(run ^ number));
        let kept = ids.clone().filter(|id| saved.contains(id)).count();
        let missing = ids.filter(|id| !saved.contains(id));
        begin(missing.clone().count() as u64);
        parallel::in_order(
            missing,
            jobs,
            || (),
            |(), id| self.play(id),
            |game| {
                writer.append(&game)?;
                progress(&game);
                Ok(!control.is_stopped())
            },
        )?;
        Ok(kept)
    }

    /// Tells the games of this run from those that other settings left in a file.
    fn identity(&self) -> u64 {
        let League { rule, size } = self.league;
        let rule = rule.map_or(0, |rule| u64::from(rule.number()) + 1);
        let size = size.map_or(0, |size| u64::from(size.width()) << 8 | u64::from(size.height()));
        let settings = [self.seed, rule, size, self.nodes, self.network.checksum().into()];
        settings.into_iter().fold(0, |identity, setting| scramble(identity ^ setting))
    }

    fn play(&self, id: u64) -> SampleGame {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(id);
        let mut engine = Engine::new(settings_for(&self.network));
        let mut position = self.league.opening(&mut engine, BALANCE, self.nodes, &mut rng);
        let mut moves: Vec<_> =
            position.moves().iter().copied().map(SampleMove::unscored).collect();
        let detours_end = if rng.random_ratio(1, 8) { MAX_STONES } else { USUAL_DETOURS_END };
        let (mut notes, mut detours) = (Notes::new(&self.network, self.nodes), Vec::new());
        'game: while moves.len() < MAX_STONES {
            let mut walk = Walk(notes.appraiser(&position));
            for after in (moves.len()..MAX_STONES).take(STRETCH) {
                let Some(step) = walk.search() else { break 'game };
                let is_open =
                    step.score.is_some_and(|score| score.unsigned_abs() <= DETOUR_BALANCE);
                if is_open && after < detours_end {
                    let line = walk.detour(step.point, &mut rng);
                    detours.extend(line.map(|moves| Detour { after, moves }));
                }
                walk.play(step.point);
                position.play(step.point).expect("only free points are picked");
                moves.push(step);
            }
        }
        let is_won = is_won(&Board::from(&position));
        let outcome = Some(if is_won { Outcome::Win(position.to_move()) } else { Outcome::Draw });
        SampleGame { id, rule: position.rule(), size: position.size(), moves, detours, outcome }
    }
}

/// Settings for repeatable games.
pub(super) fn settings_for(network: &Network) -> Settings {
    let mut settings = Settings::default();
    (settings.network, settings.seed) = (network.clone(), Some(0));
    settings
}
