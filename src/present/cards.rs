//! What the graph says about each step at one moment.

use super::layout::Layout;
use super::{Lane, Look, done_when};
use crate::data::{Text, words};
use crate::plan::Step;
use crate::run::{EventKind, LaneState, Status};
use crate::world::FailureKind;

#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub id: Text,
    pub tool: String,
    pub look: Look,
    /// The status in one word.
    pub word: &'static str,
    pub detail: String,
    /// The argument that a rewrite replaced with `detail`.
    pub old: Option<String>,
    /// The ids of the steps that it needs, in words.
    pub needs: String,
    pub done_when: Option<String>,
}

impl Card {
    fn of(step: &Step, look: Look, word: &'static str) -> Self {
        let (id, tool, done_when) = (
            step.id.clone(),
            words::clip(step.tool_name(), 60),
            done_when(step),
        );
        Self {
            id,
            tool,
            look,
            word,
            detail: word.into(),
            old: None,
            needs: String::new(),
            done_when,
        }
    }
}

/// How many steps of a level have each status, for plans too large to draw.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LevelSummary {
    pub tallies: Vec<(Look, &'static str, usize)>,
}

fn look_and_word(status: Status) -> (Look, &'static str) {
    match status {
        Status::Pending => (Look::Plain, "to do"),
        Status::Done(_) => (Look::Good, "done"),
        Status::Kept(_) => (Look::Kept, "kept"),
        Status::Stale(_) => (Look::Stale, "stale"),
        Status::Failed(_) => (Look::Bad, "failed"),
        Status::Rewritten(_) => (Look::Revised, "revised"),
        Status::Added => (Look::Added, "added"),
        Status::Reopened => (Look::Revised, "again"),
        Status::Blocked => (Look::Blocked, "blocked"),
        Status::Declined => (Look::Stopped, "declined"),
        Status::NeverStarted => (Look::Blocked, "stuck"),
    }
}

fn arguments(step: &Step) -> String {
    let values: Vec<String> = step
        .args
        .iter()
        .take(8)
        .map(|arg| words::clip(&arg.value.plain(), 80))
        .collect();
    match &step.purpose {
        Some(purpose) if values.is_empty() => words::clip(purpose, 120),
        _ => values.join(", "),
    }
}

impl Lane {
    pub fn layout(&self, version: usize) -> Option<Layout> {
        let removed: Vec<usize> = self.removed(version).map(|(_, level)| level).collect();
        Layout::new(&self.trace.versions[version], &self.scenario, &removed)
    }

    /// The card of a step, of one that a replan removed, or of one that is needed and missing.
    pub fn node_card(&self, state: &LaneState, layout: &Layout, node: usize) -> Card {
        let removed = node
            .checked_sub(state.statuses.len())
            .and_then(|nth| self.removed(state.version).nth(nth));
        match (layout.nodes[node].ghost.clone(), removed) {
            (Some(id), _) => Card {
                detail: "not in the plan".into(),
                ..Card::of(
                    &Step {
                        id,
                        ..Step::default()
                    },
                    Look::Missing,
                    "missing",
                )
            },
            (_, Some((step, _))) => Card::of(step, Look::Removed, "removed"),
            _ => self.card(state, node),
        }
    }

    pub fn card(&self, state: &LaneState, position: usize) -> Card {
        let checked = &self.trace.versions[state.version];
        let (step, status) = (&checked.plan.steps[position], state.statuses[position]);
        let is_flagged =
            self.trace.policy.critic && checked.errors().any(|finding| finding.blames(position));
        let (look, word) = if is_flagged && state.version == 0 {
            (Look::Flagged, "flawed")
        } else {
            look_and_word(status)
        };
        let mut old = None;
        let detail = match status {
            Status::Pending => arguments(step),
            Status::Done(event) => self
                .reply_in_brief(event)
                .unwrap_or_else(|| arguments(step)),
            Status::Stale(event) | Status::Failed(event) => {
                format!("{word}: {}", self.reply_in_brief(event).unwrap_or_default())
            }
            Status::Kept(_) => "kept, not run again".into(),
            Status::Rewritten(event) => {
                let new;
                (old, new) = self.rewrite(event, step);
                new
            }
            Status::Reopened => "to run again".into(),
            Status::Added => format!("added: {}", arguments(step))
                .trim_end_matches(": ")
                .into(),
            Status::NeverStarted => "stuck, never starts".into(),
            Status::Blocked | Status::Declined => word.into(),
        };
        let needs = words::list(
            checked
                .plan
                .ids(&checked.graph.needs[position])
                .map(|id| words::clip(id, 30)),
        );
        Card {
            detail,
            old,
            needs,
            ..Card::of(step, look, word)
        }
    }

    /// The steps that the replan to `version` dropped, each with the level that it had.
    pub fn removed(&self, version: usize) -> impl Iterator<Item = (&Step, usize)> {
        let replan = self
            .trace
            .events
            .iter()
            .find_map(|event| match &event.what {
                EventKind::Replan(replan) if event.version == version => Some(&replan.removed),
                _ => None,
            });
        replan.into_iter().flatten().map(move |&old| {
            let before = &self.trace.versions[version - 1];
            (
                &*before.plan.steps[old],
                before.graph.levels[old].unwrap_or(1),
            )
        })
    }

    fn reply_in_brief(&self, event: usize) -> Option<String> {
        let reply = match &self.trace.events[event].what {
            EventKind::Call(call) => call.reply.as_ref(),
            EventKind::Reused { result } => {
                return Some(format!("reused: {}", self.shown_briefly(*result)));
            }
            _ => return None,
        };
        let retired = || self.scenario.words.retired.to_string();
        Some(match reply {
            Ok(&result) if self.trace.results[result].output.retirement.is_some() => retired(),
            Ok(&result) => words::clip(&self.shown_briefly(result), 120),
            Err(failure) => match failure.kind {
                _ if failure.retirement.is_some() => retired(),
                FailureKind::Transient => "transient".into(),
                FailureKind::Empty => "empty".into(),
                FailureKind::UnknownTool => "no such tool".into(),
                FailureKind::MissingInput => "no input".into(),
                FailureKind::Permanent | FailureKind::Malformed => failure.message.clone(),
            },
        })
    }

    /// The step's arguments, or else its tool, before and after the replan at `event`.
    fn rewrite(&self, event: usize, step: &Step) -> (Option<String>, String) {
        let earlier = &self.trace.versions[self.trace.events[event].version - 1];
        match earlier
            .graph
            .position(&step.id)
            .map(|old| &earlier.plan.steps[old])
        {
            Some(old) if old.tool != step.tool => {
                (Some(old.tool_name().into()), step.tool_name().into())
            }
            Some(old) if old.args != step.args => (
                Some(arguments(old)).filter(|old| !old.is_empty()),
                arguments(step),
            ),
            _ => (None, "revised".into()),
        }
    }

    /// One summary for each level in turn, then one for the steps that have no level.
    pub fn level_summaries(&self, state: &LaneState) -> Vec<LevelSummary> {
        let levels = &self.trace.versions[state.version].graph.levels;
        let deepest = levels.iter().flatten().copied().max().unwrap_or(0);
        let mut summaries = vec![LevelSummary::default(); deepest + 1];
        for (level, &status) in levels.iter().zip(&state.statuses) {
            let (look, word) = look_and_word(status);
            let tallies = &mut summaries[level.map_or(deepest, |level| level - 1)].tallies;
            match tallies.iter_mut().find(|(_, other, _)| *other == word) {
                Some((_, _, count)) => *count += 1,
                None => tallies.push((look, word, 1)),
            }
        }
        summaries
    }
}
