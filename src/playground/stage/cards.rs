//! What the graph says about each step at one moment.

use super::layout::{Dag, Node};
use engine::data::{Text, words};
use engine::narration::{CallFacts, Lane, Look, Truth};
use engine::plan::StepIndex;
use engine::run::{LaneState, Status};
use rustc_hash::FxHashSet;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Card {
    pub id: Text,
    /// Its tool, or else the start of its purpose.
    pub label: String,
    pub look: Look,
    /// The status in a word or two.
    pub word: &'static str,
    /// The ids of the steps that it needs, in words.
    pub needs: String,
    /// The step from which it takes a value on the way to a guarded argument.
    pub untrusted: Option<Text>,
}

impl Card {
    /// The whole card, for those who cannot see it.
    pub fn description(&self) -> String {
        let name = format!("{} {}", self.id, self.label);
        match &*self.needs {
            "" => format!("{}, {}.", name.trim_end(), self.word),
            needs => {
                let warning = self
                    .untrusted
                    .as_ref()
                    .map(|need| format!(" The value from {need} is untrusted."));
                format!(
                    "{name}, {}. It needs {needs}.{}",
                    self.word,
                    warning.unwrap_or_default()
                )
            }
        }
    }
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
        Status::Reopened => (Look::Revised, "to run again"),
        Status::Blocked => (Look::Blocked, "blocked"),
        Status::Declined => (Look::Stopped, "declined"),
        Status::Undone => (Look::Revised, "undone"),
        Status::NeverStarted => (Look::Blocked, "never started"),
    }
}

/// One for each of the graph's nodes: the steps, those that a replan removed, and those that are needed and missing.
pub fn cards(lane: &Lane, state: &LaneState, dag: &Dag) -> Vec<Card> {
    let checked = &lane.trace.versions[state.version];
    let is_criticized = lane.trace.policy.critic && state.version == 0;
    let errors = checked.errors().filter(|_| is_criticized);
    let flawed: FxHashSet<_> = errors.flat_map(|finding| finding.blamed()).collect();
    let card = |(index, node): (usize, &Node)| {
        let step = (index < state.statuses.len()).then(|| StepIndex::from_usize(index));
        let (look, word) = match step {
            Some(step) if flawed.contains(&step) => (Look::Flagged, "flawed"),
            Some(step) => step_look(lane, state.statuses[step]),
            None if node.is_ghost => (Look::Missing, "missing"),
            None => (Look::Removed, "removed"),
        };
        let needs = step.map(|step| words::list(checked.plan.ids(&checked.graph.needs[step])));
        let untrusted = node.untrusted_need.map(|need| dag.nodes[need].id.clone());
        Card {
            untrusted,
            id: node.id.clone(),
            label: node.label.clone(),
            look,
            word,
            needs: needs.unwrap_or_default(),
        }
    };
    dag.nodes.iter().enumerate().map(card).collect()
}

/// A step that the executor takes for done shows what really came of it.
fn step_look(lane: &Lane, status: Status) -> (Look, &'static str) {
    if let Status::Done(event) | Status::Kept(event) = status
        && let Some(call) = lane.trace.events[event].call()
    {
        match CallFacts::of(lane, call).truth {
            Truth::Hollow => return (Look::Stale, "did nothing"),
            Truth::Untrue(_) => return (Look::Stale, "got a false answer"),
            Truth::ChangedAgain(_) => return (Look::Stale, "done again"),
            _ => {}
        }
    }
    look_and_word(status)
}

/// How many steps of a level have each status, for plans too large to draw.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LevelSummary {
    /// `None` for the steps on or behind a cycle.
    pub level: Option<usize>,
    pub tallies: Vec<(Look, &'static str, usize)>,
}

pub fn level_summaries(lane: &Lane, state: &LaneState) -> Vec<LevelSummary> {
    let graph = &lane.trace.versions[state.version].graph;
    let levels = (1..=graph.depth()).map(Some).chain([None]);
    let mut summaries: Vec<LevelSummary> = levels
        .map(|level| LevelSummary {
            level,
            tallies: Vec::new(),
        })
        .collect();
    let levelless = summaries.len() - 1;
    for (level, &status) in graph.levels.iter().zip(&state.statuses) {
        let (look, word) = look_and_word(status);
        let tallies = &mut summaries[level.map_or(levelless, |level| level - 1)].tallies;
        match tallies.iter_mut().find(|(_, other, _)| *other == word) {
            Some((.., count)) => *count += 1,
            None => tallies.push((look, word, 1)),
        }
    }
    summaries.retain(|summary| !summary.tallies.is_empty());
    summaries
}
