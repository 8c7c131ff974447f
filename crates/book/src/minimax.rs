//! The verdict on a position, from its own facts and its links.

use std::cmp::Reverse;

use crate::{
    claim::Claim,
    evaluation::{Evaluation, SearchEffort, Standing, before_move, is_decisive},
    key::{Key, Spot},
    node::{Link, Node, Status},
};

impl Node {
    /// The moves that may be played and have a score, best first.
    pub fn choices(&self) -> Vec<(Spot, Evaluation)> {
        let playable = self.links.iter().filter(|link| link.is_playable());
        let mut choices: Vec<_> =
            playable.filter_map(|link| Some((link.spot, self.verdict_on(link)?))).collect();
        choices.sort_by_key(|&(_, verdict)| Reverse(verdict.rank()));
        choices
    }

    /// A move's verdict, held down by any deeper search that passed it over. A claimed result
    /// yields only to a search that saw the move lose.
    pub fn verdict_on(&self, link: &Link) -> Option<Evaluation> {
        let verdict = link.verdict.filter(|_| link.status != Status::Illegal)?;
        let overruling = self.surveys().filter(|survey| {
            let is_refuted = verdict.is_claim() && survey.rest < 0 && is_decisive(survey.rest);
            (!verdict.is_decided() || (is_refuted && !verdict.loses()))
                && verdict.effort.nodes < survey.effort.nodes
                && !survey.apart.contains(&link.spot)
        });
        let most = overruling.map(|survey| survey.rest).min().filter(|&most| most < verdict.value);
        Some(most.map_or(verdict, |most| Evaluation::unproved(most, verdict.effort)))
    }

    /// The most that a move without a score is worth, if the position has been searched.
    pub fn rest(&self) -> Option<i16> {
        self.surveys().map(|survey| survey.rest).min()
    }

    /// Whether every legal move has a score or is barred.
    pub fn is_complete(&self, key: &Key) -> bool {
        // A link stands for eight points at most, and few points are forbidden.
        let is_wide = 16 * self.links.len() + key.turn_count() >= key.size().area();
        let is_judged = |link: &Link| link.verdict.is_some() || !link.is_playable();
        is_wide
            && (key.free_spots().into_iter())
                .all(|spot| self.link(spot).is_some_and(is_judged) || !key.allows(spot))
    }

    /// The surest word wins: the board, a proof, a result that a search found, a winning move, a
    /// claimed result, and then the larger search.
    pub fn verdict(&self, key: &Key) -> Option<Evaluation> {
        let choices = self.choices();
        let backed_up = self.backed_up(key, &choices);
        let found = self.facts.finding.as_ref();
        let found = found.map(|finding| Evaluation::unproved(finding.value, finding.effort));
        let as_proved = |value| {
            let effort =
                backed_up.or(found).map_or_else(SearchEffort::default, |known| known.effort);
            Evaluation { standing: Standing::Proved, ..Evaluation::unproved(value, effort) }
        };
        if let Some(value) = key.evident_value() {
            return Some(as_proved(value));
        }
        let proved = self.facts.proved.map(as_proved);

        let differs =
            |one: Evaluation, other: Evaluation| one.value.signum() != other.value.signum();
        let is_searched = |verdict: &Evaluation| verdict.is_decided() && !verdict.is_claim();
        let rests_on_claim = choices.first().is_some_and(|(_, best)| best.is_claim());
        let backed_up = backed_up.filter(|&verdict| {
            !(rests_on_claim && found.filter(is_searched).is_some_and(|it| differs(it, verdict)))
        });
        let searched = backed_up.filter(is_searched).or(found.filter(is_searched));
        let claimed = self.facts.claim.and_then(Claim::verdict);
        let claimed = claimed.filter(|&claim| !searched.is_some_and(|it| differs(it, claim)));

        let proofs = proved.into_iter().chain(backed_up.filter(|v| v.standing == Standing::Proved));
        let is_informed =
            |verdict: &Evaluation| found.is_none_or(|f| verdict.effort.rivals(f.effort));
        (proofs.max_by_key(|verdict| verdict.value.unsigned_abs()))
            .or(backed_up.filter(|verdict| verdict.wins()))
            .or_else(|| [claimed, backed_up, found].into_iter().flatten().find(|v| v.is_decided()))
            .or(backed_up.filter(is_informed))
            .or_else(|| {
                // The position's own score stands for the moves that have none.
                let own = found.or(claimed)?;
                let best = choices.iter().map(|&(_, verdict)| verdict).find(is_informed);
                let better = best.filter(|best| best.value > own.value);
                Some(better.map_or(own, |best| Evaluation::unproved(best.value, best.effort)))
            })
    }

    /// The best of the moves and of the rest. Only a win needs no word on the rest.
    fn backed_up(&self, key: &Key, choices: &[(Spot, Evaluation)]) -> Option<Evaluation> {
        let verdicts = || choices.iter().map(|&(_, verdict)| verdict);
        let own = self.surveys().map(|survey| survey.effort).max().unwrap_or_default();
        let best = match verdicts().next() {
            Some(best) if best.wins() => best,
            best => {
                let rest = match self.is_complete(key) {
                    true => None,
                    false => Some(Evaluation::unproved(self.rest()?, own)),
                };
                // A move that the user has barred may still be the one that saves the game.
                let has_barred = self.links.iter().any(|link| link.status == Status::Barred);
                let at_most = if has_barred { Standing::Believed } else { Standing::Proved };
                let standings = verdicts().chain(rest).map(|verdict| verdict.standing);
                let standing = standings.fold(at_most, Standing::min);
                // The rest is an upper bound, which cannot show that any move wins.
                let rest = rest.filter(|rest| !rest.wins());
                let best = rest.into_iter().chain(best).max_by_key(|verdict| verdict.value)?;
                Evaluation { standing, ..best }
            }
        };
        let below = verdicts().filter(|verdict| verdict.is_backed_up).map(|verdict| verdict.effort);
        let total = below.fold(own, SearchEffort::plus).max(best.effort);
        Some(Evaluation {
            effort: SearchEffort { depth: best.effort.depth, ..total },
            is_backed_up: true,
            ..best
        })
    }

    /// Makes the link from any parent to this position.
    pub fn linker(&self, key: &Key) -> impl Fn(&Key, Spot) -> Link + use<> {
        let verdict = self.verdict(key).map(Evaluation::for_mover);
        let impression = self.facts.finding.as_ref().map(|finding| before_move(finding.value));
        let status = match self.facts.claim {
            Some(claim) if claim.is(Claim::BARRED) => Status::Barred,
            Some(claim) if claim.is(Claim::FORCED) => Status::Forced,
            _ => Status::Free,
        };
        move |parent, spot| {
            let status = if parent.allows(spot) { status } else { Status::Illegal };
            Link { spot, status, verdict, impression }
        }
    }

    /// The claim that other programs get: the stored one, unless Pentad itself knows better.
    pub fn shown(&self, key: &Key) -> Claim {
        let claim = self.facts.claim.unwrap_or_default();
        let is_ours = |verdict: &Evaluation| {
            let is_claimed = claim.verdict().is_some_and(|claimed| claimed.value == verdict.value);
            let is_proved = verdict.standing == Standing::Proved;
            let is_deeper = i32::from(verdict.effort.depth) >= claim.depth.into();
            (is_proved || verdict.effort.nodes > 0)
                && if verdict.is_decided() { !is_claimed } else { is_deeper }
        };
        match self.verdict(key).filter(is_ours).map(Claim::of) {
            Some(ours) if claim.mark().is_some() => Claim { label: claim.label, ..ours },
            ours => ours.unwrap_or(claim),
        }
    }
}
