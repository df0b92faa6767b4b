//! Where the Python is simpler than the engine, and so would not make a lane's calls.

use engine::critic::Rule;
use engine::narration::Lane;
use engine::run::{Cause, Event, EventKind, Halt, StopReason};
use engine::scenario::{Decider, Group, Setting, Style, Trigger};
use engine::world::{Crash, FailureKind, Tool};

/// The switches of a policy that the Python has code for.
pub const SWITCHES: [Setting; 10] = [
    Setting::Critic,
    Setting::Memoize,
    Setting::RecheckStale,
    Setting::IdempotencyKeys,
    Setting::ReadBack,
    Setting::Undo,
    Setting::Fallback,
    Setting::CrossCheck,
    Setting::Parallel,
    Setting::Journal,
];

/// Why a lane has no Python at all.
pub type Uncovered = &'static str;

pub fn check_style(lane: &Lane) -> Result<(), Uncovered> {
    match lane.trace.policy.style {
        Style::Plan => Ok(()),
        Style::Agent => Err(
            "This lane is an agent loop, which chooses one call at a time. The Python covers only executors that run a plan.",
        ),
        Style::OneShot => Err(
            "This lane answers from its first result. The Python covers only executors that run a plan.",
        ),
        Style::Program => Err("This run came from a link, which holds its calls and no code."),
    }
}

/// What this lane's run relies on, and the Python leaves out.
pub fn gaps(lane: &Lane) -> Vec<String> {
    let (trace, policy) = (&lane.trace, &lane.trace.policy);
    let is_missing = |setting: &Setting| {
        setting.info().group == Group::Defences
            && setting.is_on(policy)
            && !SWITCHES.contains(setting)
    };
    let settings = Setting::all()
        .filter(is_missing)
        .map(|setting| format!("the setting “{}”", setting.info().title));
    let (plan, halt) = (
        &trace.versions[0],
        trace.verdict().and_then(|verdict| verdict.halt.as_ref()),
    );
    let is_unapproved = |step| {
        Tool::of(step, &lane.scenario.tools).is_some_and(|tool| tool.sensitive) && !step.confirm
    };
    let of_the_run = [
        (
            policy.parallel && !plan.graph.order.is_sorted(),
            "the order in which calls that go out together arrive",
        ),
        (
            policy.decider != Decider::Rules,
            "decisions by a person or a model",
        ),
        (
            plan.findings
                .iter()
                .any(|finding| finding.rule() == Rule::DuplicateId),
            "steps that share an id",
        ),
        (
            halt != Some(&Halt::Rejected) && plan.plan.steps.iter().any(|step| is_unapproved(step)),
            "sensitive calls with no approval, which it may not make",
        ),
        (
            matches!(halt, Some(Halt::Limit(_))),
            "the playground's size limits",
        ),
        (
            matches!(halt, Some(Halt::Stopped(reason)) if !matches!(reason, StopReason::HandedOver(_) | StopReason::RevisionRejected)),
            REMEDIES,
        ),
    ];
    let of_the_run = of_the_run
        .into_iter()
        .filter_map(|(applies, gap)| applies.then_some(gap));
    let mut gaps = Vec::from_iter(settings);
    for gap in of_the_run.chain(trace.events.iter().filter_map(|event| gap_at(lane, event))) {
        if !gaps.iter().any(|known| known == gap) {
            gaps.push(gap.into());
        }
    }
    gaps
}

const REMEDIES: &str = "this world's remedies";

fn gap_at(lane: &Lane, event: &Event) -> Option<&'static str> {
    let policy = &lane.trace.policy;
    Some(match &event.kind {
        EventKind::Replan(replan) => match replan.cause {
            Cause::Remedy(_) => REMEDIES,
            Cause::Order(_) => "obeying an injected order",
            Cause::Replacement { .. } if policy.replan_on == Trigger::Observation => {
                "replanning after a call that succeeded"
            }
            _ => return None,
        },
        EventKind::Call(call)
            if call.attempt > 1 && policy.replan_on_transient && policy.can_replan() =>
        {
            "retrying a check or an undo, where a step is replanned instead"
        }
        EventKind::Reused(_) => "reusing the result of an identical call",
        EventKind::Reflected(_) => "reflection",
        EventKind::Declined => "declining an approval",
        EventKind::RevisionRejected(_) => "the critic's review of a revised plan",
        EventKind::Overruled(Err(failure)) if failure.kind() == FailureKind::Unexpected => {
            "the steps' “done” conditions"
        }
        EventKind::Resumed(Crash::Between) => {
            "telling a crash between two calls from one during a call"
        }
        _ => return None,
    })
}
