//! Standings as text for people.

use std::{fmt, iter::zip};

use pentad_records::printable;
use unicode_width::UnicodeWidthStr;

use crate::{
    MatchConditions, OpeningSource, StandingsRow, Summary, WinDrawLoss, standings::SprtState,
    stats::Hypothesis,
};

impl Summary {
    /// The ranking, and the state of the test: what is worth watching while games are played.
    pub fn leaderboard(&self) -> String {
        let test = self.test_line().map_or(String::new(), |line| format!("\n{line}\n"));
        columns(&self.ranking_cells()) + &test
    }

    /// One line on the first brain, for a log.
    pub fn headline(&self) -> String {
        let StandingsRow { name, tally, rating, .. } = &self.brains[0];
        let elo = rating.map_or(String::new(), |rating| format!(", Elo {rating}"));
        let llr = self.sprt.map_or(String::new(), |test| format!(", LLR {:.2}", test.llr));
        format!("{} {tally}{elo}{llr}", printable(name))
    }

    /// A line on the game and the count of games. Where the brains' limits differ, one for each
    /// brain follows.
    pub fn heading(&self) -> Vec<String> {
        let MatchConditions { rule, size, openings, .. } = self.conditions;
        let swap2 = if openings == OpeningSource::Swap2 { ", swap2" } else { "" };
        let count = format!("{} of {} games", self.games, self.planned_games.max(self.games));
        let terms: Vec<_> = self.brains.iter().map(terms).collect();
        if terms.iter().all(|other| *other == terms[0]) {
            return vec![format!("{rule} {size}{swap2}, {}: {count}", terms[0])];
        }
        let each =
            terms.iter().enumerate().map(|(at, terms)| format!("{}: {terms}", self.name(at)));
        [format!("{rule} {size}{swap2}: {count}")].into_iter().chain(each).collect()
    }

    /// A row of headings, then one for each brain, best first.
    pub fn ranking_cells(&self) -> Vec<Vec<String>> {
        let head = "|Brain|Elo|Score|Won|Drawn|Lost|Faults|Late|ms/move|Peak MB";
        let rows = zip(1.., &self.ranking).map(|(rank, &brain)| self.cells(rank, brain));
        [head.split('|').map(String::from).collect()].into_iter().chain(rows).collect()
    }

    /// Where the sequential test stands, if there is one.
    pub fn test_line(&self) -> Option<String> {
        let SprtState { brains, hypotheses: [elo0, elo1], llr, bounds, verdict } = self.sprt?;
        let whose = match brains {
            [0, 1] if self.brains.len() == 2 => String::new(),
            [brain, other] => format!(" of {} against {}", self.name(brain), self.name(other)),
        };
        let verdict = match verdict {
            Some(Hypothesis::H1) => "passed (H1 accepted)",
            Some(Hypothesis::H0) => "failed (H0 accepted)",
            None => "undecided",
        };
        let [lower, upper] = bounds;
        Some(format!("SPRT {elo0},{elo1}{whose}: LLR {llr:.2} ({lower:.2}, {upper:.2}), {verdict}"))
    }

    /// Sentences on what the tables do not show.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if let [first, _] = &self.brains[..] {
            let name = self.name(0);
            remarks.push(format!("Pairs in which {name} scored 0, ½, 1, 1½, 2: {}", first.pairs));
        }
        remarks.push(format!("Black scored {} ({})", percent(self.black), self.black));
        remarks.extend(self.offerer.map(|tally| {
            format!("The side that offered the opening scored {} ({tally})", percent(tally))
        }));
        remarks.extend(self.separate_groups());
        for (brain, row) in self.brains.iter().enumerate() {
            let sweep = match row.pairs.score().filter(|_| self.anchor != Some(brain)) {
                Some(1.0) => Some("won every pair, so it may be much stronger than its rating"),
                Some(0.0) => Some("lost every pair, so it may be much weaker than its rating"),
                _ => None,
            };
            let deeds = sweep.map(String::from).into_iter().chain(offences(row));
            let deeds = deeds.reduce(|all, deed| format!("{all}; {deed}"));
            remarks.extend(deeds.map(|deeds| format!("{} {deeds}", self.name(brain))));
        }
        remarks
    }

    /// A brain's name, fit to print.
    pub fn name(&self, brain: usize) -> String {
        printable(&self.brains[brain].name)
    }

    fn separate_groups(&self) -> impl Iterator<Item = String> {
        let group = |brain: &usize| self.brains[*brain].rating.map(|rating| rating.group);
        let groups = self.ranking.chunk_by(move |one, other| group(one) == group(other));
        groups.filter(move |brains| group(&brains[0]) > Some(0)).map(|brains| {
            let names = Vec::from_iter(brains.iter().map(|&brain| self.name(brain))).join(", ");
            format!("No games link these to the brains above, so their scale is their own: {names}")
        })
    }

    fn cells(&self, rank: usize, brain: usize) -> Vec<String> {
        let StandingsRow { tally, rating, conduct, ms_per_move, .. } = &self.brains[brain];
        let elo = match rating {
            Some(rating) if self.anchor == Some(brain) => format!("{:+.1} (anchor)", rating.elo),
            Some(rating) => rating.to_string(),
            None => "-".into(),
        };
        let mut cells = vec![rank.to_string(), self.name(brain), elo, percent(*tally)];
        let faults = conduct.faults.values().sum();
        let counts = [tally.wins, tally.draws, tally.losses, faults, conduct.overruns];
        cells.extend(counts.map(|count| count.to_string()));
        cells.push(ms_per_move.map_or("-".into(), |ms| format!("{ms:.1}")));
        cells.push(conduct.peak_memory.map_or("-".into(), |bytes| megabytes(bytes).to_string()));
        cells
    }

    fn crosstable(&self) -> String {
        let ranks = (1..=self.ranking.len()).map(|rank| rank.to_string());
        let mut rows = vec![[String::new(), "Against".into()].into_iter().chain(ranks).collect()];
        for (rank, &brain) in zip(1.., &self.ranking) {
            let scores = self.ranking.iter().map(|&it| fraction(self.brains[brain].against[it]));
            rows.push([format!("{rank}"), self.name(brain)].into_iter().chain(scores).collect());
        }
        columns(&rows)
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n\n{}", self.heading().join("\n"), self.leaderboard())?;
        if self.brains.len() > 2 {
            writeln!(f, "{}", self.crosstable())?;
        }
        writeln!(f, "{}", self.remarks().join("\n"))
    }
}

impl fmt::Display for WinDrawLoss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} ={} -{}", self.wins, self.draws, self.losses)
    }
}

/// What a brain did that a judge would punish, each as the rest of a sentence.
fn offences(StandingsRow { conduct, max_memory, tally, .. }: &StandingsRow) -> Vec<String> {
    let faults = conduct.faults.iter().map(|(ending, count)| format!("lost {count} by {ending}"));
    let mut offences = Vec::from_iter(faults);
    if let late @ 1.. = conduct.overruns {
        let worst = conduct.worst_overrun_ms;
        offences.push(format!("was late with {late} of its moves, by up to {worst} ms"));
    }
    if let (over @ 1.., Some(peak), Some(most)) =
        (conduct.games_over_memory, conduct.peak_memory, max_memory)
    {
        let (peak, most, games) = (megabytes(peak), megabytes(*most), tally.games());
        offences.push(format!("took over {most} MB in {over} of {games} games, up to {peak} MB"));
    }
    offences
}

/// A brain's limits of time, nodes, threads and memory.
fn terms(row: &StandingsRow) -> String {
    let threads = row.threads.filter(|&count| count > 1).map(|count| format!(", {count} threads"));
    let memory = row.max_memory.map(|bytes| format!(", {} MB", megabytes(bytes)));
    format!("{}{}{}", row.limits, threads.unwrap_or_default(), memory.unwrap_or_default())
}

/// Rounded up, so that too much never looks like just enough.
pub fn megabytes(bytes: u64) -> u64 {
    bytes.div_ceil(1 << 20)
}

/// `62.5%`, or a dash without games.
pub fn percent(tally: WinDrawLoss) -> String {
    tally.score().map_or("-".into(), |score| format!("{:.1}%", 100.0 * score))
}

/// `2.5/4`, or a dash without games.
pub fn fraction(tally: WinDrawLoss) -> String {
    tally.score().map_or("-".into(), |_| format!("{}/{}", tally.points(), tally.games()))
}

/// Lines up cells: the second column, which holds names, to the left and the others to the right.
pub fn columns(rows: &[Vec<String>]) -> String {
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(widest).collect();
    let pad = |(column, cell): (usize, &String)| {
        let gap = " ".repeat(widths[column] - cell.width());
        if column == 1 { format!("{cell}{gap}") } else { format!("{gap}{cell}") }
    };
    let line = |row: &Vec<String>| row.iter().enumerate().map(pad).collect::<Vec<_>>().join("  ");
    rows.iter().map(|row| line(row).trim_end().to_owned() + "\n").collect()
}
