//! A result read from a live record is stale once the executor learns that the record is retired.

use super::executor::Executor;
use crate::data::Text;
use crate::world::Tool;

impl Executor<'_> {
    /// Marks what was read from `key`, and all that was made from it. Returns the steps affected.
    pub(super) fn mark_stale(&mut self, key: &Text) -> Vec<usize> {
        if !self.seen_live.swap_remove(key) {
            return Vec::new();
        }
        let mut marked = vec![false; self.results.len()];
        for (position, result) in self.results.iter_mut().enumerate() {
            let was_read_live =
                result.output.subject.as_ref() == Some(key) && result.output.retirement.is_none();
            if result.stale.is_none()
                && (was_read_live || result.parents.iter().any(|&parent| marked[parent]))
            {
                marked[position] = true;
                result.stale = Some(key.clone());
            }
        }
        (0..self.slots.len())
            .filter(|&step| {
                self.slots[step]
                    .result()
                    .is_some_and(|result| marked[result])
            })
            .collect()
    }

    pub(super) fn is_stale(&self, step: usize) -> bool {
        self.slots[step]
            .result()
            .is_some_and(|result| self.results[result].stale.is_some())
    }

    /// Marks the steps that a replan may change. An action that has happened is never among them.
    pub(super) fn unfinished(&self) -> Vec<bool> {
        let is_rechecked = |step: usize| {
            self.job.policy.recheck_stale
                && self.is_stale(step)
                && !self
                    .tool(&self.current.plan.steps[step])
                    .is_some_and(Tool::is_action)
        };
        (0..self.slots.len())
            .map(|step| !self.slots[step].is_done() || is_rechecked(step))
            .collect()
    }
}
