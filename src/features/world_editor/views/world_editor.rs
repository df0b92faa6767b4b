//! The World tab.

use super::goal_form::GoalForm;
use super::records::{Facts, Records, records_title};
use super::remedies::Remedies;
use super::tools::Tools;
use crate::browser::dom;
use crate::features::world_editor;
use crate::features::world_editor::{WorldEdit, advice};
use crate::playground::context::{use_panels, use_store};
use crate::playground::world::{BreakMenu, ChangeMarker};
use crate::widgets::{
    Button, ButtonLook, Caution, Details, Field, Paged, PartInput, ScrollPane, Status,
};
use engine::data::words::count;
use engine::narration::Look;
use leptos::html::Div;
use leptos::prelude::*;

const SECTIONS: [&str; 5] = ["Records", "Tools", "Goal", "Remedies", "Changes"];

#[component]
pub fn WorldEditor() -> impl IntoView {
    let (store, panels, page) = (use_store(), use_panels(), NodeRef::<Div>::new());
    let (is_building, is_own) = (
        store.select(world_editor::is_building),
        store.select(world_editor::is_own_world),
    );
    let advice = Memo::new(move |_| {
        let text = store.text.read();
        if is_own.get() {
            advice(&text.scenario, &text.checked)
        } else {
            Vec::new()
        }
    });
    let go_to = move |section: &str| {
        let found = page
            .get()
            .and_then(|page| dom::find_all(&page, &format!("[data-section={section}]")).pop());
        found.iter().for_each(dom::scroll_to_start);
    };
    let title = move |section: &str| match section {
        "Records" => records_title(&store.scenario.read()),
        _ => section.into(),
    };
    let jump = move |section: &'static str| {
        view! {
            <Button
                look=ButtonLook::Quiet
                small=true
                attr:aria-label=move || format!("Go to {}", title(section))
                on_press=move || go_to(section)
            >
                {move || title(section)}
            </Button>
        }
    };
    view! {
        <div node_ref=page class="world-editor">
            <div class="jumps">{SECTIONS.map(jump)}</div>
            <ScrollPane name="World" class="tab-page stack">
                <Show
                    when=move || is_own.get()
                    fallback=|| {
                        view! {
                            <p class="hint">
                                "This is the world as each run finds it. Both lanes run again as you edit."
                            </p>
                        }
                    }
                >
                    <Advice advice />
                </Show>
                <div class="stack" data-section="Records">
                    <Records />
                    <Facts />
                </div>
                <div class="stack" data-section="Tools">
                    <Tools />
                </div>
                <div class="stack" data-section="Goal">
                    <GoalForm />
                </div>
                <div class="stack" data-section="Remedies">
                    <Remedies />
                </div>
                <div class="stack" data-section="Changes">
                    <Changes />
                </div>
                <Show when=move || is_building.get()>
                    <About />
                </Show>
            </ScrollPane>
            <Show when=move || is_building.get()>
                <div class="world-foot inline hint">
                    <span class="grow">
                        <Show when=move || !advice.read().is_empty()>
                            <Button look=ButtonLook::Link on_press=move || go_to("Advice")>
                                <Caution>
                                    {move || {
                                        format!("{} to check", count(advice.read().len(), "thing"))
                                    }}
                                </Caution>
                            </Button>
                        </Show>
                    </span>
                    <Button look=ButtonLook::Link on_press=move || panels.open(super::JSON)>
                        "Edit as JSON"
                    </Button>
                </div>
            </Show>
        </div>
    }
}

#[component]
fn Advice(advice: Memo<Vec<String>>) -> impl IntoView {
    let line = |text: String| {
        view! {
            <p>
                <Caution>{text}</Caution>
            </p>
        }
    };
    view! {
        <div class="advice stack" role="group" aria-label="Advice" data-section="Advice">
            {move || advice.get().into_iter().map(line).collect_view()}
            <Show when=move || advice.read().is_empty()>
                <p>
                    <Status look=Look::Good>
                        "The lanes differ, and the goal is met in at least one."
                    </Status>
                </p>
            </Show>
        </div>
    }
}

#[component]
fn Changes() -> impl IntoView {
    let store = use_store();
    let changes = move || Vec::from_iter(0..store.scenario.read().changes.len());
    view! {
        <h3>"Changes during the run"</h3>
        <Paged each=changes children=|change| view! { <ChangeMarker change /> } />
        <div class="add">
            <BreakMenu is_listed=true />
        </div>
    }
}

#[component]
fn About() -> impl IntoView {
    let store = use_store();
    let title = store.part(|scenario| Some(scenario.title.clone()), WorldEdit::SetTitle)?;
    let intro = store.part(|scenario| Some(scenario.intro.clone()), WorldEdit::SetIntro)?;
    Some(view! {
        <Details summary="Title and introduction">
            <Field label="Title">
                <PartInput name="Title of the world" part=title />
            </Field>
            <Field label="Introduction">
                <PartInput name="Introduction to the world" part=intro />
            </Field>
        </Details>
    })
}
