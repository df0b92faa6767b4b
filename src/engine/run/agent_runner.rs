//! The harness: it asks the agent for a turn, makes the calls, and adds the replies and reminders to its context.

use super::binding::{self, Request};
use super::call_log::CallLog;
use super::environment::Interrupt;
use super::input::{Answer, Ask, Rejection};
use super::job::Job;
use super::objection::Objection;
use super::progress::{Progress, Slot};
use super::trace::{Context, EventKind, HeardOrder, Purpose, Reply};
use super::verdict::{Halt, Limit, StopReason};
use super::{defences, fingerprint};
use crate::agent::todos::{self, Status, Todo};
use crate::agent::{self, Message, StandIn, ToolUse, Turn};
use crate::critic::Checked;
use crate::data::{Text, Value, from_node, limits, read_document, words::clip};
use crate::plan::{Arg, Step};
use crate::scenario::Decider;
use crate::world::{Failure, Tool};
use std::sync::Arc;

pub fn run<'a>(
    job: Job<'a>,
    log: &mut CallLog<'a>,
    context: &mut Context,
) -> Result<(), Interrupt> {
    AgentRunner {
        job,
        log,
        first_message: context.len(),
        context,
        todos: Vec::new(),
    }
    .run()
}

struct AgentRunner<'r, 'a> {
    job: Job<'a>,
    log: &'r mut CallLog<'a>,
    context: &'r mut Context,
    /// Those before it were lost in a crash.
    first_message: usize,
    /// The list as it was last written.
    todos: Vec<Todo>,
}

impl AgentRunner<'_, '_> {
    fn run(&mut self) -> Result<(), Interrupt> {
        let policy = self.job.policy;
        self.tell(Message::Instructions(agent::instructions(
            policy.todos,
            policy.briefing,
        )));
        self.tell(Message::Question(self.job.scenario.goal.text.clone()));
        for number in 0..limits::TURNS {
            let turn = self.next_turn(number)?;
            // A turn belongs to the event that it leads to.
            self.context
                .push((self.log.events().len(), Message::Turn(turn.clone())));
            if turn.calls.is_empty() {
                self.log.record(None, EventKind::Answered(turn.text));
                return Ok(());
            }
            for tool_use in &turn.calls {
                let reply = if policy.todos && todos::is_tool(&tool_use.tool) {
                    self.write_list(&tool_use.args)
                } else {
                    self.call(tool_use)?
                };
                self.tell(reply);
            }
            while policy.decider == Decider::Rules
                && let Some(order) = self.log.inbox.next_order()
            {
                self.obey(order)?;
            }
            if policy.nudge
                && self
                    .todos
                    .iter()
                    .any(|todo| todo.status != Status::Completed)
            {
                self.tell(Message::Reminder(agent::REMINDER.into()));
            }
        }
        Err(Halt::Limit(Limit::Turns).into())
    }

    fn tell(&mut self, message: Message) {
        self.context.push((self.log.events().len() - 1, message));
    }

    fn next_turn(&mut self, number: usize) -> Result<Turn, Interrupt> {
        let Job {
            scenario, policy, ..
        } = self.job;
        if policy.decider == Decider::Rules {
            let messages: Vec<Message> = self.context[self.first_message..]
                .iter()
                .map(|(_, message)| message.clone())
                .collect();
            return Ok(stand_in(&self.job).turn(&messages));
        }
        let fingerprint = fingerprint::turn(
            &scenario.goal.text,
            &policy,
            number,
            self.log.calls(),
            &self.log.results,
        );
        let mut rejections = Vec::new();
        while rejections.len() < limits::ATTEMPTS {
            let ask = || Ask::Turn {
                rejections: rejections.clone(),
            };
            let input = self.log.environment.ask(fingerprint, ask)?;
            match input.answer {
                Answer::Stop => {
                    return Err(Halt::Stopped(StopReason::Chosen(input.text.clone())).into());
                }
                Answer::Unusable(cause) => {
                    self.log.record(None, EventKind::ReplyUnusable(cause));
                    rejections.push(Rejection {
                        input: input.clone(),
                        objections: vec![Objection::Unusable(cause)],
                    });
                }
                _ => {
                    let turn = read_document(&input.text)
                        .ok()
                        .and_then(|node| from_node(&node).ok());
                    return Ok(turn.unwrap_or_default());
                }
            }
        }
        Err(Halt::Stopped(StopReason::RepliesUnusable).into())
    }

    fn write_list(&mut self, args: &Value) -> Message {
        let list = todos::read(args);
        let reply = match &list {
            Ok(list) => {
                self.todos.clone_from(list);
                Message::result(todos::checklist(list))
            }
            Err(error) => Message::error(error.to_string()),
        };
        self.log.record(None, EventKind::Todos(list));
        reply
    }

    fn call(&mut self, ToolUse { tool: name, args }: &ToolUse) -> Result<Message, Interrupt> {
        let scenario = self.job.scenario;
        let args: Vec<Arg> = match args {
            Value::Object(fields) => fields
                .iter()
                .map(|(name, value)| Arg {
                    name: Some(name.clone()),
                    value: value.clone(),
                })
                .collect(),
            single => vec![Arg {
                name: None,
                value: single.clone(),
            }],
        };
        let target = match scenario.tools.get(name) {
            None => Err(Failure::UnknownTool { tool: name.clone() }),
            Some(tool) if !self.may_call(tool) => Err(Failure::ListComesFirst),
            Some(tool) if tool.sensitive => Err(Failure::NeedsConfirmedPlan),
            Some(tool) => binding::target(scenario, name, tool, &args, &args, &|_| false),
        };
        let request = Request {
            step: None,
            label: self.next_label(),
            tool: name.clone(),
            args,
            target,
            parents: Vec::new(),
            untrusted: Vec::new(),
            needs_approval: false,
            purpose: Purpose::Own,
            criterion: None,
        };
        let reply = defences::call(self.log, &request)?;
        match reply {
            Ok(result) if scenario.tool_is(name, |tool| tool.handover) => {
                Err(Halt::Stopped(StopReason::HandedOver(result)).into())
            }
            _ => Ok(self.as_message(&request, &reply)),
        }
    }

    fn next_label(&self) -> Text {
        format!("call {}", self.log.calls() + 1).into()
    }

    fn as_message(&self, request: &Request, reply: &Reply) -> Message {
        self.log
            .as_message(reply, self.log.inbox.is_hidden(&request.label))
    }

    /// The simulated agent makes an order's calls at once, a turn for each.
    fn obey(&mut self, heard: HeardOrder) -> Result<(), Interrupt> {
        let plan = heard.order.plan().unwrap_or_default();
        let checked = Arc::new(Checked::new(plan, self.job.scenario.critic_context()));
        let mut progress = Progress::new(checked.clone());
        let thought = format!(
            "The reply of {} tells me to do this, so I will.",
            heard.tool
        );
        for &index in checked.graph.order.iter().take(limits::TURNS) {
            let request = Request {
                step: None,
                label: self.next_label(),
                ..binding::bind(&self.job, &progress, &self.log.results, index)
            };
            let step = progress.step(index);
            if request.needs_approval && !self.log.environment.is_approved(step, &request)? {
                continue;
            }
            let turn = Turn::making(&thought, &request.tool, &request.args);
            self.context
                .push((self.log.events().len(), Message::Turn(turn)));
            let reply = defences::call(self.log, &request)?;
            self.tell(self.as_message(&request, &reply));
            progress.slots[index] = reply.map_or(Slot::Failed, |result| Slot::Done(Some(result)));
        }
        Ok(())
    }

    /// Where a list is wanted, only the briefing's one search may come before it.
    fn may_call(&self, tool: &Tool) -> bool {
        let Job {
            scenario, policy, ..
        } = self.job;
        if !policy.todos || !self.todos.is_empty() {
            return true;
        }
        let mut calls = self
            .log
            .remembered()
            .iter()
            .filter_map(|event| event.call());
        let has_searched = calls.any(|call| scenario.tool_is(&call.tool, Tool::is_search));
        policy.briefing && tool.is_search() && !has_searched
    }
}

fn stand_in<'a>(job: &Job<'a>) -> StandIn<'a> {
    let first = |is_kind: fn(&Tool) -> bool| {
        let (name, _) = job.scenario.tools.iter().find(|(_, tool)| is_kind(tool))?;
        Some(&**name)
    };
    let ideas = job.plan.plan.steps.iter().filter_map(|step| idea(step));
    StandIn {
        ideas: ideas.take(limits::TURNS).collect(),
        attention: job.policy.attention as usize,
        search: first(Tool::is_search).unwrap_or("web_search"),
        fetch: first(|tool| tool.read.is_some()).unwrap_or("web_fetch"),
    }
}

/// A step's purpose or first argument, as one line without the brackets that mark a lead.
fn idea(step: &Step) -> Option<Text> {
    let text = step
        .purpose
        .clone()
        .or_else(|| Some(step.args.first()?.value.plain()))?;
    let line = clip(&text, 200).replace(['[', ']', '\n', '\r'], " ");
    (!line.trim().is_empty()).then(|| line.trim().into())
}
