//! One executor's run, with what is needed to talk about it.

use super::blame;
use super::lane_names::LaneName;
use super::phrases::{spoken, step_name, step_names};
use crate::critic::Checked;
use crate::data::{
    Text,
    words::{capitalize, clip},
};
use crate::explore::unseen_change;
use crate::plan::{Step, StepIndex};
use crate::run::program::Ending;
use crate::run::{self, Approvals, Call, Event, Input, Job, LaneState, Purpose, ResultId, Trace};
use crate::scenario::{Decider, Policy, Scenario};
use crate::world::{Failure, FailureKind, Tool};
use std::sync::Arc;

/// A run, with its scenario and its name.
#[derive(Clone, Debug, PartialEq)]
pub struct Lane {
    pub scenario: Arc<Scenario>,
    pub trace: Trace,
    pub name: LaneName,
    /// The change that made the run wrong without any of its calls seeing it.
    pub unseen: Option<usize>,
}

impl Lane {
    /// The page, the lessons and the API all get their runs from here.
    pub fn run(
        scenario: &Arc<Scenario>,
        plan: &Arc<Checked>,
        policy: Policy,
        inputs: &[Input],
        approvals: Approvals,
    ) -> Self {
        let job = Job {
            inputs,
            approvals,
            ..Job::new(scenario, plan, policy)
        };
        let mut trace = run::run(job);
        blame::assign(job, &mut trace);
        Self {
            scenario: scenario.clone(),
            name: LaneName::of(&policy),
            unseen: unseen_change(job, &trace),
            trace,
        }
    }

    /// A run that someone's own program made.
    pub fn of_program(scenario: Arc<Scenario>, trace: Trace) -> Self {
        Self {
            scenario,
            name: LaneName::of(&trace.policy),
            unseen: None,
            trace,
        }
    }

    /// How the program ended, if the run is a program's.
    pub fn program_ending(&self) -> Option<&Ending> {
        Some(&self.trace.program.as_ref()?.transcript.ending)
    }

    /// Whether an agent chooses its calls freely, and not from the plan's steps.
    pub fn is_in_turns(&self) -> bool {
        let (policy, plan) = (self.trace.policy, &self.trace.versions[0].plan);
        policy.is_agent()
            && !(policy.decider == Decider::Rules && run::is_step_by_step(&self.scenario, plan))
    }

    /// Whether the page has to keep a reply from its visitor, who is deciding in this lane.
    pub fn is_masked(&self, call: &Call) -> bool {
        call.is_hidden
            && self.trace.policy.decider == Decider::Learner
            && self.trace.question().is_some()
    }

    pub fn order_shown(&self, call: &Call) -> Option<String> {
        let order = self
            .trace
            .order_in(call)
            .filter(|_| !self.is_masked(call))?;
        Some(clip(&order.says, 600))
    }

    pub fn state_at(&self, moment: usize) -> LaneState {
        LaneState::at(&self.trace, moment)
    }

    /// The number of the call before which a change comes in this run, if that is known by the end of it.
    pub fn due_call(&self, change: usize) -> Option<usize> {
        let applied = || {
            self.trace
                .effects
                .changes
                .iter()
                .find(|applied| applied.change == change)
        };
        self.scenario.changes[change]
            .timing
            .call()
            .or_else(|| Some(applied()?.before_call))
    }

    pub fn last_moment(&self) -> usize {
        self.trace.events.len() - 1
    }

    /// The events up to and including a moment.
    pub fn events_by(&self, moment: usize) -> &[Event] {
        &self.trace.events[..=moment.min(self.last_moment())]
    }

    pub fn calls_by(&self, moment: usize) -> usize {
        let mut latest_first = self.events_by(moment).iter().rev();
        latest_first
            .find_map(Event::call)
            .map_or(0, |call| call.number)
    }

    pub fn moment_of_call(&self, number: usize) -> Option<usize> {
        let mut events = self.trace.events.iter();
        events.position(|event| event.call().is_some_and(|call| call.number == number))
    }

    /// The moment just before a call, or the end if the run never makes it.
    pub fn moment_before_call(&self, number: usize) -> usize {
        self.moment_of_call(number)
            .map_or(self.last_moment(), |moment| moment - 1)
    }

    /// The steps that the replan to `version` dropped, each with the level that it had.
    pub fn removed(&self, version: usize) -> Vec<(&Step, usize)> {
        let mut events = self
            .trace
            .events
            .iter()
            .filter(|event| event.version == version);
        let Some(replan) = events.find_map(Event::replan) else {
            return Vec::new();
        };
        let before = &self.trace.versions[version - 1];
        let with_level = |&old: &StepIndex| {
            (
                &*before.plan.steps[old],
                before.graph.levels[old].unwrap_or(1),
            )
        };
        replan.removed.iter().map(with_level).collect()
    }

    /// The moments of the calls that left together with this moment's. Empty if it left alone.
    pub fn wave_of(&self, moment: usize) -> Vec<usize> {
        let departure = |event: &Event| {
            let call = event
                .call()
                .filter(|call| call.purpose == Purpose::Own && call.attempt == 1)?;
            Some(call.ticks.0)
        };
        let events = &self.trace.events;
        let Some(tick) = events
            .get(moment)
            .and_then(departure)
            .filter(|_| self.trace.policy.parallel)
        else {
            return Vec::new();
        };
        let wave =
            Vec::from_iter((0..events.len()).filter(|&at| departure(&events[at]) == Some(tick)));
        if wave.len() > 1 { wave } else { Vec::new() }
    }

    /// Gives a phrase a capital, unless it starts with an id or a name, whose case matters.
    pub fn starting_a_sentence(&self, phrase: &str) -> String {
        let first = phrase.split([' ', ':', '\'']).next().unwrap_or_default();
        let is_a_name = self.trace.versions.iter().any(|plan| plan.graph.has(first))
            || self.scenario.tools.contains_key(first)
            || self.scenario.records.contains_key(first);
        if is_a_name {
            phrase.into()
        } else {
            capitalize(phrase)
        }
    }

    /// The event's step, or an agent's call by its number.
    pub fn step_name(&self, event: &Event) -> String {
        match (self.trace.step_of(event), event.call()) {
            (Some(step), _) => step_name(&step.id),
            (None, Some(call)) if call.purpose == Purpose::Undo => step_name(&call.label),
            (None, Some(call)) => format!("call {}", call.number),
            (None, None) => String::new(),
        }
    }

    pub fn step_names(&self, version: usize, steps: &[StepIndex]) -> String {
        step_names(self.trace.versions[version].plan.ids(steps))
    }

    /// The ids of the steps that gave these results.
    pub fn steps_behind<'a>(&'a self, results: &'a [ResultId]) -> impl Iterator<Item = &'a Text> {
        results
            .iter()
            .map(|&result| &self.trace.results[result].step)
    }

    pub fn field_name(&self, field: usize) -> String {
        let name = self.scenario.goal.fields.get_index(field);
        name.map(|(name, _)| spoken(name)).unwrap_or_default()
    }

    /// The text of a result.
    pub fn shown(&self, result: ResultId) -> String {
        let result = &self.trace.results[result];
        match self.scenario.tools.get(result.tool()) {
            Some(tool) => clip(&tool.display(&result.output), 600),
            None => clip(&result.output.value.plain(), 600),
        }
    }

    /// A result without the key that it starts with, for places that show the call too.
    pub fn shown_briefly(&self, result: ResultId) -> String {
        let shown = self.shown(result);
        let subject = self.trace.results[result].output.subject.as_deref();
        match subject.and_then(|subject| shown.strip_prefix(subject)?.strip_prefix(": ")) {
            Some(rest) => rest.to_owned(),
            None => shown,
        }
    }

    /// What the traces call a failure, such as "PermanentError".
    pub fn error_class(&self, call: &Call, failure: &Failure) -> &'static str {
        match failure.kind() {
            FailureKind::Transient => "TransientError",
            FailureKind::Empty => "EmptyResult",
            FailureKind::Refused => "Refused",
            FailureKind::Conflict => "Conflict",
            FailureKind::Unexpected => "Unexpected",
            _ if self.scenario.tool_is(&call.tool, Tool::is_calculator) => "calculator error",
            FailureKind::Permanent => "PermanentError",
            FailureKind::Malformed => "MalformedCall",
            FailureKind::UnknownTool => "UnknownTool",
            FailureKind::MissingInput => "MissingInput",
        }
    }

    pub fn message(&self, failure: &Failure) -> String {
        failure.message(&self.scenario.words)
    }
}
