//! The left column, and the tabs that choose what it shows.

use crate::code::CodePanel;
use crate::course::LessonPanel;
use crate::panels::{Tab, use_panels};
use crate::plan::{Goal, PlanPanel};
use crate::policy::PolicyPanel;
use crate::store::use_store;
use crate::widgets::{Button, ButtonLook, Glyph, IconButton};
use crate::world::{WorldEditor, WorldNowPanel};
use leptos::prelude::*;
use replan::course::Control;
use replan::session::{Command, Session};

#[derive(Clone, Copy)]
pub struct Tabs {
    offered: Memo<Vec<Tab>>,
    current: Memo<Tab>,
    pub shows_run: Memo<bool>,
}

pub fn use_tabs() -> Tabs {
    let (store, panels) = (use_store(), use_panels());
    let is_lesson = store.select(|session| session.lesson().is_some());
    let offered = Memo::new(move |_| {
        let is_offered = |tab: &Tab| match tab {
            Tab::Lesson => is_lesson.get(),
            Tab::Plan => true,
            Tab::World => store.offers(Control::World),
            Tab::Policy => store.offers.read().has_any_setting(),
            Tab::Code => store.offers(Control::Code),
        };
        [Tab::Lesson, Tab::Plan, Tab::World, Tab::Policy, Tab::Code]
            .into_iter()
            .filter(is_offered)
            .collect::<Vec<_>>()
    });
    Tabs {
        offered,
        current: Memo::new(move |_| {
            panels
                .tab
                .get()
                .filter(|tab| offered.read().contains(tab))
                .unwrap_or(offered.read()[0])
        }),
        shows_run: Memo::new(move |_| panels.shows_run.get().unwrap_or(!is_lesson.get())),
    }
}

#[component]
pub fn Sidebar(tabs: Tabs) -> impl IntoView {
    let store = use_store();
    let is_presenting = store.select(Session::is_presenting);
    let is_lesson = move || tabs.offered.read().contains(&Tab::Lesson);
    view! {
        <div class="sidebar" data-tab=move || tabs.current.get().title()>
            <Show
                when=move || !is_presenting.get() || is_lesson()
                fallback=|| {
                    view! {
                        <section class="panel presented-goal" aria-label="Goal">
                            <Goal />
                        </section>
                    }
                }
            >
                <Workbench tabs />
            </Show>
            <WorldNowPanel />
        </div>
    }
}

#[component]
fn Workbench(tabs: Tabs) -> impl IntoView {
    let (store, panels) = (use_store(), use_panels());
    let cannot_undo = store.select(|session| !session.work().can_undo());
    let cannot_redo = store.select(|session| !session.work().can_redo());
    let fold = move || {
        panels
            .is_folded
            .update(|is_folded| *is_folded = !*is_folded)
    };
    view! {
        <section class="panel workbench" aria-label="Workbench">
            <div class="panel-head">
                <h2 class="unseen">"Workbench"</h2>
                <div class="tabs wide-only">
                    <For each=move || tabs.offered.get() key=|tab| *tab let:tab>
                        <Button
                            look=ButtonLook::Tab
                            pressed=move || tabs.current.get() == tab
                            on_press=move || panels.show_tab(tab)
                        >
                            {tab.title()}
                        </Button>
                    </For>
                </div>
                <b class="phone-only">{move || tabs.current.get().title()}</b>
                <div class="head-tools">
                    <IconButton
                        glyph=Glyph::Undo
                        name="Undo"
                        disabled=cannot_undo
                        on_press=move || store.send(Command::Undo)
                    />
                    <IconButton
                        glyph=Glyph::Redo
                        name="Redo"
                        disabled=cannot_redo
                        on_press=move || store.send(Command::Redo)
                    />
                </div>
                <div class="fold wide-only">
                    {move || {
                        let (glyph, name) = if panels.is_folded.get() {
                            (Glyph::Unfold, "Show the left column")
                        } else {
                            (Glyph::Fold, "Fold the left column away")
                        };
                        view! { <IconButton glyph name on_press=fold /> }
                    }}
                </div>
            </div>
            <TabPage tab=tabs.current />
        </section>
    }
}

#[component]
pub fn TabPage(tab: Memo<Tab>) -> impl IntoView {
    move || match tab.get() {
        Tab::Lesson => view! { <LessonPanel /> }.into_any(),
        Tab::Plan => view! { <PlanPanel /> }.into_any(),
        Tab::World => view! { <WorldEditor /> }.into_any(),
        Tab::Policy => view! { <PolicyPanel /> }.into_any(),
        Tab::Code => view! { <CodePanel /> }.into_any(),
    }
}

#[component]
pub fn PhoneTabs(tabs: Tabs) -> impl IntoView {
    let panels = use_panels();
    view! {
        <nav class="phone-tabs phone-only" aria-label="Views">
            <Button
                look=ButtonLook::Tab
                pressed=move || tabs.shows_run.get()
                on_press=move || panels.show_run()
            >
                "Run"
            </Button>
            <For each=move || tabs.offered.get() key=|tab| *tab let:tab>
                <Button
                    look=ButtonLook::Tab
                    pressed=move || !tabs.shows_run.get() && tabs.current.get() == tab
                    on_press=move || panels.show_tab(tab)
                >
                    {tab.title()}
                </Button>
            </For>
        </nav>
    }
}
