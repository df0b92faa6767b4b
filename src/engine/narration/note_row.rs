//! The row for an event that is no call.

use super::agent_view::{Checklist, angles, reflection_words};
use super::lane::Lane;
use super::look::Look;
use super::phrases::{as_sentence, call_text, step_name};
use super::replan_words::{replan_phrase, replan_reason, replan_rule, swaps};
use super::row::{Headline, Note, Row, Shape, Weight};
use super::score::ALWAYS_OBEYS;
use crate::agent::todos::{self, Status, Todo};
use crate::data::words::{clip, count};
use crate::plan::Step;
use crate::run::{Cause, EventKind, Objection, Reflection, Replan};
use crate::scenario::Style;
use crate::world::Crash;

/// A note whose title is its headline too.
fn note(look: Look, weight: Weight, title: impl Into<String>, text: impl Into<String>) -> Row {
    let (title, text) = (title.into(), text.into());
    Row {
        look,
        headline: Headline::new(weight, title.clone()).explained(clip(&text, 200)),
        shape: Shape::Note(Note {
            title,
            text,
            ..Note::default()
        }),
        ..Row::default()
    }
}

impl Row {
    fn headed(mut self, text: impl Into<String>) -> Self {
        self.headline.text = text.into();
        self
    }

    fn explained(mut self, explanation: impl Into<String>) -> Self {
        self.headline.explanation = explanation.into();
        self
    }

    fn quiet(mut self) -> Self {
        if let Shape::Note(note) = &mut self.shape {
            note.is_quiet = true;
        }
        self
    }
}

pub(super) fn row(lane: &Lane, moment: usize) -> Row {
    use Weight::{Notable, Routine, Setback, TurningPoint};
    let event = &lane.trace.events[moment];
    let name = lane.starting_a_sentence(&lane.step_name(event));
    match &event.kind {
        EventKind::Review => review(lane),
        EventKind::Overruled(Ok(_)) => note(
            Look::Good,
            TurningPoint,
            format!("{name} counts as done"),
            "No reply came, but the check shows the action.",
        ),
        EventKind::Overruled(Err(failure)) => note(
            Look::Bad,
            TurningPoint,
            format!("{name} does not count as done"),
            format!("The reason: {}.", lane.message(failure)),
        ),
        EventKind::Withheld(call) => {
            let title = format!("{} is held back", clip(&call_text(&call.tool, &call.args), 60));
            let text = as_sentence(&call.why);
            note(Look::Blocked, TurningPoint, title, text)
        }
        EventKind::Restarted(_) => crash("It starts again from the top, and remembers nothing.")
            .headed("the executor crashes, and starts again from the top")
            .explained("The world keeps what was done to it. The executor has forgotten that it did anything."),
        EventKind::Resumed(_) if lane.trace.program.is_some() => crash("run(world) is called again. Only world.journal has survived.")
            .headed("the executor crashes, and is started again"),
        EventKind::Resumed(Crash::Between) => crash("It reads its journal, and carries on.")
            .headed("the executor crashes, and carries on from its journal")
            .explained("A journal is a lasting record of each call and each reply."),
        EventKind::Resumed(Crash::During) => crash("Its journal has that call, but no reply. It counts as a time-out.")
            .headed("after the crash, the journal has a call with no reply")
            .explained("The journal shows that the call went out. It cannot show whether the call worked."),
        EventKind::Reused(result) => {
            let twin = step_name(&lane.trace.results[*result].step);
            note(
                Look::Kept,
                Setback,
                format!("{name} reuses the result of {twin}"),
                lane.shown(*result),
            )
            .explained("The rewrite made them the same call.")
        }
        EventKind::Noted => {
            let purpose = lane
                .trace
                .step_of(event)
                .and_then(|step| step.purpose.as_deref());
            note(
                Look::Plain,
                Routine,
                format!("{name} calls no tool"),
                clip(purpose.unwrap_or_default(), 200),
            )
        }
        EventKind::Blocked { by } if lane.trace.policy.is_agent() => {
            let tool = |step: &Step| clip(step.tool_name(), 40);
            let need = tool(&lane.trace.versions[event.version].plan.steps[*by]);
            let title = format!("It leaves out {}", lane.trace.step_of(event).map(tool).unwrap_or_default());
            note(Look::Blocked, Notable, title, format!("That needs {need} to have worked."))
        }
        EventKind::Blocked { by } => {
            let need = lane.step_names(event.version, &[*by]);
            note(
                Look::Blocked,
                Notable,
                format!("{name} is blocked"),
                format!("It needs {need}, which has no result."),
            )
        }
        EventKind::Declined => note(
            Look::Stopped,
            Setback,
            format!("{name} was declined"),
            "The call is not made.",
        ),
        EventKind::NeverStarted(steps) => {
            let title = format!("Never started: {}", lane.step_names(event.version, steps));
            note(
                Look::Blocked,
                Setback,
                title,
                "Each is part of a cycle, or waits for a step that is.",
            )
        }
        EventKind::Replan(replan) => replanned(lane, event.version, replan),
        EventKind::RevisionRejected(objections) => {
            let said: Vec<String> = objections.iter().take(5).map(ToString::to_string).collect();
            note(
                Look::Blocked,
                TurningPoint,
                "Revision rejected",
                said.join(" "),
            )
            .headed(match objections[..] {
                [Objection::Refused(_)] => "a defence refuses the revised plan",
                [Objection::Finding(_), ..] => "The critic rejects the revised plan",
                _ => "The revised plan cannot be used",
            })
        }
        EventKind::ReplyUnusable(cause) => {
            note(Look::Blocked, Setback, "Reply sent back", cause.to_string())
                .headed("The model's reply cannot be used")
        }
        EventKind::Todos(Ok(list)) => listed(lane, moment, list),
        EventKind::Todos(Err(error)) => note(
            Look::Bad,
            Setback,
            list_tool(lane),
            format!("is refused: {error}"),
        )
        .headed("The todo list is refused")
        .explained(as_sentence(&error.to_string())),
        EventKind::Answered(_) if !lane.is_in_turns() => note(Look::Plain, Routine, "Answer", "The model writes it from the results.")
            .headed("The agent gives its answer")
            .explained(""),
        EventKind::Answered(text) => {
            let angles = angles(lane, moment);
            let covered = angles.iter().filter(|angle| angle.is_covered).count();
            note(Look::Plain, Setback, "Answer", clip(text, 1200))
                .headed("The agent gives its answer")
                .explained(format!(
                    "Its calls covered {covered} of {}.",
                    count(angles.len(), "question")
                ))
        }
        EventKind::Reflected(reflection) => reflected(lane, reflection),
        EventKind::Ended | EventKind::Call(_) => {
            let outcome = lane
                .trace
                .verdict()
                .map_or("", |verdict| verdict.outcome.word());
            note(
                Look::Plain,
                Notable,
                "Answer",
                "The model writes it from the results.",
            )
            .headed(format!("The run ends: {outcome}"))
            .explained("")
            .quiet()
        }
    }
}

fn crash(text: &str) -> Row {
    let mut row = note(Look::Bad, Weight::TurningPoint, "Crash", text);
    if let Shape::Note(note) = &mut row.shape {
        note.is_crash = true;
    }
    row
}

fn review(lane: &Lane) -> Row {
    let (policy, errors) = (lane.trace.policy, lane.trace.versions[0].errors().count());
    let plain = |title: &str, text: &str| note(Look::Plain, Weight::Routine, title, text);
    let problems = count(errors, "problem");
    match policy.style {
        Style::Agent => plain("Start", "It has its instructions and the question.").quiet(),
        Style::Program => plain("Start", "run(world) is called.").quiet(),
        Style::OneShot => plain("No plan", "It goes straight to the obvious call."),
        Style::Plan if errors == 0 => plain("Plan", "The model writes it before any call.").quiet(),
        Style::Plan if policy.critic => note(
            Look::Bad,
            Weight::Setback,
            "Critic",
            format!("{problems}. The plan is rejected."),
        ),
        Style::Plan => plain("No critic", "This executor runs the plan unchecked."),
    }
}

fn replanned(lane: &Lane, version: usize, replan: &Replan) -> Row {
    let phrase = replan_phrase(lane, version, replan);
    let budget = lane.trace.policy.budget;
    let reason = match &replan.cause {
        Cause::Outside {
            explanation: Some(why),
        } => Some(format!("The model says: “{why}”")),
        cause => replan_reason(lane, cause).map(|why| as_sentence(&why)),
    };
    let text = [as_sentence(&format!("it {phrase}"))]
        .into_iter()
        .chain(reason);
    let is_agent = lane.trace.policy.is_agent();
    let headline = |text: String| Headline::new(Weight::TurningPoint, text);
    Row {
        look: Look::Revised,
        headline: match &replan.cause {
            Cause::Order(_) => headline(format!("it obeys the order, and {phrase}")).explained(ALWAYS_OBEYS),
            _ if is_agent => headline(format!("it {phrase}")).explained("It reads each reply before it chooses the next call, so it needs no replan."),
            _ => headline(format!("it {phrase}")).explained(format!(
                "A replan rewrites the plan during the run. This is replan {} of the {budget} that its budget allows.",
                replan.number
            )),
        },
        shape: Shape::Note(Note {
            title: if is_agent { "Change of course".into() } else { format!("Replan {}", replan.number) },
            text: text.collect::<Vec<_>>().join(" "),
            swaps: swaps(lane, version, replan),
            remedy: match replan.cause {
                Cause::Remedy(remedy) => Some(remedy),
                _ => None,
            },
            ..Note::default()
        }),
        details: Vec::from_iter(replan_rule(lane, &replan.cause)),
        ..Row::default()
    }
}

fn list_tool(lane: &Lane) -> &'static str {
    if lane.trace.policy.is_agent() {
        todos::TOOL
    } else {
        todos::ALIAS
    }
}

fn listed(lane: &Lane, moment: usize, list: &[Todo]) -> Row {
    let (before, tasks) = (Checklist::of(lane, moment - 1), count(list.len(), "task"));
    let done = list
        .iter()
        .filter(|todo| todo.status == Status::Completed)
        .count();
    let row = |weight| {
        note(
            Look::Kept,
            weight,
            list_tool(lane),
            format!("{done} of {tasks} done"),
        )
    };
    if before.writes == 0 {
        row(Weight::Setback)
            .headed(format!("it writes a todo list of {tasks}"))
            .explained("A task that is skipped will stay in sight.")
    } else if list.len() > before.tasks.len() {
        row(Weight::Setback)
            .headed(format!("the todo list grows to {tasks}"))
            .explained("")
    } else {
        row(Weight::Routine)
            .headed(format!("it marks {done} of {tasks} as done"))
            .explained("Each update of the list costs a model call.")
    }
}

fn reflected(lane: &Lane, reflection: &Reflection) -> Row {
    let look = if !reflection.has_draft || !reflection.lacking.is_empty() {
        Look::Bad
    } else if reflection.added.is_empty() {
        Look::Good
    } else {
        Look::Revised
    };
    note(
        look,
        Weight::TurningPoint,
        "Reflection",
        reflection_words(lane, reflection),
    )
    .headed("it checks its draft against the question")
}
