//! The whole scenario as text, for the options that no form has.

use crate::features::world_editor::JsonDraft;
use crate::playground::context::use_store;
use crate::playground::editor::select_span;
use crate::widgets::{Button, ButtonLook};
use leptos::html::Textarea;
use leptos::prelude::*;

#[component]
pub fn ScenarioJson() -> impl IntoView {
    let (store, area) = (use_store(), NodeRef::<Textarea>::new());
    let draft = store.select(JsonDraft::of);
    // What was typed keeps its layout for as long as the scenario is what that text made it.
    let typed = RwSignal::new(None::<(String, String)>);
    let text = move || {
        let written = draft.get().text;
        typed
            .get()
            .filter(|(_, made)| *made == written)
            .map_or(written, |(typed, _)| typed)
    };
    let send = move |text| {
        _ = store.update(|session| JsonDraft::type_in(session, text, js_sys::Date::now()))
    };
    let input = move |text: String| {
        send(Some(text.clone()));
        typed.set(Some((text, draft.get().text)));
    };
    let locate = move || {
        if let Some((area, span)) = area
            .get()
            .zip(draft.get().error.and_then(|error| error.span))
        {
            select_span(&area, &draft.read().text, span);
        }
    };
    view! {
        <p class="hint">
            "The forms and both lanes follow as you type. Text with a mistake is kept here, and has no effect."
        </p>
        <Show when=move || draft.read().outdated.is_some()>
            <p>
                "You left a draft with a mistake here, before your later edits. Typing below drops it. "
                <Button look=ButtonLook::Link on_press=move || send(draft.get().outdated)>
                    "Go on with that draft instead"
                </Button>
            </p>
        </Show>
        <textarea
            node_ref=area
            class="text-area json"
            spellcheck="false"
            autocapitalize="off"
            aria-label="Scenario JSON"
            aria-invalid=move || draft.read().error.is_some().to_string()
            prop:value=text
            on:input:target=move |event| input(event.target().value())
        ></textarea>
        <div role="status">
            <ShowLet some=move || draft.get().error let:error>
                <p class="feedback bad">
                    {error.to_string()} " " <Button look=ButtonLook::Link on_press=locate>
                        "Go there"
                    </Button> " · " <Button look=ButtonLook::Link on_press=move || send(None)>
                        "Go back to the last that worked"
                    </Button>
                </p>
            </ShowLet>
        </div>
    }
}
