//! The few settings that a scenario is about, at the top of a lane.

use super::setting_control::SettingControl;
use crate::playground::context::use_store;
use crate::playground::session::Edit;
use crate::widgets::{Button, ButtonLook, Term};
use engine::scenario::{Setting, SettingValue, Side};
use leptos::prelude::*;

#[component]
pub fn QuickSettings(side: Side) -> impl IntoView {
    let store = use_store();
    let settings = store.select(move |session| session.lane_settings(side));
    let control = move |setting: Setting| {
        let value = setting.get(&store.scenario.read_untracked().lanes[side]);
        if let SettingValue::Flag(_) = value {
            return view! { <Switch side setting /> }.into_any();
        }
        view! {
            <span class="muted">
                <Term meaning=setting.info().meaning>{setting.info().title}</Term>
            </span>
            <SettingControl side setting />
        }
        .into_any()
    };
    view! {
        <div class="quick-settings">
            <For each=move || settings.get() key=|setting| *setting children=control />
        </div>
    }
}

#[component]
pub fn Switch(side: Side, setting: Setting) -> impl IntoView {
    let store = use_store();
    let applies = move || setting.applies_to(&store.scenario.read().lanes[side]);
    let is_on = move || {
        applies() && setting.get(&store.scenario.read().lanes[side]) == SettingValue::Flag(true)
    };
    view! {
        <Button
            look=ButtonLook::Chip
            pressed=move || is_on()
            disabled=move || !applies()
            on_press=move || {
                store
                    .edit(Edit::SetPolicy {
                        side,
                        setting,
                        value: SettingValue::Flag(!is_on()),
                    })
            }
            attr:title=setting.info().meaning
        >
            {setting.info().title}
        </Button>
    }
}
