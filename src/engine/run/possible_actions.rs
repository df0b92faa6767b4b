//! The attempts at actions that succeeded or timed out, and so may have changed the world.

use super::binding::Request;
use super::trace::{Results, ToolResult};
use crate::data::Text;
use crate::scenario::Scenario;
use crate::world::{CallKey, Deception, EffectLog, ToolCall};
use rustc_hash::{FxHashMap, FxHashSet};

/// Each is with its call's number.
#[derive(Default)]
pub struct PossibleActions<'a>(Vec<(usize, Request<'a>)>);

impl<'a> PossibleActions<'a> {
    pub fn add(&mut self, number: usize, request: Request<'a>) {
        self.0.push((number, request));
    }

    /// Each step's action that succeeded or may have, once, in the order of its latest attempt.
    /// One that a later step of the plan has undone is left out, and so is that step.
    pub fn standing(
        &self,
        after_call: usize,
        results: &Results,
        scenario: &Scenario,
    ) -> Vec<Request<'a>> {
        let succeeded: FxHashSet<(&Text, &CallKey)> = results
            .iter()
            .filter(|result| !result.discarded)
            .map(|result| (&result.step, &result.call.key))
            .collect();
        let mut seen = FxHashSet::default();
        let mut standing: Vec<Option<&Request>> = Vec::new();
        // By record, the undoing calls that wait for their action, each with its place in `standing`.
        let mut undos: FxHashMap<Text, Vec<(usize, &Text, &ToolCall)>> = FxHashMap::default();
        let latest_first = self.0.iter().rev();
        for (_, request) in latest_first.take_while(|(call, _)| *call > after_call) {
            let Ok((tool, call)) = &request.target else {
                continue;
            };
            let attempt = (&request.label, &call.key);
            if !seen.insert(attempt) {
                continue;
            }
            let undos = undos.entry(call.first_value()).or_default();
            let reverses_it = |(_, undone, undo): &(usize, &Text, &ToolCall)| {
                let mut values = undo.values.iter().zip(&call.values);
                scenario.are_same(undone, &call.tool)
                    && values.all(|(one, other)| one.plain() == other.plain())
            };
            if let Some(undo) = undos.iter().rposition(reverses_it) {
                standing[undos.remove(undo).0] = None;
                continue;
            }
            if let Some(undone) = tool
                .undoes
                .as_ref()
                .filter(|_| succeeded.contains(&attempt))
            {
                undos.push((standing.len(), undone, call));
            }
            standing.push(Some(request));
        }
        standing.into_iter().rev().flatten().cloned().collect()
    }

    /// The judge goes by what took effect, so an action whose reply was lost has its result after all.
    pub fn add_unheard_results(self, effects: &EffectLog, results: &mut Results) {
        for (number, request) in self.0 {
            if let (Some(Deception::LostReply(Ok(output))), Ok((_, call))) =
                (effects.deceptions.get(&number), request.target)
            {
                results.push(ToolResult {
                    step: request.label,
                    number,
                    call,
                    output: output.clone(),
                    is_action: true,
                    parents: request.parents,
                    stale: None,
                    discarded: false,
                    is_presumed: false,
                    is_untrusted: false,
                    is_hidden: false,
                });
            }
        }
    }
}
