//! Puts a new remaining plan in force, and works out what it changed.

use super::executor::{Executor, Slot};
use super::{Cause, EventKind, Fate, Replan, ToolResult};
use crate::critic::Checked;
use crate::data::limits;
use crate::plan::{Plan, Step};
use crate::world::Tool;
use std::sync::Arc;

pub(super) struct Revision {
    pub cause: Cause,
    /// The steps still to run, each with the position of the step that it continues, if any.
    pub remaining: Vec<(Option<usize>, Arc<Step>)>,
}

impl Executor<'_> {
    /// `trigger` is the step whose result led here. On `Err`, the critic objected and nothing changed.
    pub(super) fn revise(
        &mut self,
        Revision { cause, remaining }: Revision,
        trigger: usize,
    ) -> Result<(), Vec<String>> {
        let is_open = self.unfinished();
        // Finished steps keep their places, and the remaining ones fill the others in their own order.
        let mut remaining = remaining.into_iter();
        let kept = |old: usize| (Some(old), self.current.plan.steps[old].clone());
        let placed = (0..is_open.len()).filter_map(|old| {
            if is_open[old] {
                remaining.next()
            } else {
                Some(kept(old))
            }
        });
        let mut merged: Vec<_> = placed.collect();
        merged.extend(remaining);
        if merged.len() > limits::STEPS {
            return Err(vec![
                "The revised plan has more than the limit of 10,000 steps.".into(),
            ]);
        }
        let (origins, steps): (Vec<_>, Vec<_>) = merged.into_iter().unzip();
        let revised = Checked::new(
            Plan {
                steps,
                reason: None,
            },
            self.job.scenario.critic_context(),
        );
        let mut fates = self.fates(
            &revised,
            &origins,
            &is_open,
            (cause != Cause::Outside).then_some(trigger),
        );
        let rewritten: Vec<bool> = (origins.iter().zip(&fates))
            .map(|(origin, fate)| {
                *fate == Fate::Rewritten || origin.is_some_and(|old| self.rewritten[old])
            })
            .collect();
        self.review_revision(&revised, &rewritten)?;
        if !self.job.policy.memoize {
            self.start_over(&origins, &mut fates);
        }
        let steps: Vec<_> = origins.into_iter().zip(fates).collect();
        let mut is_removed = is_open.clone();
        steps
            .iter()
            .filter_map(|(origin, _)| *origin)
            .for_each(|old| is_removed[old] = false);
        let removed = (0..is_removed.len())
            .filter(|&old| is_removed[old])
            .collect();
        let replan = Replan {
            number: self.versions.len() as u32,
            cause,
            steps,
            removed,
            discarded: self.discard(&is_open),
        };
        if !self.job.policy.memoize {
            // Forgetting a result does not undo an action.
            let is_lookup = |result: &&mut ToolResult| {
                !self.job.scenario.tool_is(&result.tool, Tool::is_action)
            };
            self.results
                .iter_mut()
                .filter(is_lookup)
                .for_each(|result| result.discarded = true);
        }
        self.adopt(revised, replan, rewritten);
        Ok(())
    }

    /// The rules retry the step that failed and those that they changed; `None` retries every failure.
    fn fates(
        &self,
        revised: &Checked,
        origins: &[Option<usize>],
        is_open: &[bool],
        retried: Option<usize>,
    ) -> Vec<Fate> {
        let fate = |(step, origin): (&Arc<Step>, &Option<usize>)| {
            let Some(old) = *origin else {
                return Fate::Added;
            };
            let before = &self.current.plan.steps[old];
            match self.slots[old] {
                _ if !is_open[old] => Fate::Kept,
                _ if !Arc::ptr_eq(step, before) && step != before => Fate::Rewritten,
                Slot::Done(_) => Fate::Reopened,
                Slot::Failed | Slot::Blocked | Slot::Declined
                    if retried.is_some_and(|retried| retried != old) =>
                {
                    Fate::Settled
                }
                _ => Fate::Pending,
            }
        };
        let mut fates: Vec<Fate> = revised.plan.steps.iter().zip(origins).map(fate).collect();
        for &step in &revised.graph.order {
            let was_blocked = origins[step].is_some_and(|old| self.slots[old] == Slot::Blocked);
            if was_blocked
                && fates[step] == Fate::Settled
                && revised.graph.needs[step]
                    .iter()
                    .all(|&need| fates[need] != Fate::Settled)
            {
                fates[step] = Fate::Pending;
            }
        }
        fates
    }

    /// Twins that a rewrite made are no objection: the later one reuses the result.
    fn review_revision(&self, revised: &Checked, rewritten: &[bool]) -> Result<(), Vec<String>> {
        let objections: Vec<String> = (revised.errors().filter(|_| self.job.policy.critic))
            .filter(|finding| {
                finding.rule.name != "redundant-step"
                    || !finding.fault.steps.iter().any(|&step| rewritten[step])
            })
            .map(|finding| finding.fault.message.clone())
            .collect();
        if objections.is_empty() {
            Ok(())
        } else {
            Err(objections)
        }
    }

    fn start_over(&mut self, origins: &[Option<usize>], fates: &mut [Fate]) {
        self.memo.clear();
        for (origin, fate) in origins.iter().zip(fates) {
            match fate {
                Fate::Kept => *fate = Fate::Reopened,
                Fate::Settled if origin.is_some_and(|old| self.slots[old] != Slot::Declined) => {
                    *fate = Fate::Reopened
                }
                _ => {}
            }
        }
    }

    /// Throws away the stale results of the steps that are open again.
    fn discard(&mut self, is_open: &[bool]) -> usize {
        let results = self
            .slots
            .iter()
            .zip(is_open)
            .filter(|(_, is_open)| **is_open)
            .filter_map(|(slot, _)| slot.result());
        results
            .filter(|&result| !std::mem::replace(&mut self.results[result].discarded, true))
            .count()
    }

    fn adopt(&mut self, revised: Checked, replan: Replan, rewritten: Vec<bool>) {
        let slot = |&(origin, fate): &(Option<usize>, Fate)| match (origin, fate) {
            (Some(old), Fate::Kept | Fate::Settled) => self.slots[old],
            _ => Slot::Pending,
        };
        self.slots = replan.steps.iter().map(slot).collect();
        self.rewritten = rewritten;
        self.next = 0;
        self.current = Arc::new(revised);
        self.versions.push(self.current.clone());
        if let Cause::Replacement { old, new, .. } = &replan.cause {
            self.replaced.insert(old.clone(), new.clone());
        }
        self.record(None, EventKind::Replan(replan));
    }
}
