//! Reads what a model wrote: a plan, a decision or a turn.

use super::provider_error::ProviderError;
use crate::agent::Turn;
use crate::critic::Checked;
use crate::data::{
    Node, Text, from_node, limits, object_with, to_json, without_thinking, words::clip,
};
use crate::formats;
use crate::plan::Plan;
use crate::run::{Answer, Ask, Input, Question};
use crate::scenario::Scenario;

const MOST_FINDINGS: usize = 12;
const MOST_CALLS_A_TURN: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub enum Review {
    Cleared(Plan),
    Rejected(Vec<String>),
    /// The model says that the goal cannot be reached, and why.
    Declined(Text),
}

/// The same reader and critic as for a plan that is typed.
pub fn review(scenario: &Scenario, reply: &str) -> Review {
    let checked = match formats::read(reply) {
        Ok(reading) => Checked::new(reading.plan, scenario.critic_context()),
        Err(error) => {
            return Review::Rejected(vec![format!("The reply cannot be read as a plan. {error}")]);
        }
    };
    let findings: Vec<String> = checked
        .errors()
        .take(MOST_FINDINGS)
        .map(ToString::to_string)
        .collect();
    let is_usable = checked
        .plan
        .steps
        .iter()
        .any(|step| step.tool.is_some() || scenario.lanes[1].is_agent());
    match &checked.plan.reason {
        Some(reason) if checked.plan.steps.is_empty() => Review::Declined(reason.clone()),
        _ if !findings.is_empty() => Review::Rejected(findings),
        _ if !is_usable => Review::Rejected(vec!["No step calls a tool.".into()]),
        _ => Review::Cleared(checked.plan),
    }
}

pub fn awaits_correction(scenario: &Scenario, drafts: &[Text]) -> bool {
    drafts.len() < limits::ATTEMPTS
        && drafts
            .last()
            .is_some_and(|draft| matches!(review(scenario, draft), Review::Rejected(_)))
}

pub fn read_answer(question: &Question, reply: &str) -> Result<Input, ProviderError> {
    let text = without_thinking(reply);
    let (answer, text) = match question.ask {
        _ if text.trim().is_empty() => Err("it is empty"),
        Ask::Turn => turn(text),
        _ => decision(text),
    }
    .map_err(|why| ProviderError::Nonsense(why.into()))?;
    Ok(Input {
        reply: reply.into(),
        ..question.answer(answer, &text)
    })
}

fn decision(text: &str) -> Result<(Answer, String), &'static str> {
    let object = object_with(text, "decision");
    let field = |name: &str| object.as_ref()?.get(name).filter(|node| !node.is_null());
    let word = field("decision")
        .and_then(Node::as_text)
        .map_or(text, |word| word);
    match word
        .trim_matches(|c: char| !c.is_alphabetic())
        .to_ascii_lowercase()
        .as_str()
    {
        "continue" => Ok((Answer::Continue, String::new())),
        "done" => Ok((Answer::Done, String::new())),
        "stop" => {
            let why = field("explanation")
                .and_then(Node::as_text)
                .filter(|why| !why.trim().is_empty());
            Ok((
                Answer::Stop,
                clip(why.map_or("the model chose to stop", |why| why), 400),
            ))
        }
        "revise" => {
            let steps = field("revised_steps")
                .or(field("steps"))
                .ok_or("it says “revise”, and has no revised_steps")?;
            Ok((
                Answer::Revise,
                steps
                    .as_text()
                    .map_or(&text[steps.span.range()], |steps| steps)
                    .into(),
            ))
        }
        _ => Err("it has no decision of continue, revise, done or stop"),
    }
}

/// Text that holds no turn is the final answer.
fn turn(text: &str) -> Result<(Answer, String), &'static str> {
    let turn = match object_with(text, "calls") {
        Some(node) => from_node(&node)
            .map_err(|_| "its calls are not a list of objects with tool and args")?,
        None if text.contains("\"calls\"") => return Err("its JSON is broken or cut off"),
        None => Turn {
            text: text.trim().into(),
            calls: Vec::new(),
        },
    };
    if turn.calls.len() > MOST_CALLS_A_TURN {
        return Err("it makes more than 16 calls in one turn");
    }
    Ok((Answer::Continue, to_json(&turn)))
}
