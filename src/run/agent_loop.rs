//! The harness: it asks the agent for a turn, makes the calls, and adds the replies and reminders to its context.

use super::binding::Bound;
use super::executor::{Executor, Interrupt};
use super::input::fingerprint;
use super::{Answer, Ask, EventKind, Halt};
use crate::agent::todos::{self, Status};
use crate::agent::{self, Message, Request, StandIn, Turn};
use crate::data::{Text, Value, from_node, limits, read_document, words::clip};
use crate::plan::{Arg, Step};
use crate::scenario::Decider;
use crate::world::{Failure, FailureKind, Tool};

impl<'a> Executor<'a> {
    pub(super) fn run_agent(&mut self) -> Result<(), Interrupt> {
        let policy = self.job.policy;
        self.tell(Message::Instructions(agent::instructions(
            policy.todos,
            policy.briefing,
        )));
        self.tell(Message::Question(self.job.scenario.goal.text.clone()));
        for number in 0..limits::TURNS {
            let turn = self.next_turn(number)?;
            self.context
                .push((self.events.len(), Message::Turn(turn.clone())));
            if turn.calls.is_empty() {
                self.record(None, EventKind::Answered(turn.text));
                return Ok(());
            }
            for request in &turn.calls {
                let reply = self.serve(request)?;
                let (is_error, text) = (
                    reply.is_err(),
                    reply.unwrap_or_else(|message| message).into(),
                );
                self.tell(Message::Reply { text, is_error });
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
        Err(Halt::Limit("60 turns").into())
    }

    fn tell(&mut self, message: Message) {
        self.context.push((self.events.len() - 1, message));
    }

    fn next_turn(&mut self, number: usize) -> Result<Turn, Interrupt> {
        let policy = self.job.policy;
        if policy.decider == Decider::Rules {
            let context: Vec<Message> = self
                .context
                .iter()
                .map(|(_, message)| message.clone())
                .collect();
            return Ok(self.stand_in().turn(&context));
        }
        // No wording of ours goes in, so that recordings outlive a change to a prompt.
        let mut seen = format!(
            "{number} {} {} {} {}",
            policy.todos, policy.briefing, policy.nudge, self.world.calls
        );
        seen.extend(
            self.results
                .iter()
                .map(|result| format!("{}={}", result.signature, result.output.value.plain())),
        );
        let input = self.answer_to(
            fingerprint(&["turn", &self.job.scenario.goal.text, &seen]),
            0,
            &|_| Ask::Turn,
        )?;
        let turn = read_document(&input.text)
            .ok()
            .and_then(|node| from_node(&node).ok());
        match input.answer {
            Answer::Stop => Err(Halt::Stopped(input.text.to_string()).into()),
            _ => Ok(turn.unwrap_or_default()),
        }
    }

    fn stand_in(&self) -> StandIn<'a> {
        let first = |is_kind: fn(&Tool) -> bool| {
            self.job
                .scenario
                .tools
                .iter()
                .find(|(_, tool)| is_kind(tool))
                .map(|(name, _)| &**name)
        };
        let idea = |step: &Step| {
            step.purpose
                .clone()
                .or_else(|| Some(step.args.first()?.value.plain()))
        };
        let tidy =
            |idea: Text| Text::from(clip(&idea, 200).replace(['[', ']', '\n', '\r'], " ").trim());
        let ideas = self
            .current
            .plan
            .steps
            .iter()
            .filter_map(|step| idea(step))
            .map(tidy)
            .filter(|idea| !idea.is_empty());
        StandIn {
            ideas: ideas.take(limits::TURNS).collect(),
            attention: self.job.policy.attention as usize,
            search: first(Tool::is_search).unwrap_or("web_search"),
            fetch: first(|tool| tool.read.is_some()).unwrap_or("web_fetch"),
        }
    }

    /// The text of the reply, or of the error.
    fn serve(&mut self, request: &Request) -> Result<Result<String, String>, Halt> {
        if self.job.policy.todos && todos::is_tool(&request.tool) {
            let list = todos::read(&request.args);
            list.iter().for_each(|list| self.todos.clone_from(list));
            self.record(None, EventKind::Todos(list.clone()));
            return Ok(list.map(|list| todos::checklist(&list)));
        }
        let args = match &request.args {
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
        let step = Step {
            id: format!("call {}", self.world.calls + 1).into(),
            tool: Some(request.tool.clone()),
            args,
            ..Step::default()
        };
        let tool = self.tool(&step);
        let refuse = |kind: FailureKind, message: &str| Err(Failure::new(kind, message.into()));
        let values = match tool {
            None => refuse(
                FailureKind::UnknownTool,
                &format!("there is no tool '{}'", clip(&request.tool, 60)),
            ),
            Some(tool) if !self.may_call(tool) => refuse(
                FailureKind::Permanent,
                "the harness wants a list first: call write_todos",
            ),
            Some(tool) if tool.sensitive => refuse(
                FailureKind::Permanent,
                "this action needs a confirmed plan, and the agent loop has none",
            ),
            Some(tool) => self.arrange(&step, tool, &step.args),
        };
        let bound = Bound {
            args: step.args.clone(),
            parents: Vec::new(),
            values,
        };
        let reply = self.call_with_retries(None, &step, &bound, &bound.signature(&request.tool))?;
        let shown = |result: usize| {
            tool.map(|tool| tool.display(&self.results[result].output))
                .unwrap_or_default()
        };
        Ok(reply.map(shown).map_err(|failure| failure.message))
    }

    /// Where a list is wanted, only the briefing's one search may come before it.
    fn may_call(&self, tool: &Tool) -> bool {
        let policy = self.job.policy;
        let has_searched = || {
            let mut calls = self.events.iter().filter_map(|event| event.call());
            calls.any(|call| self.job.scenario.tool_is(&call.tool, Tool::is_search))
        };
        !policy.todos
            || !self.todos.is_empty()
            || policy.briefing && tool.is_search() && !has_searched()
    }
}
