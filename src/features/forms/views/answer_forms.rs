//! The dialogs in which a learner revises a plan, or takes an agent's turn.

use crate::playground::context::{use_panels, use_store};
use crate::playground::critic::unread_warning;
use crate::playground::session::Command;
use crate::widgets::{Button, ButtonLook, ErrorMessage, Field, ScrollPane, Select, TextArea};
use engine::agent::{Turn, todos};
use engine::data::words::count;
use engine::data::{Text, Value, to_json};
use engine::narration::{Speaker, context, trace_line};
use engine::run::{Answer, Ask, Objection, Question};
use engine::scenario::Side;
use leptos::prelude::*;

const RESULTS_SHOWN: usize = 8;
const OBJECTIONS_SHOWN: usize = 6;

#[component]
pub fn RevisionForm(
    side: Side,
    /// What has been typed, with the fingerprint of the question that it answers.
    revision: RwSignal<Option<(u32, String)>>,
) -> impl IntoView {
    let (store, panels) = (use_store(), use_panels());
    let lane = store.lane(side);
    let question = Memo::new(move |_| lane.read().trace.question().cloned());
    let objections = move || -> Vec<Objection> {
        question
            .get()
            .map_or_else(Vec::new, |question| question.objections().to_vec())
    };
    let text = move || match (question.get(), revision.get()) {
        (Some(question), Some((fingerprint, typed))) if fingerprint == question.fingerprint => {
            typed
        }
        (
            Some(Question {
                ask:
                    Ask::Decision {
                        unfinished,
                        rejections,
                    },
                ..
            }),
            _,
        ) => rejections
            .last()
            .map_or(&unfinished, |last| &last.input.text)
            .to_string(),
        _ => String::new(),
    };
    let submit = move || {
        if let Some(question) = question.get() {
            store.send(Command::Answer(
                side,
                question.answer(Answer::Revise, &text()),
            ));
        }
        if objections().is_empty() {
            revision.set(None);
            panels.close_dialog();
        }
    };
    let problem = move || {
        let said: Vec<String> = objections()
            .iter()
            .take(OBJECTIONS_SHOWN)
            .map(ToString::to_string)
            .collect();
        (!said.is_empty()).then(|| format!("It is rejected. {}", said.join(" ")))
    };
    let unread = move || unread_warning(&store.scenario.read(), &text());
    let results = move || {
        let lane = lane.read();
        let calls: Vec<usize> = (0..=lane.last_moment())
            .filter(|&at| lane.trace.events[at].call().is_some())
            .collect();
        let latest = &calls[calls.len().saturating_sub(RESULTS_SHOWN)..];
        latest
            .iter()
            .map(|&at| trace_line(&lane, at))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let budget = move || match lane.read().trace.replans_left() {
        0 => "The budget is spent, so another revision makes the executor give up.".into(),
        left => format!(
            "Edit only the steps that have not finished. You have {} left, and a rejected revision costs none.",
            count(left, "replan")
        ),
    };
    let tools = move || {
        let scenario = store.scenario.read();
        let calls = scenario
            .tools
            .iter()
            .map(|(name, tool)| format!("{name}({})", tool.parameters().join(", ")));
        format!("Tools: {}", calls.collect::<Vec<_>>().join(", "))
    };
    view! {
        <ScrollPane name="So far" class="quoted code">
            {results}
        </ScrollPane>
        <p>{budget}</p>
        <TextArea
            name="Remaining steps"
            value=text
            on_input=move |typed: String| {
                revision.set(question.get().map(|question| (question.fingerprint, typed)))
            }
        />
        <p class="hint">{tools}</p>
        <ErrorMessage message=unread />
        <ErrorMessage message=problem />
        <div class="buttons">
            <Button look=ButtonLook::Primary on_press=submit>
                "Submit the revision"
            </Button>
        </div>
    }
}

#[component]
pub fn CallForm(side: Side, argument: RwSignal<String>) -> impl IntoView {
    const LIST_HINT: &str = "Write one task on each line. Start a line with [x] if it is done, or [>] if it is under way.";
    let (store, panels) = (use_store(), use_panels());
    let lane = store.lane(side);
    let options = Signal::derive(move || {
        let lane = lane.read();
        let list = lane.trace.policy.todos.then(|| Text::from(todos::TOOL));
        list.into_iter()
            .chain(lane.scenario.tools.keys().cloned())
            .map(|name| (name.clone(), name.to_string()))
            .collect::<Vec<_>>()
    });
    let tool = RwSignal::new(
        options
            .read_untracked()
            .first()
            .map(|(name, _)| name.clone())
            .unwrap_or_default(),
    );
    let latest = move || {
        let mut lines = context(&lane.read(), usize::MAX).into_iter();
        lines
            .rfind(|line| matches!(line.speaker, Speaker::Tool | Speaker::User))
            .map(|line| line.text)
    };
    let call = move || {
        let turn = Turn::calling("", &tool.get(), Value::text(argument.get().trim()));
        let input = lane
            .get()
            .trace
            .question()
            .map(|question| question.answer(Answer::Continue, &to_json(&turn)));
        if let Some(input) = input {
            store.send(Command::Answer(side, input));
        }
        argument.set(String::new());
        panels.close_dialog();
    };
    view! {
        <ScrollPane name="The latest message" class="quoted">
            {latest}
        </ScrollPane>
        <Field label="Tool">
            <Select
                name="Tool"
                options
                value=tool.into()
                on_change=Callback::new(move |name| tool.set(name))
            />
        </Field>
        <p class="hint">
            {move || {
                store
                    .scenario
                    .read()
                    .tools
                    .get(&tool.get())
                    .map_or(LIST_HINT, |tool| &tool.about)
                    .to_owned()
            }}
        </p>
        <TextArea
            name="Argument"
            value=argument
            on_input=move |typed: String| argument.set(typed)
        />
        <div class="buttons">
            <Button look=ButtonLook::Primary on_press=call>
                "Make the call"
            </Button>
        </div>
    }
}
