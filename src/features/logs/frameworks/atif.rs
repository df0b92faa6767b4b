//! The Agent Trajectory Interchange Format, in which a step holds its calls and what they gave.

use super::Framework;
use crate::features::logs::fields::{field, items, word};
use crate::features::logs::recorder::Recorder;
use crate::features::logs::run::{Format, Speaker};
use crate::features::logs::{failure, parts, reply};
use engine::data::{Node, Set, Text};

pub const TRAJECTORY: Framework = Framework {
    format: Format::Atif,
    knows,
    read,
};

fn knows(node: &Node) -> bool {
    let is_a_step = |step: &Node| step.get("step_id").is_some() && step.get("source").is_some();
    node.get("schema_version").is_some() && items(node, &["steps"]).first().is_some_and(is_a_step)
}

fn read(trajectory: &Node, recorder: &mut Recorder) {
    recorder.name = word(trajectory, &["trajectory_id", "session_id"]).cloned();
    for step in items(trajectory, &["steps"]) {
        let speaker = match word(step, &["source"]).map(|source| &**source) {
            Some("system") => Speaker::System,
            Some("user") => Speaker::User,
            Some("agent") => Speaker::Agent,
            _ => {
                recorder.notes.not_understood(step, "A step");
                continue;
            }
        };
        recorder.begin_turn();
        let text = |key| field(step, &[key]).map(reply::text_of).unwrap_or_default();
        recorder.say(Speaker::Thought, text("reasoning_content"));
        recorder.say(speaker, text("message"));
        let calls = items(step, &["tool_calls"]).iter();
        let calls: Vec<_> = calls
            .filter_map(|call| {
                Some((
                    word(call, &["tool_call_id"]),
                    parts::read_call(call, recorder)?,
                ))
            })
            .collect();
        if let Some(observation) = field(step, &["observation"]) {
            read_results(step, items(observation, &["results"]), &calls, recorder);
        }
    }
    if let Some(rest) = field(trajectory, &["continued_trajectory_ref"]) {
        recorder.notes.unread_at(
            rest.span.start,
            "The rest of the run is in another file.".into(),
        );
    }
}

/// A result need not name its call. One such result stands for all the calls that none names, and several go in order.
fn read_results(
    step: &Node,
    results: &[Node],
    calls: &[(Option<&Text>, usize)],
    recorder: &mut Recorder,
) {
    let named: Set = results
        .iter()
        .filter_map(|result| word(result, &["source_call_id"]))
        .cloned()
        .collect();
    let unnamed = calls
        .iter()
        .filter(|(id, _)| id.is_none_or(|id| !named.contains(id)));
    let mut waiting = unnamed.map(|(_, position)| *position);
    let calls_each = if results.len() == 1 { calls.len() } else { 1 };
    for result in results {
        let mut reply = reply::read(result, field(result, &["content"]));
        // The format has no flag of its own, so writers keep theirs in `extra`.
        let holders = [Some(result), Some(step).filter(|_| results.len() == 1)];
        let mut extras = holders
            .into_iter()
            .flatten()
            .filter_map(|holder| holder.get("extra"));
        reply.ok &= !extras.any(failure::is_flagged);
        if let Some(id) = word(result, &["source_call_id"]) {
            recorder.reply(Some(id), None, reply, result.span.start);
        } else {
            let answered = Vec::from_iter(waiting.by_ref().take(calls_each));
            answered
                .iter()
                .for_each(|&call| recorder.answer(call, reply.clone()));
            if answered.is_empty() {
                recorder.say(Speaker::Other("Observation".into()), reply.text);
            }
        }
        let mut subagents = items(result, &["subagent_trajectory_ref"]).iter();
        if subagents.any(|subagent| field(subagent, &["trajectory_path"]).is_some()) {
            recorder.notes.unread_at(
                result.span.start,
                "A subagent's run is in another file.".into(),
            );
        }
    }
}
