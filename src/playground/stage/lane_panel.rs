//! One lane's panel.

use super::agent_panes::{Angles, ChecklistPane, ContextPane};
use super::graph::Graph;
use super::journal::Journal;
use super::layout::Arrangement;
use super::question::QuestionCard;
use super::result::LaneResult;
use super::sequence::Sequence;
use crate::playground::context::use_store;
use crate::playground::policy::QuickSettings;
use crate::playground::session::Control;
use crate::widgets::{Button, ButtonLook, RegionNaming, Term};
use engine::narration::{Lane, explanation};
use engine::scenario::{Side, Style};
use leptos::prelude::*;

/// What can stand above the diagram.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Pane {
    Steps,
    Checklist,
    Context,
    Angles,
}

impl Pane {
    fn for_lane(lane: &Lane) -> &'static [Self] {
        match (lane.trace.policy.style, lane.trace.policy.todos) {
            (Style::Agent, false) if !lane.is_in_turns() => &[Self::Context],
            (Style::Agent, true) => &[Self::Checklist, Self::Angles, Self::Context],
            (Style::Agent, false) => &[Self::Angles, Self::Context],
            (Style::OneShot, _) => &[Self::Angles, Self::Steps],
            (Style::Plan, true) => &[Self::Checklist, Self::Steps],
            (Style::Plan, false) => &[Self::Steps],
            (Style::Program, _) => &[],
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Steps => "Steps",
            Self::Checklist => "Todo list",
            Self::Context => "Context",
            Self::Angles => "Questions",
        }
    }
}

#[component]
pub fn LanePanel(side: Side, arrangement: Memo<Arrangement>) -> impl IntoView {
    let store = use_store();
    let (lane, naming) = (store.lane(side), RegionNaming::in_context());
    let policy = Memo::new(move |_| lane.read().trace.policy);
    let name = Memo::new(move |_| lane.read().name.clone());
    let flow = Memo::new(move |_| arrangement.get().flow);
    let panes = Memo::new(move |_| Pane::for_lane(&lane.read()));
    // A narrow lane has no room for what the Policy tab also offers.
    let has_quick_settings =
        move || !(arrangement.get().takes_turns && store.permissions(Control::Rules));
    let wanted = RwSignal::new(None);
    let shown = Memo::new(move |_| {
        wanted
            .get()
            .filter(|pane| panes.get().contains(pane))
            .or(panes.get().first().copied())
    });
    view! {
        <section
            class="panel lane"
            class:wide=move || arrangement.get().is_side_by_side && shown.get().is_some()
            class:at-start=move || store.moment.get() == 0
            data-side=side.word()
            aria-label=move || naming.of(&name.read().title)
            tabindex="-1"
        >
            <div class="panel-head">
                <h2>
                    <Term meaning=move || explanation(
                        &policy.get(),
                    )>{move || name.get().title}</Term>
                </h2>
                <span class="tagline">{move || name.get().tagline}</span>
                <Show when=has_quick_settings>
                    <QuickSettings side />
                </Show>
                <Show when=move || { panes.get().len() > 1 }>
                    <div class="tabs">
                        <For each=move || panes.get().to_vec() key=|pane| *pane let:pane>
                            <Button
                                look=ButtonLook::Tab
                                small=true
                                pressed=move || shown.get() == Some(pane)
                                on_press=move || wanted.set(Some(pane))
                            >
                                {pane.title()}
                            </Button>
                        </For>
                    </div>
                </Show>
            </div>
            <div class="lane-body">
                {move || Some(
                    match shown.get()? {
                        Pane::Steps => view! { <Graph lane flow /> }.into_any(),
                        Pane::Checklist => view! { <ChecklistPane lane /> }.into_any(),
                        Pane::Context => view! { <ContextPane lane /> }.into_any(),
                        Pane::Angles => view! { <Angles lane /> }.into_any(),
                    },
                )} <Sequence lane />
            </div>
            <Journal lane />
            <QuestionCard side lane />
            <LaneResult side lane />
        </section>
    }
}
