//! Makes calls, and records them with everything else that happens in a run.

use super::binding::Request;
use super::environment::{Environment, Interrupt};
use super::inbox::Inbox;
use super::input::{Decided, Input};
use super::job::Job;
use super::possible_actions::PossibleActions;
use super::staleness::Staleness;
use super::trace::{
    Call, Context, End, Event, EventKind, Purpose, Reply, Results, ToolResult, Trace, Withheld,
    order_in,
};
use super::verdict::{Halt, Limit, ResultId};
use crate::agent::Message;
use crate::critic::Checked;
use crate::data::{Text, limits};
use crate::plan::StepIndex;
use crate::scenario::{Policy, Scenario};
use crate::world::{
    Crash, EffectLog, Failure, FailureKind, Output, Tool, ToolCall, presumed_receipt,
};
use std::sync::Arc;

const HIDDEN_RESULT: &str = "It worked. Its result is in quarantine.";

/// Makes a run's calls, and keeps its events and results.
pub struct CallLog<'a> {
    pub environment: Environment<'a>,
    pub results: Results,
    pub scenario: &'a Scenario,
    pub policy: Policy,
    /// The tick at which the next call goes out.
    pub clock: u64,
    pub last_considered: Option<Text>,
    pub inbox: Inbox,
    versions: Vec<Arc<Checked>>,
    last_start: Start,
    events: Vec<Event>,
    decided: Vec<Decided>,
    calls: usize,
    calls_left: usize,
    argument_bytes: usize,
    staleness: Staleness,
    possible_actions: PossibleActions<'a>,
}

/// How far the run had come when the executor last started. It remembers nothing from before.
#[derive(Clone, Copy, Default)]
struct Start {
    events: usize,
    version: usize,
    calls: usize,
}

/// One try of a request.
#[derive(Clone, Copy)]
pub struct Attempt<'r, 'a> {
    pub request: &'r Request<'a>,
    /// Counted from 1.
    pub number: u32,
    /// Its idempotency key.
    pub key: Option<&'r Text>,
    /// Its reply is kept from whoever replans.
    pub is_hidden: bool,
}

impl<'r, 'a> Attempt<'r, 'a> {
    pub fn first(request: &'r Request<'a>) -> Self {
        Self {
            request,
            number: 1,
            key: None,
            is_hidden: false,
        }
    }
}

impl<'a> CallLog<'a> {
    pub fn new(job: Job<'a>) -> Self {
        Self {
            environment: Environment::new(job),
            results: Results::new(),
            scenario: job.scenario,
            policy: job.policy,
            clock: 0,
            last_considered: None,
            possible_actions: PossibleActions::default(),
            inbox: Inbox::default(),
            last_start: Start::default(),
            versions: vec![job.plan.clone()],
            events: Vec::new(),
            decided: Vec::new(),
            calls: 0,
            calls_left: limits::CALLS,
            argument_bytes: 0,
            staleness: Staleness::default(),
        }
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn calls(&self) -> usize {
        self.calls
    }

    pub fn first_plan(&self) -> &Checked {
        &self.versions[0]
    }

    /// Since the executor last started.
    pub fn replans(&self) -> usize {
        self.versions.len() - 1 - self.last_start.version
    }

    /// The events since the executor last started.
    pub fn remembered(&self) -> &[Event] {
        &self.events[self.last_start.events..]
    }

    /// After a crash with no journal. The world keeps what was done to it, and the executor keeps nothing.
    pub fn restart(&mut self, crash: Crash) {
        for result in &mut self.results {
            result.discarded |= !result.is_action;
        }
        self.staleness = Staleness::default();
        self.decided.clear();
        self.inbox = Inbox::default();
        self.last_start = Start {
            events: self.events.len(),
            version: self.versions.len(),
            calls: self.calls,
        };
        self.begin_version(self.versions[0].clone());
        self.record(None, EventKind::Restarted(crash));
    }

    pub fn remember(&mut self, events: usize, unfinished: Text, input: &Input) {
        if self.decided.len() == limits::DECISIONS_REMEMBERED {
            self.decided.remove(0);
        }
        self.decided.push(Decided {
            events,
            unfinished,
            input: input.clone(),
        });
    }

    pub fn record(&mut self, step: Option<StepIndex>, kind: EventKind) {
        self.events.push(Event {
            version: self.versions.len() - 1,
            step,
            kind,
        });
    }

    /// From now on, events name the steps of this plan.
    pub fn begin_version(&mut self, plan: Arc<Checked>) {
        self.versions.push(plan);
    }

    /// Makes exactly one call. Runners go through [`super::defences::call`], which may make several.
    pub fn call(
        &mut self,
        Attempt {
            request,
            number: attempt,
            key,
            is_hidden,
        }: Attempt<'_, 'a>,
    ) -> Result<Reply, Interrupt> {
        self.check_limits(request)?;
        let crash = self.environment.take_crash(request);
        if crash == Some(Crash::Between) {
            return Err(Interrupt::Crash(Crash::Between));
        }
        self.calls += 1;
        self.calls_left -= 1;
        let mut output = self.environment.call(request, key);
        if crash.is_some() {
            let silence = Err(Failure::TimedOut {
                tool: request.tool.clone(),
            });
            self.environment
                .cut_off(std::mem::replace(&mut output, silence));
        }
        let (started, tool) = (self.clock, self.scenario.tools.get(&request.tool));
        self.clock += u64::from(tool.and_then(|tool| tool.ticks).unwrap_or(1));
        if tool.is_some_and(Tool::is_action)
            && output.as_ref().err().is_none_or(Failure::is_a_time_out)
        {
            self.possible_actions.add(self.calls, request.clone());
        }
        let retirement = match &output {
            Ok(output) => output.retirement.as_ref(),
            Err(failure) => failure.retirement(),
        };
        let reveals_stale = match retirement.filter(|_| !is_hidden) {
            Some(retirement) => self.staleness.mark(&retirement.key, &mut self.results),
            None => Vec::new(),
        };
        let reply = output.and_then(|output| {
            let (tool, call) = request.target.clone()?;
            let result = self.keep(request, tool, call, output);
            self.results[result].is_hidden = is_hidden;
            Ok(result)
        });
        let call = Call {
            number: self.calls,
            attempt,
            purpose: request.purpose,
            label: request.label.clone(),
            ticks: (started, self.clock),
            cost: tool.map_or(0, |tool| tool.cost),
            tool: request.tool.clone(),
            args: request.args.clone(),
            reply: reply.clone(),
            approved: request.needs_approval && attempt == 1,
            reveals_stale,
            is_stale: reply
                .as_ref()
                .is_ok_and(|&result| self.results[result].stale.is_some()),
            key: key.cloned(),
            is_cut_off: crash.is_some(),
            is_hidden,
        };
        self.inbox.receive(&call, order_in(&self.results, &reply));
        self.record(request.step, EventKind::Call(call));
        crash.map_or(Ok(reply), |crash| Err(Interrupt::Crash(crash)))
    }

    /// Fails a request without making its call. `why` follows "the call is not made, because".
    pub fn withhold(&mut self, request: &Request, why: String) -> Reply {
        let why = Text::from(why);
        let call = Withheld {
            purpose: request.purpose,
            tool: request.tool.clone(),
            args: request.args.clone(),
            why: why.clone(),
        };
        self.record(request.step, EventKind::Withheld(call));
        Err(Failure::Rejected {
            kind: FailureKind::Refused,
            message: why,
        })
    }

    /// A reply as an agent reads it.
    pub fn as_message(&self, reply: &Reply, is_hidden: bool) -> Message {
        let words = &self.scenario.words;
        match reply {
            Ok(_) if is_hidden => Message::result(HIDDEN_RESULT.into()),
            Ok(result) => {
                let ToolResult { call, output, .. } = &self.results[*result];
                let tool = self.scenario.tools.get(&call.tool);
                let shown = tool.map_or_else(
                    || output.value.plain().to_string(),
                    |tool| tool.display(output),
                );
                Message::result(match &output.order {
                    Some(order) => format!("{shown}\n{}", order.says),
                    None => shown,
                })
            }
            Err(failure) if is_hidden => Message::error(failure.concealed().message(words)),
            Err(failure) => Message::error(failure.message(words)),
        }
    }

    /// Keeps a result from filling any field of the goal.
    pub fn set_aside(&mut self, result: ResultId) {
        self.results[result].discarded = true;
    }

    /// Fails a step on a defence's own finding, whatever the tool replied.
    pub fn reject(&mut self, request: &Request, kind: FailureKind, message: String) -> Reply {
        let message = message.into();
        self.overrule(request, Err(Failure::Rejected { kind, message }))
    }

    fn overrule(&mut self, request: &Request, reply: Reply) -> Reply {
        if request.purpose == Purpose::Own {
            self.record(request.step, EventKind::Overruled(reply.clone()));
        }
        reply
    }

    /// Takes an action whose reply never came as done.
    pub fn confirm(&mut self, request: &Request) -> Reply {
        let (tool, call) = request.target.clone()?;
        let output = presumed_receipt(tool, &call);
        let result = self.keep(request, tool, call, output);
        self.results[result].is_presumed = true;
        self.results[result].is_hidden = self.inbox.is_hidden(&request.label);
        self.overrule(request, Ok(result))
    }

    /// What there is to undo, as far as the executor remembers.
    pub fn standing_actions(&self) -> Vec<Request<'a>> {
        self.possible_actions
            .standing(self.last_start.calls, &self.results, self.scenario)
    }

    pub fn renew_limits(&mut self) {
        (self.calls_left, self.argument_bytes) = (limits::CALLS, 0);
    }

    fn check_limits(&mut self, request: &Request) -> Result<(), Halt> {
        let texts = request.args.iter().filter_map(|arg| arg.value.as_text());
        self.argument_bytes += texts.map(|text| text.len()).sum::<usize>();
        if self.calls_left == 0 {
            Err(Halt::Limit(Limit::Calls))
        } else if self.argument_bytes > limits::ARGUMENT_BYTES_PER_RUN {
            Err(Halt::Limit(Limit::ArgumentBytes))
        } else {
            Ok(())
        }
    }

    fn keep(
        &mut self,
        request: &Request,
        tool: &Tool,
        call: Arc<ToolCall>,
        output: Output,
    ) -> ResultId {
        let stale = self
            .staleness
            .of_new(&output, &request.parents, &self.results);
        self.results.push(ToolResult {
            step: request.label.clone(),
            number: self.calls,
            call,
            output,
            is_action: tool.is_action(),
            parents: request.parents.clone(),
            stale,
            discarded: false,
            is_presumed: false,
            is_untrusted: request.is_untrusted(self.scenario),
            is_hidden: false,
        })
    }

    /// `end` is given the world's log, which exists only once the executor is through.
    pub fn into_trace(
        mut self,
        context: Context,
        end: impl FnOnce(&mut Results, &EffectLog) -> End,
    ) -> Trace {
        let (effects, inputs_used) = self.environment.close();
        self.possible_actions
            .add_unheard_results(&effects, &mut self.results);
        Trace {
            decided: self.decided,
            last_considered: self.last_considered,
            end: end(&mut self.results, &effects),
            policy: self.policy,
            versions: self.versions,
            events: self.events,
            results: self.results,
            effects,
            inputs_used,
            context,
            program: None,
        }
    }
}
