//! The one modal dialog, and what goes in it.

use super::help::Help;
use crate::ui::course::{LessonList, LessonMaker};
use crate::ui::lanes::{CallForm, RevisionForm};
use crate::ui::model::{LaneExchanges, ModelSetup};
use crate::ui::panels::{Dialog, use_panels};
use crate::ui::scope::ScenarioScope;
use crate::ui::sharing::{SaveOptions, ShareOptions};
use crate::ui::store::use_store;
use crate::ui::sweep::{SweepDialog, Sweeps};
use crate::ui::widgets::Button;
use crate::ui::world::ImportTools;
use leptos::html;
use leptos::prelude::*;

#[component]
pub fn Dialogs() -> impl IntoView {
    let panels = use_panels();
    let element = NodeRef::<html::Dialog>::new();
    let title = move || panels.dialog.get().map(Dialog::title);
    Effect::new(move || match (element.get(), panels.dialog.get()) {
        (Some(element), Some(_)) if !element.open() => drop(element.show_modal()),
        (Some(element), None) => element.close(),
        _ => {}
    });
    // The event comes late, by which time another dialog may have been opened.
    let closed = move |_| {
        if element.get().is_some_and(|element| !element.open()) {
            panels.close_dialog();
        }
    };
    view! {
        <dialog
            node_ref=element
            aria-label=title
            class:wide=move || panels.dialog.get() == Some(Dialog::Sweep)
            on:close=closed
        >
            <div class="dialog-head">
                <h2>{title}</h2>
                <Button small=true on_press=move || panels.close_dialog()>
                    "Close"
                </Button>
            </div>
            <div class="dialog-body stack">
                <ScenarioScope>
                    <DialogContent />
                </ScenarioScope>
            </div>
        </dialog>
    }
}

/// What is typed in a dialog is kept here, so that closing it loses nothing.
#[component]
fn DialogContent() -> impl IntoView {
    let panels = use_panels();
    let sweeps = Sweeps::new(use_store());
    let (recipe, revision) = (RwSignal::default(), RwSignal::default());
    let [reply, argument, definitions] = [(); 3].map(|()| RwSignal::new(String::new()));
    let dialog = Memo::new(move |_| panels.dialog.get());
    move || {
        dialog.get().map(|dialog| match dialog {
            Dialog::Help => view! { <Help /> }.into_any(),
            Dialog::Lessons => view! { <LessonList /> }.into_any(),
            Dialog::MakeLesson => view! { <LessonMaker recipe /> }.into_any(),
            Dialog::Share => view! { <ShareOptions /> }.into_any(),
            Dialog::Save => view! { <SaveOptions /> }.into_any(),
            Dialog::Sweep => view! { <SweepDialog sweeps /> }.into_any(),
            Dialog::ImportTools => view! { <ImportTools definitions /> }.into_any(),
            Dialog::Revise(side) => view! { <RevisionForm side revision /> }.into_any(),
            Dialog::Call(side) => view! { <CallForm side argument /> }.into_any(),
            Dialog::Model => view! { <ModelSetup reply /> }.into_any(),
            Dialog::ModelLane(side) => view! { <LaneExchanges side reply /> }.into_any(),
        })
    }
}
