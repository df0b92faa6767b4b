//! One executor's run, with what is needed to talk about it.

use super::step_name;
use crate::data::{Value, words};
use crate::formats::lines;
use crate::plan::Arg;
use crate::run::{Call, Cause, Event, LaneState, Trace};
use crate::scenario::{Decider, Policy, Preset, Scenario, Style, Trigger};
use crate::world::{Failure, FailureKind, Tool};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Lane {
    pub scenario: Arc<Scenario>,
    pub trace: Trace,
    /// Goes before "executor": "Blind", "Replanning".
    pub name: String,
    /// The change that made the run wrong without any call seeing it.
    pub unseen: Option<usize>,
}

impl Lane {
    pub fn new(scenario: Arc<Scenario>, trace: Trace) -> Self {
        Self {
            scenario,
            name: Self::name_of(&trace.policy),
            trace,
            unseen: None,
        }
    }

    /// The trait that most sets the policy apart.
    pub fn name_of(policy: &Policy) -> String {
        let name = match policy {
            Policy {
                decider: Decider::Learner,
                ..
            } => "Learner-led",
            Policy {
                decider: Decider::Model,
                ..
            } => "Model-led",
            Policy {
                style: Style::Agent,
                todos: false,
                ..
            } => "ReAct",
            Policy {
                style: Style::Agent,
                briefing: false,
                nudge: false,
                ..
            } => "Todos-only",
            Policy {
                style: Style::Agent,
                briefing: false,
                ..
            } => "Unbriefed",
            Policy {
                style: Style::Agent,
                nudge: false,
                ..
            } => "Unnudged",
            Policy {
                style: Style::Agent,
                ..
            } => "Plan-then-act",
            Policy {
                style: Style::OneShot,
                ..
            } => "One-shot",
            Policy { reflect: true, .. } => "Reflecting",
            Policy {
                replan_on: Trigger::Never,
                critic: true,
                ..
            } => "Critic-only",
            Policy {
                replan_on: Trigger::Never,
                ..
            } => "Blind",
            Policy {
                replan_on_transient: true,
                ..
            } => "Hair-trigger",
            Policy { memoize: false, .. } => "Restarting",
            Policy {
                replan_on: Trigger::Observation,
                ..
            } => "Observant",
            Policy {
                recheck_stale: false,
                ..
            } => "Stale-keeping",
            Policy { critic: false, .. } => "Unchecked",
            _ => "Replanning",
        };
        match policy.retries {
            retries
                if retries == Preset::Blind.policy().retries
                    || !matches!(name, "Blind" | "Replanning") =>
            {
                name.into()
            }
            0 => format!("No-retry {}", name.to_ascii_lowercase()),
            retries => format!("{retries}-retry {}", name.to_ascii_lowercase()),
        }
    }

    pub fn tagline(&self) -> &'static str {
        match self.trace.policy {
            Policy {
                decider: Decider::Learner,
                ..
            } => "you decide",
            Policy {
                decider: Decider::Model,
                ..
            } => "a real model decides",
            Policy {
                style: Style::Agent,
                ..
            } => "simulated",
            Policy {
                style: Style::OneShot,
                ..
            } => "stops at the first result",
            Policy {
                replan_on: Trigger::Never,
                ..
            } => "never changes the plan",
            Policy {
                replan_on_transient: true,
                ..
            } => "replans on any hiccup",
            Policy { memoize: false, .. } => "starts again from the top",
            Policy {
                replan_on: Trigger::Observation,
                ..
            } => "acts on what it sees",
            Policy {
                recheck_stale: false,
                ..
            } => "trusts old results",
            _ => "repairs the rest",
        }
    }

    /// The whole policy in a few sentences.
    pub fn explanation(&self) -> String {
        let policy = self.trace.policy;
        match policy.style {
            Style::Agent if policy.todos => return "An agent that chooses one call at a time, and keeps a todo list in its context to steer by.".into(),
            Style::Agent => return "ReAct: the agent writes a thought, makes one call, reads the result, and goes round again, with no plan.".into(),
            Style::OneShot => return "It writes no plan. It makes the obvious call, here the plan's first, and answers from that result.".into(),
            Style::Plan => {}
        }
        let critic = if policy.critic {
            "has the critic check the plan, then runs its steps"
        } else {
            "runs every step as written, unchecked"
        };
        let replans = match policy.replan_on {
            _ if policy.decider == Decider::Learner => {
                "After each result, you decide what happens next."
            }
            _ if policy.decider == Decider::Model => {
                "After each result, a model decides what happens next."
            }
            Trigger::Never => "It never changes the plan, whatever comes back.",
            Trigger::Error => {
                "When a call fails and there is a remedy, it rewrites the unfinished steps."
            }
            Trigger::Observation => {
                "When any result has a remedy, even a successful one, it rewrites the unfinished steps."
            }
        };
        let mut text =
            format!("An executor makes a plan's tool calls. This one {critic}. {replans}");
        let habits = [
            (
                !policy.memoize,
                " After a replan it runs finished steps again.",
            ),
            (
                !policy.recheck_stale,
                " It keeps results that have gone stale.",
            ),
            (
                policy.replan_on_transient,
                " It replans on a transient error, instead of retrying.",
            ),
        ];
        text.extend(
            habits
                .into_iter()
                .filter(|(has, _)| *has && policy.can_replan())
                .map(|(_, habit)| habit),
        );
        text
    }

    pub fn state_at(&self, moment: usize) -> LaneState {
        LaneState::at(&self.scenario, &self.trace, moment)
    }

    pub fn last_moment(&self) -> usize {
        self.trace.events.len() - 1
    }

    pub fn subject(&self) -> String {
        format!("The {} {}", self.name_in_a_sentence(), self.noun())
    }

    pub(super) fn name_in_a_sentence(&self) -> String {
        self.name.to_ascii_lowercase().replace("react", "ReAct")
    }

    pub fn noun(&self) -> &'static str {
        if self.trace.policy.is_agent() {
            "agent"
        } else {
            "executor"
        }
    }

    pub(super) fn step_name(&self, event: &Event) -> String {
        match (self.trace.step_of(event), event.call()) {
            (None, Some(call)) => format!("call {}", call.number),
            (step, _) => step_name(step.map_or("", |step| &step.id)),
        }
    }

    pub(super) fn names(&self, version: usize, steps: &[usize]) -> String {
        let ids = || self.trace.versions[version].plan.ids(steps);
        match steps.len() > 1 && ids().all(|id| id.starts_with(|c: char| c.is_ascii_digit())) {
            true => format!("steps {}", words::list(ids().map(|id| words::clip(id, 30)))),
            false => words::list(ids().map(|id| step_name(id))),
        }
    }

    /// The text of a result.
    pub(super) fn shown(&self, result: usize) -> String {
        let produced = &self.trace.results[result];
        let text = self
            .scenario
            .tools
            .get(&produced.tool)
            .map(|tool| tool.display(&produced.output));
        words::clip(
            &text.unwrap_or_else(|| produced.output.value.plain().to_string()),
            600,
        )
    }

    /// A result without the key that it starts with, for places that show the call too.
    pub(super) fn shown_briefly(&self, result: usize) -> String {
        let shown = self.shown(result);
        let subject = self.trace.results[result]
            .output
            .subject
            .as_deref()
            .unwrap_or_default();
        shown
            .strip_prefix(&format!("{subject}: "))
            .map_or_else(|| shown.clone(), str::to_owned)
    }

    /// A failure as the traces write it: "PermanentError: …".
    pub(super) fn error(&self, call: &Call, failure: &Failure) -> String {
        let is_calculation = self.scenario.tool_is(&call.tool, Tool::is_calculator);
        let class = match failure.kind {
            FailureKind::Transient => "TransientError",
            FailureKind::Empty => "EmptyResult",
            _ if is_calculation => "calculator error",
            FailureKind::Permanent => "PermanentError",
            FailureKind::Malformed => "MalformedCall",
            FailureKind::UnknownTool => "UnknownTool",
            FailureKind::MissingInput => "MissingInput",
        };
        format!("{class}: {}", failure.message)
    }

    /// Why a replan happened, where the steps that it changed do not already say so.
    pub(super) fn reason(&self, cause: &Cause) -> Option<String> {
        match cause {
            Cause::Replacement {
                new, is_loop: true, ..
            } => Some(format!(
                "{new} was tried before: the replacements form a loop"
            )),
            Cause::Remedy(remedy) => {
                Some(self.scenario.remedies[*remedy].why.to_string()).filter(|why| !why.is_empty())
            }
            Cause::Transient => Some("a transient error was taken as a reason to replan".into()),
            Cause::Replacement { .. } | Cause::Outside => None,
        }
    }
}

/// A call in the line notation, with long values cut short.
pub fn call_text(tool: &str, args: &[Arg]) -> String {
    let shorten = |arg: &Arg| Arg {
        name: arg.name.clone(),
        value: arg
            .value
            .map_texts(&mut |text| Value::text(words::clip(text, 200))),
    };
    lines::write_call(tool, &args.iter().map(shorten).collect::<Vec<_>>())
}
