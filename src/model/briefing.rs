//! What a model is told of a scenario: its tools, its facts and its goal, and never its records.

use crate::formats::lines::write_value;
use crate::scenario::Scenario;
use crate::world::{Kind, Tool};

const STEPS: &str = "Write one step on each line, as ID = tool('argument'). Inside an argument, #E1 stands for the result of step E1. Use only the tools that are listed.";

/// How a step is written. A small model copies whatever it is shown, so a clause is taught only where the critic wants it.
pub fn notation(scenario: &Scenario) -> String {
    let any = |test: fn(&Tool) -> bool| scenario.tools.values().any(test);
    let standards = &scenario.critic;
    let clauses = [
        (
            any(|tool| matches!(tool.kind(), Kind::Search(_) | Kind::Read([_, _, ..]))),
            "#E1.name stands for one field of a result.",
        ),
        (
            any(|tool| tool.is_action() || tool.collect || !tool.prerequisites.is_empty()),
            "A step that must wait for others names them: E3 = tool('argument') after E1, E2",
        ),
        (
            any(|tool| tool.sensitive),
            "A step whose tool needs confirmation ends with the word confirm.",
        ),
        (
            standards.done_when,
            "Each step says when it is finished: E1 = tool('argument') done 'the answer is known'",
        ),
        (
            standards.synthesis,
            "End with a step that puts the results together.",
        ),
    ];
    let taught = clauses.into_iter().filter(|(is_needed, _)| *is_needed);
    let mut lines: Vec<String> = [STEPS]
        .into_iter()
        .chain(taught.map(|(_, text)| text))
        .map(String::from)
        .collect();
    lines.extend(
        standards
            .max_steps
            .map(|most| format!("Use at most {most} steps.")),
    );
    lines.join("\n")
}

pub fn briefing(scenario: &Scenario) -> String {
    let mut lines = vec!["Tools:".to_owned()];
    lines.extend(
        scenario
            .tools
            .iter()
            .map(|(name, tool)| tool_line(name, tool)),
    );
    if !scenario.facts.is_empty() {
        let facts = scenario
            .facts
            .iter()
            .map(|(name, value)| format!("{name} = {}", write_value(value)));
        lines.push(format!("Known: {}", Vec::from_iter(facts).join(", ")));
    }
    lines.push(format!("Goal: {}", scenario.goal.text));
    lines.join("\n")
}

fn tool_line(name: &str, tool: &Tool) -> String {
    let mut line = format!("- {name}({}): {}", tool.parameters().join(", "), tool.about);
    if let Some(names) = tool.required.as_ref().filter(|names| !names.is_empty()) {
        line += &format!(" Required: {}.", names.join(", "));
    }
    if let Kind::Read(fields @ [_, _, ..]) = tool.kind() {
        line += &format!(" Fields: {}.", fields.join(", "));
    }
    if !tool.prerequisites.is_empty() {
        line += &format!(" It must come after {}.", tool.prerequisites.join(" and "));
    }
    if tool.sensitive {
        line += " It needs confirmation.";
    }
    line
}
