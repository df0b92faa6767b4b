//! Finds the actions that the run itself later took back.

use crate::data::{Text, Value};
use crate::run::claims::Matcher;
use crate::run::trace::ToolResult;
use crate::world::{Effect, EffectLog, FieldWrite};
use rustc_hash::FxHashMap;

/// For each reversed action's number, the number of the call that reversed it.
pub struct Reversals(FxHashMap<usize, usize>);

impl Reversals {
    /// An action is reversed once later ones have negated any of its writes, or replaced them all.
    pub fn new(matcher: &Matcher, log: &EffectLog) -> Self {
        let mut reversed = FxHashMap::default();
        let mut replaced_writes: FxHashMap<usize, usize> = FxHashMap::default();
        // For each field of each record, the writes whose value it still has.
        let mut standing: FxHashMap<(&Text, &Text), Vec<(&Effect, &FieldWrite)>> =
            FxHashMap::default();
        for later in &log.effects {
            let Some(key) = &later.acted_on else { continue };
            for write in &later.writes {
                let writers = standing.entry((key, &write.field)).or_default();
                if writers
                    .last()
                    .is_some_and(|(_, last)| !last.after.same(&write.after))
                {
                    for (earlier, old) in writers.drain(..) {
                        if is_next_stage(matcher, key, earlier, later) {
                            continue;
                        }
                        let replaced = replaced_writes.entry(earlier.number).or_default();
                        *replaced += 1;
                        if negates(old, &write.after) || *replaced == earlier.writes.len() {
                            reversed.entry(earlier.number).or_insert(later.number);
                        }
                    }
                }
                writers.push((later, write));
            }
        }
        Self(reversed)
    }

    pub fn of(&self, result: &ToolResult) -> Option<usize> {
        self.0
            .get(&result.number)
            .copied()
            .filter(|_| result.is_action)
    }
}

fn negates(old: &FieldWrite, new: &Value) -> bool {
    matches!(new, Value::Null | Value::Bool(_)) || new.same(&old.before)
}

/// The goal may itself ask for both, as when an order is reserved and then paid.
fn is_next_stage(matcher: &Matcher, key: &str, earlier: &Effect, later: &Effect) -> bool {
    matcher.asked.iter().any(|position| {
        let field = matcher.field(position);
        let is_its_record = field.of.is_none() || matcher.subjects.is_about(position, key);
        is_its_record && field.accepts(&later.call.tool) && !field.accepts(&earlier.call.tool)
    })
}
