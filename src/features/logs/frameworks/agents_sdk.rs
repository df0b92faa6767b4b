//! A run that the OpenAI Agents SDK has saved. It lists the same items under several keys.

use super::Framework;
use crate::features::logs::fields::{field, items, kind};
use crate::features::logs::messages;
use crate::features::logs::recorder::Recorder;
use crate::features::logs::run::{Format, Speaker};
use engine::data::{Node, Set, Shape};

pub const SAVED_RUN: Framework = Framework {
    format: Format::AgentsSdk,
    knows,
    read,
};

// The second spelling of each is that of the SDK for JavaScript.
const INPUT: [&str; 2] = ["original_input", "originalInput"];
const GENERATED: [&str; 2] = ["generated_items", "generatedItems"];
const RESPONSES: [&str; 2] = ["model_responses", "modelResponses"];

fn knows(node: &Node) -> bool {
    node.get("$schemaVersion").is_some() && field(node, &GENERATED).is_some()
}

fn read(state: &Node, recorder: &mut Recorder) {
    if let Some(request) = field(state, &INPUT).and_then(Node::as_text) {
        recorder.say(Speaker::User, request.clone());
    }
    recorder.refused = rejected_calls(state);
    // After a handoff, only the session's list still has the earlier items.
    let lists = [items(state, &["session_items"]), items(state, &GENERATED)];
    let made = lists
        .into_iter()
        .max_by_key(|list| list.len())
        .unwrap_or_default();
    let responses = items(state, &RESPONSES).iter().filter(|_| made.is_empty());
    let all = (items(state, &INPUT).iter().chain(made))
        .chain(responses.flat_map(|response| items(response, &["output"])));
    for item in all {
        // A request for approval repeats the call that it is about.
        if kind(item) == "tool_approval_item" {
            recorder.notes.bookkeeping += 1;
        } else {
            messages::read(item, recorder);
        }
    }
}

/// The reply to a rejected call is any text that the app chose, so only the saved decisions show it.
fn rejected_calls(state: &Node) -> Set {
    let context = field(state, &["context"]).unwrap_or(state);
    let listed = items(context, &["function_tool_approvals"]).iter();
    let mut decisions = Vec::from_iter(listed.filter_map(|approval| approval.get("decision")));
    if let Some(Shape::Object(by_tool)) = context.get("approvals").map(|approvals| &approvals.shape)
    {
        decisions.extend(by_tool.values());
    }
    let ids = decisions
        .into_iter()
        .flat_map(|decision| items(decision, &["rejected"]));
    ids.filter_map(Node::as_text).cloned().collect()
}
