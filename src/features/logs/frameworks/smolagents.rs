//! The steps in a smolagents memory. Each repeats the conversation so far, which is not read again.

use super::Framework;
use crate::features::logs::fields::{field, items, word};
use crate::features::logs::recorder::Recorder;
use crate::features::logs::run::{Format, Speaker};
use crate::features::logs::{parts, reply};
use engine::data::{Node, Shape};

pub const STEP: Framework = Framework {
    format: Format::Smolagents,
    knows,
    read,
};

fn knows(node: &Node) -> bool {
    let has = |key| node.get(key).is_some();
    let is_a_task = matches!(&node.shape, Shape::Object(fields) if has("task") && has("task_images") && fields.len() == 2);
    is_a_task
        || has("model_output_message") && (has("plan") || has("observations"))
        || has("observations") && has("action_output")
}

fn read(step: &Node, recorder: &mut Recorder) {
    if let Some(task) = word(step, &["task"]) {
        return recorder.say(Speaker::User, task.clone());
    }
    recorder.begin_turn();
    let message = field(step, &["model_output_message"]).unwrap_or(step);
    let said = field(step, &["plan", "model_output"]).or(field(message, &["content"]));
    recorder.say(Speaker::Agent, said.map(reply::text_of).unwrap_or_default());

    // A step that fails may leave its own list of calls empty.
    let calls = match items(step, &["tool_calls"]) {
        [] => items(message, &["tool_calls"]),
        calls => calls,
    };
    let output = field(step, &["action_output"]);
    let reply = reply::read(
        step,
        field(step, &["observations"]).or(output.filter(|_| !calls.is_empty())),
    );
    // All of a step's calls share one observation. An error is that of one call, and the others' replies are lost.
    let is_answered = |call: &&Node| {
        calls.len() == 1 || field(step, &["error"]).is_none() || names(&reply.text, call)
    };
    let answered = calls.iter().filter(is_answered).count();
    let is_clear = answered == 1 || answered > 1 && field(step, &["error"]).is_none();
    for call in calls {
        let position = parts::read_call(call, recorder);
        if let Some(position) = position.filter(|_| is_clear && is_answered(&call)) {
            recorder.answer(position, reply.clone());
        }
    }
    if !is_clear {
        recorder.say(Speaker::System, reply.text);
    }
    if let Some(answer) = output.filter(|_| calls.is_empty()) {
        recorder.say(Speaker::Agent, reply::text_of(answer));
    }
}

fn names(error: &str, call: &Node) -> bool {
    let tool = field(call, &["function"]).and_then(|function| word(function, &["name"]));
    tool.is_some_and(|tool| {
        error.contains(&format!("'{tool}' with arguments"))
            || error.starts_with(&format!("Unknown tool {tool},"))
    })
}
