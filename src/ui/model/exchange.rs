//! A prompt, and the way to get a reply to it.

use super::connection::{ModelTask, RequestState, use_connection};
use crate::data::words::clip;
use crate::ui::browser::files;
use crate::ui::store::use_store;
use crate::ui::widgets::{Button, ButtonLook, Details, ScrollPane, TextArea};
use leptos::prelude::*;
use leptos::task::spawn_local;

const MOST_SHOWN: usize = 20_000;

#[component]
pub fn Quoted(#[prop(into)] name: String, #[prop(into)] text: Signal<String>) -> impl IntoView {
    view! {
        <ScrollPane name class="quoted code">
            {move || clip(&text.read(), MOST_SHOWN)}
        </ScrollPane>
    }
}

#[component]
pub fn AskButton(
    task: ModelTask,
    #[prop(optional)] look: ButtonLook,
    children: Children,
) -> impl IntoView {
    let connection = use_connection();
    view! {
        <Button
            look
            small=true
            disabled=move || connection.state.read().is_busy()
            on_press=move || connection.start(task)
        >
            {children()}
        </Button>
    }
}

/// What the last request is doing, or why it failed.
#[component]
pub fn RequestStatus() -> impl IntoView {
    let connection = use_connection();
    let state = connection.state;
    let message = move || match state.get() {
        RequestState::Idle => String::new(),
        RequestState::Asking => "Asking the model…".into(),
        RequestState::Retrying { seconds } => {
            format!("The server is busy. Trying again in {seconds} s…")
        }
        RequestState::Failed { message, .. } => message,
    };
    let reply = Memo::new(move |_| {
        if let RequestState::Failed { reply, .. } = state.get() {
            reply
        } else {
            String::new()
        }
    });
    view! {
        <div class="inline">
            <p
                class=move || if state.read().is_busy() { "muted" } else { "complaint bad" }
                role="status"
            >
                {message}
            </p>
            <Show when=move || state.read().is_busy()>
                <Button
                    small=true
                    on_press=move || connection.stop(RequestState::failed("Cancelled."))
                >
                    "Cancel"
                </Button>
            </Show>
        </div>
        <Show when=move || !reply.read().is_empty()>
            <Details summary="What came back">
                <Quoted name="What came back" text=reply />
            </Details>
        </Show>
    }
}

#[component]
pub fn Exchange(task: ModelTask, reply: RwSignal<String>) -> impl IntoView {
    let connection = use_connection();
    let asked = use_store().select(move |session| task.prompt(session));
    let prompt = Memo::new(move |_| {
        asked
            .read()
            .as_ref()
            .map(|prompt| prompt.text(!connection.is_set()))
            .unwrap_or_default()
    });
    view! {
        <Show when=move || asked.read().is_some()>
            <Show
                when=move || connection.is_set()
                fallback=move || view! { <ByHand task prompt reply /> }
            >
                <Details summary="The prompt">
                    <Quoted name="Prompt" text=prompt />
                </Details>
                <div class="buttons">
                    <AskButton task look=ButtonLook::Primary>
                        "Ask the model"
                    </AskButton>
                </div>
            </Show>
            <RequestStatus />
        </Show>
    }
}

#[component]
fn ByHand(task: ModelTask, prompt: Memo<String>, reply: RwSignal<String>) -> impl IntoView {
    let connection = use_connection();
    let copy = move || {
        let prompt = prompt.get();
        spawn_local(async move {
            if !files::copy(&prompt).await {
                connection.stop(RequestState::failed(
                    "The browser would not copy. Select the prompt instead.",
                ));
            }
        });
    };
    let submit = move || {
        if connection.paste(task, &reply.get()) {
            reply.set(String::new());
        }
    };
    view! {
        <Quoted name="Prompt" text=prompt />
        <div class="inline">
            <Button small=true on_press=copy>
                "Copy the prompt"
            </Button>
            <p class="hint">"Give it to any chat, and paste the reply here."</p>
        </div>
        <TextArea
            name="The model's reply"
            value=reply
            on_input=move |typed: String| reply.set(typed)
        />
        <div class="buttons">
            <Button
                look=ButtonLook::Primary
                small=true
                disabled=move || reply.read().trim().is_empty()
                on_press=submit
            >
                "Use this reply"
            </Button>
        </div>
    }
}
