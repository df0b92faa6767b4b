//! What a sweep found, counted and in words.

use super::{Case, Ending, Sweep};
use crate::run::Outcome;

/// One policy's endings over the cases that have run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub worlds: usize,
    pub right: usize,
    /// The other worlds, in the order of `Outcome::ALL`.
    pub outcomes: [usize; Outcome::ALL.len()],
    /// The worlds among those in which a fault spoiled the outcome although no reply showed it.
    pub unseen: usize,
}

impl Tally {
    /// "4 of 40 wrong, 27 right, 9 incomplete". Wrong comes first, since that is what a defence is for.
    pub fn headline(&self) -> String {
        let others = Outcome::ALL
            .iter()
            .zip(self.outcomes)
            .filter(|(outcome, count)| **outcome != Outcome::Wrong && *count > 0);
        let others: String = others
            .map(|(outcome, count)| format!(", {count}\u{a0}{}", outcome.word()))
            .collect();
        let wrong = self.outcomes[Outcome::Wrong as usize];
        format!(
            "{wrong} of {} wrong, {}\u{a0}right{others}",
            self.worlds, self.right
        )
    }
}

impl Sweep {
    pub(super) fn results(&self, lane: usize) -> impl Iterator<Item = (Case, Ending)> {
        (0..self.done())
            .filter_map(move |number| Some((self.cases[number], self.endings(number)?[lane])))
    }

    pub fn tally(&self, lane: usize, of_pairs: bool) -> Tally {
        let mut tally = Tally::default();
        for (_, ending) in self
            .results(lane)
            .filter(|(case, _)| case.second.is_some() == of_pairs)
        {
            tally.worlds += 1;
            if ending.is_right {
                tally.right += 1;
            } else {
                tally.outcomes[ending.outcome as usize] += 1;
            }
            tally.unseen += usize::from(ending.is_unseen);
        }
        tally
    }

    /// The fewest faults that the lane could have seen, and after which it is wrong. Ties go to the grid's order.
    pub fn smallest_misleading(&self, lane: usize) -> Option<Case> {
        let misleads =
            |(_, ending): &(Case, Ending)| ending.outcome == Outcome::Wrong && !ending.is_unseen;
        self.results(lane).find(misleads).map(|(case, _)| case)
    }
}
