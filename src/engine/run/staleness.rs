//! Which results rest on a record that has since turned out to be retired.

use super::trace::Results;
use super::verdict::ResultId;
use crate::data::{Set, Text};
use crate::world::Output;

#[derive(Default)]
pub struct Staleness {
    /// Records that were read, and that no reply has since shown to be retired.
    thought_live: Set,
}

impl Staleness {
    /// Takes note of a new result, and gives the retired record that it already rests on, if any.
    pub fn of_new(
        &mut self,
        output: &Output,
        parents: &[ResultId],
        results: &Results,
    ) -> Option<Text> {
        let Some(subject) = &output.subject else {
            return parents
                .iter()
                .find_map(|&parent| results[parent].stale.clone());
        };
        if output.retirement.is_none() {
            self.thought_live.insert(subject.clone());
        }
        // A key taken from a stale result is only a pointer: the lookup itself is fresh.
        None
    }

    /// Marks what was read from a record that turns out to be retired, and all that was made from it.
    pub fn mark(&mut self, key: &Text, results: &mut Results) -> Vec<ResultId> {
        let mut marked = Vec::new();
        if !self.thought_live.swap_remove(key) {
            return marked;
        }
        for (id, result) in results.iter_mut_enumerated() {
            let was_read_live =
                result.output.subject.as_ref() == Some(key) && result.output.retirement.is_none();
            let is_marked = |parent: &ResultId| marked.binary_search(parent).is_ok();
            let is_affected = was_read_live || result.parents.iter().any(is_marked);
            if is_affected && result.stale.is_none() && !result.is_action {
                result.stale = Some(key.clone());
                marked.push(id);
            }
        }
        marked.retain(|&id| !results[id].discarded);
        marked
    }
}
