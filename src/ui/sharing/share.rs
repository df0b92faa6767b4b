//! A link to the present state.

use super::embedding::Embedding;
use super::saving::save;
use crate::browser::{address, files};
use crate::store::use_store;
use crate::widgets::{Button, ButtonLook, Caution, CheckBox};
use leptos::prelude::*;
use leptos::task::spawn_local;
use replan::course::Control;
use replan::session::Session;
use strum::VariantArray;

/// Chat tools cut links at about this length.
pub const SAFE_LENGTH: usize = 2_000;

#[component]
pub fn ShareOptions() -> impl IntoView {
    let store = use_store();
    let shared = RwSignal::new(store.peek(Session::snapshot));
    let is_lesson = shared.read_untracked().lesson.is_some();
    let has_recordings = store
        .scenario
        .read_untracked()
        .tools
        .values()
        .any(|tool| tool.recorded.is_some());
    let fragment = Memo::new(move |_| store.peek(|session| session.fragment_for(&shared.read())));
    let link = Memo::new(move |_| format!("{}#{}", address::page(), fragment.read()));
    let control = move |&control: &Control| {
        let set = move |is_shown: bool| {
            let hide = &mut shared.write().hide;
            hide.retain(|hidden| **hidden != *control.name());
            hide.extend((!is_shown).then(|| control.name().into()));
        };
        view! {
            <CheckBox
                label=control.title()
                checked=move || !shared.read().hide.contains(&control.name().into())
                on_change=set
            />
        }
    };
    view! {
        <p>
            {if is_lesson {
                "The link opens this lesson from its start."
            } else {
                "The link holds the scenario, both policies, your answers and this moment. It is sent to no server."
            }}
        </p>
        {has_recordings
            .then(|| {
                view! {
                    <Caution>
                        "This scenario holds calls and replies from a log, and so do the link and the code below."
                    </Caution>
                }
            })}
        <Copyable name="Link" text=link look=ButtonLook::Primary />
        <Show when=move || { link.read().len() > SAFE_LENGTH }>
            <div class="inline">
                <Caution>
                    {move || {
                        format!(
                            "This link has {} characters, and chat tools may cut it at about 2,000. A file is safer.",
                            link.read().len(),
                        )
                    }}
                </Caution>
                <Button
                    small=true
                    on_press=move || save(store, "replan.json", &shared.get().write_readably())
                >
                    "Save your work as a file"
                </Button>
            </div>
        </Show>
        <Show when=|| !address::is_served()>
            <p class="hint">
                "This page is a file, so the link works only where that file is in the same place."
            </p>
        </Show>
        <Show when=move || !is_lesson>
            <h3>"What it offers"</h3>
            <div class="options">
                {Control::VARIANTS.iter().map(control).collect_view()}
                <CheckBox
                    label="Open in Present"
                    checked=move || shared.read().present
                    on_change=move |present: bool| shared.write().present = present
                />
            </div>
        </Show>
        <Embedding />
    }
}

#[component]
pub fn Copyable(name: &'static str, text: Memo<String>, look: ButtonLook) -> impl IntoView {
    // The text that was last copied, and whether that worked.
    let (attempt, set_attempt) = signal(None::<(String, bool)>);
    let copy = move || {
        let text = text.get();
        spawn_local(async move {
            let worked = files::copy(&text).await;
            set_attempt.try_set(Some((text, worked)));
        });
    };
    let label = move || match attempt.get().filter(|(copied, _)| *copied == text.get()) {
        Some((_, true)) => "Copied".into(),
        Some((_, false)) => "Select it to copy".into(),
        None => format!("Copy the {}", name.to_lowercase()),
    };
    view! {
        <div class="inline">
            <input
                type="text"
                readonly
                aria-label=name
                prop:value=move || text.read().replace('\n', " ")
                on:focus:target=|event| event.target().select()
            />
            <Button look on_press=copy>
                {label}
            </Button>
        </div>
    }
}
