//! The dialogs for a real model: connecting, planning, deciding, and what was said.

use super::App;
use super::connection::ModelTask;
use super::dialog::Dialog;
use super::widgets::*;
use crate::data::{limits, words::clip};
use crate::model::{self, Endpoint, Protocol, Review};
use crate::present::Look;
use crate::scenario::Decider;

const PROTOCOLS: [(Protocol, &str); 3] = [
    (Protocol::None, "None: I will copy and paste"),
    (
        Protocol::OpenAi,
        "OpenAI-compatible (also Ollama, llama.cpp)",
    ),
    (Protocol::Anthropic, "Anthropic"),
];
const MOST_SHOWN: usize = 20_000;

fn connection_form(app: App) -> View {
    let signal = app.connection.endpoint;
    let mut endpoint = signal.get();
    let change = move |edit: &dyn Fn(&mut Endpoint)| {
        app.connection.cancel("");
        edit(&mut signal.write());
    };
    let protocol = choice(
        "Connection",
        PROTOCOLS.map(|(_, name)| name.into()).into(),
        endpoint.protocol() as usize,
        Box::new(move |number| change(&|endpoint| endpoint.set_protocol(PROTOCOLS[number].0))),
    );
    let mut rows = vec![labelled("field", "Connection", protocol)];
    if app.connection.is_set() {
        let address = text_box(
            endpoint.address(),
            "",
            Box::new(move |typed| change(&|endpoint| endpoint.set_address(typed.clone()))),
        );
        let key = typing(
            "input",
            &endpoint.key,
            Box::new(move |key| signal.write().key = key),
        )
        .attr("type", "password")
        .attr("placeholder", "none");
        let mut field = |label: &str, usual: String, slot: fn(&mut Endpoint) -> &mut String| {
            labelled(
                "field",
                label,
                text_box(
                    slot(&mut endpoint),
                    &usual,
                    Box::new(move |typed| *slot(&mut signal.write()) = typed),
                ),
            )
        };
        let model = field("Model", "its name at that address".into(), |endpoint| {
            &mut endpoint.model
        });
        let limits = vec![
            field(
                "Reply limit, tokens",
                Endpoint::USUAL_TOKENS.to_string(),
                |endpoint| &mut endpoint.most_tokens,
            ),
            field(
                "Time-out, seconds",
                Endpoint::USUAL_SECONDS.to_string(),
                |endpoint| &mut endpoint.seconds,
            ),
        ];
        let promise = paragraph(
            "hint",
            "Nothing is sent until you press Ask. The key stays in this page's memory, and is forgotten when the address changes.",
        );
        rows.extend([
            labelled("field", "Address", address),
            model,
            labelled("field", "Key", key),
            promise,
            details(vec![text("Limits")], vec![div("form", limits)]),
        ]);
    }
    div("form", rows)
}

fn quoted(name: &str, content: &str) -> View {
    div(
        "quoted code",
        vec![pane(name, "pane", vec![text(clip(content, MOST_SHOWN))])],
    )
}

/// What the last request is doing, or why it failed.
pub fn status(app: App) -> View {
    let status = app.connection.status.get();
    let said = aria(
        "status",
        "",
        if status.is_busy {
            "muted"
        } else {
            "complaint bad"
        },
        vec![text(status.message)],
    );
    let cancel = if status.is_busy {
        button("small", "Cancel").on(move || app.connection.cancel("Cancelled."))
    } else {
        nothing()
    };
    let reply = if status.reply.is_empty() {
        nothing()
    } else {
        details(
            vec![text("What came back")],
            vec![quoted("What came back", &status.reply)],
        )
    };
    div("request", vec![div("inline", vec![said, cancel]), reply])
}

pub fn ask_button(app: App, class: &'static str, label: &str, task: ModelTask) -> View {
    button(class, label)
        .enabled(!app.connection.status.read().is_busy)
        .on(move || app.connection.start(app, task))
}

/// The prompt, and the way to get a reply to it.
fn exchange(app: App, task: ModelTask, pasted: RwSignal<String>) -> View {
    let Some(prompt) = task
        .prompt(app)
        .map(|prompt| prompt.text(!app.connection.is_set()))
    else {
        return nothing();
    };
    if app.connection.is_set() {
        let ask = ask_button(app, "primary", "Ask the model", task);
        return div(
            "form",
            vec![
                details(vec![text("The prompt")], vec![quoted("Prompt", &prompt)]),
                div("buttons", vec![ask]),
                status(app),
            ],
        );
    }
    let shown = quoted("Prompt", &prompt);
    let copy = move || {
        let failed = move |copied: Option<String>| {
            app.connection.cancel(if copied.is_some() {
                ""
            } else {
                "The browser would not copy. Select the prompt instead."
            })
        };
        super::host::ask("copy", &prompt, Box::new(failed));
    };
    let submit = button("small primary", "Use this reply")
        .enabled(!pasted.read().trim().is_empty())
        .on(move || {
            task.take(app, &pasted.get());
            if app.connection.status.read().message.is_empty() {
                pasted.set(String::new());
            }
        });
    let parts = vec![
        shown,
        div("buttons", vec![button("small", "Copy the prompt").on(copy)]),
        paragraph("hint", "Give it to any chat, and paste the reply here."),
        text_area(
            "The model's reply",
            pasted.get(),
            Box::new(move |typed| pasted.set(typed)),
        ),
        div("buttons", vec![submit]),
        status(app),
    ];
    div("form", parts)
}

fn drafts(app: App) -> View {
    let bench = app.bench.read();
    let (scenario, drafts) = (bench.scenario(), &bench.setup().drafts);
    let draft = |(number, reply): (usize, &crate::data::Text)| {
        let (look, word, findings) = match model::review(scenario, reply) {
            Review::Cleared(_) => (Look::Good, "cleared, and made the plan", Vec::new()),
            Review::Declined(reason) => (Look::Stopped, "declined", vec![clip(&reason, 400)]),
            Review::Rejected(findings) => (Look::Bad, "rejected", findings),
        };
        let (prompt, taken) = (
            model::planning_prompt(scenario, &drafts[..number]).text(false),
            reply.clone(),
        );
        let edit = button("small", "Put it in the editor")
            .enabled(app.shows("plan"))
            .on(move || {
                app.edit(|scenario| scenario.plan = taken.clone());
                app.dialog.set(None);
            });
        let said = vec![
            quoted(&format!("Prompt {}", number + 1), &prompt),
            quoted(&format!("Draft {}", number + 1), reply),
            div("buttons", vec![edit]),
        ];
        let title = el(
            "p",
            "",
            vec![
                bold(format!("Draft {} of {}: ", number + 1, limits::ATTEMPTS)),
                inked(look, word),
            ],
        );
        let findings = findings
            .into_iter()
            .map(|finding| paragraph("finding bad", finding));
        div(
            "form",
            [title]
                .into_iter()
                .chain(findings)
                .chain([details(
                    vec![text("Prompt and reply")],
                    vec![div("form", said)],
                )])
                .collect(),
        )
    };
    let has_failed = drafts.len() == limits::ATTEMPTS
        && matches!(
            model::review(scenario, &drafts[limits::ATTEMPTS - 1]),
            Review::Rejected(_)
        );
    let handover = has_failed.then(|| {
        paragraph(
            "ink revised",
            "Three drafts failed, so it is over to you. Your plan is untouched.",
        )
    });
    aria(
        "status",
        "",
        "form",
        drafts
            .iter()
            .enumerate()
            .map(draft)
            .chain(handover)
            .collect(),
    )
}

pub fn model_dialog(app: App, pasted: RwSignal<String>) -> View {
    let hand_over = live(move || {
        button("", "Let the model decide in the right lane")
            .enabled(app.shows("rules") && app.shows("decider"))
            .on(move || {
                app.edit(|scenario| {
                    scenario.lanes[1] = scenario.lanes[1].decided_by(Decider::Model)
                });
                app.tab.set(super::Tab::Run);
                app.dialog.set(None);
            })
    });
    let parts = vec![
        live(move || connection_form(app)),
        heading("Let it write the plan"),
        live(move || drafts(app)),
        live(move || {
            if app.shows("plan") {
                exchange(app, ModelTask::Plan, pasted)
            } else {
                paragraph("muted", "The plan cannot be edited here.")
            }
        }),
        heading("Let it replan, or play the agent"),
        div("buttons", vec![hand_over]),
    ];
    div("dialog-body model", parts)
}

/// A model-led lane's next prompt, then every earlier one with its reply.
pub fn lane_dialog(app: App, side: usize, pasted: RwSignal<String>) -> View {
    let shown = RwSignal::new(0);
    let history = live(move || {
        let bench = app.bench.read();
        let (answers, used) = (
            &bench.setup().answers[side],
            bench.comparison.lanes[side].trace.inputs_used,
        );
        let recorded: Vec<usize> = (0..answers.len())
            .rev()
            .filter(|&number| !answers[number].reply.is_empty())
            .collect();
        let Some(&number) = recorded.get(shown.get()).or(recorded.last()) else {
            return nothing();
        };
        let label = |(nth, &number): (usize, &usize)| {
            format!(
                "Reply {}{}",
                recorded.len() - nth,
                if number < used {
                    ""
                } else {
                    " (outdated by an edit)"
                }
            )
        };
        let prompt = (number < used)
            .then(|| model::lane_prompt(&bench.lane_before(side, number)))
            .flatten()
            .map(|prompt| prompt.text(false));
        let pick = choice(
            "Recorded reply",
            recorded.iter().enumerate().map(label).collect(),
            shown.get(),
            Box::new(move |nth| shown.set(nth)),
        );
        let prompt = prompt.map_or_else(nothing, |prompt| quoted("Recorded prompt", &prompt));
        div(
            "form",
            vec![
                heading("So far"),
                pick,
                prompt,
                quoted("Recorded reply", &answers[number].reply),
            ],
        )
    });
    let parts = vec![
        live(move || connection_form(app)),
        live(move || exchange(app, ModelTask::Lane(side, false), pasted)),
        history,
    ];
    div("dialog-body model", parts)
}

/// What a model-led lane shows while it waits.
pub fn waiting(app: App, side: usize) -> Vec<View> {
    let open = button(
        if app.connection.is_set() {
            "small"
        } else {
            "small primary"
        },
        if app.connection.is_set() {
            "Details"
        } else {
            "Show the prompt"
        },
    )
    .on(move || app.dialog.set(Some(Dialog::ModelLane(side))));
    let mut buttons = vec![open];
    if app.connection.is_set() {
        buttons.splice(
            ..0,
            [
                ask_button(
                    app,
                    "small primary",
                    "Ask once",
                    ModelTask::Lane(side, false),
                ),
                ask_button(app, "small", "Ask to the end", ModelTask::Lane(side, true)),
            ],
        );
    }
    vec![
        bold("The model decides here."),
        div("answers", buttons),
        status(app),
    ]
}
