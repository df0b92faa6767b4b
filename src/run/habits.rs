//! Two habits of a plan's executor: keeping a checklist, and reflecting on its draft.

use super::executor::Executor;
use super::{EventKind, ToolResult};
use crate::agent::todos;
use crate::data::{Text, Value, limits, words::clip};
use crate::formats::lines::write_call;
use crate::scenario::Style;

/// Each rewrite walks the whole plan, and nobody would read a longer list.
const MOST_LISTED_STEPS: usize = 200;

impl Executor<'_> {
    /// A step with no purpose of its own belongs to the task before it.
    pub(super) fn update_checklist(&mut self) {
        if !self.job.policy.todos
            || self.job.policy.style != Style::Plan
            || self.slots.len() > MOST_LISTED_STEPS
        {
            return;
        }
        let mut tasks: Vec<(Text, bool)> = Vec::new();
        let mut is_named = false;
        for &position in &self.current.graph.order {
            let (step, is_done) = (
                &self.current.plan.steps[position],
                self.slots[position].is_done(),
            );
            is_named |= step.purpose.is_some();
            match (&step.purpose, tasks.last_mut()) {
                (None, Some((_, all_done))) if is_named => *all_done &= is_done,
                (Some(purpose), _) => tasks.push((clip(purpose, 200).into(), is_done)),
                (None, _) => tasks.push((
                    clip(&write_call(step.tool_name(), &step.args), 200).into(),
                    is_done,
                )),
            }
        }
        let list = todos::from_progress(tasks.into_iter());
        if list != self.todos {
            self.todos.clone_from(&list);
            self.record(None, EventKind::Todos(Ok(list)));
        }
    }

    /// Compares the draft with what the goal asks for, and works in what the run found and the draft left out.
    /// It makes no tool call, so it cannot supply what was never looked up.
    pub(super) fn reflect(&mut self) {
        let scenario = self.job.scenario;
        let collects = |tool: &Text| scenario.tool_is(tool, |tool| tool.collect);
        let draft = self
            .results
            .iter()
            .rposition(|result| collects(&result.tool) && !result.discarded);
        let mut used = vec![false; self.results.len()];
        let mut pending: Vec<usize> = draft.into_iter().collect();
        while let Some(result) = pending.pop() {
            if !std::mem::replace(&mut used[result], true) {
                pending.extend(&self.results[result].parents);
            }
        }
        let (mut added, mut lacking, mut found) = (Vec::new(), Vec::new(), Vec::new());
        for claim in self
            .judge(None)
            .claims
            .iter()
            .filter(|claim| !collects(&scenario.goal.fields[claim.field].tool))
        {
            match claim.result {
                Err(_) => lacking.push(claim.field),
                Ok(result) if draft.is_some() && !used[result] => {
                    added.push(claim.field);
                    found.push(result);
                }
                Ok(_) => {}
            }
        }
        if let Some(draft) = draft.filter(|_| !found.is_empty()) {
            let mut revised: ToolResult = self.results[draft].clone();
            let additions = self
                .default_args(&scenario.tools[&revised.tool], &found)
                .into_iter()
                .map(|arg| arg.value.plain());
            let text = additions.fold(
                revised.output.value.plain().to_string(),
                |text, addition| format!("{text}; {addition}"),
            );
            revised.output.value = Value::text(clip(&text, limits::VALUE_BYTES));
            revised.parents.extend(found);
            self.results.push(revised);
        }
        self.record(None, EventKind::Reflected { added, lacking });
    }
}
