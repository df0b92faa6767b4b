//! "Use a real model": letting it write the plan, or take a lane.

use super::connection::{ModelTask, RequestState, use_connection};
use super::connection_form::ConnectionForm;
use super::exchange::{Exchange, Quoted, RequestStatus};
use crate::course::Control;
use crate::data::{Text, limits, words::clip};
use crate::editing::Edit;
use crate::model::{self, Review};
use crate::present::Look;
use crate::scenario::{Decider, Setting, SettingValue, Side};
use crate::session::Command;
use crate::ui::panels::{Dialog, use_panels};
use crate::ui::store::use_store;
use crate::ui::widgets::{Button, Details, Glyph, IconButton, Status};
use leptos::prelude::*;

#[component]
pub fn ModelSetup(reply: RwSignal<String>) -> impl IntoView {
    let (store, panels) = (use_store(), use_panels());
    let hand_over = move || {
        store.edit(Edit::SetPolicy {
            side: Side::Right,
            setting: Setting::Decider,
            value: SettingValue::Decider(Decider::Model),
        });
        panels.show_run();
    };
    view! {
        <ConnectionForm />
        <h3>"Let it write the plan"</h3>
        <Drafts />
        <Show
            when=move || store.offers(Control::Plan)
            fallback=|| view! { <p class="muted">"The plan cannot be edited here."</p> }
        >
            <Exchange task=ModelTask::Plan reply />
        </Show>
        <h3>"Let it replan, or play the agent"</h3>
        <div class="buttons">
            <Button
                disabled=move || !store.offers.read().has_setting(Setting::Decider)
                on_press=hand_over
            >
                "Let the model decide in the right lane"
            </Button>
        </div>
    }
}

#[component]
fn Drafts() -> impl IntoView {
    let store = use_store();
    let drafts = store.select(|session| session.setup().drafts.clone());
    let have_all_failed = move || {
        let last = drafts
            .read()
            .get(limits::ATTEMPTS - 1)
            .map(|last| model::review(&store.scenario.read(), last));
        matches!(last, Some(Review::Rejected(_)))
    };
    let all = move || {
        let drafts = drafts.read();
        (0..drafts.len())
            .map(|last| view! { <Draft so_far=drafts[..=last].to_vec() /> })
            .collect_view()
    };
    view! {
        <div class="stack" role="status">
            {all}
            <Show when=have_all_failed>
                <p>
                    <Status look=Look::Revised>
                        "Three drafts failed, so it is over to you. Your plan is untouched."
                    </Status>
                </p>
            </Show>
        </div>
    }
}

/// The last of `so_far`.
#[component]
fn Draft(so_far: Vec<Text>) -> impl IntoView {
    let (store, panels) = (use_store(), use_panels());
    let (reply, earlier) = so_far.split_last()?;
    let (text, position) = (store.text.get_untracked(), earlier.len());
    let (look, word, findings, is_in_use) = match model::review(&text.scenario, reply) {
        Review::Cleared(plan) if plan.steps == text.plan().steps => {
            (Look::Good, "cleared, and made the plan", Vec::new(), true)
        }
        Review::Cleared(_) => (Look::Good, "cleared", Vec::new(), false),
        Review::Declined(reason) => (Look::Stopped, "declined", vec![clip(&reason, 400)], false),
        Review::Rejected(findings) => (Look::Bad, "rejected", findings, false),
    };
    let (prompt, reply) = (
        model::planning_prompt(&text.scenario, earlier).text(false),
        reply.to_string(),
    );
    let adopt = move || {
        store.send(Command::UseDraft(position));
        panels.close_dialog();
    };
    Some(view! {
        <div class="inline">
            <p class="grow">
                <b>{format!("Draft {} of {}: ", position + 1, limits::ATTEMPTS)}</b>
                <Status look>{word}</Status>
            </p>
            <Button
                small=true
                disabled=move || is_in_use || !store.offers(Control::Plan)
                on_press=adopt
            >
                "Put it in the editor"
            </Button>
        </div>
        {findings
            .into_iter()
            .map(|finding| view! { <p class="finding bad">{finding}</p> })
            .collect_view()}
        <Details summary="Prompt and reply">
            <Quoted name=format!("Prompt {}", position + 1) text=prompt />
            <Quoted name=format!("Draft {}", position + 1) text=reply />
        </Details>
    })
}

/// Keeps a request for a plan in sight once its dialog is closed.
#[component]
pub fn PlanRequestNotice() -> impl IntoView {
    let (connection, panels) = (use_connection(), use_panels());
    let is_unseen = move || {
        connection.task.get() == ModelTask::Plan
            && *connection.state.read() != RequestState::Idle
            && panels.dialog.get() != Some(Dialog::Model)
    };
    view! {
        <Show when=is_unseen>
            <div class="notice plain" role="group" aria-label="The model">
                <div class="grow">
                    <RequestStatus />
                </div>
                <Button small=true on_press=move || panels.open(Dialog::Model)>
                    "Details"
                </Button>
                <Show when=move || !connection.state.read().is_busy()>
                    <IconButton
                        glyph=Glyph::Cross
                        name="Dismiss"
                        on_press=move || connection.stop(RequestState::Idle)
                    />
                </Show>
            </div>
        </Show>
    }
}
