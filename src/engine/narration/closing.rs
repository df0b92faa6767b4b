//! The last headline: what went wrong for both lanes, and what only one of them then did.
//!
//! Each half is a fact from the runs' logs. Neither is given as the cause of the outcome.

use super::call_facts::{CallFacts, Route, Truth};
use super::caption::Caption;
use super::comparison::Comparison;
use super::lane::Lane;
use super::summary::Summary;
use crate::critic::Checked;
use crate::data::words::{clip, count};
use crate::formats::Format;
use crate::run::{Call, Cause, EventKind, Halt, Outcome, Purpose, Replan};
use crate::scenario::Side;
use crate::world::Failure;
use std::sync::Arc;

pub(super) fn closing(comparison: &Comparison) -> Caption {
    let [left, right] = &comparison.lanes;
    let (Some(one), Some(other)) = (Summary::of(left), Summary::of(right)) else {
        return Caption::default();
    };
    let label = &left.scenario.goal.label;
    if comparison.only.is_some() {
        return Caption::new(
            &format!("It {}", ending(label, &one, "s")),
            &[&one.remark.unwrap_or_default()],
        );
    }
    let right_ones = Vec::from_iter(Side::BOTH.into_iter().filter(|&side| {
        comparison.lanes[side]
            .trace
            .verdict()
            .is_some_and(|verdict| verdict.is_right)
    }));
    let is_alike = (one.outcome, &one.bottom_line) == (other.outcome, &other.bottom_line);
    let trouble = trouble(comparison);
    // With no one cause and no winner, what one lane did explains less than how each ended.
    let is_telling = !is_alike && (trouble.is_some() || !right_ones.is_empty());
    let (headline, side) = match (only_one(comparison), &right_ones[..]) {
        (Some((side, deed)), _) if is_telling => {
            let headline = match trouble {
                Some(trouble) => format!("{trouble}. Only one executor {deed}"),
                None if right_ones == [side] => {
                    format!("Only one executor {deed}, and it got the {label} right")
                }
                None => format!("Only one executor {deed}"),
            };
            (headline, Some(side))
        }
        (_, &[side]) => (format!("Only one gets the {label} right"), Some(side)),
        _ if one.outcome == other.outcome => (format!("Both {}", ending(label, &one, "")), None),
        _ => (
            format!(
                "One {}. The other {}",
                ending(label, &one, "s"),
                ending(label, &other, "s")
            ),
            None,
        ),
    };
    let body = if is_alike {
        costs(comparison)
    } else {
        String::new()
    };
    Caption {
        side,
        ..Caption::new(&headline, &[&body])
    }
}

/// "leaves the quote incomplete", "gives up". `s` ends the verb, and is empty for a plural.
fn ending(label: &str, summary: &Summary, s: &str) -> String {
    match summary.outcome {
        Outcome::Complete => format!("complete{s} the {label}"),
        Outcome::Incomplete => format!("leave{s} the {label} incomplete"),
        Outcome::Wrong => format!("get{s} the {label} wrong"),
        Outcome::Rejected => format!("refuse{s} the plan"),
        Outcome::GaveUp => format!("give{s} up"),
        Outcome::Error => format!("end{s} in an error"),
        Outcome::Stopped => format!("stop{s}"),
        Outcome::RolledBack => format!("roll{s} the {label} back"),
    }
}

/// What went wrong, if both lanes met one and the same thing. Naming the first of several would mislead.
fn trouble(comparison: &Comparison) -> Option<String> {
    let only = |lane: &Lane| {
        let mut all = lane
            .trace
            .events
            .iter()
            .filter_map(|event| -> Option<String> {
                if event.crash().is_some() || event.call().is_some_and(|call| call.is_cut_off) {
                    return Some("There was a crash".into());
                }
                let call = event.call()?;
                if lane.trace.order_in(call).is_some() {
                    return Some("A reply carried an order".into());
                }
                let is_suspect =
                    call.reply.is_err() || lane.trace.effects.deceptions.contains_key(&call.number);
                let (facts, name) = (
                    is_suspect.then(|| CallFacts::of(lane, call))?,
                    clip(&call.tool, 40),
                );
                let said = match (&facts.truth, facts.route, &call.reply) {
                    (_, Route::ReplyLost, _) if facts.took_effect() => {
                        format!("{name} worked, but its reply was lost")
                    }
                    (Truth::Hollow, ..) => format!("{name} said yes and did nothing"),
                    (Truth::Untrue(_), ..) => format!("{name} gave a false answer"),
                    (_, _, Err(Failure::TimedOut { .. })) => format!("{name} timed out"),
                    (_, _, Err(Failure::Retired(retirement))) => format!(
                        "{} is {}",
                        clip(&retirement.key, 40),
                        lane.scenario.words.retired
                    ),
                    // It only follows from an earlier failure.
                    (_, _, Err(Failure::MissingInput(_))) => return None,
                    (_, _, Err(Failure::Refused { .. }))
                        if lane
                            .scenario
                            .tool_is(&call.tool, |tool| tool.refusal.is_none()) =>
                    {
                        format!("{name} was refused")
                    }
                    (
                        _,
                        _,
                        Err(failure @ (Failure::Refused { .. } | Failure::OutOfService { .. })),
                    ) => clip(&lane.message(failure), 50),
                    _ => format!("{name} failed"),
                };
                Some(lane.starting_a_sentence(&said))
            });
        all.next().filter(|first| all.all(|other| other == *first))
    };
    let [left, right] = comparison.lanes.each_ref().map(|lane| only(lane));
    left.filter(|left| Some(left) == right.as_ref())
}

/// The most telling thing that one lane did and the other did not.
fn only_one(comparison: &Comparison) -> Option<(Side, &'static str)> {
    let deeds: [fn(&Lane) -> Option<&'static str>; 11] = [
        |lane| (lane.trace.verdict()?.outcome == Outcome::Rejected).then_some("refused the plan"),
        |lane| {
            if_event(lane, "did what a reply told it to", |kind| {
                matches!(
                    kind,
                    EventKind::Replan(Replan {
                        cause: Cause::Order(_),
                        ..
                    })
                )
            })
        },
        |lane| {
            if_event(lane, "held a call back", |kind| {
                matches!(kind, EventKind::Withheld(_))
            })
        },
        |lane| {
            if_any(lane, "repeated an action", |call| {
                lane.trace
                    .effects
                    .of_call(call.number)
                    .is_some_and(|effect| effect.is_repeat)
            })
        },
        |lane| {
            if_event(lane, "started again from the top", |kind| {
                matches!(kind, EventKind::Restarted(_))
            })
        },
        |lane| {
            if_event(lane, "had a revision refused", |kind| {
                matches!(kind, EventKind::RevisionRejected(_))
            })
        },
        |lane| {
            if_any(lane, "undid an action", |call| {
                call.purpose == Purpose::Undo && lane.trace.took_effect(call)
            })
        },
        |lane| {
            if_any(lane, "checked its results", |call| {
                matches!(call.purpose, Purpose::Check(_))
            })
        },
        |lane| {
            matches!(lane.trace.verdict()?.halt, Some(Halt::OutOfBudget { .. }))
                .then_some("ran out of replans")
        },
        |lane| {
            let deed = if has_changed_its_plan(lane) {
                "changed its plan"
            } else {
                "replanned"
            };
            (lane.trace.replans() > 0).then_some(deed)
        },
        |lane| {
            if_event(lane, "checked its draft", |kind| {
                matches!(kind, EventKind::Reflected(_))
            })
        },
    ];
    if comparison
        .lanes
        .iter()
        .any(|lane| lane.is_in_turns() || lane.trace.program.is_some())
    {
        return None;
    }
    deeds.into_iter().find_map(
        |deed| match comparison.lanes.each_ref().map(|lane| deed(lane)) {
            [Some(deed), None] => Some((Side::Left, deed)),
            [None, Some(deed)] => Some((Side::Right, deed)),
            _ => None,
        },
    )
}

fn has_changed_its_plan(lane: &Lane) -> bool {
    let written = |version: &Arc<Checked>| Format::Lines.write(&version.plan);
    let first = written(&lane.trace.versions[0]);
    lane.trace.versions[1..]
        .iter()
        .any(|version| written(version) != first)
}

/// `deed`, if the lane has any such event.
fn if_event(
    lane: &Lane,
    deed: &'static str,
    is_wanted: fn(&EventKind) -> bool,
) -> Option<&'static str> {
    let mut events = lane.trace.events.iter();
    events.any(|event| is_wanted(&event.kind)).then_some(deed)
}

/// `deed`, if the lane made any such call.
fn if_any(
    lane: &Lane,
    deed: &'static str,
    is_wanted: impl Fn(&Call) -> bool,
) -> Option<&'static str> {
    lane.trace
        .calls()
        .any(|(_, call)| is_wanted(call))
        .then_some(deed)
}

/// What sets two lanes apart that ended alike.
fn costs(comparison: &Comparison) -> String {
    let [left, right] = comparison
        .lanes
        .each_ref()
        .map(|lane| lane.state_at(usize::MAX).counts);
    let is_parallel = comparison
        .lanes
        .iter()
        .any(|lane| lane.trace.policy.parallel);
    if comparison.is_about_habits() && left.model_calls != right.model_calls {
        format!(
            "The first needed {}, and the second {}.",
            count(left.model_calls, "model call"),
            right.model_calls
        )
    } else if is_parallel && left.ticks != right.ticks {
        format!(
            "The first took {} of time, and the second {}.",
            count(left.ticks as usize, "tick"),
            right.ticks
        )
    } else if left.cost != right.cost
        && comparison.lanes[Side::Left]
            .scenario
            .tools
            .values()
            .any(|tool| tool.cost > 1)
    {
        format!(
            "The first spent {} on its calls, and the second {}.",
            left.cost, right.cost
        )
    } else if comparison.first_difference.is_none() {
        "They made exactly the same calls.".into()
    } else if left.calls == right.calls {
        format!("Each made {}.", count(left.calls, "call"))
    } else {
        format!(
            "The first made {}, and the second {}.",
            count(left.calls, "call"),
            right.calls
        )
    }
}
