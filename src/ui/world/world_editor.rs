//! The World tab.

use super::change_marker::ChangeMarker;
use super::records::{Facts, Records};
use super::tools::Tools;
use crate::editing::Edit;
use crate::ui::store::use_store;
use crate::ui::widgets::{CheckedInput, Field, ScrollPane};
use leptos::prelude::*;

const MOST_CHANGES_SHOWN: usize = 60;

#[component]
pub fn WorldEditor() -> impl IntoView {
    let store = use_store();
    let changes = move || store.scenario.read().changes.len().min(MOST_CHANGES_SHOWN);
    view! {
        <ScrollPane name="World" class="tab-page stack">
            <p class="hint">
                "This is the world as each run finds it. Both lanes run again as you edit."
            </p>
            // A goal with fields is checked by them, so only one without any can be reworded freely.
            <Show when=move || store.scenario.read().goal.fields.is_empty()>
                <Field label="Goal">
                    <CheckedInput
                        name="Goal"
                        value=move || store.scenario.read().goal.text.to_string()
                        on_input=move |typed: String| store.type_edit(Edit::SetGoal(typed.into()))
                    />
                </Field>
            </Show>
            <Show when=move || { changes() > 0 }>
                <h3>"Changes during the run"</h3>
                <For each=move || 0..changes() key=|change| *change let:change>
                    <ChangeMarker change />
                </For>
            </Show>
            <Records />
            <Tools />
            <Facts />
        </ScrollPane>
    }
}
