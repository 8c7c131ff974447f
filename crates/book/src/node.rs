//! What is stored for one position. The order of the fields is part of the file's format.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use crate::{
    claim::Claim,
    evaluation::{Evaluation, SearchEffort},
    key::Spot,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Node {
    pub facts: Facts,
    /// The moves to other positions of the book, by spot. They follow from the facts of those.
    pub links: Vec<Link>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Facts {
    pub claim: Option<Claim>,
    pub comment: String,
    pub labels: Vec<(Spot, String)>,
    /// The value that the checker has accepted.
    pub proved: Option<i16>,
    pub finding: Option<Finding>,
    /// The largest first. None is both wider and deeper than another that skips the same moves.
    pub surveys: Vec<Survey>,
}

/// What a search of the position before this one made of it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Finding {
    pub effort: SearchEffort,
    pub value: i16,
    pub network: u32,
    pub line: Vec<Spot>,
}

/// What a search of this position says of all the moves that it gave no score of their own.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Survey {
    pub effort: SearchEffort,
    /// The best of the rest: no other move scores more.
    pub rest: i16,
    /// The moves that the search scored, and those that it left out as known or barred.
    pub apart: Vec<Spot>,
    /// The moves that it was told to leave out. With any, it does not speak for the whole position.
    pub skipped: Vec<Spot>,
    pub network: u32,
}

/// A move, and a copy of all that backing up needs from the position after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    pub spot: Spot,
    pub status: Status,
    /// For the side that makes the move.
    pub verdict: Option<Evaluation>,
    /// The move's value to a search that knows no book, as an opponent's will be.
    pub impression: Option<i16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Free,
    Forced,
    Barred,
    /// The rule forbids it, or the game is over: the position after it is reached by another order of moves.
    Illegal,
}

impl Node {
    /// The searches that speak for the whole position.
    pub fn surveys(&self) -> impl Iterator<Item = &Survey> {
        self.sound_surveys().filter(|survey| survey.skipped.is_empty())
    }

    /// All searches but those that left a move out for a bar or a result that has been erased since.
    pub fn sound_surveys(&self) -> impl Iterator<Item = &Survey> {
        let is_open = |&spot: &Spot| {
            self.link(spot).is_some_and(|it| it.is_playable() && it.verdict.is_none())
        };
        self.facts.surveys.iter().filter(move |survey| !survey.apart.iter().any(is_open))
    }

    pub fn link(&self, spot: Spot) -> Option<&Link> {
        self.links.binary_search_by_key(&spot, |link| link.spot).ok().map(|at| &self.links[at])
    }

    /// Sets or removes the link on a spot, and returns whether that changed anything.
    pub fn set_link(&mut self, spot: Spot, link: Option<Link>) -> bool {
        match (self.links.binary_search_by_key(&spot, |link| link.spot), link) {
            (Ok(index), Some(link)) => {
                return std::mem::replace(&mut self.links[index], link) != link;
            }
            (Err(index), Some(link)) => self.links.insert(index, link),
            (Ok(index), None) => {
                self.links.remove(index);
                // Their "rest" leaves this move out, which nothing else speaks for now.
                self.facts.surveys.retain(|survey| !survey.apart.contains(&spot));
            }
            (Err(_), None) => return false,
        }
        true
    }
}

impl Link {
    pub fn is_playable(&self) -> bool {
        matches!(self.status, Status::Free | Status::Forced)
    }
}

impl Facts {
    /// Adds other facts about the same position. Neither their order nor a repetition matters.
    pub fn absorb(&mut self, other: Self) {
        let claims = self.claim.into_iter().chain(other.claim);
        self.claim = claims.max_by_key(|claim| claim.rank());
        self.comment = unite([&*self.comment, &other.comment], "\n\n");
        self.absorb_labels(other.labels);
        self.proved = self.proved.into_iter().chain(other.proved).max_by_key(|&value| {
            (value.unsigned_abs(), value) // Each bounds the length of the game.
        });
        self.finding = self.finding.take().into_iter().chain(other.finding).max_by(|one, other| {
            let is_decisive = |finding: &Finding| crate::evaluation::is_decisive(finding.value);
            (is_decisive(one), one).cmp(&(is_decisive(other), other))
        });
        self.absorb_surveys(other.surveys);
    }

    fn absorb_labels(&mut self, labels: Vec<(Spot, String)>) {
        if self.labels.is_empty() {
            self.labels = labels;
        } else if !labels.is_empty() && labels != self.labels {
            labels.iter().for_each(|(spot, text)| self.add_label(*spot, text));
            self.labels.sort();
        }
    }

    /// Puts a text on a spot, beside any that is there.
    pub fn add_label(&mut self, spot: Spot, text: &str) {
        match self.labels.iter_mut().find(|(at, _)| *at == spot) {
            Some((_, known)) => *known = unite([&**known, text], "/"),
            None => self.labels.push((spot, text.into())),
        }
    }

    fn absorb_surveys(&mut self, surveys: Vec<Survey>) {
        self.surveys.extend(surveys);
        self.surveys.sort_by(|one, other| {
            let order = |survey: &Survey| (survey.effort.nodes, survey.apart.len());
            (order(other), other).cmp(&(order(one), one))
        });
        let mut widest = BTreeMap::new();
        self.surveys.retain(|survey| {
            let widest = widest.entry(survey.skipped.clone()).or_default();
            let is_wider = Some(survey.apart.len()) > *widest;
            *widest = Some(survey.apart.len()).max(*widest);
            is_wider
        });
    }
}

/// All the texts, with each part between separators once. Their order does not matter.
pub fn unite<'a>(texts: impl IntoIterator<Item = &'a str>, separator: &str) -> String {
    let mut texts = Vec::from_iter(texts.into_iter().filter(|text| !text.is_empty()));
    texts.sort_unstable();
    texts.dedup();
    let [first, _, ..] = texts[..] else { return texts.concat() };
    let parts = |text: &'a str| text.split(separator).filter(|part| !part.is_empty());
    let mut known: HashSet<_> = parts(first).collect();
    let later = texts[1..].iter().flat_map(|text| parts(text));
    let added = Vec::from_iter(later.filter(|part| known.insert(part)));
    match texts.iter().rfind(|text| HashSet::<_>::from_iter(parts(text)).len() == known.len()) {
        Some(&whole) => whole.into(),
        None => [first, &added.join(separator)].join(separator),
    }
}
