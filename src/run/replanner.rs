//! Decides after each result: by the scenario's rules, or by asking outside.

use super::executor::{Executor, Interrupt};
use super::input::fingerprint;
use super::revision::Revision;
use super::{Answer, Ask, Cause, Halt, Happening};
use crate::data::{Table, Text, Value};
use crate::formats::{self, Format};
use crate::plan::{Plan, Step};
use crate::scenario::{Decider, Remedy, Substitution, Trigger};
use crate::world::{Failure, FailureKind, Output, Retirement};
use std::sync::Arc;

/// Unfinished steps, each with its position in the current plan if it has one.
type Remaining = Vec<(Option<usize>, Arc<Step>)>;

impl Executor<'_> {
    /// `reply` is `None` for a step that was declined.
    pub(super) fn decide(&mut self, position: usize, reply: Option<&Result<usize, Failure>>) -> Result<(), Interrupt> {
        if self.job.policy.decider == Decider::Learner {
            return self.ask_outside(position, reply);
        }
        let Some(reply) = reply else { return Ok(()) };
        let reply = reply.as_ref().map(|&result| &self.results[result].output);
        let Some(revision) = self.consult_rules(position, reply)? else { return Ok(()) };
        self.check_budget(&revision.cause)?;
        self.revise(revision, position).map_err(|objections| {
            self.record(None, Happening::RevisionRejected(objections));
            Halt::Stopped("the critic rejected the revised plan".into()).into()
        })
    }

    fn consult_rules(&self, position: usize, reply: Result<&Output, &Failure>) -> Result<Option<Revision>, Halt> {
        let policy = self.job.policy;
        if policy.replan_on == Trigger::Never || reply.is_ok() && policy.replan_on != Trigger::Observation {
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
                return Ok(Some(Revision { cause: Cause::Remedy(number), remaining }));
            }
        }
        let retirement = reply.map_or_else(|failure| &failure.retirement, |output| &output.retirement);
        if let Some(Retirement { key, successor: Some(successor) }) = retirement {
            let mut remaining = self.remaining();
            let is_in_use = self.substitute_argument(&mut remaining, key, successor);
            let is_loop = successor == key || self.replaced.contains_key(successor);
            let cause = Cause::Replacement { old: key.clone(), new: successor.clone(), is_loop };
            return Ok(is_in_use.then_some(Revision { cause, remaining }));
        }
        let is_transient = reply.is_err_and(|failure| failure.kind == FailureKind::Transient);
        Ok((is_transient && policy.replan_on_transient)
            .then(|| Revision { cause: Cause::Transient, remaining: self.remaining() }))
    }

    fn remaining(&self) -> Remaining {
        self.unfinished().into_iter().map(|step| (Some(step), self.current.plan.steps[step].clone())).collect()
    }

    /// Rewrites every argument that is exactly `old`: as written, by reference or from the facts.
    fn substitute_argument(&self, remaining: &mut Remaining, old: &Text, new: &Text) -> bool {
        // A key is data, so a `#` in it must not become a reference.
        let new = Value::text(new.replace('#', "\\#"));
        let mut found = false;
        for (position, step) in remaining {
            let Some(position) = *position else { continue };
            let is_literal = !step.args.is_empty() && step.args.iter().all(|arg| !arg.value.plain().contains('#'));
            let mut args = if is_literal { step.args.clone() } else { self.bind(position).args };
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
                step.after = self.current.plan.ids(&self.current.graph.needs[position]).cloned().collect();
            }
            found = true;
        }
        found
    }

    fn apply_remedy(&self, remedy: &Remedy) -> Remaining {
        let mut remaining = self.remaining();
        match &remedy.substitute {
            Some(Substitution { argument: Some(old), with, .. }) => {
                _ = self.substitute_argument(&mut remaining, old, with)
            }
            Some(Substitution { tool: old @ Some(_), with, .. }) => {
                for (_, step) in remaining.iter_mut().filter(|(_, step)| step.tool == *old) {
                    Arc::make_mut(step).tool = Some(with.clone());
                }
            }
            _ => {}
        }
        let named =
            remaining.iter().filter(|(_, step)| remedy.drop.iter().any(|tool| step.tool.as_ref() == Some(tool)));
        let dropped = self.current.graph.downstream(named.filter_map(|(position, _)| *position));
        remaining.retain(|(position, _)| !position.is_some_and(|position| dropped[position]));
        let added = formats::read(&remedy.add).map(|reading| reading.plan.steps).unwrap_or_default();
        let is_new = |step: &Arc<Step>| self.current.graph.position(&step.id).is_none_or(|position| dropped[position]);
        remaining.extend(added.into_iter().filter(is_new).map(|step| (self.current.graph.position(&step.id), step)));
        remaining
    }

    fn check_budget(&self, cause: &Cause) -> Result<(), Halt> {
        if self.versions.len() <= self.job.policy.budget as usize {
            return Ok(());
        }
        let mut circle: Table<()> = Table::default();
        if let Cause::Replacement { old, new, is_loop: true } = cause {
            let mut next = Some(new);
            while let Some(key) = next.filter(|key| !circle.contains_key(*key)) {
                circle.insert(key.clone(), ());
                next = if key == old { None } else { self.replaced.get(key) };
            }
        }
        Err(Halt::OutOfBudget { circle: circle.into_keys().collect() })
    }

    fn ask_outside(&mut self, position: usize, reply: Option<&Result<usize, Failure>>) -> Result<(), Interrupt> {
        let seen = match reply {
            Some(Ok(result)) => {
                format!("{}={}", self.results[*result].signature, self.results[*result].output.value.plain())
            }
            Some(Err(failure)) => serde_json::to_string(&failure.kind).unwrap_or_default(),
            None => String::new(),
        };
        let question = fingerprint(&["decide", &self.current.plan.steps[position].id, &seen]);
        let mut rejected: Option<(Text, Vec<String>)> = None;
        loop {
            let ask = |executor: &Self| {
                let (draft, objections) = rejected.clone().unwrap_or_else(|| (executor.remaining_text(), Vec::new()));
                Ask::Decision { draft, objections }
            };
            let input = self.answer_to(question, position, &ask)?;
            match input.answer {
                Answer::Revise => self.check_budget(&Cause::Outside)?,
                Answer::Done => return Err(Halt::Done.into()),
                Answer::Stop if input.text.is_empty() => return Err(Halt::Stopped("you chose to stop".into()).into()),
                Answer::Stop => return Err(Halt::Stopped(input.text.to_string()).into()),
                _ => return Ok(()),
            }
            let revision = self.read_revision(&input.text);
            let Err(objections) = revision.and_then(|revision| self.revise(revision, position)) else { return Ok(()) };
            self.record(None, Happening::RevisionRejected(objections.clone()));
            rejected = Some((input.text.clone(), objections));
        }
    }

    fn remaining_text(&self) -> Text {
        let steps = self.remaining().into_iter().map(|(_, step)| step).collect();
        Format::Lines.write(&Plan { steps, reason: None }).into()
    }

    /// A finished step that the text merely repeats stays finished.
    fn read_revision(&self, text: &str) -> Result<Revision, Vec<String>> {
        let steps = formats::read(text).map_err(|problem| vec![problem.to_string()])?.plan.steps;
        let mut is_open = vec![false; self.slots.len()];
        self.unfinished().into_iter().for_each(|step| is_open[step] = true);
        let mut remaining = Remaining::new();
        for step in steps {
            match self.current.graph.position(&step.id) {
                Some(old) if std::mem::take(&mut is_open[old]) => remaining.push((Some(old), step)),
                Some(old) if self.slots[old].is_done() && self.current.plan.steps[old] == step => {}
                _ => remaining.push((None, step)),
            }
        }
        Ok(Revision { cause: Cause::Outside, remaining })
    }
}
