//! Which brain of one schedule is which of another.

use anyhow::{Result, ensure};

use crate::{Entrant, Schedule};

/// What a brain is made of, as far as its result file says.
#[derive(Clone, Copy, Debug)]
struct Make {
    program: Option<u32>,
    files: Option<u32>,
}

impl Make {
    fn of(plan: &Schedule, brain: usize) -> Self {
        let files = plan.files.as_ref().and_then(|files| files.get(brain));
        Self { program: plan.builds.get(brain).copied(), files: files.copied() }
    }
}

#[derive(Clone, Debug)]
struct Member {
    entrant: Entrant,
    make: Make,
    has_played: bool,
}

/// The brains of all schedules so far, in the order of their first mention. A name is one brain.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    members: Vec<Member>,
    /// Whether one brain's games come from two builds of its program.
    pub mixes_builds: bool,
}

impl Roster {
    /// Adds a schedule's new brains, and gives the place of each of its brains.
    pub fn enrol(&mut self, plan: &Schedule) -> Result<Vec<usize>> {
        let mut places = Vec::new();
        for (brain, entrant) in plan.conditions.brains.iter().enumerate() {
            let make = Make::of(plan, brain);
            let member = Member { entrant: entrant.clone(), make, has_played: false };
            let is_namesake = |place: &usize| {
                self.members[*place].entrant.name == entrant.name && !places.contains(place)
            };
            let place = (0..self.members.len()).find(is_namesake).unwrap_or(self.members.len());
            ensure!(place < Entrant::MAX, "together they have over {} brains", Entrant::MAX);
            match self.members.get_mut(place) {
                None => self.members.push(member),
                Some(known) if !known.has_played => *known = member,
                Some(known) => {
                    known.check_same(&member)?;
                    self.mixes_builds |= known.make.program != make.program;
                    known.make = Make { files: make.files.or(known.make.files), ..make };
                }
            }
            places.push(place);
        }
        Ok(places)
    }

    /// From now on, its name stands for this brain and no other.
    pub fn note_game_of(&mut self, brain: usize) {
        self.members[brain].has_played = true;
    }

    pub fn entrants(&self) -> Vec<Entrant> {
        self.members.iter().map(|member| member.entrant.clone()).collect()
    }

    /// Refuses to play on with none of these brains, or with another build of one.
    ///
    /// A file without checksums of the brains' files is older than this program, which may well be
    /// one of its brains. It resumes all the same.
    pub fn check_sequel(&self, plan: &Schedule) -> Result<()> {
        let mut shares_a_brain = false;
        for (brain, Entrant { name, .. }) in plan.conditions.brains.iter().enumerate() {
            let Some(known) = self.members.iter().find(|it| it.entrant.name == *name) else {
                continue;
            };
            shares_a_brain = true;
            let is_rebuilt = known.make.program != Make::of(plan, brain).program;
            ensure!(
                !(is_rebuilt && known.has_played && known.make.files.is_some()),
                "it differs in the brains' programs: {}",
                advice(name)
            );
        }
        ensure!(shares_a_brain, "it has none of these brains");
        Ok(())
    }
}

impl Member {
    fn check_same(&self, other: &Self) -> Result<()> {
        let advice = advice(&self.entrant.name);
        ensure!(self.entrant == other.entrant, "it differs in a command or its options: {advice}");
        let files = self.make.files.zip(other.make.files);
        let are_same = files.is_none_or(|(ours, theirs)| ours == theirs);
        ensure!(are_same, "it differs in the files that a brain is given: {advice}");
        Ok(())
    }
}

fn advice(name: &str) -> String {
    format!("{name:?} is another brain there, so one of the two needs another name")
}
