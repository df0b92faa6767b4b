//! The ways into the viewer, beside dropping a file.

use super::store::{LogStore, use_logs};
use crate::browser::files;
use crate::features::logs::read_paced;
use crate::playground::context::use_store;
use crate::playground::session::Edit;
use crate::widgets::{
    Button, ButtonLook, ErrorMessage, FileButton, Job, JobStatus, NoticeBar, TextArea,
};
use engine::data::{Pace, Text, limits};
use leptos::ev::ClipboardEvent;
use leptos::prelude::*;

const PASTED: &str = "Pasted log";

async fn open(logs: LogStore, name: &str, text: &str, pace: Pace<'_>) -> Result<(), String> {
    let log = read_paced(text, pace)
        .await
        .map_err(|error| format!("This log cannot be read. {error}"))?;
    logs.show(name, log);
    Ok(())
}

#[component]
pub fn LogForm() -> impl IntoView {
    let (logs, job) = (use_logs(), Job::default());
    let (typed, problem) = (RwSignal::new(String::new()), RwSignal::new(None));
    let open_text = move |text: String| {
        problem.set(None);
        job.start(async move |pace| {
            if let Err(error) = open(logs, PASTED, &text, pace).await {
                problem.set(Some(error));
                if text.len() <= limits::TEXT_BYTES {
                    typed.set(text);
                }
            }
        });
    };
    // A box would take seconds to lay out a large log, so it gets only a short one that has to be mended.
    let paste = move |event: ClipboardEvent| {
        let pasted = event
            .clipboard_data()
            .and_then(|data| data.get_data("text").ok());
        if let Some(pasted) = pasted.filter(|_| typed.read().is_empty()) {
            event.prevent_default();
            open_text(pasted);
        }
    };
    let choose = move |mut chosen: Vec<gloo::file::File>| {
        let Some(file) = chosen.pop() else { return };
        problem.set(None);
        job.start(async move |pace| {
            let opened = match files::read_text(&file).await {
                Ok(text) => open(logs, &file.name(), &text, pace).await,
                Err(error) => Err(error.to_string()),
            };
            problem.try_set(opened.err());
        });
    };
    view! {
        <p>
            "Step through what your own agent did, and see the lessons' failures in it. A log stays in this tab's memory: it is neither sent nor saved."
        </p>
        <TextArea
            name="Log"
            value=typed
            on_input=move |text: String| typed.set(text)
            on:paste=paste
            attr:placeholder="Paste a log here"
        />
        <ErrorMessage message=problem />
        <JobStatus job />
        <div class="buttons">
            <Button look=ButtonLook::Primary on_press=move || open_text(typed.get())>
                "Open the log"
            </Button>
            <FileButton on_choose=choose>"Choose a file"</FileButton>
        </div>
        <p class="hint">
            "It reads JSON or JSON Lines of up to 50 MB: messages from OpenAI, Anthropic, Gemini, LangChain, Pydantic AI and Vercel's AI SDK; runs from the OpenAI Agents SDK, smolagents, Inspect AI and AgentDojo; ATIF; OpenTelemetry and OpenInference spans; and Replan's own traces."
        </p>
    }
}

/// The choices for a log that was pasted into the plan editor.
#[component]
pub fn PastedLog() -> impl IntoView {
    let (store, logs) = (use_store(), use_logs());
    let choices = move |text: Text| {
        let (text, problem) = (StoredValue::new(text), RwSignal::new(None));
        let job = Job::default();
        let view_it = move || {
            job.start(async move |pace| {
                problem.try_set(open(logs, PASTED, &text.get_value(), pace).await.err());
            });
        };
        let use_it = move || {
            store.edit(Edit::SetPlan(text.get_value()));
            logs.pasted.set(None);
        };
        view! {
            <NoticeBar
                text="That looks like the log of a run. A log may hold private data, so it has not been pasted or saved."
                on_dismiss=move || logs.pasted.set(None)
            >
                <ErrorMessage message=problem />
                <Button look=ButtonLook::Primary small=true on_press=view_it>
                    "Open it as a log"
                </Button>
                <Button small=true on_press=use_it>
                    "Save it as the plan"
                </Button>
            </NoticeBar>
            <JobStatus job />
        }
    };
    move || logs.pasted.get().map(choices)
}
