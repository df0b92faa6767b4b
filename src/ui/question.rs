//! What a waiting lane asks of the learner: an approval, a decision or a revision.

use super::App;
use super::dialog::Dialog;
use super::fields::complaint;
use super::widgets::*;
use crate::agent::{Turn, todos};
use crate::data::{Text, Value, to_json, words::count};
use crate::present::{Lane, call_text, done_when};
use crate::run::{Answer, Ask, EventKind, Question};
use crate::scenario::Decider;

fn answer(app: App, side: usize, answer: Answer, text: &str) {
    record(app, side, answer, text, Text::default());
    focus_soon(if app.is_asking() {
        ".question button"
    } else {
        ".steppers .next"
    });
}

/// `reply` is what a model wrote, if one did.
pub fn record(app: App, side: usize, answer: Answer, text: &str, reply: Text) {
    let Some(mut answered) = app.bench.read().with_answer(side, answer, text) else {
        return;
    };
    if let Some(input) = answered.answers[side].last_mut() {
        input.reply = reply;
    }
    let moment = app.moment();
    app.edit_setup(|setup| *setup = answered);
    let is_rejection = |moment: usize| {
        let rejects = |lane: &std::sync::Arc<Lane>| {
            lane.trace
                .events
                .get(moment)
                .is_some_and(|event| matches!(event.kind, EventKind::RevisionRejected(_)))
        };
        app.bench.read().comparison.lanes.iter().any(rejects)
    };
    // A rejected revision has been seen in its dialog, so the timeline goes on to what came after it.
    app.go_to(
        (moment + 1..)
            .find(|&next| !is_rejection(next))
            .unwrap_or(moment),
    );
}

pub fn card(app: App, side: usize, lane: &Lane, question: &Question) -> View {
    let reply = |class: &'static str, label: &str, given: Answer| {
        button(class, label).on(move || answer(app, side, given, ""))
    };
    let mut parts = match &question.ask {
        Ask::Approval { step, args, effect } => {
            let step = &lane.trace.versions[lane.trace.replans()].plan.steps[*step];
            let purpose = effect
                .iter()
                .map(|effect| format!("If it works: {}.", crate::data::words::clip(effect, 200)))
                .chain(done_when(step));
            vec![
                el(
                    "p",
                    "",
                    vec![
                        bold("May it call "),
                        span("code", call_text(step.tool_name(), args)),
                        bold("?"),
                    ],
                ),
                paragraph("muted", purpose.collect::<Vec<_>>().join(" ")),
                div(
                    "answers",
                    vec![
                        reply("small primary", "Approve", Answer::Approve),
                        reply("small", "Decline", Answer::Decline),
                    ],
                ),
            ]
        }
        _ if lane.trace.policy.decider == Decider::Model => super::model_panel::waiting(app, side),
        Ask::Turn => vec![
            bold("You are the agent. What now?"),
            div(
                "answers",
                vec![
                    button("small", "Call a tool")
                        .on(move || app.dialog.set(Some(Dialog::Call(side)))),
                    reply("small", "Done", Answer::Done),
                ],
            ),
        ],
        Ask::Decision { .. } => vec![
            bold("You are the replanner. What now?"),
            div(
                "answers",
                vec![
                    reply("small", "Continue", Answer::Continue),
                    button("small", "Revise")
                        .on(move || app.dialog.set(Some(Dialog::Revise(side)))),
                    reply("small", "Done", Answer::Done),
                    reply("small", "Stop", Answer::Stop),
                ],
            ),
            paragraph(
                "muted",
                "Continue with the plan, revise what remains, say that the goal is met, or stop because it cannot be.",
            ),
        ],
    };
    if app.bench.read().setup().answers[side].len() > lane.trace.inputs_used {
        parts.push(paragraph(
            "muted",
            "An edit has changed this question, so the earlier answers from here on no longer apply.",
        ));
    }
    aria("group", "Your turn", "question", parts)
}

/// `typed` outlives the dialog, so closing it loses nothing. It is tied to the question by its fingerprint.
pub fn revision(app: App, side: usize, typed: RwSignal<Option<(u32, String)>>) -> View {
    live(move || {
        let bench = app.bench.read();
        let lane = &bench.comparison.lanes[side];
        let Some(&Question {
            fingerprint,
            ask:
                Ask::Decision {
                    ref draft,
                    ref objections,
                },
            ..
        }) = lane.trace.question()
        else {
            return nothing();
        };
        let text = typed
            .get()
            .filter(|(question, _)| *question == fingerprint)
            .map_or_else(|| draft.to_string(), |(_, text)| text);
        let left = lane.trace.replans_left();
        let budget = match left {
            0 => "The budget is spent, so another revision ends the run as gave up.".into(),
            _ => format!(
                "Finished steps are kept. Edit the rest: {} left, and a rejected one is free.",
                count(left, "replan")
            ),
        };
        let results = (0..=lane.last_moment())
            .rev()
            .filter(|&at| lane.trace.events[at].call().is_some())
            .take(8)
            .collect::<Vec<_>>();
        let tools = lane
            .scenario
            .tools
            .iter()
            .map(|(name, tool)| format!("{name}({})", tool.parameters().join(", ")));
        let submitted = text.clone();
        let submit = button("primary", "Submit the revision").on(move || {
            answer(app, side, Answer::Revise, &submitted);
            let bench = app.bench.read();
            let question = bench.comparison.lanes[side].trace.question();
            if !matches!(question, Some(Question { ask: Ask::Decision { objections, .. }, .. }) if !objections.is_empty()) {
                typed.set(None);
                app.dialog.set(None);
            }
        });
        let refusal = (!objections.is_empty()).then(|| {
            format!(
                "The critic rejects it. {}",
                objections
                    .iter()
                    .take(6)
                    .map(ToString::to_string)
                    .collect::<Vec<_>>()
                    .join(" ")
            )
        });
        let parts = vec![
            div(
                "so-far",
                results
                    .into_iter()
                    .rev()
                    .map(|at| paragraph("code", crate::present::trace_line(lane, at)))
                    .collect(),
            ),
            paragraph("", budget),
            text_area(
                "Remaining steps",
                text,
                Box::new(move |text| typed.set(Some((fingerprint, text)))),
            ),
            paragraph(
                "hint",
                format!("Tools: {}", tools.collect::<Vec<_>>().join(", ")),
            ),
            complaint(refusal),
            submit,
        ];
        div("dialog-body", parts)
    })
}

/// One turn of the agent loop, taken by the learner.
pub fn call(app: App, side: usize) -> View {
    let (chosen, argument) = (RwSignal::new(0), RwSignal::new(String::new()));
    live(move || {
        let bench = app.bench.read();
        let (scenario, lane) = (bench.scenario(), &bench.comparison.lanes[side]);
        let list = lane.trace.policy.todos.then(|| todos::TOOL.to_owned());
        let tools: Vec<String> = list
            .into_iter()
            .chain(scenario.tools.keys().map(|name| name.to_string()))
            .collect();
        let tool = tools.get(chosen.get()).cloned().unwrap_or_default();
        let hint = scenario.tools.get(&*tool).map_or(
            "One task a line. Start a line with [x] if it is done, or [>] if it is under way.",
            |tool| &tool.about,
        );
        let last = crate::present::context(lane, lane.last_moment())
            .into_iter()
            .rfind(|line| {
                matches!(
                    line.speaker,
                    crate::present::Speaker::Tool | crate::present::Speaker::User
                )
            });
        let parts = vec![
            paragraph("so-far", last.map(|line| line.text).unwrap_or_default()),
            labelled(
                "field",
                "Tool",
                choice(
                    "Tool",
                    tools,
                    chosen.get(),
                    Box::new(move |number| chosen.set(number)),
                ),
            ),
            paragraph("hint", hint),
            text_area(
                "Argument",
                argument.get(),
                Box::new(move |text| argument.set(text)),
            ),
            button("primary", "Make the call").on(move || {
                let turn = Turn::calling("", &tool, Value::text(argument.get().trim()));
                answer(app, side, Answer::Continue, &to_json(&turn));
                app.dialog.set(None);
            }),
        ];
        div("dialog-body", parts)
    })
}
