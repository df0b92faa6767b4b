//! Turns the present state into a lesson.

use crate::course::{Control, Recipe};
use crate::present::Look;
use crate::run::Outcome;
use crate::session::{Command, File};
use crate::ui::browser::files;
use crate::ui::panels::use_panels;
use crate::ui::store::use_store;
use crate::ui::widgets::{
    Button, ButtonLook, CheckBox, Field, Select, Status, TextArea, TextInput,
};
use leptos::prelude::*;
use strum::VariantArray;

#[component]
pub fn LessonMaker(recipe: RwSignal<Recipe>) -> impl IntoView {
    let (store, panels) = (use_store(), use_panels());
    let scenario = StoredValue::new(store.peek(|session| session.snapshot().setup.scenario));
    let written = move || recipe.read().write(&scenario.read_value());
    let endings =
        Outcome::ALL.map(|outcome| (outcome, format!("The right lane ends “{}”", outcome.word())));
    let controls = Control::VARIANTS
        .iter()
        .filter(|&&control| control != Control::Picker)
        .map(|&control| {
            let set = move |is_shown: bool| {
                let show = &mut recipe.write().show;
                show.retain(|shown| *shown != control);
                show.extend(is_shown.then_some(control));
            };
            view! {
                <CheckBox
                    label=control.title()
                    checked=move || recipe.read().show.contains(&control)
                    on_change=set
                />
            }
        });
    let open = move || {
        store.send(Command::OpenFile {
            name: "The lesson".into(),
            file: File::read(&written()).map(Box::new),
        });
        panels.close_dialog();
    };
    view! {
        <p>
            "Learners start from this state, predict how the right lane ends, watch it, and then take on your task."
        </p>
        <Field label="Title">
            <TextInput
                value=move || recipe.get().title
                on_input=move |typed: String| recipe.write().title = typed
            />
        </Field>
        <Field label="Introduction">
            <TextArea
                name="Introduction"
                value=move || recipe.get().text
                on_input=move |typed: String| recipe.write().text = typed
            />
        </Field>
        <Field label="Task">
            <TextInput
                value=move || recipe.get().task
                on_input=move |typed: String| recipe.write().task = typed
            />
        </Field>
        <Field label="Hints, one a line">
            <TextArea
                name="Hints, one a line"
                value=move || recipe.get().hints
                on_input=move |typed: String| recipe.write().hints = typed
            />
        </Field>
        <Field label="Won when">
            <Select
                name="Won when"
                options=Signal::stored(endings.to_vec())
                value=Signal::derive(move || recipe.read().outcome)
                on_change=Callback::new(move |outcome| recipe.write().outcome = outcome)
            />
        </Field>
        <Show when=move || recipe.read().is_already_won(&scenario.read_value())>
            <p>
                <Status look=Look::Revised>
                    "It already ends that way, so there would be nothing to do. Break something first."
                </Status>
            </p>
        </Show>
        <h3>"What learners may use"</h3>
        <div class="options">{controls.collect_view()}</div>
        <p class="hint">"Once it is open, Share makes a link to it."</p>
        <div class="buttons">
            <Button
                look=ButtonLook::Primary
                disabled=move || recipe.read().title.trim().is_empty()
                on_press=open
            >
                "Open the lesson"
            </Button>
            <Button on_press=move || files::download(
                "lesson.json",
                &written(),
            )>"Save as a file"</Button>
        </div>
    }
}
