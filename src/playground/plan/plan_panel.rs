//! The Plan tab's parts, put together.

use super::step_menus::StepMenus;
use crate::playground::context::{LazyOutlet, Outlet, Slot, use_panels, use_store};
use crate::playground::critic::CriticPanel;
use crate::playground::editor::{PlanEditor, select_span};
use crate::playground::session::Control;
use crate::widgets::{Details, Keyed, Term};
use engine::agent::{HABITS, STEP_BY_STEP_HABITS};
use engine::data::Span;
use engine::narration::{SIMULATED, level_line};
use engine::run::is_step_by_step;
use engine::scenario::{Decider, Policy};
use leptos::html::Textarea;
use leptos::prelude::*;

const MOST_LEVELS_LISTED: usize = 60;
const LEVELS: &str = "E1@L1 means that step E1 is on level 1. A step's level is one more than that of the deepest step that it needs, so the steps on one level could run at the same time. A step on or behind a cycle has no level.";

#[component]
pub fn PlanPanel() -> impl IntoView {
    view! {
        <div class="plan-panel">
            <Goal />
            <Outlet of=Slot::AbovePlan />
            <CheckedPlan />
            <SimulatedAgent />
            <Levels />
        </div>
    }
}

#[component]
pub fn Goal() -> impl IntoView {
    let store = use_store();
    view! {
        <p class="goal" hidden=move || store.scenario.read().goal.text.is_empty()>
            <span class="muted">"Goal "</span>
            {move || store.scenario.read().goal.text.to_string()}
        </p>
    }
}

/// The editor, with the step forms and the critic under it.
#[component]
pub fn CheckedPlan() -> impl IntoView {
    let (store, panels) = (use_store(), use_panels());
    let area = NodeRef::<Textarea>::new();
    let open_step = Memo::new(move |_| {
        let text = store.text.read();
        panels.step_form.get().filter(|(index, id)| {
            text.error.is_none()
                && text
                    .plan()
                    .steps
                    .get(*index)
                    .is_some_and(|step| step.id == *id)
        })
    });
    let locate = move |span: Span| {
        if let Some(area) = area.get() {
            select_span(&area, store.text.read().text(), span);
        }
    };
    view! {
        <PlanEditor area />
        <Show when=move || store.permissions(Control::Plan) && Slot::StepForm.feature().is_some()>
            <div class="step-tools">
                <Keyed by=open_step>
                    {match open_step.get_untracked() {
                        Some(_) => view! { <LazyOutlet of=Slot::StepForm /> }.into_any(),
                        None => view! { <StepMenus /> }.into_any(),
                    }}
                </Keyed>
            </div>
        </Show>
        <CriticPanel on_locate=locate />
    }
}

/// Says what stands in for the model, wherever a lane has the simulated agent.
#[component]
fn SimulatedAgent() -> impl IntoView {
    let store = use_store();
    let is_simulated = |policy: &Policy| policy.is_agent() && policy.decider == Decider::Rules;
    let habits = Memo::new(move |_| {
        let is_step_by_step = is_step_by_step(&store.scenario.read(), store.text.read().plan());
        if is_step_by_step {
            STEP_BY_STEP_HABITS
        } else {
            HABITS
        }
    });
    view! {
        <Show when=move || store.scenario.read().lanes.iter().any(is_simulated)>
            <div class="plan-note pane" role="note" tabindex="0">
                <Details summary="The agent is simulated, with fixed habits">
                    <p class="hint">{SIMULATED}</p>
                    <ol class="hint">
                        {move || {
                            habits
                                .get()
                                .iter()
                                .map(|habit| view! { <li>{*habit}</li> })
                                .collect_view()
                        }}
                    </ol>
                </Details>
            </div>
        </Show>
    }
}

#[component]
fn Levels() -> impl IntoView {
    let store = use_store();
    let line = Memo::new(move |_| {
        let text = store.text.read();
        let mut listed: Vec<String> = level_line(&text.checked).take(MOST_LEVELS_LISTED).collect();
        if let more @ 1.. = text.plan().steps.len() - listed.len() {
            listed.push(format!("and {more} more"));
        }
        listed.join(", ")
    });
    view! {
        <Show when=move || {
            !line.read().is_empty() && !store.scenario.read().lanes.iter().all(Policy::is_agent)
        }>
            <div class="levels pane" role="group" aria-label="Levels" tabindex="0">
                <b>
                    <Term meaning=LEVELS>"Levels"</Term>
                </b>
                <span class="code" translate="no">
                    {line}
                </span>
            </div>
        </Show>
    }
}
