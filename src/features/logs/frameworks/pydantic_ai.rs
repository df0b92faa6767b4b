//! Pydantic AI's messages: requests and responses, each made of parts.

use super::Framework;
use crate::features::logs::fields::{field, items, word};
use crate::features::logs::recorder::Recorder;
use crate::features::logs::run::{Format, Speaker};
use crate::features::logs::{parts, reply};
use engine::data::{Node, Text};

pub const MESSAGE: Framework = Framework {
    format: Format::PydanticAi,
    knows,
    read,
};

fn knows(node: &Node) -> bool {
    items(node, &["parts"])
        .first()
        .is_some_and(|part| part.get("part_kind").is_some())
}

fn read(message: &Node, recorder: &mut Recorder) {
    recorder.begin_turn();
    for part in items(message, &["parts"]) {
        let kind = word(part, &["part_kind"]).map_or("", |kind| kind);
        let mut said = reply::read(part, field(part, &["content"]));
        let tool = word(part, &["tool_name"]);
        match kind.trim_start_matches("builtin-") {
            "tool-call" => _ = parts::read_call(part, recorder),
            "tool-return" | "retry-prompt" if tool.is_some() => {
                let outcome = word(part, &["outcome"]).map_or("success", |outcome| outcome);
                said.ok &= kind != "retry-prompt" && outcome == "success";
                recorder.reply(word(part, &["tool_call_id"]), tool, said, part.span.start);
            }
            "system-prompt" | "instruction" | "retry-prompt" => {
                recorder.say(Speaker::System, said.text)
            }
            "user-prompt" => {
                // Every request repeats them, and they can change only with a prompt.
                let instructions = word(message, &["instructions"]);
                recorder.say(Speaker::System, instructions.cloned().unwrap_or_default());
                recorder.say(Speaker::User, prompt_in(part).unwrap_or(said.text));
            }
            "text" => recorder.say(Speaker::Agent, said.text),
            "thinking" => recorder.say(Speaker::Thought, said.text),
            _ => recorder.notes.not_understood(part, "A part of a message"),
        }
    }
}

/// A prompt that is a list of texts and media.
fn prompt_in(part: &Node) -> Option<Text> {
    let pieces = items(part, &["content"]).iter().map(|piece| {
        let text = piece.as_text().or(word(piece, &["content"]));
        text.map_or("[file, not shown]", |text| text)
    });
    let pieces = Vec::from_iter(pieces);
    (!pieces.is_empty()).then(|| pieces.join("\n").into())
}
