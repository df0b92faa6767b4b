//! Decides after each result: by the scenario's rules, or by asking outside.

use super::executor::{Executor, Interrupt};

use super::revision::Revision;
use super::{Cause, EventKind, Halt};
use crate::data::{Set, Text, Value};
use crate::formats;
use crate::plan::Step;
use crate::scenario::{Decider, Remedy, Substitution, Trigger};
use crate::world::{Failure, FailureKind, Output, Retirement};
use std::sync::Arc;

/// Unfinished steps, each with its position in the current plan if it has one.
pub(super) type Remaining = Vec<(Option<usize>, Arc<Step>)>;

impl Executor<'_> {
    /// `reply` is `None` for a step that was declined.
    pub(super) fn decide(
        &mut self,
        position: usize,
        reply: Option<&Result<usize, Failure>>,
    ) -> Result<(), Interrupt> {
        if !self.job.policy.can_replan() {
            return Ok(());
        }
        if self.job.policy.decider != Decider::Rules {
            return self.ask_outside(position, reply);
        }
        let Some(reply) = reply else { return Ok(()) };
        let reply = reply.as_ref().map(|&result| &self.results[result].output);
        let Some(revision) = self.consult_rules(position, reply)? else {
            return Ok(());
        };
        self.check_budget(&revision.cause)?;
        self.revise(revision, position).map_err(|objections| {
            self.record(None, EventKind::RevisionRejected(objections));
            Halt::Stopped("the critic rejected the revised plan".into()).into()
        })
    }

    fn consult_rules(
        &self,
        position: usize,
        reply: Result<&Output, &Failure>,
    ) -> Result<Option<Revision>, Halt> {
        let policy = self.job.policy;
        if reply.is_ok() && policy.replan_on != Trigger::Observation {
            return Ok(None);
        }
        let tool = self.current.plan.steps[position].tool_name();
        for (number, remedy) in self.job.scenario.remedies.iter().enumerate() {
            if !remedy.on.matches(tool, reply) {
                continue;
            }
            if let Some(reason) = &remedy.stop {
                return Err(Halt::Stopped(reason.to_string()));
            }
            let remaining = self.apply_remedy(remedy);
            if remaining != self.remaining() {
                return Ok(Some(Revision {
                    cause: Cause::Remedy(number),
                    remaining,
                }));
            }
        }
        let retirement =
            reply.map_or_else(|failure| &failure.retirement, |output| &output.retirement);
        if let Some(Retirement {
            key,
            successor: Some(successor),
        }) = retirement
        {
            let mut remaining = self.remaining();
            let is_in_use = self.substitute_argument(&mut remaining, key, successor);
            let is_loop = successor == key || self.replaced.contains_key(successor);
            let cause = Cause::Replacement {
                old: key.clone(),
                new: successor.clone(),
                is_loop,
            };
            return Ok(is_in_use.then_some(Revision { cause, remaining }));
        }
        let is_transient = reply.is_err_and(|failure| failure.kind == FailureKind::Transient);
        Ok(
            (is_transient && policy.replan_on_transient).then(|| Revision {
                cause: Cause::Transient,
                remaining: self.remaining(),
            }),
        )
    }

    pub(super) fn remaining(&self) -> Remaining {
        let steps = self
            .current
            .plan
            .steps
            .iter()
            .enumerate()
            .zip(self.unfinished());
        steps
            .filter(|(_, is_open)| *is_open)
            .map(|((position, step), _)| (Some(position), step.clone()))
            .collect()
    }

    /// Rewrites every argument that is exactly `old`: as written, by reference or from the facts.
    fn substitute_argument(&self, remaining: &mut Remaining, old: &Text, new: &Text) -> bool {
        // A key is data, so a `#` in it must not become a reference.
        let new = Value::text(new.replace('#', "\\#"));
        let mut found = false;
        for (position, step) in remaining {
            let Some(position) = *position else { continue };
            let is_literal = !step.args.is_empty()
                && step.args.iter().all(|arg| !arg.value.plain().contains('#'));
            let mut args = if is_literal {
                step.args.clone()
            } else {
                self.bind(position).args
            };
            if !args.iter().any(|arg| arg.value.plain() == *old) {
                continue;
            }
            for (slot, arg) in args.iter_mut().enumerate() {
                if arg.value.plain() == *old {
                    arg.value = new.clone();
                } else if let Some(written) = step.args.get(slot) {
                    arg.clone_from(written);
                }
            }
            let step = Arc::make_mut(step);
            step.args = args;
            if !is_literal {
                // The step still comes after the one that its key came from.
                step.after = self
                    .current
                    .plan
                    .ids(&self.current.graph.needs[position])
                    .cloned()
                    .collect();
            }
            found = true;
        }
        found
    }

    fn apply_remedy(&self, remedy: &Remedy) -> Remaining {
        let mut remaining = self.remaining();
        match &remedy.substitute {
            Some(Substitution {
                argument: Some(old),
                with,
                ..
            }) => _ = self.substitute_argument(&mut remaining, old, with),
            Some(Substitution {
                tool: old @ Some(_),
                with,
                ..
            }) => {
                for (_, step) in remaining.iter_mut().filter(|(_, step)| step.tool == *old) {
                    Arc::make_mut(step).tool = Some(with.clone());
                }
            }
            _ => {}
        }
        let named = remaining.iter().filter(|(_, step)| {
            remedy
                .drop
                .iter()
                .any(|tool| step.tool.as_ref() == Some(tool))
        });
        let dropped = self
            .current
            .graph
            .downstream(named.filter_map(|(position, _)| *position));
        remaining.retain(|(position, _)| !position.is_some_and(|position| dropped[position]));
        if remedy.drop.is_empty() || dropped.contains(&true) {
            self.add_steps(&mut remaining, &remedy.add, &dropped);
        }
        remaining
    }

    /// A remedy cannot know the plan's ids, so in its `after` a tool's name stands for the steps that call that tool.
    fn add_steps(&self, remaining: &mut Remaining, text: &str, dropped: &[bool]) {
        let (steps, graph) = (&self.current.plan.steps, &self.current.graph);
        for mut step in formats::read(text)
            .map(|reading| reading.plan.steps)
            .unwrap_or_default()
        {
            if graph
                .position(&step.id)
                .is_some_and(|position| !dropped[position])
            {
                continue;
            }
            let after = &mut Arc::make_mut(&mut step).after;
            for name in std::mem::take(after) {
                if !self.job.scenario.tools.contains_key(&name) {
                    after.push(name);
                    continue;
                }
                let callers = steps
                    .iter()
                    .zip(dropped)
                    .filter(|(caller, dropped)| !**dropped && caller.tool.as_ref() == Some(&name));
                after.extend(callers.map(|(caller, _)| caller.id.clone()));
            }
            remaining.push((graph.position(&step.id), step));
        }
    }

    pub(super) fn check_budget(&self, cause: &Cause) -> Result<(), Halt> {
        if self.versions.len() <= self.job.policy.budget as usize {
            return Ok(());
        }
        let mut circle = Set::default();
        if let Cause::Replacement {
            old,
            new,
            is_loop: true,
        } = cause
        {
            let mut next = Some(new);
            while let Some(key) = next.filter(|key| !circle.contains(*key)) {
                circle.insert(key.clone());
                next = if key == old {
                    None
                } else {
                    self.replaced.get(key)
                };
            }
        }
        Err(Halt::OutOfBudget {
            circle: circle.into_iter().collect(),
        })
    }
}
