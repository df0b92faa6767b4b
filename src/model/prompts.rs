//! What a model is asked, filled from the scenario and the run so far.

use super::replies::{Review, awaits_correction, review};
use super::tool_specs::{ToolSpec, tool_specs};
use crate::agent::{Message, Turn};
use crate::data::{Table, Text, Value, to_json};
use crate::formats::{self, Format};
use crate::present::{Lane, trace_line};
use crate::run::{Ask, Objection};
use crate::scenario::Scenario;
use crate::world::{Kind, Tool};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prompt {
    pub messages: Vec<Message>,
    /// Only the agent loop offers tools to call.
    pub tools: Vec<ToolSpec>,
}

const CALCULATOR_GRAMMAR: &str = " It takes numbers, references, + - * / and brackets, with min, max, abs and round(number, places). Write no units and no thousands separators.";
const STEP_FORM: &str = r##"A step is {"id": "S1", "tool": "…", "args": {"parameter": "value"}, "purpose": "…", "depends_on": [], "needs_confirmation": false, "done_when": "…"}. Inside an argument, "#S1" stands for the result of step S1, and "#S1.field" for one field of it. Use such references instead of guessing values."##;

impl Prompt {
    fn asking(text: String) -> Self {
        Self {
            messages: vec![Message::Question(text.into())],
            tools: Vec::new(),
        }
    }

    /// The whole conversation. `for_chat` adds how to call a tool where only text can come back.
    pub fn text(&self, for_chat: bool) -> String {
        if let [Message::Question(only)] = &self.messages[..] {
            return only.to_string();
        }
        let tools = self.tools.iter().map(|tool| {
            format!(
                "Tool {}: {} {}",
                tool.name,
                tool.about,
                to_json(&tool.schema)
            )
        });
        let messages = self.messages.iter().map(|message| match message {
            Message::Instructions(text) | Message::Reminder(text) => format!("System: {text}"),
            Message::Question(text) => format!("User: {text}"),
            Message::Turn(turn) => format!("Assistant: {}", turn.written()),
            Message::Reply { text, is_error } => {
                format!(
                    "{}: {text}",
                    if *is_error {
                        "Tool error"
                    } else {
                        "Tool result"
                    }
                )
            }
        });
        let form = r#"Write your next turn as JSON: {"text": "your thought", "calls": [{"tool": "…", "args": {…}}]}. For the final answer, put it in "text" and leave "calls" empty."#;
        tools
            .chain(messages)
            .chain((for_chat && !self.tools.is_empty()).then(|| form.into()))
            .collect::<Vec<_>>()
            .join("\n\n")
    }

    /// Providers want a call's arguments as an object.
    pub(super) fn arguments(&self, tool: &str, args: &Value) -> Value {
        let first = self
            .tools
            .iter()
            .find(|spec| *spec.name == *tool)
            .map_or("input", |spec| &spec.first);
        if matches!(args, Value::Object(_)) {
            args.clone()
        } else {
            Value::Object(Box::new(Table::from_iter([(first.into(), args.clone())])))
        }
    }
}

impl Turn {
    /// As it is recorded and shown: its text alone, or JSON if it makes calls.
    pub fn written(&self) -> String {
        if self.calls.is_empty() {
            self.text.to_string()
        } else {
            to_json(self)
        }
    }
}

fn tool_line(name: &str, tool: &Tool) -> String {
    let mut line = format!("- {name}({}): {}", tool.parameters().join(", "), tool.about);
    if let Some(names) = tool.required.as_ref().filter(|names| !names.is_empty()) {
        line += &format!(" Required: {}.", names.join(", "));
    }
    match tool.kind() {
        Kind::Read([field]) => line += &format!(" Its result is the field {field}."),
        Kind::Read(fields) => line += &format!(" Fields: {}.", fields.join(", ")),
        Kind::Calculate => line += CALCULATOR_GRAMMAR,
        _ => {}
    }
    if !tool.prerequisites.is_empty() {
        line += &format!(" It should depend on {}.", tool.prerequisites.join(" and "));
    }
    if tool.sensitive {
        line += " It needs confirmation.";
    }
    line + "\n"
}

fn situation(scenario: &Scenario) -> String {
    let facts: String = scenario
        .facts
        .iter()
        .map(|(name, value)| format!("- {name}: {}\n", value.plain()))
        .collect();
    let standards = [
        scenario
            .critic
            .max_steps
            .map(|most| format!(" Use at most {most} steps.")),
        scenario
            .critic
            .synthesis
            .then(|| " End with a step that puts the results together.".into()),
    ];
    format!(
        "Goal: {}\n\nTools:\n{}\nAlready known:\n{}\n{STEP_FORM}{}",
        scenario.goal.text,
        scenario
            .tools
            .iter()
            .map(|(name, tool)| tool_line(name, tool))
            .collect::<String>(),
        if facts.is_empty() {
            "- nothing\n"
        } else {
            &facts
        },
        standards.into_iter().flatten().collect::<String>()
    )
}

/// Whether drafts that were written for one scenario also answer the other's prompt.
pub fn asks_the_same(one: &Scenario, other: &Scenario) -> bool {
    one.critic_context() == other.critic_context() && one.goal.text == other.goal.text
}

/// The first prompt, or after rejected drafts the conversation that asks for a better one.
pub fn planning_prompt(scenario: &Scenario, drafts: &[Text]) -> Prompt {
    let mut prompt = Prompt::asking(format!(
        "Plan how to reach a goal with tool calls. Do not make any call yet.\n\n{}\n\nKeep the plan short, and look things up before acting on them. Reply with JSON alone: {{\"steps\": […]}}. If these tools cannot reach the goal, reply {{\"steps\": [], \"reason\": \"…\"}}.",
        situation(scenario)
    ));
    for draft in drafts
        .iter()
        .filter(|_| awaits_correction(scenario, drafts))
    {
        let Review::Rejected(findings) = review(scenario, draft) else {
            continue;
        };
        let correction = format!(
            "A check of that plan found:\n- {}\n\nSend the whole plan again, corrected, as JSON alone.",
            findings.join("\n- ")
        );
        prompt.messages.extend([
            Message::Turn(Turn {
                text: draft.clone(),
                calls: Vec::new(),
            }),
            Message::Question(correction.into()),
        ]);
    }
    prompt
}

/// What a waiting lane asks. An approval is for a person, so it has no prompt.
pub fn lane_prompt(lane: &Lane) -> Option<Prompt> {
    match &lane.trace.question()?.ask {
        Ask::Approval { .. } => None,
        Ask::Decision { draft, objections } => Some(replanning_prompt(lane, draft, objections)),
        Ask::Turn => Some(Prompt {
            messages: lane
                .trace
                .context
                .iter()
                .map(|(_, message)| message.clone())
                .collect(),
            tools: tool_specs(lane),
        }),
    }
}

fn replanning_prompt(lane: &Lane, draft: &str, objections: &[Objection]) -> Prompt {
    let history: Vec<String> = (1..=lane.last_moment())
        .map(|moment| trace_line(lane, moment))
        .collect();
    let steps = formats::read(draft).map_or_else(
        |_| draft.into(),
        |reading| Format::Json.write(&reading.plan),
    );
    let remaining = match objections {
        [] => format!("Unfinished steps:\n{steps}"),
        _ => format!(
            "Your last revision:\n{steps}\n\nIt was rejected:\n- {}",
            objections
                .iter()
                .map(ToString::to_string)
                .collect::<Vec<_>>()
                .join("\n- ")
        ),
    };
    Prompt::asking(format!(
        "A plan is being carried out, and a result has just come in. Decide what happens next.\n\n{}\n\nSo far:\n{}\n\n{remaining}\n\nChoose \"continue\" if the plan still fits, \"revise\" to replace the unfinished steps, \"done\" if the goal is met, or \"stop\" if it cannot be. A failed step is tried again only if you revise. Finished steps keep their ids and results, so leave them out. Revisions left: {}.\n\nReply with JSON alone: {{\"decision\": \"…\", \"revised_steps\": […], \"explanation\": \"…\"}}",
        situation(&lane.scenario),
        history.join("\n"),
        lane.trace.replans_left()
    ))
}
