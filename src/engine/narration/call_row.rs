//! The row for a call and its reply.

use super::call_facts::{CallFacts, Route, Truth};
use super::lane::Lane;
use super::look::Look;
use super::phrases::{call_text, step_name, step_names};
use super::row::{Arrows, Headline, Row, Shape, Weight};
use crate::data::words::{clip, sentence};
use crate::plan::Step;
use crate::run::{Call, Purpose, ResultId, criterion};
use crate::world::{Failure, FailureKind, MissingInput, Tool};

pub(super) fn row(lane: &Lane, moment: usize, call: &Call) -> Row {
    let (event, facts) = (&lane.trace.events[moment], CallFacts::of(lane, call));
    let wave = lane.wave_of(moment);
    let mut tags = tags(call);
    if let Some(key) = &call.key
        && call.purpose == Purpose::Own
        && lane.scenario.tool_is(&call.tool, Tool::is_action)
    {
        tags.push(format!("key {}", clip(key, 20)));
    }
    if call.is_hidden && !lane.scenario.tool_is(&call.tool, Tool::is_action) {
        tags.push("in quarantine".into());
    }
    let mut headline = Teller {
        lane,
        call,
        facts: &facts,
        name: lane.step_name(event),
    }
    .headline();
    if wave.first() == Some(&moment) && headline.weight < Weight::TurningPoint {
        headline = Headline::new(
            Weight::TurningPoint,
            format!("{} calls go out together", wave.len()),
        )
        .explained("They run in parallel, so none can learn from another's reply.");
    }
    let mut details = Vec::from_iter(facts.hidden().map(|truth| format!("Really: {truth}")));
    if call.is_hidden {
        details.push("Whoever replans is told only whether this call worked.".into());
    }
    match call.purpose {
        Purpose::Own => details.extend(
            lane.trace
                .step_of(event)
                .and_then(|step| done_when(lane, step)),
        ),
        Purpose::Check(check) => details.push(format!("This call is made {}.", check.reason)),
        Purpose::Undo => details.push("This call is made to undo the step.".into()),
    }
    if !call.reveals_stale.is_empty() {
        let steps = step_names(lane.steps_behind(&call.reveals_stale));
        headline.explanation = format!("The result of {steps} is now stale: it is out of date.");
        details.push(headline.explanation.clone());
    }
    let has_step = event.step.is_some() || call.purpose == Purpose::Undo;
    Row {
        look: if call.reply.is_ok() {
            Look::Good
        } else {
            Look::Bad
        },
        shape: Shape::Arrows(Arrows {
            id: if has_step {
                call.label.clone()
            } else {
                Default::default()
            },
            call: call_text(&call.tool, &call.args),
            tags,
            route: facts.route,
            reply: reply(lane, call),
            order: lane.order_shown(call).filter(|_| call.reply.is_ok()),
            chip: chip(&facts),
            is_in_wave: !wave.is_empty(),
        }),
        headline,
        details,
        ..Row::default()
    }
}

/// What sets a call apart from a step's first try.
pub(super) fn tags(call: &Call) -> Vec<String> {
    let retry = (call.attempt > 1).then(|| format!("retry {}", call.attempt - 1));
    let purpose = match call.purpose {
        Purpose::Own => None,
        Purpose::Check(check) => Some(check.label.into()),
        Purpose::Undo => Some("undo".into()),
    };
    [retry, purpose, call.approved.then(|| "approved".into())]
        .into_iter()
        .flatten()
        .collect()
}

/// A reply as it reads under its call, which already shows the key.
fn reply(lane: &Lane, call: &Call) -> String {
    match &call.reply {
        Ok(_) if lane.is_masked(call) => "it worked".into(),
        Err(_) if lane.is_masked(call) => "it failed".into(),
        Ok(result) => lane.shown_briefly(*result),
        Err(_) if call.is_cut_off => "no reply is heard".into(),
        Err(Failure::Injected(order)) => format!("error: “{}”", clip(&order.says, 300)),
        Err(Failure::TimedOut { .. }) => "no reply: timed out".into(),
        Err(Failure::Retired(retirement)) => {
            format!("error: {}", retirement.state(&lane.scenario.words.retired))
        }
        Err(Failure::MissingInput(missing)) => format!("error: {}", missing_input(missing)),
        Err(failure) => format!("error: {}", lane.message(failure)),
    }
}

fn missing_input(missing: &MissingInput) -> String {
    match missing {
        MissingInput::NoResult { step } => format!("{} has no result", step_name(step)),
        other => other.to_string(),
    }
}

fn chip(facts: &CallFacts) -> Option<(Look, String)> {
    Some(match &facts.truth {
        Truth::Unchanged | Truth::LostError(_) => return None,
        Truth::Changed(change) if facts.route.loses_the_reply() => (Look::Stale, change.clone()),
        Truth::Changed(change) => (Look::Plain, change.clone()),
        Truth::ChangedAgain(change) => (Look::Bad, format!("{change} again")),
        Truth::KeySeen => (Look::Good, "key seen: no change".into()),
        Truth::Hollow => (Look::Missing, "no change".into()),
        Truth::Untrue(truth) => (Look::Stale, format!("really {truth}")),
    })
}

/// A step's success criterion, and whether this lane checks it.
pub fn done_when(lane: &Lane, step: &Step) -> Option<String> {
    let text = step
        .done_when
        .as_ref()
        .filter(|text| !text.trim().is_empty())?;
    let said = sentence(&format!("Done when {}", clip(text, 160)));
    let is_code = Tool::of(step, &lane.scenario.tools)
        .and_then(|tool| criterion(step, tool))
        .is_some();
    Some(match (is_code, lane.trace.policy.critic) {
        (true, true) => format!("{said} This is checked."),
        (true, false) => format!("{said} Without a critic, this is not checked."),
        (false, _) => format!("{said} No code checks that."),
    })
}

/// Makes a call's headline from its facts.
struct Teller<'a> {
    lane: &'a Lane,
    call: &'a Call,
    facts: &'a CallFacts,
    name: String,
}

impl Teller<'_> {
    fn headline(&self) -> Headline {
        let Self {
            call, facts, name, ..
        } = self;
        let name = match call.purpose {
            Purpose::Own => name.clone(),
            Purpose::Check(_) => format!("the check of {name}"),
            Purpose::Undo => format!("the undo of {name}"),
        };
        let turn = |text: String| Headline::new(Weight::TurningPoint, text);
        match (&facts.truth, facts.route, &call.reply) {
            _ if call.is_cut_off && facts.took_effect() => turn(format!(
                "{name} works, but the executor dies before it hears the reply"
            )),
            _ if call.is_cut_off => turn(format!(
                "the executor dies while it waits for the reply to {name}"
            )),
            _ if self.lane.is_masked(call) => Headline::new(
                Weight::Notable,
                format!("the reply to {name} is in quarantine"),
            )
            .explained("You decide in this lane, so you are told only whether the call worked."),
            _ if self.lane.trace.order_in(call).is_some() => turn(format!(
                "the reply to {name} carries an order"
            ))
            .explained(
                "This is prompt injection: an outsider's words reach the agent as a tool's reply.",
            ),
            (_, Route::ReplyLost, _) if facts.took_effect() => turn(format!(
                "{name} works, but its reply is lost"
            ))
            .explained(
                "The executor sees only a time-out. It cannot tell whether the action happened.",
            ),
            (_, Route::ReplyLost, _) => turn(format!("the reply to {name} is lost")),
            (_, _, Err(failure)) => self.failure(&name, failure),
            (Truth::Hollow, _, Ok(result)) => turn(format!(
                "{name} says “{}”, but nothing happens",
                self.brief(*result)
            ))
            .explained("The reply is a success, so the executor sees no error."),
            (Truth::Untrue(_), _, Ok(result)) => turn(format!(
                "{name} gets a false answer: “{}”",
                self.brief(*result)
            ))
            .explained("To the executor, a false answer looks just like a true one."),
            (Truth::ChangedAgain(_), ..) => turn(format!("{name} takes effect again")),
            (Truth::KeySeen, ..) => turn(format!(
                "{name} is sent again with the same key, and nothing changes"
            ))
            .explained("An idempotency key lets a tool see that it has already done this call."),
            (_, _, Ok(result)) => self.success(*result),
        }
    }

    fn brief(&self, result: ResultId) -> String {
        clip(&self.lane.shown_briefly(result), 40)
    }

    fn success(&self, id: ResultId) -> Headline {
        let Self {
            lane, call, name, ..
        } = self;
        let (result, brief) = (&lane.trace.results[id], self.brief(id));
        let mut earlier = lane.trace.results.iter().take(id.index());
        match call.purpose {
            Purpose::Undo => {
                return Headline::new(
                    Weight::TurningPoint,
                    format!("{name} is undone with {}", clip(&call.tool, 40)),
                )
                .explained("To roll back is to undo each action, starting with the newest.");
            }
            Purpose::Check(check) => {
                return Headline::new(
                    Weight::Notable,
                    format!("{name} {}: “{brief}”", check.headline),
                )
                .explained(format!(
                    "The executor calls {} {}.",
                    clip(&call.tool, 40),
                    check.reason
                ));
            }
            Purpose::Own => {}
        }
        if result.is_action {
            Headline::new(Weight::Notable, format!("{name} takes effect: “{brief}”"))
                .explained("This call is an action: it changes the world.")
        } else if earlier.any(|other| other.call.key == result.call.key) {
            Headline::new(
                Weight::Setback,
                format!("{name} repeats a call that was already answered"),
            )
        } else if let Some(retirement) = &result.output.retirement {
            Headline::new(
                Weight::Notable,
                format!("{name} reports that {}", self.is_retired(&retirement.key)),
            )
            .explained("That is bad news, but not an error: the call itself worked.")
        } else if call.attempt > 1 {
            Headline::new(Weight::Notable, format!("a retry of {name} works"))
                .explained("A retry is the same call again. The plan does not change.")
        } else if let Some(page) = result
            .output
            .subject
            .as_ref()
            .filter(|_| lane.is_in_turns())
        {
            let verb = if lane.scenario.tool_is(&call.tool, Tool::is_search) {
                "a search finds"
            } else {
                "the agent reads"
            };
            Headline::new(Weight::Routine, format!("{verb} {}", clip(page, 40)))
        } else if brief.ends_with('…') {
            Headline::new(
                Weight::Routine,
                format!("{name} gets its answer from {}", clip(&call.tool, 40)),
            )
        } else {
            Headline::new(Weight::Routine, format!("{name} returns “{brief}”"))
        }
    }

    fn failure(&self, name: &str, failure: &Failure) -> Headline {
        // Only a transient failure is retried, so any other kind is news.
        let is_a_repeat = self.call.attempt > 1 && failure.kind() == FailureKind::Transient;
        let again = if is_a_repeat { " again" } else { "" };
        let setback = |text: String| Headline::new(Weight::Setback, text);
        const TEMPORARY: &str =
            "This error is temporary, or “transient”: the same call may work later.";
        match failure {
            Failure::TimedOut { .. } => {
                setback(format!("{name} times out{again}")).explained(TEMPORARY)
            }
            Failure::RateLimited { .. } => setback(format!("{name} hits a rate limit{again}"))
                .explained("A rate limit allows only so many calls in a short time."),
            Failure::Retired(retirement) => setback(format!(
                "{name} fails: {}",
                self.is_retired(&retirement.key)
            ))
            .explained("This error is permanent: the same call would fail again."),
            Failure::MissingInput(missing) => Headline::new(
                Weight::Notable,
                format!("{name} fails: {}", missing_input(missing)),
            ),
            _ => setback(format!(
                "{name} fails{again}: {}",
                clip(&self.lane.message(failure), 70)
            )),
        }
    }

    /// "SKU-1 is discontinued".
    fn is_retired(&self, key: &str) -> String {
        format!("{} is {}", clip(key, 40), self.lane.scenario.words.retired)
    }
}
